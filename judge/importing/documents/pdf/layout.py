"""A page's layout: its running heads and number, and its blocks of text in the order of reading."""

import math
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from judge.importing.documents.pdf.pages import PdfPage, Row

# The share of a page's height, at the top and at the bottom, in which running heads are looked for.
_MARGIN = 0.13
# In ems: how far a running head is from the body, and how large a heading is.
_APART, _LARGE = 1.6, 1.25
_PAGE_NUMBER = re.compile(
    r"\W{0,3}(?:p(?:age|g)?\.? ?)?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d{1,4})?[^\w.]{0,3}", re.I
)
_NUMBER = re.compile(r"(?<![\d.])\d{1,4}(?!\.?\d)")

_MARKER = re.compile(r"[•◦▪■●○*–-]|\d+(?:\.\w+)+\.?|\w{1,3}[.)]|[QA]:")
# Text this long on both sides of a gap, on this many lines, is two columns and not a table.
_PROSE_CHARACTERS = 22
_GUTTER_LINES = 3
# In ems: the most from one baseline of a block to the next, and from a hanging number to its text.
_LEADING, _HANGING = 2.1, 10
# Bounds on the work for one page.
_OPEN_BLOCKS, _DEEPEST_CUT, _MARGINS_TRIED, _MOST_MARKERS = 8, 12, 30, 500
# Boxes may overlap by this many points and still be side by side.
_OVERLAP = 3


@dataclass(eq=False)
class TextBlock:
    """Rows one under the other."""

    rows: list[Row]
    left: float
    right: float

    @property
    def top(self) -> float:
        return self.rows[0].baseline - self.rows[0].size * 0.7

    @property
    def bottom(self) -> float:
        return self.rows[-1].baseline

    def takes(self, row: Row) -> bool:
        last = self.rows[-1]
        under = 0.5 * row.size < row.baseline - last.baseline < _LEADING * min(row.size, last.size)
        middle = (self.left + self.right) / 2
        beside = row.left >= max(last.right, middle) or row.right <= last.left - 3 * row.size
        return under and not beside and last.has_size_of(row)


def running_rows(pages: Sequence[PdfPage]) -> set[Row]:
    """By chance, one heading may open two pages of a long book, but seldom two that are near each other."""
    looks = {row: _look(page, row) for page in pages for row in page.rows if _is_in_margin(page, row)}
    seen = {(look, row.page) for row, look in looks.items()}
    recurring = {row for row in looks for step in (-2, -1, 1, 2) if (looks[row], row.page + step) in seen}
    found = {row for page in pages for row in _running(page, recurring)}
    return found - set(_first_headings(pages, found))


def _is_in_margin(page: PdfPage, row: Row) -> bool:
    return min(row.baseline - page.top, page.bottom - row.baseline) <= (page.bottom - page.top) * _MARGIN


def _look(page: PdfPage, row: Row) -> tuple[str, float, int]:
    """A running text is the same on each page but for its number, and so are its size and its height."""
    height = min(row.baseline - page.top, row.baseline - page.bottom, key=abs)
    return _NUMBER.sub("", row.text).strip(), row.size, round(height / 4)


def _running(page: PdfPage, recurring: set[Row]) -> set[Row]:
    """A chapter's name may stand beside a page's number. What runs on into the body is the body's."""
    ends = [end(page.rows, key=lambda row: row.baseline) for end in (min, max) if page.rows]
    outermost = [row for row in page.rows if _is_in_margin(page, row) and any(map(row.is_level_with, ends))]
    numbers = [row for row in outermost if _PAGE_NUMBER.fullmatch(row.text)]
    running = {*numbers, *recurring.intersection(page.rows)}
    running |= {row for row in outermost if row.text[-1] != "." and any(map(row.is_level_with, running))}
    body = [row for row in page.rows if row not in running]
    for row in sorted(running, key=lambda row: abs(page.top + page.bottom - 2 * row.baseline)):
        ends_a_paragraph = row.text[0].islower() and row.text.endswith(".")
        if row not in numbers and (ends_a_paragraph or any(_touch(row, other) for other in body)):
            body.append(row)
    return running.difference(body)


def _touch(row: Row, other: Row) -> bool:
    is_close = abs(other.baseline - row.baseline) < _APART * min(row.size, other.size)
    return is_close and other.left < row.right and row.left < other.right


