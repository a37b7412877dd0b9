"""Fits what a reader found to what is held: which entry each record is, and what its source is."""

from collections.abc import Iterator
from dataclasses import replace

from judge.importing.documents.placing import place_document
from judge.importing.forum.addresses import host_of
from judge.importing.forum.placing import place_threads
from judge.importing.forum.threads import ThreadPack
from judge.importing.known import verified
from judge.model import BY_HAND, HOUSE, Json, Source
from judge.packs.entries import short_slug, slug_of
from judge.packs.records import Pack, Record
from judge.store.derived.drafts import Directory, Draft, Game
from judge.store.editions.aligning import edition_marks
from judge.store.revisions import lineages
from judge.text.names import singular, words

# The share of words that a question without a name must have in common with an entry to be that entry.
# A restatement has over a half with its source, and two questions of one guide under a third.
_SAME_ENTRY = 0.4
_NAME_WORDS = 9


def place(name: str, read: Pack, game: Game, force: bool) -> Pack:
    """`read` with whole sources and a slug on every record, so that its ids are settled for good."""
    directory = Directory(game)
    pack = place_document(place_threads(read, game, directory), game, directory)
    matches = _match_unnamed(pack, game)
    pack = replace(
        pack,
        sources=tuple(_whole(source, game) for source in pack.sources),
        records=tuple(_placed(record, directory, matches) for record in pack.records),
        warnings=(*pack.warnings, *_renumbering_doubts(pack, game)),
    )
    if read.downloaded or _is_own_address(name, read, pack, game.settings):
        pack = replace(pack, downloaded=True)
    is_known_document = read.records and not all(source.title for source in read.sources)
    return verified(name, pack, game, force) if is_known_document else pack


def _is_own_address(name: str, read: Pack, placed: Pack, settings: Json) -> bool:
    """Whether `name` is the address that the game's packs give for each of the sources, or for its forum."""
    if "://" not in name or "exported" in read.settings:
        return False
    if isinstance(read, ThreadPack):
        forum = settings["game"].get("forum")
        return bool(forum) and all(host_of(page) == host_of(forum) for page in name.split(", "))
    # A later pack's source gives no address to an earlier one by taking its title.
    by_title = {table["title"]: table for table in reversed(settings.get("sources", {}).values())}
    titles = {
        title
        for title, table in by_title.items()
        if name.rstrip("/") in (table.get(key, "").rstrip("/") for key in ("url", "download"))
    }
    return bool(titles) and all(source.title in titles for source in placed.sources)


def _whole(source: Source, game: Game) -> Source:
    """A known document's source, with what the document does not state taken from the game's pack."""
    if source.title:
        return source
    known = game.settings["sources"][source.id]
    date = source.date or known.get("date")
    return Source(source.id, known["title"], date, known.get("url"), known["authority"])


def _placed(record: Record, directory: Directory, matches: dict[str, Draft]) -> Record:
    if not record.name and (match := matches.get(record.text)):
        return replace(record, name=match.name, slug=match.slug)
    if not record.name:
        opening = " ".join(record.text.removeprefix("Question:").split()[:_NAME_WORDS])
        return replace(record, name=f"{opening}…", slug=short_slug(f"{record.slug} {opening}"))
    if record.slug:
        return record
    slugs, own = [draft.slug for draft in directory.named(record.name, record.kind)], slug_of(record)
    # A ruling that the user wrote stays an entry of its own, whatever else comes to have its title.
    known = [slug for slug in slugs if not slug.startswith((HOUSE, BY_HAND))]
    return replace(record, slug=known[0] if known and own not in slugs else own)


def _match_unnamed(pack: Pack, game: Game) -> dict[str, Draft]:
    """The entry for each unnamed text. The closest pairs are settled first, and no entry is used twice."""
    unnamed = [record for record in pack.records if not record.name]
    sources = {record.source for record in unnamed}
    pairs = [
        (_likeness(record.text, wording.record.text), record.text, draft.id)
        for draft in game.drafts.values()
        for wording in draft.wordings
        if wording.source.id in sources and wording.record.text.startswith("Question:")
        for record in unnamed
    ]
    matches: dict[str, Draft] = {}
    for likeness, text, entry in sorted(pairs, reverse=True):
        if likeness >= _SAME_ENTRY and text not in matches and game.drafts[entry] not in matches.values():
            matches[text] = game.drafts[entry]
    return matches


def _likeness(text: str, other: str) -> float:
    ours, theirs = (set(map(singular, words(each))) for each in (text, other))
    return len(ours & theirs) / len(ours | theirs)


def _renumbering_doubts(pack: Pack, game: Game) -> Iterator[str]:
    """Warns of a phone's new ruling that may be filed under another rule than the one it was written on."""
    for slug, lineage in lineages(() if pack.settings else pack.revisions).items():
        if (ruling := lineage.shown) and ruling.id not in game.revisions:
            for doubt in filter(None, (_doubt(subject, game) for subject in ruling.record.about)):
                advice = f"Check it, and move it if need be with `judge ruling edit {slug} --about RULE`."
                yield f'"{ruling.record.name}" may be about another rule: {doubt}. {advice}'


def _doubt(subject: str, game: Game) -> str | None:
    reference, _, mark = subject.partition("@")
    if not (draft := game.drafts.get(f"{game.id}/{reference}")):
        return None
    source, number = draft.wordings[0].source, draft.wordings[0].record.number
    editions = [pack for pack in game.documents if pack.sources[0].id == source.id]
    if mark and editions and mark not in edition_marks(editions).values():
        return f"it was noted on {subject}, and that edition is not held"
    for pack in reversed(editions) if number and not mark else ():
        others = [r.reference for r in pack.records if (r.kind, r.number) == (draft.kind, number)]
        if others and reference not in others:
            other = game.drafts[f"{game.id}/{others[0]}"]
            fate = "was dropped" if other.dropped else f"is now {other.name}"
            return f"it names no edition, and the {number} of {pack.sources[0].citation}, {fate}"
    return None
