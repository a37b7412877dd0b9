"""`judge render`: the files of the site, without a browser."""

import gzip
import json
import posixpath
import re
from urllib.parse import unquote

import pytest

from judge.errors import InputError
from judge.publish.site.inventory import Inventory
from judge.publish.site.rendering import Addresses, checked
from tests.made_up.rulebook import import_rulebook
from tests.sites import files, page, rendered_once

SKIRMISH = """\
## Volley
- kind: keyword

Shoot before a Parry.

## Parry
- kind: source

Block one shot.

## Índex 龍
- kind: term

A name that is not ASCII.
"""
MARKUP = "</script><img src=x onerror=alert(1)>"


def broken_links(folder):
    pages = {path.relative_to(folder).as_posix(): page(path) for path in folder.rglob("*.html")}
    known = {*files(folder), *(f"{name}#{n.id}" for name, html in pages.items() for n in html.css("[id]"))}
    links = {
        (name if address.startswith("#") else f"{posixpath.dirname(name)}/".lstrip("/"), unquote(address))
        for name, html in pages.items()
        for address in (n.attributes.get("href") or n.attributes["src"] for n in html.css("[href], [src]"))
        if not re.match("https?://", address)
    }
    return [link for link in links if posixpath.normpath("".join(link)) not in known]


@pytest.fixture(scope="module")
def site(imported, once_for_all_workers):
    return rendered_once(once_for_all_workers, "imported", imported, single=True) / "league" / "rules"


def test_every_entry_has_a_page_and_every_page_a_date(imported, site):
    for entry in (*imported.entries(), *imported.entries(game="shadow-dice")):
        assert entry.name in page(site / f"{entry.id}.html").css_first("h1").text()
    assert all(page(path).css_first("footer time") for path in site.rglob("*.html"))


def test_no_link_is_broken(site):
    assert broken_links(site) == []


def test_cards_have_a_page_a_set_with_the_errata_diff(imported, site):
    assert len(list(site.glob("dice-masters/set-*.html"))) == len({c.set for c in imported.entries("card")})
    card = page(site / "dice-masters/set-avx.html").css_first("[id='93avx']")
    assert card.css_first(".diff ins").text().startswith("Underdog")


def test_a_keyword_lists_the_errata_that_give_it(site):
    assert "Doctor Octopus: Fully Armed" in page(site / "dice-masters/keyword/overcrush.html").text()


def test_the_first_search_needs_150_kb_at_most(site):
    needed = (
        "index.html",
        "site.css",
        "site.js",
        "search.js",
        "dice-masters/data/index.js",
        "dice-masters/data/site.js",
    )
    assert sum(len(gzip.compress((site / name).read_bytes(), 6)) for name in needed) <= 150_000


def test_the_same_data_gives_the_same_bytes(bundled, tmp_path):
    for name in ("one", "two"):
        bundled.render(tmp_path / name, "shadow-dice")
    assert files(tmp_path / "one") == files(tmp_path / "two")


def test_a_single_file_has_each_id_once_and_no_broken_link(site):
    html = page(site.parent / "rules.html")
    ids = [node.id for node in html.css("[id]")]
    addresses = {node.attributes["href"] for node in html.css("[href]")}
    assert len(ids) == len(set(ids))
    assert {unquote(a[1:]) for a in addresses if not a.startswith(("http", "data:"))} <= set(ids)
    assert not html.css("[src]")


def test_a_pack_alone_adds_a_game(rules, run, make_pack, tmp_path):
    rules.import_(make_pack(SKIRMISH, game="skirmish"))
    assert run("render", tmp_path / "site", "--game", "Skirmish").exit_code == 0
    assert page(tmp_path / "site/index.html").css_first("h1").text() == "Skirmish"
    assert (tmp_path / "site/skirmish/term/index-龍.html").is_file()
    assert not (tmp_path / "site/dice-masters").exists()
    assert broken_links(tmp_path / "site") == []


