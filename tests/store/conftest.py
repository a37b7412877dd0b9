"""A small installation with a judge's own work in it, and commands run in processes of their own."""

import copy
import multiprocessing
import shutil
import sqlite3
from contextlib import closing
from dataclasses import dataclass

import pytest
from click.testing import CliRunner

import judge
from judge.cli import cli
from judge.store import connecting, schema

PATIENCE = 120


@dataclass(frozen=True)
class Outcome:
    """A negative `status` is the signal that ended the process."""

    status: int
    stdout: str = ""
    stderr: str = ""


class Command:
    """`judge` in a forked process, which first calls `prepare`."""

    def __init__(self, *arguments, prepare=lambda: None):
        forking = multiprocessing.get_context("fork")
        self._outcome, sender = forking.Pipe(duplex=False)

        def run():
            prepare()
            result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
            sender.send(Outcome(result.exit_code, result.stdout, result.stderr))

        self._process = forking.Process(target=run, daemon=True)
        self._process.start()
        sender.close()

    def wait(self):
        with self._outcome:
            assert self._outcome.poll(PATIENCE)
            try:
                return self._outcome.recv()
            except EOFError:
                self._process.join()
                return Outcome(self._process.exitcode)


@pytest.fixture
def start():
    if "fork" not in multiprocessing.get_all_start_methods():
        pytest.skip("needs fork")
    return Command


@pytest.fixture
def command():
    """Runs `judge` in this process, on whatever state the default database is in."""
    return lambda *arguments: CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def used(small_release, database_path, once_for_all_workers):
    """The path of a database with the house ruling "Cocked dice" in it."""

    def make(folder):
        with judge.open(folder / "judge.db") as rules:
            rules.add_ruling("Cocked dice", "Roll again.")

    return shutil.copy(once_for_all_workers("used", make) / "judge.db", database_path)


@pytest.fixture
def big_pack(make_pack):
    """Sixty keywords, `Vault 0th` to `Vault 59th`, which make the file grow."""
    text = "Move a die over a wall. " * 40
    return make_pack("".join(f"## Vault {n}th\n- kind: keyword\n\n{text}\n\n" for n in range(60)))


@pytest.fixture
def change_packs(small_release):
    """Call it to install a release whose packs have the keyword Volley too."""
    held = small_release.read_text()
    return lambda: small_release.write_text(f"{held}\n## Volley\n\n{'Deal damage twice. ' * 2000}\n")


@pytest.fixture
def change_format(monkeypatch, change_packs):
    """Call it to install a release of the next format, whose migration adds a column."""

    def add_column(database):
        database.table("layers").add_column("venue", str)

    def install(migration=add_column):
        change_packs()
        monkeypatch.setattr(schema, "MIGRATIONS", copy.deepcopy(schema.MIGRATIONS))
        schema.MIGRATIONS(name=f"format {connecting.FORMAT + 1}")(migration)
        monkeypatch.setattr(connecting, "FORMAT", connecting.FORMAT + 1)

    return install


@pytest.fixture
def on_connect(monkeypatch):
    """Has `prepare` called with each new connection to a file."""
    connect = sqlite3.connect

    def on_connect(prepare):
        def prepared(path, **options):
            connection = connect(path, **options)
            if path != ":memory:":
                prepare(connection)
            return connection

        monkeypatch.setattr(sqlite3, "connect", prepared)

    return on_connect


@pytest.fixture
def names():
    """The names of the default database's entries, once SQLite has found the file sound."""

    def names():
        with judge.open() as rules, closing(sqlite3.connect(rules.database.path)) as file:
            assert file.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            return {entry.name for entry in rules.entries()}

    return names
