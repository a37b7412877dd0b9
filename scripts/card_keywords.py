"""Check that each keyword that begins a line of card text has an entry, and list the cards that carry it."""

import re
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import click
import tomli_w

import judge
from judge.api import KnowledgeBase
from judge.model import without_game

PACK = Path(__file__).parent.parent / "data" / "dice-masters"

# The card list has no bold type, so a keyword is known by being set apart from the rest of its line.
_KEYWORD = re.compile(
    r"""^[*/ ]*                                            # bursts
    ([A-Z][\w'’]*(?:(?:[ ]for[ ]|[ ]of[ ]|[ -])[A-Z][\w'’]+){0,3})
    (?:[ ](?:X|\d+(?:-\d+)?))?                             # a parameter
    [ ]*(?:\.?$|[:(–—]|-[ ]|(?<=[ ])-)""",
    re.VERBOSE | re.MULTILINE,
)


def outcome_of(rules: KnowledgeBase, keyword: str) -> str:
    """The id of its entry. A guess does not count: a new keyword may be one letter from an old one."""
    # The second reading is for a keyword whose parameter is a name.
    for name, kinds in ((keyword, ("keyword", "term")), (keyword.split()[0], ("keyword",))):
        result = rules.look_up(name)
        if result.status == "found" and not result.guess and result.results[0].kind in kinds:
            return result.results[0].id
    gaps = (PACK / "README.md").read_text("utf-8").partition("## Unsourced keywords")[2].partition("\n## ")[0]
    return "unsourced" if re.search(rf"^\|[^|]*`{keyword}`", gaps, re.MULTILINE) else "MISSING"


def write_carriers(rules: KnowledgeBase, file: Path) -> None:
    carriers = defaultdict(set)
    for entry in rules.entries("card"):
        for link in entry.links if entry.card else ():
            carriers[without_game(link.id)].add(re.sub('[™"]', "", entry.name.partition(": ")[0]))
    opening_comment = file.read_text("utf-8").partition("[carriers]")[0]
    table = {keyword: sorted(names) for keyword, names in sorted(carriers.items())}
    file.write_text(opening_comment + tomli_w.dumps({"carriers": table}), "utf-8")


@click.command()
@click.argument("card_list")
@click.option("--carriers", is_flag=True, help="Write the pack's carriers.toml too.")
def main(card_list: str, carriers: bool) -> None:
    """Print the keywords in CARD_LIST, how many lines each begins, and its entry."""
    # A new database holds the bundled packs alone, so the user's imports cannot hide a gap.
    with tempfile.TemporaryDirectory() as folder, judge.open(Path(folder, "judge.db")) as rules:
        try:
            rules.import_(card_list, kind="cards")
        except judge.JudgeError as error:
            raise click.UsageError(str(error)) from error
        if carriers:
            write_carriers(rules, PACK / "carriers.toml")
        lines = Counter(found for card in rules.entries("card") for found in _KEYWORD.findall(card.text))
        outcomes = {keyword: outcome_of(rules, keyword) for keyword in sorted(lines)}
    for keyword, outcome in outcomes.items():
        click.echo(f"{keyword:<24} {lines[keyword]:>4}  {outcome}")
    if missing := ", ".join(keyword for keyword in outcomes if outcomes[keyword] == "MISSING"):
        raise click.ClickException(f"No entry for: {missing}. Add one, or list it in the pack's README.")


if __name__ == "__main__":
    main()
