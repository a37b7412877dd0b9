"""An entry's wordings by date, and a ruling's revisions."""

from collections.abc import Sequence
from dataclasses import dataclass

from judge.find.rulings import as_wording, find_removed, is_own_ruling, lineages_of
from judge.model import Entry, Json, Result, Wording
from judge.packs.records import Revision
from judge.store.database import Database
from judge.store.revisions import Lineage, differences, distinct
from judge.text.diff import word_diff
from judge.text.symbols import Symbols

IN_FORCE, IN_CONFLICT, REPLACED, SET_ASIDE = "in force", "in conflict", "replaced", "set aside"


@dataclass(frozen=True)
class Version:
    """One wording in an entry's history. `older` is the wording that it is compared with.

    Of a ruling it is one `revision`. Its `action` is `written`, `edited`, `settled`, `removed`, `restored` or
    `undone`, and `fields` has what else changed: each field with its old and new value. Its `state` is
    `set aside` where its import was taken back or its pack has other words now.
    """

    wording: Wording
    older: Wording | None
    revision: Revision | None = None
    action: str | None = None
    state: str | None = None
    fields: tuple[tuple[str, str, str], ...] = ()

    def as_json(self, symbols: Symbols) -> Json:
        fields = self.wording.as_json() | {
            "diff": diff_as_json((self.older.text, self.wording.text) if self.older else None, symbols),
            "compared_with": self.older.source.as_json() if self.older else None,
        }
        if not (revision := self.revision):
            return fields
        return fields | {
            "revision": revision.id,
            "parents": list(revision.parents),
            "time": revision.time or None,
            "author": revision.author,
            "action": self.action,
            "state": self.state,
            "title": revision.record.name,
            "event": revision.record.event,
            "removed": revision.removed,
        }


@dataclass(frozen=True)
class History:
    """What a name found, and the versions of its first result, newest first."""

    result: Result
    versions: tuple[Version, ...]
    symbols: Symbols

    @property
    def status(self) -> str:
        return self.result.status

    def as_json(self) -> Json:
        return self.result.as_json() | {"history": [each.as_json(self.symbols) for each in self.versions]}


def history(database: Database, game: str, name: str, result: Result) -> History:
    """`result` is what a look-up of `name` found. Where that is unsure, a removed ruling goes first."""
    if (result.status != "found" or result.guess) and (removed := find_removed(database, game, name)):
        result = Result("found", (removed,))
    if result.status != "found":
        return History(result, (), database.symbols(game))
    entry = result.results[0]
    lineage = lineages_of(database, entry.game).get(entry.slug) if is_own_ruling(entry) else None
    # A pack's editions already show as its wordings.
    if lineage and (lineage.revised or not lineage.shown or len(lineage.known) != len(entry.wordings)):
        return History(result, _revisions(lineage), database.symbols(entry.game))
    return History(result, _versions(entry), database.symbols(entry.game))


def diff_as_json(texts: tuple[str, str] | None, symbols: Symbols) -> list[Json] | None:
    return [run._asdict() for run in word_diff(*texts, symbols)] if texts else None


def _revisions(lineage: Lineage) -> tuple[Version, ...]:
    """A ruling's revisions, newest first, less those whose words another judge's export left out.

    One without parents here is compared with the one before it in time.
    """
    states = dict.fromkeys((each.id for each in lineage.counted), REPLACED)
    states |= dict.fromkeys((each.id for each in lineage.rivals), IN_CONFLICT)
    states |= dict.fromkeys((each.id for each in lineage.heads[:1]), IN_FORCE)
    ordered, found = [each for each in lineage.oldest_first() if each.has_words or each.removed], []
    for index, revision in enumerate(ordered):
        earlier = distinct(lineage.parents(revision)) or ordered[:index][-1:]
        worded = (each for each in (*earlier, *ordered[:index][::-1]) if each.has_words)
        older = None if revision.removed else next(worded, None)
        fields = tuple(differences(older, revision)) if older else ()
        wording, compared = as_wording(revision), as_wording(older) if older else None
        state = states.get(revision.id, SET_ASIDE)
        found.append(Version(wording, compared, revision, _action(revision, earlier), state, fields))
    return tuple(reversed(found))


def _action(revision: Revision, earlier: Sequence[Revision]) -> str:
    if revision.removed:
        return "removed"
    if revision.undoes:
        return "undone"
    if not earlier:
        return "written"
    return "settled" if earlier[1:] else "restored" if earlier[0].removed else "edited"


def _versions(entry: Entry) -> tuple[Version, ...]:
    """An entry's wordings, newest first."""
    wordings = oldest_first(entry)
    found = []
    for index, wording in enumerate(wordings):
        exact = [older for older in wordings[:index] if older.exact and wording.exact]
        peers = [older for older in exact if older.source.authority == wording.source.authority]
        found.append(Version(wording, last_edition(wording, peers) or (peers[-1] if peers else None)))
    return tuple(reversed(found))


def oldest_first(entry: Entry) -> list[Wording]:
    """The wordings by date. A restatement of a text that is held exactly is no version of its own."""
    exact = {(wording.source.id, wording.source.date) for wording in entry.wordings if wording.exact}
    kept = [w for w in reversed(entry.wordings) if w.exact or (w.source.id, w.source.date) not in exact]
    return sorted(kept, key=lambda wording: wording.source.date or "")


def last_edition(wording: Wording, earlier: Sequence[Wording]) -> Wording | None:
    return next((older for older in reversed(earlier) if older.source.id == wording.source.id), None)
