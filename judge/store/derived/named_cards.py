"""The cards that a forum thread names in its own words, as references that a pack would write."""

import re
from collections import defaultdict
from collections.abc import Iterator

from judge.model import DEFINITIONS, Kind
from judge.store.derived.drafts import Game
from judge.text.mentions import Mentions, mention_key
from judge.text.names import fold, split_card_name, without_code

_SENTENCE_START = re.compile(r"(?:^|[.?!:\n])\W*$")
# People part a title from its subtitle with any mark, and names have marks of their own.
_MARK = re.compile(r"[^\w\n'’]|(?<!\w)['’]|['’](?!\w)")


class NamedCards:
    def __init__(self, game: Game) -> None:
        words = game.settings.get("words", {})
        types = set(map(fold, words.get("basic_types", ())))
        drafts = game.drafts.values()
        names = [draft.name for draft in drafts if draft.kind in (Kind.CARD, Kind.ERRATUM)]
        names += [without_code(card)[0] for draft in drafts for card in draft.every("cards")]
        self._by_name: dict[str, str] = {}
        self._by_title: dict[str, dict[str, str]] = defaultdict(dict)
        for name in dict.fromkeys(names):
            title, subtitle = split_card_name(name)
            if subtitle:
                self._by_name.setdefault(_key(name), name)
            # A Basic Action's subtitle is one that nobody writes.
            self._by_title[_key(title)].setdefault("" if fold(subtitle) in types else _key(subtitle), name)
        other_meanings = [draft.name for draft in drafts if draft.kind in DEFINITIONS]
        self._other_meanings = set(map(_key, (*other_meanings, *words.get("everyday", ()))))
        keys = (*self._other_meanings, *self._by_title, *self._by_name)
        self._mentions = Mentions({key: key for key in keys if key})

    def of(self, subject: str, text: str) -> Iterator[str]:
        """A title without its subtitle counts where it means one card, or the thread is named for it."""
        whole = f"{subject}\n{text}"
        starts: dict[str, list[int]] = defaultdict(list)
        for mention in self._mentions.find(_MARK.sub(" ", whole)):
            starts[mention.id].append(mention.start)
        in_full = [self._by_name[key] for key in starts if key in self._by_name]
        yield from in_full
        settled = {_key(split_card_name(name)[0]) for name in in_full} | self._other_meanings
        titles = [key for key in starts if key in self._by_title and key not in settled]
        said = f" {_key(whole)} " if titles else ""
        for title in titles:
            cards = self._by_title[title]
            capitals = [start for start in starts[title] if whole[start].isupper()]
            # Away from its title, a subtitle of one word may be there by chance.
            if apart := [name for key, name in cards.items() if " " in key and f" {key} " in said]:
                yield from apart
            elif capitals and (
                capitals[0] < len(subject) or (len(cards) == 1 and _is_a_name(title, whole, capitals))
            ):
                yield cards.get("") or split_card_name(next(iter(cards.values())))[0]


def _key(name: str) -> str:
    return mention_key(_MARK.sub(" ", name))


def _is_a_name(title: str, text: str, capitals: list[int]) -> bool:
    """Any word has a capital at the start of a sentence."""
    return " " in title or any(not _SENTENCE_START.search(text[max(0, at - 9) : at]) for at in capitals)
