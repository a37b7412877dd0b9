"""Entries as the profiles that `ask` ranks, and the lexicon that it reads questions with."""

import json
import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from judge.model import CARD_RULING, DEFINITIONS, Entry, Json, Kind
from judge.store.profiles import Profile
from judge.text.names import fold, split_card_name, without_code, words
from judge.text.sentences import question_and_answer, sentences
from judge.text.stems import Slang, stem, stems
from judge.text.symbols import Symbols

_WORD_LISTS = ("everyday", "before_a_name", "after_a_name", "card_lists", "no_rules")
_LOWER_CASE = re.compile(r"\b[a-z]+\b")


def profiles(
    entries: Iterable[Entry], settings: Json, links: Mapping[str, Mapping[str, str]]
) -> Iterator[Profile]:
    """The profile of each entry but cards and errata. `links` has each one's targets and their relations."""
    rules = {entry.id: entry for entry in entries if not entry.card and entry.kind != Kind.ERRATUM}
    profiler = _Profiler(rules, settings)
    return (profiler.profile(entry, links[entry.id]) for entry in rules.values())


@lru_cache(maxsize=4)
def _stemmer(tables: str) -> Callable[[str], str]:
    """Stems by the slang and the symbols in this JSON. It remembers, as a write changes few texts."""
    slang_table, symbol_table = json.loads(tables)
    slang, symbols = Slang(Slang.table_of(slang_table)), Symbols(symbol_table)
    return lru_cache(maxsize=15_000)(lambda text: " ".join(slang.stems(symbols.spell(text))))


class _Profiler:
    def __init__(self, entries: Mapping[str, Entry], settings: Json) -> None:
        self._entries = entries
        self._stemmed = _stemmer(json.dumps([settings.get("slang", {}), settings.get("symbols", {})]))
        self._defined = {fold(name) for name in _definitions(entries.values())}
        self._phrasings = settings.get("phrasings", {})

    def profile(self, entry: Entry, links: Mapping[str, str]) -> Profile:
        cards = [split_card_name(without_code(card)[0]) for card in entry.cards]
        # A card's name is matched as a subject, and would only drown the ruling's point among its words.
        hidden = [
            f" {self._stemmed(part)} " for card in cards for part in card if fold(part) not in self._defined
        ]

        def stemmed(texts: Iterable[str]) -> list[str]:
            passages = (_without(self._stemmed(text), hidden) for text in texts)
            return list(dict.fromkeys(filter(None, passages)))

        above = list(self._above(entry))
        titles = [*entry.also, *filter(None, map(_title, [entry]))]
        texts = [w.text for w in entry.wordings if not w.superseded] or [entry.text]
        asked = [question_and_answer(text)[0] for text in texts]
        asked += [*(common.question for common in entry.questions), *self._phrasings.get(entry.id, ())]
        about = [target for target, relation in links.items() if relation == "about"]
        return Profile(
            id=entry.id,
            authority=_least_authority(entry),
            imported=all(wording.imported for wording in entry.wordings),
            event=fold(entry.event or "") if entry.source.authority == "house" else "",
            names=stemmed(titles or [*filter(None, map(_title, above))][:1]),
            headings=" ".join(filter(None, (self._stemmed(_title(heading)) for heading in above))),
            sentences=stemmed(
                sentence for text in texts for sentence in sentences(question_and_answer(text)[1])
            ),
            questions=stemmed(asked),
            about=about + [heading.id for heading in above[:1]],
            cards=[[" ".join(stems(title)), fold(subtitle)] for title, subtitle in cards],
        )

    def _above(self, entry: Entry) -> Iterator[Entry]:
        """What it stands under, nearest first."""
        seen = {entry.id}
        while entry.parent and entry.parent in self._entries and entry.parent not in seen:
            entry = self._entries[entry.parent]
            seen.add(entry.id)
            yield entry


