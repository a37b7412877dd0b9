"""An event's teams as they arrive: sheets, workbooks and chat logs."""

import csv
import datetime
import io
import json

import openpyxl
import pytest

import judge

SITE = "https://tb.example.com/?view&cards="
LEGAL, BANNED, OTHER = (
    f"{SITE}2x1ig;2x2skc;3x20dps;3x4jl",
    f"{SITE}2x1ig;2x93avx;3x20dps;3x28uxm",
    f"{SITE}2x3dps;3x20dps;3x4jl",
)
TYPED = "2x Otter: River Scout\n2x Puffin – Cliff Diver\nBasic Actions: Low Tide and Teamwork"
HEADER = ["Timestamp", "Email Address", "Your name", "Team name", "Paste your Team Builder link"]
ROWS = [
    ["12/20/2026 9:00:00", "a@example.com", "Player A", "Gulls", BANNED],
    ["12/20/2026 10:05:00", "b@example.com", "Player B", "", TYPED],
    ["12/20/2026 10:07:00", "c@example.com", "Player C", "Later", ""],
    ["12/21/2026 8:00:00", "a@example.com", "player a", "Gulls", LEGAL],
    ["12/21/2026 8:30:00", "d@example.com", "Player Ð", "", BANNED],
]
VERDICTS = {"player a": "legal", "Player B": "legal", "Player C": "incomplete", "Player Ð": "illegal"}


