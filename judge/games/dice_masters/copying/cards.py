"""The card that a name or code stands for in a copy, with its current text."""

from dataclasses import replace
from typing import NamedTuple

from judge.card import Card
from judge.errors import InputError
from judge.find.cards.facts import affiliation_names
from judge.find.corrections import card_status, corrections, elsewhere
from judge.find.lookup import look_up
from judge.games.dice_masters.cards.types import CHARACTER
from judge.model import DEFINITIONS, Entry, Json
from judge.store.database import Database
from judge.text.names import fold, split_card_name
from judge.text.plain import cut_list

MOST_CHOICES = 30


class CurrentCard(NamedTuple):
    """`card` has its erratum's text, if any, and its affiliations by name. `notes` warn about that text."""

    entry: Entry
    card: Card
    erratum: Entry | None
    notes: tuple[str, ...]
    guess: bool = False

    def as_json(self) -> Json:
        return {
            "id": self.entry.id,
            "code": self.card.code,
            "name": self.entry.name,
            "text": self.card.text,
            "printed_text": self.entry.text,
            "status": card_status(self.entry),
            "erratum": self.erratum.id if self.erratum else None,
        }


def current_card(database: Database, game: str, name: str) -> CurrentCard:
    """Reprints are one card, unless they would make different dice."""
    found = look_up(database, name, game, kinds=("card", "erratum"))
    # An erratum, which may be spelled otherwise, stands for its printing.
    issued_for = (link.id for entry in found.results for link in entry.links if link.relation == "printing")
    cards = [entry for entry in found.results if entry.card] or database.entries(issued_for)
    if found.status == "found":
        cards = [entry for entry in cards if fold(entry.name) == fold(cards[0].name)]
    if not cards:
        hint = f" Did you mean: {'; '.join(found.suggestions)}?" if found.suggestions else ""
        raise InputError(f'No card here is named "{name}".{hint} Give its name and subtitle, or its code.')
    if found.status == "ambiguous" or len(set(map(_in_play, cards))) > 1:
        choices = cut_list([f"{entry.name} ({entry.code})" for entry in cards], MOST_CHOICES)
        raise InputError(f'"{name}" could be any of these cards. Give a full name or a code: {choices}.')
    return as_current(database, cards[0])._replace(guess=found.guess)


def as_current(database: Database, entry: Entry) -> CurrentCard:
    assert entry.card
    found = corrections(database, [entry]) if entry.errata or entry.amendments else ()
    in_force, notes = [each for each in found if not each.replaced], []
    for each in in_force:
        if each.whole:
            notes.append(
                f"{entry.name} has an erratum, whose text is used here: {each.erratum.wordings[0].citation}."
            )
        else:
            notes.append(f"{entry.name} has a correction, which is not applied here: {each.erratum.text}")
        notes += (*each.notes, *each.erratum.notes)
    if card_status(entry) == "erratum-elsewhere":
        notes.append(f"{elsewhere([entry])} The card list's text is used here, and may be out of date.")
    erratum = next((each.erratum for each in in_force if each.whole), None)
    named = {"affiliations": tuple(affiliation_names(database, entry.game, entry.card.affiliations))}
    card = replace(entry.card, text=(erratum or entry.card).text, fields={**entry.card.fields, **named})
    return CurrentCard(entry, card, erratum, tuple(notes))


def known_names(database: Database, game: str) -> set[str]:
    """What card text may name, folded: cards without their subtitles, keywords, terms and affiliations."""
    names = {name.name for name in database.named_in_part(game, []) if name.kind in ("card", *DEFINITIONS)}
    titles = {split_card_name(name)[0] for name in names}
    return set(map(fold, [*titles, *database.setting(game, "affiliations").values()]))


def _in_play(entry: Entry) -> tuple[object, ...]:
    """What printings must share to be one card here. Some share a name and subtitle and little else."""
    if not (card := entry.card) or card.type != CHARACTER:
        return ()
    text = frozenset(entry.errata) or fold(card.text)
    return card.cost, card.energy, card.faces, frozenset(card.affiliations), text