def _first_headings(pages: Sequence[PdfPage], running: set[Row]) -> Iterator[Row]:
    """Large type at the top of a page is a heading the first time, though it may run on later pages."""
    seen: set[str] = set()
    for page in pages:
        large = median([row.size for row in page.rows if row not in running] or [math.inf]) * _LARGE
        for row in page.rows:
            is_new = row.text.lower() not in seen and not _PAGE_NUMBER.fullmatch(row.text)
            if is_new and row.size > large and row.baseline < (page.top + page.bottom) / 2:
                yield row
            seen.add(row.text.lower())


def blocks_of(rows: Sequence[Row]) -> list[TextBlock]:
    blocks: list[TextBlock] = []
    for row in _with_markers_joined(_whole_lines(rows)):
        if block := next((block for block in blocks[: -_OPEN_BLOCKS - 1 : -1] if block.takes(row)), None):
            block.rows.append(row)
            block.left, block.right = min(block.left, row.left), max(block.right, row.right)
        else:
            blocks.append(TextBlock([row], row.left, row.right))
    return _ordered(blocks, _DEEPEST_CUT)


def _whole_lines(pieces: Sequence[Row]) -> list[Row]:
    """Pieces that follow each other on a line are one row, unless the gap between two columns parts them."""
    margins = list(_column_margins(pieces))
    rows = list(pieces[:1])
    for piece in pieces[1:]:
        is_parted = any(rows[-1].right < x - piece.size / 5 <= piece.left for x in margins)
        if rows[-1].is_level_with(piece) and piece.left > rows[-1].right - piece.size and not is_parted:
            rows[-1] = rows[-1].joined(piece)
        else:
            rows.append(piece)
    return rows


def _column_margins(pieces: Sequence[Row]) -> Iterator[int]:
    """Where lines of prose start with other prose to their left, and little runs across."""
    prose = [piece for piece in pieces if len(piece.text) >= _PROSE_CHARACTERS]
    for x, lines in Counter(round(piece.left) for piece in prose).most_common(_MARGINS_TRIED):
        clear = sum(piece.right < x for piece in prose)
        across = sum(piece.left + 3 * piece.size < x < piece.right for piece in prose)
        if min(lines, clear) >= _GUTTER_LINES and across * 3 < clear:
            yield x


def _with_markers_joined(rows: list[Row]) -> list[Row]:
    """A bullet or a number that was drawn apart from its line joins it."""
    kept = {row: row for row in rows}
    for marker in [row for row in rows if _MARKER.fullmatch(row.text)][:_MOST_MARKERS]:
        beside = [row for row in kept if row.left > marker.left and row.is_level_with(marker)]
        nearest = min(beside, key=lambda row: row.left, default=None)
        if nearest and nearest.left - marker.right < _HANGING * nearest.size:
            kept[nearest] = kept.pop(marker).joined(kept[nearest])
    return list(kept.values())


def _ordered(blocks: list[TextBlock], cuts: int) -> list[TextBlock]:
    """Columns from left to right, between whatever spans them. With no clean cut, the file's order holds."""
    groups = _columns(blocks)
    if len(groups) == 1:
        groups = []
        # From the foot of the page, so that a short heading stays with what is under it.
        for band in reversed(_cut(blocks, lambda block: (block.top, block.bottom))):
            if groups and len(_columns(band + groups[0])) > 1:
                groups[0] = band + groups[0]
            else:
                groups.insert(0, band)
    if len(groups) < 2 or not cuts:
        return blocks
    return [block for group in groups for block in _ordered(group, cuts - 1)]


def _columns(blocks: list[TextBlock]) -> list[list[TextBlock]]:
    """Groups side by side. A centred heading over short lines is clear of them, but not beside them."""
    columns = _cut(blocks, lambda block: (block.left + _OVERLAP, block.right - _OVERLAP))
    spans = [(min(b.top for b in column), max(b.bottom for b in column)) for column in columns]
    return columns if any(a[0] < b[1] and b[0] < a[1] for a, b in pairwise(spans)) else [blocks]


def _cut(
    blocks: list[TextBlock], extent: Callable[[TextBlock], tuple[float, float]]
) -> list[list[TextBlock]]:
    """`blocks` parted wherever none of them crosses. Each part keeps their order."""
    starts, reach = [], -math.inf
    for start, end in sorted(map(extent, blocks)):
        starts += [start] if start > reach else []
        reach = max(reach, start, end)
    parts: list[list[TextBlock]] = [[] for _ in starts]
    for block in blocks:
        parts[bisect_right(starts, extent(block)[0]) - 1].append(block)
    return parts
