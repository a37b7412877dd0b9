"""Team Builder links, alone or among other text, and where one player's text has several teams."""

import re
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import unquote

from judge.games.dice_masters.teams.grammar import has_link, pattern
from judge.text.decoding import clean


class TeamLink(NamedTuple):
    """Each of `items` is like `2x93avx`. `bans` are the codes that the player hid in the Team Builder."""

    name: str
    items: tuple[str, ...]
    bans: tuple[str, ...]


def read_links(text: str) -> list[TeamLink]:
    """A link that is given twice is one team."""
    teams: dict[tuple[str, ...], TeamLink] = {}
    for found in pattern("link").findall(text):
        link = "".join(pattern("gap between items").sub(";", found).split())
        link = unquote(link) if pattern("wrapped link").search(link) else link
        named = pattern("link name").search(link)
        name = clean(unquote(named[1].rstrip(".,;").replace("+", " "))) if named else ""
        bans = _items(";".join(pattern("link bans").findall(link)).lower())
        for items in map(_items, pattern("link cards").findall(link)):
            teams.setdefault(items, TeamLink(" ".join(name.split()), items, bans))
    return list(teams.values())


def beside_links(text: str) -> str:
    """`text` with a line's end in place of each link and its label."""
    return pattern("link").sub("\n", pattern("link label").sub("", text))


def split_teams(text: str) -> list[str]:
    """`text` cut at headings such as "Team 2:", and at each further link.

    What stands above the first heading is a team too, unless it has only the form of a greeting or a title.
    """
    above, *rest = pattern("team heading").split(text)
    above, parts, heads_the_first = above.strip(), rest[1::2], rest and rest[0]
    if has_link(above) or pattern("counted card").search(above) or ("\n" in above and not heads_the_first):
        parts.insert(0, above)
    elif len(parts) < 2:
        parts = [text]
    elif above:
        parts[0] += f"\nNote: {' '.join(above.split())}"
    return [team for part in parts for team in _split_at_links(part)]


def _split_at_links(text: str) -> list[str]:
    starts = [link.start() for link in pattern("link").finditer(text)][1:]
    parts: dict[object, str] = {}
    for start, end in pairwise([0, *starts, len(text)]):
        cards = tuple(link.items for link in read_links(text[start:end]))
        parts[cards] = parts.get(cards, "") + text[start:end]
    return list(parts.values())


def _items(cards: str) -> tuple[str, ...]:
    # Twice, since chat programs encode what the browser had encoded.
    return tuple(re.findall(r"[^;,\s]+", clean(unquote(unquote(cards))).rstrip(".,;:!?*_`'’”")))
