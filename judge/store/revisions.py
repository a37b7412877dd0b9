"""The revisions of one ruling as a graph: which is shown, and which are in conflict with it.

Two judges' revisions are joined by union. One replaces another only by naming it as a parent, so no clock
decides between them.
"""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from judge.model import BY_HAND, CONFLICT_NOTE, Source
from judge.packs.records import Record, Revision

_HASH_DIGITS = 6


@dataclass(frozen=True)
class Lineage:
    """Every revision held of one ruling, by id.

    `brought` has the ids that count in their own right; the others came with an import that was taken back,
    or are a pack's earlier texts. A ruling that is not `revised` is only an entry of a hand-written pack.
    """

    known: dict[str, Revision]
    brought: frozenset[str]
    revised: bool = True

    @cached_property
    def counted(self) -> list[Revision]:
        """The revisions that count, with their ancestors. This is what a backup carries."""
        ids = self.ancestry(self.brought)
        return [revision for revision in self.known.values() if revision.id in ids]

    @cached_property
    def heads(self) -> list[Revision]:
        """The revisions that nothing has replaced, with the one to show first."""
        replaced = {parent for revision in self.counted for parent in revision.parents}
        heads = [revision for revision in self.counted if revision.id not in replaced]
        return self.ranked([head for head in heads if not _is_original(head)] or heads)

    @property
    def shown(self) -> Revision | None:
        """None for a ruling that was removed."""
        return self.heads[0] if self.heads and not self.heads[0].removed else None

    @property
    def rivals(self) -> list[Revision]:
        """The heads that say something else than the one shown."""
        return distinct(self.heads)[1:]

    @property
    def last_words(self) -> Revision | None:
        """The one shown, or else the latest that has a text. None if only a removal was ever sent here."""
        return self.shown or next((each for each in self.oldest_first()[::-1] if each.has_words), None)

    @property
    def title(self) -> str:
        return (self.last_words or self.heads[0]).record.name

    def shared(self) -> list[Revision]:
        """What a plain export carries: the texts in force or in conflict, and the others without words."""
        texts = {head.id for head in self.heads if not head.removed}
        ids = self.ancestry(head.id for head in self.heads)
        return [
            replace(each, rewrites=self.rewrites(each)) if each.id in texts else each.without_words()
            for each in self.counted
            if each.id in ids
        ]

    def rewrites(self, revision: Revision) -> int:
        """The number of texts that the ruling has had, up to `revision`."""
        return revision.rewrites or len({self.known[id].record.text for id in self.ancestry([revision.id])})

    def after(self, parents: Sequence[Revision], new: Revision) -> Revision:
        """`new` as the revision that replaces `parents`."""
        is_rewritten = all(parent.record.text != new.record.text for parent in parents)
        rewrites = max(map(self.rewrites, parents), default=0) + is_rewritten
        return replace(new, parents=tuple(sorted(parent.id for parent in parents)), rewrites=rewrites)

    def ancestry(self, ids: Iterable[str]) -> set[str]:
        found: set[str] = set()
        waiting = list(ids)
        while waiting:
            if (each := waiting.pop()) in self.known and each not in found:
                found.add(each)
                waiting += self.known[each].parents
        return found

    def line_of(self, last: Revision) -> list[Revision]:
        """The texts that led to `last`, oldest first. Of a settled conflict, only the side that won."""
        line = [last]
        while parents := [each for each in self.parents(line[0]) if each not in line]:
            line.insert(0, next((each for each in parents if says(each) == says(line[0])), parents[0]))
        first = [each for each in self.counted if _is_original(each)]
        return [each for each in (*first, *line) if each.has_words and not each.removed]

    def parents(self, revision: Revision) -> list[Revision]:
        return self.ranked([self.known[parent] for parent in revision.parents if parent in self.known])

    def ranked(self, revisions: list[Revision]) -> list[Revision]:
        """A text before a removal, and a new text before an old one. Every judge gets the same order."""

        def rank(revision: Revision) -> tuple[bool, int, str, str]:
            rewrites = 0 if revision.removed else self.rewrites(revision)
            return not revision.removed, rewrites, revision.time, revision.id

        return sorted(revisions, key=rank, reverse=True) if revisions[1:] else revisions

    def oldest_first(self) -> list[Revision]:
        """By time, except that no revision comes before its parents."""

        def age(revision: Revision) -> tuple[bool, str, int]:
            times = [self.known[each].time for each in self.ancestry([revision.id])]
            return not _is_original(revision), max(times), len(times)

        return sorted(self.known.values(), key=age)


