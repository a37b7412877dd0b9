"""The site's copying pages: the checklist, and a page that works out one copy from the table made here."""

import re
from collections import defaultdict
from dataclasses import fields

from judge.games.dice_masters.copying import steps
from judge.games.dice_masters.copying.cards import CopyProfile, Die, as_current, is_character, profile_of
from judge.games.dice_masters.copying.guide import Guide
from judge.model import Json, Kind, Link
from judge.publish.site.additions import Additions, Page, SiteGame
from judge.store.cards import card_rows


def copying_pages(game: SiteGame) -> Additions:
    """Without the card list there is only the checklist."""
    if not game.database.setting(game.id, "copying"):
        return Additions()
    guide, differing = Guide(game.database, game.id), defaultdict(list)
    cards = card_rows(game.database, game.id) if guide.reads_cards else []
    for entry in game.database.entries(card.id for card in cards if guide.kinds(card.text)):
        text = guide.divided(entry.text).ability_text
        for each in guide.differences(text):
            if guide.kinds(text).keys() & each.kinds:
                differing[each.id].append(Link(entry.id, entry.name, "card", "community"))
    values = {"guide": guide, "differing": differing}
    listing = Page(
        f"{game.id}/copying-checklist", "Copying checklist", "dice_masters/copying-checklist", values
    )
    if not cards:
        return Additions((listing,))
    page = Page(
        f"{game.id}/copy", "Work out a copy", "dice_masters/copy", values, also=("judge copy",), script="copy"
    )
    return Additions((listing, page), lambda render: [("copying", copying_table(guide))])


def copying_table(guide: Guide) -> Json:
    """Cards and their dice are rows, to keep it small. Only a character's row goes on into its profile."""
    database, rows, symbols = guide.database, [], set()
    for entry in database.entries_of(guide.game, Kind.CARD):
        current = as_current(database, entry)
        row: list[object] = [entry.code, entry.name, current.notes]
        if is_character(current.card, guide):
            die, *rest = profile_of(current.card, guide)
            row += (list(vars(die).values())[:-4], *rest)
        symbols.update(re.findall(r"\[[^\[\]]*\]", current.card.text))
        rows.append(row)
    return {
        "cards": rows,
        "cardFields": ("code", "fullName", "notes", *CopyProfile._fields),
        "dieFields": [field.name for field in fields(Die)],
        "cardless": guide.lists["cardless"],
        "checklist": guide.checklist.as_json(),
        "rulings": {ruling.id: ruling.name for ruling in database.entries(guide.checklist.cited())},
        "symbols": {each: database.symbols(guide.game).spell(each) for each in sorted(symbols)},
        "derived": steps.DERIVED,
        "taken": list(steps.TAKEN.items()),
        "shown": list(steps.SHOWN.items()),
        "steps": steps.STEPS,
        "doubts": steps.DOUBTS,
        "notes": steps.NOTES,
    }
