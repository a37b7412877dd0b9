"""Which entry of one edition is which of the next, whatever its number has become."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import partial

from judge.model import DEFINITIONS, Kind
from judge.packs.records import Record
from judge.text.names import fold

_WORD = re.compile(r"\d+(?:\.\w+)+|(?<=rule )\d+|([^\W_]+)")
_NAMED = (*DEFINITIONS, Kind.SECTION, Kind.ERRATUM)
# The share of words that two texts must have in the same order to be one rule: anywhere in the book,
# under the same heading, and in the very same place.
_ANYWHERE, _SAME_PARENT, _SAME_PLACE = 0.62, 0.45, 0.25
# Shorter texts recur all over a rulebook, so they are matched only by where they stand.
_TELLING_WORDS = 6
# A rule that gained a long example is known by how it opens.
_OPENING_WORDS = 10
# Comparing every text with every other takes quadratic time, so only this many neighbours are tried.
_NEIGHBOURS = 2_000
_TOP = -1


def partners(old: Sequence[Record], new: Sequence[Record]) -> dict[int, int]:
    """For each record of `new` that carries on one of `old`, the places of the two."""
    if tuple(old) == tuple(new):
        return {at: at for at in range(len(new))}
    matcher = _Matcher(old, new)
    matcher.match_names()
    matcher.match_unique(lambda record, words: words if len(words) >= _TELLING_WORDS else "")
    matcher.match_unique(lambda record, words: "" if record.number else record.name)
    # Each match may place the rules under it, beside it and over it.
    for least in (_ANYWHERE, _SAME_PARENT, _SAME_PLACE, _SAME_PLACE):
        matcher.match_equal_neighbours()
        matcher.match_alike(least)
        matcher.match_unique(lambda record, words: words)
        matcher.match_unique(lambda record, words: words[:_OPENING_WORDS])
        matcher.match_parents()
    return matcher.new.partners


class _Edition:
    """`words` has each text with a character for each word, and without the rule numbers that it cites."""

    def __init__(self, records: Sequence[Record], alphabet: dict[str, str]) -> None:
        self.records = records
        texts = (filter(None, _WORD.findall(record.text.lower())) for record in records)
        self.words = ["".join(alphabet[word] for word in text) for text in texts]
        self.places = {record.reference: at for at, record in enumerate(records)}
        self.parents = [self.places.get(record.parent or "", _TOP) for record in records]
        self.partners: dict[int, int] = {}
        self._matchable = [at for at, record in enumerate(records) if record.kind not in DEFINITIONS]

    def unmatched(self) -> list[int]:
        return [at for at in self._matchable if at not in self.partners]


class _Matcher:
    def __init__(self, old: Sequence[Record], new: Sequence[Record]) -> None:
        alphabet: dict[str, str] = defaultdict(lambda: chr(0x10000 + len(alphabet) % 0x100000))
        self.old, self.new = _Edition(old, alphabet), _Edition(new, alphabet)

    def match_names(self) -> None:
        """A term is known by its name alone, as it may be one entry with another source's.

        So is a term or a section that is now read as a keyword or an erratum, or the reverse.
        """
        olds = self.old.records
        gone = (at for reference, at in self.old.places.items() if reference not in self.new.places)
        by_name = {fold(olds[at].name): at for at in gone if olds[at].kind in _NAMED}
        for new, record in enumerate(self.new.records):
            old = self.old.places.get(record.reference)
            if old is not None and record.kind in DEFINITIONS:
                self._pair(old, new, of_any_kind=True)
            elif old is None and record.kind in _NAMED:
                for name in map(fold, (record.name, *record.also)):
                    if name in by_name and olds[by_name[name]].kind != record.kind:
                        self._pair(by_name[name], new, of_any_kind=True)

    def match_unique(self, key: Callable[[Record, str], str]) -> None:
        """Match the records whose `key` is that of exactly one on each side. An empty key matches nothing."""
        groups: dict[tuple[str, str], tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for which, side in enumerate((self.old, self.new)):
            for at in side.unmatched():
                groups[side.records[at].kind, key(side.records[at], side.words[at])][which].append(at)
        for (_, value), (olds, news) in groups.items():
            if value and len(olds) == len(news) == 1:
                self._pair(olds[0], news[0])

    def match_equal_neighbours(self) -> None:
        """Match equal texts that stand straight after, or straight before, two that are matched."""
        for step in (1, -1):
            for at in self.new.unmatched()[::step]:
                other = self.new.partners.get(at - step, -2) + step
                if 0 <= other < len(self.old.words) and self.old.words[other] == self.new.words[at]:
                    self._pair(other, at)

    def match_parents(self) -> None:
        """A heading that was reworded is known by what stands under it."""
        votes = Counter((self.old.parents[o], self.new.parents[n]) for n, o in self.new.partners.items())
        old_sizes, new_sizes = Counter(self.old.parents), Counter(self.new.parents)
        for (old, new), count in votes.most_common():
            if _TOP not in (old, new) and count * 2 >= max(old_sizes[old], new_sizes[new]):
                self._pair(old, new)

    def match_alike(self, least: float) -> None:
        """Match the texts that are alike enough for how near they stand, the surest first."""
        from rapidfuzz.distance import Indel
        from rapidfuzz.process import extract

        olds, news = self.old.unmatched(), self.new.unmatched()
        texts = [self.old.words[at] for at in olds]
        most_alike = partial(extract, scorer=Indel.normalized_similarity, score_cutoff=least, limit=10)
        scored = []
        for rank, new in enumerate(news):
            start = max(0, rank * len(olds) // len(news) - _NEIGHBOURS // 2)
            for _, likeness, at in most_alike(self.new.words[new], texts[start : start + _NEIGHBOURS]):
                scored.append((self._needed(olds[start + at], new) - likeness, new, olds[start + at]))
        for shortfall, new, old in sorted(scored):
            if shortfall <= 0:
                self._pair(old, new)

    def _needed(self, old: int, new: int) -> float:
        old_parent, new_parent, partners = self.old.parents[old], self.new.parents[new], self.new.partners
        if old_parent == new_parent == _TOP or old_parent == partners.get(new_parent):
            same_slug = self.old.records[old].slug == self.new.records[new].slug
            return _SAME_PLACE if same_slug or partners.get(new - 1) == old - 1 else _SAME_PARENT
        return _ANYWHERE if len(self.old.words[old]) >= _TELLING_WORDS else math.inf

    def _pair(self, old: int, new: int, of_any_kind: bool = False) -> None:
        is_free = old not in self.old.partners and new not in self.new.partners
        if is_free and (of_any_kind or self.old.records[old].kind == self.new.records[new].kind):
            self.old.partners[old], self.new.partners[new] = new, old
