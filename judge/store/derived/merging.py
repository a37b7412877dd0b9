"""A game's layers merged into drafts: each entry's wordings, in the order in which they are shown."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from judge.card import Card
from judge.model import COMING_NOTE, Basis, Json, Kind, Source, without_game
from judge.packs.entries import slug_of
from judge.packs.formats import still_in_force
from judge.packs.records import ABOUT_THE_PACK, CARD_LIST, FORCED, Pack, Record, Revision
from judge.packs.settings import merged
from judge.store.derived.drafts import Draft, Game, SourcedRecord
from judge.store.editions.aligning import Aligned, aligned, editions_of
from judge.store.editions.matching import partners
from judge.store.layers import Layer, ids_in_force, less_outdated, pack_rulings
from judge.store.revisions import Lineage, by_slug, conflict_notes


def merge(game_id: str, layers: Iterable[Layer], day: str | None = None) -> Game:
    """The game as it stands today, or on `day`."""
    game = Game(game_id, {"game": {"id": game_id}})
    own = [layer for layer in layers if layer.pack.game == game_id]
    live = [layer for layer in less_outdated(own) if not layer.undone_at]
    # An edition that is still to come must renumber nothing yet.
    later = [layer for layer in live if layer.pack.is_document and layer.pack.sources[0].is_coming(day)]
    alignment = aligned(layer for layer in live if layer not in later)
    game.documents = [layer.pack for layer in alignment.layers if layer.pack.is_document]
    renumbered = iter(alignment.layers)
    live = [layer if layer in later else next(renumbered) for layer in live]
    coming: list[SourcedRecord] = []
    editions: dict[str, SourcedRecord] = {}
    for order, layer in enumerate(live):
        # The wordings come before the layer's tables, so that no pack's checksums vouch for its own words.
        for wording in (*_records(layer, order, game), *_cards(layer, order, live[:order])):
            if not wording.card and wording.cited.is_coming(day):
                coming.append(wording)
                continue
            _add(game, wording)
            newest = editions.get(wording.source.id, wording)
            if layer.pack.complete and _edition(wording) >= _edition(newest):
                editions[wording.source.id] = wording
        game.settings = _with_tables(game.settings, layer.pack)
    _add_rulings(game, own)
    for draft in game.drafts.values():
        _settle(draft, editions, alignment)
    if coming:
        _announce(game, sorted(coming, key=lambda wording: wording.cited.date or ""), later)
    return game


def merge_ahead(game_id: str, layers: Iterable[Layer]) -> Game:
    """The game as it will be once all that is held has come into force."""
    return merge(game_id, layers, "9999-99")


def rulings_in(game_id: str, layers: Iterable[Layer]) -> dict[str, Lineage]:
    """`Game.rulings`, without the cost of merging the layers that have none."""

    def has_rulings(layer: Layer) -> bool:
        house = any(source.authority == "house" for source in layer.pack.sources)
        return bool(house or layer.pack.revisions or layer.includes or layer.repeats)

    return merge(game_id, (each for each in layers if not each.bundled and has_rulings(each))).rulings


def _with_tables(held: Json, pack: Pack) -> Json:
    """Any import brings a removed game back, and a game's whole recipe replaces the one before."""
    held = held | {"game": {key: value for key, value in held["game"].items() if key != "removed"}}
    if pack.defines_game and "recipe" in pack.settings:
        held.pop("recipe", None)
    left_out = ABOUT_THE_PACK if pack.declares_sources else (*ABOUT_THE_PACK, "sources")
    tables = {key: value for key, value in pack.settings.items() if key not in left_out}
    return merged(still_in_force(held, pack.settings), tables)


def _records(layer: Layer, order: int, game: Game) -> Iterator[SourcedRecord]:
    sources, basis = {source.id: source for source in layer.pack.sources}, _basis(layer.pack, game)
    for record in layer.pack.records:
        matches = game.has_checksum(record) if record.exact else None
        yield SourcedRecord(record, sources[record.source], layer, order, basis=basis, matches=matches)


def _basis(pack: Pack, game: Game) -> Basis:
    """One altered item, or another date, makes the whole copy the user's."""
    if pack.downloaded:
        return Basis.ADDRESS
    known = game.settings.get("sources", {})
    same_dates = all(source.date == known.get(source.id, {}).get("date") for source in pack.sources)
    return Basis.CHECKSUMS if same_dates and all(map(game.has_checksum, pack.records)) else Basis.USER


def _cards(layer: Layer, order: float, earlier: Sequence[Layer]) -> Iterator[SourcedRecord]:
    cards = layer.pack.cards
    if not cards:
        return
    source = next(source for source in layer.pack.sources if source.id == CARD_LIST)
    if not layer.pack.settings.get(FORCED) and any(_is_older(cards, other.pack.cards) for other in earlier):
        # It goes behind every other layer. Of two such lists, the longer is in front.
        order = -1 / len(cards)
    basis = Basis.ADDRESS if layer.pack.downloaded else Basis.USER
    for card in cards:
        record = Record(Kind.CARD, card.full_name, card.text, CARD_LIST, card.code, True, code=card.code)
        yield SourcedRecord(record, source, layer, order, card, basis=basis)


