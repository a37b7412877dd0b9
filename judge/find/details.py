"""What a display shows beside a result: symbols, linked entries, a card's facts, a rule's subrules.

Each method imports what it needs, so that a plain look-up loads none of it.
"""

from typing import TYPE_CHECKING

from judge.find import numbered
from judge.model import Entry, Kind, Wording
from judge.store.database import Database
from judge.text.names import fold

if TYPE_CHECKING:
    from judge.find.corrections import Correction
    from judge.find.legality import CardLegality


class Details:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.games, self.has_cards = database.games, database.has_cards
        self.symbols, self.entries = database.symbols, database.entries

    def spelled(self, entry: Entry, wording: Wording) -> str:
        """The wording's text, with its symbols by name."""
        return self.symbols(entry.game).in_text_of(wording.source).spell(wording.text) or "(No text.)"

    def games_with_numbered_rules(self) -> list[str]:
        return [game for game in self.games() if Kind.RULE in self._database.kinds(game)]

    def names_starting(self, game: str, typed: str) -> list[str]:
        return self._database.names_starting(game, fold(typed))

    def corrections(self, entry: Entry) -> tuple["Correction", ...]:
        from judge.find.corrections import corrections

        # An erratum is shown with the others on its card.
        return corrections(self._database, [entry, *self.entries(entry.printings[:1])])

    def card_rulings(self, card: Entry) -> list[Entry]:
        """The imported rulings on a card, and the sections and rulings that bear its name."""
        from judge.find.corrections import is_imported, texts_on

        return list(filter(is_imported, texts_on(self._database, card.game, [card])[1]))

    def no_erratum(self, card: Entry) -> str:
        """What may truly be said of a card that has no erratum here."""
        from judge.find.corrections import none_recorded

        return none_recorded(self._database, card.game, "this card", [card])

    def legality(self, entry: Entry) -> "CardLegality":
        from judge.find.legality import legality_of

        return legality_of(self._database, entry)

    def card_facts(self, entry: Entry) -> list[tuple[str, str]]:
        from judge.find.cards.facts import card_facts

        return card_facts(self._database, entry.game, entry.card) if entry.card else []

    def subrules(self, entry: Entry, most: int | None) -> list[numbered.Subrule]:
        return numbered.subrules(self._database, entry, most)

    def renumbered_from(self, game: str, number: str) -> list[tuple[Entry, str]]:
        return numbered.renumbered_from(self._database, game, number)
