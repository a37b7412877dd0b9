"""The page model: a game's reference as values that the site and the print both set.

Its strings are the user's own. An output must escape them, and write out their control characters.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from judge.model import Link, Source, Wording, is_written_ruling
from judge.publish.text import Block, Piece


@dataclass(frozen=True)
class ShownWording(Wording):
    """A wording with its words set in `blocks`. Its `text` has the symbols spelled out."""

    blocks: tuple[Block, ...] = ()

    @property
    def label(self) -> str:
        return ", ".join(filter(None, [super().label, self.why_official]))


class DiffRun(NamedTuple):
    """A part of a diff, which is the `same`, `removed` or `added`. It starts with its own spacing."""

    op: str
    pieces: tuple[Piece, ...]


class PrintedText(NamedTuple):
    """The printed text that an erratum replaces. `diff` is empty if the erratum is only restated."""

    card: str
    code: str
    label: str
    blocks: tuple[Block, ...]
    diff: tuple[DiffRun, ...]


class Related(NamedTuple):
    """Links under one label, such as `See also` or `Errata`. None leads to a card."""

    label: str
    links: tuple[Link, ...]


@dataclass(frozen=True)
class Article:
    """What may be published of an `Entry`, ready to set. `passage` is the wording in force.

    `accounts` are those of `others` that still hold and add something. `dropped` and `conflicts` are those of
    its `notes` that must go wherever its text does. `about` is what a house ruling decides; a subject that is
    not held here has an empty id. An erratum that is `replaced` has given way to another.
    """

    id: str
    kind: str
    name: str
    title: str
    passage: ShownWording
    others: tuple[ShownWording, ...]
    accounts: tuple[ShownWording, ...]
    notes: tuple[str, ...]
    dropped: str | None
    conflicts: tuple[str, ...]
    code: str | None
    set: str | None
    set_title: str
    event: str | None
    also: tuple[str, ...]
    cards: tuple[str, ...]
    topics: tuple[str, ...]
    keywords: tuple[Link, ...]
    related: tuple[Related, ...]
    house_rulings: tuple[str, ...]
    printings: tuple[Link, ...]
    about: tuple[Link, ...]
    number: str | None
    headings: tuple[Link, ...]
    children: tuple[Link, ...]
    printed: PrintedText | None
    whole: bool
    replaced: bool
    old: tuple[Block, ...]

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
