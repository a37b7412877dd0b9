"""Reading a question: what it names, what kind of answer it asks for, and its other words."""

import re
from typing import NamedTuple

from judge.ask.lexicon import Lexicon, Word, runs
from judge.ask.method import ASKING, AUXILIARIES, FORMS, YES_OR_NO
from judge.ask.subjects import NamedCard, Subjects
from judge.model import DEFINITIONS, Kind
from judge.store.database import OTHER, Name
from judge.text.names import fold, singular, slugify
from judge.text.stems import STOP_WORDS

_RULE_NUMBER = re.compile(r"\b(?:[A-Za-z]\.[0-9]+|[A-Za-z]?[0-9]+\.[0-9a-z]+)(?:\.[0-9a-z]+)*")


class Question(NamedTuple):
    """`words` are folded and respelled, and `stems` are those of all but the cards' names, in order.

    `subjects` are the keywords and numbered entries that are surely named, `defined` the keywords and terms
    that it uses, and `carried` the keywords on its cards. `only_name` is the entry of a question like "what
    does X do?". `wants_cards` is true when it asks for a list of cards.
    """

    words: list[str]
    form: str
    stems: list[str]
    subjects: list[str]
    defined: set[str]
    cards: list[NamedCard]
    carried: set[str]
    only_name: str | None
    wants_cards: bool


def read_question(lexicon: Lexicon, text: str) -> Question:
    numbers = {found: f"{lexicon.game}/rule/{slugify(found)}" for found in _RULE_NUMBER.findall(text)}
    cited = [entry.id for entry in lexicon.database.entries(numbers.values())] if numbers else []
    text = _RULE_NUMBER.sub(lambda found: "" if numbers[found[0]] in cited else found[0], text)
    found = lexicon.words(lexicon.naming.without_set_sizes(text))
    texts, named = [word.text for word in found], Subjects(lexicon, found)
    in_cards = {place for card in named.cards for place in card.places}
    titles = [fold(card.title) for card in named.cards]
    cards = [named.cards[titles.index(title)] for title in dict.fromkeys(titles)]
    carried = {keyword for card in cards for keyword in card.keywords}
    meant = [name.entry for run, name in named.rules.items() if _is_meant(lexicon, found, run, name, carried)]
    forms = (form for form, ways in FORMS.items() for way in ways if f" {way} " in f" {' '.join(texts)} ")
    form = next(forms, YES_OR_NO)
    return Question(
        words=texts,
        form=form,
        stems=lexicon.slang.translate([text for place, text in enumerate(texts) if place not in in_cards]),
        subjects=list(dict.fromkeys([*meant, *cited])),
        defined={name.entry for name in named.rules.values() if name.kind in DEFINITIONS},
        cards=cards,
        carried=carried,
        only_name=_only_name(texts, form, named, cited),
        wants_cards=any("".join(parts) in lexicon.table["card_lists"] for _, parts in runs(found)),
    )


def _is_meant(lexicon: Lexicon, found: list[Word], run: range, name: Name, carried: set[str]) -> bool:
    """An everyday word such as "fast" is a keyword only with a capital, a cue, or a card that has it."""
    table, padded = lexicon.table, ["", *(word.text for word in found), ""]
    before, after = padded[run.start], padded[run.stop + 1]
    cued = before in table["before_a_name"] or after in table["after_a_name"] or after.isdigit()
    is_everyday = len(run) == 1 and singular(name.key) in table["everyday"]
    is_a_subject = name.kind == Kind.KEYWORD or name.key.isdigit()
    return name.entry in carried or (is_a_subject and (not is_everyday or cued or found[run.start].capital))


def _only_name(texts: list[str], form: str, named: Subjects, cited: list[str]) -> str | None:
    # "Can I block?" has no more than a name in it, but does not ask what that means.
    opening = texts if form == YES_OR_NO else texts[:1]
    if form not in ("what", "how", YES_OR_NO) or set(opening) & set(AUXILIARIES):
        return None
    telling = {place for place, text in enumerate(texts) if text not in STOP_WORDS and text not in ASKING}
    names = [(run, name.entry) for run, name in named.rules.items() if name.rank <= OTHER]
    names += [(c.places, c.printings[0].id) for c in named.cards if c.all_held and len(c.printings) == 1]
    return next((entry for run, entry in names if telling <= set(run)) if telling else iter(cited), None)
