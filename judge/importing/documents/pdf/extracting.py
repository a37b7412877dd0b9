"""A program that reads a PDF from standard input, and writes its pages as JSON, or why it will not.

It runs apart from judge because PDFium cannot be interrupted, and a damaged file can make it hang, crash
or fill the memory. Its arguments are its limits: pages, characters, seconds for a page, and bytes of memory.
"""

import contextlib
import ctypes
import faulthandler
import math
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

import msgspec
import pypdfium2
from pypdfium2 import raw

from judge.importing.documents.pdf.pages import PdfPage, Row, Style
from judge.text.decoding import clean

# PDFium puts U+FFFE or U+0002 for a hyphen at a line's end, and no line end after it.
_WORD = re.compile("[^\\s\ufffe\x02]+[\ufffe\x02]?")
_LINE = re.compile("[^\\s\ufffe\x02](?:[^\r\n\ufffe\x02]*[^\\s\ufffe\x02])?[\ufffe\x02]?")
_MARKS = str.maketrans("\ufffe\x02\uf0b7", "--•")
_BOLD = re.compile(rb"bold|black|heavy|demi|-bd|blk", re.I)
_ITALIC = re.compile(rb"ital|obli|-it\b", re.I)
_LIGATURES = ("fi", "fl", "ff", "ft", "Th")
_SPLIT_LIGATURE = re.compile(f"(?:{'|'.join(_LIGATURES)}) ")
# An icon from a font of the publisher's own has no letter.
_ICON, _SYMBOL = re.compile("[\ue000-\uf8ff]+"), "[symbol]"
# In ems: a wider gap may be the space between two columns, and a narrower one is no space at all.
_WIDE_GAP, _NO_GAP = 0.9, 0.08
_WIDEST_LETTER = 0.56


