"""`judge formats`."""

import click

from judge.cli.options import answering, finish, open_rules
from judge.cli.terminal import Screen
from judge.find.formats import FormatList
from judge.store.formats import Format
from judge.text.counting import plural


@click.command("formats")
@click.argument("name", metavar="[ID|FILE]", required=False)
@answering
def formats_command(name: str | None, as_json: bool, game: str | None) -> None:
    """List the formats, or show one with its rules and bans.

    A TOML file with a format of your own is checked and shown in the same way.

    \b
    Example:
      judge formats golden
    """
    found = open_rules().formats(name, game)
    display = _display_all if name is None else _display_one
    finish(found, as_json, lambda screen: display(screen, found))


def _display_all(screen: Screen, found: FormatList) -> None:
    width = max((len(format.id) for format in found.results), default=0) + 2
    for format in found.results:
        summary = (f": {_summary(format)}", "quiet")
        screen.pieces([(format.id.ljust(width), "title"), (format.citation, None), summary], hang=4)
        _warnings(screen, format)
    screen.gap()
    advice = "`judge formats ID` shows one. Join two with +, or write your own in a TOML file."
    screen.line(advice if found.results else "This game has no formats.", "quiet")


def _summary(format: Format) -> str:
    parts = [
        plural(len(format.bans), "card") + " banned" if format.bans else "",
        plural(len(format.excluded_sets), "set") + " out" if format.excluded_sets else "",
        "only " + plural(len(format.sets), "set") if format.sets is not None else "",
        "its own pool of cards" if format.pool else "",
        "its own team rules" if format.rules or format.rarities else "",
    ]
    return ", ".join(filter(None, parts)) or "every card"


def _display_one(screen: Screen, found: FormatList) -> None:
    (format,), (rules,) = found.results, found.rules
    screen.pieces([(format.citation, "title"), (f" ({format.id})", "quiet")])
    _warnings(screen, format)
    for sentence in filter(None, (format.about, *rules)):
        screen.line(sentence, hang=2)
    if format.extends:
        screen.field("Extends", ", ".join(format.extends))
    if source := format.source:
        screen.field("Source", f"{source.citation} ({source.authority}) {source.url or ''}")
    screen.gap()
    banned = f"Banned: {plural(len(format.bans), 'card')}"
    screen.line(banned if format.bans else "No card is banned.", "title")
    named = [ban for ban in format.bans if ban.name]
    for code, name, _ in sorted(named, key=lambda ban: str(ban.name).casefold()):
        screen.pieces([(str(name), None), (f" ({code})" if code else "", "quiet")], indent=2, hang=2)
    if codes := [str(ban.code) for ban in format.bans if not ban.name]:
        screen.field("By code, since the card list lacks them", " ".join(codes), indent=2)


def _warnings(screen: Screen, format: Format) -> None:
    for warning in format.warnings:
        screen.field("Warning", warning, "warning", indent=2)
