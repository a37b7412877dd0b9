"""One team as it was written down: its name, its cards, and the words that were not counted."""

import csv
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from judge import limits
from judge.errors import InputError
from judge.games.dice_masters.teams.cards import TeamCard, listed
from judge.games.dice_masters.teams.grammar import CARD_COLUMNS, NUMBERS, has_link, pattern
from judge.games.dice_masters.teams.lines import is_clear, read_card, read_line
from judge.games.dice_masters.teams.links import TeamLink, beside_links, read_links
from judge.games.dice_masters.teams.messages import say
from judge.games.dice_masters.teams.printings import Printing, Printings
from judge.games.dice_masters.teams.rules import TeamLimits
from judge.text.decoding import clean
from judge.text.names import fold, split_card_name, words


class TableHeader(NamedTuple):
    """Each of `columns` is a value of `CARD_COLUMNS`, or empty."""

    delimiter: str
    columns: list[str]


def read_header(line: str) -> TableHeader | None:
    for delimiter in filter(line.count, "\t;,|"):
        columns = [CARD_COLUMNS.get(fold(cell), "") for cell in _cells(line, delimiter)]
        if len(set(columns) - {""}) >= 2 and {"name", "code"} & set(columns):
            return TableHeader(delimiter, columns)
    return None


def uncounted(text: str, printings: Printings, place: str = "") -> list[str]:
    """The doubt that words raise if they name a card. At a `place` outside the list, by its subtitle too."""
    found = (each for line in text.split("\n") for each in printings.mentioned(line, by_subtitle=bool(place)))
    like_a_card = has_link(text) or pattern("counted card").search(text)
    card = next((each.printings[0].title for each in found), "a card" if like_a_card else "")
    return [say("uncounted", where=place or f'"{text}"', card=card)] if card else []


