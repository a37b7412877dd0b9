"""Try the site's search, team box, notes and offline use in Firefox and WebKit. Exits with 1 on a failure.

On Debian it needs `firefox-esr`, and for WebKit `webkit2gtk-driver`, `xvfb` and `xauth`.
"""

import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import unquote

import judge
from tests.browser.hosting import Host

HERE = Path(__file__).parent
PATIENCE_SECONDS = 600
# With the host as its proxy, what Firefox asks of its maker never leaves the computer.
FIREFOX_SETTINGS = """
user_pref("network.proxy.type", 1);
user_pref("network.proxy.http", "127.0.0.1");
user_pref("network.proxy.http_port", {port});
user_pref("network.proxy.ssl", "127.0.0.1");
user_pref("network.proxy.ssl_port", {port});
user_pref("network.proxy.failover_direct", false);
user_pref("network.dns.disablePrefetch", true);
user_pref("network.connectivity-service.enabled", false);
"""
BROWSERS = {
    "Firefox": "firefox-esr --headless --no-remote --profile $HOME",
    "WebKit": "xvfb-run --auto-servernum /usr/lib/*/webkit2gtk-*/MiniBrowser",
}


def outcome_in(command: str, root: Path) -> str:
    """The checks ask for `/cut` to lose the signal, and end by asking for `/done?` with what they found."""
    with Host(root) as host, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        Path(home, "user.js").write_text(FIREFOX_SETTINGS.format(port=host.server_port), encoding="utf-8")
        browser = subprocess.Popen(
            f"{command} http://127.0.0.1:{host.server_port}/checks.html >/dev/null 2>&1",
            shell=True,
            env={"PATH": os.environ["PATH"], "HOME": home},
            start_new_session=True,
        )
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (done := [path for path in host.asked if path.startswith("/done?")]):
            if browser.poll() is not None:
                return "it is not installed, or it stopped"
            if time.monotonic() > deadline:
                break
            if "/cut" in host.asked:
                host.most_requests = 0
            time.sleep(0.1)
        os.killpg(browser.pid, signal.SIGTERM)
        return unquote(done[0].removeprefix("/done?")) if done else "the checks did not finish"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, judge.open(Path(scratch, "judge.db")) as rules:
        rules.import_(HERE.parent / "tests" / "made_up" / "cards.csv")
        rules.render(Path(scratch, "site"), "dice-masters")
        checks = (HERE / "other_browsers.js").read_text("utf-8")
        page = f'<!doctype html><iframe width="360" height="740"></iframe><script>{checks}</script>'
        Path(scratch, "checks.html").write_text(page, encoding="utf-8")
        outcomes = {title: outcome_in(command, Path(scratch)) for title, command in BROWSERS.items()}
    print("\n".join(f"{title}: {outcome}" for title, outcome in outcomes.items()))
    sys.exit(set(outcomes.values()) != {"passed"})
