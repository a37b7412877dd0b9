"""The site's copying pages: the checklist, and a page that works out one copy from the table made here."""

import re
from collections import defaultdict
from dataclasses import fields

from judge.games.dice_masters.copying import steps
from judge.games.dice_masters.copying.answer import is_character, kind_wanted
from judge.games.dice_masters.copying.cards import as_current, known_names
from judge.games.dice_masters.copying.guide import Checklist, CopyWords, checklist
from judge.games.dice_masters.copying.profile import Die, profile_of
from judge.model import Json, Kind, Link
from judge.publish.site.additions import Additions, Page, SiteGame
from judge.store.cards import card_rows
from judge.store.database import Database


def copying_pages(game: SiteGame) -> Additions:
    """Without the card list there is only the checklist."""
    database = game.database
    if not (guide := checklist(database, game.id)):
        return Additions()
    words, cards, differing = CopyWords(database, game.id), card_rows(database, game.id), defaultdict(list)
    for entry in database.entries(card.id for card in cards if words.kinds(card.text)):
        text = words.divided(entry.text).ability_text
        for each in words.differences(text):
            if words.kinds(text).keys() & each.kinds:
                differing[each.id].append(Link(entry.id, entry.name, "card", "community"))
    differences = [(each, differing[key]) for key, each in words.table["differences"].items()]
    values = {"checklist": guide, "differences": differences, "has_cards": bool(cards)}
    listing = Page(
        f"{game.id}/copying-checklist", "Copying checklist", "dice_masters/copying-checklist", values
    )
    if not cards:
        return Additions((listing,))
    page = Page(
        f"{game.id}/copy", "Work out a copy", "dice_masters/copy", values, also=("judge copy",), script="copy"
    )
    return Additions((listing, page), lambda render: [("copying", copying_table(database, game.id, guide))])


def copying_table(database: Database, game: str, guide: Checklist) -> Json:
    """Each card is a row of code, name and notes. A character's goes on into its profile, less the face."""
    words, known, rows, symbols = CopyWords(database, game), known_names(database, game), [], set()
    for current in (as_current(database, entry) for entry in database.entries_of(game, Kind.CARD)):
        row: list[object] = [current.card.code, current.entry.name, current.notes]
        if is_character(current, words):
            die, *profile = profile_of(current.card, words, known)
            unclear = "cop" in current.card.text and not words.kinds(current.card.text)
            row += (kind_wanted(current, words) if unclear else "", list(vars(die).values())[:-4], *profile)
        symbols.update(re.findall(r"\[[^\[\]]*\]", current.card.text))
        rows.append(row)
    cited = [*(row.cites for row in guide.rows), *(point.nearest for point in guide.open_points)]
    return {
        "cards": rows,
        "dieFields": [field.name for field in fields(Die)],
        "cardless": words.lists["cardless"],
        "checklist": guide.as_json(),
        "rulings": {ruling.id: ruling.name for ruling in database.entries(cited)},
        "symbols": {each: database.symbols(game).spell(each) for each in sorted(symbols)},
        "derived": steps.DERIVED,
        "taken": steps.TAKEN,
        "shown": list(steps.SHOWN.items()),
        "steps": steps.STEPS,
        "doubts": steps.DOUBTS,
        "notes": steps.NOTES,
        "notACharacter": steps.NOT_A_CHARACTER,
    }
