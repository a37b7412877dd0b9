"""`judge roll`."""

import click

from judge.cli.options import answering, finish, open_rules
from judge.cli.terminal import Screen
from judge.cli.views.entries import EntryView


# Unknown options pass as the number, so that `-5` is refused as a roll and not as an option.
@click.command("roll", context_settings={"ignore_unknown_options": True})
@click.argument("number", required=False)
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same roll.")
@click.option("--rules", "with_rules", is_flag=True, help="Show the rules for rolling too.")
@answering
def roll_command(
    number: str | None, seed: int | None, with_rules: bool, as_json: bool, game: str | None
) -> None:
    """Roll Shadow Dice, or look up the effect of a roll.

    Shadow Dice is a fan variant of Yu-Gi-Oh!, not of Dice Masters. NUMBER is 1 to 100; 00 is 100.

    \b
    Examples:
      judge roll
      judge roll 37
    """
    if number is not None and seed is not None:
        raise click.UsageError("Give a number to look up, or --seed to roll, but not both.")
    rules = open_rules()
    result = rules.roll(number, seed, game)

    def display(screen: Screen) -> None:
        view, roll = EntryView(screen, rules.details), result.roll
        dice = f"{roll.tens} on the tens die and {roll.ones} on the ones die"
        screen.line(f"Rolled {dice}: {roll.number}." if result.rolled else f"{roll.number} is {dice}.")
        view.brief(result.effect)
        view.house_rulings(result.effect)
        for entry in result.rules:
            if with_rules:
                view.brief(entry)
            else:
                screen.field("Rules", f"`judge show {entry.id}`, or add --rules.")

    finish(result, as_json, display)
