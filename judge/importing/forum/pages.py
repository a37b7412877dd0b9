"""phpBB's HTML: a page of a thread or of the list of threads, in prosilver, subsilver2 or a print view.

A post's author and date come only from the page's own markup, never from what the post says. Each reader also
gives the values of `start` in the links to its other pages.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, zip_longest
from typing import TYPE_CHECKING
from urllib.parse import urljoin

from judge.importing.forum.addresses import host_of, is_thread_address, lasting, parameter
from judge.importing.forum.threads import CUT_SHORT, Post, PostPart, Thread, check_post_count, tidied
from judge.importing.html import parse_html, remove, text_of
from judge.text.dates import time_in

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

_IS_PHPBB = re.compile(r"(?i:phpbb)|postbody|<hr class=.?sep|Posted: ?<strong>")
_PAGE_OF = re.compile(r"\b(?:Page|Seite|Página) (\d{1,5}) (?:of|von|sur|de) (\d{1,5})\b")
_WROTE = re.compile(r"(.{1,60}?) (?:wrote|a écrit|hat geschrieben|escribió) ?:")
_SIGNATURE = re.compile(r"^_{17}$", re.M)
# A character from Unicode's private area keeps a quotation's place through the conversion to text.
_QUOTATION = "\ue010"

# Each list has the selectors of prosilver first, then those of subsilver2, then those of its print view.
_POST = ".post, .postbody, table:has(> tbody > tr > td > .postauthor, > tbody > tr > td > hr.sep)"
_BODIES = (".content", "td > .postbody", "td:has(> hr.sep)")
_AUTHORS = (".author strong", ".postprofile dt strong", "[class^=username]", ".postauthor", "td > b")
_DATES = (".date", ".author", ".gensmall > div:last-child", "tr", ".postbody")
_SUBJECTS = ("h3", ".gensmall > div:first-child", "tr + tr > td > b")
_TITLES = (".topic-title", "h2 a.titles", "#page-body h2", "span.topic", "#page-header h2", "h2 a", "h2")
_OWN_LINKS = "link[rel=canonical], h2 a, .topic-title a, #page-header p a, span.topic ~ span a, .pagination a"


def read_page(markup: str, name: str, url: str | None, forum: str | None) -> tuple[Thread | None, set[int]]:
    """No thread if it is none. Its links are resolved against the `forum` where its own `url` is unknown."""
    # A blog, too, has posts with an author and a date.
    if not (_IS_PHPBB.search(markup) or is_thread_address(url)):
        return None, set()
    root = parse_html(markup.replace(_QUOTATION, ""), name)
    posts = list(filter(None, map(_take_post, _outermost(root.css(_POST)))))
    if not any(post.author for post in posts):
        return None, set()
    check_post_count(len(posts), name)
    # A parser closes whatever a broken download left open, and half an answer would pass for the whole.
    if not re.search(r"</(?:body|html)\b", markup, re.I):
        posts[-1] = replace(posts[-1], doubt=CUT_SHORT)
    # The posts' own words are out of the page by now, so nothing below is a player's to choose.
    links = [_resolved(forum or "", link) for link in _links(root, _OWN_LINKS) if is_thread_address(link)]
    links.sort(key=lambda link: not parameter(link, "t"))
    number = next(filter(None, (parameter(link, "t") for link in (*links, url))), None)
    address = url or next((link for link in links if re.fullmatch(r"https?://\S+", link)), None)
    page, count = _page_number(root)
    title = _first_text(root, _TITLES) or posts[0].subject.removeprefix("Re: ")
    on_page = tuple(replace(post, page=page) for post in posts)
    return Thread(title, on_page, number, address and lasting(address), count), _starts(root, "t", number)


def read_listing(markup: str, url: str) -> tuple[dict[str, str], set[int]]:
    """Each thread's address, and a state that changes with a reply. Other forums' threads are left out."""
    root, forum = parse_html(markup, url), parameter(url, "f")
    threads = {}
    for link in root.css("a.topictitle[href]"):
        address = lasting(_resolved(url, link.attributes["href"] or ""))
        row = next((node for node in _ancestors(link) if node.tag in ("li", "tr")), link)
        # Since phpBB 3.3.5 a link does not name its forum, and only the row's class tells.
        is_global = "global-announce" in (row.attributes.get("class") or "")
        is_own = parameter(address, "f") in ((forum,) if is_global else (forum, None))
        if is_own and parameter(address, "t") and host_of(address) == host_of(url):
            threads[address] = _state(row)
    return threads, _starts(root, "f", forum)


def _state(row: LexborNode) -> str:
    """The count of replies, and the number and time of the last. The count of views changes all the time."""
    last = max((parameter(link, "p") or 0 for link in _links(row, "a")), default=0)
    remove(row.css(".pagination, .gensmall"))
    counts = (re.fullmatch(r"\s*(\d+)\s*[^\W\d]*\s*", cell.text()) for cell in row.css("dd, td"))
    replies = next((count[1] for count in counts if count), "")
    return f"{replies} {last or ''} {time_in(row.text(separator=' '))}".strip()


def _starts(root: LexborNode, name: str, value: int | None) -> set[int]:
    """A list links to its threads' pages too, which alone have a `t`."""
    links = (link for link in _links(root, "a[href*='start=']") if name == "t" or not parameter(link, "t"))
    return {parameter(link, "start") or 0 for link in links if parameter(link, name) == value}


