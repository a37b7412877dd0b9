"""What an edition that is not yet in force will do to the entries that are, as notes to show with them."""

from collections.abc import Sequence
from dataclasses import replace

from judge.model import COMING_NOTE, Source, without_game
from judge.packs.entries import slug_of
from judge.packs.records import Pack
from judge.store.derived.drafts import Draft, Game, SourcedRecord
from judge.store.editions.aligning import editions_of, partners
from judge.store.layers import Layer


def announce(game: Game, coming: Sequence[SourcedRecord], editions: Sequence[Layer]) -> None:
    """Note what is to come on the entries in force. An entry that is wholly new is shown as coming."""
    game.settings["coming"] = {"from": coming[0].cited.date}
    in_force = {source: game.documents[places[-1]] for source, places in editions_of(game.documents).items()}
    notes: list[tuple[str, str]] = []
    for layer in editions:
        if held := in_force.get(layer.pack.sources[0].id):
            own, new = _coming_edition(layer.pack, held)
            notes += own
            coming = [w for w in coming if w.layer is not layer or w.record.reference in new]
    for wording in coming:
        record = wording.record
        entry = f"{game.id}/{record.kind}/{slug_of(record)}"
        draft = game.drafts.setdefault(entry, Draft(entry, record.name, [wording]))
        if record.text.split() != draft.wordings[0].record.text.split():
            notes.append((without_game(entry), _note(wording.cited, f'says: "{record.text}"')))
    for reference, note in notes:
        if noted := game.drafts.get(f"{game.id}/{reference}"):
            front = noted.wordings[0]
            record = replace(front.record, notes=(*front.record.notes, note))
            noted.wordings[0] = replace(front, record=record)


def _coming_edition(edition: Pack, in_force: Pack) -> tuple[list[tuple[str, str]], set[str]]:
    """A note for each `kind/slug` that `edition` will reword, drop or reuse; and those that are new."""
    source, old = edition.sources[0], in_force.records
    carried, taken = partners(old, edition.records), {record.reference for record in old}
    notes, new = [], set()
    for index, record in enumerate(edition.records):
        held = old[carried[index]] if index in carried else None
        if held and held.text.split() != record.text.split():
            number = f" as {record.number}" if record.number and record.number != held.number else ""
            notes.append((held.reference, _note(source, f'says{number}: "{record.text}"')))
        elif not held and record.reference in taken:
            notes.append((record.reference, _note(source, f'has a new rule in this place: "{record.text}"')))
        elif not held:
            new.add(record.reference)
    gone = sorted(set(range(len(old))).difference(carried.values())) if edition.complete else []
    return [*notes, *((old[index].reference, _note(source, "no longer has this.")) for index in gone)], new


def _note(source: Source, what: str) -> str:
    return f"{COMING_NOTE} from {source.date}, {source.title} ({source.authority}) {what}"
