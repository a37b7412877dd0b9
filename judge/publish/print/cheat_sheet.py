"""Every keyword of a game, and its turn, as a booklet for one sheet."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from judge.errors import InputError
from judge.model import Kind, without_game
from judge.publish.pages import Article
from judge.publish.print.booklet import SHEET_LINES, Booklet, Part
from judge.publish.print.chapters import booklet, brief_chapter
from judge.publish.print.rulebook import lines_of, with_lines
from judge.publish.print.selection import Selection
from judge.publish.reference import by_name, reference
from judge.store.database import Database

_SHORT = Part(
    "warning",
    "This sheet is short.",
    "A keyword with a rule number has only its glossary line or its first rule. "
    "`judge print --only keyword` prints them whole.",
)


def keyword_sheet(
    database: Database, game: str, only: Sequence[str] = (), since: str | None = None
) -> Booklet:
    """Keywords are whole, unless they would then overflow a sheet of either paper."""
    selection = Selection(database, game, only, since)
    steps = database.setting(game, "game").get("turn", ())
    entries = selection.entries(lambda line: line.kind == Kind.KEYWORD or without_game(line.id) in steps)
    held = reference(database, game, entries)
    keywords = sorted((each for each in held.articles.values() if each.kind == Kind.KEYWORD), key=by_name)
    if not keywords:
        which = "" if selection.is_everything else " among the entries that you chose"
        raise InputError(f"{held.title} has no keywords{which}. Leave out --cheat-sheet for its reference.")
    # There is room only for the wording in force of each step, and none for an entry that just lists them.
    turn = [
        replace(each, accounts=(), notes=each.warnings) for each in held.turn if not _lists(each, held.turn)
    ]
    house = [each for each in held.articles.values() if each.house and each not in (*keywords, *held.turn)]
    rest = [*brief_chapter("The turn", turn, house), *brief_chapter("House rulings", house)]
    title = selection.titled("Keywords and the turn" if turn else "Keywords")

    def sheet(shown: Sequence[Article], *preface: Part) -> Booklet:
        body = [*brief_chapter("", shown, house), *rest]
        return booklet(database, game, "sheet", title, [*keywords, *turn, *house], body, preface)

    whole, short = sheet(keywords), list(map(_short, keywords))
    fits = whole.sheet_lines() <= min(SHEET_LINES.values())
    return whole if fits or short == keywords else sheet(short, _SHORT)


def _short(keyword: Article) -> Article:
    """What a numbered keyword says before its first rule, or else that rule."""
    lines = lines_of(keyword)
    opening = list(takewhile(lambda line: not line.lead, lines)) or lines[:1]
    return replace(with_lines(keyword, opening), accounts=()) if keyword.number else keyword


def _lists(article: Article, turn: Sequence[Article]) -> bool:
    return len(turn) > 2 and all(step.name in article.passage.text for step in turn if step is not article)
