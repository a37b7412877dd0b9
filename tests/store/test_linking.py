"""What a ruling reaches, which rule a number means, and which wordings a reader is shown."""

import sqlite3
from contextlib import closing

import pytest

import judge
from judge.text.cited_rules import cited_rules

TABLES = """[words]
basic_types = ["Basic Action", "Basic Action Card"]
[sources.card-list]
title = "Cards"
authority = "community"
[cards]
told_apart_by = []
[cards.fields]
cost = { type = "number" }
"""
CARDS = """code,set,number,name,subtitle,cost,text
1sea,Sea,1,Gull,Old Salt,2,Dive.
2sea,Sea,2,Gull,Young Salt,2,Soar.
3sea,Sea,3,Gull Rider,Old Salt,2,Ride.
4sea,Sea,4,Squall,Basic Action Card,2,Blow.
1bay,Bay,1,Gull,Old Salt,2,Dive!
2bay,Bay,2,Gull,Young Salt,2,Steal a shell.
4bay,Bay,4,Squall,Basic Action,2,Scatter every die.
"""


@pytest.fixture
def tides(small_release, make_pack):
    """Imports entries into a game with the cards above."""
    with judge.open() as rules:

        def tides(entries, tables="", **options):
            folder = make_pack(entries, TABLES + tables, game="tides", **options)
            (folder / "cards.csv").write_text(CARDS)
            rules.import_(folder)
            return rules

        yield tides


@pytest.mark.parametrize(
    ("reference", "reached"),
    [
        ("Gull: Old Salt (1sea)", {"1sea": "card", "1bay": "card-reprint"}),
        ("Gull: Old Salt", {"1sea": "card", "1bay": "card"}),
        ("Gull (1bay)", {"1bay": "card", "1sea": "card-reprint"}),
        ("Gull", {"1sea": "card-name", "2sea": "card-name", "2bay": "card-name", "1bay": "card-name"}),
        ("Squall: Basic Action (4bay)", {"4bay": "card", "4sea": "card-namesake"}),
        ("Squall", {"4sea": "card", "4bay": "card"}),
        ("Gull: Young Salt (2sea)", {"2sea": "card", "2bay": "card-namesake"}),
        ("Gull: Elder Salt", {}),
    ],
)
def test_a_ruling_reaches_its_cards(tides, reference, reached):
    rules = tides(f"## Diving\n- kind: ruling\n- card: {reference}\n\nOnce a turn.")
    links = rules.look_up("diving", "tides").results[0].links
    assert {link.id.split("/")[2]: link.relation for link in links} == reached


def test_the_longest_name_wins_a_link(tides):
    terms = "".join(f"## {name}\n- kind: term\n\nA word.\n\n" for name in ("Tide", "Tide Pool", "Salt"))
    rules = tides(f"{terms}## Gull: Old Salt\n- kind: erratum\n\nMove Gull: Old Salt to the Tide Pool.")
    (erratum,) = rules.entries("erratum", "tides")
    assert [link.name for link in erratum.links if link.relation == "uses"] == ["Tide Pool"]


def test_show_says_how_a_ruling_reached_the_card(tides, command):
    tides(
        "## By name\n- kind: ruling\n- card: Gull\n\nA.\n\n"
        "## By code\n- kind: ruling\n- card: Gull (1sea)\n\nB."
    )
    shown = command("1sea", "--game", "tides").stdout
    assert "By code (ruling)\nB." in shown
    assert "Ruled on this name, with no subtitle: By name" in shown
    assert "Ruled on another printing: By code" in command("1bay", "--game", "tides").stdout


