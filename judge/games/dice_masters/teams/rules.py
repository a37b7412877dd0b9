"""The rules that a team may break. A fault is proven only if it holds whatever the unknown lines are."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from judge.games.dice_masters.teams.cards import TeamCard, listed
from judge.games.dice_masters.teams.grammar import NUMBERS, pattern
from judge.games.dice_masters.teams.messages import Problem, problem
from judge.games.dice_masters.teams.printings import GlobalAbility, Printing
from judge.store.formats import Format
from judge.text.names import fold
from judge.text.plain import cut_list

Cards = Sequence[TeamCard]
SetTitle = Callable[[str | None], str]

# What may keep one printing out of a format. Each is the key of a problem.
STANDINGS = ("", "banned", "rotated", "rotated.reprint", "format-rule.rarity", "format-rule.no-rarity")
_ENERGY_TYPES = ("Bolt", "Fist", "Mask", "Shield")
# What follows "pay" in a Global whose symbols are spelled out: symbols in brackets, or a bare number.
_COST = r"\b(?:pay|use|global) ?((?:\([^()]+\)(?:,? ?(?:or|and)? ?))+|[0-9]+)"


class TeamLimits(NamedTuple):
    """`basic_action_dice` is the most dice on any Basic Action, where the pack states it."""

    cards: int
    dice: int
    basic_actions: int
    basic_action_dice: int = 999
    shared_basic_actions: bool = False


def counted_dice(card: TeamCard) -> int:
    """The fewest dice that a card adds to the team's total, unless it is a Basic Action."""
    if 0 in card.max_dice:
        return 0
    return int(card.counts) if card.dice is None else card.dice


def lacks_dice(card: TeamCard) -> bool:
    return card.dice is None and not card.basic_action and card.max_dice != {0}


def building_problems(cards: Cards, limits: TeamLimits) -> Iterator[Problem]:
    """Unknown cards fill the free places for Basic Actions, in the way that is kindest to the team."""
    basic = [card for card in cards if card.basic_action and card.counts]
    unknown = [card for card in cards if card.basic_action is None]
    may_be_basic = [card for card in unknown if (card.dice or 0) <= limits.basic_action_dice]
    free = max(limits.basic_actions - len(basic), 0)
    excused = sorted((counted_dice(card) for card in may_be_basic if card.counts), reverse=True)[:free]
    own = [card for card in cards if card.counts and not card.basic_action]
    if (count := len(own) - len(excused)) > limits.cards:
        yield problem("too-many-cards", count=count, limit=limits.cards)
    if (total := sum(map(counted_dice, own)) - sum(excused)) > limits.dice:
        least = "at least " if any(lacks_dice(card) or card.basic_action is None for card in cards) else ""
        yield problem("too-many-dice", count=f"{least}{total}", limit=limits.dice)
    for card in cards:
        yield from _max_dice(card)
    yield from _duplicate_names(own, free)
    needed = f"{limits.basic_actions}{', or none' * limits.shared_basic_actions}"
    # A line that was not understood may hold any number of cards.
    too_few = len(may_be_basic) < free and all(card.counts for card in cards)
    if len(basic) > limits.basic_actions:
        yield problem("basic-actions.over", cards=listed(basic), needed=needed)
    elif too_few and (basic or not limits.shared_basic_actions):
        yield problem("basic-actions.under", needed=needed)
    for same in _sharing(basic, lambda card: [_name_key(card)]).values():
        yield problem("basic-actions.same", card=same[0].title, count=len(same))


def _max_dice(card: TeamCard) -> Iterator[Problem]:
    # The Team Builder shows one die on a card that takes none.
    over = [most for most in card.max_dice if (card.dice or 0) > max(most, 1)]
    if over and len(over) == len(card.max_dice):
        yield problem("max-dice.over", card=card.label, dice=card.dice, most=max(over))
    elif over and card.name:
        yield problem("ambiguous-card.printing", card=card.label, what="Max Dice")
    elif card.dice == 0 and 0 not in card.max_dice:
        # A card that is known by its code alone may be one that takes no dice.
        yield problem("max-dice.none", bool(card.printings or card.title), card=card.label)


def _duplicate_names(cards: Cards, free_places: int) -> Iterator[Problem]:
    """The card list tells two dice of one name apart with a letter, as in "Thor (F)"."""
    letter = pattern("die letter")
    for same in _sharing(cards, lambda card: [fold(letter.sub("", card.title or card.code or ""))]).values():
        key = "duplicate-name" if len(set(map(_name_key, same))) < len(same) else "duplicate-name.letter"
        # "Blink - Transmutation" is a Basic Action's whole name, and no second Blink.
        in_doubt = any(not card.printings and card.title and ":" not in card.input for card in same)
        yield problem(key, not (in_doubt and free_places), cards=listed(same))


def _name_key(card: TeamCard) -> str:
    return fold(card.title or card.code or "")


def _sharing(cards: Cards, keys: Callable[[TeamCard], Iterable[str]]) -> dict[str, list[TeamCard]]:
    """Each key that several cards have, with those cards."""
    groups: dict[str, list[TeamCard]] = {}
    for card in cards:
        for key in filter(None, keys(card)):
            groups.setdefault(key, []).append(card)
    return {key: same for key, same in groups.items() if len(same) > 1}


def unidentified(cards: Cards, has_list: bool) -> Iterator[Problem]:
    for card in cards:
        names = cut_list(card.suggestions, NUMBERS["most candidates"])
        if card.printings and not card.name:
            yield problem("ambiguous-card", card=card.label, names=names)
        elif has_list and not card.max_dice:
            yield problem("unknown-card.near" if names else "unknown-card", card=card.label, names=names)
    if not has_list and (unknown := [card.typed for card in cards if not card.printings]):
        yield problem("unknown-card.no-list", lines="; ".join(unknown))


