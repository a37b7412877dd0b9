"""A pack's folder: its Markdown, its TOML and any card list, read as one pack."""

import os
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from judge import limits
from judge.card import Card
from judge.errors import InputError, PackError
from judge.files import is_as_written
from judge.model import Json, Source
from judge.packs import stored
from judge.packs.cards.table import read_card_csv
from judge.packs.entries import ID_RULE, is_id_part, read_entries, slug_of
from judge.packs.records import CARD_LIST, Pack, Record, Revision
from judge.packs.settings import UNTITLED, Places, merged, sources_of
from judge.packs.toml_files import read_settings
from judge.text.decoding import check_size, decode, read_bytes
from judge.text.names import fold
from judge.text.spelling import Spellings

MANIFEST = "pack.toml"
CARDS = "cards.csv"
# It lists the files of an export, and stands in its top folder.
EXPORT_MARKER = ".judge-export"
NEEDS_MANIFEST = (
    f"A pack is a folder with a {MANIFEST} that gives its [game] id and its [sources], beside its Markdown "
    "files. `judge export` writes one to start from."
)


def visible_files(root: Path) -> Iterator[Path]:
    """The files in and under `root`, less what operating systems and office programs hide among them."""
    for folder, folders, names in os.walk(root):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__")))
        yield from (Path(folder, name) for name in sorted(names) if not name.startswith((".", "~$")))


def pack_folders(root: Path) -> list[Path]:
    """The packs at or under `root`, by path."""
    return sorted({path.parent for path in visible_files(root) if path.name.lower() == MANIFEST})


def read_pack(folder: Path, encoding: str | None = None, name: str | None = None) -> Pack:
    """The pack in `folder`, which messages call `name`. Its `faults` need no other pack to be seen."""
    return _PackReader(folder, name or str(folder), encoding).read()


