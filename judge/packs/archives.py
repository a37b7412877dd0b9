"""Packs in one zip file, to send in a chat or to publish at an address."""

import io
import stat
import tempfile
import zipfile
import zlib
from pathlib import Path, PureWindowsPath

from judge import limits
from judge.errors import InputError
from judge.packs.folder import MANIFEST, pack_folders, read_pack
from judge.packs.records import Pack

SUFFIX = ".zip"
# What `zipfile` and the disk may raise.
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


def is_archive(data: bytes, name: str) -> bool:
    """A workbook is a zip file too, but has neither that name nor a manifest."""
    return data.startswith(b"PK") and (name.lower().endswith(SUFFIX) or MANIFEST.encode() in data)


def read_archive(data: bytes, name: str, encoding: str | None = None) -> list[tuple[str, Pack]]:
    """Each pack with its name, as if the archive were a folder called `name`."""
    with tempfile.TemporaryDirectory() as scratch:
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                _check(archive, name)
                for member in archive.infolist():
                    # Some Windows tools write their own slashes.
                    member.filename = member.filename.replace("\\", "/")
                    archive.extract(member, scratch)
        except ZIP_ERRORS as error:
            raise InputError(f"{name} cannot be unpacked ({error}). Get a new copy of it.") from None
        folders = {str(folder).replace(scratch, name): folder for folder in pack_folders(Path(scratch))}
        if not folders:
            raise InputError(f"{name} holds no {MANIFEST}. Unpack it, and import the files that you want.")
        return [(shown, read_pack(folder, encoding, shown)) for shown, folder in folders.items()]


def write_archive(folder: Path, file: Path, name: str) -> None:
    """Refuses to write what `read_archive` would refuse to read. `name` is for that message."""
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(filter(Path.is_file, folder.rglob("*"))):
            archive.write(path, path.relative_to(folder))
        _check(archive, name)


def _check(archive: zipfile.ZipFile, name: str) -> None:
    """`zipfile` stops at the size that a member declares, so the limits can be checked beforehand."""
    sizes = [member.file_size for member in archive.infolist()]
    # A Windows path has both kinds of slash, and drives too.
    paths = list(map(PureWindowsPath, archive.namelist()))
    for amount, limit, unit in (
        (len(sizes), limits.ARCHIVE_FILES, "files"),
        (max(sizes, default=0), limits.FILE_BYTES, "bytes in one file"),
        (sum(sizes), limits.PACK_BYTES, "bytes when unpacked"),
        (max((len(path.parts) for path in paths), default=0), limits.NESTING, "levels of folders"),
    ):
        if amount > limit:
            raise InputError(f"{name} is over the limit of {limit:,} {unit}. Use a folder in its place.")
    for member, path in zip(archive.infolist(), paths, strict=True):
        if path.anchor or ".." in path.parts or stat.S_ISLNK(member.external_attr >> 16):
            raise InputError(
                f'{name} holds "{member.filename}", which leads out of it. Nothing was imported.'
            )
        # The other methods are unpacked in steps of no bounded size.
        if member.flag_bits & 1 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(
                f"{name} has a password or a rare compression. Unpack it, and import the folder."
            )
