"""The card list, as the Team Builder's file and as a table."""

import csv
import io
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.card import Card, Face
from judge.errors import InputError
from judge.model import Source
from judge.store.derived.formats import FormatResolver
from judge.store.layers import bundled_layers
from judge.text.symbols import Symbols
from tests.made_up.team_builder import as_script
from tests.reading import read_card_list

PACK = Path(__file__).parents[2] / "data" / "dice-masters"

SETS = {
    "sets": {
        "Sea": {"array": "sea", "affiliation_table": "sea_aff"},
        "Sky": {"array": "sky"},
        "P2020": {"array": "promos", "dice_from": ["sky"], "basic_actions": True},
    }
}
SCRIPT = r"""<script>
var affiliation_map = { 0:'none', 1:'pirates', 2:['navy','pirates'], N:'navy' };
function add(n) { return 1 << n; }
var sea_aff = { 0:'0', P:'1', F:'N/1' };
var sea = [
  '021P4Captain Gull™|Old Salt|Dive <em>(It\'s wet.)</em>|&#149; Pay [M], then sing.',
  '4A5F1Squid@B|Two Faces|Ink||Hide',
  '03003Tide|Basic Action Card|Wave.',
];
var sky = ['13224g1Captain Gull™|~Aloft|', '22304n0Kite|On a String|Soar.'];
var promos = ['54104Captain Gull™|Prize|Shine.', '52003Gust|Prize|Blow.'];
var dice = { 'Captain Gull':'012*023 1A42', 'Sky@Captain Gull':'111 122 133', 'Squid@B':'144 255 366' };
</script>"""
TABLE = """\
code,set,number,name,subtitle,type,cost,energy,affiliation,rarity,max_dice,alignment,can_equip,flip,faces,text
1sea,Sea,1,Captain Gull™,Old Salt,Character,2,Mask,pirates,Starter,4,,0,0,012* 023 1A42,"Dive (It's wet.)
• Pay [M], then sing."
2sea,Sea,2,Squid,Two Faces,Character,10,Bolt/Fist,navy/pirates,Super Rare,1,,0,1,144 255 366,"Ink
---
Hide"
3sea,Sea,3,Tide,Basic Action Card,Basic Action,3,,,Starter,3,,0,0,,Wave.
1sky,Sky,1,Captain Gull™,Aloft,Character,3,Fist,navy/pirates,Common,4,Good,1,1,111 122 133,
2sky,Sky,2,Kite,On a String,Action,2,Bolt,,Uncommon,4,Neutral,0,0,,Soar.
1p2020,P2020,1,Captain Gull™,Prize,Character,4,Mask,,Promo,4,,0,0,111 122 133,Shine.
2p2020,P2020,2,Gust,Prize,Basic Action,2,,,Promo,3,,0,0,,Blow.
"""
ROWS = list(csv.reader(io.StringIO(TABLE)))


def read(text):
    return read_card_list(text, "cards", SETS)


def codes(pack):
    return [card.code for card in pack.cards]


