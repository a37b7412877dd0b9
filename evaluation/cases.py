"""Labelled questions, as README.md describes their files."""

import json
from dataclasses import dataclass
from pathlib import Path

from judge.api import KnowledgeBase
from judge.find.games import game_and_words

QUESTIONS = Path(__file__).parent / "questions"


@dataclass(frozen=True)
class Case:
    """`gold` has the id of every entry that decides the question.

    With `together`, its rules decide it only when all of them are shown.
    """

    question: str
    game: str
    gold: frozenset[str]
    together: bool = False

    @property
    def gold_cards(self) -> frozenset[str]:
        return frozenset(entry for entry in self.gold if entry.split("/")[1] in ("card", "erratum"))


def read_cases(rules: KnowledgeBase, path: Path, step: int = 1) -> list[Case]:
    """One in `step` of a file's questions."""
    lines = [line for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]
    rows = list(map(json.loads, lines[::step]))
    games = [game_and_words(rules.database, row["q"])[0] for row in rows]
    return [
        Case(row["q"], game, _ids(rules, game, row.get("gold", [])), row.get("together", False))
        for row, game in zip(rows, games, strict=True)
    ]


def _ids(rules: KnowledgeBase, game: str, labels: list[str]) -> frozenset[str]:
    """A card counts as one with its erratum, and with a reprint that has its name and text."""
    found: set[str] = set()
    for label in labels:
        entry = rules.database.entry(label if label.count("/") == 2 else f"{game}/{label}")
        if entry:
            same = rules.look_up(entry.name, game).results if entry.card else ()
            found |= {entry.id, *entry.errata, *entry.printings}
            found |= {other.id for other in same if (other.name, other.text) == (entry.name, entry.text)}
        elif rules.database.has_cards(game) or not label.startswith("card/"):
            raise LookupError(f"The label {label} names no entry.")
    return frozenset(found)
