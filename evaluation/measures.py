"""The measures of `ask` on a labelled set. An answer is judged by what it shows, not only by its entry."""

import io
import json
import os
from collections.abc import Iterable, Sequence
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from evaluation.cases import Case
from judge.api import KnowledgeBase
from judge.ask.answer import Answer
from judge.cli.terminal import Screen
from judge.cli.views.answers import AnswerView

READINGS = Path(__file__).parent / "readings.jsonl"
SETTLES, MISSES, OPPOSITE, UNREAD = "settles", "misses", "opposite", "unread"


class Outcome(NamedTuple):
    """`screen` is the answer as a terminal of 80 columns shows it."""

    case: Case
    answer: Answer
    screen: str

    @property
    def reading(self) -> str | None:
        """What a reader makes of an `answered`. One with no stored question must lead with a right entry."""
        if self.answer.status != "answered":
            return None
        if matched := self.answer.passages[0].matched:
            return _readings().get((self.case.question, matched.question), UNREAD)
        return _readings().get((self.case.question, ""), SETTLES if self.within(1) else UNREAD)

    def within(self, places: int) -> bool:
        """Whether one of the first results decides it. Cards take up places like any other result."""
        ids, case = [entry.id for entry in self.answer.results], self.case
        complete = not case.together or case.gold - case.gold_cards <= set(ids)
        return complete and not case.gold.isdisjoint(ids[:places])


def outcome_of(rules: KnowledgeBase, case: Case, meaning: bool) -> Outcome:
    answer = rules.ask(case.question, meaning=meaning)
    with patch.dict(os.environ, COLUMNS="80"), redirect_stdout(io.StringIO()) as shown, Screen() as screen:
        AnswerView(screen, rules.details).answer(answer)
    return Outcome(case, answer, shown.getvalue())


def measures(outcomes: Sequence[Outcome]) -> dict[str, str]:
    readings = [outcome.reading for outcome in outcomes if outcome.reading]
    by_one = [outcome for outcome in outcomes if outcome.case.gold and not outcome.case.together]
    lengths = sorted(outcome.screen.count("\n") for outcome in outcomes)
    return {
        "`answered` settles it": _share(reading == SETTLES for reading in readings),
        "Opposite": str(readings.count(OPPOSITE)),
        "Unread": str(readings.count(UNREAD)),
        "One entry decides: `answered`": _share(outcome.reading == SETTLES for outcome in by_one),
        "It is first": _share(outcome.within(1) for outcome in by_one),
        "Within five": _share(outcome.within(5) for outcome in by_one),
        "Median lines": str(lengths[len(lengths) // 2]),
    }


def _share(results: Iterable[bool]) -> str:
    found = list(results)
    return f"{sum(found) / len(found):.0%} ({sum(found)} of {len(found)})" if found else "none"


@cache
def _readings() -> dict[tuple[str, str], str]:
    rows = map(json.loads, READINGS.read_text(encoding="utf-8").splitlines())
    return {(row["q"], row["matched"]): row["reading"] for row in rows}
