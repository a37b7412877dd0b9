"""A web page, however it was saved, parsed within limits and read as the lines that a browser shows."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from string import ascii_lowercase
from typing import TYPE_CHECKING

from judge import limits
from judge.errors import InputError
from judge.importing.documents.lines import Line
from judge.text.decoding import clean, decode

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

_MAIL = re.compile(r"(?:[\w-]+:.*\n(?:[ \t].*\n)*+){0,200}?content-type:", re.I)
_LONG_MAIL_HEADER = re.compile(r"^content-type:(?:.|\n[ \t]){2000}", re.I | re.M)
_MAIL_NESTING = re.compile("boundary=|message/", re.I)
_QUOTE_MARKS = re.compile(r"^(?:> ?)+", re.M)
_ESCAPED_TAG = re.compile(r"<\\/\w+>|</\w+>\\n")
_ESCAPES = re.compile(r'(?:\\(?:u[0-9a-fA-F]{4}|["\\/bfnrt]))++')
_PAGE_START = re.compile(r"\s*<(?:!doctype|!--|\?xml|html|head|body|meta|div|p|pre|h\d)\b", re.I)
_LINE_END_TAG = re.compile(r"(</(?:p|div|li|pre|h\d|td|body|html)\s*>|<br\s*/?>)", re.I)
_WHOLE_PAGE = re.compile(r"\s*(?:<!--.*?-->\s*)?<(?:!doctype|\?xml|html|head|body)\b", re.I | re.S)
_BARE_QUOTE = re.compile(r'(?<!\\)"')
_HEADING_END = re.compile(r"</h\d>", re.I)

# The classes are those of WordPress and phpBB.
_FURNITURE = (
    "head, nav, footer, aside, noscript, template, iframe, button, select, textarea, dialog, "
    "[role=navigation], [role=contentinfo], [role=complementary], [role=dialog], "
    "#footer, #page-footer, #sidebar, #comments, #respond, .comments-area, .site-footer, .sharedaddy, "
    ".screen-reader-text, .sr-only, .signature, .postprofile, .post-buttons, .back2top, .notice"
)

_TAG = re.compile(
    r"<(script|style)\b.*?(?:</\1|\Z)|<!--.*?(?:-->|\Z)|<(?P<end>/?)(?P<name>[a-z][\w-]*+)[^<>]*+>?",
    re.I | re.S,
)
_ATTRIBUTE = re.compile(r"""[^\s/=]+(?:="[^"]*+"?|='[^']*+'?)?""")
_NEVER_NESTED = re.compile(
    "area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr|p|li|option|td|th|tr"
)
# To an HTML parser, XHTML's `<iframe/>` is a frame that holds all the rest of the page.
_EMPTY_IN_XHTML = re.compile(r"<(?:iframe|script|textarea)\b[^<>]*+(?<=/)>", re.I)
_INSTEAD = "Paste the page's text into a plain text file and import that."

_PROMINENCE = {f"h{level}": 10 - level for level in range(1, 7)} | {"dt": 3, "summary": 3}
_PARAGRAPHS = re.compile("p|h[1-6]|pre|blockquote|article|section|main|header|figure|table|[uod]l|hr")
# A table's cells go one under another, as pages use tables for columns.
_BLOCKS = re.compile("div|li|t[rdh]|d[td]|form|center|details|summary|(?:fig)?caption|address|footer|nav")
_LIST_STYLE = re.compile(r"(?i)list-style(?:-type)?\s*:[^;}]*?\b(decimal|\w+er-(?:alpha|latin|roman))")
# The attribute in which an item of an ordered list is given its number or letter.
_MARKER = "judge-marker"
_STYLE_RULE = re.compile(r"(?:^|(?<=[{};]))([^{};]++)\{([^{}]*+)\}")
_MOST_LIST_STYLES = 100
_ROMAN_ONES = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


def page_lines(text: str, name: str) -> tuple[list[str], bool]:
    """Trimmed lines, blank ones too, and whether they are those of a web page."""
    content, is_markup = page_content(text, name)
    shown = text_of(page_body(content, name)) if is_markup else _QUOTE_MARKS.sub("", content)
    return [line.strip() for line in shown.split("\n")], is_markup


