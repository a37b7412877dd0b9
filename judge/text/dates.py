"""Dates and times as people write them."""

import re
from datetime import datetime

_DAY = r"\d\d?(?:st|nd|rd|th|er|\.)?"
_MONTH = r"[^\W\d_]{3,10}\.?"
# What may be a date inside a longer text. `read_date` says whether it is one.
DATE = (
    rf"\d{{4}}[-/.]\d\d?(?:[-/.]\d\d?)?|\d\d?[-/.]\d\d?[-/.](?:\d{{4}}|\d\d)"
    rf"|(?:{_DAY} (?:of )?{_MONTH}|{_MONTH}(?: {_DAY})?),? (?:\d{{4}}|'\d\d)(?![-/.]\d)"
)
_CLOCK = r"(?:,? | at | - |T)(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)(?::\d\d)? ?(?P<half>[ap]m\b)?"
# Whatever a date leaves out is taken from these, so the parts on which two readings agree were stated.
_DEFAULTS = (datetime(1904, 1, 1), datetime(1908, 3, 3))


def read_date(text: str, day_first: bool | None = None) -> str | None:
    """`text`, which is a date and nothing else, as `2024-03-01`, `2024-03` or `2024`.

    None if it is no date or has no year, and for one such as 03/04/2024 unless `day_first` gives the order.
    """
    if re.match(r"\s*\d{4}", text):
        day_first = False
    readings = {_read(text, order) for order in ((False, True) if day_first is None else (day_first,))}
    return readings.pop() if len(readings) == 1 else None


def time_in(text: str) -> str:
    """The last date in `text`, as `2018-03-26T12:56`. An account's name comes first, and may be anything."""
    times = re.finditer(rf"\b(?P<date>{DATE})(?!\d)(?:{_CLOCK})?", " ".join(text.split()), re.I)
    for found in reversed(list(times)):
        # phpBB's languages that write dates with full stops all put the day first.
        day = read_date(found["date"], day_first="." in found["date"] or None) or ""
        hour = int(found["hour"] or 0)
        if found["half"]:
            hour = hour % 12 + 12 * (found["half"].lower() == "pm")
        if day.count("-") == 2:
            return f"{day}T{hour:02}:{found['minute'] or '00'}"
    return ""


def _read(text: str, day_first: bool) -> str | None:
    from dateutil.parser import parse

    try:
        one, other = (parse(text, default=each, dayfirst=day_first, ignoretz=True) for each in _DEFAULTS)
    except (ValueError, OverflowError):
        return None
    if one.year != other.year:
        return None
    if one.month != other.month:
        return one.isoformat()[:4]
    return one.isoformat()[: 10 if one.day == other.day else 7]
