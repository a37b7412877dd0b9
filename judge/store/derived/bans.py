"""The cards and sets that a format's names stand for."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from judge.card import Card
from judge.model import Json
from judge.store.formats import ANY_SUBTITLE, Ban, card_key
from judge.text.names import fold, split_card_name, words
from judge.text.naming import Naming, sets_by_spelling
from judge.text.spelling import Spellings

_IN_BRACKETS = re.compile(r"(.+?) ?\(([^()]{2,})\)")
_KEPT_IN_A_REPRINT = ("cost", "energy")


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
        if (
            not own
            or card in named
            or set(words(name)) <= set(words(own))
            or self._key(own) == self._key(name)
        ):
            return Resolved(bans)
        # Where either card may have been meant, neither is banned.
        return Resolved(() if named else bans, f'{code} is "{own}", not "{name}".{meant}')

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
        return self._key(
            card.name if fold(card.fields.get("type", "")) in self.type_names else card.full_name
        )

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
