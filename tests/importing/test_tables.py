"""Tables as they are published: their formats, columns and refusals."""

import gzip
import io
import json

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from judge import limits
from judge.errors import InputError
from judge.importing.documents.description import Description
from judge.importing.inputs import ReadOptions, read_input
from judge.importing.tables.mapping import TableMapping
from judge.text.markup import without_markup

CARDS = [
    {"code": "01", "title": "Crème Jar", "pack_code": "core", "cost": 1, "text": "Gain 3 salt,\nthen rest."},
    {"code": "02", "title": "Old Potter", "pack_code": "core", "cost": 3, "text": "Temper 2."},
]
CSV = """Code,Title,Pack Code,Cost,Text
01,Crème Jar,core,1,"Gain 3 salt,
then rest."
02,Old Potter,core,3,Temper 2.
"""
LINES = "\n".join(map(json.dumps, CARDS))


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in (rows[0], *(row.values() for row in rows)):
            sheet.append(list(row))
    book.save(file)
    return file.getvalue()


@pytest.fixture
def read(tmp_path):
    """Saves a file, and reads it, or with `folder` all that were saved, as `judge import` would."""

    def read(file, content, /, kind=None, rows=None, folder=False, **fields):
        path = tmp_path / file
        path.parent.mkdir(exist_ok=True)
        content = content if isinstance(content, str | bytes) else json.dumps(content)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        options = ReadOptions(
            {"game": {"id": "kiln", "title": "Kiln"}},
            description=Description(kind=kind),
            mapping=TableMapping(kind, fields, rows),
        )
        ((_, pack),) = read_input(str(tmp_path if folder else path), options)
        return pack

    return read


SAVED = {
    "list.csv": CSV,
    "list.txt": CSV,
    "windows.csv": ("Our list\r\n" + CSV.replace("\n", "\r\n")).encode("cp1252"),
    "list.tsv": CSV.replace(",", "\t").replace("salt\t", "salt,").encode("utf-16"),
    "list.xlsx": workbook(Sheet1=CARDS),
    "marked.json": json.dumps(CARDS, ensure_ascii=False).encode("utf-8-sig"),
    "wide.json": json.dumps(CARDS, ensure_ascii=False).encode("utf-16"),
    "wrapped.json": {"name": "Core", "total": 2, "data": CARDS},
    "keyed.json": {card["code"]: {key: card[key] for key in card if key != "code"} for card in CARDS},
    "list.jsonl": LINES,
    "list.jsonl.gz": gzip.compress(LINES.encode()),
    "download": CARDS,
}


@pytest.mark.parametrize("name", SAVED)
def test_a_table_reads_the_same_in_any_format(name, read):
    pack = read(name, SAVED[name])
    assert [(card.code, card.name, card.set, card.fields, card.text) for card in pack.cards] == [
        ("01", "Crème Jar", "core", {"cost": 1}, "Gain 3 salt,\nthen rest."),
        ("02", "Old Potter", "core", {"cost": 3}, "Temper 2."),
    ]
    assert (pack.warnings, pack.records) == ((), ())


@pytest.mark.parametrize(
    ("content", "rows"),
    [
        (CARDS, None),
        ({"meta": {}, "data": {"cards": CARDS}}, "data.cards"),
        ({"data": {"core": {"cards": CARDS}}}, "data.*.cards[]"),
        ([*CARDS, {"title": "Token", "cost": 0}], "[?cost > `0`]"),
    ],
)
def test_a_large_file_gives_the_same_rows_one_at_a_time(content, rows, read, monkeypatch):
    whole = read("cards.json", content, rows=rows)
    monkeypatch.setattr(limits, "FILE_BYTES", 100)
    assert (read("cards.json", content, rows=rows), len(whole.cards)) == (whole, 2)


