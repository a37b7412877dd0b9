"""The two cards of a copy: which they are, their current texts, and all that those texts say of copying."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from judge.card import Card
from judge.errors import InputError
from judge.find.corrections import card_status, corrections, elsewhere
from judge.find.lookup import look_up
from judge.games.dice_masters.cards.text import bursts_needed
from judge.games.dice_masters.cards.types import CHARACTER
from judge.games.dice_masters.copying.guide import Difference, Guide
from judge.games.dice_masters.copying.names import renamed, with_name_marked
from judge.model import Entry, Json
from judge.store.database import Database
from judge.text.names import fold, singular, words
from judge.text.plain import cut_list

MOST_CHOICES = 30


class CurrentCard(NamedTuple):
    """`card` has its erratum's text, if any, and its affiliations by name. `notes` warn about that text."""

    entry: Entry
    card: Card
    erratum: Entry | None
    notes: tuple[str, ...]
    guess: bool = False

    @property
    def title(self) -> str:
        return f"{self.entry.name} ({self.card.code})"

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


def current_card(guide: Guide, name: str) -> CurrentCard | None:
    """None for a die that has no card. Reprints are one card, unless they would make different dice."""
    if _is_cardless(name, guide):
        return None
    found = look_up(guide.database, name, guide.game, kinds=("card", "erratum"))
    # An erratum, which may be spelled otherwise, stands for its printing.
    issued_for = (link.id for entry in found.results for link in entry.links if link.relation == "printing")
    cards = [entry for entry in found.results if entry.card] or guide.database.entries(issued_for)
    if found.status == "found":
        cards = [entry for entry in cards if fold(entry.name) == fold(cards[0].name)]
    if not cards:
        hint = f" Did you mean: {'; '.join(found.suggestions)}?" if found.suggestions else ""
        raise InputError(f'No card here is named "{name}".{hint} Give its name and subtitle, or its code.')
    if found.status == "ambiguous" or len(set(map(_in_play, cards))) > 1:
        choices = cut_list([f"{entry.name} ({entry.code})" for entry in cards], MOST_CHOICES)
        raise InputError(f'"{name}" could be any of these cards. Give a full name or a code: {choices}.')
    return as_current(guide.database, cards[0])._replace(guess=found.guess)


def as_current(database: Database, entry: Entry) -> CurrentCard:
    assert entry.card
    found = corrections(database, [entry]) if entry.errata or entry.amendments else ()
    erratum, notes = None, []
    for each in (each for each in found if not each.replaced):
        if each.whole:
            erratum, citation = erratum or each.erratum, each.erratum.wordings[0].citation
            notes.append(f"{entry.name} has an erratum, whose text is used here: {citation}.")
        else:
            notes.append(f"{entry.name} has a correction, which is not applied here: {each.erratum.text}")
        notes += (*each.notes, *each.erratum.notes)
    if card_status(entry) == "erratum-elsewhere":
        notes.append(f"{elsewhere([entry])} The card list's text is used here, and may be out of date.")
    names = database.setting(entry.game, "affiliations")
    named = {"affiliations": tuple(names.get(each, each) for each in entry.card.affiliations)}
    card = replace(entry.card, text=(erratum or entry.card).text, fields={**entry.card.fields, **named})
    return CurrentCard(entry, card, erratum, tuple(notes))


def _in_play(entry: Entry) -> tuple[object, ...]:
    """What printings must share to be one card here. Some share a name and subtitle and little else."""
    if not (card := entry.card) or card.type != CHARACTER:
        return ()
    text = frozenset(entry.errata) or fold(card.text)
    return card.cost, card.energy, card.faces, frozenset(card.affiliations), text


def is_character(card: Card, guide: Guide) -> bool:
    return card.type == CHARACTER and not _is_cardless(card.subtitle, guide)


def _is_cardless(name: str, guide: Guide) -> bool:
    """Whether `name` is such as "Sidekick", "a sidekick die" or "Sidekick Card"."""
    named = {singular(word) for word in words(name)} - {"a", "an", "character", "die", "card"}
    return any(named == set(words(cardless)) for cardless in guide.lists["cardless"])


