"""Fits a thread's answers to what is held: each is a ruling that is there, restated there, or new."""

import datetime
import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge import limits
from judge.importing.forum.addresses import is_thread_address, parameter
from judge.importing.forum.answers import ForumAnswer, answers_in
from judge.importing.forum.threads import Forum, Thread, ThreadPack
from judge.model import ANSWER, Kind, Source
from judge.packs.records import Pack, Record
from judge.store.derived.drafts import Directory, Draft, Game, SourcedRecord
from judge.text.names import fold, singular, slugify, words

_NO_QUESTION = "The question was not on the pages that were imported."
_SLUG_CHARACTERS = 50
# The share of a restatement's longer words that an answer of another day must have. A wrong match would put
# other words under a ruling's name.
_ALIKE = 0.5


def place_threads(pack: Pack, game: Game, directory: Directory) -> Pack:
    """The records of `pack`'s threads."""
    if not isinstance(pack, ThreadPack):
        return pack
    forum, rulings = Forum.of(game.settings), _HeldRulings(game, directory, pack.authority)
    placed: list[tuple[Record, Source]] = []
    warnings = list(pack.warnings)
    for thread in pack.threads:
        # A name needs room for a date and a count after the title.
        title = thread.title[: limits.NAME_CHARACTERS - 40].strip()
        thread = replace(thread, title=title if fold(title) else "Untitled thread")
        answers, left_out = answers_in(thread, forum)
        own = list(rulings.place(thread, answers, forum))
        placed += (each for each in own if not (pack.only_news and each in rulings))
        left_out += () if pack.only_news else _shortfalls(thread, [source for _, source in own], forum)
        warnings += (f'"{thread.title}": {reason}' for reason in left_out)
    sources = {source.id: source for _, source in placed}
    records = tuple(record for record, _ in placed)
    return Pack(pack.game, tuple(sources.values()), records, warnings=tuple(warnings), complete=False)


def _shortfalls(thread: Thread, sources: Sequence[Source], forum: Forum) -> Iterator[str]:
    if not sources:
        yield f"unanswered. It gave no answer by the rules team ({', '.join(forum.rules_team)})."
    if len(thread.pages) < thread.page_count:
        yield f"{len(thread.pages)} of its {thread.page_count} pages were given. Import them all together."
    if not all(source.url for source in sources):
        yield "it does not state its address. Give that with --url."


class _HeldRulings:
    """Those with one authority that came from the forum, or that restate a post on any mirror of it."""

    def __init__(self, game: Game, directory: Directory, authority: str) -> None:
        self._game, self._directory, self._authority = game, directory, authority
        self._names: set[str] = set()
        self._answers: list[SourcedRecord] = []
        self._restated: list[tuple[Draft, SourcedRecord]] = []
        for draft in (draft for draft in game.drafts.values() if draft.kind == Kind.RULING):
            for wording in (each for each in draft.current if each.source.authority == authority):
                source = wording.source
                is_document = game.settings.get("sources", {}).get(source.id, {}).get("importable")
                is_restated = is_thread_address(source.url) and not (wording.record.exact or is_document)
                if source.id.startswith(ANSWER):
                    self._answers.append(wording)
                elif is_restated and authority == "official":
                    self._restated.append((draft, wording))

    def __contains__(self, placed: tuple[Record, Source]) -> bool:
        draft = self._game.drafts.get(f"{self._game.id}/ruling/{placed[0].slug}")
        return bool(draft and placed in ((each.record, each.source) for each in draft.wordings))

    def place(
        self, thread: Thread, answers: Sequence[ForumAnswer], forum: Forum
    ) -> Iterator[tuple[Record, Source]]:
        restated = [(_restated_answer(held[1], thread, answers), held) for held in self._restated]
        for index, answer in enumerate(answers):
            key = self._key(thread, answers[: index + 1])
            title = f"{forum.title}: {thread.title}"
            source = Source(ANSWER + key, title, answer.date, answer.url, self._authority)
            notes = _notes(answer, answers[index + 1 :])
            record = Record(Kind.RULING, "", answer.text, source.id, exact=True, notes=notes)
            if copies := self._copies(source, answer.text):
                yield from (_revised(wording, record, source) for wording in copies)
            elif own := [held for match, held in restated if match is answer]:
                yield from (_made_exact(*held, record, source) for held in own)
            else:
                slug = f"{slugify(thread.title)[:_SLUG_CHARACTERS].strip('-')}-{_digest(key)}"
                yield replace(record, name=self._free_name(thread.title, answer.date), slug=slug), source

    def _key(self, thread: Thread, answers: Sequence[ForumAnswer]) -> str:
        """That of the last of `answers`. It goes by time, since print views and text lack a post's number."""
        time = answers[-1].post.time
        count = sum(answer.post.time == time for answer in answers)
        key = f"{thread.number or 'x' + _digest(fold(thread.title))}-{''.join(filter(str.isdecimal, time))}"
        return key + f"-{count}" * (count > 1) + f"-{self._authority}" * (self._authority != "official")

    def _copies(self, source: Source, text: str) -> list[SourcedRecord]:
        """This post as it was read before, perhaps in another form or another time zone."""
        thread, _, time = source.id.removeprefix(ANSWER).partition("-")
        days = _days_around(source.date)
        near = [wording for wording in self._answers if wording.source.date in days]
        if same := [wording for wording in near if wording.source.id == source.id]:
            return same
        for wording in near:
            other_thread, _, other_time = wording.source.id.removeprefix(ANSWER).partition("-")
            both_numbered = thread.isdecimal() and other_thread.isdecimal()
            if thread == other_thread if both_numbered else fold(wording.source.title) == fold(source.title):
                # Another zone leaves the minutes as they were.
                is_shifted = time[10:] == other_time[10:] and fold(wording.record.text) == fold(text)
                if time == other_time or is_shifted:
                    same.append(wording)
        return same

    def _free_name(self, title: str, date: str) -> str:
        """A thread is often named after a card or a keyword, and must not answer to that name."""
        name, count = title, 0
        while fold(name) in self._names or self._directory.named(name):
            count += 1
            name = f"{title} (forum, {date})" if count == 1 else f"{title} (forum, {date}, {count})"
        self._names.add(fold(name))
        return name


