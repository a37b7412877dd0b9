"""The site's team box: its page, its script, its event's players, and the tables that the script reads."""

import zlib
from collections.abc import Iterable, Iterator, Sequence

from judge import limits
from judge.errors import InputError
from judge.find.corrections import none_recorded
from judge.games.dice_masters.teams import grammar, messages, rules
from judge.games.dice_masters.teams.cards import TeamCard
from judge.games.dice_masters.teams.check import TeamChecker
from judge.games.dice_masters.teams.events.check import NO_TEAM, Player, check_event
from judge.games.dice_masters.teams.events.intake import TeamInput
from judge.games.dice_masters.teams.printings import GlobalAbility, Printing, distinct, is_ruling
from judge.model import Entry, Json, Kind, without_game
from judge.publish.articles import ArticleMaker
from judge.publish.site.additions import Additions, Destination, Page, Render, SiteGame
from judge.publish.templates import game_file, site_file
from judge.store.database import SUBTITLE, TITLE
from judge.store.formats import ANY_SUBTITLE, Format
from judge.text.counting import plural
from judge.text.names import fold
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


def team_tables(
    checker: TeamChecker, formats: Sequence[Format], render: Render
) -> Iterator[tuple[str, Json]]:
    """Every fact about a card is worked out here, by the team check itself.

    `team` gives the verdict, and `team-texts` has the HTML that no entry's own excerpt has. That is
    each card's Globals, and each erratum set against a printing that it was not issued for.
    """
    names = checker.printings.read_all()
    printings = distinct((each for named in names.values() for each in named.printings), id)
    places = {id(printing): place for place, printing in enumerate(printings)}
    rows = [_row(each, formats) for each in printings]
    keywords = checker.entries(link.id for each in printings for link in each.keywords)
    rulings = checker.database.entries_of(checker.game, Kind.RULING)
    cards = {
        "names": {key: [rank, *(places[id(each)] for each in found)] for key, (found, rank) in names.items()},
        "columns": list(rows[0]) if rows else [],
        "printings": [list(row.values()) for row in rows],
        "keywords": {without_game(each.id): _keyword(each) for each in keywords},
        "rulings": {without_game(each.id): _ruling(each) for each in rulings},
    }
    yield "team", _rules(checker, formats) | cards
    maker = ArticleMaker(checker.database, checker.game, {each.id for each in keywords})
    abilities, errata = {}, {}
    for printing, row in zip(printings, rows, strict=True):
        for place, pieces in enumerate(maker.typesetter.symbols(each.text) for each in printing.globals):
            abilities[f"{row['path']} {place}"] = render("dice_masters/global.html", pieces=pieces)
        for each in printing.corrections:
            if each.whole and each.card and each.card.id not in each.erratum.printings[:1]:
                errata[row["path"]] = render("excerpt.html", article=maker.article(each.erratum, each))
    yield "team-texts", {"globals": abilities, "errata": errata}


def _rules(checker: TeamChecker, formats: Sequence[Format]) -> Json:
    return {
        "patterns": grammar.PATTERNS,
        "caseSensitivePatterns": grammar.CASE_SENSITIVE_PATTERNS,
        "chatOpenings": grammar.CHAT_OPENINGS,
        "cardColumns": grammar.CARD_COLUMNS,
        "playerHeadings": list(map(fold, grammar.PLAYER_HEADINGS)),
        "numbers": grammar.NUMBERS | {"lines": limits.TEAM_LINES, "characters": limits.TEXT_CHARACTERS},
        "ranks": {"TITLE": TITLE, "SUBTITLE": SUBTITLE},
        "messages": messages.MESSAGES | messages.FAULTS | messages.DOUBTS,
        "doubts": list(messages.DOUBTS),
        "standings": rules.STANDINGS,
        "everyday": checker.printings.everyday,
        "hasList": checker.printings.has_list,
        "noneRecorded": none_recorded(checker.database, checker.game, "the unmarked cards"),
        "naming": checker.printings.naming.as_table(),
        "sets": checker.printings.sets,
        "oldCodes": checker.database.setting(checker.game, "old_codes"),
        "limits": checker.limits(None)._asdict(),
        "defaultBans": checker.team_rules.get("default_bans"),
        "formats": [_format(checker, format) for format in formats],
    }


def _row(printing: Printing, formats: Sequence[Format]) -> Json:
    """`standings` has a digit for each format."""
    card, errata = printing.card, printing.corrections
    standings = (rules.standing(printing, format) for format in formats)
    return {
        "path": without_game(printing.entry.id) if printing.entry else "",
        "name": printable(printing.name),
        "title": printable(printing.title),
        "code": printing.code,
        "set": printing.set,
        "basic": int(printing.basic_action),
        "marked": int(printing.status == "erratum-elsewhere"),
        "maxDice": card.max_dice if card else None,
        "text": _mark(card.text) if card else None,
        "rarity": printing.rarity,
        "energy": rules.energy_of(printing),
        "erratum": "".join(_paths(each.erratum.id for each in errata if each.whole)[:1]),
        "amendments": _paths(each.erratum.id for each in errata if not each.whole),
        "keywords": _paths(link.id for link in printing.keywords),
        "rulings": [[without_game(link.id), link.caveat] for link in printing.rulings],
        "globals": list(map(_global, printing.globals)),
        "standings": "".join(str(rules.STANDINGS.index(each)) for each in standings),
    }


def _global(ability: GlobalAbility) -> list[object]:
    return [_mark(fold(ability.spelled)), rules.energy_paid(ability), ability.note, ability.from_erratum]


def _mark(text: str) -> int:
    """Tells the texts of one card apart."""
    return zlib.crc32(text.encode(errors="replace"))


def _paths(ids: Iterable[str]) -> list[str]:
    return list(map(without_game, ids))


def _format(checker: TeamChecker, format: Format) -> Json:
    """Its bans are given only for lines that name no printing."""
    sets = dict.fromkeys([*checker.printings.sets, *checker.database.set_ids(checker.game)])
    keys = (ban.key.partition(":") for ban in format.bans)
    plain = ("id", "title", "citation", "warnings", "rarities")
    return {field: getattr(format, field) for field in plain} | {
        "held": format in checker.held,
        "limits": checker.limits(format)._asdict(),
        "rules": dict(format.rules),
        "excludedSets": list(filter(format.excludes, sets)),
        "bannedCodes": [code for code in format.banned if not checker.printings.coded(code)],
        "bannedTitles": [title for title, _, subtitle in keys if subtitle in ("", ANY_SUBTITLE) and title],
        "worthNoting": len(format.bans) <= grammar.NUMBERS["most bans worth a note"],
    }


def _keyword(entry: Entry) -> Json:
    return {
        "name": printable(entry.name),
        "rulings": _paths(link.id for link in entry.backlinks if is_ruling(link)),
    }


def _ruling(entry: Entry) -> Json:
    keywords = _paths(link.id for link in entry.keywords)
    return {"namesCards": bool(entry.cards), "house": entry.source.authority == "house", "keywords": keywords}
