"""Checking a model's quote: it must be whole sentences of a text that is in force."""

import re
from dataclasses import dataclass
from itertools import accumulate, takewhile

from judge.api import KnowledgeBase
from judge.errors import InputError
from judge.model import Entry, Json, Wording
from judge.text.sentences import question_and_answer, sentences
from judge.text.symbols import Symbols

_TYPOGRAPHY = str.maketrans("‘’“”–—", "''\"\"--")
# What stands before a sentence and is no part of it: a bullet, a rule's number, or a label.
_LABEL = re.compile(r"^(?:[-•]|\d+[.-]\d[\w.-]*|Q(?:uestion)?:|A(?:nswer)?:|Example:)\s+")
_FROM_THE_QUESTION = "These words start in the question that this ruling answers, which is no rule."


@dataclass(frozen=True)
class Cite:
    """An entry's id, and one or more whole sentences of its text, copied exactly."""

    id: str
    quote: str


@dataclass(frozen=True)
class CheckedQuote:
    """`quote` is as the database has it, and not as the model typed it."""

    entry: Entry
    wording: Wording
    quote: str
    warnings: tuple[str, ...]
    errata: tuple[Entry, ...]

    def as_json(self) -> Json:
        return {
            "id": self.entry.id,
            "quote": self.quote,
            "source": self.wording.source.as_json(),
            "exact": self.wording.exact,
            "warnings": list(self.warnings),
            "errata": [{"id": each.id, "text": each.text} for each in self.errata],
        }


def check_quote(rules: KnowledgeBase, game: str, cite: Cite) -> CheckedQuote:
    """Raises an `InputError` that tells the model what to mend."""
    entry = next(iter(rules.details.entries([cite.id, f"{game}/{cite.id}"])), None)
    if not entry:
        raise InputError("no entry has this id. Give an id as a tool showed it.")
    if entry.game != game:
        raise InputError(f"it is a rule of {entry.game}, and the ruling is for {game}.")
    symbols, errata = rules.details.symbols(game), tuple(rules.details.entries(entry.amendments))
    if entry.errata:
        raise InputError(f"an erratum replaces this card's printed text. Quote {entry.errata[0]}.")
    for wording in entry.sure_wordings:
        if quote := whole_sentences(cite.quote, wording.text, symbols.in_text_of(wording.source)):
            return CheckedQuote(entry, wording, quote, _warnings(rules, entry, wording, quote), errata)
    if any(whole_sentences(cite.quote, wording.text, symbols) for wording in entry.wordings):
        raise InputError("those words are in a text that is not in force. Quote the text that is.")
    raise InputError("the quote is not one or more whole sentences of its text. Copy them exactly.")


def whole_sentences(quote: str, text: str, symbols: Symbols) -> str | None:
    """The run of `text`'s sentences that `quote` is, whatever its spacing, quotation marks and last stop."""
    wanted = " ".join(_comparable(sentence, symbols) for sentence in sentences(quote))
    own = sentences(text)
    held = [_comparable(sentence, symbols) for sentence in own]
    for first in range(len(own)) if wanted.strip() else ():
        runs = list(takewhile(wanted.startswith, accumulate(held[first:], "{} {}".format)))
        if wanted in runs:
            return " ".join(map(str.strip, own[first : first + len(runs)])).removeprefix("Answer: ")
    return None


def _comparable(sentence: str, symbols: Symbols) -> str:
    plain = " ".join(symbols.spell(sentence).translate(_TYPOGRAPHY).split())
    return _LABEL.sub("", plain).removesuffix(".")


def _warnings(rules: KnowledgeBase, entry: Entry, wording: Wording, quote: str) -> tuple[str, ...]:
    asked, answer = question_and_answer(wording.text)
    house = (f"A house ruling is on this: {each.name}" for each in rules.details.entries(entry.house_rulings))
    in_question = _FROM_THE_QUESTION if asked and quote not in answer else None
    return tuple(filter(None, [in_question, entry.outdated, wording.caution, *entry.notes, *house]))