@dataclass(frozen=True)
class Die:
    """A character die on one face, with its card.

    `purchase_cost` and `energy` are what effects see. `cost_to_buy` and `energy_to_buy` are for the
    dice still on the card, and `energy_faces` is what the die's energy faces give.
    """

    name: str
    subtitle: str
    purchase_cost: int
    cost_to_buy: int
    energy: tuple[str, ...]
    energy_to_buy: tuple[str, ...]
    energy_faces: tuple[str, ...]
    affiliations: tuple[str, ...]
    alignment: str
    can_equip: bool
    abilities: tuple[str, ...]
    globals: tuple[str, ...]
    fielding_cost: int = 0
    attack: int = 0
    defense: int = 0
    bursts: int = 0

    def in_words(self) -> Json:
        """Its fields, to fill the braces of a sentence."""
        said = {
            name: "/".join(each) if isinstance(each, tuple) else each for name, each in vars(self).items()
        }
        return said | {
            "cost": f"{self.purchase_cost} {said['energy']}".strip(),
            "bursts": "*" * self.bursts or "none",
            "can_equip": "can equip" if self.can_equip else "",
        }


class CopyProfile(NamedTuple):
    """All that a copy needs of a character card. The site's page gets the same.

    `die` has no face yet, and its texts have its name marked. `faces` has its last four fields by level.
    `says` has the facts of its text. As a copier it asks for `kinds`, each by some words.
    """

    die: Die
    faces: Sequence[Sequence[int]]
    says: Json
    kinds: Mapping[str, str]
    differences: Sequence[Difference]

    def at(self, level: int, name: str | None = None) -> Die:
        """Its die at this level. With a `name`, its texts call it by that."""
        die = self.die
        if not 1 <= level <= len(self.faces):
            advice = f"Give a level from 1 to {len(self.faces)}."
            raise InputError(f"{die.name}: {die.subtitle} has no level {level}. {advice}")
        fielding_cost, attack, defense, bursts = self.faces[level - 1]
        die = replace(die, fielding_cost=fielding_cost, attack=attack, defense=defense, bursts=bursts)
        return replace(die, abilities=renamed(die.abilities, name), globals=renamed(die.globals, name))


def profile_of(card: Card, guide: Guide) -> CopyProfile:
    marked, doubtful = with_name_marked(card.text, card.name, guide)
    text, written = guide.divided(marked), guide.divided(card.text)
    kinds, differences = guide.kinds(written.ability_text), guide.differences(written.ability_text)
    uncopyable = [place for place, each in enumerate(text.abilities) if guide.found("uncopyable", each)]
    copyable = [each for place, each in enumerate(text.abilities) if place not in uncopyable]
    gained = "\n".join(renamed(copyable, "NAME"))
    needs = [bursts_needed(each) for each in written.abilities if kinds and guide.kinds(each)]
    why_no_kind = [each.says for each in differences if each.id == "unprinted"]
    if guide.found("effect_copy", written.ability_text):
        why_no_kind.append("It copies an effect, not a die, and the guide does not cover that.")
    says = {
        "asks": " and ".join(f'{kind} ("{said}")' for kind, said in kinds.items()),
        "copies": bool(guide.kinds(card.text)),
        "why_no_kind": " ".join(why_no_kind),
        "copies_on_bursts": [count for each in needs for count in each] if all(needs) else [],
        "flips": card.flip,
        "all_uncopyable": bool(uncopyable and not copyable),
        "uncopyable": uncopyable,
        "named": "NAME" in gained,
        "doubtful": '" or "'.join(doubtful),
        "marked": " or ".join(dict.fromkeys(each.split()[0] for each in copyable if bursts_needed(each))),
        "stops_abilities": guide.found("stops_copying", written.ability_text),
        "stops_card": guide.found("stops_copying", card.text),
        "unblankable": guide.found("unblankable", card.text),
        "limited": guide.found("limited", "\n".join(written.globals)),
        "when_fielded": guide.found("when_fielded", gained).replace("NAME", card.name),
        "purchase": guide.found("purchase", gained).replace("NAME", card.name),
        "drawn": guide.found("drawn", gained),
        **{each.id: each.words for each in differences},
    }
    printed = {name: getattr(card, name) for name in ("name", "subtitle", "affiliations", "alignment")}
    costs = dict.fromkeys(("purchase_cost", "cost_to_buy"), card.cost)
    energies = dict.fromkeys(("energy", "energy_to_buy", "energy_faces"), card.energy)
    die = Die(**printed, **costs, **energies, **text._asdict(), can_equip=card.can_equip)
    faces = [(face.fielding_cost, face.attack, face.defense, face.bursts) for face in card.faces]
    return CopyProfile(die, faces, {fact: said for fact, said in says.items() if said}, kinds, differences)
