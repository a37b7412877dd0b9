"""The Shadow Dice e-mail, which `judge import` knows by its content: the rules, then numbered effects."""

import re
from collections.abc import Sequence

from judge.importing.inputs import GameReaders
from judge.importing.known import DocumentItem, ItemReading, PlacedLine, prose_of, split_items
from judge.model import Kind
from judge.packs.records import Pack, Record

_GAME = _SOURCE = "shadow-dice"
_HIGHEST_ROLL = 100
_EFFECT = re.compile(r"(100|[1-9][0-9]?)[.)](?:\s|$|(?=[A-Z]))")
_TITLE = re.compile(r"(?:Shadow Dice)? ?(?:Written by\b.{0,60})?", re.I)
_LIST_HEADING = re.compile(r"Shadow Dice Effects?(?: List)?:?", re.I)


def read_shadow_dice(lines: Sequence[PlacedLine], name: str) -> Pack | None:
    heading = next((index for index, line in enumerate(lines) if _LIST_HEADING.fullmatch(line.text)), None)
    if not (items := split_items(lines[heading:], _EFFECT.match)):
        return None
    reading, numbers = ItemReading(name, _GAME), [int(_effect(item.lines[0].text).name) for item in items]
    titles = [count for count, line in enumerate(lines[: heading or 0], 1) if _TITLE.fullmatch(line.text)]
    rules = " ".join(prose_of(lines[titles[-1] : heading])) if titles else ""
    reading.require(rules, "the rules at its start")
    if rules:
        reading.add(Record(Kind.RULING, "Shadow Dice rules", rules, _SOURCE, slug="rules"), lines[titles[-1]])
    # A numbered menu may follow the highest number.
    for index in range(numbers.index(max(numbers)) + 1):
        is_followed = numbers[index + 1 : index + 2] == [numbers[index] + 1]
        if is_followed or index:
            item = DocumentItem(items[index].lines, last=not is_followed)
            reading.take(item, _effect, ends_document=numbers[index] == _HIGHEST_ROLL)
    missing = _HIGHEST_ROLL - len(set(numbers))
    reading.require(not missing, f"{missing} of the {_HIGHEST_ROLL} effects")
    return reading.pack({_SOURCE: None}, is_marked=heading is not None)


def _effect(text: str) -> Record:
    _, number, words = _EFFECT.split(text, maxsplit=1)
    return Record(Kind.EFFECT, number, " ".join(words.split()), _SOURCE)


OFFERED = GameReaders(documents=(read_shadow_dice,))
