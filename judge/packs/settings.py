"""A pack's tables, once they are read: where each key stands, merging them, and their sources."""

import datetime
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from judge.model import Json, Source

Keys = tuple[str, ...]

FORMAT = 3
# Stands in for a title in a faulty pack. An empty one would mark a document's source.
UNTITLED = "untitled"

ADDRESS = r"https?://[^\s\x00-\x1f]+"
_DATE = re.compile(r"(\d{4})(?:-(\d\d))?(?:-(\d\d))?", re.ASCII)
KEY = r"""(?:[\w-]++|"(?:[^"\\]|\\.)*+"|'[^']*+')"""
_KEY_LINE = re.compile(rf"(\[)?\s*({KEY}(?:\s*\.\s*{KEY})*)\s*(?(1)\]|=)")
_ITEM = re.compile(r"""[\w-]+|"[^"]*"|'[^']*'""")


@dataclass(frozen=True)
class Places:
    """The file and line of each key, which the parser does not tell.

    `texts` has each file by its name, and `under` is the table that they stand for. They are searched only
    when there is a fault to place.
    """

    texts: Mapping[str, str] = field(default_factory=dict)
    under: Keys = ()

    def of(self, *keys: str) -> str:
        """The `file:line` of a key or of an item in its list, or else of the nearest table around it."""
        return self._places.get(keys) or (self.of(*keys[:-1]) if keys else "")

    @cached_property
    def _places(self) -> dict[Keys, str]:
        places: dict[Keys, str] = {}
        for file, text in self.texts.items():
            table = keys = self.under
            places.setdefault((), f"{file}:1")
            for number, line in enumerate(map(str.lstrip, text.split("\n")), 1):
                if found := _KEY_LINE.match(line):
                    own = tuple(key.strip("\"'") for key in re.findall(KEY, found[2]))
                    keys = (self.under if found[1] else table) + own
                    table = keys if found[1] else table
                    places[keys] = f"{file}:{number}"
                    places.setdefault(keys[: len(self.under) + 1], places[keys])
                for item in () if line.startswith("#") else _ITEM.findall(line, found.end() if found else 0):
                    places.setdefault((*keys, item.strip("\"'")), f"{file}:{number}")
        return places


def merged(first: Json, second: Json) -> Json:
    """Two sets of tables as one. Lists are joined; of two other values the second wins."""
    result = dict(first)
    for key, value in second.items():
        held = result.get(key)
        if isinstance(held, dict) and isinstance(value, dict):
            value = merged(held, value)
        elif isinstance(held, list) and isinstance(value, list):
            known = set(map(repr, held))
            value = held + [item for item in value if repr(item) not in known]
        result[key] = value
    return result


def sources_of(settings: Json) -> tuple[Source, ...]:
    """A title or an authority is missing only from a pack with faults, which is checked but never stored."""
    sources = []
    for key, table in settings.get("sources", {}).items():
        title, authority = table.get("title", UNTITLED), table.get("authority", "house")
        sources.append(Source(key, title, table.get("date"), table.get("url"), authority))
    return tuple(sources)


def is_address(text: str) -> bool:
    return bool(re.fullmatch(ADDRESS, text, re.IGNORECASE))


def is_date(text: str) -> bool:
    """Whether `text` is a real day, month or year, as in `2020-08-06`."""
    parts = _DATE.fullmatch(text)
    try:
        return bool(parts and datetime.date(*(int(part or 1) for part in parts.groups())))
    except ValueError:
        return False
