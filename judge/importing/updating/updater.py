"""Reading a game's sources, and importing what is new. Each is an import of its own, and fails alone."""

import datetime
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from judge.errors import InputError
from judge.importing.documents.description import Description
from judge.importing.documents.placing import with_game_title
from judge.importing.download import download
from judge.importing.following import followed, latest
from judge.importing.forum.reading import opening_of
from judge.importing.forum.threads import Forum, Thread, ThreadPack
from judge.importing.forum.walking import Walk
from judge.importing.inputs import GameReaders, ReadOptions, read_data
from judge.importing.known import read_document
from judge.importing.recipes.fetching import LackingError, RecipeFiles
from judge.importing.recipes.parts import read_part
from judge.importing.recipes.rows import RecipeRows
from judge.importing.reports import ImportReport
from judge.importing.storing import import_packs
from judge.importing.updating.news import news_in
from judge.importing.updating.outcomes import SourceUpdate, ThreadCounts, UpdateReport
from judge.model import Json
from judge.packs.recipe import recipe_of
from judge.packs.records import Pack
from judge.packs.settings import sources_of
from judge.store.database import Database
from judge.store.layers import Layer, local_time, read_layers

Readers = Sequence[GameReaders]
NamedPacks = list[tuple[str, Pack]]
# A source as a dry run lists it, and what gives the packs that are new in it.
Job = tuple[SourceUpdate, Callable[[], NamedPacks]]


