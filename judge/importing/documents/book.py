"""A rulebook or FAQ from its lines to a pack."""

import re
import shlex
from collections import Counter
from dataclasses import replace
from itertools import chain

from judge.errors import InputError
from judge.importing.documents.cards import find_card_entries
from judge.importing.documents.contents import without_contents, without_credits
from judge.importing.documents.definitions import find_keywords, find_terms
from judge.importing.documents.description import Description
from judge.importing.documents.entries import Entries
from judge.importing.documents.lines import Book, Line, looks_like_title, size_of
from judge.importing.documents.numbering import numbered
from judge.importing.documents.outline import GLOSSARY, outline
from judge.importing.documents.questions import with_questions_marked
from judge.importing.documents.wrapping import paragraphs_of
from judge.model import AUTHORITIES, Json, Kind
from judge.packs.records import Pack, Record
from judge.packs.summary import Heading, LeftOut, Summary
from judge.text.dates import DATE, read_date
from judge.text.names import fold

_DATED = re.compile(
    r"\b(?:(?:updated?|revised|modified|effective|published|dated?)\b(?: as of| on| from)?:?"
    rf"|(?:version |v\.? ?)\d[\d.]*(?:,| [–—-])?) \(?({DATE})\b",
    re.I,
)
_ERROR_PAGE = re.compile(
    r"\b(?:40[0-4]|429|50[0234])\b|not found|forbidden|access denied|unavailable|just a moment|bad gateway"
    r"|enable javascript|server error|too many requests",
    re.I,
)
# For each `--as`, the kind of entry that must come of it, and how a document gives that.
_LAYOUTS = {
    "keywords": (Kind.KEYWORD, 'Each keyword needs a heading, or a line such as "Name: text".'),
    "errata": (Kind.ERRATUM, 'Each card needs a heading, or a line such as "Name: text".'),
    "rulings": (Kind.RULING, 'Rulings need a heading for each card, or "Q:" and "A:".'),
}
_ERROR_PAGE_CHARACTERS = 600
_OPENING_LINES = 12
_MOST_NAMED = 5


def read_rulebook(book: Book, name: str, description: Description, game: Json) -> Pack:
    """`book` as entries of `game`, which is the [game] table of a pack. `name` is for messages."""
    date, dating = _stated_date(book.lines[:_OPENING_LINES])
    description = replace(description, date=description.date or date)
    source = description.source()
    lines, contents = without_contents([line for line in book.lines if line not in dating])
    lines, out_of_order = numbered(lines)
    paragraphs, credits = without_credits(with_questions_marked(paragraphs_of(lines)))
    told = f"|{re.escape(description.keywords.strip())}:?" if description.keywords else ""
    glossary = re.compile(GLOSSARY.pattern + told, re.I)
    whole = outline(paragraphs, glossary)
    find_terms(whole, glossary)
    warnings = [*book.warnings, *find_keywords(whole, description)]
    find_card_entries(whole, description)
    entries = Entries(whole, source.id if source else "")
    rest = {"contents and index": contents, "credits and small print": credits}
    rest["the title, the date and bare headings"] = dating + entries.unused
    summary = _summary(book, entries.records, book.left_out | rest)
    _check_contents(name, book, entries.records, summary, description.kind)
    if source is None:
        raise InputError(_refusal(name, summary, description, book, game))
    if dating and not source.date:
        warnings.append(f'{name} is undated, as "{dating[0].text}" is no certain date. Give it with --date.')
    if numbers := ", ".join(out_of_order[:_MOST_NAMED]):
        warnings.append(f"{name} has rules that are numbered twice or out of order, all kept: {numbers}.")
    return Pack(game["id"], (source,), tuple(entries.records), warnings=tuple(warnings), summary=summary)


def _stated_date(lines: list[Line]) -> tuple[str | None, list[Line]]:
    """With the lines that only date the edition, which would show as a change in every one."""
    dated = {line: found for line in lines if (found := _DATED.search(line.text))}
    bare = [line for line, found in dated.items() if found.start() < 25 and found.end() > len(line.text) - 3]
    return next(filter(None, (read_date(found[1]) for found in dated.values())), None), bare


def _summary(book: Book, records: list[Record], left_out: dict[str, list[Line]]) -> Summary:
    """The outline has the titled rules and sections. Terms and questions are only counted."""
    sizes, depths = Counter(record.reference for record in records), {"": -1}
    for record in reversed(records):
        sizes[record.parent or ""] += sizes[record.reference]
    for record in records:
        depths[record.reference] = depths[record.parent or ""] + 1
    titled = (r for r in records if r.kind in (Kind.RULE, Kind.SECTION) and r.name != r.number)
    headings = tuple(Heading(r.name, depths[r.reference], r.page, sizes[r.reference]) for r in titled)
    pages = {what: sorted({line.page for line in lines if line.page}) for what, lines in left_out.items()}
    rest = (LeftOut(what, size_of(lines), tuple(pages[what])) for what, lines in left_out.items() if lines)
    size = size_of(book.lines) + sum(map(size_of, book.left_out.values()))
    return Summary(dict(Counter(record.kind for record in records)), headings, size, tuple(rest), book.pages)


def _check_contents(name: str, book: Book, records: list[Record], summary: Summary, kind: str | None) -> None:
    is_short = summary.characters < _ERROR_PAGE_CHARACTERS and set(summary.counts) == {Kind.SECTION}
    is_error_page = is_short and any(_ERROR_PAGE.search(line.text) for line in book.lines[:3])
    if is_error_page or not any(fold(record.text) for record in records):
        raise InputError(
            f"{name} is not a rules document or card list that judge knows; it may be an error page. "
            "`judge sources` lists what can be imported. For a pack, name its folder."
        )
    if kind in _LAYOUTS and _LAYOUTS[kind][0] not in summary.counts:
        raise InputError(f"{name} has no {kind}: it reads as {summary.contents}. {_LAYOUTS[kind][1]}")


def _refusal(name: str, summary: Summary, description: Description, book: Book, game: Json) -> str:
    opening = (line.text for line in book.lines[:3] if looks_like_title(line.text))
    options = {
        "--title": description.title or next(opening, "TITLE"),
        "--authority": description.authority or AUTHORITIES[0],
        "--game": game["id"],
        "--as": description.kind,
        "--keywords": description.keywords,
        "--date": description.date,
        "--url": description.url,
    }
    command = shlex.join(["judge", "import", name, *chain(*(pair for pair in options.items() if pair[1]))])
    top = [heading.name for heading in summary.outline if not heading.depth]
    headings = f" Its headings begin: {'; '.join(top[:_MOST_NAMED])}." if top[1:] else ""
    return (
        f"{name} is not a rules document or card list that judge knows, so it needs a --title and an "
        f"--authority. It reads as {summary.contents}.{headings}\n"
        f"If it is the publisher's own, and for {game['title']}, run:\n  {command}\n"
        "Otherwise give --authority community or house, or another --game; a new name makes the game. "
        "Add --dry-run to see the outline first."
    )
