"""Sections, and questions with their answers."""

import pytest

from judge.errors import InputError
from judge.importing.documents.entries import SECTION_CHARACTERS

SECTIONS = {
    "Setup": "Each player takes five moths.\nPut the lamps in the middle.",
    "Flight": "A moth flies toward the nearest lamp.",
}
ANSWERS = {
    "Can a moth fly twice?": "Question: Can a moth fly twice?\nAnswer: No. It flies once a turn.",
    "Who lights a lamp?": "Question: Who lights a lamp?\nAnswer: Its owner does.",
}


@pytest.mark.parametrize(
    ("name", "layout"),
    [
        ("a.txt", "{}\n\n{}\n\n"),
        ("a.txt", "{}\n{}\n"),
        ("a.txt", "{}\n------\n{}\n\n"),
        ("a.md", "## {}\n{}\n\n"),
        ("a.md", "**{}**\n\n{}\n\n"),
        ("a.html", "<nav>Home Shop</nav><h2>{}</h2><pre>{}</pre><footer>Contact us</footer>"),
    ],
)
def test_sections_in_any_layout(texts, name, layout):
    assert texts("".join(layout.format(*each) for each in SECTIONS.items()), "section", name) == SECTIONS


def test_a_section_stands_under_its_chapter_and_not_the_title(read):
    records = read(
        "# Moths\n\n## Turns\n\n### Flight\nFly once.\n\n## Scoring\nCount the jar.\n", "a.md"
    ).records
    assert [(r.name, r.parent) for r in records] == [
        ("Turns", None),
        ("Flight", "section/turns"),
        ("Scoring", None),
    ]


def test_a_long_section_is_divided_between_sentences_and_loses_nothing(read):
    sentences = [f"Moth number {count} flies toward the nearest lamp." for count in range(150)]
    records = read(f"## Flight\n\n{' '.join(sentences)}\n", "a.md").records
    assert [record.name for record in records[:2]] == ["Flight", "Flight (part 2)"]
    assert all(len(record.text) <= SECTION_CHARACTERS and record.text.endswith(".") for record in records)
    assert " ".join(record.text for record in records) == " ".join(sentences)


def test_steps_and_a_list_of_parts_are_no_rules_and_no_contents(texts):
    parts, steps = "20 moths\n4 lamps\n1 jar", "1. Shuffle.\n2. Deal.\n3. Light the lamps."
    content = f"Moths\n\nContents\n\n{parts}\n\nSetup\n\n{steps}\n\nFlight\n\nA moth flies 1.5 inches.\n"
    assert texts(content, "section") == {
        "Contents": parts,
        "Setup": steps,
        "Flight": "A moth flies 1.5 inches.",
    }


def test_definitions_in_alphabetical_order_are_terms_under_any_heading(texts):
    terms = {
        name: f"What {name.lower()} does." for name in ("Bask", "Dive", "Flit", "Glide", "Hover", "Soar")
    }
    content = "Abilities\n\n" + "".join(f"{name}: {text}\n" for name, text in terms.items())
    assert texts(content, "term") == terms
    steps = "".join(f"{count}. {name}: {text}\n" for count, (name, text) in enumerate(terms.items(), 1))
    assert texts(f"## Abilities\n{steps}\n## Turns\nFly once.\n", "term", "a.md") == {}


def test_credits_in_plain_text_end_at_a_glossary(texts):
    book = "Setup\n\nDeal.\n\nCredits\n\nArt: Player A\n\nGlossary\n\nJar\nIt shuts."
    assert (texts(book, "section"), texts(book, "term")) == ({"Setup": "Deal."}, {"Jar": "It shuts."})


def test_contents_without_a_title_are_known_by_their_dots(texts):
    rows = "Setup ...... 1\nFlight ...... 2\nScoring ...... 3\n\n"
    assert texts(rows + "".join(f"{a}\n\n{b}\n\n" for a, b in SECTIONS.items()), "section") == SECTIONS


def test_money_called_credits_is_a_rule(texts):
    text = "Each player starts with five credits, and takes one more at the start of each turn."
    assert texts(f"## Setup\nDeal.\n\n## Credits\n{text}\n", "section", "a.md")["Credits"] == text


