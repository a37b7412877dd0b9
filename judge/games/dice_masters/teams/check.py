"""Checking one team: its cards' current texts, the keywords in play, and whether it is legal."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from judge.errors import InputError
from judge.find.corrections import Correction, none_recorded
from judge.find.formats import FormatName, format_named
from judge.find.sets import set_title
from judge.games.dice_masters.cards.types import require_dice
from judge.games.dice_masters.teams import rules
from judge.games.dice_masters.teams.cards import TeamCard, listed
from judge.games.dice_masters.teams.grammar import NUMBERS
from judge.games.dice_masters.teams.lists import TeamList
from judge.games.dice_masters.teams.messages import Problem, problem, say
from judge.games.dice_masters.teams.printings import GlobalAbility, Printings, distinct
from judge.model import Entry, Json
from judge.store.database import Database
from judge.store.formats import Format
from judge.text.counting import plural
from judge.text.names import fold

STATUSES = ("legal", "incomplete", "illegal")


class TeamCheck(NamedTuple):
    """`unchecked` says what could not be checked, and `uncounted` is those of its sentences that tell of
    words which name a card. `notes` do not bear on the verdict. `error` says why a player has no team.

    `by_format` works out the status of the counted cards in each format held, which few callers need.
    """

    name: str | None = None
    format: Format | None = None
    cards: Sequence[TeamCard] = ()
    keywords: Sequence[Entry] = ()
    rulings: Sequence[Entry] = ()
    problems: Sequence[Problem] = ()
    unchecked: Sequence[str] = ()
    uncounted: Sequence[str] = ()
    notes: Sequence[str] = ()
    error: str | None = None
    by_format: Callable[[], Sequence[tuple[Format, str]]] = list

    @property
    def status(self) -> str:
        return "incomplete" if self.error else _status(self.problems, self.unchecked)

    @property
    def formats(self) -> dict[str, str]:
        """Its status in each format held, by the format's id."""
        return {format.id: status for format, status in self.by_format()}

    @property
    def scope(self) -> str:
        """For a verdict in no one format: `Legal in Golden Era, Draft. Illegal in Modern Era.`"""
        sentences = []
        for status in () if self.format else STATUSES:
            if titles := [format.title for format, own in self.by_format() if own == status]:
                where = "every format" if len(titles) == len(self.by_format()) > 1 else ", ".join(titles)
                sentences.append(f"{status.capitalize()} in {where}.")
        return " ".join(sentences)

    @property
    def dice(self) -> int | None:
        """The dice that count toward the limit, if that is known."""
        if not self.cards or any(rules.lacks_dice(card) or card.basic_action is None for card in self.cards):
            return None
        return sum(rules.counted_dice(card) for card in self.cards if not card.basic_action)

    @property
    def summary(self) -> str:
        """Its size, as in `8 cards, 20 dice, 2 Basic Actions, 1 with errata.`, and then its `scope`."""
        cards = self.cards
        basic = sum(bool(card.basic_action) for card in cards)
        if any(card.basic_action is None for card in cards):
            parts = [f"{plural(len(cards), 'card')} in all"]
        else:
            dice = "" if self.dice is None else plural(self.dice, "die", "dice")
            parts = [plural(len(cards) - basic, "card"), dice, plural(basic, "Basic Action")]
        if changed := sum(card.mark.startswith("erratum") for card in cards):
            parts.append(f"{changed} with errata")
        if self.guesses:
            parts.append(f"{plural(len(self.guesses), 'card')} guessed")
        return f"{', '.join(filter(None, parts))}. {self.scope}".rstrip()

    @property
    def guesses(self) -> list[str]:
        return [f'"{card.input}" was read as {card.name}.' for card in self.cards if card.guess and card.name]

    @property
    def reasons(self) -> list[tuple[str, str]]:
        """All that keeps it from being legal, each sentence with its label."""
        problems = [("Fault" if each.proven else "Open", each.message) for each in self.problems]
        unchecked = [self.error] if self.error else self.unchecked
        return [*problems, *(("Not checked", sentence) for sentence in unchecked)]

    @property
    def basic_actions_last(self) -> list[TeamCard]:
        return sorted(self.cards, key=lambda card: bool(card.basic_action))

    @property
    def corrections(self) -> Sequence[Correction]:
        return errata_of(self.cards)

    @property
    def globals(self) -> list[GlobalAbility]:
        return list(dict.fromkeys(ability for card in self.cards for ability in card.globals))

    def as_json(self) -> Json:
        return {
            "status": self.status,
            "name": self.name,
            "format": self.format.as_json() if self.format else None,
            "formats": self.formats,
            "dice": self.dice,
            "problems": [problem._asdict() for problem in self.problems],
            "unchecked": list(self.unchecked),
            "notes": list(self.notes),
            "cards": [card.as_json() for card in self.cards],
            "keywords": [keyword.as_json() for keyword in self.keywords],
            "globals": [ability._asdict() for ability in self.globals],
            "rulings": [ruling.as_json() for ruling in self.rulings],
        }


def errata_of(cards: Iterable[TeamCard]) -> Sequence[Correction]:
    """Each erratum once, against the first printing that brings it, with the notes on all of them."""
    errata: dict[str, Correction] = {}
    for each in (correction for card in cards for correction in card.corrections):
        first = errata.get(each.erratum.id, each)
        errata[each.erratum.id] = first._replace(notes=tuple(dict.fromkeys(first.notes + each.notes)))
    return tuple(errata.values())


