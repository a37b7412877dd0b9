"""The `var NAME = literal` declarations of a JavaScript file, read without running it."""

import re
from collections.abc import Iterator

from judge import limits
from judge.errors import InputError

# A number keeps its spelling. None stands for `null`, a variable's name or a hole in an array.
Literal = str | list["Literal"] | dict[str, "Literal"] | None

# A comment or string that is never closed still matches, so that nothing is scanned twice.
_TOKEN = re.compile(
    r"""(?P<comment>//[^\n]*+|/\*.*?(?:\*/|\Z))
      | (?:var|let|const)\s++(?P<declared>[\w$]++)\s*+=\s*+(?P<opener>[\[{])
      | (?P<quote>['"`])(?P<string>(?:[^'"`\\\n]++|\\.|(?!(?P=quote))['"`])*+)(?P<closed>(?P=quote))?
      | (?P<word>[\w$.-]++)
      | \S | \Z""",
    re.DOTALL | re.VERBOSE,
)
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))", re.DOTALL)
_ESCAPED = {"n": "\n", "r": "\n", "t": "\t", "\n": ""}


class _BrokenError(Exception):
    """The token at hand cannot continue the literal."""


class Script:
    """A file's arrays and objects in `values`, by name. `name` is for messages.

    `broken` gives the line at which a literal stops making sense. Its value has the items before that point.
    """

    def __init__(self, text: str, name: str) -> None:
        self.values: dict[str, Literal] = {}
        self.broken: dict[str, int] = {}
        self._name, self._tokens = name, _tokens(text)
        self._line, self._token = next(self._tokens)
        while self._token[0]:
            token = self._take()
            if variable := token["declared"]:
                value = self.values[variable] = [] if token["opener"] == "[" else {}
                self.broken.pop(variable, None)
                try:
                    self._fill(value, depth=1)
                except _BrokenError:
                    self.broken[variable] = self._line

    def _fill(self, container: list[Literal] | dict[str, Literal], depth: int) -> Literal:
        if depth > limits.NESTING:
            raise InputError(
                f"{self._name}:{self._line}: brackets are nested over the limit of {limits.NESTING}."
            )
        while not self._skip("]" if isinstance(container, list) else "}"):
            if isinstance(container, list):
                container.append(None if self._skip(",") else self._item("]", depth))
                continue
            key = self._scalar()
            if not self._skip(":"):
                raise _BrokenError
            container[key] = self._item("}", depth)
        return container

    def _item(self, closer: str, depth: int) -> Literal:
        """A value and its comma. Without one, the value may be half a string with a stray quote."""
        if self._token[0] in ("[", "{"):
            value = self._fill([] if self._take()[0] == "[" else {}, depth + 1)
        else:
            is_name, text = (self._token["word"] or "").strip("-.0123456789"), self._scalar()
            value = None if is_name else text
        if not self._skip(",") and self._token[0] != closer:
            raise _BrokenError
        return value

    def _scalar(self) -> str:
        if not (self._token["word"] or self._token["closed"]):
            raise _BrokenError
        token = self._take()
        # A character beyond U+FFFF is escaped as two halves, which UTF-16 joins.
        halves = _ESCAPE.sub(_character, token["word"] or token["string"]).encode("utf-16", "surrogatepass")
        return halves.decode("utf-16", "replace")

    def _skip(self, mark: str) -> bool:
        return self._token[0] == mark and bool(self._take())

    def _take(self) -> re.Match[str]:
        token, (self._line, self._token) = self._token, next(self._tokens)
        return token


def _tokens(text: str) -> Iterator[tuple[int, re.Match[str]]]:
    """Each with its line. The last is empty."""
    line, counted = 1, 0
    for token in _TOKEN.finditer(text):
        if not token["comment"]:
            line, counted = line + text.count("\n", counted, token.start()), token.start()
            yield line, token


def _character(escape: re.Match[str]) -> str:
    digits = escape[1] or escape[2]
    return chr(int(digits, 16)) if digits else _ESCAPED.get(escape[3], escape[3])
