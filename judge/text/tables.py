"""A table of any format as rows of named cells, and CSV or TSV read as one."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, repeat
from typing import Any, NamedTuple

from judge.errors import InputError
from judge.text.decoding import check_filled_lines, clean
from judge.text.names import fold, words

OPENING_CHARACTERS = 20_000
TITLE_LINES = 4

_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_SPREADSHEET_ERROR = re.compile(r"#(?:NAME\?|VALUE!|REF!|ERROR!|DIV/0!)|Err:\d{3}")


class TableRow(NamedTuple):
    """`place` is for messages. A cell of JSON may hold any JSON value."""

    place: str
    cells: dict[str, Any]


@dataclass
class DataTable:
    """The `rows` of JSON may be read only once, and it has no `columns` until they have been."""

    name: str
    rows: Iterable[TableRow] = ()
    columns: Sequence[str] = ()
    warnings: list[str] = field(default_factory=list)
    complete: bool = True

    @classmethod
    def of(cls, name: str, rows: Iterable[dict[str, Any]]) -> "DataTable":
        return cls(name, (TableRow(f"{name}, row {number}", cells) for number, cells in enumerate(rows, 1)))

    def leave_out(self, row: TableRow, reason: object) -> None:
        cells = ", ".join(str(cell) for cell in row.cells.values() if cell)
        self.warnings.append(f"{row.place}: the row {quoted(cells)} is left out: {reason}.")


class Header(NamedTuple):
    """The line that names a table's columns. It `is_usual` if two of them have usual names."""

    cells: list[str]
    delimiter: str
    line: int
    is_usual: bool


def quoted(value: object) -> str:
    """The start of a value from the file, fit for a one-line message."""
    text = " ".join(clean(str(value)[:200]).split())
    return f'"{text[:60]}…"' if len(text) > 60 else f'"{text}"'


def column_name(heading: str) -> str:
    """`Mana Cost` and `manaCost` as `mana_cost`."""
    return "_".join(words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading)))


def column_for(usual: Iterable[str], columns: Iterable[str]) -> str | None:
    """The first of the `usual` names that one of `columns` has, as that spells it."""
    spelled = {fold(column): column for column in columns}
    return next((spelled[key] for key in map(fold, usual) if key in spelled), None)


def cell_text(cell: object) -> str:
    """Any plain cell as text. A list has an item a line."""
    if isinstance(cell, list):
        return "\n".join(filter(None, map(cell_text, cell)))
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None or isinstance(cell, dict) else clean(str(cell)).strip()


def as_cell(text: str) -> str:
    """Text that a spreadsheet would run as a formula is written after an apostrophe."""
    return f"'{text}" if _FORMULA.match(text) else text


def from_cell(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def find_header(text: str, usual: Iterable[str]) -> Header:
    """The first line with `usual` names, or else the fullest at the top. A title or `sep=` may come first."""
    keys, fullest = set(map(fold, usual)) - {""}, Header([], ",", 1, False)
    for number, line in enumerate(io.StringIO(text[:OPENING_CHARACTERS]), 1):
        for delimiter in ",\t;|":
            cells = next(csv.reader([clean(line).replace("\n", " ")], delimiter=delimiter), [])
            cells = [cell.strip() for cell in cells]
            header = Header(cells, delimiter, number, len(keys.intersection(map(fold, cells))) > 1)
            if header.is_usual:
                return header
            if number <= TITLE_LINES + 1:
                fullest = max(fullest, header, key=lambda each: sum(map(bool, each.cells)))
    return fullest


def delimited_table(text: str, name: str, usual: Iterable[str]) -> DataTable:
    """The rows under the header, however a spreadsheet saved them. A column needs a heading."""
    header = find_header(text, usual)
    keys = list(map(fold, header.cells))
    if twice := [cell for cell in header.cells if fold(cell) and keys.count(fold(cell)) > 1]:
        raise InputError(f"{name}:{header.line}: two columns are named {twice[0]}. Rename or remove one.")
    rows: list[TableRow] = []
    table = DataTable(name, rows, [cell for cell in header.cells if fold(cell)])
    heading = [cell.lower() for cell in header.cells]
    for line, cells in _lines(text, name, header).items():
        # Spreadsheets leave out the empty cells at the end of a row.
        named = zip(header.cells, chain(cells, repeat("")), strict=False)
        row = TableRow(f"{name}:{line}", {column: from_cell(cell) for column, cell in named if fold(column)})
        if not cells:
            table.complete = False
            table.warnings.append(f"{row.place}: the row is cut short or has a stray quote, and is left out.")
        elif any(cells[len(heading) :]):
            table.leave_out(row, "it has more cells than the header")
        elif error := next(filter(_SPREADSHEET_ERROR.fullmatch, cells), None):
            table.leave_out(row, f"a spreadsheet has put {error} in one of its cells")
        elif [cell.lower() for cell in cells] != heading:
            rows.append(row)
    return table


def _lines(text: str, name: str, header: Header) -> dict[int, list[str]]:
    """The cells of each row that holds something, by its line. A broken row has none."""
    body = "".join(text.split("\n", header.line)[header.line :])
    file = io.StringIO(body, newline="")
    reader = csv.reader(file, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    lines: dict[int, list[str]] = {}
    while file.tell() < len(body):
        line = header.line + reader.line_num + 1
        try:
            if any(cells := [clean(cell).strip() for cell in next(reader)]):
                lines[line] = cells
        except csv.Error:
            lines[line] = []
        check_filled_lines(len(lines), name)
    if lines and line in lines and not text.endswith(("\n", '"')) and _is_cut(list(lines.values()), header):
        lines[line] = []
    return lines


def _is_cut(rows: list[list[str]], header: Header) -> bool:
    """Whether the last row lacks cells, or is the only one whose text stops inside a sentence."""
    sentences = (row[-1] for row in rows if len(row) >= len(header.cells) and " " in row[-1])
    unfinished = [text for text in sentences if text[-1] not in ".!?)]}>\"”'’" and not text.istitle()]
    ends_in_text = header.cells[-1].lower() == "text"
    return len(rows[-1]) < len(header.cells) or (ends_in_text and unfinished == rows[-1][-1:])
