"""Errata joined to cards, and cards as entries."""

import pytest

from judge.errors import InputError
from tests.text.diffs import marked

CARDS = """code,name,subtitle,type,cost,energy,affiliation,max_dice,faces,text
1sea,Gull,Chip Thief,Character,2,Mask,xmen,4,011* 022 133,Pay [B] to steal 1 chip.
2sea,Gull,Harbour Watch,Character,2,Mask,,4,011 022 133,Overcrush
3sea,Crab,Sideways Walker,Character,3,Fist,,4,011 022 133,"Crab strikes first.
Global: Pay [F]. Pinch."
4sea,Seal,Rock Sleeper,Character,3,Fist,,4,011 022 133,Sleep. (E)
5sea,Otter,Shell Craker,Character,3,Fist,,4,011 022 133,Crack a shell.
6sea,Eel,Long Shadow,Character,3,Fist,,4,011 022 133,Deadly (E)
7sea,Tern,Far Traveller,Character,3,Fist,,4,011 022 133,"Fly.
---
Land."
1sky,Gull™,Chip Thief,Character,2,Mask,,4,011 022 133,Pay [B] to steal 2 chips.
"""
PACK = """[game]
id = "dice-masters"
[sources.notes]
title = "Notes"
date = "2024-03-01"
authority = "official"
[sets.SEA]
name = "Open Sea"
also = ["The Deep"]
[sets.SKY]
"""
ERRATA = """# Errata
- source: notes
- kind: erratum

## Gull: Chip Thief
- code: 1sea
- exact: yes

Pay (Bolt) to steal 2 chips.

## Crab: Sideways Walker
- code: 3sea

Fast

## Otter: Shell Cracker
- code: 5sea

Open two shells.

## Eel: Long Shadow
- code: 6sea

Deadly
"""


@pytest.fixture(scope="module")
def sea(tmp_path_factory, built_once, bundled):
    folder = tmp_path_factory.mktemp("sea")
    (folder / "pack").mkdir()
    for name, text in {"cards.csv": CARDS, "pack/pack.toml": PACK, "pack/errata.md": ERRATA}.items():
        (folder / name).write_text(text, encoding="utf-8")
    return built_once("sea", folder / "cards.csv", folder / "pack", on=bundled)


def only(result):
    (correction,) = result.results
    return correction


def test_an_exact_erratum_is_compared_with_the_printed_text(sea):
    correction = only(sea.errata("gull - chip thief"))
    assert marked(correction.diff) == "Pay (Bolt) to steal [-1 chip-] {+2 chips+}."
    assert (correction.code, correction.as_json()["printed_text"]) == ("1sea", "Pay [B] to steal 1 chip.")


def test_a_restated_erratum_is_labelled_and_never_compared(sea, run):
    assert only(sea.errata("5sea")).as_json()["diff"] is None
    shown = run("errata", "5sea", on=sea).stdout
    assert "Current text (restated):\n  Open two shells.\nPrinted text (5sea" in shown
    assert "What changed" not in shown


def test_an_erratum_of_keywords_alone_is_compared_though_restated(sea):
    assert marked(only(sea.errata("3sea")).diff).endswith("{+Fast+}")


def test_a_missing_global_is_pointed_out(sea):
    assert "Global is missing" in only(sea.errata("3sea")).notes[0]
    assert only(sea.errata("1sea")).notes == ()


@pytest.mark.parametrize("name", ["Otter: Shell Cracker", "Otter: Shell Craker"])
def test_an_erratum_joins_a_card_that_the_list_spells_differently(sea, name):
    assert only(sea.errata(name)).card.code == "5sea"


def test_a_reprint_has_the_erratum_and_says_which_printing_it_was_issued_for(sea):
    correction = only(sea.errata("1sky"))
    assert (correction.code, correction.card.code, correction.changed) == ("1sea", "1sky", False)
    assert correction.notes == (
        "This erratum was issued for 1sea (Open Sea); 1sky is another printing.",
        "The card list gives 1sky the same text as the erratum.",
    )


