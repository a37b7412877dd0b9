"""Which of a game's entries are printed: all, those that `--only` names, or those that changed."""

from collections.abc import Callable, Iterator, Sequence

from judge.errors import InputError
from judge.find.changes import RENUMBERED, Change, briefing
from judge.find.numbered import look_up_number
from judge.find.topics import topics_named
from judge.model import Entry, Kind
from judge.publish.reference import section_of, section_title
from judge.store.database import Database
from judge.store.inventory import CatalogueLine, catalogue
from judge.text.names import fold, singular
from judge.text.spelling import did_you_mean


class Selection:
    """The `chosen` lines of a game's catalogue. Each of `only` is a kind, topic, heading, number or name.

    With a date in `since`, `changes` has what befell them since then. One that only moved is not chosen.
    """

    def __init__(self, database: Database, game: str, only: Sequence[str], since: str | None) -> None:
        self.database, self.game, self.since = database, game, since
        self.only = (only,) if isinstance(only, str) else only
        self.is_everything = not only and since is None
        self._lines = catalogue(database, game)
        named = {entry for what in self.only for entry in self._named(what)}
        self.chosen = [line for line in self._lines if line.id in named or not only]
        self.changes: list[Change] = []
        if since is not None:
            found, ids = briefing(database, game, since), {line.id for line in self.chosen}
            self.changes = [each for each in (*found.changes, *found.uncompared) if each.entry.id in ids]
            changed = {each.entry.id for each in self.changes if each.what != RENUMBERED}
            self.chosen = [line for line in self.chosen if line.id in changed]

    def titled(self, title: str) -> str:
        only = f": {', '.join(self.only)}" if self.only else ""
        return title + only + (f", changes since {self.since}" if self.since else "")

    def has_all_of(self, section: str) -> bool:
        return self.is_everything or (self.since is None and any(_means(what, section) for what in self.only))

    def entries(self, wanted: Callable[[CatalogueLine], bool], with_headings: bool = False) -> list[Entry]:
        """The chosen entries that are `wanted`, with the house rulings on them, in the game's order."""
        found = self.database.entries(line.id for line in self.chosen if wanted(line))
        above = {link.id for entry in found if with_headings for link in entry.headings}
        rulings = {ruling for entry in found for ruling in entry.house_rulings}
        by_id = {entry.id: entry for entry in found}
        by_id |= {entry.id: entry for entry in self.database.entries((above | rulings) - by_id.keys())}
        return [by_id[line.id] for line in self._lines if line.id in by_id]

    def _named(self, what: str) -> set[str]:
        """All that `what` can mean."""
        labels = {line.id: {line.kind, section_of(line.id, line.is_house)} for line in self._lines}
        kinds = {kind for kind in set().union(*labels.values()) if _means(what, kind)}
        topics = sorted({topic for line in self._lines for topic in line.topics})
        meant = set(topics_named(topics, what))
        found = {line.id for line in self._lines if kinds & labels[line.id] or meant & set(line.topics)}
        if found := found | self._with_all_under(set(self._titled(what))):
            return found
        titles = sorted({section_title(section_of(line.id, line.is_house)).lower() for line in self._lines})
        headings = (_title(line) for line in self._lines if line.kind in (Kind.RULE, Kind.SECTION))
        raise InputError(
            f'There is no kind, topic, heading, rule number or name "{what}" in {self.game}.'
            f"{did_you_mean(what, [*titles, *topics, *filter(None, headings)])} "
            f"The kinds are: {', '.join(titles)}. The topics are: {', '.join(topics) or 'none'}."
        )

    def _titled(self, what: str) -> Iterator[str]:
        """The entries with this number, title or name. For a card, they are its errata and rulings."""
        if numbered := look_up_number(self.database, what, self.game):
            yield from (entry.id for entry in numbered.results)
        elif key := fold(what):
            yield from (line.id for line in self._lines if line.number and fold(_title(line)) == key)
            for entry in self.database.entries(name.entry for name in self.database.named(self.game, [key])):
                yield from (entry.id, *(link.id for link in entry.backlinks if entry.is_card))

    def _with_all_under(self, found: set[str]) -> set[str]:
        """A keyword that was made from numbered rules goes with the heading whose number it has."""
        while below := {line.id for line in self._lines if line.parent in found} - found:
            found = found | below
        numbers = {line.number for line in self._lines if line.id in found and line.number}
        return found | {
            line.id for line in self._lines if line.kind == Kind.KEYWORD and line.number in numbers
        }


def _means(what: str, kind: str) -> bool:
    """A kind goes by its own name and by its chapter's: `term` or `glossary`, `house` or `house rulings`."""
    return singular(fold(what)) in (singular(fold(kind)), singular(fold(section_title(kind))))


def _title(line: CatalogueLine) -> str:
    return line.name.removeprefix(line.number or "").strip()
