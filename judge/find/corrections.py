"""Whether a card's printed text still holds, and if not, what its errata changed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from judge.find.sets import set_title
from judge.model import Entry, Json, Kind
from judge.store.database import Database
from judge.text.diff import WordChange, word_diff
from judge.text.names import fold, without_parameter

# The errata that bear on a card without being in force for it, by their link to it.
_OTHER_ERRATA = {
    "namesake": "A card of the same name has an erratum, which may not be for this one",
    "card": "An erratum is coming, and is not yet in force",
}


class Correction(NamedTuple):
    """An erratum, and with a card list the printing that it is shown against.

    `diff` leads to the erratum's text from the card's, or else from the old text that the erratum gives. It
    is None for a restated text, whose differences are ours and not the publisher's. `replaced` says that
    another erratum has since given the card's whole text.
    """

    erratum: Entry
    card: Entry | None = None
    diff: tuple[WordChange, ...] | None = None
    notes: tuple[str, ...] = ()
    replaced: bool = False
    list_is_as_printed: bool = False

    @property
    def code(self) -> str | None:
        """The printing that the erratum was issued for."""
        return self.erratum.code or (self.card.code if self.card else None)

    @property
    def whole(self) -> bool:
        return self.erratum.whole

    @property
    def changed(self) -> bool:
        """Whether the diff has anything to show."""
        return any(change.op != "same" for change in self.diff or ())

    @property
    def repeats_card(self) -> bool:
        """Whether the card list already has the erratum's text, which is then not the printed one."""
        same = self.whole and self.diff is not None and not self.changed
        return same and bool(self.card and self.card.card and not self.card.card.marked_changed)

    @property
    def label(self) -> str:
        """What to call the erratum's text."""
        if self.replaced:
            return "Earlier erratum"
        if not self.whole:
            return "Correction (may not be the card's whole text)"
        return "Current text (restated)" if self.diff is None and not self.erratum.exact else "Current text"

    @property
    def printed_label(self) -> str:
        """What to call the card's text. Unless we know more, the list may have the correction already."""
        code = self.card.code if self.card else self.code
        if self.card and self.card.card and self.card.card.marked_changed:
            return f"Text in the card list ({code}, marked as changed)"
        is_printed = self.list_is_as_printed or (self.card and self.card.text == self.erratum.old)
        if is_printed and self.whole and not self.repeats_card:
            return f"Printed text ({code}, from the card list)"
        return f"Text in the card list ({code})"

    def as_json(self) -> Json:
        fields = self.erratum.as_json() | {"code": self.code, "notes": [*self.notes, *self.erratum.notes]}
        if self.card:
            fields |= {"printing": self.card.code, "printed_text": self.card.text}
        if self.card or self.diff:
            fields["diff"] = None if self.diff is None else [change._asdict() for change in self.diff]
        return fields


def card_status(card: Entry) -> str:
    """`found`, `erratum-elsewhere` or `no-erratum`."""
    if card.errata or card.amendments:
        return "found"
    return "erratum-elsewhere" if card.card and card.card.marked_changed else "no-erratum"


def corrections(database: Database, entries: Iterable[Entry]) -> tuple[Correction, ...]:
    """The errata among `entries` and on its cards, each once, against the first printing that brings it.

    Of one card's, the whole text in force comes first, then the corrections of parts, then what was replaced.
    """
    printings: dict[str, str | None] = {}
    for entry in entries:
        if entry.kind == Kind.ERRATUM:
            printings.setdefault(entry.id, next(iter(entry.printings), None))
        for erratum_id in (*entry.errata, *entry.amendments):
            printings.setdefault(erratum_id, entry.id)
    cards = {card.id: card for card in database.entries(filter(None, printings.values()))}
    by_card: dict[str, list[Correction]] = {}
    for erratum in database.entries(printings):
        card = cards.get(printings[erratum.id] or "")
        by_card.setdefault((card or erratum).id, []).append(correction_of(database, erratum, card))
    in_order = (sorted(own, key=lambda each: (each.replaced, not each.whole)) for own in by_card.values())
    return tuple(chain.from_iterable(in_order))


def correction_of(database: Database, erratum: Entry, card: Entry | None) -> Correction:
    if card and erratum.cards:
        # One erratum for several cards is named after the first of them.
        erratum = replace(erratum, name=card.name, code=card.code)
    older = card.text if card and erratum.whole else erratum.old
    comparable = erratum.exact or _is_only_keywords(erratum)
    symbols = database.symbols(erratum.game)
    diff = word_diff(older, erratum.text, symbols) if older is not None and comparable else None
    as_printed = database.setting(erratum.game, "cards").get("as_printed", False)
    correction = Correction(erratum, card, diff, list_is_as_printed=as_printed)
    if card is None:
        return correction._replace(notes=tuple(_why_no_card(database, erratum)))
    notes = list(_notes(database, correction, card))
    later = _replacing(database, erratum, card)
    if later and not erratum.wordings[0].superseded:
        notes.insert(0, f"Another erratum gives the card's whole text, and holds: {later.source.citation}.")
    return correction._replace(notes=tuple(notes), replaced=bool(later))


