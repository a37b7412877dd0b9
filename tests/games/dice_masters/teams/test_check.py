"""Checking a team: which card a line means, each rule of team building, bans and rotation."""

import csv
import random
import re
import shutil

import pytest

import judge
from judge.errors import InputError
from judge.games.dice_masters.teams.check import TeamChecker

BASIC = "Basic Action Card"
CARDS = [
    # code, name, subtitle, max dice, text
    ("1sea", "Gull", "Chip Thief", 4, "Overcrush"),
    ("2sea", "Gull", "Harbour Watch", 4, "Squawk."),
    ("3sea", "Crab", "Sideways Walker", 4, "Fast"),
    ("4sea", "Otter", "Shell Cracker", 4, "Crack."),
    ("5sea", "Seal", "Rock Sleeper", 4, "Sleep. (E)"),
    ("6sea", "Eel", "Long Shadow", 2, "Slither."),
    ("7sea", "Tern", "Far Traveller", 4, "Fly."),
    ("8sea", "Whale", "Deep Singer", 4, "Sing."),
    ("9sea", "Squid", "Ink Cloud", 4, "Hide."),
    ("10sea", "Pike", "Model One", 4, "Bite."),
    ("11sea", "Pike", "Model Ono", 4, "Bite twice."),
    ("12sea", "Kraken", "Ship Eater", 1, "Win."),
    ("13sea", "Drill", "Sidekick Card", 0, "Train."),
    ("14sea", "Gull (F)", "Nest Keeper", 4, "Nest."),
    ("20sea", "High Tide", BASIC, 3, "Flood."),
    ("21sea", "Salt and Spray", BASIC, 3, "Sting."),
    ("22sea", "Undertow", BASIC, 3, "Pull."),
    ("23sea", "Maelstrom", "Epic Basic Action", 3, "Spin."),
    ("24sea", "Whirlpool", BASIC, 3, "Sink."),
    ("1bog", "Toad", "Mud Sitter", 4, "Sit."),
    ("2bog", "Otter", "Shell Cracker", 4, "Crack."),
    ("3bog", "High Tide", "Basic Action", 3, "Flood."),
    ("1sky", "Kraken", "Ship Eater", 1, "Win."),
    ("2sky", "Whirlpool", "Basic Action", 3, "Sink."),
]
PACK = """
[game]
id = "dice-masters"
[team]
basic_action_dice = 3
[sources.notes]
title = "Notes"
date = "2024-03-01"
authority = "official"
[sets.SEA]
name = "Open Sea"
numeric_base = 900000
[sets.BOG]
name = "Old Bog"
also = ["Marsh"]
[sets.SKY]
[old_codes]
99bog = "9sea"
[formats.harbour]
title = "Harbour League"
date = "2024-03-01"
excluded_sets = ["BOG"]
banned = { 12sea = "Kraken: Ship Eater", 24sea = "Whirlpool: Basic Action Card" }
[formats.open]
"""
ERRATA = "# Errata\n- source: notes\n- kind: erratum\n\n## Crab: Sideways Walker\n- code: 3sea\n\nDeadly\n"

OWN = "4x1sea;3x3sea;3x4sea;2x5sea;2x6sea;2x7sea;2x8sea;2x9sea"
LEGAL = f"{OWN};3x20sea;3x21sea"
TYPED = """4x Gull: Chip Thief (SEA)
3 * Crab - Sideways Walker (Open Sea)
3x Otter – Shell Cracker (sea)
2x Seal: Rock Sleeper
Eel: Long Shadow x2
2 Tern, Far Traveller
2x whale deep singer
2x Squid (Ink Cloud)
Basic Actions: High Tide (SEA) and Salt and Spray
"""


