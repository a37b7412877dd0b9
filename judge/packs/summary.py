"""What was made of a document: its outline, how much of its text was taken, and where the rest is."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from judge.model import Json
from judge.text.counting import plural

_KINDS = ("rule", "section", "keyword", "term", "erratum", "ruling", "card")
_KIND_WORDS = {"rule": ["numbered rule"], "term": ["glossary term"], "erratum": ["erratum", "errata"]}
_MOST_RANGES = 8


@dataclass(frozen=True)
class LeftOut:
    """Text that became no entry: `what` it is, how much of it there is, and the pages that it is on."""

    what: str
    characters: int
    pages: tuple[int, ...] = ()


@dataclass(frozen=True)
class Heading:
    """A row of the outline. `depth` starts at 0, and `entries` counts those under it, itself included."""

    name: str
    depth: int
    page: int | None
    entries: int


@dataclass(frozen=True)
class Summary:
    """`counts` has the number of entries of each kind. `characters` is the whole text's, without spaces."""

    counts: dict[str, int]
    outline: tuple[Heading, ...]
    characters: int
    left_out: tuple[LeftOut, ...] = ()
    pages: int | None = None

    @property
    def share_taken(self) -> float:
        return 1 - sum(each.characters for each in self.left_out) / self.characters if self.characters else 0

    @property
    def contents(self) -> str:
        """Such as `212 numbered rules, 1 section`."""
        held = filter(self.counts.get, _KINDS)
        return ", ".join(plural(self.counts[kind], *_KIND_WORDS.get(kind, [kind])) for kind in held)

    def as_json(self) -> Json:
        return asdict(self) | {"share_taken": round(self.share_taken, 4)}


def page_ranges(pages: Sequence[int]) -> str:
    """Such as `pages 2-3, 40`, and empty for a document without pages."""
    firsts = [page for page in pages if page - 1 not in pages]
    lasts = [page for page in pages if page + 1 not in pages]
    ranges = [f"{a}-{b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True)]
    listed = ", ".join(ranges[:_MOST_RANGES]) + (", …" if ranges[_MOST_RANGES:] else "")
    return f"page{'s' * (len(pages) > 1)} {listed}" if ranges else ""
