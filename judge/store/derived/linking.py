"""Cross-references: what each entry names in its fields, uses in its text, or changes on a card."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, lru_cache

from judge.card import Card
from judge.model import ANSWER, DEFINITIONS, Json, Kind, id_kind
from judge.packs.records import Record
from judge.store.derived.card_links import CardLinks
from judge.store.derived.drafts import Directory, Draft, Game, SourcedRecord
from judge.store.layers import Layer
from judge.text.cited_rules import cited_rules, number_key
from judge.text.mentions import Mentions, mention_key
from judge.text.names import fold, split_card_name, without_code, without_qualifier, words
from judge.text.stems import STOP_WORDS
from judge.text.symbols import Symbols

# An entry links to another once, under the first of these that holds.
_OF_ERRATA = ("printing", "reprint", "amends", "namesake")
_OF_RULINGS = ("card", "card-reprint", "card-namesake", "card-name")
RELATIONS = ("supersedes", "about", *_OF_ERRATA, *_OF_RULINGS, "see", "uses")

# Each message with the layer that it is about.
Faults = list[tuple[Layer, str]]
_SENTENCE_START = re.compile(r"(?:^|[.?!:\n])\W*$")
# People part a title from its subtitle with any mark, and names have marks of their own.
_MARK = re.compile(r"[^\w\n'’]|(?<!\w)['’]|['’](?!\w)")


def _mention_table(game: Game) -> Json:
    """The arguments of `Mentions` for a game."""
    word_lists = game.settings.get("words", {})
    targets: dict[str, str] = {}
    for draft in (*game.of_kind(Kind.KEYWORD), *game.of_kind(Kind.TERM)):
        for name in draft.names:
            targets.setdefault(mention_key(name), draft.id if _is_linked(draft, name) else "")
    for phrase in word_lists.get("unlinked", ()):
        targets.setdefault(mention_key(phrase), "")
    everyday = [mention_key(word) for word in word_lists.get("everyday", ())]
    # "Air Strike" is a subtitle, and says nothing about Strike.
    definitions = Mentions(dict(targets))
    for title in sorted({part for name in _card_names(game) for part in split_card_name(name)}):
        key = mention_key(title)
        if key not in targets and any(definitions.find(title)):
            targets[key] = ""
            everyday.append(key)
    return {"targets": targets, "everyday": everyday}


def _is_linked(draft: Draft, name: str) -> bool:
    """Whether `name` means this entry wherever a text has it. A pack says so itself.

    A rulebook's glossary also has words such as "If" and "You", and "During (Obsolete)".
    """
    if draft.kind == Kind.TERM and all(wording.source.is_document for wording in draft.wordings):
        is_qualified = without_qualifier(draft.name) != draft.name and "(" not in name
        return not (is_qualified or len(name) == 1 or STOP_WORDS.issuperset(words(name)))
    return all(wording.record.linked for wording in draft.wordings)


def _card_names(game: Game) -> list[str]:
    """Errata and rulings name cards that no list may have."""
    names = [draft.name for draft in game.of_kind(Kind.CARD, Kind.ERRATUM)]
    return names + [without_code(card)[0] for draft in game.drafts.values() for card in draft.every("cards")]


def _cited_numbers(record: Record) -> list[str]:
    """A keyword's lines open with the numbers of its own rules, and for those its heading stands."""
    if record.kind != Kind.KEYWORD or not record.number:
        return [cited.key for cited in cited_rules(record.text)]
    cited = (each for line in record.text.split("\n") for each in cited_rules(line) if each.start)
    return [number_key(record.number), *(each.key for each in cited)]


@lru_cache(maxsize=2)
def _finder(tables: str) -> Callable[[str], tuple[str, ...]]:
    """The definitions that a text uses, by the tables in this JSON. It remembers, as a write changes few."""
    mention_table, symbol_table = json.loads(tables)
    mentions, symbols = Mentions(**mention_table), Symbols(symbol_table)
    return lru_cache(10_000)(lambda text: tuple(found.id for found in mentions.find(symbols.spell(text))))


