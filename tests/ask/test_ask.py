"""What `ask` promises. How often it is right is measured by `python -m evaluation`."""

import pytest

import judge
from judge.ask.lexicon import Lexicon
from judge.ask.reading import Question


def first(answer):
    return answer.results[0].id.partition("/")[2]


@pytest.mark.parametrize(
    ("question", "entry"),
    [
        ("does my ally still count as a sidekick in the used pile?", "keyword/ally"),
        ("what is priority?", "term/priority"),
        ("how much damage gets through with trample", "keyword/overcrush"),
        ("intimadate how long", "keyword/intimidate"),
        ("breathweapon cost", "keyword/breath-weapon"),
        ("breath wepon", "keyword/breath-weapon"),
        ("over crush when blocking", "keyword/overcrush"),
        ("what does doc ock fully armed do now", "erratum/doctor-octopus-fully-armed"),
    ],
)
def test_names_are_recognised_as_players_write_them(bundled, imported, question, entry):
    for rules in (bundled, imported):
        assert first(rules.ask(question)) == entry


@pytest.mark.parametrize(
    "question",
    [
        "is there a place nearby that delivers fast?",
        "what is the price range of a starter set",
        "did the warehouse workers go on strike",
        "what gear should I pack for the weekend",
        "is the forum still active",
        "Is Infiltrate banned this year?",
        "What does Zorbify do?",
    ],
)
def test_everyday_words_and_other_subjects_are_not_answered(bundled, question):
    assert bundled.ask(question).status != "answered"


def test_what_is_not_covered_says_so_and_points_to_the_forum(bundled):
    answer = bundled.ask("what is the capital of Australia")
    assert (answer.status, answer.results) == ("not-covered", ())
    assert "win.wizkids.com" in answer.message


def test_two_definitions_are_not_passed_off_as_a_ruling_on_the_pair(bundled):
    answer = bundled.ask("how do Infiltrate and Intimidate work together?")
    assert answer.status == "related"
    assert {"Infiltrate", "Intimidate"} <= {entry.name for entry in answer.results}
    assert "not a ruling" in answer.message


def test_a_ruling_that_joins_two_keywords_comes_first(bundled):
    ruling, *others = bundled.ask("overcrush against regenerate").results
    assert ruling.kind == "ruling"
    assert {"Overcrush", "Regenerate"} <= {entry.name for entry in others}


def test_a_named_card_brings_its_erratum_and_its_keywords(bundled, made_up):
    erratum, keyword, *rulings = bundled.ask("Thing: Grim Ben").results
    assert (erratum.name, keyword.name) == ("Thing: Grim Ben", "Underdog")
    assert all("Thing" in ruling.text for ruling in rulings)
    assert "Swarm" in [entry.name for entry in made_up.ask("what does Vole: Many Cousins do?").results]


def test_one_cards_erratum_does_not_answer_for_another_of_its_name(bundled):
    answer = bundled.ask("does Juggernaut: Mountain Mover let me sacrifice a sidekick")
    assert answer.status != "answered" or answer.results[0].kind != "erratum"


def test_a_subtitle_picks_its_printing_though_a_word_of_it_is_a_term(small_rules, make_pack):
    entries = "## Spell\n- kind: term\n\nIt is cast.\n\n"
    for name in ("Mist: Big Spell", "Mist: Small Spell", "Rain: Small Spell"):
        entries += f"## {name}\n- kind: card\n\nIt brings weather.\n\n"
    small_rules.import_(make_pack(entries, game="fog"))
    answer = small_rules.ask("what does small spell mist do", "fog")
    assert (answer.status, answer.results[0].name) == ("answered", "Mist: Small Spell")


def test_the_wording_that_holds_the_answer_is_the_one_quoted(bundled):
    passage = bundled.ask("can I split Range damage among several targets").passages[0]
    assert passage.wording.source.id == "quick-guides"
    assert passage.quote in passage.wording.text


def test_a_superseded_wording_is_not_quoted_without_its_warning(rules, make_pack):
    assert rules.ask("when does teamwatch trigger").passages[0].wording.source.date == "2023-08-22"
    old = "## Volley\n- kind: keyword\n\nLoose a quarrel."
    new = "## Arrows only\n- kind: ruling\n- supersedes: Volley\n\nNothing else may be loosed."
    rules.import_(make_pack(old, date="2020", name="old"), make_pack(new, name="new"))
    assert rules.ask("what is volley").passages[0].notes[0].startswith('Superseded by "Arrows only"')


