"""The tables, which docs/reference.md describes.

Only the user's own need migrations. The derived ones are made anew when a release or a pack changes them.
"""

from dataclasses import replace

from sqlite_utils import Migrations

from judge.packs.stored import from_format_1
from judge.store.layers import Transaction, add_layer, stored_layers
from judge.store.question_index import PREFIX


def _texts(names: str) -> dict[str, type]:
    return dict.fromkeys(names.split(), str)


def _numbers(names: str) -> dict[str, type]:
    return dict.fromkeys(names.split(), int)


# A table's first column is its key.
DERIVED = {
    "meta": _texts("key value"),
    "games": _texts("id title card_digest") | _numbers("position"),
    "settings": _texts("game section value"),
    "sources": _numbers("key") | _texts("game id title date url authority"),
    "entries": _texts("id game kind name authority number parent topic parameter code set_code event")
    | _numbers("whole in_card_list page dropped position")
    | _texts("also cards notes topics old"),
    "wordings": _numbers("id source exact imported page outranked")
    | _texts("entry name text superseded number caution basis spelled folded"),
    "links": _numbers("id") | _texts("source target relation"),
    "names": _numbers("id rank") | _texts("key words game entry"),
    "questions": _numbers("id") | _texts("entry question answer model quote"),
    "sets": _numbers("id") | _texts("game code name"),
    "cards": _texts("id game code name subtitle set_code text fields legality")
    | _numbers("number set_id position"),
    "formats": _numbers("key") | _texts("game id title date source rules"),
    "bans": _numbers("id format") | _texts("code name card"),
}
# Beside these, every column `game` leads to `games`.
_FOREIGN_KEYS = {
    "entries": {"parent": "entries", "dropped": "sources"},
    "wordings": {"entry": "entries", "source": "sources"},
    "links": {"source": "entries", "target": "entries"},
    "names": {"entry": "entries"},
    "questions": {"entry": "entries"},
    "cards": {"id": "entries", "set_id": "sets"},
    "bans": {"format": "formats", "card": "cards"},
}
_INDEXES = (
    *("entries game kind position", "entries position", "entries parent", "wordings entry", "links source"),
    *("links target", "names key game", "questions entry", "cards position"),
)
SEARCHED = ("name", "spelled", "folded")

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


def recreate_derived(transaction: Transaction) -> None:
    """Leave the derived tables empty, whichever release made them."""
    transaction["current_text"].drop(ignore=True)
    indexes = [name for name in transaction.table_names(fts5=True) if name.startswith(PREFIX)]
    for name in (*indexes, "wordings_fts", *DERIVED):
        transaction.table(name).drop(ignore=True)
    for name, columns in DERIVED.items():
        leads = {"game": "games"} | _FOREIGN_KEYS.get(name, {})
        keys = [(column, leads[column], _key(leads[column])) for column in columns if column in leads]
        own = ("game", "section") if name == "settings" else _key(name)
        transaction.table(name).create(columns, pk=own, foreign_keys=keys)
    for name, *indexed in map(str.split, _INDEXES):
        transaction.table(name).create_index(indexed)
    transaction.table("wordings").enable_fts(SEARCHED, tokenize="porter unicode61 remove_diacritics 2")
    transaction.create_view("current_text", _CURRENT_TEXT)


def _key(table: str) -> str:
    return next(iter(DERIVED[table]))


# Release 1.0.0 did not record them, so each must be harmless where it is not needed. A new file takes all.
MIGRATIONS = Migrations("judge")


@MIGRATIONS(name="format 2")
def _keep_cards_apart(transaction: Transaction) -> None:
    """A write can then read a game's rules without reading its cards."""
    # SQLite reads through a long value to reach the columns after it, so the long ones come last.
    columns = _numbers("id") | _texts("game name imported_at undone_at") | _numbers("written card_count")
    transaction.table("layers").create(columns | _texts("pack cards"), pk="id", transform=True)
    transaction.execute(
        """UPDATE layers SET cards = json_extract(pack, '$.cards'), pack = json_remove(pack, '$.cards'),
           card_count = json_array_length(pack, '$.cards') WHERE cards IS NULL AND json_valid(pack)"""
    )


@MIGRATIONS(name="format 3")
def _rulings_as_revisions(transaction: Transaction) -> None:
    """Format 2 kept the rulings of format 1 as they were, and converted them whenever it read them."""
    for layer in stored_layers(transaction):
        if (pack := from_format_1(layer.pack)) != layer.pack:
            add_layer(transaction, replace(layer, pack=pack))


@MIGRATIONS(name="preferences")
def _add_preferences(transaction: Transaction) -> None:
    transaction.table("preferences").create(_texts("key value"), pk="key", if_not_exists=True)
