"""A game's `[formats]` tables as formats: each joined to those that it extends, with its cards found."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from judge import limits
from judge.card import Card
from judge.model import Json
from judge.packs.formats import NUMBERS, SWITCHES, FormatFault, usable_table
from judge.packs.settings import sources_of
from judge.store.formats import ANY_SUBTITLE, Ban, Format, card_key
from judge.store.layers import Layer, bundled_layers
from judge.text.names import fold, split_card_name, words
from judge.text.naming import Naming, sets_by_spelling
from judge.text.plain import cut_list
from judge.text.spelling import Spellings, did_you_mean

_NOUNS = {"extends": "format", "sets": "set", "excluded_sets": "set", "rarities": "rarity"}
_IN_BRACKETS = re.compile(r"(.+?) ?\(([^()]{2,})\)")
_KEPT_IN_A_REPRINT = ("cost", "energy")


def format_faults(layer: Layer, settings: Json, cards: Sequence[Card]) -> list[str]:
    """What is wrong with the formats that `layer` writes, each with its place. `settings` are the game's."""
    own = layer.pack.settings.get("formats")
    if not own:
        return []
    resolver = FormatResolver(settings, cards)
    resolver.formats()
    faults = (fault for fault in resolver.faults if _is_written_in(own, fault))
    return [fault.located(layer.pack.places, layer.name) for fault in faults]


def _is_written_in(tables: Json, fault: FormatFault) -> bool:
    value = tables.get(fault.format, {}).get(fault.key)
    return value is not None and (not fault.item or fault.item in value)


class FormatResolver:
    """Resolves the formats of `settings`, which may extend `held` ones.

    What is wrong is gathered in `faults`, and becomes the warnings of its format.
    """

    def __init__(self, settings: Json, cards: Sequence[Card], held: Sequence[Format] = ()) -> None:
        self.faults: list[FormatFault] = []
        self._tables: Json = settings.get("formats", {})
        self._held = {format.id: format for format in held}
        self._sources = {source.id: source for source in sources_of(settings)}
        own = bundled_layers(settings.get("game", {}).get("id", ""))
        self._bundled: Json = own[0].pack.settings.get("formats", {}) if own else {}
        pairs = (pair for table in self._bundled.values() for pair in table.get("banned", {}).items())
        self._pool = CardPool(settings, cards, dict(pairs))
        # A format is extended by its id, or failing that by its title.
        self._ids = {fold(each.title): each.id for each in held}
        self._ids |= {fold(str(table.get("title", name))): name for name, table in self._tables.items()}
        self._ids |= {fold(name): name for name in (*self._held, *self._tables)}
        self._done: dict[str, Format] = {}
        self._under_way: list[str] = []

    def formats(self) -> list[Format]:
        return [self._resolved(name) for name in self._tables]

    def _resolved(self, name: str) -> Format:
        if name not in self._done:
            self._under_way.append(name)
            self._done[name] = self._resolve(name, usable_table(name, self._tables[name], self.faults))
            self._under_way.pop()
        return self._done[name]

    def _resolve(self, name: str, table: Json) -> Format:
        parents = list(self._parents(name, table))
        base = combined(parents) if parents else Format(name, name)
        source = self._sources.get(table.get("source", ""))
        sets = self._among(name, table, "sets", self._pool.sets)
        excluded = tuple(map(fold, self._among(name, table, "excluded_sets", self._pool.sets)))
        rarities = self._among(name, table, "rarities", self._pool.rarities)
        bans = self._bans(name, table, base.bans)
        faults = [fault.message for fault in self.faults if fault.format == name]
        title = table.get("title", name)
        return Format(
            id=name,
            title=title,
            date=table.get("date") or (source.date if source else None),
            source=source,
            about=table.get("about", ""),
            extends=tuple(parent.id for parent in parents),
            sets=sets if "sets" in table else base.sets,
            excluded_sets=() if "sets" in table else tuple(sorted({*base.excluded_sets, *excluded})),
            rarities=rarities or base.rarities,
            bans=bans,
            type_names=self._pool.type_names,
            pool=(*base.pool, (table["pool"], name)) if "pool" in table else base.pool,
            rules={**base.rules, **{key: table[key] for key in (*NUMBERS, *SWITCHES) if key in table}},
            warnings=(*base.warnings, *(f"{title} has a fault: {message}" for message in faults)),
        )

    def _parents(self, name: str, table: Json) -> Iterator[Format]:
        for parent in self._among(name, table, "extends", self._ids):
            is_own = parent in self._tables and parent not in self._under_way
            if is_own and len(self._under_way) < limits.NESTING // 2:
                yield self._resolved(parent)
            elif is_own:
                self._fault(name, "extends", f"over {limits.NESTING // 2} formats extend one another.")
            elif parent in self._held:
                yield self._held[parent]
            elif parent in self._tables:
                self._fault(name, "extends", f'"{name}" and "{parent}" extend each other.')

    def _among(self, name: str, table: Json, key: str, known: Mapping[str, str]) -> tuple[str, ...]:
        """The list under `key`, in the spellings of `known`. Without a card list no rarity is known."""
        for item in table.get(key, ()):
            if fold(item) not in known and (known or key != "rarities"):
                names = list(dict.fromkeys(known.values()))
                hint = did_you_mean(item, [*known, *names]) or f" They are: {cut_list(names, 20)}."
                self._fault(name, key, f'there is no {_NOUNS[key]} "{item}".{hint}', item)
        return tuple(dict.fromkeys(known.get(fold(item), item) for item in table.get(key, ())))

    def _bans(self, name: str, table: Json, inherited: tuple[Ban, ...]) -> tuple[Ban, ...]:
        pool, reprints, bans = self._pool, table.get("ban_reprints", True), list(inherited)
        written = [(key, item) for key in ("banned", "ban", "unban") for item in table.get(key, ())]
        for key, item in written:
            if key == "banned":
                found, fault, unknown = pool.resolve_pair(item, table[key][item], reprints)
            else:
                found, fault, unknown = pool.resolve(item, reprints or key == "unban")
            if fault:
                self._fault(name, key, fault, item, unknown)
            if key == "unban":
                bans = [ban for ban in bans if not any(_covers(each, ban) for each in found)]
            else:
                bans += found
        return _distinct(bans)

    def _fault(self, name: str, key: str, message: str, item: str = "", unknown_card: str = "") -> None:
        """The user's card list may be a part of the whole, and they cannot mend a bundled format."""
        if not (item and _is_written_in(self._bundled, FormatFault(name, key, message, item))):
            hint = self._pool.spellings.hint(unknown_card) if unknown_card else ""
            self.faults.append(FormatFault(name, key, message + hint, item))


