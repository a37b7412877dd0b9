"""What `judge import` says of a rulebook: what it was read as, what was left out, and its outline."""

from math import floor, inf

from judge.cli.terminal import Screen
from judge.importing.reports import Comparison
from judge.packs.summary import Summary, page_ranges
from judge.text.counting import plural

# Deeper headings are shown only while the outline stays within this many rows.
_OUTLINE_ROWS = 200


def display_summary(screen: Screen, summary: Summary) -> None:
    pages = f", from {plural(summary.pages, 'page')}" if summary.pages else ""
    screen.field("Read as", summary.contents + pages, indent=2)
    screen.field("Taken", f"{floor(summary.share_taken * 1000) / 10:g}% of the text", indent=2)
    for rest in summary.left_out:
        share = rest.characters / summary.characters
        size = f"{share:.1%}" if share >= 0.001 else "under 0.1%"
        pages = f"; {page_ranges(rest.pages)}" if rest.pages else ""
        screen.field("Left out", f"{rest.what} ({size}{pages})", indent=2)


def display_editions_compared(screen: Screen, edition: Comparison) -> None:
    older, newer = (source.date or "the undated copy" for source in (edition.older, edition.newer))
    span = "Against the copy imported before" if older == newer else f"From {older} to {newer}"
    kept = f" ({edition.in_force.date} stays in force)" if edition.in_force != edition.newer else ""
    screen.line(f"{span}{kept}:", indent=2)


def display_outline(screen: Screen, summary: Summary) -> None:
    # The depth of the first row that would be one too many.
    depths = sorted(heading.depth for heading in summary.outline)
    too_deep = max(depths[_OUTLINE_ROWS], 1) if depths[_OUTLINE_ROWS:] else inf
    shown = [heading for heading in summary.outline if heading.depth < too_deep]
    if not shown:
        return
    screen.gap()
    screen.line("Outline", "title", indent=2)
    for heading in shown:
        facts = [f"page {heading.page}"] if heading.page else []
        facts += [f"{heading.entries:,} entries"] if heading.entries > 1 else []
        detail = f" ({', '.join(facts)})" if facts else ""
        screen.pieces([(heading.name, None), (detail, "quiet")], indent=4 + 2 * heading.depth)
    if hidden := len(summary.outline) - len(shown):
        screen.line(f"{plural(hidden, 'deeper heading')}; --json has them all.", "quiet", indent=4)
