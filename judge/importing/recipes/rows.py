"""The rows of a recipe's files, and the expressions that give them our own column names."""

import datetime
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

import jmespath
from jmespath.exceptions import JMESPathError
from jmespath.functions import Functions, signature

from judge.errors import InputError
from judge.importing.recipes.fetching import RecipeFiles
from judge.importing.tables.files import open_table
from judge.model import Json
from judge.packs.entries import short_slug
from judge.packs.recipe import Files, RecipePart

_compiled = cache(jmespath.compile)


class RecipeRows(Functions):
    """Each `_func_` method is a JMESPath function."""

    def __init__(self, files: RecipeFiles) -> None:
        self.files, self.recipe = files, files.recipe
        self._options = jmespath.Options(custom_functions=self)
        self._index = cache(self._read_lookup)
        self._being_read: set[str] = set()

    def raw(self, wanted: Files) -> Iterator[Json]:
        for path in self.files.of(wanted):
            rows = (row.cells for row in open_table(path, wanted.rows or None).rows)
            yield from (row for row in rows if not wanted.where or self.value(wanted.where, row))

    def mapped(self, part: RecipePart, row: Json) -> Json:
        row = self.value(part.row, row)
        return {ours: self.tidied(self.value(theirs, row)) for ours, theirs in part.fields.items()} or row

    def value(self, expression: str, row: object) -> Any:
        try:
            return _compiled(expression).search(row, self._options)
        except (JMESPathError, TypeError) as error:
            raise InputError(f"{expression} is no JMESPath that fits the data: {error!s:.200}") from None

    def tidied(self, value: Any) -> Any:
        """A list of words has each once, and a text gets the recipe's replacements."""
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            return list(dict.fromkeys(value))
        if not isinstance(value, str):
            return value
        for old, new in self.recipe.replace.items():
            try:
                value = re.sub(old, new, value)
            except re.error as error:
                raise InputError(f"[recipe.replace] has a fault at {old!r}: {error}.") from None
        return value

    def _read_lookup(self, name: str) -> dict[str, list[Any]]:
        if name not in self.recipe.lookups:
            raise InputError(f"The recipe needs [recipe.lookups.{name}].")
        if name in self._being_read:
            raise InputError(f'The lookup "{name}" of the recipe depends on itself.')
        lookup, index = self.recipe.lookups[name], defaultdict(list)
        self._being_read.add(name)
        try:
            for row in self.raw(lookup):
                for key in listed(self.value(lookup.key, row)):
                    index[str(key)].append(self.value(lookup.value, row))
        finally:
            self._being_read.remove(name)
        return index

    @signature({"types": ["string"]}, {"types": []})
    def _func_lookup(self, name: str, keys: object) -> list[Any]:
        index = self._index(name)
        return [value for key in listed(keys) for value in index.get(str(key), ())]

    @signature({"types": ["string", "null"]}, {"types": ["string"]})
    def _func_split(self, text: str | None, mark: str) -> list[str]:
        return [part.strip() for part in (text or "").split(mark) if part.strip()]

    @signature({"types": ["string"]})
    def _func_slug(self, name: str) -> str:
        return short_slug(name)

    @signature()
    def _func_today(self) -> str:
        return datetime.date.today().isoformat()


def listed(value: object) -> list[Any]:
    """A list as it is, nothing as an empty list, and any other value as a list of one."""
    if value is None:
        return []
    return value if isinstance(value, list) else [value]
