"""One part of a recipe as a pack: a table with the sets and formats that its cards name, or rules."""

import datetime
import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from judge import limits
from judge.errors import InputError
from judge.importing.documents.description import Description
from judge.importing.inputs import ReadOptions, read_data
from judge.importing.recipes.fetching import LackingError
from judge.importing.recipes.rows import RecipeRows, listed
from judge.importing.recipes.rules_yaml import rules_text
from judge.importing.tables.mapping import TableMapping
from judge.importing.tables.reading import read_table
from judge.model import Json, Kind, Source
from judge.packs.entries import short_slug
from judge.packs.recipe import RecipePart
from judge.packs.records import Pack, Record
from judge.text.decoding import clean, decode, read_bytes
from judge.text.markup import without_markup
from judge.text.names import fold
from judge.text.tables import DataTable

# The card field that lists the formats whose pool has the card, and the one for those that ban it.
_POOL, _BANS = "legal_in", "banned_in"
_PARAMETER = re.compile(r"(.+?)(?: (X|N|\(X\b.*\)))?")


def read_part(source: Source, rows: RecipeRows, settings: Json) -> Pack:
    """It names its game, so that any part can be taken back alone."""
    part, game = rows.recipe.parts[source.id], {key: settings["game"][key] for key in ("id", "title")}
    description = Description(source.title, source.authority, source.date, source.url, "rules")
    if part.kind != "rules":
        pack = _table(part, source, rows, settings)
    elif part.fields:
        document = description.source() or source
        pack = Pack(game["id"], (document,), _sections(part, rows, document))
    else:
        told = replace(description, named_keywords=tuple(part.keywords))
        pack = read_data(*_document(part, rows), ReadOptions(settings, game_chosen=True, description=told))
    if part.restated:
        pack = replace(pack, records=tuple(replace(record, exact=False) for record in pack.records))
    return replace(pack, settings=pack.settings | {"game": game}, downloaded=not rows.files.given)


def _table(part: RecipePart, source: Source, rows: RecipeRows, settings: Json) -> Pack:
    sets: Json = {}

    def cells(raw: Json) -> Json:
        row = rows.mapped(part, raw)
        if (name := row.pop("set_name", None)) and row.get("set"):
            sets[str(row["set"])] = {"name": str(name)}
        # A source may know more formats than the recipe offers. A banned card is in none's pool.
        if part.formats:
            row[_BANS] = [key for key in part.formats if key in listed(row.get(_BANS))]
        if part.formats and _POOL in row:
            row[_POOL] = [key for key in part.formats if key in listed(row[_POOL]) and key not in row[_BANS]]
        return row

    mapped = map(cells, rows.raw(part))
    if (first := next(mapped, None)) is None:
        raise LackingError("Its files have no rows for it.")
    table = DataTable.of(source.title, chain([first], mapped))
    pack = read_table(table, TableMapping(part.kind), settings, source)
    tables = {"sets": sets, "formats": {key: _format(key, part, pack, rows) for key in part.formats}}
    return replace(pack, settings={key: table for key, table in tables.items() if table})


def _format(key: str, part: RecipePart, pack: Pack, rows: RecipeRows) -> Json:
    """A ban list that states no date is as of the day of its download."""
    banned = {card.code: card.full_name for card in pack.cards if key in (card.fields.get(_BANS) or ())}
    own, today = part.formats[key], not rows.files.given and datetime.date.today().isoformat()
    date, pool = own.date and rows.value(own.date, {}), _POOL in part.fields and _POOL
    stated = {"title": own.title or key, "about": own.about, "date": date or today, "pool": pool}
    table = {name: value for name, value in stated.items() if value}
    return table | {"source": pack.sources[0].id, "banned": banned, "ban_reprints": False}


def _document(part: RecipePart, rows: RecipeRows) -> tuple[bytes, str]:
    """Its content and name. Of several editions of one file, the last by name is the newest."""
    *_, path = paths = rows.files.of(part)
    if path.suffix == ".pdf":
        return read_bytes(path, limits.PDF_BYTES), path.name
    if path.suffix == ".yaml":
        return rules_text(paths).encode(), f"{path.parent.name}.txt"
    return rows.tidied(decode(read_bytes(path), path.name)).encode(), path.name


def _sections(part: RecipePart, rows: RecipeRows, source: Source) -> tuple[Record, ...]:
    """Rules from rows that each have a name, a text and the rows under them."""
    records: dict[str, Record] = {}

    def add(nodes: Iterable[Json], parent: Record | None) -> None:
        for node in (rows.mapped(part, each) for each in nodes):
            record = _section(node, part, source)
            if record.reference in records:
                slug = short_slug(f"{parent.name if parent else len(records)} {record.name}")
                record = replace(record, slug=slug)
            records[record.reference] = replace(record, parent=parent.reference if parent else None)
            add(listed(node.get("children")), record)

    add(rows.raw(part), None)
    if not records:
        raise InputError(f"{source.title} has no rows. Its format may have changed.")
    return tuple(records.values())


def _section(node: Json, part: RecipePart, source: Source) -> Record:
    title, text = (clean(without_markup(str(node.get(key) or ""))).strip() for key in ("name", "text"))
    if not fold(title):
        raise InputError(f"A row of {source.title} has no name. Its format may have changed.")
    record = Record(Kind.SECTION, title, text or title, source.id, short_slug(title), exact=True)
    if (node.get("keyword") or title in part.keywords) and (found := _PARAMETER.fullmatch(title)):
        return replace(
            record, kind=Kind.KEYWORD, name=found[1], slug=short_slug(found[1]), parameter=found[2]
        )
    return record
