"""A table's rows as keywords, errata, rulings or rules."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from judge import limits
from judge.card import ERRATA, NO_WORDS
from judge.importing.tables.columns import COLUMNS, RULINGS, WHOLE_TEXTS
from judge.model import CARD_RULING, Json, Kind
from judge.packs.cards.cards import card_text, fault_of
from judge.packs.cards.table import UUID
from judge.packs.entries import short_slug
from judge.packs.records import Record
from judge.text.dates import read_date
from judge.text.markup import without_markup
from judge.text.names import fold, without_code, without_parameter
from judge.text.plain import cut_list
from judge.text.tables import DataTable, TableRow, cell_text, column_name, quoted

YES_WORDS = ("yes", "y", "x", "true", "1")
_NO_TEXT = {*NO_WORDS, *YES_WORDS}
_NAME_WORDS = 9
_DAY_AND_MONTH = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.]")
_PARAMETER = re.compile(r"\s(?:N|#|\[[^\[\]]+\]|\{[^{}]+\}|<[^<>]+>)$")

# A row's texts, by our names for its columns.
Texts = dict[str, str]


def read_records(table: DataTable, kind: str, source: str, named: Iterable[str] = ()) -> list[Record]:
    """A row that cannot be read becomes a warning. Columns that the user `named` come before usual ones.

    Rulings that say the same of several cards are one, and a keyword with several rows has all their texts.
    """
    own = set(map(column_name, named))
    usual = {ours: sorted(names, key=lambda name: name not in own) for ours, names in COLUMNS[kind].items()}
    rows = [each for row in table.rows for each in _with_one_text(row, usual["text"])]
    dates = _dates(table, rows, usual.get("date", ()))
    records: dict[str, Record] = {}
    empty = []
    for row in rows:
        texts = _texts(row.cells, usual)
        record = replace(_READERS[kind](texts, dates.get(texts.get("date", ""))), source=source, exact=True)
        key = record.slug or fold(record.name)
        if not record.text:
            empty.append(record.name or row.place)
        elif fault := fault_of([fold(record.name) and record.name, *record.cards], record.text):
            table.leave_out(row, fault)
        elif (first := records.setdefault(key, record)).text == record.text:
            records[key] = replace(first, cards=tuple(dict.fromkeys(first.cards + record.cards)))
        elif kind == "errata":
            table.leave_out(row, f"an earlier row gives {record.name} another text")
        else:
            records[key] = replace(first, text=f"{first.text}\n\n{record.text}")
    if empty:
        table.warnings.append(f"{table.name}: left out, for having no text: {cut_list(empty, 8)}.")
    return list(_under_their_rules(records.values()) if kind == "rules" else records.values())


def said_in(cell: Any) -> list[Any]:
    """The errata or rulings in a cell. A mere yes, no or dash is none."""
    items = cell if isinstance(cell, list) else [cell]
    return [item for item in items if isinstance(item, dict) or fold(cell_text(item)) not in _NO_TEXT]


def _with_one_text(row: TableRow, usual: Sequence[str]) -> Iterator[TableRow]:
    """A row with a list of errata or rulings is as many rows, and an object among them adds its own cells."""
    column = next((column for column in usual if column in row.cells), "")
    cell = row.cells.get(column)
    if column not in (*ERRATA, *RULINGS) and not (isinstance(cell, list) and dict in map(type, cell)):
        yield row
        return
    shared = {key: value for key, value in row.cells.items() if key not in usual}
    for item in said_in(cell):
        own = {column_name(key): item[key] for key in item} if isinstance(item, dict) else {"text": item}
        yield TableRow(row.place, own | shared)


def _texts(cells: Json, usual: Mapping[str, Sequence[str]]) -> Texts:
    """Each of our names has the first of its usual columns that the row has, and no earlier name took."""
    left, texts = dict(cells), {}
    for ours, names in usual.items():
        column = next((name for name in names if name in left), "")
        texts[ours] = card_text(without_markup(cell_text(left.pop(column))).split("\n")) if column else ""
    is_whole = any(name in cells and name not in left for name in WHOLE_TEXTS)
    return texts | {"whole": "yes"} if is_whole else texts


def _dates(table: DataTable, rows: Sequence[TableRow], usual: Sequence[str]) -> dict[str, str | None]:
    """Each date by how it is written. A table has one order of day and month, which 7/16/2026 would show."""
    places = {_texts(row.cells, {"date": usual})["date"]: row.place for row in reversed(rows)}
    pairs = [(int(found[1]), int(found[2])) for found in map(_DAY_AND_MONTH.match, places) if found]
    orders = {first > second for first, second in pairs if max(first, second) > 12}
    day_first = orders.pop() if len(orders) == 1 else None
    dates = {written: read_date(written, day_first) for written in places}
    for written, place in places.items():
        if written and not dates[written]:
            problem = f"{quoted(written)} is no date, or could be either of two, and is left out"
            table.warnings.append(f"{place}: {problem}. Write dates as 2024-03-01.")
    return dates


def _keyword(texts: Texts, date: str | None) -> Record:
    written = _one_line(texts["name"])
    name = _PARAMETER.sub("", without_parameter(written)) or written
    parameter = _one_line(texts["parameter"] or written[len(name) :])
    return Record(Kind.KEYWORD, name, texts["text"], "", parameter=parameter or None)


def _erratum(texts: Texts, date: str | None) -> Record:
    """Only its column, or the card's own text, can show that an erratum is more than a part."""
    names, codes = _lines(texts["card"]), _lines(texts["code"])
    name = ": ".join(filter(None, [names[0], _one_line(texts["subtitle"])] if names else codes[:1]))
    text, whole = texts["text"], texts["whole"].lower() in ("yes", "true", "1")
    label, several = " ".join(dict.fromkeys([name, *codes[:1]])), max(codes, names, key=len)
    slug = short_slug(f"{label} {date or ''}") if whole else _slug(label, text)
    record = Record(Kind.ERRATUM, name, text, "", slug, date=date, whole=whole, old=texts["old"] or None)
    return replace(record, code=codes[0] if codes else None, cards=several if several[1:] else ())


