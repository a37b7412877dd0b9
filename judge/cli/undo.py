"""`judge undo` and `judge redo`."""

import sys

import click

from judge.cli.options import database_option, json_option, open_rules, write_json
from judge.cli.terminal import Screen, say
from judge.importing.undo import UndoReport
from judge.text.counting import plural
from judge.text.plain import cut_list

_MOST_NAMES = 20


@click.command("undo")
@click.argument("number", type=click.IntRange(1), required=False)
@click.option("--dry-run", is_flag=True, help="Say what would be taken back, and change nothing.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
@json_option
@database_option
def undo_command(number: int | None, dry_run: bool, yes: bool, as_json: bool) -> None:
    """Take back the latest import or change to a ruling, or import NUMBER.

    It says first what it will take, and at a terminal it asks. Nothing is deleted.

    \b
    Example:
      judge undo --dry-run
    """
    rules = open_rules()
    if as_json:
        write_json(rules.undo(number, dry_run=dry_run).as_json())
        return
    planned = rules.undo(number, dry_run=True)
    with Screen() as screen:
        _display_plan(screen, planned)
    asks = not yes and sys.stdin.isatty() and sys.stdout.isatty()
    if dry_run or (asks and not click.confirm("Take it back?")):
        say("This was a dry run: nothing was changed." if dry_run else "Nothing was changed.")
    else:
        done = rules.undo(None if planned.numbers[1:] else planned.number)
        say(f"Took back {_step(done)}. `{done.way_back}` reverses this.")


@click.command("redo")
@click.argument("number", type=click.IntRange(1), required=False)
@json_option
@database_option
def redo_command(number: int | None, as_json: bool) -> None:
    """Reverse the last undo, or bring back import NUMBER.

    \b
    Example:
      judge redo
    """
    report = open_rules().redo(number)
    if as_json:
        write_json(report.as_json())
    else:
        counts = f"{plural(len(report.added), 'entry', 'entries')} added, {len(report.changed):,} changed"
        say(f"Brought back {_step(report)}{f': {counts}' if report.step == 'import' else ''}.")


def _step(report: UndoReport) -> str:
    if report.numbers[1:]:
        return f"{report.name} (imports {report.numbers[0]} to {report.number})"
    if report.step == "import":
        return f"import {report.number}, {report.name}"
    return f'the {report.step} of the ruling "{report.name}"'


def _display_plan(screen: Screen, report: UndoReport) -> None:
    screen.line(f"To take back: {_step(report)}.", "title")
    if report.step == "import":
        entries, restored = plural(len(report.added), "entry", "entries"), report.changed + report.removed
        screen.line(f"{entries} removed, {len(restored):,} as before.", indent=2)
        if report.rulings:
            label = f"With it, {plural(len(report.rulings), 'house ruling')}"
            screen.field(label, cut_list(report.rulings, _MOST_NAMES), "warning", indent=2)
    elif report.added:
        screen.line("The ruling goes out of force, and stays in its history.", indent=2)
    else:
        screen.field("It reads again", report.text, indent=2)
    if report.step != "import" and report.conflicts:
        screen.line("The conflict that this settled comes back.", "warning", indent=2)
