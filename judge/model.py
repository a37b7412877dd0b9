"""Entries, with their wordings and sources: the values that every part shares."""

import datetime
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from judge.card import Card

DEFAULT_GAME = "dice-masters"

# Highest first.
AUTHORITIES = ("official", "community", "house")


class Kind(StrEnum):
    """The kinds of entry that mean something to the code. A pack may add others, which stay plain words."""

    KEYWORD = "keyword"
    TERM = "term"
    ERRATUM = "erratum"
    RULING = "ruling"
    EFFECT = "effect"
    PROCEDURE = "procedure"
    RULE = "rule"
    SECTION = "section"
    CARD = "card"


class Basis(StrEnum):
    """Why an imported text is taken for its source's."""

    ADDRESS = "address"
    CHECKSUMS = "checksums"
    USER = "user"


# The order in which kinds are listed. The others follow these, and cards come last.
KINDS = (Kind.KEYWORD, Kind.TERM, Kind.ERRATUM, Kind.RULING, Kind.EFFECT)

# The kinds that define a word, and so are linked wherever a text uses it.
DEFINITIONS = (Kind.KEYWORD, Kind.TERM)

# The start of the id of every source that was imported by its title.
DOCUMENT = "document-"
# And of every answer that was read from a forum thread.
ANSWER = "answer-"
# The start of the slug of a table's ruling on a card, which has no title of its own.
CARD_RULING = "on-card-"

# How the slug and the source's id start, for a judge's own ruling and for someone else's entered by hand.
HOUSE = "house-"
BY_HAND = "by-hand-"

# How the notes start that say of an entry that it does not simply hold.
DROPPED_NOTE, CONFLICT_NOTE, COMING_NOTE = "Dropped:", "Conflict, not settled:", "Coming:"

# Who wrote the answers of the bundled packs.
UNNAMED_MODEL = "a language model"

# A wording adds to others when it has this many longer words that they lack, or a fifth of its own.
_ADDED_WORDS = 5

# How a ruling reaches a card that its source does not name outright.
_CAVEATS = {
    "namesake": "issued for a card of this name, which may be another",
    "card-reprint": "ruled on another printing",
    "card-namesake": "ruled on a card of this name with other text",
    "card-name": "ruled on this name, with no subtitle",
}

Json = dict[str, Any]


def attributes(value: object, *names: str) -> Json:
    """Those attributes of `value` that go into JSON as they are."""
    return {name: getattr(value, name) for name in names}


def is_written_ruling(entry: str) -> bool:
    """Whether this is the id of a ruling that a judge wrote or entered by hand."""
    return bool(re.search(rf"/ruling/(?:{HOUSE}|{BY_HAND})(?:.*-)?[0-9a-f]{{6}}$", entry))


def id_kind(entry_id: str) -> str:
    """The kind in an id, which is `game/kind/slug`."""
    return entry_id.split("/")[1]


def id_slug(entry_id: str) -> str:
    return entry_id.split("/")[2]


def without_game(entry_id: str) -> str:
    """An id as `kind/slug`, which is how a game's own packs refer to the entry."""
    return entry_id.partition("/")[2]


def kind_order(kind: str) -> int:
    return KINDS.index(kind) if kind in KINDS else len(KINDS) + (kind == Kind.CARD)


def _long_words(text: str) -> set[str]:
    """Each by its start, so that "blocks", "blocked" and "blocker" are one."""
    return {word.removesuffix("s")[:5] for word in re.findall(r"\w{4,}", text.casefold())}


