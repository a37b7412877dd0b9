"""The answer to `judge cards`: the cards that have some words and fields.

The site's script, templates/site/search/cards.js, repeats this over `filter_table`.
"""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import pairwise

from judge.card import ID_FIELDS
from judge.errors import InputError
from judge.find.cards.facets import WORDED, Facet, facets, value_key
from judge.model import Entry, Json, attributes, id_slug
from judge.store.cards import CardRow, card_rows
from judge.store.database import Database
from judge.store.formats import Format
from judge.text.names import fold, words
from judge.text.spelling import did_you_mean
from judge.text.symbols import Symbols

# A shorter word must be whole, or "KO" would find every Kobold.
PREFIX_LETTERS = 4
MOST_VALUES_LISTED = 20
NO_CARD_LIST = "No card list is loaded for this game. `judge sources` says how to import one."

# A name and a colon are a filter only with a value straight after: "Thing: Grim Ben" is words.
_TERM = re.compile(r"""(?:(-?[A-Za-z_][A-Za-z0-9_-]*):(?=\S))?("[^"]*"?|[^\s"]+)""")
_SPACED = re.compile(r"([A-Za-z_][A-Za-z0-9_-]*): +(?=\S)")
# As in "Legendary Creature — Elf" and "Potter. Elder."
_PARTS = re.compile(r"[,;./•—–] | [-/] ")
_RANGE = re.compile(r"(-?\d{1,9})?\.\.(-?\d{1,9})?", re.ASCII)


@dataclass(frozen=True)
class CardSearch:
    """`texts` has the current text of each result. `total` also counts those past the limit."""

    results: tuple[Entry, ...] = ()
    texts: tuple[str, ...] = ()
    total: int = 0
    message: str | None = None

    @property
    def status(self) -> str:
        return "found" if self.results else "not-found"

    def as_json(self) -> Json:
        found = zip(self.results, self.texts, strict=True)
        results = [entry.as_json() | {"current_text": text} for entry, text in found]
        return {"status": self.status, "results": results, "total": self.total, "message": self.message}


def find_cards(database: Database, game: str, query: str, limit: int | None = None) -> CardSearch:
    """Every word and every filter must hold. A comma between values means "or", and `-NAME:` "not"."""
    with database.snapshot():
        found = database.remembered(("cards", game), lambda: card_rows(database, game))
        if not found:
            return CardSearch(message=NO_CARD_LIST)
        known = {key: facet for facet in reversed(facets(database, game, cards=found)) for key in facet.keys}
        # Words come last, since they are the slowest to match.
        for name, typed in sorted(_terms(query, known), key=lambda term: not term[0]):
            if name and fold(name) not in known:
                names = [*dict.fromkeys(facet.name for facet in reversed(known.values()))]
                raise InputError(f'Cards have no field "{name}".{_choices(name, names, "fields")}')
            if name and fold(name) not in WORDED:
                ids = _having(known[fold(name)], typed)
            else:
                ids = _worded(found, [fold(name)] if name else WORDED, typed, database.symbols(game))
            found = [card for card in found if (card.id in ids) != name.startswith("-")]
        entries = tuple(database.entries(card.id for card in found[:limit]))
    return CardSearch(entries, tuple(card.text for card in found[:limit]), len(found))


def filter_names(database: Database, game: str) -> list[str]:
    """The folded names that may stand before a colon."""
    return [key for facet in facets(database, game) if facet.name not in ID_FIELDS for key in facet.keys]


def filter_table(database: Database, game: str, formats: Sequence[Format] = ()) -> Json:
    """All that the site's script needs."""
    cards, symbols = card_rows(database, game), database.symbols(game)
    positions = {card.id: position for position, card in enumerate(cards)}
    known = facets(database, game, formats, cards)

    def row(card: CardRow) -> list[str]:
        return [id_slug(card.id), *(_spaced(symbols.spell(getattr(card, part))) for part in WORDED)]

    return {
        "game": game,
        "prefixLetters": PREFIX_LETTERS,
        "mostListed": MOST_VALUES_LISTED,
        "fields": [_for_the_site(facet, positions) for facet in known if facet.name not in ID_FIELDS],
        "cards": list(map(row, cards)),
    }