def checker(bundled, folder, with_cards):
    (folder / "pack").mkdir()
    (folder / "pack" / "pack.toml").write_text(PACK)
    (folder / "pack" / "errata.md").write_text(ERRATA)
    with (folder / "cards.csv").open("w", newline="") as file:
        rows = csv.writer(file)
        file.write("code,name,subtitle,max_dice,text,type,faces,cost,energy,affiliation\r\n")
        for card in CARDS:
            kind = ("Basic Action", "") if "Basic" in card[2] else ("Character", "011 022 133")
            rows.writerow([*card, *kind, 2, "", ""])
    with judge.open(shutil.copy(bundled.path, folder / "judge.db")) as rules:
        rules.import_(folder / "pack", *[folder / "cards.csv"] * with_cards)
        yield rules.team


@pytest.fixture(scope="module")
def check(bundled, tmp_path_factory):
    yield from checker(bundled, tmp_path_factory.mktemp("with-cards"), with_cards=True)


@pytest.fixture(scope="module")
def check_without_cards(bundled, tmp_path_factory):
    yield from checker(bundled, tmp_path_factory.mktemp("without-cards"), with_cards=False)


def verdict(team):
    return team.status, [problem.rule for problem in team.problems]


def codes(team):
    return [card.code for card in team.cards]


def with_line(line):
    """The typed team with another card in the Squid's place."""
    return TYPED.replace("2x Squid (Ink Cloud)", line)


def test_a_team_within_every_limit_is_legal(check):
    team = check(f"https://tb.example.com/?view&cards={LEGAL}&name=Shore%20Leave", "harbour")
    assert verdict(team) == ("legal", [])
    assert (team.name, team.dice, team.format.date) == ("Shore Leave", 20, "2024-03-01")


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ("2x9sea", "1x9sea;1x10sea", "too-many-cards"),
        ("2x9sea", "3x9sea", "too-many-dice"),
        ("2x6sea;2x7sea", "3x6sea;1x7sea", "max-dice"),
        ("2x9sea", "0x9sea", "max-dice"),
        ("3x21sea", "4x21sea", "max-dice"),
        ("2x9sea", "2x2sea", "duplicate-name"),
        ("2x9sea", "2x8sea", "duplicate-name"),
        (";3x21sea", "", "basic-actions"),
        (";3x20sea;3x21sea", "", "basic-actions"),
        ("3x21sea", "3x21sea;3x22sea", "basic-actions"),
        ("3x21sea", "3x21sea;3x23sea", "basic-actions"),
        ("3x21sea", "3x20sea", "basic-actions"),
        ("2x9sea", "1x12sea", "banned"),
        ("2x9sea", "2x1bog", "rotated"),
    ],
)
def test_each_rule_can_be_broken_alone(check, old, new, rule):
    assert verdict(check(LEGAL.replace(old, new), "harbour")) == ("illegal", [rule])


def test_two_printings_of_a_basic_action_are_the_same_one(check):
    assert verdict(check(LEGAL.replace("21sea", "3bog"))) == ("illegal", ["basic-actions"])


def test_an_epic_basic_action_is_a_basic_action(check):
    assert check(LEGAL.replace("21sea", "23sea")).status == "legal"


@pytest.mark.parametrize("item", ["0x13sea", "1x13sea", "13sea"])
def test_a_card_that_takes_no_dice_adds_none(check, item):
    team = check(LEGAL.replace("2x8sea;2x9sea", f"4x8sea;{item}"))
    assert (team.status, team.dice) == ("legal", 20)


def test_names_that_differ_by_the_lists_letter_are_left_to_the_judge(check):
    assert verdict(check(LEGAL.replace("9sea", "14sea"))) == ("incomplete", ["duplicate-name"])


@pytest.mark.parametrize("item", ["2x900009", "2x99bog", "2x9SEA"])
def test_a_link_may_have_bare_numbers_and_old_codes(check, item):
    assert codes(check("?cards=" + LEGAL.replace("2x9sea", item))) == codes(check(LEGAL))


def test_a_typed_list_reads_the_same_as_its_link(check):
    team = check(TYPED, "harbour")
    assert (team.status, codes(team)) == ("legal", codes(check(LEGAL)))
    assert not any(card.guess for card in team.cards)


def test_full_width_digits_are_dice(check):
    assert check(with_line("２x Squid： Ink Cloud")).status == "legal"


