"""The chapters and front matter that several kinds of booklet share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from judge.card import is_marked_changed
from judge.find.corrections import card_status
from judge.model import AUTHORITIES, Entry
from judge.publish.pages import Article
from judge.publish.print.booklet import Booklet, Chapter, Form, Item, Leaf, Part
from judge.publish.print.items import ItemMaker, Printed
from judge.publish.reference import reference
from judge.store.cards import card_rows
from judge.store.database import Database

# What this many entries of a chapter share is printed once.
MANY_ENTRIES = 5

_HOUSE = "The head judge’s own calls. They are not official, and never replace an official wording."
_RESTATED = "text gives the source’s rule in other words, so check the source before a close call."


def booklet(
    database: Database,
    game: str,
    form: Form,
    title: str,
    articles: Sequence[Article],
    chapters: Sequence[Chapter],
    preface: Iterable[Part] = (),
) -> Booklet:
    """A booklet of one leaf, dated by the `articles` in its `chapters`."""
    name = game_title(database, game)
    leaf = Leaf(name, title, [*preface, *legend(articles, chapters)], chapters)
    return Booklet(form, name, title, dateline(articles), [leaf])


def game_title(database: Database, game: str) -> str:
    """A game of which nothing is public is refused."""
    return reference(database, game, ()).title


def dateline(articles: Iterable[Article]) -> str:
    """How new the printed texts are. A recent community or house text must not make the rest look current."""
    sources = {passage.source for article in articles for passage in (article.passage, *article.others)}
    newest = {source.authority: source.date for source in sorted(sources, key=lambda each: each.date or "")}
    dates = [
        f"{authority} {f'to {newest[authority]}' if newest[authority] else 'undated'}"
        for authority in AUTHORITIES
        if authority in newest
    ]
    return f"Sources: {', '.join(dates) or 'none'}"


def legend(articles: Iterable[Article], chapters: Iterable[Chapter]) -> Iterator[Part]:
    """How to read the labels and marks that are printed."""
    if any(not p.exact and p.source.authority != "house" for a in articles for p in (a.passage, *a.others)):
        yield Part("note", "Restated", _RESTATED)
    parts = (part for chapter in chapters for item in chapter.items for part in item.parts)
    if any(run.mark in ("removed", "added") for part in parts for run in part.runs):
        yield Part("note", "What changed:", "removed words are struck through, and added words underlined.")


def entries_chapter(title: str, articles: Sequence[Article], printed: Printed) -> list[Chapter]:
    """The articles in full. Like those below, it gives no chapter if there is nothing to put in it."""
    maker = ItemMaker(articles, printed, credited=max(len(articles), MANY_ENTRIES), noted=MANY_ENTRIES)
    chapter = maker.headed(Chapter(title, list(map(maker.full, articles))))
    if all(article.house for article in articles):
        chapter = replace(chapter, lede=_HOUSE)
    return [chapter] if articles else []


def errata_chapter(title: str, errata: Sequence[Article], printed: Printed) -> list[Chapter]:
    """`errata` are in the order of their sets, and each set has a heading."""
    if not errata:
        return []
    [chapter] = entries_chapter(title, errata, printed)
    items: list[Item] = []
    for name, group in groupby(chapter.items, key=lambda item: printed[item.id].set_title):
        if any(erratum.set for erratum in errata):
            items.append(Item(name or "Set not known", id=f"set:{len(items)}", rank=1, listed=True))
        items += group
    unless = "" if all(each.whole and not each.replaced for each in errata) else ", unless it says otherwise"
    lede = f"Each entry gives the card’s current text{unless}. Other cards may have errata elsewhere."
    return [replace(chapter, items=items, lede=f"{lede} {chapter.lede}".strip())]


def brief_chapter(
    title: str, articles: Sequence[Article], house: Iterable[Article] = (), with_changes: bool = False
) -> list[Chapter]:
    """The articles' texts, run in. They point to the `house` rulings on them."""
    maker = ItemMaker(articles, {each.id: each for each in house}, credited=len(articles) // 2 + 1, noted=2)
    items = [maker.brief(article, with_changes) for article in articles]
    return [maker.headed(Chapter(title, items, "run-in"))] if items else []


def list_chapter(title: str, lines: Iterable[str], lede: str = "") -> list[Chapter]:
    items = list(map(listed, lines))
    return [Chapter(title, items, "list", lede)] if items else []


def listed(line: str) -> Item:
    return Item("", [Part("note", text=line, depth=1)])


def changed_elsewhere(database: Database, game: str, wanted: Callable[[Entry], bool]) -> list[Chapter]:
    """The cards that the card list marks as changed, though no erratum of theirs is held."""
    rows = card_rows(database, game)
    marked = database.entries(row.id for row in rows if is_marked_changed(row.text, row.fields))
    cards = [card for card in marked if card_status(card) == "erratum-elsewhere" and wanted(card)]
    lede = "The card list marks these cards as changed, but their errata are not recorded here."
    return list_chapter("Other changed cards", (f"{card.name} ({card.code})" for card in cards), lede)
