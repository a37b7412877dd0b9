"""Bringing a game's rows into line with its layers. Its cards are left alone where nothing affects them."""

import sqlite3

from judge.store import question_index, schema
from judge.store.database import RESOLVED
from judge.store.derived.building import BuiltGame, build
from judge.store.derived.profiles import lexicon, profiles
from judge.store.derived.rows import GameRows, Tables, runs_of
from judge.store.entries import CARD_ROW, card_of
from judge.store.layers import bundled_games, digest, game_layers
from judge.store.question_index import write_index


def rebuild(connection: sqlite3.Connection) -> list[BuiltGame]:
    return [rebuild_game(connection, game) for game in _games(connection)]


def rebuild_game(connection: sqlite3.Connection, game: str, built: BuiltGame | None = None) -> BuiltGame:
    """`built` is the game, if it has been built from these layers already."""
    before = connection.execute("SELECT card_digest FROM games WHERE id = ?", (game,)).fetchone()
    built = built or _built(connection, game, before and before[0])
    position, card_digest = _games(connection).index(game), _card_digest(connection, built)
    live = connection.execute("SELECT 1 FROM layers WHERE game = ? AND undone_at IS NULL", (game,)).fetchone()
    is_held = live or game in bundled_games()
    with_cards = not (is_held and card_digest and before == (card_digest,))
    runs = runs_of(position)
    span = runs["rules"][0], runs["cards" if with_cards else "rules"][1]
    if before:
        _remove(connection, game, span, with_cards)
    if is_held:
        title = built.settings["game"].get("title", game)
        connection.execute("INSERT INTO games VALUES (?, ?, ?, ?)", (game, title, position, card_digest))
        _write(connection, built, position, with_cards)
        _index(connection, span)
    return built


def _games(connection: sqlite3.Connection) -> list[str]:
    """No layer is ever deleted, so a game keeps its place here, and with it the numbers of its rows."""
    stored = (game for (game,) in connection.execute("SELECT game FROM layers ORDER BY id"))
    return list(dict.fromkeys([*bundled_games(), *stored]))


def _built(connection: sqlite3.Connection, game: str, card_digest: str | None) -> BuiltGame:
    """Its rules alone, linked to the cards in the tables, if those turn out to stand."""
    sql = f"SELECT id, {CARD_ROW} FROM cards c WHERE game = ? ORDER BY position"
    cards = {entry: card_of(*row) for entry, *row in connection.execute(sql, (game,))} if card_digest else {}
    if cards:
        rules = build(game, game_layers(connection, game), cards)
        if _card_digest(connection, rules) == card_digest:
            return rules
    return build(game, game_layers(connection, game, cards=True))


def _card_digest(connection: sqlite3.Connection, game: BuiltGame) -> str | None:
    """Of all that the rows of a game's cards are made from."""
    sql = "SELECT digest FROM layers WHERE game = ? AND card_count AND undone_at IS NULL ORDER BY id"
    return game.card_context and digest(game.card_context, connection.execute(sql, (game.id,)).fetchall())


def _remove(connection: sqlite3.Connection, game: str, span: tuple[int, int], with_cards: bool) -> None:
    _index(connection, span, "delete")
    for name, number in schema.NUMBERED_BY.items():
        connection.execute(f"DELETE FROM {name} WHERE {number} BETWEEN ? AND ?", span)
    kept = None if with_cards else RESOLVED
    connection.execute("DELETE FROM settings WHERE game = ? AND section IS NOT ?", (game, kept))
    connection.execute("DELETE FROM games WHERE id = ?", (game,))
    connection.execute(f'DROP TABLE "{question_index.PREFIX}{game}"')


def _write(connection: sqlite3.Connection, game: BuiltGame, position: int, with_cards: bool) -> None:
    rules = [entry for entry in game.entries if not entry.is_card]
    weights = write_index(connection, game.id, profiles(rules, game.settings, game.links))
    rows, runs = GameRows(game, position), runs_of(position)
    settings = game.settings | {"lexicon": lexicon(rules, weights, game.settings), "rows": runs}
    _insert(connection, game.id, rows.of_rules(settings), runs["rules"][0])
    if with_cards:
        _insert(connection, game.id, rows.of_cards(), runs["cards"][0])


def _insert(connection: sqlite3.Connection, game: str, tables: Tables, first: int) -> None:
    for name, rows in tables.items():
        columns, number = schema.columns_of(connection, name), schema.NUMBERED_BY.get(name)
        whole = ({"game": game, number: n} | row for n, row in enumerate(rows, first))
        sql = f"INSERT INTO {name} VALUES ({', '.join('?' * len(columns))})"
        connection.executemany(sql, (tuple(map(row.get, columns)) for row in whole))


def _index(connection: sqlite3.Connection, span: tuple[int, int], command: str | None = None) -> None:
    """Add these wordings to the search index, or with the command `delete` take them out."""
    sql = f"""INSERT INTO wordings_fts (wordings_fts, rowid, {schema.SEARCHED})
              SELECT ?, id, {schema.SEARCHED} FROM wordings WHERE id BETWEEN ? AND ?"""
    connection.execute(sql, (command, *span))
