"""A line that looks like a card is never left out of a legal verdict."""

import pytest

from tests.made_up.pasted import DOUBTED, HARMLESS, TYPED

CODES = "2x1ig;2x2skc;2x3dps;2x4ig;2x5skc;2x6dps;2x7ig;2x8skc;3x20dps;3x21dps"
LINK = f"http://tb.example.com/?view&cards={CODES}"


@pytest.fixture
def typed(made_up):
    return "\n".join(f"{card.dice}x {card.name} ({card.code})" for card in made_up.team(LINK).cards)


def test_a_link_may_stand_beside_remarks_and_its_own_cards(made_up, typed):
    assert made_up.team(f"My team for Saturday\n{LINK}\n{typed}\nGood luck!").status == "legal"


def test_another_card_beside_a_link_leaves_the_team_incomplete(made_up):
    check = made_up.team(f"{LINK}\n4x Thing: Grim Ben")
    assert (check.status, "Grim Ben" in check.unchecked[0]) == ("incomplete", True)


@pytest.mark.parametrize("first", ["Badgerr: Dn Mothr 10", "Raven Bad News"])
def test_a_first_line_that_may_be_a_card_or_a_name_leaves_it_incomplete(made_up, typed, first):
    assert made_up.team(f"{first}\n{typed}").status == "incomplete"
    assert made_up.team(f"Team: {first}\n{typed}").status == "legal"


@pytest.mark.parametrize("text", DOUBTED)
def test_what_may_add_or_change_a_card_is_quoted_and_leaves_the_team_incomplete(made_up, text):
    (player,) = made_up.event(text).players
    (sentence,) = player.to_tell
    assert (player.status, "was not counted" in sentence) == ("incomplete", True)
    assert sentence.split('"')[1] in text


@pytest.mark.parametrize("text", HARMLESS)
def test_talk_and_the_teams_own_cards_leave_it_legal(made_up, text):
    assert made_up.event(text).lone_team.status == "legal"


def test_brackets_may_hold_a_remark_but_not_another_card(made_up):
    assert [made_up.team(f"{TYPED} ({said})").status for said in ("foil", "or Imprisoned")] == [
        "legal",
        "incomplete",
    ]


def test_an_emoji_before_the_dice_is_a_bullet(made_up):
    team = made_up.team("🔥 5x Raven Bad News\n4x Otter River Scout\nLow Tide\nFog Bank")
    assert (team.name, [problem.rule for problem in team.problems]) == (None, ["max-dice"])
