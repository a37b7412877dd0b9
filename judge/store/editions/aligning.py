"""Gives every edition of a rule the id that it has in the newest, so that its wordings are one entry.

This is worked out from the layers at each merge, and so holds in whatever order they were imported.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count, groupby

from judge import limits
from judge.model import DEFINITIONS, Entry, Source, without_game
from judge.packs.records import Pack, Record
from judge.store.editions.matching import partners
from judge.store.layers import Layer

_PINNED = re.compile(r"^([\w-]+/[\w-]+)@[\d-]+$")


@dataclass(frozen=True)
class Aligned:
    """`dropped` has the first edition that lacks an entry, by its source's id and its `kind/slug`.

    `moves` has the present `kind/slug` for each `kind/slug@mark` of an older edition.
    """

    layers: list[Layer]
    dropped: dict[tuple[str, str], Source] = field(default_factory=dict)
    moves: dict[str, str] = field(default_factory=dict)

    def followed(self, record: Record) -> Record:
        """A ruling about a rule of one edition stays with that rule when its number changes."""
        about = (self.moves.get(each) or _PINNED.sub(r"\1", each) for each in record.about)
        return replace(record, about=tuple(about)) if "@" in "".join(record.about) else record


def edition_marks(packs: Sequence[Pack]) -> dict[int, str]:
    """What stands for each edition after an `@`: its date or 0, and `--2` for a second copy of one date."""
    marks: dict[int, str] = {}
    for places in editions_of(packs).values():
        for date, copies in groupby(places, key=lambda place: packs[place].sources[0].date or "0"):
            marks |= {place: f"{date}--{n}" if n > 1 else date for n, place in enumerate(copies, 1)}
    return marks


def pinning(layers: Iterable[Layer]) -> Callable[[Entry], str]:
    """How a ruling names the entry that it is about. For a rulebook's rule, that includes the edition."""
    packs = [layer.pack for layer in layers if not layer.undone_at]
    sources = ((packs[place].sources[0], mark) for place, mark in edition_marks(packs).items())
    marks = {(source.id, source.date): mark for source, mark in sources}

    def pinned(entry: Entry) -> str:
        mark = entry.kind not in DEFINITIONS and marks.get((entry.source.id, entry.source.date))
        return without_game(entry.id) + (f"@{mark}" if mark else "")

    return pinned


def aligned(layers: Iterable[Layer]) -> Aligned:
    """One game's `layers`, with copies in place of the older editions of each document."""
    result = Aligned(list(layers))
    packs = [layer.pack for layer in result.layers]
    marks = edition_marks(packs)
    for source, places in editions_of(packs).items():
        lineages = _lineages({place: packs[place] for place in places}) if places[1:] else {}
        for place in places[:-1]:
            now = {each.references[place]: key for key, each in lineages.items() if place in each.references}
            result.moves.update({f"{old}@{marks[place]}": new for old, new in now.items()})
            # Each record keeps its own number.
            records = (moved(r, now, name=lineages[now[r.reference]].last.name) for r in packs[place].records)
            copy = replace(packs[place], records=tuple(records))
            result.layers[place] = replace(result.layers[place], pack=copy)
        result.dropped.update({(source, key): each.dropped for key, each in lineages.items() if each.dropped})
    return result


def moved(record: Record, places: dict[str, str], name: str = "") -> Record:
    """`places` has the new `kind/slug` for any that changes: its own, or its parent's."""
    kind, _, slug = places.get(record.reference, record.reference).partition("/")
    parent = places.get(record.parent or "", record.parent)
    return replace(record, kind=kind, slug=slug, parent=parent, name=name or record.name)


def editions_of(packs: Sequence[Pack]) -> dict[str, list[int]]:
    """The places of each document's editions, oldest first. Of one date, the later import is newer."""
    places: dict[str, list[int]] = defaultdict(list)
    documents = [place for place, pack in enumerate(packs) if pack.is_document]
    for place in sorted(documents, key=lambda place: packs[place].sources[0].date or ""):
        places[packs[place].sources[0].id].append(place)
    return places


@dataclass
class _Lineage:
    """One rule: its latest record, and its `kind/slug` in each edition, by that one's place in the layers."""

    last: Record
    references: dict[int, str] = field(default_factory=dict)
    dropped: Source | None = None


def _lineages(editions: dict[int, Pack]) -> dict[str, _Lineage]:
    """Each by the `kind/slug` of its entry."""
    alive: list[_Lineage] = []
    dropped: list[_Lineage] = []
    for place, pack in editions.items():
        pairs = partners([lineage.last for lineage in alive], pack.records)
        carried = []
        for at, record in enumerate(pack.records):
            lineage = alive[pairs[at]] if at in pairs else _Lineage(record)
            lineage.last, lineage.references[place] = record, record.reference
            carried.append(lineage)
        taken = {record.reference for record in pack.records}
        for lineage in (lineage for lineage in alive if place not in lineage.references):
            lineage.dropped = pack.sources[0] if pack.complete or lineage.last.reference in taken else None
            (dropped if lineage.dropped else carried).append(lineage)
        alive = carried
    found: dict[str, _Lineage] = {}
    for lineage in (*alive, *reversed(dropped)):
        if lineage.last.kind in DEFINITIONS and (newer := found.get(lineage.last.reference)):
            newer.references = lineage.references | newer.references
        else:
            found[next(key for key in _references(lineage) if key not in found)] = lineage
    return found


def _references(lineage: _Lineage) -> Iterator[str]:
    """Its own, and then others, as a dropped rule gives way to the one that now has its number."""
    yield lineage.last.reference
    date = f"-{lineage.dropped.date}" if lineage.dropped and lineage.dropped.date else ""
    for turn in count(1):
        ending = f"-dropped{date}" if turn == 1 else f"-dropped{date}-{turn}"
        slug = lineage.last.slug[: limits.SLUG_CHARACTERS - len(ending)].rstrip("-")
        yield f"{lineage.last.kind}/{slug}{ending}"
