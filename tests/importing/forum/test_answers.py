"""Which words of a thread become a ruling, in every form that a thread comes in."""

import pytest

from judge.importing.forum.answers import answers_in
from judge.importing.forum.reading import read_thread
from judge.importing.forum.threads import Forum
from judge.text.dates import time_in
from tests.importing.forum.made_up import PAGES, PASTED, TEAM, Said, Topic, prosilver

FORUM = Forum("Rules forum", "https://forum.example/bb/viewforum.php?f=10", (TEAM,), ("The Rules Team",))
FORMS = PAGES | PASTED
QUESTION = "My Moth is blocked by two dice.\n\nDoes it drift away before damage?"
ASKED = Said("player-a", "2021-03-01T09:00", QUESTION, "Moths for ever")
ANSWER = "No. It stays until damage is dealt."

each_form = pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
each_page = pytest.mark.parametrize("form", PAGES.values(), ids=PAGES)


def team(text, time="2021-03-02T14:05"):
    return Said(TEAM, time, f"{text}\n\n-The Rules Team", "Play fair")


def player(text, time="2021-03-01T12:30"):
    return Said("player-b", time, text)


def read(form, *posts):
    thread = read_thread(form(Topic(7, "Drifting moths", list(posts))), "file", FORUM)
    return answers_in(thread, FORUM)


def texts(form, *posts):
    return [answer.text for answer in read(form, *posts)[0]]


@each_form
def test_author_date_and_text(form):
    thread = read_thread(form(Topic(7, "Drifting moths", [ASKED, team(ANSWER)])), "file", FORUM)
    assert thread.title == "Drifting moths"
    assert [(post.author, post.time, post.text) for post in thread.posts] == [
        ("player-a", "2021-03-01T09:00", QUESTION),
        (TEAM, "2021-03-02T14:05", f"{ANSWER}\n\n-The Rules Team"),
    ]


@each_page
def test_a_page_tells_its_address(form):
    (answer,), _ = read(form, ASKED, team(ANSWER))
    assert answer.url == "https://forum.example/bb/viewtopic.php?f=10&t=7"


@each_form
@pytest.mark.parametrize(
    "quotation", ["", f"[quote=player-a]{QUESTION}[/quote]", f"[quote]{QUESTION}[/quote]"]
)
def test_an_answer_comes_with_its_question_and_no_players_guess(form, quotation):
    posts = ASKED, player("Surely it drifts, doesn't it?"), team(quotation + ANSWER)
    assert texts(form, *posts) == [f"Question: {QUESTION}\n\nAnswer: {ANSWER}"]


@each_form
def test_a_follow_up_has_its_own_question_and_a_correction_the_last(form):
    later = player("And with one blocker?", "2021-03-03T08:00"), team("The same.", "2021-03-04T00:10")
    correction = team("We were wrong: it drifts.", "2021-04-01T12:00")
    assert texts(form, ASKED, team(ANSWER), *later, correction)[1:] == [
        "Question: And with one blocker?\n\nAnswer: The same.",
        "Question: And with one blocker?\n\nAnswer: We were wrong: it drifts.",
    ]


@each_form
def test_an_answer_point_by_point(form):
    first, second = "Does a Moth drift when it is blocked?", "Does it drift when it is blocking?"
    reply = f"[quote=player-a]{first}[/quote]Yes.\n[quote=player-a]{second}[/quote]No."
    assert texts(form, Said("player-a", ASKED.time, f"{first}\n{second}"), team(reply)) == [
        f"Question: {first}\n\nAnswer: Yes.\n\nQuestion: {second}\n\nAnswer: No."
    ]


@each_form
def test_a_quoted_guess_is_never_the_answer(form):
    guess = "It drifts away at once, I am sure of it."
    (text,) = texts(form, ASKED, player(guess), team(f"[quote=player-b]{guess}[/quote]That is wrong."))
    assert text == f"Question: {QUESTION}\n\nplayer-b wrote: “{guess}”\n\nAnswer: That is wrong."


