"""`judge team`, for one team and for an event."""

import os
from functools import partial

import pytest

LINK = "https://tb.example.com/?view&cards=4x1jl;2x93avx;3x20dps;3x4jl"
TYPED = "Shore Leave\n4x Dr. Heron – King of Peña Alta\n2x Thing: Grim Ben\nLow Tide\nTeamwork\n"


@pytest.fixture
def run(run, made_up):
    return partial(run, on=made_up)


@pytest.fixture
def event(tmp_path):
    folder = tmp_path / "event"
    folder.mkdir()
    (folder / "table 10.txt").write_text(LINK)
    (folder / "table 2.txt").write_text(TYPED, encoding="utf-16")
    (folder / ".DS_Store").write_bytes(b"\0\0\1")
    return folder


def test_the_verdict_comes_first_then_cards_errata_and_keywords(run):
    result = run("team", LINK, "--format", "golden")
    first = result.stdout.splitlines()[0]
    assert (
        first == "LEGAL in Golden Era (list of 2023-07-05): 2 cards, 6 dice, 2 Basic Actions, 1 with errata."
    )
    parts = ["2x Thing: Grim Ben (93avx) [erratum]", "Current text", "Keywords in play", "\nDeadly: "]
    places = [result.stdout.index(part) for part in parts]
    assert (result.exit_code, places) == (0, sorted(places))


def test_faults_follow_the_verdict(run):
    result = run("team", LINK.replace("4x1jl", "5x1jl"))
    assert result.exit_code == 1
    assert result.stdout.startswith("ILLEGAL")
    assert (
        result.stdout.splitlines()[1] == "Fault: Dr. Heron: King of Peña Alta has 5 dice; its Max Dice is 4."
    )


def test_a_guess_is_shown_with_what_was_typed(run):
    result = run("team", "-", input=TYPED.replace("Grim", "Grm"))
    assert "1 card guessed" in result.stdout.splitlines()[0]
    assert 'Guess: the list says "2x Thing: Grm Ben".' in result.stdout


def test_json_has_the_fields_that_scripts_rely_on(run):
    answer = run("team", f"{LINK};1x999avx", "--json").json
    thing = answer["cards"][1]
    assert (thing["input"], thing["code"], thing["name"]) == ("2x93avx", "93avx", "Thing: Grim Ben")
    assert (thing["dice"], thing["status"], thing["keywords"]) == (2, "found", ["Underdog"])
    assert thing["erratum"]["printed_text"].startswith("When you are outnumbered")
    assert answer["status"] == "incomplete"
    assert answer["problems"] == [
        {"rule": "unknown-card", "message": '"999avx" is not in the card list.', "proven": False}
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252", "mac_roman"])
def test_standard_input_and_files_may_be_in_any_encoding(run, tmp_path, encoding):
    data = TYPED.replace("\n", "\r\n").encode(encoding)
    (tmp_path / "team.txt").write_bytes(data)
    piped = run("team", "-", "--json", input=data).json
    assert piped == run("team", tmp_path / "team.txt", "--json").json
    assert (piped["status"], piped["cards"][0]["guess"]) == ("legal", False)


def test_a_windows_sheet_and_a_list_with_colour_codes_are_read(run, tmp_path):
    (sheet := tmp_path / "signup.csv").write_bytes(
        "Player,Team\r\nPlayer Weiß,?cards=2x1ig\r\n".encode("cp1252")
    )
    assert run("team", sheet, "--json").json["teams"][0]["player"] == "Player Weiß"
    (typed := tmp_path / "team.txt").write_bytes(
        b"\x1b[32m4x Otter: River Scout\x1b[0m\nLow Tide\nFog Bank\n"
    )
    assert run("team", typed).exit_code == 0


@pytest.mark.parametrize(
    "command",
    [
        ("team",),
        ("match", "A", "B", "--event"),
        ("quiz", "--json", "--event"),
        ("print", "-o", "s.html", "--event"),
    ],
    ids=lambda command: command[0],
)
def test_every_command_that_reads_an_event_can_be_told_the_players_column(
    run, tmp_path, monkeypatch, command
):
    monkeypatch.chdir(tmp_path)
    link = "?cards=2x8skc;3x20dps;3x21dps"
    (tmp_path / "signup.csv").write_text(f"Parent name,Child,Team\nX,A,{link}\nY,B,{link}\n")
    assert "--player-column" in run(*command, "signup.csv").stderr
    assert run(*command, "signup.csv", "--player-column", "Child").exit_code == 0


def test_without_the_card_list_it_says_what_that_would_add(run, bundled):
    result = run("team", "4x93avx;3x34avx;3x25wol", on=bundled)
    assert result.stdout.startswith("INCOMPLETE")
    assert "Importing it would add" in result.stdout
    assert "Thing: Grim Ben (erratum, 93avx)" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.txt"], "There is no file missing.txt"),
        (["https://tb.example.com/?view"], "Put the whole link in quotes"),
        (["-"], "names no cards"),
        ([LINK, "--format", "copper"], "The formats are: golden, silver, modern, "),
    ],
)
def test_bad_input_names_the_cause(run, arguments, message):
    result = run("team", *arguments, input="")
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_an_event_has_a_line_a_player(run, event):
    result = run("team", event)
    assert result.exit_code == 0
    assert [line.split(" Legal in Golden Era, ")[0] for line in result.stdout.splitlines()[:4]] == [
        "2 teams, in no one format: 2 legal, 0 illegal, 0 incomplete.",
        "table 2   LEGAL       2 cards, 6 dice, 2 Basic Actions, 1 with errata.",
        "table 10  LEGAL       2 cards, 6 dice, 2 Basic Actions, 1 with errata.",
        "",
    ]


def test_an_unreadable_list_does_not_stop_an_event(run, event):
    (event / "table 1.pdf").write_bytes(b"%PDF-1.7")
    assert "table 1   INCOMPLETE  Not read: table 1.pdf is a PDF" in run("team", event).stdout
    result = run("team", event, "--json")
    assert (result.exit_code, result.json["status"]) == (1, "incomplete")
    assert [team["status"] for team in result.json["teams"]] == ["incomplete", "legal", "legal"]
    assert "is a PDF" in result.json["teams"][0]["error"]


def test_an_event_takes_its_worst_status(run, event):
    (event / "table 2.csv").write_text("4x1jl;3x20dps")
    (event / "empty.txt").touch()
    answer = run("team", event, "--json").json
    assert answer["status"] == "illegal"
    assert [team["player"] for team in answer["teams"]] == ["empty", "table 2.csv", "table 2.txt", "table 10"]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
def test_what_is_no_file_is_reported_and_not_waited_for(run, event):
    os.mkfifo(event / "pipe")
    (event / "round 2").mkdir()
    assert run("team", event).stdout.count("Not read") == 2


def test_a_wrong_format_or_an_empty_folder_is_refused_once(run, event, tmp_path):
    (tmp_path / "nobody").mkdir()
    assert run("team", event, "--format", "copper").exit_code == 2
    assert "holds no team lists" in run("team", tmp_path / "nobody").stderr


def test_with_another_default_game_the_refusal_names_dice_masters(run, rules, make_pack):
    rules.import_(make_pack("", '[cards.fields.cost]\nlabel = "Cost"\n', game="reef"))
    for game in ("reef", "shadow-dice"):
        for command in (["team", LINK], ["copy"]):
            assert "--game dice-masters" in run(*command, on=rules, env={"JUDGE_GAME": game}).stderr
