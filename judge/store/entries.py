"""Entries put together from their rows."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from judge.card import Card
from judge.model import Basis, CommonQuestion, Entry, Json, Link, Source, Wording

# The fields of a card that have a column of their own, and are not in `cards.fields`.
COLUMN_OF_FIELD = {"code": "code", "set": "set_code", "name": "name", "subtitle": "subtitle", "text": "text"}
# What `card_of` takes, from the table `cards c`.
CARD_ROW = f"c.fields, c.{', c.'.join(COLUMN_OF_FIELD.values())}"
# The columns of `entries` that hold a list as JSON.
LISTS = ("also", "cards", "notes", "topics")

_COLUMNS = ("id", "name", "parameter", "code", "set_code", "event", "number", "parent", "page", "old", *LISTS)
_SOURCE = "s.id, s.title, s.date, s.url, s.authority"


def card_of(fields: str, *columns: str) -> Card:
    return Card.from_json(json.loads(fields) | dict(zip(COLUMN_OF_FIELD, columns, strict=True)))


def _wording(text: str, exact: int, imported: int, outranked: int, basis: Any, *rest: Any) -> Wording:
    superseded, number, page, caution, *source = rest
    standing = superseded, bool(imported), number, page, caution, bool(outranked)
    return Wording(text, bool(exact), Source(*source), *standing, basis and Basis(basis))


def _question(question: str, quote: str, answer: str | None, model: str | None) -> CommonQuestion:
    return CommonQuestion(question, tuple(quote.split("\n")), answer, model)


def _links(near: str, far: str) -> str:
    return f"""SELECT e.id, other.id, other.name, l.relation, other.authority FROM entries e
               CROSS JOIN links l ON l.{near} = e.id JOIN entries other ON other.id = l.{far}
               WHERE {{}} ORDER BY l.id"""


# An entry's fields that other rows hold. Each query selects the entry's id, and then its maker's arguments.
_PARTS: dict[str, tuple[Callable[..., Any], str]] = {
    "wordings": (
        _wording,
        f"""SELECT e.id, w.text, w.exact, w.imported, w.outranked, w.basis, w.superseded, w.number, w.page,
            w.caution, {_SOURCE} FROM entries e CROSS JOIN wordings w ON w.entry = e.id
            JOIN sources s ON s.key = w.source WHERE {{}} ORDER BY w.id""",
    ),
    "questions": (
        _question,
        """SELECT e.id, q.question, q.quote, q.answer, q.model FROM entries e
           CROSS JOIN questions q ON q.entry = e.id WHERE {} ORDER BY q.id""",
    ),
    "links": (Link, _links("source", "target")),
    "backlinks": (Link, _links("target", "source")),
    "headings": (
        Link,
        """WITH RECURSIVE trail (entry, heading, height) AS (
               SELECT e.id, e.parent, 1 FROM entries e WHERE {} AND +e.parent NOT NULL
               UNION ALL SELECT entry, parent, height + 1 FROM trail JOIN entries ON id = heading)
           SELECT entry, id, name, 'heading', authority FROM trail JOIN entries ON id = heading
           ORDER BY height DESC""",
    ),
    "children": (
        Link,
        """SELECT e.id, c.id, c.name, 'child', c.authority FROM entries e
           CROSS JOIN entries c ON c.parent = e.id WHERE {} ORDER BY c.position""",
    ),
}
_ENTRIES = f"""SELECT e.{", e.".join(_COLUMNS)}, e.whole, c.legality, {CARD_ROW}, {_SOURCE}
    FROM entries e LEFT JOIN cards c ON c.id = e.id LEFT JOIN sources s ON s.key = e.dropped
    WHERE {{}} ORDER BY e.position"""


def read_entries(connection: sqlite3.Connection, where: str, parameters: Sequence[object]) -> list[Entry]:
    """The entries `e` that meet a condition."""
    rows = connection.execute(_ENTRIES.format(where), parameters).fetchall()
    parts: dict[str, dict[str, list[Any]]] = defaultdict(lambda: {field: [] for field in _PARTS})
    for field, (make, sql) in _PARTS.items() if rows else ():
        for entry, *arguments in connection.execute(sql.format(where), parameters):
            parts[entry][field].append(make(*arguments))
    return [_entry(row, parts[row[0]]) for row in rows]


def _entry(row: Sequence[Any], parts: dict[str, list[Any]]) -> Entry:
    fields: Json = dict(zip(_COLUMNS, row, strict=False))
    whole, legality, *card = row[len(_COLUMNS) : -5]
    fields |= {name: tuple(json.loads(fields[name])) for name in LISTS}
    fields |= {name: tuple(found) for name, found in parts.items()}
    fields["set"] = fields.pop("set_code")
    if legality:
        fields |= {"card": card_of(*card), "legality": json.loads(legality)}
    return Entry(**fields, whole=bool(whole), dropped=Source(*row[-5:]) if row[-5] else None)