def worst_status(statuses: Iterable[str]) -> str:
    return max(statuses, key=STATUSES.index)


def proven_first(problems: Iterable[Problem]) -> list[Problem]:
    return sorted(dict.fromkeys(problems), key=lambda problem: not problem.proven)


def _status(problems: Sequence[Problem], unchecked: Sequence[str]) -> str:
    if any(each.proven for each in problems):
        return "illegal"
    return "incomplete" if problems or unchecked else "legal"


class TeamChecker:
    """Checks any number of teams in one format. Use it inside one snapshot of the database."""

    def __init__(self, database: Database, game: str, format: FormatName | None = None) -> None:
        require_dice(database.setting(game, "cards"), "A team check")
        self.database, self.game = database, game
        self.format = None if format is None else format_named(database, game, format)
        self.team_rules = database.setting(game, "team")
        if not self.team_rules.keys() >= {"cards", "dice", "basic_actions"}:
            raise InputError(
                f"{game} has no team rules: its pack needs a [team] table with cards, dice and "
                "basic_actions. For a team of Dice Masters, add --game dice-masters."
            )
        self.held = database.formats(game)
        self._default = {each.id: each for each in self.held}.get(self.team_rules.get("default_bans", ""))
        self.printings = Printings(database, game, [*self.held, *filter(None, [self.format])])
        self._set_title = partial(set_title, database, game)
        self._none_recorded = cache(partial(none_recorded, database, game))
        self._entry = cache(database.entry)

    def limits(self, format: Format | None) -> rules.TeamLimits:
        given: Json = self.team_rules | dict(format.rules if format else {})
        return rules.TeamLimits(**{key: given[key] for key in rules.TeamLimits._fields if key in given})

    def entries(self, ids: Iterable[str]) -> list[Entry]:
        return list(filter(None, map(self._entry, dict.fromkeys(ids))))

    def keywords(self, cards: Iterable[TeamCard]) -> list[Entry]:
        found = self.entries(link.id for card in cards for link in card.keywords)
        return sorted(found, key=lambda keyword: fold(keyword.name))

    def check(self, text: str, doubts: Sequence[str] = ()) -> TeamCheck:
        """`doubts` tell of the player's words elsewhere that name a card."""
        team = TeamList(text, self.printings, self.limits(self.format))
        self.printings.read_ahead(each.identity for card in team.cards for each in card.printings)
        cards, uncounted = list(map(self._completed, team.cards)), [*doubts, *team.uncounted]
        unchecked = [*uncounted, *self._unchecked(cards)]

        def status_in(format: Format) -> str:
            return _status(list(self._problems(cards, format)), [*format.warnings, *unchecked])

        return TeamCheck(
            name=team.name,
            format=self.format,
            cards=tuple(cards),
            keywords=self.keywords(cards),
            rulings=self.entries(link.id for card in cards for link in card.rulings),
            problems=proven_first(self._problems(cards, self.format)),
            unchecked=(*unchecked, *(self.format.warnings if self.format else ())),
            uncounted=uncounted,
            notes=(*team.notes, *self._notes(cards)),
            by_format=cache(lambda: [(each, status_in(each)) for each in self.held]),
        )

    def _completed(self, card: TeamCard) -> TeamCard:
        """`card` with its bans, and if it is unknown the cards that may have been meant."""
        if self.printings.has_list and not card.printings and card.typed != card.code:
            card = card._replace(suggestions=self.printings.suggestions(card.typed))
        if self.format and len(rules.standings(card, self.format)) > 1:
            card = card._replace(status="ambiguous", code=None)
        others = [each for each in self.held if len(each.bans) <= NUMBERS["most bans worth a note"]]
        formats = distinct(filter(None, [self.format, *others]), id)
        banning = ", ".join(format.citation for format in formats if rules.is_banned(card, format))
        note = say("banned-in", formats=banning)
        return card._replace(notes=(*card.notes, note), ban_note=note) if banning else card

    def _problems(self, cards: Sequence[TeamCard], format: Format | None) -> Iterator[Problem]:
        yield from rules.building_problems(cards, self.limits(format))
        if format:
            yield from rules.format_problems(cards, format, self._set_title)
        # With no format given, a card that the publisher bans leaves the verdict open.
        elif default := self._default:
            banned = (card.label for card in cards if rules.is_banned(card, default))
            yield from (problem("banned.by-default", card=name, citation=default.citation) for name in banned)
        yield from rules.unidentified(cards, self.printings.has_list)

    def _unchecked(self, cards: Sequence[TeamCard]) -> Iterator[str]:
        own = [card for card in cards if not card.basic_action and card.counts]
        if without := list(filter(rules.lacks_dice, own)):
            yield say("no-dice", which="" if len(without) == len(own) else f" for {listed(without)}")
        if not self.printings.has_list:
            yield say("no-card-list")

    def _notes(self, cards: Sequence[TeamCard]) -> Iterator[str]:
        if self.format:
            yield say("dated-bans", format=self.format.citation)
        elif self.held:
            yield "--format gives the reasons for one format's verdict, and `judge formats` each list's date."
        if plain := sum(card.status == "no-erratum" for card in cards):
            yield self._none_recorded("these cards" if plain == len(cards) else "the unmarked cards")
