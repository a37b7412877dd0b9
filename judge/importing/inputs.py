"""Whatever `judge import` is given is read as packs by its content, and then all are stored or none."""

import os
import shlex
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from judge import limits
from judge.errors import InputError
from judge.importing.documents.book import read_rulebook
from judge.importing.documents.description import Description
from judge.importing.documents.folder import files_under, is_document_file, read_folder
from judge.importing.documents.lines import Book
from judge.importing.documents.markup import read_text
from judge.importing.documents.pdf.reading import is_pdf, read_pdf
from judge.importing.documents.placing import check_distinct, with_game_title
from judge.importing.download import download
from judge.importing.forum.reading import as_document, read_thread, thread_pack, with_pages_joined
from judge.importing.forum.threads import Forum
from judge.importing.known import DocumentReader, read_document
from judge.importing.reports import ImportReport
from judge.importing.storing import import_packs
from judge.importing.tables.files import is_large_json, is_table_file, open_tables, tables_in, tables_under
from judge.importing.tables.mapping import TableMapping
from judge.importing.tables.reading import read_tables
from judge.model import Json
from judge.packs.archives import is_archive, read_archive
from judge.packs.entries import has_entries
from judge.packs.folder import MANIFEST, NEEDS_MANIFEST, pack_folders, read_pack
from judge.packs.records import Pack
from judge.rulings.phone_file import is_rulings_file, read_rulings
from judge.text.decoding import decode, read_bytes
from judge.text.tables import DataTable

# Each pack with its name, or for a file that was passed over in a folder, the reason why.
Found = list[tuple[str, Pack | str]]
# The table of the exports that a game follows. Taking back the import that began it ends it.
FOLLOWS = "follows"


@dataclass(frozen=True)
class GameReaders:
    """What a game's package offers. Each reader returns None for what is not its format.

    A card list's reader takes the text, its name for messages, and the tables of the game's pack.
    """

    card_lists: tuple[Callable[[str, str, Json], Pack | None], ...] = ()
    documents: tuple[DocumentReader, ...] = ()


@dataclass(frozen=True)
class ReadOptions:
    """How to read what is imported.

    `settings` are the tables of the game that it is for, which was named by the user if `game_chosen`.
    """

    settings: Json
    readers: Sequence[GameReaders] = ()
    game_chosen: bool = False
    description: Description = field(default_factory=Description)
    encoding: str | None = None
    mapping: TableMapping = field(default_factory=TableMapping)

    @property
    def game(self) -> str:
        return str(self.settings["game"]["id"])

    @property
    def document_readers(self) -> list[DocumentReader]:
        """A document that is given a title is none that a game's package knows."""
        return [read for game in self.readers for read in game.documents if not self.description.title]


def import_places(
    path: str,
    places: Sequence[str | os.PathLike[str]],
    options: ReadOptions,
    dry_run: bool,
    force: bool,
    progress: Callable[[str], None],
) -> tuple[ImportReport, ...]:
    """A report for each pack, and then one for each file that was passed over in a folder."""
    found: Found = []
    for number, place in enumerate((os.fspath(place) for place in places), 1):
        progress(f"Reading {number} of {len(places)}: {os.path.basename(place)}")
        found += read_input(place, options)
    read = [(name, pack) for name, pack in found if isinstance(pack, Pack)]
    skipped = [ImportReport(name, "", warnings=(why,)) for name, why in found if isinstance(why, str)]
    packs = with_pages_joined([(name, with_game_title(pack, options.settings)) for name, pack in read])
    check_distinct(packs)
    progress(f"Linking and storing {sum(len(p.records) + len(p.cards) for _, p in packs):,} entries")
    return (*import_packs(path, packs, dry_run, force, options.game_chosen), *skipped)


def read_input(place: str, options: ReadOptions) -> Found:
    if "://" in place:
        described = replace(options.description, url=options.description.url or place)
        return _read_packs(download(place), place, replace(options, description=described))
    path = Path(place)
    if path.name.lower() == MANIFEST and path.is_file():
        path = path.parent
    if path.is_file() and is_large_json(path):
        return [(place, _of_tables(place, open_tables(path, options.mapping), options))]
    if not path.is_dir():
        return _read_packs(_bytes_of(path), place, options)
    if folders := pack_folders(path):
        return [(str(folder), read_pack(folder, options.encoding)) for folder in folders]
    files = files_under(path) if options.description.title else []
    pages = list(filter(is_document_file, files))
    # A document's pages may have a few tables beside them, and tables a few documents.
    if len(pages) > max(1, sum(map(is_table_file, files))):
        return [(place, _of_book(place, read_folder(path, pages, options.encoding), options))]
    return _read_loose_files(path, options)


