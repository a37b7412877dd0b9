"""HTML printouts as Chromium prints them, from `judge print` and from the site."""

import pytest
from pypdfium2 import PdfDocument

from tests.chromium import launched
from tests.sites import page

ENTRIES = "".join(f"## Glimmer {n}\n- kind: keyword\n\nSpin {n} pieces up.\n\n" for n in range(45))


@pytest.fixture(scope="module")
def chromium():
    with launched() as browser:
        yield browser.new_page()


@pytest.fixture
def site(small_rules, make_pack, tmp_path):
    small_rules.import_(make_pack(ENTRIES, game="tiles"))
    small_rules.render(tmp_path / "site", "tiles")
    small_rules.render_single_file(tmp_path / "site.html", "tiles")


def test_chromium_prints_the_cheat_sheet_on_two_pages(run, tmp_path, chromium, imported):
    file = tmp_path / "sheet.html"
    result = run("print", "-o", file, "--cheat-sheet", "--paper", "letter", on=imported)
    chromium.goto(file.as_uri())
    sizes = "[...document.querySelectorAll('body *')].map(e => parseFloat(getComputedStyle(e).fontSize))"
    assert round(min(chromium.evaluate(sizes)) * 72 / 96, 2) >= 8
    assert len(PdfDocument(chromium.pdf(prefer_css_page_size=True))) == 2
    assert result.stderr == ""


def test_the_sites_printouts_have_the_same_words_on_the_same_pages(site, html, chromium, tmp_path):
    def printed(address):
        chromium.goto(address)
        pages = PdfDocument(chromium.pdf(format="A4", prefer_css_page_size=True))
        return ["".join(each.get_textpage().get_text_range().split()) for each in pages]

    for name, options, count in (("reference", [], 5), ("cheat-sheet", ["--cheat-sheet"], 1)):
        file = tmp_path / f"site/tiles/{name}.html"
        assert page(file).css_first("button.print").text() == "Print"
        html("--game", "tiles", *options)
        own = printed((tmp_path / "out.html").as_uri())
        assert len(own) == count
        assert printed(file.as_uri()) == own
        assert printed(f"{(tmp_path / 'site.html').as_uri()}#tiles/{name}") == own
