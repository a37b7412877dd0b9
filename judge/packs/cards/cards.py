"""What every format of a card list shares: the checks on a card, and the pack that holds the cards."""

import re
from collections.abc import Iterable, Sequence

from judge import limits
from judge.card import Card, Face
from judge.errors import InputError
from judge.model import Source
from judge.packs.records import CARD_LIST, Pack
from judge.text.tables import quoted

# A code is the last part of an id, and so the name of a file on the site.
SET_CODE = re.compile("[A-Za-z][A-Za-z0-9]{0,39}")

_FACE = re.compile(r"([0-9A-F])([0-9A-F])([0-9A-F])(|\*|\*\*|2)", re.IGNORECASE)
_BURSTS = {"": 0, "*": 1, "**": 2, "2": 2}
_MOST_FACES = 6
_MOST_WARNINGS = 100


class UnreadableCardError(InputError):
    """One card that cannot be read. It becomes a warning, and the rest of the list is taken in."""


def read_faces(levels: Sequence[str]) -> tuple[Face, ...]:
    """Faces from `["012*", "023", "1A42"]`: fielding cost, A and D in hex, then bursts."""
    faces = [face for level in levels[:_MOST_FACES] if (face := _FACE.fullmatch(level))]
    if len(faces) != len(levels):
        raise UnreadableCardError(f"its faces are {quoted(' '.join(levels))}, not like 012* 023 124")
    return tuple(
        Face(int(face[1], 16), int(face[2], 16), int(face[3], 16), _BURSTS[face[4]]) for face in faces
    )


def card_text(lines: Iterable[str]) -> str:
    return "\n".join(line.strip() for line in lines).strip()


def fault_of(names: Sequence[str], text: str) -> str | None:
    """Why a row with these names and this text is left out."""
    if not all(names):
        return "it has no name"
    if max(map(len, names)) > limits.NAME_CHARACTERS:
        return f"a name is over the limit of {limits.NAME_CHARACTERS} characters"
    if len(text) > limits.TEXT_CHARACTERS:
        return f"its text is over the limit of {limits.TEXT_CHARACTERS:,} characters"
    return None


def checked(card: Card) -> Card:
    if fault := fault_of([card.name, card.full_name], card.text):
        raise UnreadableCardError(fault)
    return card


def card_pack(name: str, cards: Sequence[Card], warnings: Sequence[str], complete: bool, game: str) -> Pack:
    """Its source is the one that the game's pack describes."""
    if not cards:
        raise InputError(f"{name} is a card list, but no card in it can be read. {''.join(warnings[:1])}")
    sources, shown = (Source(CARD_LIST, ""),), first_warnings(name, warnings)
    return Pack(game, sources, cards=tuple(cards), warnings=shown, complete=complete)


def first_warnings(name: str, warnings: Sequence[str]) -> tuple[str, ...]:
    more = len(warnings) - _MOST_WARNINGS
    rest = [f"{name}: {more:,} more faults like these are not shown."] if more > 0 else []
    return (*warnings[:_MOST_WARNINGS], *rest)
