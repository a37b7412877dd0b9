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
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import Any, NamedTuple

import msgspec
import pypdfium2
from pypdfium2 import raw

from judge.importing.documents.pdf.pages import PdfPage, Row, Style
from judge.text.decoding import clean

# PDFium puts U+FFFE or U+0002 for a hyphen at a line's end, and no line end after it.
_WORD = re.compile("[^\\s\ufffe\x02]+[\ufffe\x02]?")
_LINE = re.compile("[^\\s\ufffe\x02](?:[^\r\n\ufffe\x02]*[^\\s\ufffe\x02])?[\ufffe\x02]?")
_BOLD = re.compile(rb"bold|black|heavy|demi|-bd|blk", re.I)
_ITALIC = re.compile(rb"ital|obli|-it\b", re.I)
_LIGATURES = ("fi", "fl", "ff", "ft", "Th")
_PRIVATE = re.compile("[\ue000-\uf8ff]+")
_SPLIT_LIGATURE = re.compile(f"(?:{'|'.join(_LIGATURES)}) ")
# In ems: a wider gap may be the space between two columns, and a narrower one is no space at all.
_WIDE_GAP, _NO_GAP = 0.9, 0.08
_WIDEST_LETTER = 0.56


class ExtractedWord(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float
    style: Style
    quarter_turns: float


class PageExtractor:
    def __init__(self, page: Any) -> None:
        self._text_page = page.get_textpage()
        self._handle = self._text_page.raw
        self._styles: dict[bytes, tuple[Style, float]] = {}
        self._x, self._y, self._box = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF()
        self._bounds = page.get_bbox()
        self.characters: int = self._text_page.count_chars()

    def page(self, number: int) -> PdfPage:
        """Text at another angle than most of the page's, such as a tab or a watermark, is set aside."""
        words = list(self._words())
        angles: Counter[float] = Counter()
        for word in words:
            angles[word.quarter_turns] += len(word.text)
        turns = max(angles, key=lambda angle: angles[angle] * (angle % 1 == 0), default=0)
        top, bottom = sorted(_turned(x, y, turns)[1] for x, y in (self._bounds[:2], self._bounds[2:]))
        rows = (_row(number, run) for run in _runs([word for word in words if word.quarter_turns == turns]))
        sideways = clean(" ".join(word.text for word in words if word.quarter_turns != turns))
        return PdfPage(number, top, bottom, _without_shadows(rows), sideways)

    def _words(self) -> Iterator[ExtractedWord]:
        text = self._text_page.get_text_range()
        if len(text) != self.characters:
            codes = (raw.FPDFText_GetUnicode(self._handle, index) for index in range(self.characters))
            text = "".join(chr(min(code, sys.maxunicode)) for code in codes)
        for line in _LINE.finditer(text):
            if whole := self._plain_line(line):
                yield whole
            else:
                yield from filter(None, map(self._word, _WORD.finditer(text, *line.span())))

    def _plain_line(self, line: re.Match[str]) -> ExtractedWord | None:
        """Most lines are drawn in one go and have no wide gap. Taking those whole saves most of the time."""
        start, last = line.start(), line.end() - 1
        if self._drawing(start) != self._drawing(last) or _SPLIT_LIGATURE.search(line[0]):
            return None
        whole = self._word(line)
        dense = whole and 0 < whole.right - whole.left < len(whole.text) * whole.style.size * _WIDEST_LETTER
        return whole if dense else None

    def _word(self, found: re.Match[str]) -> ExtractedWord | None:
        """None for text outside the page's edges."""
        start, last = found.start(), found.end() - 1
        raw.FPDFText_GetCharOrigin(self._handle, start, self._x, self._y)
        raw.FPDFText_GetLooseCharBox(self._handle, last, self._box)
        x, y, box, (left, bottom, right, top) = self._x.value, self._y.value, self._box, self._bounds
        if not (left - 1 <= x <= right and bottom <= y <= top):
            return None
        style, turns = self._style(start if found.re is _LINE else (start + last) // 2)
        begin, baseline = _turned(x, y, turns)
        end = max(begin, _turned(box.left, box.bottom, turns)[0], _turned(box.right, box.top, turns)[0])
        text = found[0][:-1] + "-" if found[0][-1] in "\ufffe\x02" else found[0]
        return ExtractedWord(" ".join(text.split()), begin, end, baseline, style, turns)

    def _drawing(self, index: int) -> bytes:
        """What identifies the command that drew a character."""
        return bytes(raw.FPDFText_GetTextObject(self._handle, index))

    def _style(self, index: int) -> tuple[Style, float]:
        """With its angle in quarter turns."""
        key = self._drawing(index)
        if key not in self._styles:
            matrix, name, flags = raw.FS_MATRIX(), ctypes.create_string_buffer(200), ctypes.c_int()
            colour = [ctypes.c_uint() for _ in range(4)]
            raw.FPDFText_GetMatrix(self._handle, index, matrix)
            raw.FPDFText_GetFontInfo(self._handle, index, name, len(name), flags)
            raw.FPDFText_GetFillColor(self._handle, index, *colour)
            size = abs(raw.FPDFText_GetFontSize(self._handle, index)) * math.hypot(matrix.c, matrix.d)
            style = Style(
                size=max(round(size, 1), 1),
                font=re.split("[-,]", name.value.decode(errors="replace").rpartition("+")[2])[0],
                bold=bool(_BOLD.search(name.value)),
                italic=bool(_ITALIC.search(name.value)),
                colour=sum(part.value // 64 << 2 * place for place, part in enumerate(colour[:3])),
            )
            self._styles[key] = style, round(math.atan2(matrix.b, matrix.a) / math.pi * 8) / 4 % 4
        return self._styles[key]


def _turned(x: float, y: float, quarter_turns: float) -> tuple[float, float]:
    """A point as seen with the text upright: rightwards, and downwards."""
    return ((x, -y), (y, x), (-x, y), (-y, -x))[int(quarter_turns)]


def _runs(words: list[ExtractedWord]) -> list[list[ExtractedWord]]:
    """The words that follow each other closely on one line, each with the space before it."""
    runs = [[word] for word in words[:1]]
    for before, word in pairwise(words):
        size = max(word.style.size, before.style.size)
        gap = (word.left - before.right) / size
        if abs(word.baseline - runs[-1][0].baseline) < size / 2 and -1 < gap < _WIDE_GAP:
            is_one_word = gap < _NO_GAP and before.text.endswith(_LIGATURES)
            runs[-1].append(word if is_one_word else word._replace(text=f" {word.text}"))
        else:
            runs.append([word])
    return runs


def _row(page: int, words: list[ExtractedWord]) -> Row:
    styled = [
        (_readable("".join(word.text for word in run), opens_row=not index), style)
        for index, (style, run) in enumerate(groupby(words, lambda word: word.style))
    ]
    runs = tuple(run for run in styled if run[0].strip())
    return Row(page, words[0].left, words[-1].right, words[0].baseline, runs)


def _readable(text: str, opens_row: bool) -> str:
    """An icon from a font of the publisher's own has no letter. At the start of a line it is a bullet."""
    if opens_row and _PRIVATE.fullmatch(text):
        return "•"
    return _PRIVATE.sub("[symbol]", clean(text).replace("\uf0b7", "•"))


def _without_shadows(rows: Iterable[Row]) -> list[Row]:
    """A shadow or an outline is the same text drawn again in almost the same place."""
    kept: dict[tuple[str, int, int], Row] = {}
    for row in rows:
        x, y = round(row.left / 2), round(row.baseline / 2)
        if row.runs and not any((row.text, x + dx, y + dy) in kept for dx in (-1, 0, 1) for dy in (-1, 0, 1)):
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
                extractor = PageExtractor(source)
                most_characters -= extractor.characters
                if most_characters < 0:
                    return "characters"
                pages.append(extractor.page(index + 1))
        except pypdfium2.PdfiumError:
            pages.append(PdfPage(index + 1, top=0, bottom=1, rows=[], sideways=""))
    return pages


def main() -> None:
    most_pages, most_characters, seconds, memory = map(int, sys.argv[1:])
    if sys.platform == "linux":
        import resource

        # A lower limit may already be in force.
        with contextlib.suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    pages = _pages(sys.stdin.buffer.read(), most_pages, most_characters, seconds)
    faulthandler.cancel_dump_traceback_later()
    sys.stdout.buffer.write(msgspec.json.encode(pages))


if __name__ == "__main__":
    main()
