"""Whether a stored question is the question asked: the same subjects, the same direction, and no more.

Words are of three sorts. Fillers are passed over. The game's defined words must be covered by the stored
question or its answer, and so must the words that set a direction. A few of any others may differ.
"""

from itertools import combinations, pairwise

from judge.ask import method
from judge.ask.lexicon import Lexicon
from judge.ask.method import YES_OR_NO
from judge.ask.ranking import Ranking, is_on
from judge.ask.reading import Question
from judge.ask.stored import questions_of
from judge.model import CommonQuestion, what_it_does, without_game
from judge.text.names import fold


def best_match(ranking: Ranking) -> tuple[str | None, CommonQuestion | None]:
    """The entry that the question only names, or that has it stored; and that stored question."""
    lexicon, asked = ranking.lexicon, ranking.question
    if asked.only_name and (entry := lexicon.database.entry(asked.only_name)):
        asks = fold(what_it_does(entry))
        return entry.id, next((each for each in questions_of(entry) if fold(each.question) == asks), None)
    rules = [] if asked.wants_cards else ranking.rules[: method.COMPARED]
    # A ruling on one printing says nothing of another.
    ids = [each.id for each in rules if not each.cards or all(is_on(each, card) for card in asked.cards)]
    ids = [each for each in ids if fold(without_game(each)) not in lexicon.table["no_rules"]]
    stored = [(entry, each) for entry in lexicon.database.entries(ids) for each in questions_of(entry)]
    stored.sort(key=lambda pair: -round(ranking.likeness(" ".join(lexicon.stems(pair[1].question))), 6))
    for entry, common in stored[: method.READ]:
        answer = set(lexicon.stems(f"{entry.name} {common.answer or common.quote}"))
        if _is_the_same(lexicon, asked, Question(lexicon, common.question), answer):
            return entry.id, common
    return None, None


def _is_the_same(lexicon: Lexicon, asked: Question, stored: Question, answer: set[str]) -> bool:
    own, other = _telling(lexicon, asked), _telling(lexicon, stored)
    shared = set(own) & set(other)
    implied = {"opponent"} if _speaks_of_another(asked) else set()
    extra, unasked = set(own) - shared, set(other) - shared - implied
    # A Yes or a No is to the stored question alone, whatever else its answer goes on to say.
    uncovered = extra if asked.form == stored.form == YES_OR_NO else extra - answer
    differing = uncovered | unasked
    if (
        not (shared and _same_subjects(asked, stored) and _same_form(asked, stored))
        or uncovered.intersection(lexicon.table["defined"])
        or any(stem.isdigit() or stem in method.TURNING or stem in method.NARROWING for stem in differing)
        or any((extra | unasked).issuperset(pair) for pair in method.OPPOSITES)
        or _bound_otherwise(own, other)
    ):
        return False
    # Beside a lone word, the fillers are all that is asked: "reroll again" is not "reroll one at a time".
    asks_otherwise = len(shared) == 1 and set(asked.stems) | implied != set(stored.stems)
    is_turned = extra.intersection(method.TURNING) or _turned_round(asked, stored, own, other)
    if stored.form == YES_OR_NO and (asks_otherwise or is_turned):
        return False
    against = lexicon.weight_of(differing) + method.IN_THE_ANSWER * lexicon.weight_of(extra - uncovered)
    return lexicon.weight_of(shared) / (lexicon.weight_of(shared) + against) >= method.SAME


def _telling(lexicon: Lexicon, question: Question) -> list[str]:
    """Its stems in order. A pack's slang may read "two" and "how many" as "several" too, for ranking."""
    counted = ["several"] if "2" in question.stems or question.form == "amount" else []
    idle = {*method.FILLERS, *lexicon.table["fillers"], *counted}
    return [stem for stem in dict.fromkeys(question.stems) if stem not in idle]


def _speaks_of_another(question: Question) -> bool:
    return "opponent" in question.stems or not set(question.words).isdisjoint(method.THIRD_PERSON)


def _same_subjects(asked: Question, stored: Question) -> bool:
    """An everyday word that is surely a keyword in one of them need only be in the other."""
    same_cards = {fold(card.title) for card in asked.cards} == {fold(card.title) for card in stored.cards}
    same_keywords = stored.defined.issuperset(asked.subjects) and asked.defined.issuperset(stored.subjects)
    return same_cards and same_keywords and not stored.only_name


def _same_form(asked: Question, stored: Question) -> bool:
    """An open question may be put in any form, and a choice as a question on one of its sides."""
    either = {asked.form, stored.form}
    if either == {"amount"}:
        return all(counted in stored.stems for stem, counted in pairwise(asked.stems) if stem == "several")
    return len(either) == 1 or "open" in either or either == {"choice", YES_OR_NO}


def _bound_otherwise(own: list[str], other: list[str]) -> bool:
    """Whether, among the words that both have, a binding word stands before a different one in each."""
    following = dict(pairwise(stem for stem in other if stem in own))
    pairs = pairwise(stem for stem in own if stem in other)
    return any(stem in method.BINDING and following.get(stem, after) != after for stem, after in pairs)


def _turned_round(asked: Question, stored: Question, own: list[str], other: list[str]) -> bool:
    """Whether the one who acts may differ: "he" for "I", or A B C for C B A."""
    if _speaks_of_another(asked) and not _speaks_of_another(stored) and "i" in stored.words:
        return True
    places = [other.index(stem) for stem in own if stem in other]
    return any(first > second > third for first, second, third in combinations(places, 3))
