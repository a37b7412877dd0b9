"""What the site says of a game's formats and their bans."""

from collections import defaultdict
from collections.abc import Container, Sequence

from judge.find.formats import rules_in_words
from judge.find.legality import spellings
from judge.model import Entry, Json
from judge.publish.site.additions import Page, SiteGame
from judge.store.database import Database
from judge.store.formats import Format
from judge.text.names import natural_order, slugify
from judge.text.plain import printable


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


def bans_of(database: Database, erratum: Entry, formats: Sequence[Format]) -> list[str]:
    """A sentence for each ban of the card that an erratum changes. Printings that stand alike share one."""
    cards = [entry.card for entry in database.entries(erratum.printings) if entry.card]
    banning = {card.code: [each for each in formats if each.legality(card) == "banned"] for card in cards}
    if not cards:
        code = erratum.code and erratum.code.lower()
        banning[code or ""] = [each for each in formats if each.lists(code, erratum.name)]
    codes = defaultdict(list)
    for code, held in banning.items():
        codes[", ".join(format.citation for format in held)].append(code)
    printings = {where: f" as {', '.join(each)}" if len(codes) > 1 else "" for where, each in codes.items()}
    return [f"Banned{which} in {where}." for where, which in printings.items() if where]


def ban_table(formats: Sequence[Format]) -> list[Json]:
    """Each banned card, with the names that find it and the places of the formats that ban it."""
    cards: dict[str | None, Json] = {}
    for place, format in enumerate(formats):
        for ban in format.bans:
            card = cards.setdefault(ban.code or ban.name, {"code": ban.code, "keys": [], "formats": []})
            card["name"] = printable(ban.name or card.get("name") or str(ban.code))
            card["keys"] += [key for key in spellings(ban) if key and key not in card["keys"]]
            card["formats"].append(place)
    return list(cards.values())
