"""The Team Builder's `cards.php`: an array of packed strings a set, and tables of dice and affiliations."""

import html
import re
from collections.abc import Iterator

import msgspec

from judge.card import FLIP_DIVIDER, Card, Face
from judge.errors import InputError
from judge.games.dice_masters.cards import types
from judge.games.dice_masters.cards.js_literals import Literal, read_literals
from judge.model import Json
from judge.packs.cards import cards as lists
from judge.packs.cards.cards import UnreadableCardError
from judge.packs.records import Pack
from judge.text.decoding import clean
from judge.text.tables import quoted

# By the header's hexadecimal digit, in initials.
_ENERGY = ("", "M", "F", "B", "S", "BF", "BM", "BS", "FM", "FS", "MS", "BFMS")
_ENERGY_TYPES = {"B": "Bolt", "F": "Fist", "M": "Mask", "S": "Shield"}
_ALIGNMENTS = {"g": "Good", "n": "Neutral", "b": "Evil", "e": "Evil"}
_RARITIES = ("Starter", "Common", "Uncommon", "Rare", "Super Rare", "Promo")

_HEADER = r"(?P<rarity>[0-5])(?P<cost>[0-9A-Fa-f])(?P<energy>[0-9AB])(?P<affiliation>\w)(?P<max_dice>[0-9])"
# The Dungeons & Dragons sets add two characters. No name starts like them.
_CARD = re.compile(_HEADER + r"(?:(?P<alignment>[gnbe0])(?P<equip>[01]))?(?P<name>[^|]*)\|(?P<rest>(?s:.*))")
_CARD_STRING = re.compile(r"""['"]""" + _HEADER + r"[^|\n]{1,100}\|")
_BASIC_SUBTITLE = re.compile(r"(?:Epic )?Basic Action(?: Card)?", re.IGNORECASE)
_LEVEL = re.compile(r".{3}\*\*|.{1,4}")
_TAG = re.compile(r"</?[A-Za-z][^<>]{0,300}>")
_LINE_BREAK = re.compile(r"\||\n|<br ?/?>", re.IGNORECASE)
# html.unescape fails on a number with thousands of digits.
_ENTITY = re.compile(r"&#?\w{1,30};")


class _Set(msgspec.Struct):
    """How one set is laid out in the file: a `[sets]` table of docs/cards.md."""

    code: str
    array: str
    group: str = ""
    affiliation_table: str = ""
    dice_table: str = ""
    dice_from: tuple[str, ...] = ()
    basic_actions: bool = False


def read_team_builder(text: str, name: str, settings: Json) -> Pack | None:
    values, broken = read_literals(text, name) if _CARD_STRING.search(text) else ({}, {})
    if not any(map(_holds_cards, values.values())):
        return None
    reader = _Reader(values, broken, name)
    cards = [card for card_set in reader.sets(settings.get("sets", {})) for card in reader.cards(card_set)]
    return lists.card_pack(name, cards, reader.warnings, reader.has_dice and not broken, "dice-masters")