def test_a_house_ruling_is_labelled_stays_text_and_changes_few_files(rules, make_pack, tmp_path):
    filler = "".join(f"\n## Term {number}\n- kind: term\n\nWords.\n" for number in range(60))
    rules.import_(make_pack(SKIRMISH + filler, game="skirmish"))
    rules.add_ruling("First", "So that the menu is as it will stay.", game="skirmish")
    site = tmp_path / "out" / "site"
    rules.render(site, "skirmish")
    before = files(site)
    rules.add_ruling(f"Ours {MARKUP}", MARKUP, about=["Volley"], game="skirmish")
    rules.render(site, "skirmish")
    rules.render_single_file(site.parent / "rules.html", "skirmish")
    for name in ("keyword/volley", "house-rulings", "a-z", "changes"):
        assert f"Ours {MARKUP} House ruling" in page(site / f"skirmish/{name}.html").css_first("main").text()
    assert not any(re.search(rb"(?<!\\)<img", content) for content in files(site.parent).values())
    assert not [
        name for name, content in files(site).items() if before.get(name) != content and "term-" in name
    ]


def test_control_characters_are_written_out(rules, make_pack, tmp_path):
    league = '[formats.league]\ntitle = "Shore\\u202e league"\nabout = "Bell\\u0007"\nban = ["Tern\\u202e"]\n'
    rules.import_(make_pack(SKIRMISH, league, game="skirmish"))
    rules.add_ruling("Slow\u202e play", "Warn\x1b[2J once.", event="Spring\u202e", game="skirmish")
    rules.render(tmp_path / "site", "skirmish")
    texts = {name: held.decode() for name, held in files(tmp_path / "site").items() if "icon" not in name}
    raw = [name for name, text in texts.items() if re.search("[\x07\x1b\u202e]", text)]
    assert [name for name in raw if name.endswith((".html", ".md", "site.js", "snippets.js"))] == []
    assert "Bell\\x07" in texts["skirmish/format-league.html"]


def test_the_changes_page_shows_what_a_newer_source_changed(rules, make_pack, tmp_path):
    rules.import_(make_pack(SKIRMISH, game="skirmish"))
    newer = "## Volley\n- kind: keyword\n\nNew.\n"
    rules.import_(make_pack(newer, game="skirmish", authority="official", date="2025", name="newer"))
    rules.render(tmp_path / "site", "skirmish")
    newest = page(tmp_path / "site/skirmish/changes.html").css_first(".release").text()
    assert re.search(r"Changed: Volley\s+Now\s+New\..*Before", newest, re.S)


def test_the_changes_page_shows_a_card_that_a_newer_list_reworded(rules, tmp_path):
    for year, text in (("2023", "Waits."), ("2024", "Waits all day.")):
        (cards := tmp_path / "cards.csv").write_text(f"code,name,text\na1,Pike,{text}\n")
        rules.import_(cards, game="skirmish", kind="cards", title="Cards", date=year, authority="official")
    rules.render(tmp_path / "site", "skirmish")
    assert "all day" in page(tmp_path / "site/skirmish/changes.html").css_first(".release").text()


def test_a_long_file_is_also_written_in_pieces_that_outlast_a_change():
    lines = [f"<li>Entry {number} and some words about it</li>\n".encode() for number in range(20_000)]
    inventories = []
    for content in (b"".join(lines), b"".join([*lines[:99], b"<li>New</li>\n", *lines[99:]])):
        inventory = Inventory("game")
        _, *pieces = inventory.add("game/long.html", content)
        assert "".join(json.loads(piece)[0] for _, piece in pieces).encode() == content
        inventories.append(set(inventory.files["game/long.html"]))
    assert len(inventories[1] - inventories[0]) == 1 < len(inventories[1]) / 10
    ending_at_a_cut = "".join(json.loads(piece)[0] for _, piece in pieces[:-1]).encode()
    assert list(Inventory("game").add("game/long.html", ending_at_a_cut))[1:] == pieces[:-1]


def test_cards_read_plainly_and_give_their_legality(site):
    def card(page_name, code):
        return " ".join(
            page(site / f"dice-masters/set-{page_name}.html").css_first(f"[id='{code}']").text().split()
        )

    assert "Squid cannot block. Other side: Flip" in card("jl", "2jl")
    assert "---" not in card("jl", "2jl")
    assert re.search(r"BannedGolden Era.*Rotated out.*Modern Era", card("uxm", "31uxm"))
    assert "ruled on another printing" in (card("avx", "30avx") + card("xmf", "66xmf")).lower()
    assert "Extra cards, with" in page(site / "dice-masters/set-m2019.html").css_first("h1").text()
    assert not any(b"</del><ins>" in content for content in files(site).values())


