"""Whatever `export` writes, `import` reads, and an export never replaces a fuller one unasked."""

import csv
import dataclasses
import json
import re
import sqlite3
from contextlib import closing

import pytest

from judge import limits
from judge.card import Card, Face
from judge.model import Source
from judge.packs.folder import read_pack
from judge.packs.records import CARD_LIST, Pack, Record
from judge.packs.writing import write_pack

VAULT = "## Vault\n- kind: keyword\n\nJump.\n"
SOURCES = (Source("book", "Book\u2028two", "2024"), Source(CARD_LIST, "Cards"))


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def moth(number, text="Fly.", **fields):
    return Card(
        code=f"{number}aaa",
        set="AAA",
        number=number,
        name="Moth",
        subtitle=f"No. {number}",
        text=text,
        fields={"cost": 2} | fields,
    )


def read_back(pack, folder):
    write_pack(pack, folder)
    read = read_pack(folder)
    assert (read.faults, read.warnings) == ((), ())
    assert (read.records, read.cards, read.sources) == (pack.records, pack.cards, pack.sources)
    return {path.name for path in folder.iterdir()}


def test_every_field_of_a_record_is_kept(tmp_path):
    samples = {bool: True, int | None: 7, tuple[str, ...]: ("keyword/veil", "two")}
    values = {f.name: samples.get(f.type, "a-word") for f in dataclasses.fields(Record) if f.compare}
    record = Record(**values | {"source": "book", "linked": False, "whole": False, "date": "2024"})
    assert "rules.md" in read_back(Pack("moths", SOURCES, (record,)), tmp_path)


@pytest.mark.parametrize(
    "odd",
    [{"text": ""}, {"name": "?"}, {"name": "n" * 400}, {"text": "t" * 60_000}, {"page": 0}, {"notes": ("",)}],
    ids=range(6),
)
def test_a_record_that_markdown_cannot_hold_is_kept_too(odd, tmp_path):
    record = dataclasses.replace(Record("rule", "Name", "Text.", "book", "1"), **odd)
    assert "rules.jsonl" in read_back(Pack("moths", SOURCES, (record,)), tmp_path)


@pytest.mark.parametrize(
    "fields",
    [
        {"traits": ("And/Or",)},
        {"faces": (Face(1, 20, 20),)},
        {"power": -1},
        {"note": " #NAME? "},
        {"note": None},
    ],
    ids=range(5),
)
def test_a_card_that_a_table_cannot_hold_is_kept_too(fields, tmp_path):
    assert read_back(Pack("moths", SOURCES, cards=(moth(1, **fields), moth(2))), tmp_path)


def test_a_cell_is_text_in_a_spreadsheet_and_the_same_after_import(tmp_path):
    formulas = ["=1+1", "+1A", "-1D this turn.", "@SUM(A1)", "'=quoted"]
    cards = tuple(moth(number, text, note=text) for number, text in enumerate(formulas, 1))
    read_back(Pack("moths", SOURCES, cards=cards), tmp_path)
    with (tmp_path / "cards.csv").open(encoding="utf-8", newline="") as table:
        assert not [cell for row in csv.reader(table) for cell in row if cell.startswith(tuple("=+-@"))]


@pytest.mark.sweep
def test_30000_entries_of_one_name_are_read_back(tmp_path):
    records = tuple(
        Record("rule", "Example", f"Rule {n}.\nMore.", "book", f"r{n}", exact=True, number=str(n))
        for n in range(30_000)
    )
    assert "rules-0002.md" in read_back(Pack("moths", SOURCES, records), tmp_path)


def test_a_backup_over_every_limit_restores(a, b, make_pack, monkeypatch, tmp_path):
    entries = "".join(f"## Vault {n}th\n- kind: keyword\n\nJump {n} walls.\n" for n in range(300))
    phrasings = "".join(f'"keyword/vault-{n}th" = ["hop over {n}"]\n' for n in range(300))
    pack = make_pack(
        entries,
        f'[sources.{CARD_LIST}]\ntitle = "Cards"\nauthority = "community"\n[phrasings]\n{phrasings}',
        game="moths",
    )
    (pack / "cards.csv").write_text("code,name,text\n" + "".join(f"c{n},Moth {n},Fly.\n" for n in range(300)))
    a.import_(pack)
    for number in range(12):
        a.add_ruling(f"Ruling {number}", "Wait.")
    for limit, value in {"FILE_BYTES": 8_000, "PACK_BYTES": 10_000, "FILLED_LINES": 200}.items():
        monkeypatch.setattr(limits, limit, value)
    a.export(tmp_path / "out", everything=True)
    b.import_(tmp_path / "out")
    assert b.rulings() == a.rulings()
    assert [b.entries(kind, "moths") for kind in (None, "card")] == [
        a.entries(kind, "moths") for kind in (None, "card")
    ]
    assert b.database.setting("moths", "phrasings") == a.database.setting("moths", "phrasings") != {}


