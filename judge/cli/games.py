"""`judge games` and `judge update`."""

import os
from typing import NoReturn

import click

from judge.cli.options import answering, open_rules, write_json
from judge.cli.terminal import Screen, showing_progress
from judge.cli.views.reports import display_changes
from judge.importing.updating import SourceUpdate, UpdateReport
from judge.text.counting import plural

# More errors or warnings of one source than this are counted and not listed.
_MOST_LINES = 10


@click.group("games", invoke_without_command=True)
@answering
def games_command(as_json: bool, game: str | None) -> None:
    """List the games held and those on offer; add, remove or choose one.

    \b
    Example:
      judge games
    """
    context = click.get_current_context()
    if context.invoked_subcommand:
        context.default_map = {context.invoked_subcommand: {"as_json": as_json}}
    else:
        _list_games(as_json)


@games_command.command("add")
@click.argument("name", metavar="ID|FOLDER")
@click.option(
    "--from",
    "paths",
    metavar="PATH",
    multiple=True,
    help="Read this clone, zip or downloaded file, and never the network. Repeatable.",
)
@click.option("--force", is_flag=True, help="Let the files of --from change formats and bans that are held.")
@answering
def add_command(name: str, paths: tuple[str, ...], force: bool, as_json: bool, game: str | None) -> None:
    """Bring a whole game by its recipe: one of those listed, or a folder with your own.

    A source that fails spoils no other. `judge update --game ID` keeps the game current.

    \b
    Example:
      judge games add netrunner
    """
    rules = open_rules()
    with showing_progress() as progress:
        report = rules.add_game(name, *paths, force=force, progress=progress)
    held = {each.id: each for each in rules.list_games() if each.held}.get(report.game)
    if not held:
        _finish(report, as_json, [f"No source could be read, so {report.game} was not added."], failed=True)
    lacking = any(source.status in ("failed", "skipped") for source in report.sources)
    here = f"{held.title} is here{', less the sources named above as not read' * lacking}."
    advice = None if held.default else f"`judge games default {held.id}` lets you leave out --game."
    _finish(report, as_json, [here, held.about, advice])


@games_command.command("default")
@click.argument("name", metavar="ID")
@answering
def default_command(name: str, as_json: bool, game: str | None) -> None:
    """Choose the game that answers without --game. JUDGE_GAME goes before it.

    \b
    Example:
      judge games default dice-masters
    """
    open_rules().set_default_game(name)
    _list_games(as_json)


@games_command.command("remove")
@click.argument("name", metavar="ID")
@answering
def remove_command(name: str, as_json: bool, game: str | None) -> None:
    """Take a game out of use. Nothing is deleted, and `judge undo` brings it back.

    \b
    Example:
      judge games remove shadow-dice
    """
    report = open_rules().remove_game(name)
    if as_json:
        write_json(report.as_json())
        return
    with Screen() as screen:
        screen.line(f"Removed {report.game}. Its imports and house rulings are kept.")
        screen.command("To bring it back", f"judge undo {report.number}")


def _list_games(as_json: bool) -> None:
    games = open_rules().list_games()
    if as_json:
        write_json({"status": "found", "results": list(map(vars, games))})
        return
    chosen = "the default, by JUDGE_GAME" if os.environ.get("JUDGE_GAME") else "the default"
    width = max(len(game.id) for game in games) + 2
    with Screen() as screen:
        for heading, held in (("Here", True), ("To add", False)):
            if own := [game for game in games if game.held == held]:
                screen.gap()
                screen.line(heading, "title")
            for game in own:
                mark = f" ({chosen})" if game.default else " (removed)" * game.removed
                screen.pieces([(game.id.ljust(width) + game.title, None), (mark, "quiet")], indent=2)
        screen.gap()
        screen.line("`judge games add ID` brings one, and `judge games default ID` chooses it.", "quiet")


@click.command("update")
@click.option("--forum", is_flag=True, help="Read the rules forum too, at one page a second.")
@click.option("--dry-run", is_flag=True, help="List the addresses, and fetch nothing.")
@answering
def update_command(forum: bool, dry_run: bool, as_json: bool, game: str | None) -> None:
    """Download a game's sources, or keep them current.

    A source that fails spoils no other. The first walk of the forum takes about a second a thread. It can be
    stopped and started again, and later ones read only what is new.

    \b
    Example:
      judge update --dry-run
    """
    with showing_progress() as progress:
        report = open_rules().update(game=game, forum=forum, dry_run=dry_run, progress=progress)
    _finish(report, as_json, [_closing(report)])


def _finish(report: UpdateReport, as_json: bool, closing: list[str | None], failed: bool = False) -> NoReturn:
    if as_json:
        write_json(report.as_json())
    else:
        with Screen() as screen:
            for source in report.sources:
                _display(screen, source)
                screen.gap()
            screen.line("\n".join(filter(None, closing)))
    click.get_current_context().exit(1 if failed or report.failed else 0)


def _display(screen: Screen, source: SourceUpdate) -> None:
    screen.pieces([(source.title, "title"), (f" ({source.status})", "warning" if source.errors else "quiet")])
    if source.url:
        screen.line(source.url, "quiet", indent=2)
    if (threads := source.threads) and threads.listed:
        listed = plural(threads.listed, "thread")
        screen.line(f"{listed}: {threads.read:,} read now, {threads.unanswered:,} unanswered", indent=2)
    for report in (report for report in source.imports if report.number):
        exact = f" ({report.made_exact:,} only made exact)" if report.made_exact else ""
        counts = f"{len(report.added):,} added, {len(report.changed):,} changed{exact}"
        screen.line(f"Import {report.number}: {counts}", indent=2)
        display_changes(screen, report)
    warnings = [warning for report in source.imports for warning in report.warnings]
    screen.fields("Error", source.errors, _MOST_LINES, "warning")
    screen.fields("Warning", warnings, _MOST_LINES, "warning")
    screen.fields("Note", source.notes, _MOST_LINES)


def _closing(report: UpdateReport) -> str:
    if not any(source.url for source in report.sources):
        return f"No source of {report.game} has an address, so there is nothing to download."
    if report.dry_run:
        return "This was a dry run: nothing was fetched or changed."
    if report.failed:
        return f"{plural(len(report.failed), 'source')} failed, and the rest is in. Update again to go on."
    if any(source.status == "updated" for source in report.sources):
        return "`judge changes` shows what is new, and `judge undo NUMBER` takes an import back."
    return "Nothing was changed: all that has an address is current."
