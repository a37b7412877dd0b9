"""A game's sets: their titles, and which of them a typed name stands for."""

from judge.errors import InputError
from judge.model import Json
from judge.store.database import Database
from judge.text.names import fold
from judge.text.spelling import did_you_mean


def set_title(database: Database, game: str, set_id: str | None) -> str:
    return str(database.setting(game, "sets").get(set_id or "", {}).get("name") or set_id or "Set not known")


def all_sets(database: Database, game: str) -> Json:
    """The pack's `[sets]`, with an empty table for each other set that a card is in."""
    return {code: {} for code in database.set_ids(game)} | database.setting(game, "sets")


def sets_named(database: Database, game: str, name: str) -> set[str]:
    """The sets that a code, a title, another spelling or a part of a title stands for."""
    from judge.text.naming import sets_by_spelling

    key, sets = fold(name), all_sets(database, game)
    titles = {code: table.get("name", code) for code, table in sets.items()}
    in_title = (code for code in sets if len(key) > 2 and key in fold(sets[code].get("name", "")))
    if found := set(sets_by_spelling(sets).get(key) or in_title):
        return found
    hint = did_you_mean(name, [*sets, *titles.values()]) or " Give the code that its cards have."
    raise InputError(f'There is no set "{name}" here.{hint}')
