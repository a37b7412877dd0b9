"""Input past a limit is refused under a memory cap, and input within the limits takes linear work."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from benchmark.subjects.long_runs import PIECES, READERS, outcome
from judge import limits
from judge.errors import InputError
from judge.packs.folder import read_pack
from judge.packs.records import Pack

MEMORY = 400_000_000
HEADER = "code,name,subtitle,type,cost,energy,affiliation,max_dice,faces,text\n"
ADD = ["ruling", "add", "--title", "Long", "--text"]
LONG = "a " * limits.QUESTION_CHARACTERS


@pytest.fixture
def refusal(rules):
    """What `judge` says as it refuses, in a process with little memory."""
    if sys.platform != "linux":
        pytest.skip("needs Linux's cap on memory")
    import resource

    def refusal(*arguments, stdin=os.devnull):
        before = Path(rules.database.path).read_bytes()
        with open(stdin, "rb") as file:
            result = subprocess.run(
                [sys.executable, "-m", "judge", *map(str, arguments)],
                stdin=file,
                capture_output=True,
                text=True,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY)),
            )
        assert (result.returncode, Path(rules.database.path).read_bytes() == before) == (2, True)
        return result.stderr + result.stdout

    return refusal


@pytest.fixture
def huge(tmp_path):
    """A file of ten times the memory. It takes no room on disk."""
    with open(tmp_path / "huge.txt", "wb") as file:
        file.write(b"Veil\n")
        file.truncate(MEMORY * 10)
    yield tmp_path / "huge.txt"
    (tmp_path / "huge.txt").unlink()


def names(limit):
    return f"limit of {limit:,} "


@pytest.mark.parametrize("command", ["import", "team"])
def test_a_huge_file(command, huge, refusal):
    assert names(limits.FILE_BYTES) in refusal(command, huge)


@pytest.mark.parametrize("command", ["team", "ask"])
def test_endless_standard_input(command, refusal):
    assert names(limits.FILE_BYTES) in refusal(command, "-", stdin="/dev/zero")


def test_a_huge_ruling_on_standard_input(refusal, huge):
    with open(huge, "r+b") as file:
        file.write(b"Roll a die.\n" * 100_000)
    assert names(limits.FILE_BYTES) in refusal(*ADD, "-", stdin=huge)


def test_a_huge_pack(make_pack, huge, refusal):
    pack = make_pack("")
    (pack / "more.md").symlink_to(huge)
    assert names(limits.PACK_BYTES) in refusal("import", pack)


FILES = {
    "one line": ("import", "", "a", limits.LINE_CHARACTERS),
    "empty lines": ("import", "", "\n", limits.FILE_LINES),
    "short lines": ("import", "", "Roll a die.\n", limits.FILLED_LINES),
    "rows": ("import", HEADER, "a,b,c,d,e,f\n", limits.FILLED_LINES),
    "tags": ("import", "<html>", "<p>a<p>b<p>c<p>d\n", limits.TAGS),
    "a team": ("team", "", "2 Captain Gull\n", limits.TEAM_LINES),
}


@pytest.mark.parametrize("greatest", [False, pytest.param(True, marks=pytest.mark.sweep)])
@pytest.mark.parametrize(("command", "start", "piece", "limit"), FILES.values(), ids=FILES)
def test_a_file_over_a_limit(command, start, piece, limit, greatest, refusal, tmp_path):
    path = tmp_path / "file.txt"
    most = limits.EVENT_CHARACTERS if command == "team" else limits.FILE_BYTES
    path.write_text(start + piece * ((most - len(start)) // len(piece) if greatest else limit + 1))
    message = refusal(command, path)
    assert names(limit) in message
    assert command == "team" or path.name in message
    path.unlink()


@pytest.mark.parametrize("command", ["show", "ask"])
def test_a_long_question(command, refusal):
    assert names(limits.QUESTION_CHARACTERS) in refusal(command, LONG)


@pytest.mark.parametrize(
    ("arguments", "limit"),
    [
        (["search", LONG], limits.QUESTION_CHARACTERS),
        (["errata", LONG], limits.QUESTION_CHARACTERS),
        ([*ADD, "Quiet.", "--about", LONG], limits.QUESTION_CHARACTERS),
        ([*ADD, "Quiet.", "--event", LONG], limits.NAME_CHARACTERS),
        (["ruling", "add", "--title", LONG, "--text", "Quiet."], limits.NAME_CHARACTERS),
        ([*ADD, LONG * 10], limits.TEXT_CHARACTERS),
        (["team", "cards=" + "1x1sea;" * 1000], limits.TEAM_LINES),
    ],
)
def test_a_long_argument(arguments, limit, run):
    refused = run(*arguments)
    assert (refused.exit_code, names(limit) in refused.stderr) == (2, True)


def numbered(pattern, count):
    return "".join(pattern.replace("#N", f"n{number}x") for number in range(count))


VEIL = "## Veil\n- kind: keyword\n"
PACKS = {
    "a dotted key": ("", "a." * 100_000 + "a = 1", limits.NESTING),
    "a dotted key inline": ("", "b = {" + '"\\"".' * 100_000 + "a = 1}", limits.NESTING),
    "shared fields": ("# More\n" + numbered("- note: #N\n", 5000), "", limits.SHARED_FIELDS),
    "one name": (numbered(VEIL + "- slug: #N\n\nHide.\n", 5000), "", limits.NAMESAKES),
    "one slug": (numbered("## #N\n- kind: term\n- slug: a\n\nHide.\n", 5000), "", limits.NAMESAKES),
    "another name": (f"{VEIL}- also: {LONG}b\n\n{LONG}", "", limits.NAME_CHARACTERS),
    "an unlinked phrase": (f"{VEIL}\n{LONG}", f'[words]\nunlinked = ["{LONG}b"]', limits.NAME_CHARACTERS),
    "headings": ("## A\n" * limits.FILLED_LINES, "", limits.FILLED_LINES),
}


@pytest.mark.parametrize(("entries", "toml", "limit"), PACKS.values(), ids=PACKS)
def test_a_pack_that_would_take_the_square_of_its_size(entries, toml, limit, make_pack, rules):
    with pytest.raises(InputError, match=names(limit)):
        rules.import_(make_pack(entries, toml))


@pytest.mark.parametrize("step", [5, pytest.param(1, marks=pytest.mark.sweep)])
@pytest.mark.parametrize("reader", READERS)
def test_a_long_run_of_one_thing_yields_nothing_over_a_limit(reader, step):
    """The benchmark shows that the time grows no faster than the run."""
    outcomes = [outcome(reader, piece, 200_000) for piece in PIECES[::step]]
    packs = [each for each in outcomes if isinstance(each, Pack)]
    texts = [item.text for pack in packs for item in (*pack.records, *pack.cards)]
    messages = [str(each) for each in outcomes if isinstance(each, InputError)]
    messages += [warning for pack in packs for warning in pack.warnings]
    messages += [fault for each in outcomes if isinstance(each, list) for fault in each]
    assert max(map(len, texts), default=0) <= limits.TEXT_CHARACTERS
    assert max(map(len, messages), default=0) < 1000
    assert any(each is not None for each in outcomes)


@pytest.mark.parametrize(
    ("entries", "toml", "fault"),
    [(f"# More\n\n{VEIL}\nHide.", "", "has no source"), (f"{VEIL}\nHide.", '[sources.""]', "needs a title")],
)
def test_a_source_without_a_name_is_a_fault(entries, toml, fault, make_pack, rules):
    with pytest.raises(InputError, match=fault):
        rules.import_(make_pack(entries, toml))


@pytest.mark.sweep
def test_thousands_of_unknown_sources_are_each_reported(make_pack):
    entries = numbered("## #N\n- kind: term\n- source: lost-#N\n\nHide.\n", 8000)
    sources = numbered('[sources.#N]\ntitle = "A"\nauthority = "house"\n', 8000)
    assert len(read_pack(make_pack(entries, sources)).faults) == 8000


@pytest.mark.sweep
def test_thousands_of_names_that_start_alike_are_linked(make_pack, rules):
    every = numbered("Vault #N, ", 3000)
    entries = numbered("## Vault #N\n- kind: term\n\nLike Vault n0x.\n", 3000) + f"{VEIL}\n{every}"
    rules.import_(make_pack(entries, game="walls"))
    assert len(rules.look_up("veil", "walls").results[0].links) == 3000
