"""Formats: their faults, what they inherit, and a card's legality in them."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

import judge
from judge.cli import cli
from judge.store.derived.formats import CardPool
from judge.store.writing import rebuild, writing
from tests.made_up.packs import TEAM_RULES

CARDS = Path(__file__).parents[1] / "made_up" / "cards.csv"
GAME = "dice-masters"
TEAM = "2x1ig;2x3dps;3x20dps;3x4jl"


FAULTS = [
    ('bans = ["Orc"]', 'unknown key "bans". Did you mean "ban"?'),
    ('extends = "goldn"', 'there is no format "goldn". Did you mean "golden"?'),
    ('extends = "league2"', "extend each other"),
    ('ban = ["Walrus: Tuskd"]', 'Did you mean "Walrus: Tusked"?'),
    ('unban = ["999dps"]', "there is no card 999dps"),
    (
        'ban = ["Walrus: Tusked (6dps)"]',
        '6dps is "Stoat: Winter Coat", not "Walrus: Tusked". That name is 3dps.',
    ),
    ('banned = { 6dps = "Walrus: Tusked" }', "That name is 3dps."),
    ('sets = ["DPSS"]', 'there is no set "DPSS". Did you mean "DPS"?'),
    ('rarities = ["Comon"]', 'Did you mean "Common"?'),
    ('cards = "8"', "must be a whole number"),
    ("one_card_per_set = 1", "must be true or false"),
]


def test_each_fault_has_its_line_and_a_suggestion(run, made_up, make_pack):
    pack = make_pack("## Tide\n- kind: term\n\nWater.\n")
    tables = (f'[formats.league{n}]\ntitle = "League {n}"\n{line}\n' for n, (line, _) in enumerate(FAULTS))
    (pack / "formats.toml").write_text("".join(tables))
    faults = sorted(run("check", pack, "--json", on=made_up).json["faults"], key=lambda fault: fault["line"])
    for number, (fault, (_, message)) in enumerate(zip(faults, FAULTS, strict=True), 1):
        assert (fault["file"], fault["line"]) == (str(pack / "formats.toml"), 3 * number)
        assert message in fault["message"]


def test_a_stored_format_with_a_fault_opens_with_a_warning_and_calls_no_team_legal(small_rules, make_pack):
    small_rules.import_(
        make_pack("", f'{TEAM_RULES}[formats.league]\nabout = "Thursdays"\nban = ["Orc"]\n'), CARDS
    )
    with closing(sqlite3.connect(small_rules.path)) as connection, connection:
        connection.execute("UPDATE layers SET pack = replace(pack, '\"about\"', '\"abuot\"')")
    with writing(small_rules.path) as connection:
        rebuild(connection)
    small_rules.import_(make_pack("", "[formats.other]\n", name="other"))
    assert 'Warning: league has a fault: unknown key "abuot"' in CliRunner().invoke(cli, ["formats"]).stdout
    statuses = [small_rules.team(team, "league").status for team in (TEAM, f"{TEAM};1x1uxm")]
    assert statuses == ["incomplete", "illegal"]


def test_a_format_that_is_imported_again_replaces_itself_unless_it_is_cumulative(small_rules, make_pack):
    for tables in ('ban = ["Orc"]\ndice = 9', 'banned = { 3dps = "Walrus: Tusked" }'):
        formats = (
            f'[formats.a]\ntitle = "A"\n{tables}\n[formats.b]\ntitle = "B"\ncumulative = true\n{tables}\n'
        )
        small_rules.import_(make_pack("", formats, name=f"pack-{len(tables)}"), force=True)
    found = [({ban.name for ban in each.bans}, each.rules) for each in small_rules.formats().results]
    assert found == [({"Walrus: Tusked"}, {}), ({"Walrus: Tusked", "Orc"}, {"dice": 9})]


def test_every_bundled_format_has_a_source_and_a_date(run):
    formats = run("formats", "--json").json["results"]
    assert len(formats) == 11
    assert all(each["date"] and each["source"]["url"] and not each["warnings"] for each in formats)
    assert {"code": "28uxm", "name": "Imprisoned: Basic Action Card"} in formats[0]["banned"]


def test_a_card_has_its_legality(made_up):
    legality = made_up.look_up("28uxm").results[0].as_json()["legality"]
    assert [legality[format] for format in ("golden", "modern", "draft")] == ["banned", "rotated", "legal"]


@pytest.mark.parametrize("database", ["made_up", "bundled"])
@pytest.mark.parametrize("name", ["relentless", "28uxm", "Ring of Magnetism: Action Attraction"])
def test_show_gives_a_ban_with_its_format_and_date(run, request, database, name):
    result = run("show", name, on=request.getfixturevalue(database))
    assert (result.exit_code, "Golden Era (list of 2023-07-05)" in result.stdout) == (0, True)


def test_every_bundled_ban_names_its_card_in_the_real_list(loaded):
    settings = loaded.database.settings(GAME)
    pool = CardPool(settings, [entry.card for entry in loaded.entries("card")], {})
    for table in settings["formats"].values():
        pairs = [*table.get("banned", {}).items(), *((code, "") for code in table.get("ban", ()))]
        assert [fault for code, name in pairs if (fault := pool.resolve_pair(code, name, True).fault)] == []


def test_three_formats_agree_with_the_team_builders_lists_for_every_card(loaded, shared):
    cards = loaded.entries("card")
    for format, lists in json.loads((shared / "cards" / "formats.json").read_text("utf-8")).items():
        out = [card.set in lists["excluded_sets"] or card.code in lists["banned_cards"] for card in cards]
        assert [card.legality[format] != "legal" for card in cards] == out


def test_a_file_without_a_title_adds_to_the_format_of_its_id(made_up, tmp_path):
    (file := tmp_path / "ours.toml").write_text('[formats.golden]\nban = ["DPS #3"]')
    (format,) = made_up.formats(file).results
    assert {"28uxm", "3dps"} <= {ban.code for ban in format.bans}


def test_a_table_that_is_not_under_formats_is_told_its_heading(made_up, tmp_path):
    (file := tmp_path / "ours.toml").write_text("[league]\ndice = 12")
    with pytest.raises(judge.JudgeError, match=r"such as \[formats.league\]"):
        made_up.formats(file)
