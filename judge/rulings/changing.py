"""Writing, changing, removing and restoring rulings. Each change is a layer that adds a revision."""

import datetime
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from judge import limits
from judge.errors import InputError
from judge.model import AUTHORITIES, BY_HAND, HOUSE, Entry, Kind, Source
from judge.packs.records import Pack, Record, Revision
from judge.packs.settings import is_address, is_date
from judge.rulings.phone_file import checked, checked_text, checked_title, house_source, utc_text
from judge.store.derived.merging import rulings_in
from judge.store.editions.aligning import pinning
from judge.store.layers import Layer, add_layer, game_layers
from judge.store.revisions import Lineage, says, slug_hash
from judge.store.writing import Transaction, rebuild_game, writing
from judge.text.names import slugify

_TITLE_IN_SLUG = 40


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

    def check_game(self, game: str) -> None:
        for subject in self.about or ():
            if subject.game != game:
                raise InputError(f'"{subject.name}" is not in {game}. Write a ruling for each game.')


def add_ruling(path: str, game: str, fields: RulingFields, author: str | None = None) -> str:
    """Store a ruling and give its id. The same ruling twice is one ruling."""
    fields.check_game(game)
    with writing(path) as connection:
        layers = game_layers(connection, game)
        new = _revised(Record(Kind.RULING, "", "", "", exact=True), None, fields, author, pinning(layers))
        for slug, lineage in rulings_in(game, layers).items():
            if lineage.shown and says(lineage.shown) == says(_with_slug(new, slug)):
                return f"{game}/ruling/{slug}"
        start = HOUSE if new.source.authority == "house" else BY_HAND
        title = slugify(new.record.name)[:_TITLE_IN_SLUG]
        slug = slugify(f"{start}{title}-{slug_hash(new.record, new.source)}")
        store_revisions(connection, game, [_with_slug(new, slug)])
    return f"{game}/ruling/{slug}"


def edit_ruling(path: str, ruling: Entry, fields: RulingFields, author: str | None = None) -> str:
    """Change what is given. The id stays, and any conflict is settled."""
    fields.check_game(ruling.game)
    with _changing(path, ruling) as (connection, lineage):
        shown = _shown(lineage, ruling)
        pinned = pinning(game_layers(connection, ruling.game))
        new = _revised(shown.record, shown.source, fields, author, pinned)
        if says(new) != says(shown) or lineage.rivals:
            _replace_heads(connection, ruling, lineage, new)
    return ruling.id


def remove_ruling(path: str, ruling: Entry, author: str | None = None) -> None:
    with _changing(path, ruling) as (connection, lineage):
        removal = replace(repeated(_shown(lineage, ruling), author), removed=True)
        _replace_heads(connection, ruling, lineage, removal)


def restore_ruling(path: str, ruling: Entry, revision: str | None = None, author: str | None = None) -> str:
    """Put a revision in force, given by the start of its id. By default it is the latest text."""
    with _changing(path, ruling) as (connection, lineage):
        chosen = _last_text(lineage, ruling) if revision is None else _chosen(lineage, ruling, revision)
        if not lineage.heads or any(says(head) != says(chosen) for head in lineage.heads):
            _replace_heads(connection, ruling, lineage, repeated(chosen, author))
    return ruling.id


def settle_ruling(path: str, ruling: Entry, keep: str | None = None, author: str | None = None) -> str:
    """End a conflict in favour of the revision `keep`, or of the one shown."""
    if not ruling.conflicts:
        raise InputError(f'"{ruling.name}" is not in conflict, so there is nothing to settle.')
    return restore_ruling(path, ruling, keep, author)


def repeated(revision: Revision, author: str | None = None) -> Revision:
    """A revision made now, which says what `revision` said."""
    return Revision(revision.record, revision.source, utc_text(now()), _author(author), (), revision.removed)


def store_revisions(connection: Transaction, game: str, revisions: Sequence[Revision]) -> None:
    pack = Pack(game, revisions=tuple(revisions), complete=False)
    add_layer(connection, Layer(revisions[-1].record.name, pack, written=True))
    rebuild_game(connection, game)


def now() -> datetime.datetime:
    return datetime.datetime.now(datetime.UTC)


@contextmanager
def _changing(path: str, ruling: Entry) -> Iterator[tuple[Transaction, Lineage]]:
    with writing(path) as connection:
        lineage = rulings_in(ruling.game, game_layers(connection, ruling.game)).get(ruling.slug)
        if not lineage:
            raise InputError(f"{ruling.id} is not a ruling of yours. `judge ruling list` shows them all.")
        yield connection, lineage


