"""From a question in a player's words to its answer."""

from collections.abc import Iterator, Mapping, Sequence

from judge.ask.answer import Answer, CardChoice, Passage, Reason
from judge.ask.layout import laid_out
from judge.ask.matching import COMPARED, best_match
from judge.ask.question import NamedCard, Question
from judge.ask.ranking import Candidate, Ranking, fitted
from judge.ask.signals import AGAINST, FOR, is_on
from judge.ask.standing import answer_on_standing, command_for
from judge.ask.stored import questions_of, wordings_for
from judge.model import CommonQuestion, Entry, Kind, id_kind, id_slug, what_it_does
from judge.store.database import Database
from judge.store.question_index import events_of
from judge.text.names import fold

# Words of less weight than this match some rule by chance.
CHANCE = 6.0
UNMATCHED = "no stored question is the one asked"
OVERTAKEN = "a house ruling or an imported official rule comes first"


def ask(
    database: Database, text: str, game: str, meaning: Mapping[str, float], event: str | None = None
) -> Answer:
    """`meaning` has each entry's likeness to the question, nearest first, or is empty."""
    with database.snapshot():
        answer = answer_on_standing(database, game, text, event) or _from_the_rules(
            database, game, text, Ranking(database, game, text, meaning, event)
        )
        if event and fold(event) not in map(fold, events := events_of(database, game)):
            unknown = (
                f'No house ruling is for the event "{event}". The events are: {", ".join(events) or "none"}.'
            )
            return answer._replace(message=" ".join(filter(None, [unknown, answer.message])))
        return answer


def _from_the_rules(database: Database, game: str, text: str, ranking: Ranking) -> Answer:
    question = ranking.question
    answering, matched = _answering(database, ranking)
    shown = laid_out(ranking, answering) if ranking.candidates and (answering or _is_covered(ranking)) else []
    status = "not-covered" if not shown else "answered" if shown[0].id == answering else "related"
    entries = {entry.id: entry for entry in database.entries(candidate.id for candidate in shown)}
    suggestions = tuple(_card_lists(database, game, question))
    notices = [*_verdict(status, question, shown, entries), *_missing_cards(question)]
    notices += [f"`{command}` lists the cards." for command in suggestions]
    if status != "answered" and not suggestions and (forum := database.setting(game, "game").get("forum")):
        notices.append(f"For a ruling, ask on the official rules forum: {forum}")
    return Answer(
        status,
        text,
        passages=tuple(
            _passage(ranking, each, entries[each.id], matched if each.id == answering else None)
            for each in shown
        ),
        message=" ".join(notices) or None,
        cards=tuple(_choice(card, ranking.candidates) for card in question.cards),
        doubt=None if status != "related" else OVERTAKEN if answering else UNMATCHED,
        suggestions=suggestions,
    )


def _answering(database: Database, ranking: Ranking) -> tuple[str | None, CommonQuestion | None]:
    """The entry that the question only names, or that has it stored; and that stored question."""
    question = ranking.question
    if question.only_name and (entry := database.entry(question.only_name)):
        asks = fold(what_it_does(entry))
        return entry.id, next((each for each in questions_of(entry) if fold(each.question) == asks), None)
    rules = [each for each in ranking.candidates if not each.is_card][:COMPARED]
    # A ruling on one printing says nothing of another.
    ids = [
        c.id for c in rules if all(is_on(c.profile, card) or not c.profile.cards for card in question.cards)
    ]
    match = None if question.wants_cards else best_match(ranking.reader, question, database.entries(ids))
    return (match.entry.id, match.question) if match else (None, None)


def _is_covered(ranking: Ranking) -> bool:
    """Whether the question may be about these rules at all."""
    question = ranking.question
    if question.subjects or question.cards or question.defined:
        return True
    held = ranking.scorer.held(" ".join(ranking.candidates[0].profile.columns)) * question.weight
    return held >= CHANCE or 2 * len(question.unknown) < len(question.terms)


def _passage(ranking: Ranking, candidate: Candidate, entry: Entry, matched: CommonQuestion | None) -> Passage:
    question = ranking.question
    wordings = wordings_for(entry, matched) if matched else entry.accounts
    if entry.wordings[1:] and not (matched or question.only_name or candidate.is_card):
        # A wording that adds only a word or two to the others may add just the one that is asked about.
        holding = [*wordings, *(each for each in entry.other_wordings if not each.superseded)]
        nearest = max(
            holding, key=lambda each: ranking.scorer.held(" ".join(ranking.reader.stems(each.text)))
        )
        wordings = list(dict.fromkeys([nearest, *wordings]))
    named = {printing.id for card in question.cards for printing in card.printings}
    caveats = [link.caveat for link in entry.links if link.id in named]
    weights = ((name, weight * candidate.signals.get(name, 0)) for name, weight in fitted().items())
    why = [Reason(name, (FOR | AGAINST)[name], round(weight, 1)) for name, weight in weights if weight]
    return Passage(
        entry,
        tuple(wordings),
        matched=matched,
        named=entry.id in (*question.subjects, question.only_name),
        why=tuple(sorted((reason for reason in why if reason.weight), key=lambda reason: -reason.weight)),
        caveats=tuple(filter(None, caveats)) if all(caveats) else (),
    )


def _choice(card: NamedCard, ordered: Sequence[Candidate]) -> CardChoice:
    places = {candidate.id: place for place, candidate in enumerate(ordered)}
    return CardChoice(card.title, tuple(sorted(card.printings, key=lambda entry: places[entry.id])))


def _verdict(
    status: str, question: Question, shown: Sequence[Candidate], entries: Mapping[str, Entry]
) -> Iterator[str]:
    if status == "not-covered":
        yield "The rules held here do not cover this."
    elif status == "related":
        yield "These are the closest rules."
        names = [entries[subject].name for subject in question.subjects if subject in entries]
        if len(names) > 1 and not any(
            {each.id, *each.profile.about} >= {*question.subjects} for each in shown
        ):
            yield f"{' and '.join(names)} are each given alone, which is not a ruling on them together."


def _missing_cards(question: Question) -> Iterator[str]:
    names = [card.title for card in question.cards if not card.all_held]
    if names:
        yield f"For every printing of {' and '.join(names)}, import the card list: see `judge sources`."


def _card_lists(database: Database, game: str, question: Question) -> Iterator[str]:
    if question.wants_cards:
        keywords = [f"keyword:{id_slug(e)}" for e in question.subjects if id_kind(e) == Kind.KEYWORD]
        yield command_for(database, game, "cards", *(keywords or ["WORDS"]))
