"""The sentences of a team check. The site's team box fills in the same ones."""

from typing import NamedTuple

_OUT = "{card} ({codes}) is from {sets}, which is out of {format}."

MESSAGES = {
    # Text that is no team.
    "several-links": "There are links to {count} teams. Give one, or check them as an event.",
    "empty-link": "The link lists no cards. Copy the whole link from the Team Builder.",
    "no-cards": "The team list names no cards. Give a Team Builder link, or a card a line.",
    "too-long": "The team list is over the limit of {lines} lines or cards, or of {characters} characters. "
    "Check that it is the right file.",
    "several-players": "This looks like a sign-up sheet or a chat log, which the box does not read. "
    "Paste one team alone, or give the whole of it to `judge team`.",
    # Notes on a card.
    "no-such-printing": "The card list has no printing of this card with that set, rarity or code.",
    "takes-no-dice": "This card takes no dice. The one that the Team Builder gives it is not counted.",
    "texts-differ": "Its printings have different texts, and the list does not say which this is.",
    "banned-in": "It is banned in {formats}.",
    "global-not-in-erratum": "This is the printed Global. The erratum leaves it out, and does not say if "
    "that was meant.",
    "global-printing": "The list does not say which printing this is, and their Globals differ.",
    # Notes on a team or a table, and what was not checked.
    "first-line": 'The first line, "{name}", was read as the team\'s name and not as a card.',
    "link-bans": "The link has a ban list of its own ({codes}), which is not the event's rule. "
    "It names {cards}.",
    "dated-bans": "Bans and rotation are those of {format}, and may have changed since.",
    "uncounted-title": '"{line}" looks like a card, but was not counted. If it is one, give its dice; if it '
    'is the team\'s name, write "Team:" before it.',
    "uncounted": "{where} names {card}, but was not counted, and may change the team. Give the whole "
    "team as it is meant, without those words.",
    "no-card-list": "The card list is not loaded. Importing it would add each card's name, Max Dice, "
    "keywords, printed text and reprints, and tell which cards are Basic Actions; `judge sources` says how.",
    "no-dice": "The list gives no dice counts{which}, so the dice were not fully checked.",
    "texts-missing": "The text of these cards is not known, so their Globals and keywords are missing: "
    "{cards}.",
    "errata-missing": "The card list marks these cards as changed, but their errata are not recorded here: "
    "{cards}.",
}

# A problem's key starts with its rule. These can be proven.
FAULTS = {
    "too-many-cards": "The team has {count} cards besides its Basic Actions; the limit is {limit}.",
    "too-many-dice": "The team has {count} dice besides its Basic Actions; the limit is {limit}.",
    "max-dice.over": "{card} has {dice} dice; its Max Dice is {most}.",
    "max-dice.none": "{card} has no dice; a card needs at least 1.",
    "duplicate-name": "These cards have one name: {cards}. No two may share a name.",
    "basic-actions.over": "The team has too many Basic Actions ({cards}); it needs exactly {needed}.",
    "basic-actions.under": "The team has too few Basic Actions; it needs exactly {needed}.",
    "basic-actions.same": "{card} is listed {count} times; Basic Actions must differ.",
    "banned": "{card} is banned in {citation}.",
    "rotated": _OUT,
    "format-rule.rarity": "{card} is of another rarity than {format} allows: {allowed}.",
    "format-rule.dice": "{card} has {dice} dice; {format} allows {most} a card.",
    "format-rule.set": "{cards} are from {set}; {format} allows one card from each set.",
    "format-rule.energy": "The team has cards of {energies} energy. {format} allows one energy type.",
    "format-rule.global": "The Global on {card} costs {paid}; "
    "in {format} it must use the team's energy, or none.",
    "format-rule.teams": "Teams a player in {format}: {wanted}. This player gave {count}.",
    "format-rule.shared": "The player's other team also has {cards}; {format} forbids that.",
}

# These never are.
DOUBTS = {
    "duplicate-name.letter": "Only a letter in the card list tells these names apart: {cards}. "
    "Check the cards.",
    "banned.by-default": "{card} is banned in {citation}, which has the publisher's own bans. "
    "Check the team in the event's format.",
    "rotated.reprint": _OUT + " A reprint is in ({others}), so the organiser decides.",
    "rotated.unlisted": "{card} is from {sets}, which is out of {format}. "
    "Only the card list could show a reprint that is in.",
    "unknown-card": "{card} is not in the card list.",
    "unknown-card.near": "{card} is not in the card list. Did you mean {names}?",
    "unknown-card.no-list": "Not known without the card list: {lines}.",
    "ambiguous-card": "{card} could be {names}. Give its name and subtitle, or its code.",
    "ambiguous-card.printing": "The printings of {card} differ in {what}. Give its set or code.",
    "format-rule.no-rarity": "The card list gives no rarity for {card}; {format} allows only {allowed}.",
    "format-rule.set-in-doubt": "{cards} may be from {set}; {format} allows one card from each set. "
    "Give their sets or codes.",
    "format-rule.global-unread": "The cost of the Global on {card} could not be read. "
    "Check it against the team.",
}


class Problem(NamedTuple):
    """A broken rule, which makes a team illegal, or if not `proven` a doubt, which makes it incomplete."""

    rule: str
    message: str
    proven: bool


def say(key: str, **values: object) -> str:
    return MESSAGES[key].format_map(values)


def problem(key: str, proven: bool = True, **values: object) -> Problem:
    message = FAULTS.get(key) or DOUBTS[key]
    return Problem(key.partition(".")[0], message.format_map(values), proven and key in FAULTS)