def test_a_house_ruling_follows_the_rule_that_it_is_about(with_house_rulings):
    results = with_house_rulings.ask("do cocked dice lose overcrush").results
    assert results[0].name == "Overcrush"
    assert "house" in [entry.source.authority for entry in results]


def test_a_judge_can_add_phrasings(rules, make_pack):
    question = "what about the steamroller zamboni"
    assert rules.ask(question).status != "answered"
    rules.import_(make_pack("", f'[phrasings]\n"keyword/overcrush" = ["{question}"]'))
    assert first(rules.ask(question)) == "keyword/overcrush"


def test_shadow_dice_answers_only_when_it_is_named(bundled):
    assert bundled.ask("shadow dice, I rolled a 42").results[0].id == "shadow-dice/effect/42"
    assert {e.game for e in bundled.ask("special summon a monster from my graveyard").results} <= {
        "dice-masters"
    }


def test_a_question_over_the_limit_is_refused(bundled):
    with pytest.raises(judge.InputError, match="limit"):
        bundled.ask("why " * 2000)


def test_the_keywords_of_a_pair_come_before_anything_else(bundled):
    assert {entry.name for entry in bundled.ask("does overcrush work with deadly?").results[:2]} == {
        "Overcrush",
        "Deadly",
    }


def test_slang_for_a_cards_global_is_recognised(bundled):
    assert bundled.ask("what does pxg do").results[0].name == "PXG"


def test_a_few_words_are_not_answered_with_a_ruling_on_another_case(bundled):
    assert first(bundled.ask("what happens when my guy is blanked")) == "term/ignored-text"


def test_a_packs_own_card_named_in_full_comes_first(rules, make_pack):
    cards = "## Long Pike\n- kind: card\n\nStops one charge.\n\n"
    cards += "## Drill\n- kind: card\n\nUse a long pike twice in combat."
    rules.import_(make_pack(cards, game="skirmish"))
    assert rules.ask("can I use Long Pike twice in combat", game="skirmish").results[0].name == "Long Pike"


def test_an_outside_subject_in_passing_does_not_turn_a_question_away(bundled):
    story = "We drafted at the store and I picked up a rare that says Energy Drain and nothing else."
    assert first(bundled.ask(f"{story} How far does it spin a blocker down?")) == "keyword/energy-drain"


def test_a_sets_name_is_no_outside_subject(bundled):
    answer = bundled.ask("poison ivy worlds finest errata")
    assert (answer.status, answer.results[0].set) == ("answered", "WF")


def test_a_question_on_the_card_pool_is_not_answered_with_a_definition(bundled):
    assert bundled.ask("which characters have Overcrush?").status != "answered"


def test_an_everyday_word_is_a_keyword_beside_a_card_that_has_it(bundled):
    lexicon = Lexicon(bundled.database, "dice-masters")
    assert Question(lexicon, "is Ronda Rousey fast here").subjects == ["dice-masters/keyword/fast"]
    assert Question(lexicon, "is the courier fast here").subjects == []


def test_a_small_game_covers_a_question_with_a_rulings_title_or_words(small_rules):
    small_rules.add_ruling("Proxies", "A printed copy may stand for a card that its player owns.")
    for question in ("are proxies fine tonight, friends?", "my printed copy looks smudged, rather badly"):
        assert small_rules.ask(question).results[0].name == "Proxies"


@pytest.mark.parametrize(
    "question",
    [
        "can gelatinous cube capture a sidekick?",
        "does displacer beast stop globals?",
        "can hellfire gala be used by my opponent?",
        "can wonder woman block two attackers?",
    ],
)
def test_a_cards_name_alone_does_not_make_its_ruling_the_answer(bundled, question):
    assert bundled.ask(question).status == "related"


def test_a_cards_ruling_answers_its_own_point(bundled):
    answer = bundled.ask("can gelatinous cube capture a die after it regenerates?")
    assert (answer.status, first(answer)) == ("answered", "ruling/capturing-a-die-that-regenerates")


def test_the_rule_behind_a_ruling_is_the_one_that_was_asked_about(bundled):
    assert first(bundled.ask("when does gelatinous cube's capture end?")) == "term/capture"
