"""Keywords, wherever a book says which they are."""

import pytest

from judge.errors import InputError

BASK, GLIDE = "This moth rests on a lit lamp.", "This moth flies X more spaces."
BOTH = {"Bask": BASK, "Glide": GLIDE}
NUMBERED = """7. Abilities
700. General
700.1. A moth may have abilities.
702. Keyword Abilities
702.1. Some abilities have a name.
702.2. Glide
702.2a “Glide N” means “This moth flies N more spaces.”
Example: Glide 2 gives two.
702.2b It does not stack.
702.3. Land and Rise
702.3a A moth lands or rises.

Glossary

Glide
A way to fly further. See rule 702.2.

Land
To stop.

Rise
To start.

X
A number.
"""


@pytest.mark.parametrize(
    ("name", "chapter"),
    [
        ("a.md", "## Keywords\n### General\nThey stack.\n### Bask\n{}\n### Glide X\n{}"),
        ("a.md", "## Keyword Abilities\n### Resting\n#### Bask\n{}\n### Flying\n#### Glide (X)\n{}"),
        ("a.md", "## List of keywords\nThey stack.\n\n- **Bask**: {}\n- **Glide [X].** {}"),
        ("a.md", "## Keywords\n### <Bask>\n{}\n### Glide X\n{}"),
        ("a.md", "## Glossary\n### B\n#### Bask (keyword)\n{}\n### G\n#### Glide X (Keyword)\n{}"),
        ("a.md", "## Glossary\n### Bask\n{}\n### Glide X\n{}\n### Keywords\nThey are: bask and glide."),
        (
            "a.md",
            "## Glossary\n### Keywords\nThese give rules.\n- Bask: {}\n- Glide X: {}\n### Lamp\nIt burns.",
        ),
        ("a.md", "## Bask\n{}\n## Glide X\n{}\n## Keywords\nThere are two:\n- Bask\n- Glide X"),
        ("a.txt", "Keywords\n\nBask: {}\nGlide X: {}"),
        ("a.txt", "KEYWORD ABILITIES\n\nBask\n{}\n\nGlide X\n{}"),
        ("a.txt", "1. Setup\n1.1. Deal.\n2. Keywords\n2.1. Bask: {}\n2.2. Glide X: {}"),
        ("a.html", "<h2>Keywords</h2><h3>Bask <a href=#b>¶</a></h3>{}<h3>Glide X</h3>{}<h2>End</h2>Stop."),
    ],
)
def test_keywords_in_any_layout(read, name, chapter):
    ending = {
        "md": "\n\n## Scoring\nCount the jar.",
        "txt": "\n\nSCORING RULES\n\nCount the jar.",
        "html": "",
    }
    records = read(chapter.format(BASK, GLIDE) + ending[name[2:]], name).records
    assert [(r.slug, r.parameter, r.text) for r in records if r.kind == "keyword"] == [
        ("bask", None, BASK),
        ("glide", "X", GLIDE),
    ]


def test_a_numbered_keyword_has_its_glossary_line_and_all_its_rules_which_stay_rules(read, texts):
    glide, *others = (record for record in read(NUMBERED).records if record.kind == "keyword")
    assert (glide.name, glide.number, glide.parameter) == ("Glide", "702.2", "N")
    assert glide.text.split("\n") == [
        "A way to fly further. See rule 702.2.",
        "702.2a “Glide N” means “This moth flies N more spaces.”",
        "Example: Glide 2 gives two.",
        "702.2b It does not stack.",
    ]
    assert [(each.name, each.number) for each in others] == [("Land", "702.3"), ("Rise", "702.3")]
    assert texts(NUMBERED, "rule")["702.2b"] == "It does not stack."
    assert texts(NUMBERED, "term") == {"X": "A number."}


def test_numbered_keywords_may_follow_their_heading_at_its_own_level(texts):
    book = (
        "803. Keyword Glossary\n804. Bask\n804.1. Rest.\n805. Glide\n805.1. Fly.\n900. Teams\n900.1. Share."
    )
    assert texts(book, "keyword") == {"Bask": "804.1 Rest.", "Glide": "805.1 Fly."}


def test_a_colon_inside_a_name_gives_no_keyword_the_rule_of_another(texts):
    rules = [
        "# Rules\n## 1. Keywords\n### 1-1. [Glide]\n**1-1-1.** [Glide] is a keyword that flies.",
        "### 1-2. [Glide: Far]\n**1-2-1.** [Glide: Far] is a keyword that flies far.",
    ]
    assert texts("\n".join(rules).replace("\n", "\n\n"), "keyword", "a.md") == {
        "Glide": "1-1-1 [Glide] is a keyword that flies.",
        "Glide: Far": "1-2-1 [Glide: Far] is a keyword that flies far.",
    }


