"""The keywords and cards that a question names, as players name them. The longest name wins."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from judge.ask.lexicon import Lexicon, Word, runs
from judge.ask.method import MOST_CARDS, SHORT_NAME
from judge.find.printings import CARD_KINDS
from judge.model import DEFINITIONS, Entry, Kind
from judge.store.database import SUBTITLE, TITLE, Name
from judge.text.names import fold, singular, split_card_name, words
from judge.text.stems import STOP_WORDS, root_keys


class NamedCard(NamedTuple):
    """`places` are those of its name, and of the words around it that say which printing.

    `printings` has the current text of each that may be meant, and `keywords` are those on any of them.
    `all_held` is false when it may mean others, for want of the card list.
    """

    places: range
    title: str
    printings: tuple[Entry, ...]
    keywords: frozenset[str]
    all_held: bool


class Subjects:
    """What the words `found` name: `rules` by their places, and `cards`."""

    def __init__(self, lexicon: Lexicon, found: Sequence[Word]) -> None:
        self._lexicon, self._found = lexicon, found
        self.rules: dict[range, Name] = {}
        self.cards: list[NamedCard] = []
        self._done = 0
        keys = {run: self._keys(parts) for run, parts in runs(found)}
        roots = {range(place, place + 1): root_keys(word.text) for place, word in enumerate(found)}
        wanted = {key for own in (*keys.values(), *roots.values()) for key in own}
        by_key: dict[str, list[Name]] = defaultdict(list)
        for name in lexicon.database.named(lexicon.game, list(wanted)):
            by_key[name.key].append(name)
        for run, own in keys.items():
            forms = [name for key in roots.get(run, ()) for name in by_key[key] if name.kind == Kind.KEYWORD]
            names = next(filter(None, map(by_key.get, own)), forms)
            known: list[str] = next(filter(None, map(lexicon.table["cards"].get, own[:2])), [])
            if run.start >= self._done and (names or known):
                self._take(run, names, known)

    def _keys(self, parts: list[str]) -> list[str]:
        """The folded names that words may be: as typed, singular, a code, or with short forms in full."""
        typed, naming = ["".join(parts), "".join(parts[:-1]) + singular(parts[-1])], self._lexicon.naming
        telling = parts[0] not in STOP_WORDS
        # A set's name may open with "The".
        numbered = (telling or parts[0] == "the") and any(map(str.isdigit, typed[0]))
        if numbered and (code := naming.code(" ".join(parts))):
            return [*typed, code]
        return [*typed, *(naming.spellings(parts) if telling and len(parts) <= SHORT_NAME else ())]

    def _take(self, run: range, names: list[Name], known: list[str]) -> None:
        """`known` is the lexicon's title and keywords for a card of this name."""
        cards = [name for name in names if name.kind in CARD_KINDS]
        # Any other title counts only where it can hide no keyword or card.
        whole = len(run) in (1, len(self._found)) and not cards
        rules = [name for name in names if name.kind in DEFINITIONS or (whole and name.kind != Kind.RULE)]
        if rules:
            self.rules[run], self._done = min(rules, key=lambda name: name.kind != Kind.KEYWORD), run.stop
            return
        titled = [name for name in cards if name.rank < SUBTITLE]
        own = [word for word in self._found[run.start : run.stop] if word.text not in STOP_WORDS]
        telling = not all(self._lexicon.is_ordinary(word.text) for word in own)
        capital = bool(own) and all(word.capital for word in own)
        # One ordinary word needs a capital: "my thing" is no card. Nor is a subtitle of several titles.
        if known or titled:
            is_meant, cards = telling or capital or len(own) > 1, titled
        else:
            titles = {split_card_name(name.name)[0] for name in cards}
            is_meant = telling and (capital or len(run) > 1) and len(titles) == 1
        if is_meant and len(self.cards) < MOST_CARDS:
            self.cards.append(self._card(run, cards, known))
            self._done = self.cards[-1].places.stop

    def _card(self, run: range, names: list[Name], known: list[str]) -> NamedCard:
        database = self._lexicon.database
        entries = database.entries(name.entry for name in names)
        replaced = {erratum for entry in entries for erratum in entry.errata}
        places, meant = self._described(run, [entry for entry in entries if entry.id not in replaced])
        # A reprint with the same text is left out.
        texts: dict[tuple[str, str], Entry] = {}
        for entry in database.entries(text for each in meant for text in each.errata or [each.id]):
            texts.setdefault((entry.name, entry.text), entry)
        # Without the card list, a title alone may mean printings that have no erratum.
        in_full = places != run or (bool(names) and all(name.rank != TITLE for name in names))
        all_held = in_full or any(entry.is_card for entry in meant)
        keywords = {link.id for entry in texts.values() for link in entry.keywords}
        keywords.update(() if all_held else known[1:])
        title = known[0] if known else split_card_name(meant[0].name)[0]
        return NamedCard(places, title, tuple(texts.values()), frozenset(keywords), all_held)

    def _described(self, run: range, entries: list[Entry]) -> tuple[range, list[Entry]]:
        """`run` with the words beside it that tell printings apart, and the `entries` that fit those best."""
        marks = [marks_of(self._lexicon, entry) for entry in entries]
        telling, texts = set[str]().union(*marks), [word.text for word in self._found]
        before = list(takewhile(lambda text: text in telling, reversed(texts[self._done : run.start])))
        after = list(takewhile(lambda text: text in telling, texts[run.stop :]))
        around = {*before, *after}
        # "Rare" is part of "Super Rare", and does not mean it.
        values = (set(words(" ".join(values_of(self._lexicon, entry)))) for entry in entries)
        partly = (bool(own & around and own - around) for own in values)
        fits = [2 * len(own & around) - less for own, less in zip(marks, partly, strict=True)]
        meant = [entry for entry, fit in zip(entries, fits, strict=True) if fit == max(fits)]
        return range(run.start - len(before), run.stop + len(after)), meant


def values_of(lexicon: Lexicon, entry: Entry) -> list[str]:
    """Those of its fields that tell printings apart, such as the rarity."""
    cards, fields = lexicon.database.setting(lexicon.game, "cards"), entry.card.fields if entry.card else {}
    telling = (*cards.get("told_apart_by", ()), *cards.get("named_by", ()))
    return [str(fields[name]) for name in telling if fields.get(name)]


def marks_of(lexicon: Lexicon, entry: Entry) -> set[str]:
    """The words of its subtitle, set and values, and their short forms."""
    subtitle = split_card_name(entry.name)[1]
    marks = set(words(" ".join([subtitle, entry.set or "", *values_of(lexicon, entry)])))
    short_forms = lexicon.database.setting(lexicon.game, "short_forms").items()
    return marks.union(fold(short) for short, long in short_forms if marks >= set(words(long))) - STOP_WORDS
