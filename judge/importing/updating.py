"""Reading a game's sources, and importing what is new. Each is an import of its own, and fails alone."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from judge.card import Card
from judge.errors import InputError
from judge.importing.documents.description import Description
from judge.importing.documents.placing import with_game_title
from judge.importing.download import download
from judge.importing.forum.reading import opening_of
from judge.importing.forum.threads import Forum, Thread, ThreadPack
from judge.importing.forum.walking import ThreadCounts, Walk
from judge.importing.inputs import FOLLOWS, GameReaders, ReadOptions, followed_export, read_data
from judge.importing.known import read_document
from judge.importing.recipes.fetching import LackingError, RecipeFiles
from judge.importing.recipes.parts import read_part
from judge.importing.recipes.rows import RecipeRows
from judge.importing.reports import ImportReport
from judge.importing.storing import import_packs
from judge.model import Json, Source
from judge.packs.recipe import recipe_of
from judge.packs.records import FORCED, Pack, Record
from judge.packs.settings import sources_of
from judge.store.database import Database
from judge.store.inventory import loaded_sources
from judge.store.layers import Layer, local_time, read_layers

NamedPacks = list[tuple[str, Pack]]


@dataclass(frozen=True)
class SourceUpdate:
    """What came of one address.

    `status` is `updated`, `unchanged` or `failed`; `planned` in a dry run; or `skipped` for a source that has
    no address. A forum that `failed` part of the way still has the `imports` of what was read.
    """

    title: str
    url: str | None
    status: str = "planned"
    imports: tuple[ImportReport, ...] = ()
    errors: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    threads: ThreadCounts | None = None

    def as_json(self) -> Json:
        imports = [report.as_json() for report in self.imports]
        return vars(self) | {"imports": imports, "threads": self.threads and vars(self.threads)}

    def with_outcome(self, imports: Sequence[ImportReport], errors: Sequence[str] = ()) -> "SourceUpdate":
        status = "updated" if any(each.number for each in imports) else "unchanged"
        return replace(self, status="failed" if errors else status, imports=(*imports,), errors=(*errors,))


@dataclass(frozen=True)
class UpdateReport:
    game: str
    dry_run: bool
    sources: tuple[SourceUpdate, ...]

    @property
    def failed(self) -> tuple[SourceUpdate, ...]:
        return tuple(source for source in self.sources if source.status == "failed")

    def as_json(self) -> Json:
        sources = [source.as_json() for source in self.sources]
        return {"game": self.game, "dry_run": self.dry_run, "failed": len(self.failed), "sources": sources}


@dataclass
class Updater:
    database: Database
    settings: Json
    progress: Callable[[str], None]
    readers: Sequence[GameReaders] = ()
    dry_run: bool = False

    def __post_init__(self) -> None:
        self.options = ReadOptions(self.settings, self.readers, game_chosen=True)
        self.game, self.forum = self.options.game, Forum.of(self.settings)

    def update(self, with_forum: bool) -> UpdateReport:
        if with_forum and not self.forum.url:
            raise InputError(f"{self.game} has no forum. A pack gives its address as [game] forum.")
        if with_forum:
            self.forum.require_team()
        sources = self.follow_recipe()
        for url, (title, description) in self._addresses().items():
            sources.append(self._bring(title, url, partial(self._news_at, url, description)))
        for url in self.settings.get(FOLLOWS, {}).get("exports", ()):
            sources.append(self._bring("An export that you follow", url, partial(followed_export, url)))
        if with_forum:
            sources.append(SourceUpdate(self.forum.title, self.forum.url) if self.dry_run else self._walk())
        return UpdateReport(self.game, self.dry_run, (*sources, *self._still_lacking()))

    def follow_recipe(
        self, paths: Sequence[Path] = (), recipe: Pack | None = None, force: bool = False
    ) -> list[SourceUpdate]:
        """Read the parts from `paths`, or else from their addresses, and store what is new in one write.

        The pack of the `recipe` goes in first, unless no part could be read. To `undo` they are one step.
        """
        read = list(self._read_parts(paths))
        is_readable = any(outcome.status == "unchanged" for outcome, _ in read)
        first = [(f"the recipe of {self.game}", recipe)] if recipe and is_readable else []
        packs = first + [pack for _, own in read for pack in own]
        reports = iter(self._store(packs, force, f"the sources of {self.game}")[len(first) :])
        return [outcome.with_outcome([next(reports)]) if own else outcome for outcome, own in read]

    def _read_parts(self, paths: Sequence[Path]) -> Iterator[tuple[SourceUpdate, NamedPacks]]:
        recipe, sources = recipe_of(self.settings), {each.id: each for each in sources_of(self.settings)}
        held = cache(lambda: [each.pack for each in self._layers(True) if "recipe" not in each.pack.settings])

        def news(source: Source, url: str | None) -> NamedPacks:
            pack = read_part(source, rows, self.settings)
            new = _news_in(pack, _editions(pack, held()), url or "What was given")
            return [(f"{self.game}: {source.title}", new)] if new else []

        with TemporaryDirectory(prefix="judge-") as scratch:
            rows = RecipeRows(RecipeFiles(recipe, paths, scratch))
            for key, part in recipe.parts.items():
                url = None if paths else recipe.downloads[part.download].url
                yield self._read(sources[key].title, url, partial(news, sources[key], url))

    def _bring(self, title: str, url: str, read: Callable[[], NamedPacks]) -> SourceUpdate:
        outcome, packs = self._read(title, url, read)
        try:
            return outcome.with_outcome(self._store(packs)) if packs else outcome
        except InputError as error:
            return outcome.with_outcome((), [str(error)])

    def _read(
        self, title: str, url: str | None, read: Callable[[], NamedPacks]
    ) -> tuple[SourceUpdate, NamedPacks]:
        planned = SourceUpdate(title, url)
        if self.dry_run:
            return planned, []
        self.progress(f"{'Downloading' if url else 'Reading'} {title}")
        try:
            return planned.with_outcome(()), read()
        except LackingError as error:
            return replace(planned, status="skipped", notes=(str(error),)), []
        except InputError as error:
            return planned.with_outcome((), [str(error)]), []

    def _store(self, packs: NamedPacks, force: bool = False, step: str = "") -> list[ImportReport]:
        if not packs:
            return []
        self.progress("Linking and storing")
        return import_packs(self.database.path, packs, force=force, step=(step, local_time()))

    def _addresses(self) -> dict[str, tuple[str, Description]]:
        """Those of the game's packs, and of documents' latest editions, with a title and how to read each."""
        found: dict[str, tuple[str, Description]] = {}
        for table in self.settings.get("sources", {}).values():
            if url := download_address(table):
                stated = Description(*map(table.get, ("title", "authority", "date", "url")))
                title = f"{found[url][0]}; {table['title']}" if url in found else table["title"]
                found[url] = title, Description() if table.get("importable") else stated
        documents = [layer for layer in self._layers() if layer.pack.is_document]
        documents.sort(key=lambda layer: layer.pack.sources[0].date or "")
        for latest in {layer.pack.sources[0].id: layer for layer in documents}.values():
            if "://" in latest.name:
                held = latest.pack.sources[0]
                found[latest.name] = held.title, Description(held.title, held.authority, held.date, held.url)
        return found

    def _news_at(self, url: str, description: Description) -> NamedPacks:
        """`description` is empty for what is known by its content."""
        pack = read_data(download(url), url, replace(self.options, description=description))
        pack = with_game_title(pack, self.settings)
        if isinstance(pack, ThreadPack) and not description.title:
            raise InputError(f"{url} is a forum thread, but not the document that was expected there.")
        layers = self._layers(cards=bool(pack.cards))
        earlier = [layer.pack for layer in layers if layer.name == url]
        if pack.is_document:
            new = _news_in(pack, earlier or _editions(pack, [layer.pack for layer in layers]), url)
            return [(url, new)] if new else []
        if pack.cards and earlier:
            # A few cards lack most sets, and would otherwise be taken for an older list.
            pack = replace(pack, cards=_new_cards(pack, earlier), settings=pack.settings | {FORCED: True})
        return [(url, pack)]

    def _walk(self) -> SourceUpdate:
        walk = Walk(self.forum, Path(f"{self.database.path}.forum"), self.progress)
        threads, counts = walk.threads()
        imports: list[ImportReport] = []
        rest = tuple(self._without_document(thread, imports) for thread in threads)
        imports += self._store([(walk.url, ThreadPack(self.game, only_news=True, threads=rest))])
        outcome = SourceUpdate(self.forum.title, walk.url, notes=tuple(walk.disallowed), threads=counts)
        return outcome.with_outcome(imports, walk.errors)

    def _without_document(self, thread: Thread, imports: list[ImportReport]) -> Thread:
        """If the team opens `thread` with a known document, such as a list of errata, import it as that."""
        (opening, rest), url = opening_of(thread, self.forum), thread.url or ""
        # What has only the document's shape is taken as the thread that it is.
        with suppress(InputError):
            pack = read_document(opening, url, self.options.document_readers)
            if pack and pack.game == self.game:
                # The forum is the own address of a document that has no other, if all of it is there.
                tables = (self.settings["sources"][source.id] for source in pack.sources)
                is_home = pack.complete and not any("url" in table for table in tables)
                imports += self._store([(url, replace(pack, downloaded=is_home))])
                return rest
        return thread

    def _still_lacking(self) -> list[SourceUpdate]:
        """The documents that have no address and were never imported, with what to do about each."""
        titles = defaultdict(list)
        for each in loaded_sources(self.database, self.game):
            if each.get and not each.exact and not download_address(self.settings["sources"][each.source.id]):
                titles[each.get].append(each.source.title)
        return [SourceUpdate("; ".join(own), None, "skipped", notes=(get,)) for get, own in titles.items()]

    def _layers(self, cards: bool = False) -> list[Layer]:
        layers = read_layers(self.database, None if cards else self.game)
        return [layer for layer in layers if layer.pack.game == self.game and not layer.undone_at]


def download_address(source: Json) -> str | None:
    """A source that says what to `save` has no address that serves it, unless it gives one to `download`."""
    has_own_page = source.get("importable") and "save" not in source
    return source.get("download") or (source.get("url") if has_own_page else None)


def _editions(pack: Pack, held: Sequence[Pack]) -> list[Pack]:
    """Those of the same source. The title tells a recipe's card list from the user's, which has its id."""
    own = [(pack.sources[0].id, pack.sources[0].title)]
    return [other for other in held if [(each.id, each.title) for each in other.sources] == own]


def _news_in(pack: Pack, earlier: Sequence[Pack], place: str) -> Pack | None:
    """What to import of `pack`, given the `earlier` imports from the same `place`. None if nothing changed.

    Only what differs is imported, which keeps the database small and the user's corrections in force. A
    document, or a table that has lost a row, is imported whole, so that what it lacks is marked as dropped.
    """
    if not earlier:
        return pack
    whole = max((index for index, each in enumerate(earlier) if each.complete and each.records), default=0)
    held = {_saying(record) for each in earlier[whole:] for record in each.records}
    codes = {card.code for each in earlier for card in each.cards}
    is_other = bool(held) and {text for _, text, *_ in held}.isdisjoint(r.text for r in pack.records)
    if is_other or (len(pack.records) + len(pack.cards)) * 2 < len(held) + len(codes):
        raise InputError(
            f"{place} now lacks most of {pack.sources[0].title}, so what is held was kept. "
            "If it is a new edition, take it in with `judge import`."
        )
    sayings, cards = set(map(_saying, pack.records)), _new_cards(pack, earlier)
    if held == sayings and not cards and _formats(pack) == _formats(earlier[-1]):
        return None
    # Other words that state no other date are a new edition, as of today. Rows with dates of their own need
    # none, which would hold each of them a second time.
    needs_date = pack.cards or not all(record.date for record in pack.records)
    if needs_date and pack.sources[0].date in (None, *(each.sources[0].date for each in earlier)):
        pack = replace(pack, sources=(replace(pack.sources[0], date=datetime.date.today().isoformat()),))
    if pack.is_document or held - sayings:
        return replace(pack, cards=cards)
    records = tuple(record for record in pack.records if _saying(record) not in held)
    return replace(pack, cards=cards, records=records, complete=False)


def _new_cards(pack: Pack, earlier: Sequence[Pack]) -> tuple[Card, ...]:
    held = {card.code: card for each in earlier for card in each.cards}
    return tuple(card for card in pack.cards if held.get(card.code) != card)


def _saying(record: Record) -> tuple[object, ...]:
    """What does not depend on the entry that a record was fitted to."""
    return record.name, record.text, record.cards, record.date


def _formats(pack: Pack) -> Json:
    return {key: table | {"date": None} for key, table in pack.settings.get("formats", {}).items()}
