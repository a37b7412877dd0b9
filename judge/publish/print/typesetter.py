"""The program that runs Typst. It has a process of its own, which Typst ends when memory runs out.

Its arguments are the templates' folder, the file to write, and the number of pages to fit or else 0.
Its input is the booklet, and it prints a list of warnings, as JSON.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typst

# In points. A sheet or a slip takes the largest at which it fits.
LARGER_SIZES = ("8.25", "8.5", "9", "9.5", "10")


def typeset(booklet: str, templates: str, file: str, room: int) -> Iterator[str]:
    def compiler(template: str, **inputs: str) -> typst.Compiler:
        source = str(Path(templates, template))
        return typst.Compiler(source, root=templates, ignore_system_fonts=True, sys_inputs=inputs)

    # Every character that no font has would print as the same empty box.
    unusual = json.dumps(sorted(each for each in set(booklet) if not each.isascii()))
    if missing := _value(compiler("glyphs.typ", characters=unusual), "<missing>"):
        codes = {ord(each): f"[U+{ord(each):04X}]" for each in missing}
        booklet = booklet.translate(codes)
        yield (
            f"The PDF's fonts lack {' '.join(missing[:10])}{' and more' if missing[10:] else ''}, so each is "
            f"printed as its code, such as {codes[ord(missing[0])]}. An .html file has this computer's fonts."
        )
    # From the smallest size up, so that what cannot fit is set only once.
    best = compiler("main.typ", booklet=booklet, size="8")
    pages = _value(best, "<last-page>") if room else 0
    if pages > room:
        yield f"This does not fit at 8 pt, so there are {pages} pages in place of {room}."
    for size in LARGER_SIZES if 0 < pages <= room else ():
        attempt = compiler("main.typ", booklet=booklet, size=size)
        if _value(attempt, "<last-page>") > room:
            break
        best = attempt
    best.compile(output=file, format="pdf")


def _value(compiler: typst.Compiler, label: str) -> Any:
    return json.loads(compiler.query(label, field="value", one=True))


if __name__ == "__main__":
    warnings = typeset(sys.stdin.buffer.read().decode(), sys.argv[1], sys.argv[2], int(sys.argv[3]))
    print(json.dumps(list(warnings)))
