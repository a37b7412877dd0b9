"""The readers of every game, called as `judge import` calls them."""

from judge import games
from judge.importing import known
from judge.packs.cards.table import read_card_csv


def read_document(text, name):
    return known.read_document(
        text, name, [read for game in games.offered("readers") for read in game.documents]
    )


def read_card_list(text, name, settings):
    settings = {"game": {"id": "dice-masters"}} | settings
    readers = [*(read for game in games.offered("readers") for read in game.card_lists), read_card_csv]
    return next(filter(None, (read(text, name, settings) for read in readers)), None)
