"""What `judge check` and an import's report ask of the file. Nothing is written."""

import os
import sqlite3
from contextlib import closing

from judge.model import Kind, what_it_does
from judge.store.connecting import FORMAT, connect, explained, format_of, in_memory
from judge.store.database import Database
from judge.store.derived.building import BuiltGame
from judge.store.layers import Layer, stored_layers
from judge.store.writing import refresh

# Each finds damaged pages, or rows of the derived tables that lead nowhere.
_DAMAGE = (
    "SELECT * FROM pragma_integrity_check WHERE integrity_check != 'ok'",
    """SELECT DISTINCT 'a row of ' || "table" || ' leads to a missing row of ' || parent
       FROM pragma_foreign_key_check""",
    "SELECT 'there is no wording for ' || id FROM entries WHERE id NOT IN (SELECT entry FROM wordings)",
)


def damage(database: Database) -> list[str]:
    return [detail for sql in _DAMAGE for (detail,) in database.rows(sql)]


def entry_count(database: Database) -> int:
    return int(database.rows("SELECT count(*) FROM entries")[0][0])


def layers_in_file(path: str) -> list[Layer]:
    """The stored layers, without making or upgrading the file."""
    if not os.path.exists(path):
        return []
    with explained(path), closing(connect(path)) as connection:
        if format_of(connection, path) == FORMAT:
            return stored_layers(connection)
    with closing(in_memory(path, refresh)) as migrated:
        return stored_layers(migrated)


def lost_questions(connection: sqlite3.Connection, game: BuiltGame) -> tuple[str, ...]:
    """The stored questions that rest on sure words now, and not in `game`, which is not yet written."""
    kept = {
        what_it_does(entry) for entry in game.entries if entry.kind == Kind.KEYWORD and entry.sure_wordings
    }
    for entry in (entry for entry in game.entries if entry.questions):
        sure = "\n".join(wording.text for wording in entry.sure_wordings)
        kept |= {each.question for each in entry.questions if all(quote in sure for quote in each.quotes)}
    sql = """SELECT q.question, q.quote, (
            SELECT group_concat(text, char(10)) FROM wordings
            WHERE entry = q.entry AND superseded IS NULL AND outranked IS NOT 1
        ) FROM questions q JOIN entries e ON e.id = q.entry WHERE e.game = ? ORDER BY q.id"""
    return tuple(
        question
        for question, quote, held in connection.execute(sql, (game.id,))
        if question not in kept and all(line in (held or "") for line in quote.split("\n"))
    )


def newly_superseded(connection: sqlite3.Connection, game: BuiltGame) -> tuple[str, ...]:
    """The entries whose wording in force is overturned now, and was not before."""
    sql = "SELECT superseded IS NULL FROM wordings WHERE entry = ? ORDER BY id LIMIT 1"
    overturned = (entry.id for entry in game.entries if entry.wordings[0].superseded)
    return tuple(entry for entry in overturned if connection.execute(sql, (entry,)).fetchone() == (1,))
