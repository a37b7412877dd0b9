"""The FTS5 table that `ask` ranks with. Each game has its own, so that one never shifts another's scores."""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from judge.store.database import Database

if TYPE_CHECKING:
    from judge.store.layers import Transaction

# What a stem counts for in a name, a heading, a sentence and a question.
COLUMN_WEIGHTS = (2.0, 0.5, 1.0, 0.5)
# With the game's id, the table's name. Ids hold only letters, digits and hyphens, so quotes are enough.
PREFIX = "profiles of "


class Profile(NamedTuple):
    """An entry as `ask` ranks it. Each name, sentence and question is its stems, joined by spaces.

    `headings` has the words of what a rule stands under, and `questions` has its phrasings too. `about` has
    the ids of what the entry decides or stands under. `cards` has each card that a ruling is on, as the stems
    of its title and its folded subtitle. `imported` is true of an entry that only the user's own documents
    and rulings hold. `event` is the folded name of a house ruling's event.
    """

    id: str
    authority: str
    imported: bool = False
    event: str = ""
    names: Sequence[str] = ()
    headings: str = ""
    sentences: Sequence[str] = ()
    questions: Sequence[str] = ()
    about: Sequence[str] = ()
    cards: Sequence[Sequence[str]] = ()

    @property
    def columns(self) -> tuple[str, str, str, str]:
        """Its words as the full-text index holds them."""
        names = " ".join([*self.names, *(title for title, _ in self.cards)])
        return names, self.headings, " ".join(self.sentences), " ".join(self.questions)

    @property
    def stems(self) -> list[str]:
        return " ".join(self.columns).split()


def write_index(transaction: "Transaction", game: str, profiles: Iterable[Profile]) -> dict[str, int]:
    """Gives each stem's weight. A stem tells more when few entries have it."""
    table, having, total = f'"{PREFIX}{game}"', Counter[str](), 0
    columns = "names, headings, sentences, questions, id UNINDEXED, profile UNINDEXED"
    transaction.execute(f"CREATE VIRTUAL TABLE {table} USING fts5 ({columns}, tokenize = 'ascii')")
    for each in profiles:
        row = (*each.columns, each.id, json.dumps(each))
        transaction.execute(f"INSERT INTO {table} VALUES (?, ?, ?, ?, ?, ?)", row)
        having.update(set(each.stems))
        total += 1
    return {stem: round(10 * math.log(1 + total / (count + 0.5))) for stem, count in sorted(having.items())}


def relevance(database: Database, game: str, stems: set[str]) -> dict[str, float]:
    """The BM25 score of every entry that has one of `stems`, as a share of the best, and best first."""
    table, query = f'"{PREFIX}{game}"', " OR ".join(f'"{stem}"' for stem in sorted(stems))
    sql = f"SELECT id, -bm25({table}, ?, ?, ?, ?) AS score FROM {table}(?) ORDER BY score DESC, rowid"
    rows = database.rows(sql, *COLUMN_WEIGHTS, query) if stems else []
    return {entry: score / rows[0][1] for entry, score in rows}


def read_profiles(database: Database, game: str, ids: Iterable[str]) -> list[Profile]:
    """The profiles with these ids, in the order of the packs."""
    sql = f'SELECT profile FROM "{PREFIX}{game}" WHERE id IN (SELECT value FROM json_each(?)) ORDER BY rowid'
    return [Profile(*json.loads(each)) for each in database.column(sql, json.dumps(list(ids)))]


def house_rulings_about(database: Database, ids: Sequence[str]) -> list[str]:
    sql = """SELECT e.id FROM links l JOIN entries e ON e.id = l.source WHERE l.relation = 'about'
             AND l.target IN (SELECT value FROM json_each(?)) AND +e.authority = 'house'"""
    return database.column(sql, json.dumps(ids))


def events_of(database: Database, game: str) -> list[str]:
    """The events that house rulings were made for."""
    sql = "SELECT DISTINCT event FROM entries WHERE game = ? AND authority = 'house' AND event NOT NULL"
    return sorted(database.column(sql, game))


def names_by_entry(database: Database, game: str) -> dict[str, list[tuple[str, int]]]:
    """The words and rank of each name that finds an entry."""
    names = defaultdict(list)
    sql = "SELECT entry, trim(words), rank FROM names WHERE +game = ? ORDER BY rowid"
    for entry, spaced, rank in database.rows(sql, game):
        names[entry].append((spaced, rank))
    return names