def page_body(markup: str, name: str) -> "LexborNode":
    """The page without its menus, footers and comments."""
    # A parser ignores the end of a heading whose opening tag was lost.
    page = parse_html(_HEADING_END.sub(r"\g<0><p></p>", markup), name)
    remove(page.css(_FURNITURE))
    return page


def page_content(text: str, name: str) -> tuple[str, bool]:
    """The HTML or the plain text that a file holds, and whether it is HTML."""
    text = clean(_mail_body(text, name) if _MAIL.match(text) else text)
    # A page's scripts may hold escaped tags too, but JSON would have escaped the page's quotation marks.
    if _ESCAPED_TAG.search(text) and not (_WHOLE_PAGE.match(text) and _BARE_QUOTE.search(text)):
        return clean(_ESCAPES.sub(lambda run: json.loads(f'"{run[0]}"'), text)), True
    return text, bool(_PAGE_START.match(text)) or len(_LINE_END_TAG.findall(text)) >= 3


def _mail_body(text: str, name: str) -> str:
    """The page inside a single-file web page (MHTML), or the body of a saved e-mail."""
    import email

    if len(_MAIL_NESTING.findall(text)) > limits.NESTING:
        raise _too_deep(name)
    if _LONG_MAIL_HEADER.search(text):
        return text
    for part in email.message_from_bytes(text.encode(errors="replace")).walk():
        body = part.get_payload(decode=True)
        if part.get_content_type() in ("text/html", "text/plain") and isinstance(body, bytes):
            return decode(body, name)
    return text


def parse_html(markup: str, name: str) -> "LexborNode":
    """The page's root, without its scripts, styles and drawings. `name` is for messages."""
    from selectolax.lexbor import LexborHTMLParser

    markup = _EMPTY_IN_XHTML.sub("", markup)
    _check_tags(markup, name)
    root = LexborHTMLParser(markup).root
    assert root, "An HTML parser makes a root for any text."
    if root.css_first(">".join("*" * 2 * limits.NESTING)):
        raise _too_deep(name)
    _number_lists(root)
    remove(root.css("script, style, svg"))
    return root


def remove(nodes: Iterable["LexborNode"]) -> None:
    """Take `nodes` out of their page. They are in the page's order, and may stand inside each other."""
    for node in reversed(list(nodes)):
        node.decompose()


def text_of(node: "LexborNode") -> str:
    return "".join(f"{line.text}\n" for line in lines_of(node))


def lines_of(node: "LexborNode") -> list[Line]:
    """The lines that a browser shows, with a blank one between paragraphs."""
    writer = _LineWriter()
    writer.add(node)
    return [replace(line, text=_tidy(line.text), lead=_tidy(line.lead)) for line in writer.lines]


def _tidy(text: str) -> str:
    return " ".join(clean(text).split())


class _LineWriter:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        # What comes before the next text: 1 line end or 2, and the marker of a list's item.
        self._line_ends, self._marker = 1, ""

    def add(self, node: "LexborNode", heading: int = 0, bold: bool = False, pre: bool = False) -> None:
        tag = node.tag or ""
        if tag == "-text":
            # A line that was broken after a hyphen is one word.
            text = re.sub(r"(?<=\w-)\n(?=\w)", "", node.text_content or "")
            for index, piece in enumerate(text.split("\n") if pre else [text]):
                if index:
                    self._break()
                self._write(piece, heading, bold)
            return
        if tag == "br":
            self._break()
        line_ends = 2 if _PARAGRAPHS.fullmatch(tag) else 1 if _BLOCKS.fullmatch(tag) else 0
        self._line_ends = max(self._line_ends, line_ends)
        if tag == "li":
            self._marker = node.attrs.get(_MARKER) or "• "
        inside = _PROMINENCE.get(tag, heading), bold or tag in ("b", "strong"), pre or tag == "pre"
        for child in node.iter(include_text=True):
            self.add(child, *inside)
        if tag == "li":
            self._marker = ""
        self._line_ends = max(self._line_ends, line_ends)

    def _break(self) -> None:
        if self._line_ends:
            self.lines.append(Line(""))
        self._line_ends = max(self._line_ends, 1)

    def _write(self, text: str, heading: int, bold: bool) -> None:
        if self._line_ends:
            if not text.strip():
                return
            if self._line_ends > 1 and self.lines and self.lines[-1].text:
                self.lines.append(Line(""))
            self.lines.append(Line(self._marker, heading=heading, declared=heading > 0))
            self._line_ends, self._marker = 0, ""
        line = self.lines[-1]
        leads = bold and not line.text[len(line.lead) :].strip("•0123456789.) \n")
        self.lines[-1] = replace(line, text=line.text + text, lead=line.text + text if leads else line.lead)


