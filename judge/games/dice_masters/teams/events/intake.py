"""An event's submissions from whatever holds them: a sheet, a workbook, a chat log or a folder."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple, Self

from judge import limits
from judge.errors import InputError
from judge.games.dice_masters.teams.events.submission import Intake, Submission
from judge.games.dice_masters.teams.links import split_teams
from judge.text.decoding import clean, decode, read_bytes
from judge.text.names import natural_order

if TYPE_CHECKING:
    from pathlib import Path

TextOrPath = str | os.PathLike[str]

# What file managers and office programs leave in a folder.
_LITTER = r"[.]|~[$]|(?:thumbs\.db|desktop\.ini|__macosx)$"
# How DiscordChatExporter starts its text, CSV and JSON.
_DISCORD_EXPORT = r'={10,}\nGuild: |"?AuthorID"?[,;]"?Author"?[,;]|\{\s*"guild":'


class TeamInput(NamedTuple):
    """Teams as `text`, or in the file or folder at `path`. `player_column` is a heading or number."""

    text: str = ""
    path: Path | None = None
    encoding: str | None = None
    player_column: str | None = None

    @classmethod
    def of(cls, teams: TextOrPath, encoding: str | None, player_column: str | None = None) -> Self:
        """What an argument of the library stands for. A string is a path only if something has that name."""
        if isinstance(teams, str) and not os.path.exists(teams):
            return cls(teams, None, encoding, player_column)
        from pathlib import Path

        return cls("", Path(teams), encoding, player_column)


def read_intake(given: TeamInput) -> Intake:
    if given.path and given.path.is_dir():
        return _joined(list(_read_folder(given.path, given)))
    if given.path:
        intake = _read_file(given.path, given.path.stem, given)
    else:
        intake = _read_text(given.text, "Player", given)
    if given.player_column and not intake.player_column:
        raise InputError(
            f'This is no sheet with teams and a column "{given.player_column}". Check --player-column.'
        )
    return intake


def _read_text(text: str, player: str, given: TeamInput) -> Intake:
    """Text that names no players is all `player`'s."""
    text = clean(text)
    if len(text) > limits.EVENT_CHARACTERS:
        raise InputError(f"That is over the limit of {limits.EVENT_CHARACTERS:,} characters. Check the file.")
    if len(text.split()) == 1:
        return Intake([Submission(player, [text])])
    return _by_player(text, given.player_column) or Intake([Submission(player, split_teams(text))])


def _by_player(text: str, player_column: str | None) -> Intake | None:
    from judge.games.dice_masters.teams.events.chat import read_chat
    from judge.games.dice_masters.teams.events.sheet import read_bare_sheet, read_sheet

    if re.match(_DISCORD_EXPORT, text):
        raise InputError(
            "This is an export from DiscordChatExporter, which is not read: its text and CSV do not tell "
            "bots from players. Copy the messages from Discord itself, or make a sheet of names and teams."
        )
    return read_sheet(text, player_column) or read_chat(text) or read_bare_sheet(text, player_column)


def _read_file(path: Path, player: str, given: TeamInput) -> Intake:
    data = read_bytes(path)
    if data.startswith(b"PK\x03\x04") and b"xl/workbook" in data:
        intake = _read_workbook(data, path, player, given)
    else:
        intake = _read_text(decode(data, path.name, given.encoding), player, given)
    return intake._replace(submissions=[each._replace(file=str(path)) for each in intake.submissions])


def _read_folder(folder: Path, given: TeamInput) -> Iterator[Intake]:
    """A player is named after the file, unless it names its own. One that cannot be read stops no other."""
    files = [file for file in folder.iterdir() if not re.match(_LITTER, file.name, re.I)]
    if not files:
        raise InputError(f"{folder} holds no team lists. Put a file in it for each player.")
    stems = [file.stem for file in files]
    for file in sorted(files, key=lambda file: (natural_order(file.name), file)):
        player = file.stem if stems.count(file.stem) == 1 else file.name
        try:
            # Reading a named pipe would wait for ever.
            if file.is_fifo():
                raise InputError(f"{file} is a pipe. Save the list as a file.")
            yield _read_file(file, player, given)
        except InputError as error:
            yield Intake([Submission(player, file=str(file), error=str(error))])


def _read_workbook(data: bytes, path: Path, player: str, given: TeamInput) -> Intake:
    """Every sheet that is a sign-up sheet. Failing that, each is a team, named after its sheet."""
    from judge.importing.tables.workbook import read_workbook

    sheets = read_workbook(data, path.name, links_with="cards=")
    read = {
        title: _read_text(text, title if len(sheets) > 1 else player, given) for title, text in sheets.items()
    }
    named = {title: each for title, each in read.items() if all(own.place for own in each.submissions)}
    passed = [title for title in read if named and title not in named]
    notes = [f'The sheet "{title}" has no players with teams, and was passed over.' for title in passed]
    return _joined([*(named or read).values(), Intake((), notes)])


def _joined(intakes: list[Intake]) -> Intake:
    return Intake(
        [submission for intake in intakes for submission in intake.submissions],
        [note for intake in intakes for note in intake.notes],
        " and ".join(dict.fromkeys(intake.player_column for intake in intakes if intake.player_column)),
    )