def test_a_text_that_the_list_has_changed_is_not_called_printed(sea, run):
    assert "Text in the card list (6sea, marked as changed):" in run("errata", "6sea", on=sea).stdout


@pytest.mark.parametrize(
    ("name", "status", "said"),
    [
        ("Gull: Harbour Watch", "no-erratum", "One may exist elsewhere"),
        ("Seal: Rock Sleeper", "erratum-elsewhere", "marks Seal: Rock Sleeper (4sea) as changed"),
        ("Gull: Nest Robber", "not-found", "The card list has no card"),
        ("overcrush", "not-found", '--keyword "Overcrush"'),
    ],
)
def test_a_card_without_an_erratum_never_gets_another_cards(sea, name, status, said):
    result = sea.errata(name)
    assert (result.status, result.results) == (status, ())
    assert said in result.message


def test_a_name_alone_says_that_its_other_cards_have_none(sea):
    result = sea.errata("gull")
    assert only(result).code == "1sea"
    assert "the other cards of this name" in result.message


@pytest.mark.parametrize("name", ["SEA", "open sea", "the deep"])
def test_errata_are_listed_by_set_and_keyword(sea, name):
    assert only(sea.errata(keyword="fast", set=name)).code == "3sea"


def test_a_set_with_only_a_reprint_shows_that_printing(sea):
    assert only(sea.errata(set="sky")).card.code == "1sky"


@pytest.mark.parametrize(
    ("filters", "meant"), [({"set": "Opan Sea"}, "Open Sea"), ({"keyword": "Ovrcrsh"}, "Overcrush")]
)
def test_an_unknown_set_or_keyword_is_refused_with_a_suggestion(sea, filters, meant):
    with pytest.raises(InputError, match=meant):
        sea.errata(**filters)


def test_a_card_shows_its_facts_and_its_keywords(sea, run):
    shown = run("show", "1sea", on=sea).stdout
    assert "Cost: 2 Mask\nAffiliation: X-Men\nMax dice: 4\nLevel 1: cost 0, 1A, 1D *\n" in shown
    assert "\nOvercrush: " in run("show", "2sea", on=sea).stdout
    assert "Flip: two sides" in run("show", "7sea", on=sea).stdout
    assert "Gull: Harbour Watch" in run("show", "overcrush", on=sea).stdout


def official(rules):
    return [found for found in rules.errata().results if found.erratum.source.authority == "official"]


def test_without_the_card_list_all_errata_are_found_and_the_list_is_offered(bundled):
    assert len(official(bundled)) == 57
    for correction in official(bundled):
        for name in (correction.erratum.name, correction.code):
            result = bundled.errata(name)
            assert only(result).erratum.id == correction.erratum.id
            assert "Import the card list" in result.message


def test_every_official_erratum_joins_its_printing_with_a_diff(loaded):
    found = official(loaded)
    assert len(found) == 57
    assert all(correction.card.code == correction.code and correction.diff for correction in found)
    assert sum(correction.changed for correction in found) == 55


def test_a_bundled_erratum_says_which_printing_it_was_issued_for(made_up):
    assert "issued for 34avx" in only(made_up.errata("13skc")).notes[0]


def test_either_spelling_of_a_real_card_finds_its_erratum(loaded):
    for name, code in [("beholder apprentice aberration", "2bff"), ("doctor strange strange tales", "17ai")]:
        assert only(loaded.errata(name)).card.code == code


def test_a_set_is_found_without_its_accent(bundled):
    assert {correction.erratum.set for correction in bundled.errata(set="faerun").results} == {"BFF", "BFFop"}


def test_real_cards_are_found_by_accented_short_and_non_latin_names(loaded):
    for name, codes in [
        ("bane king of pena duro", ["2bat"]),
        ("darkseid Ω", ["12bat"]),
        ("orc", ["46bff", "80bff", "111bff"]),
    ]:
        assert [entry.code for entry in loaded.look_up(name).results] == codes


def test_a_keyword_comes_before_the_card_of_its_name(made_up, run):
    shown = run("show", "teamwork", on=made_up).stdout
    assert shown.startswith("Teamwork (keyword")
    assert "Also of this name: Teamwork: Basic Action Card" in shown
