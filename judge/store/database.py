"""Reading the knowledge base. This uses `sqlite3` alone, so that a look-up starts quickly."""

import datetime
import json
import os
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from judge import paths
from judge.model import DEFAULT_GAME, Entry, Json, id_kind
from judge.store.connecting import Refresh, explained, open_current
from judge.store.entries import read_entries
from judge.text.names import fold
from judge.text.symbols import Symbols

if TYPE_CHECKING:
    from judge.store.formats import Format

# Around each matched word of a snippet. They are private-use characters, which no rule contains.
MATCH_START, MATCH_END = "\ue000", "\ue001"
SNIPPET_WORDS = 24

# The section of a game's settings in which the build leaves its formats, with every name resolved.
RESOLVED = "resolved_formats"

# How well a name stands for an entry: its own, another spelling, a card's name or subtitle alone, slang.
OWN, OTHER, TITLE, SUBTITLE, SLANG = range(5)

Value = TypeVar("Value")


class Name(NamedTuple):
    """A name that finds an entry. A lower `rank` stands for it better."""

    key: str
    entry: str
    name: str
    rank: int

    @property
    def kind(self) -> str:
        return id_kind(self.entry)


class NameMatch(NamedTuple):
    """A passage of an entry's wording, which is given by its position among the entry's wordings."""

    entry: str
    wording: int
    snippet: str


def game_names(game: str, table: Json) -> list[str]:
    return [name for name in (table["title"], game, *table.get("also", ())) if fold(name)]


