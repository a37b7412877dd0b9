"""A pack's Markdown files: a `## Name`, its fields and its text for each wording."""

import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from judge import limits
from judge.model import Json
from judge.packs.records import Record
from judge.packs.settings import is_date
from judge.text.decoding import check_filled_lines
from judge.text.names import fold, slugify, without_code
from judge.text.spelling import did_you_mean

# Packs written before these were fields may start a line of text with them.
_ALSO_TEXT = ("number", "parent", "page", "date", "old", "whole")
_SINGLE = ("kind", "source", "slug", "parameter", "code", "set", "event", *_ALSO_TEXT, "exact", "linked")
_REPEATED = ("topic", "also", "about", "card", "see", "supersedes", "note")
_FIELDS = (*_SINGLE, *_REPEATED)
_IN_A_RECORD = {"topic": "topics", "card": "cards", "note": "notes"}
_FLAGS = ("exact", "linked", "whole")

_HEADING = re.compile(r"(##?)\s+(.*)|##([^#\s].*)")
_FIELD = re.compile(r"\s{0,3}[-*+]\s+([A-Za-z]+)\s?:(.*)")
# What a text file does not keep is written as a reference, such as `&#27;`: control characters, other line
# ends, marks of direction, and what would itself read as a reference.
_ANYWHERE = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff]|&(?=#[0-9]{1,7};)"
_IN_TEXT = re.compile(rf"{_ANYWHERE}|[^\S\n](?=\n)|\A\n|\s\Z")
_IN_ONE_LINE = re.compile(rf"{_ANYWHERE}|[^\S ]|\A | (?= |\Z)")


def slug_of(record: Record) -> str:
    return record.slug or short_slug(record.name)


def short_slug(name: str) -> str:
    return slugify(name)[: limits.SLUG_CHARACTERS].strip("-")


def is_id_part(part: str) -> bool:
    """Whether `part` may stand in an id, and so in the name of a file on the site."""
    return 0 < len(part) <= limits.SLUG_CHARACTERS and slugify(part) == part


def _is_name(name: str) -> bool:
    return bool(name) and len(without_code(name)[0]) <= limits.NAME_CHARACTERS


ID_RULE = f"lower-case words joined by hyphens, within the limit of {limits.SLUG_CHARACTERS} characters"
_NAME_RULE = f"one name, within the limit of {limits.NAME_CHARACTERS} characters"
# The test of a field's value, and what the value must be.
_RULES: dict[str, tuple[Callable[[str], object], str]] = {
    **dict.fromkeys(_FIELDS, (bool, "given a value, or removed")),
    **dict.fromkeys(_FLAGS, (re.compile("(?i)yes|no|true|false").fullmatch, "yes or no")),
    **dict.fromkeys(("also", "card"), (_is_name, _NAME_RULE)),
    "kind": (lambda kind: is_id_part(kind.lower()), ID_RULE),
    "slug": (is_id_part, ID_RULE),
    "page": (re.compile("[1-9][0-9]{0,5}").fullmatch, "a page number, such as 12"),
    "date": (is_date, "a date, such as 2024-03-01, 2024-03 or 2024"),
}


@dataclass
class _Block:
    """A heading and the lines under it. A field is its key, its value and its line."""

    is_title: bool
    name: str
    line: int
    fields: list[tuple[str, str, int]] = field(default_factory=list)
    text: list[str] = field(default_factory=list)

    def add(self, line: str, number: int, after_blank: bool) -> str | None:
        """Add a line to the fields or the text, and return what is wrong with it."""
        found = _FIELD.fullmatch(line)
        key = found[1].lower() if found else ""
        if after_blank and self.fields and key in _ALSO_TEXT:
            self.text.append(line)
        elif found and not self.text and key in _FIELDS:
            return self._add_field(key, _unescaped(found[2].strip()), number)
        elif found and not self.text and not after_blank:
            return f'unknown field "{found[1]}".{did_you_mean(key, _FIELDS)}'
        elif found and found[1] in _FIELDS and key not in _ALSO_TEXT and not self.is_title:
            return f'"{key}" comes after the text. Move it under the heading, or start the line with "\\".'
        elif line or self.text:
            self.text.append(line.removeprefix("\\") if _needs_escape(line) else line)
        return None

    def _add_field(self, key: str, value: str, line: int) -> str | None:
        is_right, rule = _RULES[key]
        if not is_right(value):
            return f'"{key}" must be {rule}.'
        if key in _SINGLE and any(key == other for other, _, _ in self.fields):
            return f'"{key}" is given twice. Keep one.'
        if self.is_title and len(self.fields) == limits.SHARED_FIELDS:
            return f"the title is over the limit of {limits.SHARED_FIELDS} fields. Move this under an entry."
        self.fields.append((key, value, line))
        return None


def read_entries(text: str, file: str, faults: list[str]) -> Iterator[Record]:
    """The wordings in one file. What is wrong with it is added to `faults`.

    A faulty wording is still given if it has an id, so that references to it are not faulted too.
    """
    title = _Block(True, "", 0)
    for block in _blocks(text, file, faults):
        if block.is_title:
            title = block
            continue
        record = _record(block, title, file)
        faults += (f"{record.place}: {problem}" for problem in _problems(record))
        if record.kind and fold(record.name):
            yield record


def write_entry(record: Record) -> str:
    """`record` as Markdown that `read_entries` reads back the same, whatever its text holds."""
    given = record.as_json()
    given |= {flag: "yes" if given[flag] else "no" for flag in _FLAGS if flag in given}
    fields = [(key, given[key]) for key in _SINGLE if given.get(key)]
    fields += [(key, value) for key in _REPEATED for value in getattr(record, _IN_A_RECORD.get(key, key))]
    lines = [f"- {key}: {_escaped(_IN_ONE_LINE, str(value))}" for key, value in fields]
    text = map(escape_line, _escaped(_IN_TEXT, record.text).split("\n"))
    return "\n".join([f"## {_escaped(_IN_ONE_LINE, record.name)}", *lines, "", *text, ""])


def has_entries(text: str, name: str) -> bool:
    """Whether `text` is laid out like a pack's Markdown file."""
    blocks = _blocks(text, name, [])
    return any(not block.is_title for block in blocks) and any(block.fields for block in blocks)


def escape_line(line: str) -> str:
    """A line of text, written so that it is not read back as a heading or a field."""
    return "\\" + line if _needs_escape(line) else line


def _needs_escape(line: str) -> bool:
    line = line.lstrip("\\")
    return line.startswith("#") or bool(_FIELD.fullmatch(line))


def _escaped(unsafe: re.Pattern[str], text: str) -> str:
    return unsafe.sub(lambda found: f"&#{ord(found[0])};", text)


def _unescaped(text: str) -> str:
    def character(reference: re.Match[str]) -> str:
        code = int(reference[1])
        return reference[0] if code > sys.maxunicode or 0xD800 <= code < 0xE000 else chr(code)

    return re.sub("&#([0-9]{1,7});", character, text)


def _blocks(text: str, file: str, faults: list[str]) -> list[_Block]:
    blocks: list[_Block] = []
    lines = [line.rstrip() for line in text.split("\n")]
    check_filled_lines(sum(map(bool, lines)), file)
    for number, line in enumerate(lines, 1):
        if heading := _HEADING.fullmatch(line):
            name = _unescaped(" ".join((heading[2] or heading[3]).split()))
            blocks.append(_Block(heading[1] == "#", name, number))
            if heading[3]:
                faults.append(f'{file}:{number}: a heading needs a space after "##".')
        elif blocks and (problem := blocks[-1].add(line, number, after_blank=not lines[number - 2])):
            faults.append(f"{file}:{number}: {problem}")
    return blocks


def _record(block: _Block, title: _Block, file: str) -> Record:
    """An entry's own fields hold over those that its whole file shares, and come before them in a list."""
    fields = block.fields + title.fields
    values: Json = {"source": ""} | {key: value for key, value, _ in reversed(fields) if key in _SINGLE}
    values |= {flag: values[flag].lower() in ("yes", "true") for flag in _FLAGS if flag in values}
    values |= {"kind": values.get("kind", "").lower(), "page": int(values.get("page", 0)) or None}
    for key in _REPEATED:
        values[_IN_A_RECORD.get(key, key)] = tuple(value for each, value, _ in fields if each == key)
    if topics := tuple(dict.fromkeys(values.pop("topics"))):
        values |= {"topic": topics[0], "more_topics": topics[1:]}
    text, lines = _unescaped("\n".join(block.text).strip("\n")), {value: line for _, value, line in fields}
    return Record(name=block.name, text=text, place=f"{file}:{block.line}", lines=lines, **values)


def _problems(record: Record) -> Iterator[str]:
    if not fold(record.name) or len(record.name) > limits.NAME_CHARACTERS:
        yield f"a name needs a letter or digit, and at most {limits.NAME_CHARACTERS} characters."
        return
    for key in ("kind", "source"):
        if not getattr(record, key):
            yield f'"{record.name}" has no {key}. Add "- {key}: …" under its heading or the file\'s title.'
    if not record.text:
        yield f'"{record.name}" has no text.'
    elif len(record.text) > limits.TEXT_CHARACTERS:
        yield f'"{record.name}" is over the limit of {limits.TEXT_CHARACTERS:,} characters. Split it.'
