"""A known document's lines, however they were wrapped and spaced, and the items that they make."""

import re
from collections.abc import Callable, Sequence
from itertools import dropwhile, pairwise
from typing import NamedTuple

from judge.importing.documents.lines import BULLET, Line, ends_sentence, is_chatter, looks_like_title
from judge.importing.documents.plain import plain_lines

_LONGEST_LABEL = 130


class PlacedLine(NamedTuple):
    """`gap` joins it to the line before: line ends between paragraphs, and else a space or nothing."""

    text: str
    place: str
    gap: str


class DocumentItem(NamedTuple):
    """The lines from one heading or label up to the next. Nothing marks the end of the `last`."""

    lines: Sequence[PlacedLine]
    last: bool = False

    @property
    def text(self) -> str:
        return "".join(line.gap + line.text for line in self.lines).strip()


def placed_lines(texts: Sequence[str], place: Callable[[int], str]) -> list[PlacedLine]:
    """Those of `texts` that are not blank. `place` names a line by its number, for messages."""
    numbers = [number for number, text in enumerate(texts, 1) if text.strip()]
    spacing = min((number - before for before, number in pairwise(numbers)), default=1)
    placed: list[PlacedLine] = []
    for line, (before, number) in zip(plain_lines(texts, False), pairwise([0, *numbers]), strict=True):
        if placed and _runs_on(placed[-1].text, line):
            gap = "" if re.search(r"\w-$", placed[-1].text[-2:]) else " "
        else:
            gap = "\n\n" if number - before > spacing else "\n"
        placed.append(PlacedLine(line.text, place(number), gap))
    return placed


def _runs_on(before: str, line: Line) -> bool:
    if ends_sentence(before) or before.endswith((":", ")")):
        return not line.starts and not is_chatter(line.text)
    is_list = BULLET.match(before) or BULLET.match(line.text)
    is_broken = line.text[0].islower() or len(before) > _LONGEST_LABEL
    return not line.starts or before == "•" or (is_broken and not is_list)


def split_items(lines: Sequence[PlacedLine], is_head: Callable[[str], object]) -> list[DocumentItem]:
    """A line that a wrapped sentence runs on to heads nothing, whatever it starts with."""
    starts = [
        index
        for index, line in enumerate(lines)
        if is_head(line.text) and ("\n" in line.gap or _may_end_item(lines[index - 1].text))
    ]
    return [
        DocumentItem(lines[start:end], end == len(lines)) for start, end in pairwise([*starts, len(lines)])
    ]


def _may_end_item(text: str) -> bool:
    return ends_sentence(text) or text.endswith((")", ":")) or looks_like_title(text)


def up_to_a_title(items: Sequence[DocumentItem]) -> list[DocumentItem]:
    """A list ends at a title, such as a menu's or "2 Comments". What follows is the page around it."""
    for count, item in enumerate(items):
        if any(len(text) > 1 and looks_like_title(text) for text in item.text.split("\n")[1:]):
            return [*items[:count], DocumentItem(item.lines, last=True)]
    return list(items)


def prose_of(lines: Sequence[PlacedLine]) -> list[str]:
    """The paragraphs, from the first that is no title or name."""
    return list(dropwhile(looks_like_title, re.split("\n+", DocumentItem(lines).text)))
