"""A rulebook or FAQ from its lines to a pack."""

import re
import shlex
from collections import Counter
from dataclasses import replace

from judge.errors import InputError
from judge.importing.documents.cards import find_card_entries
from judge.importing.documents.contents import without_contents, without_credits
from judge.importing.documents.definitions import find_keywords, find_terms, glossary_titles
from judge.importing.documents.description import Description
from judge.importing.documents.entries import Entries
from judge.importing.documents.lines import Book, Line, left_out, looks_like_title, size_of
from judge.importing.documents.numbering import numbered
from judge.importing.documents.outline import outline
from judge.importing.documents.parts import OutlinePart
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
    dates = {line: found for line in book.lines[:_OPENING_LINES] if (found := _DATED.search(line.text))}
    date = next(filter(None, (read_date(found[1]) for found in dates.values())), None)
    # A line that only dates the edition would show as a change in every one.
    dating = [
        line for line, found in dates.items() if found.start() < 25 and found.end() > len(line.text) - 3
    ]
    source = description.source(date)
    lines, contents = without_contents([line for line in book.lines if line not in dating])
    lines, out_of_order = numbered(lines)
    paragraphs, credits = without_credits(with_questions_marked(paragraphs_of(lines)))
    entries = Entries(_parts(paragraphs, description), source.id if source else "")
    titles = left_out("the title, the date and bare headings", dating + entries.unused)
    summary = _summary(book, entries.records, [*contents, *credits, *titles])
    _check_contents(name, book, entries.records, summary, description.kind)
    if source is None:
        raise InputError(
            _refusal(name, summary, replace(description, date=description.date or date), book, game)
        )
    warnings = list(book.warnings)
    if dating and not source.date:
        warnings.append(f'{name} is undated, as "{dating[0].text}" is no certain date. Give it with --date.')
    if numbers := ", ".join(out_of_order[:_MOST_NAMED]):
        warnings.append(f"{name} has rules that are numbered twice or out of order, all kept: {numbers}.")
    keywords = {fold(record.name) for record in entries.records if record.kind == Kind.KEYWORD}
    lacking = (name for name in description.named_keywords if fold(name) not in keywords)
    warnings += (f'No numbered heading is called "{name}".' for name in lacking)
    return Pack(game["id"], (source,), tuple(entries.records), warnings=tuple(warnings), summary=summary)


def _parts(paragraphs: list[Line], description: Description) -> OutlinePart:
    glossary = glossary_titles(description)
    book = outline(paragraphs, glossary)
    find_terms(book, glossary)
    find_keywords(book, description)
    if description.kind not in ("rules", "keywords"):
        find_card_entries(book, description)
    return book


def _summary(book: Book, records: list[Record], rest: list[LeftOut]) -> Summary:
    """The outline has the titled rules and sections. Terms and questions are only counted."""
    sizes = Counter(record.reference for record in records)
    for record in reversed(records):
        sizes[record.parent or ""] += sizes[record.reference]
    depths, headings = {"": -1}, []
    for record in records:
        depths[record.reference] = depths[record.parent or ""] + 1
        if record.kind in (Kind.RULE, Kind.SECTION) and record.name != record.number:
            headings.append(
                Heading(record.name, depths[record.reference], record.page, sizes[record.reference])
            )
    size = size_of(book.lines) + sum(each.characters for each in book.left_out)
    counts = dict(Counter(record.kind for record in records))
    return Summary(counts, tuple(headings), size, (*book.left_out, *rest), book.pages)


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
    command = shlex.join(["judge", "import", name, *(word for o in options.items() if o[1] for word in o)])
    top = [heading.name for heading in summary.outline if not heading.depth]
    headings = f" Its headings begin: {'; '.join(top[:_MOST_NAMED])}." if top[1:] else ""
    return (
        f"{name} is not a rules document or card list that judge knows, so it needs a --title and an "
        f"--authority. It reads as {summary.contents}.{headings}\n"
        f"If it is the publisher's own, and for {game['title']}, run:\n  {command}\n"
        "Otherwise give --authority community or house, or another --game; a new name makes the game. "
        "Add --dry-run to see the outline first."
    )
