"""Documents are known by their structure, here with made-up rules."""

import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge import limits
from judge.errors import InputError
from judge.importing.known import ItemReading
from judge.text.decoding import decode
from tests.reading import read_document

PAGE = """Revised March 3, 2031
Vault X: Move X dice over a wall. (ZZ 4)
Veil: Nothing can target this die.
Volley X-Y: Deal X damage to Y dice.(ZZ2031)
Revised 2030-01-02
Wall: A row of three dice.
Well: The place for lost dice.
"""
POST = """Keyword Clarification

Hello all!

These cards now have keywords.

See you soon!

Card - Captain Moth: Lamp Lover Marvel Dice Masters: Night Life
Keyword - Veil
Clarified Text:
Veil
Captain Moth hums.

Global: Pay (1) to dim a lamp.

May 2031 update:

Card - Zap!: Loud Dice Masters: Noises
Keyword: Volley
Clarified Text:
Zap! gains Volley 1-2.

(Last updated May 2nd 2031)

Here is a quick guide to some keywords:

Vault X: Move X dice over a wall. For further information, see these rulings: (1, 2)
"""
GUIDE = """A Guide On Copying
Copying Hats
A die that copies a hat wears it.
The hat stays for the turn.
Now to your letters:
Question: Can I copy two hats?
Answer: No. A die has one head.
"""
EFFECTS = "".join(f"{number}. Shuffle your Deck\n\nexactly {number} times.\n\n" for number in range(1, 101))
MAIL = f"Shadow Dice\nWritten by\nAn Author\n\nRoll on each\n\nturn.\n\nShadow Dice Effects List\n\n{EFFECTS}"
DOCUMENTS = [PAGE, POST, GUIDE, MAIL]


def read(text):
    return read_document(text, "file")


def texts(text):
    return {record.name: record.text for record in read(text).records}


def test_the_keyword_page_gives_keywords_and_terms():
    pack = read(PAGE)
    assert [(r.kind, r.source, r.name, r.parameter, r.code, r.text) for r in pack.records] == [
        ("keyword", "keyword-page", "Vault", "X", "ZZ4", "Move X dice over a wall."),
        ("keyword", "keyword-page", "Veil", None, None, "Nothing can target this die."),
        ("keyword", "keyword-page", "Volley", "X-Y", "ZZ2031", "Deal X damage to Y dice."),
        ("term", "glossary", "Wall", None, None, "A row of three dice."),
        ("term", "glossary", "Well", None, None, "The place for lost dice."),
    ]
    assert [source.date for source in pack.sources] == ["2031-03-03", "2030-01-02"]
    assert pack.records[1].place == "file:3"


def test_a_keyword_may_have_several_paragraphs():
    page = PAGE.replace("wall. (ZZ 4)", "wall.\n\nExample: Two dice hop. (ZZ 4)")
    assert texts(page)["Vault"] == "Move X dice over a wall.\n\nExample: Two dice hop."


def test_the_last_keyword_may_lack_a_code():
    pack = read(PAGE.replace("Revised 2030", "Zeal: Something happens.\nRevised 2030"))
    assert ("keyword", "Zeal", None) in [(r.kind, r.name, r.code) for r in pack.records]


def test_escaped_html_without_opening_tags():
    markup = PAGE.replace(":", ":\u00a0</strong>").replace("\n", "</p>\n") + "Glossary:</h1>On dice.</h3>"
    assert texts(json.dumps(markup)[1:-1].replace("/", "\\/")) == texts(PAGE)


def test_a_whole_page_that_is_escaped():
    page = '<html lang="en"><body><p>' + PAGE.replace("\n", "</p>\n<p>") + "</p></body></html>"
    escaped = json.dumps(page)[1:-1]
    assert texts(escaped) == texts(escaped.replace("/", "\\/")) == texts(PAGE)


