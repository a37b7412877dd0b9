"""Printouts made by the command, and read back."""

import re
from functools import cache

import pypdfium2
import pytest
from click.testing import CliRunner
from selectolax.lexbor import LexborHTMLParser

from judge.cli import cli


@cache
def letters(text):
    """Lines break anywhere, and a framed symbol has no brackets.

    PDFium marks a hyphen at a line's end, and reads "attackers" after "(Bolt)" with one t.
    """
    return re.sub(r"[\s()\u200b\ufffe\x02-]", "", text).replace("tt", "t")


def pieces_of(blocks):
    for block in blocks:
        for line in block.lines:
            yield from (piece.text for piece in line.pieces)
        for item in block.items:
            yield from pieces_of(item)


class PdfPage(str):
    def __contains__(self, text):
        return letters(text) in letters(self)


class Pdf:
    def __init__(self, file, warnings=""):
        self.content, self.warnings = file.read_bytes(), warnings
        self.document = pypdfium2.PdfDocument(self.content)
        self.pages = [PdfPage(page.get_textpage().get_text_range()) for page in self.document]
        self.letters = letters("".join(self.pages))
        self.bookmarks = [
            (each.get_title(), each.get_dest().get_index() + 1) for each in self.document.get_toc()
        ]

    def __contains__(self, text):
        return letters(text) in self.letters

    def count(self, text):
        return self.letters.count(letters(text))

    def holds(self, article, page=None):
        place = self.pages[page - 1] if page else self
        return article.title in place and all(line in place for line in pieces_of(article.passage.blocks))

    def smallest_size(self):
        texts = (page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT]) for page in self.document)
        return min(each.get_font_size() for page in texts for each in page)

    def place(self, text):
        """The page on which `text` first stands, and its distance from the left."""
        for number, page in enumerate(self.document, 1):
            words = page.get_textpage()
            if found := words.search(text, match_case=True).get_next():
                return number, round(words.get_charbox(found[0], loose=True)[0])
        raise AssertionError(f"{text} is not printed")


@pytest.fixture
def printing(request, bundled):
    """Runs `judge print` on the database given as `on`, or else the test's own, or else the bundled one."""

    def printing(file, *options, on=None):
        own = (
            request.getfixturevalue(name) for name in ("rules", "small_rules") if name in request.fixturenames
        )
        arguments = ["--db", (on or next(own, bundled)).database.path, "print", "-o", file, *options]
        result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stderr

    return printing


@pytest.fixture
def pdf(printing, tmp_path):
    def pdf(*options, **on):
        return Pdf(tmp_path / "out.pdf", printing(tmp_path / "out.pdf", *options, **on))

    return pdf


@pytest.fixture(scope="module")
def book(imported, tmp_path_factory):
    """The Dice Masters reference."""
    return Pdf(imported.print_reference(tmp_path_factory.mktemp("book") / "book.pdf").file)


@pytest.fixture
def html(printing, tmp_path):
    def html(*options, **on):
        printing(tmp_path / "out.html", *options, **on)
        return LexborHTMLParser((tmp_path / "out.html").read_text("utf-8"))

    return html
