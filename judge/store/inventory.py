"""What a game holds, without its texts: its sources, its imports, and a line for each entry."""

import json
from dataclasses import dataclass
from typing import NamedTuple

from judge.model import Json, Source, id_kind
from judge.store.database import Database


@dataclass(frozen=True)
class LoadedSource:
    """One source and how many entries it has here. `get` says how to add its exact words."""

    game: str
    source: Source
    entries: int = 0
    exact: int = 0
    get: str | None = None
    remark: str | None = None

    def as_json(self) -> Json:
        counts = {"entries": self.entries, "exact": self.exact, "get": self.get, "remark": self.remark}
        return {"id": self.source.id, "game": self.game, **self.source.as_json(), **counts}


@dataclass(frozen=True)
class Import:
    number: int
    game: str
    name: str
    imported_at: str


def loaded_sources(database: Database, game: str) -> list[LoadedSource]:
    """A game's sources in the order of its packs, then any that can be imported and are not held.

    Each house ruling has a source of its own, so those of one day are counted together. So are all
    the entries of a source that dates each one, under its latest date.
    """
    with database.snapshot():
        declared = database.setting(game, "sources")
        rows = database.rows(
            """SELECT s.id, s.title, max(s.date), s.url, s.authority, count(DISTINCT w.entry),
               count(DISTINCT CASE WHEN w.exact THEN w.entry END)
               FROM sources s JOIN wordings w ON w.source = s.key WHERE s.game = ?
               GROUP BY CASE WHEN s.id IN (SELECT value FROM json_each(?)) THEN s.id
                   WHEN s.authority = 'house' THEN json_array(s.title, s.date) ELSE s.key END
               ORDER BY min(s.key)""",
            game,
            json.dumps([*database.setting(game, "dated_sources")]),
        )
    found = []
    for *cited, entries, exact in rows:
        table = declared.get(cited[0], {})
        found.append(
            LoadedSource(game, Source(*cited), entries, exact, _how_to_get(table), table.get("remark"))
        )
    held = {loaded.source.id for loaded in found}
    for key, table in declared.items():
        if table.get("importable") and key not in held:
            source = Source(key, table["title"], table.get("date"), table.get("url"), table["authority"])
            found.append(LoadedSource(game, source, get=_how_to_get(table), remark=table.get("remark")))
    return found


def imports(database: Database, undone: bool = False) -> list[Import]:
    sql = """SELECT id, game, name, imported_at FROM layers
             WHERE NOT written AND (undone_at IS NOT NULL) = ? ORDER BY id"""
    return [Import(*row) for row in database.rows(sql, undone)]


def _how_to_get(source: Json) -> str | None:
    if not source.get("importable"):
        return None
    if address := None if "save" in source else source.get("download") or source.get("url"):
        quoted = f'"{address}"' if "&" in address or "?" in address else address
        return f"judge import {quoted}"
    return f"Save {source.get('save', 'the document')}, then run: judge import FILE"


class CatalogueLine(NamedTuple):
    id: str
    name: str
    number: str | None
    parent: str | None
    topics: list[str]
    is_house: bool
    is_card_ruling: bool
    is_dropped: bool

    @property
    def kind(self) -> str:
        return id_kind(self.id)


def catalogue(database: Database, game: str) -> list[CatalogueLine]:
    """All but the card list, in the order of the game's packs."""
    rows = database.rows(
        """SELECT id, name, number, parent, topics, authority = 'house', kind = 'ruling' AND cards != '[]',
           dropped NOT NULL FROM entries WHERE game = ? AND NOT in_card_list ORDER BY position""",
        game,
    )
    return [
        CatalogueLine(entry, name, number, parent, json.loads(topics), *map(bool, marks))
        for entry, name, number, parent, topics, *marks in rows
    ]
