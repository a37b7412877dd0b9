"""Every name that finds an entry, and how well it stands for it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from judge.model import CARD_RULING, DEFINITIONS, Entry, Kind, id_kind
from judge.store.database import OTHER, OWN, SLANG, SUBTITLE, TITLE
from judge.store.derived.drafts import Directory, Draft, Game
from judge.text.names import fold, split_card_name, without_qualifier

Links = Mapping[str, Mapping[str, str]]
# Each name with its rank.
Names = list[tuple[str, int]]
_ABOUT_CARDS = (Kind.ERRATUM, Kind.RULING, Kind.SECTION)


def names(game: Game, entries: Iterable[Entry], links: Links, directory: Directory) -> dict[str, Names]:
    """By the entry's id."""
    aliases = defaultdict(list)
    for alias, name in (game.settings.get("nicknames", {}) | game.settings.get("old_codes", {})).items():
        aliases[fold(name)].append(alias)
    found: dict[str, Names] = {}
    for entry in entries:
        own = list(_own_names(game.drafts[entry.id], directory))
        meant = [(fold(name), max(rank, OTHER)) for name, rank in own if aliases and rank < SUBTITLE]
        own += [(alias, rank) for key, rank in meant for alias in aliases.get(key, ())]
        own += [(face, TITLE) for face in (entry.card.face_names if entry.card else ())]
        may_be_on_a_card = entry.wordings[0].imported and entry.kind in _ABOUT_CARDS
        found[entry.id] = _beside_its_card(entry, own, links, directory) if may_be_on_a_card else own
    for word, name in game.settings.get("slang", {}).items():
        for draft in directory.named(name, *DEFINITIONS):
            found[draft.id].append((word, SLANG))
    return found


def is_unjoined(entry: Entry, links: Links) -> bool:
    """Whether it is an erratum or a ruling on cards, and reaches none."""
    on_cards = entry.kind == Kind.ERRATUM or bool(entry.cards)
    return on_cards and not any(id_kind(target) == Kind.CARD for target in links[entry.id])


def _beside_its_card(entry: Entry, own: Names, links: Links, directory: Directory) -> Names:
    """An imported text is found by the card that it is about, and not by a title made of its opening words.

    Of the texts with a card's name, only an erratum that replaces its text comes before the card.
    """
    is_titled = not entry.slug.startswith(CARD_RULING)
    cards = {*(entry.cards if is_unjoined(entry, links) else ()), *([entry.name] if is_titled else ())}
    others = sorted({*cards, *map(without_qualifier, cards)} - {entry.name})
    replaces = not {"printing", "reprint"}.isdisjoint(links[entry.id].values())
    best = TITLE if not replaces and directory.named(entry.name, Kind.CARD) else OWN
    titles = [(name, max(rank, best)) for name, rank in own if is_titled]
    return titles + [(name, SUBTITLE) for name in others]


def _own_names(draft: Draft, directory: Directory) -> Iterator[tuple[str, int]]:
    spellings, number = draft.names, draft.wordings[0].record.number
    if number and draft.kind != Kind.KEYWORD:
        # Folded, 1.11 and 11.1 are one name. A rule is found by its exact number, and by its heading.
        for heading in (name.removeprefix(number).lstrip(". ") for name in spellings):
            is_a_keyword = any(k.first("number") == number for k in directory.named(heading, Kind.KEYWORD))
            if not draft.dropped and not is_a_keyword:
                yield heading, OTHER
        return
    # The card list's spelling of a name must find the erratum before the card.
    other = OWN if draft.kind == Kind.ERRATUM else OTHER
    yield from ((name, other if index else OWN) for index, name in enumerate(spellings))
    if draft.kind in (Kind.CARD, Kind.ERRATUM):
        if code := draft.first("code"):
            yield code, OWN if draft.kind == Kind.CARD else OTHER
        for title, subtitle in map(split_card_name, spellings):
            yield from [(title, TITLE), (subtitle, SUBTITLE)] if subtitle else []
