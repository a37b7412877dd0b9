"""What holds of any copy."""

import random
from dataclasses import replace

import pytest

from judge.errors import InputError
from judge.games.dice_masters.cards.text import divided
from judge.games.dice_masters.copying.guide import KINDS


@pytest.fixture
def copy(made_up):
    return made_up.copy


def cited(result):
    return {ruling.rpartition("/")[2] for step in result.steps for ruling in step.cites}


@pytest.mark.parametrize(("copier", "kind"), [("1toa", "card"), ("Echo", "abilities"), ("toa 3", "printed")])
def test_the_copiers_text_says_its_kind(copy, copier, kind):
    assert copy(copier, "3avx").kinds == (kind,)


def test_abilities_are_gained_under_the_copiers_own_name(copy):
    die = copy("Echo", "Badger").die
    assert (die.name, die.attack) == ("Echo", 1)
    assert die.abilities[1:] == ("Regenerate", "While Echo is active, your Sidekicks get +1A.")


def test_a_whole_copy_takes_the_name_and_the_face_but_no_burst(copy):
    result = copy("Mirror Moth", "Capt. Gull: Storm Petrel", level=2, copier_level=3)
    assert (result.status, result.die.fielding_cost, result.die.attack) == ("resolved", 0, 2)
    assert {"copying-swarm", "copying-level-and-spinning"} <= cited(result)
    assert copy("Mirror Moth", "Badger").die.bursts == 0


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        (["Badger", "Orc: Lesser Cook"], {}, "Give --kind"),
        (["1toa"], {}, "Name two cards"),
        (["1toa", "3avx"], {"kinds": ["hat"]}, "kinds of copying"),
        (["1toa", "3avx"], {"blanked": "never"}, "before or after"),
    ],
)
def test_what_cannot_be_worked_out_is_refused(copy, arguments, options, cause):
    with pytest.raises(InputError, match=cause):
        copy(*arguments, **options)


def test_text_blanked_before_is_not_copied_and_text_blanked_after_stays(copy):
    before, after = (copy("1toa", "3avx", blanked=when) for when in ("before", "after"))
    assert "Regenerate" not in before.die.abilities
    assert "Regenerate" in after.die.abilities
    assert "copying-blanked-card" in cited(before) & cited(after)


def test_a_card_with_an_erratum_is_copied_with_its_current_text(copy, made_up):
    result = copy("1toa", "thing grim ben")
    assert result.die.abilities[1:] == divided(made_up.errata("93avx").results[0].erratum.text, ()).abilities
    assert any("has an erratum" in note for note in result.notes)


@pytest.mark.parametrize("target", ["13skc", "Thrown Car", "a sidekick die", "NPC", "Kite"])
def test_a_sidekick_or_an_action_is_left_open_with_no_die(copy, target):
    result = copy("1toa", target)
    assert (result.status, result.die) == ("open", None)


def assert_any_pair_holds(rules):
    codes = [e.code for e in rules.entries("card") if e.card.type == "Character" and e.card.energy]
    sample = random.Random(5)
    for kind in KINDS * 15:
        blanked = sample.choice([None, "before", "after"])
        levels = {"level": sample.randint(1, 3), "copier_level": sample.randint(1, 3)}
        result = rules.copy(*sample.sample(codes, 2), kinds=(kind,), blanked=blanked, **levels)
        before, die = result.before, result.die
        for fixed in ("energy_faces", "bursts", "cost_to_buy", "energy_to_buy"):
            assert getattr(die, fixed) == getattr(before, fixed)
        if kind in ("stats", "printed"):
            assert die == replace(
                before, fielding_cost=die.fielding_cost, attack=die.attack, defense=die.defense
            )
        if blanked == "before":
            assert (len(die.abilities), len(die.globals)) == (len(before.abilities), len(before.globals))
        rulings = {ruling.id for ruling in result.rulings}
        assert all(step.cites and set(step.cites) <= rulings for step in result.steps)


def test_what_holds_of_any_pair_of_characters(made_up):
    assert_any_pair_holds(made_up)
