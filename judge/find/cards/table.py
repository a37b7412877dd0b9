"""All that a card filter needs as one table, for the site's script."""

from collections.abc import Sequence
from itertools import pairwise

from judge.card import ID_FIELDS
from judge.find.cards.facets import WORDED, Facet, facets
from judge.find.cards.query import MOST_VALUES_LISTED, PREFIX_LETTERS, searched_words
from judge.model import Json, id_slug
from judge.store.cards import card_rows
from judge.store.database import Database
from judge.store.formats import Format


def filter_names(database: Database, game: str) -> list[str]:
    """The folded names that may stand before a colon."""
    return [key for facet in facets(database, game) if facet.name not in ID_FIELDS for key in facet.keys]


def filter_table(database: Database, game: str, formats: Sequence[Format] = ()) -> Json:
    cards, symbols = card_rows(database, game), database.symbols(game)
    positions = {card.id: position for position, card in enumerate(cards)}
    known = facets(database, game, formats, cards)
    return {
        "game": game,
        "prefixLetters": PREFIX_LETTERS,
        "mostListed": MOST_VALUES_LISTED,
        "fields": [_field(facet, positions) for facet in known if facet.name not in ID_FIELDS],
        "cards": [
            [id_slug(c.id), *(searched_words(getattr(c, part), symbols) for part in WORDED)] for c in cards
        ],
    }


def _field(facet: Facet, positions: dict[str, int]) -> Json:
    """A value's cards are given by the gaps between their positions, which compress well."""
    field = {"name": facet.name, "keys": facet.keys}
    if facet.name in ("code", *WORDED):
        return field
    gaps = {}
    for value, cards, _ in facet.values.values():
        if held := sorted({positions[card] for card in cards if card in positions}):
            gaps[str(value)] = [after - before for before, after in pairwise([0, *held])]
    return field | {
        "numeric": facet.numeric,
        "spellings": facet.spellings,
        "cards": gaps,
        "loose": facet.loose,
    }
