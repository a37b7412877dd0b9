"""A roll of two ten-sided dice, and the effect that it gives."""

import random
import re
from dataclasses import dataclass
from typing import NamedTuple

from judge.errors import InputError
from judge.model import Entry, Json
from judge.store.database import Database

ROLLING_GAME = "shadow-dice"


class Roll(NamedTuple):
    """Two dice, each from 0 to 9. Two zeros are 100."""

    tens: int
    ones: int

    @property
    def number(self) -> int:
        return self.tens * 10 + self.ones or 100


@dataclass(frozen=True)
class RollResult:
    """`rolled` is false when the number was given. `rules` are the entries on how effects work."""

    roll: Roll
    rolled: bool
    effect: Entry
    rules: tuple[Entry, ...]
    status: str = "found"

    def as_json(self) -> Json:
        found = {"status": self.status, "results": [self.effect.as_json()], "suggestions": []}
        dice = {"dice": list(self.roll), **self.roll._asdict(), "number": self.roll.number}
        return {**found, **dice, "rolled": self.rolled, "rules": [entry.id for entry in self.rules]}


def effect_of(database: Database, game: str, number: str | None, seed: int | None) -> RollResult:
    """The effect of the number given, or else of a new roll."""
    if number is None:
        dice = random.Random(seed)
        roll = Roll(dice.randrange(10), dice.randrange(10))
    elif re.fullmatch(r"0{0,2}[1-9]|0?[1-9][0-9]|1?00", number.strip()):
        roll = Roll(*divmod(int(number) % 100, 10))
    else:
        raise InputError(f'No roll gives "{number.strip()}". Give a number from 1 to 100; 00 is 100.')
    with database.snapshot():
        effect = database.entry(f"{game}/effect/{roll.number}")
        if effect is None:
            raise InputError(f"The game {game} has no effect {roll.number} to roll. Leave out --game.")
        rules = database.entries(link.id for link in effect.links if link.relation == "see")
    return RollResult(roll, number is None, effect, tuple(rules))