def test_a_format_lists_its_bans_with_their_date(imported, site):
    golden = page(site / "dice-masters/format-golden.html").css_first("main")
    assert f"List of {imported.formats('golden').results[0].date}" in golden.text()
    assert golden.css_first("a[href='set-uxm.html#31uxm']").text().startswith("Relentless")


def test_an_entry_gives_its_wording_once_and_no_raw_address(site):
    for path in site.glob("dice-masters/*/*.html"):
        assert not any("://" in note.text() for note in page(path).css(".note")), path
    regenerate = page(site / "dice-masters/keyword/regenerate.html").css_first("main")
    assert len(regenerate.css(".answer .text")) == 1
    assert "the set that the publisher codes" in regenerate.text()


def test_the_copying_checklist_names_the_cards_that_differ(site):
    text = page(site / "dice-masters/copying-checklist.html").css_first("main").text()
    assert re.search(
        "Read the copier’s card first.*Where a card differs.*in place of its own.*Doppelganger", text, re.S
    )


def test_the_turn_is_on_one_page_and_on_the_cheat_sheet(site):
    for name in ("turn", "cheat-sheet"):
        text = page(site / f"dice-masters/{name}.html").css_first("main").text()
        assert re.search("Clear and Draw.*Roll and Reroll.*Main Step.*Attack Step.*Cleanup", text, re.S)


def test_a_rulebooks_rules_share_pages(rules, tmp_path):
    import_rulebook(rules, tmp_path)
    rules.render(tmp_path / "site", "skirmish")
    pages = sorted(path.stem for path in tmp_path.glob("site/skirmish/rule/*.html"))
    assert pages == ["1", *(f"1-{section}" for section in range(1, 7)), "2"]
    held = " ".join(page(path).css_first("main").text() for path in tmp_path.glob("site/skirmish/rule/*"))
    assert all(
        held.count(rule.text.partition("\n")[2] or rule.text) for rule in rules.entries("rule", "skirmish")
    )
    assert broken_links(tmp_path / "site") == []


def test_a_folder_with_other_files_is_refused(run, tmp_path):
    (folder := tmp_path / "work").mkdir()
    (folder / "thesis.txt").write_text("mine")
    result = run("render", folder)
    assert (result.exit_code, files(folder)) == (2, {"thesis.txt": b"mine"})
    assert "thesis.txt" in result.stderr


def test_a_single_file_replaces_only_an_earlier_one(run, tmp_path):
    arguments = ("render", "--single-file", tmp_path / "rules.html")
    assert [run(*arguments).exit_code for _ in range(2)] == [0, 0]
    (tmp_path / "rules.html").write_text("mine")
    assert run(*arguments).exit_code == 2


def test_a_site_opens_on_the_default_game_when_that_is_changed(rules, make_pack, tmp_path):
    rules.import_(make_pack(SKIRMISH, game="skirmish"))
    rules.set_default_game("skirmish")
    rules.render(site := tmp_path / "site")
    assert page(site / "index.html").css_first("h1").text() == "Skirmish"
    assert page(site / "dice-masters/index.html").css_first("h1").text() == "Dice Masters"
    assert broken_links(site) == []
    rules.render(public := tmp_path / "public", public=True)
    assert page(public / "index.html").css_first("h1").text() == "Dice Masters"


def test_render_needs_a_place(run):
    assert "Give a folder" in run("render").stderr


@pytest.mark.parametrize("path", ["game/../../x", "/etc/x", "game/term/a\\b", "c:/x", "game//x"])
def test_an_id_cannot_lead_out_of_the_folder(path):
    with pytest.raises(InputError):
        checked(path)


def test_a_dangling_reference_stops_the_build():
    with pytest.raises(InputError, match="does not exist"):
        Addresses("index", {}, single=False).entry("game/term/lost")
