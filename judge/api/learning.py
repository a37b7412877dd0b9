"""Practice for a judge in training."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from judge.api.base import Base, bounded
from judge.errors import InputError

if TYPE_CHECKING:
    from pathlib import Path

    from judge.find.quiz import Quiz


class Learning(Base):
    def quiz(
        self,
        about: str | None = None,
        count: int = 10,
        seed: int | None = None,
        game: str | None = None,
        entries: Iterable[str] | None = None,
    ) -> "Quiz":
        """Questions on a topic, keyword or card, or on the `entries` with these ids, or on anything.

        For the cards of an event, give `entries=rules.event(...).card_ids`. Without a seed, those that were
        last marked as missed come first.
        """
        from judge.find.quiz import draw, entries_about, with_rulings

        if count < 1:
            raise InputError("A quiz needs at least one question.")
        game = self.game(game)
        with self.database.snapshot():
            pool = (
                entries_about(self.database, game, bounded(about))
                if about
                else self.database.entries_of(game)
            )
            if entries is not None:
                chosen = {entry.id for entry in with_rulings(self.database, self.database.entries(entries))}
                pool = [entry for entry in pool if entry.id in chosen]
        return draw(pool, count, seed, self._missed() if seed is None else ())

    def mark(self, question: str, known: bool) -> None:
        """Remember that a quiz's question was missed, or forget it once it is known."""
        missed, line = self._missed(), " ".join(question.split())
        if (line in missed) == known:
            self._missed_file().write_text("\n".join(sorted(missed ^ {line})), encoding="utf-8")

    def _missed(self) -> set[str]:
        file = self._missed_file()
        return set(file.read_text(encoding="utf-8").splitlines()) if file.exists() else set()

    def _missed_file(self) -> "Path":
        """A learner's progress is no rule, so it stays out of the database and of exports."""
        from pathlib import Path

        return Path(f"{self.database.path}.missed.txt")
