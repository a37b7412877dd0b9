"""Tables as a pack: the one way in for CSV, TSV, XLSX and JSON, whether a user or a recipe brings them."""

import re
import shlex
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import PureWindowsPath

from judge.card import ERRATA, Card
from judge.errors import InputError
from judge.importing.documents.description import Description
from judge.importing.tables.columns import COLUMNS, RULINGS, kind_by_columns, kind_by_name, missing
from judge.importing.tables.mapping import MappedTable, TableMapping, mapped
from judge.importing.tables.records import YES_WORDS, read_records, said_in
from judge.model import DOCUMENT, Json, Source
from judge.packs.cards.cards import first_warnings
from judge.packs.cards.table import CardReader
from judge.packs.records import CARD_LIST, Pack, Record
from judge.packs.settings import sources_of
from judge.text.names import fold
from judge.text.plain import cut_list
from judge.text.tables import DataTable, TableRow, cell_text, column_for


def read_table(table: DataTable, mapping: TableMapping, settings: Json, source: Source) -> Pack:
    """`table` as a pack of the game whose tables are `settings`. Cards have the source id `card-list`."""
    rows = mapped(table, mapping.fields)
    if not (kind := _kind(rows, mapping)):
        raise InputError(_refusal(rows, mapping, settings))
    return _pack(rows, kind, mapping, settings, source)


def read_tables(
    name: str, tables: Iterable[DataTable], mapping: TableMapping, settings: Json, description: Description
) -> Pack:
    """The tables of a file, workbook or folder as one pack. Those of one kind are read as one table."""
    by_kind, refusals = _sorted_by_kind(tables, mapping, settings)
    if not by_kind:
        raise InputError(refusals[0])
    packs = []
    for kind, alike in by_kind.items():
        table = _joined(name, alike) if alike[1:] else alike[0]
        packs.append(_pack(table, kind, mapping, settings, _source(table.name, kind, settings, description)))
    skipped = first_warnings(name, [refusal.partition("\n")[0] for refusal in refusals])
    return Pack(
        packs[0].game,
        sources=tuple(pack.sources[0] for pack in packs),
        records=tuple(record for pack in packs for record in pack.records),
        cards=tuple(card for pack in packs for card in pack.cards),
        warnings=(*(each for pack in packs for each in pack.warnings), *skipped),
        # Only a title says that a table is a new edition of another, which then drops what it lacks. All
        # of a game's cards have one source, so no table of them does.
        complete=bool(description.title) and not refusals and all(p.complete and not p.cards for p in packs),
    )


def _sorted_by_kind(
    tables: Iterable[DataTable], mapping: TableMapping, settings: Json
) -> tuple[dict[str, list[MappedTable]], list[str]]:
    """With the refusal of each table that has no kind."""
    by_kind: dict[str, list[MappedTable]] = {}
    read, refusals = [], []
    for table in tables:
        try:
            read.append(mapped(table, mapping.fields))
        except InputError as error:
            refusals.append(str(error))
    of_cards = {column for table in read if _kind(table, mapping) == "cards" for column in table.columns}
    for table in read:
        kind = _kind(table, mapping)
        # JSON leaves out what is empty, so a file of cards without text is known by the files beside it.
        if kind or (missing("cards", table.columns) == ["text"] and of_cards.issuperset(table.columns)):
            by_kind.setdefault(kind or "cards", []).append(table)
        else:
            refusals.append(_refusal(table, mapping, settings))
    return by_kind, refusals


def _kind(table: DataTable, mapping: TableMapping) -> str | None:
    """As the user says, or as its columns do. Other kinds have a name and a text too, as cards do."""
    kind = mapping.kind or kind_by_columns(table.columns)
    in_doubt = not mapping.kind and kind == "cards" and kind_by_name(table.name) not in (None, "cards")
    return None if not kind or in_doubt or missing(kind, table.columns) else kind


def _refusal(table: MappedTable, mapping: TableMapping, settings: Json) -> str:
    likely = mapping.kind or kind_by_name(table.name) or "cards"
    lacking = missing(likely, table.columns)
    file = re.sub(r"(?<=\.xlsx) \(.*\)$", "", table.name)
    command = ["judge", "import", file, "--game", settings["game"]["id"], "--as", likely]
    command += ["--rows", mapping.rows] if mapping.rows else []
    for ours, theirs in (*mapping.fields.items(), *dict.fromkeys(lacking, "COLUMN").items()):
        command += ["--field", f"{ours}={theirs}"]
    advice = f"{table.listed}\nIf it holds {likely}, run:\n  {shlex.join(command)}"
    if mapping.kind:
        return f"{table.name} has no column {' or '.join(lacking)}. {advice}"
    return f"{table.name} is a table that does not say what it is. {advice}\n--as takes {', '.join(COLUMNS)}."


