"""A rulebook as chapters: its entries in order, under its headings, with its source named once."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge.model import Kind, Link
from judge.publish.pages import Article, Related
from judge.publish.print.booklet import Chapter, Item
from judge.publish.print.items import ItemMaker, Printed
from judge.publish.text import Block, Piece, TextLine

_OUTLINE = (Kind.RULE, Kind.SECTION)
# A chapter of this many entries fills some pages, and so has them to itself.
_LONG_CHAPTER = 100
# More outermost headings than this are not chapters, as in a book that runs from A to Z.
_MOST_CHAPTERS = 40


def is_in_rulebook(article: Article) -> bool:
    """Errata, house rulings, and entries that other sources word too are read in their own chapters."""
    if article.house or article.kind == Kind.ERRATUM:
        return False
    source = article.passage.source
    if article.kind in _OUTLINE:
        return bool(article.number or article.headings or article.children or source.is_document)
    return bool(article.headings) and all(other.source.id == source.id for other in article.others)


def rulebook_chapters(articles: Sequence[Article], printed: Printed) -> Iterator[Chapter]:
    """Each rulebook in its newest edition, and so without the rules that were dropped."""
    placed = {each.id: each for each in articles if is_in_rulebook(each) and not each.dropped}
    under: dict[str, list[Article]] = defaultdict(list)
    for article in placed.values():
        above = [heading.id for heading in article.headings if heading.id in placed]
        under[above[-1] if above else article.passage.source.id].append(article)

    def with_all_under(article: Article) -> list[Article]:
        return [article, *(each for child in under.get(article.id, ()) for each in with_all_under(child))]

    for source in (key for key in under if key not in placed):
        yield from _chapters([with_all_under(top) for top in under[source]], printed)


def _chapters(parts: Sequence[Sequence[Article]], printed: Printed) -> Iterator[Chapter]:
    """`parts` has each outermost entry with all that stands under it."""
    articles = [article for part in parts for article in part]
    maker = ItemMaker(articles, printed)
    items = {item.id: item for item in _items(articles, maker)}
    runs: list[list[Item]] = [[]]
    for part in parts:
        # A short introduction shares its page with the first chapter.
        if max(len(part), len(runs[-1])) >= _LONG_CHAPTER and len(runs[-1]) >= _LONG_CHAPTER // 10:
            runs.append([])
        runs[-1] += (items[article.id] for article in part if article.id in items)
    if items:
        yield maker.headed(Chapter(articles[0].passage.source.title, runs[0], "rules"))
        yield from (Chapter("", run, "rules") for run in runs[1:] if run)


def _items(articles: Sequence[Article], maker: ItemMaker) -> Iterator[Item]:
    headings = {article.id for article in articles if article.kind in _OUTLINE and _title(article)}
    ranks = {a.id: 1 + sum(link.id in headings for link in a.headings) for a in articles if a.id in headings}
    if Counter(ranks.values())[1] > _MOST_CHAPTERS:
        ranks = {heading: rank + 1 for heading, rank in ranks.items()}
    # The contents give the two outermost ranks that have more than one heading: chapters and sections.
    listed = sorted(rank for rank, count in Counter(ranks.values()).items() if count > 1)[:2]
    parents = {link.id for article in articles for link in article.headings}
    for article in articles:
        rank, title = ranks.get(article.id, 0), _title(article)
        item = maker.rule(article, title, "" if article.kind == Kind.KEYWORD else article.number or "")
        # A heading's text may open with its own title.
        own = [part for part in item.parts if not (rank and part.runs) or part.words().strip(" .:") != title]
        if own or not article.children or article.id in parents:
            is_subrule = bool(article.headings) and article.headings[-1].id not in headings
            is_listed = 0 < rank <= max(listed, default=0)
            yield replace(item, parts=own, rank=min(rank, 3), listed=is_listed, minor=is_subrule)


def _title(article: Article) -> str:
    return article.title.removeprefix(article.number or "").strip()


def pointing_to_its_rules(articles: Printed) -> dict[str, Article]:
    """A keyword that was made from numbered rules repeats them. Where they are printed, it points to them."""
    printed = dict(articles)
    numbered, texts_under = {}, defaultdict(list)
    for each in articles.values():
        if each.kind == Kind.RULE and each.number and not each.dropped:
            numbered[each.passage.source.id, each.number] = each.id
            for above in (each.id, *(heading.id for heading in each.headings)):
                texts_under[above].append(each.passage.text)
    for keyword in (each for each in articles.values() if each.kind == Kind.KEYWORD):
        source = keyword.passage.source
        if not (rule := printed.get(numbered.get((source.id, keyword.number or ""), ""))):
            continue
        said = " ".join(texts_under[rule.id])
        own = [line for line in lines_of(keyword) if "".join(each.text for each in line.pieces) not in said]
        pointer = Related("Its rules", (Link(rule.id, rule.name, "heading", source.authority),))
        house_rulings = dict.fromkeys((*rule.house_rulings, *keyword.house_rulings))
        printed[rule.id] = replace(rule, house_rulings=tuple(house_rulings))
        printed[keyword.id] = replace(
            with_lines(keyword, own or [TextLine((Piece(f"See rule {rule.number}."),))]),
            others=tuple(other for other in keyword.others if other.source.id != source.id),
            related=(pointer, *(each for each in keyword.related if each.label != "See also")),
        )
    return printed


def lines_of(article: Article) -> list[TextLine]:
    return [line for block in article.passage.blocks for line in block.lines]


def with_lines(article: Article, lines: Sequence[TextLine]) -> Article:
    return replace(article, passage=replace(article.passage, blocks=(Block(tuple(lines)),)))
