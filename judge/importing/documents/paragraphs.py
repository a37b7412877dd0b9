"""Lines joined into paragraphs, with the words that a line end broke made whole."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from judge.importing.documents.lines import BULLET, Line

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN = re.compile(r"([^\W\d_]+)-$")
_SHORTEST_WORD = 3
# Halves that are nearly always joined by a hyphen of their own.
_COMPOUND = re.compile(
    r"(?:non|self|face|half|cross|two|three|four|five|six|eight)-.*|re-e.*"
    r"|.*-(?:based|sided|player|only|free|specific|related|controlled|occupied|game|turn|round|off|of)"
)


def paragraphs_of(lines: Sequence[Line]) -> list[Line]:
    groups: list[list[Line]] = []
    for line in lines:
        # A number or a bullet that stands alone on its line belongs to the text under it.
        if groups and not line.number and (not line.starts or groups[-1][-1].text in ("", "•")):
            groups[-1].append(line)
        else:
            groups.append([line])
    vocabulary = _vocabulary(lines) if any(line.text.endswith("-") for line in lines) else set()
    return list(_with_runs_of_headings_read([_joined(group, vocabulary) for group in groups]))


def _with_runs_of_headings_read(paragraphs: Sequence[Line]) -> Iterator[Line]:
    """After a rule's heading on a page, a second is its next line. Items of a list in bold are text."""
    for _, group in groupby(paragraphs, lambda paragraph: paragraph.heading):
        first, *rest = run = list(group)
        items = {each for each in run if each.is_styled_heading and BULLET.match(each.text)}
        if first.is_styled_heading and first.number and first.page and len(rest) == 1 and not rest[0].number:
            yield replace(first, text=f"{first.text} {rest[0].text}")
        else:
            yield from (
                replace(each, heading=0) if len(items) > 2 and each in items else each for each in run
            )


def _vocabulary(lines: Sequence[Line]) -> set[str]:
    """The words that the document has whole."""
    found: set[str] = set()
    after_break = False
    for line in lines:
        broken = line.text.endswith("-")
        found.update(_WORD.findall(line.text.lower())[after_break : -1 if broken else None])
        after_break = broken
    return found


def _joined(lines: Sequence[Line], vocabulary: set[str]) -> Line:
    if len(lines) == 1:
        return lines[0]
    pieces = [lines[0].text]
    lead_length, leading = len(lines[0].lead), lines[0].lead == lines[0].text
    for line in lines[1:]:
        broken = _BROKEN.search(pieces[-1][-40:])
        if broken and _is_one_word(broken[1], line.text, vocabulary):
            pieces[-1] = pieces[-1][:-1]
        elif pieces[-1] and not re.search(r"\w[-/—]$", pieces[-1][-2:]):
            pieces[-1] += " "
        if leading and line.lead:
            lead_length = sum(map(len, pieces)) + len(line.lead)
        leading = leading and line.lead == line.text
        pieces.append(line.text)
    text = "".join(pieces)
    return replace(lines[0], text=text, lead=text[:lead_length], heading=min(line.heading for line in lines))


def _is_one_word(start: str, following: str, vocabulary: set[str]) -> bool:
    """Whether a hyphen at a line's end is only the typesetter's, as in "move-ment" but not "face-down"."""
    found = _WORD.match(following)
    if not found or (following[0].isupper() and not start.isupper()):
        return False
    start, end = start.lower(), found[0].lower()
    if f"{start}-{end}" in vocabulary:
        return False
    if start + end in vocabulary:
        return True
    two_words = len(end) >= _SHORTEST_WORD and {start, end} <= vocabulary
    return not ("-" in end or two_words or _COMPOUND.fullmatch(f"{start}-{end}"))
