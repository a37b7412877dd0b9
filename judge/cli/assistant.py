"""`judge mcp`, `judge study`, and the display of a model's ruling."""

import sys
from itertools import groupby
from typing import TYPE_CHECKING

import click

from judge import limits
from judge.assistant import needing_extra
from judge.cli.options import answering, database_option, finish, game_option, open_rules
from judge.cli.terminal import Screen, one_line, say
from judge.cli.views.entries import EntryView
from judge.text.counting import plural

if TYPE_CHECKING:
    from judge.assistant.study import Study
    from judge.assistant.tools import CheckedRuling

# A usual figure for English.
_CHARACTERS_A_TOKEN = 4


def tell(step: str) -> None:
    say(one_line(step)[:200], err=True)


def display_ruling(view: EntryView, model: str, ruling: "CheckedRuling") -> None:
    # On one line, so that the model's words cannot pass for a quote or a source below.
    view.screen.field(f"Reasoned by {model}", one_line(ruling.verdict), "title")
    # The model may have turned to another game than the one asked about.
    game = view.details.games()[ruling.cites[0].entry.game]["title"]
    view.screen.line(f"The quotes are in the rules of {game}. The model's reasoning is unchecked.", "warning")
    for entry, group in groupby(ruling.cites, lambda cite: cite.entry):
        view.title(entry)
        for cite in (cites := list(group)):
            view.text(entry, cite.quote, indent=2)
            view.source(cite.wording)
        view.notes(dict.fromkeys(note for c in cites for note in c.warnings if note != c.wording.caution))
        for erratum in cites[0].errata:
            view.screen.field("Erratum", view.spelled(erratum, erratum.text), "warning")


@click.command("mcp")
@click.option("--event", metavar="NAME", help="Put this event's house rulings first.")
@game_option
@database_option
def mcp_command(event: str | None, game: str | None) -> None:
    """Serve read-only tools to an assistant, on standard input and output.

    \b
    Example:
      judge mcp
    """
    with needing_extra():
        from judge.assistant.server import mcp_server
        from judge.assistant.tools import Tools

    mcp_server(Tools(open_rules(), game, event)).run()


@click.command("study")
@click.option("--with", "model", metavar="MODEL", envvar="JUDGE_WITH", required=True, help="Or JUDGE_WITH.")
@click.option("--limit", type=click.IntRange(1), help="Send at most this many entries.")
@click.option(
    "--timeout", type=click.IntRange(1, 86_400), default=limits.STUDY_SECONDS, help="Seconds for each reply."
)
@click.option("--dry-run", is_flag=True, help="Say how much would be sent, and send nothing.")
@click.option("--yes", is_flag=True, help="Do not ask before sending.")
@answering
def study_command(
    model: str, limit: int | None, timeout: int, dry_run: bool, yes: bool, as_json: bool, game: str | None
) -> None:
    """Have a model of `llm`'s write questions and short answers for an imported game.

    \b
    Example:
      judge study --with gpt-5-mini --game moths --dry-run
    """
    with needing_extra():
        from judge.assistant.study import Study

    study = Study(open_rules(), model, game, limit)
    if study.requests:
        tell(
            f"This sends {plural(len(study.entries), 'entry', 'entries')} of {study.game} to {model}, in "
            f"{plural(len(study.requests), 'request')}: {study.characters:,} characters, "
            f"or about {study.characters // _CHARACTERS_A_TOKEN:,} tokens."
        )
        if not (dry_run or yes) and sys.stdin.isatty():
            click.confirm("Send them?", default=True, abort=True, err=True)
    if not dry_run:
        study.run(timeout, tell)
    finish(study, as_json, lambda screen: _display(screen, study, dry_run))


def _display(screen: Screen, study: "Study", dry_run: bool) -> None:
    if study.number:
        stored = plural(study.questions, "question")
        screen.line(f"Stored {stored} by {study.model}. `judge undo {study.number}` takes them back.")
    elif not study.requests:
        screen.line(f"Nothing to study: no imported entry of {study.game} needs questions.")
    elif dry_run:
        screen.line("Nothing was sent.")
    if study.refused:
        screen.line(f"Left out {plural(study.refused, 'question')} whose cites or form failed the check.")
    if study.reason:
        screen.line(study.reason, "warning")
    if study.left:
        screen.line(f"Still to study: {plural(study.left, 'entry', 'entries')}. The same command resumes.")
