"""`judge update` for a made-up game, all of whose addresses are on a server of our own."""

import os
from itertools import pairwise
from pathlib import Path

import pytest

import judge
from judge import limits
from judge.importing.forum.pages import read_listing
from tests.importing.forum.made_up import TEAM, Said, Topic, answered

GAME = "tide-pool"
RULES = (
    "1. Turns\n\n1.1 A turn has two tides.\n\n1.2 A die drifts at low tide.\n\n1.3 Nothing drifts twice.\n"
)
UNAVAILABLE = '<html><body id="phpbb"><h2>Information</h2><p>The board is closed.</p></body></html>'
CARDS = "code,set,number,name,subtitle,text\n1tp,TP,1,Moth,Night Swimmer,It drifts.\n"
SOURCES = """
[sources.rules]
title = "Core Rules"
date = "2020"
authority = "official"
download = "{0}/rules.txt"

[sources.card-list]
title = "Card list"
authority = "community"
importable = true
url = "{0}/cards.csv"

[sources.leaflet]
title = "Leaflet"
authority = "official"
importable = true
save = "the leaflet"
"""


@pytest.fixture
def rules(small_rules):
    return small_rules


@pytest.fixture
def point(rules, site, tmp_path):
    """Imports the game's pack, with its forum and any `tables`."""

    def point(tables=""):
        game = f'[game]\nid = "{GAME}"\ntitle = "Tide Pool"\nforum = "{site.url}/bb/viewforum.php?f=10"\n'
        (tmp_path / "pack.toml").write_text(
            f'{game}[forum]\nrules_team = ["{TEAM}"]\n{tables.format(site.url)}'
        )
        rules.import_(tmp_path)

    return point


@pytest.fixture
def walk(rules, site, point):
    point()
    return lambda **options: rules.update(game=GAME, forum=True, **options).sources[0]


@pytest.fixture
def sources(site, point):
    site.files |= {"/rules.txt": RULES, "/cards.csv": CARDS}
    point(SOURCES)


def statuses(result):
    return {source["title"]: source["status"] for source in result.json["sources"]}


def answers(rules):
    return sorted(entry.text.rpartition("Answer: ")[2] for entry in rules.entries(game=GAME))


def test_one_command_brings_every_source_and_a_second_changes_nothing(run, rules, site, sources):
    first, second = (run("update", "--game", GAME, "--json") for _ in range(2))
    assert (first.exit_code, second.exit_code) == (0, 0)
    assert statuses(first) == {"Core Rules": "updated", "Card list": "updated", "Leaflet": "skipped"}
    assert statuses(second) == {"Core Rules": "unchanged", "Card list": "unchanged", "Leaflet": "skipped"}
    assert rules.look_up("1.2", GAME).results[0].text == "A die drifts at low tide."
    assert rules.look_up("1tp", GAME).results[0].text == "It drifts."
    assert not site.asked_for("/bb/")


def test_other_words_at_an_address_are_a_new_edition(rules, site, sources):
    rules.update(game=GAME)
    site.files["/rules.txt"] = RULES.replace("low tide", "high tide")
    assert rules.update(game=GAME).sources[0].imports[0].changed == (f"{GAME}/rule/1-2",)
    wordings = rules.look_up("1.2", GAME).results[0].wordings
    assert [("high" in each.text, each.source.date > "2021") for each in wordings] == [
        (True, True),
        (False, False),
    ]
    assert rules.update(game=GAME).sources[0].status == "unchanged"


def test_a_document_that_was_imported_from_an_address_is_kept_current(rules, site, point):
    point()
    site.files["/rules.txt"] = RULES
    rules.import_(f"{site.url}/rules.txt", title="Core Rules", authority="official", game=GAME)
    site.files["/rules.txt"] = RULES + "\n1.4 The tide always turns.\n"
    assert rules.update(game=GAME).sources[0].imports[0].added == (f"{GAME}/rule/1-4",)


def test_an_error_page_does_not_replace_a_document(rules, site, sources):
    rules.update(game=GAME)
    site.files["/rules.txt"] = (
        "<html><h1>Sorry</h1><p>We are away for the day. Come back tomorrow, please.</p>"
    )
    before = [entry.as_json() for entry in rules.entries(game=GAME)]
    assert rules.update(game=GAME).sources[0].status == "failed"
    assert [entry.as_json() for entry in rules.entries(game=GAME)] == before


