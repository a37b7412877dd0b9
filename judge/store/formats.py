"""A format: which cards an event allows, and its rules for a team."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import NamedTuple

from judge.card import Card
from judge.model import Json, Source
from judge.text.names import fold, split_card_name

# In a ban's key, stands for every card of one name.
ANY_SUBTITLE = "*"


class Ban(NamedTuple):
    """One banned printing.

    The card list supplies both `code` and `name`. Without it a ban has whichever the format gave, and
    `key` finds the card by name. `key` is empty where the ban covers only the printing with this code.
    """

    code: str | None
    name: str | None
    key: str = ""


def card_key(name: str, type_names: Iterable[str]) -> str:
    """What a card shares with its reprints. A subtitle that only names a type is worded in several ways."""
    title, subtitle = map(fold, split_card_name(name))
    return f"{title}:{'' if subtitle in type_names else subtitle}"


@dataclass(frozen=True)
class Format:
    """A format as its list stood on `date`, with all that it takes from the formats that it `extends`.

    `sets` and `rarities` are None where any is allowed. `excluded_sets` and `type_names` are folded; the
    latter are the types of card that have no subtitle of their own, and that a limit on rarity passes over.
    `rules` are those on a whole team, which the game applies. `warnings` are the faults of a format that was
    stored before they were found. `pool` has each list field of a card, with the format that it must name.
    """

    id: str
    title: str
    date: str | None = None
    excluded_sets: tuple[str, ...] = ()
    bans: tuple[Ban, ...] = ()
    source: Source | None = None
    about: str = ""
    extends: tuple[str, ...] = ()
    sets: tuple[str, ...] | None = None
    rarities: tuple[str, ...] | None = None
    type_names: tuple[str, ...] = ()
    rules: Mapping[str, int] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()
    pool: tuple[Sequence[str], ...] = ()

    @property
    def citation(self) -> str:
        return f"{self.title} (list of {self.date})" if self.date else f"{self.title} (undated list)"

    @cached_property
    def banned(self) -> Mapping[str, str]:
        """The full name of each banned card, by its code. The code stands in for a name that is not known."""
        return {ban.code: ban.name or ban.code for ban in self.bans if ban.code}

    def excludes(self, set_id: str | None) -> bool:
        key = fold(set_id or "")
        is_unlisted = self.sets is not None and key not in map(fold, self.sets)
        return key in self.excluded_sets or bool(key and is_unlisted)

    def lists(self, code: str | None, name: str) -> bool:
        """Whether the ban list has this card, by its code or by a name that is tied to no code."""
        key = card_key(name, self.type_names) if self._keys else ""
        return code in self.banned or not self._keys.isdisjoint((key, f"{key.split(':')[0]}:{ANY_SUBTITLE}"))

    def allows_rarity(self, card: Card) -> bool:
        if self.rarities is None or fold(card.fields.get("type", "")) in self.type_names:
            return True
        return fold(card.fields.get("rarity", "")) in map(fold, self.rarities)

    def rotates(self, card: Card) -> bool:
        """Whether its set is out, or it is outside the pool."""
        in_pool = all(own in (card.fields.get(key) or ()) for key, own in self.pool)
        return self.excludes(card.set) or not in_pool

    def legality(self, card: Card) -> str:
        """`legal`, `banned` (by name or by rarity) or `rotated` (by its set, or outside the pool)."""
        if self.lists(card.code, card.full_name):
            return "banned"
        if self.rotates(card):
            return "rotated"
        return "legal" if self.allows_rarity(card) else "banned"

    def as_json(self) -> Json:
        return {"id": self.id, "title": self.title, "date": self.date}

    def as_stored(self) -> Json:
        given = {each.name: getattr(self, each.name) for each in fields(self)}
        return given | {"source": self.source and dict(vars(self.source))}

    @classmethod
    def from_stored(cls, stored: Json) -> "Format":
        values: Json = {key: tuple(each) if isinstance(each, list) else each for key, each in stored.items()}
        values["bans"] = tuple(map(Ban._make, stored["bans"]))
        values["source"] = stored["source"] and Source(**stored["source"])
        return cls(**values)

    @cached_property
    def _keys(self) -> frozenset[str]:
        return frozenset(ban.key for ban in self.bans if ban.key)
