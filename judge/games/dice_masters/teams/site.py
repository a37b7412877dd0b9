"""The site's team box: its page, its script, and its event's players."""

from collections.abc import Iterator

from judge.errors import InputError
from judge.games.dice_masters.teams.cards import TeamCard
from judge.games.dice_masters.teams.check import TeamChecker
from judge.games.dice_masters.teams.events.check import NO_TEAM, Player, check_event
from judge.games.dice_masters.teams.events.intake import TeamInput
from judge.games.dice_masters.teams.site_tables import team_tables
from judge.model import Json
from judge.publish.site.additions import Additions, Destination, Page, Render, SiteGame
from judge.publish.templates import game_file, site_file
from judge.text.counting import plural
from judge.text.plain import printable

_OTHER_NAMES = ("team check", "check team", "team box", "match", "briefing")
_NOT_READ = "This team could not be read. `judge team` says why."
# The checker's files, in the order in which they run.
_CHECKER = ("grammar", "printings", "cards", "lines", "links", "lists", "rules", "check", "briefing")
_OFFERED = "Refusal, checkText, checkPlayer, briefing, worstStatus, formatWithId, say"


def checker_script() -> str:
    """Defines `JudgeTeamChecker(table)`, which takes a game's `team` table and needs no page."""
    parts = [site_file("search/words.js"), site_file("search/naming.js"), *map(_script, _CHECKER)]
    return "\n".join(["function JudgeTeamChecker(table) {", *parts, f"return {{ {_OFFERED} }};", "}"])


def box_script() -> str:
    return "\n".join([checker_script(), _script("view"), _script("box")])


def _script(name: str) -> str:
    return game_file(f"dice_masters/teams/{name}.js")


def team_box(game: SiteGame) -> Additions:
    """A game that has no rules for a team has no box, and its sign-up is refused."""
    try:
        checker = TeamChecker(game.database, game.id, game.format)
    except InputError:
        if game.sign_up:
            raise
        return Additions()
    sign_up = game.sign_up
    given = sign_up and TeamInput.of(sign_up.place, sign_up.encoding, sign_up.player_column)
    event = check_event(checker, given) if given else None
    if event and event.lone_team:
        # The name of its file is no player's.
        event = event._replace(players=(event.players[0]._replace(name="Player"),))
    players = [carried(player) for player in event.players] if event else []

    def tables(render: Render) -> Iterator[tuple[str, object]]:
        yield from team_tables(checker, game.formats, render)
        if players:
            yield "players", players

    values = {"formats": game.formats, "event_format": game.format, "players": players}
    page = Page(
        f"{game.id}/team", "Check a team", "dice_masters/team", values, also=_OTHER_NAMES, script="team"
    )
    if not event:
        return Additions((page,), tables)
    found = (Destination(each["label"], "player", page.path, f"player-{n}") for n, each in enumerate(players))
    names = "; ".join(dict.fromkeys(player.name for player in event.players))
    where = f", from {event.player_column}" if event.player_column else ""
    told = f"The site has these players' names{where}, with their cards and nothing else of the sign-up"
    return Additions((page,), tables, tuple(found), event.card_ids, (f"{told}: {names}",))


def carried(player: Player) -> Json:
    """A player's name, and their team written afresh from the card list's own names. No other word is copied.

    `doubts` keep the team from being called legal, and `guessed` are the cards that were misspelled.
    """
    team = player.team
    more = team.uncounted and plural(len(team.uncounted), "more line")
    return {
        "player": printable(player.name),
        "label": printable(player.label),
        "text": "\n".join(_line(card, number) for number, card in enumerate(team.cards, 1)),
        "error": team.error if team.error in (None, NO_TEAM) else _NOT_READ,
        "doubts": [f"The sign-up has {more} that may change the team. See `judge team`."] if more else [],
        "inDoubt": player.in_doubt,
        "guessed": [card.name for card in team.cards if card.guess and card.name],
    }


def _line(card: TeamCard, number: int) -> str:
    """A bullet keeps a line without dice from passing for the team's name."""
    dice = "- " if card.dice is None else f"{card.dice}x "
    if card.name and card.code and len(card.printings) == 1:
        return f"{dice}{card.name} ({card.code})"
    if card.name or (card.title and card.max_dice):
        return f"{dice}{card.name if card.name and not card.basic_action else card.title}"
    # Without the card list, a code of a known set is still a card.
    return f"{dice}{card.code}" if card.code == card.typed else f"- Unread line #{number}"
