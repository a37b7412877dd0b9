"""Fetching and importing every source of a game. Each is an import of its own, and fails alone."""

import datetime
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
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

NamedPacks = list[tuple[str, Pack]]


class Updater:
    def __init__(
        self,
        database: Database,
        settings: Json,
        progress: Callable[[str], None],
        readers: Sequence[GameReaders] = (),
    ) -> None:
        self.database, self.settings, self.progress = database, settings, progress
        self.options = ReadOptions(settings, readers, game_chosen=True)
        self.game, self.recipe, self.forum = self.options.game, recipe_of(settings), Forum.of(settings)

    def update(self, with_forum: bool, dry_run: bool) -> UpdateReport:
        if with_forum and not self.forum.url:
            raise InputError(f"{self.game} has no forum. A pack gives its address as [game] forum.")
        if with_forum:
            self.forum.require_team()
        sources = list(self._planned_parts().values()) if dry_run else self.follow_recipe()
        for url, (title, read) in self._addresses().items():
            sources.append(SourceUpdate(title, url) if dry_run else self._fetch(title, url, read))
        if with_forum:
            sources.append(SourceUpdate(self.forum.title, self.forum.url) if dry_run else self._walk())
        return UpdateReport(self.game, dry_run, (*sources, *self._still_lacking()))

    def follow_recipe(
        self, paths: Sequence[Path] = (), recipe: Pack | None = None, force: bool = False
    ) -> list[SourceUpdate]:
        """Read the parts from `paths`, or else from their addresses, and store what is new in one write.

        The pack of the `recipe` goes in first, unless no part could be read. To `undo` they are one step.
        """
        outcomes, news = self._read_parts(paths) if self.recipe.parts else ({}, {})
        if news or (recipe and any(each.status == "unchanged" for each in outcomes.values())):
            self.progress("Linking and storing")
            first = [(f"the recipe of {self.game}", recipe)] if recipe else []
            named = [(f"{self.game}: {outcomes[key].title}", pack) for key, pack in news.items()]
            step = (f"the sources of {self.game}", local_time())
            reports = import_packs(self.database.path, first + named, force=force, step=step)
            for key, report in zip(news, reports[len(first) :], strict=True):
                outcomes[key] = outcomes[key].with_outcome([report])
        return list(outcomes.values())

    def _planned_parts(self) -> dict[str, SourceUpdate]:
        return {
            key: SourceUpdate(
                self.settings["sources"][key]["title"], self.recipe.downloads[part.download].url
            )
            for key, part in self.recipe.parts.items()
        }

    def _read_parts(self, paths: Sequence[Path]) -> tuple[dict[str, SourceUpdate], dict[str, Pack]]:
        outcomes, news = self._planned_parts(), {}
        sources = {source.id: source for source in sources_of(self.settings)}
        held = [layer.pack for layer in self._layers(cards=True) if "recipe" not in layer.pack.settings]
        with TemporaryDirectory(prefix="judge-") as scratch:
            rows = RecipeRows(self.recipe, RecipeFiles(self.recipe, paths, scratch, self.progress).of)
            for key, part in self.recipe.parts.items():
                planned = replace(outcomes[key], url=None) if paths else outcomes[key]
                self.progress(f"Reading {planned.title}")
                try:
                    pack = read_part(part, sources[key], rows, self.settings)
                    if new := news_in(pack, _editions(pack, held), planned.url or "What was given"):
                        news[key] = _of_game(new, self.settings["game"]["title"], downloaded=not paths)
                    outcomes[key] = planned.with_outcome(())
                except LackingError as error:
                    outcomes[key] = replace(planned, status="skipped", notes=(str(error),))
                except InputError as error:
                    outcomes[key] = planned.with_outcome((), [str(error)])
        return outcomes, news

    def _addresses(self) -> dict[str, tuple[str, Callable[[str], NamedPacks]]]:
        """Each with its title and reader: those of the game's packs, of documents, and of exports."""
        found: dict[str, tuple[str, Callable[[str], NamedPacks]]] = {}
        for table in self.settings.get("sources", {}).values():
            if url := download_address(table):
                stated = (
                    () if table.get("importable") else map(table.get, ("title", "authority", "date", "url"))
                )
                title = f"{found[url][0]}; {table['title']}" if url in found else table["title"]
                found[url] = title, partial(self._news_at, Description(*stated))
        documents = [
            (layer.pack.sources[0], layer.name) for layer in self._layers() if layer.pack.is_document
        ]
        documents.sort(key=lambda document: document[0].date or "")
        for held, name in {document[0].id: document for document in documents}.values():
            if "://" in name:
                description = Description(held.title, held.authority, held.date, held.url)
                found[name] = held.title, partial(self._news_at, description)
        return found | dict.fromkeys(followed(self.settings), ("An export that you follow", latest))

    def _fetch(self, title: str, url: str, read: Callable[[str], NamedPacks]) -> SourceUpdate:
        self.progress(f"Downloading {title}")
        try:
            packs = read(url)
            return SourceUpdate(title, url).with_outcome(
                import_packs(self.database.path, packs) if packs else ()
            )
        except InputError as error:
            return SourceUpdate(title, url).with_outcome((), [str(error)])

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
        self.progress(f"Linking and storing the answers in {len(threads):,} threads")
        imports: list[ImportReport] = []
        rest = tuple(self._without_document(thread, imports) for thread in threads)
        imports += import_packs(
            self.database.path, [(url, ThreadPack(self.game, only_news=True, threads=rest))]
        )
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
                imports += import_packs(self.database.path, [(url, replace(pack, downloaded=is_home))])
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
            yield SourceUpdate(
                "; ".join(own), None, "skipped", notes=(f"Save {what}, then run: judge import FILE",)
            )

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


def _of_game(pack: Pack, title: str, downloaded: bool) -> Pack:
    """Each part names its game, so that any can be taken back alone.

    A ban list that states no date is as of the day of its download.
    """
    today = {"date": datetime.date.today().isoformat()} if downloaded else {}
    formats = {key: today | table for key, table in pack.settings.get("formats", {}).items()}
    tables = {"game": {"id": pack.game, "title": title}} | ({"formats": formats} if formats else {})
    return replace(pack, settings=pack.settings | tables, downloaded=downloaded)
