"""A PDF as a book of lines, with an account of the text that is no part of it."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence

from judge import limits
from judge.errors import InputError
from judge.importing.documents.lines import Book, Line, ends_sentence
from judge.importing.documents.pdf.layout import TextBlock, blocks_of, running_rows
from judge.importing.documents.pdf.pages import PdfPage, Row
from judge.importing.documents.pdf.typesetting import Typesetting
from judge.packs.summary import page_ranges

_WORD = re.compile(r"[^\W\d_]{3}|\d\.\d")
# A font without a table of its letters gives glyph numbers, which land on letters that hardly any text uses.
_GARBLED = re.compile("[\u01c4-\u01cc\u01de-\u01f3\u0370-\u0373\u0376-\u037d\ufffd]")
# A scanner's stamp or a page number may be all the text that a scan has.
_BARE_PAGE_CHARACTERS = 25
_SCANNED_SHARE = 0.9
_LEAST_LETTERS = 0.4
_SMALL_TYPE = 0.75
_LABEL_WORDS = 6
_RECOGNISE = "Run it through text recognition (OCR), or import a copy whose text can be selected."
_ANOTHER = "Check that it is the right file, or split it."
_REFUSALS = {
    "broken": "is a damaged PDF, or only part of one. Download it again.",
    "locked": "is a PDF that needs a password. Open it, save a copy without one, and import that.",
    "pages": f"is a PDF over the limit of {limits.PDF_PAGES:,} pages. {_ANOTHER}",
    "characters": f"is a PDF over the limit of {limits.PDF_CHARACTERS:,} characters. {_ANOTHER}",
    "stopped": "is a PDF that takes too much time or memory to read, and may be damaged. "
    "Print it to a new PDF, or save its text, and import that.",
}


def is_pdf(data: bytes) -> bool:
    """PDFium allows up to 1,024 bytes before the header, such as those that a mail program leaves."""
    return bool(re.search(rb"%PDF-\d\.\d", data[:1032]))


def read_pdf(data: bytes, name: str) -> Book:
    pages = _read_pages(data, name)
    running = running_rows(pages)
    bodies = [[row for row in page.rows if row not in running] for page in pages]
    bare = [page.number for page, rows in zip(pages, bodies, strict=True) if _is_bare(rows)]
    if len(bare) >= len(pages) * _SCANNED_SHARE:
        raise InputError(f"{name} is a PDF with no text in it: a scan, or pictures of pages. {_RECOGNISE}")
    text = re.sub(r"[ .\d]", "", "".join(row.text for rows in bodies for row in rows))
    if sum(map(str.isalpha, text)) <= len(text) * _LEAST_LETTERS:
        raise InputError(f"{name} is a PDF whose fonts do not say which letters they draw. {_RECOGNISE}")
    blocks = [block for rows in bodies for block in blocks_of(rows)]
    typesetting = Typesetting(blocks)
    labels = {block for block in blocks if _is_label(block, typesetting.body.size)}
    lines = list(typesetting.lines([block for block in blocks if block not in labels]))
    left_out = {
        "running heads and page numbers": [Line(row.text, row.page) for row in running],
        "labels in pictures": [Line(row.text, row.page) for block in labels for row in block.rows],
        "text set sideways": [Line(page.sideways, page.number) for page in pages if page.sideways],
    }
    return Book(lines, left_out, len(pages), tuple(_warnings(name, bare, lines)))


def _read_pages(data: bytes, name: str) -> list[PdfPage]:
    import msgspec

    memory = limits.PDF_MEMORY_BYTES + len(data)
    bounds = (limits.PDF_PAGES, limits.PDF_CHARACTERS, limits.PDF_PAGE_SECONDS, memory)
    command = [sys.executable, "-P", "-m", f"{__package__}.extracting", *map(str, bounds)]
    # It must find the same judge and the same libraries as this program did.
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    try:
        run = subprocess.run(
            command, input=data, capture_output=True, timeout=limits.PDF_SECONDS, env=environment, check=True
        )
        pages: list[PdfPage] | str = msgspec.json.decode(run.stdout, type=list[PdfPage] | str)
    except (subprocess.SubprocessError, msgspec.DecodeError):
        pages = "stopped"
    if isinstance(pages, str):
        raise InputError(f"{name} {_REFUSALS[pages]}")
    return pages


def _warnings(name: str, bare: list[int], lines: Sequence[Line]) -> Iterator[str]:
    if bare:
        yield f"{name} has no text on {page_ranges(bare)}. Any rules in pictures there were not read."
    if garbled := sorted({line.page for line in lines if line.page and _GARBLED.search(line.text)}):
        yield (
            f"{name} has a font that gives wrong letters and figures, on {page_ranges(garbled)}. "
            f"Do not quote those pages from here. {_RECOGNISE}"
        )


def _is_bare(rows: Sequence[Row]) -> bool:
    text = " ".join(row.text for row in rows)
    return len(text) < _BARE_PAGE_CHARACTERS and not ends_sentence(text)


def _is_label(block: TextBlock, body_size: float) -> bool:
    text = " ".join(row.text for row in block.rows)
    small = block.rows[0].size < body_size * _SMALL_TYPE and len(text.split()) <= _LABEL_WORDS
    return (small or not _WORD.search(text)) and not ends_sentence(text)
