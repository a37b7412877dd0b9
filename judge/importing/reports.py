"""What a layer does to a game, as an import or an undo reports it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from judge.model import Basis, Json, Source
from judge.packs.records import CHOSEN_GAME, Pack
from judge.packs.summary import Summary
from judge.store.derived.drafts import Draft, Game
from judge.store.editions.aligning import editions_of
from judge.store.layers import Layer
from judge.text.names import fold
from judge.text.plain import cut_list
from judge.text.renumbering import says_the_same

Keys = tuple[str, ...]
_MOST_NAMES = 8
# A pack's author cannot put text there.
_OWN_COMPUTER = re.compile(r"https?://(?:127\.0\.0\.1|localhost)(?::\d+)?(?:/|$)")


@dataclass(frozen=True)
class Rewording:
    """An entry whose exact text in force was `older`, and is `newer`."""

    id: str
    name: str
    older: str
    newer: str


@dataclass(frozen=True)
class Move:
    """A rule that has a new number and says the same."""

    id: str
    old_number: str
    number: str


@dataclass(frozen=True)
class Comparison:
    """Two editions. `in_force` is the newest that has begun, which may be neither."""

    older: Source
    newer: Source
    in_force: Source
    renumbered: tuple[Move, ...]

    def as_json(self) -> Json:
        sources = {name: getattr(self, name).as_json() for name in ("older", "newer", "in_force")}
        return sources | {"renumbered": [vars(move) for move in self.renumbered]}


@dataclass(frozen=True)
class ImportReport:
    """What one document, card list or pack did, as entry ids.

    `changed` entries have a new wording, and `made_exact` counts those of them that only gained the exact
    words of a restated text. A new edition's repeat of the same words is `unchanged`, though it `has_effect`.
    `removed` has the rulings whose removal came with it, and `conflicts` those now changed in two places.
    `kept` entries stay as they were though the file has them otherwise, and a warning says why.
    Of a rulebook, `document` says what it was read as. With an `edition`, the lists compare its two.
    `settings` says what changes in the game's tables, and `overrides` which of that needs `force`. Of what is
    `coming` on a later date, the lists say what it will do then. `lost_questions` cited words that no longer
    hold, and `superseded` entries keep their words but are overturned.
    `number` is what `undo` takes; it is None where nothing was stored.
    """

    name: str
    game: str
    titles: tuple[str, ...] = ()
    added: tuple[str, ...] = ()
    changed: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()
    made_exact: int = 0
    unchanged: int = 0
    settings_changed: bool = False
    has_effect: bool = False
    warnings: tuple[str, ...] = ()
    number: int | None = None
    document: Summary | None = None
    removed: tuple[str, ...] = ()
    conflicts: tuple[str, ...] = ()
    kept: tuple[str, ...] = ()
    rewordings: tuple[Rewording, ...] = ()
    edition: Comparison | None = None
    settings: tuple[str, ...] = ()
    overrides: tuple[str, ...] = ()
    coming: str | None = None
    lost_questions: tuple[str, ...] = ()
    superseded: tuple[str, ...] = ()

    def as_json(self) -> Json:
        parts = {"document": self.document, "edition": self.edition}
        nested = {name: part and part.as_json() for name, part in parts.items()}
        return vars(self) | nested | {"rewordings": list(map(vars, self.rewordings))}


def report(layer: Layer, before: Game, after: Game) -> ImportReport:
    """A rulebook is compared with its edition before, or the oldest with the next."""
    made, pack = _by_entry(layer, before, after), layer.pack
    places = editions_of(after.documents).get(pack.sources[0].id, []) if pack.is_document else []
    editions = [after.documents[place] for place in places]
    own = [index for index, edition in enumerate(editions) if edition.sources == pack.sources]
    if not (made.has_effect and own and editions[1:]):
        return made
    index = max(own[-1], 1)
    begun = [each for each in editions if not each.sources[0].is_coming()] or editions[:1]
    return _by_edition(made, editions[index - 1], editions[index], begun[-1])


def _by_edition(made: ImportReport, older: Pack, newer: Pack, in_force: Pack) -> ImportReport:
    old, new = ({f"{made.game}/{each.reference}": each for each in pack.records} for pack in (older, newer))
    numbers = [{r.number.lower(): entry for entry, r in side.items() if r.number} for side in (old, new)]
    kept = [(entry, old[entry], record) for entry, record in new.items() if entry in old]
    changed, renumbered = [], []
    for entry, before, after in kept:
        if not says_the_same(before.text, after.text, *numbers):
            changed.append(Rewording(entry, after.name, before.text, after.text))
        elif before.number and after.number and before.number != after.number:
            renumbered.append(Move(entry, before.number, after.number))
    return replace(
        made,
        added=tuple(entry for entry in new if entry not in old),
        changed=tuple(each.id for each in changed),
        dropped=tuple(entry for entry in old if entry not in new and newer.complete),
        unchanged=len(kept) - len(changed) - len(renumbered),
        removed=(),
        rewordings=tuple(changed),
        edition=Comparison(older.sources[0], newer.sources[0], in_force.sources[0], tuple(renumbered)),
    )


def _by_entry(layer: Layer, before: Game, after: Game) -> ImportReport:
    pack, old, new = layer.pack, before.drafts, after.drafts
    listed: dict[str, list[str]] = defaultdict(list)
    for entry in old | new:
        listed[_effect(old.get(entry), new.get(entry))].append(entry)
    added, removed = tuple(listed["added"]), tuple(listed["removed"])
    changed = (*listed["changed"], *listed["made exact"])
    sources = (*pack.sources, *(revision.source for revision in pack.revisions if revision.has_words))
    changes = _setting_changes(before.settings, after.settings)
    settings = {f"{'.'.join(keys)}: {what}": (keys, value) for keys, what, value in changes}
    chosen = pack.is_backup and pack.settings.get(CHOSEN_GAME)
    default = [f"default game: {chosen}, unless you have chosen one"] if chosen else []
    return ImportReport(
        name=layer.name,
        game=pack.game,
        titles=tuple(dict.fromkeys(source.citation for source in sources)),
        added=added,
        changed=changed,
        dropped=tuple(listed["dropped"]),
        removed=removed,
        made_exact=len(listed["made exact"]),
        unchanged=max(0, len(ids_in(pack)) - len(added + changed + removed)),
        settings_changed=before.settings != after.settings,
        settings=(*settings, *default),
        overrides=tuple(line for line, change in settings.items() if _overrides(before.settings, *change)),
        coming=min((source.date or "" for source in pack.sources if source.is_coming()), default=None),
        has_effect=differs(before, after),
        warnings=pack.warnings,
        document=pack.summary,
        conflicts=tuple(filter(after.is_in_conflict, added + changed)),
        rewordings=tuple(filter(None, (_rewording(old[entry], new[entry]) for entry in changed))),
    )


def ids_in(pack: Pack) -> list[str]:
    """Those of its entries, cards and rulings."""
    records = (*pack.records, *(revision.record for revision in pack.revisions))
    references = (*(record.reference for record in records), *(f"card/{card.code}" for card in pack.cards))
    return [f"{pack.game}/{reference}" for reference in dict.fromkeys(references)]


def differs(before: Game, after: Game) -> bool:
    old, new = before.drafts, after.drafts
    if (old.keys(), before.settings, before.revisions) != (new.keys(), after.settings, after.revisions):
        return True
    return any(_effect(old[entry], new[entry]) != "none" for entry in old)


def _effect(old: Draft | None, new: Draft | None) -> str:
    """`confirmed` is another date, or the source's own address, for words that were already held."""
    if not old or not new:
        return "removed" if old else "added"
    if bool(old.dropped) != bool(new.dropped):
        return "dropped" if new.dropped else "changed"
    was, now = old.wordings[0], new.wordings[0]
    if old.wordings == new.wordings:
        downloaded = (was.basis, now.basis) == (Basis.USER, Basis.ADDRESS) and not now.source.is_document
        return "confirmed" if downloaded else "none"
    records = [wording.record for wording in old.wordings]
    repeats = now.record == was.record and all(wording.record in records for wording in new.wordings)
    if repeats and len(new.wordings) > len(records):
        return "confirmed"
    exact = {wording.source for wording in old.wordings if wording.record.exact}
    restated = {wording.source for wording in old.wordings} - exact
    gained = [wording for wording in new.wordings if wording not in old.wordings]
    only_exact = gained and all(wording.record.exact and wording.source in restated for wording in gained)
    return "made exact" if only_exact else "changed"


