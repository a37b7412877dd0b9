"""Where a text uses a keyword or term. The longest name wins, so "Attack Zone" is never "Attack"."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from judge.text.names import singular, words

_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
# Only spaces and hyphens stand between the words of a name.
_BREAK = re.compile(r"[^\w \t'’-]|_|['’]\B|\B['’]")


class Mention(NamedTuple):
    start: int
    end: int
    id: str


@lru_cache(maxsize=20_000)
def _word_key(word: str) -> str:
    return singular("".join(words(word)))


def mention_key(name: str) -> str:
    return " ".join(_word_key(word) for word in _WORD.findall(name))


class Mentions:
    """Finds names in text.

    `targets` maps a `mention_key` to an entry's id, or to "" for a phrase that only hides the names
    inside it. The keys in `everyday` are ordinary words too, and count only with a capital.
    """

    def __init__(self, targets: Mapping[str, str], everyday: Iterable[str] = ()) -> None:
        self._targets = targets
        self._everyday = frozenset(everyday)
        self._longest: dict[str, int] = {}
        for key in targets:
            first, *rest = key.split(" ")
            self._longest[first] = max(self._longest.get(first, 0), 1 + len(rest))

    def find(self, text: str) -> Iterator[Mention]:
        found = list(_WORD.finditer(text))
        keys = [_word_key(word[0]) for word in found]
        done = 0
        for index, first in enumerate(found):
            for end in range(min(index + self._longest.get(keys[index], 0), len(keys)), index, -1):
                key, stop = " ".join(keys[index:end]), found[end - 1].end()
                is_name = key in self._targets and (key not in self._everyday or first[0][0].isupper())
                if index >= done and is_name and not _BREAK.search(text, first.start(), stop):
                    done = end
                    if self._targets[key]:
                        yield Mention(first.start(), stop, self._targets[key])
