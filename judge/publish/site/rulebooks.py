"""A game's rulebooks, cut into the pages that their rules share."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.model import Kind, without_game
from judge.publish.pages import Article, Reference
from judge.publish.site.additions import Anchor

_KINDS = (Kind.RULE, Kind.SECTION)
# A heading with more entries than this below it hands them out to pages of their own, unless those pages
# would have fewer than `_FEWEST` entries on average.
_MOST, _FEWEST = 60, 6


class RulebookChapter(NamedTuple):
    """One page. `tops` are its one heading, or a run of rules that have no heading."""

    path: str
    title: str
    tops: Sequence[Article]
    subchapters: list["RulebookChapter"]


class Rulebooks:
    """`books` has each one's outermost chapters by its newest source, and `chapters` all, in order.

    `anchors` says where each rule and section is read. A ruling or term in a book keeps its own page.
    """

    def __init__(self, reference: Reference) -> None:
        self._articles = reference.articles
        self.chapters: list[RulebookChapter] = []
        self.anchors: dict[str, Anchor] = {}
        tops = defaultdict(list)
        for article in (self._articles[entry] for entry in reference.order):
            source = article.passage.source
            is_top = article.kind in _KINDS and not (article.headings or article.house)
            # A pack's entry that is only of the kind `rule`, with no number or heading, is in no book.
            if is_top and (article.number or article.children or source.is_document):
                tops[source.id].append(article)
        self.books = {
            max((top.passage.source for top in own), key=lambda source: source.date or ""): chapters
            for own in tops.values()
            if (chapters := [self._add_chapter(run) for run in self._runs(own)])
        }

    def children(self, article: Article) -> list[Article]:
        return [self._articles[child.id] for child in article.children if child.id in self._articles]

    def _all_under(self, tops: Sequence[Article]) -> list[Article]:
        return [each for top in tops for each in (top, *self._all_under(self.children(top)))]

    def _runs(self, tops: Sequence[Article]) -> Iterator[list[Article]]:
        """Short entries share a page where they have no titles to list, or are too many to list."""
        run: list[Article] = []
        for top in tops:
            is_listed = top.is_titled and len(tops) <= 2 * _MOST
            is_alone = is_listed or len(self._all_under([top])) > _MOST // 2
            if run and (is_alone or len(self._all_under(run)) >= _MOST):
                yield run
                run = []
            if is_alone:
                yield [top]
            else:
                run.append(top)
        if run:
            yield run

    def _add_chapter(self, tops: Sequence[Article]) -> RulebookChapter:
        first, held = tops[0], self._all_under(tops)
        title = f"{first.name} to {tops[-1].name}" if tops[1:] else first.name
        self.chapters.append(chapter := RulebookChapter(first.id, title, tops, []))
        # The kind is in an anchor because a section and a rule may share a slug.
        for rule in (each.id for each in held if each.kind in _KINDS):
            self.anchors[rule] = Anchor(first.id, without_game(rule).replace("/", "-"))
        if not tops[1:]:
            self.anchors[first.id] = Anchor(first.id)
            headings = [each for each in self.children(first) if each.children and each.kind in _KINDS]
            if len(held) > _MOST and len(self._all_under(headings)) >= _FEWEST * len(headings):
                chapter.subchapters.extend(self._add_chapter([heading]) for heading in headings)
        return chapter
