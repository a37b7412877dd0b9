"""What players sent in, and which of it stands."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from judge.text.names import words


class Submission(NamedTuple):
    """A row, a message or a file, with its teams, of which there may be none.

    `remarks` are the player's other words, each after its place. `contact` tells two players of one name
    apart, and is never shown. `replaces` is true where the sender is known to be the player and to mean their
    own team. `error` is why a file was not read.
    """

    player: str
    teams: Sequence[str] = ()
    place: str = ""
    remarks: Sequence[tuple[str, str]] = ()
    contact: str = ""
    time: str = ""
    replaces: bool = False
    file: str = ""
    error: str | None = None


class Intake(NamedTuple):
    """`notes` say what was passed over, and `player_column` where a sheet has the names."""

    submissions: Sequence[Submission]
    notes: Sequence[str] = ()
    player_column: str = ""


class Entrant(NamedTuple):
    """A player, with each team that stands and the submission that it came in.

    `in_doubt` is true where some of the teams may have been replaced, or be another player's.
    """

    name: str
    teams: dict[str, Submission]
    first: Submission
    notes: list[str]
    in_doubt: bool


def entrants(submissions: Iterable[Submission], teams_each: int) -> list[Entrant]:
    """One name in two files, or with two addresses, is two players."""
    by_name: dict[str, dict[tuple[str, str], list[Submission]]] = {}
    for each in submissions:
        namesakes = by_name.setdefault(" ".join(words(each.player)) or each.player, {})
        namesakes.setdefault((each.file, each.contact), []).append(each)
    found, first_with = [], dict[str, str]()
    for namesakes in by_name.values():
        for number, ((_, contact), own) in enumerate(namesakes.items(), 1):
            entrant = _entrant(_oldest_first(own), teams_each)
            if len(namesakes) > 1:
                entrant = entrant._replace(name=f"{entrant.name} ({number})")
                entrant.notes.append(
                    "This name is also in another file, or with other contact details. Are they two players?"
                )
            # A parent may sign up two children, so one address under two names is only pointed out.
            if contact and (other := first_with.setdefault(contact, entrant.name)) != entrant.name:
                entrant.notes.append(f"The contact details are also those of {other}. Are they one player?")
            found.append(entrant)
    return found


def _entrant(own: Sequence[Submission], teams_each: int) -> Entrant:
    """A team stands unless it is certain that another replaces it. A later remark bears on all before it."""
    teams: dict[str, Submission] = {}
    notes: list[str] = []
    for new in own:
        # Where each player brings several teams, they may come one at a time.
        if new.replaces and len(new.teams) >= teams_each:
            replaced = dict.fromkeys(old.place for old in teams.values() if old.replaces)
            notes += (f"The submission at {new.place} replaces the one at {place}." for place in replaced)
            teams = {text: old for text, old in teams.items() if not old.replaces}
        if new.contact and teams and not new.teams:
            notes.append(f"The submission at {new.place} has no team, so the earlier one stands.")
        if not new.teams:
            teams = {text: old._replace(remarks=(*old.remarks, *new.remarks)) for text, old in teams.items()}
        for same in (teams[text] for text in new.teams if text in teams and teams[text] is not new):
            notes.append(f"The team at {new.place} is the same as at {same.place}, and is listed once.")
        teams |= dict.fromkeys(new.teams, new)
    places = list(dict.fromkeys(each.place for each in teams.values()))
    if in_doubt := len(places) > 1 and len(teams) > teams_each:
        notes.append(
            f"This name has teams at {' and '.join(places)}. Nothing shows that one replaces another, or "
            "that they are one player's, so all are checked. Delete or rename those that are not meant."
        )
    return Entrant(own[-1].player, teams, own[0], notes, in_doubt)


def _oldest_first(own: list[Submission]) -> list[Submission]:
    """An organiser may have sorted the rows. Where their times leave the order in doubt, none replaces."""
    if len(own) == 1 or not any(each.time for each in own):
        return own
    from dateutil.parser import parse

    def order(day_first: bool) -> list[Submission]:
        day_first = day_first and not re.match("[0-9]{4}", own[0].time)
        return sorted(own, key=lambda each: parse(each.time, dayfirst=day_first, ignoretz=True))

    try:
        if order(day_first=False) == order(day_first=True):
            return order(day_first=False)
    except (ValueError, OverflowError):
        pass
    return [each._replace(replaces=False) for each in own]
