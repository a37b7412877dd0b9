"""Slips: a page for each team, to carry or to sign."""

from dataclasses import replace

from judge.find.formats import FormatName
from judge.games.dice_masters.teams.check import TeamCheck, TeamChecker
from judge.games.dice_masters.teams.events.check import EventCheck, Player, check_event
from judge.games.dice_masters.teams.events.intake import TeamInput
from judge.games.dice_masters.teams.print.team import card_table, errata_in_force, house_rulings, verdict
from judge.publish.articles import ArticleMaker
from judge.publish.pages import Article
from judge.publish.print import chapters
from judge.publish.print.booklet import Booklet, Chapter, Leaf, Part
from judge.store.database import Database
from judge.text.plain import printable

_SIGNATURES = ("Player’s signature", "Judge", "Date")
# Texts of up to this many characters leave room on the page to show what each erratum changed.
_ROOM_TO_SPARE = 1500


def slips(
    database: Database, game: str, given: TeamInput, format: FormatName | None, title: str | None
) -> Booklet:
    """A slip for one team, with its keywords, or a shorter one for each player of an event."""
    maker, event = ArticleMaker(database, game, ()), check_event(TeamChecker(database, game, format), given)
    if team := event.lone_team:
        made = [_slip(database, maker, team, team.name or "Team slip", title or "", with_keywords=True)]
        title = f"Team: {team.name}" if team.name else "Team slip"
    else:
        title = title or event.title
        made = [_player_slip(database, maker, player, event, title) for player in event.players]
    articles = [article for _, printed in made for article in printed]
    return Booklet(
        form="slips",
        game=chapters.game_title(database, game),
        title=printable(title),
        dateline=chapters.dateline(articles) if articles else "The verdict holds for the dates given",
        leaves=tuple(slip for slip, _ in made),
    )


def _player_slip(
    database: Database, maker: ArticleMaker, player: Player, event: EventCheck, title: str
) -> tuple[Leaf, list[Article]]:
    notes = [Part("note", text=printable(note)) for note in player.notes]
    if not player.team:
        where = f" in {event.format.citation}" if event.format else ""
        warning = Part("warning", printable(f"Incomplete{where}."), printable(player.error or ""))
        return Leaf(printable(player.label), printable(title), (warning, *notes), (), _SIGNATURES), []
    if player.team.name:
        notes.insert(0, Part("note", "Team:", printable(player.team.name)))
    slip, articles = _slip(database, maker, player.team, player.label, title, with_keywords=False)
    return replace(slip, preface=(*slip.preface, *notes)), articles


def _slip(
    database: Database, maker: ArticleMaker, team: TeamCheck, name: str, event: str, with_keywords: bool
) -> tuple[Leaf, list[Article]]:
    """The slip, and the articles on it."""
    errata = errata_in_force(database, maker, team.corrections)
    keywords = [maker.article(keyword) for keyword in team.keywords if with_keywords]
    house = house_rulings(database, maker, [team], [*errata, *keywords])
    articles = [*errata, *keywords, *house]
    roomy = with_keywords and sum(len(each.passage.text) for each in articles) <= _ROOM_TO_SPARE
    notes = [Part("note", text=printable(" ".join(team.notes)))] if team.notes else []
    body = (
        Chapter("", table=card_table(team, with_rulings=roomy)),
        *chapters.brief_chapter("Errata", errata, house, with_changes=roomy),
        *chapters.brief_chapter("Keywords in play", keywords, house),
        *chapters.brief_chapter("House rulings", house),
    )
    preface = (*verdict(team), *notes, *chapters.legend(articles, body))
    return Leaf(printable(name), printable(event), preface, body, _SIGNATURES), articles
