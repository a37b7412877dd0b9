"""What the site's search script works from: the tables behind `show` and `ask`, and the script itself.

An entry is the row `[kind/slug, name, snippet, names, links, facts]`; only a card has a snippet, and the slug
of a rule is left out when its name gives it. Rules' profiles go by column, which compresses better.

A stem is sent as one character, so that a passage is a short string that the script need not take apart.
The character follows from the stem's place in `vocabulary`. A space parts one passage from the next.
"""

import textwrap
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator

from judge import limits
from judge.ask import method
from judge.ask.lexicon import Lexicon
from judge.ask.ranking import SIGNALS, is_discussed
from judge.ask.reading import marks_of, values_of
from judge.card import FLIP_DIVIDER
from judge.find.lookup import GUESS_LETTERS
from judge.find.printings import CARD_KINDS
from judge.model import KINDS, Entry, Json, without_game
from judge.publish import templates
from judge.store.cards import card_ids_by_set
from judge.store.database import Database, game_names
from judge.store.question_index import COLUMN_WEIGHTS, Profile, names_by_entry, read_profiles
from judge.text import stems
from judge.text.names import fold, slugify, words
from judge.text.plain import printable

_SCRIPTS = words("words naming lookup cards lexicon reading ranking matching layout engine")
_SNIPPET = 90
# These lie above all that JSON or a script would escape, and below the halves of characters.
_CODES = range(0x5D, 0xD800)


def search_script() -> str:
    """The parts in `templates/site/search`, as one script that defines `JudgeSearch`."""
    parts = ((templates.SITE / "search" / f"{name}.js").read_text(encoding="utf-8") for name in _SCRIPTS)
    return 'const JudgeSearch = (() => {\n"use strict";\n' + "\n".join(parts) + "})();\n"


def search_index(database: Database, game: str, event: str | None = None) -> Json:
    """On the site of an `event`, its house rulings lead."""
    entries, lexicon = database.entries_of(game), Lexicon(database, game)
    profiles = {each.id: each for each in read_profiles(database, game, (entry.id for entry in entries))}
    codes = _codes(list(profiles.values()), lexicon.table["ordinary"])
    others = {key: own for key, own in database.games().items() if key not in (game, database.default_game())}
    rows = (_profile_row(profiles.get(entry.id, Profile("", "")), codes) for entry in entries)
    return {
        "game": game,
        "event": fold(event or ""),
        "games": [[key, *map(fold, game_names(key, table))] for key, table in others.items()],
        "kinds": KINDS,
        "limits": {"guessLetters": GUESS_LETTERS, "questionCharacters": limits.QUESTION_CHARACTERS},
        "naming": lexicon.naming.as_table(),
        "entries": list(_rows(lexicon, entries)),
        "profiles": list(zip(*rows, strict=True)),
        "asking": _asking(lexicon.table, codes),
    }


def card_index(database: Database, game: str) -> Json:
    """Cards are read a set at a time, so that a long list is never in memory whole."""
    cards = (card for ids in card_ids_by_set(database, game).values() for card in database.entries(ids))
    return {"entries": list(_rows(Lexicon(database, game), cards))}


def _codes(profiles: list[Profile], ordinary: list[str]) -> dict[str, str]:
    """The user's own stems come last, so that one more ruling leaves all other rows as they were."""
    bundled = Counter(stem for each in profiles if not each.imported for stem in each.stems)
    vocabulary = sorted(bundled, key=lambda stem: (-bundled[stem].bit_length(), stem))
    vocabulary += [stem for each in profiles if each.imported for stem in each.stems]
    return dict(zip(dict.fromkeys(vocabulary + ordinary), map(chr, _CODES), strict=False))


def _profile_row(profile: Profile, codes: dict[str, str]) -> list[object]:
    def coded(passage: str) -> str:
        return "".join(codes.get(stem, "") for stem in passage.split())

    # The order of a question's words counts for nothing here, and sorted ones compress better.
    questions = sorted("".join(sorted(coded(text))) for text in profile.questions)
    titles = coded(" ".join(title for title, _ in profile.cards))
    names, sentences = (" ".join(map(coded, each)) for each in (profile.names, profile.sentences))
    about = list(map(without_game, profile.about))
    facts = [profile.authority, int(profile.imported), profile.event, about, profile.cards]
    return [*facts, titles, names, coded(profile.headings), sentences, " ".join(questions)]


def _asking(table: Json, codes: dict[str, str]) -> Json:
    """The lexicon, less what the script works out from the rows, and the method's own tables."""
    titles = {fold(title) for title, *_ in table["cards"].values()}
    lexicon = {name: each for name, each in table.items() if name != "weights"}
    lexicon["ordinary"] = "".join(sorted(codes.get(stem, "") for stem in table["ordinary"]))
    lexicon["names"] = [name for key, name in table["names"].items() if key not in titles]
    lexicon["cards"] = [
        [title, list(map(without_game, keywords)), *([] if key == fold(title) else [key])]
        for key, (title, *keywords) in sorted(table["cards"].items())
    ]
    english = {name.lower(): getattr(stems, name) for name in ("IRREGULAR", "ENDINGS", "NUMBERS", "NUMBER")}
    return {
        "vocabulary": " ".join(codes),
        "firstCode": _CODES.start,
        "lexicon": lexicon,
        "english": english | {"stop": sorted(stems.STOP_WORDS), "asking": method.ASKING},
        "method": {name: value for name, value in vars(method).items() if name.isupper()},
        "fitted": {name: weight for name, (weight, _) in SIGNALS.items()},
        "columnWeights": COLUMN_WEIGHTS,
    }


def _rows(lexicon: Lexicon, entries: Iterable[Entry]) -> Iterator[list[object]]:
    names, symbols = names_by_entry(lexicon.database, lexicon.game), lexicon.database.symbols(lexicon.game)
    for entry in entries:
        own, is_a_printing = " ".join(words(entry.name)), entry.kind in CARD_KINDS
        links = {*entry.errata, *(link.id for link in entry.keywords)} if is_a_printing else set()
        yield [
            entry.kind if entry.slug == slugify(entry.name) and not entry.is_card else without_game(entry.id),
            printable(entry.name),
            _snippet(entry, symbols.in_text_of(entry.source).spell(entry.text)) if entry.is_card else "",
            [("" if name == own else name, rank) for name, rank in names[entry.id]],
            sorted(map(without_game, links)),
            _printing_facts(lexicon, entry) if is_a_printing else [],
        ]


def _printing_facts(lexicon: Lexicon, entry: Entry) -> list[object]:
    """What tells it from other printings, which `printingOf` in engine.js reads."""
    code, values = "" if entry.code == entry.slug else entry.code, values_of(lexicon, entry)
    marks = marks_of(lexicon, entry).difference(words(" ".join([entry.name, entry.set or "", *values])))
    text = " ".join(dict.fromkeys(lexicon.stems(entry.text)))
    checksum = zlib.crc32(entry.text.encode(errors="replace")) % 1000
    return [code, entry.set, values, " ".join(sorted(marks)), text, checksum, int(is_discussed(entry))]


def _snippet(entry: Entry, text: str) -> str:
    """A text that no longer holds is not shown without the warning that its page has."""
    if entry.outdated:
        return "Its text has changed." if entry.errata else "Marked as changed; the erratum is not held."
    text = text.replace(f"\n{FLIP_DIVIDER}\n", " Other side: ")
    return textwrap.shorten(printable(text[: _SNIPPET * 2]), _SNIPPET, placeholder="…")
