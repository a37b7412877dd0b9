"""The site's team check gives what `judge team` and `judge match` give."""

import json
from collections import Counter
from pathlib import Path

import pytest

from judge.errors import InputError
from judge.find.formats import format_named
from judge.games.dice_masters.teams.check import TeamChecker
from judge.games.dice_masters.teams.links import split_teams
from judge.games.dice_masters.teams.messages import DOUBTS, FAULTS
from judge.games.dice_masters.teams.site import checker_script, team_tables
from judge.model import without_game
from tests.made_up import pasted
from tests.made_up.teams import sample_teams

GAME = "dice-masters"
CASES = json.loads((Path(__file__).parent.parent / "cases" / "teams.json").read_text("utf-8"))
# The rules that no bundled format has.
LEAGUE = """[formats.league]
title = "League"
extends = "golden"
rarities = ["Starter", "Common", "Uncommon"]
teams = 2
distinct_teams = true
"""

THROUGH_THE_BOX = """async (cases) => {
  const [form, verdict] = ["form.team", "#verdict"].map((part) => document.querySelector(part));
  const found = [];
  addEventListener("unhandledrejection", ({ reason }) => (verdict.dataset.status = reason.message));
  for (const { team, format } of cases) {
    [form.elements.team.value, form.elements.format.value] = [team, format ?? ""];
    form.requestSubmit();
    while (!verdict.dataset.status) await JudgeSite.pause();
    const rules = [...verdict.querySelectorAll("[data-rule]")].map(({ dataset }) => dataset.rule);
    found.push([verdict.dataset.status, ...rules].join(" "));
  }
  return found;
}"""
THROUGH_THE_SCRIPT = """([table, teams, tables]) => {
  const { checkText, briefing, formatWithId, Refusal } = JudgeTeamChecker(JSON.parse(table));
  const card = (c) => [c.input, c.status, c.name, c.code, c.dice, c.guess, c.erratum, c.keywords, c.rulings];
  const problem = (p) => [p.rule, p.message, p.proven];
  const verdict = (t) => [t.status, t.problems.map(problem), t.unchecked];
  const team = (t) => t.error ?? [...verdict(t), t.summary, t.name, t.cards.map(card)];
  const check = (format, text) => checkText(text, format).map(team);
  const match = (format, ...texts) => {
    const found = briefing(texts.map((text) => ({ team: checkText(text, format)[0] })));
    const globals = found.globals.map((each) => [each.code, each.note, each.fromErratum]);
    return [globals, found.rulings.map((each) => [each.path, each.joins]), found.keywords, found.warnings];
  };
  const outcome = (job) => (given) => {
    try {
      return job(formatWithId(given.at(-1)), ...given.slice(0, -1));
    } catch (error) {
      if (error instanceof Refusal) return error.message;
      throw error;
    }
  };
  return JSON.stringify([...teams.map(outcome(check)), ...tables.map(outcome(match))]);
}"""


def outcome_of(rules, case):
    """The command's status, then the rule of each problem."""
    try:
        event = rules.event(case["team"], case.get("format"))
    except InputError:
        return "error"
    problems = (problem for player in event.players for problem in player.team.problems)
    return " ".join([event.status, *(problem.rule for problem in problems)])


@pytest.mark.parametrize(("base", "column"), [("bundled", "bare"), ("made_up", "listed")])
def test_the_command_gives_each_case_its_outcome(request, base, column):
    rules = request.getfixturevalue(base)
    assert [(case["about"], outcome_of(rules, case)) for case in CASES] == [
        (case["about"], case[column]) for case in CASES
    ]


def test_so_does_the_box_and_it_gives_no_verdict_on_what_the_command_reads_by_player(
    published, phone, made_up
):
    page = phone(f"{published.address}{GAME}/team.html")
    found = page.evaluate(THROUGH_THE_BOX, CASES)
    assert [(case["about"], each) for case, each in zip(CASES, found, strict=True)] == [
        (case["about"], case["listed"]) for case in CASES
    ]
    for text in (*pasted.SHEETS, *pasted.CHATS):
        assert made_up.event(text).lone_team is None, text
        assert page.evaluate(THROUGH_THE_BOX, [{"team": text}]) == ["incomplete"], text
        assert "a sign-up sheet or a chat log" in page.text_content("#verdict"), text