def test_each_card_brings_its_current_text_and_the_keywords_in_that(check):
    team = check(LEGAL)
    gull, crab, otter, seal = team.cards[:4]
    assert [card.status for card in (crab, otter, seal)] == ["found", "no-erratum", "erratum-elsewhere"]
    assert crab.as_json()["erratum"]["text"] == "Deadly"
    assert (gull.as_json()["keywords"], crab.as_json()["keywords"]) == (["Overcrush"], ["Deadly"])
    assert [keyword.name for keyword in team.keywords] == ["Deadly", "Overcrush"]


@pytest.mark.parametrize("line", ["2x Squid: Ink Clod", "2x Sqiud - Ink Cloud", "2x Ink Cloud"])
def test_a_slip_or_a_subtitle_alone_is_a_marked_guess(check, line):
    team = check(with_line(line))
    assert team.status == "legal"
    assert [card.code for card in team.cards if card.guess] == ["9sea"]


def test_a_long_name_may_have_two_slips(check):
    assert check("2x Crab: Sidewais Waker").cards[0].code == "3sea"


@pytest.mark.parametrize("line", ["2x Pike", "2x Pike: Model Onx", "2x Pike: Model One (9sea)"])
def test_a_line_that_could_mean_two_cards_is_ambiguous(check, line):
    team = check(with_line(line))
    assert verdict(team) == ("incomplete", ["ambiguous-card"])
    assert (team.cards[7].status, team.cards[7].code) == ("ambiguous", None)


@pytest.mark.parametrize("line", ["2x Walrus: Tusked", "2x Squid: Glass Eye", "2x999sea", "2x 123456"])
def test_an_unknown_card_is_kept_and_leaves_the_team_incomplete(check, line):
    team = check(with_line(line))
    assert verdict(team) == ("incomplete", ["unknown-card"])
    assert (team.cards[7].input, team.cards[7].status) == (line, "not-found")


def test_an_unknown_basic_action_is_not_taken_for_a_character_of_its_name(check):
    assert verdict(check("2x Crab: Sideways Walker\nHigh Tide\nBasic Action - Squid"))[0] == "incomplete"


def test_a_stray_remark_proves_no_fault(check):
    assert verdict(check(TYPED + "Good luck, everyone")) == ("incomplete", ["unknown-card"])


@pytest.mark.parametrize(
    ("line", "rule"),
    [("2x Gull", "duplicate-name"), ("3x Walrus: Tusked", "too-many-dice"), ("5x Pike", "max-dice")],
)
def test_a_fault_is_proven_whichever_card_was_meant(check, line, rule):
    team = check(with_line(line))
    assert team.status == "illegal"
    assert rule in verdict(team)[1]


def test_without_dice_counts_a_team_is_incomplete_unless_it_has_a_fault(check):
    bare = re.sub(r"\d+x", "", LEGAL)
    assert verdict(check(bare)) == ("incomplete", [])
    assert "no dice counts" in check(bare).unchecked[0]
    assert verdict(check(bare.replace("9sea", "2sea"))) == ("illegal", ["duplicate-name"])


@pytest.mark.parametrize("name", ["Shore Leave", "Gull", "4 Gulls", "Gull Power - Spring"])
@pytest.mark.parametrize("body", [TYPED, with_line("")], ids=["eight cards", "seven cards"])
def test_a_team_name_on_top_is_no_card(check, name, body):
    team = check(f"{name}\n{body}")
    assert (team.status, team.name, codes(team)) == ("legal", name, codes(check(body)))
    assert name in team.notes[0]


@pytest.mark.parametrize("line", ["Walrus: Tusked", "Gull: Nobody"])
def test_an_unknown_card_on_top_is_no_team_name(check, line):
    team = check(f"{line}\nCrab: Sideways Walker\nHigh Tide\nUndertow")
    assert (team.name, team.cards[0].status) == (None, "not-found")


