"""What a judge would lay on the table for a question, and in what order."""

from judge.ask.method import MOST_PASSAGES, MOST_PRINTINGS, SAME_POINT
from judge.ask.ranking import Ranking, is_on
from judge.store.question_index import Profile


def is_covered(ranking: Ranking) -> bool:
    """Whether the question may be about these rules at all."""
    question, terms, best = ranking.question, ranking.terms, ranking.candidates[0]
    mostly_known = 2 * len(terms & ranking.lexicon.table["weights"].keys()) > len(terms)
    is_named = question.subjects or question.cards or question.defined or _is_titled(ranking, best)
    return bool(is_named) or mostly_known or len(terms.intersection(best.stems)) > 1


def laid_out(ranking: Ranking, answering: str | None) -> list[str]:
    """The ids of the passages and the likeliest printing of each card, and then of the other printings.

    `answering` is the id of the entry that the question names or that a stored question leads to.
    """
    question, rules, subjects = ranking.question, ranking.rules, set(ranking.question.subjects)
    named = [each for each in rules if each.id in subjects]
    best = next((each for each in ranking.candidates if each.id == answering), ranking.candidates[0])
    if not answering and best.authority == "house":
        # A house ruling follows the rule that it is about.
        best = next((each for each in named if each.id in best.about), best)
    house = [each for each in rules if each.authority == "house" and _is_relevant(ranking, each, best)]
    leading = [each for each in house if ranking.event and each.event]
    if question.only_name:
        leading += [best, *(each for each in rules if each.id in question.carried)]
        others = [each for each in rules if best.id in each.about or _is_on_a_card(ranking, each)]
    else:
        official = [each for each in rules if each.imported and each.authority == "official"][:1]
        leading += [each for each in house if _is_titled(ranking, each) and subjects.isdisjoint(each.about)]
        leading += [*(each for each in official if _outranks(ranking, each, best)), best]
        terms = [each for each in rules[: 2 * MOST_PASSAGES] if each.id in question.defined]
        others = [*official, *rules[:3], *terms, *rules]
    # What is named is always shown, however much that is. A leading card takes no rule's place.
    kept = {each.id for each in (*leading, *named, *house)}
    room = MOST_PASSAGES if best in rules else MOST_PASSAGES + 1
    for each in others:
        if len(kept) < room:
            kept.add(each.id)
    printings = [ranking.printings(card) for card in question.cards]
    kept.update(own[0].id for own in printings if own)
    ids = [each.id for each in leading] + [each.id for each in ranking.candidates if each.id in kept]
    return list(dict.fromkeys(ids + [each.id for own in printings for each in own[1:MOST_PRINTINGS]]))


def _is_relevant(ranking: Ranking, ruling: Profile, best: Profile) -> bool:
    """Whether a house ruling is on the best entry, on something that is named, or on the question's point."""
    shared = {best.id, *best.about, *ranking.question.subjects} & {ruling.id, *ruling.about}
    return bool(shared) or _is_on_a_card(ranking, ruling) or ranking.in_one_place(ruling) >= SAME_POINT


def _is_on_a_card(ranking: Ranking, rule: Profile) -> bool:
    return any(is_on(rule, card) for card in ranking.question.cards)


def _is_titled(ranking: Ranking, entry: Profile) -> bool:
    """Whether the question has its whole title."""
    return any(ranking.terms >= set(name.split()) for name in entry.names)


def _outranks(ranking: Ranking, official: Profile, best: Profile) -> bool:
    """Whether an imported official text has as much of the question in one place as a fan's account."""
    by_a_fan = best.authority == "community" and best in ranking.rules
    return by_a_fan and ranking.in_one_place(official) >= ranking.in_one_place(best)
