"""A name folds to one key however it is typed, and no query is an error."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.text.names import fold, slugify, words
from judge.text.plain import printable

ANY_TEXT = st.text(st.characters(exclude_categories=()))
WORDS = st.lists(st.text("abcdefghijklmnopqrstuvwxyzéûñçω0123456789", min_size=1), min_size=1, max_size=5)
SYNTAX = st.sampled_from(
    [
        *"\"'*^:-+(){}[]%_\\/?.,;\x00\n\udce9",
        *(" ", " AND ", " OR ", " NOT ", "NEAR(", "name:", "*/**", "--", "’", "™", "Ω", "²", "9" * 30),
        *("overcrush", "range 2", "thing", "93avx", "dice-masters/", "keyword/", "shadow dice", "the"),
    ]
)
QUERIES = st.lists(SYNTAX | st.text(max_size=4), max_size=8).map("".join)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("gull’s perch high", "Gull's Perch: High"),
        ("callout", "Call-Out"),
        ("ﬁn ﬂip", "Fin Flip™"),
        ("PENA", "Peña"),
        ("salt and sea", "Salt & Sea"),
        ("s.e.a.", "SEA"),
        ("ｓｅａ", "Sea"),
    ],
)
def test_ways_to_type_one_name(typed, name):
    assert fold(typed) == fold(name)


@settings(max_examples=60)
@given(ANY_TEXT)
def test_any_text_has_a_steady_key_a_safe_slug_and_a_printable_form(text):
    assert fold(fold(text)) == fold(text)
    assert not {unicodedata.category(c) for c in printable(text) if c not in "\t\n"} & {"Cc", "Cs"}
    slug = slugify(text)
    assert all(character.isalnum() or character == "-" for character in slug)
    assert (slugify(slug), fold(slug)) == (slug, fold(text))


@settings(max_examples=30)
@given(WORDS, st.sampled_from([" ", "", "-", ": ", " — ", "\u00a0", "’", "™ ", "\u200b"]), st.data())
def test_case_accents_and_punctuation_do_not_count_and_no_letter_is_lost(parts, between, data):
    case = data.draw(st.sampled_from([str.upper, str.title, str.lower]))
    form = data.draw(st.sampled_from(["NFC", "NFD"]))
    assert fold(unicodedata.normalize(form, case(between.join(parts)))) == fold(" ".join(parts))
    assert list(map(len, words(" ".join(parts)))) == list(map(len, parts))


@pytest.mark.parametrize("examples", [20, pytest.param(150, marks=pytest.mark.sweep)])
def test_any_query_gets_a_result(bundled, examples):
    @settings(max_examples=examples)
    @given(QUERIES)
    def check(query):
        assert bundled.look_up(query).as_json()["status"] in {"found", "ambiguous", "not-found"}
        assert bundled.search(query).as_json()["status"] in {"found", "not-found"}
        assert bundled.ask(query).as_json()["status"] in {"answered", "related", "not-covered"}
        errata = bundled.errata(query).as_json()
        assert errata["status"] in {"found", "no-erratum", "erratum-elsewhere", "not-found"}

    check()
