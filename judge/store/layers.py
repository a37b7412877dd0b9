"""What the user imported or wrote, kept as it was read. Nothing in it is ever deleted.

Where exports overlap, each revision is stored once, and counts while any import that had it is in force.
"""

import datetime
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import msgspec

from judge import paths
from judge.card import Card
from judge.errors import PackError
from judge.model import Json, Kind, Source
from judge.packs.folder import MANIFEST, read_pack
from judge.packs.records import Pack, Record, Revision
from judge.store.connecting import bundled_fingerprint, damaged
from judge.store.database import Database

if TYPE_CHECKING:
    import sqlite_utils

# What `writing` gives. Other parts only hand it back to the functions of the store.
Transaction: TypeAlias = "sqlite_utils.Database"

# What the column `pack` holds of a pack, and of its layer.
_STORED = ("sources", "records", "settings", "complete", "downloaded", "revisions")
_TIES = ("backup", "address", "includes", "repeats", "undone_after")
_LAYERS = """SELECT game, pack, CASE WHEN ? THEN cards ELSE '[]' END, name, id, imported_at, written,
             ifnull(undone_at, '') FROM layers WHERE ifnull(game = ?, 1) ORDER BY id"""


@dataclass(frozen=True)
class Layer:
    """One pack in a game's stack. `written` marks a ruling made with `judge ruling`.

    An import that was taken back has `undone_at`, and in `undone_after` the last layer's id at that time.
    It is kept, and counts for nothing. `backup` is the folder of the backup that it is one pack of, and
    `address` is where a plain export was downloaded.

    An export is stored less the revisions already held. It also had those with the ids in `repeats`, and all
    those of the layers in `includes`.
    """

    name: str
    pack: Pack
    id: int | None = None
    imported_at: str = ""
    written: bool = False
    undone_at: str = ""
    bundled: bool = False
    undone_after: int = 0
    backup: str = ""
    address: str = ""
    includes: Sequence[int] = ()
    repeats: Sequence[str] = ()

    def place_of(self, *keys: str) -> str:
        """Where a key of its tables stands, for a message."""
        return self.pack.places.of(*keys) or self.name


def bundled_games() -> list[str]:
    """Each has a folder in `data` that is named by its id."""
    return sorted(manifest.parent.name for manifest in Path(paths.bundled("data")).glob(f"*/{MANIFEST}"))


def bundled_layers(game: str | None = None) -> list[Layer]:
    """The bundled packs of one game, or of all."""
    root, fingerprint = Path(paths.bundled("data")), bundled_fingerprint()
    return [_read_bundled(root / each, fingerprint) for each in bundled_games() if game in (None, each)]


@cache
def _read_bundled(folder: Path, fingerprint: str) -> Layer:
    """Cached by `fingerprint`, so that a running program sees an edit."""
    pack = read_pack(folder, "utf-8")
    if pack.faults:
        raise PackError(list(pack.faults))
    return Layer(pack.game, pack, bundled=True)


def stored_layers(transaction: Transaction, game: str | None = None, cards: bool = True) -> list[Layer]:
    """Those of one game, or of all. Stored cards are slow to read, and can be left out."""
    return [_layer(*row) for row in transaction.execute(_LAYERS, (cards, game))]


def read_layers(database: Database, game: str | None = None) -> list[Layer]:
    """The stored layers, read outside a write. Those of one `game` come without their cards."""
    return [_layer(*row) for row in database.rows(_LAYERS, not game, game)]


def game_layers(transaction: Transaction, game: str, cards: bool = False) -> list[Layer]:
    """One game's bundled and stored layers."""
    return bundled_layers(game) + stored_layers(transaction, game, cards)


def add_layer(transaction: Transaction, layer: Layer) -> int:
    """Store `layer`, in place of the one with its id if it has one."""
    stored = {name: getattr(layer.pack, name) for name in _STORED}
    stored |= {name: value for name in _TIES if (value := getattr(layer, name))}
    row = {
        "id": layer.id,
        "game": layer.pack.game,
        "name": layer.name.encode(errors="replace").decode(),
        "imported_at": layer.imported_at or local_time(),
        "undone_at": layer.undone_at or None,
        "written": layer.written,
        "card_count": len(layer.pack.cards),
        "pack": json.dumps(stored, default=_as_json),
        "cards": json.dumps(layer.pack.cards, default=_as_json),
    }
    return transaction.table("layers").insert(row, replace=True).last_rowid or 0


