"""A card's fields, as its pack declares them or a column's cells show, and a cell as the value of one."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Literal

import msgspec

from judge.card import CARD_COLUMNS, Card, Face
from judge.packs.cards.cards import UnreadableCardError, read_faces
from judge.text.names import singular
from judge.text.tables import cell_text, quoted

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
