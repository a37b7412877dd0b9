"""The tables that the site's scripts load, each only when it is needed."""

import json
import textwrap
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import partial, reduce
from itertools import chain

from judge.ask import standing
from judge.ask.quiz import ids_with_rulings
from judge.ask.stored import answer_label, questions_of, wordings_for
from judge.find import legality
from judge.find.cards.query import filter_names, filter_table
from judge.find.lookup import GUESS_LETTERS
from judge.find.topics import topics_of
from judge.model import Entry, Json, Kind, without_game
from judge.packs.records import Revision
from judge.publish.pages import Article
from judge.publish.search_index import card_index, search_index
from judge.publish.site.additions import Page, Render
from judge.publish.site.contents import Contents
from judge.publish.site.rendering import Site
from judge.rulings.phone_file import is_from_a_phone
from judge.store.derived.merging import rulings_in
from judge.store.editions.aligning import aligned, pinning
from judge.store.layers import read_layers
from judge.text.names import fold
from judge.text.plain import printable
from judge.text.symbols import Symbols

_EXCERPTS_A_TABLE = 24
_ANSWERS_A_TABLE = 6
_CARDS_A_TABLE = 1250
_LONG_CARD_LIST = 5000
_SNIPPET = 110
# A prime small enough for a script to work with exactly. A browser has no hashes of its own on plain http.
_MODULUS, _BASE = 2**44 - 17, 257
_TO_THE_MILLISECOND = len("2026-03-01T14:05:09.123")


def game_tables(site: Site, contents: Contents) -> Iterator[tuple[str, str]]:
    """Each table's path and its JSON, which is safe inside a `<script>`."""
    # Links are written from the top of the site, and the script adds the way there.
    render = partial(site.render, contents, site.games[0].home)
    return (_written(contents, name, table) for name, table in _tables(site, contents, render))


def page_tables(site: Site, contents: Contents, page: Page) -> Iterator[tuple[str, str]]:
    """A set's excerpts are made along with its page, so that its cards are read only once."""
    if printings := page.values.get("printings"):
        render = partial(site.render, contents, site.games[0].home, "card-excerpt.html")
        excerpts = {each.article.id: render(printing=each) for each in printings}
        yield _written(contents, f"excerpts/{without_game(page.path)}", excerpts)


def _written(contents: Contents, name: str, table: object) -> tuple[str, str]:
    text = json.dumps(table, ensure_ascii=False, separators=(",", ":"))
    return f"{contents.game}/data/{name}", text.replace("<", "\\u003c")


def _tables(site: Site, contents: Contents, render: Render) -> Iterator[tuple[str, object]]:
    database, game, articles = contents.database, contents.game, contents.reference.articles
    yield "index", search_index(database, game, contents.site_game.event_name)
    yield "snippets", [[without_game(article.id), _snippet(article)] for article in articles.values()]
    yield "house", _for_notes(contents)
    yield "bans", _bans(contents)
    yield "other-games", [_other_game(other, contents) for other in site.games if other is not contents]
    yield from _by_entry(contents, render)
    if contents.quizzed:
        yield from _for_the_quiz(contents)
    if contents.sets:
        yield "card-filter", filter_table(database, game, contents.site_game.formats)
    for added in contents.additions:
        yield from added.tables(render)


def _by_entry(contents: Contents, render: Render) -> Iterator[tuple[str, object]]:
    """The excerpts, answers and cards, and then the table `site`, which says where to find each."""
    database, game, articles = contents.database, contents.game, contents.reference.articles
    in_books, on_pages = contents.rulebooks.anchors, defaultdict(list)
    for entry, anchor in in_books.items():
        on_pages[without_game(anchor.page)].append(entry)
    apart = _shared_out([each for each in articles if each not in in_books], _EXCERPTS_A_TABLE)
    for name, ids in (apart | on_pages).items():
        yield f"excerpts/{name}", {each: render("excerpt.html", article=articles[each]) for each in ids}
    answers = _shared_out([entry.id for entry in contents.quizzed], _ANSWERS_A_TABLE)
    for name, ids in answers.items():
        rows = {each.id: list(stored_rows(each, database.symbols(game))) for each in database.entries(ids)}
        yield f"answers/{name}", {without_game(entry): own for entry, own in rows.items()}
    cards = list(_card_names(contents))
    yield from ((f"cards-{number}" if number else "cards", table) for number, table in enumerate(cards))
    site = {
        "excerpts": len(apart),
        "answers": len(answers),
        "cardTables": [table["first"] for table in cards],
        "places": {f"{game}/{page}": list(map(without_game, ids)) for page, ids in on_pages.items()},
        "dates": render("dates.html", with_house=True),
        "filters": filter_names(database, game),
        "standing": _standing(contents),
        "destinations": [each._replace(title=printable(each.title)) for each in contents.destinations()],
        "houseRulings": _house_rulings(contents),
    }
    yield "site", site


