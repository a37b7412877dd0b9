"""What a book holds beside its rules: tables of contents, indexes, credits and small print."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from judge.importing.documents.lines import Line, ends_sentence, is_chatter
from judge.importing.documents.outline import GLOSSARY
from judge.text.names import fold

_CONTENTS = re.compile(r"(?:table o ?f )?contents?(?: page)?:?|(?:\w+ )?index:?", re.I)
_LEADER = re.compile(r"(?:[.…·_] ?){4}\W{0,3}(?:p(?:age|g)?\.? ?)?\d")
_PAGES = re.compile(r"[\s.…·_,:(–-]++(?:p(?:age|g)?\.? ?)?\d[\d.,;\s–)-]*+[a-z]?$")
# A chapter may be "1. Setup" in the contents and "1.0 SETUP" in its place.
_NUMBER = re.compile(r"^\[?(\d+)(?:\.0)?[.)\]]? ")
_LONGEST_ROW = 200
# A row may be wrapped, or name a heading in other words.
_MOST_MISSES = 3

_CREDITS = re.compile(
    r"(?:game |design )?(?:credits|acknowledge?ments|special thanks|play-?testers|colophon|legal notice)\W?",
    re.I,
)
_SMALL_PRINT = re.compile(r"(?i)(?:©|\(c\)|copyright) ?\d{4}|\d{4} ?©|all rights reserved|registered tradem")
_THANKS = re.compile(r"(?i)\b(?:design|develop|dedicat|thank|play-?test|contribut|publish|illustr|effective)")
_LONGEST_SMALL_PRINT = 1_500
_PROSE_WORDS = 9


def without_contents(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """A table begins with its title, or with a later heading and a row of dots."""
    last_seen = {_heading(line.text): index for index, line in enumerate(lines) if line.starts}
    kept: list[Line] = []
    dropped: list[Line] = []
    end = 0
    for index, line in enumerate(lines):
        has_leader = len(line.text) <= _LONGEST_ROW and _LEADER.search(line.text)
        is_row = has_leader and last_seen.get(_heading(_PAGES.sub("", line.text)), 0) > index
        if index >= end and (is_row or _CONTENTS.fullmatch(line.text)):
            end = _table_end(lines, index, last_seen, is_titled=not is_row)
        (dropped if index < end else kept).append(line)
    return kept, dropped


def _heading(text: str) -> str:
    return fold(_NUMBER.sub("", text)) if len(text) <= _LONGEST_ROW else ""


def _table_end(lines: Sequence[Line], start: int, last_seen: dict[str, int], is_titled: bool) -> int:
    """Where the rows that have a page or name a later heading end. "Contents" may also list a box's parts."""
    rows: set[tuple[str, str]] = set()
    end = start + is_titled
    for index in range(end, len(lines)):
        text = lines[index].text
        if len(text) > _LONGEST_ROW or index - end > _MOST_MISSES:
            break
        paged, number = _PAGES.search(text), _NUMBER.match(text)
        heading = _heading(_PAGES.sub("", text))
        # The text has begun when a row comes again. Several chapters may each have a "General".
        row = number[1] if number else "", heading
        if not paged and row in rows:
            break
        if heading and (paged or last_seen.get(heading, 0) > index):
            rows.add(row)
            end = index + 1
    return end if len(rows) + is_titled > 2 else 0


def without_credits(paragraphs: Iterable[Line]) -> tuple[list[Line], list[Line]]:
    """Credits run until rules begin again. A game may also have money called credits."""
    kept: list[Line] = []
    credits: list[Line] = []
    title: Line | None = None
    for paragraph, following in pairwise([*paragraphs, Line("")]):
        if title and _ends_credits(title, paragraph):
            title = None
        if not title and _CREDITS.fullmatch(paragraph.text) and not _is_prose(following.text):
            title = paragraph
        is_short = not paragraph.number and len(paragraph.text) < _LONGEST_SMALL_PRINT
        (credits if title or (is_short and _SMALL_PRINT.search(paragraph.text)) else kept).append(paragraph)
    return kept, credits


def _ends_credits(title: Line, paragraph: Line) -> bool:
    is_peer = paragraph.heading >= title.heading if title.is_styled_heading else paragraph.declared
    is_entry = paragraph.asks or paragraph.number or GLOSSARY.fullmatch(paragraph.text)
    return bool(is_peer or is_entry) or _is_prose(paragraph.text)


def _is_prose(text: str) -> bool:
    is_sentence = sum(word.islower() for word in text.split()) >= _PROSE_WORDS and ends_sentence(text)
    return is_sentence and not (is_chatter(text) or _THANKS.search(text))
