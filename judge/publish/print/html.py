"""A booklet as HTML with print CSS: a file of its own, or part of a page of the site."""

import re
from itertools import count
from string import ascii_uppercase

from markupsafe import Markup, escape

from judge.publish import templates
from judge.publish.print.booklet import Booklet
from judge.text.names import slugify
from judge.text.plain import printable


def on_site(booklet: Booklet, prefix: str) -> Markup:
    """`prefix` goes before each id, to keep it apart from those of other pages in the same file."""
    return Markup(as_html(booklet, paper=None, prefix=prefix))


def as_html(booklet: Booklet, paper: str | None, prefix: str = "") -> str:
    environment = templates.html_environment(templates.PRINT)
    environment.filters |= {"css_string": _css_string, "whole_dates": _whole_dates}
    environment.globals |= {
        "booklet": booklet,
        "drawings": booklet.drawings(),
        "numbers": _numbers(booklet),
        "prefix": prefix,
        "pages": slugify(f"printout {prefix}"),
    }
    return printable(environment.get_template("page.html" if paper else "on-site.html").render(paper=paper))


def _numbers(booklet: Booklet) -> dict[str | int, str]:
    """Browsers cannot print the page that a link leads to, so items are numbered and cited by number.

    This gives each item's by its id, and each chapter's by its place. Where rules have their own numbers,
    chapters go by letters, so that no number means two things.
    """
    numbers: dict[str | int, str] = {}
    letters = (letter * times for times in count(1) for letter in ascii_uppercase)
    labels = letters if any(item.number for item in booklet.items()) else map(str, count(1))
    label, places = "", count(1)
    for place, chapter in enumerate(booklet.chapters()):
        cited = [item for item in chapter.items if item.id]
        if (cited or booklet.contents) and (chapter.title or not label):
            numbers[place] = label = next(labels)
            places = count(1)
        numbers.update((item.id, item.number or f"{label}.{next(places)}") for item in cited)
    return numbers


def _whole_dates(text: str) -> Markup:
    """Browsers would break a date at its hyphens."""
    return Markup(re.sub(r"\b\d{4}-\d\d-\d\d\b", r"<time>\g<0></time>", str(escape(text))))


def _css_string(text: str) -> Markup:
    """HTML's escapes mean nothing inside a style element, so this uses those of CSS."""
    return Markup('"' + re.sub(r"[^\w ]", lambda match: f"\\{ord(match[0]):06x} ", printable(text)) + '"')
