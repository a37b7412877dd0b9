"""What is no news between two editions: rules that moved, and the references that followed them."""

import re
from collections.abc import Container, Iterable, Mapping, Sequence

_REFERENCE = re.compile(
    r"(\b(?:rules?|sections?) |§ ?)?(\b\d+(?:\.(?:\d+|[a-z]\b))*[a-z]{0,2}\b)(?:[–-][a-z]\b)?"
)
_SAME_MARKS = str.maketrans("’‘“”–—", "''\"\"--", "™®•*")
_LAST_PART = re.compile(r"[.-]?([0-9]+|[a-z]+)$")


def says_the_same(old: str, new: str, old_rules: Mapping[str, str], new_rules: Mapping[str, str]) -> bool:
    """Whether two texts differ only in spacing, case, kinds of quote, and the numbers of rules that moved.

    The mappings have each edition's entries by number.
    """
    if old == new:
        return True
    before, after = (_REFERENCE.split(" ".join(text.lower().split())) for text in (old, new))
    if [*map(_plain, before[::3])] != [*map(_plain, after[::3])] or before[1::3] != after[1::3]:
        return False
    for label, was, now in zip(before[1::3], before[2::3], after[2::3], strict=True):
        follows = was in old_rules and old_rules[was] == new_rules.get(now)
        # "Draw 2" is no reference, though there may be a rule 2.
        cites = label or "." in was or len(was) > 2
        if was != now and not (cites and follows):
            return False
    return True


def moves_in_brief(moves: Iterable[tuple[str, str]]) -> list[str]:
    """Old and new numbers, in order, as few phrases. Subrules that moved with their rule go unsaid."""
    pairs = dict.fromkeys(moves)
    runs: list[list[tuple[str, str]]] = []
    for old, new in (pair for pair in pairs if not _moved_along(*pair, pairs)):
        (old_parent, old_place), (new_parent, new_place) = _parent_and_place(old), _parent_and_place(new)
        pair_before = [(old_parent, old_place - 1), (new_parent, new_place - 1)]
        if not runs or [*map(_parent_and_place, runs[-1][-1])] != pair_before:
            runs.append([])
        runs[-1].append((old, new))
    return [_phrase(*zip(*run, strict=True)) for run in runs]


def _moved_along(old: str, new: str, moves: Container[tuple[str, str]]) -> bool:
    """Whether a rule kept its place under one that moved, however far above it."""
    (old, old_place), (new, new_place) = _parent_and_place(old), _parent_and_place(new)
    return old_place == new_place >= 0 and ((old, new) in moves or _moved_along(old, new, moves))


def _phrase(old: Sequence[str], new: Sequence[str]) -> str:
    return f"{old[0]} to {old[-1]} are now {new[0]} to {new[-1]}" if old[1:] else f"{old[0]} is now {new[0]}"


def _plain(text: str) -> str:
    return text.translate(_SAME_MARKS).replace(" ", "")


def _parent_and_place(number: str) -> tuple[str, int]:
    last = _LAST_PART.search(number)
    return (number[: last.start()], int(last[1], 10 if last[1].isdigit() else 36)) if last else (number, -1)
