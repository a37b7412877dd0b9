"""A sign-up sheet: a row a submission, as a form or a spreadsheet saves it."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import zip_longest

from judge.card import NO_WORDS
from judge.errors import InputError
from judge.games.dice_masters.teams.events.submission import Intake, Submission
from judge.games.dice_masters.teams.grammar import PLAYER_HEADINGS, has_link, pattern
from judge.games.dice_masters.teams.links import split_teams
from judge.text.names import fold, words
from judge.text.tables import from_cell

Row = Sequence[str]
Numbered = list[tuple[int, Row]]

# How many filled rows may stand above the header.
_MOST_TITLES = 20
_CARD = r"(?:card|character|action)(?: card| or action)? ?[0-9]{1,2}"
_COUNT = r"(?:number of )?(?:dice|qty|quantity|count)"
# What a heading is about: the first of these that its folded words match.
_SUBJECTS = {
    "time": r"\b(?:time ?stamp|(?:start|completion) time|submitted (?:at|on))\b|^(?:date|time|submitted)$",
    "handle": r"^(?:your )?discord(?: (?:user ?)?name| handle| tag| id)?$",
    "remark": r"\b(?:notes?|comments?|remarks?|anything else)\b",
    "basic": r"^(?:basic actions?(?: cards?)?|bacs?) ?[0-9]?$",
    "count": rf"^(?:{_CARD} {_COUNT}|{_COUNT}(?: (?:for|on) {_CARD}| ?[0-9]+))$",
    "card": rf"^{_CARD}(?: name)?$",
    "part": r"^(?:card(?: name)?|subtitle|dice|qty|quantity|count|code|set)$",
    "name": r"\b(?:\w*name|title|tag|captain|e ?mail|discord)\b",
    "team": r"\b(?:team ?builder|teams?|team ?list|deck(?:list)?|list|link|url|roster)\b",
}
_ADDRESS = re.compile(r"[^\s@]+@[^\s@]+\.\w+")
_HANDLE = re.compile(r"@?[\w.]+(?:#[0-9]+)?")
_FOOTER = re.compile(r"(?:#.*|:?-{3,}:?|(?:grand )?total\b.*|sep=.?)?", re.I)


def read_sheet(text: str, player_column: str | None) -> Intake | None:
    """The submissions in `text`, or None if no row of it is the header of a sign-up sheet."""
    headed = [each for rows in _tables(text) for each in _headers(rows)]
    for header, body in headed:
        if names := _player_columns(header, player_column):
            if _has_a_row_a_card(header) and not any(has_link(cell) for _, row in body for cell in row):
                return Intake(list(_card_rows(header, body, names[0])), (), _column(header, names[0]))
            if _names_teams(header) or any(_teams_under(header, row, names) for _, row in body):
                return _intake(header, body, names)
    for header, body in headed:
        # A chat's date has a comma too.
        is_header = _names_teams(header) and not re.search(r"\d:\d\d", "".join(header))
        if is_header and any(len(row) == len(header) and _teams_under(header, row, ()) for _, row in body):
            raise _no_player_column(header, player_column)
    return None


def read_bare_sheet(text: str, player_column: str | None) -> Intake | None:
    """The same for several rows with a link beside other cells, which no heading describes."""
    if not (len(pattern("link in a cell").findall(text)) > 1 or (player_column and has_link(text))):
        return None
    for rows in _tables(text):
        if names := _player_columns((), player_column):
            return _intake((), rows, names)
        raise _no_player_column(next(_headers(rows), [()])[0], player_column)
    return None


def _no_player_column(header: Row, chosen: str | None) -> InputError:
    cause = f'has no one column "{chosen}"' if chosen else "does not say for certain who the player is"
    headings = f" Its headings are: {'; '.join(filter(None, header))}." if header else ""
    return InputError(f"The sheet {cause}. Give --player-column a column's heading or number.{headings}")


def _tables(text: str) -> list[Numbered]:
    """The filled rows under each delimiter, with the one that divides the most rows first."""
    tables: list[Numbered] = []
    for delimiter in filter(text.count, "\t,;|"):
        with suppress(csv.Error):
            rows = map(_cells, csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True))
            tables.append([(number, row) for number, row in enumerate(rows, 1) if any(row)])
    return sorted(tables, key=lambda rows: -sum(len(row) > 1 for _, row in rows))


def _cells(row: Row) -> list[str]:
    """A link that was not put in quotes is cut at its own semicolons, and is joined again here."""
    cells: list[str] = []
    for text in (from_cell(each.strip()) for each in row):
        if cells and re.match("[0-9]{1,3}x[0-9]", text) and has_link(cells[-1]):
            cells[-1] += f";{text}"
        else:
            cells.append(text)
    return cells


def _headers(rows: Numbered) -> Iterator[tuple[Row, Numbered]]:
    """Each row that may be the header, with the rows below it."""
    for index, (_, header) in enumerate(rows[:_MOST_TITLES]):
        if any(map(has_link, header)):
            return
        if sum(map(bool, header)) > 1:
            yield header, [(number, row) for number, row in rows[index + 1 :] if row != header]


@cache
def _subject(heading: str) -> str:
    """What stands in brackets only explains a heading."""
    said = " ".join(words(re.sub(r"\([^()]*\)", "", heading)))
    return next((name for name, form in _SUBJECTS.items() if re.search(form, said)), "")


def _names_teams(header: Row) -> bool:
    return not {"card", "team"}.isdisjoint(map(_subject, header))


def _has_a_row_a_card(header: Row) -> bool:
    return "part" in map(_subject, header) and not _names_teams(header)


def _player_columns(header: Row, chosen: str | None) -> list[int]:
    """The one column that names the player, or a first and a last name; none if that is not certain."""

    def under(*headings: str) -> list[int]:
        keys = {fold(heading) or heading for heading in headings}
        return [index for index, heading in enumerate(header) if (fold(heading) or heading) in keys]

    # With a row for each card, "Name" is the card's.
    found = under(*(each for each in PLAYER_HEADINGS if each != "Name" or not _has_a_row_a_card(header)))
    if chosen:
        found = under(chosen) or ([int(chosen) - 1] if re.fullmatch("[1-9][0-9]?", chosen) else [])
    elif not found and len(parts := under("First name") + under("Last name")) == 2:
        return parts
    elif not found:
        found = under("Discord", "Discord name")
    return found if len(found) == 1 else []


def _column(header: Row, index: int) -> str:
    heading = " ".join("".join(header[index : index + 1]).split())
    return f'the column "{heading}"' if heading else f"column {index + 1}"


def _holds(heading: str, text: str, index: int) -> str:
    """What a cell holds. A form puts its time first, under a heading in any language.

    The answer to a question such as "Is your team final?" is no team.
    """
    subject = _subject(heading)
    cards = len(pattern("counted card").findall(text))
    is_list = subject == "team" and (cards or re.search("\n|://|[,;].*[,;]", text))
    if is_list or (not subject and cards > 1) or (has_link(text) and subject != "remark"):
        return "team"
    is_handle = subject == "handle" and _HANDLE.fullmatch(text) and fold(text) not in NO_WORDS
    if is_handle or _ADDRESS.fullmatch(text):
        return "contact"
    if not (subject or index) and re.search(r"\b20[0-9]{2}\b", text):
        return "time"
    return "remark" if subject in ("", "team", "part") else subject


def _teams_under(header: Row, row: Row, names: Sequence[int]) -> bool:
    cells = ((heading, row[n], n) for n, heading in enumerate(header[: len(row)]) if n not in names)
    return any(heading and _holds(heading, text, n) in ("team", "card") for heading, text, n in cells)


def _intake(header: Row, rows: Numbered, names: Sequence[int]) -> Intake:
    submissions, passed = [], []
    for number, row in rows:
        if any(pattern("link in a cell").search(text.partition("\n")[2]) for text in row):
            raise InputError(
                f"Row {number} of the sheet runs on into the rows below it. Close its quotation mark, or "
                "save the sheet again."
            )
        each = _submission(header, row, names, f"row {number}")
        if each.teams or each.contact or not _FOOTER.fullmatch(each.player):
            submissions.append(each._replace(player=each.player or f"Row {number}"))
        elif words("".join(row)):
            passed.append(str(number))
    notes = [f"Rows with no player and no team were passed over: {', '.join(passed)}."] if passed else []
    return Intake(submissions, notes, " and ".join(_column(header, index) for index in names))


def _submission(header: Row, row: Row, names: Sequence[int], place: str) -> Submission:
    cells: dict[str, list[str]] = defaultdict(list)
    remarks = []
    for index, (heading, text) in enumerate(zip_longest(header, row, fillvalue="")):
        cells[held := _holds(heading, text, index)].append(text)
        if held == "remark" and text and index not in names:
            remarks.append((f"The cell in {_column(header, index)} at {place}", text))
    name = " ".join(word for index in names if index < len(row) for word in row[index].split())
    contact = next(iter(cells["contact"]), "").casefold()
    teams = _teams(cells)
    remarks = [(where, text) for where, text in remarks if text not in teams]
    return Submission(name, teams, place, remarks, contact, "".join(cells["time"][-1:]), bool(contact))


def _teams(cells: dict[str, list[str]]) -> list[str]:
    """A form may offer a link or a typed list, and a player may fill in both or put the link under Notes."""
    links = list(dict.fromkeys(filter(has_link, cells["team"] or cells["remark"])))
    typed = [text for text in cells["team"] if not has_link(text)]
    counts = cells["count"] if len(cells["count"]) == len(cells["card"]) else []
    lines = [f"{dice}x {card}" if dice else card for card, dice in zip_longest(cells["card"], counts) if card]
    if lines := lines + [f"Basic Actions: {card}" for card in cells["basic"] if card]:
        typed = ["\n".join([*typed, *lines])]
    texts = ["\n".join([*links, *typed])] if len(links) == 1 else [*links, *typed]
    return [team for text in texts for team in split_teams(text)]


def _card_rows(header: Row, rows: Numbered, name_column: int) -> Iterator[Submission]:
    """A row a card, with the player's name on each row or only on the first."""
    name, lists = "", dict[str, Numbered]()
    for number, row in rows:
        name = "".join(row[name_column : name_column + 1]) or name or f"Row {number}"
        lists.setdefault(name, []).append((number, row))
    for name, own in lists.items():
        lines = [
            "\t".join(" ".join(text.split()) for index, text in enumerate(row) if index != name_column)
            for row in (header, *(row for _, row in own))
        ]
        yield Submission(name, ["\n".join(lines)] if "".join(lines[1:]).strip() else [], f"row {own[0][0]}")
