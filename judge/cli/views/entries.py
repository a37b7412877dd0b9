"""An entry on the terminal: the answer first, then its source, its warnings and what to see next."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from judge.cli.terminal import Screen
from judge.find.details import Details
from judge.model import CARD_RULING, Entry, Kind, Wording, id_slug
from judge.text.plain import cut_list

if TYPE_CHECKING:
    from judge.find.corrections import Correction
    from judge.text.diff import WordChange

# More names than this are counted and not listed.
MOST_NAMES = 3
DIFF_KEY = "as [-removed-] and {+added+}"

_MOST_RULINGS = 10
# The lists that end an entry, by a link's relation and by a backlink's kind. Some are only counted.
_LINKS = {"supersedes": "Supersedes", "about": "See also", "see": "See also", "uses": "See also"}
_BACKLINKS = {"erratum": "Errata", "ruling": "Rulings", "card": "Cards"}
_COUNTED = ("Printings", "Cards", "Mentioned in")


@dataclass
class EntryView:
    """Writes entries of one knowledge base to one screen."""

    screen: Screen
    details: Details
    everything: bool = False

    def whole(self, entry: Entry) -> None:
        rulings = []
        if entry.card or entry.kind == Kind.ERRATUM:
            rulings = self._card_or_erratum(entry)
        else:
            self.brief(entry, with_subrules=True)
        self._other_wordings(entry)
        self.house_rulings(entry)
        self.on_card(rulings)
        self._links(entry, {ruling.id for ruling in rulings})

    def brief(self, entry: Entry, with_subrules: bool = False) -> None:
        """Title, each account with its source, and warnings."""
        self.title(entry)
        first, *others = entry.accounts
        text = self.details.spelled(entry, first)
        if with_subrules and (entry.number or entry.children):
            from judge.cli.views.subrules import display_with_subrules

            display_with_subrules(self.screen, self.details, entry, text, self.everything)
        else:
            self.screen.line(text)
        self.screen.gap()
        self.source(first)
        for wording in others:
            self.screen.gap()
            self.screen.line("Another source adds:", "quiet")
            self.screen.line(self.details.spelled(entry, wording))
            self.source(wording, with_address=self.everything)
        self.notes(entry.notes)

    def title(self, entry: Entry) -> None:
        house = entry.source.authority == "house"
        details = ", ".join(filter(None, ["house " * house + entry.kind, entry.code, entry.event]))
        self.screen.gap()
        self.screen.pieces([(entry.title, "title"), (f" ({details})", "warning" if house else "quiet")])
        if entry.headings:
            self.screen.line(entry.trail, "quiet")

    def text(self, entry: Entry, text: str, indent: int = 0) -> None:
        self.screen.line(self.spelled(entry, text) or "(No text.)", indent=indent)

    def spelled(self, entry: Entry, text: str) -> str:
        return self.details.symbols(entry.game).in_text_of(entry.source).spell(text)

    def source(self, wording: Wording, indent: int = 0, with_address: bool = True) -> None:
        page = f", page {wording.page}" if wording.page else ""
        address = f" {wording.source.url}" if wording.source.url and with_address else ""
        self.screen.field("Source", wording.citation + page + address, indent=indent)
        if wording.caution:
            self.screen.field("Note", wording.caution, "warning", indent)

    def notes(self, notes: Iterable[str]) -> None:
        for note in notes:
            self.screen.field("Note", note, "warning")

    def corrections(self, found: Iterable["Correction"], with_house_rulings: bool = False) -> None:
        """A card's text is given once, with the first of its errata."""
        cards = set()
        for correction in found:
            card = correction.card and correction.card.id
            self.correction(correction, with_card=card not in cards)
            cards.add(card)
            if with_house_rulings:
                self.house_rulings(correction.erratum)

    def on_card(self, texts: Sequence[Entry], advice: str = "--all shows them") -> None:
        """The sections and rulings on a card."""
        shown = texts if self.everything else texts[:_MOST_RULINGS]
        for text in shown:
            if text.slug.startswith(CARD_RULING):
                self.screen.gap()
                label = "" if text.text.startswith("Question:") else "Ruling: "
                self.screen.pieces([(label, "title"), (self.spelled(text, text.text), None)])
                self.source(text.wordings[0])
                self.notes(text.notes)
            else:
                self.brief(text)
        if rest := len(texts) - len(shown):
            self.screen.line(f"And {rest:,} more on this card; {advice}.", "quiet")

    def correction(self, correction: "Correction", with_card: bool = True) -> None:
        """An erratum's text, and beside it the card's text and what changed."""
        erratum, card = correction.erratum, correction.card
        labelled = bool(card or erratum.old or not erratum.whole)
        self.title(erratum)
        if labelled:
            self.screen.line(f"{correction.label}:", "quiet")
        self.text(erratum, erratum.text, indent=2 if labelled else 0)
        if erratum.old and not (card and erratum.whole):
            self.screen.line("In place of:", "quiet")
            self.text(erratum, erratum.old, indent=2)
        if card and with_card and not correction.repeats_card:
            self.screen.line(f"{correction.printed_label}:", "quiet")
            self.text(card, card.text, indent=2)
        if correction.diff and correction.changed:
            self.screen.line(f"What changed, {DIFF_KEY}:", "quiet")
            self.diff(correction.diff, indent=2)
        self.screen.gap()
        self.source(erratum.wordings[0])
        self.notes([*correction.notes, *erratum.notes])

    def diff(self, changes: Iterable["WordChange"], indent: int) -> None:
        from judge.text.diff import mark

        pieces = ((mark(change), None if change.op == "same" else change.op) for change in changes)
        self.screen.pieces(pieces, indent=indent)

    def definitions(self, entries: Iterable[Entry]) -> None:
        """Keywords in a line or two each, with their sources."""
        for entry in entries:
            self.screen.gap()
            for index, wording in enumerate(entry.accounts):
                label = ("Also: ", "quiet") if index else (f"{entry.title}: ", "title")
                cited = f" ({wording.source.citation}; {wording.label})"
                pieces = [label, (self.details.spelled(entry, wording), None), (cited, "quiet")]
                self.screen.pieces(pieces, hang=2)
                self.notes([wording.caution] if wording.outranked and wording.caution else ())
            self.notes(entry.notes)

    def house_rulings(self, entry: Entry) -> None:
        caveats = {link.id: link.caveat for link in entry.backlinks}
        for ruling in self.details.entries(entry.house_rulings):
            self.brief(ruling)
            if caveat := caveats[ruling.id]:
                self.notes([f"This was {caveat}."])

    def names(self, label: str, names: Sequence[str], most: int = MOST_NAMES) -> None:
        """With `most` at 0, several names are only counted."""
        distinct, advice = list(dict.fromkeys(names)), " (--all lists them)"
        if distinct[1:] and not (most or self.everything):
            self.screen.field(label, f"{len(distinct):,}{advice}")
        elif distinct:
            self.screen.field(label, cut_list(distinct, None if self.everything else most or 1, advice))

    def _card_or_erratum(self, entry: Entry) -> list[Entry]:
        """Gives the rulings that are to be shown with it."""
        found = self.details.corrections(entry)
        self.corrections(found)
        card = entry if entry.card else found[0].card
        if card:
            self._card(card, with_text=not found)
        formats = self.details.legality(card or entry).formats
        if formats["banned"]:
            self.screen.field("Banned in", "; ".join(each.citation for each in formats["banned"]), "bad")
        for label, legality in (("Outside the card pool of", "rotated"), ("Legal in", "legal")):
            if formats[legality]:
                self.screen.field(label, ", ".join(each.id for each in formats[legality]))
        in_force = [each.erratum for each in found if not each.replaced]
        in_force += [card] if card and not card.errata else []
        self.definitions(self.details.entries(link.id for each in in_force for link in each.keywords))
        return self.details.card_rulings(card or entry)

    def _card(self, entry: Entry, with_text: bool) -> None:
        from judge.find.corrections import card_status, elsewhere

        if with_text:
            self.title(entry)
            self.text(entry, entry.text)
        self.screen.gap()
        for label, value in self.details.card_facts(entry):
            self.screen.field(label, value)
        self.source(entry.wordings[0])
        self.notes(entry.notes)
        if card_status(entry) == "erratum-elsewhere":
            self.notes([elsewhere([entry])])
        elif with_text:
            self.screen.line(self.details.no_erratum(entry), "quiet")

    def _other_wordings(self, entry: Entry) -> None:
        accounts = entry.accounts
        unshown = [wording for wording in entry.other_wordings if wording not in accounts]
        if self.everything:
            for wording in unshown:
                number = "" if wording.number == entry.number else f", then numbered {wording.number}"
                self.screen.gap()
                self.screen.line(wording.superseded or f"Another wording{number}:", "warning")
                self.text(entry, wording.text, indent=2)
                self.source(wording, indent=2)
        elif others := [wording for wording in unshown if wording.text != entry.text]:
            cited = (f"{w.source.citation} ({'superseded' if w.superseded else w.label})" for w in others)
            self.screen.field("Other wordings", f"{'; '.join(cited)}. --all shows them.")

    def _links(self, entry: Entry, shown: set[str]) -> None:
        lists = defaultdict(list, {"About the cards": list(entry.cards)})
        for link in entry.links:
            if label := "Printings" if link.joins_a_card else _LINKS.get(link.relation):
                code = f" ({id_slug(link.id)})" if link.kind == Kind.CARD else ""
                lists[label].append(link.name + code)
        for link in entry.backlinks:
            if link.authority != "house" and not link.joins_a_card and (link.caveat or link.id not in shown):
                direct = link.relation != "uses" or link.kind == Kind.CARD
                label = link.caveat or (direct and _BACKLINKS.get(link.kind)) or "Mentioned in"
                lists[label.capitalize()].append(link.label)
        self.screen.gap()
        for label in sorted(lists, key=lambda label: label in _COUNTED):
            self.names(label, lists[label], 0 if label in _COUNTED else MOST_NAMES)
        if entry.topics:
            self.screen.field("Topics", f"{'; '.join(entry.topics)} (see `judge list --topic`)")
