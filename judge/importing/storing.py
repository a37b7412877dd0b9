"""Taking packs in, in one transaction, and refusing what needs the user's word."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from judge.errors import InputError, PackError
from judge.importing.kept import insisted, with_kept
from judge.importing.placing import place
from judge.importing.reports import ImportReport, differs, ids_in, report
from judge.model import DOCUMENT, Kind
from judge.packs.records import CHOSEN_GAME, FORCED, WITH_HISTORY, Pack
from judge.store.checks import lost_questions, newly_superseded
from judge.store.derived.building import BuiltGame, build
from judge.store.derived.drafts import Game
from judge.store.derived.merging import merge_ahead
from judge.store.derived.naming import is_unjoined
from judge.store.layers import (
    Layer,
    Transaction,
    add_layer,
    bundled_layers,
    game_layers,
    less_outdated,
    local_time,
    stored_layers,
    without_overlap,
)
from judge.store.writing import rebuild_game, store_default_game, writing
from judge.text.counting import plural
from judge.text.plain import cut_list
from judge.text.spelling import did_you_mean

__all__ = ["ImportReport", "import_packs", "try_packs"]

_MOST_NAMES = 20
# How the sources of documents and tables begin. Unlike a pack, such a file does not state its game.
_OF_ANY_GAME = (DOCUMENT, "keywords-", "errata-", "rulings-")


class Trial(NamedTuple):
    """What packs would do: a report for each, the layers to store by position, and the games with them."""

    reports: list[ImportReport]
    layers: dict[int, Layer]
    games: dict[str, BuiltGame]


def import_packs(
    path: str,
    packs: Sequence[tuple[str, Pack]],
    dry_run: bool = False,
    force: bool = False,
    game_named: bool = True,
    step: tuple[str, str] = ("", ""),
) -> list[ImportReport]:
    """Take in all of `packs`, or none if one is refused. One that would change nothing is not stored.

    Imports that are given the same `step`, a name and a `local_time`, are taken back together.
    """
    with writing(path) as transaction:
        reports, new, games = try_packs(_layers_for(transaction, packs), packs, force, game_named)
        for index, layer in new.items():
            # A backup holds what the user agreed to before.
            if not (force or layer.pack.is_backup or layer.pack.downloaded):
                _refuse_overrides(reports[index])
        for game in games.values():
            last = max(index for index, layer in new.items() if layer.pack.game == game.id)
            questions, superseded = lost_questions(transaction, game), newly_superseded(transaction, game)
            reports[last] = replace(reports[last], lost_questions=questions, superseded=superseded)
        if dry_run:
            return reports
        for _, pack in packs:
            if pack.is_backup and CHOSEN_GAME in pack.settings:
                store_default_game(transaction, pack.settings[CHOSEN_GAME], unless_chosen=True)
        now = step[1] or local_time()
        for index, layer in new.items():
            number = add_layer(transaction, replace(layer, imported_at=now, backup=step[0] or layer.backup))
            reports[index] = replace(reports[index], number=number)
        for game in games.values():
            rebuild_game(transaction, game.id, game)
    return reports


def try_packs(
    held: list[Layer], packs: Sequence[tuple[str, Pack]], force: bool = False, game_named: bool = True
) -> Trial:
    """Nothing is written. Faults are raised all together."""
    reports, new = _stacked(held, packs, force, game_named)
    layers = [*held, *new.values()]
    games = {game: build(game, layers) for game in dict.fromkeys(each.pack.game for each in new.values())}
    faults = [fault for _, pack in packs for fault in (*pack.faults, *_misspelled_game(pack, layers))]
    for index, layer in new.items():
        game = games[layer.pack.game]
        dangling = [fault for owner, fault in game.faults if owner is layer]
        if _is_hand_written(layer.pack):
            faults += dangling
        warnings = (*_unjoined(layer.pack, game), *reports[index].warnings, *dangling)
        reports[index] = replace(reports[index], warnings=warnings)
    if faults:
        raise PackError(list(dict.fromkeys(faults)))
    return Trial(reports, new, games)


def _stacked(
    held: list[Layer], packs: Sequence[tuple[str, Pack]], force: bool, game_named: bool
) -> tuple[list[ImportReport], dict[int, Layer]]:
    """Each pack on top of those before it: its report, and its layer if it has any effect."""
    start = {game: merge_ahead(game, held) for game in dict.fromkeys(pack.game for _, pack in packs)}
    merged, unmatched = dict(start), [layer for layer in less_outdated(held) if not layer.undone_at]
    offered: list[Layer] = []
    reports: list[ImportReport] = []
    new: dict[int, Layer] = {}
    for index, (name, read) in enumerate(packs):
        before = after = merged[read.game]
        pack, layers = place(name, read, before, force), [*held, *new.values()]
        layer = _layer(name, insisted(pack, before) if force else pack)
        layer = without_overlap(layer, layers, before.revisions)
        if force or not _is_restored_already(pack, unmatched):
            after = merge_ahead(pack.game, [*layers, layer])
        if not game_named:
            _require_named_game(name, pack, before, after)
        offered.append(Layer(name, pack))
        reports.append(report(offered[-1], before, after))
        if reports[-1].has_effect:
            new[index], merged[pack.game] = layer, after
    if new and not any(differs(start[game], merged[game]) for game in start):
        # Two copies of one document, given again, end where they began.
        reports = [report(layer, start[layer.pack.game], start[layer.pack.game]) for layer in offered]
        new, merged = {}, start
    later: set[str] = set()
    for index, layer in reversed(list(enumerate(offered))):
        reports[index] = with_kept(reports[index], layer.pack, merged[layer.pack.game], held, later)
        later.update(ids_in(layer.pack))
    return reports, new


def _unjoined(pack: Pack, game: BuiltGame) -> Iterator[str]:
    """Warns of the errata and card rulings left without their card: the pack's, or for a card list, all."""
    own, has_cards = set(ids_in(pack)), any(entry.is_card for entry in game.entries)
    concerned = (entry for entry in game.entries if has_cards and (pack.cards or entry.id in own))
    imported = [entry for entry in concerned if entry.wordings[0].imported]
    for kind, many in ((Kind.ERRATUM, "errata"), (Kind.RULING, "rulings")):
        if entries := [entry for entry in imported if entry.kind == kind and is_unjoined(entry, game.links)]:
            names = list(dict.fromkeys(name for entry in entries for name in entry.cards or [entry.name]))
            counted = f"{plural(len(entries), kind, many)}: {cut_list(names, _MOST_NAMES)}"
            yield f"The card list has no card for {counted}. Each is kept, and is found by that name."