def test_the_tables_have_a_row_a_card_and_its_current_text(tides):
    erratum = (
        "## Gull: Old Salt\n- kind: erratum\n- code: 1sea\n\nDive thrice.\n\n## Tern\n- kind: card\n\nGlide."
    )
    rules = tides(erratum, '[formats.calm]\ntitle = "Calm"\nban = ["Squall"]\n')
    with closing(sqlite3.connect(rules.database.path)) as file:
        texts = dict(file.execute("SELECT code, t.text FROM cards JOIN current_text t USING (id)"))
        bans = file.execute("SELECT f.id, b.code FROM bans b JOIN formats f ON f.key = b.format").fetchall()
        sets = file.execute("SELECT DISTINCT s.code FROM cards c JOIN sets s ON s.id = c.set_id").fetchall()
    assert len(texts) == 8
    assert [texts[code] for code in ("1sea", "1bay", "2sea", "tern")] == [
        *["Dive thrice."] * 2,
        "Soar.",
        "Glide.",
    ]
    assert (sorted(bans), sorted(sets)) == ([("calm", "4bay"), ("calm", "4sea")], [("Bay",), ("Sea",)])
    assert rules.look_up("4sea", "tides").results[0].legality == {"calm": "banned"}


def test_a_card_from_a_pack_is_a_card_and_no_rule(tides, command, tmp_path):
    rules = tides("## Tern\n- kind: card\n\nGlide over the breakwater.")
    assert rules.look_up("tern", "tides").results[0].card.text == "Glide over the breakwater."
    assert rules.ask("who glides over the breakwater?", game="tides").status != "answered"
    assert command("render", tmp_path / "site", "--game", "tides").exit_code == 0
    assert "breakwater" in (tmp_path / "site" / "tides" / "card" / "tern.html").read_text()


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("See rule 3.1.10.", ["3.1.10"]),
        ("(Rule 702.19B)", ["702.19b"]),
        ("rules 1.11, 11.1 and 4.2a apply", ["1.11", "11.1", "4.2a"]),
        ("See rule 704, “Checks.”", ["704"]),
        ("as in 4.2.1, or § 7", ["4.2.1", "7"]),
        ("See rule 3.1 and 2 dice", ["3.1"]),
        ("See 2 cards, and pay 1.5 times as much", []),
    ],
)
def test_the_rules_that_a_text_cites(text, numbers):
    assert [cited.key for cited in cited_rules(text)] == numbers


def rule(number, text="Roll."):
    slug = number.replace(".", "-")
    return f"## {number}\n- kind: rule\n- slug: {slug}\n- number: {number}\n- parent: Play\n\n{text}\n\n"


def test_a_bundled_entry_links_to_exactly_the_rule_that_it_cites(small_release, make_pack, command):
    small_release.write_text(small_release.read_text() + "See rule 3.1.10, rule 1.11 and rule 9.9.\n")
    numbers = ("3.1.1", "3.1.10", "31.10", "11.1", "1.11", "9.9a")
    book = "## Play\n- kind: section\n\nGo.\n\n" + "".join(map(rule, numbers)) + rule("2.1", "Shake the cup.")
    with judge.open() as rules:
        assert rules.look_up("veil").results[0].links == ()
        rules.import_(make_pack(book))
        assert [link.name for link in rules.look_up("veil").results[0].links] == ["3.1.10", "1.11"]
    assert command("search", "cup").stdout.splitlines()[:2] == ["2.1 (rule)", "Play"]


def test_each_source_that_adds_something_is_shown(small_release, make_pack, command):
    others = {
        "repeat": "Nothing can target this die!",
        "more": "Its owner cannot either.",
        "old": "A veiled die is captured whenever it blocks.",
    }
    sources = "".join(
        f'[sources.{name}]\ntitle = "{name}"\nauthority = "community"\n'
        f'date = "{2001 if name == "old" else 2025}"\n'
        for name in others
    )
    entries = "".join(
        f"## Veil\n- kind: keyword\n- source: {name}\n\n{text}\n\n" for name, text in others.items()
    )
    with judge.open() as rules:
        rules.import_(
            make_pack(f"{entries}## No capture\n- kind: ruling\n- supersedes: Veil\n\nNever.", sources)
        )
        veil = rules.look_up("veil").results[0]
    assert ([each.source.id for each in veil.accounts], veil.notes) == (["book", "more"], ())
    shown = command("veil").stdout
    assert "Its owner cannot either.\nSource: more, 2025 (community, restated)" in shown
    assert others["old"] not in shown