def test_the_post_gives_its_opening_errata_and_guides():
    assert [(r.kind, r.source, r.name, r.about, r.text) for r in read(POST).records] == [
        ("ruling", "keyword-clarifications", "Keyword Clarification", (), "These cards now have keywords."),
        (
            "erratum",
            "keyword-clarifications",
            "Captain Moth: Lamp Lover",
            ("Veil",),
            "Veil\nCaptain Moth hums.\n\nGlobal: Pay (1) to dim a lamp.",
        ),
        ("erratum", "keyword-clarifications", "Zap!: Loud", ("Volley",), "Zap! gains Volley 1-2."),
        ("keyword", "quick-guides", "Vault", (), "Move X dice over a wall."),
    ]


@pytest.mark.parametrize("before", ["May 2031", "(Last updated", "Here is a quick", "Top"])
@pytest.mark.parametrize("text", ["Veil", "Veil\n\nGlobal: Pay (1) to hide a die."])
def test_a_new_erratum_is_read_wherever_it_is_added(before, text):
    new = f"Card - Owl: Wise DC Comics Dice Masters: Woods\nKeyword - Veil\nClarified Text:\n{text}\n\n"
    for post in (POST + "\nTop\n", POST + "\n" + new):
        assert texts(post.replace(before, new + before)) == texts(POST) | {"Owl: Wise": text}


def test_guides_need_no_announcement():
    assert texts(POST.replace("Here is a quick guide to some keywords:", "")) == texts(POST)


def test_the_labels_of_a_cut_erratum_are_no_guides():
    assert list(texts(POST[POST.index("Keyword: Volley") :])) == ["Vault"]


def test_the_copying_guide_gives_sections_and_questions():
    assert [(r.name, r.slug, r.text) for r in read(GUIDE).records] == [
        ("Copying Hats", "", "A die that copies a hat wears it.\n\nThe hat stays for the turn."),
        ("", "copying-", "Question: Can I copy two hats?\n\nAnswer: No. A die has one head."),
    ]


def test_readers_comments_are_not_part_of_the_guide():
    assert texts(GUIDE + "2 Comments\nQuestion: Can I copy a cat?\nAnswer: Any die can.\n") == texts(GUIDE)


def test_shadow_dice_gives_rules_and_effects():
    pack = read(MAIL)
    assert (pack.game, len(pack.records), pack.records[0].slug) == ("shadow-dice", 101, "rules")
    assert texts(MAIL)["Shadow Dice rules"] == "Roll on each turn."
    assert texts(MAIL)["57"] == "Shuffle your Deck exactly 57 times."


def test_a_browser_numbers_the_effects():
    effects = "".join(f"<li>Shuffle your Deck exactly {number} times." for number in range(1, 101))
    page = f"<h1>Shadow Dice</h1><p>Roll on each turn.<h2>Shadow Dice Effects</h2><ol>{effects}</ol></body>"
    assert texts(page) == texts(MAIL)


@pytest.mark.parametrize("document", DOCUMENTS)
@pytest.mark.parametrize(
    "footer",
    [
        "",
        "Thanks for reading, and may your dice roll well.",
        "Home\nCards\nAbout",
        "Note: prices may vary.",
        "Follow Us: Everywhere",
        "We make all sorts of things.",
        "1. Home\n2. Shop",
    ],
)
def test_a_footer_is_no_part_of_a_document(document, footer):
    pack = read(f"Home\nRules\n{document}{footer}\n")
    assert {record.name: record.text for record in pack.records} == texts(document)
    assert (pack.warnings, pack.complete) == ((), True)
    assert all(record.exact for record in pack.records)


@pytest.mark.parametrize(
    ("document", "old", "new", "warning"),
    [
        (PAGE, "Veil:", "Veil", "name and a colon"),
        (PAGE, "Well:", "Wall:", "comes twice"),
        (PAGE, "A row of", "dice " * limits.TEXT_CHARACTERS, "too long"),
        (POST, "Clarified Text:\nVeil", "Veil", "Clarified Text"),
        (POST, "May 2031 update:\n\nCard - ", "", "Card - Name"),
        (GUIDE, "Question:", "Question: Why copy?\nQuestion:", "one answer"),
        (MAIL, "\n57. ", "\n", "lacks 1 of"),
    ],
    ids=range(7),
)
def test_what_cannot_be_read_is_reported(document, old, new, warning):
    pack = read(document.replace(old, new))
    assert warning in " ".join(pack.warnings)
    assert {record.text for record in pack.records} <= set(texts(document).values())


