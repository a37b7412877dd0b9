"""Numbered rules, from text, Markdown and HTML."""

import textwrap

import pytest

RULES = {
    "1": "Setup",
    "1.1": "Each player takes five moths and one lamp, and puts the lamp where all can reach it.",
    "1.2": "The youngest player goes first, unless the players have agreed on something else under rule "
    "2.1. Play then passes to the left around the table.",
    "2": "Flight",
    "2.1": "A moth flies toward the nearest lamp that is lit, and stops when it meets another moth.",
    "2.1.1": "A face-down moth does not fly, whatever the lamps around it are doing at the time.",
    "2.2": "A moth that reaches a lamp is lost, and goes to the jar until the end of the round.",
}


def written(line, heading=None):
    return "".join(((heading or line) if "." not in n else line).format(n, text) for n, text in RULES.items())


def wrapped(width):
    return "\n".join(textwrap.fill(f"{number}. {text}", width) for number, text in RULES.items())


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("rules.txt", written("{}. {}\n")),
        ("rules.txt", written("{}\t{}\r\n\r\n")),
        ("rules.txt", written("    {}.\n{}\n")),
        ("rules.txt", written("Rule {}: {}\n\n")),
        ("rules.txt", written("[{}] {}\n")),
        *[("rules.txt", wrapped(width)) for width in (30, 45, 60, 86, 87, 100)],
        ("rules.txt", wrapped(50).replace("\n", "\n\n")),
        ("rules.md", written("**{}** {}\n\n", "## {}. {}\n\n")),
        ("rules.md", written("    - {}. {}\n", "{}. **{}**\n")),
        ("rules.md", wrapped(60)),
        ("rules.html", written("<p><b>{}</b>&nbsp;{}</p>", "<h2>{}. {}</h2>")),
        ("rules.html", written("<ul><li><a href='#'>{}.</a> {}</li></ul>", "<h2><span>{}</span> {}</h2>")),
        ("rules.html", f"<table>{written('<tr><td>{}.</td><td>{}</td></tr>')}</table>"),
    ],
)
def test_every_layout_gives_the_same_rules(texts, name, content):
    assert texts(content, "rule", name) == RULES


@pytest.mark.parametrize(
    "parents",
    [
        {"2": None, "2.7": "2", "2.7.6": "2.7", "2.7.6.2": "2.7.6", "2.8": "2"},
        {"7": None, "700": "7", "702": "7", "702.19": "702", "702.19a": "702.19", "702.19b": "702.19"},
        {"135": None, "135.2": "135", "135.2.b": "135.2", "135.2.b.5": "135.2.b", "135.2.b.5.a": "135.2.b.5"},
        {"5.0": None, "5.1": "5.0", "5.11": "5.1", "5.12": "5.1", "5.2": "5.0", "6.0": None},
        {"1": None, "1.9": "1", "1.10": "1", "1.11": "1", "11": None, "11.1": "11"},
    ],
)
def test_each_scheme_has_its_parents(read, parents):
    records = read("".join(f"{number}. A moth may fly.\n" for number in parents)).records
    numbers = {record.reference: record.number for record in records}
    assert {record.number: numbers.get(record.parent) for record in records} == parents


def test_examples_and_lists_stay_in_their_rule(texts):
    steps = "Do these in order:\n1. Light the lamps.\n2. Fly.\n3. Count.\nExample: Two moths are lost."
    found = texts(f"1. Turns\n1.1. {steps}\n1.2. Then rest.\n2. Scoring\n2.1. {steps}\n", "rule")
    assert found == {"1": "Turns", "1.1": steps, "1.2": "Then rest.", "2": "Scoring", "2.1": steps}


def test_a_number_printed_twice_keeps_both_rules_and_warns(read):
    pack = read("1.1. Fly.\n1.2. Land.\n1.2. Rest.\n1.3. Count.\n")
    assert [(record.number, record.text) for record in pack.records if record.number == "1.2"] == [
        ("1.2", "Land."),
        ("1.2", "Rest."),
    ]
    assert len({record.slug for record in pack.records}) == 4
    assert "numbered twice or out of order" in pack.warnings[0]


