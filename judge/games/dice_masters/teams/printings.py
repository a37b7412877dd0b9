"""The printings that a code or a name may stand for. Without a card list, errata and bans name a few."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache, cached_property, partial
from itertools import groupby
from typing import NamedTuple, TypeVar

from judge import limits
from judge.card import Card
from judge.find.corrections import Correction, card_status, corrections
from judge.find.printings import naming_of
from judge.games.dice_masters.cards.text import divided, global_marks
from judge.games.dice_masters.teams.grammar import NUMBERS, pattern
from judge.games.dice_masters.teams.messages import say
from judge.model import Entry, Kind, Link
from judge.store.database import OTHER, SUBTITLE, TITLE, Database, Name
from judge.store.formats import Format
from judge.text.names import fold, split_card_name, words
from judge.text.naming import MOST_WORDS, Narrowing, printed_words
from judge.text.spelling import near, plausible_slips
from judge.text.stems import STOP_WORDS

Value = TypeVar("Value")


class GlobalAbility(NamedTuple):
    """`text` is as its source has it, and `spelled` has the symbols in words. `note` is a doubt about it."""

    code: str | None
    name: str
    text: str
    spelled: str
    from_erratum: bool = False
    note: str = ""


class Printing(NamedTuple):
    """`entry` is its card, or failing that its erratum, or None if only a ban names it.

    `identity` is what it shares with its reprints, and `title` its name without the subtitle. `keywords` and
    `globals` are those of its current text. `reprints` reads every printing of its card, itself among them.
    """

    code: str | None
    name: str
    title: str
    identity: str
    set: str | None = None
    basic_action: bool = False
    entry: Entry | None = None
    status: str = "not-found"
    corrections: tuple[Correction, ...] = ()
    keywords: tuple[Link, ...] = ()
    rulings: tuple[Link, ...] = ()
    globals: tuple[GlobalAbility, ...] = ()
    reprints: Callable[[], list["Printing"]] = list

    @property
    def card(self) -> Card | None:
        return self.entry.card if self.entry else None

    @property
    def rarity(self) -> str:
        return str(self.card.rarity or "") if self.card else ""


class Named(NamedTuple):
    """The printings that a name finds, and the rank of that name: whole, or a name or subtitle alone."""

    printings: Sequence[Printing] = ()
    rank: int = SUBTITLE


def distinct(items: Iterable[Value], key: Callable[[Value], Hashable]) -> tuple[Value, ...]:
    """The first item with each key."""
    first: dict[Hashable, Value] = {}
    for item in items:
        first.setdefault(key(item), item)
    return tuple(first.values())


def is_ruling(link: Link) -> bool:
    return link.kind == Kind.RULING and link.relation != "uses"


def bare_printing(code: str | None, name: str, set_id: str | None, card: Card | None = None) -> Printing:
    """Sets word a Basic Action's subtitle differently, so that is no part of its identity."""
    title, subtitle = (card.name, card.subtitle) if card else split_card_name(name)
    basic = bool(pattern("basic action").search(card.type if card else subtitle))
    return Printing(code, name, title, fold(title if basic else f"{title} {subtitle}"), set_id, basic)


