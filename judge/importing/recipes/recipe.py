"""A pack's `[recipe]` tables, and the recipes that come with judge. docs/games.md explains the keys."""

import re
from pathlib import Path

import msgspec

from judge import paths
from judge.errors import InputError, PackError
from judge.model import Json
from judge.packs.folder import MANIFEST, read_pack
from judge.packs.records import CARD_LIST, Pack

# A recipe may come from anyone, and must neither read nor write outside a download's folder.
_INSIDE = re.compile(r"(?!.*\*\*)[^./\\:][^/\\:]*(?:/[^./\\:][^/\\:]*)*")


class Download(msgspec.Struct, frozen=True):
    """One file, a zip of several, or with a final `/` a folder from which each is fetched by its name.

    With `follow`, `url` serves JSON, and that JMESPath finds the real address in it.
    """

    url: str
    follow: str | None = None
    save_as: str | None = None


class Files(msgspec.Struct, frozen=True, kw_only=True):
    """The files of a download that match any of the patterns in `files`, and which of their rows count."""

    download: str
    files: list[str]
    rows: str | None = None
    where: str | None = None


class Lookup(Files, frozen=True, kw_only=True):
    """Rows that other expressions reach by `lookup('name', key)`."""

    key: str
    value: str = "@"


class RecipePart(Files, frozen=True, kw_only=True):
    """How one of the pack's sources is read. A part of the kind `rules` without `fields` is a document."""

    kind: str = msgspec.field(name="as")
    row: str = "@"
    fields: dict[str, str] = {}
    restated: bool = False
    keywords: list[str] = []
    formats: dict[str, dict[str, str]] = {}


class Recipe(msgspec.Struct, frozen=True):
    """`parts` are keyed by their sources' ids. `replace` has regular expressions for every part's text."""

    downloads: dict[str, Download] = {}
    parts: dict[str, RecipePart] = {}
    lookups: dict[str, Lookup] = {}
    replace: dict[str, str] = {}

    def patterns_in(self, download: str) -> list[str]:
        users = (*self.parts.values(), *self.lookups.values())
        return list(dict.fromkeys(name for each in users if each.download == download for name in each.files))


def recipe_of(settings: Json) -> Recipe:
    """It has no parts if the game has no recipe."""
    recipe = msgspec.convert(settings.get("recipe", {}), Recipe)
    fault = f"The recipe of {settings['game']['id']} has a fault:"
    for name, each in (*recipe.parts.items(), *recipe.lookups.items()):
        if each.download not in recipe.downloads:
            raise InputError(f'{fault} "{name}" needs [recipe.downloads.{each.download}].')
        if not (each.files and all(map(_INSIDE.fullmatch, each.files))):
            raise InputError(
                f'{fault} the files of "{name}" must be paths inside its download, like a/*.json.'
            )
    for name, part in recipe.parts.items():
        if name not in settings.get("sources", {}):
            raise InputError(f'{fault} the part "{name}" needs [sources.{name}].')
        if (part.kind == "cards") != (name == CARD_LIST):
            raise InputError(f'{fault} the cards, and nothing else, are the part "{CARD_LIST}".')
    return recipe


def bundled_recipes() -> dict[str, Path]:
    """Each one's folder, by the id of its game."""
    manifests = sorted(Path(paths.bundled("data"), "recipes").glob(f"*/{MANIFEST}"))
    return {manifest.parent.name: manifest.parent for manifest in manifests}


def read_recipe(folder: Path) -> Pack:
    pack = read_pack(folder)
    if pack.faults:
        raise PackError(list(pack.faults))
    if not (pack.defines_game and "recipe" in pack.settings):
        raise InputError(
            f"{folder} lacks a [game] title or [recipe] tables. `judge import` takes such a pack."
        )
    return pack
