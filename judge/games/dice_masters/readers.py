"""What `judge import` knows by its content: the card list, and three documents of the publisher's."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import dropwhile, pairwise

from judge.games.dice_masters.cards.team_builder import read_team_builder
from judge.importing.documents.lines import LABEL, ends_sentence, is_chatter
from judge.importing.inputs import GameReaders
from judge.importing.known import DocumentItem, ItemReading, PlacedLine, prose_of, split_items, up_to_a_title
from judge.model import DEFAULT_GAME, Kind
from judge.packs.records import Pack, Record
from judge.text.dates import DATE, read_date

_KEYWORDS, _GLOSSARY, _COPYING = "keyword-page", "glossary", "copying-guide"
_ERRATA, _GUIDES = "keyword-clarifications", "quick-guides"

_DATE_LINE = re.compile(r"[(\[]?(?:last )?(?:revised|updated)\b(?: on)?:? ?(?=.*\d)(.{4,40})", re.I)
_DEFINITION = re.compile(
    r"(?:• ?)?(?P<name>[A-Z\d][\w'’!&/–-]*(?: [\w'’!&/–-]+){0,5}?)"
    r"(?: (?P<parameter>[XYZN](?:[-–/][XYZN])*))? ?:\s*(?P<text>(?s:.*))"
)
_SET_CODE = re.compile(r"\( ?([A-Z][A-Z&]{1,7}\s?\d[\dA-Za-z]{0,5}) ?\)\.?$", re.M)
_HEADING = re.compile(r"(?:Dice Masters:? )?(?:Glossary|Keywords)(?: (?:of|and|&) \w+)?:?", re.I)

_CARD = re.compile(r"Card ?[-–—:] ?")
_NEW_TEXT = re.compile(r"Clarified\sText\b", re.I)
_ERRATUM = re.compile(
    rf"{_CARD.pattern}(?P<card>.{{1,300}}?)(?:\sKeywords? ?[-–—:]\s*(?P<keywords>.{{1,100}}?))?"
    rf"\s?\s?{_NEW_TEXT.pattern} ?[:–-]?(?P<text>.*)",
    re.I | re.S,
)
# A card is followed by its product line and set with nothing between, so a line is known by its brand.
_PRODUCT = re.compile(
    r" [-–(]? ?(?:(?:Marvel|DC(?: Comics)?|Yu- ?Gi- ?Oh!?|D&D|Dungeons (?:&|and) Dragons|WWE|TMNT"
    r"|Teenage Mutant Ninja Turtles|Warhammer(?: 40,?000| 40K)?)[™®]?:? )?Dice Masters\b"
)
_END_OF_ERRATUM = re.compile(
    r"(?:\w+ ){0,3}(?i:update|addend(?:um|a)):?|\[[a-z_\d]+\]|Top|Re: .*|[-_=]{3,}|.*\bquick guides?\b.*"
    rf"|(?i:{_DATE_LINE.pattern})"
)
_CLARIFICATION_TITLE = re.compile(r".{0,30}Keyword Clarifications?\b[^.]{0,40}")
_GREETING = re.compile(r"[A-Z][^.]{0,58}!")
_CITED_RULINGS = re.compile(r"For\s(?:further|more)\sinformation,?\ssee\s(?:these|this)\srulings?\b")

_COPYING_TITLE = re.compile(r".{0,40}\bGuide (?:on|to) Copying\b.{0,60}", re.I)
_SECTION = re.compile(r"Copying(?: [\w/&“”\"-]+){1,5}:?")
_QUESTION = re.compile(r"(?:Question|Q) ?\d{0,3} ?:\s*", re.I)
_ANSWER = re.compile(r"(?<=\s)(?:Answer|ANSWER|(?<=\n)A) ?\d{0,3} ?:\s*")


def read_keyword_page(lines: Sequence[PlacedLine], name: str) -> Pack | None:
    """Keywords with the code of their set, then a glossary."""
    reading, sections = ItemReading(name, DEFAULT_GAME), list(_sections(lines))
    dates: dict[str, str | None] = {}
    for date, items in sections:
        # With no date over them, what comes before the first code may be the site's menu.
        if listed := list(dropwhile(lambda item: not _SET_CODE.search(item.text), items)):
            dates.setdefault(_KEYWORDS, date)
            _take_keywords(reading, items if date else listed, _KEYWORDS, _SET_CODE)
        elif _GLOSSARY not in dates and (date or dates or len(sections) == 1):
            dates[_GLOSSARY] = date
            for item in up_to_a_title(items):
                reading.take(item, partial(_definition, Kind.TERM, _GLOSSARY), ends_document=True)
    reading.require(dates.get(_KEYWORDS), "its start, with the date of the keywords")
    reading.require(reading.has(_GLOSSARY), "the glossary at its end")
    return reading.pack(dates, is_marked=bool(dates.get(_KEYWORDS)))


def _sections(lines: Sequence[PlacedLine]) -> Iterator[tuple[str | None, list[DocumentItem]]]:
    """The definitions under each heading or `Revised` line, with their date."""
    date, start = None, 0
    for index, line in enumerate(lines):
        if _DATE_LINE.fullmatch(line.text) or _HEADING.fullmatch(line.text):
            if items := split_items(lines[start:index], _is_definition):
                yield date, [DocumentItem(item.lines) for item in items]
                date = None
            date, start = _stated_date([line]) or date, index + 1
    if items := split_items(lines[start:], _is_definition):
        yield date, items


def _take_keywords(
    reading: ItemReading, items: Sequence[DocumentItem], source: str, end: re.Pattern[str]
) -> None:
    """Most close with the mark `end`. Its group, if it has one, is their code."""
    keyword = partial(_definition, Kind.KEYWORD, source)
    closed = max((index for index, item in enumerate(items) if end.search(item.text)), default=0)
    for item in (*items[:closed], *up_to_a_title(items[closed:])):
        if not (mark := end.search(item.text)):
            reading.take(item, keyword, ends_document=source == _GUIDES)
            continue
        code, rest = "".join(mark[1].split()) if end.groups else None, item.text[mark.end() :]
        reading.add(replace(keyword(item.text[: mark.start()]), code=code), item.lines[0])
        if end.search(rest) or (code and ends_sentence(rest) and not item.last):
            reading.leave_out(item.lines[-1], "it does not start with a name and a colon")


def _is_definition(text: str) -> bool:
    """Whether `text` starts as `Name X: text`, and is no note, example or link of the site's."""
    found = _DEFINITION.match(text)
    if not found or LABEL.match(text) or is_chatter(found["name"].replace("!", "")):
        return False
    # A sentence, too, may have a colon. So a name has capitals, unless a code in brackets closes its text.
    *words, last = found["name"].split()
    return text.endswith(")") or not (last.islower() or any(word.islower() and word[4:] for word in words))


