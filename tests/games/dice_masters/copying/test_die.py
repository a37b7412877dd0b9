"""The copying guide on made-up cards."""

from dataclasses import replace

import pytest

from judge.card import Card, Face
from judge.errors import InputError
from judge.games.dice_masters.copying.answer import CopyQuestion, copied
from judge.games.dice_masters.copying.cards import profile_of
from judge.games.dice_masters.copying.guide import Guide
from judge.text.names import fold


def character(cost, energy, affiliation, rarity, alignment, can_equip, *faces):
    return {
        "type": "Character",
        "cost": cost,
        "energy": (energy,),
        "affiliations": (affiliation,),
        "rarity": rarity,
        "max_dice": 4,
        "alignment": alignment,
        "can_equip": can_equip,
        "flip": False,
        "faces": faces,
    }


ECHO = Card(
    *("1tst", "TST", 1, "Echo", "Second Voice"),
    fields=character(
        3, "Mask", "Choir", "Common", "", False, Face(0, 1, 1, 1), Face(1, 2, 2), Face(1, 2, 3, 2)
    ),
    text="Echo hums at dawn.\nGlobal: Pay [M]. Wake Echo.",
)
BADGER = Card(
    *("2tst", "TST", 2, "Iron Badger™", "Deep Digger"),
    fields=character(
        6, "Fist", "Miners", "Rare", "Good", True, Face(1, 4, 3), Face(2, 5, 6, 1), Face(3, 8, 7)
    ),
    text="When fielded, Iron Badger digs.\n* Iron Badger™'s tunnel is deeper.\nGlobal: Pay [F]. Dig a hole.",
)


@pytest.fixture
def guide(bundled):
    return Guide(bundled.database, "dice-masters")


@pytest.fixture
def copying(guide):
    def copying(*kinds, copier=ECHO, target=BADGER, text=None, known=(), **options):
        guide.known_names = set(map(fold, known))
        cards = (copier, target if text is None else replace(target, text=text))
        profiles = (profile_of(card, guide) for card in cards)
        return copied(guide.checklist, *profiles, CopyQuestion((), kinds, **options))

    return copying


def test_stats_are_fielding_cost_attack_and_defense_of_the_targets_face(copying):
    die = copying("stats", level=2, copier_level=3).die
    assert die == replace(copying(copier_level=3).die, fielding_cost=2, attack=5, defense=6)


def test_printed_a_and_d_leave_the_fielding_cost(copying):
    assert copying("printed", level=3).die == replace(copying().die, attack=8, defense=7)


def test_abilities_are_added_under_the_copiers_name_without_globals(copying):
    abilities = ("Echo hums at dawn.", "When fielded, Echo digs.", "* Echo's tunnel is deeper.")
    assert copying("abilities").die == replace(copying().die, abilities=abilities)


def test_a_whole_card_renames_the_copiers_own_text_and_brings_globals(copying):
    die = copying("card", level=2).die
    assert (die.name, die.subtitle, die.affiliations) == ("Iron Badger™", "Deep Digger", ("Miners",))
    assert (die.alignment, die.can_equip, die.bursts) == ("Good", True, 1)
    assert die.abilities[:2] == ("Iron Badger hums at dawn.", "When fielded, Iron Badger digs.")
    assert die.globals == ("Global: Pay [M]. Wake Iron Badger.", "Global: Pay [F]. Dig a hole.")


def test_a_whole_card_is_still_bought_at_its_own_cost(copying):
    die = copying("card").die
    assert (die.purchase_cost, die.energy) == (6, ("Fist",))
    assert (die.cost_to_buy, die.energy_to_buy, die.energy_faces) == (3, ("Mask",), ("Mask",))


def test_blanking_matters_only_before_the_copy(copying):
    before = copying("card", blanked="before").die
    assert (before.attack, len(before.abilities), len(before.globals)) == (4, 1, 1)
    assert copying("card", blanked="after").die == copying("card").die


