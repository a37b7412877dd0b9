"""A PDF's pages as rows of text, each with its place and its type."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple


class Style(NamedTuple):
    size: float
    font: str
    bold: bool
    italic: bool
    colour: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Row:
    """Text on one line, in points from the left and downwards. `runs` is its text style by style."""

    page: int
    left: float
    right: float
    baseline: float
    runs: tuple[tuple[str, Style], ...]

    @cached_property
    def text(self) -> str:
        return "".join(text for text, _ in self.runs)

    @cached_property
    def style(self) -> Style:
        """That of its longest run."""
        return max(self.runs, key=lambda run: len(run[0]))[1]

    @cached_property
    def size(self) -> float:
        return self.style.size

    def has_size_of(self, below: "Row") -> bool:
        """A row that opens with a heading in other type is as large as the text that it ends in."""
        return any(abs(below.size - size) < size * 0.12 for size in (self.size, self.runs[-1][1].size))

    def is_level_with(self, other: "Row") -> bool:
        return abs(self.baseline - other.baseline) < max(self.size, other.size) / 2

    def joined(self, other: "Row", space: str = " ") -> "Row":
        runs = list(self.runs)
        (text, style), *rest = other.runs
        before = runs.pop()[0] if runs[-1][1] == style else ""
        runs += [(before + space + text, style), *rest]
        baseline = max(self, other, key=lambda row: len(row.text)).baseline
        return Row(self.page, self.left, max(self.right, other.right), baseline, tuple(runs))


@dataclass(frozen=True)
class PdfPage:
    """`rows` are in the order of the file. `sideways` is the text set at another angle."""

    number: int
    top: float
    bottom: float
    rows: list[Row]
    sideways: str
