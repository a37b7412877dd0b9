"""Bringing a game's rows into line with its layers. Its cards are left alone where nothing affects them.

A game's rules and its cards each number their rows within a run of their own. Either can then be replaced
alone, a search of one never scores the other, and the numbers do not depend on earlier writes.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator
from itertools import count

from judge.card import Card
from judge.model import Entry, Json, Source
from judge.packs.records import CARD_LIST
from judge.store.database import RESOLVED
from judge.store.derived.building import BuiltGame, build
from judge.store.derived.profiles import lexicon, profiles
from judge.store.entries import CARD_ROW, COLUMN_OF_FIELD, LISTS, card_of
from judge.store.formats import Format
from judge.store.layers import Transaction, bundled_games, game_layers
from judge.store.question_index import PREFIX, write_index
from judge.store.schema import DERIVED, SEARCHED
from judge.text.names import words
from judge.text.searching import needs_folding, searchable
from judge.text.symbols import Symbols

_RUN = 100_000_000
# The column that numbers a table's rows.
_NUMBERED_BY = {
    **dict.fromkeys(("wordings", "links", "names", "questions", "sets", "bans"), "id"),
    **dict.fromkeys(("sources", "formats"), "key"),
    **dict.fromkeys(("entries", "cards"), "position"),
}


def rebuild(transaction: Transaction) -> list[BuiltGame]:
    return [rebuild_game(transaction, game) for game in _games(transaction)]


def rebuild_game(transaction: Transaction, game: str, built: BuiltGame | None = None) -> BuiltGame:
    """`built` is the game, if it has been built from these layers already."""
    before: Json = next(transaction.table("games").rows_where("id = ?", [game]), {})
    built = built or _built(transaction, game, before.get("card_digest"))
    card_digest = _card_digest(transaction, built)
    live = transaction.table("layers").count_where("game = ? AND undone_at IS NULL", [game])
    is_held = live or game in bundled_games()
    cards_stand = is_held and card_digest and card_digest == before.get("card_digest")
    rows = _GameRows(transaction, built, with_cards=not cards_stand)
    if before:
        rows.remove()
    if is_held:
        rows.write(card_digest)
    return built


def _games(transaction: Transaction) -> list[str]:
    """No layer is ever deleted, so a game keeps its place here, and with it the numbers of its rows."""
    stored = (game for (game,) in transaction.execute("SELECT game FROM layers ORDER BY id"))
    return list(dict.fromkeys([*bundled_games(), *stored]))


def _built(transaction: Transaction, game: str, card_digest: str | None) -> BuiltGame:
    """Its rules alone, linked to the cards in the tables, if those turn out to stand."""
    sql = f"SELECT id, {CARD_ROW} FROM cards c WHERE game = ? ORDER BY position"
    if card_digest and (cards := {entry: card_of(*row) for entry, *row in transaction.execute(sql, [game])}):
        rules = build(game, game_layers(transaction, game), cards)
        if _card_digest(transaction, rules) == card_digest:
            return rules
    return build(game, game_layers(transaction, game, cards=True))


def _card_digest(transaction: Transaction, game: BuiltGame) -> str | None:
    """Of all that the rows of a game's cards are made from. A layer never changes, so its id will do."""
    sql = "SELECT id FROM layers WHERE game = ? AND card_count AND undone_at IS NULL ORDER BY id"
    lists = transaction.execute(sql, [game.id]).fetchall()
    return game.card_context and hashlib.sha256(f"{game.card_context}{lists}".encode()).hexdigest()