def _take_post(post: LexborNode) -> Post | None:
    """Its words are taken out of the page first, so that none can pass for its author or date."""
    if not (body := next(filter(None, map(post.css_first, _BODIES)), None)):
        return None
    passages = _passages(body)
    remove(body.iter(include_text=True))
    remove(post.css(".signature, .notice, .attachbox, td > .postbody"))
    subject = _first_text(post, _SUBJECTS).removeprefix("Post subject:").strip()
    anchors = (f"#{node.id or node.attributes.get('name')}" for node in post.css(".post[id], a[name]"))
    numbers = re.findall(r"#p([0-9]{1,12})\b", " ".join([*anchors, *_links(post, "a")]))
    remove(post.css("h3"))
    header, stated = _first_text(post, _DATES), post.css_first(".author time[datetime]")
    time = time_in(header) or time_in((stated and stated.attributes["datetime"]) or "")
    author = _first_text(post, _AUTHORS) or "".join(re.findall(r"by (.+?) ?»", header)[:1])
    return Post(author, time, passages, int(numbers[0]) if numbers else None, subject)


def _passages(body: LexborNode) -> tuple[PostPart, ...]:
    remove(body.css(".signature, .inline-attachment, .codebox > p, .codebox > dt, .codetitle"))
    for image in body.css("img[alt]"):
        # A forum shows its smilies and a game's symbols as images, and these are part of the sentence.
        is_symbol = "smilies" in f"{image.attributes.get('class')} {image.attributes.get('src')}"
        image.replace_with(image.attributes["alt"] or "" if is_symbol else "[image]")
    quotations = _take_quotations(body)
    own = [PostPart(tidied(text)) for text in _SIGNATURE.split(text_of(body))[0].split(_QUOTATION)]
    passages = chain.from_iterable(zip_longest(own, quotations[: len(own) - 1]))
    return tuple(passage for passage in passages if passage and passage.text)


def _take_quotations(body: LexborNode) -> list[PostPart]:
    """A quotation inside another is someone else's again, and is left out."""
    nodes = body.css("blockquote, .quotecontent")
    outermost = {node.mem_id for node in _outermost(nodes)}
    quotations = []
    for node in reversed(nodes):
        above = node.prev if node.prev and node.prev.is_element_node else node
        title = above if above.attributes.get("class") == "quotetitle" else node.css_first("cite")
        wrote = _WROTE.match(_line(title)) if title else None
        remove([title] if title else [])
        if node.mem_id in outermost:
            quotations.append(PostPart(tidied(text_of(node)), True, wrote[1] if wrote else None))
            node.replace_with(_QUOTATION)
        elif wrote:
            node.decompose()
    return quotations[::-1]


def _page_number(root: LexborNode) -> tuple[int, int]:
    for node in root.css(".pagination, .page-number, td.nav, span.gensmall"):
        if found := _PAGE_OF.search(_line(node)):
            return int(found[1]), int(found[2])
    # Later versions show only a button for each page.
    active = _first_text(root, (".pagination li.active",))
    buttons = [text for text in map(_line, root.css(".pagination li")) if re.fullmatch(r"[0-9]{1,5}", text)]
    return (int(active), max(map(int, buttons))) if active in buttons else (1, 1)


def _resolved(base: str, link: str) -> str:
    try:
        return urljoin(base, link.strip())
    except ValueError:
        return ""


def _links(node: LexborNode, selector: str) -> list[str]:
    return [link.attributes.get("href") or "" for link in node.css(selector)]


def _first_text(node: LexborNode, selectors: tuple[str, ...]) -> str:
    texts = (_line(found) for selector in selectors for found in node.css(selector))
    return next(filter(None, texts), "")


def _line(node: LexborNode) -> str:
    return " ".join(node.text().split())


def _outermost(nodes: list[LexborNode]) -> list[LexborNode]:
    """So that a post cannot hold another. A node that matches two selectors is in `nodes` twice."""
    by_id = {node.mem_id: node for node in nodes}
    return [node for node in by_id.values() if not any(outer.mem_id in by_id for outer in _ancestors(node))]


def _ancestors(node: LexborNode) -> Iterator[LexborNode]:
    while node.parent:
        node = node.parent
        yield node
