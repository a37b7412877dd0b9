"""What every format of a card list shares: a card's fields, the checks on it, and the pack of cards."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Literal

import msgspec

from judge import limits
from judge.card import CARD_COLUMNS, Card, Face
from judge.errors import InputError
from judge.model import Source
from judge.packs.records import CARD_LIST, Pack
from judge.text.names import singular
from judge.text.tables import cell_text, quoted

# A code is the last part of an id, and so the name of a file on the site.
SET_CODE = re.compile("[A-Za-z][A-Za-z0-9]{0,39}")

# What every card has, and what `judge cards` filters by in every game.
RESERVED = frozenset((*CARD_COLUMNS, "format", "banned", "has", "keyword", "fields", *dir(Card)))

_FLAGS = {"": False, "0": False, "false": False, "no": False, "1": True, "true": True, "yes": True}
# Three zeros are more likely a thousands group than decimals.
_WHOLE_NUMBER = re.compile(r"(-?[0-9]{1,9})(?:[.,]0{1,2})?")
# A leading zero marks a code.
_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,8})(?:\.0)?")
# A list is divided at the first of these that its cell has.
_DIVIDERS = ("\n", "/", "|", ";", ",", "•", " - ")
# A text cell does not show whether it is a list, so its heading must.
_LISTS = {"trait", "keyword", "type", "subtype", "supertype", "tag", "color", "colour", "classification"}
_FACE = re.compile(r"([0-9A-F])([0-9A-F])([0-9A-F])(|\*|\*\*|2)", re.IGNORECASE)
_BURSTS = {"": 0, "*": 1, "**": 2, "2": 2}
_MOST_FACES = 6
_MOST_WARNINGS = 100


class UnreadableCardError(InputError):
    """One card that cannot be read. It becomes a warning, and the rest of the list is taken in."""


class CardField(msgspec.Struct, forbid_unknown_fields=True, dict=True):
    """One key of `[cards.fields]`. docs/cards.md explains each attribute."""

    type: Literal["text", "number", "list", "flag", "faces"] = "text"
    values: list[str] = []
    case: Literal["", "lower", "title"] = ""
    also: list[str] = []
    label: str = ""
    says: str = ""
    names: str = ""
    required_when: dict[str, str] = {}

    def read(self, name: str, given: object, required: bool, divider: str | None) -> object:
        """The value of a cell in the column `name`. `divider` is the one that its lists are known to have."""
        cell = cell_text(given)
        if self.type == "list":
            items = _items(cell, "\n" if isinstance(given, list) else divider)
            return tuple(self._word(name, item.strip()) for item in items if item.strip())
        if self.type == "faces":
            return _faces(cell)
        if self.type == "flag":
            return _flag(name, cell)
        if not cell and not required:
            return None if self.type == "number" else ""
        if self.type == "number" and (_WHOLE_NUMBER.fullmatch(cell) or cell.lower() not in self._spellings):
            return whole_number(name, cell)
        return self._word(name, cell)

    def _word(self, name: str, word: str) -> str:
        if self.values and not self.case and word.lower() not in self._spellings:
            raise UnreadableCardError(f"its {name} is {quoted(word)}, not one of {', '.join(self.values)}")
        cased = {"": word, "lower": word.lower(), "title": word.title()}[self.case]
        return self._spellings.get(word.lower(), cased)

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {value.lower(): value for value in self.values}


def field_shown_by(name: str, cells: Sequence[object]) -> CardField:
    """The field of a column that no pack declares. Mostly numbers, it keeps the rest as marks, such as X."""
    texts = list(filter(None, map(cell_text, cells)))
    distinct, last = set(texts), name.rpartition("_")[2]
    if list in map(type, cells) or (last not in _LISTS and singular(last) in _LISTS):
        return CardField("list")
    if not distinct <= {"0", "1"} and all(text.lower() in _FLAGS for text in distinct):
        return CardField("flag")
    marks = [text for text in texts if not _PLAIN_NUMBER.fullmatch(text)]
    return CardField("number", marks) if 2 * len(marks) <= len(texts) else CardField()


def whole_number(name: str, cell: str) -> int:
    if number := _WHOLE_NUMBER.fullmatch(cell):
        return int(number[1])
    raise UnreadableCardError(f"its {name} is {quoted(cell)}, not a whole number")


def _flag(name: str, cell: str) -> bool:
    if (word := _WHOLE_NUMBER.sub(r"\1", cell.lower())) in _FLAGS:
        return _FLAGS[word]
    raise UnreadableCardError(f"its {name} is {quoted(cell)}, not 0, 1, TRUE or FALSE")


def _items(cell: str, divider: str | None) -> list[str]:
    if divider := divider or next((each for each in _DIVIDERS if each in cell), None):
        return cell.split(divider)
    # `Potter. Elder.` is two items, and the full stops of `S.H.I.E.L.D.` are its own.
    return (cell.removesuffix(".") if cell.rpartition(" ")[2].count(".") == 1 else cell).split(". ")


def _faces(cell: str) -> tuple[Face, ...]:
    """Where spaces group thousands, a spreadsheet takes `012 023 124` for a number and drops its zero."""
    if re.fullmatch("[0-9]{7,9}", cell):
        return read_faces(re.findall("...", cell.zfill(9)))
    return read_faces(re.sub(r"^[0-9]{1,2}(?=\**\s)", lambda first: first[0].zfill(3), cell).split())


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