@pytest.mark.parametrize("line", ["Undertow", "Undertwo"])
def test_a_basic_action_on_top_is_no_team_name(check, line):
    team = check(f"{line}\n2x Crab: Sideways Walker\nHigh Tide")
    assert (team.status, team.cards[0].code) == ("legal", "22sea")


@pytest.mark.parametrize("hint", ["BOG", "bog", "Old Bog", "Marsh", "2bog"])
def test_a_set_picks_the_printing(check, hint):
    assert check(f"2x Otter: Shell Cracker ({hint})").cards[0].code == "2bog"


def test_a_set_that_lacks_the_card_is_pointed_out(check):
    (card,) = check("2x Squid: Ink Cloud (BOG)").cards
    assert (card.code, card.guess, card.notes) == (
        "9sea",
        True,
        ("The card list has no printing of this card with that set, rarity or code.",),
    )


def test_reprints_are_ambiguous_only_where_the_verdict_turns_on_them(check):
    typed = TYPED.replace(" (sea)", "")
    assert verdict(check(typed)) == verdict(check(typed, "open")) == ("legal", [])
    assert check(typed).cards[2].as_json()["printings"] == ["4sea", "2bog"]
    assert verdict(check(typed, "harbour")) == ("incomplete", ["ambiguous-card"])


@pytest.mark.parametrize(("old", "new"), [("x4sea", "x2bog"), ("x20sea", "x3bog")])
def test_a_rotated_printing_with_a_reprint_is_left_to_the_organiser(check, old, new):
    team = check(LEGAL.replace(old, new), "harbour")
    assert verdict(team) == ("incomplete", ["rotated"])
    assert f"({old[1:]}), so the organiser decides" in team.problems[0].message


@pytest.mark.parametrize(("old", "new"), [("2x9sea", "1x1sky"), ("3x21sea", "3x2sky")])
def test_a_ban_covers_every_printing(check, old, new):
    assert verdict(check(LEGAL.replace(old, new), "Harbour League")) == ("illegal", ["banned"])


@pytest.mark.parametrize("format", [None, "open"])
def test_a_ban_in_another_format_is_only_mentioned(check, format):
    team = check(LEGAL.replace("2x9sea", "1x12sea"), format)
    assert team.status == "legal"
    assert team.cards[7].notes == ("It is banned in Harbour League (list of 2024-03-01).",)


def test_with_no_format_the_verdict_names_each_and_the_publishers_bans_leave_it_open(made_up):
    team = made_up.team("2x1ig;3x20dps;3x31uxm")
    formats = team.as_json()["formats"]
    assert verdict(team) == ("incomplete", ["banned"])
    assert (formats["golden"], formats["draft"], len(formats)) == ("illegal", "legal", 11)
    assert re.fullmatch(r"Legal in .*Rainbow Draft\. Illegal in Golden Era, .*", team.scope)
    assert made_up.team("2x1ig;3x20dps;3x31uxm", "draft").status == "legal"
    assert "legal" not in made_up.team("?cards=2x1ig;3x20dps;3x21dps\nand Lynx").formats.values()


def test_an_unknown_format_is_refused_with_the_known_ones(check):
    with pytest.raises(InputError, match=r"golden, silver, modern, .*harbour, open"):
        check(LEGAL, "copper")


def test_a_game_without_team_rules_is_refused(bundled):
    with pytest.raises(InputError, match="no team rules"):
        bundled.team(LEGAL, game="shadow-dice")


def test_forgetting_a_card_never_makes_a_team_legal_or_a_legal_team_illegal(check):
    chance = random.Random(1)
    for forgotten in range(1, 11):
        items = chance.sample(LEGAL.split(";"), 10)
        items[:forgotten] = (
            chance.choice([item[:2], ""]) + f"{100 + n}sea" for n, item in enumerate(items[:forgotten])
        )
        assert check(";".join(items), "harbour").status == "incomplete"