def test_a_card_that_has_not_changed_keeps_the_users_correction(rules, site, sources, tmp_path):
    site.files["/cards.csv"] += "1sea,SEA,1,Eel,Long,It dives.\n"
    rules.update(game=GAME)
    (tmp_path / "mine.csv").write_text(CARDS.replace("It drifts.", "It sinks."))
    rules.import_(tmp_path / "mine.csv", game=GAME, force=True)
    assert rules.update(game=GAME).sources[1].status == "unchanged"
    site.files["/cards.csv"] = site.files["/cards.csv"].replace("dives", "hides")
    assert rules.update(game=GAME).sources[1].status == "updated"
    assert [rules.look_up(code, GAME).results[0].text for code in ("1tp", "1sea")] == [
        "It sinks.",
        "It hides.",
    ]
    assert rules.update(game=GAME).sources[1].status == "unchanged"


def test_a_faulty_row_of_an_otherwise_unchanged_list_is_reported(rules, site, sources):
    rules.update(game=GAME)
    site.files["/cards.csv"] += "2tp,TP,2,,Long,It dives.\n"
    update = rules.update(game=GAME).sources[1]
    assert (update.status, len(update.imports[0].warnings)) == ("unchanged", 1)


def test_a_failed_source_spoils_no_other(run, site, sources):
    site.faults["/rules.txt"] = [500]
    result = run("update", "--game", GAME)
    assert result.exit_code == 1
    assert "HTTP 500" in result.stdout
    assert "Downloading Card list" in result.stderr
    assert run("show", "1tp", "--game", GAME).exit_code == 0


def test_a_dry_run_makes_no_request(run, site, sources):
    result = run("update", "--game", GAME, "--forum", "--dry-run", "--json")
    assert list(statuses(result).values()) == ["planned"] * 3 + ["skipped"]
    assert site.requests == []