def test_rules_numbered_with_hyphens_keep_them(texts):
    book = "1. Keywords\n1-1. [Bask]\n1-1-1. Rest on a lamp.\n1-2. [Glide: Far]\n1-2-1. Fly.\n1-2 spaces."
    assert texts(book, "keyword")["Bask"] == "1-1-1 Rest on a lamp."
    assert list(texts(book, "keyword")) == ["Bask", "Glide: Far"]
    assert "1-2 spaces." in texts(book, "rule")["1-2-1"]


@pytest.mark.parametrize(
    ("definition", "is_one"),
    [
        ("Bask is a static keyword. It rests.", True),
        ("A moth with the bask keyword rests.", True),
        ("A keyword ability that rests a moth.", True),
        ("(Keyword) This moth rests.", True),
        ("A moth with the glide keyword cannot bask.", False),
        ("A moth with a keyword that rests.", False),
        ("It is gone. Moths with the bask keyword have errata.", False),
    ],
)
def test_a_definition_may_call_itself_a_keyword(texts, definition, is_one):
    assert (
        bool(texts(f"## Glossary\n### Bask\n{definition}\n### Jar\nIt shuts.", "keyword", "a.md")) == is_one
    )


def test_real_headings_are_the_terms_and_see_also_lines_are_links(read):
    entry = "### {}\n\n{}\n\n**See also**: {}\n\n**Related**: [Jar](#jar)\n\n"
    book = "# Moths\n## GLOSSARY\n" + "".join(
        entry.format(*each)
        for each in [
            ("GLIDE X", "Glide X is a keyword. Fly on.", "Jar, Keywords"),
            ("JAR", "It holds moths.\n\n**Lid**: It shuts.", "Glide X, Wings"),
            ("KEYWORDS", "Words that give rules.", "Glide X, Jar"),
        ]
    )
    assert [(r.reference, r.text, r.see) for r in read(book, "a.md").records] == [
        ("keyword/glide", "Glide X is a keyword. Fly on.", ("JAR", "KEYWORDS")),
        ("term/jar", "It holds moths.\nLid: It shuts.\nSee also: Glide X, Wings", ("GLIDE", "JAR")),
        ("term/keywords", "Words that give rules.", ("GLIDE", "JAR")),
    ]


def test_a_plain_line_is_no_chapter_among_real_headings(texts):
    assert (
        texts("## Setup\nDeal.\n## Cards\nKeywords\n\nName: On top.\n\nCost: Below.", "keyword", "a.md") == {}
    )


@pytest.mark.parametrize(
    ("book", "told"),
    [
        ("## Powers\n### Bask\n{}\n### Glide X\n{}\n## End\nStop.", {"keywords": "powers"}),
        ("## Powers\n**Bask:** {}\n\n**Glide X:** {}\n## End\nStop.", {"keywords": "Powers"}),
        ("1.1 Deal.\n\n2.1 Powers\n\n2.1.1 Bask: {}\n\n2.1.2 Glide X: {}", {"keywords": "2.1"}),
        ("# Moths\nWelcome.\n## Bask\n{}\n## Glide X\n{}", {"kind": "keywords"}),
        ("# Moths\nBask: {}\n\nGlide X: {}", {"kind": "keywords"}),
        ("Bask: {}\n\nGlide X: {}", {"kind": "keywords"}),
    ],
)
def test_the_user_settles_the_rest(texts, book, told):
    book = book.format(BASK, GLIDE)
    assert (texts(book, "keyword", "a.md"), texts(book, "keyword", "a.md", **told)) == ({}, BOTH)


@pytest.mark.parametrize(
    ("told", "message"),
    [
        ({"keywords": "Powres"}, 'Did you mean "Powers"'),
        ({"keywords": "Powers"}, "No names with definitions"),
        ({"kind": "rulings"}, "has no rulings"),
    ],
)
def test_what_the_user_says_must_be_there(read, told, message):
    with pytest.raises(InputError, match=message):
        read("1.1 Deal.\n2.1 Powers\n2.1.1 A moth may have some.", **told)


def test_any_numbered_heading_can_be_made_a_keyword(read):
    book = "1.1 Deal.\n2.1 Glide\n2.1.1 Glide N means to fly.\n2.1.2 It stacks."
    (glide,) = (each for each in read(book, named_keywords=("glide",)).records if each.kind == "keyword")
    assert (glide.reference, glide.number, glide.parameter) == ("keyword/glide", "2.1", "N")
    assert glide.text == "2.1.1 Glide N means to fly.\n2.1.2 It stacks."


def test_a_word_in_a_listed_keywords_definition_is_no_keyword(texts):
    listed = "- Bask: It cannot be moved or lost.\n- Glide: It flies on."
    book = f"## Glossary\n### Keywords\n{listed}\n### Lost\nIn the jar."
    assert list(texts(book, "keyword", "a.md")) == ["Bask", "Glide"]