class _PackReader:
    def __init__(self, folder: Path, name: str, encoding: str | None) -> None:
        self.folder, self.name, self.encoding = folder, name, encoding
        inner_packs = set(pack_folders(folder)) - {folder}
        self.files = [path for path in visible_files(folder) if inner_packs.isdisjoint(path.parents)]
        self.settings: Json = {}
        self.toml_texts: dict[str, str] = {}
        self.lacks_tables = False
        self.records: list[Record] = []
        self.cards: list[Card] = []
        self.revisions: list[Revision] = []
        self.faults: list[str] = []
        self.warnings: list[str] = []

    def read(self) -> Pack:
        self._read_files()
        settings, places = self.settings, Places(self.toml_texts)
        if self.lacks_tables:
            raise PackError(self.faults)
        if not is_id_part(game := settings.get("game", {}).get("id", "")):
            raise PackError([*self.faults, f"{places.of('game', 'id')}: [game] needs an id of {ID_RULE}."])
        settings.pop("columns", None)
        # What an export lists was taken in once, in whatever form it came.
        if settings.pop("files", None) is None:
            self._check_names()
        sources = (*sources_of(settings), *self._unknown_sources())
        records, revisions = stored.split_rulings(self.records, self.revisions, sources)
        if stored.lacks_a_text(revisions):
            self._fault("the export lacks a revision. Get a new copy of it.")
        # A pack of rulings has no tables to restore, and earlier releases kept no checksums to prove that.
        is_backup = "exported" in settings and not revisions and self._is_untouched()
        pack = Pack(
            game,
            sources,
            tuple(records),
            tuple(self.cards),
            settings,
            tuple(self.warnings),
            complete=settings.get("complete", "title" in settings["game"]),
            faults=tuple(dict.fromkeys(self.faults)),
            places=places,
            revisions=tuple(revisions),
            downloaded=settings.pop("downloaded", False) and is_backup,
            is_backup=is_backup,
        )
        is_format_1 = settings.get("exported") and settings.get("format") == 1
        return stored.from_format_1(pack) if is_format_1 else pack

    def _fault(self, problem: str) -> None:
        self.faults.append(f"{os.path.join(self.name, MANIFEST)}:1: {problem}")

    def _read_files(self) -> None:
        """The manifest comes first and the cards last, as the tables say what to read and how."""
        for path in (path for path in self.files if path.name.lower() == MANIFEST):
            self._read_file(path)
        listed = self.settings.get("files", {})
        files = [path for path in self.files if _is_pack_file(path) or path.name in listed]
        unlisted = (path for path in files if path.name not in listed and path.exists())
        check_size(sum(path.stat().st_size for path in unlisted), self.name, limits.PACK_BYTES)
        for name in sorted(listed.keys() - {path.name for path in files}):
            self._fault(f"the export lacks its file {name}. Copy all of it, or take the name out of [files].")
        for path in sorted(files, key=lambda path: path.name.lower() == CARDS):
            self._read_file(path, listed.get(path.name, 0))

    def _read_file(self, path: Path, exported: int = 0) -> None:
        file, suffix = os.path.join(self.name, path.relative_to(self.folder)), path.suffix.lower()
        try:
            text = decode(read_bytes(path), file, self.encoding)
            if suffix == ".toml":
                self._read_tables(text, file)
                return
            items = self._items(text, file)
        except InputError as error:
            self.lacks_tables |= suffix == ".toml"
            has_line = str(error).startswith(f"{file}:")
            self.faults.append(str(error) if has_line else f"{file}:1: {error}")
            return
        self.records += (item for item in items if isinstance(item, Record))
        self.cards += (item for item in items if isinstance(item, Card))
        self.revisions += (item for item in items if isinstance(item, Revision))
        if len(items) < exported:
            self.warnings.append(f"{file} has {len(items):,} of the {exported:,} items that were exported.")
        elif not items:
            self.warnings.append(f'{file} holds no entries. Each starts with a line "## Name".')

    def _items(self, text: str, file: str) -> list[Record | Card | Revision]:
        if file.lower().endswith(".md"):
            return list(read_entries(text, file, self.faults))
        if file.endswith(stored.SUFFIX):
            return list(stored.read_lines(text, file))
        pack = read_card_csv(text, file, self.settings)
        self.faults += pack.warnings
        return list(pack.cards)

    def _read_tables(self, text: str, file: str) -> None:
        self.toml_texts[file] = text
        settings, places = read_settings(text, file, self.faults), Places({file: text})
        for key in sorted(settings.get("sources", {}).keys() & self.settings.get("sources", {}).keys()):
            self.faults.append(f'{places.of("sources", key)}: the source "{key}" is defined twice. Keep one.')
        self.settings = merged(self.settings, settings)

    def _unknown_sources(self) -> list[Source]:
        """Stand-ins for them, which let the rest of a faulty pack be checked in the same run."""
        known = self.settings.get("sources", {})
        hint_for = cache(Spellings(known).hint)
        for record in (record for record in self.records if record.source and record.source not in known):
            hint = hint_for(record.source) or f" Add [sources.{record.source}] to {MANIFEST}."
            self.faults.append(f'{record.place_of(record.source)}: unknown source "{record.source}".{hint}')
        if self.cards and CARD_LIST not in known:
            self._fault(f"a pack with {CARDS} needs [sources.{CARD_LIST}].")
        cited = [record.source for record in self.records] + [CARD_LIST] * bool(self.cards)
        return [Source(source, source or UNTITLED) for source in dict.fromkeys(cited) if source not in known]

    def _check_names(self) -> None:
        """Merging and linking compare the wordings of one name with each other, so those have a limit."""
        namesakes: Counter[str] = Counter()
        seen: dict[tuple[str, str, str, bool], Record] = {}
        for record in self.records:
            keys = {fold(name) for name in (record.name, record.slug, *record.also)} - {""}
            namesakes.update(keys)
            if any(namesakes[key] > limits.NAMESAKES for key in keys):
                problem = f"the pack is over the limit of {limits.NAMESAKES} wordings of one name or slug"
                raise PackError([f"{record.place}: {problem}. Give each entry a name of its own."])
            first = seen.setdefault((record.kind, slug_of(record), record.source, record.exact), record)
            if first is not record:
                problem = f'the id "{record.kind}/{slug_of(record)}" is already used at {first.place}'
                self.faults.append(f'{record.place}: {problem}. Rename one, or give it a "- slug:".')

    def _is_untouched(self) -> bool:
        folder = self.folder.resolve()
        files = [folder / path.relative_to(self.folder) for path in self.files if path.is_file()]
        markers = (top / EXPORT_MARKER for top in (folder, folder.parent))
        return any(is_as_written(files, marker) for marker in markers if marker.is_file())


def _is_pack_file(path: Path) -> bool:
    name = path.name.lower()
    return name == CARDS or (name.endswith((".md", ".toml")) and name not in ("readme.md", MANIFEST))
