"""Private text in a sign-up or in a retracted ruling reaches no site, single file or plain export."""

import csv
import io
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.games.dice_masters.teams.site import carried
from tests.made_up.packs import TEAM_RULES
from tests.made_up.pasted import LINK, TYPED

CARDS = Path(__file__).parent / "made_up" / "cards.csv"
MARK = "zqprivate"
# Private text in forms that a reader might take for a name, a card, a heading, a set or a message's opening.
FORMS = (
    *("{}", "I live at 12 {} Lane", "{}@example.com", "4x {}", "2x Thing: {}", "12{}", "{} 17:30"),
    *("{} - 17:30", "Team: {}", "Note: {} has Imprisoned", "Low Tide ({})", "2x Lynx - {} (4ig)"),
    *("Basic Actions: {} and Teamwork", "{}: Grim Ben", "{}, 3, Otter", "https://example.com/{}"),
)
HEADINGS = ("Email", "Discord", "Parent name", "Team name", "Notes", "Phone", "Team", "", f"{MARK}?")
POSTS = (
    "[25/12/2026, 18:02:11] {}: {}",
    "25/12/26, 18:02 - {}: {}",
    "{} — Today at 6:02 PM\n{}",
    "{}\n  8:01 PM\n{}",
    "<{}> {}",
)
NAMES = ("Player A", "Player B")

private = st.sampled_from([form.format(MARK) for form in FORMS])
private_lines = st.lists(private, max_size=2)
team = st.sampled_from([LINK, f"{LINK}&name={MARK}", f"{LINK};{MARK};2x12{MARK}", TYPED, ""])
entry = st.tuples(private_lines, team, private_lines).map(
    lambda parts: "\n".join([*parts[0], parts[1], *parts[2]])
)


def as_sheet(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


@st.composite
def sheets(draw):
    others = draw(st.lists(st.sampled_from(HEADINGS), max_size=4))
    rows = [[name, draw(entry), *(draw(private) for _ in others)] for name in (*NAMES, "")]
    order = draw(st.permutations(range(2 + len(others))))
    table = [[row[index] for index in order] for row in (["Player", "Team", *others], *rows)]
    return as_sheet([[draw(private)], *table], draw(st.sampled_from(",;\t")))


@st.composite
def chats(draw):
    post = draw(st.sampled_from(POSTS))
    said = [LINK, LINK, *(draw(entry) for _ in range(4))]
    return "\n".join(post.format(NAMES[number % 2], text) for number, text in enumerate(said))


@settings(max_examples=25)
@given(sheets() | chats())
def test_what_a_site_takes_from_any_sign_up_is_the_names_and_no_private_text(made_up, sign_up):
    players = made_up.event(sign_up).players
    assert {player.name for player in players} >= set(NAMES)
    assert MARK not in json.dumps([carried(player) for player in players]).lower()


@pytest.mark.parametrize("base", ["small_rules", pytest.param("rules", marks=pytest.mark.sweep)])
def test_no_file_that_leaves_the_machine_has_private_or_retracted_text(request, base, make_pack, tmp_path):
    rules = request.getfixturevalue(base)
    rules.import_(make_pack("## Glide\n- kind: keyword\n\nIt glides.\n", TEAM_RULES), CARDS)
    lines = [form.format(MARK) for form in FORMS]
    cell = "\n".join([TYPED, *lines])
    (event := tmp_path / MARK).mkdir()
    rows = [
        ["Player", "Team", *HEADINGS],
        *([name, cell, *lines[: len(HEADINGS)]] for name in ("Player A", "")),
    ]
    (event / f"{MARK}.csv").write_text(as_sheet(rows), "utf-8")
    posts = [("Player B", f"{LINK}&name={MARK}"), ("Player C", cell), *(("Player B", line) for line in lines)]
    (event / f"{MARK}.txt").write_text("\n".join(POSTS[0].format(*post) for post in posts), "utf-8")
    out = tmp_path / "out"
    edited = rules.add_ruling("Cocked dice", f"Ask {MARK}.", about=["Glide"])
    rules.edit_ruling(edited.id, text="Roll the gull again.")
    rules.remove_ruling(rules.add_ruling("Late players", f"Except {MARK}.").id)
    rules.add_ruling("Sleeves", f"Not {MARK}.")
    rules.undo()
    rules.render(out / "site", "dice-masters", event=event)
    rules.render_single_file(out / "rules.html", "dice-masters", event=event)
    rules.export(out / "export")
    texts = {file.relative_to(out): file.read_bytes().lower() for file in out.rglob("*") if file.is_file()}
    assert [name for name, text in texts.items() if MARK.encode() in text or MARK in str(name)] == []
    for words, places in ((b"roll the gull again", 3), (b"player c", 2)):
        assert len({name.parts[0] for name, text in texts.items() if words in text}) == places
