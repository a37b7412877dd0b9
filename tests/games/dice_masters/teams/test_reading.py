"""Team lists, as links and as players type them. The cards are those of tests/made_up."""

import random
from contextlib import suppress

import pytest

from judge import limits
from judge.errors import InputError
from judge.games.dice_masters.teams.check import TeamChecker

LINK = "http://tb.example.com/?view&cards=2x66xmf;4x9m2019;3x1ig"


@pytest.fixture(scope="module")
def check(made_up):
    return TeamChecker(made_up.database, "dice-masters").check


def read(team):
    return [(card.dice, card.code) for card in team.cards]


def test_a_link_reads_the_same_however_it_arrives(check):
    for text in (
        LINK,
        LINK.upper(),
        LINK.replace(";", "%3B"),
        LINK.replace(";", "%253b"),
        LINK.replace("&", "&amp;"),
        LINK.replace(";", "; "),
        LINK.replace("9m20", "9m\n20"),
        LINK + ";",
        LINK + "&bans=1045#top",
        f"My team, round 2:\nsee {LINK}. Thanks!",
        f"[{LINK}]({LINK})",
        f'<a href="{LINK}">team</a>',
        "https://out.example.com/?to=tb%2F%3Fview%26cards%3D2x66xmf%3B4x9m2019%3B3x1ig&from=chat",
        "2x66xmf;4x9m2019;3x1ig",
        "2x 66XMF\n9m2019 x4\n1ig 3",
    ):
        assert read(check(text)) == [(2, "66xmf"), (4, "9m2019"), (3, "1ig")], text


def test_a_link_may_have_a_name_bare_numbers_and_faults(check):
    team = check("?view&cards=2x1093;66xmf;oops&name=Gulls%20%26%20Co%20(v2)")
    assert (team.name, read(team)) == ("Gulls & Co (v2)", [(2, "93avx"), (None, "66xmf"), (None, None)])


LINES = {
    (None, "93avx"): (
        *("Thing: Grim Ben", "Thing: Grim Ben (AvX)", "* Thing: Grim Ben", "3. Thing: Grim Ben", "93 AvX"),
        *("93avx Thing: Grim Ben", "Thing: Grim Ben (93AVX)", "Thing (AvX #093)", "Thing (Grim Ben)"),
        *("Thing – Uncommon- Grim Ben", "Grim Ben Thing", "Thing (Uncommon)"),
    ),
    (4, "93avx"): (
        *("4 * Thing - Grim Ben (AvX)", "4x Thing – Grim Ben", "4xThing: Grim Ben", "4 Thing, Grim Ben"),
        *("x4 Thing: Grim Ben", "Thing: Grim Ben x4", "Thing: Grim Ben ×4 [AvX]", "Thing: Grim Ben 4"),
        *("Thing: Grim Ben (AvX) (4)", "Thing: Grim Ben (AvX, 4 dice)", "Thing: Grim Ben - 4 dice"),
        *("• 4x **Thing**: “Grim Ben”", "3) 4x Thing: Grim Ben", "Thing “Grim Ben”: 4", "4x AvX #93"),
        *("• Thing™ (AVX) – Grim Ben, 4", "4x Thing – Grim Ben – Uncommon", "４x Thing： Grim Ben"),
        *("4\tThing\tGrim Ben\tAvX", "Thing: Grim Ben,AvX,4.0", '4;"Thing";"Grim Ben";;'),
        *("| 4 | Thing | Grim Ben |", "Set,Cost,Card Name,Subtitle,Qty\nAvX,2,Thing,Grim Ben,4"),
        "Code,Dice\n93avx,4",
        "4xthing: grim ben",
        "Thing: Grim Ben,4,Character",
    ),
    (2, "4avx"): ("2x Mr. Newt: Slippery", "2 Mister Newt"),
    (2, "72avx"): ("2x doc ock fully armed",),
    (None, "13skc"): (
        *("Basic Action Card - Thrown Car (SKC)", "Thrown Car (SKC) – Basic Action Card"),
        *(
            "Thrown Car (SKC) (BAC)",
            "13skc Thrown Car BAC",
            "BAC 1: Thrown Car (SKC)",
            "## Basic Actions (2)\n\n- Thrown Car (SKC)",
        ),
    ),
}


