"""Where a recipe's files come from: its addresses, or the clones and downloads that the user names."""

import json
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath, PureWindowsPath
from tempfile import mkdtemp
from time import sleep

import jmespath

from judge import limits
from judge.errors import InputError
from judge.importing.download import Downloader, download
from judge.packs.archives import ZIP_ERRORS
from judge.packs.recipe import Files, Recipe
from judge.text.decoding import check_size

# Scryfall asks for this much between requests, and no other source for more.
_SECONDS_APART = 0.1


class LackingError(InputError):
    """A part is not there to be read: none of the user's paths holds its files, or those have no rows."""


class RecipeFiles:
    """The files under `paths`. Without any, a download is fetched when it is first needed, and only once."""

    def __init__(self, recipe: Recipe, paths: Sequence[Path], scratch: str) -> None:
        self.recipe, self._scratch = recipe, scratch
        self._patterns = [pattern for name in recipe.downloads for pattern in recipe.patterns_in(name)]
        self._fetched: dict[str, list[Path] | InputError] = {}
        self.given: list[Path] = []
        for path in paths:
            if not path.exists():
                raise InputError(f"There is no file or folder {path}. Check its name.")
            roots = self._roots(path, str(path))
            if not any(_matches(root, self._patterns) for root in roots):
                raise InputError(f"{path} has none of the recipe's files: {', '.join(self._patterns)}.")
            self.given += roots

    def of(self, wanted: Files) -> list[Path]:
        roots, patterns = self.given or self._once(wanted.download), self.recipe.patterns_in(wanted.download)
        # Two clones may each have a file of one name, so the one most like the download is asked first.
        roots = sorted(roots, key=lambda root: -sum(bool(_matches(root, [each])) for each in patterns))
        if found := next(filter(None, (_matches(root, wanted.files) for root in roots)), None):
            return found
        url, names = self.recipe.downloads[wanted.download].url, " or ".join(wanted.files)
        if self.given:
            raise LackingError(f"No path that was given has {names}. It comes from {url}")
        raise InputError(f"{url} has no {names}. Its layout may have changed.")

    def _once(self, name: str) -> list[Path]:
        if name not in self._fetched:
            try:
                self._fetched[name] = self._fetch(name)
            except InputError as error:
                self._fetched[name] = error
        if isinstance(fetched := self._fetched[name], InputError):
            raise fetched
        return fetched

    def _fetch(self, name: str) -> list[Path]:
        own, folder = self.recipe.downloads[name], Path(mkdtemp(dir=self._scratch))
        url = _followed(own.url, own.follow) if own.follow else own.url
        if url.endswith("/"):
            for file in self.recipe.patterns_in(name):
                _save(url + file, folder / file)
            return [folder]
        # A Windows path takes either slash as a divider.
        path = folder / (PureWindowsPath(own.save_as or url.partition("?")[0]).name.strip(".") or "download")
        _save(url, path)
        return self._roots(path, url)

    def _roots(self, path: Path, name: str) -> list[Path]:
        """A zip of a repository has one folder at its top, and a folder may hold several clones."""
        root = self._unpacked(path, name) if path.suffix.lower() == ".zip" else path
        return [root, *sorted(root.glob("[!.]*/"))]

    def _unpacked(self, path: Path, name: str) -> Path:
        """A folder with the members that the recipe reads."""
        folder = Path(mkdtemp(dir=self._scratch))
        try:
            with zipfile.ZipFile(path) as archive:
                members = [
                    member
                    for member in archive.infolist()
                    if any(map(PurePosixPath("/", member.filename).match, self._patterns))
                ]
                check_size(sum(member.file_size for member in members), name, limits.RECIPE_BYTES)
                archive.extractall(folder, members)
        except ZIP_ERRORS as error:
            raise InputError(f"{name} cannot be unpacked ({error}). Download it again.") from None
        return folder


def _followed(url: str, follow: str) -> str:
    with suppress(ValueError):
        if isinstance(address := jmespath.search(follow, json.loads(download(url))), str):
            return address
    raise InputError(f"{url} names no address at {follow}. Its format may have changed.")


def _save(url: str, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        Downloader(lambda address: sleep(_SECONDS_APART)).save(url, file, limits.RECIPE_BYTES)


def _matches(root: Path, patterns: Sequence[str]) -> list[Path]:
    """A lone file stands for a folder that holds only it."""
    if root.is_file():
        return [root] if any(fnmatch(root.name, pattern) for pattern in patterns) else []
    return sorted({path for pattern in patterns for path in root.glob(pattern) if path.is_file()})
