"""A pack written as a folder that reads back the same, whatever it holds and however large it is."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

import tomli_w

from judge import limits
from judge.card import CARD_COLUMNS, Card, is_faces
from judge.errors import InputError
from judge.model import Json
from judge.packs.cards.table import read_card_csv
from judge.packs.entries import read_entries, write_entry
from judge.packs.folder import MANIFEST
from judge.packs.records import Pack, Record, Revision
from judge.packs.settings import FORMAT
from judge.packs.stored import SUFFIX
from judge.text.decoding import decode
from judge.text.tables import as_cell

Item = TypeVar("Item")
# Its suffix and its text.
File = tuple[str, str]

# Characters that TOML allows in a string, but that reading a text file would take for line ends or drop.
_UNSAFE_IN_TOML = re.compile("[\x7f-\x9f\u2028\u2029\ufeff]")


def write_pack(pack: Pack, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    manifest = _manifest(pack)
    parts = {
        "rules": _parts(pack.records, _markdown),
        "cards": _parts(pack.cards, partial(_table, manifest.get("columns", {}))),
        "revisions": _parts(pack.revisions, _json_lines),
    }
    if not _fits(_toml(manifest)):
        for name in ("sources", "phrasings", "questions", "carriers"):
            parts[name] = _parts(list(manifest.pop(name, {}).items()), partial(_toml_rows, name))
    for stem, files in parts.items():
        for number, ((suffix, text), count) in enumerate(files, 1):
            name = f"{stem}-{number:04}{suffix}" if files[1:] else stem + suffix
            manifest["files"][name] = count
            (folder / name).write_bytes(text.encode())
    (folder / MANIFEST).write_bytes(_toml(manifest).encode())


def _manifest(pack: Pack) -> Json:
    sources = pack.settings.get("sources") or {
        source.id: {key: value for key, value in vars(source).items() if value and key != "id"}
        for source in pack.sources
    }
    own = {"format": FORMAT, "exported": True, "complete": pack.complete, "sources": sources}
    own |= {mark: True for mark in ("declares_sources", "downloaded") if getattr(pack, mark)}
    if pack.cards:
        names = dict.fromkeys(name for card in pack.cards for name in card.fields)
        own["columns"] = {name: _column([card.fields.get(name) for card in pack.cards]) for name in names}
    return {"game": {"id": pack.game}} | pack.settings | own | {"files": {}}


def _parts(items: Sequence[Item], written: Callable[[Sequence[Item]], File]) -> list[tuple[File, int]]:
    """Each file that `items` need, with its count. What is too much for one is halved."""
    if not items:
        return []
    suffix, text = written(items)
    if _fits(text) or len(items) == 1:
        return [((suffix, text), len(items))]
    return _parts(items[: len(items) // 2], written) + _parts(items[len(items) // 2 :], written)


def _fits(text: str) -> bool:
    """With room to spare, for other line ends and for the manifest's list of files."""
    return len(text.encode()) <= limits.FILE_BYTES // 2 and text.count("\n") <= limits.FILLED_LINES


def _toml(tables: Json) -> str:
    return _UNSAFE_IN_TOML.sub(lambda found: f"\\u{ord(found[0]):04x}", tomli_w.dumps(tables))


def _toml_rows(table: str, rows: Sequence[tuple[str, object]]) -> File:
    return ".toml", _toml({table: dict(rows)})


def _json_lines(items: Sequence[Record | Card | Revision]) -> File:
    """In ASCII, so that no editor or line end can alter it."""
    return SUFFIX, "".join(json.dumps(item.as_json()) + "\n" for item in items)


def _markdown(records: Sequence[Record]) -> File:
    text = "\n".join(map(write_entry, records))
    faults: list[str] = []
    is_same = _reads_back(text, records, lambda saved: read_entries(saved, "", faults))
    return (".md", text) if is_same and not faults else _json_lines(records)


def _table(columns: Json, cards: Sequence[Card]) -> File:
    file, names = io.StringIO(), [*CARD_COLUMNS, *columns]
    rows = ([_cell(getattr(card, name, None)) for name in names] for card in cards)
    csv.writer(file).writerows([names, *rows])
    text = file.getvalue()
    is_same = _reads_back(text, cards, lambda saved: read_card_csv(saved, "", {"columns": columns}).cards)
    return (".csv", text) if is_same else _json_lines(cards)


def _reads_back(text: str, items: Sequence[Item], read: Callable[[str], Iterable[Item]]) -> bool:
    """A text that is too large is checked once it has been halved."""
    try:
        return not _fits(text) or list(read(decode(text.encode(), ""))) == list(items)
    except InputError:
        return False


def _column(values: Sequence[object]) -> Json:
    """The declaration by which a field is read back."""
    kinds = set(map(type, values))
    if tuple in kinds:
        return {"type": "faces" if any(map(is_faces, values)) else "list"}
    if kinds == {str} or bool in kinds:
        return {"type": "flag" if bool in kinds else "text"}
    return {"type": "number", "values": sorted({value for value in values if isinstance(value, str)})}


def _cell(value: object) -> str:
    if isinstance(value, tuple) and is_faces(value):
        return " ".join(f"{f.fielding_cost:X}{f.attack:X}{f.defense:X}{'*' * f.bursts}" for f in value)
    if isinstance(value, int):
        return str(int(value))
    return as_cell("/".join(value) if isinstance(value, tuple) else str(value or ""))
