"""How each of an entry's wordings stands: in force, beside that one, giving way to it, or superseded."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product

from judge.model import Entry, Kind, Source, Wording
from judge.store.derived.drafts import Directory, Draft, Game, SourcedRecord
from judge.text.renumbering import says_the_same

Overturning = list[tuple[Draft, SourcedRecord]]
_WHOLE = ("printing", "reprint")


def overturning_by_entry(game: Game, directory: Directory) -> dict[str, Overturning]:
    """For each entry, the wordings that say they supersede it."""
    found: dict[str, Overturning] = defaultdict(list)
    for draft in game.drafts.values():
        for wording in draft.wordings:
            for target in filter(None, map(directory.resolve, wording.record.supersedes)):
                found[target.id] += [] if wording.cited.is_coming() else [(draft, wording)]
    return found


def wordings_of(draft: Draft, overturning: Overturning) -> tuple[Wording, ...]:
    """The one in force first."""
    overturned = _overturned(draft, overturning)
    wordings = [
        Wording(
            wording.record.text,
            wording.record.exact,
            wording.cited,
            overturned.get((wording.source.id, wording.record.text)) or _replaced(draft, wording),
            imported=not wording.layer.bundled,
            number=wording.record.number,
            page=wording.record.page,
            basis=None if wording.layer.bundled else wording.basis,
        )
        for wording in draft.wordings
    ]
    first, *others = sorted(wordings, key=lambda wording: (wording.source.rank, bool(wording.superseded)))
    if first.superseded or draft.dropped or draft.kind in (Kind.CARD, Kind.ERRATUM):
        return (first, *others)
    # The writer of a pack that sets two sources side by side saw that they agree.
    holding = [each for each, made in zip(draft.wordings, wordings, strict=True) if not made.superseded]
    packs = {id(each.layer) for each in holding if each.source.id == first.source.id}
    compared = {each.source.id for each in holding if id(each.layer) in packs}
    return (first, *(_beside(first, other, other.source.id in compared) for other in others))


def with_replaced_errata(entries: Sequence[Entry], links: Mapping[str, Mapping[str, str]]) -> Iterator[Entry]:
    """An erratum is superseded once a later one gives the whole text of each of its cards."""
    whole: dict[str, list[Source]] = defaultdict(list)
    for erratum in (entry for entry in entries if entry.kind == Kind.ERRATUM):
        for card in (card for card, relation in links[erratum.id].items() if relation in _WHOLE):
            whole[card].append(erratum.source)
    for entry in entries:
        cards = (card for card, relation in links[entry.id].items() if relation in (*_WHOLE, "amends"))
        later = [[source for source in whole[card] if source.can_overturn(entry.source)] for card in cards]
        first, *others = entry.wordings
        if later and all(later) and entry.source.date and not first.superseded:
            latest = max(later[0], key=lambda source: source.date or "")
            note = f"Superseded by the erratum of {latest.citation}."
            wordings = (replace(first, superseded=note), *others)
            yield replace(entry, wordings=wordings, notes=(note, *entry.notes))
        else:
            yield entry


def _overturned(draft: Draft, overturning: Overturning) -> dict[tuple[str, str], str]:
    """A warning by source and text. A later edition that repeats the words does not bring them back."""
    warnings: dict[tuple[str, str], str] = {}
    for old, (by, new) in product(draft.wordings, overturning):
        if new.source.can_overturn(old.source):
            ruling = "" if by is draft else f'"{by.name}", '
            editions = [wording for wording in draft.wordings if wording.source.id == old.source.id]
            warning = f"Superseded by {ruling}{new.source.citation}."
            for each in (old, editions[0]) if _is_repeated(old, editions) else (old,):
                warnings.setdefault((old.source.id, each.record.text), warning)
    return warnings


def _replaced(draft: Draft, old: SourcedRecord) -> str | None:
    """The warning for words that a later edition of their own source no longer has."""
    if old.card:
        return None
    if old.dropped:
        return f"Superseded by {old.dropped.citation}, which no longer has it."
    editions = [wording for wording in draft.wordings if wording.source.id == old.source.id]
    new = editions[0]
    if (new.source.date or "") > (old.source.date or ""):
        return None if _is_repeated(old, editions) else f"Superseded by {new.source.citation}."
    # A restatement is of the words that have the checksum.
    is_comparable = old.record.exact or new.matches is False
    is_another_copy = new.source.date == old.source.date and is_comparable and new.order > old.order
    if is_another_copy and not says_the_same(old.record.text, new.record.text, {}, {}):
        return f"Superseded by a later import of {new.source.citation}."
    return None


def _is_repeated(old: SourcedRecord, editions: Sequence[SourcedRecord]) -> bool:
    """Whether the newest edition is known to say the same.

    A restatement stands for the exact words of its edition, or for their checksum.
    """
    new = editions[0]
    exact = (each for each in editions if each.source.date == old.source.date and each.record.exact)
    said = old if old.record.exact else next(exact, old)
    if said.record.exact != new.record.exact and (said.matches or new.matches):
        return True
    return says_the_same(said.record.text, new.record.text, {}, {})


def _beside(first: Wording, other: Wording, is_compared: bool) -> Wording:
    """No program can tell whether two sources agree, so the lesser is taken to differ unless a pack knows."""
    ours, theirs = first.source, other.source
    if other.superseded or theirs.id == ours.id or theirs.authority == "house" or other.text == first.text:
        return other
    is_newer = bool(theirs.date) and ours.can_overturn(theirs)
    outranked = not is_compared and (ours.rank < theirs.rank or ours.can_overturn(theirs))
    if not outranked and not (is_newer and ours.authority == "official"):
        return other
    which = "A newer" if is_newer else "Another"
    caution = f"{which} {ours.authority} wording is in force, and holds where they differ: {ours.citation}."
    return replace(other, caution=caution, outranked=outranked)
