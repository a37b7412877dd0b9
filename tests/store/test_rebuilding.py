"""A write remakes only what it changed, and leaves the tables as a build from nothing would."""

import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import judge
from judge.store import connecting, layers, schema

CARD_FIELDS = '[cards.fields]\ncost = { type = "number" }\n'
HEADER = "code,set,number,name,subtitle,cost,text\n"
LISTS = {
    "gulls": "1sea,Sea,1,Gull,Old Salt,2,Veil. Dive twice.\n2sea,Sea,2,Gull,Deep Dive,3,See rule 1.1.\n",
    "reprints": "1bay,Bay,1,Gull,Old Salt,2,Veil.\n"
    "3bay,Bay,3,Gull,Old Salt,2,Veil. Dive.\n2bay,Bay,2,Crab,,1,Dive.\n",
    "corrected": "1sea,Sea,1,Gull,Old Tar,4,Dive.\n",
}
PACKS = {
    "keyword": ("## Dive\n- kind: keyword\n\nGo under.", ""),
    "term": ("## Old\n- kind: term\n\nPast its best. Größe.", ""),
    "erratum": ("## Gull: Old Salt\n- kind: erratum\n- code: 1sea\n\nDive once.", ""),
    "ruling": ("## Gulls\n- kind: ruling\n- card: Gull\n- card: Tern: Veil Maker\n\nThey Dive.", ""),
    "card": ("## Tern\n- kind: card\n\nVeil.", ""),
    "card note": ("## Gull: Old Salt\n- kind: card\n- slug: 1sea\n- note: Misprinted.\n\nVeil.", ""),
    "overturning": ("## No gulls\n- kind: ruling\n- supersedes: card/1sea\n\nGulls sink.", ""),
    "rule": (
        "## Play\n- kind: section\n\nGo.\n\n## 1.1\n- kind: rule\n- number: 1.1\n- parent: Play\n\nRoll.",
        "",
    ),
    "format": (
        "## Crab\n- kind: term\n\nSideways.",
        '[formats.bay]\ntitle = "Bay"\nban = ["Gull: Old Salt"]\n',
    ),
    "nickname": ("## Salt\n- kind: term\n\nWhite.", '[nicknames]\nsalty = "Gull: Old Salt"\n'),
    "symbols": ("## Fin\n- kind: term\n\nA [F].", '[symbols]\nFin = ["F"]\n[sets.Sea]\nname = "Open Sea"\n'),
}
GAMES = ("dice-masters", "tides", "dunes")

games, titles = st.sampled_from((*GAMES, "dice-masters")), st.sampled_from(("Late", "Dive"))
writes = st.one_of(
    st.tuples(st.just("cards"), st.sampled_from(list(LISTS)), games),
    st.tuples(st.just("pack"), st.sampled_from(list(PACKS)), games),
    st.tuples(st.just("add"), titles, games, st.sampled_from(((), ("1sea",), ("veil",), ("dive",)))),
    st.tuples(st.sampled_from(("edit", "remove")), titles, games),
    st.tuples(st.sampled_from(("undo", "redo")), st.sampled_from((None, 1, 2, 3))),
)


@pytest.fixture
def write(small_release, make_pack):
    """Makes one of `writes`."""

    def write(rules, action, what, game=None, about=()):
        if action == "pack":
            entries, tables = PACKS[what]
            name = f"{game}-{what}"
            rules.import_(make_pack(entries, tables + CARD_FIELDS, game, authority="official", name=name))
        elif action == "cards":
            source = '[sources.card-list]\ntitle = "Cards"\ndate = "2021"\nauthority = "community"\n'
            folder = make_pack(
                "## Shell\n- kind: term\n\nHard.", source + CARD_FIELDS, game, name=f"{game}-{what}"
            )
            (folder / "cards.csv").write_text(HEADER + LISTS[what])
            rules.import_(folder)
        elif action == "add":
            rules.add_ruling(what, "Veil holds.", about, game=game)
        elif action == "edit":
            rules.edit_ruling(what, text="Dive instead.", game=game)
        elif action == "remove":
            rules.remove_ruling(what, game)
        else:
            getattr(rules, action)(what)

    return write


