"""The site's copying page gives what `judge copy` gives."""

import json
import random
from pathlib import Path

import pytest
from playwright.sync_api import expect

from judge.errors import InputError
from judge.games.dice_masters.copying.guide import KINDS, Guide
from judge.games.dice_masters.copying.site import copying_table
from judge.publish.templates import game_file
from tests.browser.checks import faults_of

GAME = "dice-masters"
CASES = json.loads((Path(__file__).parent.parent / "cases" / "copies.json").read_text("utf-8"))
FIELDS = ("status", "kinds", "decided_by", "before", "die", "steps", "open", "differences", "notes")

THROUGH_THE_PAGE = """(cases) => {
  const form = document.querySelector("form.copy");
  const outcome = form.nextElementSibling;
  return cases.map(({ copier, target, level = 1, copier_level = 1, blanked = "", kinds = [] }) => {
    const values = { copier, target, level, copierLevel: copier_level, blanked };
    for (const [name, value] of Object.entries(values)) form.elements[name].value = value;
    for (const box of form.elements.kind) box.checked = kinds.includes(box.value);
    form.dispatchEvent(new Event("input"));
    return [outcome.dataset.status, outcome.textContent];
  });
}"""
THROUGH_THE_SCRIPT = """([table, cases]) => {
  const { cards, workOut } = JudgeCopying(JSON.parse(table));
  const coded = (code) => cards.find((card) => card.code === code);
  return cases.map(({ copier, target, kinds, copier_level: copierLevel, ...rest }) =>
    workOut({ ...rest, copier: coded(copier), target: coded(target), given: kinds, copierLevel }));
}"""


def as_command(rules, case):
    try:
        return rules.copy(**{key: value for key, value in case.items() if key not in ("about", "gives")})
    except InputError:
        return None


def test_the_command_and_the_page_give_each_case_its_die(imported, published, phone):
    page = phone(f"{published.address}{GAME}/copy.html")
    page.fill("[name=copier]", "doppel")
    page.get_by_role("button", name="Doppelganger").wait_for()
    for case, (status, shown) in zip(CASES, page.evaluate(THROUGH_THE_PAGE, CASES), strict=True):
        result = as_command(imported, case)
        die = result and result.die
        numbers = f" {die.name} {die.fielding_cost} {die.attack} {die.defense}" if die else ""
        assert status + numbers == case["gives"], case["about"]
        assert status == (result.status if result else "error"), case["about"]
        if die:
            sentences = [*(each.text for each in (*result.steps, *result.doubts)), *result.notes]
            sentences += [*(each.says for each in result.differences), f"{die.attack}A, {die.defense}D"]
            assert [each for each in sentences if each not in shown] == [], case["about"]
    page.evaluate(THROUGH_THE_PAGE, CASES[:1])
    assert faults_of(page) == []


def agree_in_every_field(rules, phone, count):
    entries = rules.entries("card")
    targets = [each.code for each in entries if each.card.type == "Character" and each.card.faces]
    copiers = [each.code for each in entries if each.code in targets and "cop" in each.text]
    chance = random.Random(3)
    cases = [case for case in CASES if count < 100 and case["gives"] != "error"] + [
        {
            "copier": chance.choice(chance.choice([copiers, targets])),
            "target": chance.choice(targets),
            "kinds": sorted(chance.sample(KINDS, chance.choice([1, 1, 2])), key=KINDS.index),
            "level": chance.randint(1, 3),
            "copier_level": chance.randint(1, 3),
            "blanked": chance.choice([None, None, "before", "after"]),
        }
        for _ in range(count)
    ]
    results = [(case, result) for case in cases if (result := as_command(rules, case))]
    page = phone("about:blank")
    page.add_script_tag(content=game_file("dice_masters/copying/copy.js"))
    table = json.dumps(copying_table(Guide(rules.database, GAME)))
    in_browser = page.evaluate(THROUGH_THE_SCRIPT, [table, [case for case, _ in results]])
    assert len(results) > count / 2
    for (case, result), found in zip(results, in_browser, strict=True):
        expected = json.loads(json.dumps(result.as_json()))
        assert found == {field: expected[field] for field in FIELDS}, case


def test_the_cases_and_sampled_copies_agree_in_every_field(made_up, phone):
    agree_in_every_field(made_up, phone, 40)


@pytest.mark.sweep
def test_so_do_500_copies_of_real_cards(loaded, phone):
    agree_in_every_field(loaded, phone, 500)


def test_cards_are_chosen_by_name_and_kept(every_way):
    for page in every_way(f"{GAME}/copy"):
        for field, typed, card in (
            ("copier", "mirror", "Mirror Moth"),
            ("target", "doc ock", "Doctor Octopus"),
        ):
            page.fill(f"[name={field}]", typed)
            page.locator(".choices").get_by_role("button", name=card).tap()
        page.select_option("[name=level]", "3")
        page.reload()
        expect(page.get_by_role("row", name="A and D")).to_contain_text("6A, 6D")
