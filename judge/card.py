"""A card of any game, and the faces of a die."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

# What the cards of every game have. A pack declares the rest.
CARD_COLUMNS = ("code", "set", "number", "name", "subtitle", "text")
# The fields in which a published list keeps the ids that its other tables call a card by. None is shown.
ID_FIELDS = ("id", "uuid", "card_id", "oracle_id", "unique_id")
CHANGED_MARK = "(E)"
# The columns in which a list gives a card's errata, or says whether it has any; and how it says no.
ERRATA = ("erratum", "errata", "errata_text", "erratum_text")
NO_WORDS = ("", "no", "n", "none", "na", "false", "0")
FLIP_DIVIDER = "---"


@dataclass(frozen=True)
class Face:
    """One character face of a die."""

    fielding_cost: int
    attack: int
    defense: int
    bursts: int = 0


@dataclass(frozen=True)
class Card:
    """One printing. `text` has an ability a line, and a line `---` between the sides of a two-sided card.

    `fields` has all else that its list says of it, and each is an attribute too: `card.cost`.
    """

    code: str
    set: str
    number: int
    name: str
    subtitle: str
    text: str
    fields: Mapping[str, Any] = field(default_factory=dict, hash=False)

    def __getattr__(self, name: str) -> Any:
        # A copy that is being made has no `fields` yet.
        if name == "fields" or name not in self.fields:
            raise AttributeError(f"This card has no field {name}.")
        return self.fields[name]

    @property
    def full_name(self) -> str:
        return f"{self.name}: {self.subtitle}" if self.subtitle else self.name

    @property
    def face_names(self) -> list[str]:
        """The names of the faces of a card called `Dawn Urn // Dusk Urn`. Any other card has none."""
        return [name.strip() for name in self.name.split("//")] if " // " in self.name else []

    @property
    def marked_changed(self) -> bool:
        return is_marked_changed(self.text, self.fields)

    def as_json(self) -> dict[str, Any]:
        declared = {
            key: [dict(vars(face)) for face in value] if is_faces(value) else value
            for key, value in self.fields.items()
        }
        return {key: getattr(self, key) for key in CARD_COLUMNS} | declared

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Card":
        declared = {key: value for key, value in fields.items() if key not in CARD_COLUMNS}
        for key, value in declared.items():
            if isinstance(value, list | tuple):
                declared[key] = tuple([Face(**item) if isinstance(item, dict) else item for item in value])
        return cls(**{key: fields[key] for key in CARD_COLUMNS}, fields=declared)


def is_marked_changed(text: str, fields: Mapping[str, Any]) -> bool:
    """Whether a card list says that the card has an erratum: in its text, or by anything but a no."""
    said = ("".join(filter(str.isalnum, str(fields[name]).lower())) for name in ERRATA if name in fields)
    return CHANGED_MARK in text or any(word not in NO_WORDS for word in said)


def is_faces(value: object) -> bool:
    """Whether a card's field holds the faces of a die."""
    return isinstance(value, tuple) and bool(value) and isinstance(value[0], Face)