def test_every_other_plain_column_is_a_field_of_the_type_that_it_shows(read):
    rows = [
        {
            "name": "Jar",
            "text": "",
            "manaCost": "2",
            "Traits": "Jar. Tool.",
            "unique": "yes",
            "format": "Old",
        },
        {"name": "Urn", "text": "", "manaCost": "X", "colors": ["Red/Blue"], "serial": "007"},
        {"name": "Pot", "text": "", "manaCost": 3.0, "art": "https://kiln.example/1.png", "prices": {"a": 1}},
    ]
    pack = read("cards.json", rows)
    assert {name: [card.fields[name] for card in pack.cards] for name in pack.cards[0].fields} == {
        "mana_cost": [2, "X", 3],
        "traits": [("Jar", "Tool"), (), ()],
        "unique": [True, False, False],
        "card_format": ["Old", "", ""],
        "colors": [(), ("Red/Blue",), ()],
        "serial": ["", "007", ""],
    }
    assert "are left out: prices" in pack.warnings[0]


def test_rows_are_found_inside_a_wrapping_object(read):
    assert len(read("cards.json", {"version": 2, "data": {"cards": CARDS}}).cards) == 2


def test_a_field_is_read_from_a_column_or_a_path(read):
    rows = [{"Carte": "Jar", "name": "jar_1", "stats": {"cost": 2}, "lines": [{"en": "Tap."}, {"en": "Go."}]}]
    (card,) = read("x.json", rows, cost="stats.cost", text="lines[].en", name="Carte").cards
    assert (card.name, card.text, card.fields) == ("Jar", "Tap.\nGo.", {"original_name": "jar_1", "cost": 2})


def test_rows_of_one_name_are_all_kept(read):
    text = "name,color,text\nBowl,Red,Draw 3\nBowl,Blue,Draw 1\nBowl,Red,Draw 3\nBowl,Red,Dig in\n???,,Go on"
    assert [card.code for card in read("cards.csv", text).cards] == ["bowl", "bowl-blue", "bowl-2", "card"]


def test_a_card_with_faces_has_their_texts(read):
    faces = [{"oracle_text": "Rise."}, {"oracle_text": "Set."}]
    assert (
        read("cards.json", [{"name": "Dawn // Dusk", "card_faces": faces}]).cards[0].text
        == "Rise.\n---\nSet."
    )


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("Gain <del>2</del><ins>1</ins> ash.", "Gain 1 ash."),
        (
            "<b>Forced</b>: Fire a [[Vase]].<br/>Temper&nbsp;2 &amp; go.",
            "Forced: Fire a Vase.\nTemper\xa02 & go.",
        ),
        ("**A:** ~~Yes, **twice**.~~ No, ~ may not.", "A: No, ~ may not."),
        ("Choose:<ul><li>Heat.</li><li>Cool.</li></ul>", "Choose:\n• Heat.\n• Cool."),
        ("**Go again** with [Dog](/card/01021), *twice*.", "Go again with Dog, twice."),
        ("<link=a.b><style=Big>Strike</style></link> for <img alt='Ash'>.", "Strike for [Ash]."),
        *(
            (same, same)
            for same in ["<Rush> if X < 2 or Y > 3.", "*/** {T}: +1/+1 [credit] R&D */*", "a_b_c"]
        ),
    ],
)
def test_markup_becomes_text(cell, text):
    assert without_markup(cell) == text


def test_keywords_have_their_parameters_and_all_their_rows(read):
    text = (
        "Keyword,Definition\nTemper X,Cool it.\nCrack,Of a pot.\nCrack,Of an urn.\nWard [cost],Pay.\nGlaze,\n"
    )
    pack = read("x.csv", text)
    assert [(each.name, each.parameter, each.text) for each in pack.records] == [
        ("Temper", "X", "Cool it."),
        ("Crack", None, "Of a pot.\n\nOf an urn."),
        ("Ward", "[cost]", "Pay."),
    ]
    assert ("no text: Glaze" in pack.warnings[0], pack.sources[0].authority) == (True, "community")


def test_an_erratum_is_a_part_unless_its_table_says_otherwise(read):
    (part,) = read("x.csv", "Card,Old Text,New Text,Date\nJar,1 salt,3 salt,July 4 2025\n").records
    (whole,) = read("x.csv", "Card,Current Text\nJar,Gain 3 salt.\n", "errata").records
    assert (part.whole, part.old, part.text, part.date) == (False, "1 salt", "3 salt", "2025-07-04")
    assert whole.whole


