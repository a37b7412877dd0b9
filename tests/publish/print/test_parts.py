"""Printing a topic or a kind, an event's errata, and what a game with many cards holds."""

import pytest

CARDS = "code,name,text\n1,Ash Rake,Rake two coals.\n2,Dusk Urn,Keep one coal.\n"
ERRATA = """## Ash Rake
- kind: erratum
- code: 1
- whole: no

Its first word should read "Stir".
"""


def names(page):
    return [name.text() for name in page.css(".name")]


def test_only_takes_topics_and_kinds(html, bundled):
    page = html("--only", "blockers", "--only", "Errata")
    wanted = {each.id for each in bundled.entries() if "Blocking" in each.topics or each.kind == "erratum"}
    assert {each.id for each in page.css("article[id]") if "/" in each.id} == wanted
    assert {link.attributes["href"][1:] for link in page.css('a[href^="#"]')} <= {
        e.id for e in page.css("[id]")
    }


def test_the_copying_checklist_goes_with_its_guide(html):
    assert "Is it copied?" in html("--only", "copying guide").text()


def test_a_cheat_sheet_of_some_keywords(html):
    assert names(html("--cheat-sheet", "--only", "overcrush", "--only", "fast")) == ["Fast", "Overcrush"]


def test_errata_since_a_date(html, bundled):
    dates = {each.title: each.source.date or "" for each in bundled.entries("erratum")}
    since = max(dates.values())
    printed = set(names(html("--errata", "--since", since))) & dates.keys()
    assert printed == {title for title, date in dates.items() if date == since}


def test_the_errata_of_twelve_players_fit_one_sheet(pdf, bundled, tmp_path):
    *brought, other = [erratum for erratum in bundled.entries("erratum") if erratum.code]
    teams = (";".join(f"1x{erratum.code}" for erratum in brought[player::12]) for player in range(12))
    rows = [f"Entrant {number},cards={team}" for number, team in enumerate(teams)]
    (tmp_path / "league.csv").write_text("\n".join(["Player,Team", *rows, "Latecomer,"]))
    sheet = pdf("--errata", "--event", tmp_path / "league.csv", "--paper", "letter")
    assert len(sheet.pages) == 2
    assert all(f"{erratum.name} ({erratum.code}" in sheet for erratum in brought)
    assert (other.name in sheet, "Entrant" in sheet) == (False, False)
    assert "1 team of 13 could not be read whole" in sheet.warnings


@pytest.fixture
def kiln(rules, make_pack, tmp_path):
    rulings = "".join(f"## Coal {n}\n- kind: ruling\n- card: Dusk Urn\n\nCount {n}.\n\n" for n in range(3))
    (tmp_path / "cards.csv").write_text(CARDS)
    rules.import_(make_pack(rulings + ERRATA, game="kiln"))
    rules.import_(tmp_path / "cards.csv", game="kiln")


def test_a_partial_erratum_stands_beside_the_cards_text(html, kiln):
    page = html("--game", "kiln", "--errata")
    warning, correction = (each.text() for each in page.css("article p")[:2])
    assert (warning, correction) == (
        "Correction, which may not be the card’s whole text:",
        'Its first word should read "Stir".',
    )
    assert "Rake two coals." in page.css(".aside")[1].text()


def test_very_many_card_rulings_are_printed_only_when_asked_for(html, kiln, monkeypatch):
    monkeypatch.setattr("judge.publish.print.book.MOST_CARD_RULINGS", 2)
    page = html("--game", "kiln")
    assert names(page) == ["Ash Rake"]
    assert "3 rulings on single cards are left out" in page.css_first(".warning").text()
    for what in ("rulings", "dusk urn"):
        assert names(html("--game", "kiln", "--only", what)) == ["Coal 0", "Coal 1", "Coal 2"]


def test_an_erratum_that_another_replaced_is_not_listed_and_says_so_in_the_reference(
    html, rules, make_pack, tmp_path
):
    (tmp_path / "cards.csv").write_text(CARDS + "3,Ash Rake,Rake two coals.\n")
    rules.import_(tmp_path / "cards.csv", game="kiln")
    for year, code in (("2023", 1), ("2024", 3)):
        entry = (
            f"## Ash Rake {year}\n- kind: erratum\n- code: {code}\n- card: Ash Rake\n\nRake {year} coals.\n"
        )
        pack = make_pack(entry, game="kiln", date=year, name=year)
        for file in pack.iterdir():
            file.write_text(file.read_text("utf-8").replace("notes", f"notes-{year}"), encoding="utf-8")
        rules.import_(pack)
    assert names(html("--game", "kiln", "--errata")) == ["Ash Rake 2024"]
    openings = [each.css_first("p").text().strip() for each in html("--game", "kiln").css("article[id]")]
    assert openings == ["Superseded by the erratum of Notes, 2024.", "Rake 2024 coals."]


def test_a_ruling_without_a_title_goes_by_its_card(html, run, rules, tmp_path):
    (tmp_path / "cards.csv").write_text(CARDS)
    (tmp_path / "rulings.csv").write_text("card,text\nDusk Urn,It keeps a coal overnight.\n")
    rules.import_(tmp_path / "cards.csv", game="kiln")
    assert run("import", tmp_path / "rulings.csv", "--game", "kiln", "--as", "rulings").exit_code == 0
    page = html("--game", "kiln")
    assert (names(page), page.body.text().count("It keeps a coal")) == (["Dusk Urn"], 1)
