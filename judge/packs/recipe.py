"""A pack's `[recipe]` tables. docs/games.md explains the keys."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from judge.errors import InputError
from judge.model import Json
from judge.packs.records import CARD_LIST
from judge.packs.settings import ADDRESS

_NO_URL = "an address must start with http:// or https://."
Url = Annotated[str, Meta(description=_NO_URL, pattern=rf"(?i)\A{ADDRESS}\Z")]
# A recipe may come from anyone, and must neither read nor write outside a download's folder.
_Inside = Annotated[str, Meta(pattern=r"\A(?!.*\*\*)[^./\\:][^/\\:]*(?:/[^./\\:][^/\\:]*)*\Z")]
_NOT_INSIDE = 'the files of "{table}" must be paths inside its download, as in ["a/*.json"].'


class Download(msgspec.Struct, forbid_unknown_fields=True):
    """One file, a zip of several, or with a final `/` a folder from which each is fetched by its name.

    With `follow`, `url` serves JSON, and that JMESPath finds the real address in it.
    """

    url: Url
    follow: str = ""
    save_as: str = ""


class Files(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    """The files of a download that match any of the patterns in `files`, and which of their rows count."""

    download: str
    files: Annotated[list[_Inside], Meta(description=_NOT_INSIDE, min_length=1)]
    rows: str = ""
    where: str = ""


class Lookup(Files, kw_only=True):
    """Rows that other expressions reach by `lookup('name', key)`."""

    key: str
    value: str = "@"


class RecipeFormat(msgspec.Struct, forbid_unknown_fields=True):
    title: str = ""
    about: str = ""
    date: str = ""


class RecipePart(Files, kw_only=True):
    """How one of the pack's sources is read. A part of the kind `rules` without `fields` is a document."""

    kind: Literal["cards", "keywords", "errata", "rulings", "rules"] = msgspec.field(name="as")
    row: str = "@"
    fields: dict[str, str] = {}
    restated: bool = False
    keywords: list[str] = []
    formats: dict[str, RecipeFormat] = {}


class Recipe(msgspec.Struct, forbid_unknown_fields=True):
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
    for name, part in recipe.parts.items():
        if name not in settings.get("sources", {}):
            raise InputError(f'{fault} the part "{name}" needs [sources.{name}].')
        if (part.kind == "cards") != (name == CARD_LIST):
            raise InputError(f'{fault} the cards, and nothing else, are the part "{CARD_LIST}".')
    return recipe
