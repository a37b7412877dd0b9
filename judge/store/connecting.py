"""Opening the file: whether it is ours and up to date, and what to tell a judge when SQLite fails."""

import datetime
import json
import os
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

from judge import __version__, paths
from judge.errors import DatabaseError

# How long to wait for another process's write. Writes take a second or two.
WAIT_SECONDS = 30.0

# Builds or upgrades the file behind a connection, given its path and whether to keep a backup.
Refresh = Callable[[sqlite3.Connection, str, bool], object]

_PERMISSIONS = "Check its permissions and those of its folder, or name another file with --db."
_ADVICE = {
    **dict.fromkeys(("BUSY", "LOCKED"), "Another program is using it; try again when that has finished."),
    **dict.fromkeys(("FULL", "IOERR"), "Check that the disk has room."),
    **dict.fromkeys(("READONLY", "CANTOPEN", "PERM"), _PERMISSIONS),
}
# How SQLite's messages start when it was built without a feature.
_FEATURES = {
    "FTS5": ("no such module: fts5", "no such tokenizer"),
    "JSON": ("no such function: json", "no such table: json_"),
}
# SQLite reports these kinds of damage as it does a mistake in a query.
_DAMAGE = ("Could not decode to UTF-8", "vtable constructor failed", "invalid fts5 file format")
APPLICATION_ID = 0x4A554447  # "JUDG"
FORMAT = 3
# Raised whenever the derived tables change, so that they are made anew.
_TABLES_VERSION = 16
# A file that lacks one of these is damaged.
TABLES = (
    *("layers", "meta", "games", "settings", "sources", "entries", "wordings", "wordings_fts", "links"),
    *("names", "questions", "sets", "cards", "formats", "bans", "preferences"),
)


class UnwritableError(DatabaseError):
    """The file cannot be written just now. Look-ups go on without it."""


@contextmanager
def explained(path: str) -> Iterator[None]:
    try:
        yield
    except json.JSONDecodeError as error:
        raise damaged(path, "a row cannot be read") from error
    except sqlite3.Error as error:
        raise _explanation(path, error) from error


def _explanation(path: str, error: sqlite3.Error) -> DatabaseError:
    message, code = str(error), getattr(error, "sqlite_errorname", "_").split("_")[1]
    for feature, starts in _FEATURES.items():
        if message.lower().startswith(starts):
            return DatabaseError(
                f"This Python's SQLite ({sqlite3.sqlite_version}) was built without {feature}, which judge "
                f"needs. Nothing is wrong with {path}. Use another Python, such as the one from python.org."
            )
    lost_table = message.removeprefix("no such table: ").removeprefix("main.") in TABLES
    if code in ("CORRUPT", "NOTADB") or lost_table or message.startswith(_DAMAGE):
        return damaged(path, message)
    if code in _ADVICE:
        return UnwritableError(f"Cannot use {path}: {error}. Nothing was changed. {_ADVICE[code]}")
    if "closed database" in message:
        return DatabaseError(f"The knowledge base at {path} has been closed. Open it again.")
    return DatabaseError(
        f"SQLite {sqlite3.sqlite_version} refused a query on {path}: {error}. Nothing was changed. "
        "If `judge check` finds no fault in the file, please report this as a fault in judge."
    )


def connect(path: str) -> sqlite3.Connection:
    """A connection that starts no transaction by itself, for one thread at a time. It may make the file."""
    if os.path.isdir(path):
        example = os.path.join(path, "judge.db")
        raise DatabaseError(f"{path} is a folder. Name a database file, such as {example}.")
    if os.path.exists(path) and os.path.getsize(path) == 1:
        # SQLite would take a file of one byte for an empty one, and write over it.
        raise damaged(path, "file is not a database")
    # Where the folder cannot be made, SQLite says that it cannot open the file.
    with suppress(OSError):
        os.makedirs(os.path.dirname(os.path.abspath(path)), exist_ok=True)
    with explained(path):
        return sqlite3.connect(
            os.path.abspath(path), timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )


def open_current(path: str, refresh: Refresh) -> sqlite3.Connection:
    """A connection to up-to-date tables: the file's, or where it cannot be written, a copy's in memory."""
    with suppress(UnwritableError), explained(path), ExitStack() as on_failure:
        connection = on_failure.enter_context(closing(connect(path)))
        if not is_current(connection, path):
            refresh(connection, path, True)
        on_failure.pop_all()
        return connection
    return in_memory(path, refresh)


def in_memory(path: str, refresh: Refresh) -> sqlite3.Connection:
    """An up-to-date copy of the file, which is left as it is."""
    memory = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    with explained(path):
        if os.path.exists(path):
            with closing(connect(path)) as stored:
                # A read comes first because a backup would wait for a lock without end.
                stored.execute("BEGIN")
                stored.execute("SELECT 1 FROM sqlite_master").fetchall()
                stored.backup(memory)
        refresh(memory, path, False)
    return memory


def damaged(path: str, detail: str) -> DatabaseError:
    return DatabaseError(
        f"{path} is damaged or is not a judge database ({detail}), and was left as it is. "
        "Restore a backup, or move the file away and judge will build a new one."
    )


def format_of(connection: sqlite3.Connection, path: str) -> int:
    """The file's format, or 0 for an empty one. A file that is not ours to write is refused."""
    application, version, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if (application, version, tables) == (0, 0, 0):
        return 0
    if application != APPLICATION_ID:
        raise DatabaseError(
            f"{path} is another program's SQLite file, and was left as it is. Name another file with --db."
        )
    if version < 1:
        raise damaged(path, f"there is no format {version}")
    if version > FORMAT:
        raise DatabaseError(
            f"{path} is from a newer release of judge (format {version}; this one reads up to {FORMAT}), "
            "and was left as it is. Upgrade judge, or name another file with --db."
        )
    return int(version)


def is_current(connection: sqlite3.Connection, path: str) -> bool:
    """Whether the tables have today's packs, and show nothing as coming that is in force by now."""
    sql = """SELECT 1 FROM meta WHERE key = 'bundled' AND value = ? AND NOT EXISTS (
                 SELECT 1 FROM games CROSS JOIN settings ON game = id AND section = 'coming'
                 WHERE json_extract(settings.value, '$.from') <= ?)"""
    now = bundled_fingerprint(), datetime.date.today().isoformat()
    return format_of(connection, path) == FORMAT and bool(connection.execute(sql, now).fetchone())


def bundled_fingerprint() -> str:
    """Changes with the release and with any edit of a bundled pack, but not with where it is installed."""
    checksum = 0
    for folder, folders, names in os.walk(paths.bundled("data")):
        folders.sort()
        for name in sorted(names):
            with open(os.path.join(folder, name), "rb") as file:
                checksum = zlib.crc32(file.read(), checksum)
    return f"{__version__} {_TABLES_VERSION} {checksum:08x}"
