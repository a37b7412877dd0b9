"""Taking back an import or a change to a ruling, and bringing it back. Nothing is deleted.

An import is only marked as undone, which concerns this database alone. A change to a ruling may have reached
other judges, so it is taken back by a further revision, which reaches them too.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from judge.errors import InputError
from judge.importing.reports import ImportReport, report
from judge.model import Json
from judge.packs.records import Revision
from judge.rulings.changing import now, repeated, store_revisions
from judge.store.derived.merging import merge_ahead, rulings_in
from judge.store.layers import Layer, Transaction, game_layers, mark_undone, stored_layers
from judge.store.revisions import distinct, sayings, says
from judge.store.writing import rebuild_game, writing

_LISTS = ("titles", "added", "changed", "dropped", "removed", "conflicts", "rewordings", "rulings")
_LIST_OF_STEP = {"addition": "added", "edit": "changed", "removal": "removed"}


@dataclass(frozen=True)
class UndoReport(ImportReport):
    """What step `number` had done. `step` is `import`, `addition`, `edit` or `removal`.

    `rulings` has the titles of the rulings that go or change with it, and `text` is what one ruling goes
    back to. `way_back` is the command that reverses the undo. `numbers` has every import of the step, since
    a backup may be several.
    """

    step: str = "import"
    rulings: tuple[str, ...] = ()
    text: str = ""
    way_back: str = ""
    dry_run: bool = False
    numbers: tuple[int, ...] = ()


def undo(path: str, number: int | None = None, dry_run: bool = False) -> UndoReport:
    """Take back step `number`, or the latest. As the latest, a backup's packs are one step."""
    with writing(path) as transaction:
        stored = stored_layers(transaction, cards=False)
        steps = [layer for layer in _steps(stored) if number in (None, layer.id)]
        if not steps:
            missing = "to take back" if number is None else f"or change {number} to take back"
            raise InputError(f"There is no import {missing}. `judge sources` lists the imports.")
        if (last := steps[-1]).written:
            return _undo_change(transaction, stored, last, dry_run)
        of_backup = [each for each in steps if last.backup and each.backup == last.backup]
        imports = [each for each in of_backup if each.imported_at == last.imported_at] or [last]
        done = _effect(transaction, imports)
        if not dry_run:
            _mark(transaction, imports, now().isoformat())
    return replace(done, dry_run=dry_run, way_back="judge redo" if imports[1:] else f"judge redo {last.id}")


def redo(path: str, number: int | None = None) -> UndoReport:
    """Reverse the last undo, or bring back import `number`. An import returns to its old place."""
    with writing(path) as transaction:
        stored = stored_layers(transaction, cards=False)
        undone = [layer for layer in stored if layer.undone_at and number in (None, layer.id)]
        after, latest = max(((layer.undone_after, layer.undone_at) for layer in undone), default=(0, ""))
        if number is None and (done := _redo_change(transaction, stored, after)):
            return done
        if not undone:
            which = "No import was" if number is None else f"Import {number} was not"
            raise InputError(
                f"{which} taken back, and no change to a ruling is left to redo. "
                "`judge ruling restore` brings back any text in a ruling's history."
            )
        imports = [layer for layer in undone if layer.undone_at == latest]
        _mark(transaction, imports, None)
        return _effect(transaction, imports)


def _steps(layers: Sequence[Layer]) -> list[Layer]:
    """What can be taken back. An undo is no step."""
    changes = {each.id: each.pack.revisions[-1] for each in layers if each.written and each.pack.revisions}
    undone = {change.undoes for change in changes.values()}
    standing = {number for number, change in changes.items() if not change.undoes and change.id not in undone}
    return [layer for layer in layers if layer.id in standing or not (layer.written or layer.undone_at)]


def _mark(transaction: Transaction, imports: Sequence[Layer], moment: str | None) -> None:
    for layer in imports:
        mark_undone(transaction, layer, moment)
    for game in dict.fromkeys(layer.pack.game for layer in imports):
        rebuild_game(transaction, game)


