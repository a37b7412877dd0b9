"""The questions stored for an entry, each with its answer and the sentences that the answer rests on."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from judge.model import UNNAMED_MODEL, CommonQuestion, Json, Wording
from judge.packs.entries import slug_of
from judge.store.derived.drafts import Directory, Game
from judge.store.layers import Layer
from judge.text.sentences import sentences

# The table of a pack that has what `judge study` wrote: each text's questions, by `study_key`.
STUDY = "study"


def study_key(above: str, text: str) -> str:
    """A model's questions belong to the words that it read: an entry's, and those of the entry above it.

    So they follow a rule that is renumbered, and lapse with one that is reworded.
    """
    return hashlib.sha256(f"{above}\n{text}".encode(errors="replace")).hexdigest()[:16]


def studied_questions(game: Game, parents: Mapping[str, str]) -> dict[str, dict[str, Json]]:
    """For each entry's id, the table of each question that a model wrote on its present text."""
    studied = game.settings.get(STUDY, {})
    texts = {entry: draft.wordings[0].record.text for entry, draft in game.drafts.items()} if studied else {}
    keys = {entry: study_key(texts.get(parents.get(entry, ""), ""), text) for entry, text in texts.items()}
    return {entry: studied[key] for entry, key in keys.items() if studied.get(key)}


def questions_by_entry(layers: Iterable[Layer], directory: Directory) -> dict[str, dict[str, Json]]:
    """For each entry's id, the table of each of its questions. A later layer's replaces an earlier one's."""
    tables: dict[str, dict[str, Json]] = defaultdict(dict)
    for layer in layers:
        writer = {"by": UNNAMED_MODEL} if layer.bundled else {}
        for reference, questions in layer.pack.settings.get("questions", {}).items():
            if draft := directory.resolve(reference):
                tables[draft.id] |= {asked: writer | _as_table(given) for asked, given in questions.items()}
    return tables


def common_questions(tables: Mapping[str, Json], wordings: Sequence[Wording]) -> tuple[CommonQuestion, ...]:
    """Those whose cited words all stand in wordings that are not superseded."""
    holding = sorted((each for each in wordings if not each.superseded), key=lambda each: each.outranked)
    texts = [wording.text for wording in holding]
    found = []
    for question, table in tables.items():
        quotes = tuple(dict.fromkeys(sentence_with(cited, texts) for cited in table.get("cites", ())))
        if quotes and all(quotes):
            found.append(CommonQuestion(question, quotes, table.get("answer"), table.get("by")))
    return tuple(found)


def question_faults(layer: Layer, directory: Directory) -> Iterator[str]:
    """The layer's phrasings and questions whose entry or cited words are gone."""
    for section in ("phrasings", "questions"):
        for reference in layer.pack.settings.get(section, {}):
            if not directory.resolve(reference):
                yield f"{layer.place_of(section, reference)}: {directory.unknown(reference)}"
    tables = layer.pack.settings.get("questions", {})
    # A later import may reword the layer's own text, which is no fault of the layer.
    own: dict[tuple[str, str], list[str]] = defaultdict(list)
    for record in layer.pack.records if tables else ():
        own[record.kind, slug_of(record)].append(record.text)
    for reference, table in tables.items():
        if not (draft := directory.resolve(reference)):
            continue
        texts = [*(wording.record.text for wording in draft.wordings), *own[draft.kind, draft.slug]]
        for question, given in table.items():
            for cited in _as_table(given).get("cites", ()):
                if not sentence_with(cited, texts):
                    yield (
                        f"{layer.place_of('questions', reference, question)}: no sentence of "
                        f'"{draft.name}" has the words "{cited}". Quote one as it stands.'
                    )


def _as_table(given: str | Json) -> Json:
    """A question with no answer may give its cited words alone."""
    return {"cites": [given]} if isinstance(given, str) else given


def sentence_with(cited: str, texts: Iterable[str]) -> str:
    run = " ".join(cited.split())
    found = (sentence for text in texts for sentence, spaced in _sentences(text) if run in spaced)
    return next(found, "") if run else ""


@lru_cache(maxsize=1_000)
def _sentences(text: str) -> list[tuple[str, str]]:
    """Each as written, and with single spaces. One text is cited by many questions."""
    return [(sentence.strip(), " ".join(sentence.split())) for sentence in sentences(text)]
