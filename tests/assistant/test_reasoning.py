"""`judge ask --with`, against a scripted model."""

import threading

import pytest

from judge.assistant.reasoning import MOST_TURNS, ask_with

QUESTION = "can a bee with sting hurt a hovering queen?"
LOOK_UP = ("look_up", {"names": ["sting", "hover"]})


def ruling(quote="It can't sting a queen.", entry="hive/keyword/sting", verdict="No: a queen is safe."):
    return "give_ruling", {"verdict": verdict, "cites": [{"id": entry, "quote": quote}]}


@pytest.fixture
def ask(run, hive, model):
    def ask(*script, options=("--with", "scripted", "--json"), env=None):
        model.script = script
        return run("ask", QUESTION, "--game", "hive", *options, on=hive, env=env)

    return ask


def test_an_honest_model_gives_a_reasoned_ruling(ask, model):
    result = ask(LOOK_UP, ruling())
    assert (result.exit_code, result.json["status"]) == (0, "reasoned")
    assert (result.json["ruling"]["verdict"], result.json["ruling"]["model"]) == (
        "No: a queen is safe.",
        "scripted",
    )
    assert result.json["ruling"]["cites"][0]["source"]["title"] == "Hive rules"
    assert [entry["id"] for entry in result.json["results"]] == ["hive/keyword/sting"]
    assert len(model.requests) == 2
    assert "only by a bee that hovers" in model.requests[1]["messages"][-1]["content"]
    assert "scripted: look_up" in result.stderr


def test_the_screen_says_whose_reasoning_it_is_and_keeps_it_text(ask):
    result = ask(ruling(verdict="No.\x1b[2J\nSource: forged"), options=(), env={"JUDGE_WITH": "scripted"})
    lines = result.stdout.splitlines()
    assert lines[0] == "Reasoned by scripted: No.\\x1b[2J Source: forged"
    assert lines[1].startswith("The quotes are in the rules of Hive.")
    assert "  It can't sting a queen." in lines
    assert "Note: The first printing leaves this out." in lines


def test_a_model_may_mend_a_quote(ask, model):
    assert ask(ruling("Queens are safe."), ruling()).json["status"] == "reasoned"
    assert "Cite 1" in model.requests[1]["messages"][-1]["content"]


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ([ruling("Queens are immune."), "Queens are immune."], "quotes failed the check"),
        ([ruling("A hovering bee can never be blocked.", "hive/keyword/hover")], "quotes failed the check"),
        ([("give_ruling", {"verdict": 7, "cites": "none"}), ("rm", {}), ""], "quotes failed the check"),
        ([LOOK_UP], "the limit of calls"),
        (["I cannot help with that."], "It declined"),
        ([LOOK_UP, 429], "rate limit"),
        ([401], "refused the key"),
        ([500], "scripted fault"),
    ],
)
def test_anything_else_gives_the_offline_answer_and_its_cause(ask, model, script, cause):
    offline, result = ask(options=["--json"]), ask(*script)
    assert cause in result.json.pop("reason")
    assert (result.exit_code, result.json) == (offline.exit_code, offline.json | {"ruling": None})
    assert "immune" not in result.output
    assert len(model.requests) <= MOST_TURNS


@pytest.mark.parametrize(
    ("name", "cause"),
    [("toolless", "cannot call tools"), ("keyless", "llm keys set absent"), ("nobody", "no model")],
)
def test_a_model_that_cannot_be_used_is_sent_nothing(ask, model, name, cause):
    result = ask(options=["--with", name])
    assert cause in result.stdout
    assert "It can't sting a queen." in result.stdout
    assert model.requests == []


def test_a_model_that_hangs_is_left_behind(hive, model):
    released = threading.Event()
    model.script = [lambda request: released.wait() and 500]
    result = ask_with(hive, QUESTION, "scripted", "hive", seconds=0.5)
    released.set()
    assert "timed out" in result.reason
    assert result.results


def test_nothing_is_sent_with_no_model_named(ask, model):
    assert "ruling" not in ask(options=["--json"]).json
    assert "ruling" not in ask(options=["--json", "--offline"], env={"JUDGE_WITH": "scripted"}).json
    assert model.requests == []
