"""A rule by its number, and the rules under it. A number is matched exactly, and never guessed."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from judge.model import Entry, Kind, Result
from judge.store.database import Database
from judge.text.names import fold

_TYPED = (
    r"((?:rule|section|cr|§) ?)?"
    r"((?:[a-z]\.|[a-z] ?(?=\d+\.\d))?\d{1,4}(?:\.[0-9a-z]{1,3}|-\d{1,3})*"
    r"(?:[a-z]{0,2}|(?: ?\([0-9a-z]{1,3}\))+))"
    r"\.?(?: ([^(].*))?"
)
_PART = re.compile(r"\d+|[a-z]+")


class Subrule(NamedTuple):
    """An entry under another, where `depth` is 1 for one straight under it."""

    entry: Entry
    depth: int


def typed_number(name: str) -> str | None:
    """The number in `2.7.6` or `rule 12`. A bare `12` or `12a` may as well be a name or a card's code."""
    found = _as_number(name)
    if not found or found[3]:
        return None
    return found[2].lower() if found[1] or "." in found[2] or found[2].count("-") > 1 else None


def look_up_number(database: Database, name: str, game: str) -> Result | None:
    """The rules with the number in `name`, or None if `name` is to be looked up as a name.

    Two documents may each have the number. A rule that is missing suggests what stands above it, and any
    rule that had the number in an older edition.
    """
    found = _as_number(name)
    if not found:
        return None
    number, heading = found[2].lower(), found[3]
    number = next((each for each in _punctuated(number) if database.numbered(game, each)), number)
    rules = database.entries(database.numbered(game, number))
    rules = [rule for rule in rules if not heading or fold(rule.name) == fold(number + heading)]
    # A keyword has the number of its heading, which is what the number means.
    if rules := [rule for rule in rules if rule.kind != Kind.KEYWORD] or rules:
        in_force = [rule for rule in rules if not rule.dropped] or rules
        return Result("found", tuple(sorted(in_force, key=lambda rule: rule.source.rank)))
    # A pack may put the number in a rule's name alone.
    named = [each for each in database.named(game, [fold(name), fold(number)]) if _opens(each.name, number)]
    if named and not heading:
        return Result("found", tuple(database.entries(each.entry for each in named)))
    if typed_number(name) is None:
        return None
    above = (database.numbered(game, number[: part.end()]) for part in list(_PART.finditer(number))[-2::-1])
    nearest = [*database.once_numbered(game, number), *next(filter(None, above), [])]
    names = (entry.name for entry in database.entries(nearest) if entry.kind != Kind.KEYWORD)
    return Result("not-found", suggestions=tuple(dict.fromkeys(names)))


def renumbered_from(database: Database, game: str, number: str) -> list[tuple[Entry, str]]:
    """Each rule that had `number` in an older edition and has another now, with that edition's citation."""
    return [
        (entry, next(w.source.citation for w in entry.wordings if (w.number or "").lower() == number))
        for entry in database.entries(database.once_numbered(game, number))
        if (entry.number or "").lower() != number and entry.kind != Kind.KEYWORD
    ]


def subrules(database: Database, entry: Entry, most: int | None = None) -> list[Subrule]:
    """What stands under `entry`, in order: as many whole levels as fit in `most`, and one at least."""
    loaded: dict[str, Entry] = {}
    level = [entry]
    while ids := [link.id for each in level for link in each.children]:
        if loaded and most is not None and len(loaded) + len(ids) > most:
            break
        level = [each for each in database.entries(ids) if entry.dropped or not each.dropped]
        loaded |= {each.id: each for each in level}

    def under(parent: Entry, depth: int) -> Iterator[Subrule]:
        for child in (loaded[link.id] for link in parent.children if link.id in loaded):
            yield Subrule(child, depth)
            yield from under(child, depth + 1)

    return list(under(entry, 1))


def _as_number(name: str) -> re.Match[str] | None:
    """The pattern is slow to compile, and most names have no digit."""
    return re.fullmatch(_TYPED, " ".join(name.split()), re.I) if any(map(str.isdecimal, name)) else None


def _punctuated(number: str) -> list[str]:
    """`number`, and the same in other punctuation: 2.2(a) is 2.2.a or 2.2a, and 2.2 is 2-2."""
    dotted = ".".join(_PART.findall(number))
    heads = (dotted, re.sub(r"^([a-z])\.", r"\1", dotted))
    others = (dotted.replace(".", "-"), *heads, *(re.sub(r"\.([a-z]+)$", r"\1", head) for head in heads))
    return [number] if "-" in number else list(dict.fromkeys([number, *others]))


def _opens(name: str, number: str) -> bool:
    return name.lower().removeprefix("rule ").partition(" ")[0].rstrip(".:") == number