class Database:
    """The knowledge base at `path`, which `refresh` builds or brings up to date. Threads may share it."""

    def __init__(self, path: str | os.PathLike[str] | None, refresh: Refresh) -> None:
        self.path = os.path.expanduser(path or paths.default_database())
        self._refresh, self._opened_on = refresh, datetime.date.today()
        self._connection = open_current(self.path, refresh)
        self._turn = threading.RLock()
        self._remembered: dict[tuple[str, ...], Any] = {}
        self._version = 0

    def close(self) -> None:
        with self._turn:
            self._connection.close()

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Reads inside this block all see one state, whatever another process writes meanwhile."""
        with self._turn, explained(self.path):
            if self._connection.in_transaction:
                yield
                return
            if (today := datetime.date.today()) != self._opened_on:
                # An edition may have come into force overnight.
                stale, self._connection = self._connection, open_current(self.path, self._refresh)
                stale.close()
                self._opened_on, self._version = today, 0
            self._connection.execute("BEGIN")
            try:
                version = self._connection.execute("PRAGMA data_version").fetchone()[0]
                if version != self._version:
                    self._remembered, self._version = {}, version
                yield
            finally:
                self._connection.rollback()

    def remembered(self, key: tuple[str, ...], read: Callable[[], Value]) -> Value:
        """What `read` gives, kept until the file changes."""
        with self.snapshot():
            if key not in self._remembered:
                self._remembered[key] = read()
            value: Value = self._remembered[key]
            return value

    def rows(self, sql: str, *parameters: object) -> list[Any]:
        """For the other modules of `store`."""
        with self.snapshot():
            return self._connection.execute(sql, parameters).fetchall()

    def column(self, sql: str, *parameters: object) -> list[Any]:
        return [value for (value,) in self.rows(sql, *parameters)]

    def documents(self, sql: str, *parameters: object) -> dict[str, Any]:
        """The rows of a key and a JSON value that `sql` selects, as one table."""
        with self.snapshot():
            return {key: json.loads(value) for key, value in self.rows(sql, *parameters)}

    def games(self, removed: bool = False) -> dict[str, Json]:
        """Each game's `[game]` table, by id. Those that were `removed` come only when asked for."""
        tables = self.documents(
            """SELECT g.id, ifnull(s.value, '{}') FROM games g
               LEFT JOIN settings s ON s.game = g.id AND s.section = 'game' ORDER BY g.position"""
        )
        return {key: {"title": key} | own for key, own in tables.items() if removed or not own.get("removed")}

    def game_called(self, name: str) -> str | None:
        """The held game with this id, title or other name."""
        games = self.games().items()
        return next((game for game, table in games if fold(name) in map(fold, game_names(game, table))), None)

    def chosen_game(self) -> str | None:
        return next(iter(self.column("SELECT value FROM preferences WHERE key = 'default_game'")), None)

    def default_game(self) -> str:
        """The first that is held of: JUDGE_GAME, the stored default, the initial one, and any other."""
        games, named = self.games(), self.game_called(os.environ.get("JUDGE_GAME", ""))
        choices = (named, self.chosen_game(), DEFAULT_GAME, *games)
        return next((game for game in choices if game and game in games), DEFAULT_GAME)

    def setting(self, game: str, section: str) -> Json:
        """One table of a game's packs, such as `sets`; empty if there is none."""
        sql = "SELECT section, value FROM settings WHERE game = ? AND section = ?"
        return self.remembered((game, section), lambda: self.documents(sql, game, section)).get(section) or {}

    def settings(self, game: str) -> Json:
        return self.documents("SELECT section, value FROM settings WHERE game = ?", game)

    def symbols(self, game: str) -> Symbols:
        return Symbols(self.setting(game, "symbols"))

    def formats(self, game: str) -> "tuple[Format, ...]":
        from judge.store.formats import Format

        with self.snapshot():
            stored = self.setting(game, RESOLVED).values()
            return self.remembered(("formats of", game), lambda: tuple(map(Format.from_stored, stored)))

    def kinds(self, game: str) -> list[str]:
        return self.column("SELECT DISTINCT kind FROM entries WHERE game = ?", game)

    def has_cards(self, game: str) -> bool:
        """Whether a card list is loaded. A pack may also give a few cards as entries."""
        sql = "SELECT 1 FROM entries WHERE game = ? AND kind = 'card' AND in_card_list LIMIT 1"
        return bool(self.rows(sql, game))

    def set_ids(self, game: str) -> list[str]:
        return self.column("SELECT DISTINCT set_code FROM entries WHERE game = ? AND set_code NOT NULL", game)

    def newest_date(self, game: str, kind: str, authority: str) -> str | None:
        """Of the sources that are in force by now."""
        sql = """SELECT max(s.date) FROM entries e JOIN wordings w ON w.entry = e.id
                 JOIN sources s ON s.key = w.source
                 WHERE e.game = ? AND e.kind = ? AND s.authority = ? AND s.date <= ?"""
        date: str | None = self.rows(sql, game, kind, authority, datetime.date.today().isoformat())[0][0]
        return date

    def entry(self, entry_id: str) -> Entry | None:
        return next(iter(self.entries([entry_id])), None)

    def entries(self, ids: Iterable[str]) -> list[Entry]:
        """The entries with these ids, in that order. An unknown id is left out."""
        wanted = list(dict.fromkeys(ids))
        found = {e.id: e for e in self._load("e.id IN (SELECT value FROM json_each(?))", json.dumps(wanted))}
        return [found[entry] for entry in wanted if entry in found]

    def entries_of(self, game: str, kind: str | None = None) -> list[Entry]:
        """A game's entries of one kind, or all but its card list, in the order of its packs."""
        if kind:
            return self._load("e.game = ? AND e.kind = ?", game, kind)
        return self._load("e.game = ? AND NOT e.in_card_list", game)

    def reworded_cards(self, game: str) -> list[Entry]:
        """The cards whose text a dated card list changed."""
        sql = """SELECT w.entry FROM wordings w JOIN sources s ON s.key = w.source WHERE w.id BETWEEN ? AND ?
                 GROUP BY w.entry HAVING count(DISTINCT w.text) > 1 AND max(s.date) NOT NULL"""
        return self.entries(self.column(sql, *self.setting(game, "rows")["cards"]))

    def named(self, game: str, keys: Sequence[str]) -> list[Name]:
        """The entries that these folded names find."""
        where = "n.key IN (SELECT value FROM json_each(?)) AND +n.game = ?"
        return self._names(where, json.dumps(keys), game)

    def numbered(self, game: str, number: str) -> list[str]:
        """The ids of the rules that have `number`, or last had it before they were dropped."""
        sql = "SELECT id FROM entries WHERE position BETWEEN ? AND ? AND lower(number) = ? ORDER BY position"
        return self.column(sql, *self._numbers(game), number)

    def once_numbered(self, game: str, number: str) -> list[str]:
        """The ids of the rules that had `number` in any edition."""
        sql = "SELECT DISTINCT entry FROM wordings WHERE id BETWEEN ? AND ? AND lower(number) = ?"
        return self.column(sql, *self._numbers(game), number)

    def named_in_part(self, game: str, starts: Sequence[str]) -> list[Name]:
        """The entries with a name that has a word beginning with each of `starts`."""
        where = "n.id BETWEEN ? AND ?" + " AND instr(n.words, ?)" * len(starts)
        return self._names(where, *self._numbers(game), *(f" {start}" for start in starts))

    def names_starting(self, game: str, start: str) -> list[str]:
        sql = """SELECT e.name FROM names n JOIN entries e ON e.id = n.entry
                 WHERE n.game = ? AND n.rank = ? AND n.key GLOB ? AND n.key IS NOT e.code
                 GROUP BY e.name ORDER BY min(e.kind = 'card'), e.name LIMIT 200"""
        return self.column(sql, game, OWN, f"{start}*")

    def name_keys(self, game: str, shortest: int, longest: int) -> list[str]:
        sql = "SELECT DISTINCT key FROM names WHERE id BETWEEN ? AND ? AND length(key) BETWEEN ? AND ?"
        return self.column(sql, *self._numbers(game), shortest, longest)

    def matches(self, game: str, query: str, cards: bool, limit: int) -> list[NameMatch]:
        """The rules, or else the cards, that match an FTS5 `query`, each by its foremost wording."""
        first, last = self.setting(game, "rows")["cards" if cards else "rules"]
        sql = f"""SELECT w.entry, w.id - (SELECT min(id) FROM wordings WHERE entry = w.entry), found.snippet
            FROM (SELECT rowid, rank, snippet(wordings_fts, 1, ?, ?, '…', {SNIPPET_WORDS}) AS snippet
                  FROM wordings_fts WHERE wordings_fts MATCH ? AND rank MATCH 'bm25(5, 1, 1)'
                  AND rowid BETWEEN ? AND ? ORDER BY rank LIMIT ?) found
            JOIN wordings w ON w.id = found.rowid ORDER BY found.rank, w.id"""
        rows = self.rows(sql, MATCH_START, MATCH_END, query, first, last, limit * 4)
        best: dict[str, NameMatch] = {}
        for match in map(NameMatch._make, rows):
            if match.entry not in best or match.wording < best[match.entry].wording:
                best[match.entry] = match
        return list(best.values())[:limit]

    def _names(self, where: str, *parameters: object) -> list[Name]:
        sql = f"""SELECT n.key, n.entry, e.name, n.rank FROM names n JOIN entries e ON e.id = n.entry
                  WHERE {where} ORDER BY n.rank, e.position"""
        return [Name(*row) for row in self.rows(sql, *parameters)]

    def _load(self, where: str, *parameters: object) -> list[Entry]:
        with self.snapshot():
            return read_entries(self._connection, where, parameters)

    def _numbers(self, game: str) -> tuple[int, int]:
        """The first and last number that a row of this game may have."""
        runs = self.setting(game, "rows")
        return (runs["rules"][0], runs["cards"][1]) if runs else (0, 0)