def none_recorded(database: Database, game: str, subject: str, cards: Iterable[Entry] = ()) -> str:
    """The errata here are not all there are, so this never says that a card has none.

    It first points to any erratum that is coming for `cards`, or is for another card of their name.
    """
    date = database.newest_date(game, "erratum", "official")
    as_of = f", as of the official errata of {date}" if date else ""
    said = f"No erratum is recorded here for {subject}{as_of}. One may exist elsewhere."
    errata = [link for card in cards for link in card.backlinks if link.kind == Kind.ERRATUM]
    for relation, pointer in _OTHER_ERRATA.items():
        ids = dict.fromkeys(link.id for link in errata if link.relation == relation)
        if commands := ", ".join(f"`judge show {erratum}`" for erratum in ids):
            said = f"{pointer}: {commands}. {said}"
    return said


def elsewhere(cards: Iterable[Entry]) -> str:
    names = "; ".join(f"{card.name} ({card.code})" for card in cards)
    marked = f"The card list marks {names} as changed, but the erratum is not recorded here."
    return f"{marked} Check the rules forum."


def is_imported(text: Entry) -> bool:
    """Whether it is neither from a bundled pack nor the house's own."""
    return text.wordings[0].imported and text.source.authority != "house"


def titled_after(database: Database, game: str, names: Iterable[str]) -> list[Entry]:
    """The sections and rulings that bear one of these names, each followed by what stands under it."""
    found = database.named(game, list(dict.fromkeys(map(fold, names))))
    texts = database.entries(name.entry for name in found if name.kind in (Kind.SECTION, Kind.RULING))
    families = ([text.id, *(child.id for child in text.children)] for text in texts)
    return database.entries(chain.from_iterable(families))


def texts_on(database: Database, game: str, cards: Sequence[Entry]) -> tuple[list[Entry], list[Entry]]:
    """What bears a name of `cards`; and that, followed by the imported rulings on them, the latest first."""
    names = (name for card in cards for name in (card.name, *(card.card.face_names if card.card else ())))
    titled = titled_after(database, game, names)
    links = (link for card in cards for link in card.backlinks if link.kind == Kind.RULING)
    named = (link.id for link in links if link.relation in ("card", "card-reprint"))
    rulings = list(filter(is_imported, database.entries(named)))
    rulings.sort(key=lambda ruling: ruling.source.date or "", reverse=True)
    return titled, list({text.id: text for text in (*titled, *rulings)}.values())


def _replacing(database: Database, erratum: Entry, card: Entry) -> Entry | None:
    """The whole text in force, if that is another erratum. A part is replaced only by a later one."""
    if not set(card.errata) - {erratum.id}:
        return None
    own = {link.id for link in card.backlinks if link.relation == "printing"}

    # The view `current_text` chooses in the same way.
    def standing(each: Entry) -> tuple[int, bool, str, bool]:
        return -each.source.rank, not each.wordings[0].superseded, each.source.date or "", each.id in own

    in_force = max(database.entries(reversed(card.errata)), key=standing)
    overturns = erratum.source.date and in_force.source.can_overturn(erratum.source)
    return in_force if in_force.id != erratum.id and (erratum.whole or overturns) else None


def _is_only_keywords(erratum: Entry) -> bool:
    keywords = {fold(link.name) for link in erratum.keywords}
    return all(fold(without_parameter(line)) in keywords for line in erratum.text.split("\n") if line.strip())


def _why_no_card(database: Database, erratum: Entry) -> Iterator[str]:
    if codes := [link.id.rpartition("/")[2] for link in erratum.links if link.relation == "namesake"]:
        yield f"Several cards have this name ({', '.join(codes)}). The erratum does not say which."
    elif erratum.source.is_coming():
        yield "This erratum is not yet in force."
    elif erratum.wordings[0].imported and database.has_cards(erratum.game):
        yield "The card list has no card of this name or code."


def _notes(database: Database, correction: Correction, card: Entry) -> Iterator[str]:
    erratum = correction.erratum
    # A set and a number, as in "Core, 12", may be this very card under another code.
    if erratum.code and " " not in erratum.code and fold(erratum.code) != fold(card.code or ""):
        issued_in = f" ({set_title(database, erratum.game, erratum.set)})" if erratum.set else ""
        yield f"This erratum was issued for {erratum.code}{issued_in}; {card.code} is another printing."
    for name, marks in database.setting(card.game, "cards").get("has", {}).items():
        printed, kept = (sum(map(entry.text.count, marks)) for entry in (card, erratum))
        if erratum.whole and kept < printed:
            which = f"{'The' if printed == 1 else 'A'} printed {name.title()}"
            yield f"{which} is missing from the erratum. Its source does not say if that was meant."
    if card.card and card.card.marked_changed:
        yield "The card list marks this card as changed, so its text there may not be the one printed."
    elif correction.repeats_card:
        yield f"The card list gives {card.code} the same text as the erratum."
