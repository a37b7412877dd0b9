"""The entries of a known document, as its reader finds them."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, takewhile

from judge import limits
from judge.importing.documents.lines import BULLET, ends_sentence, is_chatter
from judge.importing.known.items import DocumentItem, PlacedLine, placed_lines
from judge.importing.page_text import page_lines
from judge.model import Json, Source
from judge.packs.records import Pack, Record
from judge.store.layers import bundled_layers
from judge.text.checksums import checksum
from judge.text.decoding import check_filled_lines
from judge.text.names import fold
from judge.text.symbols import Symbols

DocumentReader = Callable[[Sequence[PlacedLine], str], Pack | None]

# A pack's files and our own pages have the documents' shape, but not their exact words.
_RESTATED = re.compile(r"^- (?:kind|source|slug): |\b(?:official|community), restated\b", re.I)
_GAME_WORD = re.compile(
    r"\b(?:dic?e|cards?|characters?|monsters?|players?|opponents?|abilit(?:y|ies)|effects?|damage|energy"
    r"|turns?|(?:attack|block|field|purchase|target|(?:re)?roll)(?:s|e?d|ing)?|KO|Deck|Zone|Pile|Step)\b"
)
# How many characters further an item may go than its layout says.
_DOUBT = 1_000
_MOST_LABELS = 10


def read_document(text: str, name: str, readers: Iterable[DocumentReader]) -> Pack | None:
    """The entries in `text`, or None if it is none of the documents. `name` is for messages."""
    texts, is_markup = page_lines(text, name)
    check_filled_lines(sum(map(bool, texts)), name)
    if any(map(_RESTATED.search, texts)):
        return None
    lines = placed_lines(texts, lambda number: name if is_markup else f"{name}:{number}")
    return next(filter(None, (read(lines, name) for read in readers)), None)


class ItemReading:
    """What has been read of one document so far."""

    def __init__(self, name: str, game: str) -> None:
        self._name, self._game, self._complete = name, game, True
        self._records: dict[tuple[str, str, str], Record] = {}
        self._warnings: list[str] = []

    def take(self, item: DocumentItem, record_of: Callable[[str], Record], ends_document: bool) -> None:
        """Adds the record that an item's text makes. The last may be cut, or have the page's footer in it.

        So it ends where it has its checksum. Without that, it counts only if it is of the kind that
        `ends_document`, and stops at the end of a sentence.
        """
        head, *others = item.lines
        if not item.last:
            return self.add(record_of(item.text), head)
        rules = _up_to_the_footer(item.text, record_of)
        texts = accumulate((line.gap + line.text for line in others), initial=head.text)
        near = takewhile(lambda text: len(text) < min(len(rules) + _DOUBT, limits.TEXT_CHARACTERS), texts)
        # A known text in fewer paragraphs would hide that one was added.
        whole = (text for text in near if ends_sentence(text) and text.count("\n") >= rules.count("\n"))
        if known := next(filter(self.is_known, map(record_of, whole)), None):
            return self.add(known, head)
        if ends_document and ends_sentence(rules) and record_of(rules).text:
            return self.add(record_of(rules), head)
        self._complete = False
        return self.leave_out(head, "it may be cut short")

    def add(self, record: Record, head: PlacedLine) -> None:
        key = (record.source, record.kind, fold(record.name or record.text))
        if not (key[2] and record.text):
            self.leave_out(head, "it has no name or no text")
        elif len(record.text) > limits.TEXT_CHARACTERS or len(record.name) > limits.NAME_CHARACTERS:
            self.leave_out(head, "it is too long to be an entry")
        elif self._records.setdefault(key, replace(record, exact=True, place=head.place)).text != record.text:
            self.leave_out(head, "its name comes twice, and the first text was taken")

    def leave_out(self, line: PlacedLine, reason: str) -> None:
        start = line.text if len(line.text) <= 50 else line.text[:50].rstrip() + "..."
        self._warnings.append(f'{line.place}: left out "{start}": {reason}.')

    def require(self, found: object, part: str) -> None:
        """Unless `found`, the file lacks `part` of the document."""
        if not found:
            self._complete = False
            self._warnings.append(
                f"{self._name} is only part of the document: it lacks {part}. Save it whole."
            )

    def has(self, source: str) -> bool:
        return any(record.source == source for record in self._records.values())

    def is_known(self, record: Record) -> bool:
        """Whether its words are those of any item of its source."""
        checksums, symbols = self._checksums
        return checksum(record.text, symbols) in " ".join(checksums.get(record.source, {}).values())

    def pack(self, dates: dict[str, str | None], is_marked: bool) -> Pack | None:
        """The result, with the date that each source states, or None if this is not the document.

        A file that `is_marked` has the document's own title or labels. Any other must have the exact
        words of two items, since a ruling may quote one.
        """
        records = tuple(self._records.values())
        if not records or not (is_marked or sum(map(self.is_known, records)) > 1):
            return None
        sources = tuple(Source(source, "", date) for source, date in dates.items() if self.has(source))
        return Pack(self._game, sources, records, warnings=tuple(self._warnings), complete=self._complete)

    @cached_property
    def _checksums(self) -> tuple[Json, Symbols]:
        settings = next((layer.pack.settings for layer in bundled_layers(self._game)), {})
        return settings.get("checksums", {}), Symbols(settings.get("symbols", {}))


def _up_to_the_footer(text: str, record_of: Callable[[str], Record]) -> str:
    """An item's first paragraph, and those after it that go on with a sentence or speak of the game."""
    for count, gap in enumerate(re.finditer(r"(?<=(.))\n+(?=(.*))", text)):
        last, following = gap.groups()
        is_rule = _GAME_WORD.search(following) and ends_sentence(following) and not is_chatter(following)
        is_listed = BULLET.match(following) and not following[0].isdigit()
        if is_rule or is_listed or last in ":," or following[0].islower():
            continue
        # Labels, or a question, stand before an item's own text.
        if count > _MOST_LABELS or record_of(text[: gap.start()]).text:
            return text[: gap.start()]
    return text
