"""The cards on one line, such as `4x Beast: Genetic Expert (AvX)`, `2x93avx` or `BACs: Rally, Taunt`.

A line is its dice and some pieces, set off by punctuation. A piece may be a code, a set, a rarity or a type
of card, and the other pieces are the name.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from judge.games.dice_masters.teams.cards import TeamCard, identified
from judge.games.dice_masters.teams.grammar import NUMBERS, pattern
from judge.games.dice_masters.teams.messages import say
from judge.games.dice_masters.teams.printings import Named, Printing, Printings, bare_printing
from judge.store.database import SUBTITLE, TITLE
from judge.text.names import fold, split_card_name, words
from judge.text.naming import Narrowing


class Reading(NamedTuple):
    """One way to divide a line into a name and hints at its printing. Without punctuation it is a `guess`."""

    name: str
    hints: Sequence[Narrowing]
    guess: bool = False


def read_line(text: str, printings: Printings, basic: bool = False) -> list[TeamCard]:
    """`basic` says that the line stands under the heading of the Basic Actions."""
    if heading := pattern("inline heading").search(text):
        text, basic = text[heading.end() :], bool(heading[1])
    if pattern("codes alone").search(text):
        return [read_card(item, printings, basic) for item in re.findall("[^;, ]+", text)]
    whole, between = read_card(text, printings, basic), _between(basic)
    if is_clear(whole) or not 0 < len(between.findall(text)) <= NUMBERS["most cuts in a line"]:
        return [whole]
    several = list(_several(text, printings, basic))
    is_pair = heading and basic and heading[1][-1] in "sS" and len(several) == 2
    known = {card.title for card in several if card.printings and not card.guess}
    return several if is_pair or len(known) > bool(whole.printings) else [whole]


def _between(basic: bool) -> re.Pattern[str]:
    return pattern("between basic actions" if basic else "between cards")


def is_clear(card: TeamCard) -> bool:
    """Whether every piece of its text was understood."""
    return bool(card.printings) and say("no-such-printing") not in card.notes


def _several(text: str, printings: Printings, basic: bool) -> Iterator[TeamCard]:
    """A name may hold a comma too, so each card takes as many parts as it can."""
    while words(text):
        cuts = [cut.span() for cut in islice(_between(basic).finditer(text), NUMBERS["most cuts in a card"])]
        for end, start in reversed([*cuts, (len(text), len(text))]):
            card, rest = read_card(text[:end], printings, basic), text[start:]
            if is_clear(card):
                break
        yield from [card] if words(card.input) else []
        text = rest


def read_card(text: str, printings: Printings, basic: bool = False) -> TeamCard:
    """The one card that `text` names, or an unknown one."""
    text = text.strip(" \t,;.")
    dice, said = _take_dice(text.strip('"'), printings)
    pieces = [piece for piece in _pieces(said) if not pattern("card type").search(piece)]
    basic = basic or any(map(pattern("basic action").search, _pieces(said)))
    found, (name, hints, guess) = _find(_readings(pieces, said, printings), printings)
    code = next((hint.code for hint in hints if hint.code), None)
    sets = [each for hint in hints for each in hint.sets]
    shown, set_id = " ".join(text.split()), sets[0] if len(sets) == 1 else printings.set_of(code)
    card = TeamCard(shown, name or code or shown, dice, code=code, set=set_id)
    if code and (coded := printings.coded(code)):
        if not name or code in [each.code for each in found.printings]:
            return _narrowed(card, [coded], hints, printings)
        either = [coded, *(found.printings or [bare_printing(None, name, None)])]
        return identified(card._replace(notes=[say("no-such-printing")]), either)
    if candidates := _candidates(found, basic):
        return _narrowed(card._replace(guess=guess or found.rank == SUBTITLE), candidates, hints, printings)
    like_a_card = code or basic or (": " in name and not printings.has_list)
    counts = dice is not None or bool(like_a_card and not _between(basic).search(said))
    title = name if basic else split_card_name(name)[0]
    return card._replace(title=title if counts else None, basic_action=basic or None, counts=counts)


def _dice_in(text: str) -> re.Match[str] | None:
    return pattern("marked dice").search(text) or pattern("cell of dice").search(text)


def _take_dice(text: str, printings: Printings) -> tuple[int | None, str]:
    """The dice, and the rest. "Beast 4" and "4 Thor" are four dice, but "Brainiac 5" is a name."""
    count, name = _dice_in(text), pattern("brackets").sub("", text)
    if not count and (printings.code(text) or printings.named(name).rank > TITLE):
        count = pattern("bare dice").search(text)
    if not count:
        return None, text
    return int(next(filter(None, count.groups()))), f"{text[: count.start()]} {text[count.end() :]}"


def _pieces(text: str) -> list[str]:
    return [" ".join(piece.split()) for piece in pattern("divider").split(text) if piece and words(piece)]


def _readings(pieces: list[str], said: str, printings: Printings) -> list[Reading]:
    """A subtitle may also be a set's name, so hints are taken out one at a time, from the end.

    A card has one code. Other words in brackets are a hint that fits no printing, unless they name a card or
    give dice.
    """
    in_brackets = _pieces(",".join(pattern("brackets").findall(said)))
    asides = [piece for piece in in_brackets if not pattern("marked dice").search(piece)]
    readings = [Reading(": ".join(pieces), ())]
    for place in reversed(range(min(len(pieces), NUMBERS["most words in a name"]))):
        piece, hint = pieces[place], printings.hint(pieces[place])
        if not hint and piece in asides and not any(printings.mentioned(piece)):
            hint = Narrowing(value=piece)
        has_code = any(each.code for each in readings[-1].hints)
        if hint and (not has_code if hint.code else place > 0):
            pieces = [*pieces[:place], *pieces[place + 1 :]]
            readings.append(Reading(": ".join(pieces), (*readings[-1].hints, hint)))
    return readings


def _find(readings: Sequence[Reading], printings: Printings) -> tuple[Named, Reading]:
    """The first reading whose name is a card's: as typed, as people say it, or at last with slips."""
    last = readings[-1]
    if not last.name:
        return Named(), last
    # A second number may be the dice, and is no slip.
    for find in (printings.named, printings.spelled, *([] if _dice_in(last.name) else [printings.mistyped])):
        for reading in readings:
            if (found := find(reading.name)).printings:
                return found, reading._replace(guess=find == printings.mistyped)
    for said, hint in printings.naming.narrowings(last.name):
        if (found := printings.spelled(" ".join(said))).rank <= TITLE:
            return found, Reading(" ".join(said), (*last.hints, hint), guess=True)
    return Named(), last


def _candidates(found: Named, basic: bool) -> Sequence[Printing]:
    """Half a name may mean a card that is not known here. A Basic Action's name is its own."""
    if found.rank < TITLE:
        return found.printings
    known = [each for each in found.printings if each.card or (each.basic_action and found.rank == TITLE)]
    return [each for each in known if each.basic_action or not basic]


def _narrowed(
    card: TeamCard, candidates: Sequence[Printing], hints: Sequence[Narrowing], printings: Printings
) -> TeamCard:
    """A promo is also found by the main set that it is filed under."""
    for hint in hints if candidates[0].card else ():
        fitting = [each for each in candidates if _fits(each, hint)]
        fitting = fitting or [each for each in candidates if printings.group_of(each) in map(fold, hint.sets)]
        if not fitting:
            card = card._replace(guess=True, code=None, notes=[say("no-such-printing")])
        candidates = fitting or candidates
    return identified(card, candidates)


def _fits(printing: Printing, hint: Narrowing) -> bool:
    return printing.code == hint.code or printing.set in hint.sets or printing.rarity == (hint.value or None)