def test_a_bare_heading_stands_over_the_rules_that_follow_it(read):
    records = read(
        "101. Lamps\n102. A lamp is lit or dark.\n102.1. It starts dark.\n103. It may break.\n104. Jars\n"
    ).records
    assert [record.parent for record in records] == [None, "rule/101", "rule/102", "rule/101", None]
    assert records[0].name == "101 Lamps"


BOOK = """Moths Rules
These rules are effective as of May 3, 2021.

Contents
1. Setup
2. Flight
Glossary
Credits

{}
Glossary

Jar
Where lost moths go. See rule 2.2.

Lamp, Lantern
1. A token with a lit side.
2. The space that it stands on.

Credits

Design: Player A
© 2021 Moth Press. All rights reserved.
""".format(written("{}. {}\n\n"))


def test_contents_glossary_and_credits_are_no_part_of_any_rule(read, texts):
    assert texts(BOOK, "rule") == RULES
    assert texts(BOOK, "term") == {
        "Jar": "Where lost moths go. See rule 2.2.",
        "Lamp, Lantern": "1. A token with a lit side.\n2. The space that it stands on.",
    }
    pack = read(BOOK)
    assert pack.records[-1].also == ("Lamp", "Lantern")
    assert set(pack.summary.counts) == {"rule", "term"}
    assert {"contents and index", "credits and small print"} < {rest.what for rest in pack.summary.left_out}
    assert 0.7 < pack.summary.share_taken < 0.9
    assert pack.sources[0].date == "2021-05-03"


@pytest.mark.parametrize(
    ("name", "glossary"),
    [
        ("rules.txt", "GLOSSARY\nJar: Where lost moths go.\nLamp: A token.\n"),
        ("rules.txt", "Glossary\n\nJar – Where lost moths go.\n\nLamp – A token.\n"),
        ("rules.txt", "Glossary\nJar\nWhere lost moths go.\nLamp\nA token.\n"),
        ("rules.txt", "Glossary\n\nJ\n\nJar: Where lost moths go.\n\nL\n\nLamp: A token.\n"),
        ("rules.txt", "Glossary\nJar: Where lost moths go.\nLamp: A token.\n\nScoring\nTie: Play on.\n"),
        ("rules.txt", "Glossary\nJar\nWhere lost moths go.\nLamp\nA token.\nFlight\nQ: Twice?\nA: No.\n"),
        ("rules.md", "## Glossary\n### J\nJar: Where lost moths go.\n### L\n**Lamp.** A token.\n"),
        ("rules.txt", "3. Glossary\n3.1. Jar: Where lost moths go.\n3.2. Lamp: A token.\n"),
        ("rules.md", "## Glossary\n\n### Jar\nWhere lost moths go.\n\n### Lamp\nA token.\n"),
        ("rules.md", "## Glossary\n\n- **Jar**: Where lost moths go.\n- **Lamp.** A token.\n"),
        ("rules.md", "## Glossary\n\n**Jar**\nWhere lost moths go.\n\n**Lamp**\nA token.\n"),
        (
            "rules.md",
            "## Glossary\n<dl><dt>Jar</dt><dd>Where lost moths go.</dd><dt>Lamp</dt><dd>A token.</dd></dl>",
        ),
    ],
)
def test_a_glossary_in_any_layout(texts, name, glossary):
    content = written("{}. {}\n\n") + glossary
    assert texts(content, "term", name) == {"Jar": "Where lost moths go.", "Lamp": "A token."}
    assert texts(content, "rule", name)["2.2"] == RULES["2.2"]


def test_signs_at_the_start_of_a_line_are_kept(texts):
    assert (
        texts("1.1. The order is A\n> B > C.\n1.2. Rest.\n", "rule")["1.1"].replace("\n", " ")
        == "The order is A > B > C."
    )


