"""`judge study`: a model writes stored questions and short answers, for `ask`, the site and the quiz."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from judge import limits
from judge.api import KnowledgeBase
from judge.assistant import instructions
from judge.assistant.models import ModelError, model_named, reply_of
from judge.importing.storing import import_packs
from judge.model import Entry, Json, Kind
from judge.packs.records import Pack
from judge.store.derived.questions import STUDY, sentence_with, study_key
from judge.text.sentences import question_and_answer, sentences

REQUEST_CHARACTERS = 8000
REQUEST_ENTRIES = 30
MOST_QUESTIONS = 12
_LONGEST_ANSWER = 700


class Study:
    """What is to be sent, and after `run` what came of it.

    `entries` has what is sent of each, by its `study_key`. `refused` counts the questions that failed the
    check, and `left` the entries for another run.
    """

    def __init__(self, rules: KnowledgeBase, model: str, game: str | None, limit: int | None) -> None:
        self._rules, self.model, self.game = rules, model, rules.game(game)
        self._system = instructions("study").replace("GAME", rules.details.games()[self.game]["title"])
        # Each reply is kept here until the import, so that a power cut wastes none that was paid for.
        self._journal = Path(f"{rules.path}.study-{self.game}.jsonl")
        self._tables: Json = {}
        for line in self._journal.read_text(encoding="utf-8").splitlines() if self._journal.exists() else ():
            with suppress(ValueError):
                self._tables |= json.loads(line)
        self.entries = dict(islice(self._unread().items(), limit))
        self.requests = _requests([json.dumps(each, ensure_ascii=False) for each in self.entries.values()])
        self.characters = sum(len(self._system + request) for request in self.requests)
        self.questions = self.refused = self.left = 0
        self.number: int | None = None
        self.reason: str | None = None

    @property
    def status(self) -> str:
        return "incomplete" if self.left else "found"

    def as_json(self) -> Json:
        told = ("status", "game", "model", "characters", "questions", "refused", "left", "number", "reason")
        counts = {"entries": len(self.entries), "requests": len(self.requests)}
        return {name: getattr(self, name) for name in told} | counts

    def run(self, seconds: float, progress: Callable[[str], None]) -> None:
        """Sends the requests, and stores what passes as one import, also when it is cut short."""
        try:
            model = model_named(self.model)
            for number, request in enumerate(self.requests, 1):
                progress(f"Request {number} of {len(self.requests)}")
                response = model.prompt(request, system=self._system, stream=model.can_stream)
                self._take(reply_of(response, seconds), model.model_id)
        except (ModelError, KeyboardInterrupt) as error:
            self.reason = str(error) or "Interrupted."
        self.left = len(self.entries.keys() - self._tables)
        self.questions = sum(map(len, self._tables.values()))
        if self._tables:
            pack = Pack(self.game, settings={STUDY: self._tables}, complete=False)
            self.number = import_packs(self._rules.path, [(f"study with {self.model}", pack)])[0].number
        self._journal.unlink(missing_ok=True)

    def _unread(self) -> dict[str, Json]:
        entries = {entry.id: entry for entry in self._rules.database.entries_of(self.game)}
        read = self._rules.database.setting(self.game, STUDY) | self._tables
        wanted: dict[str, Json] = {}
        # Where a limit cuts the work short, rulings on single cards are the least loss.
        for entry in sorted(filter(_needs_questions, entries.values()), key=lambda entry: bool(entry.cards)):
            above = entries[entry.parent].text if entry.parent in entries else ""
            if (key := study_key(above, entry.text)) not in read:
                shown = {"id": entry.id, "title": entry.title, "under": entry.trail, "after": above[:300]}
                place = {name: value for name, value in shown.items() if value}
                wanted.setdefault(key, place | {"text": entry.text})
        return wanted

    def _take(self, reply: str, model: str) -> None:
        """Keeps the questions that pass. An entry where all failed is left for another run."""
        keys = {each["id"]: key for key, each in self.entries.items()}
        checked = {}
        for given in _objects(reply):
            match given:
                case {"id": str(entry), "questions": list(questions)} if entry in keys:
                    text = self.entries[keys[entry]]["text"]
                    checked[keys[entry]] = [_question(q, text, model) for q in questions[:MOST_QUESTIONS]]
        if not checked:
            raise ModelError(f"{model} declined, or did not reply in the form asked for.")
        kept = {key: dict(filter(None, own)) for key, own in checked.items() if any(own) or not own}
        self.refused += sum(own.count(None) for own in checked.values())
        self._tables |= kept
        with self._journal.open("a", encoding="utf-8") as file:
            file.write(f"\n{json.dumps(kept)}")


def _needs_questions(entry: Entry) -> bool:
    """House rulings are private, cards and errata are found by name, and a FAQ's answer has its question."""
    wording = entry.wordings[0]
    public = wording.imported and wording.source.authority != "house"
    has_none = not entry.questions and not question_and_answer(entry.text)[0]
    is_rule = entry.kind not in (Kind.CARD, Kind.ERRATUM) and bool(entry.text.strip())
    # A numbered keyword only repeats its rules, which are sent.
    repeats = entry.kind == Kind.KEYWORD and entry.number
    return public and has_none and is_rule and not repeats and wording in entry.sure_wordings


def _requests(lines: list[str]) -> list[str]:
    requests: list[str] = []
    for line in lines:
        longer = "\n".join([*requests[-1:], line])
        if len(longer) > REQUEST_CHARACTERS or longer.count("\n") == REQUEST_ENTRIES:
            requests.append(line)
        else:
            requests[-1:] = [longer]
    return requests


def _question(given: object, text: str, model: str) -> tuple[str, Json] | None:
    match given:
        case {"question": str(question), "answer": str(answer), "cites": list(cites)}:
            question, answer = " ".join(question.split()), " ".join(answer.split())
            runs = [run for cite in cites for run in sentences(str(cite))]
            fits = 0 < len(question) <= limits.NAME_CHARACTERS and 0 < len(answer) <= _LONGEST_ANSWER
            is_cited = runs and all(sentence_with(run, [text]) for run in runs)
            if fits and is_cited and (question + answer).isprintable():
                return question, {"answer": answer, "cites": runs, "by": model}
    return None


def _objects(text: str) -> Iterator[object]:
    """Each JSON object in a text, which models set in fences and lists, and cut short."""
    decoder, end = json.JSONDecoder(strict=False), 0
    while (start := text.find("{", end)) >= 0:
        end = start + 1
        with suppress(ValueError, RecursionError):
            found, end = decoder.raw_decode(text, start)
            yield found
