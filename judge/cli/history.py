"""`judge history` and `judge changes`."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TypeVar

import click

from judge.cli.options import answering, complete_name, finish, open_rules
from judge.cli.terminal import Screen
from judge.cli.views.entries import DIFF_KEY, EntryView
from judge.cli.views.misses import display_guess, display_miss
from judge.find.changes import ADDED, CHANGED, DROPPED, RENUMBERED, Change
from judge.find.history import IN_FORCE, REPLACED, Version
from judge.model import Entry
from judge.text import diff
from judge.text.renumbering import moves_in_brief

_MOST_RULES = 40
Listed = TypeVar("Listed")


@click.command("history")
@click.argument("name", nargs=-1, required=True, shell_complete=complete_name)
@answering
def history_command(name: tuple[str, ...], as_json: bool, game: str | None) -> None:
    """Show an entry's wordings or a ruling's revisions, with the words that changed.

    \b
    Example:
      judge history teamwatch
    """
    rules, typed = open_rules(), " ".join(name)
    history = rules.history(typed, game)

    def display(screen: Screen) -> None:
        view, result = EntryView(screen, rules.details), history.result
        if result.status != "found":
            display_miss(view, rules, typed, result, game)
            return
        if result.guess:
            display_guess(screen, typed)
        write = _display_revisions if history.versions[0].revision else _display_history
        write(view, result.results[0], history.versions)

    finish(history, as_json, display)


def _display_revisions(view: EntryView, entry: Entry, found: Sequence[Version]) -> None:
    screen = view.screen
    view.title(entry)
    for version in found:
        if not (revision := version.revision):
            continue
        by = f" by {revision.author}" if revision.author else ""
        needless = version.state == REPLACED or (revision.removed and version.state == IN_FORCE)
        state = "" if needless else f" ({version.state})"
        screen.gap()
        heading = f"{revision.when}: {version.action}{by}, revision {revision.short_id}"
        screen.pieces([(heading, "title"), (state, "good" if version.state == IN_FORCE else "warning")])
        if not revision.removed:
            view.text(entry, version.wording.text, indent=2)
        if version.older and version.older.text != version.wording.text:
            _display_diff(view, entry, version.older.text, version.wording.text, "the revision before")
        for field, old, new in version.fields:
            screen.field(field.title(), f"{new} (was {old})", indent=2)
    screen.gap()
    view.source(entry.wordings[0])
    view.notes(entry.notes)
    if found[1:]:
        screen.line(f"`judge ruling restore {entry.slug} --revision REVISION` brings one back.", "quiet")


def _display_history(view: EntryView, entry: Entry, found: Sequence[Version]) -> None:
    screen = view.screen
    view.title(entry)
    for version in found:
        wording = version.wording
        in_force = wording is entry.wordings[0] and not (wording.superseded or entry.dropped)
        screen.gap()
        screen.pieces([(wording.source.date or "Undated", "title"), (" (in force)" * in_force, "good")])
        view.text(entry, wording.text, indent=2)
        view.source(wording, indent=2)
        if wording.superseded:
            screen.line(wording.superseded, "warning", indent=2)
        if version.older:
            _display_diff(view, entry, version.older.text, wording.text, version.older.source.citation)
    screen.gap()
    view.notes(note for note in entry.notes if note != entry.wordings[0].superseded)
    if len(found) == 1:
        screen.line("This is the only wording held.", "quiet")
    elif not all(version.wording.exact for version in found):
        screen.line("A restated text is not compared: its words are not its source's.", "quiet")


def _display_diff(view: EntryView, entry: Entry, old: str, new: str, citation: str) -> None:
    runs = diff.word_diff(old, new, view.details.symbols(entry.game))
    if all(run.op == "same" for run in runs):
        view.screen.line(f"The same words as in {citation}.", "quiet", indent=2)
        return
    view.screen.line(f"Against {citation}, {DIFF_KEY}:", "quiet", indent=2)
    view.diff(runs, indent=4)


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
            _display_diff(view, change.entry, *change.compared, change.older.source.citation)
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
