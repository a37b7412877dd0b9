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


def sets_matching(database: Database, game: str, name: str) -> set[str]:
    """The sets that a code, a title, another spelling or a part of a title stands for; perhaps none."""
    from judge.text.naming import sets_by_spelling

    key, sets = fold(name), all_sets(database, game)
    in_title = (code for code in sets if len(key) > 2 and key in fold(sets[code].get("name", "")))
    return set(sets_by_spelling(sets).get(key) or in_title)


def sets_named(database: Database, game: str, name: str) -> set[str]:
    """As `sets_matching`, but a name that stands for no set is refused."""
    if found := sets_matching(database, game, name):
        return found
    known = [
        each for code, table in all_sets(database, game).items() for each in (code, table.get("name", code))
    ]
    hint = did_you_mean(name, known) or " Give its code, which ends the codes of its cards."
    raise InputError(f'There is no set "{name}" here.{hint}')
