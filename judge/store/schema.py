"""The tables that are worked out from the layers and the bundled packs. docs/reference.md describes them.

They need no migration: a release or a pack that changes them makes them anew.
"""

import sqlite3

from judge.store import question_index
from judge.store.entries import LISTS

DERIVED = {
    "meta": "key TEXT PRIMARY KEY, value TEXT",
    "games": "id TEXT PRIMARY KEY, title TEXT, position INTEGER, card_digest TEXT",
    "settings": "game TEXT REFERENCES games(id), section TEXT, value TEXT, PRIMARY KEY (game, section)",
    "sources": """key INTEGER PRIMARY KEY, game TEXT REFERENCES games(id), id TEXT, title TEXT, date TEXT,
        url TEXT, authority TEXT""",
    "entries": """id TEXT PRIMARY KEY, game TEXT REFERENCES games(id), kind TEXT, name TEXT, authority TEXT,
        number TEXT, parent TEXT REFERENCES entries(id), topic TEXT, parameter TEXT, code TEXT, set_code TEXT,
        event TEXT, also TEXT, cards TEXT, notes TEXT, topics TEXT, whole INTEGER, old TEXT,
        in_card_list INTEGER, page INTEGER, dropped INTEGER REFERENCES sources(key), position INTEGER""",
    "wordings": """id INTEGER PRIMARY KEY, entry TEXT REFERENCES entries(id), name TEXT, text TEXT,
        exact INTEGER, source INTEGER REFERENCES sources(key), superseded TEXT, imported INTEGER, number TEXT,
        page INTEGER, caution TEXT, outranked INTEGER, basis TEXT, spelled TEXT, folded TEXT""",
    "links": """id INTEGER PRIMARY KEY, source TEXT REFERENCES entries(id),
        target TEXT REFERENCES entries(id), relation TEXT""",
    "names": """id INTEGER PRIMARY KEY, key TEXT, words TEXT, game TEXT REFERENCES games(id),
        entry TEXT REFERENCES entries(id), rank INTEGER""",
    "questions": """id INTEGER PRIMARY KEY, entry TEXT REFERENCES entries(id), question TEXT, answer TEXT,
        model TEXT, quote TEXT""",
    "sets": "id INTEGER PRIMARY KEY, game TEXT REFERENCES games(id), code TEXT, name TEXT",
    "cards": """id TEXT PRIMARY KEY REFERENCES entries(id), game TEXT REFERENCES games(id), code TEXT,
        name TEXT, subtitle TEXT, set_code TEXT, number INTEGER, text TEXT, fields TEXT,
        set_id INTEGER REFERENCES sets(id), position INTEGER""",
    "formats": """key INTEGER PRIMARY KEY, game TEXT REFERENCES games(id), id TEXT, title TEXT, date TEXT,
        source TEXT, rules TEXT""",
    "bans": """id INTEGER PRIMARY KEY, format INTEGER REFERENCES formats(key), code TEXT, name TEXT,
        card TEXT REFERENCES cards(id)""",
}
# The column that numbers a table's rows.
NUMBERED_BY = {
    **dict.fromkeys(("wordings", "links", "names", "questions", "sets", "bans"), "id"),
    **dict.fromkeys(("sources", "formats"), "key"),
    **dict.fromkeys(("entries", "cards"), "position"),
}
SEARCHED = "name, spelled, folded"
_SEARCH_OPTIONS = "tokenize='porter unicode61 remove_diacritics 2', content=[wordings]"
_INDEXES = (
    *("entries (game, kind, position)", "entries (position)", "entries (parent)", "wordings (entry)"),
    *("links (source)", "links (target)", "names (key, game)", "questions (entry)", "cards (position)"),
)
_JSON = {"settings": ("value",), "entries": LISTS, "cards": ("fields",)}

# An entry's first wording is the one in force.
# Of a card's errata, the one of highest authority holds, then the latest, then that of its own printing,
# then the last to be imported.
_CURRENT_TEXT = """
SELECT entries.id, entries.name, coalesce((
    SELECT wordings.text FROM links
    JOIN wordings ON wordings.id = (SELECT min(id) FROM wordings WHERE entry = links.source)
    JOIN sources ON sources.key = wordings.source
    WHERE entries.kind = 'card' AND links.target = entries.id AND links.relation IN ('printing', 'reprint')
    ORDER BY sources.authority != 'official', sources.authority = 'house', wordings.superseded IS NOT NULL,
        sources.date DESC, links.relation, links.id DESC
    LIMIT 1
), own.text) AS text
FROM entries JOIN wordings own ON own.id = (SELECT min(id) FROM wordings WHERE entry = entries.id)
"""


def columns_of(connection: sqlite3.Connection, table: str) -> list[str]:
    return [name for (name,) in connection.execute("SELECT name FROM pragma_table_info(?)", (table,))]


def unreadable_table(connection: sqlite3.Connection) -> str | None:
    """A table with a row whose JSON is broken."""
    for name, columns in _JSON.items():
        broken = " OR ".join(f"NOT json_valid({column})" for column in columns)
        if connection.execute(f"SELECT 1 FROM {name} WHERE {broken}").fetchone():
            return name
    return None


def recreate_derived(connection: sqlite3.Connection) -> None:
    """Leave the derived tables empty, whichever release made them."""
    connection.execute("DROP VIEW IF EXISTS current_text")
    sql = "SELECT name FROM sqlite_master WHERE name GLOB ? AND sql LIKE 'CREATE VIRTUAL%'"
    indexes = [name for (name,) in connection.execute(sql, (f"{question_index.PREFIX}*",))]
    for name in (*indexes, "wordings_fts", *DERIVED):
        connection.execute(f'DROP TABLE IF EXISTS "{name}"')
    for name, columns in DERIVED.items():
        connection.execute(f"CREATE TABLE {name} ({columns})")
    for number, index in enumerate(_INDEXES):
        connection.execute(f"CREATE INDEX derived_{number} ON {index}")
    connection.execute(f"CREATE VIRTUAL TABLE wordings_fts USING FTS5 ({SEARCHED}, {_SEARCH_OPTIONS})")
    connection.execute(f"CREATE VIEW current_text AS {_CURRENT_TEXT}")
