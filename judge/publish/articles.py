"""Entries made into the articles of the page model."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from judge.find.corrections import Correction, corrections
from judge.find.sets import set_title
from judge.model import DROPPED_NOTE, Entry, Kind, Link, Wording, id_kind
from judge.publish.pages import Article, DiffRun, PrintedText, Related, ShownWording
from judge.publish.text import Typesetter, with_sides_named
from judge.store.database import Database
from judge.text.cited_rules import number_key
from judge.text.diff import WordChange
from judge.text.mentions import Mentions

_LABELS = ("Superseded by", "Supersedes", "Rulings", "Errata", "See also", "Mentioned in")
# By a link's relation, or else by the kind of entry that it comes from.
_BACKLINKS = {"supersedes": "Superseded by", "uses": "Mentioned in", "erratum": "Errata", "ruling": "Rulings"}


class ArticleMaker:
    """Makes articles of one game's entries. Their texts link to the entries in `linkable`."""

    def __init__(self, database: Database, game: str, linkable: Collection[str]) -> None:
        self._database = database
        mentions = Mentions(**(database.setting(game, "mentions") or {"targets": {}}))
        self.typesetter = Typesetter(database.symbols(game), mentions, linkable)

    def article(self, entry: Entry, correction: Correction | None = None) -> Article:
        """An erratum is set against the printing in `correction`, or else the one it was issued for."""
        if entry.kind == Kind.ERRATUM and not correction:
            correction = corrections(self._database, [entry])[0]
        cited = {number_key(to.name.partition(" ")[0]): to.id for to in entry.links if to.kind == Kind.RULE}
        # What the house has taken back never leaves the machine.
        published = (w for w in entry.other_wordings if not (w.source.authority == "house" and w.superseded))
        others = {wording: self.passage(wording, entry.id, cited) for wording in published}
        # A reader of a page cannot run the command that a conflict's note ends with.
        conflicts = {note: note.rpartition("\n")[0] for note in entry.conflicts}
        notes = [conflicts.get(note, note) for note in entry.notes]
        return Article(
            id=entry.id,
            kind=entry.kind,
            name=entry.name,
            title=entry.title,
            passage=self.passage(entry.wordings[0], entry.id, cited),
            others=tuple(others.values()),
            accounts=tuple(others[wording] for wording in entry.accounts[1:]),
            notes=(*(correction.notes if correction else ()), *notes),
            dropped=next((note for note in notes if entry.dropped and note.startswith(DROPPED_NOTE)), None),
            conflicts=tuple(conflicts.values()),
            code=correction.code if correction else entry.code,
            set=entry.set,
            set_title=set_title(self._database, entry.game, entry.set),
            event=entry.event,
            also=entry.also,
            cards=entry.cards,
            topics=entry.topics,
            keywords=tuple(entry.keywords),
            related=tuple(_related(entry)),
            house_rulings=tuple(entry.house_rulings),
            printings=tuple(link for link in entry.links if link.kind == Kind.CARD),
            about=_subjects(entry) if entry.source.authority == "house" else (),
            number=entry.number,
            headings=entry.headings,
            children=entry.children,
            printed=self._printed(correction) if correction else None,
            whole=entry.whole,
            replaced=bool(correction and correction.replaced),
            old=self.typesetter.blocks(entry.old) if entry.old else (),
        )

    def passage(self, wording: Wording, own: str, cited: Mapping[str, str] | None = None) -> ShownWording:
        """A wording of the entry `own`. `cited` has the ids of the rules that it cites, by their numbers."""
        source = replace(wording.source, url=safe_address(wording.source.url))
        symbols, text = self.typesetter.table.in_text_of(source), with_sides_named(wording.text, id_kind(own))
        number = wording.number if id_kind(own) == Kind.KEYWORD else None
        typesetter = replace(self.typesetter, table=symbols, cited=cited, number=number)
        blocks = typesetter.blocks(text, not wording.exact and source.authority != "house", own)
        return ShownWording(**vars(replace(wording, text=symbols.spell(text), source=source)), blocks=blocks)

    def runs(self, changes: Sequence[WordChange]) -> tuple[DiffRun, ...]:
        """A diff ready to set, or nothing if the two texts are the same."""
        texts = [change.text for change in changes]
        # The newer text's first word has no space of its own to part it from words removed before it.
        if texts[1:] and (changes[0].op, changes[1].op) == ("removed", "same") and texts[1][:1].isalnum():
            texts[1] = f" {texts[1]}"
        runs = [DiffRun(c.op, self.typesetter.symbols(text)) for c, text in zip(changes, texts, strict=True)]
        return tuple(runs) if any(run.op != "same" for run in runs) else ()

    def _printed(self, correction: Correction) -> PrintedText | None:
        if (card := correction.card) is None or correction.repeats_card:
            return None
        changes = correction.diff if correction.erratum.whole else None
        sided = [each._replace(text=each.text.replace("\n---", "\n(Other side)")) for each in changes or ()]
        blocks = self.typesetter.blocks(with_sides_named(card.text, card.kind))
        return PrintedText(card.id, card.code or "", correction.printed_label, blocks, self.runs(sided))


def safe_address(address: str | None) -> str | None:
    """A web address that may be linked. Any other kind, such as `javascript:`, is dropped."""
    return address if address and re.fullmatch(r"(?i)https?://\S+", address) else None


def _subjects(ruling: Entry) -> tuple[Link, ...]:
    """One link for each name, to the card itself where it has an erratum of that name too."""
    links = [link for link in ruling.links if link.relation in ("about", "card")]
    held = {link.name: link for link in sorted(links, key=lambda link: link.kind == Kind.CARD)}
    others = (Link("", name, "card", "house") for name in ruling.cards if not name.startswith(tuple(held)))
    return (*held.values(), *others)


def _related(entry: Entry) -> Iterator[Related]:
    labelled = [("Supersedes" if to.relation == "supersedes" else "See also", to) for to in entry.links]
    for link in (link for link in entry.backlinks if link.authority != "house"):
        labelled.append((_BACKLINKS.get(link.relation) or _BACKLINKS.get(link.kind, "Mentioned in"), link))
    for label in _LABELS:
        if links := tuple(link for own, link in labelled if own == label and link.kind != Kind.CARD):
            yield Related(label, links)
