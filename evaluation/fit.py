"""Print the best weights for `ask` on the labelled questions, and what each signal is worth.

Run `python -m evaluation.fit RIFTBOUND_FOLDER`. It needs numpy, and the documents and the card list.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

from evaluation import riftbound
from evaluation.cases import QUESTIONS, Case, read_cases
from evaluation.regression import Array, chances, rank_weights
from evaluation.setups import SHARED, knowledge_base
from judge.api import KnowledgeBase
from judge.ask.lexicon import Lexicon
from judge.ask.ranking import SIGNALS, Ranking

# What a question of each file counts for. Those that the headline measures do not cover count for less.
COUNTS = {"forum": 0.5, "keywords": 0.4, "shadow": 0.3, "riftbound": 1.5}
# The model's weight is not fitted, so that the other weights serve with it and without it.
FITTED = [name for name in SIGNALS if name != "meaning"]


class Asked(NamedTuple):
    case: Case
    counts: float
    ranking: Ranking


def asked(rules: KnowledgeBase, name: str, cases: Sequence[Case]) -> list[Asked]:
    lexicons = {game: Lexicon(rules.database, game) for game in {case.game for case in cases}}
    return [Asked(c, COUNTS.get(name, 1.0), Ranking(lexicons[c.game], c.question, {})) for c in cases]


def _sign(name: str) -> int:
    return -1 if SIGNALS[name][0] < 0 else 1


def _tables(questions: Sequence[Asked]) -> tuple[Array, Array, Array, Array]:
    """The arguments of `rank_weights`."""
    shape = (len(questions), max(len(q.ranking.candidates) for q in questions))
    signals, present, right = np.zeros((*shape, len(FITTED))), np.zeros(shape), np.zeros(shape)
    for row, question in enumerate(questions):
        for column, candidate in enumerate(question.ranking.candidates):
            own = question.ranking.signals[candidate.id]
            signals[row, column] = [_sign(name) * own.get(name, 0) for name in FITTED]
            present[row, column], right[row, column] = 1, candidate.id in question.case.gold
    return signals, present, right, np.array([question.counts for question in questions])


def print_ablation(questions: Sequence[Asked]) -> None:
    """The fit without each signal in turn: how often a right entry is first, and within three, by game."""
    signals, present, right, counts = _tables(questions)
    games = np.array([question.case.game for question in questions])
    names = sorted(set(games))
    print(f"| Without | {' | '.join(names)} |\n|---|{'---|' * len(names)}")
    for name in ("nothing", *FITTED):
        kept = signals[:, :, [other != name for other in FITTED]]
        shares = chances(kept, present, rank_weights(kept, present, right, counts))
        places = np.take_along_axis(right, np.argsort(-shares, kind="stable"), axis=1).argmax(axis=1)
        cells = (f"{sum(places[games == game] < 1)}, {sum(places[games == game] < 3)}" for game in names)
        print(f"| {name} | {' | '.join(cells)} |")


def print_weights(questions: Sequence[Asked]) -> None:
    for name, weight in zip(FITTED, rank_weights(*_tables(questions)), strict=False):
        print(f"{name}: {_sign(name) * weight:.1f}")


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    with knowledge_base(SHARED) as rules, riftbound.rulebook(folder) as other:
        files = sorted(QUESTIONS.glob("*.jsonl"))
        questions = [each for path in files for each in asked(rules, path.stem, read_cases(rules, path))]
        questions += asked(other, "riftbound", riftbound.read_cases(folder))
    usable = [q for q in questions if any(each.id in q.case.gold for each in q.ranking.candidates)]
    print_weights(usable)
    print_ablation(usable)


if __name__ == "__main__":
    main()
