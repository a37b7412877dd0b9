"""`judge ask --with`: a model works with the tools until its ruling passes, or calls or time run out."""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass

import llm
from pydantic import validate_call

from judge import limits
from judge.api import KnowledgeBase
from judge.ask.answer import Answer
from judge.assistant.models import ModelError, model_named, reply_of
from judge.assistant.tools import CheckedRuling, Tools
from judge.model import Entry, Json

MOST_TURNS = 12
MOST_CALLS = 30


@dataclass
class Reasoning:
    """A model's checked `ruling`; or else the `offline` answer stands, and `reason` says why.

    `said` is the model's last reply, which is unchecked.
    """

    offline: Answer
    model: str
    ruling: CheckedRuling | None = None
    reason: str = ""
    said: str = ""

    @property
    def status(self) -> str:
        return "reasoned" if self.ruling else self.offline.status

    @property
    def results(self) -> tuple[Entry, ...]:
        if not self.ruling:
            return self.offline.results
        return tuple({cite.entry.id: cite.entry for cite in self.ruling.cites}.values())

    def as_json(self) -> Json:
        if not self.ruling:
            return self.offline.as_json() | {"ruling": None, "reason": self.reason}
        cites = [cite.as_json() for cite in self.ruling.cites]
        return Answer(self.status, self.offline.question).as_json() | {
            "ruling": {"verdict": self.ruling.verdict, "model": self.model, "cites": cites},
            "results": [entry.as_json() for entry in self.results],
        }


def ask_with(
    rules: KnowledgeBase,
    question: str,
    model: str,
    game: str | None = None,
    *,
    event: str | None = None,
    seconds: float = limits.RULING_SECONDS,
    progress: Callable[[str], None] = lambda step: None,
) -> Reasoning:
    """Sends `model` the question, and whatever rules it looks up."""
    offline = rules.ask(question, game, event=event)
    tools = Tools(rules, game or (offline.results[0].game if offline.results else None), event)
    try:
        return _converse(model_named(model), offline, tools, time.monotonic() + seconds, progress)
    except ModelError as error:
        return Reasoning(offline, model, reason=str(error))


def _converse(
    model: llm.Model, offline: Answer, tools: Tools, deadline: float, progress: Callable[[str], None]
) -> Reasoning:
    name, said = model.model_id, ""
    if not model.supports_tools:
        raise ModelError(f"{name} cannot call tools. `llm models --tools` lists those that can.")
    calls: list[str] = []

    def before(_: llm.Tool | None, call: llm.ToolCall) -> None:
        calls.append(call.name)
        if tools.ruling or len(calls) > MOST_CALLS:
            raise llm.CancelToolCall("No more calls.")
        # Until it has passed, a ruling is not for the judge to read.
        arguments = "" if call.name == "give_ruling" else json.dumps(call.arguments, ensure_ascii=False)
        progress(f"{name}: {call.name} {arguments}")

    offered = [llm.Tool.function(validate_call(function)) for function in tools.functions]  # type: ignore[no-untyped-call]
    chain = model.conversation(tools=[*offered], before_call=before, chain_limit=None).chain(
        offline.question, system=tools.instructions, stream=model.can_stream
    )
    progress(f"Asking {name}")
    for turn, response in enumerate(chain.responses()):
        if tools.ruling:
            return Reasoning(offline, name, tools.ruling)
        if turn == MOST_TURNS or len(calls) > MOST_CALLS:
            raise ModelError(f"{name} reached the limit of calls. {_tried(calls)}")
        said = reply_of(response, deadline - time.monotonic())
    return Reasoning(offline, name, None, f"{name} replied without a checked ruling. {_tried(calls)}", said)


def _tried(calls: list[str]) -> str:
    if "give_ruling" in calls:
        return "Its quotes failed the check."
    return "The rules held may not decide this." if calls else "It declined, or used none of the tools."
