"""A walk through a forum: its whole list of threads, then each thread that is new or has a new reply.

Requests are made as a guest should: within the site's robots.txt, slowly, and later when told so.
"""

import email.utils
import hashlib
import io
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from time import sleep, time
from typing import TypeVar
from urllib.parse import urljoin

import msgspec
from protego import Protego

from judge import limits
from judge.errors import InputError, JudgeError
from judge.importing.download import AGENT, SAVE_IT, Downloader, DownloadError
from judge.importing.forum.addresses import lasting, parameter
from judge.importing.forum.pages import read_listing, read_page
from judge.importing.forum.threads import Forum, Thread, check_post_count
from judge.text.decoding import decode

_TRIES = 4
# Told to wait longer than this, the walk stops, and the next update goes on with it.
_LONGEST_WAIT = 600
# After this many threads in a row, the fault is the forum's or the network's.
_FAILURES_IN_A_ROW = 5

Content = TypeVar("Content")


class ForumClosedError(JudgeError):
    """The forum wants no more requests for now."""


class DisallowedError(InputError):
    """An address that the site's robots.txt rules out."""


class ForumClient:
    def __init__(self, progress: Callable[[str], None]) -> None:
        self._downloader, self._progress = Downloader(self._before_request), progress
        self._robots: dict[str, Protego] = {}
        self._seconds_apart = 1.0

    def page(self, url: str, tries: int = 1) -> tuple[str, str]:
        """The page's text, and the address that it came from."""
        self._robots_of(url)
        body, waiting = io.BytesIO(), min(self._seconds_apart, _LONGEST_WAIT) * (limits.REDIRECTS + 1)
        try:
            address = self._downloader.save(url, body, waiting=waiting)
            return decode(body.getvalue(), url), address
        except DownloadError as error:
            asked = _seconds(error.retry_after)
            if error.may_pass and tries < _TRIES:
                self._progress(f"Waiting after {f'HTTP {error.status}' if error.status else 'no answer'}")
                self._wait(max(asked, 2.0**tries))
                return self.page(url, tries + 1)
            if error.may_pass and (asked or error.status == 429):
                raise ForumClosedError(str(error)) from error
            raise

    def _before_request(self, address: str) -> None:
        if not self._robots_of(address).can_fetch(address, AGENT):
            raise DisallowedError(f"The forum's robots.txt keeps programs from {address}, so {SAVE_IT}.")
        self._wait(self._seconds_apart)

    def _wait(self, seconds: float) -> None:
        if seconds > _LONGEST_WAIT:
            raise ForumClosedError(f"The forum asks for a pause of {seconds / 60:,.0f} minutes. Try later.")
        sleep(seconds)

    def _robots_of(self, address: str) -> Protego:
        """As RFC 9309 has it: a site without the file allows all, and one that fails to serve it nothing."""
        site = urljoin(address, "/robots.txt")
        if site not in self._robots:
            self._robots[site] = Protego.parse("")
            try:
                self._robots[site] = Protego.parse(self.page(site)[0])
            except InputError as error:
                if not isinstance(error, DownloadError) or error.may_pass:
                    raise ForumClosedError(f"The forum's robots.txt must be read first. {error}") from error
            self._seconds_apart = max(self._seconds_apart, self._robots[site].crawl_delay(AGENT) or 0)
        return self._robots[site]


def _seconds(retry_after: str) -> float:
    """Retry-After gives either seconds or a date."""
    with suppress(ValueError, OverflowError):
        if retry_after.strip().isdecimal():
            return float(retry_after)
        return email.utils.parsedate_to_datetime(retry_after).timestamp() - time()
    return 0.0


class KeptThread(msgspec.Struct):
    """`state` is what the forum's list said of the thread when it was read."""

    state: str
    thread: Thread


@dataclass(frozen=True)
class ThreadCounts:
    """Threads `listed` on the forum, those `read` this time, and those `unanswered` of all ever read."""

    listed: int
    read: int
    unanswered: int


