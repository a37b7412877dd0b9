"""A ruling keeps every revision, and no clock decides between two judges."""

import shutil
import time
from pathlib import Path

import pytest

import judge

FORMATS = Path(__file__).parents[1] / "formats"
# One ruling as release 1.0.0 exported it: when written, after an edit, and after another.
OLD = FORMATS / "edited-ruling-1"


def texts(rules):
    return [ruling.text for ruling in rules.rulings()]


def history(rules, name):
    return [version.wording.text for version in rules.history(name).versions]


def conflicts(rules):
    return [note for ruling in rules.rulings() for note in ruling.notes if note.startswith("Conflict")]


@pytest.fixture
def shared_ruling(a, b, send):
    ruling = a.add_ruling("Slow play", "Warn once.", ["veil"], author="judge-a")
    send(a, b)
    return ruling


@pytest.fixture
def conflict(a, b, send, shared_ruling):
    a.edit_ruling("slow play", text="Warn twice.", author="judge-a")
    b.edit_ruling("slow play", event="Spring Open", author="judge-b")
    return send(b, a)


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="needs tzset")
def test_an_old_export_undoes_no_edit_across_the_date_line(a, tmp_path, monkeypatch):
    try:
        for zone, step in [
            (
                "Pacific/Kiritimati",
                lambda: (a.add_ruling("Slow play", "Warn once."), a.export(tmp_path / "out")),
            ),
            ("Pacific/Pago_Pago", lambda: a.edit_ruling("slow play", text="Warn twice.")),
        ]:
            monkeypatch.setenv("TZ", zone)
            time.tzset()
            step()
    finally:
        monkeypatch.delenv("TZ")
        time.tzset()
    (report,) = a.import_(tmp_path / "out")
    assert (texts(a), conflicts(a), report.number) == (["Warn twice."], [], None)
    assert "was changed since" in report.warnings[0]


def test_an_edit_holds_though_its_clock_is_years_behind(a, b, send, set_clock):
    set_clock(2040)
    a.add_ruling("Slow play", "Warn once.")
    send(a, b)
    set_clock(1999)
    b.edit_ruling("slow play", text="Warn twice.")
    send(b, a)
    assert (history(a, "slow play"), conflicts(a)) == (["Warn twice.", "Warn once."], [])


def test_two_changes_are_both_kept_and_shown(a, run, conflict, shared_ruling):
    assert (conflict.conflicts, texts(a)) == ((shared_ruling.id,), ["Warn twice."])
    assert "judge ruling settle" in conflict.warnings[0]
    for command in (["slow play"], ["veil"], ["ruling", "list"], ["history", "slow play"]):
        shown = " ".join(run(*command).stdout.split())
        assert all(
            part in shown for part in ("Conflict", "Warn twice.", '"Warn once." Its event: Spring Open')
        )


def test_both_judges_see_a_conflict_alike(a, b, send, conflict):
    send(a, b)
    assert (b.rulings(), len(conflicts(b))) == (a.rulings(), 1)


def test_an_edit_settles_a_conflict_for_both(a, b, send, conflict):
    a.edit_ruling("slow play", event="Spring Open")
    send(a, b)
    assert (conflicts(a), conflicts(b), b.rulings()[0].event) == ([], [], "Spring Open")
    assert b.history("slow play").versions[0].action == "settled"


def test_settling_keeps_either_text_and_can_be_taken_back(a, run, conflict):
    (rival,) = [each for each in a.history("slow play").versions if each.state == "in conflict"]
    run("ruling", "settle", "slow play", "--keep", rival.revision.short_id)
    assert (texts(a), conflicts(a)) == (["Warn once."], [])
    assert "not in conflict" in run("ruling", "settle", "slow play").stderr
    a.undo()
    assert len(conflicts(a)) == 1
    assert "is no revision" in run("ruling", "settle", "slow play", "--keep", "xyz").stderr
    assert (a.settle_ruling("slow play").text, conflicts(a)) == ("Warn twice.", [])


def test_the_same_change_twice_is_no_conflict(a, b, send, shared_ruling):
    for rules in (a, b):
        rules.edit_ruling("slow play", text="Warn twice.")
    assert (send(b, a).conflicts, conflicts(a)) == ((), [])


def test_a_removal_travels_and_an_old_export_does_not_reverse_it(a, b, send, shared_ruling, tmp_path):
    a.remove_ruling("slow play")
    assert (send(a, b).removed, texts(b)) == ((shared_ruling.id,), [])
    (report,) = b.import_(tmp_path / "sent-0")
    assert (texts(b), report.kept) == ([], (shared_ruling.id,))
    assert "removed since. `judge import --force`" in report.warnings[0]
    b.import_(tmp_path / "sent-0", force=True)
    assert texts(b) == ["Warn once."]


def test_a_removal_does_not_take_an_edit_that_it_never_saw(a, b, send, shared_ruling):
    b.edit_ruling("slow play", text="Warn twice.")
    a.remove_ruling("slow play")
    send(a, b)
    assert (texts(b), "removes it" in conflicts(b)[0]) == (["Warn twice."], True)


def test_history_has_times_authors_and_diffs_after_a_removal_too(a, run, set_clock, shared_ruling):
    set_clock(2031)
    run("ruling", "edit", "slow play", "--text", "Warn twice.", env={"JUDGE_AUTHOR": "judge-b"})
    run("ruling", "remove", "slow play")
    for name in ("Slow play", shared_ruling.slug, shared_ruling.id):
        shown = run("history", name).stdout
        assert "2031-06-01 00:00 UTC: edited by judge-b" in shown
        assert "Warn [-once-] {+twice+}." in shown
    found = run("history", "slow play", "--json").json["history"]
    assert [(each["action"], each["author"]) for each in found] == [
        ("removed", None),
        ("edited", "judge-b"),
        ("written", "judge-a"),
    ]
    assert [each.id for each in a.rulings(removed=True)] == [shared_ruling.id]
    assert "was removed" in run("ruling", "edit", "slow play", "--text", "x").stderr
    assert a.restore_ruling("slow play").text == "Warn twice."
    assert a.restore_ruling("slow play", found[-1]["revision"]).text == "Warn once."


