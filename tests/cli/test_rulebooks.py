"""Importing a rulebook, looking its rules up, and following its editions."""

import itertools
import re
import shlex
from pathlib import Path

import pytest

import judge

EXAMPLES = Path(__file__).parents[2] / "docs" / "example-rulebook"
FIRST, SECOND = EXAMPLES / "moths-2024.txt", EXAMPLES / "moths-2025.txt"
LOST = "A lost moth goes to the jar until the end of the round."


beside_dice_masters = pytest.mark.parametrize("rules", ["rules"], indirect=True)


@pytest.fixture
def rules(request):
    return request.getfixturevalue(getattr(request, "param", "small_rules"))


@pytest.fixture
def take(run, tmp_path):
    """Imports a file, or a text, and gives its report."""
    names = itertools.count()

    def take(book, *options, title="Core Rules", game="moths", authority="official"):
        if isinstance(book, str):
            (path := tmp_path / f"{next(names)}.txt").write_text(book, encoding="utf-8")
            book = path
        result = run(
            "import", book, "--title", title, "--authority", authority, "--game", game, "--json", *options
        )
        assert result.exit_code == 0, result.output
        return result.json["imports"][0]

    return take


def held(rules, game="moths"):
    return {entry.id: entry.as_json() for entry in rules.entries(game=game)}


def test_the_refusal_has_what_was_recognised_and_a_command_that_works(run, rules):
    refusal = run("import", FIRST, "--game", "moths")
    assert refusal.exit_code == 2
    assert "9 numbered rules, 1 glossary term" in refusal.output
    assert "moths" not in rules.database.games()
    command = next(line for line in refusal.output.splitlines() if line.strip().startswith("judge import"))
    assert run(*shlex.split(command)[1:]).exit_code == 0
    assert rules.look_up("2.2", "moths").results[0].source.citation == "Moths Core Rules, 2024-03-01"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--title", "Rules"], "--authority"),
        (["--title", "?", "--authority", "house"], "A title needs"),
        (["--title", "Rules", "--authority", "house", "--date", "3/1/24"], "not a date"),
        (["--title", "Rules", "--authority", "house", "--url", "javascript:x"], "not an address"),
        (["--title", "Rules", "--authority", "house", "--game", "!"], "A game's name"),
        ([SECOND, "--title", "Rules", "--authority", "house", "--date", "2024"], "one at a time"),
    ],
)
def test_what_is_said_of_a_document_is_checked(run, options, message):
    result = run("import", FIRST, *options)
    assert (result.exit_code, message in result.output) == (2, True)


def test_a_dry_run_shows_the_outline_and_stores_nothing(run, rules):
    output = run(
        "import", FIRST, "--title", "Rules", "--authority", "official", "--game", "moths", "--dry-run"
    ).output
    assert "    2 Flight (6 entries)\n      2.1 Moving (3 entries)" in output
    assert "Left out: contents and index" in output
    assert "moths" not in rules.database.games()


def test_a_rule_is_shown_under_its_headings_with_its_subrules(run, take):
    take(FIRST)
    lines = run("2.1", "--game", "moths").output.splitlines()
    assert lines[:4] == [
        "2.1 Moving (rule)",
        "2 Flight",
        "  2.1.1 A moth flies three spaces toward the nearest lit lamp.",
        "    Example: With two lamps equally near, the moth's owner chooses one.",
    ]
    rule = run("show", "rule 2.1.2.", "--game", "moths", "--json").json["results"][0]
    assert (rule["id"], rule["number"], rule["parent"]) == ("moths/rule/2-1-2", "2.1.2", "moths/rule/2-1")
    assert "moths/rule/2-2" in rule["links"]
    assert run("moving", "--game", "moths").output.startswith("2.1 Moving")


def test_a_bare_heading_does_not_outrank_what_is_under_it(rules, take):
    take("1. Lamps\n1.1 Lamps start dark, and are lit by their owners.\n1.2 Jars are shut.\n")
    assert rules.search("lamps", "moths").results[0].number == "1.1"


