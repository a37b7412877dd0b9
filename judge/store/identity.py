"""How a file is known as ours, which format it has, and whether it holds today's bundled packs."""

import datetime
import os
import sqlite3
import zlib

from judge import __version__, paths
from judge.errors import DatabaseError

APPLICATION_ID = 0x4A554447  # "JUDG"
FORMAT = 3
# Raised whenever the derived tables change, so that they are made anew.
_TABLES_VERSION = 15
# A file that lacks one of these is damaged.
TABLES = (
    *("layers", "meta", "games", "settings", "sources", "entries", "wordings", "wordings_fts", "links"),
    *("names", "questions", "sets", "cards", "formats", "bans", "preferences"),
)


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