def _least_authority(entry: Entry) -> str:
    """An official entry may owe any of its points to a fan's account."""
    by_a_fan = any(w.source.authority == "community" and not w.superseded for w in entry.wordings)
    return "community" if by_a_fan else entry.source.authority


def _title(entry: Entry) -> str:
    """A numbered rule's name is its number, and its heading if it has one."""
    if not entry.number:
        return entry.name
    return entry.name.replace(entry.number, "").strip(" .")


def _without(passage: str, hidden: Sequence[str]) -> str:
    passage = f" {passage} "
    for phrase in hidden:
        passage = passage.replace(phrase, " ")
    return passage.strip()


class StemCounts:
    """How many entries have each stem. Profiles are counted as they pass: a large game's fill the memory."""

    def __init__(self) -> None:
        self._having: Counter[str] = Counter()
        self._entries = 0

    def counted(self, profile: Profile) -> Profile:
        self._having.update(set(" ".join(profile.columns).split()))
        self._entries += 1
        return profile

    def weights(self) -> dict[str, int]:
        """A stem tells more when few entries have it."""
        return {
            s: round(10 * math.log(1 + self._entries / (count + 0.5))) for s, count in self._having.items()
        }


def lexicon(entries: Sequence[Entry], counts: StemCounts, settings: Json) -> Json:
    """What a question is read with.

    `weights` says how much each stem tells, in tenths, and `ordinary` has those that the rules write in lower
    case. `defined` has the stems in the names of keywords and terms. `names` has the words of each name that
    a misspelling may be repaired to. `cards` has the title and keywords of each card that is known without a
    card list, by its folded title or nickname. The pack's `[words]` are here folded or stemmed.
    """
    # A table of rulings names every card, and the site loads this for its first search.
    entries = [entry for entry in entries if not entry.slug.startswith(CARD_RULING)]
    cards = _cards(entries, settings)
    names = [*_definitions(entries), *(title for title, *_ in cards.values())]
    return {
        "titles": [
            fold(name) for name in (settings["game"].get("title", ""), *settings["game"].get("also", ()))
        ],
        "weights": counts.weights(),
        "ordinary": _ordinary(entries, settings),
        "defined": sorted({stem for name in _definitions(entries) for stem in stems(name)}),
        "fillers": stems(" ".join(settings.get("words", {}).get("fillers", ()))),
        "names": {fold(name): " ".join(words(name)) for name in names if fold(name)},
        "cards": cards,
        "slang": Slang.table_of(settings.get("slang", {})),
        **{name: list(map(fold, settings.get("words", {}).get(name, ()))) for name in _WORD_LISTS},
    }


def _definitions(entries: Iterable[Entry]) -> list[str]:
    return [name for entry in entries if entry.kind in DEFINITIONS for name in (entry.name, *entry.also)]


def _ordinary(entries: Sequence[Entry], settings: Json) -> list[str]:
    texts = [entry.text for entry in entries if not entry.card and entry.kind != Kind.ERRATUM]
    texts += [common.question for entry in entries for common in entry.questions]
    texts += [entry.name.lower() for entry in entries if entry.kind in DEFINITIONS]
    texts += [symbol.lower() for symbol in settings.get("symbols", {}) if " " not in symbol]
    return sorted(set(map(stem, {word for text in texts for word in _LOWER_CASE.findall(text)})))


def _cards(entries: Sequence[Entry], settings: Json) -> dict[str, list[str]]:
    named = [entry.name for entry in entries if entry.kind == Kind.ERRATUM]
    named += [without_code(card)[0] for entry in entries for card in entry.cards]
    cards = {fold(title): [title] for title, _ in map(split_card_name, named)}
    for keyword, titles in settings.get("carriers", {}).items():
        for title in titles:
            cards.setdefault(fold(title), [title]).append(f"{settings['game']['id']}/{keyword}")
    nicknames = {fold(key): split_card_name(name)[0] for key, name in settings.get("nicknames", {}).items()}
    return {key: cards.get(fold(title), [title]) for key, title in nicknames.items()} | cards
