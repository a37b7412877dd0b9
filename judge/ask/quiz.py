"""Practice questions, each with its stored answer and the whole wording that decides it."""

import random
from collections.abc import Iterable, Sequence
from itertools import chain, zip_longest
from pathlib import Path
from typing import NamedTuple

from judge.ask.answer import Passage
from judge.ask.stored import questions_of, wordings_for
from judge.errors import InputError
from judge.find.lookup import look_up
from judge.find.topics import topics_named, topics_of
from judge.model import Entry, Json, Kind
from judge.store.database import Database
from judge.text.names import fold


class QuizQuestion(Passage):
    """A passage whose `matched` question is to be asked."""

    @property
    def question(self) -> str:
        return self.matched.question if self.matched else ""

    @property
    def answer(self) -> str | None:
        return self.matched.answer if self.matched else None

    def as_json(self) -> Json:
        whole = super().as_json()
        return {name: whole[name] for name in ("answer_label", "name", "quote", "sentence")} | {
            "question": self.question,
            "answer": self.answer,
            "entry": self.entry.id,
            "source": self.wording.source.as_json(),
            "exact": self.wording.exact,
        }


class Quiz(NamedTuple):
    results: tuple[QuizQuestion, ...]

    @property
    def status(self) -> str:
        return "found" if self.results else "not-found"

    def as_json(self) -> Json:
        return {"status": self.status, "results": [question.as_json() for question in self.results]}


def quiz(
    database: Database, game: str, about: str | None, ids: Iterable[str] | None, count: int, seed: int | None
) -> Quiz:
    """Missed questions come first. The others take turns, so that no entry is asked twice before all are."""
    if count < 1:
        raise InputError("A quiz needs at least one question.")
    with database.snapshot():
        pool = entries_about(database, game, about) if about else database.entries_of(game)
        if ids is not None:
            chosen = set(ids_with_rulings(database.entries(ids)))
            pool = [entry for entry in pool if entry.id in chosen]
    chance, missed = random.Random(seed), _missed(database)[1] if seed is None else ()
    piles = [pile for entry in pool if (pile := [(entry, each) for each in questions_of(entry)])]
    chance.shuffle(piles)
    for pile in piles:
        chance.shuffle(pile)
    dealt = list(filter(None, chain.from_iterable(zip_longest(*piles))))
    dealt.sort(key=lambda pair: " ".join(pair[1].question.split()) not in missed)
    return Quiz(tuple(QuizQuestion(entry, wordings_for(entry, each), each) for entry, each in dealt[:count]))


def mark(database: Database, question: str, known: bool) -> None:
    (file, missed), line = _missed(database), " ".join(question.split())
    if (line in missed) == known:
        file.write_text("\n".join(sorted(missed ^ {line})), encoding="utf-8")


def _missed(database: Database) -> tuple[Path, set[str]]:
    """A learner's progress is no rule, so it stays out of the database and of exports."""
    file = Path(f"{database.path}.missed.txt")
    return file, set(file.read_text(encoding="utf-8").splitlines()) if file.exists() else set()


def entries_about(database: Database, game: str, name: str) -> list[Entry]:
    """The entries of a topic or a kind; or else a keyword, term or card with the rulings on it."""
    rules = database.entries_of(game)
    topics = set(topics_named(topics_of(rules), name))
    found = [e for e in rules if fold(name) in (e.kind, f"{e.kind}s") or not topics.isdisjoint(e.topics)]
    named = look_up(database, name, game)
    if not found and (named.guess or not named.results):
        held = ", ".join(topics_of(rules)) or "none"
        hint = [*named.suggestions, *(entry.name for entry in named.results)]
        guess = f' Did you mean "{hint[0]}"?' if hint else ""
        raise InputError(f'There is no topic, keyword or card "{name}".{guess} The topics are: {held}.')
    own = [] if named.guess else [entry for entry in named.results if not (found and entry.card)]
    return list({entry.id: entry for entry in (*found, *database.entries(ids_with_rulings(own)))}.values())


def ids_with_rulings(subjects: Sequence[Entry]) -> list[str]:
    """These entries, what decides a point about them, and the keywords of those that are cards."""
    ids = [entry.id for entry in subjects]
    ids += [link.id for entry in subjects for link in entry.backlinks if link.relation not in ("uses", "see")]
    ids += [link.id for e in subjects if e.kind in (Kind.CARD, Kind.ERRATUM) for link in e.keywords]
    return list(dict.fromkeys(ids))
