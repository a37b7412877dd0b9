"""`judge team` and `judge match`."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

import click

from judge.cli.inputs import team_input
from judge.cli.options import answering, encoding_option, finish, open_rules, player_column_option
from judge.cli.terminal import Screen, one_line
from judge.cli.views.entries import EntryView
from judge.games.dice_masters.teams.cards import TeamCard
from judge.games.dice_masters.teams.check import TeamCheck
from judge.games.dice_masters.teams.events.check import NO_TEAM, EventCheck, Player
from judge.games.dice_masters.teams.printings import GlobalAbility, Value
from judge.model import Entry
from judge.text.counting import plural
from judge.text.plain import cut_list

if TYPE_CHECKING:
    from judge.games.dice_masters.teams.briefing import Briefing

_STYLES = {"legal": "good", "illegal": "bad", "incomplete": "warning"}
_MOST_RULINGS_NAMED = 5
_format_option = click.option(
    "--format",
    "format_name",
    metavar="F",
    help="The event's format: an id, several joined by +, or a TOML file.",
)


@click.command("team")
@click.argument("place", metavar="LINK|FILE|FOLDER|-", type=click.Path(readable=False, allow_dash=True))
@_format_option
@click.option(
    "--csv",
    "results",
    metavar="FILE",
    type=click.Path(readable=False),
    help="Save the verdicts in this CSV file too.",
)
@click.option("--force", is_flag=True, help="With --csv, replace a file that you wrote or changed.")
@player_column_option
@encoding_option
@answering
def team_command(
    place: str,
    format_name: str | None,
    results: str | None,
    force: bool,
    player_column: str | None,
    encoding: str | None,
    as_json: bool,
    game: str | None,
) -> None:
    """Check one team, or every team of an event.

    Give a Team Builder link in quotes, a file with a card a line, or - for standard input. A sign-up sheet
    (CSV or xlsx), a chat log or a folder with a file for each player is an event.

    \b
    Example:
      judge team "http://tb.dicecoalition.com/?view&cards=4x93avx;3x34avx;3x25wol" --format golden
    """
    rules = open_rules()
    event = rules.event(team_input(place, encoding), format_name, game, encoding, player_column)
    if results:
        rules.save_results(event, results, force=force)
    if team := event.lone_team:
        finish(team, as_json, lambda screen: _display_team(EntryView(screen, rules.details), team))
    finish(event, as_json, lambda screen: _display_event(screen, event))


@click.command("match")
@click.argument("teams", metavar="TEAM TEAM", nargs=2, type=click.Path(readable=False, allow_dash=True))
@_format_option
@click.option(
    "--event", metavar="FILE", help="A sign-up sheet, chat log or folder. Each TEAM is then a player's name."
)
@player_column_option
@encoding_option
@answering
def match_command(
    teams: tuple[str, str],
    format_name: str | None,
    event: str | None,
    player_column: str | None,
    encoding: str | None,
    as_json: bool,
    game: str | None,
) -> None:
    """Brief one table: verdicts, Globals, errata and rulings.

    Each TEAM is a Team Builder link in quotes, or a file with its list.

    \b
    Example:
      judge match "4x93avx;3x34avx;3x25wol" "4x72avx;3x30avx;3x25wol"
    """
    rules = open_rules()
    first, second = teams if event else (team_input(team, encoding) for team in teams)
    sheet = team_input(event, encoding) if event else None
    briefing = rules.match(first, second, format_name, game, sheet, encoding, player_column)
    finish(briefing, as_json, lambda screen: _display_briefing(EntryView(screen, rules.details), briefing))


def _display_team(view: EntryView, team: TeamCheck) -> None:
    screen = view.screen
    _verdict(screen, team)
    screen.gap()
    if team.name:
        screen.line(team.name, "title")
    for card in team.basic_actions_last:
        _card(screen, card)
        for label, links in (("Keywords", card.keywords), ("Rulings", card.rulings)):
            if links:
                screen.field(label, "; ".join(link.label for link in links), indent=6)
    screen.gap()
    for note in team.notes:
        screen.line(note, "quiet")
    _globals(screen, dict.fromkeys(team.globals, ()))
    for correction in team.corrections:
        view.correction(correction)
    view.definitions(_headed(screen, "Keywords in play", team.keywords))
    for ruling in _headed(screen, "Rulings on these cards", team.rulings):
        _ruling(view, ruling, team.cards)


def _display_briefing(view: EntryView, briefing: "Briefing") -> None:
    screen = view.screen
    for side in briefing.sides:
        _verdict(screen, side.team, f"{one_line(side.label)}: ")
        for card in side.team.basic_actions_last:
            _card(screen, card)
        screen.gap()
    for warning in briefing.warnings:
        screen.field("Warning", warning, "warning")
    _globals(screen, briefing.globals)
    for correction in _headed(screen, "Current texts that differ from print", briefing.corrections):
        view.correction(correction)
    for ruling in _headed(screen, "Rulings on how these teams meet", briefing.joining):
        _ruling(view, ruling, briefing.cards)
        screen.field("Joins", " and ".join(briefing.joins[ruling.id]))
    for ruling in _headed(screen, "Other rulings on these cards", briefing.others):
        _ruling(view, ruling, briefing.cards)
    view.definitions(_headed(screen, "Keywords in play", briefing.keywords))


def _display_event(screen: Screen, event: EventCheck) -> None:
    counts = Counter(player.status for player in event.players)
    tally = ", ".join(f"{counts[status]} {status}" for status in _STYLES)
    scope = f" in {event.format.citation}" if event.format else ", in no one format"
    screen.line(f"{plural(len(event.players), 'team')}{scope}: {tally}.", "title")
    width = max(len(one_line(player.label)) for player in event.players)
    for player in event.players:
        status = (player.status.upper().ljust(len("incomplete  ")), _STYLES[player.status])
        name = one_line(player.label).ljust(width)
        screen.pieces([(f"{name}  ", None), status, (one_line(_reason(player)), None)], hang=4)
    failing = [player for player in event.players if player.to_tell]
    for player in _headed(screen, "What to tell the players", failing):
        screen.line(f"{one_line(player.label)}:")
        for sentence in player.to_tell:
            screen.line(f"- {sentence}", indent=2, hang=2)
    notes = [f"{one_line(player.label)}: {note}" for player in event.players for note in player.to_check]
    for note in _headed(screen, "To check", [*notes, *event.notes]):
        screen.line(note, hang=2)
    for card, players in _headed(screen, "For the judges' meeting", event.meeting):
        details = ", ".join(filter(None, [card.code, plural(len(players), "team")]))
        screen.pieces([(card.label, None), (f" ({details})", "quiet"), _mark(card)], hang=4)
        if labels := [link.label for link in card.rulings]:
            screen.field("Rulings", cut_list(labels, _MOST_RULINGS_NAMED), indent=2)


def _headed(screen: Screen, title: str, items: Sequence[Value]) -> Sequence[Value]:
    """Shows `title` if there are `items` to show under it."""
    if items:
        screen.gap()
        screen.line(title, "title")
    return items


def _verdict(screen: Screen, team: TeamCheck, player: str = "") -> None:
    where = f" in {team.format.citation}" if team.format else ""
    status = (team.status.upper(), _STYLES[team.status])
    screen.pieces([(player, "title"), status, (f"{where}: {team.summary}", None)], hang=2)
    for label, sentence in team.reasons:
        screen.field(label, sentence, "bad" if label == "Fault" else "warning")


def _mark(card: TeamCard) -> tuple[str, str]:
    return card.mark and f" [{card.mark}]", "warning"


def _card(screen: Screen, card: TeamCard) -> None:
    screen.pieces([(" " * 4 if card.dice is None else " ", None), (card.line, None), _mark(card)], hang=6)
    for label, sentence in card.remarks:
        screen.field(label, sentence, "warning", indent=6)


def _globals(screen: Screen, brought_by: Mapping[GlobalAbility, Sequence[str]]) -> None:
    for ability in _headed(screen, "Globals, which either player can use", list(brought_by)):
        details = filter(None, [ability.code, "erratum" * ability.from_erratum, *brought_by[ability]])
        screen.pieces([(ability.name, None), (f" ({', '.join(details)})", "quiet")], indent=2, hang=2)
        screen.line(ability.spelled, indent=4)
        if ability.note:
            screen.field("Note", ability.note, "warning", indent=4)


def _ruling(view: EntryView, ruling: Entry, cards: Iterable[TeamCard]) -> None:
    view.brief(ruling)
    view.notes(dict.fromkeys(caveat for card in cards for caveat in card.caveats(ruling.id)))


def _reason(player: Player) -> str:
    """A player's line: the first thing to settle, and how many more there are."""
    first, *more = player.to_tell or [player.team.summary]
    if player.team.error not in (None, NO_TEAM):
        return f"Not read: {first}"
    return f"{first} And {len(more)} more." if more else first
