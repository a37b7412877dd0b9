"""The site's pages as HTML, and how one links to another, both in a folder and in a single file."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from urllib.parse import quote

import jinja2
from markupsafe import Markup

from judge.errors import InputError
from judge.publish import templates
from judge.publish.articles import safe_address
from judge.publish.pages import Article
from judge.publish.site.additions import Anchor, Page
from judge.publish.site.cards import set_heading
from judge.publish.site.contents import Contents
from judge.publish.site.request import SiteRequest
from judge.store.database import Database
from judge.text.names import slugify
from judge.text.plain import printable

_ADDRESS = re.compile(r"""(https?://[^\s<>"()]*[^\s<>"().,;:!?'])""")
_HOST = re.compile(r"https?://(?:www\.)?([^/?#]*)")
# What would start emphasis, code, HTML, a link, a host's template or a block other than a list.
_MARKDOWN = re.compile(r"[\\`*_<]|&(?=#?\w+;)|(?<=\])[(\[:]|(?<=\{)[{%]|^[#>~=]|^-(?=[- ]*$)")


@dataclass(frozen=True)
class Addresses:
    """Addresses as the page `here` writes them: relative in a folder, and fragments in a single file."""

    here: str
    entries: Mapping[str, Anchor]
    single: bool

    @property
    def root(self) -> str:
        return "" if self.single else "../" * self.here.count("/")

    def entry(self, entry_id: str) -> str:
        if entry_id not in self.entries:
            raise InputError(f"{self.here} refers to {entry_id}, which does not exist. Run `judge check`.")
        return self.page(*self.entries[entry_id])

    def page(self, path: str, anchor: str = "") -> str:
        if self.single:
            return "#" + quote(f"{path}:{anchor}" if anchor else path, safe="/:")
        fragment = f"#{quote(anchor)}" if anchor else ""
        if fragment and path == self.here:
            return fragment
        return _relative(path, self.here.rpartition("/")[0]) + fragment

    def jump(self, anchor: str) -> str:
        return self.page(self.here, anchor)

    def anchor(self, name: str) -> str:
        """The `id` of a place on this page. In a single file, every page's ids must differ."""
        return f"{self.here}:{name}" if self.single else name


class Site:
    """Some games' pages. The first game's home is the site's own.

    `holdings` says what the site holds that is private, and is empty if there is nothing.
    """

    def __init__(self, database: Database, request: SiteRequest, single: bool) -> None:
        self.single = single
        games = [request.game] if request.game else sorted(database.games(), key=request.first_game.__ne__)
        self.games = [Contents(database, request, game, game == games[0]) for game in games]
        self.date = max(contents.reference.date or "" for contents in self.games)
        self.holdings = "" if request.public else "; ".join(filter(None, map(Contents.holdings, self.games)))
        self._anchors = {entry: at for contents in self.games for entry, at in contents.anchors().items()}

    def pages(self, contents: Contents) -> Iterator[tuple[Page, Markup]]:
        """Each page with its own part of the HTML."""
        seen: set[str] = set()
        for page in contents.pages():
            if checked(page.path) in seen:
                raise InputError(f"Two pages have the id {page.path}. Run `judge check`.")
            seen.add(page.path)
            yield page, Markup(self.render(contents, page, f"{page.template}.html", **page.values))

    def render(self, contents: Contents, page: Page, template: str, /, **values: object) -> str:
        """Any control character in the values is written out."""
        return printable("".join(self.stream(contents, page, template, **values)))

    def stream(self, contents: Contents, page: Page, template: str, /, **values: object) -> Iterator[str]:
        at = Addresses(page.path, self._anchors, self.single)
        values |= {"site": self, "contents": contents, "reference": contents.reference, "page": page}
        return _environment().get_template(template).generate(values, at=at)


def checked(path: str) -> str:
    """`path`, if it is made of slugs alone and so cannot lead out of the site's folder."""
    if not all(part and slugify(part) == part for part in path.split("/")):
        raise InputError(f'"{path}" cannot be the name of a page. Correct that id; `judge check` finds it.')
    return path


@lru_cache(maxsize=4096)
def _relative(path: str, folder: str) -> str:
    return quote(posixpath.relpath(f"/{path}.html", f"/{folder}"))


@cache
def _environment() -> jinja2.Environment:
    environment = templates.html_environment(templates.SITE, templates.GAMES)
    environment.filters |= {
        "markdown": _as_markdown,
        "printable": printable,
        "safe_address": safe_address,
        "under_its_title": _under_its_title,
        "with_links": _with_links,
    }
    environment.globals |= {"drawings": templates.symbol_drawings(), "set_heading": set_heading}
    for macros in ("text", "parts", "lists", "frame"):
        environment.globals[macros] = environment.get_template(f"{macros}.html").module
    return environment


def _as_markdown(text: str) -> str:
    return "\n".join(_MARKDOWN.sub(r"\\\g<0>", line.strip()) for line in text.split("\n"))


def _with_links(text: str) -> Markup:
    """Each web address becomes a link that shows only its host."""
    link, parts = Markup('<a href="{}" rel="noreferrer">{}</a>'), enumerate(_ADDRESS.split(text))
    return Markup().join(link.format(part, _HOST.findall(part)[0]) if n % 2 else part for n, part in parts)


def _under_its_title(article: Article) -> Article:
    """A rule without the first line of its text, where that only repeats the title in its name."""
    blocks, title = article.passage.blocks, article.name.removeprefix(article.number or "").strip()
    if not blocks or not blocks[0].lines or article.passage.text.partition("\n")[0].strip(" .:") != title:
        return article
    rest = [replace(blocks[0], lines=blocks[0].lines[1:])] if blocks[0].lines[1:] else []
    return replace(article, passage=replace(article.passage, blocks=(*rest, *blocks[1:])))
