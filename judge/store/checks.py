"""What `judge check` and an import's report ask of the file. Nothing is written."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing

import sqlite_utils

from judge.model import Entry, Kind, what_it_does
from judge.store.connecting import FORMAT, connect, explained, format_of, in_memory
from judge.store.database import Database
from judge.store.derived.building import BuiltGame
from judge.store.entries import read_entries
from judge.store.layers import Layer, Transaction, stored_layers
from judge.store.writing import refresh

# Each finds damaged pages, or rows of the derived tables that lead nowhere.
_DAMAGE = (
    "SELECT * FROM pragma_integrity_check WHERE integrity_check != 'ok'",
    """SELECT DISTINCT 'a row of ' || "table" || ' leads to a missing row of ' || parent
       FROM pragma_foreign_key_check""",
    "SELECT 'there is no wording for ' || id FROM entries WHERE id NOT IN (SELECT entry FROM wordings)",
)


def damage(database: Database) -> list[str]:
    return [detail for sql in _DAMAGE for detail in database.column(sql)]


def entry_count(database: Database) -> int:
    return int(database.column("SELECT count(*) FROM entries")[0])


def layers_in_file(path: str) -> list[Layer]:
    """The stored layers, without making or upgrading the file."""
    if not os.path.exists(path):
        return []
    with explained(path), closing(connect(path)) as file:
        is_readable = format_of(file, path) == FORMAT
        with closing(file if is_readable else in_memory(path, refresh)) as current:
            return stored_layers(sqlite_utils.Database(current, execute_plugins=False))


def lost_questions(transaction: Transaction, game: BuiltGame) -> tuple[str, ...]:
    """The stored questions that rest on sure words now, and not in `game`, which is not yet written."""
    held = read_entries(transaction.conn, "e.id IN (SELECT entry FROM questions) AND +e.game = ?", [game.id])
    keywords = (entry for entry in game.entries if entry.kind == Kind.KEYWORD and entry.sure_wordings)
    kept = {*_sure_questions(game.entries), *map(what_it_does, keywords)}
    return tuple(question for question in _sure_questions(held) if question not in kept)


def _sure_questions(entries: Iterable[Entry]) -> Iterator[str]:
    for entry in (entry for entry in entries if entry.questions):
        sure = "\n".join(wording.text for wording in entry.sure_wordings)
        yield from (each.question for each in entry.questions if all(quote in sure for quote in each.quotes))


def newly_superseded(transaction: Transaction, game: BuiltGame) -> tuple[str, ...]:
    """The entries whose wording in force is overturned now, and was not before."""
    sql = "SELECT superseded IS NULL FROM wordings WHERE entry = ? ORDER BY id LIMIT 1"
    overturned = (entry.id for entry in game.entries if entry.wordings[0].superseded)
    return tuple(entry for entry in overturned if transaction.execute(sql, (entry,)).fetchone() == (1,))
