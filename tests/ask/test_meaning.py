"""Meaning search. CI runs these again once it has the `semantic` extra and the model."""

import sqlite3
from contextlib import closing

import pytest

from judge import paths
from judge.ask.meaning import has_extra, has_model, likeness

MODEL = paths.model_directory()
needs_model = pytest.mark.skipif(
    not (has_extra() and has_model(MODEL)), reason="the meaning model is not installed"
)

SKIRMISH = "## Volley\n- kind: keyword\n\nArchers shoot arrows.\n\n## Mend\n- kind: keyword\n\n{}"


def stored(rules):
    with closing(sqlite3.connect(rules.database.path)) as connection:
        return {key for (key,) in connection.execute("SELECT key FROM vectors")}


def test_without_the_model_ask_says_nothing_of_it(run):
    result = run("ask", "what is overcrush")
    assert result.exit_code == 0
    assert "judge model" not in result.output


def test_a_folder_that_holds_no_model_is_refused(run, tmp_path):
    result = run("model", "install", tmp_path)
    assert result.exit_code == 2
    assert ("tokenizer.json" if has_extra() else ".[semantic]") in result.stderr


@needs_model
def test_vectors_are_stored_and_follow_the_entries(rules, make_pack, monkeypatch):
    monkeypatch.setenv("JUDGE_MODEL", MODEL)
    rules.import_(make_pack(SKIRMISH.format("A doctor heals wounds."), game="skirmish"))
    assert next(iter(likeness(rules.database, "skirmish", "medical care"))) == "skirmish/keyword/mend"
    before = stored(rules)
    rules.import_(make_pack(SKIRMISH.format("A smith repairs armour."), game="skirmish"))
    assert next(iter(likeness(rules.database, "skirmish", "fix a breastplate"))) == "skirmish/keyword/mend"
    assert (len(before), len(stored(rules) & before)) == (2, 1)


@needs_model
def test_a_damaged_model_is_not_installed(run, tmp_path):
    (tmp_path / "onnx").mkdir()
    for name in ("onnx/model_quantized.onnx", "tokenizer.json"):
        (tmp_path / name).write_text("no model")
    assert run("model", "install", tmp_path).exit_code == 2
    assert "No model" in run("model", "status").stdout
