"""A game after merging and before linking: each entry with its wordings."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from judge.card import Card
from judge.model import Basis, Json, Kind, Source, id_kind, id_slug
from judge.packs.records import Pack, Record, Revision
from judge.store.layers import Layer
from judge.store.revisions import Lineage
from judge.text.checksums import checksum
from judge.text.symbols import Symbols


@dataclass(frozen=True)
class SourcedRecord:
    """A record with its source. Of two that are otherwise equal, the higher `order` is shown.

    `dropped` is the edition of its source that lacks the entry, where another source keeps it in force.
    `matches` says whether its exact words have their known checksum, and is None where none is known.
    """

    record: Record
    source: Source
    layer: Layer = field(compare=False)
    order: float = field(compare=False)
    card: Card | None = None
    dropped: Source | None = None
    basis: Basis = field(default=Basis.USER, compare=False)
    matches: bool | None = field(default=None, compare=False)

    @property
    def cited(self) -> Source:
        """Its source, with the record's own date where the source dates each one."""
        return replace(self.source, date=self.record.date) if self.record.date else self.source

    @property
    def precedence(self) -> tuple[int, str, bool, float]:
        return -self.source.rank, self.source.date or "", self.record.exact, self.order


@dataclass
class Draft:
    """An entry before it is linked. It keeps the name that it was first given."""

    id: str
    name: str
    wordings: list[SourcedRecord] = field(default_factory=list)
    dropped: Source | None = None

    @cached_property
    def kind(self) -> str:
        return id_kind(self.id)

    @property
    def slug(self) -> str:
        return id_slug(self.id)

    @property
    def card(self) -> Card | None:
        return self.wordings[0].card

    @property
    def current(self) -> list[SourcedRecord]:
        """The wordings less those that a later edition replaced, whose links and notes no longer hold."""
        latest: dict[tuple[str, bool], SourcedRecord] = {}
        for wording in self.wordings:
            latest.setdefault((wording.source.id, wording.record.exact), wording)
        return list(latest.values())

    def first(self, name: str) -> str | None:
        """A single field's value, from the foremost wording that has one."""
        return next((value for wording in self.wordings if (value := getattr(wording.record, name))), None)

    def every(self, name: str) -> tuple[str, ...]:
        """A repeated field's values, over all current wordings."""
        return tuple(dict.fromkeys(value for each in self.current for value in getattr(each.record, name)))


@dataclass
class Game:
    """`rulings` has, by slug, every ruling that a judge wrote or imported, the removed ones too.

    `documents` has each edition of each rulebook, with the slugs that its rules have now.
    """

    id: str
    settings: Json = field(default_factory=dict)
    drafts: dict[str, Draft] = field(default_factory=dict)
    rulings: dict[str, Lineage] = field(default_factory=dict)
    documents: list[Pack] = field(default_factory=list)

    @cached_property
    def revisions(self) -> dict[str, Revision]:
        """Those that count, by id."""
        return {revision.id: revision for lineage in self.rulings.values() for revision in lineage.counted}

    def has_checksum(self, record: Record) -> bool | None:
        """Whether the game's packs know these for the exact words of its source. None if they know none."""
        known = self.settings.get("checksums", {}).get(record.source, {}).get(record.reference)
        return checksum(record.text, self._symbols) in known.split() if known else None

    @cached_property
    def _symbols(self) -> Symbols:
        return Symbols(self.settings.get("symbols", {}))

    def is_in_conflict(self, entry: str) -> bool:
        lineage = self.rulings.get(id_slug(entry))
        return id_kind(entry) == Kind.RULING and bool(lineage and lineage.rivals)
