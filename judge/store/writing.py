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

from judge.store import connecting, schema
from judge.store.connecting import connect, explained
from judge.store.database import Database
from judge.store.derived.rebuilding import rebuild, rebuild_game
from judge.store.migrating import migrate

__all__ = ["Transaction", "open_database", "rebuild", "rebuild_game", "refresh", "writing"]

# What `writing` gives. Other parts only hand it back to the functions of the store.
Transaction = sqlite3.Connection

# A file up to this size is searched for damage before every write. That would make each write to a larger
# one slow, so there SQLite checks only the pages that the write meets.
CHECKED_BYTES = 16_000_000
_UNSPILLED_KILOBYTES = 40_000

# Threads queue here, since SQLite gives up on a writer that has waited long.
_TURN = threading.RLock()


@contextmanager
def writing(path: str) -> Iterator[Transaction]:
    """A transaction on the file at `path`, with its tables up to date."""
    with _TURN, explained(path), closing(connect(path)) as connection, _transaction(connection):
        if not connecting.is_current(connection, path):
            _update(connection, path, backup=True)
        elif os.path.getsize(path) <= CHECKED_BYTES:
            _refuse_damaged_pages(connection, path)
            if table := schema.unreadable_table(connection):
                raise connecting.damaged(path, f"a row of {table} cannot be read")
        yield connection


def refresh(connection: sqlite3.Connection, path: str, backup: bool = True) -> list[str]:
    """Build an empty file, migrate an old one, or take in changed packs. Gives notices for the user."""
    with _transaction(connection):
        # Another process may have done it while this one waited for the lock.
        return [] if connecting.is_current(connection, path) else _update(connection, path, backup)


def open_database(path: str | os.PathLike[str]) -> Database:
    return Database(path, refresh)


def store_default_game(connection: sqlite3.Connection, game: str, unless_chosen: bool = False) -> None:
    """It is no rule, so no layer has it, and no undo."""
    if_held = "IGNORE" if unless_chosen else "REPLACE"
    connection.execute(f"INSERT OR {if_held} INTO preferences VALUES ('default_game', ?)", (game,))


@contextmanager
def _transaction(connection: sqlite3.Connection) -> Iterator[None]:
    # Spilling to the file before the commit locks readers out for the rest of the write, so only a write
    # that would otherwise fill the memory does.
    connection.execute(f"PRAGMA cache_spill = -{_UNSPILLED_KILOBYTES}")
    connection.execute("PRAGMA cell_size_check = on")
    connection.execute("BEGIN IMMEDIATE")
    try:
        yield
        connection.commit()
    finally:
        connection.rollback()


def _refuse_damaged_pages(connection: sqlite3.Connection, path: str) -> None:
    """Writing to a damaged file could spoil what can still be saved from it."""
    (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise connecting.damaged(path, verdict.splitlines()[-1])


def _update(connection: sqlite3.Connection, path: str, backup: bool) -> list[str]:
    version = connecting.format_of(connection, path)
    _refuse_damaged_pages(connection, path)
    # This changes nothing, but a read-only file fails on it before any work is done.
    connection.execute(f"PRAGMA user_version = {version}")
    if backup and 0 < version < connecting.FORMAT:
        _back_up(path, f"{path}.format-{version}.bak")
    # An entry's notes name what it had lost already.
    sql = "SELECT id, notes FROM entries WHERE authority = 'house'"
    noted = dict(connection.execute(sql)) if schema.columns_of(connection, "entries") else {}
    migrate(connection, version)
    schema.recreate_derived(connection)
    connection.execute("INSERT INTO meta VALUES ('bundled', ?)", (connecting.bundled_fingerprint(),))
    return [
        f'The house ruling "{entry.name}" refers to {reference}, which is not held here. '
        "Point it elsewhere with `judge ruling edit --about`."
        for game in rebuild(connection)
        for entry in game.entries
        for reference in game.lost.get(entry.id, ())
        if reference not in noted.get(entry.id, reference)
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
