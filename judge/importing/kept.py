"""Where an import does not hold: what was kept instead, why, and what `--force` does about it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge.importing.reports import ImportReport, ids_in
from judge.packs.records import CARD_LIST, FORCED, Pack
from judge.rulings.changing import repeated
from judge.store.derived.drafts import Game, SourcedRecord
from judge.store.layers import Layer
from judge.store.revisions import lineages, sayings, says
from judge.text.plain import cut_list

_MOST_NAMES = 8
_FORCE = "`judge import --force` takes the file's instead."


def insisted(pack: Pack, game: Game) -> Pack:
    """`pack`, made to hold: its cards replace those held, and its rulings the changes made to them here."""
    revisions = list(pack.revisions)
    for slug, theirs in lineages(pack.revisions).items():
        ours = game.rulings[slug].counted if slug in game.rulings else []
        both = lineages([*ours, *theirs.counted])[slug]
        if sayings(both.heads) != sayings(theirs.heads):
            revisions.append(both.after(both.heads, repeated(theirs.heads[0])))
    forced = {FORCED: True} if pack.cards and not pack.settings.get("exported") else {}
    return replace(pack, revisions=tuple(revisions), settings=pack.settings | forced)


def with_kept(made: ImportReport, pack: Pack, game: Game, held: list[Layer], later: set[str]) -> ImportReport:
    """`made` with a warning for each reason why `game` shows something else than `pack` has.

    `later` has the entries that a further file of this import has too, and so answers for.
    """
    kept: dict[str, dict[str, str]] = defaultdict(dict)
    for entry, name, reason in (*_kept_wordings(pack, game), *_kept_rulings(pack, game)):
        if entry not in later:
            kept[reason][entry] = name
    warnings = [f"Kept as it was: {cut_list([*kept[why].values()], _MOST_NAMES)}. {why}" for why in kept]
    conflicts = [entry for entry in ids_in(pack) if entry not in later and game.is_in_conflict(entry)]
    warnings += [
        f'Conflict: "{game.drafts[entry].name}" was changed in two places. Both revisions are kept and shown '
        f"until `judge ruling settle {game.drafts[entry].slug}` decides."
        for entry in conflicts
    ]
    return replace(
        made,
        kept=tuple(entry for entries in kept.values() for entry in entries),
        conflicts=tuple(dict.fromkeys([*made.conflicts, *conflicts])),
        warnings=(*warnings, *_later_editions(pack, held), *made.warnings),
    )


def _later_editions(pack: Pack, held: Sequence[Layer]) -> Iterator[str]:
    for layer in held if pack.is_document else ():
        if layer.pack.is_document and not layer.undone_at:
            own, other = pack.sources[0], layer.pack.sources[0]
            if other.id == own.id and (other.date or "") > (own.date or "") and not other.is_coming():
                undo = f"`judge undo {layer.id}` takes that back."
                yield f"A later edition stays in force: {other.citation}. {undo}"


def _kept_wordings(pack: Pack, game: Game) -> Iterator[tuple[str, str, str]]:
    """The entries where a copy of the same source that was held before stays in front."""
    dates = {source.id: source.date for source in pack.sources}
    revised = {f"ruling/{slug}" for slug, ruling in game.rulings.items() if ruling.revised}
    # An older edition of a rulebook is meant to stay behind, and its numbers may now be other rules'.
    for record in () if pack.is_document else pack.records:
        if record.reference not in revised and (draft := game.drafts.get(f"{game.id}/{record.reference}")):
            front = draft.wordings[0]
            same_edition = front.source.date == dates[record.source]
            is_comparable = front.record.exact == record.exact or not same_edition
            differs = is_comparable and front.record.text != record.text
            if differs and front.source.id == record.source and _was_held(front):
                yield draft.id, draft.name, _reason(front, pack, same_edition)
    for card in pack.cards:
        draft = game.drafts[f"{game.id}/card/{card.code}"]
        if _was_held(front := draft.wordings[0]) and front.card != card:
            yield draft.id, f"{card.full_name} ({card.code})", _reason(front, pack, same_edition=True)


def _was_held(wording: SourcedRecord) -> bool:
    return bool(wording.layer.bundled or wording.layer.id) and not wording.cited.is_coming()


def _reason(front: SourcedRecord, pack: Pack, same_edition: bool) -> str:
    layer = front.layer
    if layer.bundled:
        return f"A later edition comes with judge: {front.source.citation}. `judge history NAME` shows both."
    other = f"import {layer.id} ({layer.name})"
    if not same_edition:
        return f"A later edition is held: {front.source.citation}. `judge undo {layer.id}` takes that back."
    if front.source.id == CARD_LIST and not pack.settings.get("exported"):
        return f"This list lacks sets that {other} has, so it is taken for the older of the two. {_FORCE}"
    return f"This was imported before, and {other} holds over it. {_FORCE}"


def _kept_rulings(pack: Pack, game: Game) -> Iterator[tuple[str, str, str]]:
    for slug, theirs in lineages(pack.revisions).items():
        ours = game.rulings[slug]
        if says(theirs.heads[0]) not in sayings(ours.heads):
            what = "changed" if ours.shown else "removed"
            reason = f"The file has an earlier revision of a ruling that was {what} since. {_FORCE}"
            yield f"{game.id}/ruling/{slug}", ours.title, reason
