"""The briefing for one table: what a judge should know before two teams meet."""

from collections.abc import Sequence
from itertools import chain, product
from typing import NamedTuple

from judge.errors import InputError
from judge.find.corrections import Correction
from judge.games.dice_masters.teams.cards import TeamCard
from judge.games.dice_masters.teams.check import TeamChecker, errata_of, worst_status
from judge.games.dice_masters.teams.events.check import Player, check_event
from judge.games.dice_masters.teams.events.intake import TeamInput, TextOrPath
from judge.games.dice_masters.teams.messages import say
from judge.games.dice_masters.teams.printings import GlobalAbility, is_ruling
from judge.model import Entry, Json


class Briefing(NamedTuple):
    """Two sides, with the `cards` of both, the rulings `joining` them, and the `others`.

    `joins` has, by the id of each ruling that joins the sides, a card or keyword of each.
    """

    sides: Sequence[Player]
    cards: Sequence[TeamCard]
    joining: Sequence[Entry]
    others: Sequence[Entry]
    joins: dict[str, tuple[str, ...]]
    keywords: Sequence[Entry]

    @property
    def status(self) -> str:
        return worst_status(side.team.status for side in self.sides)

    @property
    def globals(self) -> dict[GlobalAbility, list[str]]:
        """Every Global that either player can use, with the players who brought it."""
        abilities = (each for side in self.sides for each in side.team.globals)
        return {each: [side.label for side in self.sides if each in side.team.globals] for each in abilities}

    @property
    def corrections(self) -> Sequence[Correction]:
        return errata_of(self.cards)

    @property
    def warnings(self) -> list[str]:
        """What the briefing may lack."""
        lacking = {
            "texts-missing": [card.label for card in self.cards if not card.has_text],
            "errata-missing": [card.label for card in self.cards if card.status == "erratum-elsewhere"],
        }
        return [say(key, cards="; ".join(dict.fromkeys(names))) for key, names in lacking.items() if names]

    def as_json(self) -> Json:
        teams = [{"player": side.label} | side.team.as_json() for side in self.sides]
        return {
            "status": self.status,
            "format": teams[0]["format"],
            "teams": teams,
            "globals": [each._asdict() | {"players": players} for each, players in self.globals.items()],
            "errata": [correction.as_json() for correction in self.corrections],
            "rulings": [ruling.id for ruling in (*self.joining, *self.others)],
            "joins": {ruling: list(names) for ruling, names in self.joins.items()},
            "keywords": [keyword.as_json() for keyword in self.keywords],
            "warnings": self.warnings,
        }


def brief(
    checker: TeamChecker,
    first: TextOrPath,
    second: TextOrPath,
    event: TextOrPath | None,
    encoding: str | None,
    player_column: str | None,
) -> Briefing:
    """`first` and `second` are teams, or the names of two players of the `event`."""
    if event is None:
        teams = {"Player 1": TeamInput.of(first, encoding), "Player 2": TeamInput.of(second, encoding)}
        players = [_only_player(checker, given, unnamed) for unnamed, given in teams.items()]
    else:
        checked = check_event(checker, TeamInput.of(event, encoding, player_column))
        players = [checked.player(str(first)), checked.player(str(second))]
    if players[0] is players[1]:
        raise InputError(f"{players[0].label} is named twice. Name two different players.")
    for player in players:
        if player.team.error:
            raise InputError(f"{player.label} has no team to brief. {player.team.error}")
    return _briefing(checker, players)


def _only_player(checker: TeamChecker, given: TeamInput, unnamed: str) -> Player:
    event = check_event(checker, given)
    player, *others = event.players
    if others:
        holder = given.path or f"The text for {unnamed}"
        raise InputError(f"{holder} holds several teams. Give it as the event, and name two players.")
    if event.lone_team and not given.path:
        return player._replace(name=event.lone_team.name or unnamed)
    return player


def _briefing(checker: TeamChecker, sides: Sequence[Player]) -> Briefing:
    """Of the rulings on the teams' keywords, only the house's and those that join the sides are kept."""
    cards = [card for side in sides for card in side.team.cards]
    keywords = checker.keywords(cards)
    on_cards = [link.id for card in cards for link in card.rulings]
    on_keywords = [link.id for keyword in keywords for link in keyword.backlinks if is_ruling(link)]
    joining, others, joins = [], [], {}
    for ruling in checker.entries([*on_cards, *on_keywords]):
        # A ruling on other cards says nothing of these.
        if (ruling.id in on_cards or not ruling.cards) and (names := _joins(ruling, sides)):
            joining.append(ruling)
            joins[ruling.id] = names
        elif ruling.id in on_cards or ruling.source.authority == "house":
            others.append(ruling)
    return Briefing(sides, cards, joining, others, joins, keywords)


def _joins(ruling: Entry, sides: Sequence[Player]) -> tuple[str, ...]:
    """A name from each side. Two that stand on one card are about that card, and join nothing."""
    own, theirs = ([_subjects(ruling, card) for card in side.team.cards] for side in sides)
    pairs = product(chain(*own), chain(*theirs))
    return next((pair for pair in pairs if not any(set(pair) <= set(names) for names in own + theirs)), ())


def _subjects(ruling: Entry, card: TeamCard) -> list[str]:
    """The card's name if the ruling is on it, and those of its keywords that the ruling speaks of."""
    spoken = {link.id for link in ruling.keywords}
    keywords = [link.name for link in card.keywords if link.id in spoken]
    return [card.label, *keywords] if any(link.id == ruling.id for link in card.rulings) else keywords
