"""The tables in a file, known by its name or its content."""

import csv
import io
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from judge import limits
from judge.errors import InputError
from judge.importing.tables.columns import ALL_NAMES
from judge.importing.tables.json_rows import json_rows, streamed_rows
from judge.importing.tables.mapping import TableMapping
from judge.importing.tables.workbook import is_workbook, read_workbook
from judge.packs.folder import visible_files
from judge.text.decoding import decode, read_bytes
from judge.text.tables import OPENING_CHARACTERS, TITLE_LINES, DataTable, delimited_table, find_header

_JSON = (".json", ".jsonl", ".ndjson")
_JSON_START = re.compile(r'\s*(?:\[\s*)?\{\s*"|\s*\[\s*\[\s*"')


def is_table_file(path: Path) -> bool:
    return _is_json(path) or path.suffix.lower() in (".csv", ".tsv", ".xlsx")


def is_large_json(path: Path) -> bool:
    """Whether the file is to be read a row at a time."""
    return _is_json(path) and (path.suffix.lower() == ".gz" or path.stat().st_size > limits.FILE_BYTES)


def _is_json(path: Path) -> bool:
    return path.name.lower().removesuffix(".gz").endswith(_JSON)


def open_table(path: Path, rows: str | None = None) -> DataTable:
    """The table in the file at `path`, or a workbook's first. `rows` is the JMESPath of its rows."""
    return open_tables(path, TableMapping(rows=rows))[0]


def open_tables(path: Path, mapping: TableMapping, encoding: str | None = None) -> list[DataTable]:
    if path.is_file() and is_large_json(path):
        return [DataTable.of(str(path), streamed_rows(path, mapping.rows or ""))]
    if tables := tables_in(read_bytes(path), str(path), mapping, encoding):
        return tables
    raise InputError(f"{path} holds no table.")


def tables_under(folder: Path, mapping: TableMapping, encoding: str | None) -> list[DataTable]:
    """Those of every file in the folder or under it. One that cannot be read has only a warning."""
    tables = []
    for path in sorted(filter(is_table_file, visible_files(folder))):
        try:
            tables += open_tables(path, mapping, encoding)
        except InputError as error:
            tables.append(DataTable(str(path), warnings=[str(error)]))
    return tables


def tables_in(data: bytes, name: str, mapping: TableMapping, encoding: str | None = None) -> list[DataTable]:
    """None if `data` is a document. `name` is that of its file, or its address."""
    ending = (urlsplit(name).path if "://" in name else name).lower()
    if ending.endswith((".yaml", ".yml", ".xml")):
        raise InputError(f"{name} is data in a form that judge does not read. Convert it to JSON or CSV.")
    if is_workbook(data):
        sheets = {f"{name} ({title})": text for title, text in read_workbook(data, name).items()}
    else:
        text = _text(data, name, encoding)
        if not text.strip() or text.lstrip().startswith("<"):
            return []
        if ending.endswith(_JSON) or _JSON_START.match(text):
            return [DataTable.of(name, json_rows(text, name, mapping))]
        is_table = mapping.fields or ending.endswith((".csv", ".tsv")) or _is_table(text, mapping)
        sheets = {name: text} if is_table else {}
    if sheets and mapping.rows:
        raise InputError(f"{name} is not JSON, so it has no use for --rows.")
    usual = {*ALL_NAMES, *mapping.fields.values()}
    return [delimited_table(text, title, usual) for title, text in sheets.items()]


def _text(data: bytes, name: str, encoding: str | None) -> str:
    """JSON is UTF-8 by its standard, and may be one line of any length."""
    with suppress(UnicodeError):
        if not encoding and _JSON_START.match(text := data.decode("utf-8-sig")):
            return text
    return decode(data, name, encoding)


def _is_table(text: str, mapping: TableMapping) -> bool:
    """Whether it opens with usual columns, or with even rows of three or more cells, as no prose does."""
    header = find_header(text, ALL_NAMES)
    # A table far down a document, or in Markdown, is a part of that document.
    if header.is_usual and header.line <= TITLE_LINES + 1 and (header.delimiter != "|" or header.cells[0]):
        return True
    # Numbered rules may be set out in even rows, with tabs.
    if mapping.kind == "rules":
        return False
    lines = io.StringIO(text[:OPENING_CHARACTERS].strip())
    rows = list(filter(None, csv.reader(lines, delimiter=header.delimiter.replace("|", ","))))
    widths = set(map(len, rows[:-1][:20]))
    return len(rows) > 2 and widths == {len(rows[0])} and len(rows[0]) > 2 and not rows[0][-1].endswith(".")
