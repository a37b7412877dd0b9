"""A plain export holds only the words in force, may be one file, and is followed at its address."""

import stat
import zipfile

import pytest

from judge import limits
from judge.find.changes import briefing


def written(folder):
    return "".join(path.read_text() for path in folder.rglob("*") if path.is_file())


def texts(rules):
    return sorted(ruling.text for ruling in rules.rulings())


@pytest.fixture
def retracted(a):
    """The judge `a`, whose every retracted word has the mark SECRET."""
    a.add_ruling("Late", "SECRET first.", event="SECRET Open", author="SECRET")
    a.edit_ruling("late", title="SECRET title")
    a.edit_ruling("secret title", title="Late", text="Wait.", event="")
    a.add_ruling("Undone", "SECRET undone.")
    a.undo()
    a.add_ruling("Removed", "SECRET removed.", authority="official", url="https://example.com/SECRET")
    a.remove_ruling("removed")


def test_retracted_words_stay_out_of_a_plain_export_and_of_what_is_published(a, retracted, tmp_path):
    a.export(tmp_path / "plain")
    a.export(tmp_path / "backup", everything=True)
    assert "SECRET" not in written(tmp_path / "plain") + str(briefing(a.database, "dice-masters").as_json())
    assert all(f"SECRET {word}" in written(tmp_path / "backup") for word in ("first", "undone", "removed"))
    assert [change.compared for change in a.changes().changed] == [("SECRET first.", "Wait.")]


def test_the_other_judge_holds_the_same_and_gains_the_history_from_a_backup(a, b, retracted, run, send):
    send(a, b)
    assert (b.rulings(), b.rulings(removed=True)) == (a.rulings(), ())
    assert [(each.action, each.older) for each in b.history("late").versions] == [("edited", None)]
    assert run("ruling", "restore", "removed", on=b).exit_code == 2
    send(a, b, everything=True)
    assert (len(b.history("late").versions), b.restore_ruling("removed").text) == (3, "SECRET removed.")


def test_a_conflict_travels_with_both_texts_and_shows_the_same_one(a, b, new_judge, send):
    a.add_ruling("Late", "One.")
    send(a, b)
    for text in ("Two.", "Three."):
        a.edit_ruling("late", text=text)
    b.edit_ruling("late", text="Four.")
    send(b, a)
    send(a, c := new_judge("c"))
    assert (texts(c), c.rulings()) == (["Three."], a.rulings())
    assert '"Four."' in c.rulings()[0].conflicts[0]


def test_an_old_export_in_force_keeps_its_words_when_the_newer_is_taken_back(a, b, tmp_path):
    a.add_ruling("Late", "One.")
    a.export(tmp_path / "old")
    a.edit_ruling("late", text="Two.")
    a.export(tmp_path / "new")
    b.import_(tmp_path / "new", tmp_path / "old")
    assert texts(b) == ["Two."]
    b.undo(1)
    assert texts(b) == ["One."]


@pytest.mark.parametrize("name", ["out", "out.zip"])
def test_a_plain_export_replaces_a_plain_one_but_not_a_backups_history(a, run, tmp_path, name):
    a.add_ruling("Late", "One.")
    a.export(tmp_path / name)
    a.edit_ruling("late", text="Two.")
    options = ([], ["--all"], [], ["--force"])
    assert [run("export", tmp_path / name, *each).exit_code for each in options] == [0, 0, 2, 0]


def test_a_zip_file_of_the_users_is_not_replaced(a, run, save):
    a.add_ruling("Late", "One.")
    file = save("Mine.", "photos.zip")
    assert (run("export", file).exit_code, file.read_text()) == (2, "Mine.")


def test_update_follows_an_export_from_an_address(a, b, run, send, served, make_pack, new_judge):
    folder, address = served
    a.import_(make_pack("## Dive\n- kind: term\n\nSink.", game="moths"))
    for title, game in (("Late", None), ("Slow", None), ("Dim", "moths")):
        a.add_ruling(title, f"{title}.", game=game)
    a.export(folder / "league.zip")
    b.import_(folder / "league.zip")
    assert b.import_(f"{address}/league.zip")[0].settings == (f"follows.exports: adds {address}/league.zip",)
    b.add_ruling("Own", "Mine.")
    a.edit_ruling("late", text="Wait.")
    a.remove_ruling("slow")
    a.export(folder / "league.zip")
    assert "Removed, but in history: ruling/house-slow" in run("update", on=b).stdout
    assert texts(b) == ["Mine.", "Wait."]
    assert [source.status for source in b.update().sources] == ["unchanged"]
    send(b, restored := new_judge("restored"), everything=True)
    assert [source.url for source in restored.update(dry_run=True).sources] == [f"{address}/league.zip"]
    (folder / "league.zip").write_text("<html>Gone</html>")
    assert (len(b.update().failed), texts(b)) == (1, ["Mine.", "Wait."])


