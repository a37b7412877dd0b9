"""The JSON Lines files of an export: revisions, and any entries or cards that its other files cannot hold."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import msgspec

from judge import limits
from judge.card import Card
from judge.errors import InputError
from judge.model import AUTHORITIES, Kind, Source
from judge.packs.entries import is_id_part
from judge.packs.records import Pack, Record, Revision
from judge.packs.settings import is_address, is_date
from judge.text.decoding import check_filled_lines
from judge.text.names import fold

SUFFIX = ".jsonl"
# Format 1 had no revisions, and kept the moment of writing in the id of a ruling's source.
_MOMENT = re.compile(r"house-(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)(\d\d)-(\d{6})")


def read_lines(text: str, file: str) -> Iterator[Record | Card | Revision]:
    """The file's name says what it holds."""
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    check_filled_lines(len(lines), file)
    kinds: dict[str, type[Record | Card]] = {"rules": Record, "cards": Card}
    kind = kinds.get(os.path.basename(file)[:5], Revision)
    for number, line in lines:
        try:
            item = kind.from_json(msgspec.json.decode(line))
            is_sound = _is_sound(item)
        except (msgspec.MsgspecError, KeyError, TypeError, AttributeError, RecursionError):
            is_sound = False
        if not is_sound:
            raise InputError(f"{file}:{number}: this line is cut short or was altered. Get a new export.")
        yield item


def _is_sound(item: Record | Card | Revision) -> bool:
    if isinstance(item, Record):
        return is_id_part(item.kind) and is_id_part(item.slug)
    if isinstance(item, Card):
        return is_id_part(item.code) and {type(item.set), type(item.name), type(item.text)} == {str}
    record, source = item.record, item.source
    is_ruling = record.kind == Kind.RULING and fold(record.name) and _is_sound(record)
    is_cited = source.authority in AUTHORITIES and source.title and source.id == record.source
    is_placed = (not source.date or is_date(source.date)) and (not source.url or is_address(source.url))
    return bool(is_ruling and is_cited and is_placed) and len(record.text) <= limits.TEXT_CHARACTERS


def split_rulings(
    records: Sequence[Record], revisions: Sequence[Revision], sources: Sequence[Source]
) -> tuple[list[Record], list[Revision]]:
    """The records that are no ruling with revisions, and the revisions with one for each edit made by hand.

    An export writes each such ruling out as Markdown too, for people to read.
    """
    written = {replace(revision.record, source="") for revision in revisions}
    slugs = {revision.record.slug for revision in revisions}
    replaced = {parent for revision in revisions for parent in revision.parents}
    others, edits = [], []
    for record in records:
        if record.kind != Kind.RULING or record.slug not in slugs:
            others.append(record)
        elif replace(record, source="") not in written:
            own = [each for each in revisions if each.record.slug == record.slug]
            heads = [each for each in own if each.id not in replaced] or own
            edited = [head for head in heads if head.source.id == record.source] or heads
            source = next(each for each in sources if each.id == record.source)
            parents = tuple(sorted(each.id for each in edited))
            count = max(each.rewrites for each in edited)
            edits.append(Revision(record, source, parents=parents, rewrites=count and count + 1))
    return others, [*revisions, *edits]


def lacks_a_text(revisions: Sequence[Revision]) -> bool:
    """Whether words were left out that nothing replaces, as in a file that was cut short."""
    replaced = {parent for revision in revisions for parent in revision.parents}
    return any(not (each.has_words or each.removed or each.id in replaced) for each in revisions)


def from_format_1(pack: Pack) -> Pack:
    """`pack` with the rulings that a judge wrote under format 1 turned from records into revisions."""
    moments = {s.id: (s, found) for s in pack.sources if (found := _MOMENT.match(s.id))}
    records, revisions = [], list(pack.revisions)
    for record in pack.records:
        if record.kind == Kind.RULING and record.source in moments:
            source, moment = moments[record.source]
            revisions.append(Revision(record, source, "{}-{}-{}T{}:{}:{}.{}Z".format(*moment.groups())))
        else:
            records.append(record)
    return replace(pack, records=tuple(records), revisions=tuple(revisions))
