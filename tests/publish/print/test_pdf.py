"""`judge print` as a PDF. The text is taken back out of the file."""

import re
import sys
from pathlib import Path

import pytest

from judge.publish.reference import reference

EXAMPLE_PACK = Path(__file__).parents[3] / "docs" / "example-pack"
EXAMPLE_EVENT = EXAMPLE_PACK.with_name("example-event")
MARKUP = '<script>alert(1)</script> #panic("no") *bold* $x$ @label \\ // Ω û “curly” ‘too’'


@pytest.fixture(scope="module")
def held(imported):
    return reference(imported.database, "dice-masters")


def test_the_reference_holds_every_entry_on_one_page_with_its_notes_and_sources(book, held):
    assert {"keyword", "term", "erratum", "ruling"} <= {article.kind for article in held.articles.values()}
    for article in held.articles.values():
        pages = [page for title, page in book.bookmarks if title == article.heading]
        assert any(book.holds(article, page) for page in pages), article.id
    assert [n for article in held.articles.values() for n in article.notes if n not in book] == []
    assert all(source.citation in book for source in held.sources)
    assert "Is it copied?" in book


def test_contents_index_and_cross_references_give_the_right_pages(book, held):
    pages = dict(reversed(book.bookmarks))
    for section in held.sections:
        assert re.search(rf"{section.title}[ .]+{pages[section.title]}\b", book.pages[0])
    index = book.pages[pages["Index"] - 1 :]
    for keyword in held.section("keyword").articles:
        assert any(f"{keyword.title} {pages[keyword.title]}" in page for page in index)
        errata = [link for related in keyword.related if related.label == "Errata" for link in related.links]
        assert all(f"{link.name}, p. {pages[link.name]}" in book for link in errata)


def test_a_page_is_headed_by_its_chapter_and_its_first_and_last_entries(book):
    titles = [title for title, page in book.bookmarks if page == 3]
    assert f"Keywords {titles[0]} – {titles[-1]}" in book.pages[2]


def test_a_pdf_has_no_date_of_its_own_and_only_embedded_fonts(book):
    assert book.document.get_metadata_value("CreationDate") == ""
    assert {b"Libertinus" in font for font in re.findall(rb"/BaseFont ?/([\w+-]+)", book.content)} == {True}


def test_the_cheat_sheet_has_every_keyword_and_the_turn_on_two_pages(pdf, imported, held):
    sheet = pdf("--cheat-sheet", "--paper", "letter", on=imported)
    assert (len(sheet.pages), sheet.document[0].get_width(), sheet.warnings) == (2, 612, "")
    # The first page's footer may stand in the middle of a keyword.
    sheet.letters = re.sub("DiceMasters·.*?1of2", "", sheet.letters)
    assert all(map(sheet.holds, (*held.section("keyword").articles, *held.turn[1:])))
    assert "spins down that many levels" in sheet
    assert sheet.smallest_size() >= 8


def test_too_many_keywords_take_more_sheets_and_say_so(pdf, rules, make_pack):
    text = "Spin each of your pieces up one level. " * 30
    entries = "".join(f"## Glimmer{n}\n- kind: keyword\n\n{text}End of {n}.\n\n" for n in range(32))
    rules.import_(make_pack(entries, game="wordy"))
    sheet = pdf("--cheat-sheet", "--game", "wordy")
    assert f"does not fit at 8 pt, so there are {len(sheet.pages)} pages in place of 2" in sheet.warnings
    assert all(f"End of {n}." in sheet for n in range(32))


def test_only_an_entry_longer_than_a_column_is_split(pdf, rules, make_pack):
    lengths = {"Alpha": 30, "Beta": 30, "Gamma": 150}
    entries = (
        f"## {name}\n- kind: term\n\n" + "".join(f"{name} line {n}.\n\n" for n in range(length))
        for name, length in lengths.items()
    )
    rules.import_(make_pack("".join(entries), game="tall"))
    printed = pdf("--game", "tall")
    for name, length in lengths.items():
        first, last = (printed.place(f"{name} line {n}.") for n in (0, length - 1))
        assert (first != last) == (name == "Gamma")


def test_a_pack_alone_prints_with_its_superseded_wording_marked(pdf, rules):
    rules.import_(EXAMPLE_PACK)
    printed = pdf("--game", "skirmish")
    assert all(map(printed.holds, reference(rules.database, "skirmish").articles.values()))
    first, warning, old = map(printed.letters.index, ("first1damage", "Supersededby", "first2damage"))
    assert first < warning < old
    assert "Sources: official to 2025-06-15" in printed


