"""A file laid out like a known document is that document only if its words have the known checksums."""

from dataclasses import replace

from judge.errors import InputError
from judge.packs.records import Pack
from judge.store.derived.merging import Game
from judge.text.plain import cut_list

_MOST_NAMES = 150


def verified(name: str, pack: Pack, game: Game, force: bool) -> Pack:
    """`pack` as it may be taken, or a refusal. A download from its own address may be a new edition."""
    differing = [record for record in pack.records if not game.has_checksum(record)]
    # A later date would put the same words above newer rulings, and drop those that the file lacks.
    known = {source: game.settings["sources"][source.id].get("date") for source in pack.sources}
    dates = [
        f"the date of {own.title} ({own.date}, not {date})" for own, date in known.items() if own.date != date
    ]
    checksums = game.settings.get("checksums", {})
    items = {(source.id, reference) for source in pack.sources for reference in checksums.get(source.id, ())}
    if pack.complete and not dates and (lacking := items - {(r.source, r.reference) for r in pack.records}):
        warning = f"{name} is only part of the document: it lacks {len(lacking)} of its items. Save it whole."
        pack = _warned(replace(pack, complete=False), warning)
    if not (listed := cut_list([*dates, *(record.name for record in differing)], _MOST_NAMES)):
        return pack
    if pack.downloaded:
        return _warned(pack, f"Its own address now differs from the copy that judge knows, in: {listed}.")
    if force:
        return _warned(pack, f"It is cited as the user's copy, since it differs in: {listed}.")
    # A part of the document is true but for the items at its two ends.
    true = tuple(record for record in pack.records if record not in differing)
    if true and not (dates or pack.complete or any(each in pack.records[1:-1] for each in differing)):
        return _warned(replace(pack, records=true), f"Left out, as it may be cut short: {listed}.")
    raise InputError(
        f'{name} is laid out like "{pack.sources[0].title}", but differs from the known copy in: {listed}. '
        "Nothing was changed. `judge update` takes a new edition from its own address. If you know this copy "
        "to be true, add --force. If it is another document, give it a --title and an --authority."
    )


def _warned(pack: Pack, warning: str) -> Pack:
    return replace(pack, warnings=(*pack.warnings, warning))
