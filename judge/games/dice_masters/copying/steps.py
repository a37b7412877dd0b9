"""The copying guide applied to two cards: the die that results, and what is said of it.

The command and the site's script both read these tables. A condition holds when each of its facts does, and
each marked with ! does not; | parts two such conditions. The facts also fill the braces of a sentence.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from judge.games.dice_masters.copying.guide import Checklist
from judge.games.dice_masters.copying.names import renamed, without_trademarks
from judge.games.dice_masters.copying.profile import CopyProfile, Die
from judge.model import Json

# When, and a fact that then holds too.
DERIVED = (
    ("kind_card", "takes_card"),
    ("kind_stats | kind_card", "takes_stats"),
    ("kind_printed | takes_stats", "takes_face"),
    ("kind_abilities | kind_card", "takes_text"),
    ("takes_text !blanked_before", "reaches_text"),
    ("reaches_text abilities | reaches_text takes_card globals", "offers_text"),
    ("reaches_text stops_abilities | reaches_text takes_card stops_card", "stopped"),
    ("reaches_text !stopped", "gains_text"),
    ("gains_text copyable", "gained"),
    ("gains_text takes_card globals", "gained_globals"),
)

# The fields that the copy has from the target's die, other than its texts.
TAKEN = {
    "takes_face": ("attack", "defense"),
    "takes_stats": ("fielding_cost",),
    "takes_card": ("name", "subtitle", "purchase_cost", "energy", "affiliations", "alignment", "can_equip"),
}

# A die as it is shown, by label.
SHOWN = {
    "Name": "{name}",
    "Subtitle": "{subtitle}",
    "A and D": "{attack}A, {defense}D",
    "Fielding cost": "{fielding_cost}",
    "Bursts": "{bursts}",
    "Purchase cost": "{cost}",
    "Cost to buy": "{cost_to_buy} {energy_to_buy}",
    "Energy faces": "{energy_faces}",
    "Affiliation": "{affiliations}",
    "Alignment": "{alignment}",
    "Equip": "{can_equip}",
}

# When, the rows of the checklist that the step applies, and its text.
STEPS = (
    ("!takes_face", "face", "{copier} keeps its own fielding cost, A and D: no stats are copied."),
    ("takes_face", "face spinning",
     "{copier} takes the {attack}A and {defense}D printed on the level {level} face of {target}. They stay "
     "so if either die is spun later."),
    ("takes_stats", "fielding-cost",
     "The fielding cost becomes {fielding_cost}, which is paid for later {copier} dice. The first pays its "
     "own ({own_fielding_cost} at level {copier_level}), since it copies only when it is in the field."),
    ("takes_face !takes_stats", "fielding-cost",
     "The fielding cost is not copied, and stays {own_fielding_cost}."),
    ("!takes_text !blanked_before !blanked_after", "face", "No text or name is copied."),
    ("!takes_text blanked_before | !takes_text blanked_after", "face",
     "No text or name is copied, so blanking makes no difference."),
    ("takes_text blanked_before", "blanked-before text",
     "The text of {target} is already being ignored, so {copier} gains none of it, even once the blanking "
     "ends. Any text that the blanking spares is copied as usual."),
    ("stopped", "text",
     "The card of {target} stops its abilities from being copied, so {copier} gains no text."),
    ("gained", "text",
     "{copier} adds the abilities on the card of {target} to its own text, which it keeps."),
    ("gains_text !gained", "text", "{target} has no abilities to copy. {copier} keeps its own text."),
    ("gains_text uncopyable", "text",
     "An ability of {target} says that it cannot be copied, and is left out."),
    ("takes_text blanked_after", "blanked-after text",
     "Blanking {target} afterwards changes nothing: what was copied stays."),
    ("gained named names_differ !takes_card", "text",
     "Where the copied text names {target}, it now names {copier}."),
    ("gained when_fielded", "when-fielded",
     'The copied "{when_fielded}" ability triggers when later {copier} dice are fielded. It does not for '
     "the first, which was fielded before it copied."),
    ("gained marked", "bursts",
     "Copied text marked {marked} goes by the bursts of {copier}, whose face shows {own_bursts}."),
    ("takes_text !takes_card", "text", "Global Abilities are not copied."),
    ("takes_card", "name",
     "{copier} is now {target}: {subtitle}. Its own text and the copied text both name {target} where they "
     "refer to their card."),
    ("takes_card", "icons",
     "It takes the energy type, affiliations, alignment and equip ability of {target}."),
    ("gained_globals", "globals", "It gains the Global Abilities of {target}."),
    ("takes_card", "purchase-cost",
     "Its purchase cost is {cost}. For dice still on its card, as when buying one, it stays {own_cost}."),
    ("takes_card gained drawn", "drawn",
     "{copier} dice count as {target} dice, so drawing either triggers {drawn} on the active copy, even "
     "with no {target} die in the field."),
    ("", "bonuses", "Bonuses and abilities that other effects gave {target} are not copied."),
    ("", "bursts", "{copier} keeps its own bursts: {own_bursts} at level {copier_level}."),
    ("own_energy", "energy-faces", "Its energy faces still give {own_energy}."),
    ("!own_energy", "energy-faces", "Its energy faces still give what they show."),
)  # fmt: skip

# When, the open point, and why it arises. The die itself turns on a point, unless "aside" follows it.
DOUBTS = (
    ("copies takes_text", "copier-copied", "{target} copies too; this is its card alone."),
    # A and D are those physically on the die, so a copy of them alone is settled whatever the target is.
    ("copies !takes_text", "copier-copied aside", "{target} copies too; this is its card alone."),
    ("flips offers_text", "flip", "{target} is a Flip card; the text of both sides is shown."),
    ("stopped takes_face", "protected", "{target} does so; the rest is shown as if it were copied."),
    ("takes_text blanked_before unblankable", "unblankable",
     '{target} says "{unblankable}"; no text is shown as copied.'),
    ("gained purchase", "purchase-abilities", 'The copied text says "{purchase}".'),
    # The die has the Global either way: only how often it may be used is open.
    ("gained_globals limited", "limited-global aside", 'The copied Global says "{limited}".'),
    ("own_exception", "own-terms", '{copier} says "{own_exception}".'),
    ("own_same-level takes_face levels_differ !own_exception", "own-terms",
     '{copier} says "{own_same-level}".'),
    ("takes_face levels_differ", "level aside",
     "{copier} is at level {copier_level}, with level {level} stats."),
    ("own_flips takes_text !flips", "flip",
     "{copier} is a Flip card; the text of both sides is shown."),
)  # fmt: skip

NOTES = (
    ("own_asks kinds_differ", "", "The kind is the one you gave. The text of {copier} asks for {own_asks}."),
    ("lacks_burst", "",
     "{copier} copies only on a burst that its level {copier_level} face lacks. Check the copier's level."),
    ("doubtful gained !takes_card", "",
     '"{doubtful}" in the text of {target} is left as it is. If it means that card, rename it.'),
    ("own_doubtful takes_card", "",
     '"{own_doubtful}" in the text of {copier} is left as it is. If it means that card, rename it.'),
)  # fmt: skip

NOT_A_CHARACTER = "{target} is not a character with a card."


class Step(NamedTuple):
    text: str
    cites: tuple[str, ...]


class Doubt(NamedTuple):
    """An open point that these cards raise. It is `decisive` when the die itself turns on it."""

    id: str
    text: str
    nearest: str
    decisive: bool


class Copy:
    """One act of copying. The copier's facts start with `own_`."""

    def __init__(
        self,
        copier: CopyProfile,
        target: CopyProfile,
        kinds: Collection[str],
        level: int = 1,
        copier_level: int = 1,
        blanked: str | None = None,
    ) -> None:
        self._own, self._model = copier.at(copier_level), target.at(level)
        self._copyable = [each for each in target.die.abilities if each not in target.uncopyable]
        own = {**in_words(self._own), **copier.says, **{each.id: each.words for each in copier.differences}}
        self.facts: Json = {
            **in_words(self._model),
            **target.says,
            **{f"own_{fact}": value for fact, value in own.items()},
            **{f"kind_{kind}": True for kind in kinds},
            f"blanked_{blanked}": True,
            "copier": self._own.name,
            "target": self._model.name,
            "level": level,
            "copier_level": copier_level,
            "levels_differ": level != copier_level,
            "names_differ": self._own.name != self._model.name,
            "kinds_differ": set(kinds) != set(copier.kinds),
            "lacks_burst": copier_level in copier.idle_levels,
            "copyable": self._copyable,
            "uncopyable": target.uncopyable,
        }
        for when, fact in DERIVED:
            self.facts[fact] = self._holds(when)

    @property
    def die(self) -> Die:
        """All text names the copier, or after a whole card the target."""
        facts, own, model = self.facts, self._own, self._model
        taken = {field: getattr(model, field) for fact in TAKEN if facts[fact] for field in TAKEN[fact]}
        mine, theirs = (model.name, None) if facts["takes_card"] else (None, own.name)

        def texts(kept: Iterable[str], gained: Iterable[str]) -> tuple[str, ...]:
            return (*(renamed(each, mine) for each in kept), *(renamed(each, theirs) for each in gained))

        abilities = texts(own.abilities, self._copyable if facts["gained"] else ())
        globals = texts(own.globals, model.globals if facts["gained_globals"] else ())
        return replace(own, **taken, abilities=abilities, globals=globals)

    def steps(self, guide: Checklist) -> list[Step]:
        cites = {row.id: row.cites for row in guide.rows}
        return [
            Step(text, tuple(dict.fromkeys(cites[row] for row in rows))) for rows, text in self._said(STEPS)
        ]

    def doubts(self, guide: Checklist) -> list[Doubt]:
        return [doubt(guide, point, text, not aside) for (point, *aside), text in self._said(DOUBTS)]

    def notes(self) -> list[str]:
        return [text for _, text in self._said(NOTES)]

    def _said(self, table: Iterable[tuple[str, str, str]]) -> Iterator[tuple[list[str], str]]:
        for when, about, text in table:
            if self._holds(when):
                yield about.split(), without_trademarks(text.format_map(self.facts))

    def _holds(self, when: str) -> bool:
        return any(
            all(bool(self.facts.get(fact.lstrip("!"))) != fact.startswith("!") for fact in each.split())
            for each in when.split("|")
        )


def doubt(guide: Checklist, point_id: str, because: str, decisive: bool) -> Doubt:
    point = next(point for point in guide.open_points if point.id == point_id)
    return Doubt(point.id, f"{point.question} {because}", point.nearest, decisive)


def in_words(die: Die) -> Json:
    """A die's fields, to fill braces."""
    words = {name: "/".join(each) if isinstance(each, tuple) else each for name, each in vars(die).items()}
    return words | {
        "cost": f"{die.purchase_cost} {words['energy']}".strip(),
        "bursts": "*" * die.bursts or "none",
        "can_equip": "can equip" if die.can_equip else "",
    }
