"""The pages of a game that came from tables and packs."""

import pytest

from judge.publish.print import book
from judge.publish.site import cards, contents
from tests.sites import files, page, text_of

RULES = """\
## Volley
- kind: keyword
- topic: Shooting

Shoot first.

## Range
- kind: term
- topic: shooting

How far.

## Can a volley be split?
- kind: ruling
- topic: Shooting

No.

## Archer
- kind: erratum
- whole: no
- old: two arrows

three arrows
"""
CARDS = "code,set,name,text\na1,Core,Archer,Looses two arrows.\na2,Core,Pike,Waits.\na3,Core,Cook,Cooks.\n"
RULINGS = "card,text,date\nArcher,A quiver is no arrow.,2024-05-01\nPike,It waits all day.,2024-05-02\n"
LEAGUE = '[formats.league]\ntitle = "League"\ndate = "2024"\nban = ["Archer"]\n'


@pytest.fixture
def render(rules, make_pack, tmp_path):
    for kind, table in (("cards", CARDS), ("rulings", RULINGS)):
        (tmp_path / f"{kind}.csv").write_text(table)
        rules.import_(tmp_path / f"{kind}.csv", game="skirmish", kind=kind, title=kind, authority="official")
    rules.import_(make_pack(RULES, LEAGUE, game="skirmish"))

    def render():
        rules.render(tmp_path / "site", "skirmish")
        return tmp_path / "site" / "skirmish"

    return render


def test_a_topic_has_a_page_to_which_its_entries_link(render):
    site = render()
    rows = [row.text() for row in page(site / "topic-shooting.html").css("main .rows a > span:first-child")]
    assert rows == ["Range", "Volley", "Can a volley be split?"]
    assert page(site / "term/range.html").css_first("main a[href='../topic-shooting.html']")


def test_a_partial_erratum_stands_beside_the_cards_text_and_its_page_has_the_ban(render):
    site = render()
    card, erratum = text_of(site / "set-core.html", "#a1"), text_of(site / "erratum/archer.html")
    assert card.index("Looses two arrows.") < card.index("whole text) three arrows")
    assert "No erratum" not in card
    assert "Current text" not in card + erratum
    assert "Banned in League (list of 2024)." in erratum


def test_a_house_ruling_says_what_it_is_about_and_is_as_it_was_typed(rules, render):
    ruling = rules.add_ruling("Naps", "One.\n---\nTwo.", about=["Pike"], game="skirmish")
    site = render()
    for path in (site.parent / f"{ruling.id}.html", site / "house-rulings.html", site / "set-core.html"):
        assert "On Pike (a2) One. --- Two." in text_of(path)


def test_very_many_card_rulings_are_read_only_on_their_cards(render, monkeypatch):
    assert "Ruling on Archer 2024-05-01 A quiver is no arrow." in text_of(render() / "rulings.html")
    for module in (contents, book):
        monkeypatch.setattr(module, "MOST_CARD_RULINGS", 1)
    site = render()
    assert "A quiver is no arrow. Official" in text_of(site / "set-core.html", "#a1")
    assert [name for name, content in files(site).items() if b"quiver is no" in content] == ["set-core.html"]


def test_a_keyword_of_very_many_cards_counts_them(rules, render, tmp_path):
    (tmp_path / "more.csv").write_text(CARDS + "".join(f"b{n},More,Bow {n},Volley.\n" for n in range(501)))
    rules.import_(tmp_path / "more.csv", game="skirmish", kind="cards", title="cards", authority="official")
    said = text_of(render() / "keyword/volley.html")
    assert "501 cards use this" in said
    assert "Bow 7" not in said


def test_a_long_set_takes_several_pages(render, monkeypatch):
    monkeypatch.setattr(cards, "_CARDS_A_PAGE", 2)
    assert "Core, part 2 of 2" in text_of(render() / "set-core-part-2.html", "h1")


def test_a_rule_from_a_pdf_links_to_its_page_and_a_keywords_rules_stand_apart(rules, make_pack, tmp_path):
    book = """\
## 7.1 Volley
- kind: rule
- number: 7.1
- page: 4

Volley

## 7.1a
- kind: rule
- number: 7.1a
- parent: rule/7-1-volley
- page: 5

Shoot.

## Volley
- kind: keyword
- number: 7.1
- exact: yes

Arrows.
7.1a Shoot.
"""
    rules.import_(make_pack(book, 'url = "https://example.com/rules.pdf"\n', game="skirmish"))
    rules.render(tmp_path / "site", "skirmish")
    link = page(tmp_path / "site/skirmish/rule/7-1-volley.html").css_first(".rule .pdf-page a")
    assert link.attributes["href"] == "https://example.com/rules.pdf#page=5"
    keyword = page(tmp_path / "site/skirmish/keyword/volley.html")
    assert [each.inner_html for each in keyword.css(".answer .text p")] == ["Arrows.", "<b>7.1a</b> Shoot."]