class Updater:
    def __init__(
        self, database: Database, settings: Json, progress: Callable[[str], None], readers: Readers
    ) -> None:
        self.database, self.settings, self.progress = database, settings, progress
        self.options = ReadOptions(settings, readers, game_chosen=True)
        self.game, self.forum = self.options.game, Forum.of(settings)

    def update(self, with_forum: bool, dry_run: bool) -> UpdateReport:
        if with_forum and not self.forum.url:
            raise InputError(f"{self.game} has no forum. A pack gives its address as [game] forum.")
        if with_forum:
            self.forum.require_team()
        if dry_run:
            sources = [planned for planned, _ in (*self._parts(()), *self._addresses())]
        else:
            sources = [*self.follow_recipe(), *map(self._bring, self._addresses())]
        if with_forum:
            sources.append(SourceUpdate(self.forum.title, self.forum.url) if dry_run else self._walk())
        return UpdateReport(self.game, dry_run, (*sources, *self._still_lacking()))

    def follow_recipe(
        self, paths: Sequence[Path] = (), recipe: Pack | None = None, force: bool = False
    ) -> list[SourceUpdate]:
        """Read the parts from `paths`, or else from their addresses, and store what is new in one write.

        The pack of the `recipe` goes in first, unless no part could be read. To `undo` they are one step.
        """
        read = list(map(self._read, self._parts(paths)))
        is_readable = any(outcome.status == "unchanged" for outcome, _ in read)
        first = [(f"the recipe of {self.game}", recipe)] if recipe and is_readable else []
        packs = first + [pack for _, own in read for pack in own]
        reports = iter(self._store(packs, force, f"the sources of {self.game}")[len(first) :])
        return [outcome.with_outcome([next(reports)]) if own else outcome for outcome, own in read]

    def _bring(self, job: Job) -> SourceUpdate:
        outcome, packs = self._read(job)
        try:
            return outcome.with_outcome(self._store(packs), outcome.errors)
        except InputError as error:
            return outcome.with_outcome((), [str(error)])

    def _read(self, job: Job) -> tuple[SourceUpdate, NamedPacks]:
        planned, read = job
        self.progress(f"{'Downloading' if planned.url else 'Reading'} {planned.title}")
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

    def _parts(self, paths: Sequence[Path]) -> Iterator[Job]:
        """Each must be read before the next is asked for, since their files go with the last."""
        recipe, sources = recipe_of(self.settings), {each.id: each for each in sources_of(self.settings)}
        held = cache(lambda: [each.pack for each in self._layers(True) if "recipe" not in each.pack.settings])

        def news(key: str, url: str | None) -> NamedPacks:
            pack = read_part(recipe.parts[key], sources[key], rows, self.settings)
            new = news_in(pack, _editions(pack, held()), url or "What was given")
            return [(f"{self.game}: {sources[key].title}", self._as_part(new, bool(url)))] if new else []

        with TemporaryDirectory(prefix="judge-") as scratch:
            rows = RecipeRows(recipe, RecipeFiles(recipe, paths, scratch).of)
            for key, part in recipe.parts.items():
                url = None if paths else recipe.downloads[part.download].url
                yield SourceUpdate(sources[key].title, url), partial(news, key, url)

    def _as_part(self, pack: Pack, downloaded: bool) -> Pack:
        """It names its game, so that any part can be taken back alone. An undated ban list is today's."""
        today = {"date": datetime.date.today().isoformat()} if downloaded else {}
        formats = {key: today | table for key, table in pack.settings.get("formats", {}).items()}
        tables = {"game": {"id": self.game, "title": self.settings["game"]["title"]}}
        tables |= {"formats": formats} if formats else {}
        return replace(pack, settings=pack.settings | tables, downloaded=downloaded)

    def _addresses(self) -> Iterator[Job]:
        """Each once: those of the game's packs, of documents' latest editions, and of followed exports."""
        found: dict[str, tuple[str, Description]] = {}
        for table in self.settings.get("sources", {}).values():
            if url := download_address(table):
                stated = Description(*map(table.get, ("title", "authority", "date", "url")))
                title = f"{found[url][0]}; {table['title']}" if url in found else table["title"]
                found[url] = title, Description() if table.get("importable") else stated
        editions = [(each.pack.sources[0], each.name) for each in self._layers() if each.pack.is_document]
        editions.sort(key=lambda edition: edition[0].date or "")
        for held, name in {edition[0].id: edition for edition in editions}.values():
            if "://" in name:
                found[name] = held.title, Description(held.title, held.authority, held.date, held.url)
        for url, (title, description) in found.items():
            yield SourceUpdate(title, url), partial(self._news_at, description, url)
        for url in followed(self.settings):
            yield SourceUpdate("An export that you follow", url), partial(latest, url)

    def _news_at(self, description: Description, url: str) -> NamedPacks:
        """`description` is empty for what is known by its content."""
        pack = read_data(download(url), url, replace(self.options, description=description))
        pack = with_game_title(pack, self.settings)
        if isinstance(pack, ThreadPack) and not description.title:
            raise InputError(f"{url} is a forum thread, but not the document that was expected there.")
        layers = self._layers(cards=bool(pack.cards))
        earlier = [layer.pack for layer in layers if layer.name == url]
        if pack.is_document:
            new = news_in(pack, earlier or _editions(pack, [layer.pack for layer in layers]), url)
            return [(url, new)] if new else []
        # Importing the same list again would undo the corrections that the user has imported since.
        return [] if pack.cards and earlier and earlier[-1].cards == pack.cards else [(url, pack)]

    def _walk(self) -> SourceUpdate:
        url = self.forum.url or ""
        walk = Walk(url, Path(f"{self.database.path}.forum"), self.progress)
        threads = walk.threads()
        imports: list[ImportReport] = []
        rest = tuple(self._without_document(thread, imports) for thread in threads)
        imports += self._store([(url, ThreadPack(self.game, only_news=True, threads=rest))])
        unanswered = sum(not any(self.forum.is_team(post.author) for post in each.posts) for each in threads)
        counts = ThreadCounts(len(walk.listed), walk.read, unanswered)
        outcome = SourceUpdate(self.forum.title, url, notes=tuple(walk.disallowed), threads=counts)
        return outcome.with_outcome(imports, walk.errors)

    def _without_document(self, thread: Thread, imports: list[ImportReport]) -> Thread:
        """If the team opens `thread` with a known document, such as a list of errata, import it as that."""
        (opening, rest), url = opening_of(thread, self.forum), thread.url or ""
        readers = [read for game in self.options.readers for read in game.documents]
        # What has only the document's shape is taken as the thread that it is.
        with suppress(InputError):
            if opening and (pack := read_document(opening, url, readers)) and pack.game == self.game:
                # The forum is the own address of a document that has no other, if all of it is there.
                tables = (self.settings["sources"][source.id] for source in pack.sources)
                is_home = pack.complete and not any("url" in table for table in tables)
                imports += self._store([(url, replace(pack, downloaded=is_home))])
                return rest
        return thread

    def _still_lacking(self) -> Iterator[SourceUpdate]:
        """The documents that have no address and were never imported, with what to do about each."""
        held = {record.source for layer in self._layers() for record in layer.pack.records if record.exact}
        titles: dict[str, list[str]] = {}
        for key, table in self.settings.get("sources", {}).items():
            if table.get("importable") and not download_address(table) and key not in held:
                titles.setdefault(table.get("save", "the document"), []).append(table["title"])
        for what, own in titles.items():
            advice = f"Save {what}, then run: judge import FILE"
            yield SourceUpdate("; ".join(own), None, "skipped", notes=(advice,))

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
