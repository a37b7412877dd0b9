"""An answer on the terminal: the leading result, what the question names, and a line for each other."""

from collections.abc import Sequence
from dataclasses import dataclass

from judge.ask.answer import Answer, CardChoice, Passage
from judge.ask.stored import answer_label
from judge.cli.views.entries import EntryView
from judge.text.sentences import question_and_answer

MOST_CLOSEST = 3


@dataclass
class AnswerView(EntryView):
    """With `explain`, each result is followed by the reasons for it."""

    explain: bool = False

    def answer(self, answer: Answer) -> None:
        is_matched = any(first.matched for first in answer.passages[:1])
        if answer.message and not is_matched:
            self.screen.line(answer.message, "warning" if answer.status == "not-covered" else None)
        if self.explain and answer.doubt:
            self.screen.field("Not marked as answered", f"{answer.doubt}.")
        others = [each for each in answer.passages[1:] if not each.is_card]
        if answer.passages and not answer.passages[0].is_card:
            self.passage(answer.passages[0], with_address=True)
        for card in answer.cards:
            self._choice(card, answer)
        for passage in filter(self._is_needed, others):
            self.passage(passage)
        self._titles("Also found (--all shows them):", [each for each in others if not self._is_needed(each)])
        if answer.message and is_matched:
            self.screen.gap()
            self.screen.line(answer.message, "quiet")

    def closest(self, answer: Answer) -> None:
        """For words that were given as a name."""
        if answer.status == "answered" and answer.passages[0].matched:
            self.passage(answer.passages[0])
        else:
            self._titles("The closest rules:", answer.passages[:MOST_CLOSEST])
        self.screen.gap()

    def passage(self, passage: Passage, with_address: bool = False, with_question: bool = True) -> None:
        entry, stored = passage.entry, passage.matched
        shown = list(dict.fromkeys([*passage.wordings, *(entry.accounts if self.everything else ())]))
        self.screen.gap()
        if stored and with_question:
            self.screen.field("Stored question", self.spelled(entry, stored.question))
        if stored and stored.answer and (label := answer_label(stored)):
            said = self.spelled(entry, stored.answer)
            self.screen.pieces([("Answer: ", "quiet"), (said, "title"), (f" ({label})", "quiet")], hang=2)
        elif stored and stored.quote != question_and_answer(passage.quote)[1]:
            self.screen.field("Decided by", self.spelled(entry, stored.quote))
        self.title(entry)
        for wording in shown:
            if passage.wording.outranked and wording is entry.wordings[0]:
                self.screen.line("The wording in force:", "quiet")
            self.screen.line(self.details.spelled(entry, wording), indent=2)
            self.source(wording, with_address=self.everything or (with_address and wording is shown[0]))
        if entry.children or any(each not in shown for each in entry.accounts):
            self.screen.field("More on it", f"judge show {entry.id}")
        self.notes(note for note in passage.notes if note != passage.wording.caution)
        if self.explain:
            reasons = (f"{reason.says} ({reason.weight:+})" for reason in passage.why)
            self.screen.field("Why", "; ".join(reasons) or "the question names it")

    def _is_needed(self, passage: Passage) -> bool:
        is_house = passage.wording.source.authority == "house"
        return self.everything or passage.named or is_house or bool(passage.matched)

    def _titles(self, heading: str, passages: Sequence[Passage]) -> None:
        """Names alone, since part of a rule may read as the opposite of the whole."""
        if passages:
            self.screen.gap()
            self.screen.line(heading, "quiet")
        for entry in (passage.entry for passage in passages):
            under = f", under {entry.headings[-1].name}" if entry.headings else ""
            self.screen.pieces([(entry.title, None), (f" ({entry.kind}{under})", "quiet")], indent=2, hang=2)

    def _choice(self, card: CardChoice, answer: Answer) -> None:
        passages = [passage for passage in answer.passages if passage.entry in card.printings]
        for passage in passages if self.everything else passages[:1]:
            self.passage(passage)
            for erratum in self.details.entries(passage.entry.amendments):
                self.passage(Passage(erratum, erratum.wordings[:1]))
        if self.everything:
            others = card.printings[len(passages) :]
            self.names("Other printings", [f"{e.name} ({e.code})" if e.code else e.name for e in others])
        elif (count := len(card.printings)) > 1:
            said = f"This is one of {count} printings. A subtitle or code picks one; --all lists them."
            self.screen.line(said, "warning")
