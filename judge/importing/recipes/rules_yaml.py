"""The YAML from which Null Signal Games generates its rules, as the numbered text that it is printed as.

A file is a chapter. Rules have ids and no numbers: those come from their order.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from string import ascii_lowercase

from judge.errors import InputError
from judge.model import Json
from judge.text.decoding import decode, read_bytes

_MARKUP = re.compile(r"\{(?P<tag>[a-z/]+)(?::(?P<text>[^{}]*))?\}")
_LEVELS = ("chapter", "section", "subsection", "rule")
_ROMAN = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")

# For each id, what a reference calls it (section, rule or step), and its number.
Citations = dict[str, tuple[str, str]]


def rules_text(paths: Sequence[Path]) -> str:
    """A file that is no chapter may give the `date` on which the rules take effect."""
    import yaml

    cited: Citations = {}
    try:
        files = [yaml.load(decode(read_bytes(path), str(path)), yaml.BaseLoader) for path in paths]
        paragraphs = [
            "Effective {year}-{month}-{day}".format(**file["date"]) for file in files if "date" in file
        ]
        for place, chapter in enumerate((file for file in files if "chapter" in file), 1):
            paragraphs += _paragraphs(chapter, str(place), cited)
        text = "\n\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)
        return _MARKUP.sub(lambda found: _plain(found["tag"], found["text"] or "", cited), text)
    except (yaml.YAMLError, KeyError, TypeError, AttributeError, IndexError) as error:
        raise InputError(f"{paths[0].parent} does not hold whole rules in YAML: {error!r:.200}.") from None


def _paragraphs(node: Json, number: str, cited: Citations, word: str = "") -> Iterator[str]:
    """Those of a rule and all under it. Their ids are added to `cited`."""
    if "timing_structure" not in node:
        word = word or ("rule" if "rule" in node else "section")
        cited |= {node[key].lower(): (word, number) for key in _LEVELS if key in node}
        yield f"{number}. {node['text']}"
    if "snippet" in node:
        yield node["snippet"]
    yield from (f"Example: {example['text']}" for example in node.get("examples", ()))
    yield from _steps(node, [])
    for place, child in enumerate(node.get("sections") or node.get("rules") or ()):
        own = ascii_lowercase[place] if "subsection" in node else f".{place + 1}"
        yield from _paragraphs(child, number + own, cited, "step" * ("steps" in node))


def _steps(node: Json, above: list[str]) -> Iterator[str]:
    """A timing structure counts its steps 1, then a, then i."""
    for count, step in enumerate(node.get("elements", ()), 1):
        own = (str(count), ascii_lowercase[count - 1], "x" * (count // 10) + _ROMAN[count % 10])[len(above)]
        yield f"({'.'.join([*above, own])}) {step['text']}"
        yield from _steps(step, [*above, own])


def _plain(tag: str, text: str, cited: Citations) -> str:
    if not tag.startswith("ref"):
        return {"curly": f"{{{text}}}", "img": f"[{text}]", "link": text.partition("|")[0]}.get(tag, text)
    targets = [cited[each.lower()] for each in text.split(",")]
    word = targets[0][0].capitalize() if text[0].isupper() else targets[0][0]
    *others, last = (number for _, number in targets)
    joint = tag.partition("/")[2] or "and"
    return f"{word}s {', '.join(others)} {joint} {last}" if others else f"{word} {last}"
