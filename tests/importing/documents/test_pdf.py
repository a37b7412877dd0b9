"""PDFs, typeset here from made-up rules."""

import pytest

from judge import limits
from judge.errors import InputError

typst = pytest.importorskip("typst")

WORDS = (
    "A wandering moth automatically approaches whichever neighbouring lantern is illuminated, "
    "notwithstanding any face-down obstacles, and immediately surrenders its remaining movement"
)
RULES = {f"{chapter}.{rule}": f"{WORDS} on turn {rule}." for chapter in (1, 2, 3) for rule in range(1, 13)}
CHAPTERS = {"1": "Setup", "2": "Flight", "3": "Scoring"}


def typeset(body, columns=2, page=""):
    source = f"""#set page(paper: "a5", columns: {columns}, header: [Moths Rulebook #h(1fr) Second printing],
        footer: context [#h(1fr) Page #counter(page).display() #h(1fr)], {page})
    #set par(justify: true)
    #set text(size: 9pt, hyphenate: true)
    {body}"""
    return typst.compile(source.encode())


def chapters():
    for chapter, title in CHAPTERS.items():
        yield f"= {chapter}. {title}"
        yield from (f"*{number}* {text}" for number, text in RULES.items() if number[0] == chapter)


@pytest.mark.parametrize("columns", [1, 2, 3])
def test_rules_come_out_word_for_word_with_their_pages(read, columns):
    ending = "= Credits\nDesign: Player A. Thanks to all who played."
    pack = read(typeset("\n\n".join(["#outline()\n#pagebreak()", *chapters(), ending]), columns), "rules.pdf")
    assert {record.number: record.text for record in pack.records} == RULES | CHAPTERS
    pages = [record.page for record in pack.records]
    assert pages == sorted(pages)
    assert (pages[0], pages[-1] > 2) == (2, True)
    left_out = {rest.what: rest.pages for rest in pack.summary.left_out}
    assert left_out["contents and index"] == (1,)
    assert len(left_out["running heads and page numbers"]) == pack.summary.pages


def test_columns_are_read_in_order_whatever_order_they_were_drawn_in(texts):
    column = "#place(top + {}, box(width: 45%, align(left)[== {}\n{}.]))\n"
    body = column.format("right", "Second", WORDS) + column.format("left", "First", WORDS)
    found = texts(
        typeset(body + "#pagebreak()\n== Third\nRest for a turn, and then fly on.", 1), "section", "a.pdf"
    )
    assert list(found.items())[:2] == [("First", f"{WORDS}."), ("Second", f"{WORDS}.")]


def test_questions_in_bold_have_their_answers_and_pages(read):
    body = f"= Flight\n*Can a moth fly twice?*\\\nNo. {WORDS}.\n#pagebreak()\n"
    body += "*Who lights a lamp?*\\\nIts owner does so."
    rulings = [record for record in read(typeset(body), "faq.pdf").records if record.kind == "ruling"]
    assert [(record.text, record.page) for record in rulings] == [
        (f"Question: Can a moth fly twice?\nAnswer: No. {WORDS}.", 1),
        ("Question: Who lights a lamp?\nAnswer: Its owner does so.", 2),
    ]


def test_a_page_without_text_and_a_font_that_gives_wrong_letters_are_warned_of(read):
    pages = [f"{WORDS}.", "#rect(width: 3cm)", f"A moth\u01efs flight\u01e1 and more. {WORDS}."]
    bare, garbled = read(typeset("\n#pagebreak()\n".join(pages)), "a.pdf").warnings
    assert ("no text on page 2" in bare, "wrong letters and figures, on page 3" in garbled) == (True, True)


def test_a_scan_is_refused_as_one(read):
    with pytest.raises(InputError, match="no text in it: a scan"):
        read(typeset("#rect(width: 3cm)\n#pagebreak()\n#rect(width: 3cm)"), "scan.pdf")


@pytest.mark.parametrize("damage", [lambda data: data[: len(data) // 3], lambda data: b"%PDF-1.7\nnothing"])
def test_a_damaged_pdf_is_refused(read, damage):
    with pytest.raises(InputError, match="damaged"):
        read(damage(typeset(WORDS)), "rules.pdf")


@pytest.mark.parametrize(
    ("limit", "value", "message"),
    [("PDF_PAGES", 1, "pages"), ("PDF_CHARACTERS", 50, "characters"), ("PDF_SECONDS", 0, "too much time")],
)
def test_a_pdf_over_a_limit_is_refused(read, monkeypatch, limit, value, message):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(InputError, match=message):
        read(typeset(f"{WORDS}\n#pagebreak()\n{WORDS}"), "rules.pdf")


def test_a_list_in_bold_is_text_and_bytes_before_the_header_are_passed_over(texts):
    steps = ["1. Draw Cards", "2. Move Moths", "3. Light Lamps"]
    body = f"= Turn\n{WORDS}:\n\n" + "\n\n".join(f'*#"{step}"*' for step in steps) + f"\n= Scoring\n{WORDS}."
    data = b"\x00\x05From a mail program\r\n" + typeset(body)
    assert texts(data, "section", "a.pdf")["Turn"].split("\n")[1:] == steps


def test_a_rule_goes_on_under_a_run_in_heading_in_other_type(texts):
    lead = "REPLACING A LOST MOTH:"
    body = "\n\n".join(f"#text(7pt)[*1.{rule} {lead}*] {WORDS}." for rule in (1, 2, 3))
    assert set(texts(typeset(body), "rule", "a.pdf").values()) == {f"{lead} {WORDS}."}


def test_a_rules_heading_may_take_two_lines(texts):
    body = f"= 1.0 MOTHS, LAMPS, AND THEIR\n= PURCHASE\n{WORDS}.\n= 2.0 FLIGHT\n{WORDS}."
    assert texts(typeset(body, 1), "rule", "a.pdf")["1.0"] == f"MOTHS, LAMPS, AND THEIR PURCHASE\n{WORDS}."
