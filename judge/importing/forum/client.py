"""Requests to a forum, made as a guest should: within its robots.txt, slowly, and later when told so."""

import email.utils
import io
from collections.abc import Callable
from contextlib import suppress
from time import sleep, time
from urllib.parse import urljoin

from protego import Protego

from judge import limits
from judge.errors import InputError
from judge.importing.download import AGENT, SAVE_IT, Downloader, DownloadError
from judge.text.decoding import decode

_TRIES = 4
# Told to wait longer than this, the walk stops, and the next update goes on with it.
_LONGEST_WAIT = 600


class ForumClosedError(InputError):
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
        body = io.BytesIO()
        try:
            address = self._downloader.save(url, body, waiting=self._seconds_apart * (limits.REDIRECTS + 1))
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
            raise ForumClosedError(
                f"The forum asks for a pause of {seconds / 60:,.0f} minutes. Update later."
            )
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
