"""What a PDF's type and spacing say: where a paragraph starts, and which rows are headings."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from judge.importing.documents.lines import BULLET, GUESSED, LABEL, Line, ends_sentence, looks_like_title
from judge.importing.documents.pdf.layout import TextBlock
from judge.importing.documents.pdf.pages import Row, Style

_LARGER = 1.12
_HEADING_CHARACTERS = 110
_NUMBER = re.compile(r"\A\[?\d+(?:\.\w+)*[.\])]? ")


class Typesetting:
    """The type and the leading of a document's ordinary text, against which its rows are judged."""

    def __init__(self, blocks: Sequence[TextBlock]) -> None:
        lengths: Counter[Style] = Counter()
        leadings: dict[float, Counter[int]] = defaultdict(Counter)
        for block in blocks:
            for row in block.rows:
                lengths[row.style] += len(row.text) * (1 if row.style.bold or row.style.italic else 3)
            for above, row in pairwise(block.rows):
                leadings[row.size][round(row.baseline - above.baseline)] += 1 + 9 * row.text[0].islower()
        self.body = max(lengths, key=lengths.__getitem__)
        self._leadings = {size: max(found, key=found.__getitem__) for size, found in leadings.items()}

    def lines(self, blocks: Sequence[TextBlock]) -> Iterator[Line]:
        placed = [(row, block) for block in blocks for row in block.rows]
        paragraphs = [[row] for row, _ in placed[:1]]
        for (_, before), (row, block) in pairwise(placed):
            if self._starts(paragraphs[-1], before, row, block):
                paragraphs.append([])
            paragraphs[-1].append(row)
        for rows in paragraphs:
            heading = self._prominence(rows)
            for row in rows:
                yield Line(row.text.strip(), row.page, row is rows[0], heading, self._lead(row).strip())

    def _starts(self, paragraph: Sequence[Row], before: TextBlock, row: Row, block: TextBlock) -> bool:
        above = paragraph[-1]
        finished = ends_sentence(above.text) or above.text.endswith(":")
        may_be_listed = finished or not row.text[0].isalnum() or BULLET.match(paragraph[0].text)
        if (may_be_listed and BULLET.match(row.text)) or LABEL.match(row.text) or not above.has_size_of(row):
            return True
        if not finished and row.text[0].islower():
            return False
        restyled = above.runs[-1][1] != row.runs[0][1]
        if restyled and ((finished and self._lead(row)) or self._lead(above) == above.text):
            return True
        word = (row.right - row.left) * (len(row.text.partition(" ")[0]) + 1) / len(row.text)
        has_room = before.right - above.right > word + above.size * (0.5 if finished else 3)
        if block is not before:
            return finished or has_room or restyled or len(before.rows) == 1
        spaced = row.baseline - above.baseline > self._leadings[row.size] + max(1.5, row.size / 6)
        indented = finished and len(paragraph) > 1 and abs(row.left - above.left) > row.size / 2
        return not self._is_large(row.style) and (spaced or has_room or indented)

    def _prominence(self, rows: Sequence[Row]) -> int:
        style, title = rows[0].style, _NUMBER.sub("", " ".join(row.text for row in rows))
        if len(title) > _HEADING_CHARACTERS or not re.search(r"[^\W\d]{2}", title):
            return 0
        if all(self._is_large(row.style) for row in rows):
            is_heading = not title.endswith((".", ",")) and ". " not in title[9:]
        else:
            set_off = all(self._lead(row) == row.text for row in rows) and (style.bold or not style.italic)
            is_named = looks_like_title(title.removesuffix(":")) and style.size >= self.body.size * 0.9
            is_heading = is_named and (set_off or title.isupper())
        return GUESSED + 4 * round(style.size) + 2 * style.bold + title.isupper() if is_heading else 0

    def _is_large(self, style: Style) -> bool:
        return style.size >= self.body.size * _LARGER

    def _lead(self, row: Row) -> str:
        """The opening words that are not in ordinary type. A number or a bullet before them may be."""
        (first, _), *rest = row.runs
        is_marker = rest and (len(first) == 1 or _NUMBER.fullmatch(f"{first} "))
        marker, rest = (first, rest) if is_marker else ("", list(row.runs))
        runs = takewhile(lambda run: run[1][1:] != self.body[1:] or self._is_large(run[1]), rest)
        lead = "".join(text for text, _ in runs)
        return marker + lead if lead else ""
