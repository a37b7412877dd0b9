"""A game's formats: which one a name or a file stands for, and its rules in words."""

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from judge.errors import InputError, PackError
from judge.find.sets import set_title
from judge.model import Json, Kind
from judge.store.database import Database
from judge.store.formats import Format
from judge.text.names import fold

FormatName = str | os.PathLike[str] | Format

# The settings by which a format's file may name cards, sets and sources.
_NAMING = ("sets", "words", "nicknames", "short_forms", "old_codes", "sources")
_RULES_IN_WORDS = {
    "cards": "At most {} cards, besides Basic Actions.",
    "dice": "At most {} dice, besides those of Basic Actions.",
    "dice_per_card": "Dice on each card, besides Basic Actions: at most {}.",
    "basic_actions": "Basic Actions in a team: {}.",
    "shared_basic_actions": "A list may leave out its Basic Actions.",
    "one_card_per_set": "No two cards from one set, Basic Actions included. Promos count as one set.",
    "one_energy_type": "Every card but the Basic Actions has one energy type, and the same one.",
    "globals_match_energy": "Every Global costs some of that energy, or only generic energy.",
    "teams": "Teams a player: {}.",
    "distinct_teams": "No card is in two of a player's teams.",
}


class FormatList(NamedTuple):
    """Formats, each with its rules as sentences."""

    results: tuple[Format, ...]
    rules: tuple[tuple[str, ...], ...]
    status: str = "found"

    def as_json(self) -> Json:
        return {"status": self.status, "results": list(map(_described, self.results, self.rules))}


def list_formats(database: Database, game: str, name: FormatName | None = None) -> FormatList:
    found = database.formats(game) if name is None else (format_named(database, game, name),)
    return FormatList(found, tuple(tuple(rules_in_words(database, game, format)) for format in found))


def format_named(database: Database, game: str, name: FormatName) -> Format:
    """The format with this id or title, the one in this TOML file, or several joined by `+`."""
    if isinstance(name, Format):
        return name
    name, known = os.fspath(name), database.formats(game)
    spelled = {fold(each.title): each for each in known} | {fold(each.id): each for each in known}
    if fold(name) in spelled:
        return spelled[fold(name)]
    if os.path.isfile(name) or (name.lower().endswith(".toml") and "+" not in name):
        return _from_file(database, game, name)
    if len(parts := [part for part in re.split(r"\s*[+,]\s*", name) if part]) > 1:
        from judge.store.derived.formats import combined

        return combined([format_named(database, game, part) for part in parts])
    from judge.text.spelling import did_you_mean

    ids = [format.id for format in known]
    raise InputError(
        f'There is no format "{name}".{did_you_mean(name, ids)} The formats are: {", ".join(ids) or "none"}.'
    )


def rules_in_words(database: Database, game: str, format: Format) -> Iterator[str]:
    """All that a format asks, other than its bans."""
    if format.sets is not None or format.excluded_sets:
        codes = dict.fromkeys([*database.setting(game, "sets"), *database.set_ids(game)])
        allowed, out = (
            [set_title(database, game, code) for code in codes if format.excludes(code) == is_out]
            for is_out in (False, True)
        )
        if 0 < len(out) < len(allowed):
            yield f"Sets that are out: {'; '.join(out)}."
        yield f"Sets that are in: {'; '.join(allowed) or 'none'}."
    if format.pool:
        yield "Only the cards that the card list places in this format."
    if format.rarities is not None:
        yield f"Only these rarities, besides Basic Actions: {', '.join(format.rarities)}."
    for rule, sentence in _RULES_IN_WORDS.items():
        if format.rules.get(rule, False) is not False:
            yield sentence.format(format.rules[rule])


def _from_file(database: Database, game: str, path: str) -> Format:
    """Of several formats in one file, the one that no other extends."""
    from judge.packs.formats import read_format_file
    from judge.packs.settings import merged
    from judge.store.derived.formats import FormatResolver
    from judge.text.decoding import decode, read_bytes

    own, places = read_format_file(decode(read_bytes(path), path), path)
    for held in database.formats(game):
        # As in a pack, a table without a title adds to the format of its id.
        if (table := own["formats"].get(held.id)) is not None and "title" not in table:
            own["formats"][held.id] = {"title": f"{held.title}, amended", "extends": [held.id]} | table
    settings = {name: database.setting(game, name) for name in _NAMING}
    cards = [entry.card for entry in database.entries_of(game, Kind.CARD) if entry.card]
    resolver = FormatResolver(merged(settings, own), cards, database.formats(game))
    formats = resolver.formats()
    if resolver.faults:
        raise PackError([fault.located(places, path) for fault in resolver.faults])
    extended = {parent for format in formats for parent in format.extends if parent != format.id}
    last = [format for format in formats if format.id not in extended]
    if len(last) > 1:
        raise InputError(
            f"{path} holds {len(last)} formats: {', '.join(format.id for format in last)}. "
            "Keep one in the file, or put it in a pack and give the format's id."
        )
    return last[0]


def _described(format: Format, rules: tuple[str, ...]) -> Json:
    return format.as_json() | {
        "source": format.source and format.source.as_json(),
        "about": format.about,
        "extends": list(format.extends),
        "rules": list(rules),
        "limits": dict(format.rules),
        "sets": format.sets,
        "excluded_sets": list(format.excluded_sets),
        "rarities": format.rarities,
        "banned": [{"code": ban.code, "name": ban.name} for ban in format.bans],
        "warnings": list(format.warnings),
    }
