"""Threads through `judge import`: new rulings, restated ones, their links, and what becomes of them."""

import pytest

import judge
from tests.importing.forum.made_up import PAGES, PASTED, TEAM, Said, Topic, prosilver, prosilver_print

FORMS = PAGES | PASTED
ASKED = Said("player-a", "2021-03-01T09:00", "Can a zebrafish with Overcrush swim past two blockers?")
ANSWERED = Said(TEAM, "2021-03-02T14:05", "Only in brackish water.\n\n-The Rules Team")
TOPIC = Topic(70001, "Zebrafish at speed", [ASKED, ANSWERED])
TEXT = f"Question: {ASKED.text}\n\nAnswer: Only in brackish water."
RESTATED = """
## Swimming past blockers
- kind: ruling

Question: May a zebrafish get by its blockers?

Answer: In brackish water alone.

## Salt and swimming
- kind: ruling

Question: Does salt matter?

Answer: Yes, the water must be brackish.
"""


REEF = f"""
[game]
id = "reef"
title = "Reef"
forum = "https://reef.example/bb/viewforum.php?f=10"

[forum]
title = "Reef forum"
rules_team = ["{TEAM}"]
sign_offs = ["The Rules Team"]

[words]
basic_types = ["Basic Action Card"]

[sources.book]
title = "Rulebook"
authority = "official"
"""


@pytest.fixture
def rules(small_rules, tmp_path_factory):
    folder = tmp_path_factory.mktemp("reef")
    (folder / "pack.toml").write_text(REEF)
    (folder / "rules.md").write_text("## Overcrush\n- kind: keyword\n- source: book\n\nIt swims on.\n")
    small_rules.import_(folder)
    small_rules.set_default_game("reef")
    return small_rules


@pytest.fixture
def save(tmp_path):
    def save(text):
        path = tmp_path / f"thread-{len(list(tmp_path.iterdir()))}.txt"
        path.write_text(text, encoding="utf-8")
        return path

    return save


@pytest.fixture
def restate(rules, make_pack):
    """Imports a pack with two rulings that cite the thread by the address that ends in `query`."""

    def restate(query):
        address = f'url = "http://mirror.example/bb/viewtopic.php?{query}"\n'
        folder = make_pack(RESTATED, address, "reef", date="2021-03-02", authority="official")
        manifest = folder / "pack.toml"
        manifest.write_text(manifest.read_text().replace('"Notes"', f'"Forum: {TOPIC.title}"'))
        return rules.import_(folder)[0].added

    return restate


def entry(rules, entry_id):
    return rules.look_up(entry_id).results[0]


def test_an_answer_is_an_official_exact_dated_ruling(rules, save):
    (added,) = rules.import_(save(prosilver(TOPIC)))[0].added
    ruling = entry(rules, added)
    assert (ruling.kind, ruling.name, ruling.text, ruling.exact) == ("ruling", TOPIC.title, TEXT, True)
    assert ruling.source.as_json() == {
        "title": "Reef forum: Zebrafish at speed",
        "date": "2021-03-02",
        "url": "https://reef.example/bb/viewtopic.php?f=10&t=70001",
        "authority": "official",
    }
    assert "reef/keyword/overcrush" in ruling.as_json()["links"]


@pytest.mark.parametrize("order", [1, -1], ids=["pages first", "text first"])
def test_every_form_of_a_thread_is_one_ruling(rules, save, order):
    reports = rules.import_(
        *(save(form(TOPIC)) for form in list(FORMS.values())[::order]), authority="official"
    )
    (added,) = (added for report in reports for added in report.added)
    assert [wording.text for wording in entry(rules, added).wordings] == [TEXT]
    assert "t=70001" in entry(rules, added).source.url


