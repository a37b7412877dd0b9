"""The answer to a question: whole passages and cards, and the stored question that it matched."""

from collections.abc import Sequence
from typing import NamedTuple

from judge.ask.stored import answer_label
from judge.model import CommonQuestion, Entry, Json, Kind, Wording


class Reason(NamedTuple):
    """One signal, what it means, and what it added to a result's score."""

    signal: str
    says: str
    weight: float


class Passage(NamedTuple):
    """An entry, with the `wordings` to show, of which the first is nearest to the question.

    `matched` is the stored question that is the one asked, and `named` says that the question names it.
    `why` has the reasons for the passage, the weightiest first. `caveats` say that a ruling may not be on the
    card named.
    """

    entry: Entry
    wordings: Sequence[Wording]
    matched: CommonQuestion | None = None
    named: bool = False
    why: tuple[Reason, ...] = ()
    caveats: tuple[str, ...] = ()

    @property
    def wording(self) -> Wording:
        return self.wordings[0]

    @property
    def quote(self) -> str:
        return self.wording.text

    @property
    def sentence(self) -> str:
        """The words that the matched question's answer rests on."""
        return self.matched.quote if self.matched else ""

    @property
    def is_card(self) -> bool:
        return self.entry.kind in (Kind.CARD, Kind.ERRATUM)

    @property
    def notes(self) -> tuple[str, ...]:
        """The entry's warnings, and first any that belongs to the quoted wording."""
        own = self.wording.superseded or self.wording.caution
        warnings = [self.entry.outdated, own, *self.caveats, *self.entry.notes]
        return tuple(dict.fromkeys(filter(None, warnings)))

    def as_json(self) -> Json:
        matched = self.matched
        return self.entry.as_json() | {
            "matched": matched and {"question": matched.question, "answer": matched.answer},
            "answer_label": matched and answer_label(matched),
            "quote": self.quote,
            "quote_exact": self.wording.exact,
            "quote_source": self.wording.source.as_json(),
            "sentence": self.sentence,
            "notes": list(self.notes),
            "why": [reason._asdict() for reason in self.why],
        }


class CardChoice(NamedTuple):
    """A card that the question names, with each printing that may be meant, the likeliest first."""

    name: str
    printings: Sequence[Entry]

    def as_json(self) -> Json:
        printings = [{"id": entry.id, "name": entry.name, "code": entry.code} for entry in self.printings]
        return {"name": self.name, "printings": printings}


class Answer(NamedTuple):
    """The `status` is `answered`, `related` (these are the closest rules) or `not-covered`.

    It is `answered` when the first passage has this very question stored, or is all that was asked for.
    `doubt` says why a related answer is no more than that. `suggestions` has commands that may help.
    """

    status: str
    question: str
    passages: tuple[Passage, ...] = ()
    message: str | None = None
    cards: tuple[CardChoice, ...] = ()
    doubt: str | None = None
    suggestions: tuple[str, ...] = ()

    @property
    def results(self) -> tuple[Entry, ...]:
        return tuple(passage.entry for passage in self.passages)

    def as_json(self) -> Json:
        told = {name: getattr(self, name) for name in ("status", "question", "message", "doubt")}
        return told | {
            "results": [passage.as_json() for passage in self.passages],
            "suggestions": list(self.suggestions),
            "cards": [card.as_json() for card in self.cards],
        }
