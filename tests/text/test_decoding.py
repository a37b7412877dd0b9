"""Files read the same whichever program saved them."""

import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge import limits
from judge.errors import InputError
from judge.text.decoding import clean, decode, read_bytes

TEXT = "The moth’s café – “open”\nuntil late in Faerûn\n"
LINE_ENDS = ["\n", "\r\n", "\r", "\r\r\n"]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"]
)
@pytest.mark.parametrize("line_end", LINE_ENDS)
def test_encodings_and_line_ends(encoding, line_end):
    assert decode(TEXT.replace("\n", line_end).encode(encoding), "file") == TEXT


@pytest.mark.parametrize("line_end", LINE_ENDS)
def test_a_paragraph_in_mac_roman_is_detected(line_end):
    """Two lines are too few to tell it from the other Mac encodings. Those need `--encoding`."""
    text = TEXT + (
        "The store’s league meets there on the first evening of each month.\n"
        "Bring your own dice, and write your team on the sheet by the door.\n"
        "A player who isn’t seated when the round starts loses the first game.\n"
        "When the judge calls “time”, finish the turn that you are playing.\n"
        "If you can’t agree on what a card does, stop and raise your hand.\n"
        "The winner’s name goes on the board, and the prizes follow the last round.\n"
    )
    assert decode(text.replace("\n", line_end).encode("mac_roman"), "file") == text


def test_other_scripts_are_detected():
    text = "Этот кубик нельзя заблокировать до конца хода, если он атакует один. " * 5
    assert decode(text.encode("cp1251"), "file") == text


SHEET = "Player,Team\n{},http://tb.example.com/?view&cards=2x72avx;4x93avx\n"


@pytest.mark.parametrize(("name", "encoding"), [("Łukasz Wałęsa", "cp1250"), ("Иван Петров", "cp1251")])
def test_too_little_of_another_script_is_refused(name, encoding):
    with pytest.raises(InputError, match=f"cannot be told.*--encoding {encoding}"):
        decode(SHEET.format(name).encode(encoding), "file")


@pytest.mark.parametrize("line_end", LINE_ENDS)
@pytest.mark.parametrize(
    "name", ["Player Weiß", "Søren Ærø", "Hélène", "O’Neil", "Peña", "Zoë", "Loïc", "Gull™"]
)
def test_one_western_name_is_read_from_windows_and_never_misread_from_a_mac(name, line_end):
    sheet = SHEET.format(name)
    saved = sheet.replace("\n", line_end)
    assert decode(saved.encode("cp1252"), "file") == sheet
    try:
        read = decode(saved.encode("mac-roman"), "file")
    except InputError as error:
        read = str(error)
    assert read == sheet or "--encoding" in read


def test_text_with_a_terminals_colour_codes_is_text():
    assert clean(decode(b"\x1b[32m2x Otter\x1b[0m\n", "file")) == "2x Otter\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_cut_character_is_dropped(encoding):
    assert decode("“open”".encode(encoding)[:-1], "file") == "“open"


def test_a_last_accented_letter_is_not_a_cut_character():
    assert decode("café".encode("cp1252"), "file") == "café"


def test_an_accent_far_into_a_file_counts():
    text = "Roll the dice again.\n" * 20_000 + "The moth’s café\n"
    assert decode(text.encode("cp1252"), "file") == text


@pytest.mark.parametrize("encoding", ["mac-roman", "cp437", "iso-8859-15"])
def test_an_encoding_that_is_named_is_used(encoding):
    assert decode("Peña".encode(encoding), "file", encoding) == "Peña"


@pytest.mark.parametrize(
    ("encoding", "cause"),
    [("utf-8", "file is not utf-8 text"), ("latin-x", "no encoding"), ("hex", "no encoding")],
)
def test_a_wrong_encoding_is_refused(encoding, cause):
    with pytest.raises(InputError, match=cause):
        decode("Peña Duro".encode("cp1252"), "file", encoding)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.7", "a PDF"),
        (b"PK\x03\x04", "an archive"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR" + bytes(range(256)), "binary"),
        (b"one\n" + b"a" * (limits.LINE_CHARACTERS + 1), "file:2: the line is larger"),
    ],
    ids=["pdf", "zip", "png", "long line"],
)
def test_what_is_not_text_is_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        decode(data, "file")


def test_commands_that_read_files_take_an_encoding(run, make_pack, tmp_path):
    pack, team = make_pack("", game="signs"), tmp_path / "team.txt"
    (pack / "rules.md").write_bytes("## Señal\n- kind: term\n- source: notes\n\nUna señal.\n".encode("cp437"))
    team.write_bytes("2 Señora: Niña\n".encode("cp437"))
    assert "not utf-8" in run("check", pack, "--encoding", "utf-8").stdout
    assert run("import", pack, "--encoding", "cp437").exit_code == 0
    assert "Una señal." in run("show", "señal", "--game", "signs").stdout
    assert "Señora" in run("team", team, "--encoding", "cp437").stdout


def test_files_that_cannot_be_read(tmp_path):
    large = tmp_path / "large"
    large.touch()
    os.truncate(large, limits.FILE_BYTES + 1)
    for path, cause in [(tmp_path / "none", "no file"), (tmp_path, "a folder"), (large, "larger than")]:
        with pytest.raises(InputError, match=cause):
            read_bytes(path)


def test_cleaning():
    assert clean("\ufeffsoft\u00adly\u00a0\x1b[31mred\x07\u202e\tend\n") == "softly red\tend\n"


@settings(max_examples=40)
@given(st.text(st.characters(exclude_categories=())))
def test_cleaning_twice_changes_nothing_more(text):
    assert clean(clean(text)) == clean(text)
