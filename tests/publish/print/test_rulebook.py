"""A rulebook on paper, whole and in part, and what changed in it."""

import re
import shutil

import pytest

import judge
from tests.publish.print.conftest import Pdf

SECTIONS = ("Marching", "Charging", "Retreating", "Shooting", "Rallying", "Resting")
FILLER = "He keeps his place in the line until the drum sounds, and looks to the banner of his own company."
KEYWORDS = """2. Keywords

2.1. Brace

2.1a A braced piece strikes before its attacker.

2.1b Two braces count as one.

2.2. Volley

2.2a A volley hits every piece in a row.

Glossary

Brace
A keyword for pikes. See rule 2.1.

Hill
High ground.

Row
Pieces side by side.
"""


def edition(later):
    lines = ["1. Orders"]
    for section, title in enumerate(SECTIONS, 1):
        texts = [f"While {title.lower()}, pikeman number {n} waits. {FILLER}" for n in range(1, 21)]
        if later and section == 1:
            texts[0] = texts[0].replace("waits", "kneels")
        if later and section == 2:
            del texts[18]
        lines += [f"1.{section}. {title}", *(f"1.{section}.{n}. {text}" for n, text in enumerate(texts, 1))]
    return "\n\n".join([*lines, KEYWORDS])


@pytest.fixture(scope="module")
def pikes(bundled, tmp_path_factory):
    """Two editions of a rulebook, and a house ruling on one of its keywords."""
    folder = tmp_path_factory.mktemp("pikes")
    with judge.open(shutil.copy(bundled.database.path, folder)) as rules:
        for date in ("2024", "2025"):
            (folder / "book.txt").write_text(edition(date == "2025"), encoding="utf-8")
            rules.import_(
                folder / "book.txt", title="Pike Rules", authority="official", game="pikes", date=date
            )
        rules.add_ruling(
            "Late bracing", "Allow it until dice are rolled.", ["pikes/keyword/brace"], game="pikes"
        )
        yield rules


@pytest.fixture(scope="module")
def printed(pikes, tmp_path_factory):
    return Pdf(pikes.print_reference(tmp_path_factory.mktemp("pikes") / "book.pdf", game="pikes").file)


@pytest.fixture
def part(html, pikes):
    return lambda *options: html("--game", "pikes", *options, on=pikes)


def numbers(page):
    return [number.text() for number in page.css(".hangs > .number")]


def test_each_rule_in_force_is_printed_once_under_one_citation(printed, pikes):
    rules = [rule for rule in pikes.entries("rule", "pikes") if not rule.dropped and not rule.children]
    assert len(rules) == 122
    assert [rule.id for rule in rules if f"{rule.number} {rule.text}" not in printed] == []
    assert printed.count("A braced piece strikes") == printed.count("A keyword for pikes") == 1
    assert "While marching, pikeman number 1 waits" not in printed
    assert "While charging, pikeman number 19" not in printed
    assert printed.count("Unless marked, each text is official, exact wording") == 1
    assert not any("Pike Rules, 2025" in page for page in printed.pages[2:5])
    assert printed.smallest_size() >= 9


def test_numbers_hang_in_two_columns(printed):
    (_, number), (_, text), (_, wrapped) = map(printed.place, ("1.1.1", "While marching", "company."))
    assert number < text <= wrapped
    assert len({printed.place(f"While {title.lower()}")[1] for title in SECTIONS}) == 2


def test_the_contents_and_running_heads_lead_to_a_rule(printed):
    for section, title in enumerate(SECTIONS, 1):
        page, _ = printed.place(f"While {title.lower()}")
        assert re.search(rf"1\.{section} {title}[ .]+\W?{page}\b", printed.pages[0])
    head, _, body = printed.pages[2].partition("\n")
    first, *_, last = re.findall(r"(?m)^(1\.\d[.\d]*) ", body)
    assert f"{first} – {last}" in head
    assert SECTIONS[int(first[2]) - 1] in head


