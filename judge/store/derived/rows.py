"""A built game as rows of the derived tables.

A game's rules and its cards each number their rows within a run of their own. Either can then be replaced
alone, a search of one never scores the other, and the numbers do not depend on earlier writes.
"""

import json
from collections.abc import Iterable, Iterator
from itertools import count

from judge.card import Card
from judge.model import Entry, Json, Source
from judge.packs.records import CARD_LIST
from judge.store.database import RESOLVED
from judge.store.derived.building import BuiltGame
from judge.store.entries import COLUMN_OF_FIELD, LISTS
from judge.store.formats import Format
from judge.text.names import words
from judge.text.searching import needs_folding, searchable
from judge.text.symbols import Symbols

_RUN = 100_000_000

# Rows by their table's name. They leave out their game and their number.
Tables = dict[str, Iterable[Json]]


def runs_of(position: int) -> dict[str, tuple[int, int]]:
    """The first and last number for the `rules` and the `cards` of the game at `position`."""
    start = 2 * position * _RUN
    return {"rules": (start + 1, start + _RUN), "cards": (start + _RUN + 1, start + 2 * _RUN)}


class GameRows:
    """Take the rules' rows first: a source that the cards cite too is one of those."""

    def __init__(self, game: BuiltGame, position: int) -> None:
        self._game, self._runs = game, runs_of(position)
        self._symbols = Symbols(game.settings.get("symbols", {}))
        self._source_keys: dict[Source, int] = {}

    def of_rules(self, settings: Json) -> Tables:
        rules = [entry for entry in self._game.entries if not entry.is_card]
        return self._of_entries(rules, settings, self._runs["rules"][0])

    def of_cards(self) -> Tables:
        formats, first = self._game.formats, self._runs["cards"][0]
        cards = [entry for entry in self._game.entries if entry.is_card]
        declared = self._game.settings.get("sets", {})
        codes = dict.fromkeys([*declared, *(entry.set for entry in cards if entry.set)])
        sets, by_code = dict(zip(codes, count(first))), {e.card.code: e.id for e in cards if e.card}
        return self._of_entries(cards, {RESOLVED: {each.id: each.as_stored() for each in formats}}, first) | {
            "sets": ({"code": code, "name": declared.get(code, {}).get("name", code)} for code in sets),
            "cards": (_card(entry.id, entry.card, sets) for entry in cards if entry.card),
            "formats": map(_format, formats),
            "bans": (
                {"format": key, "code": ban.code, "name": ban.name, "card": by_code.get(ban.code or "")}
                for key, format in enumerate(formats, first)
                for ban in format.bans
            ),
        }

    def _of_entries(self, entries: list[Entry], settings: Json, first: int) -> Tables:
        cited = [wording.source for entry in entries for wording in entry.wordings]
        cited += (entry.dropped for entry in entries if entry.dropped)
        sources = [source for source in dict.fromkeys(cited) if source not in self._source_keys]
        self._source_keys |= dict(zip(sources, count(first)))
        return {
            "settings": ({"section": name, "value": json.dumps(table)} for name, table in settings.items()),
            "sources": map(vars, sources),
            "entries": map(self._entry, entries),
            "wordings": (row for entry in entries for row in self._wordings(entry)),
            "links": (row for entry in entries for row in self._links(entry)),
            "names": (row for entry in entries for row in self._names(entry)),
            "questions": (row for entry in entries for row in _questions(entry)),
        }

    def _entry(self, entry: Entry) -> Json:
        return {
            **vars(entry),
            **{name: json.dumps(items) if (items := getattr(entry, name)) else "[]" for name in LISTS},
            "kind": entry.kind,
            "authority": entry.source.authority,
            "topic": entry.topic,
            "set_code": entry.set,
            "in_card_list": entry.is_card and any(each.source.id == CARD_LIST for each in entry.wordings),
            "dropped": entry.dropped and self._source_keys[entry.dropped],
        }

    def _wordings(self, entry: Entry) -> Iterator[Json]:
        # Names as written and as folded, so that "Loki's" and "lokis" both find them.
        written = " / ".join([entry.name, *entry.also])
        lower = written.lower()
        names = " / ".join([written, *(word for word in words(written) if word not in lower)])
        for wording in entry.wordings:
            spelled = self._symbols.in_text_of(wording.source).spell(wording.text)
            yield vars(wording) | {
                "entry": entry.id,
                "name": names,
                "source": self._source_keys[wording.source],
                "spelled": spelled,
                "folded": " ".join(searchable(text) for text in (written, spelled) if needs_folding(text)),
            }

    def _links(self, entry: Entry) -> Iterator[Json]:
        for target, relation in self._game.links[entry.id].items():
            yield {"source": entry.id, "target": target, "relation": relation}

    def _names(self, entry: Entry) -> Iterator[Json]:
        """Of the names that fold alike, the one that stands for the entry best."""
        seen = {""}
        for name, rank in sorted(self._game.names[entry.id], key=lambda named: named[1]):
            if (key := "".join(parts := words(name))) not in seen:
                seen.add(key)
                yield {"key": key, "words": f" {' '.join(parts)} ", "entry": entry.id, "rank": rank}


def _card(entry: str, card: Card, sets: dict[str, int]) -> Json:
    fields = card.as_json()
    columns = {column: fields.pop(name) for name, column in COLUMN_OF_FIELD.items()}
    own = {"id": entry, "number": card.number, "set_id": sets.get(card.set)}
    return own | columns | {"fields": json.dumps(fields)}


def _format(format: Format) -> Json:
    stored = format.as_stored()
    limits = {name: stored[name] for name in ("extends", "sets", "excluded_sets", "rarities")}
    source = format.source.title if format.source else None
    return format.as_json() | {"source": source, "rules": json.dumps(limits | stored["rules"])}


def _questions(entry: Entry) -> Iterator[Json]:
    for each in entry.questions:
        answer = {"answer": each.answer, "model": each.by, "quote": "\n".join(each.quotes)}
        yield {"entry": entry.id, "question": each.question, **answer}
