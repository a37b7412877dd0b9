"""The cards and errata that a name stands for, when it is not spelled as the card list has it."""

from collections.abc import Sequence

from judge.find.sets import all_sets
from judge.model import Entry
from judge.store.cards import field_values
from judge.store.database import SUBTITLE, Database, Name
from judge.text.names import fold, words
from judge.text.naming import Naming, Narrowing

CARD_KINDS = ("card", "erratum")


def naming_of(database: Database, game: str) -> Naming:
    cards = database.setting(game, "cards")
    values = {
        name: cards.get("fields", {}).get(name, {}).get("values") or field_values(database, game, name)
        for name in (*cards.get("told_apart_by", ()), *cards.get("named_by", ()))
    }
    nicknames, short_forms = database.setting(game, "nicknames"), database.setting(game, "short_forms")
    return Naming(all_sets(database, game), nicknames, short_forms, values)


def cards_named(database: Database, game: str, name: str) -> list[Name]:
    """What `name` finds by its set and number, a nickname, a short form, or a narrowing such as a set.

    A name and a code that stand for different cards give both, so that the caller sees the doubt.
    """
    naming = naming_of(database, game)
    if code := naming.code(name):
        return _cards(database, game, [code])
    if found := _spelled(database, game, naming, words(name)):
        return found
    for parts, narrowing in naming.narrowings(name):
        names = _spelled(database, game, naming, parts)
        best = [name for name in names if name.rank < SUBTITLE] or names
        entries = database.entries(name.entry for name in best)
        fitting = [entry for entry in entries if _fits(entry, narrowing)]
        # A card's erratum stays with it, whichever printing that was issued for.
        kept = {entry.id for entry in fitting if entry.card} or {entry.id for entry in fitting}
        found = [name for name in best if name.entry in kept]
        if best and not found and narrowing.code and (coded := _cards(database, game, [narrowing.code])):
            found = best + coded
        if found:
            return [name._replace(rank=SUBTITLE) for name in found]
    return []


def _cards(database: Database, game: str, keys: Sequence[str]) -> list[Name]:
    return [name for name in database.named(game, keys) if name.kind in CARD_KINDS]


def _spelled(database: Database, game: str, naming: Naming, parts: Sequence[str]) -> list[Name]:
    """A subtitle may also come before its name."""
    keys = naming.spellings(parts)
    if (found := _cards(database, game, keys)) or not keys:
        return found
    turned = [key for n in range(1, len(parts)) for key in naming.spellings([*parts[n:], *parts[:n]])]
    names = _cards(database, game, turned)
    return [name for name in names if ": " in name.name and name.key == fold(name.name)]


def _fits(entry: Entry, narrowing: Narrowing) -> bool:
    if narrowing.code:
        return (entry.code or "").lower() == narrowing.code
    if narrowing.sets:
        return entry.set in narrowing.sets
    return str(getattr(entry.card, narrowing.field, None)) == narrowing.value
