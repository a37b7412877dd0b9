"""The one file of house rulings that the site saves on a phone."""

import json
from pathlib import Path

import pytest

BOOKS = Path(__file__).parents[3] / "docs" / "example-rulebook"
LATE = {
    "id": "k3x9q2m7",
    "game": "dice-masters",
    "title": "Late",
    "text": "Wait — “five” minutes.",
    "about": ["dice-masters/keyword/veil"],
    "author": "judge-a",
    "event": "Spring Open",
    "time": "2026-03-01T14:05:09.123Z",
}


@pytest.fixture
def save(tmp_path):
    def save(*rulings, encoding="utf-8", **whole):
        text = json.dumps({"judge_rulings": 1, "rulings": rulings} | whole, ensure_ascii=False, indent=1)
        (tmp_path / "phone.json").write_bytes(text.encode(encoding))
        return tmp_path / "phone.json"

    return save


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_it_comes_in_once(a, save, encoding):
    a.import_(save(LATE))
    (ruling,) = a.rulings()
    assert (ruling.text, ruling.event) == (LATE["text"], "Spring Open")
    assert ruling.source.citation == "House rulings, by judge-a, 2026-03-01"
    assert a.look_up("veil").results[0].house_rulings == [ruling.id]
    assert (a.import_(save(LATE, encoding=encoding))[0].number, a.rulings()) == (None, (ruling,))


def test_a_further_item_of_one_id_is_an_edit_or_a_removal(a, save):
    edit = LATE | {"title": "Lateness", "text": "Do not wait.", "time": "2020-01-01T00:00:00+02:00"}
    for items in ([LATE], [LATE, edit], [LATE]):
        a.import_(save(*items))
    assert [(ruling.name, ruling.notes) for ruling in a.rulings()] == [("Lateness", ())]
    a.import_(save(LATE, edit, {"id": LATE["id"], "time": LATE["time"], "removed": True}))
    assert (a.rulings(), len(a.history("lateness").versions)) == ((), 3)


def test_two_judges_who_import_it_hold_one_ruling(a, b, save, send):
    for rules in (a, b):
        rules.import_(save(LATE))
    b.edit_ruling("late", text="Do not wait.")
    send(b, a)
    assert [(ruling.text, ruling.notes) for ruling in a.rulings()] == [("Do not wait.", ())]


def test_it_may_hold_rulings_of_several_games_and_of_one_not_held(a, save):
    a.import_(save(LATE, LATE | {"game": "moths", "about": []}))
    assert [len(a.rulings(game=game)) for game in ("dice-masters", "moths")] == [1, 1]


def test_an_entry_that_is_not_held_is_only_a_warning(a, save):
    (report,) = a.import_(save(LATE | {"about": ["dice-masters/card/1aaa"]}))
    assert ("card/1aaa" in report.warnings[0], len(a.rulings())) == (True, 1)


@pytest.mark.parametrize(
    ("years", "about", "filed", "warning"),
    [
        ((2024,), "2-2", "2-2", None),
        ((2024, 2025), "2-2@2024-03-01", "2-3", None),
        ((2024, 2025), "2-2@2025-06-01", "2-2", None),
        ((2024, 2025), "2-1-1", "2-1-1", None),
        ((2024, 2025), "2-2", "2-2", "the 2.2 of Core Rules, 2024-03-01, is now 2.3"),
        ((2024, 2025), "2-3", "2-3", "the 2.3 of Core Rules, 2024-03-01, was dropped"),
        ((2025,), "2-2@2024-03-01", "2-2", "2-2@2024-03-01, and that edition is not held"),
    ],
)
def test_a_ruling_follows_its_rule_or_warns_that_it_cannot(a, save, years, about, filed, warning):
    for year in years:
        a.import_(BOOKS / f"moths-{year}.txt", title="Core Rules", authority="official", game="moths")
    file = save(LATE | {"game": "moths", "about": [f"moths/rule/{about}"]})
    (report,) = a.import_(file)
    assert [warning in each for each in report.warnings] == ([True] if warning else [])
    assert [link.id for link in a.rulings(game="moths")[0].links] == [f"moths/rule/{filed}"]
    assert a.import_(file)[0].warnings == ()


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"id": ""}, "missing required field `id`"),
        ({"title": "?"}, "needs a letter"),
        ({"text": 7}, "got `int` - at `$.text`"),
        ({"time": "yesterday"}, 'needs a "time"'),
        ({"about": "veil"}, "`$.about`"),
        ({"game": "../up"}, '"game" must be an id'),
        ({"id": "other", "removed": True}, "not in the file"),
    ],
)
def test_a_wrong_item_is_named_and_nothing_comes_in(a, run, save, wrong, message):
    result = run("import", save(LATE, LATE | wrong))
    assert ("phone.json, ruling 2" in result.stderr, message in result.stderr, a.rulings()) == (
        True,
        True,
        (),
    )


def test_a_wrong_file_is_refused_for_its_cause(run, save):
    assert "holds no rulings" in run("import", save()).stderr
    assert "newer release" in run("import", save(LATE, judge_rulings=2)).stderr
    cut = save(LATE)
    cut.write_bytes(cut.read_bytes()[:-20])
    assert "cut short" in run("import", cut).stderr
