"""The short booklets: the cheat sheet, the errata list and the ban list."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from judge.errors import InputError
from judge.find.corrections import correction_of, none_recorded
from judge.find.formats import FormatName, format_named, list_formats
from judge.find.sets import set_title, sets_named
from judge.model import Entry, Kind, without_game
from judge.publish.articles import ArticleMaker
from judge.publish.pages import Article
from judge.publish.print import chapters
from judge.publish.print.booklet import SHEET_LINES, Booklet, Chapter, Item, Part
from judge.publish.print.rulebook import lines_of, with_lines
from judge.publish.print.selection import Selection
from judge.publish.reference import by_name, errata_by_set, reference
from judge.store.database import Database
from judge.store.formats import Format
from judge.text.names import natural_order

_SHORT = Part(
    "warning",
    "This sheet is short.",
    "A keyword with a rule number has only its glossary line or its first rule. "
    "`judge print --only keyword` prints them whole.",
)
_NO_REPRINTS = (
    "without the card list, so an erratum that was issued for another set’s printing is missing here."
)


def keyword_sheet(
    database: Database, game: str, only: Sequence[str] = (), since: str | None = None
) -> Booklet:
    """Every keyword and the turn. Keywords are whole, unless they would overflow a sheet of either paper."""
    selection = Selection(database, game, only, since)
    steps = database.setting(game, "game").get("turn", ())
    entries = selection.entries(lambda line: line.kind == Kind.KEYWORD or without_game(line.id) in steps)
    held = reference(database, game, entries)
    keywords = sorted((each for each in held.articles.values() if each.kind == Kind.KEYWORD), key=by_name)
    if not keywords:
        which = "" if selection.is_everything else " among the entries that you chose"
        raise InputError(f"{held.title} has no keywords{which}. Leave out --cheat-sheet for its reference.")
    # There is room only for the wording in force of each step, and none for an entry that just lists them.
    turn = [
        replace(each, accounts=(), notes=each.warnings) for each in held.turn if not _lists(each, held.turn)
    ]
    house = [each for each in held.articles.values() if each.house and each not in (*keywords, *held.turn)]
    rest = [*chapters.brief_chapter("The turn", turn, house), *chapters.brief_chapter("House rulings", house)]
    title = selection.titled("Keywords and the turn" if turn else "Keywords")

    def sheet(shown: Sequence[Article], *preface: Part) -> Booklet:
        body = [*chapters.brief_chapter("", shown, house), *rest]
        return chapters.booklet(database, game, "sheet", title, [*keywords, *turn, *house], body, preface)

    whole, short = sheet(keywords), list(map(_short, keywords))
    fits = whole.sheet_lines() <= min(SHEET_LINES.values())
    return whole if fits or short == keywords else sheet(short, _SHORT)


def _short(keyword: Article) -> Article:
    """What a numbered keyword says before its first rule, or else that rule."""
    lines = lines_of(keyword)
    opening = list(takewhile(lambda line: not line.lead, lines)) or lines[:1]
    return replace(with_lines(keyword, opening), accounts=()) if keyword.number else keyword


def _lists(article: Article, turn: Sequence[Article]) -> bool:
    return len(turn) > 2 and all(step.name in article.passage.text for step in turn if step is not article)


def errata_list(
    database: Database,
    game: str,
    set_name: str | None,
    format_name: FormatName | None,
    only: Sequence[str],
    since: str | None,
) -> Booklet:
    sets = None if set_name is None else sets_named(database, game, set_name)
    format = None if format_name is None else format_named(database, game, format_name)

    def wanted(printing: Entry) -> bool:
        return (sets is None or printing.set in sets) and not (format and format.excludes(printing.set))

    maker, selection = ArticleMaker(database, game, ()), Selection(database, game, only, since)
    chosen = database.entries(line.id for line in selection.chosen if line.kind == Kind.ERRATUM)
    by_set = errata_by_set(_errata(database, maker, chosen, wanted, format), database.setting(game, "sets"))
    errata = [erratum for section in by_set for erratum in section.articles]
    given = sorted(link.id for erratum in errata for link in erratum.keywords)
    keywords = list(map(maker.article, database.entries(given)))
    printed = {article.id: article for article in (*errata, *keywords)}
    ruled = (ruling for erratum in errata for ruling in erratum.house_rulings if ruling not in printed)
    house = list(map(maker.article, database.entries(ruled)))
    printed |= {ruling.id: ruling for ruling in house}
    body = [
        *chapters.errata_chapter("", errata, printed),
        *(chapters.changed_elsewhere(database, game, wanted) if selection.is_everything else []),
        *chapters.entries_chapter("House rulings", house, printed),
        *chapters.entries_chapter("Keywords in these errata", keywords, printed),
    ]
    preface, narrowed = [], [set_title(database, game, each) for each in sorted(sets or ())]
    if not errata:
        subject = f"these cards since {since}" if since else "these cards"
        preface.append(Part("warning", none_recorded(database, game, subject)))
    if format:
        preface.append(Part("note", text=f"Only cards with a printing in the sets of {format.citation}."))
        narrowed.append(format.title)
    if (sets or (format and format.excluded_sets)) and not database.has_cards(game):
        preface.append(Part("note", "Reprints are not known", _NO_REPRINTS))
    title = selection.titled(f"Errata: {', '.join(narrowed)}" if narrowed else "Errata")
    return chapters.booklet(database, game, "handout", title, list(printed.values()), body, preface)


def _errata(
    database: Database,
    maker: ArticleMaker,
    errata: Iterable[Entry],
    wanted: Callable[[Entry], bool],
    format: Format | None,
) -> Iterator[Article]:
    """Those in force. One whose own set is not wanted goes under the set of a reprint that is."""
    for erratum in errata:
        printings = [erratum, *database.entries(erratum.printings)]
        if not (printing := next(filter(wanted, printings), None)):
            continue
        if printing is erratum:
            article = maker.article(erratum)
        else:
            article = maker.article(erratum, correction_of(database, erratum, printing))
            title = set_title(database, erratum.game, printing.set)
            article = replace(article, set=printing.set, set_title=title, code=printing.code)
        if format and any(format.lists(each.code and each.code.lower(), each.name) for each in printings):
            article = replace(article, notes=(f"This card is banned in {format.citation}.", *article.notes))
        if not article.replaced:
            yield article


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
