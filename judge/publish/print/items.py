"""Articles made into a booklet's items: which wordings, warnings and cross-references go on paper."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import inf

from judge.model import CARD_RULING, CONFLICT_NOTE, Kind, Link, id_slug
from judge.publish.pages import Article, DiffRun, ShownWording
from judge.publish.print.booklet import Chapter, Item, Part, Pointer, Run, Style
from judge.publish.text import Block
from judge.text.names import fold
from judge.text.sentences import sentences

# A shorter note takes little more room than a mark that stands for it.
LONG_NOTE = 60

# The articles of a booklet, by id.
Printed = Mapping[str, Article]


class ItemMaker:
    """Makes the items of one chapter's `articles`, which point only to what is `printed`.

    The chapter's head gives the credit that `credited` of them share, and each long note that `noted` do.
    """

    def __init__(self, articles: Sequence[Article], printed: Printed, credited: int = 1, noted: float = inf):
        # A house ruling always gives its own credit.
        credits = Counter(_credit(article.passage) for article in articles if not article.house)
        notes = Counter(note for article in articles for note in _own_notes(article))
        self.printed = printed
        self.usual = next((credit for credit, count in credits.most_common(1) if count >= credited), "")
        self.shared = [note for note, count in notes.items() if count >= noted and len(note) >= LONG_NOTE]

    def headed(self, chapter: Chapter) -> Chapter:
        lede = f"Unless marked, each text is {self.usual}." if self.usual else ""
        notes = [Part("note", f"Note {number}.", note) for number, note in enumerate(self.shared, 1)]
        return replace(chapter, lede=lede, preface=notes)

    def full(self, article: Article) -> Item:
        """All of an article."""
        parts = [*self._in_force(article), *_comparison(article)]
        parts += (part for other in article.others for part in _other_wording(other, article.passage))
        if article.cards and not (article.about or is_untitled(article)):
            parts.append(Part("source", "Cards:", "; ".join(article.cards)))
        parts += self._cross_references(article, less=["Mentioned in"])
        aside = self._beside(article, article.code if article.kind == Kind.ERRATUM else article.event)
        title = "; ".join(article.cards) if is_untitled(article) else article.heading
        return Item(title, parts, article.id, aside, article.house)

    def brief(self, article: Article, with_changes: bool) -> Item:
        """The wording in force, and what other sources add. It has no id, as it may stand on many slips."""
        parts = [*self._in_force(article), *_additions(article)]
        if with_changes and article.printed and article.printed.diff:
            parts += _comparison(article)
        code = {Kind.ERRATUM.value: article.code, Kind.KEYWORD.value: article.number}.get(article.kind)
        aside = self._beside(article, code)
        return Item(article.title, parts, aside=aside and f"({aside})", house=article.house)

    def rule(self, article: Article, title: str, number: str) -> Item:
        """An entry that is found by its number. Its text cites other rules itself."""
        pointers = self._cross_references(article, less=["Mentioned in", "See also"])
        parts = [*self._in_force(article, blank=""), *_additions(article), *pointers]
        return Item(title, parts, article.id, house=article.house, number=number)

    def _in_force(self, article: Article, blank: str = "No text.") -> Iterator[Part]:
        """Its text, with all that it cannot be read without."""
        passage = article.passage
        if passage.superseded or article.replaced:
            yield Part("warning", passage.superseded or "An earlier erratum, which no longer holds.")
        if article.about:
            yield Part("note", "About:", pointers=[Pointer(link.name, link.id) for link in article.about])
        if not article.whole:
            yield Part("note", "Correction,", "which may not be the card’s whole text:")
        yield from paragraphs(passage.blocks)
        if blank and not passage.blocks:
            yield Part("note", text=blank)
        if _credit(passage) != self.usual:
            yield Part("source", f"{passage.label.capitalize()}.", passage.source.citation)
        # An erratum that corrects only a part is never merged with the card's text.
        if not article.whole:
            yield from _aside("In place of:", "", article.old)
        if article.printed and not article.whole:
            yield from _aside("The card’s text", "as the card list has it:", article.printed.blocks)
        for conflict in article.conflicts:
            account, *other_text = conflict.removeprefix(CONFLICT_NOTE).strip().split("\n")
            yield Part("warning", CONFLICT_NOTE, account)
            yield from (Part("text", text=line) for line in other_text if line.strip())
        if notes := [note for note in _own_notes(article) if note not in self.shared]:
            yield Part("note", "Note.", " ".join(notes))
        yield from self._pointing("note", "House ruling, not official", article.house_rulings)

    def _beside(self, article: Article, code: str | None) -> str:
        notes = [f"note {number}" for number, note in enumerate(self.shared, 1) if note in article.notes]
        return ", ".join([code, *notes] if code else notes)

    def _cross_references(self, article: Article, less: Collection[str]) -> Iterator[Part]:
        for related in (each for each in article.related if each.label not in less):
            ids = (link.id for link in related.links if not _needs_no_pointer(link, article))
            yield from self._pointing("source", related.label, ids)

    def _pointing(self, style: Style, label: str, ids: Iterable[str]) -> Iterator[Part]:
        articles = (self.printed[each] for each in dict.fromkeys(ids) if each in self.printed)
        if pointers := [Pointer(marked(article.heading, article), article.id) for article in articles]:
            yield Part(style, f"{label}:", pointers=pointers)


def is_untitled(article: Article) -> bool:
    """Such a ruling's name is only its opening words, so it goes by its cards."""
    return bool(article.cards) and id_slug(article.id).startswith(CARD_RULING)


