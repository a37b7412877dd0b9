"""The page model: a game's reference as values that the site and the print both set.

Every string in it is plain text without control characters. An output must still escape it.
"""

from dataclasses import dataclass
from functools import cached_property

from judge.model import Link, Source, is_written_ruling
from judge.publish.text import Block, Piece


@dataclass(frozen=True)
class ShownWording:
    """One wording. `text` is the same words unset, with symbols spelled out."""

    blocks: tuple[Block, ...]
    text: str
    source: Source
    label: str
    exact: bool
    superseded: str | None = None
    page: int | None = None
    caution: str | None = None
    outranked: bool = False

    @property
    def page_url(self) -> str | None:
        """The address that opens its PDF at its page."""
        address = self.source.url
        return f"{address.partition('#')[0]}#page={self.page}" if address and self.page else None


@dataclass(frozen=True)
class DiffRun:
    """A part of a diff, which is the `same`, `removed` or `added`. It starts with its own spacing."""

    op: str
    pieces: tuple[Piece, ...]


@dataclass(frozen=True)
class PrintedText:
    """The printed text that an erratum replaces. `diff` is empty if the erratum is only restated."""

    card: str
    code: str
    label: str
    blocks: tuple[Block, ...]
    diff: tuple[DiffRun, ...] = ()


@dataclass(frozen=True)
class Related:
    """Links under one label, such as `See also` or `Errata`."""

    label: str
    links: tuple[Link, ...]


@dataclass(frozen=True)
class Article:
    """One entry, ready to set. `passage` is the wording in force, and `title` has the parameter.

    `keywords` are those that it gives or uses, and `house_rulings` the ids of the user's rulings about
    it. `related` never leads to a card: `printings` does.
    `accounts` are those of `others` that still hold and add something. `headings` and `children` are
    its place in a rulebook. `dropped` and `conflicts` are those of its `notes` that must go wherever its
    text does.

    `about` is what a house ruling decides; a subject that is not held here has an empty id. An erratum that
    is not `whole` stands beside its card's text, and `old` has the words that it replaces. One that is
    `replaced` has given way to another erratum.
    """

    id: str
    kind: str
    name: str
    title: str
    passage: ShownWording
    others: tuple[ShownWording, ...] = ()
    notes: tuple[str, ...] = ()
    code: str | None = None
    set: str | None = None
    set_title: str | None = None
    event: str | None = None
    also: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()
    keywords: tuple[Link, ...] = ()
    related: tuple[Related, ...] = ()
    house_rulings: tuple[str, ...] = ()
    printings: tuple[Link, ...] = ()
    printed: PrintedText | None = None
    accounts: tuple[ShownWording, ...] = ()
    topics: tuple[str, ...] = ()
    number: str | None = None
    headings: tuple[Link, ...] = ()
    children: tuple[Link, ...] = ()
    dropped: str | None = None
    conflicts: tuple[str, ...] = ()
    about: tuple[Link, ...] = ()
    whole: bool = True
    replaced: bool = False
    old: tuple[Block, ...] = ()

    @property
    def topic(self) -> str | None:
        return self.topics[0] if self.topics else None

    @property
    def warnings(self) -> tuple[str, ...]:
        return (self.dropped, *self.conflicts) if self.dropped else self.conflicts

    @property
    def by_hand(self) -> bool:
        """Whether it is someone else's ruling that a judge typed in, and so was not read from its source."""
        return not self.house and is_written_ruling(self.id)

    @property
    def marks(self) -> tuple[str, ...]:
        """What a list must say beside its name, having no room for its source and its notes."""
        marks = {"dropped": self.dropped, "in conflict": self.conflicts, "entered by hand": self.by_hand}
        return tuple(mark for mark, applies in marks.items() if applies)

    @property
    def is_titled(self) -> bool:
        return self.name != self.number

    @property
    def house(self) -> bool:
        return self.passage.source.authority == "house"

    @property
    def heading(self) -> str:
        """The title, or `Effect 15` where the title is only a number."""
        return f"{self.kind.capitalize()} {self.title}" if self.title.isdigit() else self.title


@dataclass(frozen=True)
class Section:
    """Articles under one heading, in the order in which they are read."""

    id: str
    title: str
    articles: tuple[Article, ...]


@dataclass(frozen=True)
class Reference:
    """All of one game but its cards.

    A section's id is its kind, or `copying` or `house`. `date` is that of the newest source, and
    `house_date` that of the newest house ruling, which says nothing of how current the rest is.
    `turn` has the entries that set out a turn, in order, and `order` every id in the order of the sources.
    """

    game: str
    title: str
    sections: tuple[Section, ...]
    errata_by_set: tuple[Section, ...]
    sources: tuple[Source, ...]
    about: str | None = None
    forum: str | None = None
    date: str | None = None
    house_date: str | None = None
    turn: tuple[Article, ...] = ()
    order: tuple[str, ...] = ()

    @cached_property
    def articles(self) -> dict[str, Article]:
        """Every article by its id, in the order of the sections."""
        return {article.id: article for section in self.sections for article in section.articles}

    def section(self, section_id: str) -> Section | None:
        return next((section for section in self.sections if section.id == section_id), None)
