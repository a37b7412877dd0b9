"""The four documents come out word for word, in every form that people save them."""

import html
import itertools
import json
import quopri
import re
import textwrap

import pytest

from judge.importing.known import ItemReading
from judge.text.decoding import decode
from judge.text.names import fold
from tests.reading import read_document

KINDS = {
    "keywords-and-glossary": ("keyword", "glossary"),
    "keyword-clarifications": ("erratum", "guide"),
    "copying-guide": ("copy", "copy-qa"),
    "shadow-dice": ("shadow-rules", "shadow"),
}
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252", "mac_roman"]
LINE_ENDS = ["\n", "\r\n", "\r"]
WIDTHS = [40, 60, 72, 80, 100, 10_000]
SPACINGS = [r"\g<0>", "\n", r"\g<0>\g<0>"]
MENU = "Skip to content\nHome\nGames\nRules\nSearch: all of it\nShop now\n"
FOOTER = "\nTop\nAbout us\nContact: help@example.com\nOpening Hours: Nine to five.\n© 2020 A Publisher.\n"


def sampled(many, few):
    """Each of `many` with one of `few` in turn. The other pairs belong to the sweep."""
    sample = set(zip(many, itertools.cycle(few)))
    pairs = itertools.product(many, few)
    return [pytest.param(*pair, marks=() if pair in sample else pytest.mark.sweep) for pair in pairs]


def expected_texts(documents, document):
    texts = {}
    for item in json.loads((documents / "expected.json").read_text("utf-8")):
        kind, name, text = item["kind"], item["name"], item["text"]
        if kind == "erratum":
            name = f"{name}: {item['subtitle']}"
        elif kind == "copy-qa":
            name = text = f"Question: {item['question']}\n\nAnswer: {text}"
        elif kind == "shadow-rules":
            name = "Shadow Dice rules"
        if kind in KINDS[document]:
            texts[name] = f"{texts[name]}\n\n{text}" if name in texts else text
    return texts


def texts_of(pack):
    return {r.name or r.text: r.text for r in pack.records if r.name != "Keyword Clarification"}


def words_of(texts):
    return {" ".join(name.split()): text.split() for name, text in texts.items()}


def as_given(documents, document):
    return (documents / f"{document}.txt").read_text("utf-8")


def as_plain(documents, document):
    text = as_given(documents, document)
    if "<\\/p>" not in text:
        return text
    markup = json.loads('"' + text.replace("\n", "") + '"')
    return re.sub(r"</\w+>", "", markup)


def wrapped(text, width):
    return "\n".join(textwrap.fill(line, width) for line in text.split("\n"))


def wordpress(text):
    blocks = text.split("\n\n") if "Clarified" in text else text.split("\n")
    body = "\n".join("<p>" + html.escape(block).replace("\n", "<br />\n") + "</p>" for block in blocks)
    return f"""<!DOCTYPE html><html><head><title>A blog</title><script>x = "<\\/p>Fake: A die. (AB1)"</script>
        </head><body><header><ul><li>Home<li>Keywords</ul></header><article>{body}</article>
        <div id="comments"><p>Question: Can I copy a die?</p><p>Answer: Any die.</p></div>
        <div class="bottom"><p>We sell all sorts of things.</p></div><footer>Legal</footer></body></html>"""


def phpbb(text):
    body = html.escape(text).replace("\n", "<br>")
    return f"""<html><body><div class="navbar"><a>FAQ</a></div><div class="post"><dl class="postprofile">
        <dt>a user</dt></dl><p class="author">by a user » Apr 15, 2019</p><div class="content">{body}</div>
        <div class="signature">Every die has its turn.</div></div><h3>Who is online</h3></body></html>"""


def mhtml(text):
    page = quopri.encodestring(wordpress(text).encode()).decode()
    return (
        'From: <Saved by Blink>\nMIME-Version: 1.0\nContent-Type: multipart/related;\n\tboundary="B"\n\n'
        f"--B\nContent-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n{page}\n--B--\n"
    )


SAME_LINES = {
    "plain": lambda text: text,
    "doubled line ends": lambda text: text.replace("\n", "\n\n"),
    "doubled blank lines": lambda text: text.replace("\n\n", "\n\n\n"),
    "indented": lambda text: textwrap.indent(text, "\t").replace("\n", "  \n"),
    "quoted": lambda text: "> " + text.replace("\n", "\n> "),
    "pasted": lambda text: MENU + text + FOOTER,
    "wordpress": wordpress,
    "phpbb": phpbb,
    "mhtml": mhtml,
    "preformatted": lambda text: f"<html><body><pre>{html.escape(text)}</pre></body></html>",
}


@pytest.fixture
def checksummed(documents, monkeypatch):
    """The made-up documents are known by their checksums, as the real ones are."""
    known = {fold(text) for each in KINDS for text in expected_texts(documents, each).values()}
    monkeypatch.setattr(ItemReading, "is_known", lambda _, record: fold(record.text) in known)


