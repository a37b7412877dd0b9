"""A slow phone in Chromium, and a host on loopback that counts what it is sent."""

import gzip
import shutil
import statistics
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "chromium-headless-shell")
CHROMIUM = next(filter(None, map(shutil.which, _PROGRAMS)), None)
SLOWDOWN = 4
BOX = "input[type=search]"
# What a request and its headers add to a file.
_OVERHEAD = 400
_PATIENCE_MS = 600_000

# From the input event until the results are laid out.
_KEYSTROKE = """async (text) => {
  const box = document.querySelector("input[type=search]");
  const start = performance.now();
  box.value = text;
  box.dispatchEvent(new Event("input"));
  await new Promise((resume) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resume;
    port2.postMessage(null);
  });
  document.body.offsetHeight;
  return performance.now() - start;
}"""


class Host(ThreadingHTTPServer):
    """`sent` has each file's path and its gzipped size."""

    def __init__(self, site: Path) -> None:
        super().__init__(("127.0.0.1", 0), partial(_Counted, directory=str(site)))
        self.address = f"http://127.0.0.1:{self.server_port}/"
        self.sent: list[tuple[str, int]] = []

    @property
    def kilobytes(self) -> float:
        return sum(size for _, size in self.sent) / 1000


class _Counted(SimpleHTTPRequestHandler):
    server: Host

    def send_head(self) -> Any:
        # Two renders may fall in one second, which is all that this header can tell apart.
        del self.headers["If-Modified-Since"]
        return super().send_head()

    def copyfile(self, source: Any, outputfile: Any) -> None:
        content = source.read()
        self.server.sent.append((self.path, len(gzip.compress(content, 6)) + _OVERHEAD))
        outputfile.write(content)

    def log_message(self, format: str, *args: object) -> None:
        """Requests are counted, not logged."""


@contextmanager
def hosting(site: Path) -> Iterator[Host]:
    with Host(site) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield host
        host.shutdown()


@contextmanager
def phone(browser: Browser, address: str, saves: bool = False) -> Iterator[Page]:
    """With `saves`, the site's worker is allowed to run."""
    with browser.new_context(
        viewport={"width": 360, "height": 740}, service_workers="allow" if saves else "block"
    ) as context:
        page = context.new_page()
        page.set_default_timeout(_PATIENCE_MS)
        page.goto(address, wait_until="load" if saves else "networkidle")
        yield page


def keystroke_milliseconds(page: Page, texts: Iterable[str], cpu: bool) -> float:
    """The 95th percentile. With `cpu`, it is the page's processor time, times the slowdown."""
    # Two letters find cards, which the made-up game has in place of keywords.
    page.fill(BOX, "th")
    page.wait_for_function("!document.querySelector('#results').textContent.match(/Loading|not loaded yet/)")
    page.wait_for_selector("#results .below")
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": 1 if cpu else SLOWDOWN})
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def worked() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return float(next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration"))

    def keystroke(text: str) -> float:
        page.wait_for_timeout(30)
        before = worked()
        elapsed = page.evaluate(_KEYSTROKE, text)
        return (worked() - before) * 1000 * SLOWDOWN if cpu else float(elapsed)

    times = [keystroke(text[: end + 1]) for text in texts for end in range(len(text))]
    return statistics.quantiles(times, n=20)[-1]