def _rewording(old: Draft, new: Draft) -> Rewording | None:
    older, newer = old.wordings[0].record, new.wordings[0].record
    reworded = older.exact and newer.exact and older.text.split() != newer.text.split()
    return Rewording(new.id, new.name, older.text, newer.text) if reworded else None


def _setting_changes(old: Json, new: Json, keys: Keys = ()) -> Iterator[tuple[Keys, str, Any]]:
    """The keys of each change, the change in words, and the new value.

    What is added to one table is summed up in a line, if it is whole tables or more than a few values.
    """
    added = {key: value for key, value in new.items() if key not in old} if keys else {}
    summed = [key for key, value in added.items() if isinstance(value, dict) or len(added) > _MOST_NAMES]
    if summed:
        yield keys, f"adds {cut_list(summed, _MOST_NAMES)}", added
    for key in sorted((old.keys() | new.keys()).difference(summed)):
        before, after = old.get(key), new.get(key)
        if before != after and all(each is None or isinstance(each, dict) for each in (before, after)):
            yield from _setting_changes(before or {}, after or {}, (*keys, key))
        elif before != after and (what := _described(before, after)):
            yield (*keys, key), what, after


def _overrides(held: Json, keys: Keys, new: Any) -> bool:
    """Whether a change alters which teams are legal or which text is official, or removes the `held` game."""
    match keys:
        case (*_, "url" | "download" | "forum") if _OWN_COMPUTER.match(str(new)):
            return False
        case ("formats",):
            # A new format would answer to `--format` in place of a held one of its name.
            return bool(_format_names(held.get("formats", {})) & _format_names(new))
        case ("formats", format, *_):
            return format in held.get("formats", ())
        case ("sources", source, key):
            return key in ("url", "download") or source in held.get("checksums", ())
        case ("checksums", *below):
            return any(source in held.get("sources", ()) for source in below[:1] or new)
        case ("recipe", "downloads", _, *_):
            return True
        case ("recipe",):
            # What a recipe downloads may change bans unasked.
            return "recipe" not in held and "formats" in held
        case ("game", "forum"):
            return "forum" in held["game"]
        case ("game", "removed"):
            return "removed" not in held["game"]
        case ("forum", "rules_team"):
            return bool(held.get("forum", {}).get("rules_team"))
    return keys[0] == "team" and "team" in held


def _format_names(formats: Json) -> set[str]:
    return {fold(name) for key, table in formats.items() for name in (key, str(table.get("title", key)))}


def _described(before: Any, after: Any) -> str:
    if isinstance(before or [], list) and isinstance(after or [], list) and (before or after):
        old, new = set(map(str, before or ())), set(map(str, after or ()))
        moved = {"adds": new - old, "removes": old - new}
        return ", ".join(f"{verb} {'; '.join(sorted(items))}" for verb, items in moved.items() if items)
    now = "removed" if after is None else str(after)
    return now if before is None else f"{now} (was {before})"
