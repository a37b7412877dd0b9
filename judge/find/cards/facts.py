"""A card's fields in words, as every display gives them."""

import re

from judge.card import FLIP_DIVIDER, ID_FIELDS, Card, is_faces
from judge.find.sets import set_title
from judge.model import Json
from judge.store.database import Database

_PLACEHOLDER = re.compile(r"\{(\w+)\}")


def card_facts(database: Database, game: str, card: Card) -> list[tuple[str, str]]:
    """Labelled facts, less those that the card does not have.

    The pack's `[cards.facts]` joins fields into lines. Each other field is a line of its own, unless its
    label is empty.
    """
    table = database.setting(game, "cards")
    declared = table.get("fields", {})
    said = {"code": card.code, "set": set_title(database, game, card.set) if card.set else ""}
    for name, value in card.fields.items():
        said[name] = _said(database, game, value, declared.get(name, {}))
    lines = table.get("facts", {"Card": "{code}, {set}"})
    facts = {label: _PLACEHOLDER.sub(lambda m: said.get(m[1], ""), line) for label, line in lines.items()}
    joined = {name for line in lines.values() for name in _PLACEHOLDER.findall(line)}
    for name, value in card.fields.items():
        if is_faces(value):
            for level, face in enumerate(value, 1):
                numbers = f"cost {face.fielding_cost}, {face.attack}A, {face.defense}D"
                facts[f"Level {level}"] = f"{numbers} {'*' * face.bursts}"
        elif name not in joined and (name in declared or name not in ID_FIELDS):
            facts[declared.get(name, {}).get("label", name.replace("_", " ").capitalize())] = said[name]
    if FLIP_DIVIDER in card.text.split("\n"):
        facts["Flip"] = f"two sides, divided in the text by {FLIP_DIVIDER}"
    return [(label, value.strip(", ")) for label, value in facts.items() if label and value.strip(", ")]


def _said(database: Database, game: str, value: object, declared: Json) -> str:
    if isinstance(value, bool):
        return str(declared.get("says", "yes")) if value else ""
    if not isinstance(value, tuple):
        return "" if value is None else str(value)
    if "names" not in declared:
        return "/".join(map(str, value))
    names = database.setting(game, declared["names"])
    return ", ".join(str(names.get(item, item)) for item in value)
