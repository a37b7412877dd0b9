"""An event's verdicts as a CSV file that a spreadsheet opens."""

import csv
import os
import re
from pathlib import Path

from judge.files import replacing_file
from judge.games.dice_masters.teams.events.check import EventCheck, Player
from judge.text.plain import printable
from judge.text.tables import as_cell

HEADER = ("player", "team_number", "team_name", "format", "status", "dice", "problems", "notes", "cards")


def write_results(event: EventCheck, file: str | os.PathLike[str], force: bool) -> None:
    format = event.format.citation if event.format else ""
    with (
        replacing_file(Path(file), force=force) as fresh,
        fresh.open("w", encoding="utf-8-sig", newline="") as text,
    ):
        rows = (
            [_as_text("" if cell is None else str(cell)) for cell in _row(player, format)]
            for player in event.players
        )
        csv.writer(text).writerow(HEADER)
        csv.writer(text, quoting=csv.QUOTE_ALL).writerows(rows)


def _as_text(cell: str) -> str:
    """A spreadsheet may cut at semicolons or tabs, whatever the quotes, so each such part stays text."""
    return re.sub(r"[^;\t\n]+", lambda part: as_cell(part[0]), printable(cell))


def _row(player: Player, format: str) -> tuple[object, ...]:
    team = player.team
    notes = " ".join([*player.to_check, team.scope]).strip()
    cards = "; ".join(card.line for card in team.basic_actions_last)
    told = " ".join(player.to_tell)
    return player.name, player.number, team.name, format, player.status, team.dice, told, notes, cards