@pytest.fixture(params=KINDS)
def document(request):
    return request.param


# Only old Macs end lines with a bare CR, so chardet takes such a file with few accents for Mac Roman.
SAVED = [each for each in sampled(ENCODINGS, LINE_ENDS) if each.values != ("cp1252", "\r")]


@pytest.mark.parametrize(("encoding", "line_end"), SAVED)
def test_every_item_is_exact(documents, document, encoding, line_end):
    data = as_given(documents, document).replace("\n", line_end).encode(encoding)
    pack = read_document(decode(data, "file"), "file")
    assert texts_of(pack) == expected_texts(documents, document)
    assert (pack.warnings, pack.complete) == ((), True)


@pytest.mark.parametrize("form", SAME_LINES)
def test_saved_and_pasted_forms_read_the_same(documents, document, form):
    pack = read_document(SAME_LINES[form](as_plain(documents, document)), "file")
    given = read_document(as_given(documents, document), "file")
    assert [(r.name, r.text) for r in pack.records] == [(r.name, r.text) for r in given.records]
    assert (pack.sources, pack.warnings, pack.complete) == (given.sources, (), True)


@pytest.mark.parametrize(("width", "line_ends"), sampled(WIDTHS, SPACINGS))
def test_wrapping_and_blank_lines_change_no_word(documents, document, width, line_ends):
    text = re.sub(r"\n\s*", line_ends, wrapped(as_plain(documents, document), width))
    pack = read_document(text, "file")
    assert words_of(texts_of(pack)) == words_of(expected_texts(documents, document))
    assert (pack.warnings, pack.complete) == ((), True)


def test_a_product_line_wrapped_at_its_hyphen(documents):
    pack = read_document(wrapped(as_given(documents, "keyword-clarifications"), 46), "file")
    assert texts_of(pack).keys() == expected_texts(documents, "keyword-clarifications").keys()


def test_every_item_of_the_real_documents_is_exact(shared, document):
    test_every_item_is_exact(shared / "sources", document, "cp1252", "\r\n")


def test_the_real_documents_codes_parameters_keywords_and_dates(shared):
    documents = shared / "sources"
    expected = json.loads((documents / "expected.json").read_text("utf-8"))
    page = read_document(as_given(documents, "keywords-and-glossary"), "file")
    post = read_document(as_given(documents, "keyword-clarifications"), "file")
    titles = [(" ".join(filter(None, [r.name, r.parameter])), r.code) for r in page.records]
    assert titles == [(item["title"], item["code"]) for item in expected if "title" in item]
    assert [r.about for r in post.records if r.about] == [(i["keyword"],) for i in expected if "keyword" in i]
    assert {source.id: source.date for source in page.sources + post.sources} == {
        "keyword-page": "2020-08-06",
        "glossary": "2019-04-15",
        "keyword-clarifications": "2019-04-15",
        "quick-guides": "2019-04-15",
    }


@pytest.mark.parametrize("form", [as_given, as_plain])
@pytest.mark.usefixtures("checksummed")
def test_either_half_is_taken_with_a_warning(documents, document, form):
    text = form(documents, document)
    lines = text.splitlines(keepends=True)
    halves = [text[: len(text) // 2], text[len(text) // 2 :]]
    if len(lines) > 10:
        halves += ["".join(lines[: len(lines) // 2]), "".join(lines[len(lines) // 2 :])]
    for half in halves:
        pack = read_document(half, "file")
        assert pack.warnings
        assert not pack.complete
        assert texts_of(pack).items() < expected_texts(documents, document).items()


@pytest.mark.parametrize("step", [1999, pytest.param(397, marks=pytest.mark.sweep)])
@pytest.mark.usefixtures("checksummed")
def test_a_cut_text_never_passes_for_the_exact_one(documents, document, step):
    text, expected = as_given(documents, document), expected_texts(documents, document)
    for cut in range(1, len(text), step):
        for part in (text[:cut], text[cut:]):
            pack = read_document(part, "file")
            assert pack is None or texts_of(pack).items() <= expected.items()


@pytest.mark.sweep
def test_all_of_that_holds_of_the_real_documents(shared):
    real = shared / "sources"
    test_a_product_line_wrapped_at_its_hyphen(real)
    for document in KINDS:
        for saved in itertools.product(ENCODINGS, LINE_ENDS):
            test_every_item_is_exact(real, document, *saved)
        for form in SAME_LINES:
            test_saved_and_pasted_forms_read_the_same(real, document, form)
        for layout in itertools.product(WIDTHS, SPACINGS):
            test_wrapping_and_blank_lines_change_no_word(real, document, *layout)
        for form in (as_given, as_plain):
            test_either_half_is_taken_with_a_warning(real, document, form)
        test_a_cut_text_never_passes_for_the_exact_one(real, document, 397)