def test_an_edit_reads_as_an_edit_in_the_changes(a, shared_ruling):
    assert [change.entry.name for change in a.changes().added] == ["Slow play"]
    a.edit_ruling("slow play", text="Warn twice.")
    a.edit_ruling("slow play", event="Spring Open")
    briefing = a.changes()
    assert [change.compared for change in briefing.changed] == [("Warn once.", "Warn twice.")]
    assert (briefing.added, [change.entry.name for change in briefing.recorded]) == ((), ["Veil"])


def test_a_pack_that_changes_under_an_edit_is_a_conflict(a, make_pack):
    def import_pack(text):
        return a.import_(make_pack(f"## Late\n- kind: ruling\n\n{text}", authority="house"))[0]

    import_pack("Wait a minute.")
    import_pack("Wait five minutes.")
    assert (history(a, "late"), conflicts(a)) == (["Wait five minutes.", "Wait a minute."], [])
    a.edit_ruling("late", text="Wait ten minutes.")
    assert (import_pack("Wait five minutes.").conflicts, texts(a)) == ((), ["Wait ten minutes."])
    assert import_pack("Do not wait.").conflicts == ("dice-masters/ruling/late",)
    assert "Do not wait." in conflicts(a)[0]


def test_an_export_edited_by_hand_is_an_edit(a, shared_ruling, tmp_path):
    entries = tmp_path / "sent-0" / "rules.md"
    entries.write_text(entries.read_text().replace("once", "thrice"))
    a.import_(entries.parent)
    assert (history(a, "slow play"), conflicts(a)) == (["Warn thrice.", "Warn once."], [])


@pytest.mark.parametrize("order", [1, -1])
def test_the_first_text_of_format_1_gives_way_to_its_edit(a, order):
    for name in ["written", "edited"][::order]:
        a.import_(OLD / name)
    assert (history(a, "slow play"), conflicts(a)) == (["Warn twice.", "Warn once."], [])


def test_two_edits_of_format_1_are_a_conflict_whatever_their_order(a, b):
    a.import_(OLD / "edited", OLD / "edited-again")
    b.import_(OLD / "edited-again", OLD / "edited")
    assert (texts(a), a.rulings()) == (["Warn twice, then forfeit."], b.rulings())
    assert '"Warn twice."' in conflicts(a)[0]


def test_a_ruling_of_format_1_is_one_revision_in_a_database_and_an_export(a, send, tmp_path):
    a.import_(FORMATS / "export-1")
    with judge.open(shutil.copy(FORMATS / "1.db", tmp_path / "old.db")) as old:
        old.edit_ruling("cocked dice", text="Leave it.")
        send(old, a)
    assert (history(a, "cocked dice"), conflicts(a)) == (["Leave it.", "Roll a cocked die again — once."], [])


@pytest.mark.parametrize("name", ["conflict-2", "conflict-3"])
def test_a_stored_conflict_and_removal_read_the_same_from_a_database_and_an_export(
    a, b, send, name, tmp_path
):
    a.import_(FORMATS / name)
    with judge.open(shutil.copy(FORMATS / f"{name}.db", tmp_path / "old.db")) as old:
        send(old, b)
        assert old.rulings() == a.rulings() == b.rulings()
        assert [ruling.text for ruling in old.rulings(removed=True)] == ["Wait."]
    assert (texts(a), '"Warn once." Its event: Spring Open' in conflicts(a)[0]) == (["Warn twice."], True)


def test_a_plain_export_replaces_one_of_format_2_with_its_earlier_words(a, tmp_path):
    a.import_(folder := shutil.copytree(FORMATS / "conflict-2", tmp_path / "out"))
    a.export(folder)
    assert "Wait." not in (folder / "revisions.jsonl").read_text()


def test_a_ruling_entered_by_hand_says_so_everywhere_and_travels(a, b, run, send):
    cited = ["--authority", "official", "--url", "https://example.com/t/7", "--date", "2024-03"]
    added = run(
        "ruling", "add", "--title", "Veiled", "--text", "No.", "--about", "veil", *cited, "--json"
    ).json
    assert added["results"][0]["source"] == {
        "title": "Entered by hand from example.com",
        "date": "2024-03",
        "url": "https://example.com/t/7",
        "authority": "official",
    }
    a.edit_ruling("veiled", text="Never.")
    send(a, b)
    assert (b.rulings(), b.rulings()[0].exact, b.rulings()[0].source.date) == (a.rulings(), False, "2024-03")
    for command in (["veiled"], ["ruling", "list"], ["history", "veiled"], ["changes"], ["sources"]):
        assert "Entered by hand" in run(*command, on=b).stdout


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--authority", "official"], "only with the address"),
        (["--authority", "community", "--url", "javascript:go()"], "only with the address"),
        (["--authority", "official", "--url", "https:///t/7"], "only with the address"),
        (["--authority", "official", "--url", "https://example.com", "--date", "3/4/24"], "is not a date"),
        (["--url", "https://example.com"], "Add --authority"),
    ],
)
def test_someone_elses_ruling_needs_an_authority_and_an_address(a, run, options, message):
    result = run("ruling", "add", "--title", "Veiled", "--text", "No.", *options)
    assert (result.exit_code, message in result.stderr, texts(a)) == (2, True, [])