def _for_the_site(facet: Facet, positions: dict[str, int]) -> Json:
    """A value's cards are given by the gaps between their positions, which compress well."""
    field = {"name": facet.name, "keys": facet.keys}
    if facet.name in ("code", *WORDED):
        return field
    gaps = {}
    for value, cards, _ in facet.values.values():
        if held := sorted({positions[card] for card in cards if card in positions}):
            gaps[str(value)] = [after - before for before, after in pairwise([0, *held])]
    return field | attributes(facet, "numeric", "loose", "spellings") | {"cards": gaps}


def _spaced(text: str) -> str:
    """Its folded words with a space on both sides of each, so that a phrase is found by whole words."""
    return f" {' '.join(words(text))} "


def _terms(query: str, names: Container[str]) -> list[tuple[str, str]]:
    """A phone puts a space after a colon, which is forgiven in a query of nothing but filters."""
    query = re.sub("[“”]", '"', query)
    closed_up = _TERM.findall(_SPACED.sub(r"\1:", query))
    terms = closed_up if all(fold(name) in names for name, _ in closed_up) else _TERM.findall(query)
    return [(name, value.strip('"')) for name, value in terms]


def _worded(cards: Sequence[CardRow], parts: Sequence[str], typed: str, symbols: Symbols) -> set[str]:
    """Several words are a phrase. The last may go on, as "reroll" does in "rerolled"."""
    wanted = words(symbols.spell(typed))
    ending = "[sd]? " if wanted and len(wanted[-1]) < PREFIX_LETTERS else ""
    phrase = re.compile(f" {' '.join(wanted)}{ending}")

    def has(text: str) -> bool:
        # Folding takes the time, and most texts can be passed over without it.
        text = symbols.spell(text) if "[" in text or "{" in text else text
        rough = text.lower().replace("'", "").replace("&", "and")
        may_have = not text.isascii() or all(map(rough.__contains__, wanted))
        return may_have and bool(phrase.search(_spaced(symbols.spell(text))))

    return {card.id for part in parts for card in cards if has(getattr(card, part))}


def _having(facet: Facet, typed: str) -> set[str]:
    parts = [typed] if value_key(typed) in facet.spellings and not facet.numeric else typed.split(",")
    values = {value for part in parts for value in _loosely(facet, part) or _exactly(facet, part.strip())}
    return {card for value in values for card in facet.values[value].cards}


def _loosely(facet: Facet, typed: str) -> list[object]:
    """The values that are `typed`; or those with its words, if none is or the values are made of parts."""
    held = list(map(str, facet.values)) if facet.loose else []
    same: list[object] = [value for value in held if value_key(value) == value_key(typed)]
    if (same and not any(map(_PARTS.search, held))) or not fold(typed):
        return same
    return same + [value for value in held if _spaced(typed) in _spaced(value)]


def _exactly(facet: Facet, typed: str) -> list[object]:
    span = _RANGE.fullmatch(typed if ".." in typed else f"{typed}..{typed}")
    if facet.numeric and typed and span:
        low, high = float(span[1] or "-inf"), float(span[2] or "inf")
        if low > high:
            raise InputError(f'"{facet.name}:{typed}" runs backwards. Put the smaller number first.')
        return [value for value in facet.values if isinstance(value, int) and low <= value <= high]
    if isinstance(value := facet.spellings.get(value_key(typed)), str):
        return [value]
    if facet.numeric:
        raise InputError(f'{facet.name} is a number, and "{typed}" is not. Write 2, 2..4, ..3 or 4..')
    choices = _choices(typed, sorted(map(str, facet.values)), "values")
    raise InputError(f'No card has "{typed}" as its {facet.name}.{choices}')


def _choices(typed: str, choices: Sequence[str], noun: str) -> str:
    listed = f" The {noun} are: {', '.join(choices)}." if len(choices) <= MOST_VALUES_LISTED else ""
    return did_you_mean(typed, choices) + listed
