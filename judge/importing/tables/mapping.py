"""What the user or a recipe says of a table, and its rows once each column has our name for it."""

import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from judge.card import ERRATA, FLIP_DIVIDER
from judge.errors import InputError
from judge.importing.tables.columns import RULINGS
from judge.model import Json
from judge.packs.cards.table import CARD_TEXTS
from judge.text.decoding import check_filled_lines
from judge.text.plain import cut_list
from judge.text.tables import DataTable, TableRow, cell_text, column_name

_ADDRESS = re.compile(r"https?://\S+")
_NESTING = {dict, list}
_name_of = lru_cache(maxsize=1000)(column_name)


@dataclass(frozen=True)
class TableMapping:
    """`fields` gives a column or a JMESPath for each of our names, and `rows` the JMESPath of the rows."""

    kind: str | None = None
    fields: Mapping[str, str] = field(default_factory=dict)
    rows: str | None = None


@dataclass
class MappedTable(DataTable):
    """`headings` are its columns as the file spells them, and `nested` those left out for holding objects."""

    headings: dict[str, None] = field(default_factory=dict)
    nested: dict[str, None] = field(default_factory=dict)

    @property
    def listed(self) -> str:
        return f"Its columns are: {cut_list(list(self.headings), 40) or 'none'}."


def at_path(path: str, value: Any) -> Any:
    """What a JMESPath finds in a value."""
    import jmespath.exceptions

    try:
        return jmespath.search(path, value)
    except (jmespath.exceptions.JMESPathError, RecursionError) as error:
        cause = str(error).partition("\n")[0].rstrip(":")
        raise InputError(f'"{path}" is not a column, or a JMESPath that can be followed ({cause}).') from None


def mapped(table: DataTable, fields: Mapping[str, str]) -> MappedTable:
    """Each row is cut down to its plain cells as it is read, so a large file is never held whole."""
    rows: list[TableRow] = []
    result = MappedTable(table.name, rows, (), table.warnings, table.complete)
    for row in table.rows:
        result.headings |= dict.fromkeys(row.cells)
        rows.append(TableRow(row.place, _plain_cells(row.cells, fields, result.nested)))
        check_filled_lines(len(rows), table.name)
    if not rows:
        raise InputError(table.warnings[0] if table.warnings else f"{table.name} is a table without rows.")
    for ours, theirs in fields.items():
        if all(row.cells[_name_of(ours)] is None for row in rows):
            raise InputError(f'{table.name} has nothing at "{theirs}", for --field {ours}. {result.listed}')
    result.columns = list({column: None for row in rows for column in row.cells})
    return result


def _plain_cells(row: Json, fields: Mapping[str, str], nested: dict[str, None]) -> Json:
    given = _with_text_of_faces({_name_of(heading): cell for heading, cell in row.items()})
    named = {}
    for ours, theirs in fields.items():
        is_path = theirs not in row and re.search(r"[.\[(|`'{]", theirs)
        named[_name_of(ours)] = at_path(theirs, row) if is_path else given.get(_name_of(theirs))
    cells, taken = dict(named), {"", *map(_name_of, fields.values())}
    for column, cell in given.items():
        if column in taken or (isinstance(cell, str) and _ADDRESS.fullmatch(cell)):
            continue
        items = cell if isinstance(cell, list) else (cell,)
        if _NESTING.isdisjoint(map(type, items)) or column in (*ERRATA, *RULINGS):
            # Short texts recur from row to row, and are held once.
            shared = sys.intern(cell) if isinstance(cell, str) and len(cell) < 32 else cell
            cells[f"original_{column}" if column in named else column] = shared
        else:
            nested[column] = None
    return cells


def _with_text_of_faces(cells: Json) -> Json:
    """A card with several faces may have its text only in those."""
    faces = cells.get("card_faces") or cells.get("faces")
    if isinstance(faces, list) and all(isinstance(face, dict) for face in faces):
        for column in CARD_TEXTS:
            if not cells.get(column) and any(column in face for face in faces):
                cells[column] = f"\n{FLIP_DIVIDER}\n".join(cell_text(face.get(column)) for face in faces)
    return cells
