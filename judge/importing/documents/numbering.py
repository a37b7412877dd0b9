"""Which lines begin a numbered rule.

A line may also start with a number because it is an item of a list, or because "see rule" was wrapped
before it. So the rules are the best chain of numbers that rises through the whole document.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from operator import itemgetter
from typing import NamedTuple

from judge.importing.documents.lines import Line, ends_sentence, looks_like_title, size_of

Levels = tuple[int, ...]

_START = re.compile(
    r"(?:Rule |§ ?|[•*-] (?=\d+\.\w))?(?P<bracket>\[|\((?=\d+\.[\w.]+\) [A-Z]))?(?P<number>[A-Z](?=\. [A-Z])|"
    r"(?:[A-Z]\.|[A-Z](?=\d+\.\d))?\d{1,4}(?:\.(?:\d{1,3}|[a-z]{1,2}(?=[.\s)]|$))){0,9}"
    r"(?:[a-z]{1,2}|(?<=\.\d)[A-Z])?)(?!\d)"
    r"(?(bracket)[\])]\s*|(?:[.):,]?(?:\s+|$)|\.(?=[A-Z“\"(])))(?:[–—-] (?=[A-Z]))?"
)
_HYPHENED = re.compile(r"\A(?:• )?\d{1,3}(?:(?:-\d{1,3})+(?=\.(?!\d))|(?:-\d{1,3}){2,}\b)")
_DOTTED = re.compile(r"\d+\.\d")
_CITING = re.compile(r"(?:\b(?:rules?|sections?|see|also|and|or|in|to|of|per|under|by|case)|[,(§])$", re.I)
# Lettered chapters, such as appendices, come after every numbered one.
_FIRST_LETTERED = 10_000
# What a number adds to a chain: for itself, and for being the very next after the one before.
_LIKELY, _DOUBTFUL, _NEXT, _TITLED = 10, -6, 8, 2


class _Start(NamedTuple):
    """The line at `place` begins with a number. `rest` is its text after that."""

    place: int
    number: str
    rest: str
    weight: int


def numbered(lines: list[Line]) -> tuple[list[Line], list[str]]:
    """`lines` with their rules' numbers, and the numbers that are out of order."""
    # A book that numbers its rules as 1-2-3 is read as if they had dots, and keeps its hyphens.
    hyphened = sum(bool(_HYPHENED.match(line.text)) for line in lines)
    dotted = sum(bool(_DOTTED.match(line.text)) for line in lines)
    mark = "-" if hyphened > max(2, dotted) else "."
    starts = list(filter(None, (_start(lines, place, mark) for place in range(len(lines)))))
    hundreds = 2 * sum(len(start.number.partition(".")[0]) == 3 for start in starts) > len(starts)
    starts = list(_without_lists(starts, hundreds, lines))
    readings = []
    for decimal in (False, True):
        levels = {start: _levels(start.number, hundreds, decimal) for start in starts}
        readings.append((*_best_chain(levels), levels))
    _score, chain, levels = max(readings, key=itemgetter(0))
    if not (chain and _is_numbering(chain, len(starts), lines)):
        return lines, []
    strays = [start for start in _strays(chain, levels) if lines[start.place].starts]
    lines = list(lines)
    for start in (*chain, *strays):
        line, number = lines[start.place], start.number.replace(".", mark)
        lead = line.lead[len(line.text) - len(start.rest) :]
        rule = replace(line, text=start.rest, starts=True, lead=lead)
        lines[start.place] = replace(rule, number=number, levels=levels[start])
    return lines, [lines[start.place].number for start in strays]


def _start(lines: Sequence[Line], place: int, mark: str) -> _Start | None:
    line = lines[place]
    found = _START.match(_HYPHENED.sub(lambda number: number[0].replace(mark, "."), line.text))
    if not found:
        return None
    number, rest = found["number"], line.text[found.end() :]
    if (found["bracket"] == "(" or "," in found[0]) and not (line.starts and "." in number):
        return None
    is_bare = "." not in number and found[0].strip() == number
    if is_bare and not (number.isdigit() and line.heading and rest[:1].isupper()):
        return None
    runs_on = not line.starts and not ends_sentence(lines[place - 1].text)
    is_cited = runs_on and _CITING.search(lines[place - 1].text)
    is_in_a_sentence = rest[:1].islower() and not line.lead
    if is_cited or is_in_a_sentence:
        return _Start(place, number, rest, _DOUBTFUL)
    return _Start(place, number, rest, _LIKELY - 3 * runs_on + _TITLED * bool(line.heading or line.lead))


