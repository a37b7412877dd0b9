"""`judge copy`."""

import pytest


def test_with_no_cards_it_gives_the_checklist_of_a_kind(run):
    result = run("copy", "--kind", "printed")
    assert result.exit_code == 0
    assert "Fielding cost: No. (Copying Stats)" in result.stdout
    assert "--kind card" not in result.stdout
    assert "The guide leaves open" in result.stdout


def test_with_no_card_list_it_says_so_and_gives_the_checklist(run):
    answer = run("copy", "1tst", "2tst", "--json").json
    assert answer["die"] is None
    assert "needs the card list" in answer["notes"][0]
    assert [kind["id"] for kind in answer["checklist"]["kinds"]] == ["stats", "printed", "abilities", "card"]


def test_the_die_has_a_fact_a_line_beside_what_is_printed(run, made_up):
    shown = run("copy", "1toa", "3avx", on=made_up, env={"COLUMNS": "40"}).stdout
    assert "A and D: 2A, 2D (printed: 1A, 1D)" in shown


def test_kinds_repeat_and_override_the_text(run, made_up):
    answer = run("copy", "1toa", "3avx", "--kind", "abilities", "--kind", "stats", "--json", on=made_up).json
    assert (answer["status"], answer["kinds"], answer["open"]) == ("resolved", ["stats", "abilities"], [])
    assert (answer["die"]["name"], answer["die"]["attack"], answer["die"]["energy"]) == (
        "Mirror Moth",
        2,
        ["Mask"],
    )
    assert "The kind is the one you gave" in answer["notes"][0]


def test_an_open_result_exits_with_1_and_names_the_nearest_ruling(run, made_up):
    result = run("copy", "1toa", "2jl", on=made_up)
    assert result.exit_code == 1
    assert "Flip card" in result.stdout
    assert "Nearest ruling: Copying Abilities" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["1toa"], "Name two cards"),
        (["orc", "1avx"], "Orc: Lesser Cook (1uxm)"),
        (["1toa", "9999avx"], "No card here"),
        (["1toa", "1avx", "--level", "4"], "has no level 4"),
        (["13skc", "1avx", "--kind", "card"], "not a character card"),
        (["--game", "shadow-dice"], "no rules for copying"),
    ],
)
def test_bad_input_is_refused(run, made_up, arguments, cause):
    result = run("copy", *arguments, on=made_up)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_only_the_copied_text_is_marked_as_copied(run, made_up):
    lines = run("copy", "1toa", "1uxm", on=made_up).stdout.partition("Text of the copy:")[2].splitlines()
    own, copied = (line.strip() for line in lines[1:3])
    assert "become copies" in own
    assert "(copied)" not in own
    assert "(copied)" in copied


def test_it_shows_the_copy_beside_the_printed_die_and_where_the_card_differs(run, loaded):
    shown = " ".join(run("copy", "24toa", "126avx", "--level", 2, on=loaded).stdout.split())
    assert 'Kind: Die or card, from the words "become copies"' in shown
    assert "A and D: 6A, 3D (printed: 1A, 1D)" in shown
    assert 'Card differs: Doppelganger says "in place of its own"' in shown
    assert loaded.look_up("24toa").results[0].text in shown
    assert "copies an effect" in run("copy", "4def", "1avx", on=loaded).stderr
