"""The errata of the cards that were registered for an event, as a booklet for one sheet."""

from collections.abc import Iterator

from judge.find.corrections import none_recorded
from judge.find.formats import FormatName
from judge.games.dice_masters.teams.check import TeamChecker
from judge.games.dice_masters.teams.events.check import EventCheck, check_event
from judge.games.dice_masters.teams.events.intake import TeamInput
from judge.games.dice_masters.teams.print.team import errata_in_force, house_rulings
from judge.model import Kind
from judge.publish.articles import ArticleMaker
from judge.publish.print import chapters
from judge.publish.print.booklet import Booklet, Part
from judge.publish.reference import by_name
from judge.store.database import Database
from judge.text.counting import plural


def event_errata(
    database: Database, game: str, given: TeamInput, format: FormatName | None, title: str | None
) -> Booklet:
    """It names no player, so that it can be put up without showing who plays what."""
    maker, event = ArticleMaker(database, game, ()), check_event(TeamChecker(database, game, format), given)
    teams = [player.team for player in event.players if player.team]
    corrected = (correction for team in teams for correction in team.corrections)
    errata = sorted(errata_in_force(database, maker, corrected), key=by_name)
    named = (link.id for each in errata for link in each.keywords if link.relation == "about")
    keywords = sorted(map(maker.article, database.entries(named)), key=by_name)
    house = house_rulings(database, maker, teams, [*errata, *keywords])
    articles, brought = [*errata, *keywords, *house], set(event.card_ids)
    body = (
        *chapters.brief_chapter("", errata, house),
        *chapters.changed_elsewhere(database, game, lambda card: card.id in brought),
        *chapters.brief_chapter("Keywords that these errata give", keywords, house),
        *chapters.brief_chapter("House rulings", [each for each in house if each.kind != Kind.ERRATUM]),
    )
    rest = Part("note", text=none_recorded(database, game, f"the {'other ' * bool(errata)}cards registered"))
    title = f"Errata: {title or (event.lone_team and event.lone_team.name) or event.title}"
    return chapters.booklet(database, game, "sheet", title, articles, body, [*_gaps(event), rest])


def _gaps(event: EventCheck) -> Iterator[Part]:
    unread = [
        player
        for player in event.players
        if not player.team
        or player.team.uncounted
        or any(not card.name and card.counts for card in player.team.cards)
    ]
    if unread:
        yield Part(
            "warning",
            f"{plural(len(unread), 'team')} of {len(event.players)} could not be read whole, "
            "so errata may be missing. `judge team` says which.",
        )