def test_pasted_text_has_only_the_authority_that_the_user_gives_it(rules, save):
    pasted = save(PASTED["print view"](TOPIC))
    with pytest.raises(judge.InputError, match="--authority official: 2021-03-02 14:05"):
        rules.import_(pasted)
    (doubted,) = rules.import_(pasted, authority="community")[0].added
    (saved,) = rules.import_(save(prosilver(TOPIC)))[0].added
    assert [entry(rules, each).source.authority for each in (doubted, saved)] == ["community", "official"]


def test_another_time_zone_changes_nothing_and_an_edit_adds_a_wording(rules, save):
    shifted = Topic(TOPIC.number, TOPIC.title, [ASKED, Said(TEAM, "2021-03-03T01:05", ANSWERED.text)])
    edited = Topic(TOPIC.number, TOPIC.title, [ASKED, Said(TEAM, ANSWERED.time, "Only in fresh water.")])
    first, second, third = (rules.import_(save(prosilver(each)))[0] for each in (TOPIC, shifted, edited))
    assert (second.has_effect, third.added, third.changed) == (False, (), first.added)
    assert [w.text.rpartition(" in ")[2] for w in entry(rules, first.added[0]).wordings] == [
        "fresh water.",
        "brackish water.",
    ]


@pytest.mark.parametrize(
    ("query", "form"),
    [("p=7000101", prosilver), ("f=10&t=70001", prosilver_print), ("f=10&t=70001", PASTED["profile below"])],
)
def test_a_restated_thread_gains_its_exact_words(rules, save, restate, query, form):
    restated = restate(query)
    follow_up = [Said("player-b", "2021-04-01T08:00", "And eels?"), Said(TEAM, "2021-04-02T08:00", "Never.")]
    file = save(form(Topic(TOPIC.number, TOPIC.title, TOPIC.posts + follow_up)))
    (report,) = rules.import_(file, authority="official")
    assert (set(report.changed), report.made_exact) == (set(restated), 2)
    assert {(entry(rules, each).text, entry(rules, each).exact) for each in restated} == {(TEXT, True)}
    assert [entry(rules, added).text for added in report.added] == ["Question: And eels?\n\nAnswer: Never."]
    assert not rules.import_(file, authority="official")[0].has_effect


@pytest.mark.parametrize("query", ["f=10&t=70002", "p=7000201"])
def test_another_thread_of_the_same_day_and_title_is_not_the_restated_one(rules, save, restate, query):
    restate(query)
    (report,) = rules.import_(save(prosilver(TOPIC)))
    assert (len(report.added), report.changed) == (1, ())


def test_pasted_text_with_another_title_is_not_the_restated_thread(rules, save, restate):
    restate("f=10&t=70001")
    (report,) = rules.import_(
        save(PASTED["print view"](Topic(70002, "Brackish water", TOPIC.posts))), authority="official"
    )
    assert (len(report.added), report.changed) == (1, ())


def test_an_answer_warns_of_a_later_correction(rules, save):
    (first,) = rules.import_(save(prosilver(TOPIC)))[0].added
    correction = Said(TEAM, "2021-05-01T10:00", "We were wrong: never.")
    rules.import_(save(prosilver(Topic(TOPIC.number, TOPIC.title, [*TOPIC.posts, correction]))))
    assert "on 2021-05-01" in entry(rules, first).notes[0]
    assert len(entry(rules, first).wordings) == 1


def test_the_pages_of_a_thread_are_joined_in_any_order(rules, save):
    chatter = [Said("player-b", f"2021-03-01T10:{minute}", "Me too.") for minute in range(10, 19)]
    topic = Topic(TOPIC.number, TOPIC.title, [ASKED, *chatter, ANSWERED])
    first, second = save(prosilver(topic)), save(prosilver(topic, 10))
    (alone,) = rules.import_(second)
    assert "1 of its 2 pages" in alone.warnings[0]
    assert entry(rules, alone.added[0]).text == "Answer: Only in brackish water."
    (both,) = rules.import_(second, first)
    assert (both.added, both.warnings) == ((), ())
    assert entry(rules, alone.added[0]).text == TEXT
    assert not entry(rules, alone.added[0]).notes
    assert entry(rules, alone.added[0]).source.url.endswith("t=70001&p=7000110#p7000110")


