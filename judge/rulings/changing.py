"""Writing, changing, removing and restoring rulings. Each change is a layer that adds a revision."""

import datetime
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from judge import limits
from judge.errors import InputError
from judge.model import AUTHORITIES, BY_HAND, HOUSE, Entry, Kind, Source
from judge.packs.records import Pack, Record, Revision
from judge.packs.settings import is_address, is_date
from judge.rulings.phone_file import checked, checked_ruling, house_source, optional, utc_text
from judge.store.derived.merging import rulings_in
from judge.store.editions.aligning import pinning
from judge.store.layers import Layer, Transaction, add_layer, game_layers
from judge.store.revisions import Lineage, sayings, says, slug_hash
from judge.store.writing import rebuild_game, writing
from judge.text.names import slugify

_TITLE_IN_SLUG = 40
_BLANK = Revision(Record(Kind.RULING, "", "", "", exact=True), Source("", "", authority="house"))


@dataclass(frozen=True)
class RulingFields:
    """What a judge gives for a ruling. In an edit, None leaves a field as it is, and empty clears it."""

    title: str | None = None
    text: str | None = None
    about: Sequence[Entry] | None = None
    event: str | None = None
    authority: str | None = None
    url: str | None = None
    date: str | None = None


def add_ruling(path: str, game: str, fields: RulingFields, author: str | None = None) -> str:
    """Store a ruling and give its id. The same ruling twice is one ruling."""
    with writing(path) as transaction:
        layers = game_layers(transaction, game)
        new = _revised(_BLANK, fields, author, game, layers)
        for slug, lineage in rulings_in(game, layers).items():
            if lineage.shown and says(lineage.shown) == says(_with_slug(new, slug)):
                return f"{game}/ruling/{slug}"
        start = HOUSE if new.source.authority == "house" else BY_HAND
        title = slugify(new.record.name)[:_TITLE_IN_SLUG]
        slug = slugify(f"{start}{title}-{slug_hash(new.record, new.source)}")
        store_revisions(transaction, game, [_with_slug(new, slug)])
    return f"{game}/ruling/{slug}"


def edit_ruling(path: str, ruling: Entry, fields: RulingFields, author: str | None = None) -> str:
    """Change what is given. The id stays, and any conflict is settled."""
    game = ruling.game
    return _change(path, ruling, lambda held, layers: _revised(_shown(held), fields, author, game, layers))


def remove_ruling(path: str, ruling: Entry, author: str | None = None) -> None:
    _change(path, ruling, lambda held, _: replace(repeated(_shown(held), author), removed=True))


def restore_ruling(path: str, ruling: Entry, revision: str | None = None, author: str | None = None) -> str:
    """Put a revision in force, given by the start of its id. By default it is the latest text."""
    return _change(path, ruling, lambda held, _: repeated(_chosen(held, revision), author))


def settle_ruling(path: str, ruling: Entry, keep: str | None = None, author: str | None = None) -> str:
    """End a conflict in favour of the revision `keep`, or of the one shown."""
    if not ruling.conflicts:
        raise InputError(f'"{ruling.name}" is not in conflict, so there is nothing to settle.')
    return restore_ruling(path, ruling, keep, author)


def repeated(revision: Revision, author: str | None = None) -> Revision:
    """A revision made now, which says what `revision` said."""
    made = utc_text(now()), optional("author", author)
    return Revision(revision.record, revision.source, *made, removed=revision.removed)


def store_revisions(transaction: Transaction, game: str, revisions: Sequence[Revision]) -> None:
    pack = Pack(game, revisions=tuple(revisions), complete=False)
    add_layer(transaction, Layer(revisions[-1].record.name, pack, written=True))
    rebuild_game(transaction, game)


def now() -> datetime.datetime:
    return datetime.datetime.now(datetime.UTC)


