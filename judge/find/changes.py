"""How the rules moved: what each source added, changed or dropped."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from judge.errors import InputError
from judge.find.history import diff_as_json, last_edition, oldest_first
from judge.find.rulings import as_wording, is_own_ruling, lineages_of
from judge.model import Entry, Json, Kind, Source, Wording, kind_order
from judge.packs.settings import is_date
from judge.store.database import Database
from judge.store.revisions import Lineage, says
from judge.text.renumbering import says_the_same
from judge.text.symbols import Symbols

ADDED, CHANGED, DROPPED, REISSUED, RENUMBERED = "added", "changed", "dropped", "reissued", "renumbered"

# For each edition of a rulebook, the id of the rule that has each number.
_Numbers = dict[Source, dict[str, str]]


@dataclass(frozen=True)
class Change:
    """What `source` did to an entry: `what` is `added`, `changed`, `dropped` or only `renumbered`.

    `wording` is the new text, and None for a dropped entry. `older` is the text that gave way.
    `is_news` is false where a source is only the earliest held for a rule, which may be much older, and
    for a rule that only moved.
    """

    entry: Entry
    what: str
    source: Source
    wording: Wording | None = None
    older: Wording | None = None
    is_news: bool = True

    @property
    def move(self) -> tuple[str, str] | None:
        """The older number and the newer, where they differ."""
        old, new = (wording.number if wording else None for wording in (self.older, self.wording))
        return (old, new) if old and new and old != new else None

    @property
    def name(self) -> str:
        """The entry's name, with the number that the rule had in that edition."""
        number, now = (self.wording or self.entry.wordings[0]).number, self.entry.number
        if not (number and now) or number == now:
            return self.entry.name
        return f"{number}{self.entry.name.removeprefix(now)}, now {now}"

    @property
    def compared(self) -> tuple[str, str] | None:
        """The older and newer text, where a diff of the two would show only the publisher's changes."""
        old, new = self.older, self.wording
        if old and new and old.exact and new.exact and new in self.entry.wordings and self.what != RENUMBERED:
            return old.text, new.text
        return None

    def as_json(self, symbols: Symbols) -> Json:
        return {
            "id": self.entry.id,
            "kind": self.entry.kind,
            "name": self.entry.name,
            "change": self.what,
            "news": self.is_news,
            "number": self.wording.number if self.wording else None,
            "old_number": self.older.number if self.older else None,
            "source": self.source.as_json(),
            "wording": self.wording.as_json() if self.wording else None,
            "older": self.older.as_json() if self.older else None,
            "diff": diff_as_json(self.compared, symbols),
        }


@dataclass(frozen=True)
class ChangeList:
    """All `changes` from `since` on, newest first. The `uncompared` may or may not be changes.

    `coming` has the entries that a source dated after today will change.
    """

    since: str | None
    changes: tuple[Change, ...]
    uncompared: tuple[Change, ...]
    symbols: Symbols
    coming: tuple[Entry, ...] = ()
    status: str = "found"

    @property
    def changed(self) -> tuple[Change, ...]:
        """The changes of rule: what was reworded or dropped."""
        return tuple(change for change in self.changes if change.what in (CHANGED, DROPPED))

    @property
    def added(self) -> tuple[Change, ...]:
        """New rulings and errata, and what a later edition has that an earlier one lacked."""
        return tuple(change for change in self.changes if change.what == ADDED and change.is_news)

    @property
    def recorded(self) -> tuple[Change, ...]:
        return tuple(change for change in self.changes if change.what == ADDED and not change.is_news)

    @property
    def renumbered(self) -> tuple[Change, ...]:
        return tuple(change for change in self.changes if change.what == RENUMBERED)

    def as_json(self) -> Json:
        listed = [change.as_json(self.symbols) for change in self.changes]
        uncompared = [change.entry.id for change in self.uncompared]
        lists = {"changes": listed, "uncompared": uncompared, "coming": [entry.id for entry in self.coming]}
        return {"status": self.status, "since": self.since, **lists}


def briefing(
    database: Database, game: str, since: str | None = None, *, retracted: bool = False
) -> ChangeList:
    """What sources dated `since` or later did. A card list without a date is left out.

    What a house ruling used to say is given only with `retracted`, which is not for anything published.
    """
    if since is not None and not is_date(since):
        raise InputError(f'"{since}" is not a date. Write it as 2023-08-01, 2023-08 or 2023.')
    found = [change for change in _dated(database, game) if _is_since(change.source.date, since)]
    if not retracted:
        found = [_less_retracted(change) for change in found if not _is_retracted(change.wording)]
    sure = tuple(change for change in found if change.what != REISSUED)
    unsure = tuple(change for change in found if change.what == REISSUED)
    entries = database.entries_of(game) if database.setting(game, "coming") else ()
    return ChangeList(since, sure, unsure, database.symbols(game), tuple(e for e in entries if e.coming))


