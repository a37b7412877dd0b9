"""What each released format stored is still read whole, and a migration keeps a backup.

`formats/N.db` and `formats/export-N` hold the same made-up work. They are never made again: a new
format adds its own. The derived tables of a database are emptied, to keep it small.
"""

import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import sqlite_utils

import judge
from judge.packs import settings as pack_settings
from judge.store import connecting, schema

FORMATS = Path(__file__).parent / "formats"


def format_of(path):
    with closing(sqlite3.connect(path)) as file:
        return file.execute("PRAGMA user_version").fetchone()[0]


def layers(path):
    with closing(sqlite3.connect(path)) as file:
        return file.execute("SELECT * FROM layers").fetchall()


def assert_whole(rules):
    def shown(name, game=None):
        return rules.look_up(name, game).results[0]

    ruling = shown("dice-masters/ruling/house-cocked-dice-92a708")
    assert (ruling.text, ruling.event) == ("Roll a cocked die again — once.", "Spring Open")
    assert ruling.source.authority == "house"
    assert {link.id for link in ruling.links} >= {"dice-masters/keyword/veil", "dice-masters/card/1sea"}

    volley = shown("volley")
    assert (volley.text, volley.parameter, volley.code) == ("Deal X damage to Y dice.", "X-Y", "ZZ2019")
    assert (volley.wordings[0].exact, volley.source.date) == (True, "2019-03-03")
    assert [shown(name).kind for name in ("vault", "veil", "wall", "well")] == ["keyword"] * 2 + ["term"] * 2

    assert [entry.code for entry in rules.entries("card")] == ["1sea", "2sea", "3sea"]
    squid = shown("2sea").card
    assert (squid.cost, squid.energy, squid.flip) == (10, ("Bolt", "Fist"), True)
    assert [face.attack for face in squid.faces] == [4, 5, 6]

    dive = shown("plunge", "Tide Pool")
    assert (dive.text, dive.notes) == ("Move X crabs under the water.", ('The first printing says "Delve".',))
    assert [link.name for link in dive.backlinks] == ["Diving at low tide"]
    assert (shown("dunk", "tide-pool"), dive.source.url) == (dive, "https://example.com/tide-pool")


@pytest.mark.parametrize("number", range(1, connecting.FORMAT + 1))
def test_a_database_of_each_format_opens_whole(number, small_database, database_path, command):
    shutil.copy(FORMATS / f"{number}.db", database_path)
    assert format_of(database_path) == number
    with judge.open() as rules:
        assert_whole(rules)
        assert "book" in [wording.source.id for wording in rules.look_up("veil").results[0].wordings]
    assert (format_of(database_path), command("check").exit_code) == (connecting.FORMAT, 0)


@pytest.mark.parametrize("number", range(1, pack_settings.FORMAT + 1))
def test_an_export_of_each_format_imports_whole(number, small_rules):
    assert not any(report.warnings for report in small_rules.import_(FORMATS / f"export-{number}"))
    assert_whole(small_rules)


def test_format_1_keeps_every_layer_and_its_backup(small_database, database_path, command):
    shutil.copy(FORMATS / "1.db", database_path)
    assert command("check", FORMATS / "export-1").exit_code == 0
    assert database_path.read_bytes() == (FORMATS / "1.db").read_bytes()
    assert command("veil").exit_code == 0
    assert layers(f"{database_path}.format-1.bak") == layers(FORMATS / "1.db")
    assert [row[:4] for row in layers(database_path)] == [row[:4] for row in layers(FORMATS / "1.db")]


def test_every_older_format_has_a_migration():
    with closing(sqlite_utils.Database(memory=True)) as empty:
        steps = [migration.name for migration in schema.MIGRATIONS.pending(empty)]
    assert set(steps) >= {f"format {number}" for number in range(2, connecting.FORMAT + 1)}


def test_a_migration_keeps_a_backup(used, change_format, names):
    old, held = connecting.FORMAT, layers(used)
    backup = Path(f"{used}.format-{old}.bak")
    Path(f"{backup}.partial").write_text("left by a killed run")
    change_format()
    assert names() == {"Veil", "Volley", "Cocked dice"}
    assert (format_of(used), layers(used)) == (old + 1, [(*layer, None) for layer in held])
    assert (format_of(backup), layers(backup)) == (old, held)
    assert set(used.parent.iterdir()) == {used, backup}


def test_the_older_release_refuses_the_migrated_file_and_opens_the_backup(
    used, change_format, command, monkeypatch
):
    old = connecting.FORMAT
    change_format()
    command("veil")
    monkeypatch.setattr(connecting, "FORMAT", old)
    assert "newer release" in command("cocked dice").stderr
    assert "Roll again." in command("cocked dice", "--db", f"{used}.format-{old}.bak").stdout


def test_migrations_run_in_order(used, change_format, names):
    steps = []
    change_format(lambda database: steps.append("first"))
    change_format(lambda database: steps.append("second"))
    assert ("Cocked dice" in names(), steps) == (True, ["first", "second"])


def test_a_migration_that_fails_changes_nothing(used, change_format, command):
    def failing(database):
        database.table("layers").transform(rename={"name": "title"})
        database.table("layers").delete_where()
        database.execute("SELECT name FROM nowhere")

    before = used.read_bytes()
    change_format(failing)
    assert (command("veil").exit_code, used.read_bytes()) == (2, before)


def test_the_queries_in_the_docs_find_something(made_up):
    page = (Path(__file__).parents[2] / "docs" / "reference.md").read_text(encoding="utf-8")
    queries = re.findall(r"^```sql\n(.*?)^```", page, re.M | re.S)
    assert [bool(made_up.database.rows(query)) for query in queries] == [True] * 3
