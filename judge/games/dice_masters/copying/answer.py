"""The answer to `judge copy`: the copying guide applied to two named cards, or its checklist."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import NamedTuple

from judge.errors import InputError
from judge.games.dice_masters.cards.types import CHARACTER
from judge.games.dice_masters.copying.cards import CurrentCard, current_card, known_names
from judge.games.dice_masters.copying.guide import KINDS, Checklist, CopyWords, Difference, checklist
from judge.games.dice_masters.copying.profile import Die, profile_of
from judge.games.dice_masters.copying.steps import NOT_A_CHARACTER, Copy, Doubt, Step, doubt
from judge.model import Entry, Json
from judge.store.database import Database
from judge.text.names import singular, words

BLANKINGS = ("before", "after")
NO_CARD_LIST = "Working out a copy needs the card list; `judge sources` says how to import it."


class CopyQuestion(NamedTuple):
    """`cards` names the copier and its target, or neither. With no `kinds`, the copier's text decides."""

    cards: tuple[str, ...]
    kinds: tuple[str, ...]
    level: int
    copier_level: int
    blanked: str | None


@dataclass(frozen=True)
class CopyResult:
    """`die` is None for the checklist alone, and for a target that the guide does not cover.

    `before` is the copier as printed. `decided_by` has the words that decided each kind, and `rulings`
    the entries that are cited.
    """

    checklist: Checklist
    notes: Sequence[str] = ()
    copier: CurrentCard | None = None
    target: CurrentCard | None = None
    decided_by: Mapping[str, str] = field(default_factory=dict)
    before: Die | None = None
    die: Die | None = None
    steps: Sequence[Step] = ()
    doubts: Sequence[Doubt] = ()
    differences: Sequence[Difference] = ()
    rulings: Sequence[Entry] = ()

    @property
    def kinds(self) -> tuple[str, ...]:
        return tuple(kind.id for kind in self.checklist.kinds)

    @property
    def status(self) -> str:
        return "open" if any(each.decisive for each in self.doubts) else "resolved"

    def as_json(self) -> Json:
        return {
            "status": self.status,
            "results": [ruling.as_json() for ruling in self.rulings],
            "suggestions": [],
            "kinds": list(self.kinds),
            "decided_by": [{"kind": kind, "words": said} for kind, said in self.decided_by.items()],
            "copier": self.copier and self.copier.as_json(),
            "target": self.target and self.target.as_json(),
            "before": self.before and asdict(self.before),
            "die": self.die and asdict(self.die),
            "steps": [step._asdict() for step in self.steps],
            "open": [each._asdict() for each in self.doubts],
            "differences": [each._asdict() for each in self.differences],
            "notes": list(self.notes),
            "checklist": self.checklist.as_json(),
        }


def work_out(database: Database, game: str, question: CopyQuestion) -> CopyResult:
    if len(question.cards) == 1:
        raise InputError("Name two cards, the copier and then its target.")
    if not set(question.kinds) <= set(KINDS):
        raise InputError(f"The kinds of copying are: {', '.join(KINDS)}.")
    if question.blanked not in (None, *BLANKINGS):
        raise InputError(f"A target is blanked {' or '.join(BLANKINGS)} the copy.")
    with database.snapshot():
        if not (guide := checklist(database, game)):
            raise InputError(f"The game {game} has no rules for copying. Add --game dice-masters.")
        if question.cards and database.has_cards(game):
            result = _with_cards(database, game, question, guide)
            cited = [ruling for step in result.steps for ruling in step.cites]
            cited += (each.nearest for each in result.doubts)
        else:
            result = CopyResult(guide.only(question.kinds or KINDS), [NO_CARD_LIST] if question.cards else [])
            cited = [row.cites for row in guide.rows]
        return replace(result, rulings=database.entries(cited))


def _with_cards(database: Database, game: str, question: CopyQuestion, guide: Checklist) -> CopyResult:
    listed, known = CopyWords(database, game), known_names(database, game)
    copier, target = (
        None if _is_cardless(n, listed) else current_card(database, game, n) for n in question.cards
    )
    if copier is None or not is_character(copier, listed):
        name = copier.entry.name if copier else question.cards[0]
        raise InputError(f"{name} is not a character card, and the guide covers no other copier.")
    profile = profile_of(copier.card, listed, known)
    if not (kinds := question.kinds or tuple(profile.kinds)):
        raise InputError(f"{kind_wanted(copier, listed)} Give --kind {', '.join(KINDS[:-1])} or {KINDS[-1]}.")
    guesses = [
        f'No card is named "{name}". {card.entry.name} is the closest, and only a guess.'
        for name, card in zip(question.cards, (copier, target), strict=True)
        if card and card.guess
    ]
    result = CopyResult(
        guide.only(kinds),
        [*guesses, *copier.notes],
        copier,
        target,
        decided_by={} if question.kinds else profile.kinds,
        before=Copy(profile, profile, (), question.copier_level, question.copier_level).die,
        differences=[each for each in profile.differences if set(each.kinds) & set(kinds)],
    )
    if target is None or not is_character(target, listed):
        because = NOT_A_CHARACTER.format(target=target.entry.name if target else "That die")
        return replace(result, doubts=[doubt(guide, "not-a-character", because, decisive=True)])
    model = profile_of(target.card, listed, known)
    copy = Copy(profile, model, kinds, question.level, question.copier_level, question.blanked)
    notes = dict.fromkeys([*result.notes, *(target.notes if copy.facts["takes_text"] else ()), *copy.notes()])
    return replace(
        result, die=copy.die, steps=copy.steps(guide), doubts=copy.doubts(guide), notes=list(notes)
    )


def is_character(named: CurrentCard, listed: CopyWords) -> bool:
    return named.card.type == CHARACTER and not _is_cardless(named.card.subtitle, listed)


def _is_cardless(name: str, listed: CopyWords) -> bool:
    """Whether `name` is such as "Sidekick", "a sidekick die" or "Sidekick Card"."""
    named = {singular(word) for word in words(name)} - {"a", "an", "character", "die", "card"}
    return any(named == set(words(cardless)) for cardless in listed.lists["cardless"])


def kind_wanted(copier: CurrentCard, listed: CopyWords) -> str:
    """Why the copier's text does not decide the kind of copy."""
    text = listed.divided(copier.card.text).ability_text
    reasons = [
        f"The text of {copier.entry.name} ({copier.card.code}) does not say which kind of copy it makes."
    ]
    reasons += (found.says for found in listed.differences(text) if found.id == "unprinted")
    if listed.found("effect_copy", text):
        reasons.append("It copies an effect, not a die, and the guide does not cover that.")
    return " ".join(reasons)