@pytest.mark.parametrize(
    ("document", "stop"),
    [(PAGE, "Nothing can"), (POST, "Moth hums.\n"), (POST, "Text:\nVeil"), (GUIDE, "wears it.\n")],
)
def test_an_item_that_may_be_cut_is_left_out(document, stop):
    pack = read(document[: document.index(stop) + len(stop)])
    assert pack is None or not pack.complete
    assert pack is None or {record.text for record in pack.records} < set(texts(document).values())


@pytest.mark.parametrize(
    "text",
    [
        "",
        "<html><body><h1>404</h1><p>Error: Not found.</p><p>Dice Masters Keywords</p></body></html>",
        "1. Eggs.\n2. Milk.\n3. Dice.\n",
        "Question: Can I block?\nAnswer: Yes.\nQuestion: Twice?\nAnswer: No.\n",
        "# Copying\n- kind: ruling\n\n" + GUIDE,
    ],
)
def test_anything_else_is_not_a_document(text):
    assert read(text) is None


@pytest.mark.parametrize("opening", ["<div>", "<span><div></span>", "<b>", "<ul><li>"])
def test_deep_nesting_is_refused(opening):
    with pytest.raises(InputError, match="nested deeper"):
        read("<html>" + opening * 10_000)


def test_a_tag_with_endless_attributes_is_refused():
    with pytest.raises(InputError, match="attributes"):
        read("<p " + " ".join(f"a{number}" for number in range(5000)) + ">")


def test_an_item_that_ends_the_file_keeps_its_further_paragraphs():
    more = "A die with two heads may copy two hats."
    assert texts(f"{GUIDE}{more}\nPhew! Those dice were hard.\n")[""].endswith(f"one head.\n\n{more}")


def test_one_quoted_item_does_not_make_a_file_the_document(monkeypatch):
    monkeypatch.setattr(ItemReading, "is_known", lambda *_: True)
    lines = PAGE.split("\n")
    assert (read(lines[1]), len(read("\n".join(lines[1:4])).records)) == (None, 3)


def test_everyday_words_in_a_rule_are_no_sign_off():
    rule = "The next time a die is sent from the wall thanks to Veil, it hums."
    assert rule in texts(POST.replace("Captain Moth hums.", rule))["Captain Moth: Lamp Lover"]


SCRAPS = [line for document in DOCUMENTS for line in document.split("\n")[:30]]
SCRAPS += ["<p>", "</p>", "<\\/p>", "<ol start=²>", "<li>", "<br>", "\\ud800", "Content-Type: text/html", "•"]
SCRAPS += ["Question:", "Answer:", "Card -", "Glossary", "Comments", "Revised 0000", "100.", "A :", "\n", " "]


@st.composite
def damaged_documents(draw):
    text = draw(st.sampled_from(DOCUMENTS))
    for _ in range(draw(st.integers(1, 6))):
        start = draw(st.integers(0, len(text)))
        stop = start + draw(st.sampled_from([0, 1, 10, 100, 10_000]))
        text = text[:start] + draw(st.sampled_from(SCRAPS) | st.text(max_size=3)) + text[stop:]
    return text


INPUTS = (
    damaged_documents()
    | st.lists(st.sampled_from(SCRAPS), max_size=30).map("\n".join)
    | st.binary().map(lambda data: data.decode("latin-1"))
)


@pytest.mark.parametrize("examples", [40, pytest.param(1000, marks=pytest.mark.sweep)])
def test_no_input_crashes_a_reader(examples):
    @settings(derandomize=True, deadline=None, max_examples=examples, database=None)
    @given(INPUTS, st.sampled_from(["utf-8", "utf-16", "latin-1"]))
    def check(text, encoding):
        with contextlib.suppress(InputError):
            pack = read(decode(text.encode(encoding, "replace"), "file"))
            assert pack is None or all(record.text.strip() for record in pack.records)
            assert pack is None or pack.complete or pack.warnings

    check()
