"""Each reader on a long run of one character, where a careless pattern takes the square of the length."""

import time
from collections.abc import Callable, Iterator

from benchmark.bench import Bench, Row
from judge import games, limits
from judge.errors import InputError
from judge.games.dice_masters.cards.team_builder import read_team_builder
from judge.games.dice_masters.teams import grammar
from judge.importing.known import read_document
from judge.packs.cards.table import read_card_csv
from judge.packs.entries import read_entries
from judge.packs.toml_files import read_settings

PIECES = (" ", "A", "1", "(", "[", '"', "<", "\\", "-", "a: ", "/*")
# Four times this is still within the limit on a team list.
_SHORT = 12_000


def _document(text: str) -> object:
    return read_document(text, "file", [read for game in games.offered("readers") for read in game.documents])


def _team(text: str) -> int:
    """How often the patterns of a team list match."""
    names = (*grammar.PATTERNS, *grammar.CASE_SENSITIVE_PATTERNS)
    return sum(len(grammar.pattern(name).findall(text[: limits.TEXT_CHARACTERS - 1] + "!")) for name in names)


def _faults(read: Callable[[str, str, list[str]], object]) -> Callable[[str], list[str]]:
    def faults(text: str) -> list[str]:
        found: list[str] = []
        read(text, "file", found)
        return found

    return faults


# Each reader, and the start of a file that it takes for its own.
READERS: dict[str, tuple[Callable[[str], object], str]] = {
    "keyword page": (
        _document,
        "Revised March 3, 2031\nVault: Move a die. (ZZ 4)\nVolley: Hit a die. (ZZ 4)\nVow: Go. (ZZ 4)\nVeil",
    ),
    "web page": (
        _document,
        "<html><p>Card - A: B<br>Keyword - Veil<br>Clarified Text:<br>Veil<p>Card - C: D<br>",
    ),
    "table": (
        lambda text: read_card_csv(text, "file", {"game": {"id": "dice-masters"}}),
        "code,name,subtitle,type,cost,energy,affiliation,max_dice,faces,text\n1sea,A",
    ),
    "script": (
        lambda text: read_team_builder(text, "file", {}),
        "var sea = ['03003Ebb|Basic Action Card|Go.', '03003Tide|Basic Action Card|",
    ),
    "entries": (_faults(lambda *given: list(read_entries(*given))), "## Veil\n- kind: keyword\n- note"),
    "settings": (_faults(read_settings), '[slang]\nwall = """\n'),
    "team": (_team, "2x Gull: Old"),
}


def outcome(reader: str, piece: str, length: int) -> object:
    """What the reader makes of the run, which may be a refusal."""
    read, start = READERS[reader]
    try:
        return read(start + piece * (length // len(piece)) + "!\n")
    except InputError as refusal:
        return refusal


def rows(bench: Bench) -> Iterator[Row]:
    growth = max(_seconds(reader, 4 * _SHORT) / _seconds(reader, _SHORT) for reader in READERS)
    yield Row("The worst reader on a run 4 times as long, times as slow", growth, 8)


def _seconds(reader: str, length: int) -> float:
    runs = []
    for _ in range(5):
        start = time.process_time()
        for piece in PIECES:
            outcome(reader, piece, length)
        runs.append(time.process_time() - start)
    return min(runs)
