"""A ruling in conflict, and one entered by hand, say so in every list and on paper."""

import pytest

from judge.publish.print.book import reference_book
from judge.publish.print.handouts import keyword_sheet
from tests.made_up.editions import add_marked_rulings


@pytest.fixture
def marked(small_rules, make_pack, tmp_path):
    small_rules.import_(
        make_pack(
            "## Overcrush\n- kind: keyword\n\nOn.\n\n## Swarm\n- kind: keyword\n\nDraw.\n",
            name="keywords",
            date="2019",
        )
    )
    add_marked_rulings(small_rules, tmp_path)
    return small_rules


def parts(booklet, title):
    items = booklet.items()
    return next(item for item in items if item.title == title).parts


def test_a_pointer_on_paper_has_the_mark(marked):
    book = reference_book(marked.database, "dice-masters")
    pointers = [
        p.text for title in ("Swarm", "Overcrush") for part in parts(book, title) for p in part.pointers
    ]
    assert {"Humming hives (entered by hand)", "Spilt mead (house, in conflict)"} <= set(pointers)


def test_the_cheat_sheet_sets_the_other_text_apart_and_gives_no_command(marked):
    *_, warning, other = parts(keyword_sheet(marked.database, "dice-masters"), "Spilt mead")
    assert (warning.style, warning.label) == ("warning", "Conflict, not settled:")
    assert "judge-b" in warning.text
    assert not any(part in warning.text for part in ("`", "revision", "Leave the mead"))
    assert other.text == '"Leave the mead where it lies."'


def test_a_change_is_against_the_text_that_it_replaced_even_once_settled(marked):
    before = marked.changes()
    marked.settle_ruling("Spilt mead")
    for changes in (before, marked.changes()):
        (change,) = [each for each in changes.changed if each.entry.name == "Spilt mead"]
        assert (change.older.text, change.wording.text) == ("Mop the mead up.", "Mop the mead up twice.")
