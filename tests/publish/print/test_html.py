"""`judge print` as HTML, and what goes into each kind of booklet."""

import pytest

from judge.publish.reference import reference

TWO_SETS = """
[sets.old]
name = "Old Set"
[sets.new]
name = "New Set"
[formats.recent]
title = "Recent"
excluded_sets = ["old"]
banned = { 2new = "Ogre: Huge" }
"""
ERRATA = "".join(
    f"## {name}\n- kind: erratum\n- code: {code}\n- set: {code[1:]}\n\nDraw a tile.\n\n"
    for name, code in (("Imp: Tiny", "1old"), ("Elf: Quick", "1new"), ("Ogre: Huge", "2new"))
)


def names(page):
    return [name.text() for name in page.css(".name")]


def test_the_reference_is_one_file_with_a_key_whose_links_all_land_and_give_their_entries_numbers(
    html, bundled
):
    page = html()
    ids = [element.id for element in page.css("[id]")]
    assert len(ids) == len(set(ids))
    assert set(reference(bundled.database, "dice-masters").articles) <= set(ids)
    assert {link.attributes["href"][1:] for link in page.css('a[href^="#"]')} <= set(ids)
    assert not page.css("script, link, [src]")
    numbers = {entry.id: entry.css_first(".number").text() for entry in page.css("article[id]")}
    links = page.css('article a[href^="#"], td a')
    assert len(links) > len(numbers)
    assert all(link.text() == numbers[link.attributes["href"][1:]] for link in links)
    drawn, key = ({svg.attributes["aria-label"] for svg in page.css(f"{at} svg")} for at in ("main", ".key"))
    assert drawn == key
    assert "Bolt" in key


def test_a_house_ruling_on_a_slip_names_its_card_and_stays_text(html, rules, tmp_path):
    markup = '</style><script>alert("x")</script>'
    rules.add_ruling(markup, f"{markup} \x1b[31m", ["Thing: Grim Ben"])
    (tmp_path / "team.txt").write_text(f"Team: {markup}\n4 Thing: Grim Ben\n")
    page = html("--team", tmp_path / "team.txt")
    assert not page.css("script")
    assert markup in page.css_first("h1").text()
    assert f"{markup} \\x1b[31m" in page.css("article")[-1].text()
    assert page.css("article")[-1].css_first(".tag").text() == "HOUSE"
    assert f"House ruling, not official: {markup}" in page.text()
    assert "About: Thing: Grim Ben" in page.text()


def test_public_leaves_out_house_rulings_and_imported_wordings(html, small_rules, make_pack):
    bundled_alone = html().html
    small_rules.add_ruling("Our call", "Reroll.", ["Veil"])
    small_rules.import_(make_pack("## Veil\n- kind: keyword\n\nA later wording.\n"))
    assert all(text in html().text() for text in ("Our call", "A later wording."))
    assert html("--public").html == bundled_alone


def test_public_refuses_the_errata_of_a_game_that_was_imported(run, rules, make_pack, tmp_path):
    rules.import_(make_pack(ERRATA, TWO_SETS, game="tiles"))
    result = run("print", "-o", tmp_path / "out.html", "--errata", "--game", "tiles", "--public")
    assert (result.exit_code, "none of it is public" in result.stderr) == (2, True)


def test_a_format_keeps_its_sets_and_marks_its_bans(html, rules, make_pack):
    rules.import_(make_pack(ERRATA, TWO_SETS, game="tiles"))
    assert names(html("--errata", "--game", "tiles")) == ["Imp: Tiny", "Elf: Quick", "Ogre: Huge"]
    page = html("--errata", "--game", "tiles", "--format", "recent")
    assert names(page) == ["Elf: Quick", "Ogre: Huge"]
    assert ["banned in Recent" in entry.text() for entry in page.css("article")] == [False, True]
    page = html("--errata", "--game", "tiles", "--format", "recent", "--set", "old")
    assert names(page) == []
    assert "One may exist elsewhere" in page.css_first(".warning").text()