class TeamList:
    """The team in `text`. Where that holds a link, the link is the team.

    `uncounted` has a sentence for each other line that names a card, since any of them may change the team.
    """

    def __init__(self, text: str, printings: Printings, most: TeamLimits) -> None:
        self.name: str | None = None
        self.cards: list[TeamCard] = []
        self.notes: list[str] = []
        self.uncounted: list[str] = []
        self._printings, self._most = printings, most
        self._remarks: list[str] = []
        self._header: TableHeader | None = None
        self._basic_until = 0
        self._may_have_title = False
        _check_size(sum(bool(line.strip()) for line in text.split("\n")), len(text))
        links = read_links(text := clean(text))
        if len(links) > 1:
            raise InputError(say("several-links", count=len(links)))
        self._read_typed(beside_links(text) if links else text)
        if links:
            self._take_link(links[0])
        elif self._may_have_title and self.cards[1:] and not self._starts_with_a_card():
            self._take_title()
        if not self.cards:
            raise InputError(say("empty-link" if links else "no-cards"))
        for remark in dict.fromkeys(self._remarks):
            self.uncounted += uncounted(remark, printings)

    def _read_typed(self, text: str) -> None:
        # Exports from card databases end with the player's own words.
        text, _, description = f"{text}\n".partition("\nDescription\n")
        for line in filter(words, _plain_lines(text) if words(text) else ()):
            self._read_line(line)
            _check_size(len(self.cards))
        self._remarks += filter(None, description.split("\n"))

    def _read_line(self, line: str) -> None:
        unmarked = pattern("markup").sub("", line).strip()
        said = pattern("bullet").sub("", unmarked)
        folded = " ".join(words(said))
        if pattern("note").search(said):
            self._remarks.append(said)
        elif header := read_header(line):
            # Above a table's first header, what is no card is a title.
            titles = [] if self._header else [card for card in self.cards[1:] if not card.counts]
            self._remarks += (card.input for card in titles)
            self.cards, self._header = [card for card in self.cards if card not in titles], header
        elif heading := pattern("heading").search(folded):
            self._basic_until = len(self.cards) + self._most.basic_actions if heading[1] else 0
        elif not (self.cards or self.name) and (named := pattern("team name").search(said)):
            self.name = " ".join(named[1].split()).strip(" ,;")
            self._remarks += [said] if pattern("counted card").search(self.name) else []
        elif not folded or pattern("detail").search(said) or pattern("total").search(folded):
            self._remarks += [said] if pattern("counted card").search(said) else []
        elif self._header and self._header.delimiter in line:
            self.cards.append(self._read_row(line, self._header))
        else:
            self.cards += read_line(said, self._printings, len(self.cards) < self._basic_until)
            if len(self.cards) == 1 and not self.name and said == unmarked:
                self._may_have_title = not pattern("marked dice").search(said)

    def _read_row(self, line: str, header: TableHeader) -> TeamCard:
        """A row is read as the line that a player would have typed."""
        row = defaultdict(str, zip(header.columns, _cells(line, header.delimiter), strict=False))
        self._remarks += filter(None, [row["note"]])
        count, code = pattern("count").search(row["dice"]), self._printings.code(row["code"])
        name = ": ".join(filter(None, [row["name"], row["subtitle"]]))
        typed = f"{count[1]}x {name}" if count else name
        typed += "".join(f" ({hint})" for hint in (row["set"], code) if hint)
        basic = len(self.cards) < self._basic_until or bool(pattern("basic action").search(row["type"]))
        card = read_card(typed if name or code else line, self._printings, basic)
        return card._replace(input=" ".join(line.split()))

    def _starts_with_a_card(self) -> bool:
        """Whether the first line is laid out like the next, or is a whole card for which there is room."""
        first, *rest = self.cards
        if first.code == first.typed or first.set or (first.basic_action and not first.printings):
            return True
        has_subtitle = ": " in first.typed
        alike = (first.dice is None, has_subtitle) == (rest[0].dice is None, ": " in rest[0].typed)
        if first.printings and not first.guess and (alike or first.dice is not None):
            return True
        if first.basic_action:
            return sum(bool(card.basic_action) for card in rest) < self._most.basic_actions
        in_full = first.name and (has_subtitle or fold(first.name) == fold(first.typed))
        like_a_card = alike and (first.printings or has_subtitle or first.dice is not None)
        return bool(in_full or like_a_card) and len(rest) < self._most.cards + self._most.basic_actions

    def _take_title(self) -> None:
        """A team may be named after its own cards."""
        title = self.cards.pop(0)
        self.name = title.input.strip(' ,;|:"')
        self.notes.append(say("first-line", name=self.name))
        name, subtitle = split_card_name(title.typed)
        others = (each for each in self._printings.mentioned(title.input) if not self._has(each.printings))
        like_a_card = subtitle and read_card(name, self._printings).printings
        if like_a_card or any(others) or pattern("counted card").search(title.input):
            self.uncounted.append(say("uncounted-title", line=title.input))

    def _take_link(self, link: TeamLink) -> None:
        """The typed lines around a link may be its own cards again."""
        _check_size(len(link.items))
        beside, self.cards = self.cards, [read_card(item, self._printings) for item in link.items]
        again = [card for card in beside if is_clear(card) and self._has(card.printings, card.dice)]
        self._remarks += (card.input for card in beside if card not in again)
        self.name = link.name or None
        if link.bans:
            own = listed(card for card in self.cards if card.code in link.bans) or "none of this team's cards"
            self.notes.append(say("link-bans", codes=", ".join(link.bans), cards=own))

    def _has(self, printings: Sequence[Printing], dice: int | None = None) -> bool:
        """A Basic Action's dice are not the player's choice, and lists give them as 1 or as 3."""
        fitting = (card for card in self.cards if card.basic_action or dice in (None, card.dice))
        return not {id(own) for card in fitting for own in card.printings}.isdisjoint(map(id, printings))


def _check_size(lines: int, characters: int = 0) -> None:
    if lines > limits.TEAM_LINES or characters > limits.TEXT_CHARACTERS:
        raise InputError(say("too-long", lines=limits.TEAM_LINES, characters=f"{limits.TEXT_CHARACTERS:,}"))


def _plain_lines(text: str) -> list[str]:
    """A table's row is one line, and a bare 1, 2, 3… in front of the lines is not their dice."""
    text = pattern("full width").sub(lambda wide: unicodedata.normalize("NFKC", wide[0]), text)
    numbers = list(map(int, pattern("line number").findall(text)))
    if any(map(read_header, text.split("\n"))):
        text = pattern("quoted cell").sub(lambda cell: cell[0].replace("\n", " "), text)
    elif numbers == list(range(1, max(len(numbers), NUMBERS["lines that show numbering"]) + 1)):
        text = pattern("line number").sub("", text)
    return text.split("\n")


def _cells(line: str, delimiter: str) -> list[str]:
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    return [" ".join(cell.split()) for cell in cells]
