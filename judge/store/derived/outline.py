"""Where an entry stands in its book: its number and page, what it is under, and what comes next."""

from collections.abc import Iterable, Mapping
from typing import Any

from judge.model import Kind
from judge.packs.entries import slug_of
from judge.store.derived.drafts import Directory, Draft

# Every entry is read with all of its headings.
_DEEPEST = 20


def place_of(draft: Draft, field: str) -> Any:
    """Its `number` or `parent`. A rule's older editions may have stood elsewhere."""
    return getattr(draft.wordings[0].record, field) if draft.kind == Kind.RULE else draft.first(field)


def parents(drafts: Iterable[Draft], directory: Directory) -> dict[str, str]:
    """The id of each entry's parent. One that would close a circle, or nest too deep, is left out."""
    named = ((draft, place_of(draft, "parent")) for draft in drafts)
    found = {draft.id: parent.id for draft, name in named if name and (parent := directory.resolve(name))}
    for entry in list(found):
        above: str | None = entry
        for _ in range(_DEEPEST + 1):
            above = above and found.get(above)
        if above:
            del found[entry]
    return found


def in_book_order(drafts: list[Draft], parent_ids: Mapping[str, str]) -> list[Draft]:
    """`drafts` with each book's outline in the order of its newest edition. Dropped rules follow."""
    outlined = {*parent_ids, *parent_ids.values()}
    books: dict[str, int] = {}
    lines: dict[float, dict[tuple[str, str], int]] = {}

    def order(draft: Draft) -> tuple[int, bool, int]:
        shown = draft.wordings[0]
        if shown.order not in lines:
            records = shown.layer.pack.records
            lines[shown.order] = {(record.kind, slug_of(record)): n for n, record in enumerate(records)}
        line = lines[shown.order].get((draft.kind, draft.slug), 0)
        return books.setdefault(shown.source.id, len(books)), bool(draft.dropped), line

    ordered = iter(sorted((draft for draft in drafts if draft.id in outlined), key=order))
    return [next(ordered) if draft.id in outlined else draft for draft in drafts]
