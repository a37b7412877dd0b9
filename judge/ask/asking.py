"""From a question in a player's words to its answer."""

from collections.abc import Iterator, Mapping

from judge.ask.answer import Answer, CardChoice, Passage, Reason
from judge.ask.layout import is_covered, laid_out
from judge.ask.lexicon import Lexicon
from judge.ask.matching import best_match
from judge.ask.ranking import SIGNALS, Ranking
from judge.ask.standing import answer_on_standing, command_for
from judge.ask.stored import wordings_for
from judge.find.printings import CARD_KINDS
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
            held = ", ".join(events) or "none"
            said = f'No house ruling is for the event "{event}". The events are: {held}.'
            return answer._replace(message=f"{said} {answer.message or ''}".strip())
        return answer


def _from_the_rules(text: str, ranking: Ranking) -> Answer:
    question, database, game = ranking.question, ranking.lexicon.database, ranking.lexicon.game
    answering, matched = best_match(ranking)
    ids = laid_out(ranking, answering) if ranking.candidates and (answering or is_covered(ranking)) else []
    passages = [_passage(ranking, e, matched if e.id == answering else None) for e in database.entries(ids)]
    status, doubt, notices = "answered", None, []
    if not ids:
        status, notices = "not-covered", ["The rules held here do not cover this."]
    elif ids[0] != answering:
        status, doubt = "related", OVERTAKEN if answering else UNMATCHED
        notices = ["These are the closest rules.", *_unjoined(question.subjects, passages)]
    if titles := " and ".join(card.title for card in question.cards if not card.all_held):
        notices.append(f"For every printing of {titles}, import the card list: see `judge sources`.")
    commands: tuple[str, ...] = ()
    if question.wants_cards:
        keywords = [f"keyword:{id_slug(each)}" for each in question.subjects if id_kind(each) == Kind.KEYWORD]
        commands = (command_for(database, game, "cards", *keywords or ["WORDS"]),)
        notices.append(f"`{commands[0]}` lists the cards.")
    elif status != "answered" and (forum := database.setting(game, "game").get("forum")):
        notices.append(f"For a ruling, ask on the official rules forum: {forum}")
    cards = tuple(CardChoice(card.title, ranking.printings(card)) for card in question.cards)
    return Answer(status, text, tuple(passages), " ".join(notices) or None, cards, doubt, commands)


def _passage(ranking: Ranking, entry: Entry, matched: CommonQuestion | None) -> Passage:
    question = ranking.question
    wordings = wordings_for(entry, matched) if matched else entry.accounts
    if entry.wordings[1:] and not (matched or question.only_name or entry.kind in CARD_KINDS):
        # A wording that adds only a word or two to the others may add just the one that is asked about.
        holding = [*wordings, *(each for each in entry.other_wordings if not each.superseded)]
        nearest = max(holding, key=lambda each: ranking.held(" ".join(ranking.lexicon.stems(each.text))))
        wordings = list(dict.fromkeys([nearest, *wordings]))
    printings = {printing.id for card in question.cards for printing in card.printings}
    caveats = [link.caveat or "" for link in entry.links if link.id in printings]
    weights = {name: round(SIGNALS[name][0] * value, 1) for name, value in ranking.signals[entry.id].items()}
    why = [Reason(name, SIGNALS[name][1], weight) for name, weight in weights.items() if weight]
    why.sort(key=lambda reason: -reason.weight)
    named = entry.id in (*question.subjects, question.only_name)
    return Passage(entry, wordings, matched, named, tuple(why), tuple(caveats) if all(caveats) else ())


def _unjoined(subjects: list[str], passages: list[Passage]) -> Iterator[str]:
    """The warning for keywords that are named together, where no ruling is on them all."""
    names = [each.entry.name for each in passages if each.entry.id in subjects]
    about = ({link.id for link in each.entry.links if link.relation == "about"} for each in passages)
    if names[1:] and not any(each.issuperset(subjects) for each in about):
        yield f"{' and '.join(names)} are each given alone, which is not a ruling on them together."
