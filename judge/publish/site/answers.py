"""The stored questions and their answers, for the search box and the quiz."""

from collections.abc import Iterator
from itertools import chain

from judge.ask.quiz import ids_with_rulings
from judge.ask.stored import answer_label, questions_of, wordings_for
from judge.find.topics import topics_of
from judge.model import Entry, Json, Kind, without_game
from judge.publish.site.contents import Contents
from judge.text.plain import printable
from judge.text.symbols import Symbols


def stored_rows(entry: Entry, symbols: Symbols) -> Iterator[list[object]]:
    """`[question, answer, label, accounts]`. Without a label, the answer is only the entry's own words.

    `accounts` has the places of the wordings to show, or is None where one is among the other wordings.
    """
    spell, accounts = symbols.in_text_of(entry.source).spell, entry.accounts
    for each in questions_of(entry):
        wordings, label = wordings_for(entry, each), answer_label(each)
        places = list(map(accounts.index, wordings)) if set(wordings) <= set(accounts) else None
        texts = (printable(spell(text)) for text in (each.question, each.answer or each.quote))
        yield [*texts, label and printable(label), places]


def quiz_tables(contents: Contents) -> Iterator[tuple[str, Json]]:
    """The entries that have questions, and which of them are on each topic, keyword and card."""
    database, game, entries = contents.database, contents.game, contents.quizzed
    paths = {entry.id: without_game(entry.id) for entry in entries}

    def about(subject: Entry) -> list[str]:
        return [paths[each] for each in ids_with_rulings([subject]) if each in paths]

    def on_topic(topic: str) -> list[str]:
        return [paths[entry.id] for entry in entries if topic in entry.topics]

    topics = {printable(topic): on_topic(topic) for topic in topics_of(entries)}
    keywords = {printable(k.name): about(k) for k in database.entries_of(game, Kind.KEYWORD) if about(k)}
    event_cards = [card for added in contents.additions for card in added.event_cards]
    event = {"The players’ cards": event_cards} if event_cards else {}
    yield "quiz", {"entries": list(paths.values()), "topics": topics, "keywords": keywords, "event": event}
    cards = (card for page in contents.sets for card in database.entries(page.values["ids"]))
    subjects = chain(cards, database.entries_of(game, Kind.ERRATUM))
    yield "quiz-cards", {without_game(subject.id): about(subject) for subject in subjects if about(subject)}