def combined(formats: Sequence[Format]) -> Format:
    """One format that allows only what all of these do. Of two values for one rule, the later holds."""
    if len(formats) == 1:
        return formats[0]
    return Format(
        id="+".join(format.id for format in formats),
        title=" with ".join(format.title for format in formats),
        # The whole is no fresher than its oldest list.
        date=min((format.date for format in formats if format.date), default=None),
        extends=tuple(format.id for format in formats),
        excluded_sets=tuple(sorted({code for format in formats for code in format.excluded_sets})),
        sets=_in_all([format.sets for format in formats]),
        rarities=_in_all([format.rarities for format in formats]),
        bans=_distinct([ban for format in formats for ban in format.bans]),
        type_names=formats[0].type_names,
        pool=tuple(each for format in formats for each in format.pool),
        rules={key: value for format in formats for key, value in format.rules.items()},
        warnings=tuple(warning for format in formats for warning in format.warnings),
    )


def _in_all(lists: Sequence[tuple[str, ...] | None]) -> tuple[str, ...] | None:
    given = [each for each in lists if each is not None]
    return tuple(item for item in given[0] if all(item in each for each in given)) if given else None


def _covers(lifted: Ban, ban: Ban) -> bool:
    title = ban.key.split(":")[0]
    same_code = lifted.code is not None and lifted.code == ban.code
    return same_code or bool(ban.key and lifted.key in (ban.key, f"{title}:{ANY_SUBTITLE}"))


def _distinct(bans: Sequence[Ban]) -> tuple[Ban, ...]:
    first: dict[str | None, Ban] = {}
    for ban in bans:
        first.setdefault(ban.code or ban.key or ban.name, ban)
    return tuple(first.values())


class Resolved(NamedTuple):
    """The printings that a reference names, and what is wrong with it. `unknown_name` found no card."""

    bans: Sequence[Ban] = ()
    fault: str = ""
    unknown_name: str = ""


