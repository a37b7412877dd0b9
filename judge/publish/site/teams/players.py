"""An event's players as a site may carry them: a name and the teams, and nothing else of the sign-up."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import quote

from judge.errors import InputError
from judge.games.dice_masters.teams.check import TeamCheck, TeamChecker
from judge.games.dice_masters.teams.events.check import NO_TEAM, EventCheck
from judge.games.dice_masters.teams.events.submission import Submission
from judge.games.dice_masters.teams.reading.lists import TeamList, read_team_list
from judge.games.dice_masters.teams.reading.rows import read_header, split_row, whole_rows
from judge.games.dice_masters.teams.reading.teams import has_link
from judge.store.formats import Format
from judge.text.plain import printable

LEFT_OUT = "withheld"
# The command's own sentence may quote the heading of a column that the site leaves out.
IN_DOUBT = "The sign-up has more on this team, which was not counted. `judge team` says what."
NOT_CARRIED = "This team could not be put on the site. Check it with `judge team`."

# An e-mail address or @handle, a web address, a Discord tag, a phone number, or whatever is labelled as one.
_CONTACT = re.compile(
    r"[^\s(\[]*@[^\s)\]]+|https?://\S+|[^\s(\[]+#[0-9]{4}\b"
    r"|(?:\+|\((?=[0-9]{2,4}\)))?[0-9](?:[ ().-]{0,2}[0-9]){6,}"
    r"|(?P<label>\b(?:discord|e-?mail|phone|mobile|whatsapp) ?(?:[:=]| is\b) ?).*",
    re.I,
)


@dataclass(frozen=True)
class SignedUp:
    """A player, with `teams` that get the verdicts of those sent in, or else an `error`.

    `doubts` keep those teams from being called legal.
    """

    name: str
    teams: tuple[str, ...] = ()
    error: str = ""
    doubts: tuple[str, ...] = ()


@dataclass(frozen=True)
class SiteEvent:
    """What one game's team box starts with. `cards` are the ids of the players' cards, for the quiz."""

    game: str
    format: Format | None = None
    players: tuple[SignedUp, ...] = ()
    cards: tuple[str, ...] = ()


def site_event(checker: TeamChecker, event: EventCheck | None) -> SiteEvent:
    players = event.players if event else ()
    submissions = dict.fromkeys(player.submission for player in players if player.submission)
    return SiteEvent(
        checker.printings.game,
        checker.format,
        tuple(_signed_up(checker, submission, number) for number, submission in enumerate(submissions, 1)),
        event.card_ids if event else (),
    )


def _signed_up(checker: TeamChecker, submission: Submission, number: int) -> SignedUp:
    """Someone who gave only a handle or an address is known by their place in the sheet."""
    given = re.sub(r" \([0-9]+\)$", "", submission.player)
    name = "" if given in submission.private else _CONTACT.sub("", submission.player).strip(" ,;-")
    name = printable(re.sub(r" ?[(\[<]\W*$", "", name)) or f"Unnamed ({submission.place or number})"
    try:
        teams = tuple(_carried(checker, team.text, submission.private) for team in submission.teams)
    except InputError as error:
        return SignedUp(name, error=str(error))
    if not teams:
        # The reason why a file was not read would give its path.
        return SignedUp(name, error=NOT_CARRIED if submission.error else NO_TEAM)
    return SignedUp(name, teams, doubts=(IN_DOUBT,) if submission.doubts else ())


def _carried(checker: TeamChecker, text: str, private: Sequence[str]) -> str:
    """The lines that bear on the verdict, with no contact details in them."""
    sent = checker.check(text)
    text = text if has_link(text) else "\n".join(_card_columns(text.split("\n")))
    team, read = checker.check(text), read_team_list(text)
    sure = {card.input for card in team.cards if card.code and not (card.guess or card.notes)}
    lines = _beside_link(team, read) if has_link(text) else _needed(text.split("\n"), read)
    kept = [line if _spaced(line) in sure else _without_contacts(line, private) for line in lines]
    carried = "\n".join([_link(read, private), *kept] if has_link(text) else kept)
    if _outcome(checker.check(carried)) != _outcome(sent):
        raise InputError(NOT_CARRIED)
    return carried


def _outcome(team: TeamCheck) -> object:
    return team.status, [problem.rule for problem in team.problems], [card.name for card in team.cards]


def _card_columns(lines: list[str]) -> Iterator[str]:
    """`lines` with any table cut down to the columns that say which card, and how many dice."""
    header = None
    for line in whole_rows(lines):
        header = read_header(line) or header
        if header and header[0] in line:
            cells = zip(split_row(line, header[0]), header[1], strict=False)
            kept = [cell.replace('"', '""') for cell, column in cells if column not in ("", "other")]
            yield ", ".join(f'"{cell}"' if re.search('[,"]', cell) else cell for cell in kept)
        else:
            yield line


def _link(read: TeamList, private: Sequence[str]) -> str:
    items = (item.input if not item.name else _without_contacts(item.input, private) for item in read.items)
    name = f"&name={quote(_without_contacts(read.name, private))}" if read.name else ""
    return f"?cards={';'.join(items)}{name}"


def _beside_link(team: TeamCheck, read: TeamList) -> Iterator[str]:
    return (item.input for item in read.beside if any(f'"{item.input}"' in each for each in team.unchecked))


def _needed(lines: list[str], read: TeamList) -> list[str]:
    """`lines` without those that the reader passes over, such as remarks."""
    cards = {item.input for item in read.items}
    for index in reversed(range(len(lines))):
        fewer = lines[:index] + lines[index + 1 :]
        if _spaced(lines[index]) not in cards and _reads_as(fewer, read):
            lines = fewer
    return lines


def _reads_as(lines: list[str], read: TeamList) -> bool:
    try:
        return read_team_list("\n".join(lines)) == read
    except InputError:
        return False


def _without_contacts(text: str, private: Sequence[str]) -> str:
    text = _CONTACT.sub(rf"\g<label>{LEFT_OUT}", text)
    for contact in private:
        text = re.sub(rf"(?<!\w){re.escape(contact)}(?!\w)(?!: )", LEFT_OUT, text, flags=re.I)
    return text


def _spaced(line: str) -> str:
    return " ".join(line.split())
