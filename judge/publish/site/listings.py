"""The site's lists of one game: entries by initial, topic, event and keyword, and what changed."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from judge.find.changes import briefing
from judge.model import CARD_RULING, Json, Kind, id_slug
from judge.publish.articles import ArticleMaker
from judge.publish.pages import Article, Reference, Section
from judge.publish.reference import by_name, indexed_names, section_of, section_title
from judge.publish.site.additions import SiteGame
from judge.text.diff import word_diff
from judge.text.names import fold, natural_order, slugify
from judge.text.renumbering import moves_in_brief

# The id of the group of entries that have no topic, or no event.
REST = "rest"


def group_id(title: str) -> str:
    return f"on-{slugify(title)}"


def grouped(
    articles: Iterable[Article], titles_of: Callable[[Article], Sequence[str]], rest: str = ""
) -> list[Section]:
    """Titles that differ only in case or punctuation are one. Articles without any go under `rest`."""
    groups: dict[str, dict[str, Article]] = defaultdict(dict)
    titles = {REST: rest}
    for article in articles:
        own = {group_id(title): title for title in titles_of(article)}
        for key, title in (own or {REST: rest}).items():
            titles[key] = min(title, titles.get(key, title))
            groups[key][article.id] = article
    return [Section(key, titles[key], tuple(held.values())) for key, held in groups.items() if titles[key]]


def initial_of(name: str) -> str:
    letter = fold(name)[:1]
    return letter.upper() if letter.isascii() and letter.isalpha() else "Other"


def section_groups(section: Section) -> list[Section]:
    """The parts of its page. Rulings' topics go by the alphabet, and others as their pack has them."""
    if section.id in (Kind.KEYWORD, Kind.TERM):
        return grouped(section.articles, lambda article: [initial_of(article.name)])
    if section.id == "house":
        events = grouped(section.articles, lambda each: [each.event] if each.event else [], "For any event")
        return sorted(events, key=lambda group: group.id != REST)
    if section.id == Kind.RULING:
        topics = grouped(sorted(section.articles, key=lambda each: fold(each.heading)), _main_topic, "Other")
        return sorted(topics, key=lambda group: (group.id == REST, fold(group.title)))
    if section.id == Kind.PROCEDURE:
        return sorted(grouped(section.articles, _main_topic, "Other"), key=lambda group: group.id == REST)
    return [section]


def _main_topic(article: Article) -> Sequence[str]:
    return article.topics[:1] or [heading.name for heading in article.headings[-1:]]


def by_kind(articles: Iterable[Article]) -> list[Section]:
    def title(article: Article) -> list[str]:
        return [
            "Terms" if article.kind == Kind.TERM else section_title(section_of(article.id, article.house))
        ]

    return grouped(sorted(articles, key=lambda article: article.kind != Kind.TERM), title)


def errata_by_keyword(reference: Reference) -> list[Section]:
    errata = sorted((each for section in reference.errata_by_set for each in section.articles), key=by_name)
    groups = grouped(errata, lambda erratum: [keyword.name for keyword in erratum.keywords])
    return sorted(groups, key=lambda group: natural_order(group.title))


def with_card_rulings_titled(reference: Reference) -> Reference:
    """A table's ruling is named by its opening words, which in a list say less than its card does."""

    def titled(article: Article) -> Article:
        if not id_slug(article.id).startswith(CARD_RULING):
            return article
        cards = {link.name: link for link in reversed(article.printings) if not link.caveat}
        return replace(article, title=f"Ruling on {'; '.join(article.cards)}", about=tuple(cards.values()))

    sections = (replace(each, articles=tuple(map(titled, each.articles))) for each in reference.sections)
    return replace(reference, sections=tuple(sections))


def a_to_z(reference: Reference, in_rulebooks: Container[str]) -> dict[str, list[tuple[str, Article]]]:
    """Under each initial, the names with their articles. A rulebook's rules go by their titles, if any."""
    initials = defaultdict(list)
    named = [
        (name.removeprefix(article.number or "").strip() if article.id in in_rulebooks else name, article)
        for name, article in indexed_names(reference)
        if not id_slug(article.id).startswith(CARD_RULING)
    ]
    for name, article in sorted((pair for pair in named if pair[0]), key=lambda pair: natural_order(pair[0])):
        initials[initial_of(name)].append((name, article))
    return dict(sorted(initials.items(), key=lambda group: (len(group[0]), group[0])))


def what_changed(game: SiteGame) -> Json:
    """All that was `found`, the same by source in `releases`, and what the page needs to set a change."""
    maker = ArticleMaker(game.database, game.id, game.reference.articles)
    found = briefing(game.database, game.id)
    by_source = groupby(found.changes, key=lambda change: change.source)
    return {
        "found": found,
        "releases": [replace(found, changes=tuple(made)) for _, made in by_source],
        "article_of": lambda entry: game.reference.articles.get(entry.id) or maker.article(entry),
        "passage_of": maker.passage,
        "diff_of": lambda older, newer: maker.runs(word_diff(older, newer, found.symbols)),
        "moves_in_brief": moves_in_brief,
    }
