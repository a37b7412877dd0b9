"""Errata by set as a booklet: all of them, or those of some sets, of one format or since a date."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from judge.find.corrections import correction_of, none_recorded
from judge.find.formats import FormatName, format_named
from judge.find.sets import set_title, sets_named
from judge.model import Entry, Kind
from judge.publish.articles import ArticleMaker
from judge.publish.pages import Article
from judge.publish.print import chapters
from judge.publish.print.booklet import Booklet, Part
from judge.publish.print.selection import Selection
from judge.publish.reference import errata_by_set
from judge.store.database import Database
from judge.store.formats import Format

_NO_REPRINTS = (
    "without the card list, so an erratum that was issued for another set’s printing is missing here."
)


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
