"""A sign-up sheet: a row a submission, as a form or a spreadsheet saves it."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge.errors import InputError
from judge.games.dice_masters.teams.events.columns import (
    Columns,
    Row,
    cell,
    columns_by_content,
    columns_under,
    is_for_remarks,
)
from judge.games.dice_masters.teams.events.submission import CHANGE_OF_CARDS, COUNTED_CARD, Intake, Submission
from judge.games.dice_masters.teams.events.times import in_order_of_time
from judge.games.dice_masters.teams.reading.item import HAS_SUBTITLE, read_printing
from judge.games.dice_masters.teams.reading.teams import TeamText, has_link, split_teams
from judge.text.cells import from_cell
from judge.text.names import words

# How many filled rows may stand above the header.
_MOST_TITLES = 20
_NO_TEAM = re.compile(r"\W*(?:n/?a|none|no|null|nan|tb[acd]|later|not yet|pending)?\W*", re.I)
_ROW_WITH_A_LINK = re.compile(r'\n.*[,;\t|]"?http\S*cards=')
# The link's name, a closing quotation mark, or the rest of the sentence that it stands in.
_AFTER_AN_ITEM = re.compile(r"\W.*", re.S)
# What Microsoft Forms saves in place of an address.
_NO_CONTACT = "anonymous"
# Contact details that do not tell two players apart, but must not be published either.
_PRIVATE = re.compile(
    r"phone|mobile|\bcell\b|whats ?app|telegram|signal|insta|twitter|facebook|contact", re.I
)
_FOOTER = re.compile(r"#.*|:?-{3,}:?|(?:grand )?total\b.*|sep=.?", re.I)

Numbered = list[tuple[int, Row]]


def read_sheet(text: str) -> Intake | None:
    """The submissions in `text`, or None if it is no sign-up sheet with a header."""
    for rows in _tables(text):
        for index, (_, header) in enumerate(rows[:_MOST_TITLES]):
            if columns := columns_under(header, [row for _, row in rows[index + 1 :]]):
                if any(has_link(each) for _, row in rows[:index] for each in row):
                    break
                return _intake([(n, row) for n, row in rows[index + 1 :] if row != header], columns, header)
    return None


def read_bare_sheet(text: str) -> Intake | None:
    """The same for rows of names and links, under no header or one in another language."""
    for rows in _tables(text):
        linked = [number for number, row in rows if any(map(has_link, row))]
        # A link with a damaged item is cut at its own semicolons, which makes no sheet.
        cut = any(has_link(row[0]) and any(map(_is_link_item, row[1:])) for _, row in rows)
        if len(linked) > 1 and not cut and (columns := columns_by_content([row for _, row in rows])):
            above = [n for n, row in rows if n < linked[0] and cell(row, columns.teams[0])]
            intake = _intake([(n, row) for n, row in rows if n > max(above, default=0)], columns, ())
            notes = [f"Row {above[-1]} was read as the header."] if above else []
            notes.append(f"The players' names were taken from column {columns.names[0][0] + 1}.")
            return replace(intake, notes=(*notes, *intake.notes))
    return None


def _tables(text: str) -> Iterator[Numbered]:
    """The filled rows under each delimiter that gives several columns, the likeliest first."""
    tables: list[Numbered] = []
    for delimiter in (each for each in "\t,;|" if each in text):
        try:
            rows = [
                _cells(row)
                for row in csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
            ]
        except csv.Error:
            continue
        tables.append([(number, row) for number, row in enumerate(rows, 1) if any(row)])
    yield from sorted(filter(_width, tables), key=_width, reverse=True)


def _width(rows: Numbered) -> int:
    return sum(len(row) > 1 for _, row in rows)


def _cells(row: Row) -> list[str]:
    """A link that was not put in quotes is cut at its own semicolons, and is joined again here."""
    cells: list[str] = []
    for text in (from_cell(each.strip()) for each in row):
        if cells and has_link(cells[-1]) and _is_link_item(text):
            cells[-1] += f";{text}"
        else:
            cells.append(text)
    return cells


def _is_link_item(text: str) -> bool:
    item = read_printing(_AFTER_AN_ITEM.sub("", text))
    return item is not None and item.dice is not None


def _intake(rows: Numbered, columns: Columns, header: Row) -> Intake:
    if columns.card_rows:
        return Intake(tuple(_card_rows(rows, columns, header)))
    submissions, times, passed = [], [], []
    for number, row in rows:
        name, teams = _name(row, columns), _teams(row, columns)
        contacts = tuple(filter(None, (cell(row, index) for index in columns.contacts)))
        contact = next((each for each in contacts if each.lower() != _NO_CONTACT), "")
        if teams or contact or (name and not _FOOTER.fullmatch(name)):
            _refuse_swallowed_rows(number, row)
            submission = Submission(name or f"Row {number}", teams, f"row {number}", contact)
            submission = _with_private(submission, row, columns, header)
            submissions.append(_with_uncounted(submission, row, columns, header))
            times.append(cell(row, columns.times[-1]) if columns.times else "")
        else:
            passed += [str(number)] * any(words(text) for text in row)
    notes = [f"Rows with no player and no team were passed over: {', '.join(passed)}."] if passed else []
    return Intake(tuple(in_order_of_time(submissions, times)), tuple(notes))


def _name(row: Row, columns: Columns) -> str:
    names = (" ".join(" ".join(cell(row, index) for index in parts).split()) for parts in columns.names)
    return next((name for name in names if name and not has_link(name)), "")


def _teams(row: Row, columns: Columns) -> tuple[TeamText, ...]:
    texts = [cell(row, index) for index in columns.teams if not _NO_TEAM.fullmatch(cell(row, index))]
    # A form may offer a link or a typed list, and a player may fill in both or put the link under Notes.
    links = [text for text in texts if has_link(text)] or ([] if texts else list(filter(has_link, row)))
    dice = {card: cell(row, count) for card, count in columns.counts if cell(row, card) and cell(row, count)}
    lines = [f"{dice[i]}x {cell(row, i)}" if i in dice else cell(row, i) for i in columns.cards]
    lines += [f"Basic Actions: {cell(row, index)}" for index in columns.basics if cell(row, index)]
    typed = [text for text in texts if not has_link(text)]
    if any(lines):
        typed = ["\n".join([*typed, *lines]).strip()]
    if len(links) == 1:
        return tuple(split_teams("\n".join([*links, *typed])))
    return tuple(team for text in (*dict.fromkeys(links), *typed) for team in split_teams(text))


def _with_private(submission: Submission, row: Row, columns: Columns, header: Row) -> Submission:
    others = (index for index, heading in enumerate(header) if _PRIVATE.search(heading))
    private = {*columns.contacts, *(index for index in others if index not in columns.used)}
    proper = replace(columns, names=tuple(parts for parts in columns.names if private.isdisjoint(parts)))
    details = tuple(filter(None, (cell(row, index) for index in sorted(private))))
    return replace(submission, private=details, nameless=_name(row, proper) != submission.player)


def _with_uncounted(submission: Submission, row: Row, columns: Columns, header: Row) -> Submission:
    """A player may put a card or a change of mind in any cell, where it must not pass unseen."""
    counted = "\n".join(team.text for team in submission.teams)
    doubts, comments, used = [], [], columns.used
    for index, text in enumerate(row):
        if index in used or not counted or text in counted:
            continue
        heading = " ".join(cell(header, index).split())
        where = f'The cell under "{heading}"' if heading else f"Column {index + 1}"
        change = f"{where} at {submission.place} may change the team. Send the whole team again."
        if has_link(text) or COUNTED_CARD.search(text):
            doubts.append(f"{where} at {submission.place} seems to hold cards, which were not counted.")
        elif HAS_SUBTITLE.search(text) and CHANGE_OF_CARDS.search(text):
            doubts.append(change)
        elif is_for_remarks(heading):
            comments.append((text, change))
    return replace(submission, doubts=tuple(doubts), comments=tuple(comments))


def _refuse_swallowed_rows(number: int, row: Row) -> None:
    """A quotation mark that is never closed draws the rows below it into one cell."""
    if any(_ROW_WITH_A_LINK.search(text) for text in row):
        raise InputError(
            f"Row {number} of the sheet runs on into the rows below it. Close its quotation mark, or save "
            "the sheet again."
        )


def _card_rows(rows: Numbered, columns: Columns, header: Row) -> Iterator[Submission]:
    """A row a card, with the player's name on each row or only on the first."""
    (name_column,), name = columns.names[0], ""
    lists: dict[str, Numbered] = {}
    for number, row in rows:
        name = cell(row, name_column) or name or f"Row {number}"
        lists.setdefault(name, []).append((number, row))
    for name, own in lists.items():
        lines = [_without(row, name_column) for row in (header, *(row for _, row in own))]
        teams = (TeamText("\n".join(lines)),) if any(line.strip() for line in lines[1:]) else ()
        yield Submission(name, teams, f"row {own[0][0]}")


def _without(row: Sequence[str], column: int) -> str:
    return "\t".join(" ".join(text.split()) for index, text in enumerate(row) if index != column)