def test_a_keyword_points_to_its_rules_and_a_house_ruling_to_its_subject(printed):
    pages = dict(printed.bookmarks)
    assert f"Its rules: 2.1 Brace, p. {pages['2.1 Brace']}" in printed
    assert f"About: Brace, p. {pages['Brace']}" in printed
    assert printed.count(f"House ruling, not official: Late bracing (house), p. {pages['Late bracing']}") == 2


def test_the_html_is_a_rulebook_too(part):
    page = part()
    assert [each.text() for each in page.css("nav .rules-2 span")][:6] == list(SECTIONS)
    assert (len(numbers(page)), page.html.count("A braced piece strikes")) == (122, 1)
    assert {link.attributes["href"][1:] for link in page.css('a[href^="#"]')} <= {
        e.id for e in page.css("[id]")
    }


@pytest.mark.parametrize(
    ("only", "wanted"),
    [
        (["1.3.2"], ["1.3.2"]),
        (["rule 2.1", "1.6.20"], ["1.6.20", "2.1a", "2.1b"]),
        (["retreating"], [f"1.3.{n}" for n in range(1, 21)]),
        (["volley"], ["2.2a"]),
    ],
)
def test_only_takes_rule_numbers_and_headings(part, only, wanted):
    assert numbers(part(*(word for what in only for word in ("--only", what)))) == wanted


def test_a_part_keeps_its_headings_and_its_house_rulings(part):
    page = part("--only", "2.1")
    assert [each.text().strip() for each in page.css(".rules .heading")] == ["2 Keywords", "2.1 Brace"]
    assert "Allow it until dice are rolled." in page.text()


@pytest.mark.parametrize("options", [["--only", "keywords"], ["--cheat-sheet"]])
def test_a_keyword_is_whole_where_its_rules_are_not_printed(part, options):
    text = part(*options).body.text()
    assert [text.count(each) for each in ("A keyword for pikes", "Two braces count as one.")] == [1, 1]
    assert "House ruling, not official: Late bracing" in text
    assert "About: Brace" in text


def test_keywords_that_overflow_the_cheat_sheet_are_short_there_and_whole_in_the_reference(
    html, rules, tmp_path
):
    names = [f"Drill{letter}" for letter in "abcdefghijkl"]
    rules_of = (
        [f"2.{n}. {name}", *(f"2.{n}{letter} {name} step {letter}. {FILLER * 5}" for letter in "abcde")]
        for n, name in enumerate(names, 3)
    )
    more = "\n\n".join(line for lines in rules_of for line in lines)
    (tmp_path / "book.txt").write_text(KEYWORDS.replace("Glossary", f"{more}\n\nGlossary"))
    rules.import_(tmp_path / "book.txt", title="Drills", authority="official", game="drills")
    sheet, whole = (html("--game", "drills", *how) for how in (["--cheat-sheet"], ["--only", "keyword"]))
    texts = {each.css_first(".name").text(): " ".join(each.text().split()) for each in sheet.css("article")}
    assert texts["Brace"] == "Brace (2.1) A keyword for pikes. See rule 2.1."
    assert texts["Volley"] == "Volley (2.2) 2.2a A volley hits every piece in a row."
    assert "This sheet is short." in sheet.css_first(".warning").text()
    assert ("Drilla step b" in sheet.text(), "Drilla step b" in whole.text()) == (False, True)


def test_since_gives_what_was_reworded_dropped_and_renumbered(part):
    page = part("--since", "2025")
    assert numbers(page) == ["1.1.1"]
    assert [page.css_first(tag).text() for tag in ("del", "ins")] == ["waits", "kneels"]
    assert all(each in page.text() for each in ("Dropped", "1.2.20 became 1.2.19", "Late bracing"))


def test_since_says_when_nothing_changed(part):
    assert "No change is recorded" in part("--since", "2025", "--only", "1.6").css_first(".warning").text()