def _definition(kind: str, source: str, text: str) -> Record:
    found = _DEFINITION.match(text)
    assert found, "The item was split off as a definition."
    # A letter alone heads the next part of the alphabet.
    own = re.sub(r"\n[A-Z]$", "", found["text"]).strip()
    return Record(kind, found["name"], own, source, parameter=found["parameter"])


def _stated_date(lines: Iterable[PlacedLine]) -> str | None:
    """That of the first line such as `Revised May 3, 2021`. The publisher puts the month first."""
    stated = filter(None, (_DATE_LINE.fullmatch(line.text) for line in lines))
    dates = filter(None, (re.search(rf"\b(?:{DATE}|\d{{4}})\b", line[1]) for line in stated))
    return next(filter(None, (read_date(date[0], day_first=False) for date in dates)), None)


def read_clarifications(lines: Sequence[PlacedLine], name: str) -> Pack | None:
    """An opening, card errata, then quick guides to keywords."""
    if not (_NEW_TEXT.search(text := DocumentItem(lines).text) or _CITED_RULINGS.search(text)):
        return None
    reading = ItemReading(name, DEFAULT_GAME)
    starts = [index for index, line in enumerate(lines) if _CARD.match(line.text)]
    first = starts[0] if starts else 0
    date = _stated_date((*lines[first:], *lines[:first]))
    _take_opening(reading, lines[:first])
    _take_guides(reading, () if starts else lines)
    for start, stop in pairwise([*starts, len(lines)]):
        end = next((at for at in range(start + 1, stop) if _END_OF_ERRATUM.fullmatch(lines[at].text)), stop)
        _take_erratum(reading, DocumentItem(lines[start:end], last=end == len(lines)), date is not None)
        _take_guides(reading, lines[end:stop])
    reading.require(reading.has(_GUIDES), "the quick guides at its end")
    return reading.pack({_ERRATA: date, _GUIDES: date}, is_marked=True)


