"""From a question in a player's words to its answer."""

from collections.abc import Iterator, Mapping

from judge.ask.answer import Answer, CardChoice, Passage, Reason
from judge.ask.layout import is_covered, laid_out
from judge.ask.lexicon import Lexicon
from judge.ask.matching import best_match
from judge.ask.ranking import AGAINST, FOR, Candidate, Ranking, fitted
from judge.ask.standing import answer_on_standing, command_for
from judge.ask.stored import wordings_for
from judge.model import CommonQuestion, Entry, Kind, id_kind, id_slug
from judge.store.database import Database
from judge.store.question_index import events_of
from judge.text.names import fold

UNMATCHED = "no stored question is the one asked"
OVERTAKEN = "a house ruling or an imported official rule comes first"


def ask(database: Database, text: str, game: str, meaning: Mapping[str, float], event: str | None) -> Answer:
    """`meaning` has each entry's likeness to the question, nearest first, or is empty."""
    with database.snapshot():
        if not (answer := answer_on_standing(database, game, text, event)):
            lexicon = database.remembered(("lexicon of", game), lambda: Lexicon(database, game))
            answer = _from_the_rules(text, Ranking(lexicon, text, meaning, fold(event or "")))
        if event and fold(event) not in map(fold, events := events_of(database, game)):
            said = (
                f'No house ruling is for the event "{event}". The events are: {", ".join(events) or "none"}.'
            )
            return answer._replace(message=f"{said} {answer.message or ''}".strip())
        return answer


def _from_the_rules(text: str, ranking: Ranking) -> Answer:
    question, database, game = ranking.question, ranking.lexicon.database, ranking.lexicon.game
    answering, matched = best_match(ranking)
    shown = laid_out(ranking, answering) if ranking.candidates and (answering or is_covered(ranking)) else []
    status = "not-covered" if not shown else "answered" if shown[0].id == answering else "related"
    entries = {entry.id: entry for entry in database.entries(each.id for each in shown)}
    passages = [_passage(ranking, c, entries[c.id], matched if c.id == answering else None) for c in shown]
    notices, commands = list(_notices(status, ranking, shown, entries)), []
    if question.wants_cards:
        keywords = [f"keyword:{id_slug(each)}" for each in question.subjects if id_kind(each) == Kind.KEYWORD]
        commands.append(command_for(database, game, "cards", *(keywords or ["WORDS"])))
        notices.append(f"`{commands[0]}` lists the cards.")
    elif status != "answered" and (forum := database.setting(game, "game").get("forum")):
        notices.append(f"For a ruling, ask on the official rules forum: {forum}")
    order = [each.id for each in ranking.candidates]
    cards = (
        CardChoice(c.title, sorted(c.printings, key=lambda e: order.index(e.id))) for c in question.cards
    )
    doubt = None if status != "related" else OVERTAKEN if answering else UNMATCHED
    return Answer(
        status, text, tuple(passages), " ".join(notices) or None, tuple(cards), doubt, tuple(commands)
    )


def _passage(ranking: Ranking, candidate: Candidate, entry: Entry, matched: CommonQuestion | None) -> Passage:
    question = ranking.question
    wordings = wordings_for(entry, matched) if matched else entry.accounts
    if entry.wordings[1:] and not (matched or question.only_name or candidate.is_card):
        # A wording that adds only a word or two to the others may add just the one that is asked about.
        holding = [*wordings, *(each for each in entry.other_wordings if not each.superseded)]
        nearest = max(holding, key=lambda each: ranking.held(" ".join(ranking.lexicon.stems(each.text))))
        wordings = list(dict.fromkeys([nearest, *wordings]))
    printings = {printing.id for card in question.cards for printing in card.printings}
    caveats = [link.caveat or "" for link in entry.links if link.id in printings]
    weights = {name: round(fitted()[name] * value, 1) for name, value in candidate.signals.items()}
    why = [Reason(name, (FOR | AGAINST)[name], weight) for name, weight in weights.items() if weight]
    why.sort(key=lambda reason: -reason.weight)
    named = entry.id in (*question.subjects, question.only_name)
    return Passage(entry, wordings, matched, named, tuple(why), tuple(caveats) if all(caveats) else ())


def _notices(
    status: str, ranking: Ranking, shown: list[Candidate], entries: dict[str, Entry]
) -> Iterator[str]:
    subjects = ranking.question.subjects
    if status == "not-covered":
        yield "The rules held here do not cover this."
    elif status == "related":
        yield "These are the closest rules."
        names = [entries[subject].name for subject in subjects if subject in entries]
        if names[1:] and not any({each.id, *each.profile.about}.issuperset(subjects) for each in shown):
            yield f"{' and '.join(names)} are each given alone, which is not a ruling on them together."
    if titles := [card.title for card in ranking.question.cards if not card.all_held]:
        yield f"For every printing of {' and '.join(titles)}, import the card list: see `judge sources`."
