"""A site that is rendered for an event carries its players' names and recognised cards, and no more."""

import json

import pytest

from judge.errors import InputError
from judge.games.dice_masters.teams.site import carried
from tests.made_up.packs import TEAM_RULES
from tests.made_up.pasted import LINK, TYPED


@pytest.fixture
def rules(small_rules, make_pack):
    small_rules.import_(make_pack("", TEAM_RULES))
    return small_rules


def test_a_name_goes_as_typed_and_lines_that_are_no_cards_are_only_counted(made_up):
    sheet = f"""Name,Email,Team,Notes
Player A / gull77,a@example.com,{LINK}&name=secret,Imprisoned is my secret
,b@example.com,"2x Thing
Low Tide
4x Oter: River Scout
12 Secret Lane",
Player C,c@example.com,,
"""
    first, second, third = map(carried, made_up.event(sheet).players)
    assert [each["label"] for each in (first, second, third)] == ["Player A / gull77", "Row 3", "Player C"]
    assert first["doubts"] == ["The sign-up has 1 more line that may change the team. See `judge team`."]
    assert second["text"].split("\n") == [
        "2x Thing",
        "- Low Tide: Basic Action Card (20dps)",
        "4x Otter: River Scout (1ig)",
        "- Unread line #4",
    ]
    assert (second["guessed"], third["error"]) == (["Otter: River Scout"], "No team was given.")
    assert "secret" not in json.dumps([first, second, third]).lower()


@pytest.mark.parametrize(
    "team",
    [
        LINK,
        TYPED,
        "2x Thing\nThrown Car\nImprisoned",
        "2x999avx;3x20dps",
        "2x Lynx - Other (4ig)\nLow Tide\nFog Bank",
    ],
)
@pytest.mark.parametrize("base", ["made_up", "bundled"])
def test_the_carried_list_gets_the_status_of_the_one_sent_in(request, base, team):
    rules = request.getfixturevalue(base)
    (player,) = rules.event(team, "golden").players
    assert rules.team(carried(player)["text"], "golden").status == player.status


def test_the_render_names_the_column_and_lists_the_names_and_offers_the_events_format(run, tmp_path):
    (league := tmp_path / "league.toml").write_text('title = "League <1>"\ndice = 10\n', "utf-8")
    (sheet := tmp_path / "signup.csv").write_text(
        f"Parent name,Child,Team\nSecret,Player A,{LINK}\n", "utf-8"
    )
    file = tmp_path / "rules.html"
    command = (
        "render",
        "--single-file",
        file,
        "--game",
        "dice-masters",
        "--event",
        sheet,
        "--format",
        league,
    )
    refused = run(*command)
    assert (refused.exit_code, "--player-column" in refused.stderr, file.exists()) == (2, True, False)
    told = run(*command, "--player-column", "child").output
    assert ('the column "Child"' in told, ": Player A" in told) == (True, True)
    assert '<option value="league" selected>League &lt;1&gt;</option>' in file.read_text("utf-8")


def test_a_public_site_refuses_an_event(rules, tmp_path):
    with pytest.raises(InputError, match="public site"):
        rules.render_single_file(tmp_path / "rules.html", public=True, event=f"Player,Team\nA,{LINK}")
    assert list(tmp_path.glob("*rules*")) == []
