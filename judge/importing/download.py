"""What an http(s) address serves, within limits on time, size and redirects."""

import io
import threading
from collections.abc import Callable
from typing import IO

from judge import __version__, limits
from judge.errors import InputError
from judge.text.decoding import check_size

# The name by which a robots.txt can address this program.
AGENT = "rules-judge"
_HEADERS = {"User-Agent": f"{AGENT}/{__version__} (an offline rules reference for tabletop judges)"}
SAVE_IT = "save it from a browser and import that file"


class DownloadError(InputError):
    """`status` and `retry_after` are the server's, if it answered."""

    def __init__(self, url: str, cause: str, status: int = 0, retry_after: str = "") -> None:
        super().__init__(f"Cannot download {url}: {cause.rstrip('.')}. Try again later, or {SAVE_IT}.")
        self.status, self.retry_after = status, retry_after
        self.may_pass = status in (0, 408, 429) or status >= 500


def download(url: str) -> bytes:
    Downloader().save(url, body := io.BytesIO())
    return body.getvalue()


class Downloader:
    """Downloads that share their cookies. `on_request` sees each address, and may wait or refuse."""

    def __init__(self, on_request: Callable[[str], None] = lambda address: None) -> None:
        from http.cookiejar import CookieJar

        import httpx

        self._on_request, self._cookies = on_request, CookieJar()
        try:
            self._certificates = httpx.create_ssl_context()
        except OSError as error:
            raise InputError(f"The certificates of SSL_CERT_FILE cannot be used: {error}") from error

    def save(self, url: str, file: IO[bytes], most: int | None = None, waiting: float = 0) -> str:
        """Write at most `most` bytes to `file`, and give the address at which the redirects ended.

        The time allowed grows with `most`, and by the seconds that `on_request` may spend `waiting`.
        """
        import httpx

        seconds = limits.DOWNLOAD_SECONDS * (most or limits.FILE_BYTES) / limits.FILE_BYTES + waiting
        # httpx limits each read and not their sum, so the client is closed under a server that drips.
        deadline = threading.Timer(seconds, lambda: client.close())
        try:
            with httpx.Client(
                headers=_HEADERS,
                cookies=self._cookies,
                verify=self._certificates,
                timeout=limits.DOWNLOAD_SECONDS,
                follow_redirects=True,
                max_redirects=limits.REDIRECTS,
                event_hooks={"request": [lambda request: self._on_request(str(request.url))]},
            ) as client:
                deadline.start()
                with client.stream("GET", url) as answer:
                    if (status := answer.status_code) != 200:
                        cause = f"HTTP {status} {httpx.codes.get_reason_phrase(status)}".strip()
                        raise DownloadError(url, cause, status, answer.headers.get("Retry-After", ""))
                    for chunk in answer.iter_bytes():
                        check_size(file.tell() + len(chunk), url, most)
                        file.write(chunk)
                    return str(answer.url)
        except (httpx.HTTPError, httpx.InvalidURL, ValueError, ImportError) as error:
            is_late = deadline.finished.is_set()
            cause = f"it took longer than {seconds:,.0f} seconds" if is_late else str(error)
            raise DownloadError(url, cause or type(error).__name__) from error
        finally:
            deadline.cancel()