def stored_rows(entry: Entry, symbols: Symbols) -> Iterator[list[object]]:
    """`[question, answer, label, sources]`. Without a label, the answer is only the entry's own words.

    `sources` has the ids of those whose wordings the answer rests on.
    """
    spell = symbols.in_text_of(entry.source).spell
    for each in questions_of(entry):
        sources, label = [wording.source.id for wording in wordings_for(entry, each)], answer_label(each)
        texts = (printable(spell(text)) for text in (each.question, each.answer or each.quote))
        yield [*texts, label and printable(label), sources]


def _for_the_quiz(contents: Contents) -> Iterator[tuple[str, Json]]:
    """The entries that have questions, and which of them are on each topic, keyword and card."""
    database, game, entries = contents.database, contents.game, contents.quizzed
    paths = {entry.id: without_game(entry.id) for entry in entries}

    def about(subject: Entry) -> list[str]:
        return [paths[each] for each in ids_with_rulings([subject]) if each in paths]

    def on_topic(topic: str) -> list[str]:
        return [paths[entry.id] for entry in entries if topic in entry.topics]

    topics = {printable(topic): on_topic(topic) for topic in topics_of(entries)}
    keywords = {printable(k.name): about(k) for k in database.entries_of(game, Kind.KEYWORD) if about(k)}
    event_cards = [card for added in contents.additions for card in added.event_cards]
    event = {"The players’ cards": event_cards} if event_cards else {}
    yield "quiz", {"entries": list(paths.values()), "topics": topics, "keywords": keywords, "event": event}
    cards = (card for page in contents.sets for card in database.entries(page.values["ids"]))
    subjects = chain(cards, database.entries_of(game, Kind.ERRATUM))
    yield "quiz-cards", {without_game(subject.id): about(subject) for subject in subjects if about(subject)}


def _bans(contents: Contents) -> list[Json]:
    """Each banned card, with the names that find it and the places of the formats that ban it."""
    cards: dict[str | None, Json] = {}
    for place, format in enumerate(contents.site_game.formats):
        for ban in format.bans:
            card = cards.setdefault(ban.code or ban.name, {"code": ban.code, "keys": [], "formats": []})
            card["name"] = printable(ban.name or card.get("name") or str(ban.code))
            card["keys"] += [key for key in legality.spellings(ban) if key and key not in card["keys"]]
            card["formats"].append(place)
    return list(cards.values())


def _house_rulings(contents: Contents) -> Json:
    """The house rulings on each entry. A card shares those of its errata."""
    rulings = defaultdict(list)
    for entry in contents.database.entries_of(contents.game, Kind.RULING):
        for link in (to for to in entry.links if entry.source.authority == "house" and to.relation != "uses"):
            erratum = contents.reference.articles.get(link.id) if link.kind == Kind.ERRATUM else None
            for subject in (link, *(erratum.printings if erratum else ())):
                rulings[subject.id].append(entry.id)
    return rulings


def _standing(contents: Contents) -> Json:
    """How a question on a card's standing is put to `judge ask`, and the formats that it may name."""
    return {
        "cues": standing.CUES,
        "having": list(contents.database.setting(contents.game, "cards").get("has", ())),
        "playing": standing.PLAYING,
        "frame": sorted(standing.FRAME),
        "frameInAName": standing.FRAME_IN_A_NAME,
        "mostCards": standing.MOST_CARDS,
        "guessLetters": GUESS_LETTERS,
        "mayHaveChanged": legality.MAY_HAVE_CHANGED,
        "onlyBans": legality.ONLY_BANS,
        "noErratum": contents.none_recorded,
        "formats": [
            {"names": (page.title, f.id), "citation": printable(f.citation), "page": page.path, "place": n}
            for n, (f, page) in enumerate(zip(contents.site_game.formats, contents.formats, strict=True))
        ],
    }


