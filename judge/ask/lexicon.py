"""One game's words: how much each tells, and what a typed word was meant to be."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from judge.ask.method import ASKING, NAME_SLIP, NAME_WORDS, UNKNOWN
from judge.find.printings import naming_of
from judge.store.database import Database
from judge.text.names import words
from judge.text.spelling import near
from judge.text.stems import STOP_WORDS, Slang, stem, with_figures


class Word(NamedTuple):
    """`capital` is true only of a capital that does not just open a sentence."""

    text: str
    capital: bool


def runs(found: Sequence[Word]) -> Iterator[tuple[range, list[str]]]:
    """The places and the texts of each run of words that may be a name, from the left and longest first."""
    texts = [word.text for word in found]
    for start in range(len(texts)):
        for end in range(min(start + NAME_WORDS, len(texts)), start, -1):
            yield range(start, end), texts[start:end]


class Lexicon:
    """`store.derived.profiles.lexicon` describes the `table`."""

    def __init__(self, database: Database, game: str) -> None:
        self.database, self.game = database, game
        self.table = database.setting(game, "lexicon")
        self.naming = naming_of(database, game)
        self.slang, self._symbols = Slang(self.table["slang"]), database.symbols(game)

    def weight_of(self, stems: Iterable[str]) -> int:
        return sum(self.table["weights"].get(stem, UNKNOWN) for stem in stems)

    def stems(self, text: str) -> list[str]:
        return self.slang.stems(self._symbols.spell(text))

    def is_ordinary(self, word: str) -> bool:
        listed = word in self.table["everyday"] or word.isdigit()
        return listed or stem(word) in self.table["ordinary"] or stem(word) in self.table["slang"]

    def words(self, text: str) -> list[Word]:
        """Folded and respelled, and without the game's title, which says nothing of which rule is meant."""
        found: list[Word] = []
        for word in _typed(with_figures(text.lower() if text.isupper() else text)):
            both = found[-1].text + word.text if found else ""
            # A name may be typed in two, as "over crush".
            is_one = len(both) >= NAME_SLIP and self.table["names"].get(both) == both
            found.append(found.pop()._replace(text=both) if is_one else word)
        keys = {run: "".join(texts) for run, texts in runs(found)}
        title = next((run for run, key in keys.items() if key in self.table["titles"]), range(0))
        known = {name.key for name in self.database.named(self.game, list(keys.values()))}
        named = {index for run, key in keys.items() if key in known for index in run}
        return [
            word._replace(text=part)
            for index, word in enumerate(found)
            if index not in title or len(title) == len(found)
            for part in self._respelled(word.text, index in named).split()
        ]

    def _respelled(self, text: str, is_in_a_name: bool) -> str:
        """A word that the rules lack may be a name, run together or with a slip after its first letter."""
        names: dict[str, str] = self.table["names"]
        is_known = stem(text) in self.table["weights"] or stem(text) in self.table["slang"]
        if is_known or text in STOP_WORDS or text in ASKING or not text.isalpha():
            return text
        if is_in_a_name or text in self.table["cards"] or len(text) < NAME_SLIP:
            return names.get(text, text)
        close = near(text, [key for key in names if key[0] == text[0]], slips=1)
        return names[close[0][0]] if close else text


def _typed(text: str) -> Iterator[Word]:
    for sentence in re.split("[.?!]", text):
        for index, token in enumerate(filter(words, sentence.split())):
            yield from (Word(part, index > 0 and token != token.lower()) for part in words(token))