def tables(path):
    """Every derived row, and every word of each search index with where it stands."""
    with closing(sqlite3.connect(path)) as file:
        assert file.execute("PRAGMA foreign_key_check").fetchall() == []
        names = [*schema.DERIVED, "current_text"]
        for (index,) in file.execute(
            "SELECT name FROM sqlite_master WHERE sql LIKE '%USING fts5%'"
        ).fetchall():
            file.execute(
                f'CREATE VIRTUAL TABLE temp."{index} words" USING fts5vocab(main, "{index}", instance)'
            )
            names += [index, f"{index} words"]
        return {name: sorted(file.execute(f'SELECT * FROM "{name}"'), key=repr) for name in names}


def built_from_nothing(path):
    copy = shutil.copy(path, f"{path}.fresh")
    with closing(sqlite3.connect(copy)) as file, file:
        file.execute("DELETE FROM meta")
    judge.open(copy).close()
    return tables(copy)


SEQUENCES = [
    [("cards", "gulls", GAMES[0]), *(("pack", name, GAMES[0]) for name in PACKS), *[("undo", None)] * 11],
    [("cards", "gulls", "tides"), ("cards", "gulls", "dunes"), ("undo", 1), ("redo", 1)],
    [
        *(("cards", name, GAMES[0]) for name in LISTS),
        *(("pack", name, GAMES[0]) for name in ("erratum", "ruling", "format")),
        ("add", "Late", GAMES[0], ("1bay",)),
        ("undo", 2),
        ("remove", "Late", GAMES[0]),
    ],
]


def assert_as_from_nothing(write, steps, may_fail=()):
    with tempfile.TemporaryDirectory() as folder, judge.open(Path(folder, "judge.db")) as rules:
        for step in steps:
            with suppress(*may_fail):
                write(rules, *step)
            assert tables(rules.database.path) == built_from_nothing(rules.database.path), step


@pytest.mark.parametrize("steps", SEQUENCES)
def test_each_kind_of_write_leaves_the_tables_of_a_build_from_nothing(write, steps):
    assert_as_from_nothing(write, steps)


@pytest.mark.parametrize("examples", [8, pytest.param(60, marks=pytest.mark.sweep)])
def test_any_writes_leave_the_tables_of_a_build_from_nothing(write, examples):
    @settings(max_examples=examples)
    @given(st.lists(writes, min_size=3, max_size=8))
    def check(steps):
        assert_as_from_nothing(write, steps, [judge.InputError])

    check()


def test_a_ruling_reads_no_card_and_no_other_game(write):
    with judge.open() as rules:
        write(rules, "cards", "gulls", "dice-masters")
        write(rules, "cards", "gulls", "tides")
        with closing(sqlite3.connect(rules.database.path)) as file, file:
            file.execute("UPDATE layers SET cards = 'unreadable', pack = iif(game = 'tides', '', pack)")
            file.execute("UPDATE cards SET subtitle = 'untouched'")
        write(rules, "add", "Late", "dice-masters", ["1sea"])
        card = rules.look_up("1sea").results[0]
    assert ([link.name for link in card.backlinks], card.card.subtitle) == (["Late"], "untouched")


def test_a_new_keyword_is_linked_from_the_cards_already_held(write):
    with judge.open() as rules:
        write(rules, "cards", "gulls", "dice-masters")
        write(rules, "pack", "keyword", "dice-masters")
        assert [link.name for link in rules.look_up("1sea").results[0].keywords] == ["Veil", "Dive"]


def test_the_tables_that_a_look_up_expects_are_those_that_are_made():
    assert set(connecting.TABLES) == {*schema.DERIVED, "layers", "preferences", "wordings_fts"}


def test_each_bundled_game_is_in_the_folder_of_its_id():
    assert [layer.pack.game for layer in layers.bundled_layers()] == layers.bundled_games()
