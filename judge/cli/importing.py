"""`judge import`."""

from typing import Any

import click

from judge.cli.options import database_option, encoding_option, json_option, open_rules, write_json
from judge.cli.terminal import Screen, showing_progress
from judge.cli.views.documents import display_outline
from judge.cli.views.reports import display_report
from judge.importing.documents.description import CONTENTS
from judge.model import AUTHORITIES


def _fields(context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    fields = {}
    for pair in given:
        ours, _, theirs = (part.strip() for part in pair.partition("="))
        if not (ours and theirs) or ours in fields:
            raise click.BadParameter(f'"{pair}": give each field once, as in --field name=Title.')
        fields[ours] = theirs
    return fields


@click.command("import")
@click.argument("places", metavar="FILE|DIR|URL...", nargs=-1, required=True)
@click.option(
    "--title", help="The title of a rulebook or FAQ. The same title with a later date is a new edition."
)
@click.option(
    "--authority", type=click.Choice(AUTHORITIES, case_sensitive=False), help="Whose the document is."
)
@click.option(
    "--game",
    metavar="GAME",
    help="The game that it is for, by default that of `judge games default`. A new name makes the game.",
)
@click.option("--date", metavar="DATE", help="The document's date, as 2024-03-01, 2024-03 or 2024.")
@click.option("--url", metavar="URL", help="Where the document is published.")
@click.option("--as", "kind", type=click.Choice(CONTENTS, case_sensitive=False), help="What the file holds.")
@click.option(
    "--field",
    "fields",
    metavar="OURS=THEIRS",
    multiple=True,
    callback=_fields,
    help="Read a table's column or JMESPath THEIRS as name, subtitle, code, set, text, erratum, card, "
    "question, date or a new field. Repeatable.",
)
@click.option("--rows", metavar="PATH", help="The JMESPath of the rows, where the JSON is not a plain list.")
@click.option(
    "--keywords",
    metavar="HEADING",
    help="The heading or rule number under which a rulebook's keywords stand.",
)
@encoding_option
@click.option("--dry-run", is_flag=True, help="Report what would change, and change nothing.")
@click.option(
    "--force",
    is_flag=True,
    help="Take a known document that differs from its checksums, or a pack that changes a held format, "
    "ban, address or forum account. The file's cards and rulings then replace later ones too.",
)
@json_option
@database_option
def import_command(places: tuple[str, ...], dry_run: bool, as_json: bool, **described: Any) -> None:
    """Take in rulebooks, FAQs, forum threads, card lists and packs.

    What `judge sources` lists, and a forum thread, is known by its content. Any other rulebook or FAQ, as
    PDF, text, Markdown or HTML, needs --title and --authority. All are taken in, or none.

    \b
    Example:
      judge import keywords.html cards.php
      judge import rules.pdf --title "Core Rules" --authority official --game tide-pool
    """
    with showing_progress(in_a_log=False) as progress:
        reports = open_rules().import_(*places, dry_run=dry_run, progress=progress, **described)
    if as_json:
        write_json({"dry_run": dry_run, "imports": [report.as_json() for report in reports]})
        return
    with Screen() as screen:
        for report in reports:
            display_report(screen, report)
            if report.document and dry_run:
                display_outline(screen, report.document)
        screen.gap()
        if dry_run:
            screen.line("This was a dry run: nothing was changed.")
        elif any(report.number for report in reports):
            screen.line("`judge undo NUMBER` takes an import back.", "quiet")
        elif any(report.kept or (report.warnings and not report.unchanged) for report in reports):
            screen.line("Nothing was changed, for the reasons above.")
        else:
            screen.line("Nothing was changed: all of it was already here.")
