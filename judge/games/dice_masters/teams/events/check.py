"""Checking an event: a verdict for each team, what to tell the players, and what the judges should read."""

import csv
import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from judge.errors import InputError
from judge.games.dice_masters.teams.cards import TeamCard
from judge.games.dice_masters.teams.check import TeamCheck, TeamChecker, proven_first, worst_status
from judge.games.dice_masters.teams.events.intake import TeamInput, read_intake
from judge.games.dice_masters.teams.events.submission import Entrant, Submission, entrants
from judge.games.dice_masters.teams.lists import uncounted
from judge.games.dice_masters.teams.rules import player_problems
from judge.model import Json
from judge.store.formats import Format
from judge.text.names import fold
from judge.text.plain import printable
from judge.text.spelling import did_you_mean

__all__ = ["EventCheck", "TeamCheck", "TeamChecker", "TeamInput", "check_event", "write_results"]

NO_TEAM = "No team was given."
_HEADER = ("player", "team_number", "team_name", "format", "status", "dice", "problems", "notes", "cards")


class Player(NamedTuple):
    """A player with one team. One with several has one of these for each, and `number` counts them from 1.

    They are `in_doubt` where some may have been replaced, or be another player's.
    """

    name: str
    file: str
    team: TeamCheck
    number: int | None = None
    notes: tuple[str, ...] = ()
    in_doubt: bool = False

    @property
    def status(self) -> str:
        return self.team.status

    @property
    def label(self) -> str:
        return f"{self.name}, team {self.number}" if self.number else self.name

    @property
    def to_check(self) -> list[str]:
        """What was decided for the organiser."""
        return [*self.notes, *self.team.guesses]

    @property
    def to_tell(self) -> list[str]:
        """All that the player must mend or supply."""
        return [sentence for _, sentence in self.team.reasons]

    def as_json(self) -> Json:
        own = {"player": self.name, "file": self.file, "error": self.team.error, "team_number": self.number}
        return own | self.team.as_json() | {"notes": [*self.notes, *self.team.notes], "tell": self.to_tell}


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
        cards = (card for player in self.players for card in player.team.cards if card.name)
        return tuple(dict.fromkeys(each.entry.id for card in cards for each in card.printings if each.entry))

    @property
    def meeting(self) -> list[CardInPlay]:
        """The cards for the judges' meeting, the most played first."""
        played: dict[str, CardInPlay] = {}
        for player in self.players:
            for card in player.team.cards:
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
    first = entered[0].first
    is_folder = given.path and given.path.is_dir()
    if len(entered) == len(entered[0].teams) == 1 and not first.place and not is_folder:
        team = checker.check(*entered[0].teams)
        return EventCheck(format, (Player(first.player, first.file, team),), (), team)
    players = tuple(player for entrant in entered for player in _players(checker, entrant))
    title = given.path.resolve().stem if given.path else "Event"
    return EventCheck(format, players, tuple(intake.notes), None, title, intake.player_column)


def _players(checker: TeamChecker, entrant: Entrant) -> Iterator[Player]:
    """One for each team, with the faults that the teams have together."""
    checked = [_checked(checker, text, sent) for text, sent in entrant.teams.items()]
    checked = checked or [TeamCheck(error=entrant.first.error or NO_TEAM)]
    for place, team in enumerate(checked, 1):
        if checker.format and not team.error:
            others = [each.cards for each in checked if each is not team]
            together = player_problems(team.cards, others, checker.format, not entrant.in_doubt)
            team = team._replace(problems=proven_first([*together, *team.problems]))
        number = place if len(checked) > 1 else None
        yield Player(entrant.name, entrant.first.file, team, number, tuple(entrant.notes), entrant.in_doubt)


def _checked(checker: TeamChecker, text: str, sent: Submission) -> TeamCheck:
    doubts = [doubt for place, said in sent.remarks for doubt in uncounted(said, checker.printings, place)]
    try:
        return checker.check(text, doubts)
    except InputError as error:
        return TeamCheck(error=str(error))


def write_results(event: EventCheck, file: str | os.PathLike[str], force: bool) -> None:
    """A spreadsheet may cut at semicolons or tabs, whatever the quotes, so each such part stays text."""
    from pathlib import Path

    from judge.files import replacing_file
    from judge.text.tables import as_cell

    def as_text(value: object) -> str:
        text = "" if value is None else printable(str(value))
        return re.sub(r"[^;\t\n]+", lambda part: as_cell(part[0]), text)

    format = event.format.citation if event.format else ""
    rows = (map(as_text, _row(player, format)) for player in event.players)
    with (
        replacing_file(Path(file), force=force) as fresh,
        fresh.open("w", encoding="utf-8-sig", newline="") as text,
    ):
        csv.writer(text).writerow(_HEADER)
        csv.writer(text, quoting=csv.QUOTE_ALL).writerows(rows)


def _row(player: Player, format: str) -> tuple[object, ...]:
    team = player.team
    notes = " ".join([*player.to_check, team.scope]).strip()
    cards = "; ".join(card.line for card in team.basic_actions_last)
    told = " ".join(player.to_tell)
    return player.name, player.number, team.name, format, player.status, team.dice, told, notes, cards
