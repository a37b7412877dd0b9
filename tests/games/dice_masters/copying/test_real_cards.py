"""The guide's own examples, and the wording of real copiers."""

import pytest

from judge.errors import InputError
from judge.games.dice_masters.copying.cards import current_card
from judge.games.dice_masters.copying.guide import Guide
from tests.games.dice_masters.copying.test_answer import assert_any_pair_holds, cited

DOPPELGANGER = "Doppelganger – Lesser Monstrosity"


@pytest.fixture
def copy(loaded):
    return loaded.copy


def test_mimic_gains_professor_xs_text_under_his_own_name(copy):
    result = copy("Mimic: Calvin Rankin", "Professor X: Noble Intentions")
    assert (result.status, result.kinds) == ("resolved", ("printed", "abilities"))
    assert result.die.abilities == (
        result.copier.card.text,
        result.target.card.text.replace("Professor X", "Mimic"),
    )
    assert (result.die.name, result.die.fielding_cost, result.die.attack, result.die.defense) == (
        "Mimic",
        0,
        1,
        5,
    )


def test_doppelganger_at_level_3_takes_wolverines_level_2_face(copy):
    result = copy(DOPPELGANGER, "Wolverine – Formerly Weapon Ten", level=2, copier_level=3)
    assert (result.status, result.die.fielding_cost, result.die.attack, result.die.defense) == (
        "resolved",
        2,
        6,
        3,
    )
    assert result.die.bursts == 0
    assert "copying-level-and-spinning" in cited(result)


def test_doppelganger_dice_count_as_kobolds_for_swarm(copy):
    result = copy(DOPPELGANGER, "Kobold – Greater Humanoid")
    assert (result.status, result.die.name) == ("resolved", "Kobold")
    assert any(ability.startswith("Swarm") for ability in result.die.abilities)
    assert "copying-swarm" in cited(result)


def test_morph_takes_white_tigers_printed_face_and_ability_but_no_overcrush(copy):
    result = copy("Morph – Kevin Sydney", "White Tiger – Mystical Amulet", level=3, copier_level=2)
    assert (result.status, result.die.attack, result.die.defense, result.die.bursts) == ("resolved", 4, 5, 1)
    assert result.die.abilities[1:] == (result.target.card.text.split("\n")[0],)
    assert "copying-bonuses" in cited(result)


def test_a_copy_of_firefly_is_a_bolt_character_with_mask_faces(copy):
    die = copy(DOPPELGANGER, "Firefly – Ted Carson").die
    assert (die.energy, die.energy_faces, die.energy_to_buy) == (("Bolt",), ("Mask",), ("Mask",))


@pytest.fixture
def kinds_of(loaded):
    """What `copy` reads from a copier's text, without the cost of a whole copy."""
    guide = Guide(loaded.database, "dice-masters")

    def kinds_of(code):
        return tuple(guide.kinds(guide.divided(current_card(guide, code).card.text).ability_text))

    return kinds_of


def test_real_copiers_say_their_kind(kinds_of):
    for kinds, copiers in [
        (("stats",), "57avx 114avx 8dxm"),
        (("printed",), "21xfc 61xfc"),
        (("abilities",), "70skc"),
        (("stats", "abilities"), "50avx 121avx"),
        (("card",), "24toa 64toa 129toa 82avx 58wf 131cw 98xfc 7dxm"),
    ]:
        assert set(map(kinds_of, copiers.split())) == {kinds}


def test_text_that_does_not_decide_the_kind_asks_for_it(copy, kinds_of):
    assert not any(map(kinds_of, ["18ai", "12dxm", "13thor", "127skc", "122gotg", "48gaf", "1avx"]))
    with pytest.raises(InputError, match="Give --kind"):
        copy("4def", "1avx")


def test_an_erratum_that_is_not_recorded_is_warned_of(copy):
    assert any("not recorded here" in note for note in copy("70skc", "122gaf").notes)


def test_different_cards_of_one_name_and_subtitle_need_a_code(copy):
    with pytest.raises(InputError, match=r"(?s)60bff.*52toa"):
        copy("24toa", "Zombie: Lesser Undead")


@pytest.mark.sweep
def test_what_holds_of_any_pair_of_real_characters(loaded):
    assert_any_pair_holds(loaded)
