"""The site on a slow phone: a keystroke, the bytes of the first search, and those of an update."""

import csv
import shutil
import subprocess
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

import judge
from benchmark.bench import Bench, Row, command
from benchmark.phone import CHROMIUM, SLOWDOWN, hosting, keystroke_milliseconds, phone
from benchmark.scaling import write_rulebook
from benchmark.subjects.rulebook import BYTES, RULES

CARDS, CARDS_A_SET = 30_000, 200
LARGE_GAME = "large-game"
TYPED = (
    "breath weapon",
    "wolverine formerly weapon ten",
    "jugernaut cain marco",
    "does my ally still count as a sidekick in the used pile?",
    "my Black Manta is knocked out while Harley Quinn is active, how much damage does Retaliation do",
)


def rows(bench: Bench) -> Iterator[Row]:
    if not CHROMIUM:
        print("The site was not measured, because Chromium is not on the PATH.\n")
        return
    real = Path(shutil.copy(bench.loaded(), bench.folder / "site.db"))
    large = f"With {RULES:,} rules and {CARDS:,} cards"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield from _rows(bench, browser, real, "dice-masters", "On the site", (50, 150))
        yield from _rows(bench, browser, _large_game(bench), LARGE_GAME, large, (100, 500))


def _rows(
    bench: Bench, browser: Browser, database: Path, game: str, where: str, limits: tuple[int, int]
) -> Iterator[Row]:
    site = bench.folder / f"site-{game}"
    _run(database, "render", site, "--game", game)
    with hosting(site) as host:
        with phone(browser, host.address) as page:
            yield Row(f"{where}, the first search, kB gzipped", host.kilobytes, limits[1])
            label = f"{where}, a keystroke, CPU {SLOWDOWN} times slower, ms at the 95th percentile"
            yield Row(label, keystroke_milliseconds(page, TYPED, bench.cpu), limits[0])
        with phone(browser, host.address, saves=True) as page:
            page.get_by_text("Saved for use offline").wait_for()
            ruling = (
                "--title",
                "Cocked dice",
                "--text",
                "Roll a cocked die again.",
                "--about",
                _a_rule(database, game),
            )
            _run(database, "ruling", "add", *ruling, "--game", game)
            _run(database, "render", site, "--game", game)
            host.sent.clear()
            page.reload()
            with page.expect_navigation():
                page.get_by_role("button", name="Update").click()
            page.get_by_text("Saved for use offline").wait_for()
            yield Row(f"{where}, one new house ruling for a returning phone, kB gzipped", host.kilobytes, 200)


def _run(database: Path, *arguments: str | Path) -> None:
    subprocess.run(command(database, *arguments), check=True, stdout=subprocess.DEVNULL)


def _a_rule(database: Path, game: str) -> str:
    with judge.open(database) as rules:
        entries = rules.entries("rule" if game == LARGE_GAME else "keyword", game)
    return entries[len(entries) // 2].id


def _large_game(bench: Bench) -> Path:
    """A made-up game, whose cards have the card list's words under new names."""
    database = Path(shutil.copy(bench.bare(), bench.folder / "large.db"))
    book, cards = bench.folder / "large-rules.txt", bench.folder / "large-cards.csv"
    with judge.open(database) as rules:
        write_rulebook(rules, RULES, BYTES, book)
    with bench.card_list.open(encoding="utf-8", newline="") as file:
        listed = list(csv.DictReader(file))
    with cards.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(("code", "set", "number", "name", "subtitle", "text"))
        for place, card in zip(range(CARDS), cycle(listed)):
            set_number, number = divmod(place, CARDS_A_SET)
            subtitle = listed[(place + 97 * (place // len(listed))) % len(listed)]["subtitle"]
            writer.writerow(
                (f"{number}set{set_number}", f"SET{set_number}", number, card["name"], subtitle, card["text"])
            )
    _run(database, "import", book, "--title", "Large Rules", "--authority", "official", "--game", LARGE_GAME)
    _run(database, "import", cards, "--game", LARGE_GAME)
    return database
