"""A text is official by its own address, by the checksums or by the user. Its citation says which."""

import pytest

from judge.text.checksums import checksums
from judge.text.symbols import Symbols

SYMBOLS = {"Bolt": ["B"], "Fist": ["F"]}
TRUE = {
    "keyword/vault": "Move two dice over a wall.",
    "keyword/veil": "Pay [B] and this die gets +1A.",
    "keyword/volley": "Deal damage to each die. Then draw a die.",
    "term/wall": "A row of three dice.",
    "term/well": "The place for lost dice.",
}
PAGE = """Revised March 3, 2020
Vault: {} (ZZ1)
Veil: {} (ZZ1)
Volley: {} (ZZ1)
Revised 2019-01-02
Wall: {}
Well: {}
""".format(*TRUE.values())
ALTERED = PAGE.replace("two dice", "nine dice")


@pytest.fixture(autouse=True)
def known_page(small_release, served):
    """A release that restates the page, and knows its address and its checksums."""
    tables, entries = '[symbols]\nBolt = ["B"]\nFist = ["F"]\n', ""
    for source, kind, date in (("keyword-page", "keyword", "2020-03-03"), ("glossary", "term", "2019-01-02")):
        tables += f'[sources.{source}]\ntitle = "The {source}"\ndate = "{date}"\nauthority = "official"\n'
        tables += f'importable = true\nurl = "{served[1]}/page.txt"\n[checksums.{source}]\n'
        for entry in (entry for entry in TRUE if entry.startswith(kind)):
            tables += f'"{entry}" = "{checksums(TRUE[entry], Symbols(SYMBOLS))}"\n'
            entries += (
                f"## {entry.split('/')[1].title()}\n- kind: {kind}\n- source: {source}\n\nRestated.\n\n"
            )
    small_release.write_text(entries)
    (small_release.parent / "known.toml").write_text(tables)


def vault(rules):
    return rules.look_up("vault").results[0].wordings[0]


@pytest.mark.parametrize("symbol", ["[B]", "[Bolt]", ""])
def test_a_true_copy_is_taken_however_it_spells_a_symbol(a, run, save, symbol):
    assert run("import", save(PAGE.replace("[B]", symbol))).exit_code == 0
    assert (
        vault(a).citation == "The keyword-page, 2020-03-03 (official, exact wording), matches the checksums"
    )


@pytest.mark.parametrize(
    ("true", "forged", "listed"),
    [
        ("two dice", "nine dice", "Vault"),
        ("+1A", "-1A", "Veil"),
        ("[B]", "[F]", "Veil"),
        ("each die.", "each die [on Tuesdays].", "Volley"),
        ("lost dice", "won dice", "Well"),
        ("Revised 2019", "Zeal: Draw a die. (ZZ2)\nRevised 2019", "Zeal"),
        ("3, 2020", "3, 2025", "the date of The keyword-page (2025-03-03, not 2020-03-03)"),
    ],
)
def test_a_copy_that_differs_is_refused_with_its_items(a, run, save, true, forged, listed):
    result = run("import", save(PAGE.replace(true, forged)), "--url", "https://example.com/page.txt")
    assert (result.exit_code, a.imports()) == (2, ())
    assert f"differs from the known copy in: {listed}. " in " ".join(result.stderr.split())


def test_half_a_true_copy_is_taken_without_the_item_at_the_cut(a, save):
    (report,) = a.import_(save(PAGE[: PAGE.index("Then draw")] + "\n\nHome\n"))
    assert (report.made_exact, report.dropped, "Volley" in " ".join(report.warnings)) == (2, (), True)


def test_a_forced_copy_is_official_and_cited_as_the_users(a, run, save):
    assert "differs in: Vault" in run("import", save(ALTERED), "--force").stdout
    assert "(official, exact wording), the user's copy" in " ".join(run("vault").stdout.split())
    assert run("vault", "--json").json["results"][0]["basis"] == "user"