@pytest.mark.parametrize("levels", [{"level": 4}, {"level": 0}, {"copier_level": -1}])
def test_a_level_that_a_die_lacks_is_refused(copying, levels):
    with pytest.raises(InputError, match="from 1 to 3"):
        copying("abilities", **levels)


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("Moss", "Moss' roots and Moss’s leaves grow.", "Echo's roots and Echo’s leaves grow."),
        ("Newt", "Two Newts meet a Newton and a newt.", "Two Echos meet a Newton and a newt."),
        ("Newt", "Newt greets King Newt and [NEWT] dice.", "Echo greets King Newt and [NEWT] dice."),
        ("The Heron", "The Heron naps beside Heron.", "Echo naps beside Echo."),
        ("Heron (F)", "Heron naps.", "Echo naps."),
        ("Newt-23", "Newt-23 naps. If so, Newt-23 wakes.", "Echo naps. If so, Echo wakes."),
        ("Z.A.P.", "Z.A.P.'s nap ends.", "Echo's nap ends."),
        ("Heron (F)", "Heron (F) naps.", "Echo naps."),
        ("Mister Moth", "Mr. Moth naps.", "Echo naps."),
        ("Sky-Otter", "Sky Otter naps.", "Echo naps."),
        ("Big Al Otter", '"Big Al" Otter naps.', "Echo naps."),
        ("Salamander", "Salamandre naps.", "Echo naps."),
        ("Orla the Bold", "When Orla attacks, cheer Orla.", "When Echo attacks, cheer Echo."),
        ("Orla the Bold", "You may give Orla +1D.", "You may give Echo +1D."),
        ("Moon Wyvern", "When a Wyvern attacks, Moon Wyvern naps.", "When a Wyvern attacks, Echo naps."),
    ],
)
def test_a_card_is_renamed_however_its_text_calls_it(copying, name, text, expected):
    copy = copying("abilities", target=replace(BADGER, name=name), text=text, known={"King Newt", name})
    assert copy.die.abilities[-1] == expected


def test_a_part_of_the_name_that_may_mean_something_else_is_pointed_out(copying):
    [note] = copying("abilities", text="Feed each Badger token.").notes
    assert note.startswith('"Badger" in the text')


def test_a_copier_that_needs_a_burst_says_when_its_face_has_none(copying):
    copier = replace(ECHO, text="* Echo copies a rival's stats.")
    assert not copying("stats", copier=copier).notes
    assert "level 2 face lacks" in copying("stats", copier=copier, copier_level=2).notes[0]


def test_a_global_runs_on_to_the_next_global_burst_or_side(guide):
    text = guide.divided(
        "Pick:\n• Nap.\nYawn. Global: Pay [1].\nThen dig.\n* Snore. (E)\nGlobal Pay [2].\n---\nWake."
    )
    assert text.abilities == ("Pick:\n• Nap.", "Yawn.", "* Snore.", "Wake.")
    assert text.globals == ("Global: Pay [1].\nThen dig.", "Global Pay [2].")


def test_text_that_forbids_copying_is_not_copied(copying):
    one = copying("abilities", text="Dig.\nIt is a Mole, which cannot be swapped or copied.")
    assert one.die.abilities[1:] == ("Dig.",)
    every = copying("abilities", text="Dig.\nPrevent anything that would copy this text.")
    assert every.die == copying().die


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("Echo copies a rival's stats.", ["stats"]),
        ("Echo copies a rival's printed A and D and its abilities.", ["printed", "abilities"]),
        ("Echo becomes a copy of a rival. (The copy takes its stats.)", ["card"]),
        ("Other copies of Echo lose their abilities.", []),
        ("Echo may copy a song. Its stats rise.", []),
        ("Echo may copy the A and D of a rival.", []),
    ],
)
def test_the_kind_is_read_from_the_copiers_words(guide, text, kinds):
    readings = guide.kinds(text)
    assert list(readings) == kinds
    assert all(said in text for said in readings.values())


def test_steps_say_what_holds_for_later_dice_only(copying):
    steps = {step.text: step.cites for step in copying("card", level=3).steps}
    later = [cites for text, cites in steps.items() if "later Echo dice" in text]
    assert later == [("dice-masters/ruling/copying-stats",), ("dice-masters/ruling/copying-abilities",)]


