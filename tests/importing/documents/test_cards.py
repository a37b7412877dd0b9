"""Errata and rulings on single cards."""

import pytest


@pytest.fixture
def errata(read):
    def errata(content, name="a.md", **told):
        return [record for record in read(content, name, **told).records if record.kind == "erratum"]

    return errata


@pytest.mark.parametrize(
    "written",
    [
        "This card should read: “Fly 2.”",
        "This card now reads: Fly 2.",
        'Gray Moth should read:\n\n> "Fly 2."',
        "The text of this card should read as follows: Fly 2.",
        "**New text:** Fly 2.",
    ],
)
def test_a_whole_text_comes_without_the_words_that_introduce_it(errata, written):
    (erratum,) = errata(f"# Errata\n## Gray Moth\n{written}")
    assert (erratum.name, erratum.text, erratum.whole) == ("Gray Moth", "Fly 2.", True)


@pytest.mark.parametrize(
    "written",
    [
        "The second ability should read: “Fly 2.”",
        "This card's cost should read 3.",
        "Should read: “Fly 2.”",
        "This card should read: “… then fly 2.”",
        "Replace “Fly 1” with “Fly 2”.",
        "Old: Fly 1.\nNew: Fly 2.\nOld: Rest.\nNew: Land.",
    ],
)
def test_any_other_change_is_kept_as_it_was_written(errata, written):
    (erratum,) = errata(f"# Card Errata\n## Gray Moth\n{written}")
    assert (erratum.text, erratum.whole) == (written, False)


@pytest.mark.parametrize(
    "written",
    [
        "Old text: Fly 1.\n\nNew text: Fly 2.\n\nReason: Too slow.",
        "- **Was:** “Fly 1.”\n- **Now:** “Fly 2.”\n- Reason: Too slow.",
        "Reason: Too slow.\n### Original Text\nFly 1.\n### Updated Text\nFly 2.",
        "[NEW TEXT]\nFly 2.\n[OLD TEXT]\nFly 1.\nReason: Too slow.",
    ],
)
def test_an_old_and_a_new_text_leave_it_to_the_card_whether_they_are_whole(errata, written):
    (erratum,) = errata(f"# Errata\n## Gray Moth\n{written}")
    assert (erratum.old, erratum.text, erratum.whole) == ("Fly 1.", "Fly 2.", False)
    assert erratum.notes[0].endswith("Reason: Too slow.")


def test_a_remark_after_the_quoted_text_is_no_part_of_the_card(errata):
    (erratum,) = errata("# Errata\n## Gray Moth\nThis card should read: “Fly 2.” (Was “Fly 1.”)")
    assert (erratum.text, erratum.notes) == ("Fly 2.", ("(Was “Fly 1.”)",))


@pytest.mark.parametrize(
    ("name", "layout"),
    [
        ("a.md", "# Errata\n## Introduction\nRead on.\n## Core\n### {} ({})\nThis card should read: Fly."),
        ("a.md", "# FAQ\n## Errata\n### {1} – {0}\nThis card should read: Fly."),
        ("a.md", "# Errata\n## Core\n- **{} ({})**: This card should read: Fly."),
        ("a.txt", "Errata\n\n{} [{}]\nThis card should read: Fly."),
        ("a.txt", "Errata\n\n{} ({}) should read: “Fly.”"),
        ("a.md", "# Errata\n|Card|Code|Old text|New text|Set|\n|-|-|-|-|-|\n|{}|{}|Run.|Fly.|Core|"),
        ("a.html", "<h1>Errata</h1><table><tr><th>Name<th>New text<tr><td>{} ({})<td>Fly.</table>"),
        ("a.html", "<h1>Errata</h1><p><b>{} ({})</b></p><p>This card should read: Fly.</p>"),
        ("a.html", "<h1>Errata</h1><p><b>(v1.4) {} ({})</b><br>This card should read: Fly.</p>"),
    ],
)
def test_a_card_is_named_in_any_layout(errata, name, layout):
    found = errata(layout.format("Moth: Gray", "M-007"), name)
    assert [(each.name, each.code, each.text) for each in found] == [("Moth: Gray", "M-007", "Fly.")]


def test_the_user_says_what_the_headings_do_not(errata):
    book = "# Changes\n## Gray Moth\nIt costs 3.\n## Page 4\nThe last line should read: Rest."
    assert (errata(book), [each.name for each in errata(book, kind="errata")]) == ([], ["Gray Moth"])
    assert errata("# Errata\n## Setup\nThe last line should read: Rest.", kind="rules") == []


