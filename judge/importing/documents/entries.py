"""A document's parts as records, each short enough to read at a table, with a name and a slug of its own."""

import math
import re
from collections import Counter
from collections.abc import Iterator

from judge import limits
from judge.importing.documents.lines import SEE_ALSO, Line, ends_sentence
from judge.importing.documents.outline import OutlinePart
from judge.importing.documents.questions import ANSWER
from judge.model import DEFINITIONS, Json, Kind
from judge.packs.entries import short_slug
from judge.packs.records import Record
from judge.text.names import fold, slugify, without_parameter, without_qualifier

# About what a phone shows at once. A rule is cited whole, so only one of several pages is divided.
SECTION_CHARACTERS = 1_500
_LONGEST_TEXT = limits.TEXT_CHARACTERS // 2
_MOST_CHARACTERS: dict[str, int] = {Kind.SECTION: SECTION_CHARACTERS, Kind.KEYWORD: _LONGEST_TEXT}
_RULE_CHARACTERS = 10_000
_NAME_CHARACTERS = 120
_SLUG_CHARACTERS = 60
# Rulings are named by this, so their ids would change with it.
_SENTENCE_GAP = re.compile(r"(?<=[.!?])\s+(?=[A-Z“\"(])")
# The kinds that make up a book's outline. The others are found by name, and stand under nothing.
_OUTLINED = (Kind.RULE, Kind.SECTION, Kind.RULING)


class Entries:
    """The records of one book, and in `unused` its headings that have neither text nor entries under them."""

    def __init__(self, book: OutlinePart, source: str) -> None:
        self.records: list[Record] = []
        self.unused: list[Line] = []
        self._source, self._title = source, _title_of(book)
        self._uses: Counter[tuple[str, str]] = Counter()
        self._references: dict[OutlinePart | None, str] = {}
        named = (part for part in book.walk() if part.title and part.paragraphs and part.kind != Kind.RULE)
        self._titles = {fold(name): p.title for p in named for name in (p.title, *_other_names(p))}
        for part in book.walk():
            texts, see = self._without_links(part.paragraphs)
            is_cited = part.number or (part.title and _heads_others(part) and part is not self._title)
            if texts or (is_cited and part.kind in _OUTLINED):
                self._add(part, texts or [Line(part.title or part.number, part.page)], {"see": see})
            elif part.title and part.kind != Kind.CARD:
                self.unused.append(Line(part.title, part.page))

    def _add(self, part: OutlinePart, texts: list[Line], fields: Json) -> None:
        kind, name = part.kind, f"{part.number} {part.title}".strip()
        parent = self._references.get(part.parent) if kind in _OUTLINED else None
        fields |= part.details | {"number": part.number or None, "parent": parent}
        if kind in DEFINITIONS:
            name, fields["also"] = part.title, _other_names(part)
        elif kind == Kind.RULING and not part.title:
            kind, name, texts = _answered(texts)
        if kind == Kind.RULING and part.parent and part.parent.kind in DEFINITIONS:
            fields["about"] = (part.parent.title,)
        name = _shortened(name) if fold(name) else "Opening"
        first, *rest = _pieces(texts, _MOST_CHARACTERS.get(kind, _RULE_CHARACTERS))
        reference = self._record(kind, name, first.text, fields | {"page": part.page or first.page})
        if kind in _OUTLINED and part is not self._title:
            self._references[part] = reference
        for count, piece in enumerate(rest, 2):
            place = {"parent": parent if kind == Kind.SECTION else reference, "page": piece.page}
            self._record(Kind.SECTION, f"{name} (part {count})", piece.text, place)

    def _without_links(self, paragraphs: list[Line]) -> tuple[list[Line], tuple[str, ...]]:
        """A "See also" line becomes links. It stays in the text too if that is all, or a name is unknown."""
        kept: list[Line] = []
        see: list[str] = []
        for paragraph in paragraphs:
            line = SEE_ALSO.match(paragraph.text)
            titles = [self._titles.get(fold(name)) for name in re.split("[,;]", line[1])] if line else [None]
            see += map(_shortened, filter(None, titles))
            kept += [] if all(titles) else [paragraph]
        return [each for each in kept or paragraphs if each.text], tuple(dict.fromkeys(see))

    def _record(self, kind: str, name: str, text: str, fields: Json) -> str:
        named = short_slug(f"{name} {fields.get('code', '')}")[:_SLUG_CHARACTERS].strip("-")
        slug = slugify(fields["number"]) if kind == Kind.RULE else named
        # An erratum to a part of a card is an entry of its own, and no wording of one to the whole card.
        slug += "" if fields.get("whole", True) else "-change"
        while (kind, slug) in self._uses:
            self._uses[kind, slug] += 1
            # After a rule's number, another figure would be taken for a subrule.
            slug += f"{'-again' if kind == Kind.RULE else ''}-{self._uses[kind, slug]}"
        self._uses[kind, slug] = 1
        self.records.append(Record(kind, name, text, self._source, slug, exact=True, **fields))
        return self.records[-1].reference


