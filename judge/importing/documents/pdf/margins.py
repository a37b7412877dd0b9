"""Running heads, footers and page numbers: what recurs in one place at the edge of the pages."""

import math
import re
from collections.abc import Iterator, Sequence
from statistics import median

from judge.importing.documents.pdf.pages import PdfPage, Row

# The share of a page's height, at the top and at the bottom, in which they are looked for.
_MARGIN = 0.13
# In ems, from baseline to baseline.
_APART = 1.6
_LARGE = 1.25
_PAGE_NUMBER = re.compile(
    r"\W{0,3}(?:p(?:age|g)?\.? ?)?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d{1,4})?[^\w.]{0,3}", re.I
)
_NUMBER = re.compile(r"(?<![\d.])\d{1,4}(?!\.?\d)")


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
    running |= {row for row in outermost if any(map(row.is_level_with, running))}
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
