"""`judge ruling add`, `list`, `edit`, `remove`, `restore` and `settle`."""

from collections.abc import Sequence
from typing import Any, NoReturn

import click

from judge.api import KnowledgeBase
from judge.cli.inputs import ruling_text
from judge.cli.options import Command, answering, complete_name, finish, open_rules
from judge.cli.terminal import Screen
from judge.cli.views.entries import EntryView
from judge.errors import InputError
from judge.model import AUTHORITIES, Entry, Kind, Result

_name_argument = click.argument("name", metavar="ID", nargs=-1, required=True)
_author_option = click.option(
    "--author", metavar="NAME", envvar="JUDGE_AUTHOR", help="Who is writing. By default JUDGE_AUTHOR."
)


@click.group("ruling")
def ruling_command() -> None:
    """Keep your own house rulings.

    They are shown beside the official text, always labelled, and never in its place. Every revision is kept.

    \b
    Example:
      judge ruling list
    """


def _ruling_options(command: Command) -> Command:
    about = click.option(
        "--about",
        metavar="NAME",
        multiple=True,
        shell_complete=complete_name,
        help="A keyword, term, erratum or card that it is about. Repeat it for more.",
    )
    event = click.option("--event", metavar="NAME", help="The event that it was made for.")
    authority = click.option(
        "--authority",
        type=click.Choice(AUTHORITIES, case_sensitive=False),
        help="Whose ruling it is. Someone else's needs --url, and is shown as entered by hand.",
    )
    url = click.option("--url", metavar="URL", help="Where someone else's ruling can be read.")
    date = click.option("--date", metavar="DATE", help="When someone else's ruling was made, as 2024-03-01.")
    return about(event(_author_option(authority(url(date(answering(command)))))))


@ruling_command.command("add")
@click.option("--title", required=True, help="A short name for the ruling.")
@click.option("--text", required=True, help="The ruling, or - to read it from standard input.")
@_ruling_options
def add_command(text: str, as_json: bool, **fields: Any) -> None:
    """Write a house ruling, or enter someone else's by hand.

    \b
    Example:
      judge ruling add --about overcrush --title "Cocked dice" --text "Roll a cocked die again."
    """
    rules = open_rules()
    _answer(rules, [rules.add_ruling(text=ruling_text(text), **fields)], as_json, "Saved.")


@ruling_command.command("list")
@click.option("--event", metavar="NAME", help="Only the rulings of this event.")
@click.option("--removed", is_flag=True, help="List those that are no longer in force.")
@answering
def list_command(event: str | None, removed: bool, as_json: bool, game: str | None) -> None:
    """List the house rulings and those entered by hand, with their ids.

    \b
    Example:
      judge ruling list --event "Spring Open"
    """
    rules = open_rules()
    rulings = rules.rulings(event, game, removed=removed)
    events = dict.fromkeys(entry.event for entry in rules.rulings(game=game, removed=removed) if entry.event)
    none = "No ruling was removed." if removed else "There are no rulings. `judge ruling add` writes one."
    if event is not None:
        none = f'No ruling is for "{event}". The events are: {"; ".join(events) or "none"}.'
    _answer(rules, rulings, as_json, "" if rulings else none)


@ruling_command.command("edit")
@_name_argument
@click.option("--title", help="A new title. The id stays.")
@click.option("--text", help="A new text, or - to read it from standard input.")
@_ruling_options
def edit_command(
    name: tuple[str, ...], text: str | None, about: tuple[str, ...], as_json: bool, **fields: Any
) -> None:
    """Change a ruling, given by id or title. The earlier revision is kept.

    --about replaces all that it was about. --about "" and --event "" clear those fields.

    \b
    Example:
      judge ruling edit "Cocked dice" --event "Spring Open"
    """
    fields |= {"text": text and ruling_text(text), "about": about or None}
    if all(value is None for field, value in fields.items() if field not in ("game", "author")):
        raise InputError("Nothing to change was given. Add --title, --text, --about or --event.")
    rules = open_rules()
    _answer(rules, [rules.edit_ruling(" ".join(name), **fields)], as_json, "Saved.")


@ruling_command.command("remove")
@_name_argument
@_author_option
@answering
def remove_command(name: tuple[str, ...], author: str | None, as_json: bool, game: str | None) -> None:
    """Put a ruling out of force, given by id or title. Its history is kept.

    \b
    Example:
      judge ruling remove "Cocked dice"
    """
    rules = open_rules()
    ruling = rules.remove_ruling(" ".join(name), game, author=author)
    _answer(rules, [ruling], as_json, "Removed. `judge undo` or `judge ruling restore` brings it back.")


@ruling_command.command("restore")
@_name_argument
@click.option("--revision", metavar="REVISION", help="One from `judge history`. By default the last text.")
@_author_option
@answering
def restore_command(name: tuple[str, ...], as_json: bool, **fields: Any) -> None:
    """Bring back a removed ruling, or an earlier revision.

    \b
    Example:
      judge ruling restore "Cocked dice"
    """
    rules = open_rules()
    _answer(rules, [rules.restore_ruling(" ".join(name), **fields)], as_json, "Restored.")


@ruling_command.command("settle")
@_name_argument
@click.option("--keep", metavar="REVISION", help="The revision that holds. By default the one shown.")
@_author_option
@answering
def settle_command(name: tuple[str, ...], as_json: bool, **fields: Any) -> None:
    """Decide between two judges' changes to one ruling. Both stay in its history.

    \b
    Example:
      judge ruling settle "Cocked dice"
    """
    rules = open_rules()
    _answer(rules, [rules.settle_ruling(" ".join(name), **fields)], as_json, "Settled.")


def _answer(rules: KnowledgeBase, rulings: Sequence[Entry], as_json: bool, outcome: str) -> NoReturn:
    def display(screen: Screen) -> None:
        view = EntryView(screen, rules.details, everything=True)
        for ruling in rulings:
            view.brief(ruling)
            about = (link for link in ruling.links if link.relation == "about" and link.kind != Kind.ERRATUM)
            view.names("About", [*(link.name for link in about), *ruling.cards])
            screen.field("Id", ruling.id)
        screen.gap()
        screen.line(outcome)

    finish(Result("found", tuple(rulings)), as_json, display)
