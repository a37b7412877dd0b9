"""Reading a question: the keywords and cards that it names, the kind of answer it asks for, and its words."""

import re
from collections import defaultdict
from itertools import takewhile
from typing import NamedTuple

from judge.ask import method
from judge.ask.lexicon import Lexicon, runs
from judge.find.printings import CARD_KINDS
from judge.model import DEFINITIONS, Entry, Kind
from judge.store.database import OTHER, SUBTITLE, TITLE, Name
from judge.text.names import fold, singular, slugify, split_card_name, words
from judge.text.stems import STOP_WORDS, root_keys


class NamedCard(NamedTuple):
    """`places` are those of its name, and of the words around it that say which printing.

    `printings` has the current text of each that may be meant. `all_held` is false when it may mean others,
    for want of the card list.
    """

    places: range
    title: str
    printings: list[Entry]
    all_held: bool


class Question:
    """`words` are folded and respelled, and `stems` are those of all but the cards' names, in order.

    `subjects` are the keywords and numbered entries that are surely named, `defined` the keywords and terms
    that it uses, and `carried` the keywords on its `cards`. `only_name` is the entry of a question like "what
    does X do?". `wants_cards` is true when it asks for a list of cards.
    """

    def __init__(self, lexicon: Lexicon, text: str) -> None:
        self._lexicon = lexicon
        self._cited: list[str] = []
        self._rules: dict[range, Name] = {}
        self.cards: list[NamedCard] = []
        self.carried: set[str] = set()
        text = re.sub(method.RULE_NUMBER, self._take_number, text)
        self._found = lexicon.words(lexicon.naming.without_set_sizes(text))
        self.words = [word.text for word in self._found]
        self._take_names()
        in_cards = {place for card in self.cards for place in card.places}
        others = [word for place, word in enumerate(self.words) if place not in in_cards]
        self.stems = lexicon.slang.translate(others)
        # Of two mentions of a card, the first counts.
        titles = [fold(card.title) for card in self.cards]
        self.cards = [self.cards[titles.index(title)] for title in dict.fromkeys(titles)]
        meant = [name.entry for run, name in self._rules.items() if self._is_subject(run, name)]
        self.subjects = list(dict.fromkeys([*meant, *self._cited]))
        self.defined = {name.entry for name in self._rules.values() if name.kind in DEFINITIONS}
        phrases = {" ".join(parts) for _, parts in runs(self._found)}
        self.form = next((form for form, ways in method.FORMS.items() if phrases & {*ways}), method.YES_OR_NO)
        self.wants_cards = any(phrase.replace(" ", "") in lexicon.table["card_lists"] for phrase in phrases)
        self.only_name = self._only_name()

    def _take_number(self, number: re.Match[str]) -> str:
        """What is left of it among the words, which is nothing if a rule has it."""
        if rule := self._lexicon.database.entry(f"{self._lexicon.game}/rule/{slugify(number[0])}"):
            self._cited.append(rule.id)
        return "" if rule else number[0]

    def _take_names(self) -> None:
        """From the left, and the longest name wins."""
        keys = {run: self._keys(parts) for run, parts in runs(self._found)}
        roots = {range(place, place + 1): root_keys(word) for place, word in enumerate(self.words)}
        wanted = {key for own in (*keys.values(), *roots.values()) for key in own}
        by_key: dict[str, list[Name]] = defaultdict(list)
        for name in self._lexicon.database.named(self._lexicon.game, list(wanted)):
            by_key[name.key].append(name)
        done = 0
        for run, own in keys.items():
            forms = [name for key in roots.get(run, ()) for name in by_key[key] if name.kind == Kind.KEYWORD]
            names = next(filter(None, map(by_key.get, own)), forms)
            known: list[str] = next(filter(None, map(self._lexicon.table["cards"].get, own[:2])), [])
            if run.start >= done and (names or known):
                done = self._take(run, names, known) or done

    def _keys(self, parts: list[str]) -> list[str]:
        """The folded names that words may be: as typed, singular, a code, or with short forms in full."""
        typed, naming = ["".join(parts), "".join(parts[:-1]) + singular(parts[-1])], self._lexicon.naming
        telling = parts[0] not in STOP_WORDS
        # A set's name may open with "The".
        numbered = (telling or parts[0] == "the") and any(map(str.isdigit, typed[0]))
        if numbered and (code := naming.code(" ".join(parts))):
            return [*typed, code]
        return [*typed, *(naming.spellings(parts) if telling and len(parts) <= method.SHORT_NAME else ())]

    def _take(self, run: range, names: list[Name], known: list[str]) -> int | None:
        """Gives where the name ends, if it is one. `known` is the lexicon's title and keywords for a card."""
        cards = [name for name in names if name.kind in CARD_KINDS]
        # Any other title counts only where it can hide no keyword or card.
        whole = len(run) in (1, len(self.words)) and not cards
        rules = [name for name in names if name.kind in DEFINITIONS or (whole and name.kind != Kind.RULE)]
        if rules:
            self._rules[run] = min(rules, key=lambda name: name.kind != Kind.KEYWORD)
            return run.stop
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
        has_room = len(self.cards) < method.MOST_CARDS
        return self._take_card(run, cards, known) if is_meant and has_room else None

    def _take_card(self, run: range, names: list[Name], known: list[str]) -> int:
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
        title = known[0] if known else split_card_name(meant[0].name)[0]
        self.carried.update(link.id for entry in texts.values() for link in entry.keywords)
        self.carried.update(() if all_held else known[1:])
        self.cards.append(NamedCard(places, title, list(texts.values()), all_held))
        return places.stop

    def _described(self, run: range, entries: list[Entry]) -> tuple[range, list[Entry]]:
        """`run` with the words beside it that tell printings apart, and the `entries` that fit those best."""
        marks = [marks_of(self._lexicon, entry) for entry in entries]
        telling, earliest = set[str]().union(*marks), self.cards[-1].places.stop if self.cards else 0
        start = run.start - _reach(self.words[earliest : run.start][::-1], telling)
        stop = run.stop + _reach(self.words[run.stop :], telling)
        around = {*self.words[start : run.start], *self.words[run.stop : stop]}
        # "Rare" is part of "Super Rare", and does not mean it.
        values = (set(words(" ".join(values_of(self._lexicon, entry)))) for entry in entries)
        partly = (bool(own & around and own - around) for own in values)
        fits = [2 * len(own & around) - less for own, less in zip(marks, partly, strict=True)]
        meant = [entry for entry, fit in zip(entries, fits, strict=True) if fit == max(fits)]
        return range(start, stop), meant

    def _is_subject(self, run: range, name: Name) -> bool:
        """An everyday word such as "fast" is a keyword only with a capital, a cue, or a card that has it."""
        table, padded = self._lexicon.table, ["", *self.words, ""]
        before, after = padded[run.start], padded[run.stop + 1]
        cued = before in table["before_a_name"] or after in table["after_a_name"] or after.isdigit()
        is_everyday = len(run) == 1 and singular(name.key) in table["everyday"]
        is_meant = not is_everyday or cued or self._found[run.start].capital
        return name.entry in self.carried or (is_meant and (name.kind == Kind.KEYWORD or name.key.isdigit()))

    def _only_name(self) -> str | None:
        # "Can I block?" has no more than a name in it, but does not ask what that means.
        opening = self.words if self.form == method.YES_OR_NO else self.words[:1]
        if self.form not in ("what", "how", method.YES_OR_NO) or set(opening) & set(method.AUXILIARIES):
            return None
        idle = STOP_WORDS.union(method.ASKING)
        if not (telling := {place for place, word in enumerate(self.words) if word not in idle}):
            return next(iter(self._cited), None)
        names = [(run, name.entry) for run, name in self._rules.items() if name.rank <= OTHER]
        names += [(c.places, c.printings[0].id) for c in self.cards if c.all_held and len(c.printings) == 1]
        return next((entry for run, entry in names if telling <= set(run)), None)


def _reach(outwards: list[str], telling: set[str]) -> int:
    """How many of the words beside a name describe it, as "from XFC" does."""
    beside = takewhile(lambda word: word in telling or word in method.JOINING, outwards)
    return max((count for count, word in enumerate(beside, 1) if word in telling), default=0)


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