def _source(name: str, kind: str, settings: Json, description: Description) -> Source:
    """A table is called by its file's name, and is the community's, unless the user says otherwise."""
    described = next((each for each in sources_of(settings) if each.id == CARD_LIST), None)
    said = description.title or description.authority or description.date
    # Without --as cards, these may be meant for a document that is imported beside the card list.
    if kind == "cards" and described and not (said and description.kind):
        return described
    file = PureWindowsPath(name).name[:100]
    title = description.title or ("Imported card list" if kind == "cards" or not fold(file) else file)
    source = replace(description, title=title, authority=description.authority or "community").source()
    assert source, "It has a title and an authority."
    # Only rules are matched with those of another edition, as a rulebook's are.
    return source if kind == "rules" else replace(source, id=f"{kind}-{source.id.removeprefix(DOCUMENT)}")


def _joined(name: str, tables: Sequence[MappedTable]) -> MappedTable:
    return MappedTable(
        name,
        rows=[row for table in tables for row in table.rows],
        columns=[*{column: None for table in tables for column in table.columns}],
        warnings=[warning for table in tables for warning in table.warnings],
        complete=all(table.complete for table in tables),
        nested={column: None for table in tables for column in table.nested},
    )


def _has_spare_column(rulings: MappedTable) -> bool:
    taken = {column_for(COLUMNS["rulings"][ours], rulings.columns) for ours in ("question", "text", "date")}
    return not taken.issuperset(rulings.columns)


def _pack(table: MappedTable, kind: str, mapping: TableMapping, settings: Json, source: Source) -> Pack:
    if kind == "cards":
        source = replace(source, id=CARD_LIST)
        cards, records = _cards(table, settings)
    else:
        cards, records = [], read_records(table, kind, source.id, mapping.fields)
    if not cards and not records:
        cause = "".join(table.warnings[:1])
        raise InputError(f"{table.name} is a table of {kind}, but none in it can be read. {cause}")
    if kind == "rulings" and not any(record.cards for record in records) and _has_spare_column(table):
        table.warnings.append(f"{table.name}: no column names a card. If one does, give --field card=COLUMN.")
    if cards and table.nested:
        nested = f"these columns hold objects, and are left out: {cut_list(list(table.nested), 8)}"
        table.warnings.insert(0, f"{table.name}: {nested}. --field NAME=PATH takes a value from inside one.")
    game, warnings = settings["game"]["id"], first_warnings(table.name, table.warnings)
    return Pack(game, (source,), tuple(records), tuple(cards), warnings=warnings, complete=table.complete)


def _cards(table: DataTable, settings: Json) -> tuple[list[Card], list[Record]]:
    """The cards, and the errata and rulings that stand in their rows."""
    erratum, ruling = _of_texts(table, ERRATA), _of_texts(table, (*RULINGS, "ruling"))
    table.columns = [column for column in table.columns if column not in (erratum, ruling)]
    cards, errata, rulings = [], [], []
    for card, (place, cells) in CardReader(table, settings).read():
        # Among the texts of errata, a mere yes still marks its card.
        is_marked = fold(cell_text(cells.get(erratum))) in YES_WORDS
        cards.append(replace(card, fields={**card.fields, "errata": True}) if is_marked else card)
        if erratum in cells:
            dated = {"date": cells["errata_date"]} if "errata_date" in cells else {}
            own = {"card": card.full_name, "code": card.code, "errata": cells[erratum]}
            errata.append(TableRow(place, own | dated))
        if ruling in cells:
            rulings.append(TableRow(place, {"card": card.code, "rulings": cells[ruling]}))
    records = read_records(replace(table, rows=errata), "errata", CARD_LIST)
    return cards, records + read_records(replace(table, rows=rulings), "rulings", CARD_LIST)


def _of_texts(table: DataTable, usual: Sequence[str]) -> str:
    """The column with a usual name, unless it only says yes or no, which makes it a field."""
    column = column_for(usual, table.columns) or ""
    return column if any(said_in(row.cells.get(column)) for row in table.rows) else ""
