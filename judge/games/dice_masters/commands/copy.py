"""`judge copy`."""

from collections.abc import Sequence
from typing import Any

import click

from judge.cli.options import answering, complete_name, finish, open_rules
from judge.cli.terminal import Screen
from judge.find.details import Details
from judge.games.dice_masters.copying.answer import BLANKINGS, CopyResult
from judge.games.dice_masters.copying.cards import CurrentCard
from judge.games.dice_masters.copying.guide import KINDS, NOT_COPIED
from judge.games.dice_masters.copying.profile import Die
from judge.games.dice_masters.copying.steps import SHOWN, in_words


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
    game = rules.game(game)
    copier, target = cards or (None, None)
    result = rules.copy(copier, target, game=game, **options)
    finish(result, as_json, lambda screen: _CopyView(screen, rules.details, game, result).whole())


class _CopyView:
    """The die first, then the reasons for it, then what is open."""

    def __init__(self, screen: Screen, details: Details, game: str, result: CopyResult) -> None:
        self.screen, self.result, self.spell = screen, result, details.symbols(game).spell
        nearest = details.entries(point.nearest for point in result.checklist.open_points)
        self.names = {ruling.id: ruling.name for ruling in (*result.rulings, *nearest)}

    def whole(self) -> None:
        if self.result.copier:
            self._heading(self.result.copier)
            self._copy(self.result.copier)
        else:
            self._checklist()
        self.screen.gap()
        for wording in {ruling.source: ruling.wordings[0] for ruling in self.result.rulings}.values():
            self.screen.field("Source", f"{wording.citation} {wording.source.url or ''}")
        self.screen.line("`judge show` with a ruling's name gives its text.", "quiet")

    def _heading(self, copier: CurrentCard) -> None:
        screen, result = self.screen, self.result
        target = _titled(result.target) if result.target else "a die without a card"
        screen.line(f"{_titled(copier)} copies {target}", "title", hang=2)
        for kind in result.checklist.kinds:
            words = result.decided_by.get(kind.id)
            screen.field("Kind", f'{kind.title}, from the words "{words}"' if words else kind.title)
        if result.status == "open":
            screen.line("Open: the guide does not settle this copy.", "bad")
        self._doubts("It turns on", decisive=True)
        for each in result.differences:
            screen.field("Card differs", f'{copier.card.name} says "{each.words}". {each.says}', "warning")
        for note in result.notes:
            screen.field("Note", note, "warning")

    def _copy(self, copier: CurrentCard) -> None:
        before, die = self.result.before, self.result.die
        if before and die:
            self._side_by_side(before, die)
            if (die.abilities, die.globals) != (before.abilities, before.globals):
                texts = [*_marked(die.abilities, before.abilities), *_marked(die.globals, before.globals)]
                self._texts("Text of the copy:", texts)
        label = "Current" if copier.erratum else "Printed"
        self._texts(f"{label} text of {copier.entry.name}:", copier.card.text.splitlines())
        for number, step in enumerate(self.result.steps, 1):
            self._cited(f"{number:>2}. {step.text}", step.cites, hang=4)
        self.screen.gap()
        self._doubts("Open, though the die is the same", decisive=False)
        self.screen.line("`judge copy` alone lists all that the guide leaves open.", "quiet")

    def _side_by_side(self, before: Die, after: Die) -> None:
        rows = [("", "As printed", "As a copy")]
        for label, text in SHOWN.items():
            was, now = (text.format_map(in_words(die)).strip() for die in (before, after))
            rows += [(label, was or "none", now or "none")] if was or now else []
        widths = [max(len(row[column]) for row in rows) + 2 for column in range(3)]
        narrow = self.screen.width is not None and sum(widths) > self.screen.width
        self.screen.gap()
        for label, was, now in rows[narrow:]:
            if narrow:
                self.screen.field(label, now if now == was else f"{now} (printed: {was})")
            else:
                cells = (label.ljust(widths[0]), "quiet"), (was.ljust(widths[1]), None)
                self.screen.pieces([*cells, (now, None if now == was else "title")])

    def _texts(self, heading: str, texts: Sequence[str]) -> None:
        self.screen.gap()
        self.screen.line(heading, "quiet")
        for text in texts or ["(No text.)"]:
            self.screen.line(self.spell(text), indent=2, hang=2)
        self.screen.gap()

    def _checklist(self) -> None:
        kinds, rows, open_points = self.result.checklist
        for note in self.result.notes:
            self.screen.field("Note", note, "warning")
        for kind in kinds:
            self.screen.line(f"{kind.title} (--kind {kind.id}): what is copied", "title")
            for row in sorted(rows, key=lambda row: row.answers[kind.id].startswith(NOT_COPIED)):
                self._cited(f"{row.subject}: {row.answers[kind.id]}.", [row.cites], indent=2)
            self.screen.gap()
        self.screen.line("The guide leaves open (with the nearest ruling)", "title")
        for point in open_points:
            self._cited(point.question, [point.nearest], indent=2)

    def _doubts(self, label: str, decisive: bool) -> None:
        for doubt in self.result.doubts:
            if doubt.decisive == decisive:
                nearest = self.names.get(doubt.nearest, doubt.nearest)
                self.screen.field(label, f"{doubt.text} Nearest ruling: {nearest}.", "warning")

    def _cited(self, text: str, rulings: Sequence[str], indent: int = 0, hang: int = 2) -> None:
        names = "; ".join(self.names.get(ruling, ruling) for ruling in rulings)
        self.screen.pieces([(text, None), (f" ({names})", "quiet")], indent=indent, hang=hang)


def _marked(texts: Sequence[str], own: Sequence[str]) -> list[str]:
    """A copy's own texts come first, perhaps under its new name."""
    return [*texts[: len(own)], *(f"(copied) {text}" for text in texts[len(own) :])]


def _titled(card: CurrentCard) -> str:
    return f"{card.entry.name} ({card.card.code})"