def read_data(data: bytes, name: str, options: ReadOptions) -> Pack:
    """One file or download."""
    if is_pdf(data):
        return _of_book(name, read_pdf(data, name), options)
    if tables := tables_in(data, name, options.mapping, options.encoding):
        return _of_tables(name, tables, options)
    text = decode(data, name, options.encoding)
    if not text.strip():
        raise InputError(f"{name} is empty. Save it again.")
    if pack := _known_by_content(text, name, options):
        return pack
    if has_entries(text, name) and not options.description.title:
        folders = [] if "://" in name else [up for up in Path(name).parents if (up / MANIFEST).is_file()]
        advice = f"Run: judge import {shlex.quote(str(folders[0]))}" if folders else NEEDS_MANIFEST
        raise InputError(f"{name} is one file of a pack, and a pack is imported whole. {advice}")
    return _of_book(name, read_text(text, name), options)


def _known_by_content(text: str, name: str, options: ReadOptions) -> Pack | None:
    """A game's card list or document, or a thread. Some documents were posted on a forum."""
    for read_cards in (read for game in options.readers for read in game.card_lists):
        if (pack := read_cards(text, name, options.settings)) and pack.cards:
            return pack
    forum = Forum.of(options.settings)
    thread = read_thread(text, name, forum, options.description.url)
    readers = options.document_readers
    pack = read_document(as_document(text, thread, forum), name, readers) if readers else None
    if pack and (pack.game == options.game or not options.game_chosen):
        return pack
    return thread_pack(thread, name, options.game, forum, options.description) if thread else None


def _of_tables(name: str, tables: Iterable[DataTable], options: ReadOptions) -> Pack:
    return read_tables(name, tables, options.mapping, options.settings, options.description)


def _of_book(name: str, book: Book, options: ReadOptions) -> Pack:
    if options.mapping.kind == "cards" or options.mapping.fields or options.mapping.rows:
        raise InputError(
            f"{name} is a document, and --as cards, --field and --rows are for CSV, TSV, XLSX or JSON."
        )
    return read_rulebook(book, name, options.description, options.settings["game"])


def _read_packs(data: bytes, name: str, options: ReadOptions) -> Found:
    if is_archive(data, name):
        archived = read_archive(data, name, options.encoding)
        return [*(_following(archived, name) if "://" in name else archived)]
    if is_rulings_file(data):
        return [(name, pack) for pack in read_rulings(decode(data, name), name)]
    return [(name, read_data(data, name, options))]


def followed_export(url: str) -> list[tuple[str, Pack]]:
    """What is at a followed address now. Nobody is restoring it, so it has none of a backup's rights."""
    if not is_archive(data := download(url), url):
        raise InputError(f"{url} no longer serves an export, so what is held was kept. Ask who published it.")
    packs = _following(read_archive(data, url), None)
    return [(name, replace(pack, is_backup=False, downloaded=False)) for name, pack in packs]


def _following(packs: Sequence[tuple[str, Pack]], url: str | None) -> Iterator[tuple[str, Pack]]:
    """Notes `url` on the last pack of each game. To follow a judge is not to follow all whom they follow."""
    last = {pack.game: name for name, pack in packs}
    for name, pack in packs:
        settings = {key: value for key, value in pack.settings.items() if key != FOLLOWS}
        if url and name == last[pack.game]:
            settings[FOLLOWS] = {"exports": [url]}
        yield name, replace(pack, settings=settings)


def _bytes_of(path: Path) -> bytes:
    larger = {".pdf": limits.PDF_BYTES, ".zip": limits.PACK_BYTES}
    return read_bytes(path, larger.get(path.suffix.lower(), limits.FILE_BYTES))


def _read_loose_files(folder: Path, options: ReadOptions) -> Found:
    """Each document in the folder, and as one pack all the tables in it and under it."""
    found: Found = []
    for path in sorted(folder.glob("[!.]*")):
        if path.is_file() and path.stem.lower() != "readme" and not is_table_file(path):
            try:
                found += _read_packs(_bytes_of(path), str(path), options)
            except InputError as error:
                found.append((str(path), str(error)))
    has_documents = any(isinstance(pack, Pack) for _, pack in found)
    if tables := tables_under(folder, options.mapping, options.encoding):
        try:
            found.append((str(folder), _of_tables(str(folder), tables, options)))
        except InputError as error:
            if not has_documents:
                raise
            found.append((str(folder), str(error)))
    elif not has_documents:
        raise InputError(
            f"{folder} holds no {MANIFEST}, rules document or card list. Check its name. {NEEDS_MANIFEST} "
            "For a rulebook, name its file."
        )
    return found
