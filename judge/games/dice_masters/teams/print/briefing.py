"""One table's briefing as a booklet for one sheet."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from judge.games.dice_masters.teams.briefing import Briefing, TableRuling
from judge.games.dice_masters.teams.cards import TeamCard
from judge.games.dice_masters.teams.print.team import errata_in_force, verdict
from judge.publish.articles import ArticleMaker
from judge.publish.pages import Article
from judge.publish.print import chapters
from judge.publish.print.booklet import Booklet, Chapter, Item, Part, Table, cell
from judge.publish.print.items import paragraphs
from judge.store.database import Database
from judge.text.plain import printable


def briefing_sheet(database: Database, game: str, briefing: Briefing, event: str = "") -> Booklet:
    maker = ArticleMaker(database, game, ())
    errata = errata_in_force(database, maker, briefing.corrections)
    keywords = [maker.article(keyword) for keyword in briefing.keywords]
    joining = [_ruling(maker, each, briefing) for each in briefing.rulings if each.joins]
    others = [_ruling(maker, each, briefing) for each in briefing.rulings if not each.joins]
    articles, abilities = [*errata, *keywords, *joining, *others], list(_globals(maker, briefing))
    house = [article for article in articles if article.house]
    players = " against ".join(side.player for side in briefing.sides)
    body = (
        Chapter("", table=_teams(briefing), preface=tuple(_verdicts(briefing))),
        *[Chapter("Globals", abilities, "run-in", "Either player can use these.")] * bool(abilities),
        *chapters.brief_chapter("Errata", errata, house),
        *chapters.brief_chapter("How these teams meet", joining),
        *chapters.brief_chapter("Other rulings on these cards", others),
        *chapters.brief_chapter("Keywords in play", keywords, house),
    )
    title = f"{event}: {players}" if event else players
    return chapters.booklet(database, game, "sheet", title, articles, body)


def _verdicts(briefing: Briefing) -> Iterator[Part]:
    for side in briefing.sides:
        yield from verdict(side.team, f"{side.player}: ")
    yield from (Part("note", "Warning.", printable(warning)) for warning in briefing.warnings)


def _teams(briefing: Briefing) -> Table:
    head = tuple(cell(title) for side in briefing.sides for title in ("Dice", printable(side.player)))
    pairs = zip_longest(*(side.team.basic_actions_last for side in briefing.sides))
    return Table((1, 10, 1, 10), [head, *((*_cells(one), *_cells(other)) for one, other in pairs)])


def _cells(card: TeamCard | None) -> tuple[Part, Part]:
    if not card:
        return cell(""), cell("")
    marks = [card.name and card.codes, card.correction and "erratum", card.guess and "a guess"]
    details = ", ".join(str(mark) for mark in marks if mark) if card.name else "not known"
    name = cell(printable(f"{card.name or card.typed} ({details})"), strong=card.status != "no-erratum")
    return cell("" if card.dice is None else str(card.dice)), name


def _globals(maker: ArticleMaker, briefing: Briefing) -> Iterator[Item]:
    for ability in briefing.globals:
        text = paragraphs(maker.typesetter.blocks(ability.text))
        note = ability.note or ("From its erratum." if ability.from_erratum else "")
        yield Item(
            printable(f"{ability.name} ({ability.code})"), (*text, *[Part("note", text=note)] * bool(note))
        )


def _ruling(maker: ArticleMaker, ruling: TableRuling, briefing: Briefing) -> Article:
    article = maker.article(ruling.entry)
    caveats = (each for card in briefing.cards for each in card.caveats(article.id))
    joins = [f"It joins {' and '.join(ruling.joins)}."] if ruling.joins else []
    return replace(article, notes=(*map(printable, (*joins, *caveats)), *article.notes))
