"""What `ask` lays on the table: cards, subjects, the user's own entries, and the reasons."""

import pytest

from judge.ask.method import MOST_CARDS
from judge.ask.ranking import SIGNALS
from tests.ask import question_cases


@pytest.mark.parametrize("case", question_cases.CASES, ids=lambda case: case["q"])
def test_the_cases_hold(made_up, imported, case):
    for rules in (made_up, imported):
        answer = rules.ask(case["q"])
        question_cases.check(case, answer.status, [entry.id for entry in answer.results])
        assert sum(not passage.is_card for passage in answer.passages) <= 5
        assert all(passage.matched or not passage.sentence for passage in answer.passages)


def test_each_signal_weighs_as_its_name_says():
    assert {name for name, (weight, _) in SIGNALS.items() if weight <= 0} == {"keyword_absent", "brief"}


def test_the_leader_and_the_named_rules_are_whole_and_the_rest_have_a_line(run, bundled):
    question = "how do Infiltrate and Intimidate work together?"
    brief, whole = (run("ask", question, *more, on=bundled).stdout for more in ([], ["--all"]))
    for place, passage in enumerate(bundled.ask(question).passages):
        opening = passage.quote.partition("\n")[0]
        assert passage.entry.name in brief
        assert (opening in brief) == (not place or passage.entry.name in question)
        assert opening in whole


def test_an_unknown_option_is_refused_and_a_penalty_is_not(run, bundled):
    refused = run("ask", "--public", "what is overcrush", on=bundled)
    assert (refused.exit_code, "--public" in refused.stderr) == (2, True)
    assert run("ask", "does", "-1A", "last", "--json", on=bundled).json["question"] == "does -1A last"


def test_an_events_house_rulings_lead_and_those_of_others_are_left_out(run, with_house_rulings):
    def names(*options):
        found = run(
            "ask", "does overcrush work when blocking", "--json", *options, on=with_house_rulings
        ).json
        return found["status"], [result["name"] for result in found["results"]], found["message"]

    status, found, _ = names()
    assert (status, found[0]) == ("answered", "Overcrush")
    assert {"Spring rule", "Autumn rule", "Shop rule"} <= set(found)
    status, found, _ = names("--event", "spring open")
    assert (status, found[:2]) == ("related", ["Spring rule", "Overcrush"])
    assert ("Shop rule" in found, "Autumn rule" in found) == (True, False)
    assert "The events are: Autumn Cup, Spring Open." in names("--event", "Sprung Open")[2]


def test_explain_says_why_each_result_is_there(run):
    question = "how do Infiltrate and Intimidate work together?"
    results = run("ask", question, "--explain", "--json").json["results"]
    assert all(result["why"][0]["weight"] > 0 for result in results)
    explained = run("ask", question, "--explain").stdout
    assert explained.count("Why: ") == len(results)
    assert "no stored question is the one asked" in explained
    assert "Why: " not in run("ask", question).stdout


def test_the_choice_of_printings_is_shown(run, made_up):
    (card,) = run("ask", "can captain gull block twice", "--json", on=made_up).json["cards"]
    brief, whole = (
        run("ask", "can captain gull block twice", *more, on=made_up).stdout for more in ([], ["--all"])
    )
    assert {printing["code"] for printing in card["printings"]} == {"1avx", "2avx", "126avx"}
    assert "one of 3 printings" in brief
    assert (brief.count("(card, "), whole.count("(card, ")) == (1, 3)


def test_a_card_that_the_leading_passage_ignores_keeps_it_from_being_the_answer(made_up):
    assert made_up.ask("where do knocked out dice go").status == "answered"
    answer = made_up.ask("where do knocked out dice go with Badger")
    assert answer.status == "related"
    assert "Badger: Den Mother" in [entry.name for entry in answer.results]


def test_without_the_card_list_a_title_alone_is_not_answered_with_one_erratum(bundled):
    answer = bundled.ask("what does Juggernaut do")
    assert answer.status == "related"
    assert "card list" in answer.message


def test_a_related_answer_makes_no_claim_either_way(bundled):
    assert bundled.ask("can I look in my bag?").message.startswith(
        "These are the closest rules. For a ruling"
    )


def test_a_house_ruling_on_the_point_comes_first(with_house_rulings):
    assert (
        with_house_rulings.ask("what happens when time is called in a round").results[0].name == "Time called"
    )


def test_an_imported_official_rule_beats_a_fans_account_of_its_point(bundled, with_rulebook):
    rules = with_rulebook
    assert bundled.ask(question_cases.ON_IT).results[0].source.authority == "community"
    rule, account, *_ = rules.ask(question_cases.ON_IT).results
    assert (rule.number, account.name) == ("1.2", "Life")
    # This entry is official, but has its sentence on the point from a fan.
    assert "3.1" in [entry.number for entry in rules.ask("can I use a global twice in a turn").results]
    assert rules.ask("what does rule 2.1 say").results[0].number == "2.1"
    assert rules.ask("where do knocked out dice go").results[0].name == "KO"


def test_an_imported_official_rule_is_shown_beside_an_account_in_other_words(with_rulebook):
    for question, number in question_cases.BESIDE.items():
        assert number in [entry.number for entry in with_rulebook.ask(question).results], question


@pytest.mark.parametrize("name", ["Hulk: Green Goliath", "hulk green goliath", "Zombie: Greater Undead"])
def test_a_cards_name_alone_is_not_answered_with_a_rule(bundled, name):
    assert bundled.ask(name).status == "related"


def test_an_imported_rule_is_found_by_its_heading(rules, tmp_path):
    (tmp_path / "rules.txt").write_text(question_cases.RULEBOOK, encoding="utf-8")
    rules.import_(tmp_path / "rules.txt", title="Rules", authority="official", game="skirmish")
    answer = rules.ask("is there a rule on the seating of players", game="skirmish")
    assert (answer.status, answer.results[0].number) == ("related", "2.1")


def test_a_long_list_of_cards_brings_only_the_first_few(made_up):
    titles = dict.fromkeys(entry.card.name for entry in made_up.entries("card"))
    assert len(made_up.ask(f"what about {', '.join(titles)}").cards) == MOST_CARDS


def test_a_question_on_the_card_pool_leads_to_the_card_filter(bundled):
    answer = bundled.ask("which cards have Swarm?")
    assert answer.suggestions == ("judge cards keyword:swarm",)
    assert answer.suggestions[0] in answer.message


def test_words_that_name_nothing_keep_their_status_and_list_the_closest_rules(run):
    result = run("show", "knocked", "out", "dice", "and", "their", "owners")
    assert result.exit_code == 1
    assert "The closest rules" in result.stdout
    assert "Owner (term)" in result.stdout
