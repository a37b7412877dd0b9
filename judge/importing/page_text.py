"""A saved page, a mail file, JSON-escaped HTML or pasted text as the plain lines that a person sees."""

import json
import re
from typing import TYPE_CHECKING

from judge import limits
from judge.importing.html import parse_html, remove, text_of, too_deep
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
_HEADING_END = re.compile(r"</h\d>", re.I)

# The classes are those of WordPress and phpBB.
_FURNITURE = (
    "head, nav, footer, aside, noscript, template, iframe, button, select, textarea, dialog, "
    "[role=navigation], [role=contentinfo], [role=complementary], [role=dialog], "
    "#footer, #page-footer, #sidebar, #comments, #respond, .comments-area, .site-footer, .sharedaddy, "
    ".screen-reader-text, .sr-only, .signature, .postprofile, .post-buttons, .back2top, .notice"
)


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
    if _ESCAPED_TAG.search(text) and not _WHOLE_PAGE.match(text):
        return clean(_ESCAPES.sub(lambda run: json.loads(f'"{run[0]}"'), text)), True
    return text, bool(_PAGE_START.match(text)) or len(_LINE_END_TAG.findall(text)) >= 3


def _mail_body(text: str, name: str) -> str:
    """The page inside a single-file web page (MHTML), or the body of a saved e-mail."""
    import email

    if len(_MAIL_NESTING.findall(text)) > limits.NESTING:
        raise too_deep(name)
    if _LONG_MAIL_HEADER.search(text):
        return text
    for part in email.message_from_bytes(text.encode(errors="replace")).walk():
        body = part.get_payload(decode=True)
        if part.get_content_type() in ("text/html", "text/plain") and isinstance(body, bytes):
            return decode(body, name)
    return text