def _credit(passage: ShownWording) -> str:
    return f"{passage.label}, from {passage.source.citation}"


def _own_notes(article: Article) -> list[str]:
    warned = (article.passage.superseded, *article.conflicts)
    return [note for note in dict.fromkeys(article.notes) if note not in warned]


def marked(name: str, article: Article) -> str:
    """A name that leads to `article`, with what a reader must know before following it."""
    marks = ", ".join(["house"] * article.house + [*article.marks])
    return f"{name} ({marks})" if marks else name


def paragraphs(blocks: Iterable[Block], style: Style = "text", depth: int = 0) -> Iterator[Part]:
    """A part for each line. A word that leads it is bold, but a rule's number would outshine the title."""
    for block in blocks:
        for line in block.lines:
            lead = line.lead or ""
            label, number = (lead, "") if lead.endswith(":") else ("", lead and f"{lead} ")
            runs = [Run(each.symbol, "symbol") if each.symbol else Run(each.text) for each in line.pieces]
            yield Part(style, label, number, runs, depth=depth)
        for place, item in enumerate(block.items, block.start or 0):
            first, *rest = list(paragraphs(item, style, depth + 1)) or [Part(style)]
            marker = "•" if block.start is None else f"{place}."
            yield replace(first, label=f"{marker} {first.label}".strip())
            yield from rest


def diff_parts(label: str, text: str, diff: Iterable[DiffRun]) -> list[Part]:
    """Symbols are spelled out, since a drawing cannot be struck through."""
    runs, before = [], "same"
    for change in diff:
        words = re.sub(r"\n\s+", "\n", "".join(piece.text for piece in change.pieces))
        space = words[: len(words) - len(words.lstrip())]
        if space or "same" not in (before, change.op):
            runs.append(Run(space or " "))
        runs.append(Run(words.lstrip(), "" if change.op == "same" else change.op))
        before = change.op
    return [Part("aside", label, text), Part("aside", runs=runs)]


def _needs_no_pointer(link: Link, article: Article) -> bool:
    """Nearly every text uses glossary terms. A rule that a text cites is found by its number."""
    is_cited = link.kind == Kind.RULE and link.name.partition(" ")[0] in article.passage.text
    if any(link.id == subject.id for subject in article.about):
        return True
    return (link.relation, link.kind) == ("uses", Kind.TERM) or (link.relation == "see" and is_cited)


def _aside(label: str, text: str, blocks: Sequence[Block]) -> list[Part]:
    return [Part("aside", label, text), *paragraphs(blocks, "aside")] if blocks else []


def _comparison(erratum: Article) -> list[Part]:
    """What a whole erratum replaced. An exact one that shows no change is the card list's own text."""
    card = erratum.printed
    if not erratum.whole:
        return []
    if card and card.diff:
        return diff_parts("What changed", f"from the card list’s text of {card.code}", card.diff)
    if card and not erratum.passage.exact:
        return _aside("For comparison:", f"the card list’s text of {card.code}", card.blocks)
    return _aside("The old text:", "", erratum.old)


def _other_wording(other: ShownWording, in_force: ShownWording) -> list[Part]:
    """One that only repeats the wording in force is cited, and not printed again."""
    if (other.text, other.label) == (in_force.text, in_force.label) and not other.superseded:
        return [Part("source", "Also in:", other.source.citation)]
    label = other.superseded or other.caution or "Another wording."
    return _aside(label, f"{other.label.capitalize()}. {other.source.citation}", other.blocks)


def _additions(article: Article) -> Iterator[Part]:
    """Each other source's wording, less the sentences that it shares with the one in force."""
    for account in article.accounts:
        said = set(map(fold, sentences(article.passage.text)))
        added = " ".join(sentence for sentence in sentences(account.text) if fold(sentence) not in said)
        yielding = ", which gives way to the above," if account.outranked else ""
        yield Part("note", f"Another source{yielding} adds:", f"{added} ({_credit(account)})")
