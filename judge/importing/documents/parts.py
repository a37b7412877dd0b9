"""The parts of a document, which become its entries, and how they stand under each other."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from judge.importing.documents.lines import LABEL, SEE_ALSO, Line, looks_like_title
from judge.model import Json, Kind

# The name that a paragraph opens with, and the rest of its text.
Opening = tuple[str, str]

# Such a heading opens a chapter of keywords or of cards, and names none of them.
PREFACE = re.compile(
    r"(?:general|introduction|overview|preface|foreword|about this|how to (?:use|read))\b(?: (?-i:[a-z]).*)?"
    r"|general (?:rules|questions|rulings|notes)|notes?|change ?log",
    re.I,
)
_RUN_IN = re.compile(r"(?:[•*-] ?)?([^:.–—]{1,50}?)(?::| [–—-]|—) ?(?=\S)")


@dataclass(eq=False)
class OutlinePart:
    """`kind` is that of the entry to be, and `details` has further fields of its record.

    `title` is its heading, and `rank` how prominent that is.
    """

    kind: str
    title: str = ""
    page: int | None = None
    number: str = ""
    rank: int = 0
    paragraphs: list[Line] = field(default_factory=list)
    details: Json = field(default_factory=dict)
    parent: "OutlinePart | None" = None
    children: list["OutlinePart"] = field(default_factory=list)

    @property
    def is_bare_heading(self) -> bool:
        return bool(self.title) and sum(len(each.text) for each in self.paragraphs) <= len(self.title)

    @property
    def lineage(self) -> list["OutlinePart"]:
        """The parts that it stands under, outermost first, and then itself. The whole book is the first."""
        return [*self.parent.lineage, self] if self.parent else [self]

    @property
    def subheadings(self) -> list["OutlinePart"]:
        return [child for child in self.children if child.title]

    def add(self, child: "OutlinePart") -> "OutlinePart":
        child.parent = self
        self.children.append(child)
        return child

    def walk(self) -> Iterator["OutlinePart"]:
        """All that stands under it, in the book's order."""
        for child in self.children:
            yield child
            yield from child.walk()

    def take_in_sections(self) -> None:
        """Makes the sections under it a part of its own text. Questions and rules stay entries."""
        children, self.children = self.children, []
        for child in children:
            if child.kind == Kind.SECTION:
                child.take_in_sections()
                self.paragraphs += [Line(child.title, child.page), *child.paragraphs]
            for kept in child.children if child.kind == Kind.SECTION else [child]:
                self.add(kept)

    def divide(self, kind: str, opening: Callable[[Line], Opening | None]) -> None:
        """Each of its paragraphs that opens with a name begins a part under it, once the last has a text."""
        paragraphs, self.paragraphs, latest = self.paragraphs, [], self
        for paragraph in paragraphs:
            if (latest is self or latest.paragraphs) and (found := opening(paragraph)):
                latest = self.add(OutlinePart(kind, found[0], paragraph.page))
                paragraph = Line(found[1], paragraph.page)
            if paragraph.text or paragraph.number:
                latest.paragraphs.append(paragraph)


def run_in(paragraph: Line) -> Opening | None:
    """A name that runs into its definition: in bold, or as `Name: text`."""
    lead = paragraph.lead.rstrip(" :.–—-")
    if lead and paragraph.lead != paragraph.text:
        name, text = lead.lstrip("•*- "), paragraph.text[len(lead) :].lstrip(" :.–—-")
    elif found := _RUN_IN.match(paragraph.text):
        name, text = found[1].strip(), paragraph.text[found.end() :]
    else:
        return None
    # The colon of "[Glide: Far] is…" is part of a name, and ends none.
    is_cut = sum(map(name.count, "([<【")) > sum(map(name.count, ")]>】"))
    is_label = LABEL.match(paragraph.text) or SEE_ALSO.match(paragraph.text)
    return (name, text) if text and looks_like_title(name) and not (is_cut or is_label) else None