def _is_older(cards: Sequence[Card], other: Sequence[Card]) -> bool:
    """Card lists state no date, so a whole list that lacks sets of another is taken for the older."""
    return len(cards) * 4 > len(other) and {card.set for card in cards} < {card.set for card in other}


def _add(game: Game, new: SourcedRecord) -> None:
    """Add a wording. A source's exact words are never lost; a restatement gives way to its correction."""
    record = new.record
    entry = f"{game.id}/{record.kind}/{slug_of(record)}"
    draft = game.drafts.setdefault(entry, Draft(entry, record.name))
    for index, old in enumerate(draft.wordings):
        if _are_one_wording(old, new):
            if new.order >= old.order:
                is_copy = new.basis == Basis.USER and record.text == old.record.text
                draft.wordings[index] = replace(new, basis=old.basis) if is_copy else new
                draft.name = record.name if len(draft.wordings) == 1 else draft.name
            return
    draft.wordings.append(new)


def _are_one_wording(old: SourcedRecord, new: SourcedRecord) -> bool:
    house = old.source.authority == new.source.authority == "house"
    same_edition = (old.source.id, old.source.date) == (new.source.id, new.source.date)
    if not same_edition or old.record.exact != new.record.exact:
        return False
    return house or not new.record.exact or old.record.text == new.record.text


def _add_rulings(game: Game, layers: Sequence[Layer]) -> None:
    """Gather each ruling's revisions, and put the one to show in place of the house's other wordings."""
    stored = [layer for layer in layers if not layer.bundled]
    in_force, still_sent = ids_in_force(stored), ids_in_force(list(less_outdated(stored)))
    held = [(each, layer) for layer in stored for each in (*pack_rulings(layer.pack), *layer.pack.revisions)]
    carrier = {revision.id: layer for revision, layer in held}
    for slug, revisions in by_slug(revision for revision, _ in held).items():
        entry = f"{game.id}/ruling/{slug}"
        wordings = game.drafts[entry].wordings if entry in game.drafts else []
        house = [w for w in wordings if w.source.authority == "house" and not w.layer.bundled]
        front = max(house, key=lambda wording: wording.precedence, default=None)
        from_pack = {Revision(front.record, front.source).id} if front else set()
        # A ruling goes when its address no longer has it, but an old export there reverses no edit.
        brought = revisions.keys() & in_force if revisions.keys() & still_sent else set()
        lineage = Lineage(revisions, frozenset(brought | from_pack), revised=bool(brought))
        game.rulings[slug] = lineage
        if lineage.revised:
            game.drafts.pop(entry, None)
            wordings = [wording for wording in wordings if wording not in house]
            if shown := lineage.shown:
                record = replace(shown.record, notes=(*conflict_notes(lineage), *shown.record.notes))
                wordings.append(SourcedRecord(record, shown.source, carrier[shown.id], len(layers)))
            if wordings:
                game.drafts[entry] = Draft(entry, wordings[0].record.name, wordings)


def _edition(wording: SourcedRecord) -> tuple[str, float]:
    """Orders the copies of one source. A document is no newer than its own restatement."""
    return wording.source.date or "", wording.order if wording.layer.pack.defines_game else 0


def _settle(draft: Draft, editions: dict[str, SourcedRecord], alignment: Aligned) -> None:
    """Put the wording in force first, and mark what its source's newest whole edition lacks."""
    draft.wordings.sort(key=lambda wording: wording.precedence, reverse=True)
    shown = draft.wordings[0]
    source, reference = shown.source, without_game(draft.id)
    draft.name = shown.card.full_name if shown.card else draft.name
    own = max(_edition(wording) for wording in draft.wordings if wording.source.id == source.id)
    if source.is_document:
        draft.dropped = alignment.dropped.get((source.id, reference))
    elif source.id in editions and own < _edition(editions[source.id]):
        draft.dropped = editions[source.id].source
    for index, wording in enumerate(draft.wordings):
        record = alignment.followed(wording.record)
        if wording.source.authority == "house" and source.authority != "house":
            # An entry's notes are shown together, where a house's own would pass for official.
            notes = tuple(f"House note, not official: {note}" for note in record.notes)
            record = replace(record, notes=notes)
        other = wording.source.id
        dropped = alignment.dropped.get((other, reference)) if other != source.id else None
        if dropped or record is not wording.record:
            draft.wordings[index] = replace(wording, record=record, dropped=dropped)


def _announce(game: Game, coming: Sequence[SourcedRecord], editions: Sequence[Layer]) -> None:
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
