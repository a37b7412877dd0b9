"""Checking an event: a verdict for each team, what to tell the players, and what the judges should read."""

from collections.abc import Sequence
from typing import NamedTuple

from judge.errors import InputError
from judge.games.dice_masters.teams.cards import TeamCard
from judge.games.dice_masters.teams.check import TeamCheck, TeamChecker, proven_first, worst_status
from judge.games.dice_masters.teams.events.intake import TeamInput, read_intake
from judge.games.dice_masters.teams.events.submission import Entrant, entrants
from judge.games.dice_masters.teams.lists import uncounted
from judge.games.dice_masters.teams.rules import player_problems
from judge.model import Json
from judge.store.formats import Format
from judge.text.names import fold
from judge.text.spelling import did_you_mean

NO_TEAM = "No team was given."


class Player(NamedTuple):
    """A player with one team, or with the `error` that stands in its place and leaves them incomplete.

    A player with several teams has one of these for each, and `number` counts them from 1. They are
    `in_doubt` where some may have been replaced, or be another player's.
    """

    name: str
    file: str
    team: TeamCheck | None = None
    error: str | None = None
    number: int | None = None
    notes: tuple[str, ...] = ()
    in_doubt: bool = False

    @property
    def status(self) -> str:
        return self.team.status if self.team else "incomplete"

    @property
    def label(self) -> str:
        return f"{self.name}, team {self.number}" if self.number else self.name

    @property
    def cards(self) -> Sequence[TeamCard]:
        return self.team.cards if self.team else ()

    @property
    def to_check(self) -> list[str]:
        """What was decided for the organiser."""
        return [*self.notes, *(self.team.guesses if self.team else ())]

    @property
    def to_tell(self) -> list[str]:
        """All that the player must mend or supply."""
        return [sentence for _, sentence in self.team.reasons] if self.team else [str(self.error)]

    def as_json(self) -> Json:
        team = (self.team or TeamCheck()).as_json() | {"status": self.status}
        own = {"player": self.name, "file": self.file, "error": self.error, "team_number": self.number}
        return own | team | {"notes": [*self.notes, *team["notes"]], "tell": self.to_tell}


class CardInPlay(NamedTuple):
    """A card with an erratum or a ruling, and the players who brought it."""

    card: TeamCard
    players: tuple[str, ...]

    def as_json(self) -> Json:
        card = self.card.as_json()
        own = {"erratum": card["erratum"] and card["erratum"]["id"], "players": list(self.players)}
        return {field: card[field] for field in ("code", "name", "status", "rulings")} | own


class EventCheck(NamedTuple):
    """`lone_team` is set where the input was no event, but one list that names no player.

    `title` is its file's name, and `player_column` says where a sheet has the players' names.
    """

    format: Format | None
    players: tuple[Player, ...]
    notes: tuple[str, ...] = ()
    lone_team: TeamCheck | None = None
    title: str = "Event"
    player_column: str = ""

    @property
    def status(self) -> str:
        return worst_status(player.status for player in self.players)

    @property
    def card_ids(self) -> tuple[str, ...]:
        """The entries of the cards that were brought. Without the card list, these are their errata."""
        cards = (card for player in self.players for card in player.cards if card.name)
        return tuple(dict.fromkeys(each.entry.id for card in cards for each in card.printings if each.entry))

    @property
    def meeting(self) -> list[CardInPlay]:
        """The cards for the judges' meeting, the most played first."""
        played: dict[str, CardInPlay] = {}
        for player in self.players:
            for card in player.cards:
                if card.name and (card.rulings or card.mark.startswith("erratum")):
                    first, players = played.get(card.printings[0].identity, (card, ()))
                    played[card.printings[0].identity] = CardInPlay(first, (*players, player.label))
        return sorted(played.values(), key=lambda each: (-len(each.players), each.card.label))

    def player(self, name: str) -> Player:
        """The player with this name. One of several teams is named as in `Player A, team 2`."""
        alike = [each for each in self.players if fold(name) in (fold(each.label), fold(each.name))]
        found = [each for each in alike if each.label == name] or alike
        if len(found) > 1:
            raise InputError(f'"{name}" could be any of: {"; ".join(p.label for p in found)}. Give one.')
        if not found:
            hint = did_you_mean(name, [each.label for each in self.players])
            raise InputError(f'The event has no player "{name}".{hint or " `judge team` lists its players."}')
        return found[0]

    def as_json(self) -> Json:
        return {
            "status": self.status,
            "format": self.format.as_json() if self.format else None,
            "teams": [player.as_json() for player in self.players],
            "notes": list(self.notes),
            "meeting": [card.as_json() for card in self.meeting],
        }


def check_event(checker: TeamChecker, given: TeamInput) -> EventCheck:
    """A single list that cannot be read is refused. In an event, the error is laid on its player."""
    format, intake = checker.format, read_intake(given)
    entered = entrants(intake.submissions, format.rules.get("teams", 1) if format else 1)
    if not entered:
        raise InputError("The sheet has a header but no players. Check that it is the right file.")
    name, teams, first, *_ = entered[0]
    if len(entered) == len(teams) == 1 and not first.place and not (given.path and given.path.is_dir()):
        team = checker.check(*teams)
        return EventCheck(format, (Player(name, first.file, team),), (), team)
    players = tuple(player for entrant in entered for player in _players(checker, entrant))
    title = given.path.resolve().stem if given.path else "Event"
    return EventCheck(format, players, tuple(intake.notes), None, title, intake.player_column)


def _players(checker: TeamChecker, entrant: Entrant) -> list[Player]:
    blank = Player(entrant.name, entrant.first.file, notes=tuple(entrant.notes), in_doubt=entrant.in_doubt)
    players = []
    for number, (text, sent) in enumerate(entrant.teams.items(), 1):
        player = blank._replace(number=number if len(entrant.teams) > 1 else None)
        doubts = [
            doubt for place, said in sent.remarks for doubt in uncounted(said, checker.printings, place)
        ]
        try:
            players.append(player._replace(team=checker.check(text, doubts)))
        except InputError as error:
            players.append(player._replace(error=str(error)))
    without_team = blank._replace(error=entrant.first.error or NO_TEAM)
    return [_among(each, players) for each in players] or [without_team]


def _among(player: Player, own: Sequence[Player]) -> Player:
    """`player` with the faults that their teams have together."""
    if not (team := player.team) or not team.format:
        return player
    others = [each.cards for each in own if each is not player]
    problems = (*player_problems(team.cards, others, team.format, not player.in_doubt), *team.problems)
    return player._replace(team=team._replace(problems=proven_first(problems)))
