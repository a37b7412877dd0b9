"""`judge ask`, and `judge model`, which installs its optional meaning model."""

import os
import sys
from collections.abc import Iterator
from typing import NoReturn

import click

from judge import limits
from judge.api import KnowledgeBase
from judge.ask.answer import Answer
from judge.ask.stored import answer_label
from judge.assistant import needing_extra
from judge.cli.options import answering, database_option, finish, open_rules, write_json
from judge.cli.terminal import Screen, one_line
from judge.cli.views.answers import AnswerView
from judge.errors import InputError


@click.command("ask", context_settings={"ignore_unknown_options": True})
@click.argument("question", nargs=-1, required=True)
@click.option("--all", "everything", is_flag=True, help="Show everything found, unshortened.")
@click.option("--event", metavar="NAME", help="Put this event's house rulings first, and leave out others'.")
@click.option("--explain", is_flag=True, help="Say why each result is there.")
@click.option("--with", "model", metavar="MODEL", help="Have this model reason. By default JUDGE_WITH.")
@click.option("--offline", is_flag=True, help="Use no model, whatever JUDGE_WITH says.")
@click.option("--timeout", type=click.IntRange(1, 86_400), default=limits.RULING_SECONDS, help="In seconds.")
@answering
def ask_command(
    question: tuple[str, ...],
    everything: bool,
    event: str | None,
    explain: bool,
    model: str | None,
    offline: bool,
    timeout: int,
    as_json: bool,
    game: str | None,
) -> None:
    """Find the rules, rulings and cards for a question.

    With -, read a question a line from standard input and write a result a line, with no model.

    \b
    Example:
      judge ask "does my ally still count as a sidekick in the used pile?"
    """
    # Options are not parsed strictly, so that "-1A" may be a word of the question.
    for word in question:
        if word.startswith("--") and word[2:3].isalpha() and " " not in word:
            raise click.NoSuchOption(word)
    rules = open_rules()
    if question == ("-",):
        if model:
            raise InputError("--with takes one question. Type it in place of the -.")
        _ask_each(rules, as_json, game, event)
    if not (text := " ".join(question).strip()):
        raise InputError("The question is empty. Type it after `judge ask`.")

    def view(screen: Screen) -> AnswerView:
        return AnswerView(screen, rules.details, everything or explain, explain)

    if offline or not (model := model or os.environ.get("JUDGE_WITH")):
        answer = rules.ask(text, game, event=event)
        finish(answer, as_json, lambda screen: view(screen).answer(answer))
    with needing_extra():
        from judge.assistant.reasoning import ask_with
        from judge.cli.assistant import display_ruling, tell

    outcome = ask_with(rules, text, model, game, event=event, seconds=timeout, progress=tell)

    def display(screen: Screen) -> None:
        if outcome.ruling:
            display_ruling(view(screen), outcome.model, outcome.ruling)
            return
        screen.field("No ruling from the model", outcome.reason, "warning")
        # Unchecked words may hold an invented rule, so they are shown only on request.
        if explain and outcome.said:
            screen.field("It said, unchecked", one_line(outcome.said), "warning")
        screen.gap()
        view(screen).answer(outcome.offline)

    finish(outcome, as_json, display)


@click.command("model")
@click.argument("action", type=click.Choice(["status", "install", "remove"]))
@click.argument("folder", type=click.Path(exists=True, file_okay=False), required=False)
@database_option
def model_command(action: str, folder: str | None) -> None:
    """Install or remove the meaning model, which helps `judge ask`.

    It needs the `semantic` extra. `install` downloads the model (23 MB), or takes it from FOLDER.

    \b
    Example:
      judge model status
    """
    rules = open_rules()
    if action == "install":
        click.echo("Installing the model and making the entries' vectors. This takes a minute.", err=True)
        rules.install_model(folder)
    elif action == "remove":
        rules.remove_model()
    used = rules.model_in_use()
    click.echo(f"The model in {used} is in use." if used else "No model is in use. See `judge model --help`.")


def _ask_each(rules: KnowledgeBase, as_json: bool, game: str | None, event: str | None) -> NoReturn:
    """A line that cannot be asked gets a line too, so that results stay beside their questions."""
    game = game and rules.game(game)
    worst = 0
    for line in _lines():
        try:
            answer = rules.ask(line, game, event=event)
            worst = max(worst, answer.status != "answered")
        except InputError as error:
            answer, worst = Answer("not-covered", line[:100], message=str(error)), 2
        if as_json:
            write_json(answer.as_json(), indent=None)
        else:
            with Screen(wrap=False) as screen:
                screen.line(_in_one_line(rules, answer))
    click.get_current_context().exit(int(worst))


def _lines() -> Iterator[str]:
    """Standard input as it comes, unless it starts as UTF-16 does."""
    from judge.text.decoding import decode

    while raw := sys.stdin.buffer.readline(limits.FILE_BYTES):
        if b"\x00" in raw:
            raw += sys.stdin.buffer.read(limits.FILE_BYTES)
        yield from decode(raw, "standard input").removesuffix("\n").split("\n")


def _in_one_line(rules: KnowledgeBase, answer: Answer) -> str:
    if not answer.passages:
        return f"{answer.status}: {answer.message}"
    first = answer.passages[0]
    text = rules.details.spelled(first.entry, first.wording)
    cited = f"[{first.wording.source.citation}; {first.wording.label}]"
    notes = "".join(f" Note: {note}" for note in first.notes)
    stored = first.matched
    label = stored and answer_label(stored)
    opening = f"{stored.question} {stored.answer} [{label}] " if stored and label else ""
    if answer.status == "answered" and answer.message:
        opening += f"{answer.message} "
    return one_line(f"{answer.status}: {opening}{first.entry.name}: {text} {cited}{notes}")
