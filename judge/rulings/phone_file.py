"""The one file of house rulings that the site saves on a phone, and what any ruling must satisfy."""

import datetime
import hashlib
import json
import re

import msgspec

from judge import limits
from judge.errors import InputError
from judge.model import DEFAULT_GAME, HOUSE, Json, Kind, Source
from judge.packs.entries import is_id_part
from judge.packs.records import Pack, Record, Revision
from judge.text.names import fold

_MARK = "judge_rulings"
_MARK_WITHIN = 200
_ID_DIGITS = 10


class _Note(msgspec.Struct):
    """`date` is the day where it was written."""

    id: str
    time: str
    game: str = DEFAULT_GAME
    title: str = ""
    text: str = ""
    about: tuple[str, ...] = ()
    author: str = ""
    event: str = ""
    date: datetime.date | None = None
    removed: bool = False


def is_rulings_file(data: bytes) -> bool:
    """Whether the mark stands at either end. Without its zero bytes, UTF-16 reads as ASCII too."""
    ends = (data[:_MARK_WITHIN] + data[-_MARK_WITHIN:]).replace(b"\0", b"")
    return f'"{_MARK}"'.encode() in ends


def read_rulings(text: str, name: str) -> list[Pack]:
    """A pack a game. An item with the id of an earlier one is an edit of it."""
    latest: dict[tuple[str, str], Revision] = {}
    revisions: dict[str, list[Revision]] = {}
    for number, item in enumerate(_items(text, name), 1):
        try:
            note = msgspec.convert({field: value for field, value in item.items() if value}, _Note)
            latest[note.game, note.id] = _revision(note, latest.get((note.game, note.id)))
        except (InputError, ValueError, OverflowError, msgspec.ValidationError) as error:
            raise InputError(f"Nothing was imported. {name}, ruling {number}: {error}") from None
        revisions.setdefault(note.game, []).append(latest[note.game, note.id])
    return [Pack(game, revisions=tuple(own), complete=False) for game, own in revisions.items()]


def is_from_a_phone(slug: str) -> bool:
    """Whether a ruling's slug is one that `read_rulings` makes."""
    return bool(re.fullmatch(f"{HOUSE}[0-9a-f]{{{_ID_DIGITS}}}", slug))


def house_source(moment: datetime.datetime, day: datetime.date, author: str | None) -> Source:
    title = f"House rulings, by {author}" if author else "House rulings"
    return Source(f"{HOUSE}{moment:%Y%m%d-%H%M%S-%f}", title, day.isoformat(), None, "house")


def utc_text(moment: datetime.datetime) -> str:
    return moment.astimezone(datetime.UTC).isoformat(timespec="microseconds").replace("+00:00", "Z")


def checked_ruling(record: Record) -> Record:
    if not fold(checked("title", record.name)):
        raise InputError("A ruling's title needs a letter or a digit.")
    if not checked("text", record.text, limits.TEXT_CHARACTERS).strip():
        raise InputError("A ruling needs a text.")
    return record


def optional(field: str, value: str | None) -> str | None:
    return checked(field, value or "").strip() or None


def checked(field: str, value: str, most: int = limits.NAME_CHARACTERS) -> str:
    if len(value) > most:
        raise InputError(f"The {field} is over the limit of {most:,} characters. Shorten it.")
    if re.search("[\ud800-\udfff]", value):
        raise InputError(f"The {field} holds bytes that are not text. Give it in UTF-8.")
    return value


def _items(text: str, name: str) -> list[Json]:
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is cut short or is not valid JSON ({error}). Save it again.") from None
    if not isinstance(whole, dict) or whole.get(_MARK) != 1:
        raise InputError(f'{name} is from a newer release, or its "{_MARK}" is not 1. Upgrade judge.')
    items = whole.get("rulings")
    if not items or not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise InputError(f'{name} holds no rulings. "rulings" must be a list with an object for each.')
    return items


def _revision(note: _Note, earlier: Revision | None) -> Revision:
    if not is_id_part(note.game):
        raise InputError('"game" must be an id, such as "dice-masters".')
    try:
        moment = datetime.datetime.fromisoformat(note.time)
        moment = moment.replace(tzinfo=moment.tzinfo or datetime.UTC).astimezone(datetime.UTC)
    except (ValueError, OverflowError):
        raise InputError('It needs a "time" in UTC, such as "2026-03-01T14:05:09Z".') from None
    author, parents = optional("author", note.author), (earlier.id,) if earlier else ()
    if note.removed:
        if not earlier:
            raise InputError("It removes a ruling that is not in the file.")
        return Revision(earlier.record, earlier.source, utc_text(moment), author, parents, removed=True)
    source = house_source(moment, note.date or moment.date(), author)
    slug = HOUSE + hashlib.sha256(checked("id", note.id).encode()).hexdigest()[:_ID_DIGITS]
    ids = (checked("id", entry).removeprefix(f"{note.game}/") for entry in note.about if entry.strip())
    about, event = tuple(dict.fromkeys(ids)), optional("event", note.event)
    record = Record(Kind.RULING, note.title, note.text, source.id, slug, exact=True, event=event, about=about)
    return Revision(checked_ruling(record), source, utc_text(moment), author, parents)