def _restated_answer(
    held: SourcedRecord, thread: Thread, answers: Sequence[ForumAnswer]
) -> ForumAnswer | None:
    """The answer most like a restatement, if that cites this thread by a number, or else by day and title."""
    number, post = parameter(held.source.url, "t"), parameter(held.source.url, "p")
    posts = {parameter(thread.url, "p"), *(each.number for each in thread.posts)}
    is_cited = (number and number == thread.number) or (post and post in posts)
    numbers_tell = (number and thread.number) or (post and thread.posts[0].number)
    if not is_cited and (numbers_tell or fold(held.source.title.partition(": ")[2]) != fold(thread.title)):
        return None
    own = _longer_words(held.record.text)
    ranked = sorted(answers, key=lambda answer: -len(own & _longer_words(answer.text)))
    on_day = [answer for answer in ranked if answer.date in _days_around(held.source.date)]
    alike = [each for each in ranked if is_cited and len(own & _longer_words(each.text)) >= _ALIKE * len(own)]
    return next(iter(on_day + alike), None)


def _longer_words(text: str) -> set[str]:
    return {singular(word) for word in words(text) if len(word) > 3} - {"question", "answer"}


def _days_around(date: str | None) -> list[str]:
    """A forum shows its times in the reader's zone, so a post's day may be one off."""
    try:
        day = datetime.date.fromisoformat(date or "")
        return [(day + datetime.timedelta(days)).isoformat() for days in (0, -1, 1)]
    except (ValueError, OverflowError):
        return []


def _notes(answer: ForumAnswer, later: Sequence[ForumAnswer]) -> tuple[str, ...]:
    """A second answer to the same question may be a correction, and the first must not be read alone."""
    if answer.text.startswith("Answer: ") and "\n\nQuestion: " not in answer.text:
        return (_NO_QUESTION,)
    days = dict.fromkeys(other.date for other in later if _question(other) == _question(answer))
    return tuple(
        f"The rules team wrote more on this in the same thread on {day}. Read that too." for day in days
    )


def _question(answer: ForumAnswer) -> str:
    return answer.text.partition("\n\nAnswer: ")[0] if answer.text.startswith("Question: ") else ""


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:6]


def _revised(held: SourcedRecord, record: Record, source: Source) -> tuple[Record, Source]:
    """A post that was edited gains a wording. A poorer copy of it changes nothing."""
    lost_question = _NO_QUESTION in record.notes and _NO_QUESTION not in held.record.notes
    known = replace(held.source, url=held.source.url or source.url)
    if lost_question or (held.source.url and not source.url):
        return held.record, known
    if fold(record.text) == fold(held.record.text):
        return replace(held.record, notes=tuple(dict.fromkeys(held.record.notes + record.notes))), known
    return replace(held.record, text=record.text, notes=record.notes), known


def _made_exact(draft: Draft, held: SourcedRecord, record: Record, source: Source) -> tuple[Record, Source]:
    """The exact words go under the restatement's own source, unless that is of another day."""
    if source.date in _days_around(held.source.date):
        source = held.source
    record = replace(record, name=draft.name, slug=draft.slug, source=source.id)
    exact = [each for each in draft.current if each.record.exact and each.source.id == source.id]
    return _revised(exact[0], record, source) if exact else (record, source)
