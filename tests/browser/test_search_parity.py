"""One set of cases for both sides: the site's script must find what the commands find."""

import json
from functools import cache
from pathlib import Path

import pytest

from evaluation.cases import QUESTIONS
from judge.ask.standing import answer_on_standing
from judge.model import without_game
from judge.publish.search_index import card_index, search_index, search_script
from judge.publish.site.tables import stored_rows
from judge.text.names import fold
from tests.ask import question_cases
from tests.find.typed_names import NAMES, SYNTAX

CASES = Path(__file__).parents[1] / "cases"

CREATE = """([indexes, cards, answers]) => {
  window.engines = {};
  for (const index of JSON.parse(indexes)) engines[index.game] = JudgeSearch.create(index);
  engines["dice-masters"].addCards(JSON.parse(cards));
  for (const [game, table] of Object.entries(JSON.parse(answers))) engines[game].addAnswers(table);
}"""
RUN = """([texts, method, game]) => texts.map((text) => {
  const { status, results, matched } = engines[engines[game].gameNamedIn(text) ?? game][method](text);
  return [status, results.map(({ id }) => id), ...(method === "ask" ? [matched?.question ?? null] : [])];
})"""


@pytest.fixture(scope="module")
def script(browser):
    """Gives a page with the site's engines for a knowledge base. Each is made once."""
    context = browser.new_context()

    @cache
    def script(rules):
        page, database = context.new_page(), rules.database
        page.add_script_tag(content=search_script())
        with database.snapshot():
            indexes = [search_index(database, game) for game in database.games()]
            answers = {game: answers_of(database, game) for game in database.games()}
            cards = card_index(database, "dice-masters")
        page.evaluate(CREATE, list(map(json.dumps, (indexes, cards, answers))))
        return page

    yield script
    context.close()


def answers_of(database, game):
    symbols = database.symbols(game)
    return {without_game(entry.id): list(stored_rows(entry, symbols)) for entry in database.entries_of(game)}


def run(page, method, texts, game="dice-masters"):
    return page.evaluate(RUN, [texts, method, game])


def outcome(answer):
    matched = next((passage.matched.question for passage in answer.passages if passage.matched), None)
    return [answer.status, [entry.id for entry in answer.results], matched]


def test_the_cases_of_ask_hold(script, made_up):
    answers = run(script(made_up), "ask", [case["q"] for case in question_cases.CASES])
    for case, (status, ids, _) in zip(question_cases.CASES, answers, strict=True):
        question_cases.check(case, status, ids)


@pytest.mark.parametrize("step", [40, pytest.param(1, marks=pytest.mark.sweep)])
def test_questions_get_the_same_verdict_and_results(script, bundled, imported, step):
    lines = [line for path in QUESTIONS.glob("*.jsonl") for line in path.read_text("utf-8").splitlines()]
    questions = [*sorted(json.loads(line)["q"] for line in lines)[::step], *SYNTAX]
    for rules, asked in ((bundled, questions[::3]), (imported, questions)):
        for question, answer in zip(asked, run(script(rules), "ask", asked), strict=True):
            expected = rules.ask(question)
            # A question on a card's standing never reaches the site's engine.
            if not answer_on_standing(rules.database, "dice-masters", question, None):
                assert answer == outcome(expected), question


def test_the_users_own_entries_are_ranked_alike(script, rules, tmp_path):
    book = tmp_path / "rules.txt"
    book.write_text(question_cases.RULEBOOK, encoding="utf-8")
    rules.import_(book, title="Complete Rules", authority="official")
    rules.add_ruling(title="Time called", text="Finish the turn, and then play three more.")
    questions = [
        "what happens when time is called in a round",
        "what does rule 1.2 say",
        question_cases.ON_IT,
        *question_cases.BESIDE,
    ]
    assert run(script(rules), "ask", questions) == [outcome(rules.ask(question)) for question in questions]


def test_names_find_the_same_entry(script, bundled, made_up):
    cases = json.loads((CASES / "names.json").read_text(encoding="utf-8"))
    for rules, named in zip((bundled, made_up), cases.values(), strict=True):
        page = script(rules)
        found = run(page, "lookUp", [typed for typed, *_ in named])
        for (typed, status, entry), (got, ids) in zip(named, found, strict=True):
            assert got == status, typed
            assert status != "found" or ids[0] == f"dice-masters/{entry}", typed
        every = [entry.name for entry in (*rules.entries(), *rules.entries("card"))]
        names = [name for name in [*every, *(typed for typed, _ in NAMES), "overcrsh"] if "hadow" not in name]
        for name, (status, ids) in zip(names, run(page, "lookUp", names), strict=True):
            expected = rules.look_up(name)
            assert (status, ids[:1]) == (expected.status, [e.id for e in expected.results[:1]]), name


def test_a_slip_anywhere_in_a_name_is_guessed_alike(script, bundled):
    def slips(name):
        for at in range(len(name)):
            before, letter, after = name[:at], name[at], name[at + 1 :]
            yield from (before + after, f"{before}q{after}", f"{before}q{letter}{after}")
            yield before + after[:1] + letter + after[1:]

    typed = [slip for name in ("ally", "swarm", "deadly", "overcrush", "regenerate") for slip in slips(name)]
    expected = [bundled.look_up(slip) for slip in typed]
    assert sum(answer.guess for answer in expected) > len(typed) / 2
    for slip, answer, (status, ids) in zip(
        typed, expected, run(script(bundled), "lookUp", typed), strict=True
    ):
        if answer.status == "found":
            assert (status, ids[0]) == ("found", answer.results[0].id), slip
        else:
            assert status != "found", slip


def test_a_near_name_is_not_presented_as_found(script, made_up):
    assert "found" not in [status for status, _ in run(script(made_up), "lookUp", ["Rage", "Thing: Nobody"])]


def test_names_fold_alike(script, bundled):
    texts = [*SYNTAX, *(typed for typed, _ in NAMES), "Faerûn™ & STRAßE", "İstanbul ①", "ΟΔΟΣ"]
    assert script(bundled).evaluate("texts => texts.map(JudgeSearch.fold)", texts) == list(map(fold, texts))