def lineages(revisions: Iterable[Revision]) -> dict[str, Lineage]:
    """By slug, for revisions that all count."""
    return {slug: Lineage(own, frozenset(own)) for slug, own in by_slug(revisions).items()}


def by_slug(revisions: Iterable[Revision]) -> dict[str, dict[str, Revision]]:
    """Each ruling's revisions by id. Of two copies, the one with its words is kept."""
    known: dict[str, dict[str, Revision]] = {}
    for revision in revisions:
        own = known.setdefault(revision.record.slug, {})
        if revision.adds_to(own.get(revision.id)):
            own[revision.id] = revision
    return known


def says(revision: Revision) -> tuple[object, ...]:
    """What a revision rules, whoever wrote it down and when."""
    source = revision.source
    cited = (source.authority, source.url, source.date) if source.id.startswith(BY_HAND) else ()
    return () if revision.removed else (replace(revision.record, source=""), *cited)


def sayings(heads: Iterable[Revision]) -> set[tuple[object, ...]]:
    """A ruling that is not there says the same as one that was removed."""
    return set(map(says, heads)) or {()}


def distinct(revisions: Iterable[Revision]) -> list[Revision]:
    """The first of the revisions that say the same."""
    first: dict[tuple[object, ...], Revision] = {}
    for revision in revisions:
        first.setdefault(says(revision), revision)
    return list(first.values())


def slug_hash(record: Record, source: Source) -> str:
    """The end of a new ruling's slug. It keeps apart two judges' rulings of one title."""
    return hashlib.sha256(f"{source.id} {record.name} {record.text}".encode()).hexdigest()[:_HASH_DIGITS]


def conflict_notes(lineage: Lineage) -> Iterator[str]:
    """What is shown with a ruling that was changed in two places. Each note holds the other text whole.

    That text starts a line, and the command is the last line, so that a page can leave the command out.
    """
    shown = lineage.heads[0]
    for rival in lineage.rivals:
        others = "".join(f" Its {field}: {new}." for field, _, new in differences(shown, rival))
        said = "removes it." if rival.removed else f'says:\n"{rival.record.text}"{others}'
        by = ", ".join(filter(None, [rival.author, rival.when]))
        yield (
            f"{CONFLICT_NOTE} this ruling was changed in two places. The other change ({by}) {said}\n"
            f"`judge ruling settle {shown.record.slug}` keeps the one shown, {shown.label}. "
            f"Add `--keep {rival.short_id}` for the other."
        )


def differences(old: Revision, new: Revision) -> list[tuple[str, str, str]]:
    """Each field but the text that differs, with its old and new value in words."""
    before, after = _described(old), _described(new)
    return [(field, before[field], after[field]) for field in before if before[field] != after[field]]


def _described(revision: Revision) -> dict[str, str]:
    record, source = revision.record, revision.source
    cited = f"{source.authority}, {source.date or 'undated'}, {source.url}"
    return {
        "title": record.name,
        "event": record.event or "none",
        "subjects": ", ".join([*record.about, *record.cards]) or "none",
        "source": cited if source.id.startswith(BY_HAND) else "the house",
    }


def _is_original(revision: Revision) -> bool:
    """A ruling's first text, as its slug's hash proves. It gives way even to an edit that names no parent."""
    record = revision.record
    return not revision.parents and record.slug.endswith(f"-{slug_hash(record, revision.source)}")
