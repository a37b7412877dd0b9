"""Text that stays text: control characters are shown, never obeyed."""

import re
from collections.abc import Sequence

_CONTROL = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"


def printable(text: str) -> str:
    """`text` with each control character or override of direction written out, as in `\\x1b`."""
    if text.replace("\n", "").isprintable():
        return text
    return re.sub(_CONTROL, lambda match: match[0].encode("unicode_escape").decode(), text)


def cut_list(names: Sequence[str], most: int | None, advice: str = "") -> str:
    """The first `most` of `names` and a count of the rest, which `advice` says how to see."""
    shown = names[:most]
    rest = len(names) - len(shown)
    return "; ".join(shown) + (f"; and {rest:,} more{advice}" if rest else "")
