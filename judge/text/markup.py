"""A cell's HTML or Markdown as plain text. Symbols such as `[credit]`, `{T}`, `*/*` and `<Rush>` stay."""

import html
import re

_STRUCK = re.compile(r"<(del|s|strike)\b[^<>]*+>[^<]*+(?:<(?!/?\1\b)[^<]*+)*+</\1\s*>", re.I)
_STRUCK_IN_MARKDOWN = re.compile(r"~~[^\s~][^~\n]*+~~")
_TAG = re.compile(r"<(/?)([a-zA-Z][\w-]*+)((?:[\s/=][^<>]*+)?)>")
_ALT = re.compile(r"""\b(?:alt|title|name)=(?:"([^"]+)|'([^']+)|([^\s/]+))""")
_LINES = {"br", "hr", "p", "div", "ul", "ol", "li", "blockquote", "tr", "h1", "h2", "h3", "h4"}
# Any other word in angle brackets is a tag only if it has a value, or the cell closes it.
_NEVER_WORDS = {*_LINES, "b", "i", "u", "em", "strong", "span"}
_ENTITY = re.compile(r"&#?\w{1,32};")
_MARKDOWN = (
    re.compile(r"\[\[(?P<text>[^\[\]\n]++)\]\]"),
    re.compile(r"\[(?P<text>[^\[\]\n]++)\]\((?:https?:|[/#])[^()\s]*+\)"),
    re.compile(r"(?<![\w*/])(\*\*\*|\*\*|__)(?P<text>[^\s*/_][^*\n]{0,500}?)(?<![\s/])\1(?!\*)"),
    re.compile(r"(?<![\w*/])([*_])(?P<text>[\w(][^*_\n]{0,500}?)(?<![\s/+])\1(?![\w*/])"),
)


def without_markup(cell: str) -> str:
    """What a reader of the rendered cell takes for its text, so struck-out words are gone."""
    text = _STRUCK_IN_MARKDOWN.sub("", cell.replace("\\n", "\n"))
    if "<" in text:
        text = _STRUCK.sub("", re.sub(r"<!--[^<>]*+>", "", text))
        tags = _NEVER_WORDS | {tag[2].lower() for tag in _TAG.finditer(text) if tag[1]}
        text = _TAG.sub(lambda tag: _in_place_of(tag, tags), text)
    if re.search(r"[*_\[]", text):
        for marked in _MARKDOWN:
            text = marked.sub(r"\g<text>", text)
    if text != cell:
        text = "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def _in_place_of(tag: re.Match[str], tags: set[str]) -> str:
    name = tag[2].lower()
    if name == "li" and not tag[1]:
        return "\n• "
    if name in tags:
        return "\n" if name in _LINES else ""
    if "=" not in tag[3]:
        return tag[0]
    # A tag that holds no text stands for a picture or a symbol.
    named = _ALT.search(tag[3])
    return f"[{named[1] or named[2] or named[3] if named else name}]"