def standing(printing: Printing, format: Format) -> str:
    """One of `STANDINGS`. A fault goes before a doubt."""
    if format.lists(printing.code, printing.name):
        return "banned"
    if not (card := printing.card):
        return ""
    is_out = format.rotates(card)
    if is_out and all(format.rotates(each.card) for each in printing.reprints() if each.card):
        return "rotated"
    if not format.allows_rarity(card):
        return "format-rule.rarity" if printing.rarity else "format-rule.no-rarity"
    return "rotated.reprint" if is_out else ""


def is_banned(card: TeamCard, format: Format) -> bool:
    """Whether every card that the line may stand for is banned."""
    if card.printings:
        return all(format.lists(printing.code, printing.name) for printing in card.printings)
    return card.counts and format.lists(card.code, card.title or "")


def standings(card: TeamCard, format: Format) -> set[str]:
    """Those of all that a line may stand for."""
    found = {standing(own, format) for own in card.printings}
    return found or {"banned" if is_banned(card, format) else ""}


def format_problems(cards: Cards, format: Format, set_title: SetTitle) -> Iterator[Problem]:
    most = format.rules.get("dice_per_card")
    for card in cards:
        yield from _pool_problems(card, format, set_title)
        if most and (card.dice or 0) > most and not card.basic_action:
            values = {"card": card.label, "dice": card.dice, "format": format.title, "most": most}
            yield problem("format-rule.dice", card.basic_action is not None, **values)
    known = [card for card in cards if card.max_dice]
    if format.rules.get("one_card_per_set"):
        for set_id, same in _sharing(known, _counted_sets).items():
            sure = [card for card in same if len(_counted_sets(card)) == 1]
            key, same = ("format-rule.set", sure) if len(sure) > 1 else ("format-rule.set-in-doubt", same)
            yield problem(key, cards=listed(same), set=set_title(set_id), format=format.title)
    if format.rules.get("one_energy_type"):
        yield from _one_energy_type([card for card in known if card.basic_action is False], format)
    if format.rules.get("globals_match_energy"):
        yield from _globals_match_energy(cards, format)


def _pool_problems(card: TeamCard, format: Format, set_title: SetTitle) -> Iterator[Problem]:
    found = partial(problem, card=card.label, format=format.title, citation=format.citation)
    key, *others = standings(card, format)
    if others:
        yield from [found("ambiguous-card.printing", what=format.title)] if card.name else []
    elif key:
        still_in = (
            each for own in card.printings for each in own.reprints() if not format.excludes(each.set)
        )
        yield found(
            key,
            codes=", ".join(filter(None, (each.code for each in card.printings))),
            sets=" and ".join(dict.fromkeys(set_title(each.set) for each in card.printings)),
            others=", ".join(dict.fromkeys(str(each.code) for each in still_in)),
            allowed=", ".join(format.rarities or ()),
        )
    elif not card.max_dice and format.excludes(card.set):
        yield found("rotated.unlisted", sets=set_title(card.set))


def _counted_sets(card: TeamCard) -> list[str]:
    """A promo with new art counts as the card that it repeats, and all other promos as one set."""
    sets: list[str] = []
    for own in card.printings:
        same = own.reprints() if _is_promo(own) else [own]
        sets += [each.set or "" for each in same if not _is_promo(each)] or ["the promos"]
    return list(dict.fromkeys(sets))


def _is_promo(printing: Printing) -> bool:
    return fold(printing.rarity) == "promo"


def energy_of(printing: Printing) -> str:
    return "/".join(printing.card.energy or ()) if printing.card else ""


def _one_energy_type(cards: Cards, format: Format) -> Iterator[Problem]:
    sure: dict[str, list[TeamCard]] = {}
    for card in cards:
        energy, *others = set(map(energy_of, card.printings))
        if others:
            yield problem("ambiguous-card.printing", card=card.label, what="energy")
        else:
            sure.setdefault(energy, []).append(card)
    if len(sure) > 1 or any(not energy or "/" in energy for energy in sure):
        energies = " and ".join(f"{energy or 'no'} ({listed(same)})" for energy, same in sure.items())
        yield problem("format-rule.energy", energies=energies, format=format.title)


def _globals_match_energy(cards: Cards, format: Format) -> Iterator[Problem]:
    own = "".join(energy_of(each) for card in cards if not card.basic_action for each in card.printings)
    all_known = all(card.max_dice for card in cards)
    for card in cards:
        for ability in card.globals:
            if (paid := energy_paid(ability)) is None:
                yield problem("format-rule.global-unread", card=card.label)
            elif paid and own and not any(energy in own for energy in paid):
                values = {"card": card.label, "paid": " and ".join(paid), "format": format.title}
                yield problem("format-rule.global", all_known and not ability.note, **values)


def energy_paid(ability: GlobalAbility) -> list[str] | None:
    """The types of energy in a Global's cost, or None if that cannot be read."""
    cost = re.search(_COST, ability.spelled, re.I)
    return [name for name in _ENERGY_TYPES if name in cost[1]] if cost else None


def player_problems(cards: Cards, others: Sequence[Cards], format: Format, sure: bool) -> Iterator[Problem]:
    """The faults of one team beside its player's others. It is not `sure` where some may be replaced."""
    if (wanted := format.rules.get("teams")) and wanted != len(others) + 1:
        yield problem("format-rule.teams", sure, format=format.title, wanted=wanted, count=len(others) + 1)
    taken = {card.printings[0].identity for team in others for card in team if card.name}
    shared = [card for card in cards if card.name and card.printings[0].identity in taken]
    if shared and sure and format.rules.get("distinct_teams"):
        yield problem("format-rule.shared", cards=listed(shared), format=format.title)
