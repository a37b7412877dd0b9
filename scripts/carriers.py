"""Write data/dice-masters/carriers.toml from a card list: `python scripts/carriers.py cards.php`."""

import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import tomli_w

import judge

TARGET = Path(__file__).parent.parent / "data" / "dice-masters" / "carriers.toml"


def main(card_list: str) -> None:
    carriers: dict[str, set[str]] = defaultdict(set)
    with tempfile.TemporaryDirectory() as folder, judge.open(Path(folder, "judge.db")) as rules:
        rules.import_(card_list)
        for entry in rules.entries("card"):
            name = entry.name.partition(": ")[0].replace("™", "").replace('"', "")
            for link in entry.links if entry.card else ():
                carriers[link.id.partition("/")[2]].add(name)
    opening_comment = TARGET.read_text("utf-8").partition("[carriers]")[0]
    table = {keyword: sorted(names) for keyword, names in sorted(carriers.items())}
    TARGET.write_text(opening_comment + tomli_w.dumps({"carriers": table}), "utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
