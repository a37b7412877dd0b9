"""The answer to `judge copy`: the copying guide applied to two named cards, or its checklist."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import NamedTuple

from judge.errors import InputError
from judge.games.dice_masters.copying.cards import (
    CopyProfile,
    CurrentCard,
    Die,
    current_card,
    is_character,
    profile_of,
)
from judge.games.dice_masters.copying.guide import KINDS, Checklist, Difference, Guide, Required
from judge.games.dice_masters.copying.names import without_trademarks
from judge.games.dice_masters.copying.steps import DERIVED, DOUBTS, NOTES, STEPS, TAKEN
from judge.model import Entry, Json
from judge.store.database import Database

BLANKINGS = ("before", "after")


class CopyQuestion(NamedTuple):
    """`cards` names the copier and its target, or neither. With no `kinds`, the copier's text decides."""

    cards: tuple[str, ...]
    kinds: tuple[str, ...]
    level: int = 1
    copier_level: int = 1
    blanked: str | None = None


class Step(NamedTuple):
    text: str
    cites: tuple[str, ...]


class Doubt(NamedTuple):
    """An open point that these cards raise. It is `decisive` when the die itself turns on it."""

    id: str
    text: str
    nearest: str
    decisive: bool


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
        guide = Guide(database, game)
        if question.cards and guide.reads_cards:
            result = _with_cards(guide, question)
            cited = [ruling for step in result.steps for ruling in step.cites]
            cited += (each.nearest for each in result.doubts)
        else:
            no_list = "Working out a copy needs the card list of Dice Masters; see `judge sources`."
            result = CopyResult(
                guide.checklist.only(question.kinds or KINDS), [no_list] if question.cards else []
            )
            cited = guide.checklist.cited()
        return replace(result, rulings=database.entries(cited))


def _with_cards(guide: Guide, question: CopyQuestion) -> CopyResult:
    copier, target = (current_card(guide, name) for name in question.cards)
    if not (copier and is_character(copier.card, guide)):
        name = copier.entry.name if copier else question.cards[0]
        raise InputError(f"{name} is not a character card, and the guide covers no other copier.")
    profile = profile_of(copier.card, guide)
    if not (kinds := question.kinds or tuple(profile.kinds)):
        unsaid = f"The text of {copier.title} does not say which kind of copy it makes."
        reasons = f"{unsaid} {profile.says.get('why_no_kind', '')}".strip()
        raise InputError(f"{reasons} Give --kind {', '.join(KINDS[:-1])} or {KINDS[-1]}.")
    if target and is_character(target.card, guide):
        result = copied(
            guide.checklist, profile, profile_of(target.card, guide), question._replace(kinds=kinds)
        )
    else:
        because = f"{target.entry.name if target else 'That die'} is not a character with a card."
        doubt = _doubt(guide.checklist, because, "not-a-character")
        result = CopyResult(guide.checklist.only(kinds), doubts=[doubt])
    notes = [
        f'No card is named "{name}". {card.entry.name} is the closest, and only a guess.'
        for name, card in zip(question.cards, (copier, target), strict=True)
        if card and card.guess
    ]
    takes_text = result.die and {"abilities", "card"} & set(kinds)
    notes += (*copier.notes, *(target.notes if target and takes_text else ()), *result.notes)
    return replace(
        result,
        notes=list(dict.fromkeys(notes)),
        copier=copier,
        target=target,
        decided_by={} if question.kinds else profile.kinds,
        before=profile.at(question.copier_level),
        differences=[each for each in profile.differences if set(each.kinds) & set(kinds)],
    )


def copied(
    checklist: Checklist, copier: CopyProfile, target: CopyProfile, question: CopyQuestion
) -> CopyResult:
    """The die that results, and what the tables say of it."""
    facts = _facts(copier, target, question)
    # All text names the copier, or after a whole card the target.
    own = copier.at(question.copier_level, target.die.name if facts["takes_card"] else None)
    model = target.at(question.level, None if facts["takes_card"] else copier.die.name)
    taken = {field: getattr(model, field) for fact in TAKEN if facts[fact] for field in TAKEN[fact]}
    if facts["gained"]:
        copyable = (each for n, each in enumerate(model.abilities) if n not in facts.get("uncopyable", ()))
        taken["abilities"] = (*own.abilities, *copyable)
    if facts["gained_globals"]:
        taken["globals"] = own.globals + model.globals

    def said(table: Iterable[tuple[str, str, str]]) -> Iterator[tuple[str, list[str]]]:
        for when, about, text in table:
            if _holds(when, facts):
                yield without_trademarks(text.format_map(facts)), about.split()

    cites = Required({row.id: row.cites for row in checklist.rows})
    return CopyResult(
        checklist.only(question.kinds),
        notes=[text for text, _ in said(NOTES)],
        die=replace(own, **taken),
        steps=[Step(text, tuple(dict.fromkeys(cites[row] for row in rows))) for text, rows in said(STEPS)],
        doubts=[_doubt(checklist, text, *point) for text, point in said(DOUBTS)],
    )


def _facts(copier: CopyProfile, target: CopyProfile, question: CopyQuestion) -> Json:
    own, model = copier.at(question.copier_level), target.at(question.level)
    facts = {
        **model.in_words(),
        **target.says,
        **{f"own_{fact}": value for fact, value in (own.in_words() | copier.says).items()},
        **{f"kind_{kind}": True for kind in question.kinds},
        f"blanked_{question.blanked}": True,
        "copier": own.name,
        "target": model.name,
        "level": question.level,
        "copier_level": question.copier_level,
        "levels_differ": question.level != question.copier_level,
        "names_differ": own.name != model.name,
        "kinds_differ": set(question.kinds) != set(copier.kinds),
        "lacks_burst": own.bursts not in copier.says.get("copies_on_bursts", [own.bursts]),
    }
    for when, fact in DERIVED:
        facts[fact] = _holds(when, facts)
    return facts


def _holds(when: str, facts: Json) -> bool:
    return any(
        all(bool(facts.get(fact.lstrip("!"))) != fact.startswith("!") for fact in each.split())
        for each in when.split("|")
    )


def _doubt(checklist: Checklist, because: str, point_id: str, aside: str = "") -> Doubt:
    point = Required({each.id: each for each in checklist.open_points})[point_id]
    return Doubt(point.id, f"{point.question} {because}", point.nearest, decisive=not aside)