@dataclass(frozen=True)
class Source:
    """A document. `date` is `2020-08-06`, `2020-08`, `2020` or unknown."""

    id: str
    title: str
    date: str | None = None
    url: str | None = None
    authority: str = "community"

    @property
    def citation(self) -> str:
        return f"{self.title}, {self.date or 'undated'}"

    @property
    def rank(self) -> int:
        """The place of its authority, where 0 is the highest."""
        return AUTHORITIES.index(self.authority)

    @property
    def is_document(self) -> bool:
        """Whether it is a rulebook or FAQ that the user imported by its title."""
        return self.id.startswith(DOCUMENT)

    def is_coming(self, day: str | None = None) -> bool:
        """Whether it is dated after `day` or today. A judge's ruling or a forum's answer holds at once."""
        at_once = self.authority == "house" or self.id.startswith((ANSWER, BY_HAND))
        return not at_once and (self.date or "") > (day or datetime.date.today().isoformat())

    def can_overturn(self, other: "Source") -> bool:
        """Only a later source of at least the same authority does."""
        return (self.date or "") > (other.date or "") and self.rank <= other.rank

    def as_json(self) -> Json:
        return attributes(self, "title", "date", "url", "authority")


@dataclass(frozen=True)
class Wording:
    """One source's text for one entry.

    `superseded` is the warning to show with a text that a later source or edition overturned.
    `imported` is true of what the user brought or wrote, and false of what the bundled packs hold. `number`
    and `page` say where it stands in its source. `caution` says that another source's wording holds over it.
    It is also `outranked` if no pack vouches that the two agree, and may then be shown but decides nothing.
    """

    text: str
    exact: bool
    source: Source
    superseded: str | None = None
    imported: bool = False
    number: str | None = None
    page: int | None = None
    caution: str | None = None
    outranked: bool = False
    basis: Basis | None = None

    @property
    def label(self) -> str:
        """What kind of text this is, in the words shown beside it everywhere."""
        if self.source.authority == "house":
            return "house ruling, not official"
        coming = f", not in force until {self.source.date}" if self.source.is_coming() else ""
        return f"{self.source.authority}, {'exact wording' if self.exact else 'restated'}{coming}"

    @property
    def why_official(self) -> str | None:
        """What to say of an imported official text beside its label."""
        if self.source.authority != "official" or not self.basis:
            return None
        return {
            Basis.ADDRESS: "downloaded from its own address",
            Basis.CHECKSUMS: "matches the checksums",
            Basis.USER: "the user's copy" if self.exact else "on the user's word",
        }[self.basis]

    @property
    def citation(self) -> str:
        return ", ".join(filter(None, [f"{self.source.citation} ({self.label})", self.why_official]))

    def adds_to(self, other: "Wording") -> bool:
        """Whether it is another source's, and more than a repeat. In doubt, it is shown."""
        own = _long_words(self.text)
        new = len(own - _long_words(other.text))
        return self.source.id != other.source.id and new >= max(1, min(_ADDED_WORDS, len(own) / 5))

    def as_json(self) -> Json:
        plain = ("text", "exact", "superseded", "caution", "outranked", "basis", "number", "page")
        return attributes(self, *plain) | {"source": self.source.as_json()}


class Link(NamedTuple):
    """The entry at the other end of a link.

    | relation       | from              | to                                                  |
    |----------------|-------------------|-----------------------------------------------------|
    | `supersedes`   | a newer ruling    | the entry whose older wordings it overturns         |
    | `about`        | ruling or erratum | what it decides, or the keyword it gives a card     |
    | `printing`     | erratum           | the card it was issued for                          |
    | `reprint`      | erratum           | another printing of that card                       |
    | `amends`       | erratum           | a card of whose text it corrects only a part        |
    | `namesake`     | erratum           | a card of that name which it may not be meant for   |
    | `card`         | ruling            | a card it names, or that card's erratum             |
    | `card-reprint` | ruling            | another printing of it, whose text may differ       |
    | `card-namesake`| ruling            | a card of that name and subtitle with unlike text   |
    | `card-name`    | ruling            | a card whose name it gives with no subtitle         |
    | `see`          | any entry         | a related entry, or a rule that it cites by number  |
    | `uses`         | any entry         | a keyword or term in its text                       |

    An entry's `headings` have the relation `heading`, and its `children` the relation `child`.
    """

    id: str
    name: str
    relation: str
    authority: str

    @property
    def kind(self) -> str:
        return id_kind(self.id)

    @property
    def label(self) -> str:
        """Its name in a list. Unmarked, a typed-in ruling would pass for one read from its source."""
        by_hand = self.authority != "house" and is_written_ruling(self.id)
        return f"{self.name} (entered by hand)" if by_hand else self.name

    @property
    def caveat(self) -> str | None:
        """What to say beside a ruling that may not have been meant for this very card."""
        return _CAVEATS.get(self.relation)

    @property
    def joins_a_card(self) -> bool:
        """Whether this is the link between an erratum and a printing that it changes."""
        return self.relation in ("printing", "reprint", "amends")


