"""`judge import` with the bundled game: its documents, and bad updates of them."""

import json
import re

import pytest

KINDS = {"keyword": "keyword", "guide": "keyword", "glossary": "term", "erratum": "erratum"}


def state(rules):
    return [rules.entries(game=game) for game in rules.database.games()]


@pytest.fixture
def page(documents):
    return documents / "keywords-and-glossary.txt"


@pytest.fixture
def save(tmp_path):
    def save(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


def test_every_item_is_there_word_for_word_and_none_is_doubled(run, rules, shared):
    before = [[entry.id for entry in entries] for entries in state(rules)]
    assert run("import", *sorted(shared.glob("sources/*.txt"))).exit_code == 0
    assert [[entry.id for entry in entries] for entries in state(rules)] == before
    held = [
        entry
        for game in rules.database.games()
        for entry in run("list", "--json", "--game", game).json["results"]
    ]
    for item in json.loads((shared / "sources/expected.json").read_text("utf-8")):
        name = f"{item['name']}: {item['subtitle']}" if item["kind"] == "erratum" else item["name"]
        if item["kind"] in KINDS or item["kind"] == "shadow":
            found = rules.look_up(name, "shadow-dice" if item["kind"] == "shadow" else None).results
            entry = next(entry for entry in found if entry.kind == KINDS.get(item["kind"], "effect"))
            exact = [wording for wording in entry.wordings if wording.exact]
            assert item["text"] in [wording.text for wording in exact], name
            assert len({wording.source for wording in exact}) == len(exact), name
        else:
            assert sum(item["text"] in entry["text"] for entry in held if entry["exact"]) == 1, name


def test_a_dry_run_and_a_repeat_in_another_encoding_change_nothing(run, rules, page, save, database_path):
    unwritten = database_path.read_bytes()
    (report,) = run("import", page, "--force", "--dry-run", "--json").json["imports"]
    assert (len(report["changed"]), report["number"], database_path.read_bytes()) == (70, None, unwritten)
    assert "70 only from restated to exact words" in run("import", page, "--force").stdout
    written = database_path.read_bytes()
    again = save("notes.dat", page.read_text("utf-8").replace("\n", "\r"), "utf-16")
    assert "Nothing was changed" in run("import", page, again, "--force").stdout
    assert database_path.read_bytes() == written


def test_a_bad_download_is_refused_with_all_that_came_beside_it(run, page, save, database_path):
    unwritten = database_path.read_bytes()
    for text, cause in (("", "is empty"), ("<html><body><h1>404 Not Found</h1></body></html>", "error page")):
        result = run("import", page, save("keywords.html", text))
        assert (result.exit_code, cause in result.stderr) == (2, True)
    assert database_path.read_bytes() == unwritten


def test_half_a_newer_document_is_taken_with_a_warning_and_drops_nothing(run, rules, page, save):
    text = page.read_text("utf-8").replace("2020", "2025", 1)
    (report,) = run("import", save("half.txt", text[: len(text) // 2]), "--force", "--json").json["imports"]
    assert report["warnings"]
    assert report["changed"]
    assert not any(entry.dropped for entry in rules.entries())


def test_the_commands_that_sources_gives_can_be_pasted_at_any_width(run):
    def commands(width):
        lines = run("sources", env={"COLUMNS": width}).stdout.replace("\\\n", "").splitlines()
        return [found for line in lines for found in re.findall(r"judge import +(http\S+)$", line)]

    assert commands("50") == commands("80") == commands("1000") != []
