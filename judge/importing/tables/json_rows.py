"""The rows of a JSON or JSON Lines file."""

import gzip
import io
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from judge import limits
from judge.errors import InputError
from judge.importing.tables.mapping import TableMapping, at_path
from judge.model import Json
from judge.packs.archives import ZIP_ERRORS
from judge.packs.cards.table import CARD_TEXTS, USUAL
from judge.text.decoding import check_size
from judge.text.plain import cut_list
from judge.text.tables import column_for

_FILLED = re.compile(r"\S")
# Keys that lead to a list or an object, and then what is done with each of its items by itself.
_ITEM_BY_ITEM = re.compile(r"(\w+(?:\.\w+)*|)\.?((?:\[\]|\[[*?]|\*)(?:[^|]|\|\|)*|)")
_BROKEN = "{}: this JSON is cut short or damaged ({}). Get a new copy."


def json_rows(text: str, name: str, mapping: TableMapping) -> Iterator[Json]:
    """JSON Lines are one list."""
    # People type line breaks and tabs into a string.
    decoder, values, end = json.JSONDecoder(strict=False), [], 0
    try:
        while start := _FILLED.search(text, end):
            value, end = decoder.raw_decode(text, start.start())
            values.append(value)
    except json.JSONDecodeError as error:
        raise InputError(_BROKEN.format(f"{name}:{error.lineno}", error.msg)) from None
    except (RecursionError, ValueError):
        raise InputError(_BROKEN.format(name, "a value is too deeply nested or too long")) from None
    whole = values if values[1:] else values[0]
    found = at_path(mapping.rows, whole) if mapping.rows else whole
    if found is None and mapping.rows:
        raise InputError(f'{name} has nothing at "{mapping.rows}".{_choices(whole)}')
    return _objects(_rows_in(found, name, mapping.kind), name)


def streamed_rows(path: Path, rows: str) -> Iterator[Json]:
    """As `json_rows`, for a file too large to hold. It is a list or JSON Lines, or `rows` leads to one."""
    import ijson

    if not (parts := _ITEM_BY_ITEM.fullmatch(rows)):
        raise InputError(f"{path} is read a row at a time, so --rows must be like cards or data.*.cards[].")
    keys, of_each = parts.groups()
    try:
        with (gzip.open if path.suffix.lower() == ".gz" else open)(path, "rb") as file:
            for item in _items(file, str(path), keys, of_each.startswith("*")):
                check_size(file.tell(), str(path), limits.JSON_BYTES)
                yield from _objects(at_path(of_each, item) or () if of_each else item, str(path))
    except (ijson.JSONError, *ZIP_ERRORS) as error:
        raise InputError(_BROKEN.format(path, str(error).partition("\n")[0])) from None


def _items(file: io.BufferedIOBase, name: str, keys: str, is_object: bool) -> Iterator[Any]:
    """The list or object at `keys`, cut into lists or objects of one item."""
    import ijson

    opening = file.read(limits.LINE_CHARACTERS)
    file.seek(3 if opening.startswith(b"\xef\xbb\xbf") else 0)
    opening = opening[file.tell() :].lstrip()
    if is_object:
        return ({key: value} for key, value in ijson.kvitems(file, keys, use_float=True))
    if keys or opening.startswith(b"["):
        return ([item] for item in ijson.items(file, f"{keys}.item".lstrip("."), use_float=True))
    if re.match(rb"\{[^\n]*\}\s*(?:\n\s*\{|\Z)", opening):
        return ([item] for item in ijson.items(file, "", use_float=True, multiple_values=True))
    raise InputError(f"{name} is not a plain list. Say where its rows are, as with --rows data.")


def _rows_in(value: Any, name: str, kind: str | None) -> list[Any]:
    """An object may be one row, have a list of rows, wrap one that has, or have a row under each key."""
    if not isinstance(value, dict) or _is_row(value):
        return value if isinstance(value, list) else [value]
    if keys := _lists_in(value):
        if keys[1:] and kind not in keys:
            raise InputError(f"{name} holds several tables.{_choices(value)}")
        return list(value[kind if kind in keys else keys[0]])
    objects = [each for each in value.values() if isinstance(each, dict)]
    if len(objects) == 1 and _lists_in(objects[0]) and not _is_row(objects[0]):
        return _rows_in(objects[0], name, kind)
    if len(objects) == len(value):
        return [{"id" if column_for(USUAL["name"], row) else "name": key} | row for key, row in value.items()]
    return [value]


def _is_row(value: Json) -> bool:
    """A set has a name too, but has its cards and no text."""
    is_named = isinstance(value.get(column_for(USUAL["name"], value) or ""), str)
    return is_named and bool(column_for(CARD_TEXTS, value) or not _lists_in(value))


def _lists_in(value: Json) -> list[str]:
    """The keys of its lists of rows."""
    firsts = {key: rows[0] for key, rows in value.items() if isinstance(rows, list) and rows}
    return [key for key, first in firsts.items() if isinstance(first, dict)]


def _choices(value: object) -> str:
    keys = _lists_in(value) if isinstance(value, dict) else []
    return f" Say which with --rows: {cut_list(keys, 8)}." if keys else ""


def _objects(rows: Iterable[object], name: str) -> Iterator[Json]:
    for row in rows:
        if not isinstance(row, dict):
            raise InputError(f"{name} has a row that is not an object. Say where its rows are with --rows.")
        yield row
