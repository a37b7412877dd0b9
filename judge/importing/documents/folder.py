"""A folder of pages as one book, such as a chapter or a card in each file."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from judge import limits
from judge.errors import InputError
from judge.importing.documents.lines import Book, Line
from judge.importing.documents.markup import read_text
from judge.importing.documents.pdf.reading import is_pdf, read_pdf
from judge.text.decoding import decode, read_bytes
from judge.text.names import natural_order

_SUFFIXES = (".md", ".mdx", ".markdown", ".txt", ".html", ".htm", ".pdf")
# Above that of any heading inside a file.
_TITLE_RANK = 1_000
_RULE = re.compile(r"\d+\.\d\S*")


def is_document_file(path: Path) -> bool:
    return path.suffix.lower() in _SUFFIXES


def files_under(folder: Path) -> list[Path]:
    """In reading order, with 9 before 10. Hidden files are left out, and so is the folder's own README."""
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    shown = [path for path in paths if not any(part.startswith(".") for part in path.parts)]
    shown.sort(key=lambda path: [natural_order(part) for part in path.parts])
    return [folder / path for path in shown if str(path.with_suffix("")).lower() != "readme"]


def read_folder(folder: Path, paths: list[Path], encoding: str | None) -> Book:
    if sum(path.stat().st_size for path in paths) > limits.PDF_BYTES:
        raise InputError(f"The documents in {folder} are over the limit of {limits.PDF_BYTES:,} bytes.")
    books: dict[Path, Book] = {}
    for path in paths:
        data = read_bytes(path, limits.PDF_BYTES if path.suffix.lower() == ".pdf" else limits.FILE_BYTES)
        name = str(path)
        books[path] = read_pdf(data, name) if is_pdf(data) else read_text(decode(data, name, encoding), name)
    _check_not_editions(books)
    whole = Book([], warnings=tuple(warning for book in books.values() for warning in book.warnings))
    for path, book in books.items():
        whole.lines.extend(_under_a_title(path, book.lines))
        for what, lines in book.left_out.items():
            whole.left_out.setdefault(what, []).extend(lines)
    return whole


def _under_a_title(path: Path, lines: list[Line]) -> Iterator[Line]:
    """A file that opens with neither a heading nor a rule is called by its name."""
    if lines and lines[0].heading and not lines[0].text.endswith("?"):
        title, *lines = lines
        yield replace(title, heading=_TITLE_RANK)
    elif lines and not _RULE.match(lines[0].text):
        name = path.parent.name if path.stem.lower() in ("index", "readme") else path.stem
        yield Line(re.sub(r"[-_]+", " ", name).strip().title(), heading=_TITLE_RANK)
    yield from lines


def _check_not_editions(books: dict[Path, Book]) -> None:
    """Files with mostly the same rule numbers are no chapters of one book."""
    first_in: dict[str, Path] = {}
    for path, book in books.items():
        numbers = {found[0] for line in book.lines if line.starts and (found := _RULE.match(line.text))}
        repeated = sorted(numbers & first_in.keys())
        if len(repeated) * 2 > len(numbers):
            raise InputError(
                f"{first_in[repeated[0]]} and {path} have the same rule numbers, and a folder is read as one "
                "document. Name the files instead: editions under one title, and other books one at a time."
            )
        first_in |= dict.fromkeys(numbers, path)