def mark_undone(transaction: Transaction, layer: Layer, moment: str | None) -> None:
    """Take an import back, or without a `moment` bring it back."""
    sql = """UPDATE layers SET undone_at = ?,
             pack = json_set(pack, '$.undone_after', (SELECT max(id) FROM layers)) WHERE id = ?"""
    transaction.execute(sql, (moment, layer.id))


def local_time() -> str:
    return datetime.datetime.now().isoformat(timespec="seconds")


def _as_json(value: Source | Record | Revision | Card) -> Json:
    return vars(value) if isinstance(value, Source) else value.as_json()


def _layer(game: str, text: str, cards: str, name: str, number: int, *marks: Any) -> Layer:
    try:
        stored = json.loads(text)
        pack = msgspec.convert(stored | {"game": game}, Pack)
        pack = replace(pack, cards=tuple(map(Card.from_json, json.loads(cards))))
    except (ValueError, KeyError, TypeError, msgspec.ValidationError) as error:
        raise damaged("The database", f"import {number}, {name}, cannot be read") from error
    return Layer(name, pack, number, *marks, **{tie: stored[tie] for tie in _TIES if tie in stored})


def without_overlap(layer: Layer, earlier: Sequence[Layer], held: Mapping[str, Revision]) -> Layer:
    """`layer` less the revisions that are `held`, and with a note of which those were.

    The note names whole layers where it can, so that it stays short for an export that keeps growing.
    """
    offered = {revision.id for revision in layer.pack.revisions}
    repeats = offered & held.keys()
    covered: dict[int, Layer] = {}
    for other in (other for other in earlier if offered and other.pack.game == layer.pack.game):
        own = _own_ids(other)
        if other.written:
            repeats -= own
        elif other.id and own and own <= offered and covered.keys() >= set(other.includes):
            covered[other.id] = other
            repeats -= own
    includes = covered.keys() - {number for other in covered.values() for number in other.includes}
    return replace(layer, pack=_news(layer, held), includes=sorted(includes), repeats=sorted(repeats))


def less_outdated(layers: Sequence[Layer]) -> Iterator[Layer]:
    """Of the plain exports from one address only the latest counts. The others still say what is followed."""
    latest = {(each.pack.game, each.address): each for each in layers if not each.undone_at}
    for layer in layers:
        if layer.address and not layer.undone_at and latest[layer.pack.game, layer.address] is not layer:
            tables = Pack(layer.pack.game, settings=layer.pack.tables, complete=False)
            yield replace(layer, pack=tables, includes=(), repeats=())
            yield replace(layer, undone_at="outdated")
        else:
            yield layer


def ids_in_force(layers: Sequence[Layer]) -> set[str]:
    """The revisions that the layers in force have or had. A layer includes only earlier ones."""
    ids: set[str] = set()
    included: set[int] = set()
    for layer in reversed(layers):
        if not layer.undone_at or layer.id in included:
            ids |= _own_ids(layer)
            included.update(layer.includes)
    return ids


def _own_ids(layer: Layer) -> set[str]:
    return {*(revision.id for revision in layer.pack.revisions), *layer.repeats}


def _news(layer: Layer, held: Mapping[str, Revision]) -> Pack:
    revisions = tuple(each for each in layer.pack.revisions if each.adds_to(held.get(each.id)))
    pack = replace(layer.pack, revisions=revisions)
    is_only_entries = not (pack.complete or pack.declares_sources or pack.cards)
    if layer.address or not (pack.settings.get("exported") and is_only_entries):
        return pack
    repeated = {revision.record for revision in pack_rulings(pack) if revision.id in held}
    records = tuple(record for record in pack.records if record not in repeated)
    cited = {record.source for record in records}
    sources = tuple(source for source in pack.sources if source.id in cited)
    settings = {key: value for key, value in pack.settings.items() if key != "sources"}
    return replace(pack, records=records, sources=sources, settings=settings)


def pack_rulings(pack: Pack) -> Iterator[Revision]:
    """The house rulings among a pack's entries."""
    house = {source.id: source for source in pack.sources if source.authority == "house"}
    rulings = (record for record in pack.records if record.source in house and record.kind == Kind.RULING)
    return (Revision(record, house[record.source]) for record in rulings)
