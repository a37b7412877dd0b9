"""A checked team on paper: its verdict, its table of cards, its errata and its house rulings."""

from collections.abc import Iterable, Iterator

from judge.find.corrections import Correction, corrections
from judge.games.dice_masters.teams.cards import TeamCard
from judge.games.dice_masters.teams.check import TeamCheck
from judge.publish.articles import ArticleMaker
from judge.publish.pages import Article
from judge.publish.print.booklet import Part, Table, cell
from judge.store.database import Database
from judge.text.plain import printable

_ERRATUM = {
    "found": "Yes",
    "erratum-elsewhere": "Elsewhere",
    "no-erratum": "None recorded",
    "ambiguous": "Card ambiguous",
    "not-found": "Card not known",
}


def verdict(team: TeamCheck, whose: str = "") -> Iterator[Part]:
    where = f" in {team.format.citation}" if team.format else ""
    yield Part(
        "warning",
        printable(f"{whose}{team.status.capitalize()}{where}."),
        printable(team.summary),
    )
    for problem in team.problems:
        yield Part("note", "Fault." if problem.proven else "Open.", printable(problem.message))
    yield from (Part("note", "Not checked.", printable(sentence)) for sentence in team.unchecked)


def card_table(team: TeamCheck, with_rulings: bool = False) -> Table:
    rows = tuple(_row(card, with_rulings) for card in team.basic_actions_last)
    head = list(map(cell, ("Dice", "Card", "Code", "Erratum", "Keywords and notes")))
    return Table((1, 8, 2, 3, 8), [head, *rows])


def errata_in_force(database: Database, maker: ArticleMaker, known: Iterable[Correction]) -> list[Article]:
    """A team knows of one erratum for each card, but a card may have several that correct a part."""
    found = corrections(database, (each.card or each.erratum for each in known))
    return [maker.article(each.erratum, each) for each in found if not each.replaced]


def house_rulings(
    database: Database, maker: ArticleMaker, teams: Iterable[TeamCheck], articles: Iterable[Article]
) -> list[Article]:
    """Those on the teams' cards, and those on `articles`."""
    ids = (
        link.id for team in teams for card in team.cards for link in card.rulings if link.authority == "house"
    )
    more = (ruling for article in articles for ruling in article.house_rulings)
    return [maker.article(ruling) for ruling in database.entries([*ids, *more])]


def _row(card: TeamCard, with_rulings: bool) -> tuple[Part, ...]:
    return (
        cell("" if card.dice is None else str(card.dice)),
        cell(printable(card.name or card.typed)),
        cell(printable(card.codes or "")),
        cell(_ERRATUM["found" if card.correction else card.status], strong=card.status != "no-erratum"),
        cell(printable(" ".join(_remarks(card, with_rulings)))),
    )


def _remarks(card: TeamCard, with_rulings: bool) -> Iterator[str]:
    if names := [*(link.name for link in card.keywords), *["Global"] * bool(card.globals)]:
        yield f"{', '.join(names)}."
    if card.guess and card.name:
        yield f'A guess: the list says "{card.input}".'
    yield from (note for note in card.notes if note != card.ban_note)
    if with_rulings and (rulings := [link.label for link in card.rulings if link.authority != "house"]):
        more = f", and {len(rulings) - 1} more" if rulings[1:] else ""
        yield f"Ruling, not printed here: {rulings[0]}{more}."