def _take_opening(reading: ItemReading, lines: Sequence[PlacedLine]) -> None:
    """The prose after the title and the greeting, up to its last full stop. A sign-off follows that."""
    titles = [count for count, line in enumerate(lines, 1) if _CLARIFICATION_TITLE.fullmatch(line.text)]
    title = max(titles, default=0)
    greetings = (count for count, line in enumerate(lines[:-1], 1) if _GREETING.fullmatch(line.text))
    start = next((count for count in greetings if count > title), title)
    text = "\n\n".join(prose_of(lines[start:])).rpartition(".")[0] if start else ""
    reading.require(text, "its opening")
    if text:
        reading.add(Record(Kind.RULING, "Keyword Clarification", f"{text}.", _ERRATA), lines[start])


def _take_erratum(reading: ItemReading, item: DocumentItem, post_ended: bool) -> None:
    erratum = _erratum(item.text)
    if len(_NEW_TEXT.findall(item.text)) > 1 or not erratum.name or erratum.name.count(": ") > 1:
        reading.leave_out(item.lines[0], 'it needs "Card - Name: Subtitle", its set and one "Clarified Text"')
    elif post_ended and erratum.text in erratum.about:
        reading.add(erratum, item.lines[0])
    else:
        reading.take(item, _erratum, ends_document=post_ended)


def _erratum(text: str) -> Record:
    if not (found := _ERRATUM.match(text)):
        return Record(Kind.ERRATUM, "", "", _ERRATA)
    name = _PRODUCT.split(" ".join(found["card"].split()))[0].strip()
    about = tuple(filter(None, re.split(r", | ?/ ?| & | and ", (found["keywords"] or "").strip())))
    return Record(Kind.ERRATUM, name, found["text"].strip(), _ERRATA, about=about)


def _take_guides(reading: ItemReading, lines: Sequence[PlacedLine]) -> None:
    """A guide ends where it cites rulings, if it does. Unless the guides are announced, the first must."""
    announced = next((index for index, line in enumerate(lines) if "quick guide" in line.text), None)
    items = split_items(lines[announced:], _is_definition)
    if listed := list(dropwhile(lambda item: not _CITED_RULINGS.search(item.text), items)):
        _take_keywords(reading, listed if announced is None else items, _GUIDES, _CITED_RULINGS)


def read_copying_guide(lines: Sequence[PlacedLine], name: str) -> Pack | None:
    """A few headed sections, then questions with their answers."""
    title = next((index for index, line in enumerate(lines) if _COPYING_TITLE.fullmatch(line.text)), None)
    items = split_items(lines[title:], lambda text: _SECTION.fullmatch(text) or _QUESTION.match(text))
    first = next((index for index, item in enumerate(items) if _QUESTION.match(item.text)), len(items))
    reading = ItemReading(name, DEFAULT_GAME)
    reading.require(title is not None and first, "its start")
    for item in [*items[:first], *up_to_a_title(items[first:])]:
        if not _QUESTION.match(item.text):
            reading.take(item, _section, ends_document=False)
        elif item.last or len(_ANSWER.findall(item.text)) == 1:
            reading.take(item, _question, ends_document=True)
        else:
            reading.leave_out(item.lines[0], "it needs one answer")
    reading.require(items[first:], "the questions at its end")
    return reading.pack({_COPYING: _stated_date(lines[title:])}, is_marked=title is not None)


def _section(text: str) -> Record:
    heading, _, body = text.partition("\n")
    return Record(Kind.RULING, heading.rstrip(":"), _spaced(body), _COPYING)


def _question(text: str) -> Record:
    question, *answer = _ANSWER.split(_QUESTION.sub("", text, count=1), maxsplit=1)
    wording = f"Question: {_spaced(question)}\n\nAnswer: {_spaced(''.join(answer))}"
    return Record(Kind.RULING, "", wording if answer else "", _COPYING, slug="copying-")


def _spaced(text: str) -> str:
    """With blank lines between paragraphs. A last sentence that ends in a colon leads to the next item."""
    if (text := text.strip()).endswith(":"):
        text = text[: max(text.rfind("\n"), text.rfind(". ") + 1)].rstrip()
    return re.sub("\n+", "\n\n", text)


OFFERED = GameReaders((read_team_builder,), (read_clarifications, read_keyword_page, read_copying_guide))
