"""A booklet set as HTML or PDF. Typst gets it as JSON, so no text is ever read as markup."""

import gc
import json
import os
import re
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from string import ascii_uppercase

from markupsafe import Markup

from judge.errors import InputError, JudgeError
from judge.files import replacing_file
from judge.model import Json
from judge.publish import templates
from judge.publish.print.booklet import SHEET_LINES, Booklet
from judge.publish.reference import publishable
from judge.store.database import Database
from judge.text.names import slugify
from judge.text.plain import printable

TYPESETTER = Path(__file__).with_name("typesetter.py")
_MAY_NOT_FIT = "This may not fit on one sheet at 8 pt. It runs on to as many sheets as it needs."


@dataclass(frozen=True)
class PrintReport:
    """What was written, and what to know before printing it."""

    file: Path
    game: str
    title: str
    warnings: tuple[str, ...] = ()


def write_booklet(
    database: Database,
    make: Callable[[Database], Booklet],
    name: str | os.PathLike[str],
    paper: str = "a4",
    public: bool = False,
    force: bool = False,
) -> PrintReport:
    """Replace the file whole, or not at all. Every refusal comes before the booklet is made."""
    file, is_pdf = Path(name), Path(name).suffix.lower() == ".pdf"
    if paper not in SHEET_LINES:
        raise InputError(f'There is no paper "{paper}". Give {" or ".join(SHEET_LINES)}.')
    if file.suffix.lower() not in (".html", ".htm", ".pdf"):
        raise InputError(f"The format of {file} is not known. End its name with .html or .pdf.")
    if is_pdf and not find_spec("typst"):
        raise JudgeError(
            'A PDF needs the pdf extra. Run `pip install ".[pdf]"` in the project\'s folder, '
            "or write an .html file and print that from a browser."
        )
    with replacing_file(file, force=force) as fresh:
        with publishable(database, public) as steady:
            booklet = make(steady)
        game, title, warnings = booklet.game, booklet.title, booklet.warnings()
        if is_pdf:
            data = _for_typst(booklet, paper)
            room = {"sheet": 2, "slips": len(booklet.leaves)}.get(booklet.form, 0)
            # Typst needs the memory more.
            del booklet
            gc.collect()
            warnings += _typeset(data, fresh, room)
        else:
            fresh.write_bytes(as_html(booklet, paper).encode())
            if booklet.form == "sheet" and booklet.sheet_lines() > SHEET_LINES[paper]:
                warnings.append(_MAY_NOT_FIT)
    return PrintReport(file, printable(game), printable(title), tuple(map(printable, warnings)))


def _for_typst(booklet: Booklet, paper: str) -> bytes:
    def fields(value: object) -> Json:
        return {
            name: printable(each) if isinstance(each, str) else each for name, each in vars(value).items()
        }

    setting = {
        "paper": paper,
        "drawings": booklet.drawings(),
        "targets": dict.fromkeys(item.id for item in booklet.items() if item.id),
        "number-margin": booklet.number_margin(),
    }
    return json.dumps(fields(booklet) | setting, default=fields, ensure_ascii=False).encode()


def _typeset(booklet: bytes, file: Path, room: int) -> list[str]:
    # The allocator reserves address space for each thread, which counts against a limit on memory.
    variables = {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "MALLOC_ARENA_MAX": "1"}
    command = [sys.executable, "-P", str(TYPESETTER), str(templates.PRINT), str(file), str(room)]
    child = subprocess.run(command, input=booklet, capture_output=True, env=os.environ | variables)
    if child.returncode:
        said = child.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        cause = said if child.returncode == 1 else "it stopped, most likely for lack of memory"
        raise JudgeError(f"Typst could not set the PDF ({cause}). Print less, or write an .html file.")
    return list(json.loads(child.stdout))


def as_html(booklet: Booklet, paper: str | None = None, prefix: str = "") -> Markup:
    """Without a `paper` it is for a page of the site, where `prefix` sets its ids apart from others'."""
    environment = templates.html_environment(templates.PRINT)
    environment.filters["css_string"] = _css_string
    environment.globals |= {"booklet": booklet, "drawings": booklet.drawings(), "numbers": _numbers(booklet)}
    environment.globals |= {"paper": paper, "prefix": prefix, "pages": slugify(f"printout {prefix}")}
    return Markup(printable(environment.get_template("page.html" if paper else "on-site.html").render()))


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


def _css_string(text: str) -> Markup:
    """HTML's escapes mean nothing inside a style element, so this uses those of CSS."""
    return Markup('"' + re.sub(r"[^\w ]", lambda match: f"\\{ord(match[0]):06x} ", printable(text)) + '"')
