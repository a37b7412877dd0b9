"""A merged game as finished entries: linked, and with the warnings that follow from their wordings."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from judge.card import Card
from judge.errors import PackError
from judge.model import DROPPED_NOTE, Entry, Json, Kind, Wording, id_kind
from judge.packs.entries import slug_of
from judge.packs.records import CARD_LIST
from judge.store.derived.drafts import Directory, Draft, Game
from judge.store.derived.formats import FormatResolver, format_faults
from judge.store.derived.linking import Faults, Linker
from judge.store.derived.merging import merge
from judge.store.derived.naming import Names, names
from judge.store.derived.questions import (
    common_questions,
    question_faults,
    questions_by_entry,
    studied_questions,
)
from judge.store.derived.standing import overturning_by_entry, with_replaced_errata, wordings_of
from judge.store.formats import Format
from judge.store.layers import Layer
from judge.text.names import fold, split_card_name

# By the type of a card's field. An empty number is None.
_EMPTY: Json = {"text": "", "list": (), "faces": (), "flag": False}
# Every entry is read with all of its headings.
_DEEPEST = 20


@dataclass(frozen=True)
class BuiltGame:
    """What the derived tables hold of one game. `links` maps an entry's id to its targets' relations.

    `faults` are those of the layers that are not yet stored, and `lost` has what each entry of the house
    refers to and is not here. `card_context` is all that the cards and formats take from the rest
    of the game. It is None where a pack's entries add to a card, or overturn one, so that the two can only be
    built together.
    """

    id: str
    settings: Json
    entries: list[Entry]
    links: dict[str, dict[str, str]]
    names: dict[str, Names]
    formats: list[Format]
    faults: Faults
    lost: dict[str, list[str]]
    card_context: str | None


def build(game_id: str, layers: Sequence[Layer], kept_cards: Mapping[str, Card] | None = None) -> BuiltGame:
    """Given `kept_cards`, this builds only the rules, and links them to those cards."""
    game = merge(game_id, layers)
    live = [layer for layer in layers if layer.pack.game == game_id and not layer.undone_at]
    drafts = list(game.drafts.values())
    stand_ins = {entry: Draft(entry, card.full_name) for entry, card in (kept_cards or {}).items()}
    own = {each.id: _card(each, each.wordings[0].record.text, game.settings) for each in game.of_kind("card")}
    linker = Linker(replace(game, drafts=stand_ins | game.drafts), {**(kept_cards or {}), **own})
    links = {draft.id: linker.links(draft) for draft in drafts}
    maker = _EntryMaker(game, live, linker)
    entries = [maker.entry(draft) for draft in _in_book_order(drafts, maker.parents)]
    entries = list(with_replaced_errata(entries, links))
    cards = [entry.card for entry in entries if entry.card]
    apart = not maker.changes_a_card and all(map(_keeps_apart, drafts))
    return BuiltGame(
        id=game_id,
        settings=game.settings | _tables(game, linker),
        entries=entries,
        links=links,
        names=names(game, entries, links, linker.directory),
        formats=[] if kept_cards else FormatResolver(game.settings, cards).formats(),
        faults=_faults(game, live, linker, cards),
        lost=linker.lost,
        card_context=_card_context(game.settings, linker) if apart else None,
    )


def _faults(game: Game, layers: Sequence[Layer], linker: Linker, cards: list[Card]) -> Faults:
    if broken := [message for layer, message in linker.faults if layer.bundled]:
        raise PackError(list(dict.fromkeys(broken)))
    # A stored layer was checked when it came in, and a bundled one by `judge check data`.
    return linker.faults + [
        (layer, fault)
        for layer in layers
        if layer.id is None and not layer.bundled
        for fault in (*question_faults(layer, linker.directory), *format_faults(layer, game.settings, cards))
    ]


class _EntryMaker:
    """Makes entries, from their drafts and from what the rest of the game says of them."""

    def __init__(self, game: Game, layers: Sequence[Layer], linker: Linker) -> None:
        self.parents = _parents(game, linker.directory)
        self._questions = studied_questions(game, self.parents) | questions_by_entry(layers, linker.directory)
        self._overturning = overturning_by_entry(game, linker.directory)
        self._settings, self._card_links, self._lost = game.settings, linker.card_links, linker.lost
        sets = game.settings.get("sets", {})
        self._sets = {fold(name): key for key, own in sets.items() for name in (own.get("name", key), key)}
        touched = (*self._questions, *self._overturning, *self.parents.values())
        self.changes_a_card = any(id_kind(entry) == Kind.CARD for entry in touched)

    def entry(self, draft: Draft) -> Entry:
        wordings = wordings_of(draft, self._overturning.get(draft.id, []))
        card = _card(draft, wordings[0].text, self._settings) if draft.kind == Kind.CARD else None
        is_erratum = draft.kind == Kind.ERRATUM
        return Entry(
            id=draft.id,
            name=self._card_links.title_of(draft) if is_erratum else draft.name,
            wordings=wordings,
            parameter=draft.first("parameter"),
            code=draft.first("code"),
            set=card.set or None if card else self._set_of(draft),
            event=draft.first("event"),
            also=tuple(draft.names[1:]),
            cards=tuple(dict.fromkeys(map(self._card_links.name_of, draft.every("cards")))),
            notes=tuple(self._notes(draft, wordings[0])),
            card=card,
            dropped=draft.dropped,
            topics=tuple(dict.fromkeys(topic for each in draft.wordings for topic in each.record.topics)),
            number=draft.place("number"),
            parent=self.parents.get(draft.id),
            page=wordings[0].page,
            whole=not is_erratum or self._card_links.is_whole(draft),
            old=draft.wordings[0].record.old,
            questions=common_questions(self._questions.get(draft.id, {}), wordings),
        )

    def _notes(self, draft: Draft, shown: Wording) -> Iterator[str]:
        if shown.superseded:
            yield shown.superseded
        if draft.dropped:
            yield f"{DROPPED_NOTE} this is not in {draft.dropped.citation}. Its last wording is kept."
        yield from draft.every("notes")
        for reference in self._lost.get(draft.id, ()):
            yield f'This refers to "{reference}", which is not held here.'

    def _set_of(self, draft: Draft) -> str | None:
        if draft.kind != Kind.ERRATUM:
            return None
        # Only a code such as 93avx has its set in it.
        numbered = re.fullmatch(r"\d+([A-Za-z]\w+)", draft.first("code") or "")
        name = numbered[1] if numbered else draft.first("set")
        return self._sets.get(fold(name), name) if name else None


def _card(draft: Draft, text: str, settings: Json) -> Card:
    """As the card list has it, or else as a pack's entry gives it, with every declared field empty."""
    if listed := next((wording.card for wording in draft.wordings if wording.card), None):
        return listed
    declared = settings.get("cards", {}).get("fields", {})
    fields = {name: _EMPTY.get(table.get("type", "text")) for name, table in declared.items()}
    code, set_id = draft.first("code") or draft.slug, draft.first("set") or ""
    return Card(code, set_id, 0, *split_card_name(draft.name), text=text, fields=fields)