def _is_retracted(wording: Wording | None) -> bool:
    return bool(wording and wording.superseded and wording.source.authority == "house")


def _less_retracted(change: Change) -> Change:
    was_own = is_own_ruling(change.entry) or _is_retracted(change.older)
    return replace(change, older=None) if was_own else change


def _dated(database: Database, game: str) -> list[Change]:
    entries = {entry.id: entry for entry in (*database.entries_of(game), *database.reworded_cards(game))}
    lineages = lineages_of(database, game) if any(map(is_own_ruling, entries.values())) else {}
    numbers: _Numbers = defaultdict(dict)
    for entry in entries.values():
        for wording in entry.wordings:
            numbers[wording.source].setdefault((wording.number or "").lower(), entry.id)
    first_dates = {each.id: each.date for each in sorted(numbers, key=lambda s: s.date or "", reverse=True)}
    found = []
    for entry in sorted(entries.values(), key=lambda entry: kind_order(entry.kind)):
        made = (*(_edit(entry, lineages) or _own_changes(entry, numbers)), *_overturned(entry, entries))
        found += [replace(change, is_news=_is_news(change, first_dates)) for change in made]
    return sorted(found, key=lambda change: (change.source.date or "", change.source.title), reverse=True)


def _is_news(change: Change, first_dates: dict[str, str | None]) -> bool:
    """A ruling is made on its date. A rule is known to be new only where an earlier edition lacks it."""
    if change.what != ADDED:
        return change.what != RENUMBERED
    if change.entry.kind in (Kind.RULING, Kind.ERRATUM):
        return True
    return change.source.authority == "house" or change.source.date != first_dates[change.source.id]


def _edit(entry: Entry, lineages: dict[str, Lineage]) -> list[Change]:
    """The latest edit of a judge's ruling, against the last text that differed and led to it."""
    lineage = lineages.get(entry.slug) if is_own_ruling(entry) else None
    line = lineage.line_of(lineage.shown) if lineage and lineage.revised and lineage.shown else []
    if not line or says(line[0]) == says(line[-1]):
        return []
    older = next((each for each in reversed(line) if each.record.text != line[-1].record.text), line[0])
    return [Change(entry, CHANGED, entry.source, entry.wordings[0], as_wording(older))]


def _is_since(date: str | None, since: str | None) -> bool:
    """A source dated only `2024` may be from any day of that year."""
    return not since or (date is not None and date >= since[: len(date)])


def _own_changes(entry: Entry, numbers: _Numbers) -> Iterator[Change]:
    first, *later = wordings = oldest_first(entry)
    yield Change(entry, ADDED, first.source, first)
    bundled = {wording.source.id for wording in entry.wordings if not wording.imported}
    for index, wording in enumerate(later, 1):
        earlier = wordings[:index]
        older = last_edition(wording, earlier) or min(reversed(earlier), key=lambda each: each.source.rank)
        if what := _effect(older, wording, wording.source.id in bundled, numbers):
            yield Change(entry, what, wording.source, wording, None if what == ADDED else older)
    if entry.dropped:
        yield Change(entry, DROPPED, entry.dropped, older=entry.wordings[0])


def _effect(older: Wording, newer: Wording, bundled: bool, numbers: _Numbers) -> str | None:
    """Two `bundled` sources word one rule in two ways, unless their pack says that one is superseded."""
    is_an_edition = older.source.id == newer.source.id
    if is_an_edition and newer.source.is_document:
        if not says_the_same(older.text, newer.text, numbers[older.source], numbers[newer.source]):
            return CHANGED
        return RENUMBERED if older.number != newer.number else None
    if older.text.split() == newer.text.split():
        return None
    if is_an_edition:
        return CHANGED if older.exact == newer.exact else REISSUED
    takes_over = newer.source.can_overturn(older.source)
    if bundled:
        by_another = older.superseded and f" {older.source.title}, " not in older.superseded
        return CHANGED if takes_over and by_another else None
    return CHANGED if takes_over else ADDED


def _overturned(entry: Entry, entries: dict[str, Entry]) -> Iterator[Change]:
    """The change that another entry's ruling made to this one."""
    if entry.wordings[0].superseded:
        rulings = [entries[link.id] for link in entry.backlinks if link.relation == "supersedes"]
        for new in (ruling.wordings[0] for ruling in rulings):
            if new.source.rank <= entry.source.rank:
                yield Change(entry, CHANGED, new.source, new, entry.wordings[0])
