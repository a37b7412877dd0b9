"""Cross-references: what each entry names in its fields, uses in its text, or changes on a card."""

import json
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, lru_cache

from judge.card import Card
from judge.model import ANSWER, DEFINITIONS, Json, Kind, id_kind
from judge.packs.records import Record
from judge.store.derived.card_links import CardLinks
from judge.store.derived.drafts import Directory, Draft, Game, SourcedRecord, names_of
from judge.store.derived.named_cards import NamedCards
from judge.store.layers import Layer
from judge.text.cited_rules import cited_rules, number_key
from judge.text.mentions import Mentions, mention_key
from judge.text.names import split_card_name, without_code, without_qualifier, words
from judge.text.stems import STOP_WORDS
from judge.text.symbols import Symbols

# An entry links to another once, under the first of these that holds.
_OF_ERRATA = ("printing", "reprint", "amends", "namesake")
_OF_RULINGS = ("card", "card-reprint", "card-namesake", "card-name")
RELATIONS = ("supersedes", "about", *_OF_ERRATA, *_OF_RULINGS, "see", "uses")

# Each message with the layer that it is about.
Faults = list[tuple[Layer, str]]


def mention_table(game: Game) -> Json:
    """The arguments of `Mentions` for a game."""
    word_lists = game.settings.get("words", {})
    targets: dict[str, str] = {}
    for kind in DEFINITIONS:
        for draft in (draft for draft in game.drafts.values() if draft.kind == kind):
            for name in names_of(draft):
                targets.setdefault(mention_key(name), draft.id if _is_linked(draft, name) else "")
    for phrase in word_lists.get("unlinked", ()):
        targets.setdefault(mention_key(phrase), "")
    everyday = [mention_key(word) for word in word_lists.get("everyday", ())]
    # "Air Strike" is a subtitle, and says nothing about Strike.
    definitions = Mentions(dict(targets))
    for title in _card_titles(game):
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


def _card_titles(game: Game) -> list[str]:
    names = [draft.name for draft in game.drafts.values() if draft.kind in (Kind.CARD, Kind.ERRATUM)]
    names += [without_code(card)[0] for draft in game.drafts.values() for card in draft.every("cards")]
    return sorted({part for name in names for part in split_card_name(name) if part})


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
        self.mention_table = mention_table(game)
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
                    else:
                        self._miss(draft, wording, reference)
            if (parent := wording.record.parent) and not self.directory.resolve(parent):
                self._miss(draft, wording, parent)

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
    def _named_cards(self) -> NamedCards:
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
