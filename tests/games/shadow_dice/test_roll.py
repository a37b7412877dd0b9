"""Two ten-sided dice and their hundred effects."""

import pytest

from judge.errors import InputError


def test_the_hundred_pairs_of_digits_give_the_hundred_effects(bundled):
    effects = [bundled.roll(f"{tens}{ones}").effect.id for tens in range(10) for ones in range(10)]
    assert sorted(effects) == sorted(entry.id for entry in bundled.entries("effect", "shadow-dice"))


@pytest.mark.parametrize(
    ("typed", "dice"), [("37", (3, 7)), ("7", (0, 7)), (" 07 ", (0, 7)), ("00", (0, 0)), ("100", (0, 0))]
)
def test_a_number_is_read_as_its_dice_with_the_tens_first(bundled, typed, dice):
    result = bundled.roll(typed)
    assert (result.roll, result.effect.name) == (dice, str(int(typed) or 100))


def test_what_no_roll_gives_is_refused(bundled):
    for typed in ("0", "101", "000", "-5", "3.5", "", "ten", "²", "9" * 5000):
        with pytest.raises(InputError, match="from 1 to 100"):
            bundled.roll(typed)


def test_a_seed_repeats_a_roll_and_each_die_shows_every_face(bundled):
    assert bundled.roll(seed=0) == bundled.roll(seed=0)
    tens, ones = zip(*(bundled.roll(seed=seed).roll for seed in range(100)), strict=True)
    assert set(tens) == set(ones) == set(range(10))
