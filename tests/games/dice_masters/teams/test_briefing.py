"""`judge match`: the briefing for one table."""

import pytest

import judge
from judge.games.dice_masters.teams.check import TeamChecker
from tests.made_up.packs import write_pack

FIRST = "2x126avx;2x93avx;2x5skc;3x30avx;3x20dps"
SECOND = "2x8skc;2x3dps;2x4ig;3x21dps;3x28uxm"
ENTRIES = """
## Walrus alone
- kind: ruling
- card: Walrus: Tusked

It naps.

## Marten meets Walrus
- kind: ruling
- card: Marten: Quick Paws
- card: Walrus: Tusked

The marten runs.

## Marten against Overcrush
- kind: ruling
- card: Marten: Quick Paws
- about: Overcrush

It ducks.

## Not at this table
- kind: ruling
- card: Stoat: Winter Coat

It hides.

## Lynx: Night Watch
- kind: erratum

Global: Pay (Fist). Hiss.

## Fog Bank: Basic Action Card
- kind: erratum

Fog.

## Captain Gull: Admiral
- kind: erratum
- whole: no

It costs 5.
"""


@pytest.fixture(scope="module")
def table(built_once, made_up, tmp_path_factory):
    return built_once("table", write_pack(tmp_path_factory.mktemp("table"), ENTRIES), on=made_up)


def test_it_has_both_verdicts_and_every_global_in_its_current_text(run, made_up):
    result = run("match", FIRST, SECOND, "--format", "golden", "--json", on=made_up)
    assert (result.exit_code, [team["status"] for team in result.json["teams"]]) == (1, ["legal", "illegal"])
    texts = {each["code"]: each["text"] for each in result.json["globals"]}
    assert list(texts) == ["126avx", "30avx", "4ig", "21dps"]
    assert texts["4ig"] == "Global: Pay [M]. One die must block."
    assert {"Fast", "Overcrush", "Underdog"} <= {keyword["name"] for keyword in result.json["keywords"]}


def test_an_erratum_replaces_a_global_and_one_that_it_omits_is_kept_with_a_warning(table):
    lynx, fog = table.team(SECOND).globals
    assert (lynx.text, lynx.from_erratum) == ("Global: Pay (Fist). Hiss.", True)
    assert ("Prevent 1 damage" in fog.text, "leaves it out" in fog.note) == (True, True)


def test_a_partial_erratum_stands_beside_the_cards_text_and_globals(table):
    team = table.team("2x126avx")
    assert [each.erratum.text for each in team.corrections] == ["It costs 5."]
    assert (team.globals[0].text, team.globals[0].note) == ("Global: Pay [M]. Spin one of your dice up.", "")
    assert "Fast" in [keyword.name for keyword in team.keywords]


@pytest.mark.sweep
def test_a_briefing_and_the_card_search_find_the_same_globals_in_the_whole_card_list(loaded):
    names = TeamChecker(loaded.database, "dice-masters").printings.read_all()
    briefed = {
        each.code for named in names.values() for each in named.printings if each.card and each.globals
    }
    assert briefed == {entry.code for entry in loaded.cards("has:global").results}


def test_both_find_the_globals_on_which_the_card_list_misspells_the_word(loaded):
    assert len(loaded.cards("has:global code:81dps,146dps,139skc,83thor,9jlop").results) == 5
    table = loaded.match("2x81dps;2x146dps;2x139skc", "2x83thor;2x9jlop")
    assert [each.code for each in table.globals] == ["81dps", "146dps", "139skc", "83thor", "9jlop"]


def test_rulings_that_join_the_sides_come_first(table):
    briefing = table.match(FIRST, SECOND)
    joins = {each.name: briefing.joins.get(each.id, ()) for each in (*briefing.joining, *briefing.others)}
    assert joins["Marten meets Walrus"] == ("Marten: Quick Paws", "Walrus: Tusked")
    assert joins["Marten against Overcrush"] == ("Marten: Quick Paws", "Overcrush")
    assert (joins["Walrus alone"], "Not at this table" in joins) == ((), False)
    assert briefing.as_json()["rulings"][: len(briefing.joins)] == list(briefing.joins)


def test_the_terminal_gives_the_answers_of_rulings(run, table):
    assert "The marten runs." in run("match", FIRST, SECOND, on=table).stdout
    output = run("team", SECOND, on=table).stdout
    assert ("It naps." in output, "Global: Pay (Shield). Prevent 1 damage" in output) == (True, True)


def test_it_says_whose_globals_it_cannot_know(made_up, bundled):
    assert '"999avx"' in made_up.match(FIRST, f"{SECOND};1x999avx").warnings[0]
    assert "Globals and keywords are missing" in bundled.match(FIRST, SECOND).warnings[0]
    assert made_up.match(FIRST, SECOND).warnings == []


def test_players_are_picked_from_an_event_by_name(made_up):
    sheet = f"Player,Team\nPlayer A,?cards={FIRST}\nPlayer B,?cards={SECOND}\nPlayer C,\n"
    assert [side.label for side in made_up.match("player b", "Player A", event=sheet).sides] == [
        "Player B",
        "Player A",
    ]
    for name, cause in (
        ("Playr A", 'Did you mean "Player A"'),
        ("Player C", "has no team"),
        ("player b", "named twice"),
    ):
        with pytest.raises(judge.InputError, match=cause):
            made_up.match(name, "Player B", event=sheet)


@pytest.mark.parametrize("teams", [("3x34avx", "3x13skc"), ("3x13skc", "3x34avx")])
def test_an_erratum_on_two_printings_says_which_it_was_issued_for(made_up, teams):
    [correction] = made_up.match(*teams).corrections
    assert sum("issued for 34avx" in note for note in correction.notes) == 1
