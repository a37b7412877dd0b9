"""The tools that a model may call. None of them reads a file or writes anything.

Each docstring here is what the model is told of its tool.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from judge.api import KnowledgeBase, bounded
from judge.assistant import instructions
from judge.assistant.briefs import Briefs
from judge.assistant.quotes import CheckedQuote, Cite, check_quote
from judge.errors import InputError
from judge.find.topics import topics_named
from judge.model import Kind, Result
from judge.store.inventory import catalogue
from judge.text.names import fold
from judge.text.plain import cut_list

NAMES = ("ask", "look_up", "search", "outline", "cards", "errata", "check_team", "give_ruling")
MOST_NAMES = 12
MOST_RESULTS = 10
MOST_CITES = 12
MOST_HEADINGS = 200


@dataclass(frozen=True)
class CheckedRuling:
    """A model's verdict. Its quotes are really in the rules held, which does not prove the verdict."""

    verdict: str
    cites: tuple[CheckedQuote, ...]


class Tools:
    """The tools on one knowledge base. `ruling` is the last that passed `give_ruling`."""

    def __init__(self, rules: KnowledgeBase, game: str | None = None, event: str | None = None) -> None:
        self._rules, self._game, self._event = rules, rules.game(game), event
        self._briefs = Briefs(rules.details)
        self.ruling: CheckedRuling | None = None
        self.functions: list[Callable[..., str]] = [getattr(self, name) for name in NAMES]
        held = "; ".join(f"{game} ({table['title']})" for game, table in rules.details.games().items())
        here = f"The games held: {held}. A tool's `game` is {self._game} unless given."
        self.instructions = _joined(instructions("ruling"), here, event and f"The event is {event}.")

    def ask(self, question: str, game: str | None = None) -> str:
        """The rules, rulings and cards closest to a question. It matches words, so judge for yourself."""
        # The meaning model would read its files and write its cache.
        answer = self._rules.ask(question, game or self._game, meaning=False, event=self._event)
        return _joined(answer.message, self._briefs.listed(answer.results[:MOST_RESULTS]))

    def look_up(self, names: list[str], game: str | None = None) -> str:
        """Entries by name, rule number, card code or id, each with its subrules, errata and warnings."""
        if not 0 < len(names) <= MOST_NAMES:
            raise InputError(f"Give from 1 to {MOST_NAMES} names.")
        return _joined(*(self._found(name, game) for name in names))

    def search(self, words: str, game: str | None = None) -> str:
        """Full-text search of the rules, rulings and cards. Put a phrase in double quotes."""
        found = self._rules.search(words, game or self._game, MOST_RESULTS)
        return self._briefs.listed(found.results) or "Nothing has these words."

    def outline(self, under: str | None = None, game: str | None = None) -> str:
        """What stands under a heading, rule number, topic or kind; with no `under`, the game's contents."""
        if under and (named := self._look_up(under, game)).status == "found" and named.results[0].children:
            return self._names([link.id for link in named.results[0].children])
        lines = catalogue(self._rules.database, self._rules.game(game or self._game))
        entries, parents = [each for each in lines if not each.is_dropped], {each.parent for each in lines}
        topics = sorted({topic for each in entries for topic in each.topics})
        if under:
            meant = set(topics_named(topics, bounded(under)))
            kind = fold(under).replace("errata", Kind.ERRATUM)
            chosen = [e.id for e in entries if kind in (e.kind, f"{e.kind}s") or meant & set(e.topics)]
            return self._names(chosen) or f'Nothing stands under "{under}". look_up gives its own text.'
        kinds = Counter(each.kind for each in entries)
        chapters = [each.id for each in entries if each.id in parents and not each.parent]
        return _joined(
            "Kinds: " + "; ".join(f"{kind} ({count})" for kind, count in kinds.items()),
            topics and "Topics: " + cut_list(topics, MOST_HEADINGS),
            chapters and "Chapters:\n" + self._names(chapters),
        )

    def cards(self, query: str, game: str | None = None) -> str:
        """Cards by the words of their current text and by fields, such as `reroll cost:2..4`."""
        found = self._rules.cards(query, game or self._game, MOST_RESULTS)
        return _joined(found.message, f"{found.total} cards match.", self._briefs.listed(found.results))

    def errata(self, card: str, game: str | None = None) -> str:
        """A card's errata, by its name or code."""
        if not card.strip():
            raise InputError("Name a card.")
        found = self._rules.errata(card, game=game or self._game)
        return _joined(
            found.guess and f'Nothing is named "{card}". This is a guess.',
            self._briefs.listed([each.card or each.erratum for each in found.results[:MOST_RESULTS]]),
            *(f"Warning: {note}" for each in found.results[:MOST_RESULTS] for note in each.notes),
            found.message,
            self._briefs.listed(found.texts[:MOST_RESULTS]),
            found.suggestions and f"Near names: {'; '.join(found.suggestions)}",
        )

    def check_team(self, team: str, format: str | None = None, game: str | None = None) -> str:
        """Whether a team is legal, and its errata. `team` is its list or link, and `format` a format's id."""
        # A format's name may otherwise be a file's.
        held = self._rules.formats(game=game or self._game).results
        by_name = {fold(name): each for each in held for name in (each.title, each.id)}
        if format and fold(format) not in by_name:
            raise InputError(f"The formats are: {', '.join(each.id for each in held) or 'none'}.")
        checked = self._rules.team(team, by_name.get(fold(format or "")), game or self._game).as_json()
        lines = [f"Status: {checked['status']}" + (f" in {checked['format']['title']}" if format else "")]
        lines.append("By format: " + "; ".join(map(" ".join, checked["formats"].items())))
        lines += [f"Problem: {problem['message']}" for problem in checked["problems"]]
        lines += [f"Not checked: {line}" for line in checked["unchecked"]]
        for card in checked["cards"]:
            erratum = f", erratum [{card['erratum']['id']}]" if card["erratum"] else ""
            lines.append(f"{card['name'] or card['input']} ({card['code'] or card['status']}){erratum}")
        return "\n".join(lines)

    def give_ruling(self, verdict: str, cites: list[Cite], game: str | None = None) -> str:
        """Give a short verdict. It fails unless each cite quotes whole sentences that are in force."""
        if not bounded(verdict).strip() or not 0 < len(cites) <= MOST_CITES:
            raise InputError(f"A ruling needs a verdict, and from 1 to {MOST_CITES} cites.")
        first = cites[0].id.partition("/")[0]
        game = self._rules.game(game or (first if first in self._rules.details.games() else self._game))
        checked, faults = [], []
        for number, cite in enumerate(cites, 1):
            try:
                checked.append(check_quote(self._rules, game, cite))
            except InputError as error:
                faults.append(f"Cite {number} ({cite.id[:200]}): {error}")
        if faults:
            raise InputError("\n".join(["The ruling was not taken.", *faults]))
        self.ruling = CheckedRuling(verdict.strip(), tuple(checked))
        return _joined("Every quote is held. Give each with its source.", *map(self._cited, checked))

    def _cited(self, cite: CheckedQuote) -> str:
        source = cite.wording.source
        spell = self._rules.details.symbols(cite.entry.game).in_text_of(source).spell
        lines = [
            f"[{cite.entry.id}] {spell(cite.quote)}",
            f"Source: {cite.wording.citation} {source.url or ''}",
        ]
        lines += [f"Erratum [{each.id}]: {spell(each.text)}" for each in cite.errata]
        return "\n".join([*lines, *(f"Warning: {warning}" for warning in cite.warnings)])

    def _look_up(self, name: str, game: str | None) -> Result:
        return self._rules.look_up(name.strip("[]"), game or self._game)

    def _found(self, name: str, game: str | None) -> str:
        result = self._look_up(name, game)
        choices = [self._briefs.line(entry) for entry in result.results[:MOST_NAMES]]
        if result.status == "ambiguous":
            return "\n".join([f'"{name}" could be any of these:', *choices])
        if result.status != "found":
            has_cards = self._rules.details.has_cards(self._rules.game(game or self._game))
            hint = result.suggestions and f"Near names: {'; '.join(result.suggestions)}"
            others = [f"The game {each.game} has it: {self._briefs.line(each)}" for each in result.elsewhere]
            no_cards = not has_cards and "No card list is held."
            return _joined(f'"{name}" was not found.', *others, hint, no_cards)
        return _joined(
            result.guess and f'Nothing is named "{name}". This is a guess:',
            self._briefs.whole(result.results[0]),
            choices[1:] and "\n".join(["Of the same name:", *choices[1:]]),
        )

    def _names(self, ids: list[str]) -> str:
        """A numbered heading needs no id, since its number finds it."""
        kept = [entry for entry in self._rules.details.entries(ids[:MOST_HEADINGS]) if not entry.dropped]
        lines = [each.name if each.number and each.children else self._briefs.line(each) for each in kept]
        more = len(ids[MOST_HEADINGS:])
        return _joined("\n".join(lines), more and f"And {more:,} more, which search finds.")


def _joined(*parts: object) -> str:
    return "\n\n".join(part for part in parts if part and isinstance(part, str))