def test_a_house_ruling_is_text_and_stands_beside_the_official_wording(pdf, run, rules):
    rules.import_(EXAMPLE_PACK)
    text = f"{MARKUP} \x1b[31m 中 {'W' * 90}"
    run("ruling", "add", "--game", "skirmish", "--about", "Volley", "--title", "#read(1)", "--text", text)
    printed = pdf("--game", "skirmish")
    assert f"{MARKUP} \\x1b[31m [U+4E2D] {'W' * 90} House ruling, not official." in printed
    assert "W" * 40 not in "".join(printed.pages).replace("\u200b", "")
    assert "House ruling, not official: #read(1)" in printed
    assert "When this piece attacks" in printed
    assert "lack 中," in printed.warnings


def test_the_shadow_dice_table_takes_one_sheet(pdf, bundled):
    printed = pdf("--game", "shadow-dice")
    effects = reference(bundled.database, "shadow-dice").section("effect").articles
    assert (len(printed.pages), len(effects)) == (2, 100)
    assert all(effect.title + effect.passage.text in printed for effect in effects)


def test_a_team_slip_has_that_teams_errata_and_keywords(pdf, imported, held):
    slip = pdf("--team", "cards=4x93avx;2x9dps", on=imported)
    wanted = ["erratum/thing-grim-ben", "keyword/underdog", "keyword/energy-drain"]
    assert all(slip.holds(held.articles[f"dice-masters/{name}"]) for name in wanted)
    assert "Overcrush" not in slip
    assert "What changed" in slip


@pytest.mark.parametrize("name", ["out.pdf", "out.html"])
def test_the_same_data_gives_the_same_bytes(run, tmp_path, name):
    for folder in ("first", "second"):
        run("print", "-o", tmp_path / folder / name, "--bans", "--format", "orange")
    assert (tmp_path / "first" / name).read_bytes() == (tmp_path / "second" / name).read_bytes()


def test_without_typst_the_install_command_is_named(run, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    result = run("print", "-o", tmp_path / "out.pdf")
    assert result.exit_code == 2
    assert 'pip install ".[pdf]"' in result.stderr
    assert run("print", "-o", tmp_path / "out.html", "--bans").exit_code == 0
    assert [file.name for file in tmp_path.iterdir()] == ["out.html"]


@pytest.mark.parametrize(
    ("program", "cause"),
    [("raise OSError('no ink')", "no ink"), ("import os; os._exit(134)", "lack of memory")],
)
def test_a_failure_names_its_cause_and_leaves_the_old_file(run, tmp_path, monkeypatch, program, cause):
    (tmp_path / "broken.py").write_text(program)
    monkeypatch.setattr("judge.publish.print.writing.TYPESETTER", tmp_path / "broken.py")
    (old := tmp_path / "out.pdf").write_text("old")
    result = run("print", "-o", old, "--bans", "--force")
    assert (result.exit_code, cause in result.stderr, old.read_text()) == (2, True, "old")


def test_the_real_wordings_fit_on_one_sheet_and_the_longest_errata_on_one_slip(pdf, loaded):
    longest = sorted(
        (each for each in loaded.entries("erratum") if each.code), key=lambda each: -len(each.text)
    )
    team = ";".join(f"1x{erratum.code}" for erratum in longest[:8])
    assert len(pdf("--cheat-sheet", "--paper", "letter", on=loaded).pages) == 2
    assert len(pdf("--team", team, "--paper", "letter", on=loaded).pages) == 1


def test_an_event_has_a_page_a_player_to_sign(pdf, made_up):
    slips = pdf(
        "--event", EXAMPLE_EVENT / "signup.csv", "--format", "golden", "--title", "#read(1)", on=made_up
    )
    event = made_up.event(EXAMPLE_EVENT / "signup.csv", "golden")
    assert len(slips.pages) == len(event.players) == 4
    for page, player in zip(slips.pages, event.players, strict=True):
        cards = [card.name for card in player.team.cards] if player.team else []
        wanted = [player.name, "#read(1)", f"{player.status.capitalize()} in Golden Era", "signature", *cards]
        assert [text for text in wanted if text not in page] == []
    assert "example.com" not in slips


def test_a_briefing_has_both_verdicts_and_the_globals(pdf, made_up):
    sheet = pdf("--match", "2x4ig;3x20dps;3x21dps", "2x93avx;3x20dps", on=made_up)
    assert all(text in sheet for text in ("Player 1: Legal", "Player 2: Illegal", "One die must block."))
