"""The `var NAME = literal` declarations of a JavaScript file, turned into JSON and never run."""

import json
import re
from contextlib import suppress
from itertools import accumulate

from judge import limits
from judge.errors import InputError

# A number or a variable's name keeps its spelling. None stands for a hole in an array.
Literal = str | list["Literal"] | dict[str, "Literal"] | None

# A comment or string that is never closed still matches, so that nothing is scanned twice.
_TOKEN = re.compile(
    r"""//[^\n]*+ | /\*.*?(?:\*/|\Z)
      | (?:var|let|const)\s++(?P<declared>[\w$]++)\s*+=(?=\s*+[\[{])
      | (?P<quote>['"`])(?P<string>(?:[^'"`\\\n]++|\\.|(?!(?P=quote))['"`])*+)(?P<closed>(?P=quote))?
      | (?P<word>[\w$.-]++)
      | (?P<mark>[^ \n\[\]{}:])""",
    re.DOTALL | re.VERBOSE,
)
_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"|([\[\]{}])')
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))", re.DOTALL)
_ESCAPED = {"n": "\n", "r": "\n", "t": "\t", "\n": ""}
# JSON's strings have no raw control characters, so these stand only for a comma and around a name.
_COMMA, _NAME = ",\t", "\0"


def read_literals(text: str, name: str) -> tuple[dict[str, Literal], dict[str, int]]:
    """The arrays and objects by name, and the line at which any stops making sense.

    Such a value has only the items before that point. `name` is for messages.
    """
    values: dict[str, Literal] = {}
    broken: dict[str, int] = {}
    converted = re.sub(rf"{_COMMA}(?=\s*+[\]}}])", "", _TOKEN.sub(_as_json, text))
    before, *declarations = re.sub(rf"{_COMMA}(?=\s*+{_COMMA})", f"{_COMMA}null", converted).split(_NAME)
    line = before.count("\n") + 1
    for variable, source in zip(declarations[::2], declarations[1::2], strict=True):
        depths = accumulate(1 if mark in "[{" else -1 for mark in _BRACKET.findall(source) if mark)
        if max(depths) > limits.NESTING:
            raise InputError(f"{name}:{line}: brackets are nested over the limit of {limits.NESTING}.")
        try:
            values[variable], _ = json.JSONDecoder().raw_decode(source, len(source) - len(source.lstrip()))
        except json.JSONDecodeError as error:
            broken[variable] = line + error.lineno - 1
            with suppress(json.JSONDecodeError):
                closer = "]" if source.lstrip()[0] == "[" else "}"
                values[variable] = json.loads(source[: error.pos].rpartition(_COMMA)[0] + closer)
        line += source.count("\n")
    return values, broken


def _as_json(token: re.Match[str]) -> str:
    """With its line ends. What JSON has no form for becomes a question mark, at which reading stops."""
    line_ends = "\n" * token[0].count("\n")
    if token["declared"]:
        return f"{_NAME}{token['declared']}{_NAME}{line_ends}"
    if token["word"] or token["closed"]:
        # A character beyond U+FFFF is escaped as two halves, which UTF-16 joins.
        halves = _ESCAPE.sub(_character, token["word"] or token["string"]).encode("utf-16", "surrogatepass")
        return json.dumps(halves.decode("utf-16", "replace")) + line_ends
    is_blank = token[0].isspace() or not (token["mark"] or token["quote"])
    return _COMMA if token[0] == "," else "?" * (not is_blank) + line_ends


def _character(escape: re.Match[str]) -> str:
    digits = escape[1] or escape[2]
    return chr(int(digits, 16)) if digits else _ESCAPED.get(escape[3], escape[3])
