"""The meaning model's vectors: a cache, keyed by the texts they were made from, that outlasts a rebuild."""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress

from judge.store.connecting import UnwritableError
from judge.store.database import Database


def passage_texts(database: Database, game: str) -> dict[str, list[str]]:
    """Each rule's name, its wordings that still hold, its phrasings and its common questions."""
    texts: dict[str, list[str]] = defaultdict(list)
    with database.snapshot():
        for entry, name, text, superseded in database.rows(
            """SELECT e.id, e.name, w.spelled, w.superseded FROM wordings w JOIN entries e ON e.id = w.entry
               WHERE w.id BETWEEN ? AND ? ORDER BY w.id""",
            *database.setting(game, "rows")["rules"],
        ):
            if entry not in texts:
                texts[entry] += [name, *database.setting(game, "phrasings").get(entry, ())]
            if not superseded:
                texts[entry].append(text)
        for entry, question in database.rows("SELECT entry, question FROM questions ORDER BY id"):
            if entry in texts:
                texts[entry].append(question)
    return texts


def read_vectors(database: Database, game: str) -> dict[str, bytes]:
    if not database.rows("SELECT 1 FROM sqlite_master WHERE name = 'vectors'"):
        return {}
    return dict(database.rows("SELECT key, vectors FROM vectors WHERE game = ?", game))


def write_vectors(path: str, game: str, vectors: Mapping[str, bytes]) -> None:
    """Replace a game's vectors. Where the file cannot be written, they are made again next time."""
    from judge.store.writing import writing

    with suppress(UnwritableError), writing(path) as transaction:
        table = transaction.table("vectors")
        table.delete_where("game = ?", [game])
        table.insert_all({"game": game, "key": key, "vectors": blob} for key, blob in vectors.items())
