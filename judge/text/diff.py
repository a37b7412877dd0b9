"""What changed between two texts, word by word."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from judge.card import CHANGED_MARK
from judge.text.symbols import Symbols

_TOKEN = re.compile(r"(\s*)([+-]?[^\W_]+(?:['-][^\W_]+)*|\*+|\S)")
_SAME_MARKS = str.maketrans("’‘“”–—", "''\"\"--", "™®")
# Several times the longest card. Past it, common words start no match, since that takes cubic time.
_THOROUGH_TOKENS = 400
_MARKS = {"same": "{}", "removed": "[-{}-]", "added": "{{+{}+}}"}


class WordChange(NamedTuple):
    """A run of text that is the `same` in both, `removed` or `added`. It brings its own spacing."""

    op: str
    text: str


class _Token(NamedTuple):
    text: str
    key: str


def word_diff(old: str, new: str, symbols: Symbols) -> tuple[WordChange, ...]:
    """The runs that turn `old` into `new`. Symbols' spellings, case and kinds of quote are no change."""
    from difflib import SequenceMatcher

    before, after = _tokens(old, symbols), _tokens(new, symbols)
    keys = ([token.key for token in before], [token.key for token in after])
    matcher = SequenceMatcher(None, *keys, autojunk=len(after) > _THOROUGH_TOKENS)
    changes: list[WordChange] = []
    old_at = new_at = 0
    for old_start, new_start, size in matcher.get_matching_blocks():
        same = after[new_start : new_start + size]
        is_last = (old_start + size, new_start + size) == (len(before), len(after))
        if (old_start or new_start) and not is_last and _is_chance(same):
            continue
        removed, added = _text(before[old_at:old_start]), _text(after[new_at:new_start])
        if removed and not added and same and not _spacing(same):
            removed += _spacing(before[old_start:])
        changes += map(WordChange, ("removed", "added", "same"), (removed, added, _text(same)))
        old_at, new_at = old_start + size, new_start + size
    return tuple(change for change in changes if change.text)


def mark(change: WordChange) -> str:
    """A run as plain text that reads without colour: `[-removed-]` and `{+added+}`."""
    words = change.text.strip()
    return change.text.replace(words, _MARKS[change.op].format(words), 1)


def _tokens(text: str, symbols: Symbols) -> list[_Token]:
    tokens: list[_Token] = []
    spacing = ""
    for piece, symbol in symbols.split(text.replace(CHANGED_MARK, "").translate(_SAME_MARKS).strip()):
        found = [(spacing, piece)] if symbol else _TOKEN.findall(piece.rstrip())
        tokens += (_Token(space + word, (symbol or word).casefold()) for space, word in found)
        spacing = piece[len(piece.rstrip()) :]
    return tokens


def _text(run: Sequence[_Token]) -> str:
    return "".join(token.text for token in run)


def _spacing(run: Sequence[_Token]) -> str:
    return run[0].text.removesuffix(run[0].text.lstrip())


def _is_chance(run: Sequence[_Token]) -> bool:
    """A stray "the" or comma shared by two rewritten passages would only chop them up."""
    return sum(len(token.key) for token in run) <= 3 and not any(c.isdigit() for c in _text(run))