@pytest.mark.parametrize("meant", LINES, ids=str)
def test_a_typed_line_gives_its_dice_and_its_card(check, meant):
    for line in LINES[meant]:
        assert (read(team := check(line)), team.guesses) == ([meant], []), line


def test_a_set_without_punctuation_is_a_guess(check):
    team = check("3x thrown car skc")
    assert (read(team), len(team.guesses)) == ([(3, "13skc")], 1)


def test_a_second_number_code_or_card_is_never_passed_over(check):
    for line in (
        *(
            "2\tThing\tGrim Ben\t4",
            "2x Captain Gull: Storm Petrel x4",
            "4x Otter (now 5 dice)",
            "4x Otter (1ig) (2skc)",
            "4x 1ig / 2skc",
        ),
        *("4x1ig, Thing", "4x Otter - Lynx", "4x Otter | Lynx", "4x Otter + Lynx"),
    ):
        assert check(f"{line}\nLow Tide\nFog Bank").status == "incomplete", line


def test_a_name_that_looks_like_something_else_stays_whole(check):
    for name in ("X-99: Agent X", "Newt (F)", "5th Newt", "Team Spirit", "Bacon"):
        for line, dice in ((name, None), (f"2 {name}", 2)):
            assert [(card.typed, card.dice) for card in check(line).cards] == [(name, dice)]


def test_a_line_may_hold_several_cards(check):
    assert read(check("4x Thing, Grim Ben, 2x Nobody, Lynx, 3")) == [(4, "93avx"), (2, None), (3, "4ig")]
    assert read(check("Basic Actions: Nothing and Low Tide")) == [(None, None), (None, "20dps")]
    assert read(check("4x Otter, 2skc")) == [(4, "1ig"), (None, "2skc")]


def test_headings_rules_and_totals_are_no_cards(check):
    team = check(
        "Team name: Gulls\nFormat: Golden\n-----\nBasic Actions:\nNothing\n"
        "Characters & Actions (8)\n4x Nobody\n\nTotal: 20 dice\nDescription\nIt wins."
    )
    assert team.name == "Gulls"
    assert [(card.typed, card.basic_action) for card in team.cards] == [("Nothing", True), ("Nobody", None)]


def test_a_first_line_with_a_bullet_marked_dice_or_a_code_is_no_name(check):
    for first in ("Sea Dogs", "# Sea Dogs", "4 Gulls", "Justice League 2", "4x Nobody", "- Nobody", "99avx"):
        is_card = first in ("4x Nobody", "- Nobody", "99avx")
        assert len(check(f"{first}\n2x Thing: Grim Ben").cards) == 1 + is_card, first


def test_a_table_may_stand_in_a_code_fence_under_titles_and_have_a_note_of_several_lines(check):
    rows = 'qty,name,subtitle,notes\n4,Thing,Grim Ben,"Good:\nbuy it early"\n,Low Tide,\n,Teamwork,'
    team = check(f"```csv\nSea Dogs,,\nExported today,,\n\n{rows}\n```")
    assert (team.status, team.name, len(team.cards)) == ("legal", "Sea Dogs", 3)


def test_line_numbers_are_not_dice(check):
    for lines, dice in ((8, [None] * 8), (3, [1, 2, 3])):
        team = check("\n".join(f"{number + 1} Thing: Grim Ben" for number in range(lines)))
        assert [card.dice for card in team.cards] == dice


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "names no cards"),
        ("http://tb.example.com/", "names no cards"),
        ("http://tb.example.com/?view&cards=", "lists no cards"),
        (f"{LINK}\n{LINK};1x2skc", "2 teams"),
        ("Squid\n" * (limits.TEAM_LINES + 1), "limit"),
        ("a" * (limits.TEXT_CHARACTERS + 1), "limit"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_not_one_team_is_refused(check, text, cause):
    with pytest.raises(InputError, match=cause):
        check(text)


def test_any_text_gives_cards_or_a_message(check):
    pieces = [
        *'4x*()[],;:-"\t\n |é🔥\0²',
        "2skc",
        "Squid",
        "BAC",
        " and ",
        "?cards=",
        "&name=",
        "%3B",
        "Qty",
        "Name",
    ]
    chance = random.Random(1)
    for _ in range(200):
        with suppress(InputError):
            assert check("".join(chance.choices(pieces, k=chance.randrange(15)))).as_json()["cards"]
