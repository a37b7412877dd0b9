"""A game's cards, a page a set, and its formats.

Cards are read a page at a time, so a long list takes little memory.
"""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from judge.find.cards.facts import card_facts
from judge.find.corrections import card_status, corrections
from judge.find.formats import rules_in_words
from judge.find.legality import legality_of
from judge.find.sets import set_title
from judge.model import CARD_RULING, Entry, Kind, Link, id_slug
from judge.publish.articles import ArticleMaker
from judge.publish.pages import Article
from judge.publish.site.additions import Page, SiteGame
from judge.store.cards import card_ids_by_set
from judge.store.formats import Format
from judge.text.names import natural_order, slugify
from judge.text.plain import printable

_CARDS_A_PAGE = 400


class ShownPrinting(NamedTuple):
    """A card as its set's page shows it. `status` is as for `judge errata`.

    `errata` replace its text, and `amendments` stand beside it. `house_rulings` and `untitled_rulings` are
    set in full, the latter each with any caveat, and `links` lead to the rest of what bears on the card.
    `legality` has each of the site's formats, in their order, with the card's standing in it.
    """

    article: Article
    status: str
    facts: list[tuple[str, str]]
    errata: list[Article]
    amendments: list[Article]
    house_rulings: list[Article]
    untitled_rulings: list[tuple[Article, str | None]]
    links: list[Link]
    legality: Sequence[tuple[Format, str]]


def set_heading(game: SiteGame, code: str) -> str:
    """A set that has no name is described by the one that it is listed with."""
    sets = game.database.setting(game.id, "sets")
    own = sets.get(code, {})
    for other in sets.values() if "group" in own and "name" not in own else ():
        if "name" in other and other.get("group") == own["group"]:
            return f"Extra cards, with {other['name']} ({code})"
    return set_title(game.database, game.id, code)


def set_pages(game: SiteGame, parent: Page) -> Iterator[Page]:
    """In the order of the game's pack. Each has the `ids` of its cards, and a long set takes several."""
    held = card_ids_by_set(game.database, game.id)
    paths: set[str] = set()
    for code in dict.fromkeys([*game.database.setting(game.id, "sets"), *held]):
        starts = range(0, len(held.get(code, ())), _CARDS_A_PAGE)
        for number, start in enumerate(starts, 1):
            path = f"{game.id}/set-{slugify(code) or 'unknown'}" + f"-part-{number}" * (number > 1)
            # Two codes may differ only in case or punctuation.
            path += f"-{len(paths)}" if path in paths else ""
            paths.add(path)
            title = set_heading(game, code) + f", part {number} of {len(starts)}" * (len(starts) > 1)
            ids = held[code][start : start + _CARDS_A_PAGE]
            yield Page(path, title, "pages/set", {"ids": ids}, parent, len(ids), (code,))


def with_printings(game: SiteGame, page: Page) -> Page:
    # A card links its keywords; its every "active" and "Used Pile" would only be noise.
    keywords = {article.id for article in game.reference.articles.values() if article.kind == Kind.KEYWORD}
    maker, cards = ArticleMaker(game.database, game.id, keywords), game.database.entries(page.values["ids"])
    ids = (link.id for card in cards for link in card.backlinks if id_slug(link.id).startswith(CARD_RULING))
    untitled = {ruling.id: maker.article(ruling) for ruling in game.database.entries(ids)}
    return replace(page, values={"printings": [_printing(game, maker, card, untitled) for card in cards]})


def _printing(
    game: SiteGame, maker: ArticleMaker, entry: Entry, untitled: dict[str, Article]
) -> ShownPrinting:
    own = [*entry.errata, *entry.amendments]
    found = corrections(game.database, [entry]) if own else ()
    house = [*entry.house_rulings, *(ruling for each in found for ruling in each.erratum.house_rulings)]
    links = [link for link in entry.backlinks if link.id not in (*own, *house)]
    return ShownPrinting(
        article=maker.article(entry),
        status=card_status(entry),
        facts=list(card_facts(game.database, game.id, entry.card)) if entry.card else [],
        errata=[maker.article(each.erratum, each) for each in found if each.whole or each.replaced],
        amendments=[maker.article(each.erratum, each) for each in found if not (each.whole or each.replaced)],
        house_rulings=[game.reference.articles[each] for each in dict.fromkeys(house) if each not in own],
        untitled_rulings=[(untitled[link.id], link.caveat) for link in links if link.id in untitled],
        links=[link for link in links if link.id not in untitled],
        legality=[(format, format.legality(entry.card)) for format in game.formats if entry.card],
    )


def format_page(game: SiteGame, format: Format, cards: Container[str], parent: Page) -> Page:
    """The printings of one name share a row of `bans`, which has their codes and the first that is held."""
    codes: dict[str, list[str]] = defaultdict(list)
    for ban in format.bans:
        codes[ban.name or ban.code or ""] += [ban.code] if ban.name and ban.code else []
    bans = []
    for name in sorted(codes, key=natural_order):
        ids = (f"{game.id}/card/{slugify(code)}" for code in codes[name])
        bans.append((name, ", ".join(codes[name]), next((card for card in ids if card in cards), None)))
    values = {"format": format, "rules": [*rules_in_words(game.database, game.id, format)], "bans": bans}
    path = f"{game.id}/format-{slugify(format.id)}".removesuffix("-")
    return Page(path, printable(format.title), "pages/format", values, parent, also=(format.id,))


def bans_of(game: SiteGame, erratum: Entry) -> list[str]:
    """A sentence for each ban of the card that an erratum changes. Printings that stand alike share one."""
    codes = defaultdict(list)
    for card in game.database.entries(erratum.printings) or [erratum]:
        banning = legality_of(game.database, card, game.formats).formats["banned"]
        codes[", ".join(format.citation for format in banning)].append(card.code or "")
    printings = {where: f" as {', '.join(each)}" if len(codes) > 1 else "" for where, each in codes.items()}
    return [f"Banned{which} in {where}." for where, which in printings.items() if where]
