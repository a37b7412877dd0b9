"""`judge cards`."""

import re

import click

from judge.cli.options import answering, finish, open_rules
from judge.cli.terminal import Screen
from judge.cli.views.entries import EntryView
from judge.text.counting import plural

_MOST_SHOWN = 40


@click.command("cards", context_settings={"ignore_unknown_options": True})
@click.argument("terms", metavar="[WORDS] [FIELD:VALUE]...", nargs=-1)
@click.option("--all", "everything", is_flag=True, help=f"Show every card, and not the first {_MOST_SHOWN}.")
@click.option("--names", is_flag=True, help="Give every card's name and code, without its text.")
@answering
def cards_command(
    terms: tuple[str, ...], everything: bool, names: bool, as_json: bool, game: str | None
) -> None:
    """Find cards by their current text and their fields.

    The fields are those of the game's cards, and set, keyword, has, format and banned.

    \b
    Examples:
      judge cards keyword:swarm cost:2..4
      judge cards reroll has:global format:modern
    """
    rules = open_rules()
    limit = None if as_json or everything or names else _MOST_SHOWN
    found = rules.cards(" ".join(map(_quoted, terms)), game, limit)

    def display(screen: Screen) -> None:
        view = EntryView(screen, rules.details)
        for entry, text in zip(found.results, found.texts, strict=True):
            screen.pieces([(entry.name, "title"), (f" ({entry.code})", "quiet")], hang=4)
            if not names:
                screen.line(view.spelled(entry, text) or "(No text.)", indent=2, hang=2)
                if warning := "This is its erratum's text." if entry.errata else entry.outdated:
                    screen.line(warning, "warning", indent=2)
                if entry.errata and entry.amendments:
                    screen.line("Another erratum corrects a part of it.", "warning", indent=2)
        screen.gap()
        if not found.results:
            screen.line(found.message or "No card has all of that.")
        elif not names:
            cut = f" These are the first {limit}; --all shows the rest." * (found.total > len(found.results))
            advice = "`judge CODE` gives a card's source and rulings."
            screen.line(f"{plural(found.total, 'card')}.{cut} {advice}", "quiet")

    finish(found, as_json, display)


def _quoted(term: str) -> str:
    """The shell has taken the quotes off `set:"Civil War"` and `"Used Pile"`."""
    return re.sub(r'^([\w-]+:)?([^ ":]+ [^":]*)$', r'\1"\2"', term)