def test_a_later_date_with_twenty_invented_keywords_is_refused_with_them_all(a, run, save):
    names = [f"Zeal{letter}" for letter in "abcdefghijklmnopqrst"]
    invented = "".join(f"{name}: Draw a die. (ZZ2)\n" for name in names)
    page = save(PAGE.replace("3, 2020", "3, 2025").replace("Revised 2019", f"{invented}Revised 2019"))
    refused = run("import", page)
    assert (refused.exit_code, a.imports()) == (2, ())
    assert all(listed in refused.stderr for listed in ("2025-03-03", *names))
    a.import_(page, force=True)
    assert a.look_up("zealt").results[0].wordings[0].why_official == "the user's copy"


def test_new_words_under_the_old_date_end_the_answers_of_their_restatement(a, save, make_pack):
    asked = "".join(f'[questions."keyword/{name}"]\n"{name}?" = "Restated"\n' for name in ("vault", "veil"))
    a.import_(make_pack("", asked))
    (report,) = a.import_(save(ALTERED), force=True)
    assert report.lost_questions == ("vault?",)
    assert [bool(each.superseded) for each in a.look_up("vault").results[0].wordings] == [False, True]


def test_a_source_that_takes_a_held_ones_title_gives_it_no_address(a, run, make_pack, served):
    (served[0] / "mirror.txt").write_text(ALTERED)
    address = f"{served[1]}/mirror.txt"
    twin = '[sources.twin-{0}]\ntitle = "The {0}"\nauthority = "official"\nurl = "{1}"\n'
    a.import_(make_pack("", twin.format("keyword-page", address) + twin.format("glossary", address)))
    assert "differs from the known copy" in " ".join(run("import", address).stderr.split())


def test_its_own_address_may_bring_a_changed_one_and_no_other_address(a, run, served):
    folder, address = served
    for name in ("page.txt", "mirror.txt"):
        (folder / name).write_text(ALTERED)
    assert [run("import", f"{address}/{name}").exit_code for name in ("mirror.txt", "gone")] == [2, 2]
    a.import_(f"{address}/mirror.txt", force=True)
    assert vault(a).why_official == "the user's copy"
    assert "now differs from the copy that judge knows, in: Vault" in " ".join(run("update").stdout.split())
    assert ("nine" in vault(a).text, vault(a).why_official) == (True, "downloaded from its own address")


@pytest.mark.parametrize("basis", ["address", "checksums", "user"])
@pytest.mark.parametrize("backup", ["backup", "backup.zip"])
def test_a_backup_restores_the_citation(a, b, save, served, tmp_path, basis, backup):
    (served[0] / "page.txt").write_text(ALTERED)
    place = f"{served[1]}/page.txt" if basis == "address" else save(ALTERED if basis == "user" else PAGE)
    a.import_(place, force=basis == "user")
    a.export(tmp_path / backup, everything=True)
    b.import_(tmp_path / backup)
    assert (vault(b), vault(b).basis) == (vault(a), basis)


def test_a_backup_that_was_edited_is_only_the_users_copy(a, b, served, tmp_path):
    (served[0] / "page.txt").write_text(PAGE)
    a.update()
    a.export(tmp_path / "backup", everything=True)
    rules = tmp_path / "backup" / "rules.md"
    rules.write_text(rules.read_text().replace("two dice", "no dice"))
    b.import_(tmp_path / "backup")
    assert ("no dice" in vault(b).text, vault(b).basis) == (True, "user")


def test_a_pack_cannot_vouch_for_its_own_words(a, make_pack):
    own = f'[checksums.notes]\n"keyword/vault" = "{checksums("Fly.", Symbols({}))}"\n'
    pack = make_pack("## Vault\n- kind: keyword\n- exact: yes\n\nFly.", own, authority="official")
    (pack / "more.toml").write_text("downloaded = true\nexported = true\n")
    a.import_(pack)
    assert (vault(a).text, vault(a).why_official) == ("Fly.", "the user's copy")


def test_exact_words_are_no_change_of_the_rules_and_a_newer_page_is(a, save):
    a.import_(save(PAGE))
    assert a.changes().changed == ()
    a.import_(save(ALTERED.replace("3, 2020", "3, 2025")), force=True)
    assert [(change.what, change.name) for change in a.changes("2025").changes] == [("changed", "Vault")]
