"""A game's `[copying]` table: the checklist, the open points, and the words on a card that bear on a copy."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from judge.errors import InputError
from judge.games.dice_masters.cards.text import CardText, divided, global_marks
from judge.model import Json
from judge.store.database import Database

KINDS = ("stats", "printed", "abilities", "card")
NOT_COPIED = "No"
# A pack's "..." is a few words. The bound keeps a search linear in the length of the text.
_GAP = r"\b[^.\n]{0,40}?\b"


class CopyKind(NamedTuple):
    """A column of the checklist. `cites` and `nearest`, here and below, are entries' whole ids."""

    id: str
    title: str
    cites: str


class ChecklistRow(NamedTuple):
    """Whether one thing is copied. `answers` is by the kind's id, in the order of the columns."""

    id: str
    subject: str
    answers: Mapping[str, str]
    cites: str


class OpenPoint(NamedTuple):
    id: str
    question: str
    nearest: str


class Checklist(NamedTuple):
    kinds: Sequence[CopyKind]
    rows: Sequence[ChecklistRow]
    open_points: Sequence[OpenPoint]

    def only(self, kinds: Collection[str]) -> "Checklist":
        """The checklist with these columns alone."""
        own = [kind for kind in self.kinds if kind.id in kinds]
        rows = [row._replace(answers={kind.id: row.answers[kind.id] for kind in own}) for row in self.rows]
        return Checklist(own, rows, self.open_points)

    def as_json(self) -> Json:
        return {part: [each._asdict() for each in items] for part, items in self._asdict().items()}


class Difference(NamedTuple):
    """Words on the copier's card that depart from the guide, and what they change in these `kinds`."""

    id: str
    words: str
    says: str
    kinds: Sequence[str]


def checklist(database: Database, game: str) -> Checklist | None:
    """All kinds side by side, or None for a game without the table."""
    if not (table := database.setting(game, "copying")):
        return None
    try:
        kinds = [
            CopyKind(key, each["title"], f"{game}/{each['cites']}") for key, each in table["kinds"].items()
        ]
        rows = []
        for key, row in table["checklist"].items():
            answers = {kind.id: row.get(kind.id, NOT_COPIED) for kind in kinds}
            rows.append(ChecklistRow(key, row["subject"], answers, f"{game}/{row['cites']}"))
        points = [
            OpenPoint(key, each["question"], f"{game}/{each['nearest']}")
            for key, each in table["open"].items()
        ]
    except KeyError as error:
        raise InputError(f"A pack's [copying] table for {game} is incomplete: it lacks {error}.") from error
    return Checklist(kinds, rows, points)


class CopyWords:
    """The table's lists of words, as found in a card's text."""

    def __init__(self, database: Database, game: str) -> None:
        self.table = database.setting(game, "copying")
        self.lists: Mapping[str, Sequence[str]] = self.table["words"]
        self._global_marks = global_marks(database.setting(game, "cards"))

    def divided(self, text: str) -> CardText:
        return divided(text, self._global_marks)

    def found(self, name: str, text: str) -> str:
        """The first words of `text` that are on the list of this name, if any."""
        return next((match[0] for match in _matches(self.lists[name], text)), "")

    def kinds(self, text: str) -> dict[str, str]:
        """The kinds that `text` asks for, each with its words. A whole card takes in all the others."""
        asked = {kind: words for kind in KINDS if (words := self._said(self.table["kinds"][kind], text))}
        return {"card": asked["card"]} if "card" in asked else asked

    def differences(self, text: str) -> list[Difference]:
        return [
            Difference(key, words, difference["says"], difference["kinds"])
            for key, difference in self.table["differences"].items()
            if (words := self._said(difference, text))
        ]

    def _said(self, listed: Json, text: str) -> str:
        for match in _matches(listed["words"], text):
            unrelated = _matches(self.lists["not_copying"], text)
            if not any(each.start() <= match.start() < each.end() for each in unrelated):
                return match[0]
        return ""


def _matches(phrases: Sequence[str], text: str) -> Iterator[re.Match[str]]:
    lower = text.lower()
    for longest_word, pattern in map(_compiled, phrases):
        if longest_word in lower:
            yield from pattern.finditer(text)


@cache
def _compiled(phrase: str) -> tuple[str, re.Pattern[str]]:
    """The phrase's longest word rules out nearly every text, far sooner than its pattern would."""
    pattern = _GAP.join(re.escape(part.strip()).replace("'", "['’]") for part in phrase.split("..."))
    return max(re.split(r"\W", phrase.lower()), key=len), re.compile(rf"\b{pattern}\b", re.IGNORECASE)