def _other_game(other: Contents, own: Contents) -> Json:
    keys = " ".join(sorted(other.name_keys - own.name_keys))
    return {"title": other.reference.title, "home": other.home.path, "keys": f" {keys} "}


def _for_notes(contents: Contents) -> Json:
    """What a phone needs to place its own notes, and to tell which of them have reached the site.

    `received` says by a revision's receipt whether its ruling stands. `pins` has the rules by the `@mark` of
    their edition, which a note adds to their ids, and `moves` says where such ids lead now.
    """
    layers = read_layers(contents.database, contents.game)
    lineages = (each for slug, each in rulings_in(contents.game, layers).items() if is_from_a_phone(slug))
    received = {_receipt(revision): bool(each.shown) for each in lineages for revision in each.counted}
    layers = [layer for layer in layers if not layer.undone_at]
    pins = defaultdict(list)
    for pinned in map(pinning(layers), contents.database.entries_of(contents.game)):
        path, _, mark = pinned.partition("@")
        if mark:
            pins[f"@{mark}"].append(path)
    moves = aligned(layers).moves if pins else {}
    moves = {old: new for old, new in moves.items() if old.partition("@")[0] != new}
    return {"received": received, "pins": pins, "moves": moves}


def _receipt(revision: Revision) -> int:
    """A number that the phone can work out from its note, and that gives away no text that was removed."""
    said = "" if revision.removed else revision.record.name + revision.record.text
    letters = map(ord, revision.time[:_TO_THE_MILLISECOND] + said)
    return reduce(lambda total, letter: (total * _BASE + letter) % _MODULUS, letters, 0)


def _shared_out(ids: Collection[str], a_table: int) -> dict[str, list[str]]:
    """Ids among numbered tables, as `tableOf` in core.js works out.

    Their count is a power of two, so that a new entry seldom moves the others to other tables.
    """
    count = 1 << (len(ids) // a_table).bit_length()
    shares: dict[str, list[str]] = {str(number): [] for number in range(count)}
    for entry in ids:
        shares[str(sum(map(ord, entry)) % count)].append(entry)
    return shares


def _card_names(contents: Contents) -> Iterator[Json]:
    """The cards' part of the index, in tables small enough to take in between two keystrokes.

    A long list goes by name, and each table gives its `first`, so that a typed name can be fetched first.
    """
    rows = card_index(contents.database, contents.game)["entries"] if contents.sets else []
    if is_long := len(rows) > _LONG_CARD_LIST:
        rows.sort(key=lambda row: fold(row[1]))
    for start in range(0, len(rows), _CARDS_A_TABLE):
        part, places = rows[start : start + _CARDS_A_TABLE], defaultdict(list)
        for path, *_ in part:
            places[contents.cards[f"{contents.game}/{path}"].page].append(path)
        yield {"first": fold(part[0][1]) if is_long else "", "index": {"entries": part}, "places": places}


def _snippet(article: Article) -> str:
    """A text that no longer holds is not shown without the warning that its page has."""
    if article.passage.superseded:
        return "Its text has changed."
    is_unofficial = article.kind == Kind.ERRATUM and article.passage.source.authority == "community"
    leads = {
        "Entered by hand.": article.by_hand,
        f"On {'; '.join(link.name for link in article.about)}.": article.about,
        "Correction:": not article.whole,
        "Dropped, and no longer in force. It said:": article.dropped,
        "Conflict, not settled: open it for each text. One says:": article.conflicts,
        "From a community list:": is_unofficial,
    }
    text = " ".join([*filter(leads.get, leads), article.passage.text.removeprefix("Question:")])
    return textwrap.shorten(printable(text[: _SNIPPET * 2]), _SNIPPET, placeholder="…").replace(".…", ".")
