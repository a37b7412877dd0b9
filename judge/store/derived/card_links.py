"""The cards that an erratum changes, and those that a ruling reaches."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from judge.card import ID_FIELDS, Card
from judge.model import Kind
from judge.store.derived.drafts import Directory, Draft, Game
from judge.store.formats import card_key
from judge.text.names import fold, slugify, split_card_name, without_code, without_parameter, words
from judge.text.plain import cut_list

_MOST_NAMED = 3
_QUALIFIED = re.compile(r"(.*\S) ?\(([^()]+)\)")


class CardLinks:
    """`cards` has a game's cards by id. A link is the id of a card or an erratum, and the relation to it."""

    def __init__(self, game: Game, directory: Directory, cards: Mapping[str, Card]) -> None:
        self._game, self._directory, self._cards = game, directory, cards
        self._type_names = frozenset(map(fold, game.settings.get("words", {}).get("basic_types", ())))
        self._told_apart_by: list[str] | None = game.settings.get("cards", {}).get("told_apart_by")

    def of_erratum(self, erratum: Draft) -> Iterator[tuple[str, str]]:
        """A whole text is one card's. Where a name alone means several, it is only pointed to from each."""
        links, whole = self._corrected(erratum), self.is_whole(erratum)
        named = not erratum.first("code") and not erratum.every("cards")
        in_doubt = whole and named and self._told_apart_by and not self._are_one_card(list(links))
        for card, relation in links.items():
            if in_doubt or relation == "namesake":
                yield card, "namesake"
            else:
                yield card, relation if whole else "amends"

    def is_whole(self, erratum: Draft) -> bool:
        """Whether its text is its card's whole text: as the card's own text shows, or else as it says."""
        record = erratum.wordings[0].record
        cards = [self._cards[card] for card, how in self._corrected(erratum).items() if how != "namesake"]
        texts, old = [words(card.text) for card in cards], words(record.old or "")
        if words(record.text) in texts or (old and old in texts):
            return True
        of_one_face = any(fold(erratum.name) in map(fold, card.face_names) for card in cards)
        return record.whole and not of_one_face and not (old and cards)

    def of_reference(self, reference: str) -> Iterator[tuple[str, str]]:
        """What a code, `Name`, `Name: Subtitle` or either name with a `(code)` reaches."""
        # A card's own name may end like a code, as "Masterwork (v37)" does.
        name, code = (reference, "") if self._directory.named(reference, "card") else without_code(reference)
        ruled = self._with_code(code)
        if ruled:
            yield ruled, "card"
        elif not self._directory.named(name, "card") and (meant := self._meant(reference)):
            yield from ((card, "card") for card in meant)
            name, ruled = self._cards[meant[0]].full_name, meant[0]
            code = self._cards[ruled].code
        subtitle = split_card_name(name)[1]
        spellings = [name, self._cards[ruled].full_name] if ruled else [name]
        keys = {card_key(spelling, self._type_names) for spelling in spellings}
        for draft in self._directory.named(name, "card", "erratum"):
            yield draft.id, self._relation(draft, code)
        for spelling in spellings:
            for full_name, draft in self._by_title.get(fold(split_card_name(spelling)[0]), ()):
                if card_key(full_name, self._type_names) in keys:
                    yield draft.id, self._relation(draft, code)
                elif not subtitle and not code:
                    yield draft.id, "card-name"

    def of_card(self, entry: str) -> Iterator[tuple[str, str]]:
        """The keywords that a card's list gives it in a field, which its text may not name."""
        fields = self._cards[entry].fields if entry in self._cards else {}
        listed = fields.get("keywords") or fields.get("card_keywords")
        for name in listed if isinstance(listed, tuple) else ():
            for keyword in self._directory.named(without_parameter(name), "keyword"):
                yield keyword.id, "uses"

    def title_of(self, erratum: Draft) -> str:
        """The name of its card, or of the first few that it is for."""
        names = [*dict.fromkeys(map(self.name_of, erratum.every("cards") or [erratum.name]))]
        return cut_list(names, _MOST_NAMED) if names[1:] else self.name_of(erratum.name)

    def name_of(self, reference: str) -> str:
        """`reference`, or its card's name if it is only a code, which tells a reader nothing."""
        coded = [] if self._directory.named(reference, "card") else self._coded(reference)
        return self._cards[coded[0]].full_name if coded else reference

    def _corrected(self, erratum: Draft) -> dict[str, str]:
        """`printing`, `reprint` or `namesake` for each card with the erratum's code or name."""
        code, names = erratum.first("code") or "", erratum.names
        issued = [card for reference in erratum.every("cards") for card in self._meant(reference)]
        # A list may number a set differently, so a code does not join a card of quite another name.
        for card in self._coded(code):
            if any(name == code or _share_a_part(self._cards[card].full_name, name) for name in names):
                issued.append(card)
        named = [card for name in names for card in self._meant(name)]
        if not code and not issued:
            issued = self._quoted_by(erratum, named) or named
        named += [card for each in issued for card in self._meant(self._cards[each].full_name)]
        links = dict.fromkeys(issued, "printing")
        for card in named:
            same = self._are_one_card([*issued[:1], card] if issued else named)
            links.setdefault(card, "reprint" if same else "namesake")
        return links

    def _quoted_by(self, erratum: Draft, cards: Sequence[str]) -> list[str]:
        """Those of the cards of one name that have the erratum's old words, or have its new ones already."""
        record = erratum.wordings[0].record
        quotes = [key for key in (fold(record.old), fold(record.text)) if key] if record.old else []
        return [card for card in cards if any(key in fold(self._cards[card].text) for key in quotes)]

    def _are_one_card(self, cards: Sequence[str]) -> bool:
        """Only the game's pack can say so of two printings: texts cannot, since reprints are reworded."""
        if self._told_apart_by is None:
            return len(set(cards)) < 2
        return len({self._marks(card) for card in cards}) < 2

    def _marks(self, card: str) -> tuple[str, ...]:
        return tuple(fold(str(self._cards[card].fields.get(name))) for name in self._told_apart_by or ())

    def _meant(self, reference: str) -> list[str]:
        """The cards with this name, code or face. `Name (Red)` narrows a name by a code, set or field."""
        named = [draft.id for draft in self._directory.named(reference, "card")]
        # "Tongs+" is not "Tongs", though both are found by that word.
        named = [card for card in named if _signs(self._cards[card].full_name) == _signs(reference)] or named
        if found := named or self._coded(reference) or self._by_alias.get(("face", fold(reference))):
            return found
        if not (qualified := _QUALIFIED.fullmatch(reference)):
            return []
        return [card for card in self._meant(qualified[1]) if fold(qualified[2]) in self._qualifiers(card)]

    def _qualifiers(self, entry: str) -> set[str]:
        card = self._cards[entry]
        texts = (value for value in card.fields.values() if isinstance(value, str))
        return {*map(fold, (card.code, card.set, *texts)), *self._marks(entry)}

    def _relation(self, draft: Draft, code: str) -> str:
        own = draft.slug if draft.kind == Kind.CARD else (draft.first("code") or code).lower()
        if not code or own == code:
            return "card"
        cards = filter(None, map(self._cards.get, (self._with_code(code) or "", draft.id)))
        return "card-namesake" if len({fold(card.text) for card in cards}) > 1 else "card-reprint"

    def _with_code(self, code: str) -> str | None:
        card = f"{self._game.id}/card/{slugify(code)}"
        return card if card in self._cards else None

    def _coded(self, code: str) -> list[str]:
        return [card] if (card := self._with_code(code)) else self._by_alias.get(("id", code.lower()), [])

    @cached_property
    def _by_alias(self) -> dict[tuple[str, str], list[str]]:
        """The cards with an `id` of their list, or with a `face`."""
        cards = defaultdict(list)
        for entry, card in self._cards.items():
            given = {card.fields.get(name) for name in ID_FIELDS} - {None, ""}
            ids = {("id", str(value).lower()) for value in given}
            for alias in (*ids, *(("face", fold(face)) for face in card.face_names)):
                cards[alias].append(entry)
        return cards

    @cached_property
    def _by_title(self) -> dict[str, list[tuple[str, Draft]]]:
        titles = defaultdict(list)
        for draft in (*self._game.of_kind(Kind.ERRATUM), *self._game.of_kind(Kind.CARD)):
            for name in draft.names:
                titles[fold(split_card_name(name)[0])].append((name, draft))
        return titles


def _signs(name: str) -> list[str]:
    return [each for each in name if unicodedata.category(each) == "Sm"]


def _share_a_part(first: str, second: str) -> bool:
    """Whether two names have the same title, subtitle or face."""
    pairs = zip(split_card_name(first), split_card_name(second), strict=True)
    return any(a and fold(a) == fold(b) for a, b in pairs) or fold(second) in map(fold, first.split(" // "))
