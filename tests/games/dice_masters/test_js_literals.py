"""Reading JavaScript literals without running them."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge import limits
from judge.errors import InputError
from judge.games.dice_masters.cards.js_literals import read_literals


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("var a = ['one', \"two\",];", ["one", "two"]),
        ("const a = {0:'x', B:['y'], 'c d': 2}", {"0": "x", "B": ["y"], "c d": "2"}),
        (r"var a = ['it\'s', '\u00e9\x41\d', '\ud83c\udfb2']", ["it's", "éAd", "🎲"]),
        ("var a = ['one', // it's a comment\n /* 'two', */ 'http://three']", ["one", "http://three"]),
        ("var a = ['one', , other, 'four']", ["one", None, "other", "four"]),
        ("var a = ['old']; var a = ['new']", ["new"]),
        ("function f(x) { return x << 1 }\n// var b = ['no']\nvar c = run(); var a = []", []),
    ],
)
def test_a_literal_is_read_as_javascript_would(source, value):
    assert read_literals(source, "cards.php") == ({"a": value}, {})


@pytest.mark.parametrize("fault", ["'it's', 'three']", "run('two')]", "'two' + 'three']", "'tw", ""])
def test_a_broken_literal_keeps_only_what_came_before_the_fault(fault):
    values, broken = read_literals(f"var a = ['one',\n{fault}\nvar b = ['next'];", "cards.php")
    assert values == {"a": ["one"], "b": ["next"]}
    assert set(broken) == {"a"}


def test_a_fault_has_its_line():
    assert read_literals("var a = [\n'one',\n'two' 'three']", "cards.php")[1] == {"a": 3}


def test_deep_nesting_is_refused():
    with pytest.raises(InputError, match=f"cards.php:1.*limit of {limits.NESTING}"):
        read_literals("var a = " + "[" * 100_000, "cards.php")


@settings(derandomize=True, max_examples=50, deadline=None)
@given(
    st.lists(st.recursive(st.text(st.characters(min_codepoint=32, codec="utf-8")), st.lists, max_leaves=5))
)
def test_json_reads_as_itself(value):
    assert read_literals(f"var a = {json.dumps(value)};", "cards.php")[0] == {"a": value}
