"""Each rule that a format may set, broken alone. The cards are those of tests/made_up."""

import pytest

import judge

# Bolt, Bolt, Fist, Mask, Shield, and two Basic Actions.
TEAM = "2x1ig;2x2skc;2x5skc;2x7ig;2x6dps;3x20dps;3x4jl"
ONE_SET_EACH = "2x1ig;2x2skc;2x1uxm;2x1toa;3x20dps;3x4jl"
BOLTS = "2x1ig;2x2skc;2x4avx;3x20dps;3x4jl"
NO_BASIC_ACTIONS = TEAM.removesuffix(";3x20dps;3x4jl")


@pytest.fixture
def check(made_up, tmp_path):
    def check(team, rules, on=made_up):
        (file := tmp_path / "league.toml").write_text(f'[formats.league]\ntitle = "League"\n{rules}\n')
        return on.team(team, file)

    return check


def verdict(team):
    return team.status, [problem.rule for problem in team.problems]


@pytest.mark.parametrize(
    ("rules", "legal", "change", "rule"),
    [
        ('extends = "golden"', TEAM, ("4jl", "28uxm"), "banned"),
        ('extends = ["modern", "orange"]', "2x1ig;3x20dps;3x21dps", ("1ig", "3avx"), "rotated"),
        ('ban = ["Walrus: Tusked"]', TEAM, ("6dps", "3dps"), "banned"),
        ('ban = ["3DPS"]', TEAM, ("6dps", "3dps"), "banned"),
        ('ban = ["Orc"]', TEAM, ("6dps", "2uxm"), "banned"),
        ('ban = ["Doc Ock: Fully Armed"]', TEAM, ("6dps", "72avx"), "banned"),
        ('ban = ["34avx"]', TEAM, ("4jl", "13skc"), "banned"),
        ('ban = ["34avx"]\nban_reprints = false', TEAM.replace("4jl", "13skc"), ("13skc", "34avx"), "banned"),
        ('extends = "golden"\nunban = ["Imprisoned"]', TEAM.replace("4jl", "28uxm"), ("28", "31"), "banned"),
        ('sets = ["IG", "skc", "Dark Phoenix Saga", "JL"]', TEAM, ("6dps", "3avx"), "rotated"),
        ('excluded_sets = ["AvX"]', TEAM, ("6dps", "3avx"), "rotated"),
        ('rarities = ["common", "Uncommon"]', TEAM, ("6dps", "9dps"), "format-rule"),
        ("cards = 5", TEAM, ("2x6dps", "1x6dps;1x3dps"), "too-many-cards"),
        ("dice = 10", TEAM, ("2x6dps", "3x6dps"), "too-many-dice"),
        ("dice_per_card = 2", TEAM, ("2x6dps", "3x6dps"), "format-rule"),
        ("basic_actions = 0", NO_BASIC_ACTIONS, ("2x6dps", "3x20dps"), "basic-actions"),
        ("basic_actions = 1", f"{NO_BASIC_ACTIONS};3x4jl", ("2x6dps", "3x20dps"), "basic-actions"),
        ("shared_basic_actions = true", NO_BASIC_ACTIONS, ("2x6dps", "3x20dps"), "basic-actions"),
        ("one_card_per_set = true", ONE_SET_EACH, ("1uxm", "7ig"), "format-rule"),
        ("one_card_per_set = true", ONE_SET_EACH, ("4jl", "21dps"), "format-rule"),
        ("one_energy_type = true", BOLTS, ("4avx", "3avx"), "format-rule"),
        ("one_energy_type = true", BOLTS, ("4avx", "5tag"), "format-rule"),
        ("globals_match_energy = true", BOLTS, ("4jl", "21dps"), "format-rule"),
    ],
)
def test_each_rule_can_be_broken_alone(check, rules, legal, change, rule):
    assert verdict(check(legal, rules)) == ("legal", [])
    assert verdict(check(legal.replace(*change), rules)) == ("illegal", [rule])
    if rule != "basic-actions" and "extends" not in rules:
        assert verdict(check(legal.replace(*change), "")) == ("legal", [])


@pytest.mark.parametrize(
    ("rules", "second", "statuses"),
    [
        ("teams = 2", ONE_SET_EACH, ["legal", "legal"]),
        ("teams = 2", None, ["illegal"]),
        ("teams = 1", ONE_SET_EACH, ["illegal", "illegal"]),
        ("distinct_teams = true", "2x3dps;3x21dps;3x25avx", ["legal", "legal"]),
        ("distinct_teams = true", "2x1ig;3x21dps;3x25avx", ["illegal", "illegal"]),
    ],
)
def test_the_rules_on_a_players_teams_together(made_up, tmp_path, rules, second, statuses):
    (file := tmp_path / "pairs.toml").write_text(rules)
    links = "".join(f"Team {n}: ?cards={team}\n" for n, team in enumerate(filter(None, [TEAM, second]), 1))
    event = made_up.event(f"Player A — Today at 20:01\n{links}", file)
    assert [player.status for player in event.players] == statuses
    assert {problem.rule for player in event.players for problem in player.team.problems} <= {"format-rule"}


@pytest.mark.parametrize(
    "rules", ["one_card_per_set = true", "one_energy_type = true", 'rarities = ["Common"]']
)
def test_a_rule_is_not_met_by_a_card_that_is_not_known(check, bundled, rules):
    team = "2x1ig;2x2skc;3x20dps;3x4jl"
    assert check(team, rules).status == "legal"
    assert check(f"{team};1x999toa", rules).status == "incomplete"
    assert check(team, rules, on=bundled).status == "incomplete"


@pytest.mark.parametrize("rules", ["one_card_per_set = true", 'ban = ["34avx"]\nban_reprints = false'])
def test_a_verdict_that_turns_on_the_printing_stays_open(check, rules):
    assert check("2x Puffin: Cliff Diver\nThrown Car\nLow Tide", rules).status == "incomplete"


def test_a_draft_list_may_have_both_basic_actions_or_none(made_up):
    assert [made_up.team(team, "draft").status for team in (TEAM, NO_BASIC_ACTIONS)] == ["legal", "legal"]
    assert made_up.team(NO_BASIC_ACTIONS).status == "illegal"


def test_formats_joined_by_a_plus_all_apply(made_up):
    assert verdict(made_up.team(BOLTS, "modern+ten-ten")) == ("illegal", ["rotated", "rotated"])
    assert "format-rule" in verdict(made_up.team(TEAM, "modern+ten-ten"))[1]


def test_a_links_own_bans_are_only_mentioned(made_up):
    team = made_up.team(f"https://tb.example.com/?view&cards={TEAM}&bans=1ig;3dps", "golden")
    assert team.status == "legal"
    assert "not the event's rule. It names Otter: River Scout." in team.notes[0]


def test_a_ban_by_name_is_proven_without_the_card_list(check, bundled):
    assert verdict(check("2x Walrus: Tusked", 'ban = ["Walrus"]', on=bundled))[0] == "illegal"
    assert "banned" in verdict(check("2x Walrus: Tusked", 'ban = ["Walrus"]', on=bundled))[1]


def test_a_faulty_format_file_is_refused_with_its_line(check):
    with pytest.raises(
        judge.PackError, match=r'league.toml:3: there is no card "Walrus: Tuskd". Did you mean'
    ):
        check(TEAM, 'ban = ["Walrus: Tuskd"]')