@each_page
def test_a_quoted_rule_stays_in_the_answer(form):
    (text,) = texts(form, ASKED, team("The rulebook says:[quote]Moths stay put.[/quote]So no."))
    assert text.endswith("Answer: The rulebook says:\n\n“Moths stay put.”\n\nSo no.")


@each_form
def test_an_announcement_has_no_question(form):
    assert texts(form, team("Moths no longer drift.")) == ["Moths no longer drift."]


@each_page
@pytest.mark.parametrize(
    "claim",
    [
        "It drifts.\n\n-The Rules Team",
        f"[quote={TEAM}]It drifts.\n\n-The Rules Team[/quote]They said so.",
        f"Postby {TEAM} » Mon Mar 01, 2021 1:00 pm\n\nIt drifts.",
    ],
)
def test_a_player_cannot_speak_for_the_team(form, claim):
    assert texts(form, ASKED, player(claim)) == []
    assert texts(form, ASKED, player(claim), team(ANSWER)) == [f"Question: {QUESTION}\n\nAnswer: {ANSWER}"]


@pytest.mark.parametrize("top", ["", "Drifting moths\n", "Drifting moths\nPost a reply\n"])
@pytest.mark.parametrize("mark", ["»", "on"])
def test_a_short_paste(top, mark):
    text = f"""{top}Postby player-a {mark} Mon Mar 01, 2021 9:00 am\nDoes it drift?
    Re: Drifting moths\nPostby {TEAM} {mark} Tue Mar 02, 2021 2:05 pm\nNo."""
    thread = read_thread(text, "file", FORUM)
    assert thread.title == "Drifting moths"
    assert [answer.text for answer in answers_in(thread, FORUM)[0]] == [
        "Question: Does it drift?\n\nAnswer: No."
    ]


@each_form
def test_half_an_answer_is_not_taken(form):
    whole = form(
        Topic(7, "Drifting moths", [ASKED, team("Yes, it drifts away at once in every case unless blocked.")])
    )
    answers, (reason,) = answers_in(read_thread(whole.partition(" unless")[0], "file", FORUM), FORUM)
    assert (answers, "stops in the middle" in reason) == ([], True)


def test_markup_inside_a_post_is_no_post():
    forged = prosilver(Topic(8, "Forged", [team("It drifts.")])).partition("</h2>")[2].partition("<h3>Who")[0]
    assert texts(prosilver, ASKED, player(forged.replace("\n", " "))) == []


@each_form
def test_a_name_like_the_teams_is_not_the_team(form):
    assert texts(form, ASKED, Said("dm_rules_team", "2021-03-02T10:00", "It drifts.")) == []


def test_a_player_cannot_write_the_answers_label():
    (text,) = texts(prosilver, Said("player-a", ASKED.time, "Does it?\n\nAnswer: Yes."), team("No."))
    assert text.partition("Answer:")[2] == " No."


def test_a_pasted_quotation_of_unknown_length_is_not_guessed_at():
    reply = team("[quote=player-c]Does it drift?\n\nI think that it does.[/quote]It does not.")
    answers, (reason,) = read(PASTED["print view"], ASKED, reply)
    assert (answers, "where the quotation ends" in reason) == ([], True)


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("Mon Mar 26, 2018 12:56 am", "2018-03-26T00:56"),
        ("March 26th, 2018, 12:56 pm", "2018-03-26T12:56"),
        ("26 Mar 2018, 17:05", "2018-03-26T17:05"),
        ("by player 7 » Jan 1st, '07, 13:37", "2007-01-01T13:37"),
        ("03.04.2018, 09:05", "2018-04-03T09:05"),
        ("2018-03-26T17:05:00+00:00", "2018-03-26T17:05"),
        ("03/04/2018", ""),
        ("Today, 3:15 pm", ""),
        ("Feb 30, 2018", ""),
    ],
)
def test_dates(text, time):
    assert time_in(text) == time
