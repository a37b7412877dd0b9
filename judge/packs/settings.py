"""A pack's tables, once they are read: merging them, and the sources that they declare."""

import datetime
import re

from judge.model import Json, Source

FORMAT = 3
# Stands in for a title in a faulty pack. An empty one would mark a document's source.
UNTITLED = "untitled"

ADDRESS = r"https?://[^\s\x00-\x1f]+"
_DATE = re.compile(r"(\d{4})(?:-(\d\d))?(?:-(\d\d))?", re.ASCII)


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
    return tuple(
        Source(
            key,
            each.get("title", UNTITLED),
            each.get("date"),
            each.get("url"),
            each.get("authority", "house"),
        )
        for key, each in settings.get("sources", {}).items()
    )


def is_address(text: str) -> bool:
    return bool(re.fullmatch(ADDRESS, text, re.IGNORECASE))


def is_date(text: str) -> bool:
    """Whether `text` is a real day, month or year, as in `2020-08-06`."""
    parts = _DATE.fullmatch(text)
    try:
        return bool(parts and datetime.date(*(int(part or 1) for part in parts.groups())))
    except ValueError:
        return False
