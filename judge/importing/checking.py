"""Finding the faults of packs before they are imported, and of the database. Nothing is written."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from judge import paths
from judge.errors import InputError, PackError
from judge.importing.storing import try_packs
from judge.model import Json
from judge.packs.folder import MANIFEST, NEEDS_MANIFEST, pack_folders, read_pack
from judge.packs.records import Pack
from judge.store.checks import damage, entry_count, layers_in_file
from judge.store.database import Database
from judge.store.derived.building import build
from judge.store.layers import Layer, bundled_layers, read_layers

_PLACE = re.compile(r"(.*?):(\d+): (.*)", re.DOTALL)


@dataclass(frozen=True, order=True)
class Fault:
    """`line` is 0, and `file` may be empty, for a fault that has no one place."""

    file: str
    line: int
    message: str

    @classmethod
    def of(cls, text: str) -> "Fault":
        place = _PLACE.fullmatch(text)
        return cls(place[1], int(place[2]), place[3]) if place else cls("", 0, text)

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return f"{place}: {self.message}" if place else self.message


@dataclass(frozen=True)
class Findings:
    """What a check went through and what it found. Warnings do not stop an import."""

    checked: tuple[str, ...]
    entries: int
    faults: tuple[Fault, ...]
    warnings: tuple[str, ...] = ()

    def as_json(self) -> Json:
        status = "faulty" if self.faults else "clean"
        return {"status": status, **vars(self), "faults": [vars(fault) for fault in self.faults]}


def check_packs(root: Path, database_path: str, encoding: str | None = None) -> Findings:
    """The packs at or under `root`, as an import into the database at `database_path` would find them."""
    folders = _folders(root)
    packs: list[tuple[str, Pack]] = []
    faults: list[str] = []
    warnings: list[str] = []
    for folder in folders:
        try:
            packs.append((str(folder), read_pack(folder, encoding)))
        except PackError as error:
            faults += error.faults
    try:
        reports = try_packs(_layers_under(folders, database_path), packs).reports
        warnings += [warning for report in reports for warning in report.warnings]
        warnings += [f"This needs --force. {each}" for report in reports for each in report.overrides]
    except PackError as error:
        faults += error.faults
    entries = sum(len(pack.cards) + len(pack.records) for _, pack in packs)
    return Findings(tuple(map(str, folders)), entries, tuple(sorted(map(Fault.of, faults))), tuple(warnings))


def check_database(database: Database) -> Findings:
    """Damage to the file, and references in what was imported or written that now lead nowhere."""
    with database.snapshot():
        advice = "Save your work with `judge export --all DIR`, and import it into a new database."
        messages = [f"{detail}. {advice}" for detail in damage(database)] or _dangling(database)
        entries = entry_count(database)
    return Findings((database.path,), entries, tuple(Fault(database.path, 0, text) for text in messages))


def _folders(root: Path) -> list[Path]:
    folder = root.parent if root.name.lower() == MANIFEST else root
    if not (root.exists() and folder.is_dir()):
        raise InputError(f"There is no folder {root}. Name the folder of a pack. {NEEDS_MANIFEST}")
    if folders := pack_folders(folder):
        return folders
    raise InputError(f"{root} holds no {MANIFEST}. {NEEDS_MANIFEST}")


def _layers_under(folders: list[Path], database_path: str) -> list[Layer]:
    """What the packs may refer to. A bundled pack is checked without its own copy or the user's imports."""
    checked = {folder.resolve() for folder in folders}
    bundled = pack_folders(Path(paths.bundled("data")).resolve())
    if checked.intersection(bundled):
        return [Layer(str(folder), read_pack(folder, "utf-8")) for folder in bundled if folder not in checked]
    return bundled_layers() + layers_in_file(database_path)


def _dangling(database: Database) -> list[str]:
    # The linker checks only layers that are not yet stored, and knows them by their lack of a number.
    layers = [replace(layer, id=None) for layer in read_layers(database)]
    games = [build(game, bundled_layers(game) + layers) for game in database.games(removed=True)]
    return list(dict.fromkeys(fault for game in games for _, fault in game.faults))
