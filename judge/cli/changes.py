"""`judge changes`."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TypeVar

import click

from judge.cli.history import display_diff
from judge.cli.options import answering, finish, open_rules
from judge.cli.terminal import Screen
from judge.cli.views.entries import EntryView
from judge.find.changes import ADDED, CHANGED, DROPPED, RENUMBERED, Change
from judge.text.renumbering import moves_in_brief

_MOST_RULES = 40
Listed = TypeVar("Listed")


@click.command("changes")
@click.option("--since", metavar="DATE", help="From this day, month or year on, as in 2023-08-01.")
@click.option("--all", "everything", is_flag=True, help="Cut no list short.")
@answering
def changes_command(since: str | None, everything: bool, as_json: bool, game: str | None) -> None:
    """Show what was changed or dropped, then what was added or renumbered, newest first.

    \b
    Example:
      judge changes --since 2023
    """
    rules = open_rules()
    briefing = rules.changes(since, game)

    def display(screen: Screen) -> None:
        view = EntryView(screen, rules.details, everything)
        for entry in _first_of(view, "Coming", briefing.coming):
            screen.field(entry.name, " ".join(entry.coming), "warning")
        if briefing.uncompared:
            advice = "Import the exact words of both editions to see what changed."
            view.notes([f"Some may have changed in a newer edition, but one side is restated. {advice}"])
            view.names("Not compared", [change.entry.name for change in briefing.uncompared])
        for part in ((*briefing.changed, *briefing.added, *briefing.renumbered), briefing.recorded):
            for _, group in groupby(part, key=lambda each: (each.source.citation, each.source.authority)):
                _display_source(view, list(group))
        if not (briefing.changes or briefing.uncompared or briefing.coming):
            screen.line(f"No source here records a change{f' since {since}' if since else ''}.")
            screen.line("`judge sources` shows how old the sources are.", "quiet")

    finish(briefing, as_json, display)


def _display_source(view: EntryView, group: Sequence[Change]) -> None:
    """One source's changes in full, and what it added or dropped by name."""
    screen, source = view.screen, group[0].source
    authority = "house, not official" if source.authority == "house" else source.authority
    screen.gap()
    heading = f"{source.date or 'Undated'}: {source.title}"
    screen.pieces([(heading, "title"), (f" ({authority})", "quiet")], hang=2)
    for change in (change for change in group if change.what == CHANGED):
        screen.field("Changed", _name(change), "warning")
        if change.compared and change.older:
            display_diff(view, change.entry, *change.compared, change.older.source.citation)
        elif change.wording:
            view.text(change.entry, f"Now ({change.wording.label}): {change.wording.text}", indent=2)
        view.notes(change.entry.conflicts)
    for what in (DROPPED, ADDED):
        made = [change for change in group if change.what == what]
        if made and made[0].is_news and source.is_document:
            _display_with_words(view, what.title(), made)
        elif made:
            label = what.title() if made[0].is_news else "First recorded here, and may be older"
            view.names(label, [_name(change) for change in made])
    moves = [change.move for change in group if change.what == RENUMBERED and change.move]
    view.names(f"Renumbered, and otherwise the same ({len(moves):,})", moves_in_brief(moves))


def _first_of(view: EntryView, label: str, items: Sequence[Listed]) -> Iterator[Listed]:
    """As many as are shown, and then it writes a count of the rest."""
    shown = items if view.everything else items[:_MOST_RULES]
    yield from shown
    if rest := len(items) - len(shown):
        view.screen.field(label, f"{rest:,} more (--all lists them)")


def _display_with_words(view: EntryView, label: str, made: Sequence[Change]) -> None:
    """A rule's number alone says nothing of it."""
    for change in _first_of(view, label, made):
        view.screen.field(label, _name(change))
        if not change.name.endswith(text := (change.wording or change.entry.wordings[0]).text):
            view.text(change.entry, text, indent=2)


def _name(change: Change) -> str:
    was = change.move and f"was {change.move[0]}"
    return f"{change.name} ({', '.join(filter(None, [change.entry.kind, change.entry.event, was]))})"
