"""Fits an imported rulebook to its game: its terms join those held, and nothing else takes another's id."""

from collections.abc import Sequence
from dataclasses import replace

from judge import limits
from judge.errors import InputError
from judge.model import DEFINITIONS, DOCUMENT, Json, Kind, without_game
from judge.packs.records import Pack, Record
from judge.store.derived.drafts import Directory, Draft, Game
from judge.store.editions.aligning import moved
from judge.store.layers import bundled_layers
from judge.text.names import fold

_FEWEST_TO_COMPARE = 20
_LEAST_SHARE = 0.7


def with_game_title(pack: Pack, settings: Json) -> Pack:
    """Each document of a game without a pack states its title, so that any of them can be taken back."""
    game = settings["game"]
    is_bundled = any(each.pack.game == pack.game for each in bundled_layers())
    if pack.game != game["id"] or pack.settings or is_bundled:
        return pack
    return replace(pack, settings={"game": {"id": pack.game, "title": game["title"]}})


def place_document(pack: Pack, game: Game, directory: Directory) -> Pack:
    if not pack.is_document:
        return pack
    places = _own_places(pack, game) | _held_entries(pack, directory)
    placed = replace(pack, records=tuple(moved(record, places) for record in pack.records))
    return placed if pack.settings.get("exported") else _checked(placed, game)


def _checked(pack: Pack, game: Game) -> Pack:
    """An edition with far less in it than the one before may be half a file, and so drops nothing."""
    source = pack.sources[0]
    held = [each for each in game.documents if each.sources[0].id == source.id]
    earlier = [each for each in held if (each.sources[0].date or "") <= (source.date or "")]
    if held and not earlier and not source.date:
        warning = "It has no date, so it counts as older than the editions held. Give its date with --date."
        return replace(pack, warnings=(*pack.warnings, warning))
    last = max(reversed(earlier), key=lambda each: each.sources[0].date or "", default=pack)
    if len(last.records) < _FEWEST_TO_COMPARE or len(pack.records) >= len(last.records) * _LEAST_SHARE:
        return pack
    warning = (
        f"It has {len(pack.records):,} entries, where {last.sources[0].citation}, has {len(last.records):,}. "
        "It may be cut short, so no rule that it lacks is marked as dropped."
    )
    return replace(pack, complete=False, warnings=(*pack.warnings, warning))


def check_distinct(packs: Sequence[tuple[str, Pack]]) -> None:
    """Of two files with one title and one date, the last would replace the first."""
    seen: dict[tuple[str, str | None], str] = {}
    for name, pack in packs:
        if pack.summary and seen.setdefault(key := (pack.sources[0].id, pack.sources[0].date), name) != name:
            raise InputError(
                f"{seen[key]} and {name} would both be {pack.sources[0].citation}. Import one at a time: "
                "each document with a title of its own, and each edition with its date."
            )


def _held_entries(pack: Pack, directory: Directory) -> dict[str, str]:
    """The entry that each term, keyword and whole erratum already is. None is used twice."""
    records = [record for record in pack.records if record.kind in (*DEFINITIONS, Kind.ERRATUM)]
    places: dict[str, str] = {}
    joined = {record.reference for record in records if record.kind in DEFINITIONS}
    for record, name in [(r, r.name) for r in records] + [(r, name) for r in records for name in r.also]:
        same = (without_game(each.id) for each in directory.named(name) if _is_one_entry(record, each))
        held = next(same, "")
        if held and (held not in joined or held == record.reference) and record.reference not in places:
            places[record.reference] = held
            joined.add(held)
    return places


def _is_one_entry(record: Record, held: Draft) -> bool:
    """A glossary's term may be a keyword that is held, but a keyword never becomes a term."""
    if held.kind == record.kind == Kind.ERRATUM:
        codes = {fold(code) for code in (record.code, held.first("code")) if code}
        return record.whole and held.wordings[0].record.whole and len(codes) < 2
    return record.kind in DEFINITIONS and held.kind in (record.kind, Kind.KEYWORD)


def _own_places(pack: Pack, game: Game) -> dict[str, str]:
    """New slugs for what another source already has. A document's rules are all prefixed, or none is."""
    source = pack.sources[0].id
    prefix = f"{source.removeprefix(DOCUMENT)}-"
    own: set[str] = set()
    others: set[str] = set()
    for draft in game.drafts.values():
        is_own = any(wording.source.id == source for wording in draft.wordings)
        (own if is_own else others).add(f"{draft.kind}/{draft.slug}")
    records = [r for r in pack.records if r.kind not in DEFINITIONS and not r.slug.startswith(prefix)]
    own_rules = [reference for reference in own if reference.startswith("rule/")]
    if own_rules:
        all_rules = all(reference.startswith(f"rule/{prefix}") for reference in own_rules)
    else:
        all_rules = any(record.number and record.reference in others for record in records)
    places = {}
    for record in records:
        slug = prefix + record.slug
        if len(slug) > limits.SLUG_CHARACTERS:
            slug = slug[: limits.SLUG_CHARACTERS - 7].rstrip("-") + "-" + slug[-6:].lstrip("-")
        place = f"{record.kind}/{slug}"
        if record.reference in others or place in own or (all_rules and record.number):
            places[record.reference] = place
    return places
