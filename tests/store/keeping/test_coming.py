"""What is dated after today is shown as coming, and is in force from its day."""

import datetime
import types

import pytest

import judge

NOW = """1. Basics
1.1 Each player has three lanterns and a drift pile.
1.2 Each lit lantern at the sea scores one point.
1.3 A player with no lanterns left loses the game.
"""
LATER = """1. Basics
1.1 Toss a coin to learn which way the wind blows.
1.2 Each player has three lanterns and a drift pile.
1.3 Each lit lantern at the sea scores five points.

2. Night
2.1 Owls hunt after dusk.
"""


@pytest.fixture
def take(a, save):
    def take(text, date):
        return a.import_(save(text), title="Lanterns", authority="official", game="lanterns", date=date)[0]

    return take


@pytest.fixture
def set_day(monkeypatch):
    def set_day(day):
        clock = types.SimpleNamespace(
            date=types.SimpleNamespace(today=lambda: datetime.date.fromisoformat(day))
        )
        for module in ("model", "store.connecting", "store.database"):
            monkeypatch.setattr(f"judge.{module}.datetime", clock)

    return set_day


def rule(rules, number):
    return rules.look_up(number, "lanterns").results[0]


def test_a_later_edition_changes_nothing_yet_and_says_what_it_will(a, run, take):
    take(NOW, "2025-03-01")
    report = take(LATER, "2999-03-01")
    assert (report.coming, len(report.changed), report.edition.in_force.date) == (
        "2999-03-01",
        1,
        "2025-03-01",
    )
    scoring = rule(a, "1.2")
    assert ("one point" in scoring.text, len(scoring.sure_wordings), scoring.dropped) == (True, 1, None)
    coming = "Coming: from 2999-03-01, Lanterns (official)"
    assert scoring.notes == (f'{coming} says as 1.3: "Each lit lantern at the sea scores five points."',)
    assert rule(a, "1.3").notes == (f"{coming} no longer has this.",)
    assert "Toss a coin" in rule(a, "1.1").notes[0]
    assert f"1.3: {coming} no longer has this." in " ".join(
        run("changes", "--game", "lanterns").stdout.split()
    )
    new = rule(a, "2.1")
    assert ("not in force until 2999-03-01" in new.wordings[0].citation, new.sure_wordings) == (True, [])


@pytest.mark.parametrize(("day", "points"), [("2999-02-28", "no lanterns"), ("2999-03-01", "five points")])
def test_it_is_in_force_on_its_day_with_no_write_in_between(a, take, set_day, day, points):
    take(LATER, "2999-03-01")
    assert not take(NOW, "2025-03-01").kept
    set_day(day)
    assert points in rule(a, "1.3").text, "a program that keeps the file open sees it too"
    with judge.open(a.path) as later:
        assert points in rule(later, "1.3").text
        assert bool(rule(later, "1.3").notes) == (day < "2999-03-01")


def test_a_coming_erratum_or_ruling_overturns_nothing_yet(a, make_pack):
    entries = """## Moth: Lamp Lover\n- kind: card\n- source: now\n\nFly.\n
## Moth: Lamp Lover\n- kind: erratum\n\nCrawl.\n
## No hiding\n- kind: ruling\n- supersedes: Veil\n\nAnything can."""
    now = '[sources.now]\ntitle = "Now"\nauthority = "official"\n'
    a.import_(make_pack(entries, now, date="2999", authority="official"))
    card, veil = a.entries("card")[0], a.look_up("veil").results[0]
    assert (card.errata, [link.kind for link in card.backlinks]) == ([], ["erratum"])
    assert veil.wordings[0].superseded is None


def test_a_card_points_to_its_coming_erratum_and_is_not_dated_by_it(a, save):
    a.import_(save("name,text\nMoth,Fly.\n", "cards.csv"), game="moths")
    errata = save("card,new_text\nMoth,Crawl.\n", "errata.csv")
    a.import_(errata, game="moths", title="Errata", authority="official", date="2999")
    result = a.errata("moth", game="moths")
    assert (result.status, "2999" in result.message) == ("no-erratum", False)
    assert result.message.startswith("An erratum is coming, and is not yet in force: `judge show moths/")
    assert a.errata(game="moths").results[0].notes == ("This erratum is not yet in force.",)


def test_a_house_ruling_holds_at_once_whatever_its_date(a, make_pack):
    a.import_(make_pack("## Late\n- kind: ruling\n\nWait.", date="2999", authority="house"))
    assert len(a.rulings()[0].sure_wordings) == 1


def test_a_new_rule_may_stand_under_a_number_that_is_not_yet_in_force(a, take):
    take(NOW, "2025-03-01")
    last = "1.4 A player with no lanterns left loses the game.\n1.4.1 Ties are shared.\n"
    moved = LATER.replace("\n2. Night", f"{last}\n2. Night")
    assert take(moved, "2999-03-01").warnings == ()
    assert (rule(a, "1.4.1").sure_wordings, a.check().faults) == ([], ())
