"""Which game is meant. One other than the default answers only when it is asked for."""

import os
import re
from dataclasses import replace
from itertools import product

from judge import limits
from judge.errors import InputError
from judge.find.lookup import look_up
from judge.find.numbered import typed_number
from judge.model import DEFINITIONS, Json, Kind, Result
from judge.store.database import OWN, TITLE, Database, game_names
from judge.text.names import fold, slugify, without_parameter, words
from judge.text.searching import searchable

_NUMBER_OR_TEXT = re.compile(r"\d+(?:\.\w+)+|\S+")


def chosen_game(database: Database, option: str | None) -> str:
    """The game that a `--game` option, or else JUDGE_GAME, names by id or title."""
    name, game = _asked_for(database, option)
    if game:
        return game
    where = ", which JUDGE_GAME names" * (option is None)
    raise InputError(
        f'There is no game "{name}" here{where}. The games are: {", ".join(database.games())}. '
        "`judge games` lists those that can be added."
    )


def settings_for_import(database: Database, option: str | None) -> Json:
    """The tables of the game that an import is for. A new game has only its id and title."""
    name, game = _asked_for(database, option)
    if game:
        return database.settings(game)
    name = " ".join(name.split())
    if not 0 < len(slugify(name)) <= limits.SLUG_CHARACTERS:
        raise InputError(
            f"A game's name needs a letter or digit, and at most {limits.SLUG_CHARACTERS} characters."
        )
    title = name.replace("-", " ").title() if name == slugify(name) else name
    # A game that was removed comes back with its own tables.
    return database.settings(slugify(name)) or {"game": {"id": slugify(name), "title": title}}


def look_up_anywhere(database: Database, name: str, option: str | None) -> Result:
    """A look-up in the chosen game. Failing that: in a game that `name` names, a ban list, or other games."""
    game = chosen_game(database, option)
    result = look_up(database, name, game)
    if result.status == "found" and result.results[0].errata:
        ids = [*(entry.id for entry in result.results), *result.results[0].errata]
        result = replace(result, results=tuple(database.entries(ids)))
    if result.status != "not-found" and not result.guess:
        return result
    if (named := _game_named_in(database, name)) and (option is None or named[0] == game):
        other, rest = named
        whole = look_up(database, name, other)
        return whole if whole.status == "found" or not rest else look_up(database, rest, other)
    from judge.find.legality import ban_named

    return ban_named(database, game, name) or pointing_elsewhere(database, name, game, result)


def pointing_elsewhere(database: Database, name: str, game: str, result: Result) -> Result:
    """`result`, which found nothing for certain, with the entry of that very name in each other game."""
    keys, number = [fold(name), fold(without_parameter(name))], typed_number(name)
    found = (
        look_up(database, name, other)
        for other in database.games()
        if other != game
        if any(each.rank <= TITLE for each in database.named(other, keys))
        or (number and database.numbered(other, number))
    )
    if elsewhere := tuple(each.results[0] for each in found if each.results and not each.guess):
        guesses = tuple(entry.name for entry in result.results[:1])
        return Result("not-found", suggestions=result.suggestions or guesses, elsewhere=elsewhere)
    return result


def _asked_for(database: Database, option: str | None) -> tuple[str, str | None]:
    """The name that was given, and the id of its game if that is held."""
    name = os.environ.get("JUDGE_GAME", "") if option is None else option
    return name, database.game_called(name) if name or option is not None else database.default_game()


def game_and_words(database: Database, text: str, option: str | None = None) -> tuple[str, str]:
    """The game that `option` or else `text` names, and the words of `text` without that name."""
    named = None if option else _game_named_in(database, text)
    return (named[0], named[1] or text) if named else (chosen_game(database, option), text)


def _game_named_in(database: Database, text: str) -> tuple[str, str] | None:
    """Another game that `text` names, and the words of `text` without that name."""
    chunks = _NUMBER_OR_TEXT.findall(text)
    parts = [part for chunk in chunks for part in ([chunk] if typed_number(chunk) else words(chunk))]
    default = database.default_game()
    named = [
        (game, parts[:start], parts[start : start + length], parts[start + length :])
        for game, table in database.games().items()
        for name in game_names(game, table)
        for start, length in product(range(len(parts)), range(1, len(words(name)) + 1))
        if "".join(parts[start : start + length]) == fold(name)
    ]
    # Beside the default game's name, only a longer one counts.
    shortest = max((len(name) for game, _, name, _ in named if game == default), default=0) + 1
    for game, before, name, after in named:
        if len(name) >= shortest and _means_game(database, game, text, before, name, after):
            return game, " ".join(before + after)
    return None


def _means_game(
    database: Database, game: str, text: str, before: list[str], name: list[str], after: list[str]
) -> bool:
    """Whether `name` is the other game's, and not words of the default game, as in "Magic Helmet".

    Words that the default game uses, or one word in a sentence on a keyword that only it has, must be put as
    a game's name is: "in Magic", "Magic rules", "Magic: …", or before a name or number of that game's.
    """
    rest, default = " ".join(before + after), database.default_game()
    keywords = _named(database, default, before + after, Kind.KEYWORD)
    keywords -= _named(database, game, before + after, *DEFINITIONS)
    keywords -= set(map(fold, database.setting(default, "words").get("everyday", ())))
    is_aside = before and after and len(name) == 1 and keywords
    if typed_number(rest) or not (is_aside or _is_default_phrase(database, name)):
        return True
    set_off = bool(re.search(rf"\b{re.escape(name[-1])}(?: ?[:,]| [-–—] )", text, re.I))
    longer = [before[-1:] + name] * bool(before) + [name + after[:1]] * bool(after and not set_off)
    if _named(database, default, ["".join(name)], *DEFINITIONS):
        return False
    if any(_is_default_phrase(database, phrase) for phrase in longer):
        return False
    introduced = before[-1:] in (["in"], ["playing"]) or after[:1] in (["rule"], ["rules"])
    if introduced or before or not rest:
        return introduced
    own = look_up(database, rest, game)
    return set_off or (own.status != "not-found" and not own.guess)


def _is_default_phrase(database: Database, phrase: list[str]) -> bool:
    default, query = database.default_game(), f'"{searchable(" ".join(phrase))}"'
    named = database.named(default, ["".join(phrase)])
    return bool(named) or any(database.matches(default, query, cards, 1) for cards in (False, True))


def _named(database: Database, game: str, keys: list[str], *kinds: str) -> set[str]:
    return {each.key for each in database.named(game, keys) if each.kind in kinds and each.rank == OWN}
