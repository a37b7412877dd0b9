"""The entries worth weighing for a question, in the order of their weighted signals. None knows any game."""

import math
from collections.abc import Mapping
from itertools import islice

from judge.ask.lexicon import Lexicon
from judge.ask.method import AMPLE, BY_NUMBER, BY_WORDS, CLOSEST, NUMBERED
from judge.ask.reading import NamedCard, Question
from judge.model import Entry, Kind, id_kind
from judge.store.question_index import Profile, house_rulings_about, read_profiles, relevance
from judge.text.names import fold, split_card_name
from judge.text.stems import stems

# Each signal's weight, which `python -m evaluation.fit` finds, and what it says of an entry.
SIGNALS = {
    "words": (2.6, "its words match the question's"),
    "breadth": (3.8, "it has many of the question's words"),
    "like_its_questions": (6.0, "the question is like those that it decides"),
    "closest_question": (5.8, "the question is like one in particular"),
    "neighbours": (1.1, "it was imported, and the rules linked to it match too"),
    "keyword_on_card": (2.5, "it is a keyword on a named card"),
    "ruling_on_card": (4.4, "it is a ruling on a named card"),
    "keyword_absent": (-1.6, "the question does not bring its keyword"),
    "brief": (-1.3, "it is brief, and a match of words overrates that"),
    "named_card": (4.6, "it is the only card named"),
    "little_else": (21.5, "the question has little but the card's name"),
    "likely_printing": (2.5, "it is the printing named, or one with an erratum or a ruling"),
    "card_text": (7.3, "the card's text has the question's words"),
    "meaning": (8.0, "the model finds it near in meaning"),
}
# So many entries are weighed for their meaning.
BY_MEANING = 10


class Ranking:
    """`candidates` has what the question names and the full-text index finds, best first; `rules` no cards.

    `meaning` has each entry's likeness to the question by the model, nearest first. With the folded name of
    an `event`, the house rulings of other events are left out.
    """

    def __init__(self, lexicon: Lexicon, text: str, meaning: Mapping[str, float], event: str = "") -> None:
        self.lexicon, self.event = lexicon, event
        self.question = Question(lexicon, text)
        self.terms = set(self.question.stems)
        self._weight = lexicon.weight_of(self.terms) or 1
        self.signals: dict[str, dict[str, float]] = {}
        self.rules = sorted(self._weighed_rules(meaning), key=self._place)
        cards = [self._weighed_card(entry, card) for card in self.question.cards for entry in card.printings]
        self.candidates = sorted([*self.rules, *cards], key=self._place)

    def printings(self, card: NamedCard) -> list[Entry]:
        """The likeliest first."""
        return sorted(card.printings, key=self._place)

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

    def _place(self, entry: Profile | Entry) -> float:
        """Its score is rounded, so that the site's script breaks ties alike."""
        return -round(sum(SIGNALS[name][0] * value for name, value in self.signals[entry.id].items()), 6)

    def _weighed_rules(self, meaning: Mapping[str, float]) -> list[Profile]:
        question, database, game = self.question, self.lexicon.database, self.lexicon.game
        words = relevance(database, game, self.terms.union(*(stems(card.title) for card in question.cards)))
        numbered = (entry for entry in words if id_kind(entry) in NUMBERED)
        ids = [*islice(words, BY_WORDS), *islice(numbered, BY_NUMBER), *islice(meaning, BY_MEANING)]
        ids += [*question.subjects, *question.carried, *question.defined, question.only_name or ""]
        rules = read_profiles(database, game, [*ids, *house_rulings_about(database, ids)])
        rules = [each for each in rules if not self.event or each.event in ("", self.event)]
        for rule in rules:
            keywords = {entry for entry in (rule.id, *rule.about) if id_kind(entry) == Kind.KEYWORD}
            closest = sorted(map(self.likeness, rule.questions))[-CLOSEST:]
            self.signals[rule.id] = {
                "words": words.get(rule.id, 0.0),
                "breadth": len(self.terms.intersection(rule.stems)) / (len(self.terms) or 1),
                "like_its_questions": sum(closest) / CLOSEST,
                "closest_question": max(closest, default=0.0),
                "neighbours": _neighbours(rule, rules, words) if rule.imported else 0.0,
                "keyword_on_card": rule.id in question.carried,
                "ruling_on_card": sum(is_on(rule, card) for card in question.cards),
                "keyword_absent": not keywords <= question.defined | question.carried,
                "brief": max(1 - len(" ".join(rule.sentences).split()) / AMPLE, 0.0),
                # Measured from the nearest entry, so that the model does not shift rules against cards.
                "meaning": meaning.get(rule.id, 0.0) - next(iter(meaning.values()), 0.0),
            }
        return rules

    def _weighed_card(self, entry: Entry, card: NamedCard) -> Profile:
        self.signals[entry.id] = {
            "named_card": len(self.question.cards) == 1,
            "little_else": 1 / (1 + len(self.terms)),
            "likely_printing": 1.0 if len(card.printings) == 1 else is_discussed(entry) / 2,
            "card_text": self.held(" ".join(self.lexicon.stems(entry.text))),
        }
        return Profile(entry.id, entry.source.authority)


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
