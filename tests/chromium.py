"""Chromium for the tests, with as little of the browser's own work as can be."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

# The headless shell is the same engine without the browser's interface, and opens a page in half the time.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# Each new window or page would pay for these, and more than a test costs.
# Chromium reads only one such list, so this one ends with those of Playwright's that matter here.
UNUSED_FEATURES = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,SpareRendererForSitePerProcess,"
    "ProactivelySwapBrowsingInstance,RenderDocument,"
    "AimEnabled,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,LensOverlay,"
    "MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,Translate"
)
ARGUMENTS = [
    # No name resolves, which also stops a service worker, whose requests a page cannot see.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    f"--disable-features={UNUSED_FEATURES}",
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-site-isolation-trials",
]


@contextmanager
def launched():
    """Close it after one folder's tests, since no other event loop can run beside Playwright's."""
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on the PATH")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program, args=ARGUMENTS) as browser,
    ):
        yield browser