@pytest.mark.parametrize(
    ("kinds", "options", "expected"),
    [
        (["card"], {}, {}),
        (["card"], {"target": replace(BADGER, fields=BADGER.fields | {"flip": True})}, {"flip": True}),
        (["stats"], {"target": replace(BADGER, fields=BADGER.fields | {"flip": True})}, {}),
        (["abilities"], {"text": "It copies a rival's stats."}, {"copier-copied": True}),
        (["stats"], {"text": "It copies a rival's stats."}, {"copier-copied": False}),
        (["abilities"], {"text": "Fabricate 2-3"}, {"purchase-abilities": True}),
        (["abilities"], {"text": "Fabricate 2-3", "blanked": "before"}, {}),
        (
            ["abilities"],
            {"text": "Iron Badger costs less to purchase at night."},
            {"purchase-abilities": True},
        ),
        (["abilities"], {"text": "While Iron Badger is active, Moles cost less to purchase."}, {}),
        (["card"], {"text": "Global: Once per turn, dig."}, {"limited-global": False}),
        (["abilities"], {"text": "Global: Once per turn, dig."}, {}),
        (["card"], {"text": "Prevent anything that would copy this text."}, {"protected": True}),
        (["card"], {"text": "Its claws cannot be ignored.", "blanked": "before"}, {"unblankable": True}),
        (["stats"], {"level": 2}, {"level": False}),
        (
            ["card"],
            {"copier": replace(ECHO, text="It copies that card except its art.")},
            {"own-terms": True},
        ),
        (["stats"], {"copier": replace(ECHO, text="It mirrors level for level.")}, {}),
    ],
)
def test_an_open_point_decides_only_when_the_die_turns_on_it(copying, kinds, options, expected):
    doubts = copying(*kinds, **options).doubts
    assert {doubt.id: doubt.decisive for doubt in doubts} == expected


def test_the_checklist_cites_entries_that_exist(bundled, guide):
    cited = {*guide.checklist.cited(), *(kind.cites for kind in guide.checklist.kinds)}
    assert {entry.id for entry in bundled.database.entries(cited)} == cited


def test_an_incomplete_copying_table_is_refused(small_rules, make_pack):
    small_rules.import_(
        make_pack("## Mirror\n- kind: term\n\nA mirror.\n", '[copying.checklist.art]\nsubject = "Art"\n')
    )
    with pytest.raises(InputError, match="incomplete"):
        Guide(small_rules.database, "dice-masters")


def test_another_game_may_bring_a_checklist_alone_but_not_half_of_the_words(small_rules, make_pack, tmp_path):
    table = """[copying]
    kinds.stats = { title = "Stats", cites = "term/mirror" }
    checklist.heat = { subject = "Heat", cites = "term/mirror" }
    open.art = { question = "Whether art is copied.", nearest = "term/mirror" }
    """
    small_rules.import_(make_pack("## Mirror\n- kind: term\n\nA mirror.\n", table, game="kiln"))
    (tmp_path / "cards.csv").write_text("code,name,text\n1,Ash Rake,Rake.\n2,Dusk Urn,Keep.\n")
    small_rules.import_(tmp_path / "cards.csv", game="kiln")
    assert small_rules.copy("Ash Rake", "Dusk Urn", game="kiln").kinds == ("stats",)
    small_rules.render(tmp_path / "site", "kiln")
    assert [file.name for file in (tmp_path / "site/kiln").glob("copy*")] == ["copying-checklist.html"]
    small_rules.import_(make_pack("", '[copying.words]\ndrawn = ["Swarm"]\n', game="kiln"))
    with pytest.raises(InputError, match='incomplete: it lacks "cardless"'):
        small_rules.copy("Ash Rake", "Dusk Urn", game="kiln")
    with pytest.raises(InputError, match='incomplete: it lacks "words"'):
        small_rules.render(tmp_path / "site", "kiln")
