"""All that copying needs to know of one character card. The site's copying page gets the same, as a table."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, replace
from typing import NamedTuple

from judge.card import Card
from judge.errors import InputError
from judge.games.dice_masters.cards.text import bursts_needed
from judge.games.dice_masters.copying.guide import CopyWords, Difference
from judge.games.dice_masters.copying.names import renamed, with_name_marked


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


class CopyProfile(NamedTuple):
    """`die` has no face yet, and its texts have its name marked. `faces` has the last four fields by level.

    `says` has the facts of its text, for the steps, and `uncopyable` the abilities that no copy takes.
    As a copier it asks for `kinds`, each by some words, and at its `idle_levels` it lacks the burst to copy.
    """

    die: Die
    faces: Sequence[Sequence[int]]
    says: Mapping[str, object]
    uncopyable: Sequence[str]
    kinds: Mapping[str, str]
    differences: Sequence[Difference]
    idle_levels: Sequence[int]

    def at(self, level: int) -> Die:
        if not 1 <= level <= len(self.faces):
            card = f"{self.die.name}: {self.die.subtitle}"
            raise InputError(f"{card} has no level {level}. Give a level from 1 to {len(self.faces)}.")
        fielding_cost, attack, defense, bursts = self.faces[level - 1]
        return replace(self.die, fielding_cost=fielding_cost, attack=attack, defense=defense, bursts=bursts)


def profile_of(card: Card, words: CopyWords, known: Set[str]) -> CopyProfile:
    """`card` carries its current text. `known` is as for `with_name_marked`."""
    marked, doubtful = with_name_marked(card.text, card.name, known, words)
    text, written = words.divided(marked), words.divided(card.text)
    uncopyable = [each for each in text.abilities if words.found("uncopyable", each)]
    copyable = [each for each in text.abilities if each not in uncopyable]
    gained, kinds = "\n".join(copyable), words.kinds(written.ability_text)
    says = {
        "asks": " and ".join(f'{kind} ("{said}")' for kind, said in kinds.items()),
        "copies": bool(words.kinds(card.text)),
        "flips": card.flip,
        "named": renamed(gained) != gained,
        "doubtful": '" or "'.join(doubtful),
        "marked": " or ".join(dict.fromkeys(each.split()[0] for each in copyable if bursts_needed(each))),
        "stops_abilities": words.found("stops_copying", written.ability_text),
        "stops_card": words.found("stops_copying", card.text),
        "unblankable": words.found("unblankable", card.text),
        "when_fielded": words.found("when_fielded", renamed(gained, card.name)),
        "purchase": words.found("purchase", renamed(gained, "NAME")).replace("NAME", card.name),
        "drawn": words.found("drawn", gained),
        "limited": words.found("limited", "\n".join(written.globals)),
    }
    needs = [bursts_needed(each) for each in written.abilities if kinds and words.kinds(each)]
    idle = (needs and all(each and face.bursts not in each for each in needs) for face in card.faces)
    return CopyProfile(
        Die(
            *(card.name, card.subtitle, card.cost, card.cost, card.energy, card.energy, card.energy),
            *(card.affiliations, card.alignment, card.can_equip, text.abilities, text.globals),
        ),
        faces=[(face.fielding_cost, face.attack, face.defense, face.bursts) for face in card.faces],
        says={fact: said for fact, said in says.items() if said},
        uncopyable=uncopyable,
        kinds=kinds,
        differences=words.differences(written.ability_text),
        idle_levels=[level for level, is_idle in enumerate(idle, 1) if is_idle],
    )
