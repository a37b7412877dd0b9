"""A format's rules and bans as a booklet, to put up at an event."""

from collections.abc import Sequence
from dataclasses import replace

from judge.errors import InputError
from judge.find.formats import FormatName, list_formats
from judge.publish.print import chapters
from judge.publish.print.booklet import Booklet, Chapter, Item, Part
from judge.store.database import Database
from judge.store.formats import Format
from judge.text.names import natural_order


def ban_list(database: Database, game: str, name: FormatName | None) -> Booklet:
    """A chapter for the format of this name, or else for each."""
    formats = list_formats(database, game, name)
    if not formats.results:
        raise InputError(f"{game} has no formats, and so no ban list. Check --game.")
    first, *others = formats.results
    title = "Ban lists" if others else f"Ban list: {first.title}"
    body = list(map(_format_chapter, formats.results, formats.rules))
    caution = Part("note", text="A list may have changed since its date. The organiser has the last word.")
    dateline = "Each list has its own date" if others else f"List of {first.date or 'no known date'}"
    return replace(chapters.booklet(database, game, "handout", title, [], body, [caution]), dateline=dateline)


def _format_chapter(format: Format, rules: Sequence[str]) -> Chapter:
    lines = [*format.warnings, format.about, *rules, "" if format.bans else "No card is banned."]
    if source := format.source:
        lines.append(f"Source: {source.citation} ({source.authority}) {source.url or ''}")
    items = [chapters.listed(line) for line in lines if line]
    names = (f"{b.name} ({b.code})" if b.name and b.code else str(b.name or b.code) for b in format.bans)
    if format.bans:
        items += [Item("Banned", rank=1), *map(chapters.listed, sorted(names, key=natural_order))]
    return Chapter(format.citation, items, "list")
