"""What a judge would lay on the table for a question, and in what order."""

from judge.ask.method import MOST_PASSAGES, MOST_PRINTINGS, SAME_POINT
from judge.ask.ranking import Candidate, Ranking


def is_covered(ranking: Ranking) -> bool:
    """Whether the question may be about these rules at all."""
    question, terms, best = ranking.question, ranking.terms, ranking.candidates[0]
    mostly_known = 2 * len(terms & ranking.lexicon.table["weights"].keys()) > len(terms)
    is_named = question.subjects or question.cards or question.defined or _is_titled(ranking, best)
    return bool(is_named) or mostly_known or len(terms & best.profile.stems) > 1


def laid_out(ranking: Ranking, answering: str | None) -> list[Candidate]:
    """The passages and the likeliest printing of each card, in order, and then the other printings.

    `answering` is the id of the entry that the question names or that a stored question leads to.
    """
    question, candidates = ranking.question, ranking.candidates
    rules = [each for each in candidates if not each.is_card]
    named = [each for each in rules if each.id in question.subjects]
    best = next((each for each in candidates if each.id == answering), candidates[0])
    if not answering and best.profile.authority == "house":
        # A house ruling follows the rule that it is about.
        best = next((each for each in named if each.id in best.profile.about), best)
    house = [each for each in rules if each.profile.authority == "house" and _bears(ranking, each, best)]
    leading = [each for each in house if ranking.event and each.profile.event]
    if question.only_name:
        leading += [best, *(each for each in rules if each.id in question.carried)]
        others = [each for each in rules if best.id in each.profile.about or each.signals["ruling_on_card"]]
    else:
        official = [each for each in rules if each.profile.imported and each.profile.authority == "official"][
            :1
        ]
        unnamed = (each for each in house if set(question.subjects).isdisjoint(each.profile.about))
        leading += [each for each in unnamed if _is_titled(ranking, each)]
        leading += [*(each for each in official if _outranks(ranking, each, best)), best]
        terms = [each for each in rules[: 2 * MOST_PASSAGES] if each.id in question.defined]
        others = [*official, *rules[:3], *terms, *rules]
    # What is named is always shown, however much that is.
    kept = {each.id for each in (*leading, *named, *house)}
    for each in others:
        if len(kept) - best.is_card < MOST_PASSAGES:
            kept.add(each.id)
    printings = [[c for c in candidates if c.id in {e.id for e in card.printings}] for card in question.cards]
    kept.update(own[0].id for own in printings if own)
    later = [each for own in printings for each in own[1:MOST_PRINTINGS]]
    return list(
        {each.id: each for each in (*leading, *(c for c in candidates if c.id in kept), *later)}.values()
    )


def _bears(ranking: Ranking, ruling: Candidate, best: Candidate) -> bool:
    """Whether a house ruling is on the best entry, on something that is named, or on the question's point."""
    is_on_it = {best.id, *best.profile.about, *ranking.question.subjects} & {ruling.id, *ruling.profile.about}
    return (
        bool(is_on_it or ruling.signals["ruling_on_card"])
        or ranking.in_one_place(ruling.profile) >= SAME_POINT
    )


def _is_titled(ranking: Ranking, candidate: Candidate) -> bool:
    """Whether the question has its whole title."""
    return any(ranking.terms >= set(name.split()) for name in candidate.profile.names)


def _outranks(ranking: Ranking, official: Candidate, best: Candidate) -> bool:
    """Whether an imported official text has as much of the question in one place as a fan's account."""
    by_a_fan = best.profile.authority == "community" and not best.is_card
    return by_a_fan and ranking.in_one_place(official.profile) >= ranking.in_one_place(best.profile)