def _require_named_game(name: str, pack: Pack, before: Game, after: Game) -> None:
    """Two games share many a word, so the default game is no evidence of whose rulebook this is."""
    if "exported" in pack.settings or "sources" in pack.settings:
        return
    own = {source.id for source in pack.sources if source.id.startswith(_OF_ANY_GAME)}
    replaced = [
        draft.name
        for entry, draft in before.drafts.items()
        if entry in after.drafts
        and after.drafts[entry].wordings[0].source.id in own
        and draft.wordings[0].source.id not in own
    ]
    if replaced:
        raise InputError(
            f"{name} would replace what {before.settings['game'].get('title', before.id)} holds for: "
            f"{cut_list(replaced, _MOST_NAMES)}. Nothing was changed. If it is for that game, add "
            f"--game {before.id}. If it is for another, give that game's name with --game."
        )


def _refuse_overrides(report: ImportReport) -> None:
    if report.overrides:
        changes = "".join(f"\n  {change}" for change in report.overrides)
        raise InputError(
            f"{report.name} would change held formats, bans or sources, or remove a game:{changes}\n"
            "Nothing was changed. To take it all the same, add --force. "
            "With --dry-run too, that only shows all it would do."
        )


def _layers_for(transaction: Transaction, packs: Sequence[tuple[str, Pack]]) -> list[Layer]:
    """Those of the packs' games. An unknown game may be a misspelling of any other, and so needs them all."""
    games = dict.fromkeys(pack.game for _, pack in packs)
    own = {game: game_layers(transaction, game, cards=True) for game in games}
    if any(_is_hand_written(pack) and not pack.defines_game and not own[pack.game] for _, pack in packs):
        return bundled_layers() + stored_layers(transaction)
    return [layer for layers in own.values() for layer in layers]


def _is_hand_written(pack: Pack) -> bool:
    """A document or an export may name an entry that is not held here, and its reader cannot mend that."""
    return "game" in pack.settings and not pack.settings.get("exported")


def _layer(name: str, pack: Pack) -> Layer:
    """An export of several packs has each in a numbered folder."""
    folder, own = os.path.split(name)
    is_one_of_several = pack.settings.get("exported") and re.fullmatch(rf"\d+-{re.escape(pack.game)}", own)
    backup = (folder or ".") if is_one_of_several else ""
    is_followed = "://" in name and pack.settings.get(WITH_HISTORY) is False
    return Layer(name, pack, backup=backup, address=(backup or name) if is_followed else "")


def _is_restored_already(pack: Pack, unmatched: list[Layer]) -> bool:
    """Whether this is a backup's copy of an import that is held, and so no newer for coming again.

    The import is then taken off `unmatched`, since a backup may hold one document twice.
    """
    if not pack.settings.get("exported") or pack.revisions:
        return False
    for index, layer in enumerate(unmatched):
        if layer.pack.game == pack.game and _contents(layer.pack) == _contents(pack):
            del unmatched[index]
            return True
    return False


def _contents(pack: Pack) -> tuple[object, ...]:
    return pack.complete, pack.records, pack.cards, pack.sources, pack.tables, pack.settings.get(FORCED)


def _misspelled_game(pack: Pack, layers: Sequence[Layer]) -> list[str]:
    """A pack that adds to a game would otherwise start a new one, where nobody would look for it."""
    titled = {layer.pack.game for layer in layers if layer.pack.defines_game and not layer.undone_at}
    hint = did_you_mean(pack.game, titled) if _is_hand_written(pack) and pack.game not in titled else ""
    fault = f'{pack.places.of("game", "id")}: there is no game "{pack.game}".{hint} A new game needs a title.'
    return [fault] if hint else []
