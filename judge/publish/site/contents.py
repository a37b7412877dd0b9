"""Which pages one game has, and what goes on each."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, partial

from judge.ask.stored import questions_of
from judge.find.cards.facets import facets
from judge.find.corrections import none_recorded
from judge.find.formats import format_named
from judge.model import DEFINITIONS, Kind, id_slug
from judge.publish.pages import Section
from judge.publish.print.book import reference_book
from judge.publish.print.booklet import Booklet
from judge.publish.print.handouts import keyword_sheet
from judge.publish.print.writing import as_html
from judge.publish.reference import reference
from judge.publish.site import listings
from judge.publish.site.additions import Anchor, Destination, Page, SiteGame
from judge.publish.site.cards import bans_of, format_page, set_pages, with_printings
from judge.publish.site.request import SiteRequest
from judge.publish.site.rulebooks import Rulebooks
from judge.store.cards import RulesView, card_rows, cards_of_rulings
from judge.store.database import Database
from judge.store.inventory import imports, loaded_sources
from judge.text.names import fold, slugify

# More untitled card rulings than this would not fit the first search, so they are read only on their cards.
MOST_CARD_RULINGS = 2000
# A section's page and its template. Any other section is set in full, on a page named after its kind.
_SECTION_PAGES = {
    "keyword": ("keywords", "section"),
    "term": ("glossary", "section"),
    "copying": ("copying-guide", "section"),
    "ruling": ("rulings", "rulings"),
    "erratum": ("errata", "errata"),
    "effect": ("effects", "section"),
    "procedure": ("floor-procedure", "section"),
    "house": ("house-rulings", "house-rulings"),
}
# What else people call a page.
_OTHER_NAMES = {
    "a-z": ("index", "a-z"),
    "changes": ("changes", "news", "updates"),
    "cheat-sheet": ("print",),
    "floor-procedure": ("procedure", "tournament rules"),
    "formats": ("formats", "ban list", "banned cards", "bans", "legality"),
    "glossary": ("terms", "definitions"),
    "house-rulings": ("house rules", "notes", "note a ruling"),
    "quiz": ("practice", "training"),
    "rulebook": ("rulebook", "rules"),
    "rulings": ("faq",),
    "turn": ("turn order", "turn steps"),
}


class Contents:
    """One game's part of the site. `card_rulings` gives the card of each ruling that is shown only there."""

    def __init__(self, database: Database, request: SiteRequest, game: str, is_first: bool) -> None:
        card_rulings = cards_of_rulings(database, game)
        self.card_rulings = card_rulings if len(card_rulings) > MOST_CARD_RULINGS else {}
        self.database = RulesView(database, game, self.card_rulings)
        self.game, self._request = game, request
        self.site_game = whole = _site_game(self.database, request, game)
        self.reference = listings.with_card_rulings_titled(whole.reference)
        self.additions = [add(whole) for offer in request.offers for add in offer.additions]
        self.home = Page("index" if is_first else f"{game}/index", self.reference.title, "pages/home")
        self.rulebooks = Rulebooks(self.reference)
        self.sets = list(set_pages(whole, self._page("cards", "Cards")))
        self.cards = {card: Anchor(at.path, id_slug(card)) for at in self.sets for card in at.values["ids"]}
        formats = self._page("formats", "Formats and bans")
        self.formats = [format_page(whole, each, self.cards, formats) for each in whole.formats]
        self.topics = dict(self._topics())
        self.quizzed = [entry for entry in self.database.entries_of(game) if questions_of(entry)]
        self.none_recorded = none_recorded(self.database, game, "this card")
        dates = (source.date or "" for source in self.reference.sources if source.authority == "official")
        self.official_date = max(dates, default="")
        self.sections = list(self._sections())
        self.menu = {
            "Rules": [*self._books(), *self.sections],
            "At the table": list(self._tools()),
            "Reference": list(self._lists()),
        }
        self.menu_pages = [page for pages in self.menu.values() for page in pages]

    @cached_property
    def name_keys(self) -> set[str]:
        """The folded names and dotted rule numbers by which another game's search box points here."""
        articles, cards = self.reference.articles.values(), card_rows(self.database, self.game)
        named = (each for each in articles if each.kind in (*DEFINITIONS, Kind.ERRATUM))
        names = [name for each in named for name in (each.name, *each.also)]
        names += (name for card in cards for name in (card.name, f"{card.name} {card.subtitle}"))
        numbers = (re.findall(r"\d+|[a-z]+", each.number.lower()) for each in articles if each.number)
        return {*map(fold, names), *map(".".join, numbers)} - {""}

    def holdings(self) -> str:
        """All that these pages hold beyond the bundled packs, in words. Empty if that is nothing."""
        entries, format = self.database.entries_of(self.game), self.site_game.format and self._request.format
        own = [{each.source.authority for each in entry.wordings if each.imported} for entry in entries]
        counts = {
            "imported wording": sum(bool(each - {"house"}) for each in own) + len(self.card_rulings),
            "card": len(self.cards),
            "house ruling": sum("house" in each for each in own),
        }
        parts = [f"{count:,} {noun}{'s' * (count > 1)}" for noun, count in counts.items() if count]
        if self.site_game.sign_up:
            parts.append("the event's players")
        if isinstance(format, str | os.PathLike) and os.path.isfile(format):
            parts.append("the event's format")
        if not parts and any(each.game == self.game for each in imports(self.database)):
            parts.append("imported formats or tables")
        return f"{', '.join(parts)} of {self.reference.title}" if parts else ""

    def anchors(self) -> dict[str, Anchor]:
        """Where each entry is read."""
        own_pages = {entry: Anchor(entry) for entry in self.reference.articles}
        with_cards = {ruling: self.cards[card] for ruling, card in self.card_rulings.items()}
        return own_pages | self.rulebooks.anchors | self.cards | with_cards

    def pages(self) -> Iterator[Page]:
        yield from (self.home, *self.menu_pages, *self.topics.values(), *self.formats)
        for section in self.sections:
            yield from self._entry_pages(section)
        for place, chapter in enumerate(self.rulebooks.chapters):
            yield Page(chapter.path, chapter.title, "pages/chapter", {"place": place}, self._rulebook_page())
        if groups := listings.errata_by_keyword(self.reference):
            yield self._page("errata-by-keyword", "Errata by keyword", groups=groups)
        yield from (with_printings(self.site_game, page) for page in self.sets)

    def destinations(self) -> Iterator[Destination]:
        """The pages, and places on them, that the search box finds by name."""
        yield Destination("Contents", "page", self.home.path, also=("home",))
        for page in (*self.menu_pages, *self.topics.values(), *self.formats, *self.sets):
            what = page.template.removeprefix("pages/") if page.parent else "page"
            yield Destination(page.title, what, page.path, also=page.also)
        house = self.reference.section("house")
        for event in listings.section_groups(house) if house else ():
            if event.id != listings.REST:
                yield Destination(event.title, "event", f"{self.game}/house-rulings", event.id)
        for book in self.rulebooks.books:
            yield Destination(book.title, "rulebook", f"{self.game}/rulebook")
        yield from (destination for added in self.additions for destination in added.destinations)

    def _page(self, name: str, title: str, count: int = 0, template: str = "", **values: object) -> Page:
        also = _OTHER_NAMES.get(name, ())
        return Page(f"{self.game}/{name}", title, f"pages/{template or name}", values, None, count, also)

    def _printout(self, name: str, title: str, make: Callable[[Database, str], Booklet]) -> Page:
        """Its booklet is made when the page is, and is not kept."""
        booklet = partial(make, self.database, self.game)
        return self._page(name, title, template="printout", booklet=booklet, as_html=as_html)

    def _rulebook_page(self) -> Page:
        title = "Rulebooks" if len(self.rulebooks.books) > 1 else "Rulebook"
        return self._page("rulebook", title, len(self.rulebooks.anchors))

    def _topics(self) -> Iterator[tuple[str, Page]]:
        topics = listings.grouped(self.reference.articles.values(), lambda article: article.topics)
        for topic in sorted(topics, key=lambda topic: topic.id):
            values, parent = {"groups": listings.by_kind(topic.articles)}, self._page("topics", "Topics")
            path = f"{self.game}/topic-{slugify(topic.title)}".removesuffix("-")
            yield topic.id, Page(path, topic.title, "pages/topic", values, parent)

    def _sections(self) -> Iterator[Page]:
        """Of the entries that have pages of their own. House rulings always have one, to be noted on."""
        sections = {section.id: section for section in self.reference.sections}
        sections.setdefault("house", Section("house", "House rulings", ()))
        for key, section in sections.items():
            articles = tuple(each for each in section.articles if each.id not in self.rulebooks.anchors)
            name, template = _SECTION_PAGES.get(key, (f"all-{key}", "section"))
            if articles or key == "house":
                own = replace(section, articles=articles)
                groups = listings.section_groups(own)
                yield self._page(name, own.title, len(articles), template, section=own, groups=groups)

    def _entry_pages(self, section: Page) -> Iterator[Page]:
        articles = section.values["section"].articles
        entries = self.database.entries(article.id for article in articles)
        for article, entry in zip(articles, entries, strict=True):
            used_on = [link for link in entry.backlinks if link.kind == Kind.CARD]
            bans = bans_of(self.site_game, entry) if entry.kind == Kind.ERRATUM else []
            topics = [self.topics[key] for key in dict.fromkeys(map(listings.group_id, article.topics))]
            values = {"article": article, "topics": topics, "used_on": used_on, "bans": bans}
            yield Page(article.id, article.heading, "pages/entry", values, section)

    def _books(self) -> Iterator[Page]:
        if self.reference.turn:
            yield self._page("turn", "The turn")
        if self.rulebooks.books:
            yield self._rulebook_page()
        if self.topics:
            yield self._page("topics", "Topics", len(self.topics))

    def _tools(self) -> Iterator[Page]:
        if self.sets:
            yield self._page("cards", "Cards", len(self.cards), facets=facets(self.database, self.game))
        yield from (page for added in self.additions for page in added.pages)
        if self.formats:
            yield self._page("formats", "Formats and bans")
        if self.reference.section("keyword"):
            yield self._printout("cheat-sheet", "Cheat sheet", keyword_sheet)

    def _lists(self) -> Iterator[Page]:
        if self.quizzed:
            yield replace(self._page("quiz", "Quiz"), script="quiz")
        yield self._page("a-z", "A to Z", initials=listings.a_to_z(self.reference, self.rulebooks.anchors))
        yield self._page("changes", "What changed", **listings.what_changed(self.site_game))
        yield self._page("sources", "Sources", holdings=loaded_sources(self.database, self.game))
        book = partial(reference_book, offered=self._request.printouts, made=self.site_game.reference)
        yield self._printout("reference", "Whole reference", book)


def _site_game(database: Database, request: SiteRequest, game: str) -> SiteGame:
    held, formats = reference(database, game), database.formats(game)
    if game != request.first_game:
        return SiteGame(database, held, formats)
    # An event's own format, which may be in no pack, is the one that its judges want first.
    own = None if request.format is None else format_named(database, game, request.format)
    formats = (own, *(each for each in formats if each.id != own.id)) if own else formats
    return SiteGame(database, held, formats, own, request.sign_up, request.event_name)
