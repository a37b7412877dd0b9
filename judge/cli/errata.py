"""`judge errata`."""

import click

from judge.cli.options import answering, complete_name, finish, open_rules
from judge.cli.terminal import Screen
from judge.cli.views.entries import EntryView
from judge.cli.views.misses import display_guess, display_suggestions

_ALL = "`judge show --all` shows them"


@click.command("errata")
@click.argument("card", nargs=-1, shell_complete=complete_name)
@click.option("--keyword", metavar="K", help="Only errata that give or use this keyword.")
@click.option("--set", "set_name", metavar="S", help="Only errata of this set, by code or name.")
@answering
def errata_command(
    card: tuple[str, ...], keyword: str | None, set_name: str | None, as_json: bool, game: str | None
) -> None:
    """Show a card's current text, or list errata.

    CARD is a name and subtitle, a name alone, or a code.

    \b
    Examples:
      judge errata thing grim ben
      judge errata --keyword overcrush --set avx
    """
    rules, typed = open_rules(), " ".join(card)
    result = rules.errata(typed or None, keyword, set_name, game)

    def display(screen: Screen) -> None:
        view = EntryView(screen, rules.details)
        if result.guess:
            display_guess(screen, typed)
        view.corrections(result.results, with_house_rulings=True)
        may_correct = result.status == "erratum-elsewhere"
        shown = {ruling for each in result.results for ruling in each.erratum.house_rulings}
        texts = [text for text in result.texts if text.id not in shown]
        if may_correct:
            view.on_card(texts, _ALL)
        screen.gap()
        if result.message:
            screen.line(result.message, "warning" if result.cards else None)
        display_suggestions(screen, result.suggestions)
        if not result.results and len({entry.name for entry in result.cards}) == 1:
            view.brief(result.cards[0])
        if not may_correct:
            view.on_card(texts, _ALL)

    finish(result, as_json, display)
