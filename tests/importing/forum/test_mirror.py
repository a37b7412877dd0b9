"""The bundled game's documents on a forum, and `judge update` with its addresses on a server of our own."""

from pathlib import Path

import tomli_w

from judge import games
from judge.importing.inputs import ReadOptions, read_data
from judge.importing.updating import download_address
from tests.importing.forum.made_up import TEAM, Said, Topic, answered, prosilver


def test_a_pack_points_the_bundled_game_elsewhere(rules, site, documents, tmp_path):
    """The thread with the errata has no address of its own, and comes in with the forum."""
    text = {path.stem: path.read_text(encoding="utf-8") for path in documents.glob("*.txt")}
    cards = Path(__file__).parents[2] / "made_up" / "cards.csv"
    served = {"keyword-page": text["keywords-and-glossary"], "copying-guide": text["copying-guide"]}
    served["card-list"] = cards.read_text(encoding="utf-8")
    pack = {"game": {"id": "dice-masters", "forum": f"{site.url}/bb/viewforum.php?f=10"}, "sources": {}}
    for key, source in rules.database.setting("dice-masters", "sources").items():
        if download_address(source):
            page = "/keyword-page" if key == "glossary" else f"/{key}"
            site.files[page] = served[page[1:]]
            pack["sources"][key] = source | {"download": site.url + page}
    (tmp_path / "pack.toml").write_text(tomli_w.dumps(pack), encoding="utf-8")
    rules.import_(tmp_path)
    errata = Said(TEAM, "2019-04-15T10:00", text["keyword-clarifications"])
    site.topics = [Topic(1, "Keyword Clarification", [errata, *answered(1).posts])]
    assert {source.status for source in rules.update(forum=True).sources} == {"updated"}
    assert rules.look_up("overcrush").results[0].exact
    assert all(
        entry.exact for entry in rules.entries("erratum") if entry.source.id == "keyword-clarifications"
    )
    assert rules.entries("card")
    assert rules.search('"Only on tide 1"').results


def test_a_reply_is_no_part_of_a_posted_document(bundled, documents):
    errata = Said(TEAM, "2019-04-15T10:00", (documents / "keyword-clarifications.txt").read_text("utf-8"))
    reply = Said("player-a", "2021-03-01T09:00", "Overcrush: Zebrafish dice win.")
    page = prosilver(Topic(1, "Keyword Clarification", [errata, reply]))
    options = ReadOptions(bundled.database.settings("dice-masters"), games.offered("readers"))
    pack = read_data(page.encode(), "thread.html", options)
    assert len(pack.records) > 50
    assert not any("Zebrafish" in record.text for record in pack.records)
