"""An import names all that it changes, and needs the user's word to replace what is held."""

import pytest

SNACKS = "## Snacks\n- kind: ruling\n\nNo."
HELD = """[sources.page]
title = "Page"
date = "2020"
authority = "official"
[sources.sheet]
title = "Sheet"
authority = "official"
url = "https://example.com/sheet"
[checksums.page]
"keyword/veil" = "aaaa"
[formats.open]
title = "Open"
cards = 8
[forum]
rules_team = ["rules-desk"]
[team]
dice = 20
[questions."keyword/veil"]
"Can I target it?" = "Nothing can target"
"""
OTHER_GAME = (
    "1. Setup\n1.1 Each player takes a moth.\n1.2 Light three lamps.\n\nGlossary\n\nVeil: A curtain.\n"
)
OFFICIAL = 'authority = "official"\n'
TITLED = ["--title", "Moth Racing", "--authority", "official", "--date", "2025"]


@pytest.fixture(autouse=True)
def held(small_release):
    (small_release.parent / "held.toml").write_text(HELD)


@pytest.mark.parametrize(
    ("tables", "listed"),
    [
        ("[formats.open]\ncards = 9", "formats.open.cards: 9 (was 8)"),
        ('[formats.open]\ntitle = "Open"', "formats.open.cards: removed (was 8)"),
        ('[formats.mine]\ntitle = "Open"', "formats: adds mine"),
        ("[formats.OPEN]\ncards = 9", "formats: adds OPEN"),
        ('[forum]\nrules_team = ["a-player"]', "forum.rules_team: adds a-player"),
        ("[team]\ndice = 30", "team.dice: 30 (was 20)"),
        (f'[sources.sheet]\ntitle = "Sheet"\n{OFFICIAL}url = "https://example.org"', "sources.sheet.url: "),
        (f'[sources.page]\ntitle = "Page"\n{OFFICIAL}date = "2025"', "sources.page.date: 2025 (was 2020)"),
        ('[checksums.page]\n"keyword/veil" = "bbbb"', "checksums.page.keyword/veil: bbbb (was aaaa)"),
        ('[checksums.sheet]\n"keyword/veil" = "bbbb"', "checksums: adds sheet"),
        ('[recipe.downloads.bans]\nurl = "https://example.org"', "recipe: adds downloads"),
    ],
)
def test_a_pack_that_changes_a_held_format_account_or_source_needs_force(a, run, make_pack, tables, listed):
    pack = make_pack(SNACKS, tables, authority="house")
    for options in ([], ["--dry-run"]):
        result = run("import", pack, *options)
        assert (result.exit_code, listed in result.stderr, a.imports()) == (2, True, ())
    assert listed in run("check", pack).stdout
    assert f"Overrides: {listed}" in run("import", pack, "--force").stdout
    assert "Nothing was changed" in run("import", pack).stdout


@pytest.mark.parametrize(("host", "status"), [("127.0.0.1:8000", 0), ("127.0.0.1.example.org", 2)])
def test_an_address_moves_freely_only_to_ones_own_computer(run, make_pack, host, status):
    moved = f'[sources.sheet]\ntitle = "Sheet"\n{OFFICIAL}download = "http://{host}/sheet"'
    assert run("import", make_pack("", moved)).exit_code == status


def test_a_pack_that_removes_a_game_needs_force(a, run, save, tmp_path):
    (tmp_path / "pack").mkdir()
    result = run("import", save('[game]\nid = "dice-masters"\nremoved = true', "pack/pack.toml").parent)
    assert (result.exit_code, "game.removed" in result.stderr, a.imports()) == (2, True, ())


def test_a_backup_needs_no_force_and_a_pack_cannot_pass_for_one(a, b, run, make_pack, tmp_path):
    pack = make_pack(SNACKS, "[formats.open]\ncards = 9")
    a.import_(pack, force=True)
    a.export(tmp_path / "backup", everything=True)
    (pack / "more.toml").write_text("exported = true\nformat = 2")
    assert run("import", pack, on=b).exit_code == 2
    assert b.import_(tmp_path / "backup")[0].overrides == ("formats.open.cards: 9 (was 8)",)


def test_the_report_names_new_tables_and_what_is_overturned(run, make_pack):
    entries = "## No hiding\n- kind: ruling\n- supersedes: Veil\n\nAnything can."
    tables = '[formats.league]\nextends = "open"\n[slang]\nhide = "veil"'
    shown = run("import", make_pack(entries, tables, authority="official"), "--dry-run").stdout
    for line in (
        "formats: adds league",
        "slang.hide: veil",
        "Superseded: keyword/veil",
        "1 question left out",
    ):
        assert line in shown


def test_a_document_that_replaces_held_wordings_needs_its_game_named(a, run, save):
    result = run("import", save(OTHER_GAME), *TITLED, "--force")
    assert (result.exit_code, "for: Veil." in result.stderr, a.imports()) == (2, True, ())
    assert run("import", save(OTHER_GAME), *TITLED, "--game", "moths").exit_code == 0
    assert a.look_up("veil").results[0].text == "Nothing can target this die."
    (report,) = run("import", save(OTHER_GAME), *TITLED, "--game", "dice-masters", "--json").json["imports"]
    assert (report["changed"], report["lost_questions"]) == (
        ["dice-masters/keyword/veil"],
        ["Can I target it?"],
    )


def test_a_table_that_replaces_held_wordings_needs_its_game_named(a, run, save):
    table = save("keyword,definition\nVeil,A curtain.\n", "words.csv")
    result = run("import", table, "--as", "keywords", *TITLED)
    assert (result.exit_code, "for: Veil." in result.stderr, a.imports()) == (2, True, ())
    assert run("import", table, "--as", "keywords", *TITLED, "--game", "dice-masters").exit_code == 0


def test_a_document_that_only_adds_and_its_next_edition_need_no_game(run, save):
    for date, lamps in (("2024", "three"), ("2025", "four")):
        text = OTHER_GAME.replace("Veil", "Jar").replace("three", lamps)
        assert run("import", save(text), *TITLED, "--date", date).exit_code == 0


def test_questions_that_leave_the_quiz_are_counted_once(a, save):
    told = {"authority": "official", "game": "dice-masters"}
    reports = [a.import_(save(OTHER_GAME), title=year, date=year, **told)[0] for year in ("2024", "2025")]
    assert [report.lost_questions for report in reports] == [("Can I target it?",), ()]


def test_the_questions_of_a_dropped_entry_are_counted_once(a, make_pack):
    vault, dive = (f"## {name}\n- kind: term\n\nJump high.\n\n" for name in ("Vault", "Dive"))
    asked = '[questions."term/vault"]\n"How high?" = "Jump high"'
    a.import_(make_pack(vault + dive, asked, game="moths", date="2020"))
    reports = [a.import_(make_pack(dive, game="moths", date=year))[0] for year in ("2021", "2022")]
    assert [report.lost_questions for report in reports] == [("How high?",), ()]
