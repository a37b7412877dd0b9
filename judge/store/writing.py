"""Every write: one transaction that changes the layers and then calls `rebuild_game`.

The file is changed in place under SQLite's rollback journal, so a crash or a full disk leaves the
old state, and look-ups are held up only for the moment of the commit, or by a very large write.
"""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import sqlite_utils

from judge.store import connecting, schema
from judge.store.connecting import connect, damaged, explained, is_current
from judge.store.database import Database
from judge.store.derived.rebuilding import rebuild, rebuild_game
from judge.store.entries import LISTS
from judge.store.layers import Transaction

__all__ = ["open_database", "rebuild", "rebuild_game", "refresh", "writing"]

# A file up to this size is searched for damage before every write. That would make each write to a larger
# one slow, so there SQLite checks only the pages that the write meets.
CHECKED_BYTES = 16_000_000
_UNSPILLED_KILOBYTES = 40_000
_JSON_COLUMNS = {"settings": ("value",), "entries": LISTS, "cards": ("fields", "legality")}

# Threads queue here, since SQLite gives up on a writer that has waited long.
_TURN = threading.RLock()


@contextmanager
def writing(path: str) -> Iterator[Transaction]:
    """A transaction on the file at `path`, with its tables up to date."""
    with _TURN, explained(path), closing(connect(path)) as file, _transaction(file) as transaction:
        if not is_current(file, path):
            _update(transaction, path, backup=True)
        elif lost := set(connecting.TABLES).difference(transaction.table_names()):
            # An insert would make the table anew, and hide the loss of its rows.
            raise damaged(path, f"no such table: {min(lost)}")
        elif os.path.getsize(path) <= CHECKED_BYTES:
            _refuse_damaged_pages(transaction, path)
            _refuse_broken_json(transaction, path)
        yield transaction


def refresh(connection: sqlite3.Connection, path: str, backup: bool = True) -> list[str]:
    """Build an empty file, migrate an old one, or take in changed packs. Gives notices for the user."""
    with _transaction(connection) as transaction:
        # Another process may have done it while this one waited for the lock.
        return [] if is_current(connection, path) else _update(transaction, path, backup)


def open_database(path: str | os.PathLike[str]) -> Database:
    return Database(path, refresh)


def store_default_game(transaction: Transaction, game: str, unless_chosen: bool = False) -> None:
    """It is no rule, so no layer has it, and no undo."""
    row = {"key": "default_game", "value": game}
    transaction.table("preferences").insert(row, ignore=unless_chosen, replace=not unless_chosen)


@contextmanager
def _transaction(connection: sqlite3.Connection) -> Iterator[Transaction]:
    # Spilling to the file before the commit locks readers out for the rest of the write, so only a write
    # that would otherwise fill the memory does.
    connection.execute(f"PRAGMA cache_spill = -{_UNSPILLED_KILOBYTES}")
    connection.execute("PRAGMA cell_size_check = on")
    connection.execute("BEGIN IMMEDIATE")
    try:
        yield sqlite_utils.Database(connection, execute_plugins=False)
        connection.commit()
    finally:
        connection.rollback()


def _refuse_damaged_pages(transaction: Transaction, path: str) -> None:
    """Writing to a damaged file could spoil what can still be saved from it."""
    (verdict,) = transaction.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise damaged(path, verdict.splitlines()[-1])


def _refuse_broken_json(transaction: Transaction, path: str) -> None:
    for name, columns in _JSON_COLUMNS.items():
        if transaction.table(name).count_where(" OR ".join(f"NOT json_valid({each})" for each in columns)):
            raise damaged(path, f"a row of {name} cannot be read")


def _update(transaction: Transaction, path: str, backup: bool) -> list[str]:
    """Gives a notice for each thing that a house ruling has lost since the tables were last made."""
    version = connecting.format_of(transaction.conn, path)
    _refuse_damaged_pages(transaction, path)
    # A read-only file fails on these before any work is done.
    transaction.execute(f"PRAGMA application_id = {connecting.APPLICATION_ID}")
    transaction.execute(f"PRAGMA user_version = {connecting.FORMAT}")
    if backup and 0 < version < connecting.FORMAT:
        _back_up(path, f"{path}.format-{version}.bak")
    house = transaction.table("entries").rows_where("authority = 'house'", select="id, notes")
    old_notes = {row["id"]: row["notes"] for row in house}
    schema.MIGRATIONS.apply(transaction)
    schema.recreate_derived(transaction)
    transaction.table("meta").insert({"key": "bundled", "value": connecting.bundled_fingerprint()})
    return [
        f'The house ruling "{entry.name}" refers to {reference}, which is not held here. '
        "Point it elsewhere with `judge ruling edit --about`."
        for game in rebuild(transaction)
        for entry in game.entries
        for reference in game.lost.get(entry.id, ())
        if entry.id in old_notes and reference not in old_notes[entry.id]
    ]


def _back_up(path: str, backup: str) -> None:
    partial = Path(f"{backup}.partial")
    try:
        partial.unlink(missing_ok=True)
        with closing(connect(path)) as old, closing(connect(str(partial))) as copy:
            # The copy is of no use until it is whole, so it needs no journal.
            copy.execute("PRAGMA journal_mode = off")
            old.backup(copy)
        partial.replace(backup)
    finally:
        with suppress(OSError):
            partial.unlink()
