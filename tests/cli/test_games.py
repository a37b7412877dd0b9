"""Whose game it is: the list, the default, removing one, and names that only another game has."""

import pytest

import judge

ENTRIES = """
## Drift
- kind: keyword
- parameter: X

It moves.

## 7.2b
- kind: rule
- number: 7.2b

It stops.

## Reef Moth
- kind: card

It drifts.
"""


@pytest.fixture
def rules(small_rules):
    return small_rules


@pytest.fixture
def reef(rules, make_pack):
    rules.import_(make_pack(ENTRIES, game="reef"))


def listed(result):
    return {game["id"]: (game["held"], game["default"]) for game in result.json["results"]}


def test_the_list_has_the_games_held_and_those_on_offer(bundled):
    assert {game.id: (game.held, game.default) for game in bundled.list_games()} == {
        "dice-masters": (True, True),
        "shadow-dice": (True, False),
        **dict.fromkeys(("arkham", "flesh-and-blood", "magic", "netrunner"), (False, False)),
    }


def test_the_default_is_stored_and_the_environment_goes_before_it(run, rules, reef):
    assert listed(run("games", "default", "Reef", "--json"))["reef"] == (True, True)
    assert (run("drift").exit_code, run("veil").exit_code) == (0, 1)
    assert rules.look_up("dice masters veil").results[0].id == "dice-masters/keyword/veil"
    assert run("veil", env={"JUDGE_GAME": "dice-masters"}).exit_code == 0
    assert run("drift", "--game", "reef", env={"JUDGE_GAME": "dice-masters"}).exit_code == 0
    assert "JUDGE_GAME" in run("drift", env={"JUDGE_GAME": "lagoon"}).stderr
    assert run("games", "default", "magic").exit_code == 2


@pytest.mark.parametrize("way_back", [["undo"], ["games", "add", "reef"]])
def test_a_removed_game_comes_back_whole(run, rules, reef, way_back):
    rules.add_ruling("Slow tides", "They wait.", ["drift"], game="reef")
    rules.set_default_game("reef")
    before = rules.entries(game="reef")
    assert run("games", "remove", "reef").exit_code == 0
    assert (rules.game(), rules.look_up("drift").elsewhere) == ("dice-masters", ())
    assert run("reef/keyword/drift").exit_code == 1
    with pytest.raises(judge.InputError, match="no game"):
        rules.look_up("drift", "reef")
    assert run(*way_back).exit_code == 0
    assert rules.entries() == before


def test_a_games_name_counts_first_or_last_but_not_in_passing(rules, reef):
    assert [rules.search(words).results[0].game for words in ("reef moves", "moves reef")] == ["reef"] * 2
    assert {each.game for each in rules.ask("does veil stop a reef die").results} == {"dice-masters"}


def test_a_keyword_that_both_games_have_leaves_a_question_with_the_game_named(rules, reef, make_pack):
    rules.import_(make_pack("## Veil\n- kind: keyword\n\nIt hides.\n", game="reef"))
    assert {each.game for each in rules.ask("does veil stop a reef die").results} == {"reef"}


def test_the_last_game_stays(rules, reef):
    rules.remove_game("reef")
    with pytest.raises(judge.InputError, match="only game"):
        rules.remove_game("dice-masters")


def test_a_name_that_only_another_game_has_points_there(run, rules, reef):
    for name, entry in (("drift 2", "reef/keyword/drift"), ("7.2b", "reef/rule/7-2b")):
        result = run(name, "--json")
        assert (result.exit_code, result.json["results"], result.json["elsewhere"]) == (1, [], [entry])
    assert "judge show drift --game reef" in run("drift").stdout
    assert "--game reef" in rules.errata("reef moth").message
    assert rules.look_up("veil").elsewhere == rules.look_up("drif").elsewhere == ()