def card_facts(card):
    erratum = without_game(card.correction.erratum.id) if card.correction else ""
    keywords = [without_game(link.id) for link in card.keywords]
    rulings = [[without_game(link.id), link.caveat] for link in card.rulings]
    return [card.input, card.status, card.name, card.code, card.dice, card.guess, erratum, keywords, rulings]


def team_facts(team):
    problems = [[problem.rule, problem.message, problem.proven] for problem in team.problems]
    return [
        team.status,
        problems,
        list(team.unchecked),
        team.summary,
        team.name,
        list(map(card_facts, team.cards)),
    ]


def as_command(rules, *given):
    """What `team` makes of a text and a format, or `match` of two texts and a format."""
    try:
        if len(given) == 2:
            return [each.team.error or team_facts(each.team) for each in rules.event(*given).players]
        found = rules.match(*given)
    except InputError as error:
        return str(error)
    return [
        [[each.code, each.note, each.from_erratum] for each in found.globals],
        [[without_game(each.id), [*found.joins.get(each.id, ())]] for each in found.joining + found.others],
        [without_game(each.id) for each in found.keywords],
        found.warnings,
    ]


def compare(page, rules, teams, formats):
    """Checks each team, and every tenth against the one before it, both ways. Gives the teams' facts."""
    tables = [(teams[n - 1][0], *teams[n]) for n in range(1, len(teams), 10)]
    tables = [table for table in tables if all(len(split_teams(text)) == 1 for text in table[:2])]
    with rules.database.snapshot():
        _, table = next(team_tables(TeamChecker(rules.database, GAME), formats, render=None))
    by_id = [[[*texts, format and format.id] for *texts, format in each] for each in (teams, tables)]
    in_browser = json.loads(page.evaluate(THROUGH_THE_SCRIPT, [json.dumps(table), *by_id]))
    for given, found in zip([*teams, *tables], in_browser, strict=True):
        assert found == as_command(rules, *given), [*given[:-1], given[-1] and given[-1].id]
    return [team for found in in_browser[: len(teams)] if isinstance(found, list) for team in found]


@pytest.fixture
def page(phone):
    page = phone("about:blank")
    page.add_script_tag(content=checker_script())
    return page


@pytest.fixture
def sample(tmp_path):
    def sample(rules, count, seed=1):
        (tmp_path / "league.toml").write_text(LEAGUE, "utf-8")
        formats = [
            *rules.database.formats(GAME),
            format_named(rules.database, GAME, tmp_path / "league.toml"),
        ]
        cards = [entry.card for entry in rules.database.entries_of(GAME, "card")]
        return list(sample_teams(cards, formats, count, seed)), formats

    return sample


PASTED = [(text, None) for text in (*pasted.DOUBTED, *pasted.HARMLESS, *pasted.SINGLE_MESSAGES)]


def test_sampled_and_pasted_teams_get_the_same_verdicts_problems_and_cards(page, sample, made_up, bundled):
    held, (teams, formats) = bundled.database.formats(GAME), sample(made_up, 39)
    compare(page, bundled, [(text, held[0]) for text, _ in teams[:10]], held)
    checked = compare(page, made_up, [*teams, *PASTED], formats)
    assert {status for status, *_ in checked} == {"legal", "illegal", "incomplete"}


@pytest.mark.sweep
@pytest.mark.parametrize("base", ["made_up", "loaded"])
def test_so_do_500(request, page, sample, base):
    rules = request.getfixturevalue(base)
    checked = compare(page, rules, *sample(rules, 500))
    statuses = Counter(status for status, *_ in checked)
    assert min(statuses[status] for status in ("legal", "illegal", "incomplete")) >= 50
    broken = {rule for _, problems, *_ in checked for rule, *_ in problems}
    assert broken >= {key.partition(".")[0] for key in FAULTS | DOUBTS}


@pytest.mark.sweep
def test_the_sample_and_the_cases_agree_in_every_word_without_a_card_list_too(page, sample, bundled, made_up):
    for rules, teams in ((bundled, sample(made_up, 200, seed=2)[0]), (made_up, [])):
        formats = {each.id: each for each in rules.database.formats(GAME)}
        given = [(text, format and format.id) for text, format in teams]
        given += [(case["team"], case.get("format")) for case in CASES] + PASTED
        compare(page, rules, [(text, formats.get(name)) for text, name in given], list(formats.values()))
