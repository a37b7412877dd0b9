"""The search box, and what its results say of themselves."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from judge.errors import InputError
from tests.browser.checks import BOX, ROWS, VERDICT

CARDS = Path(__file__).parents[1] / "made_up" / "cards.csv"
FILTERS = Path(__file__).parents[1] / "cases" / "card_filters.json"
COMPLETED = {
    "dead": "Deadly",
    "team": "Teamwatch",
    "energy": "Energy Drain",
    "att": "Attune",
    "hero": "Heroic",
    "boom": "Boomerang",
    "clea": "Cleave",
    "capt gul old": "Old Salt",
}
QUESTIONS = (
    "Can one blocker block two attackers?",
    "does my ally still count as a sidekick in the used pile?",
    "can I use the same global twice in one turn?",
    "can I split range damage?",
)
FIRST = {
    "blocking": "Block",
    "attacking": "Attack",
    "regenerating": "Regenerate",
    "aly": "Ally",
    "regenar": "Regenerate",
    "retalli": "Retaliation",
    "intimad": "Intimidate",
    "syngery": "Synergy",
    "regeneration": "Regenerate",
    "vercrus": "Overcrush",
    "mirorr mo": "Mirror Moth",
    "glossary": "Glossary",
    "house rulings": "House rulings",
    "check a team": "Check a team",
    "ban list": "Formats and bans",
    "golden era": "Golden Era",
}


@pytest.fixture
def home(published, phone):
    return phone(published.address)


def test_a_result_opens_at_its_place_even_on_the_page_that_is_open(every_way, small):
    for page in every_way(site=small):
        for _ in range(2):
            page.keyboard.press("/")
            page.keyboard.type("1.6.12")
            page.locator(ROWS, has_text="1.6.12").first.tap()
            expect(page.locator(".rule:target", has_text="number 12")).to_be_in_viewport()
            page.evaluate("scrollTo(0, 0)")


def test_names_are_completed_with_slips_and_pages_are_found(home):
    for typed, name in COMPLETED.items():
        home.fill(BOX, typed)
        expect(home.locator(f"{ROWS} > :first-child", has_text=name).first, typed).to_be_in_viewport()
    for typed, name in FIRST.items():
        home.fill(BOX, typed)
        expect(home.locator(f"{ROWS} > :first-child").first, typed).to_contain_text(name)
    home.fill(BOX, "glossary")
    home.keyboard.press("Enter")
    expect(home.locator("h1")).to_have_text("Glossary")


def test_another_game_answers_only_when_it_is_named(home):
    home.fill(BOX, "special summon a monster")
    expect(home.locator("#results")).to_have_attribute("data-status", re.compile("."))
    expect(home.locator("#results a[href*=shadow-dice]")).to_have_count(0)
    home.fill(BOX, "shadow dice 15")
    expect(home.locator("#results")).to_contain_text("Shadow Dice:")
    expect(home.locator(ROWS).first).to_have_attribute("href", re.compile("shadow-dice/effect/15"))


@pytest.fixture
def several_games(small_rules, make_pack, rendered, tmp_path):
    """With a game named as a card is, and a house ruling on a card."""
    (book := tmp_path / "rules.txt").write_text(
        "7.1 Trample\n7.1a It goes on.\n7.2 Stop.\n", encoding="utf-8"
    )
    small_rules.import_(CARDS, make_pack("## Magic Helmet\n- kind: erratum\n\nIt shines.\n"))
    small_rules.import_(book, title="Core Rules", authority="official", game="magic")
    small_rules.add_ruling("Tea break", "Five minutes.", about=["53msw"])
    return rendered("several-games", small_rules, single=True)


def test_a_number_that_only_another_game_has_points_there(several_games, every_way):
    for page in every_way(site=several_games):
        page.fill(BOX, "magic helmet")
        expect(page.locator(ROWS).first).to_have_attribute("data-id", re.compile("^dice-masters/"))
        page.fill(BOX, "7.1a")
        page.get_by_role("link", name="Magic has “7.1a”").tap()
        expect(page.locator(ROWS).first).to_have_attribute("data-id", "magic/rule/7-1a")


def test_a_card_is_followed_by_its_house_ruling_and_the_results_can_be_copied(several_games, phone):
    page = phone(f"{several_games.address}?q=53msw", permissions=["clipboard-read", "clipboard-write"])
    expect(page.locator(ROWS)).to_contain_text(["Tea Time", "Tea break"])
    page.get_by_role("button", name="Copy").tap()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    said = r"^Dice Masters: 53msw.*\[1\] Thing.*1 life.*\[2\] Tea break.*On Thing.*Five.*House"
    assert re.search(said, copied, re.S)
    # Plain http has no clipboard.
    page.evaluate("delete Navigator.prototype.clipboard")
    page.get_by_role("button", name="Copied").tap()
    expect(page.get_by_label("Copy this text")).to_have_value(copied)


def test_enter_opens_a_sure_answer_but_does_not_skip_a_warning(home):
    home.fill(BOX, "overcrsh")
    home.keyboard.press("Enter")
    expect(home.locator(VERDICT)).to_contain_text("only a guess")
    expect(home.locator(ROWS).first).to_be_focused()
    home.fill(BOX, "range 2")
    home.keyboard.press("Enter")
    expect(home).to_have_url(re.compile("keyword/range.html$"))


def test_what_is_not_answered_points_to_the_forum(home):
    home.fill(BOX, "where can I park my bicycle near the library?")
    expect(home.locator("#results")).to_have_attribute("data-status", re.compile("related|not-covered"))
    expect(home.get_by_text("Ask on the rules forum")).to_be_visible()
    home.evaluate(
        """JudgeSite.engine("dice-masters").then((engine) => {
        engine.find = (text) => ({ ...engine.lookUp(text), status: "related" });
    })"""
    )
    home.fill(BOX, "fast")
    expect(home.locator(VERDICT)).to_have_text("The closest rules. Read them to see whether they decide it.")


def test_a_search_can_be_shared_and_stays_text(published, phone):
    page = phone(f"{published.address}?q=<img src=x onerror=alert(1)> overcrush")
    expect(page.locator("#results")).to_have_attribute("data-status", re.compile("."))
    expect(page.locator("img")).to_have_count(0)
    page.locator(BOX).press("Escape")
    expect(page.locator("h1")).to_be_visible()


def test_cards_are_loaded_only_after_the_first_search(home):
    loaded = "performance.getEntriesByType('resource').some(entry => entry.name.endsWith('cards.js'))"
    home.evaluate("JudgeSite.engine('dice-masters').then(() => {})")
    assert not home.evaluate(loaded)
    home.fill(BOX, "63ygo")
    expect(home.locator(ROWS, has_text="card 63ygo")).to_contain_text("Its text has changed")
    assert home.evaluate(loaded)


def test_an_answer_shows_its_question_and_itself_on_the_first_screen_and_then_the_rule(bundled, bare, phone):
    home = phone(bare.address)
    first = home.locator(ROWS).first
    for question in QUESTIONS:
        passage = bundled.ask(question).passages[0]
        home.fill(BOX, question)
        expect(first.locator(".matched"), question).to_contain_text(passage.matched.question)
        said = f"{passage.matched.answer} (restated, model-written)"
        expect(first.locator(".short-answer"), question).to_have_text(said)
        expect(first.locator(".short-answer"), question).to_be_in_viewport(ratio=1)
        expect(first, question).to_contain_text(passage.quote)
        expect(first.locator(".wording"), question).to_have_count(len(passage.wordings))
        for wording in passage.wordings:
            expect(first, question).to_contain_text(wording.source.title)
    question = "how do Infiltrate and Intimidate work together?"
    home.fill(BOX, question)
    named = [passage.quote for passage in bundled.ask(question).passages if passage.named]
    expect(home.locator("#results .quote")).to_contain_text(named)
    expect(home.locator(".matched, .short-answer, mark")).to_have_count(0)


def test_errata_globals_and_legality_are_told_as_the_command_tells_them(imported, home):
    having = imported.cards("has:global").results[0]
    for question in ("was thing grim ben errata'd", f"does {having.code} have a global"):
        answer = imported.ask(question)
        home.fill(BOX, question)
        expect(home.locator(VERDICT)).to_contain_text(answer.message)
        expect(home.locator(ROWS).first).to_contain_text(answer.results[0].name)
    golden = imported.formats("golden").results[0].citation
    home.fill(BOX, "Is Imprisoned banned?")
    expect(home.locator(ROWS).first).to_contain_text("Banned in Golden Era, Global Escalation")
    for typed in ("what is banned in golden?", "Golden Era ban list"):
        home.fill(BOX, "")
        home.fill(BOX, typed)
        expect(home.locator(ROWS)).to_have_text(["Golden Era format"])
        assert imported.ask(typed).suggestions == ("judge formats golden",)
    home.fill(BOX, "can I play badger den mother in golden era")
    expect(home.locator(".standing")).to_have_text(f"Legal in {golden}.")


def test_a_row_does_not_pass_off_a_partial_erratum_as_the_whole_text(small_rules, make_pack, host, phone):
    small_rules.import_(
        make_pack("## Archer\n- kind: erratum\n- whole: no\n\nthree arrows\n", game="skirmish")
    )
    small_rules.render(host.folder, "skirmish")
    page = phone(f"{host.address}?q=does archer have an erratum")
    expect(page.locator(f"{ROWS} .wording")).to_contain_text(
        ["may not be the card’s whole text) three arrows"]
    )


def test_on_an_events_site_its_house_rulings_lead(small_rules, host, phone):
    for event in ("Spring Open", "Autumn Cup"):
        small_rules.add_ruling(f"{event} rule", "Call a judge first.", about=["Veil"], event=event)
    small_rules.render(host.folder, "dice-masters", event_name="Spring Open")
    page = phone(host.address)
    for typed in ("can I target a die with veil", "veil"):
        page.fill(BOX, "")
        page.fill(BOX, typed)
        expect(page.locator(ROWS).first).to_contain_text("Spring Open rule")
        expect(page.locator(ROWS).nth(1)).to_have_attribute("data-id", "dice-masters/keyword/veil")
        expect(page.locator(ROWS, has_text="Autumn")).to_have_count(0)


def test_cards_are_filtered_as_by_the_command(imported, home):
    page = home
    for query, _ in json.loads(FILTERS.read_text("utf-8")):
        found = page.evaluate(
            """(text) => JudgeSite.table("dice-masters", "card-filter")
                .then((table) => JudgeSearch.cardFilter(table).find(text))""",
            query,
        )
        if "ids" in found:
            assert found["ids"] == [card.id for card in imported.cards(query).results], query
        else:
            with pytest.raises(InputError):
                imported.cards(query)
    page.fill(BOX, "keyword:swarm cost:2..3")
    expect(page.locator(VERDICT)).to_have_text("2 cards")
    expect(page.locator(ROWS)).to_contain_text(["card 2avx", "card 1uxm"])
    page.fill(BOX, "cost:cheap")
    expect(page.locator(VERDICT)).to_contain_text("cost is a number")
    for typed, meant in (("keyword:swrm", "swarm"), ("costt:2", "cost")):
        page.fill(BOX, typed)
        expect(page.locator(VERDICT)).to_contain_text(f'Did you mean "{meant}"?')


def test_an_events_own_format_is_searched_too_and_no_card_of_a_name_is_cut(
    small_rules, host, phone, tmp_path
):
    cards, league = tmp_path / "cards.csv", tmp_path / "league.toml"
    rows = (
        f"{number}avx,Tern,Number {number},Character,2,Mask,Rare,4,,011 022 033,Flies."
        for number in range(201, 213)
    )
    cards.write_text(
        "\n".join(["code,name,subtitle,type,cost,energy,rarity,max_dice,affiliation,faces,text", *rows]),
        encoding="utf-8",
    )
    league.write_text('[formats.league]\ntitle = "Shore league"\nban = ["212avx"]', encoding="utf-8")
    small_rules.import_(cards)
    small_rules.render(host.folder, "dice-masters", format=league)
    page = phone(host.address)
    page.fill(BOX, "is Tern banned in shore league")
    expect(page.locator(".standing b")).to_have_text(["Banned in", *["Legal in"] * 11])
    page.fill(BOX, "banned:league")
    expect(page.locator(ROWS)).to_contain_text(["card 212avx"])
    page.fill(BOX, "Shore league")
    page.locator(ROWS).first.tap()
    page.get_by_role("link", name="Tern: Number 212").tap()
    expect(page.locator("[id='212avx']")).to_contain_text(re.compile(r"Banned\s*Shore league"))


def test_without_a_card_list_the_box_says_what_it_cannot_know_and_finds_a_ban_by_code(bare, phone):
    page = phone(bare.address)
    for typed, said in (
        ("78jl", "cannot be looked up"),
        ("Hawkeye", "Other cards may"),
        ("JL 78", "cannot be looked up"),
        ("cost:2", "no cards"),
        ("is Imprisoned legal in modern", "cannot be told"),
    ):
        page.fill(BOX, typed)
        expect(page.locator(VERDICT)).to_contain_text(re.compile(f"No card list is loaded.*{said}"))
        expect(page.locator("#results")).not_to_have_attribute("data-status", "found")
    page.fill(BOX, "UXM 28")
    expect(page.locator(ROWS)).to_contain_text(["Imprisoned"])
    page.fill(BOX, "does Hawkeye have Fast?")
    expect(page.locator(VERDICT)).to_contain_text("not every “Hawkeye” card is here")
    page.goto(f"{bare.address}dice-masters/format-dice-fight-legacy.html")
    expect(page.locator("main .note")).to_contain_text("known only by their code")


def test_a_ban_is_told_as_the_command_tells_it(bundled, bare, phone):
    page = phone(bare.address)
    for question in (
        "is Imprisoned banned",
        "was imprisoned on the golden era ban list?",
        "is 28uxm illegal in the Golden format",
        "has Hulk been banned anywhere",
        "can I still run Hulk: Green Goliath in Global Escalation?",
    ):
        page.fill(BOX, "")
        check_ban(page, bundled, question)


def check_ban(page, bundled, question):
    (ban,) = bundled.ask(question).results
    page.fill(BOX, question)
    cards = [
        re.fullmatch(r"(.+) \((\w+)\) is banned in (.+)", line).groups() for line in ban.text.split("\n")
    ]
    expect(page.locator(ROWS)).to_contain_text([f"{name} ban {code} Banned in" for name, code, _ in cards])
    for row, (*_, lists) in zip(page.locator(ROWS).all_inner_texts(), cards, strict=True):
        for format in bundled.formats().results:
            assert (format.title in row) == (format.citation in lists), format.id
            assert format.title not in row or format.date in row
    expect(page.locator(f"{VERDICT} small")).to_have_text(list(ban.notes))
