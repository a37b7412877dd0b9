"""An entry's text as blocks of plain, linked and symbol pieces, for any output to set."""

import re
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from judge.card import FLIP_DIVIDER
from judge.model import Kind
from judge.text.cited_rules import cited_rules
from judge.text.mentions import Mentions
from judge.text.plain import printable
from judge.text.symbols import Symbols

# Paragraphs and lists are all the Markdown there is: no HTML, emphasis, images or addresses.
_MARKDOWN = MarkdownIt("zero", {"html": False}).enable("list").disable("inline")
# A line may open with a burst or a bonus, which the parser must not take for a bullet. The stand-ins
# are control characters, which `printable` has already removed.
_HIDE, _SHOW = str.maketrans("*+", "\x01\x02"), str.maketrans("\x01\x02", "*+")
_DEEPEST = 12
_LEAD = re.compile(r"(Question|Answer|Example|Global|Other side):\s*")
_BLANK_LINE = re.compile(r"\n[ \t]*\n")


@dataclass(frozen=True)
class Piece:
    """A run of text. `link` is an entry's id; `symbol` is a symbol's name, and then `text` is `(Bolt)`."""

    text: str
    link: str | None = None
    symbol: str | None = None


@dataclass(frozen=True)
class TextLine:
    """Pieces up to a line break. `lead` is an opening label to set apart, such as `Question:`."""

    pieces: tuple[Piece, ...]
    lead: str | None = None


@dataclass(frozen=True)
class Block:
    """A paragraph, which has `lines`, or a list, which has `items` and is numbered if it has a `start`."""

    lines: tuple[TextLine, ...] = ()
    items: tuple[tuple["Block", ...], ...] = ()
    start: int | None = None


def with_sides_named(text: str, kind: str) -> str:
    """A line of dashes parts the two sides of a card. In any other entry it is only what was typed."""
    is_card_text = kind in (Kind.CARD, Kind.ERRATUM)
    return text.replace(f"\n{FLIP_DIVIDER}\n", "\nOther side:\n") if is_card_text else text


@dataclass(frozen=True)
class Typesetter:
    """Sets one game's texts. Only the entries in `linkable` are linked, each at its first mention.

    `cited` has the ids of rules by the numbers that the texts may give. A line that opens with a rule
    under `number`, as those of a rulebook's keyword do, has that rule's number as its lead.
    """

    table: Symbols
    mentions: Mentions
    linkable: Container[str]
    cited: Mapping[str, str] | None = None
    number: str | None = None

    def blocks(self, text: str, markdown: bool = False, own: str = "") -> tuple[Block, ...]:
        """`text` as blocks. It does not link to `own`, the entry that it belongs to."""
        text, linked = printable(text), {own}
        if markdown:
            tokens = _MARKDOWN.parse(text.translate(_HIDE))
            # The parser drops what is nested too deeply.
            if all(token.level < _DEEPEST for token in tokens):
                return tuple(self._children(SyntaxTreeNode(tokens), linked))
        return tuple(self._paragraph(part, linked) for part in _BLANK_LINE.split(text) if part.strip())

    def symbols(self, text: str) -> tuple[Piece, ...]:
        """`text` with its symbols picked out, and no links."""
        return tuple(Piece(piece, symbol=name) for piece, name in self.table.split(text))

    def _children(self, parent: SyntaxTreeNode, linked: set[str]) -> Iterator[Block]:
        for node in parent.children:
            if node.type == "paragraph":
                yield self._paragraph(node.children[0].content.translate(_SHOW), linked)
            else:
                start = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
                yield Block((), tuple(tuple(self._children(item, linked)) for item in node.children), start)

    def _paragraph(self, text: str, linked: set[str]) -> Block:
        return Block(tuple(self._line(line.strip(), linked) for line in text.split("\n") if line.strip()))

    def _line(self, text: str, linked: set[str]) -> TextLine:
        numbered = self.number and re.match(rf"{re.escape(self.number)}[.\w]*\w\.?\s+", text)
        lead = _LEAD.match(text) or numbered
        pieces: list[Piece] = []
        for run, symbol in self.table.split(text[lead.end() :] if lead else text):
            pieces += [Piece(run, None, symbol)] if symbol or not self.linkable else self._linked(run, linked)
        return TextLine(tuple(piece for piece in pieces if piece.text), lead[0].strip() if lead else None)

    def _linked(self, text: str, linked: set[str]) -> Iterator[Piece]:
        position, cited = 0, self.cited or {}
        numbers = cited_rules(text) if cited else ()
        rules = [(start, end, cited[key]) for start, end, key in numbers if key in cited]
        for start, end, target in sorted([*self.mentions.find(text), *rules]):
            if start >= position and target in self.linkable and target not in linked:
                linked.add(target)
                yield from (Piece(text[position:start]), Piece(text[start:end], link=target))
                position = end
        yield Piece(text[position:])
