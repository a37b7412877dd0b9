"""Teams on paper: a slip for each, one table's briefing, and the errata of an event's cards."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from judge.find.corrections import none_recorded
from judge.find.formats import FormatName
from judge.games.dice_masters.teams.briefing import Briefing
from judge.games.dice_masters.teams.cards import TeamCard
from judge.games.dice_masters.teams.check import TeamCheck, TeamChecker, errata_of
from judge.games.dice_masters.teams.events.check import EventCheck, Player, check_event
from judge.games.dice_masters.teams.events.intake import TeamInput
from judge.games.dice_masters.teams.printings import GlobalAbility
from judge.model import Entry, Kind
from judge.publish.articles import ArticleMaker
from judge.publish.pages import Article
from judge.publish.print import chapters
from judge.publish.print.booklet import Booklet, Chapter, Item, Leaf, Part, Table, cell
from judge.publish.print.items import paragraphs
from judge.publish.reference import by_name
from judge.store.database import Database
from judge.text.counting import plural
from judge.text.plain import cut_list

_SIGNATURES = ("Player’s signature", "Judge", "Date")
_ERRATUM = {
    "found": "Yes",
    "erratum-elsewhere": "Elsewhere",
    "no-erratum": "None recorded",
    "ambiguous": "Card ambiguous",
    "not-found": "Card not known",
}
# Texts of up to this many characters leave room on a slip to show what each erratum changed.
_ROOM_TO_SPARE = 1500


def slips(
    database: Database, game: str, given: TeamInput, format: FormatName | None, title: str | None
) -> Booklet:
    """A slip for one team, with its keywords, or a shorter one for each player of an event."""
    maker, event = ArticleMaker(database, game, ()), check_event(TeamChecker(database, game, format), given)
    made = [_slip(database, maker, event, player, title) for player in event.players]
    if team := event.lone_team:
        title = f"Team: {team.name}" if team.name else "Team slip"
    articles = [article for _, printed in made for article in printed]
    dateline = chapters.dateline(articles) if articles else "The verdict holds for the dates given"
    leaves = [leaf for leaf, _ in made]
    return Booklet("slips", chapters.game_title(database, game), title or event.title, dateline, leaves)


def _slip(
    database: Database, maker: ArticleMaker, event: EventCheck, player: Player, title: str | None
) -> tuple[Leaf, list[Article]]:
    """The slip, and the articles on it."""
    team, alone = player.team._replace(format=event.format), bool(event.lone_team)
    errata, keywords = _errata(maker, team.cards), [maker.article(each) for each in team.keywords if alone]
    house = _house_rulings(database, maker, team.cards, [*errata, *keywords])
    articles = [*errata, *keywords, *house]
    roomy = alone and sum(len(each.passage.text) for each in articles) <= _ROOM_TO_SPARE
    body = (
        *([Chapter("", table=_card_table(team, roomy))] if team.cards else []),
        *chapters.brief_chapter("Errata", errata, house, with_changes=roomy),
        *chapters.brief_chapter("Keywords in play", keywords, house),
        *chapters.brief_chapter("House rulings", house),
    )
    texts = (f"Team: {team.name}" if team.name and not alone else "", " ".join(team.notes), *player.notes)
    preface = [*_verdict(team), *(Part("note", text=text) for text in texts if text)]
    heads = (team.name or "Team slip", title or "") if alone else (player.label, title or event.title)
    return Leaf(*heads, [*preface, *chapters.legend(articles, body)], body, _SIGNATURES), articles


def _verdict(team: TeamCheck, whose: str = "") -> Iterator[Part]:
    where = f" in {team.format.citation}" if team.format else ""
    yield Part("warning", f"{whose}{team.status.capitalize()}{where}.", team.summary if team.cards else "")
    yield from (Part("note", f"{label}.", sentence) for label, sentence in team.reasons)


def _errata(maker: ArticleMaker, cards: Sequence[TeamCard]) -> list[Article]:
    return [maker.article(each.erratum, each) for each in errata_of(cards)]


def _house_rulings(
    database: Database, maker: ArticleMaker, cards: Sequence[TeamCard], articles: Iterable[Article]
) -> list[Article]:
    ids = [link.id for card in cards for link in card.rulings if link.authority == "house"]
    ids += (ruling for article in articles for ruling in article.house_rulings)
    return list(map(maker.article, database.entries(ids)))


def _card_table(team: TeamCheck, with_rulings: bool) -> Table:
    rows = [list(map(cell, ("Dice", "Card", "Code", "Erratum", "Keywords and notes")))]
    for card in team.basic_actions_last:
        erratum = cell(_ERRATUM["found" if card.corrections else card.status], card.status != "no-erratum")
        texts = ("" if card.dice is None else str(card.dice), card.name or card.typed, card.codes)
        rows.append([*map(cell, texts), erratum, cell(" ".join(_remarks(card, with_rulings)))])
    return Table((1, 8, 2, 3, 8), rows)


def _remarks(card: TeamCard, with_rulings: bool) -> Iterator[str]:
    if names := [*(link.name for link in card.keywords), *["Global"] * bool(card.globals)]:
        yield f"{', '.join(names)}."
    yield from (f"{label}: {sentence}" for label, sentence in card.remarks if sentence != card.ban_note)
    if with_rulings and (rulings := [link.label for link in card.rulings if link.authority != "house"]):
        yield f"Ruling, not printed here: {cut_list(rulings, 1)}."


def briefing_sheet(database: Database, game: str, briefing: Briefing, event: str = "") -> Booklet:
    maker, sides = ArticleMaker(database, game, ()), briefing.sides
    errata, keywords = _errata(maker, briefing.cards), list(map(maker.article, briefing.keywords))
    joining = [_ruling(maker, each, briefing) for each in briefing.joining]
    others = [_ruling(maker, each, briefing) for each in briefing.others]
    abilities = [_global(maker, ability) for ability in briefing.globals]
    articles = [*errata, *keywords, *joining, *others]
    house = [article for article in articles if article.house]
    preface = [part for side in sides for part in _verdict(side.team, f"{side.label}: ")]
    preface += (Part("note", "Warning.", warning) for warning in briefing.warnings)
    columns = (map(_card_cell, side.team.basic_actions_last) for side in sides)
    rows = [[cell(side.label) for side in sides], *zip_longest(*columns, fillvalue=cell(""))]
    body = (
        Chapter("", preface=preface, table=Table((1, 1), rows)),
        *[Chapter("Globals", abilities, "run-in", "Either player can use these.")] * bool(abilities),
        *chapters.brief_chapter("Errata", errata, house),
        *chapters.brief_chapter("How these teams meet", joining),
        *chapters.brief_chapter("Other rulings on these cards", others),
        *chapters.brief_chapter("Keywords in play", keywords, house),
    )
    title = (event and f"{event}: ") + " against ".join(side.label for side in sides)
    return chapters.booklet(database, game, "sheet", title, articles, body)


def _card_cell(card: TeamCard) -> Part:
    marks = filter(None, [card.mark, "a guess" if card.guess and card.name else ""])
    return cell(", ".join([card.line, *marks]), strong=bool(card.mark))


def _global(maker: ArticleMaker, ability: GlobalAbility) -> Item:
    note = ability.note or ("From its erratum." if ability.from_erratum else "")
    parts = [*paragraphs(maker.typesetter.blocks(ability.text)), *[Part("note", text=note)] * bool(note)]
    return Item(f"{ability.name} ({ability.code})", parts)


def _ruling(maker: ArticleMaker, ruling: Entry, briefing: Briefing) -> Article:
    article = maker.article(ruling)
    caveats = (each for card in briefing.cards for each in card.caveats(article.id))
    joins = [f"It joins {' and '.join(briefing.joins[ruling.id])}."] if ruling.id in briefing.joins else []
    return replace(article, notes=(*joins, *caveats, *article.notes))


def event_errata(
    database: Database, game: str, given: TeamInput, format: FormatName | None, title: str | None
) -> Booklet:
    """It names no player, so that it can be put up without showing who plays what."""
    maker, event = ArticleMaker(database, game, ()), check_event(TeamChecker(database, game, format), given)
    cards, brought = [card for player in event.players for card in player.team.cards], set(event.card_ids)
    errata = sorted(_errata(maker, cards), key=by_name)
    named = (link.id for each in errata for link in each.keywords if link.relation == "about")
    keywords = sorted(map(maker.article, database.entries(named)), key=by_name)
    house = _house_rulings(database, maker, cards, [*errata, *keywords])
    body = (
        *chapters.brief_chapter("", errata, house),
        *chapters.changed_elsewhere(database, game, lambda card: card.id in brought),
        *chapters.brief_chapter("Keywords that these errata give", keywords, house),
        *chapters.brief_chapter("House rulings", [each for each in house if each.kind != Kind.ERRATUM]),
    )
    rest = "the other cards registered" if errata else "the cards registered"
    preface = [Part("note", text=none_recorded(database, game, rest))]
    if unread := [player for player in event.players if not _is_read_whole(player.team)]:
        gap = f"{plural(len(unread), 'team')} of {len(event.players)} could not be read whole"
        preface.insert(0, Part("warning", f"{gap}, so errata may be missing. `judge team` says which."))
    title = f"Errata: {title or (event.lone_team and event.lone_team.name) or event.title}"
    return chapters.booklet(database, game, "sheet", title, [*errata, *keywords, *house], body, preface)


def _is_read_whole(team: TeamCheck) -> bool:
    return not team.error and not team.uncounted and all(card.name for card in team.cards)