@pytest.mark.parametrize("count", [20, pytest.param(900, marks=pytest.mark.sweep)])
def test_a_forum_comes_in_whole_through_a_kill_and_every_kind_of_fault(rules, site, walk, monkeypatch, count):
    site.topics = [answered(number) for number in range(1, count + 1)]
    site.faults = {"&t=10&": [(429, {"Retry-After": "120"})], "&t=18&": [500, 500], "start=15&": [503]}

    def kill(step):
        if step.startswith("Reading thread 15 of"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        walk(progress=kill)
    (last,) = Path(f"{rules.database.path}.forum").glob("*/14.json")
    os.truncate(last, 20)
    site.faults["&t=19&"] = ["silence"]

    def impatient_once(step):
        monkeypatch.setattr(limits, "DOWNLOAD_SECONDS", 0.2 if step.startswith("Reading thread 6 ") else 30)

    update = walk(progress=impatient_once)
    assert (update.status, update.threads.read, len(update.imports)) == ("updated", count - 13, 1)
    assert answers(rules) == sorted(f"Only on tide {number}." for number in range(1, count + 1))
    assert len(site.asked_for("viewtopic")) == count + 1 + 2 + 1 + 1
    gaps = {path: later - time for (time, path), (later, _) in reversed(list(pairwise(site.requests)))}
    assert min(later - time for (time, _), (later, _) in pairwise(site.requests)) >= 1
    assert gaps["/bb/viewtopic.php?f=10&t=10"] >= 120
    assert all(agent.startswith("rules-judge/") for agent in site.agents)


@pytest.mark.parametrize("subsilver", [False, True])
def test_the_next_walk_reads_only_what_is_new(rules, site, walk, subsilver):
    site.subsilver, site.topics = subsilver, [answered(number) for number in range(1, 8)]
    late = site.topics[-1].posts.pop()
    assert vars(walk().threads) == {"listed": 7, "read": 7, "unanswered": 1}
    site.requests.clear()
    assert (walk().status, site.asked_for("viewtopic")) == ("unchanged", [])
    site.topics[-1].posts.append(late)
    site.topics.insert(0, answered(8))
    (report,) = walk().imports
    assert [path.rpartition("=")[2] for path in site.asked_for("viewtopic")] == ["8", "7"]
    assert (len(report.added), report.unchanged, len(answers(rules))) == (2, 0, 8)


def test_a_long_thread_is_read_to_its_end(rules, site, walk):
    question, answer = answered(1).posts
    chatter = [Said("player-b", f"2021-03-01T10:{minute}", "Me too.") for minute in range(10, 35)]
    site.topics = [Topic(1, "Reef 1", [question, *chatter, answer])]
    walk()
    assert [entry.text for entry in rules.entries("ruling", GAME)] == [
        f"Question: {question.text}\n\nAnswer: {answer.text}"
    ]


def test_robots_are_obeyed_also_after_a_redirect(rules, site, walk):
    site.topics = [answered(number) for number in (1, 2, 3)]
    site.files["/robots.txt"] = (
        "User-agent: rules-judge\nCrawl-delay: 5\nDisallow: /*t=2$\nDisallow: /private"
    )
    site.faults["t=3&"] = [(302, {"Location": "/private"})]
    update = walk()
    assert (answers(rules), len(update.notes)) == (["Only on tide 1."], 2)
    assert site.asked_for("t=2") == site.asked_for("private") == []
    assert min(later - time for (time, _), (later, _) in pairwise(site.requests)) >= 5


@pytest.mark.parametrize("faults", [[], [500] * 4], ids=["all disallowed", "robots.txt fails"])
def test_a_forum_that_gives_no_leave_is_not_read(site, walk, faults):
    site.topics, site.faults = [answered(1)], {"robots": faults}
    site.files["/robots.txt"] = "User-agent: *\nDisallow: /bb/"
    update = walk()
    assert (update.status, "robots.txt" in update.errors[0], site.asked_for("/bb/")) == ("failed", True, [])


@pytest.mark.parametrize("pause", ["3600", "Fri, 01 Jan 2100 00:00:00 GMT"])
def test_a_long_pause_ends_the_walk_and_keeps_what_was_read(rules, site, walk, pause):
    site.topics, site.faults = [answered(n) for n in (1, 2, 3)], {"t=2&": [(503, {"Retry-After": pause})]}
    assert "pause" in walk().errors[0]
    assert (answers(rules), site.asked_for("t=3")) == (["Only on tide 1."], [])
    assert (walk().status, len(answers(rules))) == ("updated", 3)


def test_a_crawl_delay_of_over_ten_minutes_ends_the_walk(site, walk):
    site.topics, site.files["/robots.txt"] = [answered(1)], "User-agent: *\nCrawl-delay: 99999999999999"
    assert ("pause" in walk().errors[0], site.asked_for("/bb/")) == (True, [])


def test_a_failed_thread_spoils_no_other_and_is_read_next_time(rules, site, walk):
    site.topics, site.faults = [answered(n) for n in (1, 2, 3)], {"t=1&": [500] * 4, "t=2&": [200]}
    assert (len(walk().errors), answers(rules)) == (2, ["Only on tide 3."])
    assert (walk().threads.read, len(answers(rules))) == (2, 3)


@pytest.mark.parametrize(("fault", "requests"), [(500, 20), (403, 5), (UNAVAILABLE, 5)])
def test_a_forum_that_is_down_is_soon_left_alone(site, walk, fault, requests):
    site.topics, site.faults = [answered(n) for n in range(1, 8)], {"viewtopic": [fault] * 99}
    assert "in a row" in walk().errors[-1]
    assert len(site.asked_for("viewtopic")) == requests


def test_a_board_that_closes_in_the_middle_of_its_list_is_no_success(site, walk):
    site.topics, site.faults = [answered(n) for n in range(1, 8)], {"start=5": [UNAVAILABLE]}
    update = walk()
    assert (update.status, update.threads.read, "closed" in update.errors[0]) == ("failed", 5, True)


@pytest.mark.parametrize("fault", [403, "<html><script>prove()</script><p>Checking your browser</p></html>"])
def test_a_challenge_is_reported_and_left_alone_and_the_rest_is_updated(rules, site, sources, fault):
    site.topics, site.faults = [answered(1)], {"/bb/": [fault]}
    *others, forum, _ = rules.update(game=GAME, forum=True).sources
    assert ({each.status for each in others}, forum.status) == ({"updated"}, "failed")
    assert ("from a browser" in forum.errors[0], len(site.asked_for("/bb/"))) == (True, 1)


def test_another_forums_announcement_is_not_listed():
    row = '<li class="row {}"><a class="topictitle" href="./viewtopic.php?t={}">A thread</a></li>'
    page = f"<ul>{row.format('global-announce', 1)}{row.format('announce', 2)}</ul>"
    threads, _ = read_listing(page, "https://forum.example/viewforum.php?f=10")
    assert list(threads) == ["https://forum.example/viewtopic.php?t=2"]


def test_an_undone_walk_comes_back_without_its_threads_being_fetched(rules, site, walk):
    site.topics = [answered(1)]
    rules.undo(walk().imports[0].number)
    assert answers(rules) == []
    assert (walk().threads.read, len(answers(rules))) == (0, 1)


def test_a_game_without_a_forum_says_so(rules, make_pack):
    rules.import_(make_pack("## Drift\n- kind: keyword\n\nIt drifts.\n", game="reef"))
    with pytest.raises(judge.InputError, match="has no forum"):
        rules.update(game="reef", forum=True)
