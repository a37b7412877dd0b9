"""Entries as a model reads them: short, with their ids, and with all that could change a ruling."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from textwrap import shorten

from judge.find.details import Details
from judge.model import Entry, Kind, Link, Wording
from judge.text.plain import cut_list

# A list gives entries in full up to this many characters, and then only names them.
LIST_CHARACTERS = 3000
MOST_SUBRULES = 60
MOST_LINKS = 8
_OPENING = 90


class Briefs:
    def __init__(self, details: Details) -> None:
        self._details = details

    def listed(self, entries: Sequence[Entry]) -> str:
        """The first entries in full, as many as fit, and a line for each of the others."""
        briefs = ["\n".join(self._lines(entry)) for entry in entries]
        fitting = sum(size <= LIST_CHARACTERS for size in accumulate(map(len, briefs))) or 1
        if rest := entries[fitting:]:
            briefs[fitting:] = ["\n".join(["Also (look_up gives the text):", *map(self.line, rest)])]
        return "\n\n".join(briefs)

    def whole(self, entry: Entry) -> str:
        """With the rules that stand under it, and the entries that bear on it."""
        return "\n".join([*self._lines(entry), *self._subrules(entry), *self._related(entry)])

    def line(self, entry: Entry) -> str:
        """Only enough to know it by. A numbered rule's name says nothing, so its first words stand there."""
        opening = f": {shorten(entry.text, _OPENING, placeholder='…')}" if entry.name == entry.number else ""
        return f"[{entry.id}] {entry.title}{opening}"

    def _lines(self, entry: Entry) -> Iterator[str]:
        yield f"[{entry.id}] {entry.title}" + (f" (under {entry.trail})" if entry.trail else "")
        errata = self._details.entries([*entry.errata, *entry.amendments])
        if entry.card:
            yield "; ".join(f"{label}: {value}" for label, value in self._details.card_facts(entry))
        if not entry.errata:
            yield from self._wordings(entry)
        for erratum in errata:
            reach = "replaces the printed text" if erratum.whole else "corrects a part of that text"
            yield f"Erratum [{erratum.id}], which {reach}:"
            yield from self._wordings(erratum)
            yield from (f"Warning: {note}" for note in erratum.notes)
        if entry.kind == Kind.ERRATUM and not entry.whole:
            yield "This corrects a part of the card, and is not its whole text."
        yield from (f"Warning: {note}" for note in (not errata and entry.outdated, *entry.notes) if note)
        if entry.event:
            yield f"Made for the event {entry.event}."
        for ruling in self._details.entries(entry.house_rulings):
            yield f"House ruling [{ruling.id}]{f' for {ruling.event}' if ruling.event else ''}:"
            yield from self._wordings(ruling)

    def _wordings(self, entry: Entry) -> Iterator[str]:
        """A superseded text is named and left out, so that it cannot be reasoned from."""
        for index, wording in enumerate(entry.accounts):
            standing = "" if wording in entry.sure_wordings else "NOT IN FORCE, cannot be quoted. "
            adds = "Another wording adds: " if index else ""
            yield standing + adds + self._text(entry, wording)
            yield f"Source: {wording.citation}"
            yield from (f"Warning: {note}" for note in (wording.superseded, wording.caution) if note)
        for older in entry.other_wordings:
            if older.superseded and older.source.id != entry.source.id:
                yield f"Superseded, and left out: the wording of {older.source.citation}."

    def _subrules(self, entry: Entry) -> Iterator[str]:
        subrules = self._details.subrules(entry, MOST_SUBRULES)
        for rule, depth in subrules[:MOST_SUBRULES]:
            notes = "".join(f" Warning: {note}" for note in rule.notes)
            house = "".join(f" House ruling: [{ruling}]" for ruling in rule.house_rulings)
            yield f"{' ' * depth}[{rule.id}] {self._text(rule, rule.wordings[0])}{notes}{house}"
        shown = {rule.id for rule, _ in subrules[:MOST_SUBRULES]}
        cut = [rule for rule, _ in subrules if not shown >= {rule.id, *(each.id for each in rule.children)}]
        if cut:
            yield f"look_up gives the rest, under: {cut_list([r.number or r.id for r in cut], MOST_SUBRULES)}"

    def _related(self, entry: Entry) -> Iterator[str]:
        if entry.card:
            if not entry.outdated:
                yield self._details.no_erratum(entry)
            if barred := [f"{format} ({each})" for format, each in entry.legality.items() if each != "legal"]:
                yield f"Not legal in: {', '.join(barred)}"
        rulings = [link for link in entry.backlinks if link.kind == Kind.RULING and link.authority != "house"]
        yield from _links("Rulings", sorted(rulings, key=lambda link: link.relation in ("uses", "see")))
        yield from _links("See", [link for link in entry.links if link.relation in ("see", "about", "uses")])

    def _text(self, entry: Entry, wording: Wording) -> str:
        return self._details.spelled(entry, wording).replace("\n\n", "\n")


def _links(label: str, links: Sequence[Link]) -> Iterator[str]:
    named = {link.id: f"[{link.id}]{f' ({link.caveat})' if link.caveat else ''}" for link in links}
    if named:
        yield f"{label}: {cut_list(list(named.values()), MOST_LINKS, ' (search finds them)')}"
