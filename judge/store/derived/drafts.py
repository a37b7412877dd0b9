"""A game after merging and before linking: each entry with its wordings, and the ways to refer to it."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property

from judge.card import Card
from judge.model import DEFINITIONS, Basis, Json, Kind, Source, id_kind, id_slug, kind_order, without_game
from judge.packs.records import Pack, Record, Revision
from judge.store.layers import Layer
from judge.store.revisions import Lineage
from judge.text.checksums import checksum
from judge.text.cited_rules import number_key
from judge.text.names import fold, without_parameter
from judge.text.spelling import Spellings
from judge.text.symbols import Symbols

_DOT_IN_A_NUMBER = re.compile(r"(?<=\d)\.(?=\d)")
# The names of these change with the card list or the edition, and an old one would mislead.
_ONE_NAME = ("card", "rule")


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
    def current(self) -> list[SourcedRecord]:
        """The wordings less those that a later edition replaced, whose links and notes no longer hold."""
        latest: dict[tuple[str, bool], SourcedRecord] = {}
        for wording in self.wordings:
            latest.setdefault((wording.source.id, wording.record.exact), wording)
        return list(latest.values())

    def first(self, name: str) -> str | None:
        """A single field's value, from the foremost wording that has one."""
        return next((value for wording in self.wordings if (value := getattr(wording.record, name))), None)

    def place(self, name: str) -> str | None:
        """Its `number` or `parent`. A rule's older editions may have stood elsewhere."""
        return getattr(self.wordings[0].record, name) if self.kind == Kind.RULE else self.first(name)

    @property
    def names(self) -> list[str]:
        """Its name, and then its other spellings."""
        spellings = [] if self.kind in _ONE_NAME else [wording.record.name for wording in self.wordings]
        return list(dict.fromkeys([self.name, *spellings, *self.every("also")]))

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

    def of_kind(self, *kinds: str) -> list[Draft]:
        return [draft for draft in self.drafts.values() if draft.kind in kinds]

    def is_in_conflict(self, entry: str) -> bool:
        lineage = self.rulings.get(id_slug(entry))
        return id_kind(entry) == Kind.RULING and bool(lineage and lineage.rivals)


class Directory:
    """A game's entries by the names, ids and numbers that packs and documents use for them."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._named: dict[str, list[Draft]] = defaultdict(list)
        for draft in sorted(game.drafts.values(), key=lambda draft: kind_order(draft.kind)):
            for key in dict.fromkeys(map(_name_key, draft.names)):
                self._named[key].append(draft)

    def named(self, name: str, *kinds: str) -> list[Draft]:
        return [draft for draft in self._named.get(_name_key(name), ()) if not kinds or draft.kind in kinds]

    def resolve(self, reference: str) -> Draft | None:
        """The entry meant by an id, a `kind/slug` or a name, which may carry its parameter."""
        if draft := self._game.drafts.get(reference) or self._game.drafts.get(f"{self._game.id}/{reference}"):
            return draft
        named = self.named(reference) or self.named(without_parameter(reference), "keyword")
        return next(iter(named or self._renamed(reference)), None)

    def numbered(self, key: str, source: str, date: str | None = None) -> Draft | None:
        """The rule with exactly this number: that of `source`, or the only one of highest authority.

        Another source means the rule that had the number on its own `date`.
        """
        found = self.numbers.get(key, [])
        if own := [draft for draft in found if draft.wordings[0].source.id == source]:
            return own[0]
        found = (self._numbered_on(key, date) if date else []) or found
        best = min((draft.wordings[0].source.rank for draft in found), default=0)
        found = [draft for draft in found if draft.wordings[0].source.rank == best]
        return found[0] if len(found) == 1 else None

    def _numbered_on(self, key: str, date: str) -> list[Draft]:
        """The rules with this number in each book's edition of `date`, or in its oldest if all are later."""
        found = []
        for editions in self._editions.values():
            edition = max((each for each in editions if each <= date), default=min(editions))
            found += editions[edition].get(key, [])[:1]
        return found

    @cached_property
    def _editions(self) -> dict[str, dict[str, dict[str, list[Draft]]]]:
        """The rules by book, then by the date of its edition, then by number."""
        books: dict[str, dict[str, dict[str, list[Draft]]]] = {}
        for draft in self._game.of_kind(Kind.RULE):
            for wording in draft.wordings:
                edition = books.setdefault(wording.source.id, {}).setdefault(wording.source.date or "", {})
                edition.setdefault(number_key(wording.record.number or ""), []).append(draft)
        return books

    @cached_property
    def numbers(self) -> dict[str, list[Draft]]:
        """The entries in force that have each number, rules before sections. A keyword's is its heading's."""
        numbers: dict[str, list[Draft]] = defaultdict(list)
        for draft in sorted(self._game.drafts.values(), key=lambda draft: draft.kind != Kind.RULE):
            is_numbered = draft.wordings and not draft.dropped and draft.kind != Kind.KEYWORD
            if is_numbered and (number := draft.wordings[0].record.number):
                numbers[number_key(number)].append(draft)
        return dict(numbers)

    def unknown(self, reference: str) -> str:
        hint = self._spellings.hint(reference) or " Check the name, or add the entry."
        return f'there is no entry "{reference}".{hint}'

    def _renamed(self, reference: str) -> list[Draft]:
        """The entry that keeps the old slug of a `kind/slug` among its other names."""
        kind, _, slug = reference.removeprefix(f"{self._game.id}/").partition("/")
        if not slug or kind in _ONE_NAME:
            return []
        return self.named(slug, kind) or (self.named(slug, *DEFINITIONS) if kind in DEFINITIONS else [])

    @cached_property
    def _spellings(self) -> Spellings:
        """What a reference may say. Kept, as a pack may have thousands of faults."""
        drafts = [draft for draft in self._game.drafts.values() if draft.kind != Kind.CARD]
        return Spellings(name for draft in drafts for name in (without_game(draft.id), *draft.names))


def _name_key(name: str) -> str:
    """Folding alone would make one name of 1.11 and 11.1."""
    return fold(_DOT_IN_A_NUMBER.sub("dot", name) if "." in name else name)