def _number_lists(root: "LexborNode") -> None:
    """Gives each item of an ordered list its marker, such as `b. `. The text may refer to "option b"."""
    for node, style in _list_styles(root):
        letter = "1" if style == "decimal" else "i" if "roman" in style else "a"
        node.attrs["type"] = letter.upper() if "upper" in style else letter
    for ordered_list in root.css("ol"):
        items = [child for child in ordered_list.iter() if child.tag == "li"]
        step = -1 if "reversed" in ordered_list.attributes else 1
        number = _whole_number(ordered_list, "start", len(items) if step < 0 else 1)
        for item in items:
            number = _whole_number(item, "value", number)
            list_type = item.attrs.get("type") or ordered_list.attrs.get("type") or "1"
            item.attrs[_MARKER] = f"{_numeral(number, list_type)}. "
            number += step


def _list_styles(root: "LexborNode") -> Iterator[tuple["LexborNode", str]]:
    """What the page's own style sheets say, and then its `style` attributes. Of two, the later holds."""
    from selectolax.lexbor import SelectolaxError

    rules = (rule for sheet in root.css("style") for rule in _STYLE_RULE.findall(sheet.text()))
    styled = ((selector, found) for selector, body in rules if (found := _LIST_STYLE.search(body)))
    for selector, style in islice(styled, _MOST_LIST_STYLES):
        with suppress(SelectolaxError):
            yield from ((node, style[1].lower()) for node in root.css(selector.rpartition("*/")[2].strip()))
    for node in root.css("ol[style], li[style]"):
        if found := _LIST_STYLE.search(node.attrs["style"] or ""):
            yield node, found[1].lower()


def _whole_number(node: "LexborNode", attribute: str, default: int) -> int:
    value = (node.attributes.get(attribute) or "").strip()
    return int(value[:6]) if value.isdecimal() else default


def _numeral(number: int, list_type: str) -> str:
    numeral = str(number)
    if list_type in ("a", "A") and 0 < number <= 26 * 27:
        rounds, letter = divmod(number - 1, 26)
        numeral = ["", *ascii_lowercase][rounds] + ascii_lowercase[letter]
    elif list_type in ("i", "I") and 0 < number < 40:
        numeral = "x" * (number // 10) + _ROMAN_ONES[number % 10]
    return numeral.upper() if list_type.isupper() else numeral


def _check_tags(markup: str, name: str) -> None:
    """Refuse before parsing, whose time grows with the square of the depth and of a tag's attributes."""
    if markup.count("<") > limits.TAGS:
        raise InputError(f"{name} is over the limit of {limits.TAGS:,} tags. {_INSTEAD}")
    open_tags: Counter[str] = Counter()
    depth = 0
    for match in (match for match in _TAG.finditer(markup) if match["name"]):
        if len(match[0]) > limits.ATTRIBUTES and len(_ATTRIBUTE.findall(match[0])) > limits.ATTRIBUTES:
            raise InputError(f"{name} has a tag with more than {limits.ATTRIBUTES:,} attributes. {_INSTEAD}")
        tag, step = match["name"].lower(), -1 if match["end"] else 1
        is_empty = _NEVER_NESTED.fullmatch(tag) or (open_tags["svg"] and match[0].endswith("/>"))
        if open_tags[tag] + step >= 0 and not is_empty:
            open_tags[tag] += step
            depth += step
        if depth > limits.NESTING:
            raise _too_deep(name)


def _too_deep(name: str) -> InputError:
    return InputError(f"{name} is nested deeper than the limit of {limits.NESTING} levels. {_INSTEAD}")
