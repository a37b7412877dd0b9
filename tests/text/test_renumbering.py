"""Rules that only moved, in few words."""

from judge.text.renumbering import moves_in_brief


def test_subrules_go_unsaid_even_under_a_rule_that_was_reworded():
    moves = [("4", "6"), ("4.1", "6.1"), ("4.2.a", "6.2.a"), ("5", "7"), ("5.3", "7.4")]
    assert moves_in_brief(moves) == ["4 to 5 are now 6 to 7", "5.3 is now 7.4"]