def _heads_others(part: OutlinePart) -> bool:
    return any(child.paragraphs or _heads_others(child) for child in part.children if child.kind in _OUTLINED)


def _title_of(book: OutlinePart) -> OutlinePart | None:
    """A first heading that nearly the whole book stands under is its title, which no entry need repeat."""
    title = next(iter(book.subheadings), book)
    filled = [part for part in book.walk() if part.kind in _OUTLINED and part.paragraphs]
    outside = sum(title not in part.lineage for part in filled)
    return None if title.number or outside * 10 > len(filled) - (title in filled) else title


def _other_names(part: OutlinePart) -> tuple[str, ...]:
    """`Control, Controller` is found by either word, and `Range X` without its parameter."""
    names = []
    for title in (part.title, *part.details.get("also", ())):
        names += [title, *without_qualifier(title).split(", "), without_parameter(title)]
    return tuple(name for name in dict.fromkeys(names) if fold(name) not in ("", fold(part.title)))


def _answered(paragraphs: list[Line]) -> tuple[str, str, list[Line]]:
    """A question's kind, name and text. A long one is named by the sentence that asks, if that is long."""
    texts = [each.text for each in paragraphs]
    start = next((index for index in range(1, len(texts)) if ANSWER.match(texts[index])), 1)
    question, answer = "\n".join(texts[:start]).strip(), "\n".join(texts[start:])
    if label := ANSWER.match(answer):
        answer = answer[label.end() :]
    name = " ".join(question.split())
    asked = next((sentence for sentence in _SENTENCE_GAP.split(name) if sentence.endswith("?")), "")
    name = asked if len(name) > _NAME_CHARACTERS and len(asked) > 40 else name
    ruling = Line(f"Question: {question}\nAnswer: {answer}", paragraphs[0].page)
    return (Kind.RULING, name, [ruling]) if answer else (Kind.SECTION, name, paragraphs)


def _shortened(name: str) -> str:
    return name if len(name) <= _NAME_CHARACTERS else name[:_NAME_CHARACTERS].rsplit(" ", 1)[0] + "…"


def _units(text: str, most: int) -> Iterator[str]:
    """A paragraph whole, or else its sentences. Only one that no entry could hold is cut."""
    for unit in _SENTENCE_GAP.split(text) if len(text) > most else [text]:
        yield from (unit[start : start + _LONGEST_TEXT] for start in range(0, len(unit), _LONGEST_TEXT))


def _pieces(paragraphs: list[Line], most: int) -> Iterator[Line]:
    """`paragraphs` in even pieces. A lead-in stays with what it introduces."""
    total = sum(len(each.text) + 1 for each in paragraphs)
    target = total / math.ceil(total / most)
    piece, page = "", paragraphs[0].page
    for paragraph in paragraphs:
        for index, text in enumerate(_units(paragraph.text, most)):
            is_full = len(piece) + len(text) / 2 > target and ends_sentence(piece)
            if piece and (is_full or len(piece) + len(text) > most * 4 // 3):
                yield Line(piece.lstrip(), page)
                piece, page = "", paragraph.page
            piece += (" " if index else "\n") + text
    yield Line(piece.lstrip(), page)