def _ruling(texts: Texts, date: str | None) -> Record:
    question, text, title = texts["question"], texts["text"], _one_line(texts["name"])
    name = title or _opening(question or text)
    text = f"Question: {question}\n\nAnswer: {text}" if question and text else text
    names, codes = _lines(texts["card"]), _lines(texts["code"])
    # With its name a card is found even without the list, and with its code it is told from its namesakes.
    coded = [f"{name} ({code})" for name, code in zip(names, codes, strict=False) if not UUID.match(code)]
    cards = tuple(coded) if 0 < len(coded) == len(names) and without_code(coded[0])[1] else names or codes
    slug = CARD_RULING * bool(cards and not title) + _slug(name, f"{date} {text}")
    return Record(Kind.RULING, name, text, "", slug, cards=cards, date=date)


def _rule(texts: Texts, date: str | None) -> Record:
    number, title, text = _one_line(texts["number"]).rstrip("."), _one_line(texts["name"]), texts["text"]
    name = f"{number} {title}".strip() or _opening(text)
    if number:
        return Record(Kind.RULE, name, text or title, "", short_slug(number), number=number)
    return Record(Kind.SECTION, name, text, "", short_slug(title) or _slug(name, text))


_READERS = {"keywords": _keyword, "errata": _erratum, "rulings": _ruling, "rules": _rule}


def _under_their_rules(records: Iterable[Record]) -> Iterator[Record]:
    """7.2a stands under 7.2, and that under 7."""
    references: dict[str | None, str] = {}
    for record in records:
        above = re.sub(r"\.?(?:\d+|[A-Za-z]+)$", "", record.number or "")
        yield replace(record, parent=references.get(above))
        references[record.number] = record.reference


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _lines(text: str) -> tuple[str, ...]:
    return tuple(filter(None, text.split("\n")))


def _opening(text: str) -> str:
    parts = text.split(maxsplit=_NAME_WORDS)
    return " ".join(parts[:_NAME_WORDS])[: limits.NAME_CHARACTERS - 1] + "…" * (len(parts) > _NAME_WORDS)


def _slug(name: str, text: str) -> str:
    """It stays the same when other rows are added or moved."""
    return short_slug(f"{short_slug(name)[:40]} {hashlib.sha256(text.encode()).hexdigest()[:8]}")