def test_numbers_are_exact_and_never_guessed(run, rules, take):
    take("1.1 Fly.\n1.11 Land.\n11.1 Rest.\n702.19 Gliding\n702.19a Glide.\n702.19b Stall.\n")
    assert [rules.look_up(number, "moths").results[0].text for number in ("1.11", "11.1")] == [
        "Land.",
        "Rest.",
    ]
    for missing in ("702.19c", "1.1.1", "111", "70219b", "rule 3"):
        result = run("show", missing, "--game", "moths")
        assert (result.exit_code, "Source" in result.output) == (1, False), missing
    assert "It would stand under: 702.19 Gliding" in run("702.19c", "--game", "moths").output


def test_a_number_is_found_however_its_letters_are_set_off(rules, take):
    take("16.2 Rest.\n702.19 Gliding\n702.19a Glide.\n702.19b Stall.\n")
    take("A.16.1 Fly high.\nA.16.2 Land softly.\nA.16.3 Fold.\n", title="Appendix")
    for typed, text in (("702.19(b)", "Stall."), ("702.19.b", "Stall."), ("A 16.1", "Fly high.")):
        assert rules.look_up(typed, "moths").results[0].text == text, typed
    take("3-1. Dive.\n3-1-1. Dive low.\n3-1-2. Dive fast.\n", title="Diving")
    assert [rules.look_up(typed, "moths").results[0].text for typed in ("3-1-1", "3.1.1")] == [
        "Dive low."
    ] * 2
    missing = rules.look_up("702.19(c)", "moths")
    assert (missing.status, missing.suggestions) == ("not-found", ("702.19 Gliding",))
    assert rules.ask("what does rule A.16.2 say", "moths").results[0].text == "Land softly."


def test_two_documents_with_the_same_numbers_and_headings_keep_their_own(run, rules, take):
    take("Welcome\n\nEnjoy.\n\n1.1 Fly.\n1.2 Land.\n")
    floor = "Welcome\n\nBe on time.\n\n1.1 Be polite. See rule 1.2.\n1.2 Shuffle.\n1.3 Call a judge.\n"
    report = take(floor, "--date", "2024", title="Floor Rules")
    assert (len(report["added"]), report["changed"]) == (4, [])
    core, polite = rules.look_up("1.1", "moths").results
    assert (core.text, [link.id for link in polite.links]) == ("Fly.", ["moths/rule/floor-rules-1-2"])
    assert all(text in run("1.1", "--game", "moths").output for text in ("Fly.", "Be polite."))
    later = take(floor.replace("Call a judge", "Call a head judge"), "--date", "2025", title="Floor Rules")
    assert (later["added"], later["changed"]) == ([], ["moths/rule/floor-rules-1-3"])


def test_a_glossary_joins_what_is_held_with_official_words_in_front(rules, take, make_pack):
    rules.import_(make_pack("## Jar\n- kind: keyword\n\nA fan's account.\n", game="moths", date="2026"))
    take(FIRST)
    (jar,) = rules.look_up("jar", "moths").results
    assert (jar.kind, [w.text for w in jar.wordings]) == (
        "keyword",
        ["The place for lost moths.", "A fan's account."],
    )


@beside_dice_masters
def test_a_titled_document_is_never_one_that_judge_knows(rules, take, documents):
    before = held(rules, "dice-masters")
    take(documents / "copying-guide.txt", title="My Notes", game="dice-masters", authority="community")
    after = held(rules, "dice-masters")
    assert all(after[entry]["wordings"] == fields["wordings"] for entry, fields in before.items())
    assert {after[entry]["source"]["title"] for entry in after.keys() - before.keys()} == {"My Notes"}


