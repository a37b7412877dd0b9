"""Questions and their answers among a document's paragraphs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise

from judge.importing.documents.lines import Line

_QUESTION = re.compile(
    r"(?:\d{1,3}[.)] |[•*-] )?(?:Q\.\d{1,3}[:.)]? |Q ?\d{0,3}(?: ?[:.)]| [–—-])|\[Q\]:?"
    r"|Question(?: \d{1,3})? ?[:.])\s*",
    re.I,
)
ANSWER = re.compile(
    r"(?:[•*-] )?(?:A\.\d{1,3}[:.)]? |A ?\d{0,3}(?: ?[:.)]| [–—-])|\[A\]:?"
    r"|(?i:Ans(?:wer)?)(?: \d{1,3})? ?[:.])\s*"
)
_ANSWER_INSIDE = re.compile(r"(?<=[?.)”\"]) (?=(?:A|Answer) ?: )|(?<=\?) (?=A[.)] )")
_ASKS = re.compile(r"\?[)”\"’]?(?: \([^()]{1,80}\)\.?)?$")
_ITEM_MARK = re.compile(r"\A(?:\d{1,3}[.)]|[•*-]) ")
# Among fewer paragraphs than this for each, questions are how a document is laid out, and not rhetoric.
_PARAGRAPHS_A_QUESTION = 12


def with_questions_marked(paragraphs: Sequence[Line]) -> Iterator[Line]:
    """`paragraphs`, where each question is a paragraph of its own that `asks`, without its label."""
    # The words "Question" and "Answer" alone are the heads of a table's columns.
    kept = (each for each in paragraphs if each.text not in ("Question", "Answer"))
    pairs = list(pairwise([*chain(*map(_apart_from_answer, kept)), Line("?")]))
    unlabelled = sum(_is_unlabelled(*pair) for pair in pairs)
    are_most = unlabelled > sum(bool(_QUESTION.match(each.text)) for each, _ in pairs)
    are_plenty = unlabelled >= max(2, len(pairs) / _PARAGRAPHS_A_QUESTION)
    # Until its answer, a labelled question goes on, whatever else it asks.
    goes_on = False
    for paragraph, following in pairs:
        label = _QUESTION.match(paragraph.text)
        is_set_off = paragraph.is_styled_heading or paragraph.lead == paragraph.text
        is_meant = ANSWER.match(following.text) or (are_most and (are_plenty or is_set_off))
        may_ask = paragraph.declared or (is_meant and not goes_on)
        if label or (may_ask and _is_unlabelled(paragraph, following)):
            text = paragraph.text[label.end() :] if label else _ITEM_MARK.sub("", paragraph.text)
            paragraph = replace(paragraph, text=text, number="", asks=True)
        if label or paragraph.heading or ANSWER.match(paragraph.text):
            goes_on = bool(label)
        yield paragraph


def _apart_from_answer(paragraph: Line) -> list[Line]:
    """A question and its answer that share a paragraph, as two."""
    text, lead = paragraph.text, paragraph.lead
    if ("?" in text or _QUESTION.match(text)) and (answer := _ANSWER_INSIDE.search(text)):
        cut = answer.start()
    elif lead != text and _ASKS.search(lead) and not paragraph.number:
        cut = len(lead)
    else:
        return [paragraph]
    return [replace(paragraph, text=text[:cut], lead=lead[:cut]), Line(text[cut:].strip(), paragraph.page)]


def _is_unlabelled(paragraph: Line, following: Line) -> bool:
    is_other = paragraph.number or _QUESTION.match(paragraph.text) or ANSWER.match(paragraph.text)
    is_unanswered = following.is_styled_heading or following.number or following.text.endswith("?")
    return bool(_ASKS.search(paragraph.text)) and not (is_other or is_unanswered)
