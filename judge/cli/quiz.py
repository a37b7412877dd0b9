"""`judge quiz`."""

import sys
from collections import deque

import click

from judge.api import KnowledgeBase
from judge.ask.quiz import QuizQuestion
from judge.cli.inputs import team_input
from judge.cli.options import (
    answering,
    complete_name,
    encoding_option,
    finish,
    open_rules,
    player_column_option,
)
from judge.cli.terminal import Screen
from judge.cli.views.answers import AnswerView
from judge.text.counting import plural


@click.command("quiz")
@click.option("--about", metavar="NAME", shell_complete=complete_name, help="A topic, keyword, term or card.")
@click.option("--event", metavar="FILE", help="Keep to the cards of these teams, as `judge team` reads them.")
@click.option("--count", type=click.IntRange(1), default=10, show_default=True, help="How many questions.")
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same questions.")
@player_column_option
@encoding_option
@answering
def quiz_command(
    about: str | None,
    event: str | None,
    count: int,
    seed: int | None,
    player_column: str | None,
    encoding: str | None,
    as_json: bool,
    game: str | None,
) -> None:
    """Practise: a question, then its answer and the rule.

    Mark each as known or missed. Missed ones come back.

    \b
    Example:
      judge quiz --about overcrush --count 3
    """
    rules = open_rules()
    teams = team_input(event, encoding) if event else None
    cards = None if teams is None else rules.event(teams, None, game, encoding, player_column).card_ids
    quiz = rules.quiz(about, count, seed, game, cards)
    if as_json or not quiz.results:
        finish(quiz, as_json, lambda screen: screen.line("No question is held on that."))
    waiting = deque(quiz.results)
    first_try: dict[str, bool] = {}
    while waiting:
        question = waiting.popleft()
        known = _ask(rules, question, len(waiting))
        if known == "q":
            break
        if known in ("y", "n"):
            rules.mark(question.question, known == "y" and question.question not in first_try)
            first_try.setdefault(question.question, known == "y")
        if known == "n":
            waiting.append(question)
    if first_try:
        asked = plural(len(first_try), "question")
        click.echo(f"You knew {sum(first_try.values())} of {asked} at the first try.")


def _ask(rules: KnowledgeBase, question: QuizQuestion, left: int) -> str | None:
    """The learner's mark, or None where there is no more input."""
    with Screen() as screen:
        screen.pieces([(question.question, "title"), (f" ({left} to go)" if left else "", "quiet")])
    if _reply("Enter shows the answer; q stops. ") == "q":
        return "q"
    with Screen() as screen:
        AnswerView(screen, rules.details).passage(question, with_address=True, with_question=False)
    while (mark := _reply("Did you know it? y, n, or q to stop: ")) not in ("y", "n", "q", None):
        pass
    click.echo()
    return mark


def _reply(prompt: str) -> str | None:
    if sys.stdin.isatty():
        click.echo(prompt, nl=False)
    line = sys.stdin.readline()
    return line.strip().lower()[:1] if line else None
