"""A file that is read-only still answers. One that is damaged or not ours is refused, and left alone."""

import ctypes
import os
import random
import sqlite3
from contextlib import closing

import pytest

import judge
from judge.store import connecting
from judge.store.vectors import read_vectors, write_vectors

PAGE = 4096
ADD = ["ruling", "add", "--title", "Late", "--text", "Quiet."]
READS = [["veil"], ["search", "target"], ["list"], ["ask", "what is veil"]]


def obey_permissions():
    """Root gives up its capabilities. Another user might not be able to read this Python's modules."""
    if os.geteuid() == 0:
        version_3, none = (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()
        assert ctypes.CDLL(None).capset(version_3, none) == 0


@pytest.fixture
def as_user(start):
    return lambda *arguments: start(*arguments, prepare=obey_permissions).wait()


def contents(folder):
    return {path: path.read_bytes() for path in folder.iterdir()}


def sql(*statements):
    def change(path):
        with closing(sqlite3.connect(path)) as file:
            file.executescript(";".join(statements))

    return change


def rewritten(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


def zeroed(table):
    def change(path):
        with closing(sqlite3.connect(path)) as file:
            (page,) = file.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,)).fetchone()
        rewritten(lambda data: data[: (page - 1) * PAGE] + bytes(PAGE) + data[page * PAGE :])(path)

    return change


def foreign(*statements):
    def change(path):
        path.unlink()
        sql(*statements)(path)

    return change


def test_a_read_only_home_answers(small_release, as_user, tmp_path, monkeypatch):
    home = tmp_path / "home"
    home.mkdir(mode=0o555)
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.delenv("JUDGE_DB")
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    assert "Nothing can target this die." in as_user("veil").stdout
    refused = as_user(*ADD)
    assert (refused.status, "--db" in refused.stderr, contents(home)) == (2, True, {})


@pytest.mark.parametrize("release", ["the same", "changed packs", "next format"])
@pytest.mark.parametrize("locked", ["file", "folder"])
def test_a_read_only_database_answers(used, locked, release, as_user, change_packs, change_format):
    {"the same": lambda: None, "changed packs": change_packs, "next format": change_format}[release]()
    (used if locked == "file" else used.parent).chmod(0o555)
    before = contents(used.parent)
    assert "Roll again." in as_user("cocked dice").stdout
    assert as_user("search", "twice").status == (release == "the same")
    refused = as_user(*ADD)
    assert (refused.status, "Check its permissions" in refused.stderr) == (2, True)
    assert contents(used.parent) == before


def test_an_unreadable_database_is_not_taken_for_an_empty_one(used, as_user):
    used.chmod(0)
    refused = as_user("cocked dice")
    assert (refused.status, "Check its permissions" in refused.stderr) == (2, True)


def test_a_folder_is_no_database(small_release, command, tmp_path):
    refused = command("veil", "--db", tmp_path)
    assert (refused.exit_code, "is a folder" in refused.stderr) == (2, True)


def test_an_empty_file_is_built(small_release, command, database_path):
    database_path.touch()
    assert command("veil").exit_code == 0


