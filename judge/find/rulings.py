"""The rulings that judges wrote or entered by hand: listing them, and finding one, even after its removal."""

from dataclasses import replace

from judge.errors import InputError
from judge.model import BY_HAND, Entry, Kind, Result, Wording, without_game
from judge.packs.records import Revision
from judge.store.database import Database
from judge.store.derived.merging import rulings_in
from judge.store.layers import read_layers
from judge.store.revisions import Lineage
from judge.text.names import fold
from judge.text.spelling import did_you_mean, suggesting

_MOST_CHOICES = 8


def is_own_ruling(entry: Entry) -> bool:
    source = entry.source
    return entry.kind == Kind.RULING and (source.authority == "house" or source.id.startswith(BY_HAND))


def own_rulings(database: Database, game: str) -> list[Entry]:
    """Those in force, written here or imported."""
    return [entry for entry in database.entries_of(game, Kind.RULING) if is_own_ruling(entry)]


def lineages_of(database: Database, game: str) -> dict[str, Lineage]:
    return rulings_in(game, read_layers(database, game))


def removed_rulings(database: Database, game: str) -> list[Entry]:
    """Those that were removed, or went with an import that was taken back, each with its last text."""
    found = []
    for slug, lineage in lineages_of(database, game).items():
        if not lineage.shown and (last := lineage.last_words):
            how = f"Removed by {lineage.heads[0].label}" if lineage.heads else "It went with its import"
            note = f"Not in force. {how}. `judge ruling restore {slug}` brings it back."
            entry = Entry(f"{game}/ruling/{slug}", last.record.name, (as_wording(last),), notes=(note,))
            found.append(replace(entry, event=last.record.event, cards=last.record.cards))
    return found


def find_ruling(database: Database, game: str, name: str, removed_first: bool = False) -> Entry:
    """The one ruling with this id, slug or title. A near name is never taken for it."""
    live = own_rulings(database, _game_of(database, game, name))
    found = None if removed_first else _named(live, name)
    if found := found or find_removed(database, game, name) or _named(live, name):
        return found
    hint = did_you_mean(name, [known for entry in live for known in (entry.name, entry.slug)])
    raise InputError(f'There is no house ruling "{name}".{hint} `judge ruling list` shows them all.')


def find_removed(database: Database, game: str, name: str) -> Entry | None:
    return _named(removed_rulings(database, _game_of(database, game, name)), name)


def subject(database: Database, game: str, name: str, found: Result) -> Entry:
    """What a ruling is about, from a look-up of `name`. A guess would file it where nobody looks."""
    if found.status == "found" and not found.guess:
        return found.results[0]
    if found.status == "ambiguous" and not found.guess:
        choices = "; ".join(found.suggestions[:_MOST_CHOICES])
        raise InputError(f'"{name}" could be several things. Give a full name or a card code: {choices}.')
    near = found.suggestions or [entry.name for entry in found.results[:1]]
    hint = suggesting(near) or " `judge search` finds names."
    cards = "" if database.has_cards(game) else " Cards need the card list: see `judge sources`."
    raise InputError(f'Nothing here is named "{name}", so nothing was saved.{hint}{cards}')


def as_wording(revision: Revision) -> Wording:
    return Wording(revision.record.text, revision.record.exact, revision.source, imported=True)


def _game_of(database: Database, game: str, name: str) -> str:
    of_id, slash, _ = name.strip().lower().partition("/")
    return of_id if slash and of_id in database.games() else game


def _named(rulings: list[Entry], name: str) -> Entry | None:
    typed = name.strip().lower()
    found = [entry for entry in rulings if typed in (entry.id, without_game(entry.id), entry.slug)]
    found = found or [entry for entry in rulings if fold(entry.name) == fold(name)]
    if found[1:]:
        slugs = ", ".join(entry.slug for entry in found)
        raise InputError(f'Several house rulings have the title "{name}". Give one of their ids: {slugs}.')
    return next(iter(found), None)
