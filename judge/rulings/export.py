"""What the user wrote or imported, written out as packs that `judge import` reads back the same."""

import json
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from judge.errors import InputError, JudgeError
from judge.files import replacing, replacing_file
from judge.model import Source
from judge.packs import archives
from judge.packs.folder import EXPORT_MARKER, pack_folders, read_pack
from judge.packs.records import CHOSEN_GAME, WITH_HISTORY, Pack
from judge.packs.writing import write_pack
from judge.store.database import Database
from judge.store.derived.merging import rulings_in
from judge.store.layers import Layer, less_outdated, read_layers
from judge.store.revisions import Lineage
from judge.text.counting import plural

_INSIST = "Nothing was changed. Give another name, or add --force to replace it."


@dataclass(frozen=True)
class Export:
    """What was written. `entries` counts wordings, and `packs` names their folders."""

    folder: str
    packs: tuple[str, ...]
    entries: int
    cards: int
    revisions: int = 0


def export(database: Database, place: Path, everything: bool = False, force: bool = False) -> Export:
    """Write the rulings to a folder or a zip file; with `everything`, each import too, in their order.

    One pack is written at the top, and several to numbered folders.
    """
    layers = read_layers(database)
    rulings = {game: rulings_in(game, layers) for game in dict.fromkeys(each.pack.game for each in layers)}
    packs = list(_imported_packs(layers)) if everything else []
    packs += filter(None, (_gathered(game, own.values(), everything) for game, own in rulings.items()))
    if not packs:
        lacking = "Nothing was written or imported here" if everything else "There are no house rulings"
        raise InputError(f"{lacking}, so there is nothing to export. `judge ruling add` writes a ruling.")
    if everything and (chosen := database.chosen_game()):
        packs[-1] = replace(packs[-1], settings=packs[-1].settings | {CHOSEN_GAME: chosen})
    width = len(str(len(packs)))
    names = [f"{number:0{width}}-{pack.game}" for number, pack in enumerate(packs, 1)] if packs[1:] else [""]
    with _replacing(place, force) as fresh:
        if not force:
            _refuse_loss(place.expanduser(), packs, rulings)
        for name, pack in zip(names, packs, strict=True):
            write_pack(pack, fresh / name)
    return Export(
        folder=str(place),
        packs=tuple(str(place / name) for name in names),
        entries=sum(len(pack.records) for pack in packs),
        cards=sum(len(pack.cards) for pack in packs),
        revisions=sum(len(pack.revisions) for pack in packs),
    )


@contextmanager
def _replacing(place: Path, force: bool) -> Iterator[Path]:
    """An empty folder to fill, which becomes the folder or the zip file at `place`."""
    if not _is_zip(place):
        with replacing(place, EXPORT_MARKER, force=force) as fresh:
            yield fresh
        return
    with replacing_file(place, force=force) as file:
        with replacing(folder := file.with_name("export"), EXPORT_MARKER) as fresh:
            yield fresh
        archives.write_archive(folder, file, str(place))


def _is_zip(place: Path) -> bool:
    return place.suffix.lower() == archives.SUFFIX and not place.expanduser().is_dir()


def _imported_packs(layers: Sequence[Layer]) -> Iterator[Pack]:
    """Each import as its own pack, since editions and dropped entries depend on their order."""
    for layer in less_outdated(layers):
        settings = {k: v for k, v in layer.pack.settings.items() if k not in (WITH_HISTORY, CHOSEN_GAME)}
        pack = replace(layer.pack, settings=settings, revisions=())
        if not layer.undone_at and (pack.records or pack.cards or pack.tables or pack.declares_sources):
            yield pack


def _gathered(game: str, held: Collection[Lineage], everything: bool) -> Pack | None:
    """One pack of rulings, as they stand and with their revisions. Two sources may have had the same id."""
    # A backup has a hand-written pack's rulings in that pack.
    lineages = [each for each in held if each.heads and (each.revised or not everything)]
    # A plain export names a game whose rulings have all gone, so that its followers lose them too.
    if not (lineages if everything else held):
        return None
    sources: dict[str, Source] = {}
    records = []
    for shown in filter(None, (lineage.shown for lineage in lineages)):
        record, source = shown.record, shown.source
        key = source.id if sources.setdefault(source.id, source) == source else f"{source.id}-{record.slug}"
        sources.setdefault(key, replace(source, id=key))
        records.append(replace(record, source=key))
    revised = (each.counted if everything else each.shared() for each in lineages if each.revised)
    revisions = tuple(revision for own in revised for revision in own)
    settings = {WITH_HISTORY: everything}
    return Pack(game, (*sources.values(),), tuple(records), (), settings, complete=False, revisions=revisions)


def _refuse_loss(place: Path, packs: Sequence[Pack], rulings: Mapping[str, Mapping[str, Lineage]]) -> None:
    """An earlier export may be the only copy of what it holds.

    A plain one may lose the words that the database keeps. A backup may lose nothing.
    """
    earlier = _packs_at(place)
    kept = list(packs)
    if not any(pack.settings.get(WITH_HISTORY) for pack in earlier):
        for game, own in rulings.items():
            kept += (Pack(game, revisions=tuple(lineage.known.values())) for lineage in own.values())
    if lost := Counter(what for what, *_ in set(_contents(earlier)) - set(_contents(kept))):
        counts = ", ".join(plural(count, what) for what, count in sorted(lost.items()))
        raise InputError(f"{place} holds an export with more than this one would: {counts}. {_INSIST}")


def _packs_at(place: Path) -> list[Pack]:
    with suppress(JudgeError):
        if _is_zip(place) and place.exists() and (data := place.read_bytes()):
            packs = [pack for _, pack in archives.read_archive(data, str(place))]
        else:
            packs = [read_pack(folder) for folder in pack_folders(place)]
        if not any(pack.faults for pack in packs):
            return packs
    raise InputError(f"{place} holds an export that cannot be read, and so may hold more. {_INSIST}")


def _contents(packs: Sequence[Pack]) -> Iterator[tuple[str, ...]]:
    """Each thing that the packs hold, after the word for its kind."""
    for pack in packs:
        for record in (*pack.records, *(each.record for each in pack.revisions if each.has_words)):
            yield "text", pack.game, json.dumps(replace(record, source="").as_json())
        yield from (("removal", each.id) for each in pack.revisions if each.removed)
        yield from (("card", pack.game, json.dumps(card.as_json(), sort_keys=True)) for card in pack.cards)
        yield from (("table", pack.game, json.dumps(table, sort_keys=True)) for table in pack.tables.items())