REFUSED = {
    "random bytes": (rewritten(lambda data: random.Random(1).randbytes(len(data))), "damaged"),
    "a text file": (rewritten(lambda data: b"Dear diary\n"), "damaged"),
    "one byte": (rewritten(lambda data: b"\n"), "damaged"),
    "cut in the header": (rewritten(lambda data: data[:50]), "damaged"),
    "cut in half": (rewritten(lambda data: data[: len(data) // 2]), "damaged"),
    "all zeros": (rewritten(lambda data: bytes(len(data))), "damaged"),
    "a page zeroed": (zeroed("wordings"), "damaged"),
    "entries dropped": (sql("DROP TABLE entries"), "damaged"),
    "meta dropped": (sql("DROP TABLE meta"), "damaged"),
    "bad JSON in an entry": (sql("UPDATE entries SET notes = '[\"cut'"), "damaged"),
    "another program's": (foreign("CREATE TABLE recipes (name)"), "another program's"),
    "another program's, empty": (foreign("PRAGMA application_id = 7"), "another program's"),
    "another program's, with a log": (
        foreign("PRAGMA journal_mode = wal", "CREATE TABLE layers (name)"),
        "another program's",
    ),
    "a newer format": (sql(f"PRAGMA user_version = {connecting.FORMAT + 1}"), "newer release"),
    "a format that never was": (sql("PRAGMA user_version = -1"), "damaged"),
}


@pytest.mark.parametrize(("spoil", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_file_that_cannot_be_used_is_left_as_it_is(used, spoil, cause, command, big_pack):
    spoil(used)
    before = contents(used.parent)
    for arguments in [*READS, ADD, ["import", big_pack], ["ruling", "remove", "cocked dice"]]:
        refused = command(*arguments)
        assert (refused.exit_code, refused.stdout) == (2, ""), arguments
        assert all(part in refused.stderr for part in (str(used), cause, "left as it is")), refused.stderr
    assert contents(used.parent) == before


def test_a_setting_that_cannot_be_read_is_damage(used, command):
    sql("UPDATE settings SET value = '{'")(used)
    before = used.read_bytes()
    for arguments in (["vail"], ["search", "target"], ["sources"], ["ask", "what is veil"], ADD):
        refused = command(*arguments)
        assert (refused.exit_code, f"{used} is damaged" in refused.stderr) == (2, True), arguments
    assert used.read_bytes() == before


UNSEEN_BY_A_LOOK_UP = {
    "layers zeroed": zeroed("layers"),
    "layers dropped": sql("DROP TABLE layers"),
    "bad JSON in a layer": sql("UPDATE layers SET pack = '{'"),
    "a layer of another shape": sql("UPDATE layers SET pack = '[]'"),
    "the search index zeroed": zeroed("wordings_fts_docsize"),
}


@pytest.mark.parametrize("spoil", UNSEEN_BY_A_LOOK_UP.values(), ids=UNSEEN_BY_A_LOOK_UP)
def test_damage_elsewhere_stops_writes_and_upgrades(used, spoil, command, change_packs):
    spoil(used)
    before = contents(used.parent)
    assert command("veil").exit_code == 0
    refusals = [command(*ADD), command("check")]
    change_packs()
    for refused in [*refusals, command("veil")]:
        assert (refused.exit_code, "left as it is" in refused.stderr or "fault" in refused.stdout) == (
            2,
            True,
        )
    assert contents(used.parent) == before


@pytest.mark.parametrize("step", [3, pytest.param(1, marks=pytest.mark.sweep)])
def test_no_zeroed_page_gives_a_wrong_answer_or_is_written_over(step, used, command):
    sound = used.read_bytes()
    answers = [command(*arguments).stdout for arguments in READS]
    with closing(sqlite3.connect(used)) as file:
        (free,) = file.execute("PRAGMA freelist_count").fetchone()
    written = 0
    for start in range(0, len(sound), step * PAGE):
        used.write_bytes(spoiled := sound[:start] + bytes(PAGE) + sound[start + PAGE :])
        for arguments, answer in zip(READS, answers, strict=True):
            result = command(*arguments)
            assert result.stdout == answer or (result.exit_code, "damaged" in result.stderr) == (2, True)
        command(*ADD)
        written += used.read_bytes() != spoiled
    assert written <= free


def test_a_write_does_not_hide_a_lost_table(used, command):
    sql("DROP TABLE names")(used)
    before, refused = used.read_bytes(), command(*ADD)
    assert (refused.exit_code, "no such table: names" in refused.stderr) == (2, True)
    assert used.read_bytes() == before


def test_vectors_are_replaced_by_game_and_outlast_a_rebuild(used, change_packs):
    for game, key in (("moths", "old"), ("tides", "other"), ("moths", "new")):
        write_vectors(str(used), game, {key: b"\0\1"})
    change_packs()
    with judge.open() as rules:
        held = [read_vectors(rules.database, game) for game in ("moths", "tides")]
    assert held == [{"new": b"\0\1"}, {"other": b"\0\1"}]