def _tables(game: Game, linker: Linker) -> Json:
    """What the build adds to the game's settings."""
    phrasings: dict[str, list[str]] = defaultdict(list)
    for reference, texts in game.settings.get("phrasings", {}).items():
        if draft := linker.directory.resolve(reference):
            phrasings[draft.id] += texts
    dated = {w.source.id: True for draft in game.drafts.values() for w in draft.wordings if w.record.date}
    return {"mentions": linker.mention_table, "phrasings": phrasings, "dated_sources": dated}


def _keeps_apart(draft: Draft) -> bool:
    """Whether the entry is wholly of a stored card list, or has nothing to do with one."""
    if draft.kind == Kind.CARD:
        return all(wording.card and not wording.layer.bundled for wording in draft.wordings)
    return all(wording.source.id != CARD_LIST for wording in draft.wordings)


def _card_context(settings: Json, linker: Linker) -> str:
    cited = {table.get("source") for table in settings.get("formats", {}).values()}
    sources = {key: table for key, table in settings.get("sources", {}).items() if key in cited}
    tables = settings | {"phrasings": None, "questions": None, "sources": sources}
    rules = {key: linker.directory.numbered(key, CARD_LIST) for key in linker.directory.numbers}
    return json.dumps([tables, linker.mention_table, {key: rule and rule.id for key, rule in rules.items()}])


def _parents(game: Game, directory: Directory) -> dict[str, str]:
    """The id of each entry's parent. One that would close a circle, or nest too deep, is left out."""
    found = {}
    for draft in game.drafts.values():
        if (name := draft.place("parent")) and (parent := directory.resolve(name)):
            found[draft.id] = parent.id
    for entry in list(found):
        above: str | None = entry
        for _ in range(_DEEPEST + 1):
            above = above and found.get(above)
        if above:
            del found[entry]
    return found


def _in_book_order(drafts: list[Draft], parent_ids: Mapping[str, str]) -> list[Draft]:
    """`drafts` with each book's outline in the order of its newest edition. Dropped rules follow."""
    outlined = {*parent_ids, *parent_ids.values()}
    books: dict[str, int] = {}
    lines: dict[float, dict[tuple[str, str], int]] = {}

    def order(draft: Draft) -> tuple[int, bool, int]:
        shown = draft.wordings[0]
        if shown.order not in lines:
            records = shown.layer.pack.records
            lines[shown.order] = {(record.kind, slug_of(record)): n for n, record in enumerate(records)}
        line = lines[shown.order].get((draft.kind, draft.slug), 0)
        return books.setdefault(shown.source.id, len(books)), bool(draft.dropped), line

    ordered = iter(sorted((draft for draft in drafts if draft.id in outlined), key=order))
    return [next(ordered) if draft.id in outlined else draft for draft in drafts]
