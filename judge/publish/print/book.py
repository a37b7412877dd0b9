"""A game's whole reference as a booklet: its sections, the copying checklist, sources and an index."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from judge.games.dice_masters.copying.checklist import NOT_COPIED, Checklist, checklist
from judge.publish.pages import Article, Reference, Section
from judge.publish.print import chapters
from judge.publish.print.booklet import Booklet, Cell, Chapter, Group, Item, Part, Pointer, Table
from judge.publish.print.items import marked, table_item
from judge.publish.reference import by_name, indexed_names, reference
from judge.store.database import Database
from judge.text.names import fold, natural_order, without_code
from judge.text.plain import printable

# With fewer named entries, a page for each chapter would be mostly blank.
BOOK_ENTRIES = 40


def whole_reference(database: Database, game: str) -> Booklet:
    held = reference(database, game)
    named = sum(not _is_numbered(article) for article in held.articles.values())
    is_table = named < min(BOOK_ENTRIES, len(held.articles) - named)
    changed = chapters.changed_elsewhere(database, game, lambda set_id: True)
    body = [*_body(held, checklist(database, game), changed), chapters.sources_chapter(held.sources)]
    return Booklet(
        form="sheet" if is_table else "book" if named >= BOOK_ENTRIES else "handout",
        game=held.title,
        title="Rules reference",
        dateline=chapters.dateline(held.articles.values()),
        preface=tuple(_preface(held, is_table)),
        chapters=tuple(body if is_table else [*body, _index(held)]),
        contents=not is_table,
    )


def _is_numbered(article: Article) -> bool:
    return article.title.isdigit()


def _preface(held: Reference, is_table: bool) -> Iterator[Part]:
    if held.about:
        yield Part("note", text=held.about)
    if not is_table:
        yield Part("note", "Under each text", "is its source, and whether it is that source’s exact wording.")
    if any(article.others for article in held.articles.values()):
        order = "is from the highest authority, then the newest source. Any other follows it, set in."
        yield Part("note", "An entry’s first wording", order)
    yield from chapters.legend(list(held.articles.values()))
    if held.forum:
        yield Part("note", "Not covered here?", f"Ask on the rules forum, {held.forum}")


def _body(held: Reference, copying: Checklist | None, changed: list[Chapter]) -> Iterator[Chapter]:
    for section in held.sections:
        if all(map(_is_numbered, section.articles)):
            yield _numbered_table(section, held)
        else:
            sets = _official_sets(held) if section.id == "erratum" else ()
            yield chapters.entries_chapter(section, held.articles, sets)
        yield from changed if section.id == "erratum" else ()
        if copying and section.id == "copying":
            yield _checklist(copying, held)
    if copying and not held.section("copying"):
        yield _checklist(copying, held)


def _official_sets(held: Reference) -> list[Section]:
    """The errata by set, less the house's own, which have their chapter. One unknown set needs no title."""
    sets = [
        Section(each.id, each.title, tuple(article for article in each.articles if not article.house))
        for each in held.errata_by_set
    ]
    return [each for each in sets if each.articles] if any(each.id for each in sets) else []


def _numbered_table(section: Section, held: Reference) -> Chapter:
    usual = chapters.usual_passage(section.articles)
    rows = tuple(table_item(a, usual, held.articles) for a in sorted(section.articles, key=by_name))
    lede = chapters.unless_marked(usual)
    return Chapter(f"section:{section.id}", section.title, (Group("", rows),), "numbered", lede)


def _checklist(copying: Checklist, held: Reference) -> Chapter:
    rows = tuple(
        (
            Cell(printable(row.subject)),
            *(Cell(printable(text), not text.startswith(NOT_COPIED)) for text in row.answers.values()),
            Cell("", target=row.cites if row.cites in held.articles else ""),
        )
        for row in copying.rows
    )
    titles = [printable(kind.title) for kind in copying.kinds]
    table = Table(("Is it copied?", *titles, "See"), (8, *[5] * len(titles), 2), rows)
    points = tuple(
        Item("", (Part("note", text=printable(point.question)), *_nearest(held.articles.get(point.nearest))))
        for point in copying.open_points
    )
    groups = (Group("What the guide does not decide", points),) if points else ()
    lede = "Find the column for what the card says that it copies. This table is our summary of the guide."
    return Chapter("checklist", "Copying checklist", groups, lede=lede, table=table)


def _nearest(ruling: Article | None) -> tuple[Part, ...]:
    return (Part("source", "Nearest:", pointers=(Pointer(ruling.heading, ruling.id),)),) if ruling else ()


def _index(held: Reference) -> Chapter:
    """Every name on the site's A to Z, and every card that a ruling is about."""
    named = [(name, article) for name, article in indexed_names(held) if not _is_numbered(article)]
    named += [
        (without_code(card)[0], article) for article in held.articles.values() for card in article.cards
    ]
    places: dict[str, dict[Pointer, None]] = defaultdict(dict)
    for name, article in named:
        places[marked(name, article)][Pointer("", article.id)] = None
    names = sorted(places, key=lambda name: (_initial(name), natural_order(name)))
    groups = tuple(
        Group(initial, tuple(Item(name, (Part("source", pointers=tuple(places[name])),)) for name in group))
        for initial, group in groupby(names, key=_initial)
    )
    return Chapter("index", "Index", groups, "index")


def _initial(name: str) -> str:
    initial = fold(name)[:1]
    return initial.upper() if initial.isalpha() else "#"