class Walk:
    """Each thread is kept under `folder` once it is read, so no walk reads one twice however it ended."""

    def __init__(self, forum: Forum, folder: Path, progress: Callable[[str], None]) -> None:
        self._forum, self._progress, self._client = forum, progress, ForumClient(progress)
        self.url, self._read = forum.url or "", 0
        self._folder = folder / hashlib.sha256(lasting(self.url).encode()).hexdigest()[:12]
        self._kept: dict[int, KeptThread] = {}
        self._listed: dict[int, tuple[str, str]] = {}
        self.errors: list[str] = []
        self.disallowed: list[str] = []

    def threads(self) -> tuple[list[Thread], ThreadCounts]:
        """All that are kept after this walk, from earlier walks too."""
        for path in self._folder.glob("*.json"):
            # A kill may have cut one short, and its thread is then read again.
            with suppress(ValueError, msgspec.DecodeError):
                self._kept[int(path.stem)] = msgspec.json.decode(path.read_bytes(), type=KeptThread)
        try:
            self._read_list()
            self._read_new_threads()
        except ForumClosedError as error:
            self.errors.append(str(error))
        threads = [self._kept[number].thread for number in sorted(self._kept)]
        unanswered = sum(not self._forum.team_posts(thread) for thread in threads)
        return threads, ThreadCounts(len(self._listed), self._read, unanswered)

    def _read_list(self) -> None:
        """Every page, since a reply that waited for a moderator does not move its thread to the top."""
        try:
            for page, states in enumerate(self._pages(self.url, read_listing), 1):
                self._progress(f"Reading page {page} of the forum's list of threads")
                threads = {parameter(url, "t") or 0: (url, state) for url, state in states.items()}
                if threads.keys() <= self._listed.keys():
                    break
                self._listed |= threads
        except InputError as error:
            self.errors.append(str(error))

    def _read_new_threads(self) -> None:
        states = {number: kept.state for number, kept in self._kept.items() if kept.state}
        due = [number for number, (_, state) in self._listed.items() if states.get(number) != state]
        failures = 0
        for position, number in enumerate(due, 1):
            self._progress(f"Reading thread {position:,} of {len(due):,}")
            try:
                self._read_thread(number, *self._listed[number])
                self._read, failures = self._read + 1, 0
            except DisallowedError as error:
                self.disallowed.append(str(error))
            except InputError as error:
                self.errors.append(str(error))
                # A thread that is gone fails every time, and must not bar the way to the rest.
                failures += not (isinstance(error, DownloadError) and error.status in (404, 410))
            if failures == _FAILURES_IN_A_ROW:
                raise ForumClosedError(f"Stopped after {failures} threads in a row failed.")

    def _read_thread(self, number: int, url: str, state: str) -> None:
        pages = self._pages(url, lambda markup, address: read_page(markup, address, url, None))
        thread = replace(next(pages), number=number)
        for page in pages:
            before, thread = thread, thread.with_page(page)
            if len(thread.posts) == len(before.posts):
                break
            check_post_count(len(thread.posts), url)
        self._kept[number] = KeptThread(state, thread)
        self._folder.mkdir(parents=True, exist_ok=True)
        (self._folder / f"{number}.json").write_bytes(msgspec.json.encode(self._kept[number]))

    def _pages(
        self, url: str, read: Callable[[str, str], tuple[Content | None, set[int]]]
    ) -> Iterator[Content]:
        start: int | None = 0
        while start is not None:
            address = lasting(url, start=start) if start else url
            content, starts = read(*self._client.page(address))
            if not content:
                raise InputError(
                    f"{address} shows no thread. The board may be closed, or want a sign-in or a check that "
                    "only a browser passes. Save its threads from a browser, and import those files."
                )
            yield content
            start = min((other for other in starts if other > start), default=None)
