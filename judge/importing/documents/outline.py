"""A document's paragraphs as a tree of parts, which become its entries."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from judge.importing.documents.lines import BULLET, GUESSED, Line, Opening, looks_like_title, run_in
from judge.importing.documents.questions import ANSWER
from judge.model import Json, Kind

_APPENDIX = r"(?:appendix \w+\W+)?"
KEYWORDS = re.compile(
    rf"{_APPENDIX}(?:(?!and )[\w’']+ ){{0,2}}(?:keywords(?: (?:and|&) (?:abilities|effects))?"
    r"|keywords? (?:abilities|actions|effects|glossary|list|reference|definitions|rules|summary)):?",
    re.I,
)
GLOSSARY = re.compile(
    rf"{KEYWORDS.pattern}|{_APPENDIX}(?:[\w’']+ ){{0,2}}"
    r"(?:glossary|lexicon|definitions|terminology|keywords|(?:key|game) terms)"
    r"(?: (?:of|and|&) [\w ]{1,30})?:?",
    re.I,
)
# Such a heading opens a chapter of keywords or of cards, and names none of them.
PREFACE = re.compile(
    r"(?:general|introduction|overview|preface|foreword|about this|how to (?:use|read))\b(?: (?-i:[a-z]).*)?"
    r"|general (?:rules|questions|rulings|notes)|notes?|change ?log",
    re.I,
)
# A colon inside brackets ends no title.
_RUN_IN_TITLE = re.compile(r"([^:.]{2,45})[:.] (?![^\[<【]*[\]>】])\S")
_AFTER_A_TITLE = ":.–—-"


@dataclass(eq=False)
class OutlinePart:
    """`kind` is that of the entry to be, and `details` has further fields of its record.

    `title` is its heading, and `rank` how prominent that is.
    """

    kind: str
    title: str = ""
    page: int | None = None
    paragraphs: list[Line] = field(default_factory=list)
    number: str = ""
    rank: int = 0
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

    def add(self, kind: str, title: str, page: int | None, *paragraphs: Line) -> "OutlinePart":
        self.children.append(OutlinePart(kind, title, page, list(paragraphs), parent=self))
        return self.children[-1]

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
            self.children += child.children if child.kind == Kind.SECTION else [child]
        for child in self.children:
            child.parent = self

    def divide(self, kind: str, opening: Callable[[Line], Opening | None]) -> None:
        """Each of its paragraphs that opens with a name begins a part under it, once the last has a text."""
        paragraphs, self.paragraphs, latest = self.paragraphs, [], self
        for paragraph in paragraphs:
            may_open = not paragraph.number and (latest is self or latest.paragraphs)
            if may_open and (found := opening(paragraph)):
                latest = self.add(kind, found[0], paragraph.page)
                paragraph = Line(found[1], paragraph.page)
            if paragraph.text or paragraph.number:
                latest.paragraphs.append(paragraph)


def outline(paragraphs: Sequence[Line], glossary: re.Pattern[str]) -> OutlinePart:
    """The whole book. `glossary` matches the titles of the chapters that hold definitions."""
    book = heading = OutlinePart(Kind.SECTION)
    last = book.add(Kind.SECTION, "", None)
    rules: dict[tuple[int, ...], OutlinePart] = {}
    last_rule = max((index for index, each in enumerate(paragraphs) if each.number), default=-1)
    has_real_headings = any(each.declared for each in paragraphs[1:])
    for index, paragraph in enumerate(paragraphs):
        among_rules, following = bool(rules) and index < last_rule, paragraphs[index + 1 : index + 3]
        rank = _rank(paragraph) if paragraph.is_styled_heading else 0
        may_be_chapter = not (among_rules or has_real_headings) or paragraph.text.startswith("Appendix")
        opens_glossary = may_be_chapter and glossary.fullmatch(paragraph.text)
        is_heading = opens_glossary or _is_heading(paragraph, following, among_rules)
        if paragraph.number:
            levels, title = paragraph.levels, _rule_title(paragraph)
            above = filter(None, (rules.get(levels[:depth]) for depth in range(len(levels) - 1, 0, -1)))
            parent = next(above, None) or _over_rule(heading, rank, paragraph.number.isdigit() and not title)
            rules[levels] = heading = last = parent.add(Kind.RULE, title, paragraph.page, paragraph)
            heading.number, heading.rank = paragraph.number, rank
        elif paragraph.asks:
            last = _over(heading, rank).add(Kind.RULING, "", paragraph.page, paragraph)
        elif is_heading and not _goes_on(last, paragraph, following, glossary):
            parent = _over(heading, _rank(paragraph), among_rules)
            heading = last = parent.add(Kind.SECTION, paragraph.text.rstrip(":"), paragraph.page)
            heading.rank = _rank(paragraph)
        else:
            last.paragraphs.append(paragraph)
    return book


def _rank(heading: Line) -> int:
    """How prominent a heading is. Where there are no styles, one in capitals is above the others."""
    return 2 * max(heading.heading, GUESSED) + (not heading.is_styled_heading and heading.text.isupper())


def _is_heading(paragraph: Line, following: Sequence[Line], among_rules: bool) -> bool:
    """Without styles, a short line may also be part of a rule, or an item of a list."""
    if paragraph.heading != GUESSED:
        return paragraph.is_styled_heading and not ANSWER.match(paragraph.text)
    if among_rules:
        return paragraph.text.isupper() and bool(following[0].number)
    # Short lines one after another are a list, unless they are a chapter's title and its first section's.
    return paragraph.text.isupper() or not all(each.heading and not each.number for each in following)


def _goes_on(part: OutlinePart, line: Line, following: Sequence[Line], glossary: re.Pattern[str]) -> bool:
    """Whether what may look like a heading belongs to `part`: to a list, an answer or a glossary."""
    items = [each.heading for each in (*part.paragraphs[-1:], *following[:1]) if BULLET.match(each.text)]
    if line.heading in items and BULLET.match(line.text):
        return True
    if part.kind == Kind.RULING:
        asked, *answer = part.paragraphs
        return asked.heading > line.heading if asked.declared else not (answer or line.is_styled_heading)
    if line.declared or not glossary.fullmatch(part.title) or (following and following[0].asks):
        return False
    if line.is_styled_heading:
        return _rank(line) < part.rank
    # The next chapter's title is set unlike the terms so far: on a line of its own, or in capitals.
    first = next((each.text for each in part.paragraphs if each.heading and len(each.text) > 1), "")
    if not first:
        return len(line.text) == 1 or sum(bool(run_in(each)) for each in part.paragraphs) < 2
    return first.isupper() or len(line.text) <= 6 or not line.text.isupper()


def _rule_title(paragraph: Line) -> str:
    """The heading that a rule opens with, on a line of its own or run into its text."""
    text, lead = paragraph.text, paragraph.lead.rstrip(f" {_AFTER_A_TITLE}")
    if text[len(lead) :].lstrip().startswith(tuple(_AFTER_A_TITLE)) and looks_like_title(lead):
        return lead
    if looks_like_title(text) or (paragraph.is_styled_heading and len(text) < 100):
        return text.rstrip(":.")
    title = found[1] if (found := _RUN_IN_TITLE.match(text)) else ""
    return title if (title.istitle() or title.isupper()) and looks_like_title(title) else ""


def _over_rule(latest: OutlinePart, rank: int, counts_on: bool) -> OutlinePart:
    """What a rule stands under when its number does not say: a bare heading, or else the book.

    That may be numbered too, as where "102. Each player has a deck" `counts_on` from "101. Decks".
    """
    for part in reversed(latest.lineage):
        is_higher = part.rank > rank and not any(each.number for each in part.lineage)
        is_flat = counts_on and all(each.number.isdigit() for each in (part, *part.children[-1:]))
        if part.is_bare_heading and (is_higher or is_flat):
            return part
    return latest.lineage[0]


def _over(latest: OutlinePart, rank: int, among_rules: bool = False) -> OutlinePart:
    """The innermost open part that a heading of `rank` comes under. What has no rank is under any."""
    book, *open_parts = latest.lineage
    for part in reversed(open_parts):
        if not rank or part.rank > rank or (among_rules and part.title and not part.rank):
            return part
    return book
