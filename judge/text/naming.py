"""The ways in which people name a card: nicknames, short forms, and the set and number printed on it.

This works on a pack's tables alone. The site's script, templates/site/search/naming.js, repeats it.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, product
from typing import NamedTuple

from judge.model import Json
from judge.text.names import fold, split_card_name, words

# No card's name, with its set spelled out, has more words.
MOST_WORDS = 20
_MOST_SPELLINGS = 16

_SIZE_OF_SET = re.compile(r"(?<=\d)\s*(?:/|\bof\b)\s*\d{1,3}(?!\d)", re.IGNORECASE)
_BEFORE_A_NUMBER = re.compile(r"\b(?:card|no|nr|number)\b\.?\s*(?=#?\s*\d)", re.IGNORECASE)
_NUMBER = re.compile("[0-9]{1,4}")
_LEADING = ("the", "from", "in")


class Narrowing(NamedTuple):
    """Words that tell the printings of one name apart: a code, a set, or a value such as a rarity."""

    code: str = ""
    sets: frozenset[str] = frozenset()
    field: str = ""
    value: str = ""


class Naming:
    """How one game's cards are named. `values` are those of each field that people name a card by."""

    def __init__(
        self, sets: Json, nicknames: Json, short_forms: Json, values: Mapping[str, Sequence[str]]
    ) -> None:
        self._nicknames = {fold(nickname): name for nickname, name in nicknames.items()}
        groups: dict[str, list[str]] = {}
        for short, long in short_forms.items():
            groups.setdefault(fold(long), [fold(long)]).append(fold(short))
        # Each short or long form of a word, with all the forms of that word.
        self._forms = {form: [*dict.fromkeys([form, *group])] for group in groups.values() for form in group}
        self._sets = sets_by_spelling(sets)
        self._values = {
            key: Narrowing(field=name, value=value)
            for name in values
            for value in values[name]
            for key in self._forms.get(fold(value), [fold(value)])
        }

    def code(self, text: str) -> str | None:
        """The code that a set and number stand for: `AvX #93`, `093avx` and `93/132 avx` are `93avx`."""
        return self._code(printed_words(text))

    def without_set_sizes(self, text: str) -> str:
        """`text` with `93/132 avx` as `93 avx`. Only beside a set's name is such a pair a card's number."""

        def shortened(size: re.Match[str]) -> str:
            before, after = words(text[: size.start()]), words(text[size.end() :])
            return " " if self._code(before[-2:]) or self._code([*before[-1:], *after[:1]]) else size[0]

        return _SIZE_OF_SET.sub(shortened, text)

    def spellings(self, parts: Sequence[str]) -> list[str]:
        """The folded names that these words may stand for, with nicknames and short forms written out."""
        if not 0 < len(parts) <= MOST_WORDS:
            return []
        bare = [*parts[1:]] if parts[0] == "the" and parts[1:] else [*parts]
        keys = (
            article + "".join(choice)
            for written in (bare, *self._without_nickname(bare))
            for choice in islice(product(*(self._forms.get(w, (w,)) for w in written)), _MOST_SPELLINGS)
            for article in ("", "the")
        )
        return list(dict.fromkeys(keys))

    def narrowings(self, text: str) -> Iterator[tuple[list[str], Narrowing]]:
        """Each way to read `text` as a name with a narrowing before or after it, the longest first."""
        parts = printed_words(text)
        for length in range(len(parts) - 1 if len(parts) <= MOST_WORDS else 0, 0, -1):
            for name, rest in ((parts[:-length], parts[-length:]), (parts[length:], parts[:length])):
                if narrowing := self.narrowing(rest):
                    yield name, narrowing

    def narrowing(self, parts: Sequence[str]) -> Narrowing | None:
        if code := self._code(parts):
            return Narrowing(code=code)
        key = "".join(parts[1:] if parts and parts[0] in _LEADING else parts)
        if key in self._sets:
            return Narrowing(sets=frozenset(self._sets[key]))
        return self._values.get(key)

    def as_table(self) -> Json:
        """What the site's script needs in order to do the same."""
        return {
            "nicknames": self._nicknames,
            "forms": self._forms,
            "sets": self._sets,
            "values": {key: narrowing.value for key, narrowing in self._values.items()},
            "leading": _LEADING,
            "mostWords": MOST_WORDS,
            "mostSpellings": _MOST_SPELLINGS,
        }

    def _code(self, parts: Sequence[str]) -> str | None:
        if not 0 < len(parts) <= MOST_WORDS:
            return None
        key = "".join(parts)
        # A set's code may end in a digit, so the spaces that were typed are heeded first.
        splits = [(parts[0], "".join(parts[1:])), (parts[-1], "".join(parts[:-1]))]
        for digits in range(4, 0, -1):
            splits += [(key[:digits], key[digits:]), (key[-digits:], key[:-digits])]
        for number, name in splits:
            if _NUMBER.fullmatch(number) and len(sets := self._sets.get(name, [])) == 1:
                return f"{int(number)}{sets[0].lower()}"
        return None

    def _without_nickname(self, parts: list[str]) -> Iterator[list[str]]:
        """`doc ock fully armed`, with the card's name in place of its nickname."""
        for length in range(1, len(parts) + 1):
            if name := self._nicknames.get("".join(parts[:length])):
                rest = parts[length:]
                yield [*words(split_card_name(name)[0] if rest else name), *rest]


def set_names(code: str, table: Json) -> list[str]:
    return [table.get("name", code), *table.get("also", ())]


def sets_by_spelling(sets: Json) -> dict[str, list[str]]:
    """The sets that each folded spelling stands for. A code stands for its own set alone."""
    named: dict[str, list[str]] = {}
    for code, table in sets.items():
        for key in dict.fromkeys(map(fold, set_names(code, table))):
            named.setdefault(key, []).append(code)
    return named | {fold(code): [code] for code in sets}


def printed_words(text: str) -> list[str]:
    """The words of `text`, less what stands around a card's number: `No. 93 of 132` is `93`."""
    return words(_BEFORE_A_NUMBER.sub("", _SIZE_OF_SET.sub(" ", text)))