def table(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


@pytest.fixture
def verdicts(made_up):
    return lambda teams: {each.label: each.status for each in made_up.event(teams, "golden").players}


@pytest.mark.parametrize(
    "text",
    [
        table([HEADER, *ROWS]),
        table([HEADER, *ROWS], delimiter=";"),
        table([HEADER, *ROWS], delimiter="\t"),
        table([HEADER, *ROWS], quoting=csv.QUOTE_ALL),
        table([["Winter league", "", "", "", ""], [], HEADER, [""] * 5, *ROWS, HEADER]),
        table([row[::-1] for row in (HEADER, *ROWS)]),
        table([HEADER, *reversed(ROWS)]),
        table([[*row, ""] for row in (HEADER, *ROWS)]),
        "sep=;\n" + table([HEADER, *ROWS], delimiter=";").replace(f'"{LEGAL}"', LEGAL),
    ],
    ids=range(9),
)
def test_a_sheet_reads_the_same_however_it_is_saved(verdicts, text):
    assert verdicts(text) == VERDICTS


def test_a_workbook_reads_as_its_csv_and_a_cell_may_only_link_to_the_team(verdicts, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Prizes"])
    sheet = book.create_sheet("Responses")
    for row in (HEADER, *([datetime.datetime(2026, 12, n), *row[1:]] for n, row in enumerate(ROWS, 1))):
        sheet.append(row)
    sheet["E5"].value, sheet["E5"].hyperlink = "my team", LEGAL
    sheet["E6"] = f'=HYPERLINK("{BANNED}", "here")'
    book.save(tmp_path / "signup.xlsx")
    assert verdicts(tmp_path / "signup.xlsx") == VERDICTS


@pytest.mark.parametrize(
    "rows",
    [
        [["First name", "Last name", "Team"], ["Player", "A", LEGAL], ["Player", "B", BANNED]],
        [["Discord", "Player", "Link"], ["a", "Player A", LEGAL], ["b", "Player B", BANNED]],
        [
            ["League name", "Are you a new player?", "What is your name?", "Link", "Or type your team"],
            ["Winter", "Yes", "Player A", "", "2x Otter: River Scout; Low Tide; Teamwork"],
            ["Winter", "Yes", "Player B", BANNED, ""],
        ],
        [
            ["Name", "Card 1", "Card 2", "Basic Action 1", "Basic Action 2"],
            ["Player A", "2x Otter: River Scout", "2x Lynx", "Low Tide", "Teamwork"],
            ["Player B", "2x Otter: River Scout", "", "Low Tide", "Imprisoned"],
        ],
        [
            ["Player", "Card", "Subtitle", "Dice"],
            *(["Player A", "Otter", "River Scout", 2], ["", "Low Tide", "", 3], ["", "Teamwork", "", 3]),
            *(["Player B", "Lynx", "Night Watch", 2], ["Player B", "Low Tide"], ["Player B", "Imprisoned"]),
        ],
        [["Name", "Your team for the event"], ["Player A", TYPED], ["Player B", f"{TYPED}\nImprisoned"]],
        [["Name", "Link (Golden format)"], ["Player A", LEGAL], ["Player B", BANNED]],
        [["Gamer tag", "Parent name", "Team"], ["Player A", "Raven", LEGAL], ["Player B", "X", BANNED]],
        [
            ["Name", "Card 1", "Dice 1", "Action 1", "Dice 2", "BAC 1", "BAC 2"],
            ["Player A", "Otter: River Scout", 2, "", "", "Low Tide", "Teamwork"],
            ["Player B", "Otter: River Scout", 2, "Lynx", 19, "Low Tide", "Teamwork"],
        ],
        [
            ["Eingang", "Name", "Team", "E-Mail"],
            *(["Jan 6, 2026", "Player A", LEGAL, "a@b.c"], ["Jan 5, 2026", "Player A", BANNED, "A@b.c"]),
            *(["7 Jan 2026", "Player B", BANNED, "b@b.c"], ["6 Jan 2026", "Player B", LEGAL, "b@b.c"]),
        ],
    ],
    ids=[
        *("two names", "a handle", "other questions", "a column a card", "a row a card", "an event's team"),
        *("brackets", "a parent", "dice columns", "dates in words"),
    ],
)
def test_other_layouts_of_a_sheet(verdicts, rows):
    assert verdicts(table(rows)) == {"Player A": "legal", "Player B": "illegal"}


@pytest.mark.parametrize(
    ("header", "column"),
    [
        (["Parent name", "Child", "Team"], "child"),
        (["Legal name (not published)", "Known as", "Link"], "Known as"),
        (["Full name", "Nickname", "Team"], "Nickname"),
        (["Land", "Spieler", "Verweis"], "Spieler"),
        (["Land", "Spieler", "Verweis"], "2"),
        ([], "2"),
    ],
)
@pytest.mark.parametrize("delimiter", ",\t")
def test_a_column_that_is_not_certain_to_name_the_player_must_be_pointed_out(
    made_up, header, column, delimiter
):
    sheet = table(
        [header, ["Secret", "Player A", LEGAL], ["Private", "Player B", BANNED]], delimiter=delimiter
    )
    for wrong in (None, "Playr"):
        with pytest.raises(judge.InputError, match="--player-column"):
            made_up.event(sheet, player_column=wrong)
    assert [each.name for each in made_up.event(sheet, player_column=column).players] == [
        "Player A",
        "Player B",
    ]


@pytest.mark.parametrize(
    ("remark", "status"),
    [
        ("And 2x Nobody", "incomplete"),
        ("Teamwork out, Imprisoned in", "incomplete"),
        ("sans le puffin", "incomplete"),
        ("Low Tide", "incomplete"),
        ("taking out river scout", "incomplete"),
        ("> Low Tide out", "incomplete"),
        ("One thing: can I switch to table 2?", "legal"),
    ],
)
def test_a_cell_or_later_message_that_names_a_card_keeps_a_team_from_being_legal(verdicts, remark, status):
    assert verdicts(table([["Name", "Team", "Other"], ["Player A", LEGAL, remark]])) == {"Player A": status}
    for post in ("[20:01] Player {}: {}\n", "Player {}: {}\n"):
        chat = post.format("A", LEGAL) + post.format("B", OTHER) + post.format("A", remark)
        assert verdicts(chat) == {"Player A": status, "Player B": "legal"}
    assert verdicts(chat + post.format("A", LEGAL))["Player A"] == "legal"


@pytest.mark.parametrize(
    "text",
    [
        table([["Player", "Team"], ["Player A", BANNED], ["Player A", LEGAL]]),
        f"[20:01] Player A: {BANNED}\n[20:02] Player A: for Player C, whose phone died: {LEGAL}",
        f"[20:01] Player A: .submit {BANNED}\n[20:02] Player A: .submit for Player C {LEGAL}",
        f"[20:01] Player A: .submit {BANNED}\n[20:02] Player A: .submit Robin {LEGAL}",
        f"[20:01] Player A: .submit {BANNED}\n[20:02] Player A: .submit Robin - {LEGAL}",
        f"Player,Email,Team\nPlayer A,none,{BANNED}\nPlayer A,none,{LEGAL}",
        f"Player,Discord,Team\nPlayer A,n/a,{BANNED}\nPlayer A,n/a,{LEGAL}",
        f"Player,Discord,Team\nPlayer A,None,{BANNED}\nPlayer A,none,{LEGAL}",
        f"Player,Are you on Discord?,Team\nPlayer A,Yes,{BANNED}\nPlayer A,Yes,{LEGAL}",
        table(
            [
                ["Timestamp", "Email", "Player", "Team"],
                ["01/02/2026", "a@example.com", "Player A", BANNED],
                ["02/01/2026", "a@example.com", "Player A", LEGAL],
            ]
        ),
    ],
    ids=range(10),
)
def test_unless_one_team_is_certain_to_replace_another_both_are_checked(made_up, text):
    players = made_up.event(text, "golden").players
    assert [player.status for player in players] == ["illegal", "legal"]
    assert "all are checked" in players[0].notes[0]


@pytest.mark.parametrize(
    "export",
    [
        f"{'=' * 62}\nGuild: Gulls\nChannel: teams\n{'=' * 62}\n\n[20/12/2026 20:01] a (pinned)\n{LEGAL}\n",
        f'AuthorID,Author,Date,Content,Attachments,Reactions\n"1","a","2026-12-20T20:01:00","{LEGAL}","",""\n',
    ],
    ids=["text", "CSV"],
)
def test_an_export_that_does_not_mark_bots_is_refused_by_name(made_up, export):
    with pytest.raises(judge.InputError, match="DiscordChatExporter"):
        made_up.event(export)


def test_a_workbooks_carriage_returns_end_lines_and_a_damaged_one_is_refused(verdicts, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Player", "Team"], ["Player A", TYPED.replace("\n", "_x000D_\n")]):
        book.active.append(row)
    book.save(file := tmp_path / "signup.xlsx")
    assert verdicts(file) == {"Player A": "legal"}
    data = file.read_bytes()
    start = data.index(b"xl/worksheets/sheet1.xml") + len("xl/worksheets/sheet1.xml")
    file.write_bytes(data[:start] + b"\xff" * 8 + data[start + 8 :])
    with pytest.raises(judge.InputError, match="not a workbook that can be read"):
        verdicts(file)


@pytest.mark.parametrize(
    ("above", "headings", "teams"),
    [
        (TYPED, ("Team 2:", "Team 3:"), 3),
        (TYPED, ("Team B",), 2),
        (TYPED, ("Team 1:", "Team 2:"), 3),
        ("Hello\nHere are mine\nPlayer A", ("Team 1:", "Team 2:"), 2),
        ("Shore Leave", ("Team 2:",), 1),
    ],
    ids=["two headings", "one heading", "numbered from one", "a greeting", "a title"],
)
def test_a_typed_team_above_the_headings_is_a_team(verdicts, above, headings, teams):
    text = "\n".join([above, *(f"{heading}\n{TYPED}" for heading in headings)])
    assert list(verdicts(text).values()) == ["legal"] * teams


def test_one_address_under_two_names_is_pointed_out(made_up):
    event = made_up.event(table([HEADER, ROWS[0], [*ROWS[3][:2], "Player Z", *ROWS[3][3:]]]))
    assert event.players[1].notes == ("The contact details are also those of Player A. Are they one player?",)


def test_a_player_without_a_team_has_every_field(made_up):
    teams = made_up.event(table([HEADER, *ROWS])).as_json()["teams"]
    assert len({tuple(team) for team in teams}) == 1


def test_damaged_links_are_not_taken_for_a_sheet(made_up):
    event = made_up.event(f"{SITE}2x1ig;oops x;3x20dps\n{LEGAL}")
    assert [player.number for player in event.players] == [1, 2]


def test_a_second_column_of_links_is_a_second_team(verdicts):
    rows = [["Player", "Team A", "Team B"], ["Player A", LEGAL, BANNED]]
    assert verdicts(table(rows)) == {"Player A, team 1": "legal", "Player A, team 2": "illegal"}


def test_namesakes_with_other_addresses_are_both_kept_and_no_address_is_shown(made_up):
    event = made_up.event(table([HEADER, ROWS[0], [ROWS[3][0], "z@example.com", *ROWS[3][2:]]]))
    assert [player.name for player in event.players] == ["Player A (1)", "player a (2)"]
    assert "example.com" not in json.dumps(event.as_json())


def test_a_later_row_without_a_team_takes_nothing_away_but_one_with_a_broken_link_does(made_up):
    for later, status, note in (
        ("n/a", "legal", "stands"),
        ("https://tb.example.com/?view", "incomplete", "replaces"),
    ):
        rows = [["Player", "Discord", "Team"], ["Player A", "a", LEGAL], ["Player A", "a", later]]
        (player,) = made_up.event(table(rows)).players
        assert (player.status, note in player.notes[0]) == (status, True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f'Player,Team,Notes\nPlayer A,{LEGAL},"see\nPlayer B,{OTHER},\n', "Close its quotation mark"),
        (table([HEADER]), "no players"),
    ],
    ids=["open quote", "header alone"],
)
def test_a_broken_sheet_is_refused(made_up, text, cause):
    with pytest.raises(judge.InputError, match=cause):
        made_up.event(text)


@pytest.mark.parametrize(
    "message",
    [
        "{0} — Today at 20:0{2}\n.submit {1}",
        "{0} — 20/12/2026 8:0{2} PM\n!submit wda {1}",
        "{0}\n — \nYesterday at 8:0{2} PM\n{1}",
        "[20:0{2}] {0}: .submit {1}",
        "[20-Dec-26 08:0{2} PM] {0}\n{1}\n",
        "12/20/26, 20:0{2} - {0}: here you go {1}",
        "[20/12/2026, 20:0{2}:10] {0}: {1}",
        "{0}, [20.12.2026 20:0{2}]\n{1}",
        "{0}  8:0{2} PM\n{1}",
        "{0}\n  8:0{2} PM\n{1}",
        "{0}, Mon 8:0{2} PM\n{1}",
        "20:0{2}:00 From {0} to Everyone:\n\t{1}",
        "[2026-12-20T20:0{2}:00Z] {0}: {1}",
        "Sun, Dec 20, 2026, 20:0{2}:00 - {0}: {1}",
        "{0}\nhere you go {1}\nDec 20, 2026 8:0{2}:00 pm",
        "{0}: my team is {1}",
        "<{0}> {1}",
        "{0}: {1}",
        "{2}. {0} - {1}",
        "{0} {1}",
        "{0}\n{1}\n",
        "Player: {0}\n{1}",
    ],
)
def test_each_form_of_chat_gives_its_players(verdicts, message):
    posts = [("Player A", LEGAL), ("judge-b", BANNED)]
    log = "\n".join(message.format(name, link, n) for n, (name, link) in enumerate(posts, 1))
    assert verdicts(log) == {"Player A": "legal", "judge-b": "illegal"}


def test_a_chat_may_have_a_links_cards_without_the_link(verdicts):
    chat = f"[20:01] Player A: {BANNED.removeprefix(SITE)}\n[20:02] Player B: {LEGAL}"
    assert verdicts(chat) == {"Player A": "illegal", "Player B": "legal"}


def test_a_change_under_a_name_alone_is_laid_on_that_player(verdicts):
    chat = f"Player A\n{LEGAL}\nPlayer B\n{OTHER}\nPlayer A\nImprisoned goes in"
    assert verdicts(chat) == {"Player A": "incomplete", "Player B": "legal"}


def test_a_chat_that_opens_with_talk_of_teams_is_no_sheet(verdicts):
    posts = ("Player A: Team: Otters", f"Player A: {LEGAL}", f"Player B: {OTHER}")
    chat = "".join(f"05/01/2026, 18:02 - {post}\n" for post in posts)
    assert list(verdicts(chat)) == ["Player A", "Player B"]


def test_a_chat_has_typed_lists_talk_bots_and_players_without_a_team(made_up):
    posts = [
        ("judge-a", "Lists are due at eight: be quick"),
        ("Player A", f".submit {BANNED}\n.submit {LEGAL}"),
        ("Helper BOT", f"Got it: {LEGAL}"),
        ("Player B", f"Here it is\n{TYPED}"),
        ("Player C", ".submit"),
    ]
    event = made_up.event("\n".join(f"{name} — Today at 20:01\n{text}" for name, text in posts), "golden")
    verdicts = [(player.name, player.status) for player in event.players]
    assert verdicts == [("Player A", "legal"), ("Player B", "legal"), ("Player C", "incomplete")]
    assert ["judge-a" in event.notes[0], "Helper BOT" in event.notes[1]] == [True, True]


@pytest.mark.parametrize(
    "text",
    [
        f"Team 1: {LEGAL}\nTeam 2: {BANNED}",
        f"{LEGAL} {BANNED}\n{LEGAL}",
        f"**Team A**\n{TYPED}\n\n**Team B**\n{TYPED.replace('Teamwork', 'Imprisoned')}",
    ],
    ids=["labelled", "bare", "typed"],
)
def test_one_players_two_teams(verdicts, text):
    assert verdicts(text) == {"Player, team 1": "legal", "Player, team 2": "illegal"}


def test_the_meeting_has_the_cards_with_errata_most_played_first(made_up):
    rows = [["Player", "Team"], ["A", f"{SITE}2x93avx;3x34avx"], ["B", f"{SITE}2x1ig;3x13skc"]]
    meeting = made_up.event(table(rows)).meeting
    assert [(each.card.title, each.players) for each in meeting] == [
        ("Thrown Car", ("A", "B")),
        ("Thing", ("A",)),
    ]


def test_results_are_saved_as_text_and_never_over_the_sheet(made_up, tmp_path):
    (sheet := tmp_path / "signup.csv").write_text(
        table([["Player", "Team"], ["=1+1", BANNED], ["B;=3+3;", ""]])
    )
    event = made_up.event(sheet, "golden")
    for _ in range(2):
        made_up.save_results(event, tmp_path / "results.csv")
    first, second = csv.DictReader(io.StringIO((tmp_path / "results.csv").read_text("utf-8-sig")))
    assert (first["player"], first["status"], "is banned" in first["problems"]) == ("'=1+1", "illegal", True)
    assert (second["status"], second["problems"]) == ("incomplete", "No team was given.")
    assert second["player"] == "B;'=3+3;"
    with (results := tmp_path / "results.csv").open("a") as changed:
        changed.write("Paid\n")
    for own in (sheet, results):
        with pytest.raises(judge.InputError, match="--force"):
            made_up.save_results(event, own)
    made_up.save_results(event, results, force=True)
    assert "Paid" not in results.read_text("utf-8-sig")
