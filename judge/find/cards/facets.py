"""What cards can be filtered by, and the cards that have each value. The site's script gets these too."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from judge.card import Card
from judge.model import Json, Kind
from judge.store.cards import CardRow, card_rows, cards_by_keyword, cards_with_rulings
from judge.store.database import Database
from judge.store.formats import Format
from judge.text.names import fold
from judge.text.naming import set_names

# The parts of a card that are matched by their words.
WORDED = ("name", "subtitle", "text")


class FacetValue(NamedTuple):
    """`cards` are the ids of those that have it, which are worked out only when they are read, once."""

    value: object
    cards: Iterable[str]
    also: Sequence[str] = ()


@dataclass(frozen=True)
class Facet:
    """One `NAME:` of a query. It is `unlisted` if no pack lists the values that it may have."""

    name: str
    found: Iterable[FacetValue] = ()
    also: Sequence[str] = ()
    unlisted: bool = False

    @cached_property
    def values(self) -> dict[object, FacetValue]:
        return {each.value: each for each in self.found}

    @cached_property
    def spellings(self) -> dict[str, object]:
        others = {fold(other): each.value for each in self.values.values() for other in each.also}
        return others | {value_key(str(value)): value for value in self.values}

    @property
    def keys(self) -> list[str]:
        return [fold(name) for name in (self.name, *self.also)]

    @property
    def numeric(self) -> bool:
        return int in map(type, self.values)

    @property
    def loose(self) -> bool:
        """Whether a value is also found by some of its words."""
        return self.unlisted and not self.numeric


def value_key(value: str) -> str:
    return str(int(value)) if re.fullmatch("-?[0-9]{1,9}", value) else fold(value) or value


def facets(
    database: Database, game: str, formats: Sequence[Format] = (), cards: Sequence[CardRow] = ()
) -> list[Facet]:
    """`formats` stand in for the game's own, and `cards` are its cards if they have been read."""
    cards, declared = cards or card_rows(database, game), database.setting(game, "cards").get("fields", {})
    fields = dict.fromkeys(chain(declared, *(card.fields for card in cards)))
    names = [name for name in fields if declared.get(name, {}).get("type") != "faces"]
    sets = {code: set_names(code, table) for code, table in database.setting(game, "sets").items()}
    return [
        *(_field(database, game, cards, name, declared.get(name, {})) for name in names),
        *map(Facet, WORDED),
        Facet("code", (FacetValue(card.code, [card.id]) for card in cards)),
        Facet("set", _grouped(((card.set, card.id) for card in cards), sets)),
        Facet("keyword", _keywords(database, game)),
        Facet("has", _has(database, game, cards)),
        Facet("format", _by_format(database, game, formats, cards, "legal")),
        Facet("banned", _by_format(database, game, formats, cards, "banned")),
    ]


def _grouped(pairs: Iterable[tuple[object, str]], spellings: Json) -> Iterator[FacetValue]:
    """`pairs` are of a value and a card. A value in `spellings` may be asked for though no card has it."""
    cards: dict[object, list[str]] = {value: [] for value in spellings}
    for value, card in pairs:
        cards.setdefault(value, []).append(card)
    yield from (FacetValue(value, ids, spellings.get(str(value), ())) for value, ids in cards.items())


def _field(database: Database, game: str, cards: Sequence[CardRow], name: str, declared: Json) -> Facet:
    names = database.setting(game, declared["names"]) if "names" in declared else {}
    spellings: Json = dict.fromkeys(declared.get("values", ()), ())
    spellings |= {value: [str(said)] for value, said in names.items()}
    if isinstance(next((card.fields[name] for card in cards if name in card.fields), None), bool):
        spellings = {"yes": ["true", "1"], "no": ["false", "0"]}
    pairs = ((value, card.id) for card in cards for value in _values_in(card.fields.get(name)))
    unlisted = not spellings and "case" not in declared
    return Facet(name, _grouped(pairs, spellings), declared.get("also", ()), unlisted)


def _values_in(field: object) -> Sequence[object]:
    if isinstance(field, bool):
        return ["yes" if field else "no"]
    if field in (None, "", []):
        return ["none"]
    return [item for item in field if isinstance(item, str)] if isinstance(field, list) else [field]


def _keywords(database: Database, game: str) -> Iterator[FacetValue]:
    cards = cards_by_keyword(database, game)
    for entry in database.entries_of(game, Kind.KEYWORD):
        yield FacetValue(entry.slug, cards[entry.id], [entry.name, *entry.also])


def _has(database: Database, game: str, cards: Sequence[CardRow]) -> Iterator[FacetValue]:
    yield FacetValue("erratum", [card.id for card in cards if card.corrected], ["errata"])
    yield FacetValue("ruling", cards_with_rulings(database, game), ["rulings"])
    for name, marks in database.setting(game, "cards").get("has", {}).items():
        marked = [card.id for card in cards if any(mark in card.text for mark in marks)]
        yield FacetValue(name, marked, [f"{name}s"])


def _by_format(
    database: Database, game: str, formats: Sequence[Format], rows: Sequence[CardRow], legality: str
) -> Iterator[FacetValue]:
    cards = {row.id: Card(row.code, row.set, 0, row.name, row.subtitle, "", row.fields) for row in rows}

    def having(format: Format) -> Iterator[str]:
        return (entry for entry, card in cards.items() if format.legality(card) == legality)

    yield from (FacetValue(each.id, having(each), [each.title]) for each in formats or database.formats(game))
