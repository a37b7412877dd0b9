"""A house ruling noted at the table."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

import judge
from tests.browser.checks import BOX, ROWS, faults_of
from tests.browser.test_offline import VOLLEY, saved, update

MARKUP = "Roll <img src=x onerror=alert(1)> again."
BOOKS = Path(__file__).parents[2] / "docs" / "example-rulebook"


def note(page, title, text, place="main"):
    page.locator(f"{place}:visible").get_by_role("button", name="Note a ruling").first.tap()
    page.get_by_label("Title").fill(title)
    page.get_by_role("textbox", name="Ruling").fill(text)
    page.get_by_label("Event").fill("Spring Open")
    page.get_by_role("button", name="Save", exact=True).tap()


def save_file(page, path):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as a file").tap()
    download.value.save_as(path)
    return path


def test_a_note_shows_at_once_outlasts_an_update_and_is_imported(
    small_rules, make_pack, host, phone, tmp_path
):
    small_rules.import_(make_pack(VOLLEY.format("once"), game="skirmish"))
    small_rules.render(host.folder, "skirmish")
    page = saved(phone, f"{host.address}skirmish/keyword/volley.html")
    page.context.set_offline(True)
    note(page, "Cocked arrows", MARKUP)
    expect(page.locator(".unshared")).to_contain_text(["Cocked arrows Not yet shared"])
    expect(page.locator(".unshared .text")).to_have_text(MARKUP)
    for typed in ("cocked", "volley"):
        page.fill(BOX, typed)
        expect(page.locator(ROWS, has_text="Cocked arrows")).to_contain_text("Not yet shared")
    page.fill(BOX, "")
    page.context.set_offline(False)

    small_rules.import_(make_pack(VOLLEY.format("twice"), game="skirmish"))
    small_rules.render(host.folder, "skirmish")
    update(page)
    expect(page.locator(".answer")).to_contain_text("twice")
    page.get_by_role("button", name="Edit").tap()
    page.get_by_role("textbox", name="Ruling").fill("Roll it again.")
    page.get_by_role("button", name="Save", exact=True).tap()
    page.get_by_role("link", name="Share").tap()
    note(page, "A mistake", "Never mind.")
    page.once("dialog", lambda question: question.accept())
    page.locator(".unshared", has_text="A mistake").get_by_role("button", name="Remove").tap()
    file = save_file(page, tmp_path / "house-rulings.json")
    assert "Never mind" not in file.read_text()
    for _ in range(2):
        small_rules.import_(file)
    [ruling] = small_rules.entries("ruling", "skirmish")
    assert (ruling.name, ruling.text, ruling.event) == ("Cocked arrows", "Roll it again.", "Spring Open")
    assert small_rules.look_up("volley", "skirmish").results[0].house_rulings == [ruling.id]

    small_rules.render(host.folder, "skirmish")
    update(page)
    expect(page.locator("main")).to_contain_text("The site now has 1 note from this phone")
    expect(page.locator(".unshared")).to_have_count(0)
    page.fill(BOX, "spring open")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Spring Open", exact=True)).to_be_in_viewport()


def test_a_note_on_a_card_is_kept_in_every_way_of_reading(every_way, small):
    for page in every_way("skirmish/set-core", small):
        note(page, "Seconds", "Once a turn.", "[id$='a2']")
        page.reload()
        expect(page.locator(".card:visible", has_text="Cooks").locator(".unshared")).to_be_visible()
        page.get_by_role("link", name="Share").tap()
        expect(page.locator(".unshared:visible")).to_contain_text("On Cook")


def edit(page, text):
    page.get_by_role("button", name="Edit").tap()
    page.get_by_role("textbox", name="Ruling").fill(text)
    page.get_by_role("button", name="Save", exact=True).tap()


@pytest.fixture
def edition(small_rules, host):
    def edition(year):
        small_rules.import_(
            BOOKS / f"moths-{year}.txt", title="Core Rules", authority="official", game="moths"
        )
        small_rules.render(host.folder, "moths")

    return edition


def test_a_note_follows_its_rule_to_a_new_number(small_rules, edition, host, phone, tmp_path):
    edition(2024)
    page = phone(f"{host.address}moths/rule/2.html#rule-2-2")
    note(page, "Jar is public", "Anyone may count it.", "#rule-2-2")
    page.locator("#rule-2-3 .number").tap()
    note(page, "Skipping", "Only once.", "#rule-2-3")
    edition(2025)
    page.reload()
    expect(page.locator("#rule-2-3 .unshared")).to_contain_text(["Noted on 2.2 of an earlier edition"])
    expect(page.locator("#rule-2-3-dropped-2025-06-01 .unshared")).to_contain_text(["Skipping"])
    page.locator("#rule-2-2 .number").tap()
    note(page, "Wind", "North is the door.", "#rule-2-2")
    expect(page.locator("#rule-2-2 .unshared")).to_contain_text(["Wind"])
    expect(page.locator("#rule-2-2 .unshared .note")).to_have_count(0)
    page.fill(BOX, "2.2")
    expect(page.locator(ROWS, has_text="Not yet shared")).to_contain_text(["Wind"])
    expect(page.locator(ROWS, has_text="Jar is public")).to_have_count(0)
    page.goto(f"{host.address}moths/house-rulings.html")
    expect(page.locator(".unshared", has_text="Jar is public").get_by_role("link")).to_have_text("2.3")
    (report,) = small_rules.import_(save_file(page, tmp_path / "house-rulings.json"))
    about = {
        each.name: [link.id for link in each.links if link.relation == "about"]
        for each in small_rules.rulings(game="moths")
    }
    assert (report.warnings, about["Jar is public"], about["Wind"]) == (
        (),
        ["moths/rule/2-3"],
        ["moths/rule/2-2"],
    )


def test_a_note_that_names_no_edition_is_doubted_once_its_number_has_moved(edition, host, phone):
    edition(2024)
    page = phone(f"{host.address}moths/rule/2.html")
    notes = [
        {"id": slug, "game": "moths", "about": [f"moths/rule/{slug}"], "title": "Old", "text": "Words."}
        | {"subject": slug.replace("-", "."), "time": "2025-01-01T10:00:00.000Z"}
        for slug in ("2-2", "2-1-1")
    ]
    page.evaluate("(notes) => JudgeSite.store('notes', notes)", notes)
    edition(2025)
    page.reload()
    expect(page.locator("#rule-2-2 .unshared .note")).to_contain_text("may be about another rule")
    expect(page.locator("#rule-2-1-1 .unshared")).to_be_visible()
    expect(page.locator(".unshared .note")).to_have_count(1)


def test_a_note_leaves_the_phone_only_when_that_revision_has_arrived(
    small_rules, make_pack, host, phone, tmp_path
):
    def publish():
        small_rules.render(host.folder, "skirmish")
        page.reload()

    small_rules.import_(make_pack(VOLLEY.format("once"), game="skirmish"))
    small_rules.render(host.folder, "skirmish")
    page = phone(f"{host.address}skirmish/house-rulings.html")
    # As on plain http.
    page.add_init_script("delete Crypto.prototype.subtle")
    note(page, "Late", "Wait five minutes.")
    small_rules.import_(save_file(page, tmp_path / "first.json"))
    edit(page, "Wait ten minutes — “no” more 🎲.\nThen start.")
    small_rules.edit_ruling("Late", text="Wait six minutes.", game="skirmish")
    publish()
    expect(page.locator("main")).to_contain_text("Send that file")
    expect(page.locator(".unshared")).to_contain_text(["Wait ten minutes"])

    note(page, "Zebras", "Quaggas count too.")
    small_rules.import_(save_file(page, tmp_path / "second.json"))
    small_rules.edit_ruling("Late", text="Do not wait.", game="skirmish")
    small_rules.remove_ruling("Zebras", game="skirmish")
    publish()
    expect(page.locator("main")).to_contain_text("The site now has 1 note from this phone.")
    expect(page.locator("main")).to_contain_text("Received, and since removed: “Zebras”.")
    expect(page.locator(".unshared")).to_have_count(0)
    expect(page.locator("main")).not_to_contain_text("Send that file")
    assert not any(b"uagga" in path.read_bytes() for path in host.folder.rglob("*.*"))

    # A site that has lost them, such as one made from another database.
    with judge.open(tmp_path / "other.db") as other:
        other.import_(make_pack(VOLLEY.format("once"), game="skirmish"))
        other.render(host.folder, "skirmish")
    page.reload()
    expect(page.locator(".unshared")).to_have_count(2)


@pytest.fixture
def with_cards(made_up, database_path):
    with judge.open(shutil.copy(made_up.path, database_path)) as rules:
        yield rules


def test_a_card_and_its_erratum_share_their_notes(with_cards, published, phone, tmp_path):
    rules = with_cards
    host, (card, erratum) = published, rules.look_up("93avx").results[:2]
    page = phone(f"{host.address}dice-masters/set-avx.html#93avx")
    note(page, "On the card", "One.", "[id='93avx']")
    page.goto(f"{host.address}{erratum.id}.html")
    note(page, "On the erratum", "Two.")
    earlier = {"id": "k3", "game": card.game, "about": [card.id], "title": "Earlier", "text": "Three."}
    page.evaluate("(note) => JudgeNotes.record(note)", earlier)
    page.goto(f"{host.address}dice-masters/set-avx.html")
    expect(page.locator(".unshared")).to_contain_text(["On the card", "On the erratum", "Earlier"])
    page.fill(BOX, erratum.name)
    expect(page.locator(ROWS, has_text="Not yet shared")).to_have_count(3)
    page.goto(f"{host.address}dice-masters/house-rulings.html")
    rules.import_(save_file(page, tmp_path / "house-rulings.json"))
    assert [len(entry.house_rulings) for entry in rules.look_up("93avx").results[:2]] == [3, 2]


def test_a_question_finds_a_note_in_other_words_and_is_no_surer_for_it(bare, phone):
    page = phone(f"{bare.address}dice-masters/house-rulings.html")
    note(page, "Dropped dice", "A die that falls off the table is rolled again.")
    note(page, "Snacks", "Players keep drinks away from sleeves.")
    for typed, titles in {
        "what happens if a die falls off the table?": ["Dropped dice"],
        "my dice fell off the table": ["Dropped dice"],
        "I dropped a die during my attack, does it count?": ["Dropped dice"],
        "is drinking near my sleeve ok?": ["Snacks"],
        "can a die block two attackers?": [],
        "when do I roll my dice again after a reroll from a global ability?": [],
    }.items():
        page.fill(BOX, "")
        page.fill(BOX, typed)
        expect(page.locator("#results")).to_have_attribute("data-status", re.compile("answered|related"))
        assert [
            row.split(" Not yet")[0]
            for row in page.locator(ROWS, has_text="Not yet shared").all_text_contents()
        ] == titles


def test_a_half_typed_note_is_kept_and_a_cancelled_edit_is_not(small, phone):
    page = phone(f"{small.address}skirmish/keyword/elma.html")
    text = page.get_by_role("textbox", name="Ruling")
    page.get_by_role("button", name="Note a ruling").tap()
    page.get_by_label("Title").fill("Ties")
    text.fill("Roll")
    page.reload()
    expect(text).to_have_value("Roll")
    assert faults_of(page) == []
    page.get_by_role("button", name="Save", exact=True).tap()
    page.get_by_role("button", name="Edit").tap()
    text.fill("Never mind")
    page.get_by_role("button", name="Cancel").tap()
    page.get_by_role("button", name="Edit").tap()
    expect(text).to_have_value("Roll")


def test_a_note_has_its_local_day_and_moves_to_another_browser_by_its_file(
    small_rules, bare, phone, tmp_path
):
    address = f"{bare.address}dice-masters/house-rulings.html"
    page = phone(address, timezone_id="America/Los_Angeles")
    page.clock.set_fixed_time("2026-03-01T19:30:00-08:00")
    # A phone may still hold a note that was removed before any file had it.
    gone = {"id": "k1", "game": "dice-masters", "time": "2026-01-01T10:00:00.000Z"}
    notes = [gone | {"about": [], "title": "Oops", "text": "Never mind."}, gone | {"removed": True}]
    page.evaluate("(notes) => JudgeSite.store('notes', notes)", notes)
    note(page, "Late", "Wait.")
    small_rules.import_(file := save_file(page, tmp_path / "house-rulings.json"))
    assert "Never mind" not in file.read_text()
    assert small_rules.rulings()[0].source.date == "2026-03-01"
    home_screen = phone(address)
    with home_screen.expect_file_chooser() as chooser:
        home_screen.get_by_role("button", name="Load a file").tap()
    chooser.value.set_files(file)
    expect(home_screen.locator(".unshared")).to_contain_text(["2026-03-01"])