@pytest.mark.parametrize(
    "numbers",
    [("A.1.1", "A.1.2", "A.16.1", "B.1.1"), ("A1.1", "A1.2", "A7.3", "B1.1"), ("1.1", "1.2", "A.1", "A.2")],
)
def test_numbers_may_start_with_a_letter(texts, numbers):
    rules = {number: f"A moth flies {count} spaces." for count, number in enumerate(numbers, 2)}
    assert texts("\n".join(map(" ".join, rules.items())), "rule") == rules


def test_a_letter_heads_its_rules_but_an_item_of_a_list_does_not(read):
    text = "A. Flight\nA.1 A moth may:\nA. Fly\nB. Rest\nB. Lamps\nB.1 A lamp is lit.\nB.2 It burns."
    found = {record.number: record.parent for record in read(text).records}
    assert found == {"A": None, "A.1": "rule/a", "B": None, "B.1": "rule/b", "B.2": "rule/b"}


def test_contents_may_number_the_chapters_in_another_way(read):
    text = (
        "Contents\n1. Setup\n2. Flight\n3. Scoring\n\n1.0 SETUP\nDeal.\n2.0 FLIGHT\nFly.\n3.0 SCORING\nCount."
    )
    assert [record.number for record in read(text).records] == ["1.0", "2.0", "3.0"]


def test_a_version_line_dates_the_edition(read):
    pack = read("Moths\nVersion 3 - March 5, 2024\n1.1 A moth flies.\n1.2 A lamp burns.")
    assert pack.sources[0].date == "2024-03-05"


def test_a_number_in_round_brackets_starts_a_rule(texts):
    text = "1.1 Flight\n(1.1.1) A moth flies.\n(1.1.2) A moth rests."
    assert texts(text, "rule") == {"1.1": "Flight", "1.1.1": "A moth flies.", "1.1.2": "A moth rests."}


@pytest.mark.parametrize(("stated", "date"), [("7/16/2026", "2026-07-16"), ("7/6/2026", None)])
def test_a_date_in_figures_counts_if_only_one_order_fits(read, stated, date):
    pack = read(f"Moths\nLast Updated {stated}\n1.1 A moth flies.\n1.2 A lamp burns.")
    assert (pack.sources[0].date, "--date" in "".join(pack.warnings)) == (date, not date)


def test_contents_may_list_one_heading_in_several_chapters(read):
    rows = ["1. Moths", "100. General", "101. Wings", "2. Lamps", "200. General", "3. Jars", "300. General"]
    body = [row if len(row.split()[0]) < 3 else f"{row}\n\n{row[:4]}1. It is so." for row in rows]
    text = "\n\n".join(["Contents", *rows, "Glossary", *body, "Glossary", "Jar\nWhere moths go."])
    assert [record.name for record in read(text).records if not record.parent] == [
        "1 Moths",
        "2 Lamps",
        "3 Jars",
        "Jar",
    ]


def test_bold_that_ends_in_a_space_still_sets_off_a_number(texts):
    assert texts(written("**{}. **{}\n\n"), "rule", "rules.md") == RULES


def test_a_list_before_the_first_rule_is_no_chapter_where_rules_are_headings(texts):
    steps = "1. Pick a moth.\n2. Move it."
    rules = f"## 3.1 Draw\n{RULES['1.1']}\n## 3.2 Rest\nRest."
    book = f"# Glossary\n## Fly\n{steps}\n## Jar\nIt shuts.\n# Turns\n{rules}"
    assert texts(book, "term", "a.md") == {"Fly": steps, "Jar": "It shuts."}
    assert list(texts(book, "rule", "a.md")) == ["3.1", "3.2"]


def test_an_appendix_is_a_glossary_though_it_is_no_heading(texts):
    book = "## Setup\nDeal.\n## Flight\nFly.\n\nAppendix A: Glossary\n\nJar – It shuts.\n\nLamp – It burns."
    assert texts(book, "term", "a.md") == {"Jar": "It shuts.", "Lamp": "It burns."}


def test_a_line_far_longer_than_the_wrapped_ones_is_a_whole_paragraph(texts):
    long = f"{RULES['1.1']} {RULES['2.1']}"
    assert texts(f"{wrapped(45)}\n2.3. {long}\nIt then rests.", "rule")["2.3"] == f"{long}\nIt then rests."
