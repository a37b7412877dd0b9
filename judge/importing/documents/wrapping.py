"""Undoes the wrapping of lines: finds where a plain text's paragraphs start, and joins each one's lines."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median_high

from judge.importing.documents.lines import BULLET, GUESSED, LABEL, Line, ends_sentence, looks_like_title

# A text is wrapped when this share of its lines go on with a sentence, and none is much longer than this.
_WRAPPED_SHARE, _WIDEST_WRAP = 0.04, 160
# An indented passage is wrapped sooner than the rest, so a line this share of the width may be full.
_NEARLY_FULL = 0.55
_LONG_LINE = 60
# A count of parts, and a definition that lacks its full stop.
_NO_HEADING = re.compile(r"^\d+x? [^A-Z]|: \S+ [a-z]\S* [a-z]\S* ")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
# Halves that are nearly always joined by a hyphen of their own.
_COMPOUND = re.compile(
    r"(?:non|self|face|half|cross|two|three|four|five|six|eight)-.*|re-e.*|.*-.*-.*"
    r"|.*-(?:based|sided|player|only|free|specific|related|controlled|occupied|game|turn|round|off|of)"
)


def plain_lines(texts: Sequence[str]) -> list[Line]:
    """A line for each of `texts` that is not blank."""
    places = [place for place, text in enumerate(texts) if text.strip()]
    rows = [" ".join(texts[place].split()) for place in places]
    blanks = [place - before - 1 for before, place in pairwise([-1, *places])]
    width, spacing = _wrapping(rows, blanks)
    apart = [not index or count > spacing for index, count in enumerate(blanks)]
    starts = [apart[index] or not _runs_on(rows[index - 1], row, width) for index, row in enumerate(rows)]
    is_spaced = sum(apart[1:]) * 10 > sum(starts)
    lines = []
    for index, (before, row) in enumerate(pairwise(["", *rows])):
        is_alone = starts[index : index + 2] == [True, True] and (apart[index] or not is_spaced)
        lines.append(Line(row, starts=starts[index], heading=GUESSED * (is_alone and _is_title(before, row))))
    return lines


def _wrapping(rows: Sequence[str], blanks: Sequence[int]) -> tuple[int, int]:
    """The width at which lines were wrapped, or 0, and the number of blank lines inside a paragraph."""
    lower_case = (at for at in range(1, len(rows)) if rows[at][0].islower() and not BULLET.match(rows[at]))
    broken = [at for at in lower_case if not ends_sentence(rows[at - 1])]
    if len(broken) <= len(rows) * _WRAPPED_SHARE:
        return 0, 0
    lengths = sorted(len(rows[at - 1]) for at in broken)
    width = lengths[len(lengths) * 3 // 4]
    # In a short text, a line or two of a menu or a list may be all that looks wrapped.
    widest = width if broken[2:] else max(map(len, rows))
    return (width, median_high(blanks[at] for at in broken)) if widest <= _WIDEST_WRAP else (0, 0)


def _runs_on(before: str, text: str, width: int) -> bool:
    if not width:
        return len(before) > _LONG_LINE and before[-1].islower() and bool(re.match(r"[a-z]{2}|\d+\.\d", text))
    reach = len(before) + 1 + len(text.partition(" ")[0])
    if ends_sentence(before) or before.endswith(":"):
        is_full = width < reach < width * 2
        return is_full and not (LABEL.match(text) or BULLET.match(text) or looks_like_title(text))
    if BULLET.match(text) or LABEL.match(text):
        return reach > width * _NEARLY_FULL and text[0].isdigit() and not BULLET.match(before)
    return text[0].islower() or reach > width * (1 if looks_like_title(before) else _NEARLY_FULL)


def _is_title(before: str, text: str) -> bool:
    """What follows a colon is an item of a list, unless it is in capitals."""
    title = text.removesuffix(":") if text.isupper() else text
    is_item = before.endswith(":") and not text.isupper()
    return looks_like_title(title) and not (is_item or _NO_HEADING.search(title))


def paragraphs_of(lines: Sequence[Line]) -> list[Line]:
    groups: list[list[Line]] = []
    for line in lines:
        # A number or a bullet that stands alone on its line belongs to the text under it.
        if groups and not line.number and (not line.starts or groups[-1][-1].text in ("", "•")):
            groups[-1].append(line)
        else:
            groups.append([line])
    text = "\n".join(line.text for line in lines).lower()
    whole_words = set(_WORD.findall(re.sub(r"\b\w++-\n\w+", "", text))) if "-\n" in text else set()
    return [_joined(group, whole_words) if group[1:] else group[0] for group in groups]


def _joined(lines: Sequence[Line], whole_words: set[str]) -> Line:
    """Opening words in bold may go on for several lines."""
    text, lead_length = "", 0
    for line in lines:
        if text.endswith("-") and _is_one_word(text[-40:], line.text, whole_words):
            text = text[:-1]
        elif text and not re.fullmatch(r"\w[-/—]", text[-2:]):
            text += " "
        if line.lead and lead_length >= len(text) - 1:
            lead_length = len(text) + len(line.lead)
        text += line.text
    return replace(lines[0], text=text, lead=text[:lead_length], heading=min(line.heading for line in lines))


def _is_one_word(before: str, after: str, whole_words: set[str]) -> bool:
    """Whether a hyphen at a line's end is only the typesetter's, as in "move-ment" but not "face-down"."""
    first, second = re.search(r"[^\W\d_]+(?=-$)", before), _WORD.match(after)
    if not (first and second) or (after[0].isupper() and not first[0].isupper()):
        return False
    start, end = first[0].lower(), second[0].lower()
    if f"{start}-{end}" in whole_words or start + end in whole_words:
        return f"{start}-{end}" not in whole_words
    return not ((len(end) > 2 and {start, end} <= whole_words) or _COMPOUND.fullmatch(f"{start}-{end}"))
