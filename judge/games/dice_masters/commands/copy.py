"""`judge copy`."""

from collections.abc import Iterable, Sequence
from typing import Any

import click

from judge.cli.options import answering, complete_name, finish, open_rules
from judge.cli.terminal import Screen
from judge.games.dice_masters.copying.answer import BLANKINGS, CopyResult
from judge.games.dice_masters.copying.cards import CurrentCard
from judge.games.dice_masters.copying.guide import KINDS
from judge.games.dice_masters.copying.steps import SHOWN
from judge.text.symbols import Symbols


@click.command("copy")
@click.argument("cards", nargs=-1, metavar="[COPIER TARGET]", shell_complete=complete_name)
@click.option(
    "--kind",
    "kinds",
    multiple=True,
    type=click.Choice(KINDS, case_sensitive=False),
    help="What is copied; repeat it for two kinds. By default, what the copier's text says.",
)
@click.option("--level", type=int, default=1, metavar="N", help="The target's level. By default 1.")
@click.option("--copier-level", type=int, default=1, metavar="N", help="The copier's level. By default 1.")
@click.option(
    "--blanked",
    type=click.Choice(BLANKINGS, case_sensitive=False),
    help="The target's text is ignored from before the copy, or only after it.",
)
@answering
def copy_command(cards: tuple[str, ...], as_json: bool, game: str | None, **options: Any) -> None:
    """Work out what a die becomes when it copies another.

    COPIER and TARGET are card codes, or names in quotes. Without them, this gives the checklist.

    \b
    Examples:
      judge copy --kind stats
      judge copy 120xfc 66xfc --level 2
    """
    if len(cards) not in (0, 2):
        raise click.UsageError("Name two cards, the copier and then its target, each in quotes or by code.")
    rules = open_rules()
    copier, target = cards or (None, None)
    result = rules.copy(copier, target, game=game, **options)
    finish(result, as_json, lambda screen: _show(screen, result, rules.details.symbols(rules.game(game))))


def _show(screen: Screen, result: CopyResult, symbols: Symbols) -> None:
    if result.copier:
        _verdict(screen, result, result.copier)
    for note in result.notes:
        screen.field("Note", note, "warning")
    if result.copier:
        _copy(screen, result, result.copier, symbols)
    else:
        _checklist(screen, result)
    screen.gap()
    for wording in {ruling.source: ruling.wordings[0] for ruling in result.rulings}.values():
        screen.field("Source", f"{wording.citation} {wording.source.url or ''}")
    screen.line("`judge show` with a ruling's name gives its text.", "quiet")


def _verdict(screen: Screen, result: CopyResult, copier: CurrentCard) -> None:
    target = result.target.title if result.target else "a die without a card"
    screen.line(f"{copier.title} copies {target}", "title", hang=2)
    for kind in result.checklist.kinds:
        words = result.decided_by.get(kind.id)
        screen.field("Kind", f'{kind.title}, from the words "{words}"' if words else kind.title)
    if result.status == "open":
        screen.line("Open: the guide does not settle this copy.", "bad")
    _doubts(screen, result, "It turns on", decisive=True)
    for each in result.differences:
        screen.field("Card differs", f'{copier.card.name} says "{each.words}". {each.says}', "warning")


def _copy(screen: Screen, result: CopyResult, copier: CurrentCard, symbols: Symbols) -> None:
    """The die first, then the reasons for it, then what is open."""
    before, die, texts = result.before, result.die, {}
    if before and die:
        screen.gap()
        for label, text in SHOWN.items():
            was, now = (text.format_map(each.in_words()).strip() or "none" for each in (before, die))
            if now != was:
                screen.field(label, f"{now} (printed: {was})", "title")
            elif now != "none":
                screen.field(label, now)
        if (die.abilities, die.globals) != (before.abilities, before.globals):
            abilities = _marked(die.abilities, before.abilities)
            texts["Text of the copy:"] = abilities + _marked(die.globals, before.globals)
    label = "Current" if copier.erratum else "Printed"
    texts[f"{label} text of {copier.entry.name}:"] = copier.card.text.splitlines()
    for heading, lines in texts.items():
        screen.gap()
        screen.line(heading, "quiet")
        for line in lines or ["(No text.)"]:
            screen.line(symbols.spell(line), indent=2, hang=2)
    screen.gap()
    for number, step in enumerate(result.steps, 1):
        _cited(screen, result, f"{number:>2}. {step.text}", step.cites)
    screen.gap()
    _doubts(screen, result, "Open, though the die is the same", decisive=False)
    screen.line("`judge copy` alone lists all that the guide leaves open.", "quiet")


def _checklist(screen: Screen, result: CopyResult) -> None:
    for kind in result.checklist.kinds:
        screen.line(f"{kind.title} (--kind {kind.id}): what is copied", "title")
        for row in result.checklist.copied_first(kind):
            _cited(screen, result, f"  {row.subject}: {row.answers[kind.id]}.", [row.cites])
        screen.gap()
    screen.line("The guide leaves open (with the nearest ruling)", "title")
    for point in result.checklist.open_points:
        _cited(screen, result, f"  {point.question}", [point.nearest])


def _doubts(screen: Screen, result: CopyResult, label: str, decisive: bool) -> None:
    for doubt in (each for each in result.doubts if each.decisive == decisive):
        screen.field(label, f"{doubt.text} Nearest ruling: {_named(result, [doubt.nearest])}.", "warning")


def _cited(screen: Screen, result: CopyResult, text: str, rulings: Iterable[str]) -> None:
    screen.pieces([(text, None), (f" ({_named(result, rulings)})", "quiet")], hang=4)


def _named(result: CopyResult, rulings: Iterable[str]) -> str:
    names = {ruling.id: ruling.name for ruling in result.rulings}
    return "; ".join(names.get(ruling, ruling) for ruling in rulings)


def _marked(texts: Sequence[str], own: Sequence[str]) -> list[str]:
    """A copy's own texts come first, perhaps under its new name."""
    return [*texts[: len(own)], *(f"(copied) {text}" for text in texts[len(own) :])]