class Linker:
    """Works out a game's links. References that lead nowhere are gathered in `faults` and `lost`."""

    def __init__(self, game: Game, cards: Mapping[str, Card]) -> None:
        self._game = game
        self.directory = Directory(game)
        self.mention_table = _mention_table(game)
        self._mentioned = _finder(json.dumps([self.mention_table, game.settings.get("symbols", {})]))
        self.card_links = CardLinks(game, self.directory, cards)
        self.faults: Faults = []
        self.lost: dict[str, list[str]] = {}

    def links(self, draft: Draft) -> dict[str, str]:
        """The relation to each entry that `draft` links to."""
        found = [*self._written(draft), *self._cards(draft), *self._of_thread(draft), *self._in_text(draft)]
        links: dict[str, str] = {}
        for target, relation in sorted(found, key=lambda link: RELATIONS.index(link[1])):
            if target != draft.id:
                links.setdefault(target, relation)
        return links

    def _written(self, draft: Draft) -> Iterator[tuple[str, str]]:
        for wording in draft.current:
            for relation in ("supersedes", "about", "see"):
                for reference in getattr(wording.record, relation):
                    if target := self.directory.resolve(reference):
                        yield target.id, relation
                        if wording.source.authority == "house" and target.kind == Kind.RULE:
                            yield from ((keyword.id, "see") for keyword in self._keywords_with(target))
                    else:
                        self._miss(draft, wording, reference)
            # A coming edition's new rule may stand under a number that the one in force does not have.
            is_early = wording.source.is_document and wording.source.is_coming()
            if (parent := wording.record.parent) and not is_early and not self.directory.resolve(parent):
                self._miss(draft, wording, parent)

    def _keywords_with(self, rule: Draft) -> Iterator[Draft]:
        """A keyword shows the rules under its number, and so must show the house's rulings on them."""
        source, number = rule.wordings[0].source.id, rule.place("number") or ""
        for keyword in () if rule.dropped else self._game.of_kind(Kind.KEYWORD):
            headings = (each.record.number for each in keyword.current if each.source.id == source)
            if any(re.match(rf"{re.escape(heading)}(?!\d)", number) for heading in headings if heading):
                yield keyword

    def _miss(self, draft: Draft, wording: SourcedRecord, reference: str) -> None:
        if wording.source.authority == "house":
            self.lost.setdefault(draft.id, []).append(reference)
        # Only a layer that is being read has places; a stored one was checked when it came in.
        if wording.layer.id is None:
            place = wording.record.place_of(reference) or wording.record.name
            self.faults.append((wording.layer, f"{place}: {self.directory.unknown(reference)}"))

    def _cards(self, draft: Draft) -> Iterator[tuple[str, str]]:
        yield from self.card_links.of_card(draft.id)
        if draft.kind == Kind.ERRATUM:
            # Until its day, an erratum stands beside its card as a ruling does.
            is_coming = draft.wordings[0].cited.is_coming()
            for card, relation in self.card_links.of_erratum(draft):
                yield card, "card" if is_coming else relation
        for reference in draft.every("cards") or self._heading_over(draft):
            yield from self.card_links.of_reference(reference)

    def _heading_over(self, draft: Draft) -> list[str]:
        """A FAQ's question is about the card that its heading names, unless that is a word of the rules."""
        parent = self.directory.resolve(draft.first("parent") or "") if draft.kind == Kind.RULING else None
        if parent and parent.kind == Kind.SECTION and not self.directory.named(parent.name, *DEFINITIONS):
            return [parent.name]
        return []

    def _of_thread(self, draft: Draft) -> Iterator[tuple[str, str]]:
        """A forum's answer lists no cards or keywords, so they are taken from its subject and its words."""
        if not draft.wordings[0].source.id.startswith(ANSWER):
            return
        text = draft.wordings[0].record.text
        for reference in self._named_cards.of(draft.name, text):
            yield from self.card_links.of_reference(reference)
        for part in (draft.name, text.partition("Answer:")[0]):
            if about := [entry for entry in self._mentioned(part) if id_kind(entry) == Kind.KEYWORD]:
                yield from ((keyword, "about") for keyword in about)
                return

    @cached_property
    def _named_cards(self) -> "NamedCards":
        return NamedCards(self._game)

    def _in_text(self, draft: Draft) -> Iterator[tuple[str, str]]:
        for wording in draft.current:
            for key in _cited_numbers(wording.record) if self.directory.numbers else ():
                if rule := self.directory.numbered(key, wording.source.id, wording.source.date):
                    yield rule.id, "see"
            for entry in self._mentioned(wording.record.text):
                # A card lists its keywords; its every "active" and "Used Pile" would only be noise.
                if draft.kind != Kind.CARD or id_kind(entry) == Kind.KEYWORD:
                    yield entry, "uses"


class NamedCards:
    """The cards that a forum thread names in its own words, as references that a pack would write."""

    def __init__(self, game: Game) -> None:
        word_lists = game.settings.get("words", {})
        types = set(map(fold, word_lists.get("basic_types", ())))
        self._by_name: dict[str, str] = {}
        self._by_title: dict[str, dict[str, str]] = defaultdict(dict)
        for name in _card_names(game):
            title, subtitle = split_card_name(name)
            if subtitle:
                self._by_name.setdefault(_key(name), name)
            # A Basic Action's subtitle is one that nobody writes.
            self._by_title[_key(title)].setdefault("" if fold(subtitle) in types else _key(subtitle), name)
        other_meanings = [draft.name for draft in game.of_kind(*DEFINITIONS)]
        self._other_meanings = set(map(_key, (*other_meanings, *word_lists.get("everyday", ()))))
        keys = (*self._other_meanings, *self._by_title, *self._by_name)
        self._mentions = Mentions({key: key for key in keys if key})

    def of(self, subject: str, text: str) -> Iterator[str]:
        """A title without its subtitle counts where it means one card, or the thread is named for it."""
        whole = f"{subject}\n{text}"
        starts: dict[str, list[int]] = defaultdict(list)
        for mention in self._mentions.find(_MARK.sub(" ", whole)):
            starts[mention.id].append(mention.start)
        in_full = [self._by_name[key] for key in starts if key in self._by_name]
        yield from in_full
        settled = {_key(split_card_name(name)[0]) for name in in_full} | self._other_meanings
        titles = [key for key in starts if key in self._by_title and key not in settled]
        said = f" {_key(whole)} " if titles else ""
        for title in titles:
            cards = self._by_title[title]
            capitals = [start for start in starts[title] if whole[start].isupper()]
            # Away from its title, a subtitle of one word may be there by chance.
            if apart := [name for key, name in cards.items() if " " in key and f" {key} " in said]:
                yield from apart
            elif capitals and (
                capitals[0] < len(subject) or (len(cards) == 1 and _is_a_name(title, whole, capitals))
            ):
                yield cards.get("") or split_card_name(next(iter(cards.values())))[0]


def _key(name: str) -> str:
    return mention_key(_MARK.sub(" ", name))


def _is_a_name(title: str, text: str, capitals: list[int]) -> bool:
    """Any word has a capital at the start of a sentence."""
    return " " in title or any(not _SENTENCE_START.search(text[max(0, at - 9) : at]) for at in capitals)
