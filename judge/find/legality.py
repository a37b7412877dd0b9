"""Whether a card is banned, rotated or legal, said from each format's list with its date."""

from collections.abc import Sequence
from typing import NamedTuple

from judge.model import Entry, Result, Source, Wording
from judge.store.database import Database
from judge.store.formats import Ban, Format, card_key
from judge.text.names import fold, slugify, split_card_name

MAY_HAVE_CHANGED = "A list may have changed since its date, and an event may have its own."
ONLY_BANS = (
    "Only a ban list has this name here. The card list would show the card, and any others of its name."
)
_PHRASES = {"banned": "banned in", "rotated": "outside the card pool of", "legal": "legal in"}


class CardLegality(NamedTuple):
    """One card in some formats. One that cannot tell, for want of the card list, is not in `legality`."""

    name: str
    code: str | None
    legality: Sequence[tuple[Format, str]]
    entry: Entry | None = None

    @property
    def formats(self) -> dict[str, list[Format]]:
        """The formats in which it is `banned`, `rotated` and `legal`."""
        return {key: [format for format, each in self.legality if each == key] for key in _PHRASES}

    @property
    def sentence(self) -> str:
        cited = {key: ", ".join(each.citation for each in formats) for key, formats in self.formats.items()}
        clauses = [f"{phrase} {cited[key]}" for key, phrase in _PHRASES.items() if cited[key]]
        code = f" ({self.code})" if self.code and self.code != self.name else ""
        return f"{self.name}{code} is {'. It is '.join(clauses)}."


class LegalityAnswer(NamedTuple):
    """Each card that a name may mean."""

    game: str
    cards: Sequence[CardLegality]

    def as_entry(self) -> Entry:
        """The answer as an entry of kind `ban`, which is made for the occasion and is not in the database."""
        first = self.cards[0]
        listed = [pair for card in self.cards for pair in card.legality]
        format = min(listed, key=lambda pair: list(_PHRASES).index(pair[1]))[0]
        source = format.source or Source(format.id, format.title, format.date, authority="house")
        return Entry(
            id=f"{self.game}/ban/{slugify(first.name)}",
            name=first.name if len(self.cards) == 1 else split_card_name(first.name)[0],
            wordings=(Wording("\n".join(card.sentence for card in self.cards), False, source),),
            code=first.code if len(self.cards) == 1 else None,
            notes=(MAY_HAVE_CHANGED, *[ONLY_BANS] * (not first.entry)),
            legality={format.id: each for format, each in first.legality} if len(self.cards) == 1 else {},
        )


def legality_of(database: Database, entry: Entry, formats: Sequence[Format] = ()) -> CardLegality:
    """A card or its erratum in `formats`, or all of its game's. Without the card list only a ban is known."""
    code, card = entry.code and entry.code.lower(), entry.card
    known = (each for each in formats or database.formats(entry.game) if card or each.lists(code, entry.name))
    return CardLegality(
        entry.name, code, [(each, each.legality(card) if card else "banned") for each in known], entry
    )


def bans_named(
    database: Database, game: str, name: str, formats: Sequence[Format] = ()
) -> LegalityAnswer | None:
    """The cards on a ban list that have this code, full name or name. This needs no card list."""
    lists = [(format, ban) for format in formats or database.formats(game) for ban in format.bans]
    named = {ban.code or ban.name: ban for _, ban in lists if fold(name) and fold(name) in spellings(ban)}
    cards = []
    for key, found in named.items():
        same = [(format, ban) for format, ban in lists if (ban.code or ban.name) == key]
        title = next((ban.name for _, ban in same if ban.name), str(key))
        cards.append(CardLegality(title, found.code, [(format, "banned") for format, _ in same]))
    return LegalityAnswer(game, cards) if cards else None


def ban_named(database: Database, game: str, name: str) -> Result | None:
    """A card that only a ban list has, as where no card list is loaded."""
    if not (answer := bans_named(database, game, name)):
        return None
    # A name without its subtitle may mean other cards too, unless the subtitle only names a type.
    card, types = answer.cards[0], database.formats(game)[0].type_names
    whole = fold(name) in (card.code, fold(card.name)) or card_key(card.name, types).endswith(":")
    return Result("found", (answer.as_entry(),)) if whole else None


def spellings(ban: Ban) -> tuple[str | None, ...]:
    return (ban.code, fold(ban.name), fold(split_card_name(ban.name)[0])) if ban.name else (ban.code,)
