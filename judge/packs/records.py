"""What every reader returns: a pack of records, not yet joined to anything."""

import hashlib
import json
from dataclasses import dataclass, field, fields
from functools import cached_property

import msgspec

from judge.card import Card
from judge.model import Json, Source
from judge.packs.settings import Places
from judge.packs.summary import Summary

CARD_LIST = "card-list"
# The key of `Pack.settings` that marks a card list which the user insisted on.
FORCED = "forced"
# The one that says of exported rulings whether they have all their earlier texts, as in a backup.
WITH_HISTORY = "with_history"
CHOSEN_GAME = "default_game"
# The keys that say nothing about the game.
ABOUT_THE_PACK = ("format", "exported", "complete", "declares_sources", FORCED, WITH_HISTORY, CHOSEN_GAME)


@dataclass(frozen=True)
class Record:
    """One wording of one entry, with the fields of docs/packs.md.

    `source` is a source's id. An empty `name` leaves it to the importer to find the entry by its
    text; `slug` is then the start of the slug for a new one. `place` is `file:line`, for messages,
    and `lines` has the line of each name that the record refers to. `number` is a rule's number as
    printed, and `parent` is the `kind/slug` of the entry that it stands under. `date` is that of this entry
    alone, in a source that dates each one.

    An erratum is `whole` if its text is the card's whole text, and not a part or a description of the change.
    `old` is the text that it replaces, where its source gives that.
    """

    kind: str
    name: str
    text: str
    source: str
    slug: str = ""
    exact: bool = False
    parameter: str | None = None
    code: str | None = None
    set: str | None = None
    event: str | None = None
    topic: str | None = None
    more_topics: tuple[str, ...] = ()
    linked: bool = True
    also: tuple[str, ...] = ()
    about: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()
    see: tuple[str, ...] = ()
    supersedes: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    number: str | None = None
    parent: str | None = None
    page: int | None = None
    date: str | None = None
    whole: bool = True
    old: str | None = None
    place: str = field(default="", compare=False)
    lines: dict[str, int] = field(default_factory=dict, compare=False)

    @property
    def reference(self) -> str:
        """How other records name it, once it has a slug."""
        return f"{self.kind}/{self.slug}"

    @property
    def topics(self) -> tuple[str, ...]:
        return (self.topic, *self.more_topics) if self.topic else ()

    def place_of(self, name: str) -> str:
        return f"{self.place.rpartition(':')[0]}:{self.lines[name]}" if name in self.lines else self.place

    def as_json(self) -> Json:
        """Only the fields that are set, so that a field added later changes no revision's id."""
        return {name: value for name, unset in _UNSET.items() if (value := getattr(self, name)) != unset}

    @classmethod
    def from_json(cls, stored: Json) -> "Record":
        return msgspec.convert(stored, cls)


_UNSET = {each.name: each.default for each in fields(Record) if each.compare}


@dataclass(frozen=True)
class Revision:
    """One state of a ruling that a judge wrote down. Revisions are added, and never changed.

    `parents` are the ids of the revisions that it replaces. `time` is in UTC, and empty where it is not
    known. A removal keeps the last record. `undoes` is the id of a revision that this one takes back.

    A plain export leaves out the words that are no longer in force, and `stands_for` is then the id that the
    revision had with them. `rewrites` counts the texts up to this one, for a judge who lacks the others.
    """

    record: Record
    source: Source
    time: str = ""
    author: str | None = None
    parents: tuple[str, ...] = ()
    removed: bool = False
    undoes: str | None = None
    stands_for: str | None = None
    rewrites: int = field(default=0, compare=False)

    @cached_property
    def id(self) -> str:
        """A hash of what it holds, and so the same for every judge."""
        hashed = {name: value for name, value in self.as_json().items() if name != "rewrites"}
        return self.stands_for or hashlib.sha256(json.dumps(hashed, sort_keys=True).encode()).hexdigest()[:16]

    @property
    def has_words(self) -> bool:
        return bool(self.record.text)

    def adds_to(self, held: "Revision | None") -> bool:
        """Whether it is news to a judge who has `held` under its id."""
        return held is None or (self.has_words and not held.has_words)

    def without_words(self) -> "Revision":
        """Only its place among the others, and of a removal, who made it."""
        source = Source("house", "House rulings", authority="house")
        record = Record(self.record.kind, self.record.slug, "", source.id, self.record.slug)
        author = self.author if self.removed else None
        return Revision(record, source, self.time, author, self.parents, self.removed, stands_for=self.id)

    @property
    def short_id(self) -> str:
        return self.id[:7]

    @property
    def when(self) -> str:
        return f"{self.time[:16].replace('T', ' ')} UTC" if self.time else self.source.date or "undated"

    @property
    def label(self) -> str:
        return f"revision {self.short_id} ({', '.join(filter(None, [self.author, self.when]))})"

    def as_json(self) -> Json:
        source = {name: value for name, value in vars(self.source).items() if value is not None}
        given = {each.name: value for each in fields(self) if (value := getattr(self, each.name))}
        return given | {"record": self.record.as_json(), "source": source}

    @classmethod
    def from_json(cls, stored: Json) -> "Revision":
        return msgspec.convert(stored, cls)


@dataclass(frozen=True)
class Pack:
    """Everything read from one folder, document or card list.

    A document's reader names its sources by id, with an empty title and the date that the document
    states; the rest comes from the game's own pack. Cards belong to the source `card-list`.
    `settings` holds a folder's TOML tables. `warnings` says what could not be read, and `complete`
    is false for a document that was cut short. A pack with `faults` is not taken in; `places` has the
    `file:line` of each key of its tables. `summary` says what was made of a rulebook.

    A pack was `downloaded` if it came from its sources' own address. It `is_backup` if `judge export` wrote
    it and nobody has changed it since.
    """

    game: str
    sources: tuple[Source, ...] = ()
    records: tuple[Record, ...] = ()
    cards: tuple[Card, ...] = ()
    settings: Json = field(default_factory=dict)
    warnings: tuple[str, ...] = ()
    complete: bool = True
    faults: tuple[str, ...] = ()
    places: Places = field(default_factory=Places, compare=False)
    revisions: tuple[Revision, ...] = ()
    summary: Summary | None = field(default=None, compare=False)
    downloaded: bool = False
    is_backup: bool = field(default=False, compare=False)

    @property
    def is_document(self) -> bool:
        """Whether this is one edition of a rulebook or FAQ that was imported by its title."""
        return len(self.sources) == 1 and self.sources[0].is_document

    @property
    def defines_game(self) -> bool:
        """Whether this is a game's own pack, and not one that adds to a game."""
        return "title" in self.settings.get("game", {})

    @property
    def tables(self) -> Json:
        """The settings that are about the game, less its id and the sources."""
        tables = {key: each for key, each in self.settings.items() if key not in (*ABOUT_THE_PACK, "sources")}
        return {key: each for key, each in tables.items() if (key, each) != ("game", {"id": self.game})}

    @property
    def declares_sources(self) -> bool:
        """Whether its author wrote its table of sources. An export writes one for every pack."""
        exported = self.settings.get("exported") and not self.settings.get("declares_sources")
        return "sources" in self.settings and (self.defines_game or not exported)
