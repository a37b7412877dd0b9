"""A document to print, with every word and its order decided. The HTML and the PDF only set it.

Every string is plain text. An output escapes it, and writes out its control characters.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Literal

from judge.publish import templates

# At 8 pt in Times, a line holds about this many characters, and the six columns of a sheet this many lines.
_LINE_CHARACTERS = 52
SHEET_LINES = {"a4": 545, "letter": 520}

Style = Literal["text", "warning", "note", "source", "aside", "index"]
Form = Literal["book", "handout", "sheet", "slips"]


@dataclass(frozen=True)
class Run:
    """Words with one `mark`: none, `removed` or `added` in a diff, a web `address`, or a `symbol`'s name."""

    text: str
    mark: str = ""


@dataclass(frozen=True)
class Pointer:
    """A cross-reference. If the booklet has no item with the id `target`, only the text is printed."""

    text: str
    target: str


@dataclass(frozen=True)
class Part:
    """A paragraph: its bold `label`, then its `text`, `runs` and `pointers`. In a list, it has a `depth`."""

    style: Style
    label: str = ""
    text: str = ""
    runs: Sequence[Run] = ()
    pointers: Sequence[Pointer] = ()
    depth: int = 0

    def words(self) -> str:
        return f"{self.label} {self.text}".strip() + "".join(run.text for run in self.runs)


@dataclass(frozen=True)
class Item:
    """What is kept in one column. `aside` stands beside the title, and its `number` hangs in the margin.

    A heading has a `rank` from 1 to 3, and may be `listed` in the contents. A `minor` number is not bold.
    """

    title: str
    parts: Sequence[Part] = ()
    id: str = ""
    aside: str = ""
    house: bool = False
    number: str = ""
    rank: int = 0
    listed: bool = False
    minor: bool = False


@dataclass(frozen=True)
class Table:
    """`widths` are the columns' shares of the page, and the first of `rows` is the head."""

    widths: Sequence[int]
    rows: Sequence[Sequence[Part]]


def cell(text: str, strong: bool = False) -> Part:
    return Part("text", label=text) if strong else Part("text", text=text)


@dataclass(frozen=True)
class Chapter:
    """Only among `entries` has a title a line of its own. A rulebook's later chapters have no title."""

    title: str
    items: Sequence[Item] = ()
    layout: Literal["entries", "run-in", "rules", "list"] = "entries"
    lede: str = ""
    preface: Sequence[Part] = ()
    table: Table | None = None


@dataclass(frozen=True)
class Leaf:
    """What stands under one masthead. `signatures` are the captions of lines to write on, at its foot."""

    title: str
    subtitle: str
    preface: Sequence[Part]
    chapters: Sequence[Chapter]
    signatures: Sequence[str] = ()


@dataclass(frozen=True)
class Booklet:
    """A `book` has a title page and starts a page for each chapter. A `handout` runs on under a masthead.

    A `sheet` is fitted to two pages. Only `slips` have several leaves, and each is fitted to one page.
    """

    form: Form
    game: str
    title: str
    dateline: str
    leaves: Sequence[Leaf]
    contents: bool = False

    def chapters(self) -> list[Chapter]:
        return [chapter for leaf in self.leaves for chapter in leaf.chapters]

    def items(self) -> Iterator[Item]:
        return (item for chapter in self.chapters() for item in chapter.items)

    def has_rulebook(self) -> bool:
        return any(chapter.layout == "rules" for chapter in self.chapters())

    def warnings(self) -> list[str]:
        """Those worth repeating on the terminal. An event's slips would have a line a player."""
        preface = self.leaves[0].preface if len(self.leaves) == 1 else ()
        return [part.words() for part in preface if part.style == "warning"]

    def number_margin(self) -> float:
        """The width in ems of the margin in which numbers hang. It holds nine in ten of them."""
        lengths = sorted(len(item.number) for item in self.items() if item.number) or [0]
        return (min(lengths[len(lengths) * 9 // 10], 9) + 1) / 2

    def sheet_lines(self) -> float:
        """An estimate, since only a browser knows its fonts. A title and its gap take about half a line."""
        items = list(self.items())
        lines = (ceil(len(part.words()) / _LINE_CHARACTERS) for item in items for part in item.parts)
        return len(items) / 2 + sum(lines)

    def drawings(self) -> dict[str, list[str]]:
        """The SVG paths of each drawn symbol in its texts. Any other symbol is its name in a frame."""
        table = templates.symbol_drawings()
        runs = (run for item in self.items() for part in item.parts for run in part.runs)
        used = {run.text for run in runs if run.mark == "symbol"}
        return {
            name: [table["shapes"][shape] for shape in shapes]
            for name, shapes in table["symbols"].items()
            if name in used
        }
