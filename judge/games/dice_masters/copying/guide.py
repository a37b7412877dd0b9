"""A game's `[copying]` table: the checklist, the open points, and the words on a card that bear on a copy."""

import json
import re
from collections.abc import Collection, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple, NoReturn

from judge.errors import InputError
from judge.games.dice_masters.cards.text import CardText, divided, global_marks
from judge.model import DEFINITIONS, Json
from judge.store.database import Database
from judge.text.names import fold, split_card_name

KINDS = ("stats", "printed", "abilities", "card")
# A pack's "..." is a few words. The bound keeps a search linear in the length of the text.
_GAP = r"\b[^.\n]{0,40}?\b"


class Required(dict[str, Any]):
    """A part of the table. Any pack may have written it, so what it lacks is the pack's fault."""

    def __missing__(self, key: str) -> NoReturn:
        raise InputError(f'A pack\'s [copying] table is incomplete: it lacks "{key}".')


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

    def is_copied(self, kind: CopyKind) -> bool:
        return not self.answers[kind.id].startswith("No")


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

    def copied_first(self, kind: CopyKind) -> list[ChecklistRow]:
        return sorted(self.rows, key=lambda row: not row.is_copied(kind))

    def cited(self) -> list[str]:
        return [*(row.cites for row in self.rows), *(point.nearest for point in self.open_points)]

    def as_json(self) -> Json:
        return {part: [each._asdict() for each in items] for part, items in self._asdict().items()}


class Difference(NamedTuple):
    """Words on the copier's card that depart from the guide, and what they change in these `kinds`."""

    id: str
    words: str
    says: str
    kinds: Sequence[str]


class Guide:
    """The table, with its `checklist`, and its `lists` of words as they are found in a card's text."""

    def __init__(self, database: Database, game: str) -> None:
        self.database, self.game = database, game
        self.table: Json = json.loads(json.dumps(database.setting(game, "copying")), object_hook=Required)
        if not self.table:
            raise InputError(f"The game {game} has no rules for copying. Add --game dice-masters.")
        self.lists: Mapping[str, Sequence[str]] = self.table.get("words", {})
        # Another game's pack may bring a checklist alone.
        self.reads_cards = bool(self.lists) and database.has_cards(game)
        self._global_marks = global_marks(database.setting(game, "cards"))
        kinds, rows, points = [], [], []
        for key, kind in self.table["kinds"].items():
            kinds.append(CopyKind(key, kind["title"], f"{game}/{kind['cites']}"))
        for key, row in self.table["checklist"].items():
            answers = {kind.id: row.get(kind.id, "No") for kind in kinds}
            rows.append(ChecklistRow(key, row["subject"], answers, f"{game}/{row['cites']}"))
        for key, point in self.table["open"].items():
            points.append(OpenPoint(key, point["question"], f"{game}/{point['nearest']}"))
        self.checklist = Checklist(kinds, rows, points)

    @cached_property
    def known_names(self) -> set[str]:
        """What card text may name, folded: cards less their subtitles, keywords, terms and affiliations."""
        held = self.database.named_in_part(self.game, [])
        titles = {split_card_name(each.name)[0] for each in held if each.kind in ("card", *DEFINITIONS)}
        return set(map(fold, [*titles, *self.database.setting(self.game, "affiliations").values()]))

    def divided(self, text: str) -> CardText:
        return divided(text, self._global_marks)

    def found(self, name: str, text: str) -> str:
        """The first words of `text` that are on the list of this name, if any."""
        match = _any_of(*self.lists[name]).search(text)
        return match[0] if match else ""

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
        for match in _any_of(*listed["words"]).finditer(text):
            unrelated = _any_of(*self.lists["not_copying"]).finditer(text)
            if not any(each.start() <= match.start() < each.end() for each in unrelated):
                return match[0]
        return ""


@cache
def _any_of(*phrases: str) -> re.Pattern[str]:
    patterns = (_GAP.join(re.escape(part.strip()) for part in each.split("...")) for each in phrases)
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b".replace("'", "['’]"), re.IGNORECASE)