class _GameRows:
    """The rows of a game's rules, and `with_cards` those of its cards and formats."""

    def __init__(self, transaction: Transaction, game: BuiltGame, with_cards: bool) -> None:
        self._transaction, self._game, self._with_cards = transaction, game, with_cards
        self._position = _games(transaction).index(game.id)
        start = 2 * self._position * _RUN
        self._runs = {"rules": (start + 1, start + _RUN), "cards": (start + _RUN + 1, start + 2 * _RUN)}
        self._span = start + 1, self._runs["cards" if with_cards else "rules"][1]
        self._symbols = Symbols(game.settings.get("symbols", {}))
        self._source_keys: dict[Source, int] = {}

    def remove(self) -> None:
        table, game = self._transaction.table, self._game.id
        self._index("delete")
        for name, number in _NUMBERED_BY.items():
            table(name).delete_where(f"{number} BETWEEN ? AND ?", self._span)
        table("settings").delete_where("game = ? AND (section != ? OR ?)", [game, RESOLVED, self._with_cards])
        table("games").delete(game)
        table(PREFIX + game).drop()

    def write(self, card_digest: str | None) -> None:
        """The rules come first: a source that the cards cite too is one of theirs."""
        game, rules = self._game, [entry for entry in self._game.entries if not entry.is_card]
        title = game.settings["game"].get("title", game.id)
        self._insert(self._position, games=[{"id": game.id, "title": title, "card_digest": card_digest}])
        weights = write_index(self._transaction, game.id, profiles(rules, game.settings, game.links))
        settings = game.settings | {"lexicon": lexicon(rules, weights, game.settings), "rows": self._runs}
        self._write_entries(rules, settings, self._runs["rules"][0])
        if self._with_cards:
            self._write_cards(self._runs["cards"][0])
        self._index(None)

    def _write_cards(self, first: int) -> None:
        cards, formats = [entry for entry in self._game.entries if entry.is_card], self._game.formats
        self._write_entries(cards, {RESOLVED: {each.id: each.as_stored() for each in formats}}, first)
        declared = self._game.settings.get("sets", {})
        codes = dict.fromkeys([*declared, *(entry.set for entry in cards if entry.set)])
        sets, by_code = dict(zip(codes, count(first))), {e.card.code: e.id for e in cards if e.card}
        self._insert(
            first,
            sets=({"code": code, "name": declared.get(code, {}).get("name", code)} for code in sets),
            cards=(_card(entry.id, entry.card, sets, formats) for entry in cards if entry.card),
            formats=map(_format, formats),
            bans=(
                ban._asdict() | {"format": key, "card": by_code.get(ban.code or "")}
                for key, format in enumerate(formats, first)
                for ban in format.bans
            ),
        )

    def _write_entries(self, entries: list[Entry], settings: Json, first: int) -> None:
        cited = [wording.source for entry in entries for wording in entry.wordings]
        cited += (entry.dropped for entry in entries if entry.dropped)
        sources = [source for source in dict.fromkeys(cited) if source not in self._source_keys]
        self._source_keys |= dict(zip(sources, count(first)))
        self._insert(
            first,
            settings=({"section": name, "value": json.dumps(table)} for name, table in settings.items()),
            sources=map(vars, sources),
            entries=map(self._entry, entries),
            wordings=(row for entry in entries for row in self._wordings(entry)),
            links=(row for entry in entries for row in self._links(entry)),
            names=(row for entry in entries for row in self._names(entry)),
            questions=(row for entry in entries for row in _questions(entry)),
        )

    def _insert(self, first: int, **tables: Iterable[Json]) -> None:
        """Each row gets its game and its number here. A key that is no column is passed over."""
        for name, rows in tables.items():
            columns, number = DERIVED[name], _NUMBERED_BY.get(name, "position")
            whole = ({"game": self._game.id, number: n} | row for n, row in enumerate(rows, first))
            # `insert_all` tests the type of every value, and takes five times as long.
            sql = f"INSERT INTO {name} VALUES ({', '.join('?' * len(columns))})"
            self._transaction.conn.executemany(sql, (tuple(map(row.get, columns)) for row in whole))

    def _index(self, command: str | None) -> None:
        """Add the wordings to the search index, or with the command `delete` take them out."""
        sql = f"""INSERT INTO wordings_fts (wordings_fts, rowid, {", ".join(SEARCHED)})
                  SELECT ?, id, {", ".join(SEARCHED)} FROM wordings WHERE id BETWEEN ? AND ?"""
        self._transaction.execute(sql, (command, *self._span))

    def _entry(self, entry: Entry) -> Json:
        return vars(entry) | {
            **{name: json.dumps(getattr(entry, name)) for name in LISTS},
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
            parts = words(name)
            if (key := "".join(parts)) not in seen:
                seen.add(key)
                yield {"key": key, "words": f" {' '.join(parts)} ", "entry": entry.id, "rank": rank}


def _card(entry: str, card: Card, sets: dict[str, int], formats: list[Format]) -> Json:
    fields = card.as_json()
    columns = {column: fields.pop(name) for name, column in COLUMN_OF_FIELD.items()}
    own = {"id": entry, "number": card.number, "set_id": sets.get(card.set), "fields": json.dumps(fields)}
    return own | columns | {"legality": json.dumps({format.id: format.legality(card) for format in formats})}


def _format(format: Format) -> Json:
    stored = format.as_stored()
    limits = {name: stored[name] for name in ("extends", "sets", "excluded_sets", "rarities")}
    source = format.source and format.source.title
    return stored | {"source": source, "rules": json.dumps(limits | stored["rules"])}


def _questions(entry: Entry) -> Iterator[Json]:
    for each in entry.questions:
        yield each._asdict() | {"entry": entry.id, "model": each.by, "quote": "\n".join(each.quotes)}