class Printings:
    """Finds the printings of one game, and remembers what it has read. Use it inside one snapshot."""

    def __init__(self, database: Database, game: str, formats: Sequence[Format]) -> None:
        self.database, self.game, self._formats = database, game, formats
        self.has_list = database.has_cards(game)
        self.naming = naming_of(database, game)
        self.sets = database.setting(game, "sets")
        self.everyday = database.setting(game, "words").get("everyday", [])
        self._set_ids = {set_id.lower(): set_id for set_id in self.sets}
        self._symbols = database.symbols(game)
        self._global_marks = global_marks(database.setting(game, "cards"))
        self._names: dict[str, list[Name]] = {}
        self._entries: dict[str, Entry] = {}
        self._by_key, self._of_entry = cache(self._read_key), cache(self._read_entry)

    def read_ahead(self, folded: Iterable[str]) -> None:
        """Reading many cards at once is far quicker than one at a time."""
        keys = [key for key in folded if key not in self._names]
        self._names |= {key: [] for key in keys}
        for name in self.database.named(self.game, keys) if keys else ():
            self._names[name.key].append(name)
        cards = [name.entry for key in keys for name in self._names[key] if name.kind == Kind.CARD]
        if new := [card for card in cards if card not in self._entries]:
            self._entries |= {entry.id: entry for entry in self.database.entries(new)}

    def read_all(self) -> dict[str, Named]:
        """What each folded name finds."""
        self.read_ahead(self._keys)
        return {key: named for key in sorted(self._keys) if (named := self._by_key(key)).printings}

    def code(self, text: str) -> str | None:
        """Today's code for a code, an old code, a set and number, or a link's bare number."""
        code = self.naming.code(text)
        if re.fullmatch("[0-9]{4,6}", text):
            numbers = ((int(text) - each.get("numeric_base", 1e9), key) for key, each in self.sets.items())
            number, set_id = min((each for each in numbers if 0 < each[0] < 1000), default=(0, ""))
            code = f"{number}{set_id.lower()}" if set_id else None
        return code and str(self.database.setting(self.game, "old_codes").get(code, code)).lower()

    def set_of(self, code: str | None) -> str | None:
        return self._set_ids.get((code or "").lstrip("0123456789"))

    def hint(self, text: str) -> Narrowing | None:
        """The set, code or rarity that `text` is. A set's own code may end in a number."""
        if set_id := self._set_ids.get(fold(text)):
            return Narrowing(sets=frozenset([set_id]))
        code = self.code(text)
        return Narrowing(code=code) if code else self.naming.narrowing(words(text))

    def group_of(self, printing: Printing) -> str:
        return fold(self.sets.get(printing.set or "", {}).get("group", ""))

    def coded(self, code: str) -> Printing | None:
        return next((each for each in self.named(code).printings if each.code == code), None)

    def named(self, name: str) -> Named:
        return self._by_key(fold(name))

    def spelled(self, name: str) -> Named:
        """What a name finds with nicknames and short forms written out, or with its subtitle first."""
        said = printed_words(name)
        turns = range(min(len(said), MOST_WORDS))
        found = self._among(key for n in turns for key in self.naming.spellings([*said[n:], *said[:n]]))
        return next(found, Named())

    def mistyped(self, name: str) -> Named:
        """Two slips count only where nothing else is within three."""
        key = fold(name)
        found = self._within(key, 1) if len(key) >= NUMBERS["letters for one slip"] else []
        if not found and len(key) >= NUMBERS["letters for two slips"] and self._within(key, 2):
            found = self._within(key, 3)
        printings = distinct((each for named in found for each in named.printings), id)
        return Named(printings, max((named.rank for named in found), default=SUBTITLE))

    def suggestions(self, name: str) -> tuple[str, ...]:
        """For a name that is no card's: those a few slips from it, and then those named within it."""
        found = (*self._within(fold(name), plausible_slips(fold(name))), *self.mentioned(name))
        names = dict.fromkeys(each.name for named in found for each in named.printings)
        return tuple(names)[: NUMBERS["most suggestions"]]

    def mentioned(self, line: str, by_subtitle: bool = False) -> Iterator[Named]:
        """The cards of each name or code among a line's words, the longest name first.

        A name that the pack lists as an everyday word, such as Thing, needs its capital or a word on dice.
        """
        said, start = words(line), 0
        in_talk = len(said) > 1 and not {"dice", "die"} & set(said)
        ordinary = [name for name in self.everyday if in_talk and name.capitalize() not in line]
        while start < len(said):
            for end in range(min(len(said), start + NUMBERS["most words in a name"]), start, -1):
                is_ordinary = " ".join(said[start:end]).removeprefix("the ").removesuffix("s") in ordinary
                if not is_ordinary and (named := self._in_talk(said[start:end], by_subtitle)):
                    yield named
                    break
            start = end

    def _in_talk(self, said: list[str], by_subtitle: bool) -> Named | None:
        """A name may have dice before it, a plural or a slip, and a set may stand before its number."""
        key = "".join(said)
        # With a "the" supplied, "question" would be a card. A subtitle such as "The Game" may be talk.
        written_out = (each for each in self.naming.spellings(said) if not each.startswith("the"))
        worst = SUBTITLE if by_subtitle and len(set(said) - STOP_WORDS) > 1 else TITLE
        keys = (key, re.sub("^[0-9]+x?", "", key), key.removesuffix("s"), "".join(said[::-1]), *written_out)
        found = [named for named in self._among(keys) if named.rank <= worst]
        if not found and len(said) <= 2 and len(key) >= NUMBERS["letters for a slip in talk"]:
            found = self._within(key, 1)
        return next(iter(found), None)

    def _with_identity(self, identity: str) -> list[Printing]:
        return [each for each in self.named(identity).printings if each.identity == identity]

    def _within(self, key: str, slips: int) -> list[Named]:
        """The cards' names that are this near, the nearest first."""
        lengths = range(len(key) - slips, len(key) + slips + 1)
        keys = [each for length in lengths for each in self._by_length.get(length, ())]
        found = self._among(match for match, _ in near(key, keys, slips, len(keys)))
        return [named for named in found if named.rank <= TITLE]

    def _among(self, keys: Iterable[str]) -> Iterator[Named]:
        return (named for key in keys if key in self._keys and (named := self._by_key(key)).printings)

    @cached_property
    def _keys(self) -> set[str]:
        """Every folded name in the game."""
        read = partial(self.database.name_keys, self.game, 0, limits.TEXT_CHARACTERS)
        return {*self.database.remembered(("name keys", self.game), read), *self._banned}

    @cached_property
    def _by_length(self) -> dict[int, list[str]]:
        return {length: list(keys) for length, keys in groupby(sorted(self._keys, key=len), len)}

    @cached_property
    def _banned(self) -> dict[str, list[tuple[int, Printing]]]:
        """The cards that only a ban list names, with the rank of each of their keys."""
        bans = (ban for format in self._formats for ban in format.bans if ban.key or not self.has_list)
        ranked: dict[str, list[tuple[int, Printing]]] = {}
        for code, name in {(ban.code, ban.name): None for ban in bans if ban.name}:
            printing = bare_printing(code, str(name), self.set_of(code))
            for key, rank in {printing.title: TITLE, printing.name: OTHER, code: OTHER}.items():
                ranked.setdefault(fold(key or printing.name), []).append((rank, printing))
        return ranked

    def _read_key(self, key: str) -> Named:
        """With the card list, half an erratum's name says nothing that the list does not."""
        self.read_ahead([key])
        names = self._names[key]
        cards = [name for name in names if name.kind == Kind.CARD]
        errata = [n for n in names if n.kind == Kind.ERRATUM and (n.rank <= OTHER or not self.has_list)]
        ranked = [(max(n.rank, OTHER), each) for n in (*cards, *errata) for each in self._of_entry(n.entry)]
        ranked += [] if cards else self._banned.get(key, [])
        best = min((rank for rank, _ in ranked), default=SUBTITLE)
        return Named(distinct((p for rank, p in ranked if rank == best), lambda p: p.code or p.name), best)

    def _read_entry(self, entry_id: str) -> list[Printing]:
        """An erratum stands for the printings that it corrects, or where there are none for its own card."""
        entry = self._entries.get(entry_id) or self.database.entries([entry_id])[0]
        if entry.printings:
            return [each for card in entry.printings for each in self._of_entry(card)]
        status = card_status(entry) if entry.card else "found"
        found = corrections(self.database, [entry]) if status == "found" else ()
        in_force = tuple(each for each in found if not each.replaced)
        whole = next((each.erratum for each in in_force if each.whole), None)
        printing = bare_printing(entry.code and entry.code.lower(), entry.name, entry.set, entry.card)
        printing = printing._replace(
            entry=entry,
            reprints=partial(self._with_identity, printing.identity),
            status=status,
            corrections=in_force,
            keywords=tuple((whole or entry).keywords),
            rulings=tuple(filter(is_ruling, (*entry.backlinks, *(whole.backlinks if whole else ())))),
        )
        return [printing._replace(globals=self._globals(printing, whole))]

    def _globals(self, printing: Printing, erratum: Entry | None) -> tuple[GlobalAbility, ...]:
        def read(text: str) -> list[GlobalAbility]:
            texts = divided(text, self._global_marks).globals
            return [GlobalAbility(printing.code, printing.name, t, self._symbols.spell(t)) for t in texts]

        printed = read(printing.card.text if printing.card else "")
        found = [each._replace(from_erratum=True) for each in read(erratum.text)] if erratum else printed
        if len(found) < len(printed):
            found += (each._replace(note=say("global-not-in-erratum")) for each in printed)
        return distinct(found, lambda each: fold(each.spelled))
