"""HTML as the text that a browser shows."""

import pytest

from judge import limits
from judge.errors import InputError
from judge.importing.html import lines_of, parse_html, text_of

ITEMS = "<li>Fly</li><li><p>Rest</p></li>"


def shown(markup):
    return [line for line in text_of(parse_html(markup, "a.html")).splitlines() if line]


@pytest.mark.parametrize(
    ("markup", "markers"),
    [
        (f"<ol>{ITEMS}</ol>", "1. 2."),
        (f"<ul>{ITEMS}</ul>", "• •"),
        (f"<ol type=a>{ITEMS}</ol>", "a. b."),
        (f"<ol type=A start=26>{ITEMS}</ol>", "Z. AA."),
        (f"<ol type=i start=4>{ITEMS}</ol>", "iv. v."),
        (f"<ol reversed>{ITEMS}</ol>", "2. 1."),
        (f"<ol type=1 style='list-style-type: upper-roman'>{ITEMS}</ol>", "I. II."),
        (f"<ol style='list-style: inside lower-latin'>{ITEMS}</ol>", "a. b."),
        ("<ol><li value=7>Fly<li style='list-style-type:lower-alpha'>Rest</ol>", "7. h."),
        (f"<style>p{{color:red}} .x ol{{list-style:lower-alpha}}</style><div class=x><ol>{ITEMS}", "a. b."),
        (f"<style>ol ol, ol:::bad {{list-style-type: lower-alpha}}</style><ol>{ITEMS}</ol>", "1. 2."),
    ],
)
def test_an_item_of_a_list_has_the_marker_that_a_browser_gives_it(markup, markers):
    assert shown(markup) == [f"{a} {b}" for a, b in zip(markers.split(), ("Fly", "Rest"), strict=True)]


def test_a_list_goes_on_counting_after_one_inside_it():
    assert shown(f"<ol><li>Choose:<ol type=a>{ITEMS}</ol><li>Count</ol>")[2:] == ["b. Rest", "2. Count"]


def test_scripts_and_drawings_are_no_text_and_no_nesting():
    many = limits.NESTING + 1
    markup = f"<script>{'a<b;' * many}</script><svg>{'<path/>' * many}<text>x</text></svg><iframe/><p>Fly"
    assert shown(markup) == ["Fly"]
    with pytest.raises(InputError, match="nested deeper"):
        shown("<div/>" * many)


def test_a_line_knows_its_heading_and_its_opening_words_in_bold():
    lines = lines_of(parse_html("<h2>Moths</h2><ul><li><b>Jar</b> <b>lid:</b> shut <b>it</b>", "a.html"))
    assert [(line.declared, line.lead) for line in lines if line.text] == [(True, ""), (False, "• Jar lid:")]