def _shown(lineage: Lineage, ruling: Entry) -> Revision:
    if not lineage.shown:
        raise InputError(f"{ruling.id} was removed. `judge ruling restore {ruling.slug}` brings it back.")
    return lineage.shown


def _last_text(lineage: Lineage, ruling: Entry) -> Revision:
    if not lineage.last_words:
        raise InputError(f"No text of {ruling.id} was ever sent here. Ask the judge who removed it.")
    return replace(lineage.last_words, removed=False)


def _chosen(lineage: Lineage, ruling: Entry, start: str) -> Revision:
    listed = (revision for revision in lineage.known.values() if revision.has_words or revision.removed)
    found = [revision for revision in listed if revision.id.startswith(start.strip().lower())]
    if len(found) != 1 or not start.strip():
        problem = "could be several revisions" if found else "is no revision"
        raise InputError(f'"{start}" {problem} of this ruling. `judge history {ruling.slug}` lists them.')
    return found[0]


def _replace_heads(connection: Transaction, ruling: Entry, lineage: Lineage, new: Revision) -> None:
    heads = lineage.heads or lineage.oldest_first()[-1:]
    # A root is stored too: it may stand for a pack's entry, which the pack's next edition replaces.
    roots = [head for head in heads if not head.parents]
    store_revisions(connection, ruling.game, [*roots, lineage.after(heads, new)])


def _with_slug(revision: Revision, slug: str) -> Revision:
    return replace(revision, record=replace(revision.record, slug=slug))


def _author(author: str | None) -> str | None:
    return checked("author", author or "", limits.NAME_CHARACTERS).strip() or None


def _revised(
    record: Record,
    source: Source | None,
    fields: RulingFields,
    author: str | None,
    pinned: Callable[[Entry], str],
) -> Revision:
    if fields.title is not None:
        record = replace(record, name=checked_title(fields.title))
    if fields.text is not None:
        record = replace(record, text=checked_text(fields.text))
    if fields.event is not None:
        record = replace(record, event=checked("event", fields.event, limits.NAME_CHARACTERS).strip() or None)
    if (about := fields.about) is not None:
        # A card goes by name and code, so that the ruling holds for a judge who has no card list.
        rules = dict.fromkeys(pinned(entry) for entry in about if not entry.card)
        cards = dict.fromkeys(
            _card_name(entry) for entry in about if entry.card or entry.kind == Kind.ERRATUM
        )
        record = replace(record, about=tuple(rules), cards=tuple(cards))
    moment, author = now(), _author(author)
    cited = _cited(source, fields, moment)
    # Nothing has checked a typed text against its address, so it never passes for the exact words.
    if cited or (source and source.id.startswith(BY_HAND)):
        record = replace(record, exact=not cited)
    source = cited or house_source(moment, moment.astimezone().date(), author)
    return Revision(replace(record, source=source.id), source, utc_text(moment), author)


def _cited(old: Source | None, fields: RulingFields, moment: datetime.datetime) -> Source | None:
    """The source of someone else's ruling, or None for one of the house."""
    held = old if old and old.id.startswith(BY_HAND) else Source("", "", authority="house")
    authority = fields.authority or held.authority
    if authority not in AUTHORITIES:
        raise InputError(f'"{authority}" is no authority. Give one of: {", ".join(AUTHORITIES)}.')
    if authority == "house":
        if fields.url or fields.date:
            raise InputError(
                "--url and --date are for someone else's ruling. Add --authority official or community."
            )
        return None
    url = held.url if fields.url is None else checked("address", fields.url, limits.QUESTION_CHARACTERS)
    date = held.date if fields.date is None else fields.date
    if not url or not is_address(url):
        raise InputError(
            f"A ruling is recorded as {authority} only with the address where it can be read. "
            "Give it with --url, starting with http:// or https://."
        )
    if date and not is_date(date):
        raise InputError(f'"{date}" is not a date. Write it as 2023-08-01, 2023-08 or 2023.')
    title = f"Entered by hand from {_host(url)}"
    return Source(f"{BY_HAND}{moment:%Y%m%d-%H%M%S-%f}", title, date or None, url, authority)


def _host(url: str) -> str:
    try:
        host = urlsplit(url).hostname
    except ValueError:
        host = None
    if not host:
        raise InputError(f'"{url}" names no site. Give the whole address with --url.')
    return host


def _card_name(entry: Entry) -> str:
    return f"{entry.name} ({entry.code})" if entry.code else entry.name
