"""The `[formats]` tables of a pack or of a file of their own: their keys, and what may be wrong with them."""

import os
from typing import NamedTuple

from judge.errors import PackError
from judge.model import Json
from judge.packs import schema
from judge.packs.schema import DATE, TEXTS
from judge.packs.settings import Places
from judge.packs.toml_files import parse_toml, read_settings
from judge.text.names import slugify

# The rules on a whole team, with the least that each number may be. The game gives them their meaning.
NUMBERS = {"cards": 1, "dice": 1, "dice_per_card": 1, "basic_actions": 0, "teams": 1}
SWITCHES = (
    "shared_basic_actions",
    "one_card_per_set",
    "one_energy_type",
    "globals_match_energy",
    "distinct_teams",
)
_LISTS = ("extends", "ban", "unban", "sets", "excluded_sets", "rarities")
_SOME = schema.value(
    TEXTS, '"{key}" must be a list of names. An empty one would allow no card.', min_length=1
)
_FORMAT = schema.table(
    others=False,
    title=str,
    date=DATE,
    source=str,
    about=str,
    pool=str,
    extends=TEXTS,
    ban=TEXTS,
    unban=TEXTS,
    banned=schema.value(
        schema.each(str), '"banned" must be a table of codes and names. For a list of names, write "ban".'
    ),
    sets=_SOME,
    excluded_sets=TEXTS,
    rarities=_SOME,
    **{
        key: schema.value(int, f'"{key}" must be a whole number, {n} or more.', ge=n)
        for key, n in NUMBERS.items()
    },
    **dict.fromkeys((*SWITCHES, "ban_reprints", "cumulative"), bool),
)


class FormatFault(NamedTuple):
    """What is wrong with `key` of the format with this id, or with one `item` of that key's list."""

    format: str
    key: str
    message: str
    item: str = ""

    def located(self, places: Places, otherwise: str) -> str:
        return f"{places.of('formats', self.format, self.key, self.item) or otherwise}: {self.message}"


def usable_table(name: str, table: Json, faults: list[FormatFault]) -> Json:
    """A format's table less its wrong keys, which are added to `faults`. One name counts as a list of one."""
    table = table | {key: [table[key]] for key in _LISTS if isinstance(table.get(key), str)}
    wrong = {key: problem for (key, *_), problem in schema.problems(table, _FORMAT)}
    for key in wrong:
        if isinstance(table[key], dict) and not key.startswith("ban"):
            wrong[key] = f'unknown table "{key}". A format starts with a line such as [formats.league].'
    if "sets" in table and "excluded_sets" in table:
        wrong.setdefault(
            "excluded_sets", 'a format has "sets" or "excluded_sets", not both. Remove this line.'
        )
    faults += (FormatFault(name, key, problem) for key, problem in wrong.items())
    return {key: value for key, value in table.items() if key not in wrong}


def read_format_file(text: str, file: str) -> tuple[Json, Places]:
    """The settings in a file of its own, with their places. One format may stand without a heading."""
    parsed = parse_toml(text, file)
    if "formats" not in parsed and parsed:
        name = slugify(os.path.splitext(os.path.basename(file))[0]) or "format"
        return {"formats": {name: parsed}}, Places({file: text}, under=("formats", name))
    faults: list[str] = []
    settings = read_settings(text, file, faults)
    if faults or not settings.get("formats"):
        raise PackError(
            faults or [f"{file}:1: there is no format here. Start one with a line [formats.league]."]
        )
    return settings, Places({file: text})


def still_in_force(held: Json, later: Json) -> Json:
    """The `held` settings less the formats that `later` ones define anew, which they do by giving a title.

    Tables are otherwise merged, and no later pack could then take a card off its own ban list.
    """
    anew = {name for name, table in later.get("formats", {}).items() if "title" in table}
    anew &= {name for name, table in held.get("formats", {}).items() if not table.get("cumulative")}
    return held | {"formats": held["formats"] | {name: {} for name in anew}} if anew else held