def test_an_edition_is_reported_and_a_move_is_no_news(run, take):
    take(FIRST)
    report = take(SECOND)
    assert (report["added"], report["changed"]) == (["moths/rule/2-2"], ["moths/rule/2-1-1"])
    assert report["dropped"] == ["moths/rule/2-3-dropped-2025-06-01"]
    assert report["edition"]["renumbered"] == [{"id": "moths/rule/2-3", "old_number": "2.2", "number": "2.3"}]
    briefing = ("changes", "--game", "moths", "--since", "2025")
    assert {
        (c["change"], c["old_number"], c["number"], c["news"])
        for c in run(*briefing, "--json").json["changes"]
    } == {
        ("changed", "2.1.1", "2.1.1", True),
        ("added", None, "2.2", True),
        ("renumbered", "2.2", "2.3", False),
        ("dropped", "2.3", None, True),
    }
    assert all(
        text in run(*briefing).output
        for text in ("[-three-] {+two+}", "2.2 is now 2.3", "must skip the next turn")
    )


def test_an_old_wording_stays_with_its_rule_in_any_order_of_import(run, rules, take):
    third = (
        SECOND.read_text()
        .replace("2025-06", "2026-06")
        .replace("2.3", "2.4")
        .replace("2.2.", "2.2. Rain stops play.\n\n2.3.")
    )
    results = []
    for order in ([FIRST, SECOND, third], [third, FIRST, SECOND], [SECOND, third, FIRST]):
        numbers = [take(book)["number"] for book in order]
        results.append(held(rules))
        for number in numbers:
            rules.undo(number)
    assert all(result == results[0] for result in results)
    wordings = {entry: [w["text"] for w in fields["wordings"]] for entry, fields in results[0].items()}
    assert (wordings["moths/rule/2-2"], wordings["moths/rule/2-4"]) == (["Rain stops play."], [LOST] * 3)
    assert "not in Core Rules, 2025-06-01" in results[0]["moths/rule/2-3-dropped-2025-06-01"]["notes"][0]


def test_the_same_edition_again_changes_nothing_and_undo_brings_the_old_numbers_back(rules, take):
    take(FIRST)
    before = held(rules)
    number = take(SECOND)["number"]
    assert [take(book)["has_effect"] for book in (FIRST, SECOND)] == [False, False]
    rules.undo(number)
    assert held(rules) == before


def test_a_number_that_was_given_up_says_where_its_rule_went(run, take):
    take(f"1.1 Fly.\n1.2 {LOST}\n", "--date", "2024")
    take(f"1.1 Fly.\n2.1 {LOST}\n", "--date", "2025")
    assert "What was 1.2 in Core Rules, 2024, is now 2.1." in run("1.2", "--game", "moths").output


def test_half_an_edition_drops_nothing(take):
    lines = [f"1.{count} Moth {count} flies {count * 7} spaces.\n" for count in range(1, 31)]
    take("".join(lines), "--date", "2024")
    report = take("".join(lines[:15]), "--date", "2025")
    assert (report["dropped"], "cut short" in report["warnings"][0]) == ([], True)


@pytest.mark.parametrize("dating", [("--date", "2025-01-01"), ()])
def test_a_house_ruling_keeps_its_rule_through_copies_that_one_date_or_none_cannot_tell_apart(
    rules, take, dating
):
    sentences = [
        "Moths fly north at night.",
        "A lamp burns for two rounds.",
        "Wind blows resting moths away.",
    ]
    for count in (1, 2, 3):
        book = [*reversed(sentences[:count]), "The jar holds lost moths.", "The game ends at dawn."]
        take("".join(f"1.{number} {text}\n" for number, text in enumerate(book, 1)), *dating)
        rules.add_ruling(title=f"Note {count}", text="Mind this.", about=["1.1"], game="moths")
    for count, sentence in enumerate(sentences, 1):
        (rule,) = rules.look_up(f"Note {count}", "moths").results[0].links
        assert rules.look_up(rule.id).results[0].text == sentence


def test_a_house_ruling_follows_its_rule_and_all_survives_a_backup(run, rules, take, tmp_path):
    take(FIRST, "--url", "https://example.org/rules")
    rules.add_ruling(title="Jar lids", text="Keep it shut.", about=["2.2"], game="moths")
    take(SECOND)
    take("Q: Can a moth rest?\nA: Yes.\n\n1.1 Be polite.\n1.2 Be quick.\n", title="League", authority="house")
    assert [bool(rules.look_up(number, "moths").results[0].house_rulings) for number in ("2.2", "2.3")] == [
        False,
        True,
    ]
    assert run("export", "--all", tmp_path / "backup").exit_code == 0
    with judge.open(tmp_path / "restored.db") as restored:
        restored.import_(tmp_path / "backup")
        assert held(restored) == held(rules)
        assert restored.database.games()["moths"]["title"] == "Moths"
    assert not any(report.has_effect for report in rules.import_(tmp_path / "backup"))


