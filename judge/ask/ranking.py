"""The entries worth weighing for a question, in the order of their weighted signals. None knows any game."""

import json
import math
import os
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import islice
from typing import NamedTuple

from judge.ask.lexicon import Lexicon
from judge.ask.method import AMPLE, BY_NUMBER, BY_WORDS, CLOSEST, NUMBERED
from judge.ask.reading import read_question
from judge.ask.subjects import NamedCard
from judge.model import Entry, Kind, id_kind
from judge.store.question_index import Profile, house_rulings_about, read_profiles, relevance
from judge.text.names import fold, split_card_name
from judge.text.stems import stems

FOR = {
    "words": "its words match the question's",
    "breadth": "it has many of the question's words",
    "like_its_questions": "the question is like those that it decides",
    "closest_question": "the question is like one in particular",
    "neighbours": "it was imported, and the rules linked to it match too",
    "joins_keywords": "it is on just the keywords that the question names",
    "keyword_on_card": "it is a keyword on a named card",
    "ruling_on_card": "it is a ruling on a named card",
    "named_card": "it is the only card named",
    "little_else": "the question has little but the card's name",
    "likely_printing": "it is the printing named, or one with an erratum or a ruling",
    "card_text": "the card's text has the question's words",
    "meaning": "the model finds it near in meaning",
}
AGAINST = {
    "keyword_absent": "the question does not bring its keyword",
    "brief": "it is brief, and a match of words overrates that",
}
# So many entries are weighed for their meaning.
BY_MEANING = 10
WEIGHTS = os.path.join(os.path.dirname(__file__), "weights.json")


class Candidate(NamedTuple):
    id: str
    profile: Profile
    signals: dict[str, float]

    @property
    def is_card(self) -> bool:
        return "named_card" in self.signals

    @property
    def score(self) -> float:
        """Rounded, so that the site's script breaks ties alike."""
        return round(sum(fitted()[name] * value for name, value in self.signals.items()), 6)


@cache
def fitted() -> dict[str, float]:
    """The weights that `python -m evaluation.fit` wrote."""
    with open(WEIGHTS, encoding="utf-8") as file:
        return dict(json.load(file))


class Ranking:
    """`candidates` has what the question names and what the full-text index finds, best first.

    `meaning` has each entry's likeness to the question by the model, nearest first. With the folded name of
    an `event`, the house rulings of other events are left out.
    """

    def __init__(self, lexicon: Lexicon, text: str, meaning: Mapping[str, float], event: str = "") -> None:
        self.lexicon, self.event = lexicon, event
        self.question = read_question(lexicon, text)
        self.terms = set(self.question.stems)
        self._weight = lexicon.weight_of(self.terms) or 1
        self.candidates = sorted([*self._rules(meaning), *self._cards()], key=lambda each: -each.score)

    def held(self, passage: str) -> float:
        """The share of the question that the stems in `passage` have."""
        return self.lexicon.weight_of(self.terms.intersection(passage.split())) / self._weight

    def likeness(self, passage: str) -> float:
        """The geometric mean of the shares that the question and `passage` have of each other."""
        held = self.held(passage)
        return held and held * math.sqrt(self._weight / self.lexicon.weight_of(set(passage.split())))

    def in_one_place(self, profile: Profile) -> float:
        """The most of the question that one of its sentences or questions has, with the entry's names."""
        context = " ".join([*profile.names, profile.headings])
        return max((self.held(f"{context} {p}") for p in (*profile.sentences, *profile.questions)), default=0)

    def _rules(self, meaning: Mapping[str, float]) -> Iterator[Candidate]:
        question, database, game = self.question, self.lexicon.database, self.lexicon.game
        words = relevance(database, game, self.terms.union(*(stems(card.title) for card in question.cards)))
        numbered = (entry for entry in words if id_kind(entry) in NUMBERED)
        ids = [*islice(words, BY_WORDS), *islice(numbered, BY_NUMBER), *islice(meaning, BY_MEANING)]
        ids += [*question.subjects, *question.carried, *question.defined, question.only_name or ""]
        profiles = read_profiles(database, game, [*ids, *house_rulings_about(database, ids)])
        profiles = [each for each in profiles if not self.event or each.event in ("", self.event)]
        # Measured from the nearest entry, so that the model does not shift rules against cards.
        nearest = max(meaning.values(), default=0.0)
        for profile in profiles:
            keywords = {entry for entry in (profile.id, *profile.about) if id_kind(entry) == Kind.KEYWORD}
            closest = sorted(map(self.likeness, profile.questions))[-CLOSEST:]
            signals = {
                "words": words.get(profile.id, 0.0),
                "breadth": len(self.terms & profile.stems) / (len(self.terms) or 1),
                "like_its_questions": sum(closest) / CLOSEST,
                "closest_question": max(closest, default=0.0),
                "neighbours": _neighbours(profile, profiles, words) if profile.imported else 0.0,
                "joins_keywords": len(keywords) > 1 and keywords == set(question.subjects),
                "keyword_on_card": profile.id in question.carried,
                "ruling_on_card": sum(is_on(profile, card) for card in question.cards),
                "keyword_absent": not keywords <= question.defined | question.carried,
                "brief": max(1 - len(" ".join(profile.sentences).split()) / AMPLE, 0.0),
                "meaning": meaning.get(profile.id, 0.0) - nearest,
            }
            yield Candidate(profile.id, profile, signals)

    def _cards(self) -> Iterator[Candidate]:
        for card in self.question.cards:
            for entry in card.printings:
                signals = {
                    "named_card": len(self.question.cards) == 1,
                    "little_else": 1 / (1 + len(self.terms)),
                    "likely_printing": 1.0 if len(card.printings) == 1 else is_discussed(entry) / 2,
                    "card_text": self.held(" ".join(self.lexicon.stems(entry.text))),
                }
                yield Candidate(entry.id, Profile(entry.id, entry.source.authority), signals)


def is_discussed(printing: Entry) -> bool:
    """Of the printings of a name, players mostly ask about those that needed an erratum or a ruling."""
    return printing.kind == Kind.ERRATUM or any(link.relation == "card" for link in printing.backlinks)


def is_on(profile: Profile, card: NamedCard) -> bool:
    """Whether the entry is a ruling on a printing that may be meant."""
    subtitles = {subtitle for title, subtitle in profile.cards if title == " ".join(stems(card.title))}
    meant = {"", *(fold(split_card_name(entry.name)[1]) for entry in card.printings)}
    return bool(subtitles & meant if card.all_held else subtitles)


def _neighbours(profile: Profile, others: list[Profile], words: Mapping[str, float]) -> float:
    """How well the entries above it, below it and beside it match, each by their best."""
    below = [other.id for other in others if profile.id in other.about]
    beside = [other.id for other in others if other is not profile and profile.about == other.about != []]
    return sum(max((words.get(e, 0.0) for e in ids), default=0.0) for ids in (profile.about, below, beside))
