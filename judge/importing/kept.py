"""Where an import does not hold: what was kept instead, why, and what `--force` does about it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge.importing.reports import ImportReport
from judge.model import Kind
from judge.packs.records import CARD_LIST, FORCED, Pack
from judge.rulings.changing import repeated
from judge.store.derived.building import BuiltGame
from judge.store.derived.merging import Game, SourcedRecord
from judge.store.derived.naming import is_unjoined
from judge.store.layers import Layer
from judge.store.revisions import lineages, says
from judge.text.counting import plural
from judge.text.plain import cut_list

_MOST_NAMES = 8
_FORCE = "`judge import --force` takes the file's instead."


def insisted(pack: Pack, game: Game) -> Pack:
    """`pack`, made to hold: its cards replace those held, and its rulings the changes made to them here."""
    revisions = list(pack.revisions)
    for slug, theirs in lineages(pack.revisions).items():
        ours = game.rulings[slug].counted if slug in game.rulings else []
        both = lineages([*ours, *theirs.counted])[slug]
        if set(map(says, both.heads)) != set(map(says, theirs.heads)):
            revisions.append(both.after(both.heads, repeated(theirs.heads[0])))
    settings = (
        pack.settings | {FORCED: True} if pack.cards and not pack.settings.get("exported") else pack.settings
    )
    return replace(pack, revisions=tuple(revisions), settings=settings)


def with_kept(
    reports: Sequence[ImportReport], packs: Sequence[Pack], games: dict[str, Game], held: Sequence[Layer]
) -> list[ImportReport]:
    """`reports` with a warning for each reason why a game shows something else than the report's pack has.

    `held` are the layers from before this import. Of an entry in several files, only the last counts.
    """
    later: set[str] = set()
    explained = []
    for report, pack in zip(reversed(reports), reversed(packs), strict=True):
        explained.append(_explained(report, pack, games[pack.game], held, later))
        later |= {*_ids(pack), *(f"{pack.game}/card/{card.code}" for card in pack.cards)}
    return explained[::-1]


def _explained(
    report: ImportReport, pack: Pack, game: Game, held: Sequence[Layer], later: set[str]
) -> ImportReport:
    kept: dict[str, dict[str, str]] = defaultdict(dict)
    for entry, name, reason in (*_kept_wordings(pack, game, held), *_kept_rulings(pack, game)):
        if entry not in later:
            kept[reason][entry] = name
    warnings = [f"Kept as it was: {cut_list([*kept[why].values()], _MOST_NAMES)}. {why}" for why in kept]
    warnings += _later_edition(pack, held)
    conflicts = [entry for entry in _ids(pack) if entry not in later and game.is_in_conflict(entry)]
    warnings += [
        f'Conflict: "{game.drafts[entry].name}" was changed in two places. Both revisions are kept and shown '
        f"until `judge ruling settle {game.drafts[entry].slug}` decides."
        for entry in conflicts
    ]
    return replace(
        report,
        kept=tuple(entry for entries in kept.values() for entry in entries),
        conflicts=tuple(dict.fromkeys([*report.conflicts, *conflicts])),
        warnings=(*warnings, *report.warnings),
    )


def _later_edition(pack: Pack, held: Sequence[Layer]) -> list[str]:
    if not pack.is_document:
        return []
    own = pack.sources[0]
    editions = [(each.pack.sources[0], each.id) for each in held if each.pack.is_document]
    editions = [(source, number) for source, number in editions if not source.is_coming()]
    later = [each for each in editions if each[0].id == own.id and (each[0].date or "") > (own.date or "")]
    return [
        f"A later edition stays in force: {source.citation}. `judge undo {number}` takes that back."
        for source, number in sorted(later, key=lambda each: each[0].date or "")[-1:]
    ]


def _ids(pack: Pack) -> list[str]:
    records = (*pack.records, *(revision.record for revision in pack.revisions))
    return list(dict.fromkeys(f"{pack.game}/{record.reference}" for record in records))


def _kept_wordings(pack: Pack, game: Game, held: Sequence[Layer]) -> Iterator[tuple[str, str, str]]:
    """The entries where another copy of the same source stays in front."""
    earlier = {layer.id for layer in held if layer.id}
    dates = {source.id: source.date for source in pack.sources}
    # An older edition of a rulebook is meant to stay behind, and its numbers may now be other rules'.
    for record in () if pack.is_document else pack.records:
        draft = game.drafts.get(f"{game.id}/{record.reference}")
        lineage = game.rulings.get(record.slug) if record.kind == Kind.RULING else None
        if not draft or (lineage and lineage.revised):
            continue
        front = draft.wordings[0]
        if (
            _is_held(front.layer, earlier)
            and front.source.id == record.source
            and not front.cited.is_coming()
        ):
            same_edition = front.source.date == dates[record.source]
            if front.record.text != record.text and (front.record.exact == record.exact or not same_edition):
                yield draft.id, draft.name, _reason(front, pack, same_edition)
    for card in pack.cards:
        draft = game.drafts[f"{game.id}/card/{card.code}"]
        if _is_held((front := draft.wordings[0]).layer, earlier) and front.card != card:
            yield draft.id, f"{card.full_name} ({card.code})", _reason(front, pack, same_edition=True)


def _is_held(layer: Layer, numbers: set[int]) -> bool:
    return layer.bundled or layer.id in numbers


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
    offered = {slug: lineage.heads[0] for slug, lineage in lineages(pack.revisions).items()}
    for slug, theirs in offered.items():
        ours = game.rulings[slug]
        if all(says(head) != says(theirs) for head in ours.heads):
            what = "changed" if ours.shown else "removed"
            reason = f"The file has an earlier revision of a ruling that was {what} since. {_FORCE}"
            yield f"{game.id}/ruling/{slug}", ours.title, reason


def unjoined_warnings(pack: Pack, games: Sequence[BuiltGame]) -> list[str]:
    """The errata and card rulings left without their card: the pack's own, or for a card list, all."""
    own = {f"{pack.game}/{record.reference}" for record in pack.records}
    game = next(game for game in games if game.id == pack.game)
    imported = [e for e in game.entries if e.wordings[0].imported and (pack.cards or e.id in own)]
    has_cards = any(entry.is_card for entry in game.entries)
    unjoined = [entry for entry in imported if has_cards and is_unjoined(entry, game.links)]
    warnings = []
    for kind, many in ((Kind.ERRATUM, "errata"), (Kind.RULING, "rulings")):
        if entries := [entry for entry in unjoined if entry.kind == kind]:
            names = list(dict.fromkeys(name for entry in entries for name in entry.cards or [entry.name]))
            counted = f"{len(entries):,} {many}" if entries[1:] else plural(1, kind)
            warnings.append(
                f"The card list has no card for {counted}: {cut_list(names, _MOST_NAMES)}. "
                "Each is kept, and is found by that name."
            )
    return warnings