@beside_dice_masters
@pytest.mark.parametrize("game", ["Magic", "Overcrush", "Dice"])
def test_a_games_name_captures_only_the_questions_that_name_it_as_a_game(rules, take, game):
    take(FIRST, game=game)
    assert rules.search("magic helmet").results[0].game == "dice-masters"
    assert all(entry.game == "dice-masters" for entry in rules.look_up("Magic Helmet").results)
    for question in ("does Magic Helmet stop Overcrush in Dice Masters?", "can Zorblax use Overcrush?"):
        assert {result["game"] for result in rules.ask(question).as_json()["results"]} == {"dice-masters"}
    assert rules.look_up(f"{game} 2.2").results[0].text == LOST
    for words in (f"in {game}, where does a lost moth go", f"{game}: lost moth", "magic jar"):
        assert game != "Magic" or rules.search(words).results[0].game == "magic"


@pytest.mark.sweep
@beside_dice_masters
def test_nothing_imported_is_in_a_public_site(run, take, tmp_path):
    book = (
        "1. Xqheading\n1.1 Overcrush xqtext.\nQ: Does Overcrush xqask?\nA: Xqanswer.\n1.2 Xqmore.\n\n"
        "Glossary\n\nOvercrush, Xqalias\nXqdefinition.\n\nXqterm\nXqmeaning.\n"
    )
    marks = re.compile(rb"xq(?:head|text|ask|answ|more|alia|defi|term|mean|titl|addr|game)", re.I)
    for game in ("dice-masters", "xqgame"):
        take(book, "--date", "2030", "--url", "https://example.org/xqaddress", title="Xqtitle", game=game)
    for folder, options in (("public", ["--public"]), ("private", [])):
        assert run("render", tmp_path / folder, *options).exit_code == 0
        files = [path for path in (tmp_path / folder).rglob("*") if path.is_file()]
        telling = [path for path in files if marks.search(path.read_bytes() + bytes(path))]
        assert bool(telling) == (folder == "private"), telling[:3]


def test_a_ruling_cites_the_rule_that_had_the_number_in_its_day(take, rules):
    lost, jar = (
        "A moth that ends its flight on a lit lamp is lost.",
        "The jar holds up to six moths at a time.",
    )
    take(f"1.1 A lamp burns all night long.\n1.2 {lost}", "--date", "2024")
    take(f"1.1 A lamp burns all night long.\n1.2 {jar}\n1.3 {lost}", "--date", "2026")
    for year in ("2023", "2025", "2026"):
        take(f"Q: Is it so in {year}?\nA: Yes, by rule 1.2.", "--date", year, title=f"FAQ {year}")
    rulings = [entry for entry in rules.entries(game="moths") if entry.kind == "ruling"]
    assert [[link.name for link in entry.links] for entry in rulings] == [["1.3"], ["1.3"], ["1.2"]]


def test_a_lettered_rule_is_found_and_a_house_rule_that_cites_it_is_no_ruling_on_it(take, run):
    take("A.1 Lamps\nA.1.1 A lamp burns.\nA.2 Moths\nA.2.1 A moth flies. See A.1.1.", authority="house")
    shown = run("a.1", "--game", "moths").output
    assert ("A.1.1 A lamp burns." in shown, "ruling on it" in shown) == (True, False)


def test_rules_set_out_in_even_rows_are_a_document_when_the_user_says_so(take):
    book = "1.1\tSetup\tTake five moths\n1.2\tPlay\tFly one moth\n1.3\tEnd\tCount the moths\n"
    assert take(book, "--as", "rules")["added"] == [f"moths/rule/1-{number}" for number in (1, 2, 3)]
