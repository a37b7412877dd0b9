"""The games that are held and on offer: adding one, removing one, and choosing the default."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from judge import paths
from judge.errors import InputError, PackError
from judge.importing.reports import ImportReport
from judge.importing.storing import import_packs
from judge.importing.updating import SourceUpdate, Updater, UpdateReport
from judge.model import Json
from judge.packs.folder import MANIFEST, read_pack
from judge.packs.records import Pack
from judge.store.database import Database, game_names
from judge.store.writing import store_default_game, writing
from judge.text.names import fold
from judge.text.spelling import did_you_mean


@dataclass(frozen=True)
class ListedGame:
    """One that is not `held` has a recipe, or was `removed`."""

    id: str
    title: str
    held: bool
    default: bool
    removed: bool = False
    about: str | None = None


def listed_games(database: Database) -> tuple[ListedGame, ...]:
    held, default = database.games(), database.default_game()
    return tuple(
        ListedGame(game, own["title"], game in held, game == default, "removed" in own, own.get("about"))
        for game, own in _known(database).items()
    )


def add_game(
    database: Database,
    name: str,
    places: Sequence[str | PathLike[str]],
    progress: Callable[[str], None],
    force: bool,
) -> UpdateReport:
    """`name` is a game's, or the path of a recipe. A game that was removed comes back as it was."""
    known = _known(database)
    recipe: Pack | None = None
    game = next((each for each in known if fold(name) in map(fold, game_names(each, known[each]))), None)
    # `./netrunner` is a path, though its letters are a game's name.
    if game is None or "/" in name or "\\" in name:
        recipe = _read_recipe(name, list(known))
    elif "removed" in known[game] and not places:
        back = SourceUpdate(known[game]["title"], None).with_outcome([_mark(database, game, "return")])
        return UpdateReport(game, False, (back,))
    elif game in _bundled_recipes():
        recipe = read_pack(_bundled_recipes()[game])
    settings = recipe.settings if recipe else database.settings(game or "")
    if "recipe" not in settings or "title" not in settings["game"]:
        raise InputError(f"{name} has no [recipe] tables or no title. `judge import` takes files and packs.")
    given = [Path(place).expanduser() for place in places]
    sources = Updater(database, settings, progress).follow_recipe(given, recipe, force)
    return UpdateReport(settings["game"]["id"], False, tuple(sources))


def remove_game(database: Database, game: str) -> ImportReport:
    """The removal is one more import, so `undo` takes it back, and a backup has all that it hides."""
    if len(database.games()) == 1:
        raise InputError(f"{game} is the only game here, so it stays. Add another first.")
    return _mark(database, game, "removal", removed=True)


def choose_default(database: Database, game: str) -> None:
    with writing(database.path) as connection:
        store_default_game(connection, game)


def _mark(database: Database, game: str, what: str, **marks: bool) -> ImportReport:
    pack = Pack(game, settings={"game": {"id": game, **marks}}, complete=False)
    return import_packs(database.path, [(f"the {what} of {game}", pack)], force=True)[0]


def _known(database: Database) -> dict[str, Json]:
    """The `[game]` tables of those that are held, removed or on offer."""
    stored = database.games(removed=True)
    offered = {game: folder for game, folder in _bundled_recipes().items() if game not in stored}
    return stored | {game: read_pack(folder).settings["game"] for game, folder in offered.items()}


def _bundled_recipes() -> dict[str, Path]:
    manifests = sorted(Path(paths.bundled("data")).glob(f"recipes/*/{MANIFEST}"))
    return {manifest.parent.name: manifest.parent for manifest in manifests}


def _read_recipe(name: str, games: Sequence[str]) -> Pack:
    path = Path(name).expanduser()
    folder = path.parent if path.name == MANIFEST else path
    if not (folder / MANIFEST).is_file():
        raise InputError(
            f'There is no recipe "{name}".{did_you_mean(name, games)} Give one of '
            f"{', '.join(_bundled_recipes())}, or the folder of a recipe's {MANIFEST}."
        )
    if (pack := read_pack(folder)).faults:
        raise PackError(list(pack.faults))
    return pack
