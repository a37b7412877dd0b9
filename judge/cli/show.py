"""`judge show`, `judge search` and `judge list`."""

import click

from judge.cli.options import UNNAMED_COMMAND, answering, complete_name, finish, open_rules
from judge.cli.terminal import Screen, one_line
from judge.cli.views.entries import EntryView
from judge.cli.views.misses import display_guess, display_miss, display_suggestions, listed
from judge.model import Kind, Result
from judge.text.names import fold, split_card_name


@click.command("show")
@click.argument("name", nargs=-1, required=True, shell_complete=complete_name)
@click.option("--all", "everything", is_flag=True, help="Show every wording, and cut no list short.")
@answering
def show_command(name: tuple[str, ...], everything: bool, as_json: bool, game: str | None) -> None:
    """Show one entry by name, nickname, card code or id.

    \b
    Example:
      judge show breath weapon
    """
    rules, typed = open_rules(), " ".join(name)
    result = rules.look_up(typed, game)
    command = _command_meant(name, result.guess) if result.guess or result.status == "not-found" else None
    if command and result.guess:
        result = Result("not-found", suggestions=(result.results[0].name,))

    def display(screen: Screen) -> None:
        view = EntryView(screen, rules.details, everything)
        if command:
            screen.command("Did you mean the command", command)
        if result.status == "found":
            _found(view, typed, result)
        else:
            display_miss(view, rules, typed, result, game, with_closest=not command and " " in typed)

    finish(result, as_json, display)


@click.command("search", context_settings={"ignore_unknown_options": True})
@click.argument("words", nargs=-1, required=True)
@click.option("--limit", type=click.IntRange(1, 100_000), default=10, show_default=True, help="Most results.")
@answering
def search_command(words: tuple[str, ...], limit: int, as_json: bool, game: str | None) -> None:
    """Search the full text, best match first.

    Words in double quotes are a phrase. Rules come before cards.

    \b
    Example:
      judge search used pile
    """
    rules, typed = open_rules(), " ".join(words)
    result = rules.search(typed, game, limit)

    def display(screen: Screen) -> None:
        view = EntryView(screen, rules.details)
        for hit in result.hits:
            view.title(hit.entry)
            pieces = ((one_line(text), "title" if match else None) for text, match in hit.pieces)
            screen.pieces(pieces, indent=2)
            screen.line(hit.wording.citation, "quiet", indent=2)
            if hit.warning:
                screen.line(hit.warning, "warning", indent=2)
        if not result.hits:
            screen.line(f'Nothing here matches "{typed}".')
            display_suggestions(screen, result.suggestions)

    finish(result, as_json, display)


@click.command("list")
@click.argument("kind", required=False)
@click.option("--topic", metavar="T", help="Only entries on this topic, by any form of its word.")
@click.option("--names", "only_names", is_flag=True, help="Give the names alone, one a line.")
@answering
def list_command(
    kind: str | None, topic: str | None, only_names: bool, as_json: bool, game: str | None
) -> None:
    """List whole entries of a kind, or all but the cards.

    KIND is keyword, term, erratum, ruling, effect or card.

    \b
    Examples:
      judge list keyword
      judge list --topic blocking --names
    """
    rules = open_rules()
    result = Result("found", rules.entries(kind, game, topic))

    def display(screen: Screen) -> None:
        view = EntryView(screen, rules.details)
        if not result.results:
            where = "on that topic" if topic else "loaded"
            screen.line(f"None is {where}. `judge sources` says what can be imported.")
        for entry in result.results:
            if only_names:
                screen.line(entry.name)
            else:
                view.brief(entry)

    finish(result, as_json, display)


def _found(view: EntryView, typed: str, result: Result) -> None:
    first, *others = result.results
    if result.guess:
        display_guess(view.screen, typed)
    view.whole(first)
    # Two documents of one game may each have a rule 1.1.
    while first.number and others and others[0].number == first.number:
        view.whole(others.pop(0))
    joined = {link.id for link in (*first.links, *first.backlinks) if link.joins_a_card}
    view.names("Also of this name", [listed(entry) for entry in others if entry.id not in joined])
    title, subtitle = split_card_name(first.name)
    # Without a card list, a card's name alone finds the one erratum, though many cards have that name.
    by_title = first.kind == Kind.ERRATUM and subtitle and fold(typed) == fold(title)
    if by_title and not view.details.has_cards(first.game):
        doubt = f"Other cards may be named {title}; this is only about {first.name}."
        view.notes([f"No card list is loaded. {doubt}"])


def _command_meant(typed: tuple[str, ...], is_near_a_name: bool) -> str | None:
    """The command line that `judge erata thing` or `judge Errata thing` was probably meant as."""
    import shlex

    from judge.text.spelling import near

    commands, first = click.get_current_context().meta.get(UNNAMED_COMMAND, ()), typed[0].lower()
    # A name with one slip is likelier than a command with one.
    slips = int(len(first) >= 4 and not is_near_a_name)
    found = near(first, commands, slips) or near(first.removesuffix("s"), commands, 0)
    return shlex.join(["judge", found[0][0], *typed[1:]]) if found else None
