"""A pack's files are read as docs/packs.md says, and each fault has its file and line."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge import paths
from judge.errors import PackError
from judge.packs.entries import read_entries, write_entry
from judge.packs.folder import pack_folders, read_pack
from judge.packs.records import Record
from judge.packs.settings import Places
from judge.text.names import fold

VEIL = "## Veil\n- kind: keyword\n- also: Shroud\n- also: Mist\n\nNothing can target this piece’s die.\n"
AWKWARD = ["\n", "\r", " ", "\t", "\\", "## ", "# ", "- kind: ", "- odd: ", "&#27;", "&", "\x1b", "\x85", "a"]
TEXTS = st.lists(st.sampled_from(AWKWARD) | st.characters(codec="utf-8"), min_size=1).map("".join)


def faults(folder):
    try:
        found = read_pack(folder).faults
    except PackError as error:
        found = error.faults
    return [fault.removeprefix(str(folder))[1:] for fault in found]


def test_fields_under_the_title_apply_to_every_entry(make_pack):
    veil, wall = read_pack(
        make_pack(f"{VEIL}\n## Wall\n- kind: Term\n- exact: yes\n\nA row.\n\n- Of dice.")
    ).records
    assert (veil.source, veil.also, veil.exact) == ("notes", ("Shroud", "Mist"), False)
    assert (wall.source, wall.kind, wall.exact, wall.text) == ("notes", "term", True, "A row.\n\n- Of dice.")


@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8-sig", "\r\n"), ("utf-16", "\n"), ("cp1252", "\r")]
)
def test_any_editor_may_save_it(make_pack, encoding, line_end):
    folder = make_pack(VEIL)
    clean = read_pack(folder)
    for file in folder.iterdir():
        file.write_bytes(file.read_text("utf-8").replace("\n", f"  {line_end}").encode(encoding))
    assert read_pack(folder) == clean


@pytest.mark.parametrize(
    ("entries", "fault"),
    [
        (
            "## Veil\n- kind: keyword\n- abuot: Wall\n\nText.",
            '6: unknown field "abuot". Did you mean "about"?',
        ),
        (
            "## Veil\n- kind: term\n- source: ntoes\n\nText.",
            '6: unknown source "ntoes". Did you mean "notes"?',
        ),
        ("## Veil\n\nText.", '4: "Veil" has no kind.'),
        ("## Veil\n- kind: term", '4: "Veil" has no text.'),
        ("## Veil\n- kind: term\n- kind: term\n\nText.", '6: "kind" is given twice.'),
        ("## Veil\n- kind: term\n- exact: maybe\n\nText.", '6: "exact" must be yes or no.'),
        ("## Veil\n- kind: term\n- slug: ../up\n\nText.", '6: "slug" must be lower-case words'),
        ("## Veil\n- kind: term\n\nText.\n- about: Wall", '8: "about" comes after the text.'),
        (f"{VEIL}##Wall\n- kind: term\n\nText.", '10: a heading needs a space after "##".'),
        (VEIL + VEIL, '10: the id "keyword/veil" is already used at'),
        (
            "".join(f"## {'long ' * 20}{n}\n- kind: term\n\nText.\n" for n in "ab"),
            '8: the id "term/long-long',
        ),
    ],
)
def test_a_faulty_entry(make_pack, entries, fault):
    (found,) = faults(make_pack(entries))
    assert found.startswith(f"rules.md:{fault}")


@pytest.mark.parametrize(
    ("toml", "fault"),
    [
        ("[phrasing]", '7: unknown key "phrasing". Did you mean "phrasings"?'),
        ('[phrasings]\n"keyword/veil" = "one"', '8: "phrasings.keyword/veil" must be a list'),
        ('[sources.b]\ntitle = "B"\nauthority = "offical"', '9: "b" needs an authority'),
        ('[sources.b]\nauthority = "house"', '7: the source "b" needs a title.'),
        ('[sources.b]\ntitle = "B"\nauthority = "house"\ndate = "1/2/24"', '10: "1/2/24" is not a date.'),
        ('[game]\nforum = "javascript:go()"', "8: an address must start with http"),
        ('[copying.words]\ndrawn = "bag"', '8: "copying.words.drawn" must be a list'),
        ('[questions."keyword/veil"]\n"Why?" = { answer = "No." }', "8: a question needs cites"),
        ("[slang]\nhide = “veil”", "8: this is not valid TOML"),
    ],
)
def test_a_faulty_table(make_pack, toml, fault):
    folder = make_pack(VEIL)
    (folder / "more.toml").write_text("\n" * 6 + toml, encoding="utf-8")
    (found,) = faults(folder)
    assert found.startswith(f"more.toml:{fault}")


@pytest.mark.parametrize(
    ("keys", "line"),
    [(("a", "ban"), 2), (("a", "ban", "Gull"), 4), (("a", "banned", "1sea"), 6), (("a", "title"), 1)],
)
def test_the_place_of_a_key_or_of_an_item_in_its_list(keys, line):
    text = '[formats.a]\nban = ["Gull: Old Salt",\n  # "Gull"\n  "Gull",\n]\nbanned = { 1sea = "Tern" }'
    assert Places({"b.toml": "[formats.b]", "a.toml": text}).of("formats", *keys) == f"a.toml:{line}"


@pytest.mark.parametrize("content", [b"Word,Sense\nA,B\n", b"name,text\n", b"%PDF-1.7"])
def test_a_file_that_cannot_be_read_is_a_fault_with_a_line(make_pack, content):
    folder = make_pack(VEIL, game="signs")
    (folder / "cards.csv").write_bytes(content)
    (found,) = faults(folder)
    assert found.startswith("cards.csv:1: ")


def test_a_question_may_lose_its_answer(make_pack, small_rules):
    for question in ('{ answer = "No.", cites = ["Nothing can target"] }', '"Nothing can target"'):
        tables = f'[questions."keyword/veil"]\n"Can I aim at it?" = {question}'
        small_rules.import_(make_pack(VEIL, tables, game="signs", name=f"pack-{len(question)}"))
    assert [each.answer for each in small_rules.look_up("veil", "signs").results[0].questions] == [None]


def test_a_date_needs_no_quotes(make_pack):
    folder = make_pack(VEIL, '[sources.b]\ntitle = "B"\nauthority = "house"\ndate = 2024-05-06')
    assert read_pack(folder).sources[1].date == "2024-05-06"


def test_pasted_spaces_are_no_fault(make_pack):
    assert read_pack(make_pack(VEIL, '[slang]\nhide\u00a0= "veil"')).settings["slang"] == {"hide": "veil"}


def test_a_file_without_entries_is_a_warning(make_pack):
    (warning,) = read_pack(make_pack("### Veil\n\nHide.")).warnings
    assert "rules.md holds no entries" in warning


def test_a_pack_needs_a_game(make_pack):
    with pytest.raises(PackError, match=r"pack.toml:2: \[game\] needs an id"):
        read_pack(make_pack(VEIL, game="My Game"))


def test_a_later_format_asks_for_an_upgrade(tmp_path):
    (tmp_path / "pack.toml").write_text("format = 4")
    with pytest.raises(PackError, match="Upgrade judge"):
        read_pack(tmp_path)


def test_readmes_hidden_files_and_inner_packs_are_not_its_entries(make_pack):
    folder = make_pack(VEIL)
    inner = make_pack(VEIL, name="pack/inner")
    for name in ("README.md", "._rules.md"):
        (folder / name).write_text("## Not an entry")
    assert pack_folders(folder) == [folder, inner]
    assert (len(read_pack(folder).records), faults(folder)) == (1, [])


@settings(max_examples=50)
@given(name=TEXTS.filter(fold), text=TEXTS, note=TEXTS)
def test_what_is_written_reads_back_the_same(name, text, note):
    record = Record("ruling", name, text, "notes", "a-slug", exact=True, event=note, notes=(note,))
    found = []
    assert (list(read_entries(write_entry(record), "file", found)), found) == ([record], [])


@pytest.mark.parametrize(
    "folder", [paths.bundled("data"), Path(__file__).parents[2] / "docs" / "example-pack"]
)
def test_our_own_packs_are_clean(run, folder):
    assert run("check", folder, "--json").json["faults"] == []