@pytest.mark.parametrize("text", [LEGAL, TYPED.replace("Salt and Spray", "Undertow")], ids=["link", "typed"])
def test_without_the_card_list_errata_are_found_and_the_team_is_incomplete(check_without_cards, text):
    team = check_without_cards(text, "harbour")
    assert (team.status, len(team.cards)) == ("incomplete", 10)
    assert [card.name for card in team.cards if card.status == "found"] == ["Crab: Sideways Walker"]
    assert "Importing it would add" in team.unchecked[-1]


def test_without_the_card_list_a_name_alone_brings_no_erratum(check_without_cards):
    (card,) = check_without_cards("2x Crab").cards
    assert (card.status, card.correction) == ("not-found", None)


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        (LEGAL.replace("2x9sea", "3x9sea"), "too-many-dice"),
        (LEGAL.replace("2x9sea", "1x9sea;1x10sea"), "too-many-cards"),
        (LEGAL.replace("2x9sea", "2x8sea"), "duplicate-name"),
        (LEGAL.replace("2x9sea", "1x12sea"), "banned"),
        (with_line("1x Kraken - Ship Eater"), "banned"),
        (with_line("2x Gull: Harbour Watch"), "duplicate-name"),
        (with_line("Basic Action Card - Whirlpool"), "banned"),
    ],
)
def test_some_faults_are_proven_without_the_card_list(check_without_cards, text, rule):
    team = check_without_cards(text, "harbour")
    assert team.status == "illegal"
    assert rule in [problem.rule for problem in team.problems if problem.proven]


def test_without_the_card_list_rotation_stays_open(check_without_cards):
    team = check_without_cards(LEGAL.replace("9sea", "1bog"), "harbour")
    assert verdict(team) == ("incomplete", ["rotated", "unknown-card"])


@pytest.mark.parametrize(
    ("form", "basic_actions"),
    [
        (
            "{name}: {subtitle} ({set})",
            "Basic Action Card - {0.name} ({0.set})\nBasic Action Card - {1.name}",
        ),
        ("- {dice} * {name} - {subtitle} ({set})", "Basic Actions: {0.name} and {1.name}"),
        ("• {dice}x {name} – {subtitle}", "• {0.name}\n• {1.name}"),
    ],
)
def test_a_team_reads_the_same_however_it_is_typed(made_up, form, basic_actions):
    linked = made_up.team("2x1ig;2x2skc;2x3dps;2x1avx;2x1jl;2x93avx;2x7ig;2x8skc;3x20dps;3x21dps").cards
    cards = [card.printings[0].card for card in linked]
    lines = [
        form.format(dice=each.dice, **card.as_json()) for each, card in zip(linked[:8], cards, strict=False)
    ]
    text = "\n".join(["Our team", *lines, basic_actions.format(*cards[8:])])
    typed = made_up.team(text)
    assert [card.name for card in typed.cards] == [card.name for card in linked]
    assert typed.status == ("legal" if "{dice}" in form else "incomplete")


def test_a_published_team_is_legal_in_golden(loaded, shared):
    link = re.search(r"http://\S+cards=\S+", (shared / "cards" / "README.md").read_text("utf-8"))[0]
    team = loaded.team(link, "golden")
    assert (team.status, [card.dice for card in team.cards]) == ("legal", [2, 2, 2, 2, 2, 4, 4, 2, 3, 3])


def test_golden_bans_are_out_of_the_other_formats_by_rotation(loaded):
    banned = ";".join(
        f"1x{code}" for code in loaded.database.setting("dice-masters", "formats")["golden"]["banned"]
    )
    for format, rule in (("golden", "banned"), ("silver", "rotated"), ("modern", "rotated")):
        team = loaded.team(banned, format)
        assert sum(problem.rule == rule and problem.proven for problem in team.problems) == 5


def test_every_bundled_erratum_is_found_by_code_and_name_without_the_card_list(bundled):
    check = TeamChecker(bundled.database, "dice-masters").check
    for erratum in bundled.entries("erratum"):
        for line in (f"2x{erratum.code}", f"2x {erratum.name}"):
            (card,) = check(line).cards
            assert card.correction.erratum.id == erratum.id
