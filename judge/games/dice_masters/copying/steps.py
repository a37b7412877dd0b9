"""The copying guide as tables, which the command and the site's script both apply.

A condition holds when each of its facts does, and each marked with ! does not; | parts two such conditions.
The facts also fill the braces of a sentence. They are the target's, but the copier's start with `own_`.
"""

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
    ("gains_text abilities !all_uncopyable", "gained"),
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
    ("own_flips takes_text !flips", "flip", "{copier} is a Flip card; the text of both sides is shown."),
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
