"""A game's reference as a booklet, whole or in part: its rulebooks, sections, sources and index."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from judge.find.changes import ADDED, CHANGED, DROPPED, REISSUED, Change
from judge.model import Kind, Source
from judge.publish.articles import ArticleMaker
from judge.publish.pages import Reference
from judge.publish.print import chapters
from judge.publish.print.booklet import Booklet, Chapter, Form, Item, Part, Pointer, Run
from judge.publish.print.items import ItemMaker, diff_parts, is_untitled, marked
from judge.publish.print.rulebook import is_in_rulebook, pointing_to_its_rules, rulebook_chapters
from judge.publish.print.selection import Selection
from judge.publish.reference import by_name, indexed_names, reference
from judge.store.database import Database
from judge.text.diff import word_diff
from judge.text.names import fold, natural_order, without_code

# With fewer entries, a page for each chapter would be mostly blank.
BOOK_ENTRIES = 40
# More would be a book of their own, and are printed only when `--only` asks for them.
MOST_CARD_RULINGS = 500
_CHANGES = {ADDED: "New in", CHANGED: "Changed by", REISSUED: "Reissued, perhaps unchanged, in"}

# What a game's package offers: chapters for its reference, by the id of the section that they follow.
GamePrintouts = Mapping[str, Callable[[Database, Reference], list[Chapter]]]


def reference_book(
    database: Database,
    game: str,
    offered: Sequence[GamePrintouts] = (),
    only: Sequence[str] = (),
    since: str | None = None,
    made: Reference | None = None,
) -> Booklet:
    """A reference that was already `made` is used again, if it is of the same entries."""
    selection = Selection(database, game, only, since)
    on_cards = {line.id for line in selection.chosen if line.is_card_ruling and not line.is_house}
    left_out = on_cards if len(on_cards) > MOST_CARD_RULINGS and not only else set()
    entries = selection.entries(lambda line: line.id not in left_out, with_headings=True)
    if made is None or made.order != tuple(entry.id for entry in entries):
        made = reference(database, game, entries)
    articles = list(made.articles.values())
    in_table = sum(article.title.isdigit() for article in articles if not is_in_rulebook(article))
    is_table = len(articles) - in_table < min(BOOK_ENTRIES, in_table)
    is_long = len(articles) >= BOOK_ENTRIES and not is_table
    is_whole = selection.is_everything and not is_table

    body = list(_with_changes(_body(made, selection, offered), selection))
    preface = list(_preface(made, selection, len(left_out)))
    if not body and not left_out:
        preface.append(Part("warning", "No change is recorded here."))
    body += [*_sources(made.sources), *([_index(made, body)] if is_whole else [])]
    form: Form = "book" if is_long and is_whole else "handout"
    title = selection.titled("Rules reference")
    book = chapters.booklet(database, game, "sheet" if is_table else form, title, articles, body, preface)
    return replace(book, contents=is_long or is_whole)


def _body(held: Reference, selection: Selection, offered: Sequence[GamePrintouts]) -> Iterator[Chapter]:
    printed = pointing_to_its_rules(held.articles)
    yield from rulebook_chapters([printed[entry] for entry in held.order], printed)
    for section in held.sections:
        own = [printed[article.id] for article in section.articles if not is_in_rulebook(article)]
        if section.id == Kind.ERRATUM:
            by_set = [each for errata in held.errata_by_set for each in errata.articles if not each.house]
            yield from chapters.errata_chapter(section.title, by_set, printed)
        elif own and all(article.title.isdigit() for article in own):
            maker = ItemMaker(own, printed)
            rows = [maker.rule(article, "", article.title) for article in sorted(own, key=by_name)]
            yield maker.headed(Chapter(section.title, rows, "run-in"))
        else:
            yield from chapters.entries_chapter(section.title, own, printed)
        if selection.has_all_of(section.id):
            if section.id == Kind.ERRATUM:
                yield from chapters.changed_elsewhere(selection.database, held.game, lambda card: True)
            for follow in (game[section.id] for game in offered if section.id in game):
                yield from follow(selection.database, held)


def _with_changes(body: Iterable[Chapter], selection: Selection) -> Iterator[Chapter]:
    """Each item says how it changed. What to strike out or renumber in an older binder is listed last."""
    maker = ArticleMaker(selection.database, selection.game, ())
    remarks: dict[str, list[Part]] = defaultdict(list)
    for change in selection.changes:
        remarks[change.entry.id] += _remarks(change, maker)
    for chapter in body:
        items = [replace(item, parts=[*item.parts, *remarks[item.id]]) for item in chapter.items]
        yield replace(chapter, items=items)
    changes = sorted(selection.changes, key=lambda change: change.source.date or "")
    dropped = (f"{each.entry.name} ({each.source.citation})" for each in changes if each.what == DROPPED)
    moved = (" became ".join(each.move) for each in changes if each.move)
    yield from (*chapters.list_chapter("Dropped", dropped), *chapters.list_chapter("Renumbered", moved))


def _remarks(change: Change, maker: ArticleMaker) -> list[Part]:
    label, source = _CHANGES.get(change.what, ""), f"{change.source.citation}."
    if change.compared:
        return diff_parts(label, source, maker.runs(word_diff(*change.compared, maker.typesetter.table)))
    if change.what == ADDED and not change.is_news:
        return [Part("note", "Perhaps not new:", "this is only the earliest source held for it.")]
    return [Part("note", label, source)] if label else []


def _preface(held: Reference, selection: Selection, left_out: int) -> Iterator[Part]:
    if selection.since:
        only = f"Only what sources dated {selection.since} or later changed."
        yield Part("note", text=f"{only} Undated ones are left out.")
    if left_out:
        advice = "`judge print --only CARD` gives one card’s, and `--only rulings` all of them."
        yield Part("warning", f"The {left_out:,} rulings on single cards are left out. {advice}")
    if held.about and selection.is_everything:
        yield Part("note", text=held.about)
    where = "is under it, or with the numbered notes at the head of its chapter."
    yield Part("note", "A text’s source", f"{where} It says whether the text is the exact wording.")
    if any(article.others and not is_in_rulebook(article) for article in held.articles.values()):
        order = "is from the highest authority, then the newest source. Any other follows it, set in."
        yield Part("note", "An entry’s first wording", order)
    if held.forum:
        yield Part("note", "Not covered here?", f"Ask on the rules forum, {held.forum}")


def _sources(sources: Iterable[Source]) -> list[Chapter]:
    ordered = sorted(sources, key=lambda source: (source.rank, natural_order(source.citation)))
    items = []
    for authority, group in groupby(ordered, key=lambda source: source.authority):
        items.append(Item(authority.capitalize(), rank=1))
        for source in group:
            address = [Run("\n"), Run(source.url, "address")] if source.url else []
            items.append(Item("", [Part("note", text=source.citation, runs=address, depth=1)]))
    return [Chapter("Sources", items, "run-in")] if items else []


def _index(held: Reference, body: Iterable[Chapter]) -> Chapter:
    """Every title, less its number, and every card that a ruling is about."""
    printed = {item.id for chapter in body for item in chapter.items}
    titled = ((name, each) for name, each in indexed_names(held) if not is_untitled(each))
    named = [(name.removeprefix(each.number or "").strip(), each) for name, each in titled]
    named += [(without_code(card)[0], each) for each in held.articles.values() for card in each.cards]
    places: dict[str, dict[Pointer, None]] = defaultdict(dict)
    for name, article in named:
        if name and not name.isdigit() and article.id in printed:
            places[marked(name, article)][Pointer("", article.id)] = None
    items = []
    names = sorted(places, key=lambda name: (_initial(name), natural_order(name)))
    for initial, group in groupby(names, key=_initial):
        items.append(Item(initial, rank=1))
        items += (
            Item("", [Part("index", text=name, pointers=list(places[name]), depth=1)]) for name in group
        )
    return Chapter("Index", items, "list")


def _initial(name: str) -> str:
    initial = fold(name)[:1]
    return initial.upper() if initial.isalpha() else "#"
