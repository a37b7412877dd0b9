"""The bundled templates, and the drawings of symbols, as both the site and the print load them."""

import tomllib
from pathlib import Path
from types import SimpleNamespace

import jinja2

from judge import paths
from judge.model import Json

SITE = Path(paths.bundled("templates"), "site")
GAMES = Path(paths.bundled("templates"), "games")
PRINT = Path(paths.bundled("templates"), "print")

# Each printout has an environment of its own, and would otherwise compile its templates again.
_COMPILED: dict[str, bytes] = {}
_CACHE = jinja2.MemcachedBytecodeCache(SimpleNamespace(get=_COMPILED.get, set=_COMPILED.__setitem__))


def html_environment(*folders: Path) -> jinja2.Environment:
    """It escapes every value, and fails on one that is not defined."""
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(folders),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=_CACHE,
    )


def symbol_drawings() -> Json:
    """`shapes` has SVG paths by name, and `symbols` the shapes of each symbol."""
    return tomllib.loads((SITE / "symbols.toml").read_text("utf-8"))


def site_file(name: str) -> str:
    return (SITE / name).read_text("utf-8")


def game_file(name: str) -> str:
    return (GAMES / name).read_text("utf-8")
