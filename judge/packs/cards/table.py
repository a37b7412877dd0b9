"""Any game's cards from a table with a row a printing."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

import msgspec

from judge import limits, paths
from judge.card import CARD_COLUMNS, ERRATA, ID_FIELDS, Card
from judge.errors import InputError
from judge.model import Json
from judge.packs.cards import cards as lists
from judge.packs.cards.cards import SET_CODE, CardField, UnreadableCardError, whole_number
from judge.packs.entries import short_slug
from judge.packs.records import Pack
from judge.text.markup import without_markup
from judge.text.names import fold, slugify
from judge.text.tables import DataTable, TableRow, cell_text, column_for, column_name, delimited_table, quoted

# What published lists call each column that every card has, the likeliest first.
CARD_TEXTS = (
    *("text", "card_text", "rules_text", "oracle_text", "functional_text", "full_text", "body_text"),
    *("ability_text", "effect_text", "ability", "effect"),
)
USUAL = {
    "name": ("name", "card_name", "title", "card_title", "card"),
    "subtitle": ("subtitle", "subname"),
    "code": ("code", "card_code", "card_id", "id"),
    "set": ("set", "set_code", "pack_code", "set_id", "pack", "set_name", "expansion"),
    "number": ("number", "collector_number", "card_number", "position"),
    "text": (*CARD_TEXTS, "description"),
}
UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.I)

_CODE = re.compile(f"([0-9]{{1,6}})({SET_CODE.pattern})")


def read_card_csv(text: str, name: str, settings: Json) -> Pack:
    """A pack's own table. That of an export is read to the letter, by the `columns` that it describes."""
    table = delimited_table(text, name, chain(*USUAL.values()))
    if "columns" in settings:
        settings = settings | {"exported": True, "cards": {"fields": settings["columns"]}}
    cards = [card for card, _ in CardReader(table, settings, "exported" in settings).read()]
    game = settings.get("game", {}).get("id", "")
    return lists.card_pack(name, cards, table.warnings, table.complete, game)


class CardReader:
    """`settings` has the tables of the game's packs. Rows that cannot be read become the table's warnings."""

    def __init__(self, table: DataTable, settings: Json, to_the_letter: bool = False) -> None:
        self._table, self._to_the_letter = table, to_the_letter
        self._sets = {code.lower(): code for code in settings.get("sets", {})}
        declared = settings.get("cards") or _bundled_cards(settings.get("game", {}).get("id"), table.columns)
        self._required, self._numbered = declared.get("required", ()), declared.get("code_from_number")
        self._fields = msgspec.convert(declared.get("fields", {}), dict[str, CardField])
        self._columns = self._known_columns()
        naming = ("set", "number") if self._numbered and "code" not in self._columns else ()
        needed = ("name", *naming, *self._required, "text")
        if missing := [each for each in needed if each not in self._columns]:
            raise InputError(
                f"{table.name} has no column {', '.join(missing)}, which the cards of this game need. "
                "Save it with every column, or name the column with --field. Or give another --game."
            )
        self._add_other_columns()

    def read(self) -> Iterator[tuple[Card, TableRow]]:
        cards: dict[str, Card] = {}
        for row in self._table.rows:
            try:
                card = self._with_own_code(self._card(row), cards)
            except UnreadableCardError as error:
                self._table.leave_out(row, error)
                continue
            if cards.setdefault(card.code, card) is card:
                yield card, row

    def _known_columns(self) -> dict[str, str]:
        """The table's column for each of our names. A declared field takes its column before a usual name."""
        found: dict[str, str] = {}
        declared = {name: (name, *field.also) for name, field in self._fields.items()}
        for ours, usual in (declared | USUAL).items():
            free = (each for each in self._table.columns if each not in found.values())
            if column := column_for(usual, free):
                found[ours] = column
        # An id that no player could type, or beside a printed number, is only a field.
        if "code" not in fold(code := found.get("code", "code")):
            is_key = any(UUID.fullmatch(str(row.cells.get(code))) for row in self._table.rows)
            if is_key or self._numbered or column_for(["number"], self._table.columns):
                del found["code"]
        return found

    def _add_other_columns(self) -> None:
        """All but those that are empty, or have only a database's keys to other things."""
        others = [column for column in self._table.columns if column not in self._columns.values()]
        # A game that requires columns has listed all that its cards have, but for the mark of an erratum.
        if self._required:
            others = [column for column in others if column_name(column) in ERRATA]
        if len(others) > limits.CARD_FIELDS:
            raise InputError(f"{self._table.name} is over the limit of {limits.CARD_FIELDS} columns.")
        for column in others:
            name, cells = column_name(column), [row.cells.get(column) for row in self._table.rows]
            name = f"card_{name}" if name in lists.RESERVED else name
            is_kept = any(name in ID_FIELDS or not UUID.match(text) for text in map(cell_text, cells) if text)
            if is_kept and self._columns.setdefault(name, column) == column:
                self._fields[name] = lists.field_shown_by(name, cells)

    def _card(self, row: TableRow) -> Card:
        cells = {ours: self._plain(row.cells.get(column)) for ours, column in self._columns.items()}
        own = {ours: cell_text(cells.get(ours)) for ours in CARD_COLUMNS}
        code, card_set, number = _numbered(own) if self._numbered else _freely_coded(own)
        card_set = self._sets.setdefault(card_set.lower(), card_set)
        name, subtitle = " ".join(own["name"].split()), " ".join(own["subtitle"].split())
        text = lists.card_text(own["text"].split("\n"))
        return lists.checked(Card(code, card_set, number, name, subtitle, text, self._values(cells)))

    def _values(self, cells: Mapping[str, object]) -> Json:
        divider = "/" if self._to_the_letter else None
        values = {
            name: field.read(name, cells.get(name), name in self._required, divider)
            for name, field in self._fields.items()
        }
        for name, field in self._fields.items():
            for other, value in field.required_when.items():
                if values.get(other) == value and values[name] in ("", (), None):
                    raise UnreadableCardError(f"it is a {value.lower()} without {name}")
        return values

    def _plain(self, cell: object) -> object:
        if isinstance(cell, list):
            return list(map(self._plain, cell))
        return without_markup(cell) if isinstance(cell, str) and not self._to_the_letter else cell

    def _with_own_code(self, card: Card, earlier: Mapping[str, Card]) -> Card:
        """A card whose code is taken adds to it the first field in which it differs, or else a count."""
        first = earlier.get(card.code, card)
        if first == card:
            return card
        if self._numbered:
            raise UnreadableCardError(f"an earlier row has the same code, {card.code}")
        differing = (value for name, value in card.fields.items() if value != first.fields[name])
        slugs = (slugify(each).removeprefix(f"{card.code}-") for each in differing if isinstance(each, str))
        marks = [slug for slug in slugs if 0 < len(slug) <= 12]
        for mark in (*marks[:1], *map(str, range(2, limits.NAMESAKES))):
            other = replace(card, code=f"{card.code[: limits.SLUG_CHARACTERS - 13].strip('-')}-{mark}")
            if earlier.get(other.code, other) == other:
                return other
        raise UnreadableCardError(f"over {limits.NAMESAKES} rows have the code {card.code}")


