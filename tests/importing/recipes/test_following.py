"""A user's own recipe: from clones, and from addresses on a server of our own."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from judge.importing.recipes import fetching
from tests.importing.recipes import made_up
from tests.importing.recipes.made_up import scryfall_card, scryfall_ruling, write

RECIPES = Path(__file__).parents[3] / "data" / "recipes"
RECIPE = """
[game]
id = "reef"
title = "Reef"

[sources.card-list]
title = "Reef cards"
authority = "community"

[sources.keywords]
title = "Reef keywords"
authority = "official"

[recipe.downloads.cards]
url = "{0}/reef.zip"

[recipe.downloads.words]
url = "{0}/words/"

[recipe.parts.card-list]
as = "cards"
download = "cards"
files = ["sets/*.json"]
fields = {{ name = "label", text = "does" }}

[recipe.parts.keywords]
as = "keywords"
download = "words"
files = ["keywords.csv"]
"""
CARDS = {"reef-main/sets/one.json": [{"label": "Moth", "does": "Drift."}]}
KEYWORDS = {"keywords.csv": [("name", "text"), ("Drift", "It moves."), ("Sink", "It goes.")]}


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture
def rules(small_rules, small_release):
    shutil.copytree(RECIPES, small_release.parents[1] / "recipes")
    return small_rules


@pytest.fixture
def served(tmp_path, monkeypatch):
    """A folder, and the address at which it is served."""
    monkeypatch.setattr(fetching, "sleep", lambda seconds: None)
    (folder := tmp_path / "served").mkdir()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield folder, f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def recipe(served, tmp_path):
    folder, url = served
    shutil.make_archive(folder / "reef", "zip", write(tmp_path / "clone", CARDS))
    write(folder / "words", KEYWORDS)
    return write(tmp_path / "recipe", {"pack.toml": RECIPE.format(url)})


def statuses(report):
    return [source.status for source in report.sources]


def test_a_recipe_is_added_by_its_path_and_kept_current(run, rules, recipe, served):
    added = run("games", "add", recipe)
    assert (added.exit_code, "Downloading" in added.stderr) == (0, True)
    assert rules.look_up("moth", "reef").results[0].keywords[0].name == "Drift"
    assert statuses(rules.update(game="reef")) == ["unchanged", "unchanged"]
    write(served[0] / "words", {"keywords.csv": [*KEYWORDS["keywords.csv"][:2], ("Dive", "It dives.")]})
    assert statuses(rules.update(game="reef")) == ["unchanged", "updated"]
    news = rules.changes(game="reef")
    assert [(each.entry.name, each.what) for each in (*news.added, *news.changed)] == [
        ("Dive", "added"),
        ("Sink", "dropped"),
    ]


def test_undo_takes_back_the_whole_game_or_by_its_number_one_source(run, rules, recipe):
    keywords = rules.add_game(recipe).sources[1].imports[0].number
    assert "the sources of reef" in run("undo").stdout
    assert "reef" not in [game.id for game in rules.list_games()]
    rules.redo()
    rules.undo(keywords)
    assert [rules.look_up(name, "reef").status for name in ("moth", "sink")] == ["found", "not-found"]


def test_a_failed_download_spoils_no_other_and_loses_nothing(run, rules, recipe, served):
    rules.add_game(recipe)
    (served[0] / "reef.zip").write_text("Sorry")
    write(served[0] / "words", {"keywords.csv": [*KEYWORDS["keywords.csv"], ("Dive", "It dives.")]})
    result = run("update", "--game", "reef")
    assert (result.exit_code, "cannot be unpacked" in result.stdout) == (1, True)
    assert [rules.look_up(name, "reef").status for name in ("moth", "dive")] == ["found", "found"]


def test_a_game_of_which_nothing_can_be_read_is_not_added(run, rules, recipe, served):
    shutil.rmtree(served[0])
    result = run("games", "add", recipe)
    assert (result.exit_code, "was not added" in result.stdout, rules.imports()) == (1, True, ())


@pytest.mark.parametrize("path", ["clone/reef-main", "clone", "served/reef.zip"])
def test_from_reads_no_address_and_reports_what_it_lacks(run, recipe, tmp_path, path):
    cards, keywords = run("games", "add", recipe, "--from", tmp_path / path, "--json").json["sources"]
    assert (cards["status"], keywords["status"]) == ("updated", "skipped")
    assert "keywords.csv" in keywords["notes"][0]
    later = run("games", "add", "reef", "--from", tmp_path / "served/words/keywords.csv", "--json")
    assert [source["status"] for source in later.json["sources"]] == ["skipped", "updated"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('as = "cards"', 'as = "card"', "pack.toml:21"),
        ('download = "words"', 'download = "word"', "needs [recipe.downloads.word]"),
        ('"keywords.csv"', '"../keywords.csv"', "must be paths inside its download"),
        ('as = "cards"', "", 'card-list.as" must be one of cards'),
        ("fields = {", "field = {", 'Did you mean "fields"'),
        ('"label"', '"label["', "no JMESPath"),
        ('"label"', "\"lookup('names', label)\"", "needs [recipe.lookups.names]"),
    ],
)
def test_a_fault_of_a_recipe_is_named(run, recipe, tmp_path, old, new, cause):
    (recipe / "pack.toml").write_text((recipe / "pack.toml").read_text().replace(old, new))
    result = run("games", "add", recipe, "--from", tmp_path / "clone")
    assert (result.exit_code > 0, cause in " ".join(result.output.split())) == (True, True)


def test_a_part_without_rows_is_skipped(rules, tmp_path):
    files = {"oracle-cards.jsonl": made_up.MAGIC_CARDS, "rulings.jsonl": made_up.MAGIC_RULINGS[:1]}
    assert statuses(rules.add_game("magic", write(tmp_path, files))) == [
        "skipped",
        "updated",
        "skipped",
        "updated",
    ]


def test_the_users_files_lift_a_ban_only_with_force(run, rules, tmp_path):
    rules.add_game("magic", write(tmp_path, {"oracle-cards.jsonl": [scryfall_card("Eel", "Dive.")]}))
    write(tmp_path, {"oracle-cards.jsonl": [scryfall_card("Eel", "Dive.", legalities={"legacy": "legal"})]})
    for options, status, standing in ([], 2, "banned"), (["--force"], 0, "legal"):
        assert run("games", "add", "magic", "--from", tmp_path, *options).exit_code == status
        assert rules.look_up("eel", "magic").results[0].legality["legacy"] == standing


def test_a_wrong_name_or_path_is_refused(run, tmp_path):
    assert 'Did you mean "netrunner"' in run("games", "add", "netruner").stderr
    assert "none of the recipe's files" in run("games", "add", "magic", "--from", tmp_path).stderr


def test_magics_files_are_found_through_an_index_and_an_update_brings_only_what_is_new(
    rules, served, tmp_path
):
    folder, url = served
    text = (RECIPES / "magic" / "pack.toml").read_text(encoding="utf-8")
    text = text.replace("https://api.scryfall.com", url).replace("https://api.academyruins.com", url)
    index = [
        {"type": kind, "jsonl_download_uri": f"{url}/{kind}.jsonl.gz"} for kind in ("oracle_cards", "rulings")
    ]
    cards, rulings = made_up.MAGIC_CARDS, made_up.MAGIC_RULINGS
    write(folder, {"bulk-data": {"data": index}, "link/cr": made_up.MAGIC_RULES})
    write(folder, {"oracle_cards.jsonl.gz": cards, "rulings.jsonl.gz": rulings})
    assert set(statuses(rules.add_game(write(tmp_path / "mirror", {"pack.toml": text})))) == {"updated"}

    cards = [*cards[:-1], scryfall_card("Eel", "Dive deep.", legalities={"modern": "banned"})]
    rulings = [rulings[0], rulings[2], scryfall_ruling("Eel", "It dives once.", date="2024-05-01")]
    write(folder, {"oracle_cards.jsonl.gz": cards, "rulings.jsonl.gz": rulings})
    report = rules.update(game="magic")
    assert statuses(report) == ["unchanged", "updated", "unchanged", "updated"]
    assert report.sources[1].imports[0].changed == ("magic/card/eel",)
    assert [len(getattr(report.sources[3].imports[0], each)) for each in ("added", "changed", "dropped")] == [
        1,
        0,
        1,
    ]
    eel = rules.look_up("eel", "magic").results[0]
    assert (eel.text, eel.legality["modern"], eel.legality["legacy"]) == ("Dive deep.", "banned", "rotated")
    news = {(each.entry.name, each.what) for each in rules.changes("2024-04", "magic").changes}
    assert {("It dives once.", "added"), ("Eel", "changed")} <= news
    assert set(statuses(rules.update(game="magic"))) == {"unchanged"}