def saved(rows, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue()


def with_cells(change, *columns):
    """The table, with `change` applied to each cell of `columns`."""
    body = [[change(c) if h in columns else c for h, c in zip(ROWS[0], row, strict=True)] for row in ROWS[1:]]
    return saved([ROWS[0], *body])


def test_a_packed_string_becomes_a_card():
    assert read(SCRIPT).cards[0] == Card(
        code="1sea",
        set="Sea",
        number=1,
        name="Captain Gull™",
        subtitle="Old Salt",
        text="Dive (It's wet.)\n• Pay [M], then sing.",
        fields={
            "type": "Character",
            "cost": 2,
            "energy": ("Mask",),
            "affiliations": ("pirates",),
            "rarity": "Starter",
            "max_dice": 4,
            "alignment": "",
            "can_equip": False,
            "flip": False,
            "faces": (Face(0, 1, 2, 1), Face(0, 2, 3), Face(1, 10, 4, 2)),
        },
    )


def test_both_formats_give_the_same_pack():
    pack = read(SCRIPT)
    assert pack == read(TABLE)
    assert (pack.game, pack.sources) == ("dice-masters", (Source("card-list", ""),))
    assert (len(pack.cards), pack.warnings, pack.complete) == (7, (), True)


@pytest.mark.parametrize(
    "text", ["", "<h1>404</h1>", "var a = ['one', 'two'];", "name,dice\nSquid,4\n", "// var a = ['021P4A|B']"]
)
def test_other_text_is_no_card_list(text):
    with pytest.raises(InputError, match="has no column"):
        read(text)


def test_a_set_that_the_pack_does_not_know_is_taken_in():
    newer = SCRIPT.replace("var dice = {", "var dice = { 'DeeP@Eel':'011 022 033',") + (
        "var deep_aff = {0:'0', Q:'N'}; var deep = ['131Q4Eel|Long|Zap.'];"
        "var m_op2030_dice = ['deep']; var m_op2030 = ['53104Eel|Prize|Zap.'];"
    )
    pack = read(newer)
    eel, promo = pack.cards[-2:]
    assert (eel.code, eel.set, eel.affiliations) == ("1deep", "DeeP", ("navy",))
    assert (promo.code, promo.faces) == ("1mop2030", eel.faces)
    assert "DeeP is not a set that the pack knows" in pack.warnings[0]


def test_an_unknown_array_cannot_take_the_codes_of_a_known_set():
    pack = read(SCRIPT + "var s_ea = ['13104Eel|Long|Zap.'];")
    assert pack.cards == read(SCRIPT).cards
    assert "s_ea" in pack.warnings[0]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("4A5F1", "4A5FW", "header"),
        ("4A5F1", "4A5Z1", "affiliation"),
        ("4A5F1", "4A5F1|", "no name"),
        ("144 255 366", "*144 255 366", "faces"),
        ("Hide", "Hide " * 20_000, "limit"),
    ],
    ids=lambda value: value[:12],
)
def test_an_unreadable_card_is_reported_and_the_rest_keep_their_numbers(old, new, cause):
    pack = read(SCRIPT.replace(old, new))
    assert pack.cards == tuple(card for card in read(SCRIPT).cards if card.code != "2sea")
    (warning,) = pack.warnings
    assert "2sea" in warning
    assert cause in warning


def test_a_stray_quote_leaves_out_the_rest_of_its_set():
    pack = read(SCRIPT.replace("Two Faces", "Two's Faces"))
    assert codes(pack) == ["1sea", "1sky", "2sky", "1p2020", "2p2020"]
    assert pack.warnings[0].startswith("cards:7:")
    assert not pack.complete


def test_without_its_dice_a_character_is_not_taken_for_an_action():
    pack = read(SCRIPT[: SCRIPT.index("'Sky@")])
    assert (codes(pack), pack.complete) == (["3sea"], False)


@pytest.mark.parametrize("whole", [SCRIPT, TABLE], ids=["script", "table"])
@pytest.mark.parametrize("step", [7, pytest.param(1, marks=pytest.mark.sweep)])
def test_a_file_cut_anywhere_gives_no_wrong_card(whole, step):
    right = {card.code: card for card in read(whole).cards}
    for end in range(0, len(whole), step):
        try:
            pack = read(whole[:end])
        except InputError:
            continue
        for card in pack.cards if pack else ():
            # A row that stops at its last cell's first word cannot be told from a keyword.
            in_first_word = whole[:end].endswith(f",{card.text}") and " " not in card.text
            assert card == right[card.code] or in_first_word


def test_a_table_cut_inside_a_text_is_incomplete():
    pack = read(TABLE.replace("Blow.\n", "Blow the leaves aw"))
    assert (len(pack.cards), pack.complete) == (6, False)