def _bundled_cards(game: str, columns: Sequence[str]) -> Json:
    """The `[cards]` for a pack that has none: its game's, or a bundled game's that has these columns."""
    for file in sorted(Path(paths.bundled("data")).glob("*/cards.toml")):
        declared: Json = tomllib.loads(file.read_text("utf-8"))["cards"]
        fields = declared["fields"]
        spellings = ([name, *fields.get(name, {}).get("also", ())] for name in declared["required"])
        if file.parent.name == game or all(column_for(each, columns) for each in spellings):
            return declared
    return {}


def _numbered(row: Mapping[str, str]) -> tuple[str, str, int]:
    """The code, set and number, from the code or from the other two columns, which must agree."""
    code = _CODE.fullmatch(row["code"])
    if row["code"] and not code:
        raise UnreadableCardError(f"its code is {quoted(row['code'])}, not a number and a set, like 93avx")
    number = int(code[1]) if code and not row["number"] else whole_number("number", row["number"])
    card_set = code[2].upper() if code and not row["set"] else row["set"]
    if not SET_CODE.fullmatch(card_set) or number < 0:
        raise UnreadableCardError(f"its set is {quoted(card_set)}, not a code of letters and digits")
    if code and (int(code[1]), code[2].lower()) != (number, card_set.lower()):
        raise UnreadableCardError("its code does not agree with its set and number")
    return f"{number}{card_set.lower()}", card_set, number


def _freely_coded(row: Mapping[str, str]) -> tuple[str, str, int]:
    """A card without a code is known by its set and number, or else by its name."""
    if len(row["set"]) > limits.SLUG_CHARACTERS:
        raise UnreadableCardError(f"its set is over {limits.SLUG_CHARACTERS} characters")
    # A number such as OP01-001 is a whole code.
    is_code = re.match(r"[A-Za-z]\w*-", row["number"])
    numbered = row["number"] if is_code or not row["number"] else f"{row['set']} {row['number']}"
    code = short_slug(row["code"] or numbered or f"{row['name']} {row['subtitle']} {row['set']}") or "card"
    number = re.match("[0-9]{1,9}", row["number"])
    return code, " ".join(row["set"].split()), int(number[0]) if number else 0
