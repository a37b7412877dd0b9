"""The answer to `judge errata`: the errata of a card, a keyword or a set."""

from typing import NamedTuple

from judge.errors import InputError
from judge.find.corrections import (
    Correction,
    card_status,
    correction_of,
    corrections,
    elsewhere,
    is_imported,
    none_recorded,
    texts_on,
    titled_after,
)
from judge.find.games import pointing_elsewhere
from judge.find.lookup import is_code, look_up
from judge.find.sets import sets_named
from judge.model import DEFINITIONS, Entry, Json, Kind, Result, attributes
from judge.store.database import Database
from judge.text.spelling import suggesting

_NO_CARD_LIST = "Import the card list to see printed texts, changes and reprints; `judge sources` says how."
_MAY_CORRECT = "What is held here on {} is not marked as an erratum, but may correct the card."


class ErrataResult(NamedTuple):
    """`cards` are the named cards with no erratum here, and `message` says what that does not prove.

    `texts` are the sections and rulings that bear the card's name, and the imported rulings on it.
    """

    status: str
    results: tuple[Correction, ...] = ()
    cards: tuple[Entry, ...] = ()
    message: str | None = None
    suggestions: tuple[str, ...] = ()
    guess: bool = False
    texts: tuple[Entry, ...] = ()

    def as_json(self) -> Json:
        return {
            **attributes(self, "status", "message", "guess"),
            "results": [correction.as_json() for correction in self.results],
            "cards": [card.as_json() for card in self.cards],
            "texts": [text.as_json() for text in self.texts],
            "suggestions": list(self.suggestions),
        }


def find_errata(
    database: Database, game: str, card: str | None, keyword: str | None = None, set_name: str | None = None
) -> ErrataResult:
    """The errata of a card, of all cards of a name, or of every card; by keyword and set if given."""
    with database.snapshot():
        if card:
            result = _of_name(database, game, card)
        else:
            every = corrections(database, database.entries_of(game, Kind.ERRATUM))
            result = ErrataResult("found", every, message=None if database.has_cards(game) else _NO_CARD_LIST)
        kept = list(result.results)
        if keyword:
            wanted = _keyword_named(database, game, keyword)
            kept = [each for each in kept if any(link.id == wanted.id for link in each.erratum.links)]
        if set_name:
            sets = sets_named(database, game, set_name)
            kept = list(filter(None, (_in_sets(database, each, sets) for each in kept)))
    if kept or result.status != "found":
        return result._replace(results=tuple(kept))
    asked = " with ".join(f'"{part}"' for part in (card, keyword, set_name) if part)
    message = f"Of the errata held here, none matches {asked}." if asked else "No errata are held here."
    return ErrataResult("not-found", message=message)


def _of_name(database: Database, game: str, name: str) -> ErrataResult:
    named = look_up(database, name, game, kinds=("erratum", "card"))
    if (named.guess or not named.results) and (titled := titled_after(database, game, [name])):
        message = _MAY_CORRECT.format(f'"{name}"')
        return ErrataResult("erratum-elsewhere", message=message, texts=tuple(titled))
    if problem := _why_not_identified(database, game, name, named):
        return ErrataResult("not-found", message=problem, suggestions=named.suggestions)
    titled, texts = texts_on(database, game, named.results)
    plain = tuple(entry for entry in named.results if entry.card and card_status(entry) != "found")
    marked = tuple(entry for entry in plain if card_status(entry) == "erratum-elsewhere")
    # Until its day, an erratum is only pointed to from its card.
    begun = (entry for entry in named.results if entry.card or not (plain and entry.source.is_coming()))
    found = corrections(database, begun)
    result = ErrataResult("found", found, marked, guess=named.guess, texts=tuple(texts))
    if marked:
        return result._replace(status="found" if found else "erratum-elsewhere", message=elsewhere(marked))
    if found and plain:
        return result._replace(message=none_recorded(database, game, "the other cards of this name"))
    if found:
        return result._replace(message=None if database.has_cards(game) else _NO_CARD_LIST)
    subject = plain[0].name if named.status == "found" else f'the cards that "{name}" names'
    if any(map(is_imported, titled)):
        return result._replace(status="erratum-elsewhere", cards=plain, message=_MAY_CORRECT.format(subject))
    message = none_recorded(database, game, subject, plain)
    return result._replace(status="no-erratum", cards=plain, message=message)


def _why_not_identified(database: Database, game: str, name: str, named: Result) -> str | None:
    if named.status != "found" and sum(map(is_code, name.replace(",", " ").split())) > 1:
        raise InputError("That is more than one card. Give one at a time, or list them for `judge team`.")
    if named.status == "ambiguous":
        from judge.find.printings import naming_of

        if any(narrowing.code for _, narrowing in naming_of(database, game).narrowings(name)):
            return f'The name and the code in "{name}" are of different cards. Give one of them.'
    if named.results:
        return None
    others = pointing_elsewhere(database, name, game, named).elsewhere
    if options := [f"--game {entry.game}" for entry in others if entry.kind in (Kind.CARD, Kind.ERRATUM)]:
        return f'Another game has a card named "{name}": add {" or ".join(options)}.'
    keyword = look_up(database, name, game, kinds=("keyword",))
    if keyword.status == "found" and not keyword.guess:
        name = keyword.results[0].name
        return f'{name} is a keyword, not a card. `judge errata --keyword "{name}"` lists its errata.'
    unknown = "The card was not identified, so it may still have an erratum."
    if database.has_cards(game):
        return f'The card list has no card "{name}". {unknown}'
    return f'No card list is loaded, and no erratum names "{name}". {unknown} {_NO_CARD_LIST}'


def _keyword_named(database: Database, game: str, name: str) -> Entry:
    named = look_up(database, name, game, kinds=DEFINITIONS)
    if named.status != "found":
        hint = suggesting(named.suggestions) or " Try `judge list keyword`."
        raise InputError(f'There is no keyword "{name}" here.{hint}')
    return named.results[0]


def _in_sets(database: Database, correction: Correction, sets: set[str]) -> Correction | None:
    """The correction as it bears on these sets, which may hold only a reprint of its card."""
    if correction.erratum.set in sets:
        return correction
    cards = (card for card in database.entries(correction.erratum.printings) if card.set in sets)
    return next((correction_of(database, correction.erratum, card) for card in cards), None)