@pytest.mark.parametrize("options", [[], ["--title", "Zebrafish", "--authority", "official"]])
def test_an_unanswered_thread_says_so(run, save, options):
    guess = Said("player-b", ANSWERED.time, ANSWERED.text)
    result = run("import", save(prosilver(Topic(70001, TOPIC.title, [ASKED, guess]))), *options)
    assert "unanswered" in result.stdout
    assert "already here" not in result.stdout
    assert run("search", "zebrafish").exit_code == 1


def test_a_game_that_names_no_rules_team_is_told_how_to(rules, save):
    with pytest.raises(judge.InputError, match="rules_team"):
        rules.import_(save(prosilver(TOPIC)), game="dice-masters")


def test_a_thread_of_another_site_brings_a_warning(rules, save):
    assert "not from reef.example" in rules.import_(save(prosilver_print(TOPIC)))[0].warnings[0]


def test_cards_are_linked_though_their_list_comes_later(rules, save):
    cards = """code,set,number,name,subtitle,type,cost,energy,affiliations,max_dice,faces,text
1zz,ZZ,1,Reef Moth,Night Swimmer,Action,2,Mask,,4,,Drift.
2zz,ZZ,2,Reef Moth,Day Flier,Action,2,Mask,,4,,Drift.
3zz,ZZ,3,Riptide,Basic Action Card,Basic Action,2,,,3,,Pull.
4zz,ZZ,4,Only,Once More,Action,2,Mask,,4,,Wait.
"""
    asked = Said("player-a", ASKED.time, "Can Reef Moth (Night Swimmer) be pulled by Riptide?")
    (added,) = rules.import_(save(prosilver(Topic(70001, "A moth", [asked, ANSWERED]))))[0].added
    rules.import_(save(cards))
    links = entry(rules, added).as_json()["links"]
    assert {link for link in links if "/card/" in link} == {"reef/card/1zz", "reef/card/3zz"}


def test_a_cards_name_is_read_through_its_marks_and_hides_the_names_inside_it(rules, save):
    cards = """code,set,number,name,subtitle,type,cost,energy,affiliations,max_dice,faces,text
1zz,ZZ,1,Dr. M.O.T.H.™,Riptide,Action,2,Mask,,4,,Drift.
2zz,ZZ,2,Riptide,Basic Action Card,Basic Action,2,,,3,,Pull.
"""
    asked = Said("player-a", ASKED.time, "Does Dr. M.O.T.H. - Riptide drift?")
    _, thread = rules.import_(save(cards), save(prosilver(Topic(70001, "A moth", [asked, ANSWERED]))))
    links = entry(rules, thread.added[0]).as_json()["links"]
    assert [link for link in links if "/card/" in link] == ["reef/card/1zz"]


def test_a_thread_does_not_take_a_keywords_name(rules, save):
    (added,) = rules.import_(save(prosilver(Topic(70001, "Overcrush", TOPIC.posts))))[0].added
    assert entry(rules, added).name == "Overcrush (forum, 2021-03-02)"


def test_threads_survive_a_backup(rules, run, save, restate, tmp_path):
    restated = restate("t=70001")
    other = Topic(70002, "Zebrafish: ## - kind: <b>odd</b>", [ASKED, Said(TEAM, "2022-01-01T10:00", "# No")])
    _, report = rules.import_(save(prosilver(TOPIC)), save(prosilver(other)))
    assert run("export", "--all", tmp_path / "backup").exit_code == 0
    with judge.open(tmp_path / "restored.db") as restored:
        restored.import_(tmp_path / "backup")
        for each in (*restated, *report.added):
            assert entry(restored, each).as_json() == entry(rules, each).as_json()
        assert not restored.import_(save(prosilver(other)), game="reef")[0].has_effect
