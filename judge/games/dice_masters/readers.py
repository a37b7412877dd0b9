"""The Dice Masters files that `judge import` knows by their content."""

from judge.games.dice_masters.cards.team_builder import read_team_builder
from judge.games.dice_masters.documents import read_clarifications, read_copying_guide, read_keyword_page
from judge.importing.inputs import GameReaders

OFFERED = GameReaders(
    card_lists=(read_team_builder,), documents=(read_clarifications, read_keyword_page, read_copying_guide)
)
