"""A game of Magic's size: the memory to import it, look-ups afterwards, and the site's first search."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmark.bench import Bench, Row, command, times
from benchmark.large_game import CARD, CARDS, KEYWORD, RULINGS, write_game
from benchmark.phone import CHROMIUM, hosting, phone
from benchmark.timing import Job, measure_once

GAME = ("--game", "large")
WHERE = f"With {CARDS:,} cards and {RULINGS:,} rulings"
# Each look-up, and the one in a bare database that it is compared with.
LOOK_UPS = {
    "`show` of another game's keyword": (("show", "overcrush"), ("show", "overcrush")),
    "`show` of a keyword": (("show", KEYWORD, *GAME), ("show", "overcrush")),
    "`show` of a card": (("show", CARD, *GAME), ("show", "thing grim ben")),
    "`errata`": (("errata", CARD, *GAME), ("errata", "thing grim ben")),
    "`search`": (("search", CARD, *GAME), ("search", "used pile")),
}


def rows(bench: Bench) -> Iterator[Row]:
    files, bare = write_game(bench.folder / "large-game"), bench.bare()
    database = Path(shutil.copy(bare, bench.folder / "large-game.db"))
    for kind, file in files.items():
        importing = Job(command(database, "import", file, *GAME), statuses=(0,))
        cost, size = measure_once(importing, bench.folder, bench.cpu), file.stat().st_size / 1e6
        if kind != "keywords":
            yield Row(f"{WHERE}, `import` of {size:.0f} MB of {kind}, peak MB", cost.megabytes, 600)
    jobs = {}
    for label, (large, plain) in LOOK_UPS.items():
        jobs[label] = Job(command(database, *large), statuses=(0,))
        jobs[f"bare {label}"] = Job(command(bare, *plain), statuses=(0,))
    costs = bench.measure(jobs)
    for label in LOOK_UPS:
        yield Row(f"{WHERE}, {label}, times as slow as bare", times(costs, label, f"bare {label}"), 1.3)
    yield from _first_search(bench, database)


def _first_search(bench: Bench, database: Path) -> Iterator[Row]:
    if not CHROMIUM:
        print("The large game's site was not measured, because Chromium is not on the PATH.\n")
        return
    site = bench.folder / "large-game-site"
    measure_once(Job(command(database, "render", site, *GAME), statuses=(0,)), bench.folder, bench.cpu)
    with sync_playwright() as playwright, hosting(site) as host:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        with phone(browser, host.address):
            yield Row(f"{WHERE}, the site's first search (cards load later), kB gzipped", host.kilobytes, 500)