def test_an_erratum_is_listed_under_the_set_of_a_reprint(html, imported):
    page = html("--errata", "--set", "skc", on=imported)
    entry = next(entry for entry in page.css("article") if "Thrown Car" in entry.text())
    assert entry.css_first(".title small").text() == "13skc"
    assert "issued for 34avx" in entry.text()


def test_a_diff_is_marked_without_colour(html, imported):
    page = html("--team", "cards=4x93avx", on=imported)
    assert page.css("p.aside del")
    assert page.css("p.aside ins")
    assert "struck through" in page.css_first("header").text()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--errata", "--cheat-sheet"], "only one of"),
        (["--set", "avx"], "Add --errata"),
        (["--format", "pdf"], "--format goes with"),
        (["--errata", "--set", "nowhere"], 'no set "nowhere"'),
        (["--errata", "--format", "nothing"], 'no format "nothing"'),
        (["--cheat-sheet", "--game", "shadow-dice"], "has no keywords"),
        (["--team", "missing.txt"], "missing.txt"),
        (["--only", "blokking"], 'Did you mean "Blocking"?'),
        (["--since", "June"], "is not a date"),
        (["--bans", "--only", "errata"], "--only and --since go with"),
        (["-o", "out.docx"], ".html or .pdf"),
    ],
)
def test_a_refusal_names_the_cause_and_keeps_the_old_file(run, tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "out.html").write_text("old")
    result = run("print", "-o", "out.html", "--force", *options)
    assert (result.exit_code, message in result.stderr) == (2, True)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_only_an_unchanged_printout_is_replaced_without_force(run, tmp_path):
    (file := tmp_path / "rules.html").write_text("My own notes")
    refused = run("print", "-o", file, "--bans")
    assert (refused.exit_code, "--force" in refused.stderr, file.read_text()) == (2, True, "My own notes")
    assert run("print", "-o", file, "--bans", "--force").exit_code == 0
    assert run("print", "-o", file, "--bans", "--format", "orange").exit_code == 0
    file.write_bytes(file.read_bytes() + b"<p>My remark")
    assert run("print", "-o", file, "--bans").exit_code == 2


def test_errata_of_one_set_say_that_reprints_need_the_card_list(html, bundled):
    page = html("--errata", "--set", "faerun")
    for section in reference(bundled.database, "dice-masters").errata_by_set:
        assert {erratum.title in names(page) for erratum in section.articles} == {"Faerûn" in section.title}
    assert "Reprints are not known" in page.text()


def test_an_errata_list_names_cards_changed_elsewhere_and_defines_its_keywords(html, rules, tmp_path):
    header = "code,name,subtitle,type,cost,energy,affiliation,max_dice,faces,text"
    (tmp_path / "cards.csv").write_text(
        f"{header}\n1avx,Seal,Sleeper,Character,2,Mask,,4,011 022 133,Nap. (E)\n"
    )
    rules.import_(tmp_path / "cards.csv")
    page = html("--errata", "--set", "avx")
    assert "Seal: Sleeper (1avx)" in page.text()
    assert "Underdog" in names(page)


def test_a_ban_list_has_every_card_and_its_date(html, bundled):
    text = html("--bans", "--format", "orange").text()
    assert all(f"{ban.name} ({ban.code})" in text for ban in bundled.formats("orange").results[0].bans)
    assert "list of 2026" in text


def test_a_wording_that_repeats_the_one_in_force_is_only_cited(html, run, make_pack):
    entry = "## Soar\n- kind: keyword\n\nIt flies over walls.\n"
    for name, date in (("first", "2024-03-01"), ("second", "2024-04-01")):
        pack = make_pack(entry, game="tiles", date=date, name=name)
        for file in pack.iterdir():
            file.write_text(file.read_text("utf-8").replace("notes", name), encoding="utf-8")
        assert run("import", pack).exit_code == 0
    text = html("--game", "tiles").body.text()
    assert text.count("It flies over walls.") == 1
    assert "Also in:" in text
