"""Which rule, section or question of one edition is which of the next, whatever its number has become."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import partial

from judge.model import DEFINITIONS
from judge.packs.records import Record

_WORD = re.compile(r"\d+(?:\.\w+)+|(?<=rule )\d+|([^\W_]+)")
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


def matched(old: Sequence[Record], new: Sequence[Record], known: dict[int, int]) -> dict[int, int]:
    """For each record of `new` that carries on one of `old`, the places of the two. Some are `known`."""
    matcher = _Matcher(old, new)
    matcher.new.partners, matcher.old.partners = dict(known), {other: at for at, other in known.items()}
    matcher.match_by(lambda record, words: len(words) >= _TELLING_WORDS and words)
    matcher.match_equal_neighbours()
    matcher.match_by(lambda record, words: not record.number and record.name)
    # Each match may place the rules under it, beside it and over it.
    for least in (_ANYWHERE, _SAME_PARENT, _SAME_PLACE, _SAME_PLACE):
        matcher.match_equal_neighbours()
        matcher.match_alike(least)
        matcher.match_by(lambda record, words: words)
        matcher.match_by(lambda record, words: len(words) >= _OPENING_WORDS and words[:_OPENING_WORDS])
        matcher.match_parents()
    matcher.match_by(lambda record, words: not record.number and record.slug)
    return matcher.new.partners


class _Edition:
    """`words` has each text with a character for each word, and without the rule numbers that it cites."""

    def __init__(self, records: Sequence[Record], alphabet: dict[str, str]) -> None:
        self.records = records
        texts = (filter(None, _WORD.findall(record.text.lower())) for record in records)
        self.words = ["".join(alphabet[word] for word in text) for text in texts]
        places = {record.reference: at for at, record in enumerate(records)}
        self.parents = [places.get(record.parent or "", _TOP) for record in records]
        self.partners: dict[int, int] = {}

    def unmatched(self) -> list[int]:
        return [
            at for at, r in enumerate(self.records) if at not in self.partners and r.kind not in DEFINITIONS
        ]


class _Matcher:
    def __init__(self, old: Sequence[Record], new: Sequence[Record]) -> None:
        alphabet: dict[str, str] = defaultdict(lambda: chr(0x10000 + len(alphabet) % 0x100000))
        self.old, self.new = _Edition(old, alphabet), _Edition(new, alphabet)

    def match_by(self, key: Callable[[Record, str], Hashable]) -> None:
        """Match the records whose `key` is that of exactly one on each side. A false key matches nothing."""
        groups: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for which, side in enumerate((self.old, self.new)):
            for at in side.unmatched():
                if value := key(side.records[at], side.words[at]):
                    groups[side.records[at].kind, value][which].append(at)
        for olds, news in groups.values():
            if len(olds) == len(news) == 1:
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

    def _pair(self, old: int, new: int) -> None:
        is_free = old not in self.old.partners and new not in self.new.partners
        if is_free and self.old.records[old].kind == self.new.records[new].kind not in DEFINITIONS:
            self.old.partners[old], self.new.partners[new] = new, old
