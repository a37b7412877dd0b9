"""One player's text as the teams in it, of which there may be several."""

import re
from itertools import pairwise
from typing import NamedTuple

from judge.games.dice_masters.teams.reading.link import read_link

_LABEL = r"(?:team|list|deck) ?#?(?P<label>[0-9]|[a-d]|one|two|three)\b"
_AFTER_A_LABEL = r"[*_]*(?: ?[:.)–—-][*_ \t]*|[ \t]*$|[ \t]+(?=\S*cards=))"
_HEADING = re.compile(rf"^[ \t#*_>-]*{_LABEL}{_AFTER_A_LABEL}", re.I | re.M)
_LINK = re.compile(r"(?<!\S)\S*?cards(?:=|%3D)\S*", re.I)
_LINE_WITH_DICE = re.compile(r"^[^\w\n]*[0-9]{1,2} ?[x×*] ?\w|[ ,][x×] ?[0-9]{1,2}[ \t]*$", re.I | re.M)
_LINES_OF_A_TEAM = 3
_IN_ORDER = {"a": "1", "b": "2", "c": "3", "d": "4", "one": "1", "two": "2", "three": "3"}


class TeamText(NamedTuple):
    """`number` is the one that the player gave it, as in "Team 2" or "Team B", if any."""

    text: str
    number: str = ""


def has_link(text: str) -> bool:
    return "cards=" in text.lower() or "cards%3d" in text.lower()


def split_teams(text: str) -> list[TeamText]:
    """`text` cut at headings such as "Team 2:", and at each further link."""
    headings = list(_HEADING.finditer(text))
    above = text[: headings[0].start()] if headings else ""
    team_above = bool(headings) and _is_a_team(above, headings)
    if not headings or (len(headings) == 1 and not (team_above or has_link(text))):
        return [TeamText(part) for part in _by_link(text)]
    ends = [*(heading.start() for heading in headings[1:]), len(text)]
    teams = [TeamText(part) for part in _by_link(above)] if team_above else []
    for heading, end in zip(headings, ends, strict=True):
        teams += (TeamText(part, _number(heading)) for part in _by_link(text[heading.end() : end]))
    return teams if len(teams) > 1 else [TeamText(text, teams[0].number)]


def _number(heading: re.Match[str]) -> str:
    label = heading["label"].lower()
    return _IN_ORDER.get(label, label)


def _is_a_team(above: str, headings: list[re.Match[str]]) -> bool:
    """Whether what stands above the first heading is a team, rather than a title or a greeting."""
    if has_link(above):
        return True
    if _number(headings[0]) == "1":
        return len(headings) > 1 and bool(_LINE_WITH_DICE.search(above))
    lines = sum(bool(line.strip()) for line in above.split("\n"))
    return lines >= _LINES_OF_A_TEAM or bool(_LINE_WITH_DICE.search(above))


def _by_link(text: str) -> list[str]:
    """A link that is given twice is one team."""
    starts = [link.start() for link in _LINK.finditer(text)][1:]
    parts: dict[object, str] = {}
    for start, end in pairwise([0, *starts, len(text)]):
        link = read_link(text[start:end], strict=False) if starts else None
        key = link.items if link else start
        parts[key] = parts.get(key, "") + text[start:end]
    return list(parts.values())