SPREADSHEETS = {
    "semicolons": saved(ROWS, delimiter=";"),
    "tabs": saved(ROWS, delimiter="\t"),
    "sep line": "sep=;\n" + saved(ROWS, delimiter=";"),
    "all quoted": saved(ROWS, quoting=csv.QUOTE_ALL),
    "header case": saved([[cell.replace("_", " ").title() for cell in ROWS[0]], *ROWS[1:]]),
    "column order": saved(row[::-1] for row in ROWS),
    "empty rows": saved([ROWS[0], [], *ROWS[1:3], [""] * 16, *ROWS[3:], []]),
    "title": saved([["Our cards, by name", ""], [], *ROWS]),
    "header twice": saved([*ROWS[:3], ROWS[0], *ROWS[3:]]),
    "extra columns": saved([["", *row, "owned"] for row in ROWS]),
    "no code column": saved(row[1:] for row in ROWS),
    "only a code column": saved([row[0], *row[3:]] for row in ROWS),
    "no last line end": TABLE.rstrip(),
    "true and false": with_cells(lambda cell: "TRUE" if cell == "1" else "FALSE", "can_equip", "flip"),
    "decimals": with_cells(lambda cell: f"{cell}.0", "number", "cost", "max_dice", "flip"),
    "zeros lost": with_cells(lambda cell: cell.lstrip("0"), "faces"),
    "faces as a number": with_cells(lambda cell: cell.replace("111 122 ", "111122"), "faces"),
    "capitals": with_cells(str.upper, "code", "set", "type", "energy", "affiliation", "rarity"),
}


@pytest.mark.parametrize("how", SPREADSHEETS)
def test_a_table_reads_the_same_however_it_was_saved(how):
    assert read(SPREADSHEETS[how]) == read(TABLE)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("3sea,Sea", "../x,Sea", "code"),
        ("3sea,Sea", ",../x", "set"),
        ("3sea,Sea,3", "3sea,Sea,4", "does not agree"),
        ("3sea,Sea,3", "1sea,Sea,1", "same code"),
        ("Basic Action,3", "Basic Action,2.5", "whole number"),
        ("Basic Action,3", "Character,3", "without faces"),
        ("Basic Action,3,", "Basic Action,3,Water", "energy"),
        ("Wave.", "Wave, twice.", "more cells"),
        ("Wave.", "#NAME?", "spreadsheet"),
    ],
)
def test_an_unreadable_row_is_reported_with_its_line(old, new, cause):
    pack = read(TABLE.replace(old, new))
    (warning,) = pack.warnings
    assert len(pack.cards) == 6
    assert warning.startswith("cards:7:")
    assert cause in warning


def test_a_table_that_cannot_give_cards_is_refused():
    with pytest.raises(InputError, match="no column faces"):
        read(saved([*row[:-2], row[-1]] for row in ROWS))
    with pytest.raises(InputError, match="no card in it"):
        read(saved(ROWS[:1]))


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.sampled_from([SCRIPT, TABLE]), st.integers(0, 800), st.integers(0, 20), st.text(max_size=5))
def test_a_damaged_file_gives_safe_codes_or_a_message(whole, start, length, insert):
    try:
        pack = read(whole[:start] + insert + whole[start + length :])
    except InputError:
        return
    assert all(card.code.isalnum() and card.code.isascii() for card in (pack.cards if pack else ()))


@pytest.fixture(scope="module")
def tables():
    return {
        key: value
        for path in PACK.glob("*.toml")
        for key, value in tomllib.loads(path.read_text("utf-8")).items()
    }


@pytest.fixture(scope="module")
def real(shared, tables):
    return read_card_list((shared / "cards" / "cards.csv").read_text("utf-8"), "cards.csv", tables)


def test_the_real_table_is_read_whole(real):
    assert (len(real.cards), real.warnings, real.complete) == (4079, (), True)


def test_the_pack_knows_the_real_sets_symbols_affiliations_and_bans(real, tables):
    assert {card.set for card in real.cards} == set(tables["sets"])
    assert {each for card in real.cards for each in card.affiliations} == set(tables["affiliations"])
    spelled = Symbols(tables["symbols"]).spell("\n".join(card.text for card in real.cards))
    assert {piece.partition("]")[0] for piece in spelled.split("[")[1:] if "]" in piece[:10]} == {"sic", "to"}
    settings = bundled_layers("dice-masters")[0].pack.settings
    names = {card.code: card.full_name for card in real.cards}
    for play_format in FormatResolver(settings, real.cards).formats():
        assert play_format.warnings == ()
        assert play_format.banned.items() <= names.items()


def test_the_real_cards_survive_packing_as_the_team_builder_does(real, tables):
    assert read_card_list(as_script(real.cards, tables["sets"]), "cards.php", tables) == real