@pytest.mark.parametrize(
    "headings", ["Text,New", "Text,Change", "Current Text,After", "Full Text,Correction"]
)
def test_the_cards_own_text_beside_an_erratum_is_not_taken_for_it(headings, read):
    (erratum,) = read("x.csv", f"Card,{headings}\nJar,Gain 1 salt.,Gain 3 salt.\n", "errata").records
    assert (erratum.text, erratum.whole) == ("Gain 3 salt.", False)


def test_half_a_workbook_is_called_a_workbook(read):
    data = workbook(Cards=CARDS)
    with pytest.raises(InputError, match="not a workbook that can be read"):
        read("x.xlsx", data[: data.index(b"xl/workbook")])


def test_a_yes_under_errata_marks_a_card_as_changed(read):
    pack = read("x.csv", "name,text,errata\nJar,Gain 1 salt.,yes\nUrn,Rest.,no\n")
    assert ([card.marked_changed for card in pack.cards], pack.records) == ([True, False], ())


@pytest.mark.parametrize(("yes", "no"), [("1", "0"), ("Y", "N"), ("x", "")])
def test_a_yes_marks_its_card_however_it_is_written_and_among_texts(read, yes, no):
    rows = f"name,text,errata\nJar,Gain 1 salt.,{yes}\nUrn,Rest.,{no}\n"
    assert [card.marked_changed for card in read("x.csv", rows).cards] == [True, False]
    pack = read("x.csv", f"{rows}Pot,Fire.,Fire twice.\n")
    assert [card.marked_changed for card in pack.cards] == [True, False, False]
    assert [record.text for record in pack.records] == ["Fire twice."]


def test_a_game_that_requires_columns_keeps_the_mark_of_an_erratum(small_rules, make_pack, tmp_path):
    small_rules.import_(make_pack("", '[cards]\nrequired = ["name"]', game="pots"))
    (tmp_path / "x.csv").write_text("name,text,artist,errata\nJar,Gain 1 salt.,Ann,yes\n")
    small_rules.import_(tmp_path / "x.csv", game="pots")
    assert small_rules.look_up("jar", "pots").results[0].card.fields == {"errata": True}


def test_a_text_under_errata_in_a_pack_marks_its_card_on_paper_too(small_rules, make_pack, tmp_path):
    pack = make_pack("", '[sources.card-list]\ntitle = "List"\nauthority = "official"', game="pots")
    (pack / "cards.csv").write_text("name,text,errata\nJar,Gain 1 salt.,Gain 2 salt.\nUrn,Rest.,\n")
    small_rules.import_(pack)
    statuses = [small_rules.errata(name, game="pots").status for name in ("jar", "urn")]
    assert statuses == ["erratum-elsewhere", "no-erratum"]
    small_rules.print_errata(tmp_path / "errata.html", game="pots")
    printed = (tmp_path / "errata.html").read_text("utf-8")
    assert ("Jar (jar)" in printed, "Urn" in printed) == (True, False)


def test_words_that_are_struck_out_in_a_workbook_go(read):
    text = CellRichText("Gain ", TextBlock(InlineFont(strike=True), "2"), TextBlock(InlineFont(b=True), "1"))
    assert read("x.xlsx", workbook(Cards=[{"name": "Jar", "text": text}])).cards[0].text == "Gain 1"


def test_rulings_keep_their_ids_whatever_their_order(read):
    rows = [
        {"card_id": "01", "question": "Twice?", "answer": "No."},
        {"card_id": "01", "text_ruling": "It is a tool.", "date": "3/4/2025"},
        {"card_id": "02", "faqs": [{"text": "It is a tool."}, {"text": "It draws."}]},
    ]
    pack = read("x.json", rows)
    assert [(each.text, each.cards) for each in pack.records] == [
        ("Question: Twice?\n\nAnswer: No.", ("01",)),
        ("It is a tool.", ("01", "02")),
        ("It draws.", ("02",)),
    ]
    assert {each.slug for each in read("x.json", rows[::-1]).records} == {each.slug for each in pack.records}
    assert 'row 2: "3/4/2025" is no date, or could be either of two' in pack.warnings[0]


