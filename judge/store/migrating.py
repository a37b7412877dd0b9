"""The migrations between formats. Only `layers` needs them, since the other tables are made anew."""

import json
from collections.abc import Callable
from dataclasses import replace

from sqlite_utils import Database

from judge.packs.stored import from_format_1
from judge.store import identity
from judge.store.layers import add_layer, digest, stored_layers, unreadable


def migrate(database: Database, version: int) -> None:
    """Bring a file of format `version`, or an empty one, to the current format."""
    if not version:
        database.table("layers").create({"id": int}, pk="id")
    for step in range(version or 1, identity.FORMAT):
        MIGRATIONS[step](database)
    database.execute(f"PRAGMA application_id = {identity.APPLICATION_ID}")
    database.execute(f"PRAGMA user_version = {identity.FORMAT}")


def _keep_cards_apart(database: Database) -> None:
    """A write can then tell what changed, and read a game's rules, without reading its cards."""
    old = list(database.query("SELECT * FROM layers"))
    layers = database.table("layers")
    layers.drop()
    # SQLite reads through a long value to reach the columns after it, so the long ones come last.
    short = {"id": int, "game": str, "name": str, "imported_at": str, "undone_at": str, "written": bool}
    layers.create(short | {"card_count": int, "digest": str, "pack": str, "cards": str}, pk="id")
    for row in old:
        try:
            pack = json.loads(row["pack"])
            cards = pack.pop("cards")
        except (ValueError, KeyError, TypeError) as error:
            raise unreadable(row["id"], row["name"]) from error
        texts = {"pack": json.dumps(pack), "cards": json.dumps(cards)}
        layers.insert(row | texts | {"card_count": len(cards), "digest": digest(*texts.values())})


def _rulings_as_revisions(database: Database) -> None:
    """Format 2 kept the rulings of format 1 as they were, and converted them whenever it read them."""
    for layer in stored_layers(database.conn):
        if (pack := from_format_1(layer.pack)) != layer.pack:
            add_layer(database.conn, replace(layer, pack=pack))


# `MIGRATIONS[n]` turns format n into format n + 1.
MIGRATIONS: dict[int, Callable[[Database], None]] = {1: _keep_cards_apart, 2: _rulings_as_revisions}
