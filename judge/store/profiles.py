"""An entry as `ask` sees it: the stems of its names, sentences and questions, and what it is about."""

from collections.abc import Sequence
from typing import NamedTuple

from judge.model import id_kind


class Profile(NamedTuple):
    """Each name, sentence and question is its stems, joined by spaces.

    A point is a sentence, followed by the questions that it decides. `headings` has the words of what a
    rule stands under. `about` has the ids of what the entry decides or stands under, and `uses` those of
    the other keywords that it speaks of. `cards` has each card that a ruling is on, as the stems
    of its title and its folded subtitle.
    `imported` is true of an entry that only the user's own documents and rulings hold, and `opens` of
    the first rule under a heading. `unsure` has the sentences that may be quoted but cannot decide.
    """

    id: str
    authority: str
    imported: bool
    opens: bool
    names: list[str]
    headings: str
    points: list[list[str]]
    about: list[str]
    uses: list[str]
    cards: list[list[str]]
    unsure: Sequence[str] = ()

    @property
    def kind(self) -> str:
        return id_kind(self.id)

    @property
    def sentences(self) -> list[str]:
        return [point[0] for point in self.points]

    @property
    def questions(self) -> list[str]:
        return [question for point in self.points for question in point[1:]]

    @property
    def columns(self) -> tuple[str, str, str, str]:
        """Its words as the full-text index holds them."""
        names = " ".join([*self.names, *(title for title, _ in self.cards)])
        return names, self.headings, " ".join(self.sentences), " ".join(self.questions)