def test_a_topic_beside_errata_stays_a_section(errata):
    book = "# FAQ and Errata\n## Timing\nMoths go first.\n## Gray Moth\nThis card should read: Fly."
    assert [each.name for each in errata(book)] == ["Gray Moth"]


@pytest.mark.parametrize(("title", "told"), [("Card FAQ", {}), ("Notes", {"kind": "rulings"})])
def test_questions_and_statements_under_a_card_are_its_rulings(read, title, told):
    book = f"""# {title}\n## General\nQ: Who starts?\n\nA: Anyone.
## Gray Moth (M-007)\n- It may rest.\n- It may not swim.\n### Can it glide?\nYes.\n#### Why\nIt has wings."""
    assert [(r.text, r.cards) for r in read(book, "a.md", **told).records if r.kind == "ruling"] == [
        ("Question: Who starts?\nAnswer: Anyone.", ()),
        ("It may rest.", ("Gray Moth (M-007)",)),
        ("It may not swim.", ("Gray Moth (M-007)",)),
        ("Question: Can it glide?\nAnswer: Yes.\nWhy\nIt has wings.", ("Gray Moth (M-007)",)),
    ]


@pytest.mark.parametrize(
    ("top", "heading", "card"),
    [
        ("Notes", "Gray Moth (M-007)", "Gray Moth (M-007)"),
        ("Card Errata", "Gray Moth", "Gray Moth"),
        ("Rules", "Flight", None),
    ],
)
def test_a_cards_own_errata_and_rulings_are_that_cards_and_a_chapters_are_not(read, top, heading, card):
    book = f"""# {top}\n## {heading}\nIt is gray.
### Errata\nThis card should read: Fly.\n### Rulings\n- It may rest."""
    found = [(r.kind, r.name, r.text, r.cards) for r in read(book, "a.md").records if r.kind != "section"]
    own = [("erratum", "Gray Moth", "Fly.", ()), ("ruling", "It may rest.", "It may rest.", (card,))]
    assert found == (own if card else [])


def test_the_words_that_introduce_a_text_are_no_cards_name(errata):
    written = "# Card Errata\n\n**(v1) Ox**\n\nShould read: “Fly 2.”\n\n**Bee**\n\nShould read: “Glow.”"
    assert [each.name for each in errata(written) if "read" in each.name] == []


def test_a_line_of_a_cards_text_with_a_figure_in_brackets_names_no_card(errata):
    (erratum,) = errata("# Errata\n## Gray Moth\nNew text: Fly.\n\nGlide Far (limit 1)")
    assert erratum.text == "Fly.\nGlide Far (limit 1)"


def test_cards_may_be_grouped_by_set_under_a_title_that_says_rulings(read):
    book = "# Moths\n## Play\nFly.\n## Card Clarifications\n### Core\n#### Gray Moth\n- It may rest."
    assert [r.cards for r in read(book, "a.md").records if r.kind == "ruling"] == [("Gray Moth",)]


def test_a_line_of_only_a_name_and_a_code_ends_the_erratum_before_it(errata):
    ox = "Should read:\nUses (3 charges)\n• Calf (M-002)"
    book = "# Card errata\n\n**Ox (Core, 1)**\n\n" + ox.replace("\n", "\n\n")
    book += "\n\nGray Moth **(Night Set, 2)**\n\nLoses a trait.\n\nEel (M-003)\n\nCosts 2."
    found = [(each.name, each.text) for each in errata(book)]
    assert found == [("Ox", ox), ("Gray Moth", "Loses a trait."), ("Eel", "Costs 2.")]


@pytest.mark.parametrize(("verb", "whole"), [("should", True), ("Should", False)])
def test_a_name_makes_a_text_whole_only_as_the_subject_of_should_read(errata, verb, whole):
    assert [each.whole for each in errata(f"# Card errata\n\nOx (Core, 1) {verb} read: “Run.”")] == [whole]


def test_a_card_in_bold_may_have_a_long_name(errata):
    name = "The Moth That Flew Too Near to the Lamp"
    book = f"# Errata\n\n**Ox (Core, 1)**\nShould read: “Run.”\n\n**{name} (Core, 2)**\nShould read: “Fly.”"
    assert [(each.name, each.text) for each in errata(book)] == [
        ("Ox", "Should read: “Run.”"),
        (name, "Should read: “Fly.”"),
    ]
