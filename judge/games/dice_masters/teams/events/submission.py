"""What players sent in, and which of it stands."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from judge.games.dice_masters.teams.reading.teams import TeamText
from judge.text.names import fold, words

# Dice before or after a card's name, as in "4x Thing" and "Thing x4".
COUNTED_CARD = re.compile(r"(?<!\S)(?:\d\d? ?[xX×] ?[A-Z]|[xX×]\d\d?$)", re.M)
CHANGE_OF_CARDS = re.compile(r"\b(?:swap|replac|switch)\w* .+ (?:for|with|to) |\binstead of\b", re.I)


@dataclass(frozen=True)
class Submission:
    """One player's teams, of which there may be none. `place` says where in the file they stand.

    `contact` tells two players of one name apart, and is never shown. `error` is why a file was not read.
    `private` has all the contact details in the player's row, which must not be published.
    `nameless` is true where one of them stands in for a missing name.
    `doubts` name what may belong to the team but was not counted, and keep it from being called legal.
    Each of `comments` is a text and the doubt that it raises if it turns out to speak of other cards.
    """

    player: str
    teams: tuple[TeamText, ...] = ()
    place: str = ""
    contact: str = ""
    notes: tuple[str, ...] = ()
    file: str = ""
    error: str | None = None
    private: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()
    nameless: bool = False
    comments: tuple[tuple[str, str], ...] = ()

    @property
    def key(self) -> str:
        """The name, however its case and accents were typed."""
        return " ".join(words(self.player)) or self.player


@dataclass(frozen=True)
class Intake:
    """The submissions in a file, oldest first. `notes` say what in it was passed over."""

    submissions: tuple[Submission, ...]
    notes: tuple[str, ...] = ()


def standing(submissions: Iterable[Submission], teams_each: int) -> list[Submission]:
    """One submission a player. A later one replaces an earlier, but one without a team takes nothing away."""
    by_name: dict[str, list[Submission]] = {}
    for new in submissions:
        namesakes = by_name.setdefault(new.key, [])
        if same := [index for index, old in enumerate(namesakes) if _is_one_player(old, new)]:
            namesakes[same[0]] = _after(namesakes[same[0]], new, teams_each)
        else:
            namesakes.append(new)
    players = [
        _numbered(each, number) if len(namesakes) > 1 else each
        for namesakes in by_name.values()
        for number, each in enumerate(namesakes, 1)
    ]
    first_with: dict[str, Submission] = {}
    return [
        _beside(first_with.setdefault(fold(each.contact), each), each) if fold(each.contact) else each
        for each in players
    ]


def _beside(first: Submission, later: Submission) -> Submission:
    """A parent may sign up two children, so one address under two names is only pointed out."""
    note = f"The contact details are also those of {first.player}. Are they one player?"
    return later if later is first else replace(later, notes=(*later.notes, note))


def _is_one_player(old: Submission, new: Submission) -> bool:
    """Two files have no order in time, so neither replaces the other."""
    return old.file == new.file and (
        not (old.contact and new.contact) or fold(old.contact) == fold(new.contact)
    )


def _after(old: Submission, new: Submission, teams_each: int) -> Submission:
    if not (old.teams and new.teams):
        return replace(old, doubts=(*old.doubts, *new.doubts)) if old.teams else new
    numbers = {team.number for team in new.teams}
    if all(team.number for team in (*old.teams, *new.teams)):
        kept = [team for team in old.teams if team.number not in numbers]
        teams = sorted([*kept, *new.teams], key=lambda team: team.number)
    else:
        # Where each player brings several teams, they may come one at a time.
        teams = (
            [*dict.fromkeys([*old.teams, *new.teams])][-teams_each:]
            if len(new.teams) < teams_each
            else [*new.teams]
        )
    replaced = len(teams) < len(old.teams) + len(new.teams)
    note = f"The submission at {new.place} replaces the one at {old.place}."
    return replace(new, teams=tuple(teams), notes=(*old.notes, *new.notes, *[note] * replaced))


def _numbered(submission: Submission, number: int) -> Submission:
    note = "This name is also in another file, or with other contact details. Are they two players?"
    return replace(submission, player=f"{submission.player} ({number})", notes=(*submission.notes, note))