@pytest.mark.parametrize(
    ("name", "layout"),
    [
        ("a.txt", "Q: {1}\nA: {2}\n"),
        ("a.txt", "Q. {1}\n\nA. {2}\n\n"),
        ("a.txt", "Q{0}: {1} A: {2}\n"),
        ("a.txt", "QUESTION: {1}\n• ANSWER: {2}\n"),
        ("a.txt", "Question: {1}\nAnswer: {2}\n\n"),
        ("a.txt", "{0}. {1}\n{2}\n\n"),
        ("a.txt", "1.{0} Q: {1}\nA: {2}\n\n"),
        ("a.txt", "{1}\n{2}\n\n"),
        ("a.md", "### {1}\n{2}\n\n"),
        ("a.md", "**Q: {1}**\n\n**A:** {2}\n\n"),
        ("a.md", "- **{1}** {2}\n"),
        ("a.html", "<div><details><summary>{1}</summary><p>{2}</p></details></div>"),
    ],
)
def test_questions_in_any_layout(texts, name, layout):
    pairs = [text.removeprefix("Question: ").split("\nAnswer: ") for text in ANSWERS.values()]
    content = "".join(layout.format(count, *pair) for count, pair in enumerate(pairs, 1))
    assert texts(content, "ruling", name) == ANSWERS


def test_questions_stand_under_their_topics(read):
    content = (
        "Moths FAQ\n\nFlight\n\nQ: Twice?\nA: No.\n\nLamps\n\nQ: Who lights one?\nA: Its owner.\nAlways.\n"
    )
    rulings = [record for record in read(content).records if record.kind == "ruling"]
    assert [(record.parent, record.text.partition("Answer: ")[2]) for record in rulings] == [
        ("section/flight", "No."),
        ("section/lamps", "Its owner.\nAlways."),
    ]


@pytest.mark.parametrize(
    "content",
    [
        "<html><h1>404 Not Found</h1><p>The page is gone.</p></html>",
        "<html><body></body></html>",
        "--- ... ---",
    ],
)
def test_an_error_page_is_refused_even_with_a_title(read, content):
    with pytest.raises(InputError, match="error page"):
        read(content, "a.html")


@pytest.mark.parametrize(
    "layout",
    [
        "Q.{0} {1}\nA.{0} {2}\n",
        "[Q] {1}\n[A] {2}\n",
        "Q) {1}\nAns: {2}\n",
        "<table><tr><th>Question</th><th>Answer</th></tr><tr><td>{1}</td><td>{2}</td></tr></table>",
    ],
)
def test_rarer_labels_of_questions(texts, layout):
    asked = {"Can a moth swim?": "No, it sinks.", "Who lights a lamp?": "Its owner does."}
    text = "\n".join(layout.format(count, *pair) for count, pair in enumerate(asked.items(), 1))
    assert texts(text, "ruling") == {q: f"Question: {q}\nAnswer: {a}" for q, a in asked.items()}


def test_an_mdx_component_keeps_what_it_names(texts):
    content = """---\ntitle: "Flight"\n---\nimport { Card } from "./cards"\n
<Card name="Gray Moth" /> has <Glide value={2} />.<Rule number="2.1" />\n
<Callout type="info" title="Take care.">\nIt is *not* lost.\n</Callout>\n"""
    assert texts(content, "section", "a.mdx") == {
        "Flight": "Gray Moth has [Glide 2].[Rule 2.1]\nTake care.\nIt is not lost."
    }


def test_struck_out_text_is_left_out_and_reported(read):
    pack = read("## Flight\nA moth flies ~~three~~ two <del>long </del>spaces.", "a.md")
    assert pack.records[0].text == "A moth flies two spaces."
    assert [rest.what for rest in pack.summary.left_out] == ["struck-out text"]


def test_a_question_in_bold_may_be_wrapped(texts):
    question = "If my moth rests on a lit lamp, and the lamp is\nthen put out, may the moth fly on?"
    content = f"## Flight\n\n**{question}**\n\nYes, it may."
    assert list(texts(content, "ruling", "a.md").values()) == [
        f"Question: {' '.join(question.split())}\nAnswer: Yes, it may."
    ]
