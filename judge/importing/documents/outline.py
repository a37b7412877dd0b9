"""A document's paragraphs as a tree of parts: rules, sections and questions."""

import re
from collections.abc import Sequence
from itertools import pairwise

from judge.importing.documents.lines import BULLET, GUESSED, Line, looks_like_title
from judge.importing.documents.parts import OutlinePart, run_in
from judge.importing.documents.questions import ANSWER
from judge.model import Kind

_APPENDIX = r"(?:appendix \w+\W+)?"
KEYWORDS = re.compile(
    rf"{_APPENDIX}(?:(?!and )[\w’']+ ){{0,2}}(?:keywords(?: (?:and|&) (?:abilities|effects))?"
    r"|keywords? (?:abilities|actions|effects|glossary|list|reference|definitions|rules|summary)):?",
    re.I,
)
GLOSSARY = re.compile(
    rf"{KEYWORDS.pattern}|{_APPENDIX}(?:[\w’']+ ){{0,2}}"
    r"(?:glossary|lexicon|definitions|terminology|keywords|(?:key|game) terms)"
    r"(?: (?:of|and|&) [\w ]{1,30})?:?",
    re.I,
)
# A colon inside brackets ends no title.
_RUN_IN_TITLE = re.compile(r"([^:.]{2,45})[:.] (?![^\[<【]*[\]>】])\S")
_AFTER_A_TITLE = ":.–—-"


def outline(paragraphs: Sequence[Line], glossary: re.Pattern[str]) -> OutlinePart:
    """The whole book. `glossary` matches the titles of the chapters that hold definitions."""
    book = heading = OutlinePart(Kind.SECTION)
    last = book.add(OutlinePart(Kind.SECTION))
    rules: dict[tuple[int, ...], OutlinePart] = {}
    last_rule = max((index for index, each in enumerate(paragraphs) if each.number), default=-1)
    has_real_headings = any(each.declared for each in paragraphs[1:])
    for index, paragraph in enumerate(paragraphs):
        among_rules, following = bool(rules) and index < last_rule, paragraphs[index + 1 : index + 3]
        rank = _rank(paragraph) if paragraph.is_styled_heading else 0
        opens_glossary = not (among_rules or has_real_headings) and glossary.fullmatch(paragraph.text)
        if paragraph.number:
            rule = OutlinePart(
                Kind.RULE, _rule_title(paragraph), paragraph.page, paragraph.number, rank, [paragraph]
            )
            above = (rules.get(paragraph.levels[:depth]) for depth in range(len(paragraph.levels) - 1, 0, -1))
            parent = next(filter(None, above), None) or _over_rule(rule, heading)
            rules[paragraph.levels] = heading = last = parent.add(rule)
        elif paragraph.asks:
            last = _over(heading, rank).add(
                OutlinePart(Kind.RULING, page=paragraph.page, paragraphs=[paragraph])
            )
        elif _goes_on(last, paragraph, following, glossary) or not (
            opens_glossary or _is_heading(paragraph, following, among_rules)
        ):
            last.paragraphs.append(paragraph)
        else:
            section = OutlinePart(
                Kind.SECTION, paragraph.text.rstrip(":"), paragraph.page, rank=_rank(paragraph)
            )
            heading = last = _over(heading, section.rank, among_rules).add(section)
    return book


def _rank(heading: Line) -> int:
    """How prominent a heading is. Where there are no styles, one in capitals is above the others."""
    return 2 * max(heading.heading, GUESSED) + (not heading.is_styled_heading and heading.text.isupper())


def _is_heading(paragraph: Line, following: Sequence[Line], among_rules: bool) -> bool:
    """Without styles, a short line may also be part of a rule, or an item of a list."""
    if paragraph.heading != GUESSED:
        return paragraph.is_styled_heading and not ANSWER.match(paragraph.text)
    if among_rules:
        return paragraph.text.isupper() and bool(following[0].number)
    # Short lines one after another are a list, unless they are a chapter's title and its first section's.
    return paragraph.text.isupper() or not all(each.heading and not each.number for each in following)


def _goes_on(part: OutlinePart, line: Line, following: Sequence[Line], glossary: re.Pattern[str]) -> bool:
    """Whether what may look like a heading belongs to `part`: to a list, an answer or a glossary."""
    items = [each.heading for each in (*part.paragraphs[-1:], *following[:1]) if BULLET.match(each.text)]
    if line.heading in items and BULLET.match(line.text):
        return True
    if part.kind == Kind.RULING:
        question, *answer = part.paragraphs
        return (
            question.heading > line.heading if question.declared else not (answer or line.is_styled_heading)
        )
    if line.declared or not glossary.fullmatch(part.title) or (following and following[0].asks):
        return False
    if line.is_styled_heading:
        return _rank(line) < part.rank
    # The next chapter's title is set unlike the terms so far: on a line of its own, or in capitals.
    first = next((each.text for each in part.paragraphs if each.heading and len(each.text) > 1), "")
    if not first:
        return len(line.text) == 1 or sum(bool(run_in(each)) for each in part.paragraphs) < 2
    return first.isupper() or len(line.text) <= 6 or not line.text.isupper()


def _rule_title(paragraph: Line) -> str:
    """The heading that a rule opens with, on a line of its own or run into its text."""
    text, lead = paragraph.text, paragraph.lead.rstrip(f" {_AFTER_A_TITLE}")
    if text[len(lead) :].lstrip().startswith(tuple(_AFTER_A_TITLE)) and looks_like_title(lead):
        return lead
    if looks_like_title(text) or paragraph.is_styled_heading:
        return text.rstrip(":.")
    found = _RUN_IN_TITLE.match(text)
    return (
        found[1]
        if found and (found[1].istitle() or found[1].isupper()) and looks_like_title(found[1])
        else ""
    )


def _over_rule(rule: OutlinePart, latest: OutlinePart) -> OutlinePart:
    """What a rule stands under when its number does not say: a bare heading, or else the book.

    That may be numbered too, as where "101. Decks" is followed by "102. Each player has a deck."
    """
    for part, under in reversed(list(pairwise([*latest.lineage, rule]))):
        is_higher = part.rank > rule.rank and not any(each.number for each in part.lineage)
        counts_on = not rule.title and all(each.number.isdigit() for each in (part, under, rule))
        if part.is_bare_heading and (is_higher or counts_on):
            return part
    return latest.lineage[0]


def _over(latest: OutlinePart, rank: int, among_rules: bool = False) -> OutlinePart:
    """The innermost open part that a heading of `rank` comes under. What has no rank is under any."""
    book, *open_parts = latest.lineage
    for part in reversed(open_parts):
        if not rank or part.rank > rank or (among_rules and part.title and not part.rank):
            return part
    return book
