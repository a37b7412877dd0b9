"""The team box as a judge uses it. `test_team_parity.py` holds its verdicts to the command's."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.checks import faults_of
from tests.made_up.packs import TEAM_RULES

PAGE = "dice-masters/team"
LINK = "http://tb.example.com/?view&cards="
LEGAL = LINK + "4x1ig;3x2skc;3x3dps;2x4ig;2x5skc;2x6dps;2x7ig;2x8skc;3x20dps;3x21dps"
OLDER = LINK + "2x93avx;2x72avx;2x5tag;2x16smc;3x66xmf;3x28uxm&name=Old%20Guard"
SHEET = f"""Name,Email,Discord,Team,Notes
Player A,a@example.com,gull_77,{LEGAL}
Player B,b@example.com,,{OLDER}
Player C,c@example.com,,
Player E,e@example.com,,{LEGAL},Elk out
<b>Player D</b>,d@example.com,,"{LEGAL}
{LEGAL.replace("4x1ig", "5x1ig")}"
"""
CARDS = Path(__file__).parents[1] / "made_up" / "cards.csv"
FORMATS = '[formats.golden]\ntitle = "Golden"\nban = ["Imprisoned"]\n[formats.modern]\n'
KEYWORD = "## Overcrush\n- kind: keyword\n\nSpare damage spills over.\n"


def check(page, team, format=""):
    page.select_option("select[name=format]", format)
    page.fill("textarea", team)
    page.get_by_role("button", name="Check").tap()
    return page.locator("#verdict[data-status]")


def section(page, heading):
    return page.locator(".outcome > *").filter(has=page.locator("h3", has_text=heading))


def on_first_screen(locator):
    box = locator.bounding_box()
    return box["y"] + box["height"] + locator.page.evaluate("scrollY") <= locator.page.viewport_size["height"]


@pytest.fixture
def box(published, phone):
    return phone(f"{published.address}{PAGE}.html")


def test_the_verdict_is_on_the_first_screen_and_back_returns_to_the_briefing(every_way):
    for page in every_way(PAGE):
        verdict = check(page, OLDER, "golden")
        expect(verdict).to_have_attribute("data-status", "illegal")
        expect(verdict).to_contain_text("Illegal in Golden Era (list of 2023-07-05): 4 cards, 8 dice")
        expect(verdict).to_contain_text("Fault: Imprisoned: Basic Action Card is banned")
        assert on_first_screen(verdict)
        expect(section(page, "2× Thing: Grim Ben")).to_contain_text("Underdog")
        link = page.get_by_role("link", name="28uxm")
        link.tap()
        expect(page).to_have_url(re.compile("set-uxm.*28uxm"))
        page.go_back()
        expect(link).to_be_in_viewport()


def test_cards_come_with_their_texts_bans_globals_and_rulings_and_text_stays_text(box, imported):
    expect(check(box, OLDER)).to_contain_text("Illegal in Golden Era, ")
    team = imported.team(OLDER)
    expect(box.locator(".outcome h2")).to_contain_text(["Cards", "Globals", "Rulings", "Keywords"])
    expect(box.locator(".outcome h3")).to_contain_text([card.name for card in team.basic_actions_last])
    expect(section(box, "Invulnerability: Basic").last).to_contain_text("One attacker hits 1 harder")
    expect(section(box, "3× Imprisoned")).to_contain_text("It is banned in Golden Era")
    caveats = [caveat for card in team.cards for ruling in card.rulings for caveat in card.caveats(ruling.id)]
    shown = box.inner_text(".outcome")
    assert caveats
    assert [
        words for words in (*caveats, *(each.source.title for each in team.rulings)) if words not in shown
    ] == []

    for code, other in (("13skc", True), ("34avx", False)):
        check(box, f"3x {code}")
        expect(card := section(box, "3× Thrown Car")).to_contain_text(f"Printed text ({code}")
        assert ("issued for 34avx" in card.inner_text()) == other

    expect(check(box, LEGAL)).to_have_attribute("data-status", "legal")
    box.fill("textarea", f"Team: <i>Us</i>\n2x <img src=x>\n2x constructor\n1x {'w' * 200}")
    assert box.locator("#verdict").get_attribute("data-status") != "legal"
    expect(box.locator(".outcome h3")).to_contain_text(["<img src=x>", "constructor", "www"])
    expect(box.locator("#verdict")).to_contain_text("<i>Us</i>")
    assert box.evaluate("document.documentElement.scrollWidth <= innerWidth")
    expect(check(box, LINK)).to_contain_text("The link lists no cards.")


def test_without_a_card_list_nothing_is_called_unchanged(bare, phone):
    page = phone(f"{bare.address}{PAGE}.html")
    expect(check(page, "BACs: Thrown Car, Polymorph")).to_contain_text("Not known without the card list")
    expect(section(page, "Thrown Car").first).to_contain_text("Erratum")
    expect(section(page, "Polymorph").first).to_contain_text("Not known")
    expect(page.locator(".team-page")).not_to_contain_text("No erratum is recorded")


def test_two_teams_make_a_briefing_which_survives_a_reload(box, imported):
    headlines = box.locator("#verdict .headline")
    check(box, f"{LEGAL}\n{OLDER}", "golden")
    expect(headlines).to_contain_text(["Team 1: Legal", "Old Guard: Illegal"])
    expect(box.locator(".outcome h2").first).to_contain_text("Globals")
    box.fill("textarea", LEGAL)
    box.get_by_role("button", name="Add a second team").tap()
    box.get_by_label("Second team").fill(OLDER)
    box.reload()
    expect(headlines).to_contain_text(["Player 1: Legal in Golden", "Old Guard: Illegal in Golden"])
    for ability, players in imported.match(LEGAL, OLDER, "golden").globals.items():
        expect(section(box, ability.name).first).to_contain_text(f"{ability.code}, {players[0]}")
    assert on_first_screen(headlines.last)
    assert min(each.bounding_box()["width"] for each in box.locator("textarea").all()) > 300
    box.get_by_role("button", name="Keywords").tap()
    expect(box.get_by_role("heading", name="Keywords in play")).to_be_in_viewport()


@pytest.fixture
def event(small_rules, make_pack, rendered):
    small_rules.import_(make_pack(KEYWORD, TEAM_RULES + FORMATS), CARDS)
    return rendered("event", small_rules, event=SHEET, format="golden")


def test_an_events_players_are_found_and_picked_by_name(event, phone):
    page = phone(f"{event.address}{PAGE}.html")
    verdict, headlines = page.locator("#verdict"), page.locator("#verdict .headline")
    page.fill("input[type=search]", "player b")
    page.locator("#results").get_by_role("link", name="Player B").tap()
    expect(verdict).to_contain_text("Player B: Illegal in Golden")
    page.select_option("[name=opponent]", "Player B")
    expect(verdict).to_contain_text("Player B cannot be on both sides")
    expect(headlines).to_have_count(1)

    page.select_option("[name=player]", "Player A")
    expect(headlines).to_contain_text(["Player A: Legal in Golden", "Player B: Illegal in Golden"])
    assert on_first_screen(page.locator("#verdict li").first)
    expect(page.get_by_label("First team")).to_have_value(re.compile(r"^4x Otter: River Scout \(1ig\)"))
    expect(section(page, "2× Thing: Grim Ben")).to_contain_text("outnumbered")
    assert faults_of(page) == []

    page.select_option("[name=player]", "Player C")
    page.select_option("[name=opponent]", "<b>Player D</b>, team 2")
    expect(headlines).to_contain_text(["Player C: Incomplete", "<b>Player D</b>, team 2: Illegal"])
    expect(verdict).to_contain_text("No team was given.")
    page.get_by_label("Second team").fill(LEGAL)
    expect(headlines).to_contain_text(["Player C: Incomplete", "Player 2: Legal"])
    expect(page.locator("[name=opponent]")).to_have_value("")


def test_a_doubt_of_the_sign_up_stays_with_its_cards_until_clear_brings_back_the_format(event, phone):
    page = phone(f"{event.address}dice-masters/quiz.html")
    page.select_option(".quiz select", "Event: The players’ cards")
    assert page.locator("script[src*='data/team']").count() == 0
    page.goto(f"{event.address}{PAGE}.html")
    page.select_option("[name=player]", "Player E")
    sent = page.input_value("textarea")
    for text, verdict in ((sent.replace("4x", "3x"), "Legal"), (LEGAL, "Player E: Incomplete")):
        page.fill("textarea", text)
        expect(page.locator("#verdict")).to_contain_text(verdict)
    page.reload()
    expect(page.locator("#verdict")).to_contain_text("1 more line that may change the team")
    page.select_option("select[name=format]", "modern")
    page.get_by_role("button", name="Clear").tap()
    page.reload()
    expect(page.locator("select[name=format]")).to_have_value("golden")
    expect(page.locator("textarea")).to_have_value("")
    page.locator(".menu").get_by_role("link", name="Quiz").tap()
    page.select_option(".quiz select", "Teams: The teams last checked")
    expect(page.get_by_role("button", name="Show the answer")).to_be_visible()
