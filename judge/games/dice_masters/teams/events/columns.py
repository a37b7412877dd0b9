"""Which columns of a sign-up sheet hold the player, the time and the teams."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from judge.games.dice_masters.teams.events.submission import COUNTED_CARD
from judge.games.dice_masters.teams.events.times import is_time
from judge.games.dice_masters.teams.reading.item import HAS_SUBTITLE
from judge.games.dice_masters.teams.reading.teams import has_link
from judge.text.names import words

Row = Sequence[str]

_CARD = r"(?:card|character|action)(?: card| or action)? ?[0-9]{1,2}"
_COUNT = r"(?:number of )?(?:dice|qty|quantity|count)"
_AROUND = r"(?:(?:whats?|is|your|the|please|enter|name of) )*"
# What a heading may be about. It is the first of these that it matches.
_HEADINGS = {
    kind: re.compile(pattern)
    for kind, pattern in {
        "time": r"\b(?:timestamp|time ?stamp|(?:start|completion) time|submitted (?:at|on))\b"
        r"|^(?:date|time|date ?time|submitted)$",
        "email": r"\be ?mail\b",
        "remark": r"\b(?:notes?|comments?|remarks?|anything else)\b",
        "team name": r"\b(?:team|deck|list) ?(?:name|title)\b|\bname (?:of|for) (?:your |the )?team\b",
        "basic": r"^(?:basic actions?(?: cards?)?|bacs?) ?[0-9]?$",
        "count": rf"^(?:{_CARD} {_COUNT}|{_COUNT}(?: (?:for|on) {_CARD}| ?[0-9]+))$",
        "card": rf"^{_CARD}(?: name)?$",
        "team": r"\b(?:team ?builder|teams?|team ?list|deck(?:list)?|list|link|url|roster)\b(?! captain)",
        "other": r"\b(?:format|event|agree|phone|store|shop|club|league|venue|country|city)\b",
        "handle": r"\b(?:discord|user ?name|nick(?:name)?|handle|alias|win (?:id|name))\b",
        "first": r"\b(?:first|given|fore) ?name\b",
        "last": r"\b(?:last|family|sur) ?name\b",
        "part": r"^(?:card(?: name)?|subtitle|dice|qty|quantity|count|code|set)$",
        "player": rf"^{_AROUND}(?:player|participant|entrant|competitor)s?(?: (?:full |real )?name\b.*)?$",
        "name": rf"^{_AROUND}(?:(?:full|real|display) )?name(?: (?:first|and|last|please))*$|^who\b"
        r"|\bcall you\b",
        "some name": r"\bname\b",
    }.items()
}
_ADDRESS = re.compile(r"\S+@\S+\.\S+")
_NOT_A_NAME = re.compile(rf"[\d\W]*(?:[ap]m.*)?|{_ADDRESS.pattern}|https?://.*", re.I)
_BRACKETS = re.compile(r"\([^()]*\)")


@dataclass(frozen=True)
class Columns:
    """Columns by position. `names` are the ways to a player's name, the best first.

    A team is in each of `teams`, or has a card in each of `cards` and `basics`. With `card_rows`, each row
    is one card. `counts` pairs a card's column with the one that has its dice.
    """

    names: tuple[tuple[int, ...], ...]
    teams: tuple[int, ...] = ()
    cards: tuple[int, ...] = ()
    basics: tuple[int, ...] = ()
    contacts: tuple[int, ...] = ()
    times: tuple[int, ...] = ()
    card_rows: bool = False
    counts: tuple[tuple[int, int], ...] = ()

    @property
    def used(self) -> set[int]:
        names = (index for parts in self.names for index in parts)
        counts = (index for _, index in self.counts)
        return {*names, *counts, *self.teams, *self.cards, *self.basics, *self.contacts, *self.times}


def columns_under(header: Row, body: Sequence[Row]) -> Columns | None:
    """The columns that `header` names, if it heads a sign-up sheet."""
    if any(map(has_link, header)):
        return None
    filled = [[text for row in body if (text := cell(row, index))] for index in range(len(header))]
    kinds = list(map(_kind, header, filled))

    def of(*wanted: str) -> tuple[int, ...]:
        return tuple(index for kind in wanted for index, each in enumerate(kinds) if each == kind)

    linked = {index for index in _link_columns(body) if index >= len(kinds) or kinds[index] != "remark"}
    # A question about the team, such as "Is your team final?", is no team.
    typed = {index for index in of("team") if any(map(_is_list, filled[index]))}
    typed |= {index for index in of("") if any(map(_is_counted_list, filled[index]))}
    typed = typed or set(() if linked or of("card") else of("team"))
    teams = tuple(sorted(linked | typed))
    full_name = [of("first")[:1] + of("last")[:1]] * bool(of("first", "last"))
    names = (*zip(of("player")), *full_name, *zip(of("name", "handle", "some name")))
    names = tuple(each for each in names if not linked.intersection(each))
    # A link on a line of its own is no row, though the sentences around it may have commas.
    in_rows = any(any(map(has_link, row)) and sum(map(bool, row)) > 1 for row in body)
    if linked and in_rows and not names and of("team", "time", "email"):
        names = tuple(zip(_likeliest_name(body, of("")) or of("email")[:1]))
    card_rows = bool(of("player") and of("part") and not linked and not of("card"))
    # "Name, Subtitle, Dice" heads one team's cards.
    if not names or not (card_rows or linked or of("card") or (typed and not of("part"))):
        return None
    if card_rows:
        return Columns(tuple(zip(of("player"))), card_rows=True)
    counts = tuple(zip(of("card"), of("count"), strict=True)) if len(of("card")) == len(of("count")) else ()
    return Columns(
        names,
        teams,
        of("card"),
        of("basic"),
        of("email", "handle"),
        of("time") or _time_column(body),
        counts=counts,
    )


def columns_by_content(rows: Sequence[Row]) -> Columns | None:
    """For a sheet without a header that can be read: the links, the times, and the likeliest names."""
    teams, linked = _link_columns(rows), [row for row in rows if any(map(has_link, row))]
    others = [index for index in range(max(map(len, linked), default=0)) if index not in teams]
    name = _likeliest_name(linked, others)
    return Columns((name,), teams, times=_time_column(linked)) if name else None


def _likeliest_name(rows: Sequence[Row], candidates: Sequence[int]) -> tuple[int, ...]:
    """The first column of names. One that is mostly the same, such as a country, gives way to a later one."""
    distinct = {}
    for index in candidates:
        cells = {cell(row, index) for row in rows} - {""}
        if cells and not any(
            _NOT_A_NAME.fullmatch(text) or is_time(text) or has_link(text) for text in cells
        ):
            distinct[index] = len(cells)
    return tuple(index for index, count in distinct.items() if count * 2 > max(distinct.values()))[:1]


def _time_column(rows: Sequence[Row]) -> tuple[int, ...]:
    """A form puts its time first, under a heading in any language."""
    cells = [row[0] for row in rows if row[0]]
    return (0,) if cells and all(map(is_time, cells)) else ()


def cell(row: Row, index: int) -> str:
    return row[index] if index < len(row) else ""


def is_for_remarks(heading: str) -> bool:
    return _kind(heading, ()) == "remark"


def _is_list(text: str) -> bool:
    return "\n" in text or bool(HAS_SUBTITLE.search(text))


def _is_counted_list(text: str) -> bool:
    return len(COUNTED_CARD.findall(text)) > 1


def _kind(heading: str, cells: Sequence[str]) -> str:
    """What stands in brackets only explains a heading, and counts if the rest says nothing."""
    if cells and all(map(_ADDRESS.fullmatch, cells)):
        return "email"
    readings = (" ".join(words(text)) for text in (_BRACKETS.sub("", heading), heading))
    return next(
        (kind for text in readings for kind, pattern in _HEADINGS.items() if pattern.search(text)), ""
    )


def _link_columns(rows: Sequence[Row]) -> tuple[int, ...]:
    return tuple(sorted({index for row in rows for index, text in enumerate(row) if has_link(text)}))