def test_a_named_column_comes_before_a_usual_one(read):
    (ruling,) = read(
        "x.csv", "Code,Name,Answer,Réponse\nK-1,Jar,Yes.,Oui.\n", "rulings", text="Réponse"
    ).records
    assert (ruling.text, ruling.cards) == ("Oui.", ("Jar (K-1)",))


def test_one_date_shows_the_order_of_all(read):
    pack = read("x.csv", "card,ruling,date\nJar,Yes.,3/4/2025\nUrn,No.,7/16/2025\n")
    assert [each.date for each in pack.records] == ["2025-03-04", "2025-07-16"]


def test_numbered_rules_stand_under_each_other(read):
    pack = read("x.csv", "Number,Title,Text\n7,Firing,\n7.1,,Heat it.\n7.1a,,Slowly.\n", "rules")
    assert [(each.name, each.parent) for each in pack.records] == [
        ("7 Firing", None),
        ("7.1", "rule/7"),
        ("7.1a", "rule/7-1"),
    ]


def test_a_folder_or_a_workbook_is_one_import(read):
    keywords = [{"keyword": "Temper", "text": "Cool it."}]
    sheets = read("all.xlsx", workbook(Cards=CARDS, Words=keywords))
    assert (len(sheets.cards), len(sheets.records)) == (2, 1)
    read("more/jar.json", {"title": "Urn", "cost": 0, "text": "Go."})
    for name, content in (("plain.json", {"title": "Mug", "cost": 1}), ("cut.json", '[{"title": "Ja')):
        with pytest.raises(InputError):
            read(name, content)
    pack = read("packs.json", [{"code": "core", "name": "Core", "size": 2}], folder=True)
    assert sorted(card.name for card in pack.cards) == ["Crème Jar", "Mug", "Old Potter", "Urn"]
    assert ["cut.json" in pack.warnings[0], "packs.json" in pack.warnings[1]] == [True, True]


@pytest.mark.parametrize(
    ("name", "content", "options", "cause"),
    [
        (
            "x.csv",
            "Word,Sense\nA,B\n",
            {},
            r"(?s)are: Word; Sense.*--as cards --field name=COLUMN --field text",
        ),
        ("keywords.csv", "name,text\nCrack,Break it.\n", {}, "keywords.csv --game kiln --as keywords\n"),
        ("x.txt", "a;b;c\n1;2;3\n4;5;6\n", {}, "does not say what it is"),
        ("x.json", {"version": 3}, {}, "does not say what it is"),
        ("x.json", [1, 2], {}, "a row that is not an object"),
        ("x.json", {"sets": CARDS, "other": CARDS}, {}, "--rows: sets; other"),
        ("x.json", {"sets": CARDS}, {"rows": "cards"}, 'nothing at "cards"'),
        ("x.json", CARDS, {"rows": "[["}, "JMESPath"),
        ("x.json", CARDS, {"text": "rules"}, 'nothing at "rules", for --field text'),
        ("x.json", json.dumps(CARDS)[:-9], {}, "cut short"),
        ("x.json.gz", gzip.compress(LINES.encode())[:-9], {}, "cut short"),
        ("x.json", "[" * 9999, {}, "too deeply nested"),
        ("x.yaml", "- name: Jar\n  text: Go.\n", {}, "Convert it to JSON or CSV"),
        ("x.md", "# Cards\n\nJar: go.\n", {"kind": "cards"}, "is a document"),
    ],
)
def test_data_is_refused_with_the_cause_and_never_read_as_prose(name, content, options, cause, read):
    with pytest.raises(InputError, match=cause):
        read(name, content, **options)


def test_rulings_on_no_card_ask_for_its_column_only_if_one_is_spare(read):
    assert read("faq.csv", "Question,Answer\nMay it rest?,Yes.\n").warnings == ()
    assert "--field card=" in read("faq.csv", "Pot,Question,Answer\nJar,May it rest?,Yes.\n").warnings[0]
