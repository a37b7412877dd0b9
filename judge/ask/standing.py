"""Questions on a card's standing: where it is banned, whether it has an erratum, whether it has a Global.

Such a question is a card's name, a word that says what is asked, perhaps a format, and nothing else.
The site's search box reads the same tables.
"""

from collections.abc import Iterator, Sequence

from judge.ask.answer import Answer, CardChoice, Passage, Reason
from judge.find.lookup import GUESS_LETTERS, look_up
from judge.model import Entry, Kind, Result
from judge.store.database import RESOLVED, Database
from judge.text.names import fold, split_card_name, words
from judge.text.spelling import near

BANS, ERRATA = "bans", "errata"
CUES = {
    BANS: words("allowed ban banlist banned bans illegal legal playable rotate rotated"),
    ERRATA: words("changed errata erratad errataed erratas erratum"),
}
# With a format's name these ask about bans too, as in "can I play it in Golden?"
PLAYING = ("play", "run", "use")
# The words that may stand around the name.
FRAME = words(
    """a age an any anymore anywhere are at been can card cards constructed currently d did do does era
    event events ever for format formats from get got has have i in is it list more now of on out play run
    show still the there to tournament tournaments under use was what whats where which yet"""
)
# A name that opens or ends with words of the frame has at most this many of them.
FRAME_IN_A_NAME = 2
MOST_CARDS = 50
_GUESSED = 'Nothing is named "{}". This is the closest name.'
_WHY = (Reason("standing", "the question asks about a card's standing", 0.0),)

# The entries to show, which are none if nothing can be told, and the sentences to say.
Standing = tuple[Sequence[Entry], list[str]]


def answer_on_standing(database: Database, game: str, text: str, event: str | None) -> Answer | None:
    """None unless the question is of this kind, and its card is known."""
    for topic, names, format in _readings(database, game, words(text)):
        if format and not names:
            command = command_for(database, game, "formats", format)
            message = f"Ban lists are kept with their formats: see `{command}`."
            return Answer("not-covered", text, message=message, suggestions=(command,))
        if not names:
            continue
        name = next((name for name in names if database.named(game, [fold(name)])), names[-1])
        found = look_up(database, name, game, kinds=(Kind.CARD, Kind.ERRATUM))
        if topic == BANS:
            entries, said = _bans(database, game, names, found, format)
        elif topic == ERRATA:
            entries, said = _errata(database, game, name) if found.results else ([], [])
        else:
            entries, said = _having(database, found, topic)
        if entries:
            rulings = database.entries(ruling for entry in found.results for ruling in entry.house_rulings)
            message = " ".join([_GUESSED.format(name), *said] if found.guess else said)
            return _answer(text, entries, rulings, message, fold(event or ""))
    return None


def command_for(database: Database, game: str, name: str, *arguments: str) -> str:
    option = [] if game == database.default_game() else ["--game", game]
    return " ".join(["judge", name, *option, *arguments])


def _readings(database: Database, game: str, parts: list[str]) -> Iterator[tuple[str, list[str], str | None]]:
    """Each topic, with the card's possible names and a format's id.

    Those with no format come first, as a card's name may have a format's in it.
    """
    having = database.setting(game, "cards").get("has", ()) if {"has", "have", "got"} & set(parts) else ()
    for topic, cues in (CUES | {key: [key, f"{key}s"] for key in having}).items():
        yield topic, _names(parts, cues) or [], None
    cues = [*CUES[BANS], *PLAYING]
    for key, table in database.setting(game, RESOLVED).items() if set(parts) & set(cues) else ():
        for name in (table["title"], key):
            telling = " ".join(word for word in words(name) if word not in FRAME)
            before, found, after = f" {' '.join(parts)} ".rpartition(f" {telling} ")
            if found and (names := _names([*before.split(), *after.split()], cues)) is not None:
                yield BANS, names, key


def _names(parts: list[str], cues: Sequence[str]) -> list[str] | None:
    """What is left within the frame, with and without its nearest words. None if no cue stands outside it."""
    telling = [index for index, word in enumerate(parts) if word not in FRAME and word not in cues]
    start, end = (telling[0], telling[-1] + 1) if telling else (0, 0)
    if set(cues).isdisjoint([*parts[:start], *parts[end:]]):
        return None
    more = range(FRAME_IN_A_NAME, -1, -1) if telling else ()
    return [" ".join(parts[max(start - left, 0) : end + right]) for left in more for right in more]


def _bans(database: Database, game: str, names: list[str], found: Result, format: str | None) -> Standing:
    from judge.find.legality import LegalityAnswer, bans_named, legality_of, spellings

    formats = [each for each in database.formats(game) if format in (None, each.id)]
    printings = (card for entry in found.results for card in entry.printings)
    cards = [entry for entry in found.results if entry.card] or database.entries(printings)
    if formats and 0 < len(cards) <= MOST_CARDS:
        return [LegalityAnswer(game, tuple(legality_of(database, e, formats) for e in cards)).as_entry()], []
    # Without the card list a name alone may mean other cards too, so only a ban is reported.
    for each in (*names, *(entry.name for entry in found.results)):
        if banned := bans_named(database, game, each, formats):
            return [banned.as_entry()], []
    keys = {key for each in formats for ban in each.bans for key in spellings(ban)[1:] if key}
    may_guess = not found.results and len(fold(names[-1])) >= GUESS_LETTERS
    close = near(fold(names[-1]), sorted(keys), slips=1) if may_guess else []
    banned = bans_named(database, game, close[0][0], formats) if len(close) == 1 else None
    return [banned.as_entry()] if banned else [], [_GUESSED.format(names[-1])]


def _errata(database: Database, game: str, name: str) -> Standing:
    from judge.find.errata import find_errata

    result = find_errata(database, game, name)
    errata = list({each.erratum.id: each.erratum for each in result.results}.values())
    said = dict.fromkeys([*(f"{erratum.name} has an erratum." for erratum in errata), result.message])
    return errata or result.cards, list(filter(None, said))


def _having(database: Database, found: Result, topic: str) -> Standing:
    from judge.find.cards.query import find_cards

    if not (cards := [entry for entry in found.results if entry.card]):
        return [], []
    codes = ",".join(entry.card.code for entry in cards if entry.card)
    having = find_cards(database, cards[0].game, f"code:{codes} has:{topic}").results
    said = f"{cards[0].name} has {'a' if having else 'no'} {topic.capitalize()}."
    if len(cards) > 1:
        said = f"Cards of this name with a {topic.capitalize()}: {len(having)} of {len(cards)}."
    return database.entries(text for card in having or cards for text in card.errata or [card.id]), [said]


def _answer(text: str, entries: Sequence[Entry], rulings: list[Entry], message: str, event: str) -> Answer:
    """`rulings` are the house's on the card. Those of the `event` come first, and may overrule the rest."""
    leading = [ruling for ruling in rulings if event and fold(ruling.event or "") == event]
    others = [ruling for ruling in rulings if not (event and ruling.event)]
    shown = (*leading, *entries[:MOST_CARDS], *others)
    passages = tuple(Passage(entry, entry.wordings[:1], named=True, why=_WHY) for entry in shown)
    printings = tuple(passage.entry for passage in passages if passage.is_card)
    cards = (CardChoice(split_card_name(printings[0].name)[0], printings),) if printings else ()
    return Answer("related" if leading else "answered", text, passages, message or None, cards)
