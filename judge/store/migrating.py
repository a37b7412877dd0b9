"""The migrations between formats. Only `layers` needs them, since the other tables are made anew."""

import json
import sqlite3
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from judge.packs.stored import from_format_1
from judge.store import connecting
from judge.store.layers import add_layer, digest, stored_layers, unreadable

if TYPE_CHECKING:
    from sqlite_utils import Database

# SQLite reads through a long value to reach the columns after it, so the long ones come last.
_LAYERS = """CREATE TABLE layers (id INTEGER PRIMARY KEY, game TEXT, name TEXT, imported_at TEXT,
    undone_at TEXT, written INTEGER, card_count INTEGER, digest TEXT, pack TEXT, cards TEXT)"""


def migrate(connection: sqlite3.Connection, version: int) -> None:
    """Bring a file of format `version`, or an empty one, to the current format."""
    if not version:
        connection.execute(_LAYERS)
    for step in range(version, connecting.FORMAT) if version else ():
        # Loading this would be a fifth of every write.
        from sqlite_utils import Database

        MIGRATIONS[step](Database(connection, execute_plugins=False))
    connection.execute("CREATE TABLE IF NOT EXISTS preferences (key TEXT PRIMARY KEY, value TEXT)")
    connection.execute(f"PRAGMA application_id = {connecting.APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {connecting.FORMAT}")


def _keep_cards_apart(database: "Database") -> None:
    """A write can then tell what changed, and read a game's rules, without reading its cards."""
    old = list(database.query("SELECT * FROM layers"))
    database.table("layers").drop()
    database.execute(_LAYERS)
    for row in old:
        try:
            pack = json.loads(row["pack"])
            cards = pack.pop("cards")
        except (ValueError, KeyError, TypeError) as error:
            raise unreadable(row["id"], row["name"]) from error
        texts = {"pack": json.dumps(pack), "cards": json.dumps(cards)}
        counted = {"card_count": len(cards), "digest": digest(*texts.values())}
        database.table("layers").insert(row | texts | counted)


def _rulings_as_revisions(database: "Database") -> None:
    """Format 2 kept the rulings of format 1 as they were, and converted them whenever it read them."""
    for layer in stored_layers(database.conn):
        if (pack := from_format_1(layer.pack)) != layer.pack:
            add_layer(database.conn, replace(layer, pack=pack))


# `MIGRATIONS[n]` turns format n into format n + 1.
MIGRATIONS: dict[int, Callable[["Database"], None]] = {1: _keep_cards_apart, 2: _rulings_as_revisions}