def _change(path: str, ruling: Entry, revise: Callable[[Lineage, list[Layer]], Revision]) -> str:
    """Put what `revise` gives in place of the ruling's present revisions, unless they all say that."""
    with writing(path) as transaction:
        layers = game_layers(transaction, ruling.game)
        if not (lineage := rulings_in(ruling.game, layers).get(ruling.slug)):
            raise InputError(f"{ruling.id} is not a ruling of yours. `judge ruling list` shows them all.")
        new = revise(lineage, layers)
        if sayings(lineage.heads) != {says(new)}:
            heads = lineage.heads or lineage.oldest_first()[-1:]
            # A root is stored too: it may stand for a pack's entry, which the pack's next edition replaces.
            roots = [head for head in heads if not head.parents]
            store_revisions(transaction, ruling.game, [*roots, lineage.after(heads, new)])
    return ruling.id


def _shown(lineage: Lineage) -> Revision:
    if not lineage.shown:
        raise InputError(f'"{lineage.title}" was removed. `judge ruling restore` brings it back.')
    return lineage.shown


def _chosen(lineage: Lineage, start: str | None) -> Revision:
    if start is None and lineage.last_words:
        return replace(lineage.last_words, removed=False)
    typed = (start or "").strip().lower()
    listed = (revision for revision in lineage.known.values() if revision.has_words or revision.removed)
    found = [revision for revision in listed if typed and revision.id.startswith(typed)]
    if len(found) != 1:
        problem = "could be several revisions" if found else "is no revision"
        raise InputError(f'"{typed}" {problem} of this ruling. `judge history` lists them.')
    return found[0]


def _with_slug(revision: Revision, slug: str) -> Revision:
    return replace(revision, record=replace(revision.record, slug=slug))


def _revised(old: Revision, fields: RulingFields, by: str | None, game: str, layers: list[Layer]) -> Revision:
    record = old.record if fields.about is None else _about(old.record, fields.about, game, layers)
    moment, author = now(), optional("author", by)
    cited = _cited(old.source if old.source.id.startswith(BY_HAND) else _BLANK.source, fields, moment)
    source = cited or house_source(moment, moment.astimezone().date(), author)
    record = replace(
        record,
        name=record.name if fields.title is None else fields.title,
        text=record.text if fields.text is None else fields.text,
        event=record.event if fields.event is None else optional("event", fields.event),
        source=source.id,
        # Nothing has checked a typed text against its address, so it never passes for the exact words.
        exact=not cited and (record.exact or old.source.id.startswith(BY_HAND)),
    )
    return Revision(checked_ruling(record), source, utc_text(moment), author)


def _about(record: Record, subjects: Sequence[Entry], game: str, layers: list[Layer]) -> Record:
    """A card goes by name and code, so that the ruling holds for a judge who has no card list."""
    if strangers := [entry.name for entry in subjects if entry.game != game]:
        raise InputError(f'"{strangers[0]}" is not in {game}. Write a ruling for each game.')
    rules = map(pinning(layers), (entry for entry in subjects if not entry.card))
    cards = (entry for entry in subjects if entry.card or entry.kind == Kind.ERRATUM)
    names = (f"{entry.name} ({entry.code})" if entry.code else entry.name for entry in cards)
    return replace(record, about=tuple(dict.fromkeys(rules)), cards=tuple(dict.fromkeys(names)))


def _cited(held: Source, fields: RulingFields, moment: datetime.datetime) -> Source | None:
    """The source of someone else's ruling, or None for one of the house."""
    authority = fields.authority or held.authority
    if authority not in AUTHORITIES:
        raise InputError(f'"{authority}" is no authority. Give one of: {", ".join(AUTHORITIES)}.')
    if authority == "house":
        if fields.url or fields.date:
            raise InputError("--url and --date are for someone else's ruling. Add --authority.")
        return None
    url = held.url if fields.url is None else checked("address", fields.url, limits.QUESTION_CHARACTERS)
    date = held.date if fields.date is None else fields.date
    host = None
    with suppress(ValueError):
        host = urlsplit(url).hostname if url and is_address(url) else None
    if not host:
        raise InputError(
            f"A ruling is recorded as {authority} only with the address where it can be read. "
            "Give the whole of it with --url, starting with http:// or https://."
        )
    if date and not is_date(date):
        raise InputError(f'"{date}" is not a date. Write it as 2023-08-01, 2023-08 or 2023.')
    title = f"Entered by hand from {host}"
    return Source(f"{BY_HAND}{moment:%Y%m%d-%H%M%S-%f}", title, date or None, url, authority)