@pytest.mark.parametrize("brought", ["export", "pack"])
def test_followers_lose_the_rulings_of_an_import_that_was_taken_back(
    a, b, new_judge, send, served, make_pack, brought
):
    def publish():
        a.export(served[0] / "league.zip", force=True)
        b.update()
        return texts(b)

    a.add_ruling("Late", "Wait.")
    if brought == "pack":
        a.import_(make_pack("## Slow\n- kind: ruling\n\nWarn.", authority="house"))
    else:
        (other := new_judge("other")).add_ruling("Slow", "Warn.")
        send(other, a)
    publish()
    b.import_(f"{served[1]}/league.zip")
    assert publish() == ["Wait.", "Warn."]
    a.undo()
    assert (publish(), [each.text for each in b.rulings(removed=True)]) == (["Wait."], ["Warn."])
    send(b, restored := new_judge("restored"), everything=True)
    assert (texts(restored), len(restored.update(dry_run=True).sources)) == (["Wait."], 1)
    a.redo()
    assert publish() == ["Wait.", "Warn."]


@pytest.mark.parametrize("game", ["dice-masters", "moths"])
def test_followers_lose_the_last_rulings_of_a_game_too(a, b, served, make_pack, game):
    a.import_(make_pack("## Slow\n- kind: ruling\n\nWarn.", authority="house", game=game))
    a.export(file := served[0] / "league.zip")
    b.import_(f"{served[1]}/league.zip")
    assert len(b.rulings(game=game)) == 1
    a.undo()
    assert a.export(file).entries == 0
    b.update(game=game)
    assert b.rulings(game=game) == ()


def test_an_old_export_at_a_followed_address_reverses_no_edit(a, b, served):
    a.add_ruling("Late", "One.")
    a.export(file := served[0] / "league.zip")
    old = file.read_bytes()
    a.edit_ruling("late", text="Two.")
    a.add_ruling("Slow", "Warn.")
    a.export(file)
    b.import_(f"{served[1]}/league.zip")
    file.write_bytes(old)
    b.update()
    assert texts(b) == ["Two."]


def test_a_backup_restores_the_default_game_and_overrides_no_choice(a, b, new_judge, send, make_pack):
    a.import_(make_pack("## Dive\n- kind: term\n\nSink.", game="moths"))
    a.set_default_game("moths")
    (decided := new_judge("decided")).set_default_game("dice-masters")
    for other in (b, decided):
        assert "default game: moths, unless you have chosen one" in send(a, other, everything=True).settings
    assert (b.game(), decided.game()) == ("moths", "dice-masters")


def test_an_update_never_changes_a_held_format_unasked(a, b, served, make_pack):
    folder, address = served
    a.import_(make_pack("", "[formats.league]\ncards = 8"))
    a.export(folder / "league.zip", everything=True)
    b.import_(f"{address}/league.zip")
    a.import_(make_pack("", "[formats.league]\ncards = 9"), force=True)
    a.export(folder / "league.zip", everything=True)
    assert "formats.league.cards: 9 (was 8)" in b.update().failed[0].errors[0]


@pytest.mark.parametrize("within", ["sent/", "sent\\"])
def test_an_export_may_be_zipped_by_another_tool(a, b, tmp_path, within):
    a.add_ruling("Late", "One.")
    a.export(tmp_path / "sent")
    with zipfile.ZipFile(tmp_path / "download", "w") as archive:
        archive.writestr("__MACOSX/sent/._pack.toml", b"\0\5")
        for file in (tmp_path / "sent").iterdir():
            archive.writestr(within + file.name, file.read_bytes())
    b.import_(tmp_path / "download")
    assert b.rulings() == a.rulings()


def link():
    member = zipfile.ZipInfo("rules.md")
    member.external_attr = stat.S_IFLNK << 16
    return member


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"../outside.md": "x"}, "leads out of it"),
        ({"..\\outside.md": "x"}, "leads out of it"),
        ({"/outside.md": "x"}, "leads out of it"),
        ({link(): "../outside.md"}, "leads out of it"),
        ({"big.md": "x" * 5001}, "5,000 bytes in one file"),
        (dict.fromkeys("abc", "x" * 4000), "10,000 bytes when unpacked"),
        (dict.fromkeys("abcde", ""), "5 files"),
        ({"rules.md": "## Veil\n\nHide."}, 'sent.zip/rules.md:1: "Veil" has no kind'),
    ],
    ids=range(8),
)
def test_a_bad_archive_is_refused_with_its_cause(a, run, tmp_path, monkeypatch, members, message):
    for limit, value in {"FILE_BYTES": 5_000, "PACK_BYTES": 10_000, "ARCHIVE_FILES": 5}.items():
        monkeypatch.setattr(limits, limit, value)
    with zipfile.ZipFile(tmp_path / "sent.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for member, text in ({"pack.toml": '[game]\nid = "dice-masters"'} | members).items():
            archive.writestr(member, text)
    result = run("import", tmp_path / "sent.zip")
    assert (result.exit_code, message in " ".join(result.stderr.split()), a.imports()) == (2, True, ())


def test_an_archive_that_was_cut_short_is_refused(a, b, run, tmp_path):
    a.add_ruling("Late", "One.")
    a.export(file := tmp_path / "sent.zip")
    file.write_bytes(file.read_bytes()[:-30])
    assert "cannot be unpacked" in run("import", file, on=b).stderr
