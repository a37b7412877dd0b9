"""What changed between a printed text and its erratum."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.text.diff import word_diff
from judge.text.symbols import Symbols
from tests.text.diffs import marked

SYMBOLS = Symbols({"Bolt": ["B"], "Fist": ["F"], "1": []})

WORDS = [
    "gull",
    "crab",
    "the",
    "a",
    "KO",
    "+1A",
    "+2A",
    "2",
    "(Bolt)",
    "(Fist)",
    "*",
    "**",
    "tide.",
    "(it",
    "is)",
]
texts = st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from("   \n")), max_size=25).map(
    lambda parts: "".join(map("".join, parts)).strip()
)


def diff(old, new):
    return marked(word_diff(old, new, SYMBOLS))


def without(op, changes):
    return "".join(change.text for change in changes if change.op != op)


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        ("Gull gets +1A today.", "Gull gets +2A today.", "Gull gets [-+1A-] {++2A+} today."),
        ("Gull gets +1A today.", "Gull gets -1A today.", "Gull gets [-+1A-] {+-1A+} today."),
        ("Gull dives.", "Gull never dives.", "Gull {+never+} dives."),
        ("Pay [B] first.", "Pay [F] first.", "Pay [-(Bolt)-] {+(Fist)+} first."),
        ("* Gull dives.", "** Gull dives.", "[-*-]{+**+} Gull dives."),
        ("At dawn, gull dives.", "Gull dives.", "[-At dawn,-] Gull dives."),
        ("Swoop\nGull dives.", "Gull dives.", "[-Swoop-]\nGull dives."),
        ("", "Swoop", "{+Swoop+}"),
        ("Swoop", "", "[-Swoop-]"),
    ],
)
def test_a_diff_reads_without_colour(old, new, shown):
    assert diff(old, new) == shown


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Pay [B][B].", "Pay (Bolt) (Bolt)."),
        ("Pay [1].", "Pay 1."),
        ("Gull™ can’t “dive” – ever. (E)", 'Gull can\'t "dive" - ever.'),
        ("to the used pile", "to  the\nUsed Pile"),
    ],
)
def test_symbols_quotes_case_and_spacing_are_no_change(old, new):
    assert {change.op for change in word_diff(old, new, SYMBOLS)} == {"same"}


def test_a_stray_shared_word_does_not_chop_up_a_rewritten_passage():
    assert diff("Gull steals the chips.", "Gull guards the nest.") == (
        "Gull [-steals the chips-] {+guards the nest+}."
    )


def test_a_shared_number_is_never_shown_as_changed():
    assert diff("Gull steals 2 chips.", "Gull guards 2 nests.") == (
        "Gull [-steals-] {+guards+} 2 [-chips-] {+nests+}."
    )


def test_a_very_long_text_is_still_compared():
    old = "gull crab " * 5000
    assert without("removed", word_diff(old, "crab tide " * 5000, SYMBOLS)).split() == ["crab", "tide"] * 5000


@settings(max_examples=40)
@given(texts, texts)
def test_a_diff_holds_both_texts_in_whole_runs_and_marks_just_what_differs(old, new):
    changes = word_diff(old, new, SYMBOLS)
    assert without("removed", changes) == new
    assert "".join(without("added", changes).split()) == "".join(old.split())
    assert (marked(changes) == new) == (old.split() == new.split())
    assert all(change.text.strip() for change in changes)
    assert all(first.op != second.op for first, second in pairwise(changes))
