"""One TOML file of a pack: its tables, and the line of each fault."""

import re

import msgspec

# The standard library's parser, compiled: a first run reads a megabyte of TOML.
import tomli

from judge import limits
from judge.errors import InputError
from judge.model import Json
from judge.packs import schema
from judge.packs.settings import FORMAT, KEY, Keys, Places
from judge.text.decoding import clean

_DEEP_KEY = re.compile(rf"(?:^|[\[{{,])[ \t]*+(?:{KEY}[ \t]*+\.[ \t]*+){{{limits.NESTING}}}", re.M)


def read_settings(text: str, file: str, faults: list[str]) -> Json:
    """The tables of one file, less any wrong values. What is wrong with those is added to `faults`."""
    settings, places = parse_toml(text, file), Places({file: text})
    if isinstance(settings.get("format"), int) and settings["format"] > FORMAT:
        raise InputError(f"{places.of('format')}: this pack is from a newer release. Upgrade judge.")
    match settings:
        # `cost = "number"` is short for `cost = { type = "number" }`.
        case {"cards": {"fields": dict(fields)}}:
            fields |= {name: {"type": given} for name, given in fields.items() if isinstance(given, str)}
    for keys, problem in dict(schema.problems(settings, schema.PACK)).items():
        faults.append(f"{places.of(*keys)}: {problem}")
        _remove(settings, keys)
    return settings


def parse_toml(text: str, file: str) -> Json:
    # The parser's time and memory grow with the square of a dotted key's parts.
    if deep := _DEEP_KEY.search(clean(text)):
        line = deep.string.count("\n", 0, deep.start()) + 1
        raise InputError(f"{file}:{line}: a key is over the limit of {limits.NESTING} levels. Remove it.")
    try:
        return _with_years_as_text(msgspec.to_builtins(_loaded(text)))
    except tomli.TOMLDecodeError as error:
        curly = re.search("[“”‘’]", error.doc.split("\n")[error.lineno - 1])
        advice = 'Use straight quotes (") around text.' if curly else "Check the line's quotes and brackets."
        raise InputError(f"{file}:{error.lineno}: this is not valid TOML: {error}. {advice}") from None
    except (RecursionError, ValueError):
        raise InputError(f"{file}:1: a value is too deeply nested or too long to read. Remove it.") from None


def _loaded(text: str) -> Json:
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError:
        # Text pasted from a web page brings spaces and invisible characters that TOML does not allow.
        return tomli.loads(clean(text))


def _remove(table: Json, keys: Keys) -> None:
    for key in keys[:-1]:
        table = table.get(key, {})
    table.pop(keys[-1], None)


def _with_years_as_text(table: Json) -> Json:
    """TOML reads `date = 2024` as a number."""
    if isinstance(table.get("date"), int):
        table["date"] = str(table["date"])
    return {key: _with_years_as_text(each) if isinstance(each, dict) else each for key, each in table.items()}