class CommonQuestion(NamedTuple):
    """A point that players ask about, with its short answer if its pack gives one.

    `quotes` are the whole sentences of the entry that decide it, and `by` is the model that wrote the answer.
    """

    question: str
    quotes: tuple[str, ...]
    answer: str | None = None
    by: str | None = None

    @property
    def quote(self) -> str:
        return " ".join(self.quotes)

    @property
    def label(self) -> str:
        """What kind of text the answer is, in the words shown beside it everywhere."""
        if self.by == UNNAMED_MODEL:
            return "restated, model-written"
        return f"restated, written by {self.by}" if self.by else "restated"

    def as_json(self) -> Json:
        return attributes(self, "question", "answer", "by", "quote")


@dataclass(frozen=True)
class Entry:
    """One thing a judge looks up. The first of its wordings is the one in force.

    `code` is the set that introduced a keyword, the printing that an erratum was issued for, or a
    card's own code; `set` is the set of that printing. `cards` names the cards that a ruling is about,
    with or without a card list. `dropped` is a newer edition of its source that no longer has the entry.

    `number` is a rule's number as printed, and `parent` the id of the entry that it stands under. `headings`
    leads down to it from the outermost of those, and `children` stand directly under it, in order.
    `legality` has `legal`, `banned` or `rotated` for a card, by the id of each format.

    An erratum that is not `whole` corrects a part of a card's text, or describes a change, and so stands
    beside that text. `old` is the text that it replaces, where its source gives that.
    """

    id: str
    name: str
    wordings: tuple[Wording, ...]
    parameter: str | None = None
    code: str | None = None
    set: str | None = None
    event: str | None = None
    also: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()
    backlinks: tuple[Link, ...] = ()
    card: Card | None = None
    dropped: Source | None = None
    topics: tuple[str, ...] = ()
    number: str | None = None
    parent: str | None = None
    page: int | None = None
    headings: tuple[Link, ...] = ()
    children: tuple[Link, ...] = ()
    questions: tuple[CommonQuestion, ...] = ()
    whole: bool = True
    old: str | None = None
    legality: Mapping[str, str] = field(default_factory=dict, compare=False)

    @property
    def game(self) -> str:
        return self.id.split("/")[0]

    @property
    def kind(self) -> str:
        return id_kind(self.id)

    @property
    def slug(self) -> str:
        return id_slug(self.id)

    @property
    def is_card(self) -> bool:
        """Whether it came in a card list, or in a pack as an entry of the kind `card`."""
        return self.kind == Kind.CARD

    @property
    def title(self) -> str:
        return f"{self.name} {self.parameter}" if self.parameter else self.name

    @property
    def topic(self) -> str | None:
        return self.topics[0] if self.topics else None

    @property
    def trail(self) -> str:
        """Its headings on one line."""
        return " › ".join(heading.name for heading in self.headings)

    @property
    def text(self) -> str:
        return self.wordings[0].text

    @property
    def exact(self) -> bool:
        return self.wordings[0].exact

    @property
    def source(self) -> Source:
        return self.wordings[0].source

    @property
    def errata(self) -> list[str]:
        """The ids of the errata that replace this card's text."""
        return [link.id for link in self.backlinks if link.relation in ("printing", "reprint")]

    @property
    def amendments(self) -> list[str]:
        """The ids of the errata that correct only a part of this card's text."""
        return [link.id for link in self.backlinks if link.relation == "amends"]

    @property
    def printings(self) -> list[str]:
        """The ids of the cards whose text this erratum changes."""
        return [link.id for link in self.links if link.joins_a_card]

    @property
    def keywords(self) -> list[Link]:
        """The links to the keywords that it gives or uses."""
        return [link for link in self.links if link.kind == Kind.KEYWORD]

    @property
    def house_rulings(self) -> list[str]:
        """The ids of the house's entries that refer to this one."""
        return [link.id for link in self.backlinks if link.authority == "house"]

    @property
    def other_wordings(self) -> list[Wording]:
        """Those not in force, less what adds nothing.

        That is our restatement of a text that is held exactly, and an older edition with the same words.
        """
        exact = {wording.source for wording in self.wordings if wording.exact}
        editions: dict[tuple[str, str], Wording] = {}
        for wording in self.wordings:
            editions.setdefault((wording.source.id, wording.text), wording)
        _, *others = editions.values()
        return [wording for wording in others if wording.exact or wording.source not in exact]

    @property
    def accounts(self) -> list[Wording]:
        """The wording in force, then each other source's that still holds and adds something."""
        shown = [self.wordings[0]]
        # A card has one text at a time.
        for other in self.other_wordings if self.kind not in (Kind.CARD, Kind.ERRATUM) else ():
            if not other.superseded and all(other.adds_to(each) for each in shown):
                shown.append(other)
        return shown

    @property
    def conflicts(self) -> list[str]:
        """A note for each other text that judges gave this ruling. Its last line says how to settle it."""
        notes = self.notes if self.kind == Kind.RULING else ()
        return [note for note in notes if note.startswith(CONFLICT_NOTE) and "\n" in note]

    @property
    def coming(self) -> list[str]:
        """A note on each change to it that is dated after today."""
        return [note for note in self.notes if note.startswith(COMING_NOTE)]

    @property
    def sure_wordings(self) -> list[Wording]:
        """Those that may decide a question: not superseded, outranked, dropped, coming or in conflict."""
        gone = self.source.id if self.dropped or self.conflicts or self.source.is_coming() else None
        return [w for w in self.wordings if not (w.superseded or w.outranked or w.source.id == gone)]

    @property
    def outdated(self) -> str | None:
        """The warning for a card whose text in the card list may no longer hold."""
        if self.errata:
            return "This is the card list's text. The card has an erratum, which replaces it."
        if self.amendments:
            return "This is the card list's text. The card has an erratum, which corrects a part of it."
        if self.card and self.card.marked_changed:
            return "The card list marks this card as changed, but its erratum is not recorded here."
        return None

    def as_json(self) -> Json:
        return {
            **attributes(self, "id", "game", "kind", "name", "parameter", "code", "set", "event"),
            **attributes(self, "text", "exact", "topic", "number", "parent", "page", "trail"),
            "source": self.source.as_json(),
            "basis": self.wordings[0].basis,
            "wordings": [wording.as_json() for wording in self.wordings],
            "notes": list(filter(None, (self.outdated, *self.notes))),
            "links": [link.id for link in self.links],
            "backlinks": [link.id for link in self.backlinks],
            "card": self.card.as_json() if self.card else None,
            "topics": list(self.topics),
            "headings": [link.id for link in self.headings],
            "children": [link.id for link in self.children],
            "questions": [question.as_json() for question in self.questions],
            "accounts": [self.wordings.index(wording) for wording in self.accounts],
            "legality": dict(self.legality) if self.card else None,
            **(attributes(self, "whole", "old") if self.kind == Kind.ERRATUM else {}),
        }


@dataclass(frozen=True)
class Result:
    """What a look-up found. `guess` marks a match on a mistyped name.

    Where nothing was found, `elsewhere` has the entry of that very name in each other game that is held.
    """

    status: str
    results: tuple[Entry, ...] = ()
    suggestions: tuple[str, ...] = ()
    guess: bool = False
    elsewhere: tuple[Entry, ...] = field(default=(), kw_only=True)

    def as_json(self) -> Json:
        return {
            "status": self.status,
            "results": [entry.as_json() for entry in self.results],
            "suggestions": list(self.suggestions),
            "guess": self.guess,
            "elsewhere": [entry.id for entry in self.elsewhere],
        }


def what_it_does(keyword: Entry) -> str:
    """The question that every keyword answers with its own words."""
    return f"What does {keyword.name} do?"