class _Reader:
    def __init__(self, values: dict[str, Literal], broken: dict[str, int], name: str) -> None:
        self._name = name
        self._arrays = {key: value for key, value in values.items() if isinstance(value, list)}
        self._tables = {key: value for key, value in values.items() if isinstance(value, dict)}
        self._dice = self._tables.get("dice", {})
        # By group and name.
        self._faces_of: dict[tuple[str, str], tuple[Face, ...]] = {}
        self.has_dice = bool(self._dice) and "dice" not in broken
        self.warnings = [
            f"{name}:{line}: {quoted(variable)} is cut short or broken here, so the rest of it is left out."
            for variable, line in broken.items()
        ]
        if not self.has_dice:
            self._warn("the table of dice is not all there, so only Basic Actions can be read")

    def sets(self, known: Json) -> Iterator[_Set]:
        """The file's sets: those that the pack describes, in its order, then any other array of cards."""
        try:
            tables = [{"array": code.lower(), **table, "code": code} for code, table in known.items()]
            listed = msgspec.convert(tables, list[_Set])
        except msgspec.ValidationError as error:
            raise InputError(f"A [sets] table of the game has a fault: {error}.") from None
        present = [card_set for card_set in listed if self._arrays.get(card_set.array)]
        yield from present
        arrays, codes = {each.array for each in present}, {each.code.lower() for each in present}
        # The table of dice has the only other spelling of a new set's code, and needs it exactly.
        spelled = {key.partition("@")[0].upper(): key.partition("@")[0] for key in self._dice if "@" in key}
        unknown = [key for key, value in self._arrays.items() if key not in arrays and _holds_cards(value)]
        for array in unknown:
            code = re.sub("[^A-Za-z0-9]", "", array).upper()
            code = spelled.get(code, code)
            if code.lower() in codes or not lists.SET_CODE.fullmatch(code):
                self._warn(f"the cards in {quoted(array)} are left out: it gives no set code of its own")
                continue
            codes.add(code.lower())
            self._warn(f"{code} is not a set that the pack knows. Its code is taken from its array's name")
            yield _Set(code, array, affiliation_table=f"{array}_aff", dice_table=f"{array}_dice")

    def cards(self, card_set: _Set) -> Iterator[Card]:
        for number, packed in enumerate(self._arrays[card_set.array], 1):
            try:
                if card := self._card(card_set, number, packed):
                    self._faces_of[card_set.group or card_set.array, card.name] = card.faces
                    yield card
            except UnreadableCardError as error:
                self._warn(f"card {number}{card_set.code.lower()}, {quoted(packed)}, is left out: {error}")

    def _card(self, card_set: _Set, number: int, packed: Literal) -> Card | None:
        """None for a card whose type only the missing table of dice could tell."""
        if not (match := _CARD.fullmatch(packed) if isinstance(packed, str) else None):
            raise UnreadableCardError("it is not a header followed by Name|Subtitle|text")
        marked_subtitle, *lines = _LINE_BREAK.split(match["rest"].replace("||", f"|{FLIP_DIVIDER}|"))
        name, subtitle = _plain(match["name"].partition("@")[0]), _plain(marked_subtitle.removeprefix("~"))
        is_basic = bool(_BASIC_SUBTITLE.fullmatch(subtitle))
        if not (self.has_dice or is_basic):
            return None
        faces = self._shared_faces(card_set, number, name) or self._faces(card_set, match["name"])
        action = types.BASIC_ACTION if is_basic or card_set.basic_actions else types.ACTION
        fields = {
            "type": types.CHARACTER if faces else action,
            "cost": int(match["cost"], 16),
            "energy": tuple(_ENERGY_TYPES[initial] for initial in _ENERGY[int(match["energy"], 16)]),
            "affiliations": self._affiliations(card_set, match["affiliation"]),
            "rarity": _RARITIES[int(match["rarity"])],
            "max_dice": int(match["max_dice"]),
            "alignment": _ALIGNMENTS.get(match["alignment"], ""),
            "can_equip": match["equip"] == "1",
            "flip": "||" in match["rest"] or marked_subtitle.startswith("~"),
            "faces": faces,
        }
        code, text = f"{number}{card_set.code.lower()}", lists.card_text(map(_plain, lines))
        return lists.checked(Card(code, card_set.code, number, name, subtitle, text, fields))

    def _shared_faces(self, card_set: _Set, number: int, name: str) -> tuple[Face, ...]:
        """A promo shares the die of an earlier card of its name, in one of the groups that its set gives."""
        groups = self._arrays.get(card_set.dice_table, [])
        # The table names a group for each card or, when it has another length, groups for all.
        groups = [groups[number - 1]] if len(groups) == len(self._arrays[card_set.array]) else groups[:100]
        found = (self._faces_of.get((str(group), name)) for group in reversed([*card_set.dice_from, *groups]))
        return next(filter(None, found), ())

    def _faces(self, card_set: _Set, die_name: str) -> tuple[Face, ...]:
        key = die_name.replace("™", "")
        die = str(self._dice.get(f"{card_set.code}@{key}") or self._dice.get(key) or "")
        return lists.read_faces([level.strip() for level in _LEVEL.findall(die[:100].strip())])

    def _affiliations(self, card_set: _Set, letter: str) -> tuple[str, ...]:
        # Older copies have no table for some sets, whose letters then name the icons directly.
        table = self._tables.get(card_set.affiliation_table)
        icons = str(table.get(letter)) if table else letter
        found: list[Literal] = []
        # A Flip card has an icon for each side.
        for icon in icons[:100].split("/") if letter != "0" else ():
            ids = self._tables.get("affiliation_map", {}).get(icon)
            found += ids[:100] if isinstance(ids, list) else [ids]
        if not all(isinstance(each, str) for each in found):
            raise UnreadableCardError(f"the file's tables lack its affiliation, {quoted(letter)}")
        return tuple(dict.fromkeys(_plain(str(each)[:100]) for each in found if each != "none"))

    def _warn(self, fault: str) -> None:
        self.warnings.append(f"{self._name}: {fault}.")


def _holds_cards(value: Literal) -> bool:
    return isinstance(value, list) and any(isinstance(item, str) and _CARD.match(item) for item in value)


def _plain(markup: str) -> str:
    return clean(_ENTITY.sub(lambda entity: html.unescape(entity[0]), _TAG.sub("", markup))).strip()