def _effect(transaction: Transaction, imports: Sequence[Layer]) -> UndoReport:
    """What these imports, which are in force, do together, in their places among the others."""
    numbers = tuple(layer.id or 0 for layer in imports)
    reports = []
    for game in dict.fromkeys(layer.pack.game for layer in imports):
        layers = game_layers(transaction, game, cards=True)
        without = [replace(each, undone_at="now") if each.id in numbers else each for each in layers]
        before, after = merge_ahead(game, without), merge_ahead(game, layers)
        rulings = tuple(
            ruling.title
            for slug, ruling in after.rulings.items()
            if sayings(ruling.heads) != sayings(before.rulings[slug].heads)
        )
        last = [layer for layer in layers if layer.id in numbers][-1]
        reports.append(UndoReport(**vars(report(last, before, after)), rulings=rulings))
    joined: Json = {name: sum((getattr(each, name) for each in reports), ()) for name in _LISTS}
    name = imports[-1].backup if imports[1:] else imports[-1].name
    return replace(reports[-1], name=name, number=numbers[-1], numbers=numbers, **joined)


def _undo_change(transaction: Transaction, stored: list[Layer], layer: Layer, dry_run: bool) -> UndoReport:
    change, game = layer.pack.revisions[-1], layer.pack.game
    slug = change.record.slug
    lineage, restore = rulings_in(game, stored)[slug], f"judge ruling restore {slug} --revision"
    heads = [head for head in lineage.heads if says(head) == says(change)]
    if not heads:
        raise InputError(
            f'The ruling "{change.record.name}" was changed again after step {layer.id}, so nothing was '
            f"taken back. `{restore} REVISION` brings back any text in its history."
        )
    # Where the change settled a conflict, the conflict comes back.
    earlier = distinct(lineage.parents(change)) or [replace(change, removed=True)]
    if not dry_run:
        undos = [replace(repeated(each), undoes=change.id) for each in earlier[::-1]]
        store_revisions(transaction, game, [lineage.after(heads, each) for each in undos])
    done = _reported(layer, change, earlier[0])
    conflicts = (f"{game}/ruling/{slug}",) if earlier[1:] else ()
    return replace(done, dry_run=dry_run, conflicts=conflicts, way_back=f"{restore} {change.short_id}")


def _redo_change(transaction: Transaction, stored: list[Layer], after: int) -> UndoReport | None:
    """Make again the last change undone since the step `after`, if its ruling is as the undo left it."""
    for layer, change in reversed(_open_undos(stored)):
        game, left = layer.pack.game, layer.pack.revisions
        lineage = rulings_in(game, stored)[change.record.slug]
        if (layer.id or 0) > after and sayings(lineage.heads) == sayings(left):
            again = lineage.after(lineage.heads, repeated(change, change.author))
            store_revisions(transaction, game, [again])
            return replace(_reported(layer, change, left[-1]), text=change.record.text)
    return None


def _open_undos(stored: list[Layer]) -> list[tuple[Layer, Revision]]:
    """Each undo with the change that it took back, unless that was redone or the ruling changed anew."""
    changes: dict[str, Revision] = {}
    undos: list[tuple[Layer, Revision]] = []
    for layer in (layer for layer in stored if layer.written and layer.pack.revisions):
        last = layer.pack.revisions[-1]
        changes[last.id] = last
        if last.undoes:
            undos.append((layer, changes[last.undoes]))
        elif own := [undo for undo in undos if undo[1].record.slug == last.record.slug]:
            closed = own[-1:] if says(own[-1][1]) == says(last) else own
            undos = [undo for undo in undos if undo not in closed]
    return undos


def _reported(layer: Layer, change: Revision, earlier: Revision) -> UndoReport:
    step = "removal" if change.removed else "addition" if earlier.removed else "edit"
    title, game = change.record.name, layer.pack.game
    listed: Json = {_LIST_OF_STEP[step]: (f"{game}/{change.record.reference}",)}
    done = UndoReport(title, game, has_effect=True, number=layer.id, **listed)
    return replace(done, step=step, rulings=(title,), text=earlier.record.text)
