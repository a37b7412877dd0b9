"""The library: every job as a method of `KnowledgeBase`. The commands are a skin on this.

A method imports what it needs, so that a program pays only for what it uses.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self, TypedDict, TypeVarTuple, Unpack

from judge import games, limits, paths
from judge.errors import InputError
from judge.find.details import Details
from judge.find.games import chosen_game, game_and_words, look_up_anywhere, settings_for_import
from judge.model import Entry, Result
from judge.store.database import Database
from judge.text.names import fold

if TYPE_CHECKING:
    from contextlib import AbstractContextManager

    from judge.ask.answer import Answer
    from judge.ask.quiz import Quiz
    from judge.find.cards.query import CardSearch
    from judge.find.changes import ChangeList
    from judge.find.errata import ErrataResult
    from judge.find.formats import FormatList, FormatName
    from judge.find.history import History
    from judge.find.search import SearchResult
    from judge.importing.checking import Findings
    from judge.importing.games import ListedGame
    from judge.importing.storing import ImportReport
    from judge.importing.undo import UndoReport
    from judge.importing.updating import UpdateReport
    from judge.publish.print.booklet import Booklet
    from judge.publish.print.writing import PrintReport
    from judge.publish.site.request import SiteRequest
    from judge.publish.site.serving import SiteServer
    from judge.rulings.export import Export
    from judge.store.inventory import Import, LoadedSource

File = str | os.PathLike[str]
# Text, or the path of a file or folder. A string is a path only if something of that name exists.
TextOrPath = str | os.PathLike[str]
Given = TypeVarTuple("Given")


class PrintOptions(TypedDict, total=False):
    """`paper` is `a4`, the default, or `letter`. With `public`, nothing that was imported is printed.

    `force` replaces a file that judge did not write.
    """

    paper: str
    game: str | None
    public: bool
    force: bool


class SiteOptions(TypedDict, total=False):
    """A `public` site holds the bundled packs alone, and with `own` your house rulings and formats too.

    Any other site needs `private` to go into a Git clone. `report` is told what such a site holds.
    """

    public: bool
    own: bool
    private: bool
    event_name: str | None
    force: bool
    event: TextOrPath | None
    format: FormatName | None
    encoding: str | None
    player_column: str | None
    report: Callable[[str], None]


class KnowledgeBase:
    """An open database.

    A `game` is an id or a title. A `format` is an id, a title, several joined by `+`, or the path of a TOML
    file. An `encoding` says how a file's text was saved. A ruling's `name` is its id, the last part of its
    id, or its title. A printout's `file` is written as a PDF or as HTML, by its name.
    """

    def __init__(self, path: File | None = None) -> None:
        # What an upgrade did to the user's work. Only the opening that upgrades the file has any.
        self.notices: list[str] = []
        self.database = Database(path, self._refresh)
        self.path = self.database.path
        self.details = Details(self.database)

    def _refresh(self, connection: Any, path: str, backup: bool) -> None:
        from judge.store.writing import refresh

        self.notices = refresh(connection, path, backup)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    def game(self, name: str | None = None) -> str:
        """The id of the game with this id or title."""
        return chosen_game(self.database, name)

    def list_games(self) -> tuple[ListedGame, ...]:
        """The games that are held, and those that can be added."""
        from judge.importing.games import listed_games

        return listed_games(self.database)

    def add_game(
        self,
        name: File,
        *paths: File,
        force: bool = False,
        progress: Callable[[str], None] = lambda step: None,
    ) -> UpdateReport:
        """Bring a whole game by its recipe: from its addresses, or from the clones and files in `paths`.

        `name` is the game's, or the folder of a recipe. A source that fails or is lacking is in the report.
        Files in `paths` change a held format or ban only with `force`.
        """
        from judge.importing.games import add_game

        return add_game(self.database, os.fspath(name), paths, progress, force)

    def remove_game(self, name: str) -> ImportReport:
        """Take a game out of use. Nothing is deleted, and `undo` brings it back."""
        from judge.importing.games import remove_game

        return remove_game(self.database, self.game(name))

    def set_default_game(self, name: str) -> None:
        """Choose the game that answers where none is named. JUDGE_GAME goes before it."""
        from judge.importing.games import choose_default

        choose_default(self.database, self.game(name))

    def look_up(self, name: str, game: str | None = None) -> Result:
        """One entry by name, nickname, card code or id. A card is followed by its erratum."""
        return look_up_anywhere(self.database, bounded(name), game)

    def search(self, words: str, game: str | None = None, limit: int = 10) -> SearchResult:
        """Ranked full text, with snippets."""
        from judge.find.search import search

        game, words = game_and_words(self.database, bounded(words), game)
        return search(self.database, words, game, limit)

    def cards(self, query: str = "", game: str | None = None, limit: int | None = None) -> CardSearch:
        """The cards with these words in their current text, and these fields: `reroll cost:2..4`."""
        from judge.find.cards.query import find_cards

        return find_cards(self.database, self.game(game), bounded(query), limit)

    def entries(
        self, kind: str | None = None, game: str | None = None, topic: str | None = None
    ) -> tuple[Entry, ...]:
        """The entries of one kind, or all but the cards. `topic` keeps those on it."""
        from judge.find.topics import listed_entries

        return listed_entries(self.database, self.game(game), kind, topic and bounded(topic))

    def errata(
        self,
        card: str | None = None,
        keyword: str | None = None,
        set: str | None = None,
        game: str | None = None,
    ) -> ErrataResult:
        """A card's errata, or all of them; by keyword and set if given."""
        from judge.find.errata import find_errata

        return find_errata(self.database, self.game(game), card and bounded(card), keyword, set)

    def ask(
        self, question: str, game: str | None = None, meaning: bool = True, event: str | None = None
    ) -> Answer:
        """The passages and cards for a question. `meaning` uses the model too, if one is installed.

        With an `event`, its house rulings come first, and those of other events are left out.
        """
        from judge.ask.asking import ask
        from judge.ask.meaning import likeness

        game, _ = game_and_words(self.database, bounded(question), game)
        nearest = likeness(self.database, game, question) if meaning else {}
        return ask(self.database, question, game, nearest, event and bounded(event))

    def model_in_use(self) -> str | None:
        """The folder of the meaning model, if `ask` uses one."""
        from judge.ask.meaning import is_in_use

        return paths.model_directory() if is_in_use() else None

    def install_model(self, folder: File | None = None) -> str:
        """Download the meaning model, or take it from `folder`. Gives the folder where it is kept."""
        from judge.ask.meaning import install

        install(self.database, os.fspath(folder) if folder else None)
        return paths.model_directory()

    def remove_model(self) -> None:
        from judge.ask.meaning import remove

        remove()

    def quiz(
        self,
        about: str | None = None,
        count: int = 10,
        seed: int | None = None,
        game: str | None = None,
        entries: Iterable[str] | None = None,
    ) -> Quiz:
        """Questions on a topic, keyword or card, or on the `entries` with these ids, or on anything.

        For the cards of an event, give `entries=rules.event(...).card_ids`. Without a seed, those that were
        last marked as missed come first.
        """
        from judge.ask.quiz import quiz

        return quiz(self.database, self.game(game), about and bounded(about), entries, count, seed)

    def mark(self, question: str, known: bool) -> None:
        """Remember that a quiz's question was missed, or forget it once it is known."""
        from judge.ask.quiz import mark

        mark(self.database, question, known)

    def formats(self, format: FormatName | None = None, game: str | None = None) -> FormatList:
        """Every format, or one, with its rules and bans."""
        from judge.find.formats import list_formats

        with self.database.snapshot():
            return list_formats(self.database, self.game(game), format)

    def team(
        self, team: str, format: FormatName | None = None, game: str | None = None
    ) -> games.teams.TeamCheck:
        """The errata and legality of a team, from the text of its list or its link."""
        with self.database.snapshot():
            return self._checker(format, game).check(team)

    def event(
        self,
        teams: TextOrPath,
        format: FormatName | None = None,
        game: str | None = None,
        encoding: str | None = None,
        player_column: str | None = None,
    ) -> games.teams.EventCheck:
        """Every team in a sign-up sheet, a workbook, a chat log or a folder, by player."""
        given = games.teams.TeamInput.of(teams, encoding, player_column)
        with self.database.snapshot():
            return games.teams.check_event(self._checker(format, game), given)

    def match(
        self,
        first: TextOrPath,
        second: TextOrPath,
        format: FormatName | None = None,
        game: str | None = None,
        event: TextOrPath | None = None,
        encoding: str | None = None,
        player_column: str | None = None,
    ) -> games.briefing.Briefing:
        """The briefing for one table. Give two teams, or with `event` the names of two of its players."""
        with self.database.snapshot():
            return games.briefing.brief(
                self._checker(format, game), first, second, event, encoding, player_column
            )

    def save_results(self, event: games.teams.EventCheck, file: File, *, force: bool = False) -> None:
        """Write an event's verdicts as CSV, a row a team. `force` replaces a file of the user's."""
        games.teams.write_results(event, file, force)

    def _checker(self, format: FormatName | None, game: str | None) -> games.teams.TeamChecker:
        return games.teams.TeamChecker(self.database, self.game(game), format)

    def copy(
        self,
        copier: str | None = None,
        target: str | None = None,
        kinds: Iterable[str] = (),
        level: int = 1,
        copier_level: int = 1,
        blanked: str | None = None,
        game: str | None = None,
    ) -> games.copying.CopyResult:
        """What a die becomes when it copies another. Without the two cards, the checklist."""
        cards = tuple(bounded(card) for card in (copier, target) if card is not None)
        question = games.copying.CopyQuestion(cards, tuple(kinds), level, copier_level, blanked)
        return games.copying.work_out(self.database, self.game(game), question)

    def roll(
        self, number: int | str | None = None, seed: int | None = None, game: str | None = None
    ) -> games.rolling.RollResult:
        """The effect of a Shadow Dice roll: of `number`, or of a new roll."""
        typed = None if number is None else str(number)
        return games.rolling.effect_of(
            self.database, self.game(game or games.rolling.ROLLING_GAME), typed, seed
        )

    def import_(
        self,
        *places: File,
        title: str | None = None,
        authority: str | None = None,
        game: str | None = None,
        date: str | None = None,
        url: str | None = None,
        kind: str | None = None,
        fields: Mapping[str, str] | None = None,
        rows: str | None = None,
        keywords: str | None = None,
        encoding: str | None = None,
        dry_run: bool = False,
        force: bool = False,
        progress: Callable[[str], None] = lambda step: None,
    ) -> tuple[ImportReport, ...]:
        """Take in documents, threads, card lists and packs from files, folders or addresses: all, or none.

        A rulebook or FAQ that judge does not know needs a `title` and an `authority`. The same title with
        a later `date` is a new edition. A `game` that is not here yet is made. `force` takes a known document
        that differs from its checksums and a pack that changes a held format, ban or forum account, and puts
        the file's cards and rulings in place of later ones.

        `kind` says what a file holds: cards, keywords, errata, rulings or rules. For a table, `fields` gives
        the column or JMESPath of each of our names, and `rows` the JMESPath of its rows. `keywords` is the
        heading or rule number under which a rulebook's keywords stand.
        """
        from judge.importing.documents.description import Description
        from judge.importing.inputs import ReadOptions, import_places
        from judge.importing.tables.mapping import TableMapping

        settings = settings_for_import(self.database, game)
        description = Description(title, authority, date, url, kind, keywords)
        mapping = TableMapping(kind, fields or {}, rows)
        readers = games.offered("readers")
        options = ReadOptions(settings, readers, game is not None, description, encoding, mapping)
        return import_places(self.path, places, options, dry_run, force, progress)

    def update(
        self,
        *,
        game: str | None = None,
        forum: bool = False,
        dry_run: bool = False,
        progress: Callable[[str], None] = lambda step: None,
    ) -> UpdateReport:
        """Download and import every source that has an address; with `forum`, the rules forum too.

        A source that fails is in the report, and spoils no other. A dry run lists the addresses, and makes no
        request.
        """
        from judge.importing.updating import Updater

        settings = self.database.settings(self.game(game))
        updater = Updater(self.database, settings, progress, games.offered("readers"), dry_run)
        return updater.update(forum)

    def sources(self, game: str | None = None) -> tuple[LoadedSource, ...]:
        """What is loaded, for one game or all."""
        from judge.store.inventory import loaded_sources

        games = [self.game(game)] if game else self.database.games()
        return tuple(loaded for game in games for loaded in loaded_sources(self.database, game))

    def imports(self, game: str | None = None, *, undone: bool = False) -> tuple[Import, ...]:
        """The imports in force, with their numbers; or those that were taken back."""
        from judge.store.inventory import imports

        chosen = game and self.game(game)
        return tuple(each for each in imports(self.database, undone) if not chosen or each.game == chosen)

    def undo(self, number: int | None = None, *, dry_run: bool = False) -> UndoReport:
        """Take back the latest import or change to a ruling, or the one with this number."""
        from judge.importing.undo import undo

        return undo(self.database.path, number, dry_run)

    def redo(self, number: int | None = None) -> UndoReport:
        """Reverse the last undo, or bring back the import with this number."""
        from judge.importing.undo import redo

        return redo(self.database.path, number)

    def export(self, folder: File, everything: bool = False, *, force: bool = False) -> Export:
        """The rulings, or `everything`, as a folder or a .zip file. `force` replaces what holds more."""
        from pathlib import Path

        from judge.rulings.export import export

        return export(self.database, Path(folder), everything, force)

    def check(self, folder: File | None = None, encoding: str | None = None) -> Findings:
        """The faults of the packs in `folder`, or of the database. Nothing is changed."""
        from pathlib import Path

        from judge.importing.checking import check_database, check_packs

        if folder:
            return check_packs(Path(folder), self.database.path, encoding)
        return check_database(self.database)

    def rulings(
        self, event: str | None = None, game: str | None = None, *, removed: bool = False
    ) -> tuple[Entry, ...]:
        """The house rulings and those entered by hand; or, with `removed`, those no longer in force."""
        from judge.find.rulings import own_rulings, removed_rulings

        found = (removed_rulings if removed else own_rulings)(self.database, self.game(game))
        return tuple(entry for entry in found if event is None or fold(entry.event or "") == fold(event))

    def add_ruling(
        self,
        title: str,
        text: str,
        about: Sequence[str] = (),
        event: str | None = None,
        game: str | None = None,
        *,
        author: str | None = None,
        authority: str | None = None,
        url: str | None = None,
        date: str | None = None,
    ) -> Entry:
        """Write a house ruling; or, with an `authority` and a `url`, enter someone else's by hand."""
        from judge.rulings.changing import RulingFields, add_ruling

        subjects = self._subjects(about, game)
        game = self.game(game) if game or not subjects else subjects[0].game
        fields = RulingFields(title, text, subjects, event, authority, url, date)
        return self._stored(add_ruling(self.path, game, fields, author))

    def edit_ruling(
        self,
        name: str,
        title: str | None = None,
        text: str | None = None,
        about: Sequence[str] | None = None,
        event: str | None = None,
        game: str | None = None,
        *,
        author: str | None = None,
        authority: str | None = None,
        url: str | None = None,
        date: str | None = None,
    ) -> Entry:
        """Change what is given, and keep the earlier revision. An empty `about` or `event` clears it."""
        from judge.rulings.changing import RulingFields, edit_ruling

        ruling = self._ruling(name, game)
        subjects = None if about is None else self._subjects(about, ruling.game)
        fields = RulingFields(title, text, subjects, event, authority, url, date)
        return self._stored(edit_ruling(self.path, ruling, fields, author))

    def remove_ruling(self, name: str, game: str | None = None, *, author: str | None = None) -> Entry:
        """Put a ruling out of force, and give it as it stood. Its revisions are kept."""
        from judge.rulings.changing import remove_ruling

        ruling = self._ruling(name, game)
        remove_ruling(self.database.path, ruling, author)
        return ruling

    def restore_ruling(
        self, name: str, revision: str | None = None, game: str | None = None, *, author: str | None = None
    ) -> Entry:
        """Bring back a removed ruling, or any `revision` in its history."""
        from judge.rulings.changing import restore_ruling

        ruling = self._ruling(name, game, removed_first=revision is None)
        return self._stored(restore_ruling(self.path, ruling, revision, author))

    def settle_ruling(
        self, name: str, keep: str | None = None, game: str | None = None, *, author: str | None = None
    ) -> Entry:
        """End a conflict in favour of the revision `keep`, or of the one shown."""
        from judge.rulings.changing import settle_ruling

        return self._stored(settle_ruling(self.path, self._ruling(name, game), keep, author))

    def history(self, name: str, game: str | None = None) -> History:
        """An entry's wordings, or a ruling's revisions, newest first. A removed ruling is found too."""
        from judge.find.history import history

        return history(self.database, self.game(game), bounded(name), self.look_up(name, game))

    def changes(self, since: str | None = None, game: str | None = None) -> ChangeList:
        """What was changed, dropped or added, from the day, month or year `since` on."""
        from judge.find.changes import briefing

        return briefing(self.database, self.game(game), since, retracted=True)

    def _ruling(self, name: str, game: str | None, removed_first: bool = False) -> Entry:
        from judge.find.rulings import find_ruling

        return find_ruling(self.database, self.game(game), bounded(name), removed_first)

    def _stored(self, ruling: str) -> Entry:
        return self.database.entry(ruling) or self._ruling(ruling, None)

    def _subjects(self, about: Sequence[str], game: str | None) -> list[Entry]:
        from judge.find.rulings import subject

        names = filter(None, [about] if isinstance(about, str) else about)
        return [subject(self.database, self.game(game), name, self.look_up(name, game)) for name in names]

    def render(self, folder: File, game: str | None = None, **options: Unpack[SiteOptions]) -> int:
        """Write the site of one game, or of all, and give its number of pages.

        `folder` must be new, empty or an earlier render.
        """
        from judge.publish.site.writing import write_folder

        return write_folder(self.database, folder, self._site_request(game, options))

    def render_single_file(self, file: File, game: str | None = None, **options: Unpack[SiteOptions]) -> None:
        """Write the same site as one HTML file."""
        from judge.publish.site.writing import write_single_file

        write_single_file(self.database, file, self._site_request(game, options))

    def serve(
        self, port: int = 8000, lan: bool = False, game: str | None = None, **options: Unpack[SiteOptions]
    ) -> AbstractContextManager[SiteServer]:
        """A server of a fresh render, which lasts for the block. Call its `serve_forever()`.

        It listens on this computer alone, or with `lan` on every network. Port 0 takes any that is free.
        """
        from judge.publish.site.serving import served

        return served(self.database, self._site_request(game, options), port, lan)

    def _site_request(self, game: str | None, options: SiteOptions) -> SiteRequest:
        from judge.publish.site.request import SiteRequest

        pages, printouts = games.offered("pages"), games.offered("printouts")
        return SiteRequest(pages, printouts, self.game(game), game and self.game(game), **options)

    def print_reference(
        self, file: File, only: Sequence[str] = (), since: str | None = None, **options: Unpack[PrintOptions]
    ) -> PrintReport:
        """Every entry, with contents and an index, or a part.

        Each of `only` is a kind, topic, heading, rule number or name. `since` keeps only later changes.
        """
        from judge.publish.print.book import reference_book

        return self._print(file, reference_book, games.offered("printouts"), only, since, **options)

    def print_cheat_sheet(
        self, file: File, only: Sequence[str] = (), since: str | None = None, **options: Unpack[PrintOptions]
    ) -> PrintReport:
        """The turn and every keyword, on one sheet."""
        from judge.publish.print.handouts import keyword_sheet

        return self._print(file, keyword_sheet, only, since, **options)

    def print_errata(
        self,
        file: File,
        set: str | None = None,
        format: FormatName | None = None,
        only: Sequence[str] = (),
        since: str | None = None,
        **options: Unpack[PrintOptions],
    ) -> PrintReport:
        """The errata by set: all, one set's or one format's."""
        from judge.publish.print.handouts import errata_list

        return self._print(file, errata_list, set, format, only, since, **options)

    def print_event_errata(
        self,
        file: File,
        teams: TextOrPath,
        format: FormatName | None = None,
        title: str | None = None,
        encoding: str | None = None,
        player_column: str | None = None,
        **options: Unpack[PrintOptions],
    ) -> PrintReport:
        """The errata of the cards in an event's teams, on one sheet."""
        given = games.teams.TeamInput.of(teams, encoding, player_column)
        return self._print(file, games.printing.event_errata, given, format, title, **options)

    def print_bans(
        self, file: File, format: FormatName | None = None, **options: Unpack[PrintOptions]
    ) -> PrintReport:
        """One format's rules and bans, or every format's."""
        from judge.publish.print.handouts import ban_list

        return self._print(file, ban_list, format, **options)

    def print_slips(
        self,
        file: File,
        teams: TextOrPath,
        format: FormatName | None = None,
        title: str | None = None,
        encoding: str | None = None,
        player_column: str | None = None,
        **options: Unpack[PrintOptions],
    ) -> PrintReport:
        """A slip for one team, or for each team of an event. Its `title` is by default its file's name."""
        given = games.teams.TeamInput.of(teams, encoding, player_column)
        return self._print(file, games.printing.slips, given, format, title, **options)

    def print_match(
        self,
        file: File,
        first: TextOrPath,
        second: TextOrPath,
        format: FormatName | None = None,
        event: TextOrPath | None = None,
        title: str | None = None,
        encoding: str | None = None,
        player_column: str | None = None,
        **options: Unpack[PrintOptions],
    ) -> PrintReport:
        """The briefing that `match` gives."""

        def sheet(database: Database, game: str) -> Booklet:
            checker = games.teams.TeamChecker(database, game, format)
            briefing = games.briefing.brief(checker, first, second, event, encoding, player_column)
            return games.printing.briefing_sheet(database, game, briefing, title or "")

        return self._print(file, sheet, **options)

    def _print(
        self, file: File, make: Callable[[Database, str, *Given], Booklet], *given: *Given, **options: Any
    ) -> PrintReport:
        from judge.publish.print.writing import write_booklet

        game = self.game(options.pop("game", None))
        return write_booklet(self.database, lambda database: make(database, game, *given), file, **options)


def bounded(text: str) -> str:
    if len(text) > limits.QUESTION_CHARACTERS:
        raise InputError(f"That is over the limit of {limits.QUESTION_CHARACTERS:,} characters. Shorten it.")
    return text
