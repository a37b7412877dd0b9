"""One card of a checked team: what it is, its current text, and the keywords in that text."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from judge.find.corrections import Correction, elsewhere
from judge.games.dice_masters.teams.messages import say
from judge.games.dice_masters.teams.printings import GlobalAbility, Printing, distinct
from judge.model import Json, Link
from judge.text.names import fold

_MARKS = {"erratum-elsewhere": "erratum elsewhere", "ambiguous": "ambiguous"}


class TeamCard(NamedTuple):
    """A line of the list. `status` is as for errata, or `ambiguous`; `typed` is its name or code alone.

    `printings` are all that the line may stand for. Where they are reprints of one card, it has a `name`, and
    `code` is the first of them. `basic_action` is None where that is not known. `counts` is false for an
    unknown line that may be a remark or several cards. `ban_note` is the note on its bans.
    """

    input: str
    typed: str
    dice: int | None = None
    status: str = "not-found"
    code: str | None = None
    set: str | None = None
    name: str | None = None
    title: str | None = None
    basic_action: bool | None = None
    printings: Sequence[Printing] = ()
    guess: bool = False
    counts: bool = True
    corrections: Sequence[Correction] = ()
    keywords: Sequence[Link] = ()
    rulings: Sequence[Link] = ()
    globals: Sequence[GlobalAbility] = ()
    notes: Sequence[str] = ()
    ban_note: str = ""
    suggestions: Sequence[str] = ()

    @property
    def correction(self) -> Correction | None:
        """The erratum that gives its whole text, or else the first that corrects a part."""
        return self.corrections[0] if self.corrections else None

    @property
    def label(self) -> str:
        """How messages name this card."""
        return self.name or f'"{self.typed}"'

    @property
    def codes(self) -> str:
        """Its code, or where the line does not say which printing it is, each one's."""
        if self.name and len(self.printings) > 1:
            return " or ".join(str(printing.code) for printing in self.printings)
        return self.code or ""

    @property
    def line(self) -> str:
        """As in `4x Thing: Grim Ben (93avx)`."""
        dice = "" if self.dice is None else f"{self.dice}x "
        return f"{dice}{self.name or self.typed}" + (f" ({self.codes})" if self.name and self.codes else "")

    @property
    def remarks(self) -> list[tuple[str, str]]:
        """What stands under it in a list, each sentence with its label."""
        guess = [("Guess", f'the list says "{self.input}".')] if self.guess and self.name else []
        return [*guess, *(("Note", note) for note in self.notes)]

    @property
    def mark(self) -> str:
        """The word that stands beside it in a list, if any."""
        return "erratum" if self.corrections else _MARKS.get(self.status, "" if self.name else "not known")

    @property
    def max_dice(self) -> frozenset[int]:
        """The Max Dice of each card that this may be; empty if any of them is not in the card list."""
        cards = [printing.card for printing in self.printings]
        return frozenset(card.max_dice for card in cards if card) if all(cards) else frozenset()

    @property
    def has_text(self) -> bool:
        return bool(self.name and (self.max_dice or any(each.whole for each in self.corrections)))

    def caveats(self, ruling: str) -> list[str]:
        """Why the ruling with this id may not have been meant for this very card."""
        return [f"{self.label}: {link.caveat}" for link in self.rulings if link.id == ruling and link.caveat]

    def as_json(self) -> Json:
        plain = ("input", "code", "name", "dice", "status", "basic_action", "guess")
        return {field: getattr(self, field) for field in plain} | {
            "erratum": self.correction.as_json() if self.correction else None,
            "keywords": [keyword.name for keyword in self.keywords],
            "printings": [each.code for each in self.printings if each.code or self.name],
            "rulings": [ruling.id for ruling in self.rulings],
            "caveats": {ruling.id: ruling.caveat for ruling in self.rulings if ruling.caveat},
            "notes": list(self.notes),
            "suggestions": list(self.suggestions),
        }


def listed(cards: Iterable[TeamCard]) -> str:
    return "; ".join(card.label for card in cards)


def identified(card: TeamCard, printings: Sequence[Printing]) -> TeamCard:
    """`card` as one of `printings`. Of several cards, all that they share is known."""
    first, basic = printings[0], {each.basic_action for each in printings}
    card = card._replace(
        printings=printings,
        title=first.title if len({fold(each.title) for each in printings}) == 1 else None,
        basic_action=first.basic_action if len(basic) == 1 else None,
    )
    if len({each.identity for each in printings}) > 1:
        ids = [{link.id for link in each.rulings} for each in printings]
        shared = _once([link for link in first.rulings if all(link.id in own for own in ids)])
        names = tuple(dict.fromkeys(each.name for each in printings))
        return card._replace(status="ambiguous", code=None, rulings=shared, suggestions=names)
    errata = distinct((found for each in printings for found in each.corrections), lambda c: c.erratum.id)
    marked = [each.entry for each in printings if each.entry and each.status == "erratum-elsewhere"]
    current = [each for each in printings if any(found.whole for found in each.corrections)][:1] or printings
    return card._replace(
        status="found" if errata else "erratum-elsewhere" if marked else first.status,
        # Without a card list, a set other than the erratum's names a printing whose code is not known.
        code=card.code or (first.code if first.card or card.set in (None, first.set) else None),
        name=first.name,
        corrections=errata,
        keywords=_once([link for each in current for link in each.keywords]),
        rulings=_once([link for each in printings for link in each.rulings]),
        globals=_globals(current),
        notes=(*card.notes, *([elsewhere(marked)] if marked and not errata else ()), *_notes(card)),
    )


def _notes(card: TeamCard) -> Iterator[str]:
    if card.max_dice == {0} and card.dice == 1:
        yield say("takes-no-dice")
    if not card.basic_action and len({each.card.text for each in card.printings if each.card}) > 1:
        yield say("texts-differ")


def _globals(printings: Sequence[Printing]) -> Sequence[GlobalAbility]:
    found = distinct((each for own in printings for each in own.globals), lambda each: fold(each.spelled))
    if all(len(own.globals) == len(found) for own in printings):
        return found
    return [each._replace(note=say("global-printing")) for each in found]


def _once(links: Sequence[Link]) -> tuple[Link, ...]:
    """A link that needs no caveat wins over one that does."""
    sure = {link.id: link for link in links if not link.caveat}
    return tuple(sure.get(link.id, link) for link in distinct(links, lambda link: link.id))
