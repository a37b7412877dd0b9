"""The one list of the games that have code of their own. No other part imports a game.

A game's package may offer `readers`, `pages` and `printouts`, each a module with one value, `OFFERED`. Its
commands and its jobs for the library are listed here, so that neither is loaded before it is used.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from judge.games.dice_masters.copying import answer as copying
    from judge.games.dice_masters.teams import briefing
    from judge.games.dice_masters.teams import paper as printing
    from judge.games.dice_masters.teams.events import check as teams
    from judge.games.shadow_dice import roll as rolling

__all__ = ["COMMANDS", "briefing", "copying", "offered", "printing", "rolling", "teams"]

_OFFERS = {"dice_masters": ("readers", "pages", "printouts"), "shadow_dice": ("readers", "pages")}
_JOBS = {
    "teams": "dice_masters.teams.events.check",
    "briefing": "dice_masters.teams.briefing",
    "copying": "dice_masters.copying.answer",
    "printing": "dice_masters.teams.paper",
    "rolling": "shadow_dice.roll",
}
COMMANDS = {
    "team": "judge.games.dice_masters.commands.team",
    "match": "judge.games.dice_masters.commands.team",
    "copy": "judge.games.dice_masters.commands.copy",
    "roll": "judge.games.shadow_dice.commands",
}


def offered(part: str) -> list[Any]:
    """What each game that has one offers as its `readers`, `pages` or `printouts`."""
    return [import_module(f"{__name__}.{game}.{part}").OFFERED for game in _OFFERS if part in _OFFERS[game]]


if not TYPE_CHECKING:

    def __getattr__(name: str) -> ModuleType:
        if name not in _JOBS:
            raise AttributeError(name)
        return import_module(f"{__name__}.{_JOBS[name]}")
