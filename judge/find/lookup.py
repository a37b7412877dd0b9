"""One entry by name, nickname, code or id, however it was typed."""

import re
from collections.abc import Collection, Iterator, Sequence

from judge.find.numbered import look_up_number
from judge.model import DEFINITIONS, Kind, Result, is_written_ruling, kind_order
from judge.store.database import OTHER, OWN, SUBTITLE, TITLE, Database, Name
from judge.text.names import fold, singular, slugify, without_code, without_parameter, words

SUGGESTIONS = 8
# A name must be this long for one slip to leave little doubt: "Rage" is not "Range".
GUESS_LETTERS = 6
# Fewer letters than this begin too many names to be taken for the start of one.
PART_LETTERS = 4
PART_WORDS = 12

# A code one slip from another is another card, not a mistake.
_CODE = re.compile(r"\d+[A-Za-z][A-Za-z0-9]*")


def look_up(database: Database, name: str, game: str, kinds: Collection[str] = ()) -> Result:
    """The entries that `name` stands for, rules before cards. `kinds` narrows it.

    The status is `found` when the first result is what was meant; others then share its name. A
    name with one slip is found only when it can mean one thing, and is marked as a guess. Part of a
    name only brings suggestions: "Wonder Woman" is not "Black Lantern Wonder Woman".
    """
    with database.snapshot():
        name = name.strip()
        if "/" in name and (entries := database.entries([name.lower(), f"{game}/{name.lower()}"])):
            is_held = entries[0].game in database.games()
            return Result("found", tuple(entries[:1])) if is_held else Result("not-found")
        if not kinds and (rule := look_up_number(database, name, game)):
            return rule
        for reading in _readings(database, game, name):
            if names := _of_kinds(reading, kinds):
                return _result(database, names, guess=False)
        # "Some Name (93avx)" is probably that card, unless the two names have nothing in common.
        if names := _of_kinds(database.named(game, [without_code(name)[1]]), kinds):
            if set(words(name)).isdisjoint(words(names[0].name)):
                return Result("not-found", suggestions=_suggestions(names))
            return _result(database, names, guess=True)
        return _nearest(database, name, game, kinds)


def is_code(name: str) -> bool:
    return bool(_CODE.fullmatch(name))


def _readings(database: Database, game: str, name: str) -> Iterator[list[Name]]:
    """What each way to read `name` finds, the most literal first. Few look-ups get as far as an import."""
    parts, key = words(name), fold(name)
    *games, kind, slug = ["", "", *name.lower().split("/")]
    if kind in (*DEFINITIONS, Kind.SECTION):
        # The id of a term or a section still leads to it, when a later import has made it a keyword.
        yield _of_kinds(database.named(games[-1] or game, [fold(slug)]), (*DEFINITIONS, Kind.ERRATUM))
    plain = "".join([*parts[:-1], *map(singular, parts[-1:])])
    for each in dict.fromkeys([key, fold(without_parameter(name)), plain, f"{key}s"]) if parts else ():
        # Only a keyword has a parameter: "Thing 2" is not the card Thing.
        kinds = () if each in (key, plain, f"{key}s") else (Kind.KEYWORD,)
        names = _of_kinds(database.named(game, [each]), kinds)
        # "Dr. Strange" is the name of one card as spelled, and of many as meant.
        yield names + _cards_named(database, game, name) if names and names[0].rank == TITLE else names
    yield _cards_named(database, game, name)
    by_kind = database.entries([f"{game}/{slugify(name).replace('-', '/', 1)}"])
    yield [Name(key, entry.id, entry.name, OWN) for entry in by_kind]
    from judge.text.stems import root_keys

    yield _of_kinds(database.named(game, root_keys(key)), DEFINITIONS)


def _cards_named(database: Database, game: str, name: str) -> list[Name]:
    from judge.find.printings import cards_named

    return cards_named(database, game, name)


def _of_kinds(names: list[Name], kinds: Collection[str]) -> list[Name]:
    return [name for name in names if not kinds or name.kind in kinds]


def _ordered(names: Sequence[Name]) -> list[Name]:
    def order(name: Name) -> tuple[bool, float, int]:
        definition = name.kind in DEFINITIONS and name.rank <= OTHER
        # A judge may title a ruling after its card, and it must not then stand in the card's place.
        rank = SUBTITLE + 0.5 if is_written_ruling(name.entry) else name.rank
        return not definition, rank, kind_order(name.kind)

    first: dict[str, Name] = {}
    for name in sorted(names, key=order):
        first.setdefault(name.entry, name)
    return list(first.values())


def _result(database: Database, names: Sequence[Name], guess: bool) -> Result:
    """Several entries are one answer when they share a whole name, as a card and its reprints do."""
    ordered = _ordered(names)
    best = ordered[0]
    rivals = [n for n in ordered if n.rank == best.rank and (n.rank >= TITLE or n.kind == best.kind)]
    # An erratum and its card may be spelled differently, so the names of each kind are counted apart.
    is_one_name = len({(name.kind, fold(name.name)) for name in rivals}) == len({n.kind for n in rivals})
    entries = tuple(database.entries(name.entry for name in ordered))
    joined = {link.id for link in entries[0].links}
    if is_one_name and all(name.entry in joined or name.kind == best.kind for name in rivals):
        return Result("found", entries, guess=guess)
    return Result("ambiguous", entries, _suggestions(ordered), guess)


def _nearest(database: Database, name: str, game: str, kinds: Collection[str]) -> Result:
    from judge.text.spelling import near, plausible_slips

    key = fold(name)
    if not key or is_code(name):
        return Result("not-found")
    slips = plausible_slips(key)
    readings = dict.fromkeys([fold(without_parameter(name)) or key, key])
    keys = database.name_keys(game, min(map(len, readings)) - slips, len(key) + slips)
    matches = [found for reading in readings for found in near(reading, keys, slips, 50)]
    # Of two distances to one name, the lesser comes last and is kept.
    distances = dict(sorted(matches, key=lambda match: -match[1]))
    close = _ordered(_of_kinds(database.named(game, list(distances)), kinds))
    close.sort(key=lambda found: distances[found.key])
    one_slip = [found for found in close if distances[found.key] == 1]
    if len({found.key for found in one_slip}) == 1 and min(len(key), len(one_slip[0].key)) >= GUESS_LETTERS:
        return _result(database, one_slip, guess=True)
    may_be_a_part = len(words(name)) <= PART_WORDS and len(key) >= PART_LETTERS
    partial = _ordered(_of_kinds(database.named_in_part(game, words(name)), kinds)) if may_be_a_part else []
    partial.sort(key=lambda found: found.kind == Kind.CARD)
    return Result("not-found", suggestions=_suggestions([*one_slip, *partial] if partial else close))


def _suggestions(names: Sequence[Name]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name.name for name in names))[:SUGGESTIONS]