class _TextPage:
    """PDFium's characters of one page."""

    def __init__(self, page: Any, number: int) -> None:
        self._text, self._bounds, self._number = page.get_textpage(), page.get_bbox(), number
        self._handle = self._text.raw
        self._styles: dict[bytes, tuple[Style, float]] = {}
        self.characters: int = self._text.count_chars()

    def read(self) -> PdfPage:
        """Text at another angle than most of the page's, such as a tab or a watermark, is set aside."""
        words: dict[float, list[Row]] = defaultdict(list)
        for word, turns in self._words():
            words[turns].append(word)
        turns = max(range(4), key=lambda turns: sum(len(word.text) for word in words[turns]))
        top, bottom = sorted(_turned(x, y, turns)[1] for x, y in (self._bounds[:2], self._bounds[2:]))
        rows = _without_shadows(_rows(words.pop(turns)))
        sideways = " ".join(word.text for others in words.values() for word in others)
        return PdfPage(self._number, top, bottom, rows, sideways)

    def _words(self) -> Iterator[tuple[Row, float]]:
        """Most lines are drawn in one go and have no wide gap. Taking those whole saves half of the time."""
        text = self._text.get_text_range()
        if len(text) != self.characters:
            codes = (raw.FPDFText_GetUnicode(self._handle, index) for index in range(self.characters))
            text = "".join(chr(min(code, sys.maxunicode)) for code in codes)
        for line in _LINE.finditer(text):
            in_one_go = self._command(line.start()) == self._command(line.end() - 1)
            whole = self._word(line) if in_one_go and not _SPLIT_LIGATURE.search(line[0]) else None
            if whole and 0 < whole[0].right - whole[0].left < len(line[0]) * whole[0].size * _WIDEST_LETTER:
                yield whole
            else:
                yield from filter(None, map(self._word, _WORD.finditer(text, *line.span())))

    def _word(self, found: re.Match[str]) -> tuple[Row, float] | None:
        """With its angle in quarter turns. None for what is invisible, or outside the page's edges."""
        first, last = found.start(), found.end() - 1
        x, y, box = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF()
        raw.FPDFText_GetCharOrigin(self._handle, first, x, y)
        raw.FPDFText_GetLooseCharBox(self._handle, last, box)
        left, bottom, right, top = self._bounds
        text = " ".join(clean(found[0].translate(_MARKS)).split())
        if not (text and left - 1 <= x.value <= right and bottom <= y.value <= top):
            return None
        style, turns = self._style(first if found.re is _LINE else (first + last) // 2)
        begin, baseline = _turned(x.value, y.value, turns)
        end = max(begin, _turned(box.left, box.bottom, turns)[0], _turned(box.right, box.top, turns)[0])
        return Row(self._number, begin, end, baseline, ((_ICON.sub(_SYMBOL, text), style),)), turns

    def _command(self, index: int) -> bytes:
        """What identifies the command that drew a character."""
        return bytes(raw.FPDFText_GetTextObject(self._handle, index))

    def _style(self, index: int) -> tuple[Style, float]:
        """With its angle in quarter turns. Both are the same for all that one command draws."""
        command = self._command(index)
        if command not in self._styles:
            matrix, name = raw.FS_MATRIX(), ctypes.create_string_buffer(200)
            colour = [ctypes.c_uint() for _ in range(4)]
            raw.FPDFText_GetMatrix(self._handle, index, matrix)
            raw.FPDFText_GetFontInfo(self._handle, index, name, len(name), None)
            raw.FPDFText_GetFillColor(self._handle, index, *colour)
            size = abs(raw.FPDFText_GetFontSize(self._handle, index)) * math.hypot(matrix.c, matrix.d)
            style = Style(
                size=max(round(size, 1), 1),
                font=re.split("[-,]", name.value.decode(errors="replace").rpartition("+")[2])[0],
                bold=bool(_BOLD.search(name.value)),
                italic=bool(_ITALIC.search(name.value)),
                colour=tuple(part.value // 64 for part in colour[:3]),
            )
            self._styles[command] = style, round(math.atan2(matrix.b, matrix.a) / math.pi * 8) / 4 % 4
        return self._styles[command]


def _turned(x: float, y: float, quarter_turns: float) -> tuple[float, float]:
    """A point as seen with the text upright: rightwards, and downwards."""
    return ((x, -y), (y, x), (-x, y), (-y, -x))[int(quarter_turns)]


def _rows(words: list[Row]) -> list[Row]:
    """The words that follow each other closely on one line. An icon that opens a line is a bullet."""
    rows: list[Row] = []
    for before, word in pairwise([*words[:1], *words]):
        gap = (word.left - before.right) / max(word.size, before.size)
        if rows and word.is_level_with(rows[-1]) and -1 < gap < _WIDE_GAP:
            is_one_word = gap < _NO_GAP and before.text.endswith(_LIGATURES)
            rows[-1] = rows[-1].joined(word, "" if is_one_word else " ")
        else:
            rows.append(replace(word, runs=(("•", word.style),)) if word.text == _SYMBOL else word)
    return rows


def _without_shadows(rows: list[Row]) -> list[Row]:
    """A shadow or an outline is the same text drawn again in almost the same place."""
    kept: dict[tuple[str, int, int], Row] = {}
    for row in rows:
        x, y = round(row.left / 2), round(row.baseline / 2)
        if not any((row.text, x + dx, y + dy) in kept for dx in (-1, 0, 1) for dy in (-1, 0, 1)):
            kept[row.text, x, y] = row
    return list(kept.values())


def _pages(data: bytes, most_pages: int, most_characters: int, seconds: int) -> list[PdfPage] | str:
    faulthandler.dump_traceback_later(seconds, exit=True)
    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        return "locked" if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY) else "broken"
    if len(document) > most_pages:
        return "pages"
    pages = []
    for index in range(len(document)):
        faulthandler.dump_traceback_later(seconds, exit=True)
        try:
            with contextlib.closing(document[index]) as source:
                page = _TextPage(source, index + 1)
                most_characters -= page.characters
                if most_characters < 0:
                    return "characters"
                pages.append(page.read())
        except pypdfium2.PdfiumError:
            pages.append(PdfPage(index + 1, top=0, bottom=1, rows=[], sideways=""))
    return pages


if __name__ == "__main__":
    *bounds, memory = map(int, sys.argv[1:])
    if sys.platform == "linux":
        import resource

        # A lower limit may already be in force.
        with contextlib.suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    outcome = _pages(sys.stdin.buffer.read(), *bounds)
    faulthandler.cancel_dump_traceback_later()
    sys.stdout.buffer.write(msgspec.json.encode(outcome))