def test_a_backup_keeps_the_sources_that_a_pack_declares(a, b, make_pack, send):
    a.import_(
        make_pack(VAULT, '[sources.later]\ntitle = "Later"\nauthority = "official"\nimportable = true\n')
    )
    send(a, b, everything=True)
    assert (b.sources(), b.sources()[-1].source.title) == (a.sources(), "Later")


def test_an_export_does_not_replace_a_backup(a, run, make_pack, tmp_path):
    a.import_(make_pack(VAULT))
    a.add_ruling("Late", "Wait.")
    a.export(tmp_path / "out", everything=True)
    before = files(tmp_path / "out")
    result = run("export", tmp_path / "out")
    assert (result.exit_code, files(tmp_path / "out")) == (2, before)
    assert "more than this one would: 1 text" in result.stderr
    assert run("export", tmp_path / "out", "--force").exit_code == 0
    assert (tmp_path / "out" / "rules.md").exists()


def test_an_export_does_not_replace_another_judges_or_a_damaged_one(a, b, run, tmp_path):
    a.add_ruling("Late", "Wait.")
    b.add_ruling("Slow play", "Warn.")
    b.export(tmp_path / "out")
    assert "add --force" in run("export", tmp_path / "out").stderr
    (tmp_path / "out" / "revisions.jsonl").write_text("{")
    assert "has been changed" in run("export", tmp_path / "out", on=b).stderr


def test_an_export_replaces_its_own_earlier_states(a, run, make_pack, tmp_path):
    steps = [
        lambda: a.add_ruling("Late", "Wait."),
        lambda: a.edit_ruling("late", text="Wait longer."),
        lambda: a.remove_ruling("late"),
        a.undo,
    ]
    for step in steps:
        step()
        assert run("export", tmp_path / "out").exit_code == 0
    a.import_(make_pack(VAULT))
    assert [run("export", "--all", tmp_path / "out").exit_code for _ in range(2)] == [0, 0]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda file: file.unlink(), "lacks its file revisions.jsonl"),
        (lambda file: file.write_text(file.read_text()[:-40]), "revisions.jsonl:1: this line is cut short"),
        (lambda file: file.write_text(file.read_text().replace('"Wait."', "7")), "revisions.jsonl:1"),
        (
            lambda file: file.write_text(file.read_text().replace('"house-late', '"../late')),
            "revisions.jsonl:1",
        ),
        (lambda file: file.write_text(file.read_text().replace("Wait", "\\ud800")), "revisions.jsonl:1"),
        (lambda file: file.write_text("[]"), "revisions.jsonl:1"),
    ],
    ids=range(6),
)
def test_a_spoiled_export_is_refused(a, b, run, tmp_path, spoil, message):
    a.add_ruling("Late", "Wait.")
    a.export(tmp_path / "out")
    spoil(tmp_path / "out" / "revisions.jsonl")
    result = run("import", tmp_path / "out", on=b)
    assert (result.exit_code, message in result.stderr, b.rulings()) == (2, True, ())


@pytest.mark.parametrize("everything", [False, True])
def test_a_growing_export_is_stored_only_once(a, b, make_pack, tmp_path, everything):
    a.import_(make_pack("## Late\n- kind: ruling\n\nWait.", authority="house"))
    for number in range(5):
        a.add_ruling(f"Ruling {number:02}", "Warn.")
        a.export(tmp_path / "out", everything)
        b.import_(tmp_path / "out")
    with closing(sqlite3.connect(b.database.path)) as file:
        stored = [pack for (pack,) in file.execute("SELECT pack FROM layers ORDER BY id")]
    # Each names the import before it, whose number gains a digit.
    assert len({len(re.sub(r'"includes": \[\d+\]', "", pack)) for pack in stored[2:]}) == 1
    assert sum(len(json.loads(pack)["revisions"]) for pack in stored) == 5
    assert set(b.rulings()) == set(a.rulings())


@pytest.mark.parametrize("field", ["slug", "kind"])
def test_an_id_that_is_too_long_is_refused_for_its_length(run, make_pack, field):
    fields = "".join(f"- {key}: {value}\n" for key, value in ({"kind": "term"} | {field: "a" * 81}).items())
    assert "the limit of 80 characters" in run("import", make_pack(f"## Well\n{fields}\nSink.")).stderr
    assert "the limit of 80" in run("import", make_pack(VAULT, game="a" * 81)).stderr