def _without_lists(starts: list[_Start], hundreds: bool, lines: list[Line]) -> Iterator[_Start]:
    """A number without a dot may be an item of a list, unless the next number stands under it."""
    # Beside Q.1, A.1 is an answer.
    if any(start.number.startswith("Q.") for start in starts):
        starts = [start for start in starts if start.number[0] not in "QA"]
    has_zeros = sum(start.number.endswith(".0") and start.weight > 0 for start in starts) > 1
    has_chapters = any(lines[start.place].declared for start in starts)
    count, inside = 0, False
    for start, following in zip_longest(starts, starts[1:]):
        number = start.number
        # No chapter is a bare 2 where they are numbered 2.0 or 200, nor plain text where others are headings.
        is_plain = has_chapters and not lines[start.place].heading
        is_odd = has_zeros or number.isalpha() or (len(number) < 3 and (hundreds or is_plain))
        # A list inside a rule counts from 1.
        is_item = "." not in number and (is_odd or (inside and number in ("1", str(count + 1))))
        if is_item and not (following and re.match(rf"{number}(?:\.|00$|01$)", following.number)):
            count = int(number) if number.isdigit() else count
            continue
        if start.weight > 0:
            inside, count = inside or "." in number, 0
        yield start


def _levels(number: str, hundreds: bool, decimal: bool) -> Levels:
    """With `decimal`, as in many wargames, 5.11 comes under 5.1 and before 5.2."""
    parts = re.findall(r"\d+|[a-z]+", number.lower())
    second = 1 + number[0].isalpha()
    if decimal and parts[second:]:
        parts[second : second + 1] = parts[second]
    first, *rest = (int(part) if part.isdigit() else int(part, 36) - 9 for part in parts)
    while rest[-1:] == [0]:
        rest.pop()
    if number[0].isalpha():
        return (_FIRST_LETTERED + first, *rest)
    return (first // 100, first, *rest) if hundreds and len(number) > 2 else (first, *rest)


def _successors(levels: Levels) -> Iterator[Levels]:
    yield (*levels, 1)
    for depth, level in enumerate(levels):
        yield (*levels[:depth], level + 1)
        yield (*levels[:depth], level + 1, 1)


def _best_chain(starts: dict[_Start, Levels]) -> tuple[int, list[_Start]]:
    """The rising chain with the best score, and that score. Of equals, later lines are taken."""
    # A chain is known by its score and its last place. These end ever higher, and score ever better.
    nothing = (0, -1)
    best: list[tuple[Levels, tuple[int, int]]] = [((), nothing)]
    awaited: dict[Levels, tuple[int, int]] = {}
    links: dict[int, tuple[_Start, int]] = {}
    for start, levels in starts.items():
        above = bisect_left(best, (levels,))
        score, previous = max(best[above - 1][1], awaited.get(levels, nothing))
        score, links[start.place] = score + start.weight, (start, previous)
        while above < len(best) and best[above][1][0] <= score:
            del best[above]
        if best[above - 1][1][0] <= score:
            best.insert(above, (levels, (score, start.place)))
        for successor in _successors(levels):
            awaited[successor] = max(awaited.get(successor, nothing), (score + _NEXT, start.place))
    chain, (score, place) = [], best[-1][1]
    while place in links:
        start, place = links[place]
        chain.append(start)
    return score, chain[::-1]


def _is_numbering(chain: Sequence[_Start], starts: int, lines: list[Line]) -> bool:
    """Whether the document is laid out by these numbers, and does not just hold a list or cite a few."""
    reach = size_of(lines[chain[0].place : chain[-1].place + 1]) / size_of(lines)
    if dotted := sum("." in start.number for start in chain):
        is_crowded = len(chain) * 4 >= sum(line.starts for line in lines)
        return is_crowded or dotted >= 10 or (dotted > 1 and reach > 0.3)
    are_questions = sum("?" in start.rest for start in chain) * 2 >= len(chain)
    are_titles = all(lines[start.place].heading or looks_like_title(start.rest) for start in chain)
    are_steps = len(chain) < 10 and not are_titles and any(line.heading for line in lines[1:])
    return len(chain) >= max(3, starts * 0.8) and reach > 0.5 and not (are_questions or are_steps)


def _strays(chain: Sequence[_Start], starts: dict[_Start, Levels]) -> Iterator[_Start]:
    """Rules that the publisher misnumbered: out of order, but laid out as rules, in their own chapter."""
    for start, levels in starts.items():
        after = bisect_left(chain, start)
        neighbours = chain[max(after - 1, 0) : after + 1]
        is_laid_out = "." in start.number and start.rest and start.weight >= _LIKELY
        if is_laid_out and start not in neighbours and any(starts[n][0] == levels[0] for n in neighbours):
            yield start
