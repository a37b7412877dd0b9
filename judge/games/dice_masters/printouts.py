"""What Dice Masters adds to its printed reference: the copying checklist."""

from judge.games.dice_masters.copying.guide import Guide
from judge.publish.pages import Reference
from judge.publish.print.booklet import Chapter, Item, Part, Pointer, Table, cell
from judge.store.database import Database


def _checklist(database: Database, held: Reference) -> list[Chapter]:
    if not database.setting(held.game, "copying"):
        return []
    guide = Guide(database, held.game).checklist
    rows = [list(map(cell, ["Is it copied?", *(kind.title for kind in guide.kinds), "See"]))]
    for row in guide.rows:
        answers = (cell(row.answers[kind.id], strong=row.is_copied(kind)) for kind in guide.kinds)
        rows.append([cell(row.subject), *answers, Part("text", pointers=[Pointer("", row.cites)])])
    items = [Item("What the guide does not decide", rank=1)]
    for point in guide.open_points:
        ruling = held.articles.get(point.nearest)
        nearest = [Part("source", "Nearest:", pointers=[Pointer(ruling.title, ruling.id)])] if ruling else []
        items.append(Item("", [Part("note", text=point.question), *nearest]))
    lede = "Find the column for what the card says that it copies. This table is our summary of the guide."
    return [
        Chapter("Copying checklist", items, lede=lede, table=Table((8, *[5] * len(guide.kinds), 2), rows))
    ]


OFFERED = {"copying": _checklist}
