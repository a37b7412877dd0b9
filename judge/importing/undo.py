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
from judge.rulings.phone_file import utc_text
from judge.store.derived.merging import Game, merge_ahead, rulings_in
from judge.store.layers import Layer, game_layers, mark_undone, stored_layers
from judge.store.revisions import Lineage, distinct, says
from judge.store.writing import Transaction, rebuild_game, writing

_LISTS = ("titles", "added", "changed", "dropped", "removed", "conflicts", "rewordings", "rulings")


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
    with writing(path) as connection:
        stored = stored_layers(connection, cards=False)
        steps = [layer for layer in _steps(stored) if number in (None, layer.id)]
        if not steps:
            missing = "to take back" if number is None else f"or change {number} to take back"
            raise InputError(f"There is no import {missing}. `judge sources` lists the imports.")
        if (last := steps[-1]).written:
            return replace(_undo_change(connection, last, dry_run), dry_run=dry_run)
        of_backup = [
            each for each in steps if (each.backup, each.imported_at) == (last.backup, last.imported_at)
        ]
        layers = of_backup if last.backup else [last]
        done = _effect(connection, layers)
        if not dry_run:
            _mark(connection, layers, utc_text(now()))
    return replace(done, dry_run=dry_run, way_back="judge redo" if layers[1:] else f"judge redo {last.id}")


def redo(path: str, number: int | None = None) -> UndoReport:
    """Reverse the last undo, or bring back import `number`. An import returns to its old place."""
    with writing(path) as connection:
        stored = stored_layers(connection, cards=False)
        undone = [layer for layer in stored if layer.undone_at and number in (None, layer.id)]
        after, latest = max(((layer.undone_after, layer.undone_at) for layer in undone), default=(0, ""))
        if number is None and (done := _redo_change(connection, stored, after)):
            return done
        if not undone:
            which = "No import was" if number is None else f"Import {number} was not"
            raise InputError(
                f"{which} taken back, and no change to a ruling is left to redo. "
                "`judge ruling restore` brings back any text in a ruling's history."
            )
        layers = [layer for layer in undone if layer.undone_at == latest]
        done = _effect(connection, layers)
        _mark(connection, layers, None)
    return done


def _mark(connection: Transaction, layers: Sequence[Layer], moment: str | None) -> None:
    for layer in layers:
        mark_undone(connection, layer, moment)
    for game in dict.fromkeys(layer.pack.game for layer in layers):
        rebuild_game(connection, game)


def _effect(connection: Transaction, imports: Sequence[Layer]) -> UndoReport:
    """What these imports do together, in their places among the others."""
    numbers = tuple(layer.id or 0 for layer in imports)
    games = dict.fromkeys(layer.pack.game for layer in imports)
    *others, last = (_effect_in(connection, game, numbers) for game in games)
    joined: Json = {name: sum((getattr(each, name) for each in (*others, last)), ()) for name in _LISTS}
    name = imports[-1].backup if imports[1:] else imports[-1].name
    return replace(last, name=name, number=numbers[-1], numbers=numbers, **joined)


def _effect_in(connection: Transaction, game: str, numbers: Sequence[int]) -> UndoReport:
    layers = game_layers(connection, game, cards=True)
    without, with_them = (
        merge_ahead(game, [replace(each, undone_at=mark) if each.id in numbers else each for each in layers])
        for mark in ("undone", "")
    )
    last = [layer for layer in layers if layer.id in numbers][-1]
    return UndoReport(**vars(report(last, without, with_them)), rulings=_differing(without, with_them))


def _steps(layers: Sequence[Layer]) -> list[Layer]:
    """What can be taken back. An undo is no step."""
    written = [layer for layer in layers if layer.written and layer.pack.revisions]
    undone = {layer.pack.revisions[-1].undoes for layer in written}
    changes = {
        layer.id
        for layer in written
        if not (last := layer.pack.revisions[-1]).undoes and last.id not in undone
    }
    return [layer for layer in layers if (layer.id in changes if layer.written else not layer.undone_at)]


def _differing(before: Game, after: Game) -> tuple[str, ...]:
    return tuple(
        lineage.title
        for slug, lineage in after.rulings.items()
        if lineage.heads and _sayings(lineage) != _sayings(before.rulings[slug])
    )


def _sayings(lineage: Lineage) -> set[tuple[object, ...]]:
    return set(map(says, lineage.heads)) or {()}


def _undo_change(connection: Transaction, layer: Layer, dry_run: bool) -> UndoReport:
    change, game = layer.pack.revisions[-1], layer.pack.game
    slug, title = change.record.slug, change.record.name
    lineage = rulings_in(game, game_layers(connection, game))[slug]
    heads = [head for head in lineage.heads if says(head) == says(change)]
    if not heads:
        raise InputError(
            f'The ruling "{title}" was changed again after step {layer.id}, so nothing was taken back. '
            f"`judge ruling restore {slug} --revision REVISION` brings back any text in its history, "
            "and `judge undo NUMBER` takes back an import."
        )
    # Where the change settled a conflict, the conflict comes back.
    earlier = distinct(lineage.parents(change)) or [replace(change, removed=True)]
    if not dry_run:
        undos = [replace(repeated(each), undoes=change.id) for each in earlier[::-1]]
        store_revisions(connection, game, [lineage.after(heads, each) for each in undos])
    way_back = f"judge ruling restore {slug} --revision {change.short_id}"
    done = replace(_reported(layer, change, earlier[0]), text=earlier[0].record.text, way_back=way_back)
    return replace(done, conflicts=(f"{game}/ruling/{slug}",)) if earlier[1:] else done


def _redo_change(connection: Transaction, stored: Sequence[Layer], after: int) -> UndoReport | None:
    """Make again the last change undone since the step `after`, if its ruling is as the undo left it."""
    for layer, change in reversed(_open_undos(stored)):
        left, game = layer.pack.revisions[-1], layer.pack.game
        lineage = rulings_in(game, stored)[left.record.slug]
        if (layer.id or 0) > after and _sayings(lineage) == set(map(says, layer.pack.revisions)):
            store_revisions(connection, game, [lineage.after(lineage.heads, repeated(change, change.author))])
            return replace(_reported(layer, change, left), text=change.record.text)
    return None


def _open_undos(stored: Sequence[Layer]) -> list[tuple[Layer, Revision]]:
    """Each undo with the change that it took back, unless that was redone or the ruling changed anew."""
    changes: dict[str, Revision] = {}
    undos: list[tuple[Layer, Revision]] = []
    for layer in (layer for layer in stored if layer.written and layer.pack.revisions):
        last = layer.pack.revisions[-1]
        changes[last.id] = last
        own = [undo for undo in undos if undo[1].record.slug == last.record.slug]
        if last.undoes:
            undos.append((layer, changes[last.undoes]))
        elif own:
            closed = own[-1:] if says(own[-1][1]) == says(last) else own
            undos = [undo for undo in undos if undo not in closed]
    return undos


def _reported(layer: Layer, change: Revision, earlier: Revision) -> UndoReport:
    step = "removal" if change.removed else "addition" if earlier.removed else "edit"
    entry = (f"{layer.pack.game}/ruling/{change.record.slug}",)
    return UndoReport(
        name=change.record.name,
        game=layer.pack.game,
        added=entry if step == "addition" else (),
        changed=entry if step == "edit" else (),
        removed=entry if step == "removal" else (),
        has_effect=True,
        number=layer.id,
        step=step,
        rulings=(change.record.name,),
    )
