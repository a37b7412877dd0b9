"""A game's cards and the rulings on them, of which it may have tens of thousands, without their entries."""

import json
from collections import ChainMap, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import NamedTuple

from judge.model import CARD_RULING, Entry, Json
from judge.store.database import Database


class CardRow(NamedTuple):
    """`text` is the one in force. `corrected` says that it has an erratum, of a part or the whole."""

    id: str
    code: str
    set: str
    name: str
    subtitle: str
    text: str
    corrected: bool
    fields: Json


_BATCH = 100
# A render goes through the cards five times. A longer list is read again, so as not to fill the memory.
_MOST_KEPT = 6000
_CORRECTED = "SELECT target FROM links WHERE relation IN ('printing', 'reprint')"


def card_rows(database: Database, game: str) -> list[CardRow]:
    """In the order of the card list."""
    sql = f"""SELECT id, code, ifnull(set_code, ''), name, subtitle,
                  iif(id IN ({_CORRECTED}), (SELECT text FROM current_text WHERE id = cards.id), text),
                  id IN ({_CORRECTED} OR relation = 'amends'), fields
              FROM cards WHERE game = ? ORDER BY position"""
    rows = database.rows(sql, game)
    # One call for all rows takes a third of the time of one for each.
    fields = json.loads(f"[{','.join(row[-1] for row in rows)}]")
    return [CardRow._make((*row[:-1], own)) for row, own in zip(rows, fields, strict=True)]


def field_values(database: Database, game: str, field: str) -> list[str]:
    sql = "SELECT DISTINCT json_extract(fields, ?) FROM cards WHERE game = ?"
    return [str(value) for value in database.column(sql, f'$."{field}"', game) if value not in (None, "")]


def cards_by_keyword(database: Database, game: str) -> dict[str, set[str]]:
    """The ids of the cards whose current text has each keyword. A whole erratum's replace the card's."""
    cards: dict[str, set[str]] = defaultdict(set)
    for keyword, card in database.rows(
        f"""SELECT l.target, ifnull(printing.target, l.source) FROM entries keyword
            JOIN links l ON l.target = keyword.id
            LEFT JOIN links printing
                ON printing.source = l.source AND printing.relation IN ('printing', 'reprint', 'amends')
            WHERE keyword.game = ? AND keyword.kind = 'keyword' AND l.source NOT IN ({_CORRECTED})""",
        game,
    ):
        cards[keyword].add(card)
    return cards


def cards_with_rulings(database: Database, game: str) -> set[str]:
    sql = """SELECT l.target FROM entries e JOIN links l ON l.source = e.id
             WHERE e.game = ? AND e.kind = 'ruling' AND l.relation GLOB 'card*'"""
    return set(database.column(sql, game))


def card_ids_by_set(database: Database, game: str) -> dict[str, list[str]]:
    """Ids alone, so that a long list can be read a set at a time."""
    sets: dict[str, list[str]] = {}
    sql = "SELECT id, set_code FROM entries WHERE game = ? AND in_card_list ORDER BY position"
    for card, set_id in database.rows(sql, game):
        sets.setdefault(set_id or "", []).append(card)
    return sets


def cards_of_rulings(database: Database, game: str) -> dict[str, str]:
    """For each ruling that has no title of its own, the first listed card that it is on."""
    sql = """SELECT ruling.id, min(card.position), card.id FROM entries ruling
             CROSS JOIN links ON links.source = ruling.id CROSS JOIN entries card ON card.id = links.target
             WHERE ruling.id GLOB ? AND card.in_card_list AND links.relation GLOB 'card*'
             GROUP BY ruling.id"""
    return {ruling: card for ruling, _, card in database.rows(sql, f"{game}/ruling/{CARD_RULING}*")}


class RulesView(Database):
    """`database` for the length of one snapshot, with one game's entries read once and `left_out` unlisted.

    Those are still found by their ids, and from their cards.
    """

    def __init__(self, database: Database, game: str, left_out: Collection[str]) -> None:
        vars(self).update(vars(database))
        sql = "SELECT id FROM entries WHERE game = ? AND NOT in_card_list ORDER BY position"
        ids = [entry for entry in database.column(sql, game) if entry not in left_out]
        self._game = game
        self._listed: dict[str, Entry] = {}
        self._kept: dict[str, Entry] = {}
        # Thousands of the rulings that are left out may use one term, so few entries are read at a time.
        for start in range(0, len(ids), _BATCH):
            for entry in database.entries(ids[start : start + _BATCH]):
                backlinks = tuple(link for link in entry.backlinks if link.id not in left_out)
                self._listed[entry.id] = replace(entry, backlinks=backlinks)

    def entries(self, ids: Iterable[str]) -> list[Entry]:
        wanted = list(dict.fromkeys(ids))
        unread = [entry for entry in wanted if entry not in self._listed and entry not in self._kept]
        read = {entry.id: entry for entry in super().entries(unread)} if unread else {}
        if len(self._kept) + len(read) <= _MOST_KEPT:
            self._kept |= read
        found = ChainMap(read, self._kept, self._listed)
        return [found[entry] for entry in wanted if entry in found]

    def entries_of(self, game: str, kind: str | None = None) -> list[Entry]:
        if kind == "card":
            sql = "SELECT id FROM entries WHERE game = ? AND kind = 'card' ORDER BY position"
            return self.entries(self.column(sql, game))
        if game != self._game:
            return super().entries_of(game, kind)
        return [entry for entry in self._listed.values() if kind in (None, entry.kind)]