class CardPool:
    """A game's cards by the ways in which a format may name them.

    Without `cards`, a name is taken as it is written, and checked only against the `known` codes and names.
    """

    def __init__(self, settings: Json, cards: Sequence[Card], known: dict[str, str]) -> None:
        self.type_names = tuple(map(fold, settings.get("words", {}).get("basic_types", ())))
        self.rarities = {fold(rarity): rarity for card in cards if (rarity := card.fields.get("rarity"))}
        sets: Json = {card.set: {} for card in cards} | settings.get("sets", {})
        self.sets = {spelling: codes[-1] for spelling, codes in sets_by_spelling(sets).items()}
        self._naming = Naming(sets, settings.get("nicknames", {}), settings.get("short_forms", {}), {})
        self._old_codes, self._known = settings.get("old_codes", {}), known
        self._cards = {card.code: card for card in cards}

    def resolve(self, reference: str, reprints: bool) -> Resolved:
        """A code, a full name, or a name alone for all that have it. A code or set may follow in brackets."""
        bracket = _IN_BRACKETS.fullmatch(reference := reference.strip())
        name, hint = bracket.groups() if bracket else ("", reference)
        set_id = self.sets.get(fold(hint)) if bracket else None
        code = hint.lower() if hint.lower() in self._cards else self._naming.code(hint)
        if code and not set_id and not self._named(reference):
            return self.resolve_pair(code, name, reprints)
        name = name if set_id else reference
        if not self._cards and split_card_name(name)[1]:
            return Resolved([Ban(None, name, self._key(name))])
        if not self._cards:
            return Resolved([Ban(None, name, "" if set_id else f"{fold(name)}:{ANY_SUBTITLE}")])
        if found := [card for card in self._named(name) if set_id in (None, card.set)]:
            return Resolved(self._bans(found, reprints))
        return Resolved((), f'there is no card "{reference}".', name)

    def resolve_pair(self, code: str, name: str, reprints: bool) -> Resolved:
        """A code, and a name that must agree with it if there is one."""
        code = str(self._old_codes.get(code.lower(), code)).lower()
        card, named = self._cards.get(code), self._named(name)
        own = card.full_name if card else self._known.get(code)
        unlisted = Ban(code, name or own, self._key(name) if name and reprints else "")
        bans = self._bans([card], reprints) if card else [unlisted]
        meant = f" That name is {' or '.join(each.code for each in named[:5])}." if named else ""
        if self._cards and not card:
            return Resolved(bans, f"there is no card {code}.{meant}", "" if named else name)
        if not own or card in named or self._agree(name, own):
            return Resolved(bans)
        # Where either card may have been meant, neither is banned.
        return Resolved(() if named else bans, f'{code} is "{own}", not "{name}".{meant}')

    def _agree(self, name: str, full_name: str) -> bool:
        return set(words(name)) <= set(words(full_name)) or self._key(full_name) == self._key(name)

    def _named(self, name: str) -> list[Card]:
        keys = (fold(name), self._key(name), *self._naming.spellings(words(name)))
        return next((self._by_name[key] for key in keys if key in self._by_name), [])

    def _bans(self, cards: Iterable[Card], reprints: bool) -> list[Ban]:
        """A later set may give a new card an old one's name and subtitle."""
        return [
            Ban(other.code, other.full_name)
            for card in cards
            for other in (self._by_name[self._card_key(card)] if reprints else [card])
            if all(other.fields.get(field) == card.fields.get(field) for field in _KEPT_IN_A_REPRINT)
        ]

    def _key(self, name: str) -> str:
        return card_key(name, self.type_names)

    def _card_key(self, card: Card) -> str:
        lacks_subtitle = fold(card.fields.get("type", "")) in self.type_names
        return self._key(card.name if lacks_subtitle else card.full_name)

    @cached_property
    def _by_name(self) -> dict[str, list[Card]]:
        named: dict[str, list[Card]] = {}
        for card in self._cards.values():
            for key in {fold(card.full_name), fold(card.name), self._card_key(card)}:
                named.setdefault(key, []).append(card)
        return named

    @cached_property
    def spellings(self) -> Spellings:
        return Spellings(name for card in self._cards.values() for name in (card.name, card.full_name))
