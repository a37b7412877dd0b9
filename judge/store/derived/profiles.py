"""Entries as the profiles that `ask` ranks, and the lexicon that it reads questions with."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from judge.model import CARD_RULING, DEFINITIONS, Entry, Json, Kind
from judge.store.question_index import Profile
from judge.text.names import fold, split_card_name, without_code, words
from judge.text.sentences import question_and_answer, sentences
from judge.text.stems import Slang, stem, stems
from judge.text.symbols import Symbols

_WORD_LISTS = ("everyday", "before_a_name", "after_a_name", "card_lists", "no_rules")
_LOWER_CASE = re.compile(r"\b[a-z]+\b")


@lru_cache(maxsize=4)
def _stemmer(tables: str) -> Callable[[str], str]:
    """Stems by the slang and the symbols in this JSON. It remembers, as a write changes few texts."""
    slang_table, symbol_table = json.loads(tables)
    slang, symbols = Slang(Slang.table_of(slang_table)), Symbols(symbol_table)
    return lru_cache(maxsize=15_000)(lambda text: " ".join(slang.stems(symbols.spell(text))))


def profiles(
    entries: Iterable[Entry], settings: Json, links: Mapping[str, Mapping[str, str]]
) -> Iterator[Profile]:
    """The profile of each entry but cards and errata. `links` has each one's targets and their relations."""
    rules = {entry.id: entry for entry in entries if not entry.card and entry.kind != Kind.ERRATUM}
    stemmer = _stemmer(json.dumps([settings.get("slang", {}), settings.get("symbols", {})]))
    defined = set(map(fold, _definitions(rules.values())))
    for entry in rules.values():
        cards = [split_card_name(without_code(card)[0]) for card in entry.cards]
        # A card's name is matched as a subject, and would only drown the ruling's point among its words.
        hidden = [stemmer(part) for card in cards for part in card if fold(part) not in defined]
        headings = [title for each in _above(entry, rules) if (title := _title(each))]
        titles = [*filter(None, [*entry.also, _title(entry)])] or headings[:1]
        texts = [w.text for w in entry.wordings if not w.superseded] or [entry.text]
        asked, answers = zip(*map(question_and_answer, texts), strict=True)
        stored = [
            *(common.question for common in entry.questions),
            *settings.get("phrasings", {}).get(entry.id, ()),
        ]
        about = [target for target, relation in links[entry.id].items() if relation == "about"]
        # An official entry may owe any of its points to a fan's account.
        by_a_fan = any(w.source.authority == "community" and not w.superseded for w in entry.wordings)
        yield Profile(
            id=entry.id,
            authority="community" if by_a_fan else entry.source.authority,
            imported=all(wording.imported for wording in entry.wordings),
            event=fold(entry.event or "") if entry.source.authority == "house" else "",
            names=_without(map(stemmer, titles), hidden),
            headings=" ".join(filter(None, map(stemmer, headings))),
            sentences=_without((stemmer(each) for text in answers for each in sentences(text)), hidden),
            questions=_without(map(stemmer, [*asked, *stored]), hidden),
            about=[*about, entry.parent] if entry.parent in rules else about,
            cards=[[" ".join(stems(title)), fold(subtitle)] for title, subtitle in cards],
        )


def _above(entry: Entry, rules: Mapping[str, Entry]) -> Iterator[Entry]:
    """What it stands under, nearest first."""
    while entry.parent and entry.parent in rules:
        entry = rules[entry.parent]
        yield entry


def _title(entry: Entry) -> str:
    """A numbered rule's name is its number, and its heading if it has one."""
    return entry.name.replace(entry.number, "").strip(" .") if entry.number else entry.name


def _without(passages: Iterable[str], hidden: Sequence[str]) -> list[str]:
    for phrase in hidden:
        passages = [f" {passage} ".replace(f" {phrase} ", " ").strip() for passage in passages]
    return list(dict.fromkeys(filter(None, passages)))


def lexicon(entries: Sequence[Entry], weights: dict[str, int], settings: Json) -> Json:
    """What a question is read with.

    `weights` says how much each stem tells, and `ordinary` has those that the rules write in lower
    case. `defined` has the stems in the names of keywords and terms. `names` has the words of each name that
    a misspelling may be repaired to. `cards` has the title and keywords of each card that is known without a
    card list, by its folded title or nickname. The pack's `[words]` are here folded or stemmed.
    """
    # A table of rulings names every card, and the site loads this for its first search.
    entries = [entry for entry in entries if not entry.slug.startswith(CARD_RULING)]
    cards = _cards(entries, settings)
    defined, game = _definitions(entries), settings["game"]
    names = [
        *(word for name in defined for word in words(name)),
        *defined,
        *(each[0] for each in cards.values()),
    ]
    return {
        "titles": [fold(name) for name in (game.get("title", ""), *game.get("also", ()))],
        "weights": weights,
        "ordinary": _ordinary(entries, settings),
        "defined": sorted({stem for name in defined for stem in stems(name)}),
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
