"""The site written out: as a folder for a static host, or as one file to send to a phone."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from markupsafe import Markup

from judge.files import replacing, replacing_file
from judge.publish.reference import publishable
from judge.publish.search_index import search_script
from judge.publish.site.additions import Page
from judge.publish.site.contents import Contents
from judge.publish.site.inventory import Inventory, fingerprint, wrapped
from judge.publish.site.rendering import Site
from judge.publish.site.request import SiteRequest, refuse_if_published
from judge.publish.site.tables import game_tables, page_tables
from judge.publish.templates import SITE, game_file, site_file
from judge.store.database import Database

MARKER = ".judge-site"
# The pages say `noindex` themselves, which a crawler sees only if it may fetch them. These files cannot.
_ROBOTS = b"User-agent: *\nDisallow: /*.txt$\nDisallow: /*.md$\nDisallow: /*.json$\nDisallow: /*/data/\n"
# In the order in which they run.
_SCRIPTS = (
    *("core", "single", "position", "sheet", "filter", "notes", "note-form", "completing", "standing"),
    *("answers", "results", "finder", "missing", "offline"),
)
_STYLES = ("base", "entries", "tools", "layouts")
# Indents, and comments that have their lines to themselves. No string in a script or style spans lines.
_UNREAD = re.compile(r"^[ ]*(?://.*\n|/\*[^*]*+(?:\*(?!/)[^*]*+)*+\*/\n|\n)?", re.MULTILINE)


def write_folder(database: Database, folder: str | os.PathLike[str], request: SiteRequest) -> int:
    """Put the site in `folder` whole, and give its number of pages."""
    pages = 0
    with (
        replacing(Path(folder), MARKER, force=request.force) as fresh,
        _site(database, request, Path(folder), single=False) as site,
    ):
        for name, content in _files(site, request):
            (fresh / name).parent.mkdir(parents=True, exist_ok=True)
            (fresh / name).write_bytes(content)
            pages += name.endswith(".html")
    return pages


def write_single_file(database: Database, file: str | os.PathLike[str], request: SiteRequest) -> None:
    with (
        replacing_file(Path(file), force=request.force) as fresh,
        _site(database, request, Path(file), single=True) as site,
        fresh.open("w", encoding="utf-8", errors="backslashreplace", newline="") as output,
    ):
        first, code = site.games[0], _code(site, request)
        values = {
            "style": Markup(code.pop("site.css")),
            "scripts": Markup("\n".join(code.values()).replace("</script", "<\\/script")),
            "icon": site_file("icons/icon.svg"),
        }
        tables = {"game_tables": game_tables, "page_tables": page_tables}
        output.writelines(site.stream(first, first.home, "single.html", **values, **tables))


@contextmanager
def _site(database: Database, request: SiteRequest, place: Path, single: bool) -> Iterator[Site]:
    """The site that is to be written to `place`, from one steady state of the database."""
    with publishable(database, request.public, request.own) as source:
        site = Site(source, request, single)
        if site.holdings and not request.private:
            refuse_if_published(place, site.holdings)
        yield site
    for remark in (each for game in site.games for added in game.additions for each in added.remarks):
        request.report(remark)
    if site.holdings:
        request.report(
            f"This site is private: it holds {site.holdings}. It asks search engines not to index it, but "
            "anyone who has it can read it. For the open web, use --public."
        )


def _code(site: Site, request: SiteRequest) -> dict[str, str]:
    """The style and the scripts, by their files' names. Trimming takes a fifth off the first search."""
    styles = [site_file(f"styles/{name}.css") for name in _STYLES]
    code = {
        "site.css": "\n".join(styles + [game_file(name) for each in request.offers for name in each.styles]),
        "search.js": search_script(),
        "site.js": "\n".join(site_file(f"scripts/{name}.js") for name in _SCRIPTS),
    }
    makers = {"quiz": lambda: site_file("scripts/quiz.js")}
    makers |= {name: make for offer in request.offers for name, make in offer.scripts.items()}
    for name in (page.script for contents in site.games for page in contents.menu_pages if page.script):
        # A single file has every page's script, so each keeps its names to itself.
        code[f"{name}.js"] = f'(() => {{\n"use strict";\n{makers[name]()}}})();\n'
    return {name: _UNREAD.sub("", text) for name, text in code.items()}


def _files(site: Site, request: SiteRequest) -> Iterator[tuple[str, bytes]]:
    """The files at the top are for every game, and each game's folder has an inventory of its own."""
    shared, games, first = Inventory(""), {}, site.games[0]
    for contents in site.games:
        inventory = Inventory(contents.game)
        for name, text in _game_files(site, contents):
            yield from (inventory if "/" in name else shared).add(
                name, text.encode(errors="backslashreplace")
            )
        listed = json.dumps(inventory.files, separators=(",", ":")).encode()
        games[contents.game] = fingerprint(listed)
        yield f"{contents.game}/data/files.json", wrapped(listed, games[contents.game])
        # This and the next two are for programs, so a phone does not save them.
        yield f"{contents.game}/rules.md", site.render(contents, contents.home, "rules.md").encode()
    yield "llms.txt", site.render(first, first.home, "llms.txt").encode()
    if site.holdings:
        yield "robots.txt", _ROBOTS
    missing = Page("404", "No such page", "pages/missing")
    body = Markup(site.render(first, missing, "pages/missing.html"))
    texts = _code(site, request) | {
        "404.html": site.render(first, missing, "page.html", body=body),
        "app.webmanifest": site.render(first, first.home, "app.webmanifest"),
    }
    for name, text in texts.items():
        yield from shared.add(name, text.encode())
    for icon in sorted((SITE / "icons").glob("icon*")):
        yield from shared.add(icon.name, icon.read_bytes())
    # Any change to the site changes the worker's bytes, which is how a phone learns of it.
    render = json.dumps({"shared": shared.files, "games": games})
    yield "worker.js", f"const RENDER = {render};\n{site_file('worker.js')}".encode()


def _game_files(site: Site, contents: Contents) -> Iterator[tuple[str, str]]:
    for page, body in site.pages(contents):
        yield f"{page.path}.html", site.render(contents, page, "page.html", body=body)
        yield from _as_scripts(page_tables(site, contents, page))
    yield from _as_scripts(game_tables(site, contents))


def _as_scripts(tables: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """Classic scripts, since a page opened from a folder may not fetch JSON."""
    for path, table in tables:
        literal = table.replace("\\", "\\\\").replace("'", "\\'")
        yield f"{path}.js", f"JudgeSite.receive({json.dumps(path)},JSON.parse('{literal}'));\n"
