"""`judge search`."""

import click

from judge.cli.options import answering, finish, open_rules
from judge.cli.terminal import Screen, one_line
from judge.cli.views.entries import EntryView
from judge.cli.views.misses import display_suggestions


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
