"""The documents that a game's package reads by their layout, and that its pack knows by checksums.

Their lines make items, however they were wrapped, and the items make records. The checksums then say whether
the file is a true copy.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, dropwhile, pairwise, takewhile
from typing import NamedTuple

from judge import limits
from judge.errors import InputError
from judge.importing.documents.lines import BULLET, Line, ends_sentence, is_chatter, looks_like_title
from judge.importing.documents.wrapping import plain_lines
from judge.importing.html import page_lines
from judge.model import Json, Source
from judge.packs.records import Pack, Record
from judge.store.derived.drafts import Game
from judge.store.layers import bundled_layers
from judge.text.checksums import checksum
from judge.text.decoding import check_filled_lines
from judge.text.names import fold
from judge.text.plain import cut_list
from judge.text.symbols import Symbols

# A pack's files and our own pages have the documents' shape, but not their exact words.
_RESTATED = re.compile(r"^- (?:kind|source|slug): |\b(?:official|community), restated\b", re.I)
_GAME_WORD = re.compile(
    r"\b(?:dic?e|cards?|characters?|monsters?|players?|opponents?|abilit(?:y|ies)|effects?|damage|energy"
    r"|turns?|(?:attack|block|field|purchase|target|(?:re)?roll)(?:s|e?d|ing)?|KO|Deck|Zone|Pile|Step)\b"
)
# How many characters further an item may go than its layout says.
_DOUBT = 1_000
_LONGEST_LABEL = 130
_MOST_LABELS = 10
_MOST_NAMES = 150
_LACKS = "{} is only part of the document: it lacks {}. Save it whole."


class PlacedLine(NamedTuple):
    """`gap` joins it to the line before: line ends between paragraphs, and else a space or nothing."""

    text: str
    place: str
    gap: str


DocumentReader = Callable[[Sequence[PlacedLine], str], Pack | None]


class DocumentItem(NamedTuple):
    """The lines from one heading or label up to the next. Nothing marks the end of the `last`."""

    lines: Sequence[PlacedLine]
    last: bool = False

    @property
    def text(self) -> str:
        return "".join(line.gap + line.text for line in self.lines).strip()


def split_items(lines: Sequence[PlacedLine], is_head: Callable[[str], object]) -> list[DocumentItem]:
    """A line that a wrapped sentence runs on to heads nothing, whatever it starts with."""
    starts = [
        index
        for index, line in enumerate(lines)
        if is_head(line.text) and ("\n" in line.gap or _may_end_item(lines[index - 1].text))
    ]
    return [
        DocumentItem(lines[start:end], end == len(lines)) for start, end in pairwise([*starts, len(lines)])
    ]


def _may_end_item(text: str) -> bool:
    return ends_sentence(text) or text.endswith((")", ":")) or looks_like_title(text)


def up_to_a_title(items: Sequence[DocumentItem]) -> list[DocumentItem]:
    """A list ends at a title, such as a menu's or "2 Comments". What follows is the page around it."""
    for count, item in enumerate(items):
        if any(len(text) > 1 and looks_like_title(text) for text in item.text.split("\n")[1:]):
            return [*items[:count], DocumentItem(item.lines, last=True)]
    return list(items)


def prose_of(lines: Sequence[PlacedLine]) -> list[str]:
    """The paragraphs, from the first that is no title or name."""
    return list(dropwhile(looks_like_title, re.split("\n+", DocumentItem(lines).text)))


def read_document(text: str, name: str, readers: Sequence[DocumentReader]) -> Pack | None:
    """The entries in `text`, or None if it is none of the documents. `name` is for messages."""
    texts, is_markup = page_lines(text, name)
    check_filled_lines(sum(map(bool, texts)), name)
    if any(map(_RESTATED.search, texts)):
        return None
    numbers = [number for number, text in enumerate(texts, 1) if text]
    spacing = min((number - before for before, number in pairwise(numbers)), default=1)
    lines: list[PlacedLine] = []
    for line, (before, number) in zip(plain_lines(texts), pairwise([0, *numbers]), strict=True):
        if lines and _runs_on(lines[-1].text, line):
            gap = "" if re.fullmatch(r"\w-", lines[-1].text[-2:]) else " "
        else:
            gap = "\n\n" if number - before > spacing else "\n"
        lines.append(PlacedLine(line.text, name if is_markup else f"{name}:{number}", gap))
    return next(filter(None, (read(lines, name) for read in readers)), None)


def _runs_on(before: str, line: Line) -> bool:
    if ends_sentence(before) or before.endswith((":", ")")):
        return not line.starts and not is_chatter(line.text)
    is_list = BULLET.match(before) or BULLET.match(line.text)
    is_broken = line.text[0].islower() or len(before) > _LONGEST_LABEL
    return not line.starts or before == "•" or (is_broken and not is_list)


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
            self._warnings.append(_LACKS.format(self._name, part))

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


def verified(name: str, pack: Pack, game: Game, force: bool) -> Pack:
    """`pack` as it may be taken, or a refusal. A download from its own address may be a new edition."""
    differing = [record for record in pack.records if not game.has_checksum(record)]
    # A later date would put the same words above newer rulings, and drop those that the file lacks.
    known = {source: game.settings["sources"][source.id].get("date") for source in pack.sources}
    dates = [
        f"the date of {own.title} ({own.date}, not {date})" for own, date in known.items() if own.date != date
    ]
    checksums = game.settings.get("checksums", {})
    items = {(source.id, reference) for source in pack.sources for reference in checksums.get(source.id, ())}
    if pack.complete and not dates and (lacking := items - {(r.source, r.reference) for r in pack.records}):
        pack = _warned(replace(pack, complete=False), _LACKS.format(name, f"{len(lacking)} of its items"))
    if not (listed := cut_list([*dates, *(record.name for record in differing)], _MOST_NAMES)):
        return pack
    if pack.downloaded:
        return _warned(pack, f"Its own address now differs from the copy that judge knows, in: {listed}.")
    if force:
        return _warned(pack, f"It is cited as the user's copy, since it differs in: {listed}.")
    # A part of the document is true but for the items at its two ends.
    true = tuple(record for record in pack.records if record not in differing)
    if true and not (dates or pack.complete or any(each in pack.records[1:-1] for each in differing)):
        return _warned(replace(pack, records=true), f"Left out, as it may be cut short: {listed}.")
    raise InputError(
        f'{name} is laid out like "{pack.sources[0].title}", but differs from the known copy in: {listed}. '
        "Nothing was changed. `judge update` takes a new edition from its own address. If you know this copy "
        "to be true, add --force. If it is another document, give it a --title and an --authority."
    )


def _warned(pack: Pack, warning: str) -> Pack:
    return replace(pack, warnings=(*pack.warnings, warning))
