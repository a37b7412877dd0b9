"""What commands say of a name that was guessed, is ambiguous, or was not found."""

from collections.abc import Sequence

from judge.api import KnowledgeBase
from judge.cli.terminal import Screen
from judge.cli.views.entries import EntryView
from judge.find.numbered import typed_number
from judge.model import Entry, Kind, Result
from judge.text.names import fold, words

# More entries of one name than this are counted and not listed.
MOST_CHOICES = 15


def display_guess(screen: Screen, typed: str) -> None:
    screen.line(f'Nothing is named "{typed}". This is the closest name, and only a guess:', "warning")


def display_suggestions(screen: Screen, suggestions: Sequence[str]) -> None:
    if suggestions:
        screen.field("Did you mean", "; ".join(suggestions))


def display_miss(
    view: EntryView,
    rules: KnowledgeBase,
    typed: str,
    result: Result,
    game: str | None,
    with_closest: bool = False,
) -> None:
    """What to say of a name that is ambiguous or not found. `with_closest` also takes it as a question."""
    screen, hints = view.screen, result.suggestions
    is_part = len(hints) == 1 and all(word in fold(hints[0]) for word in words(typed))
    if result.elsewhere:
        import shlex

        titles = {each: table["title"] for each, table in rules.details.games().items()}
        screen.line(f'Nothing in {titles[rules.game(game)]} is named "{typed}".')
        for entry in result.elsewhere:
            command = shlex.join(["judge", "show", typed, "--game", entry.game])
            screen.command(f"{titles[entry.game]} has {listed(entry)}", command)
        display_suggestions(screen, hints)
    elif result.status == "ambiguous":
        screen.line(f'"{typed}" could be any of these. Give a full name or a code:')
        shown = result.results if view.everything else result.results[:MOST_CHOICES]
        screen.line("\n".join(map(listed, shown)), indent=2, hang=2)
        if more := len(result.results) - len(shown):
            screen.line(f"and {more:,} more (`judge show --all` lists them)", "quiet", indent=2)
    elif number := typed_number(typed):
        from judge.cli.views.subrules import display_missing_number

        display_missing_number(screen, rules.details, rules.game(game), number, result)
    elif is_part and (closest := rules.look_up(hints[0], game).results):
        display_guess(screen, typed)
        view.whole(closest[0])
    else:
        screen.line(f'Nothing here is named "{typed}".')
        display_suggestions(screen, hints)
        if with_closest:
            from judge.cli.views.answers import AnswerView

            AnswerView(screen, rules.details).closest(rules.ask(typed, game, meaning=False))
        screen.line("Try `judge search` or `judge ask`; `judge --help` lists the commands.", "quiet")
        if not rules.details.has_cards(rules.game(game)):
            screen.line("Cards need the card list: see `judge sources`.", "quiet")


def listed(entry: Entry) -> str:
    """An entry's name, with what tells it from others of that name."""
    code = f" {entry.code}" if entry.code and entry.kind != Kind.KEYWORD else ""
    return f"{entry.name} ({entry.kind}{code})"
