"""Web pages, Markdown and MDX as lines, with the headings and bold lead-ins that their markup states."""

import re
from dataclasses import replace
from html import escape
from itertools import pairwise
from typing import TYPE_CHECKING

from judge.importing.documents.cards import TEXT_LABEL
from judge.importing.documents.lines import GUESSED, Book, Line, looks_like_title
from judge.importing.documents.wrapping import plain_lines
from judge.importing.html import lines_of, page_body, page_content, page_lines, parse_html, remove, text_of
from judge.importing.tables.columns import COLUMNS, NEW_TEXTS
from judge.packs.cards.table import USUAL
from judge.text.decoding import check_filled_lines, clean
from judge.text.names import fold
from judge.text.tables import column_for

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

# Beside a heading, many sites put a link to it, as a sign or an icon.
_ANCHORS = ", ".join(f'h{level} a[href^="#"]' for level in range(1, 7))

_UNDERLINE = re.compile(r"([=~_*#-])(?: ?\1){2,}")
_MARKDOWN = re.compile(r"^(?:#{1,6} \S|(?:[-*] )?\*\*[^*\n]+\*\*)", re.M)
_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n|[ -].*\n)+?---\n")
_TITLE = re.compile(r"""^title: *(["']?)(.+)\1$""", re.M)
_INDENTED_RULE = re.compile(r"^[ \t]*(?:[-*+] )?(?=\**\d+\.\w)", re.M)
_HEADING_ID = re.compile(r" [\[{]#[\w-]+[\]}]$", re.M)
# Converters of PDFs write "**1.1. **Text", which Markdown does not take for bold.
_LOOSE_BOLD = re.compile(r"^(\*\*[^*\n]*[^*\s]) +\*\*", re.M)
_LIST_NUMBER = re.compile(r"^([ \t]*\d+)([.)])(?= )", re.M)

_MDX_CODE = re.compile(r"^(?:import .+ from ['\"].+|export (?:const|default) .+)$|\{/\*.*?\*/\}", re.M)
_COMPONENT = re.compile(r"""<(/?)([A-Z][a-z][\w.]*+)((?:"[^"\n]*+"|[^<>"])*+)>""")
_PROPERTY = re.compile(r"""(\w+)=(?:"([^"]*)"|'([^']*)'|\{["']?([^{}"']*)["']?\})""")


def read_text(text: str, name: str) -> Book:
    """A web page, Markdown or plain text."""
    content, is_markup = page_content(text, name)
    if name.lower().endswith((".md", ".mdx", ".markdown")) or (not is_markup and _MARKDOWN.findall(text)[1:]):
        content, is_markup = _as_html(clean(text)), True
    if is_markup:
        return _read_page(content, name)
    # Only a quoted mail has ">" before most of its lines. In a rule, that is a sign like any other.
    is_quoted = content.count("\n>") * 2 > content.count("\n")
    texts = page_lines(content, name)[0] if is_quoted else content.split("\n")
    check_filled_lines(sum(map(bool, texts)), name)
    lines = plain_lines(["" if _UNDERLINE.fullmatch(text.strip()) else text for text in texts])
    under = {title: row for title, row in pairwise(map(str.strip, texts)) if _UNDERLINE.fullmatch(row)}
    for index, line in enumerate(lines):
        if line.text in under and looks_like_title(line.text):
            lines[index] = Line(line.text, heading=GUESSED + (2 if "=" in under[line.text] else 1))
    return Book(lines)


def _read_page(markup: str, name: str) -> Book:
    page = page_body(markup, name)
    remove(link for link in page.css(_ANCHORS) if "aria-hidden" in link.attributes or not fold(link.text()))
    struck = page.css("del, s, strike")
    struck_out = {"struck-out text": [Line(node.text()) for node in struck]}
    remove(struck)
    for table in reversed(page.css("table")):
        _unfold_errata(table, name)
    shown = lines_of(page)
    filled = [each for each in shown if each.text]
    check_filled_lines(len(filled), name)
    has_headings = any(each.declared for each in filled[1:])
    lines: list[Line] = []
    for line, markup_says in zip(plain_lines([each.text for each in shown]), filled, strict=True):
        lines.append(_styled(line, markup_says, lines[-1] if lines else line, has_headings))
    return Book(lines, struck_out)


def _styled(line: Line, shown: Line, before: Line, has_headings: bool) -> Line:
    """A title in bold is the lowest of headings. One in plain type is none, if the page has real ones."""
    if shown.declared:
        return shown
    if line.heading and shown.lead == line.text:
        return replace(shown, heading=GUESSED + 1)
    # Bold words start a paragraph, unless they go on from a line that was all in bold.
    starts = line.starts or before.is_styled_heading or (bool(shown.lead) and before.lead != before.text)
    return replace(shown, starts=starts, heading=0 if has_headings else line.heading)


def _unfold_errata(table: "LexborNode", name: str) -> None:
    """A table of cards and their new texts becomes a heading for each card, over its labelled cells."""
    rows = [[text_of(cell).strip() for cell in row.css("th, td")] for row in table.css("tr")]
    header, usual = next(iter(rows), []), COLUMNS["errata"]
    card, code = column_for(usual["card"], header), column_for(USUAL["code"], header)
    if not (card and column_for(NEW_TEXTS, header)) or any(len(row) != len(header) for row in rows):
        return
    markup = ""
    for row in rows[1:]:
        cells = {heading: cell for heading, cell in zip(header, row, strict=True) if cell}
        title = cells.pop(card, "") + (f" ({cells.pop(code)})" if code in cells else "")
        # What follows a label is read as its text, so the other cells go first.
        lines = [f"{heading}: {cell}" for heading, cell in cells.items()]
        lines.sort(key=lambda line: bool(TEXT_LABEL.match(line)))
        markup += f"<h6>{escape(title)}</h6>" + "".join(f"<pre>{escape(line)}</pre>" for line in lines)
    table.replace_with(parse_html(f"<div>{markup}</div>", name).css("div")[0])


def _as_html(markdown: str) -> str:
    from markdown_it import MarkdownIt

    if front := _FRONT_MATTER.match(markdown):
        title = _TITLE.search(front[0])
        markdown = (f"# {title[2]}\n" if title else "") + markdown[front.end() :]
    text = _LOOSE_BOLD.sub(r"\1** ", _HEADING_ID.sub("", markdown))
    closed = {tag[2] for tag in _COMPONENT.finditer(text) if tag[1]}
    text = _COMPONENT.sub(lambda tag: escape(_component_text(tag, closed)), _MDX_CODE.sub("", text))
    # A rule's number must come out as it was typed, and not as the count of a list.
    text = _LIST_NUMBER.sub(r"\1\\\2", _INDENTED_RULE.sub("", text))
    parser = MarkdownIt("commonmark", {"breaks": True, "html": True})
    return str(parser.enable(["table", "strikethrough"]).disable("code").render(text))


def _component_text(tag: re.Match[str], closed: set[str]) -> str:
    """`<Card name="Moth" />` is `Moth`, and `<Rule number="2.1" />` is `[Rule 2.1]`.

    A component that holds text gives only its title. One that is never closed is text, as in `<Glide 2>`.
    """
    values = {key: "".join(value) for key, *value in _PROPERTY.findall(tag[3])}
    if tag[3].endswith("/"):
        return values.get("name") or f"[{' '.join([tag[2], *values.values()])}]"
    if tag[2] not in closed:
        return tag[0]
    return f"{values['title']}\n" if "title" in values else ""
