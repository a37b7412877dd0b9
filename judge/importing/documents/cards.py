"""What a document says of single cards: their errata and their rulings."""

import re
from functools import partial

from judge.importing.documents.description import Description
from judge.importing.documents.lines import Line, Opening, looks_like_title, run_in
from judge.importing.documents.outline import PREFACE, OutlinePart
from judge.model import Json, Kind
from judge.text.names import fold, without_code, without_qualifier

_ERRATA = re.compile(r"\berrat(?:a|um)\b", re.I)
_RULINGS = re.compile(r"\b(?:faqs?|q ?& ?a|rulings|clarifications|questions)\b", re.I)
_CARDS = re.compile(r"\bcards?\b", re.I)
_PLACE = re.compile(r"\b(?:pages?|pg?\.|(?-i:p)|rules?|sections?|chapters?) ?\d|\d\.\d|\brule ?book\b", re.I)
_CHAPTER = re.compile(rf"^(?:{PREFACE.pattern})$|{_ERRATA.pattern}|{_RULINGS.pattern}|{_PLACE.pattern}", re.I)

_CODE = r"[A-Z][A-Z\d]{0,4}-?\d{2,4}[a-z]?"
_CODED = (
    re.compile(r"(?P<name>.+?) ?\((?P<code>[^()]*\d[^()]*)\)"),
    re.compile(rf"(?P<code>{_CODE})[ :–—-]+(?P<name>.+)"),
    re.compile(rf"(?P<name>.+?)(?: [–—-] |, | \[)(?P<code>{_CODE})\]?"),
)
# A remark in brackets may stand before the name, such as the version that brought the erratum.
_OPENS_WITH_CODE = re.compile(r"(?:\([^()]+\) )?([^.]{2,80}? \([^()]*\d[^()]*\))(?:(?::| [–—-]) (.+))?")
# What is not in bold needs more than a number in brackets, or "Uses (3 charges)" would be a card.
_ONLY_A_CARD = re.compile(rf"(?P<name>\w[^.:]+) \((?:{_CODE}|[A-Z][^()]*, \d+)\)")
# Unlike "Second ability" and "Moth: this card", a name ends with a capital word.
_NAME = re.compile(r"(?!(?:Th(?:e|is)|Its?|Text|Ability)\b)(?:[^.]+ )?\(?[^\Wa-z][^\s.]*")

_READS = r"(?:should (?:now )?(?:read|say)|now (?:reads|says)|(?:has been|is) (?:changed|updated) to read)"
_SHOULD_READ = re.compile(
    rf"(?is)(?P<subject>[^\n]*?) ?\b(?P<verb>{_READS})(?: as follows)?[:,]?\s+(?P<text>.+)"
)
_WHOLE_CARD = re.compile(r"(?:this|the)(?:(?:full|whole)?text(?:o[fn]this)?|cards?)+")
_TEXT = r"(?: card| rules)? (?:text|wording)"
TEXT_LABEL = re.compile(
    r"(?:^|(?<=[.”\"] ))(?:• )?\[?"
    rf"(?:(?P<old>(?:old|original|previous|printed|former){_TEXT}|(?:old|original|was|before)(?=:))"
    rf"|(?P<new>(?:new|updated|corrected|revised|errata|current){_TEXT}|(?:new|updated|now|after)(?=:))"
    r"|(?P<note>notes?|reason|why|explanation|rationale|comment|clarification)(?=:))"
    r"(?:\]:?|:| [–—-]|$)\s*",
    re.I | re.M,
)
_QUOTED = re.compile(r"[“\"](.+)[”\"]\.?()", re.S)
_QUOTED_THEN_REMARK = re.compile(r"[“\"]((?:[^“”\"]|“[^“”]*”)+(?<=[.!?)”]))[”\"]\s+(.+)", re.S)


def find_card_entries(book: OutlinePart, description: Description) -> None:
    """A heading names a card where the user says so with --as, or the headings above it do."""
    if description.kind in ("rules", "keywords"):
        return
    titles = [description.title or "", next((part.title for part in book.walk() if part.title), "")]

    def headings(part: OutlinePart) -> list[str]:
        return [f"Card {description.kind}"] if description.kind else titles + [p.title for p in part.lineage]

    for part in [part for part in book.walk() if part.kind == Kind.SECTION]:
        if any(TEXT_LABEL.fullmatch(child.title) for child in part.children):
            part.take_in_sections()
        if part.parent and _is_own_subheading(part, part.parent, headings(part.parent)):
            is_errata, part.title = _ERRATA.search(part.title), part.parent.title
            (_make_erratum if is_errata else _make_rulings)(part)
        elif any(map(_ERRATA.search, headings(part))):
            part.divide(Kind.SECTION, partial(_opening_card, part.title))
    for part in [book, *book.walk()]:
        _read_cards([child for child in part.children if _may_be_a_card(child)], headings(part))


def _may_be_a_card(part: OutlinePart) -> bool:
    is_filled = part.kind == Kind.SECTION and part.title and (part.paragraphs or part.children)
    is_group = part.subheadings and not any(map(_gives_new_text, part.paragraphs))
    return bool(is_filled) and not (is_group or _CHAPTER.search(part.title))


def _is_own_subheading(part: OutlinePart, card: OutlinePart, headings: list[str]) -> bool:
    """A chapter may have its "Errata" or "Rulings" too, so a card needs a code, or to stand under "Cards"."""
    is_own = (_ERRATA.fullmatch(part.title) and part.paragraphs) or _RULINGS.fullmatch(part.title)
    is_named = card.title and not (_CHAPTER.search(card.title) or _CARDS.search(card.title))
    is_card = is_named and (_name_and_code(card.title)[1] or any(map(_CARDS.search, headings)))
    return bool(is_own and is_card and not part.subheadings)


def _opening_card(heading: str, paragraph: Line) -> Opening | None:
    """Under a card's own heading, `Forced: …` is its text. So there a name needs a code or "should read"."""
    text, is_chapter = paragraph.text.lstrip("•*- "), not heading or _ERRATA.search(heading)
    coded, reads = _OPENS_WITH_CODE.fullmatch(text), _SHOULD_READ.match(text)
    if TEXT_LABEL.match(text) or (reads and not reads["subject"]):
        return None
    plain = _ONLY_A_CARD.fullmatch(paragraph.text)
    is_heading = paragraph.lead == paragraph.text or (plain and looks_like_title(plain["name"]))
    if coded and (coded[2] or is_heading):
        name, text = coded[1], coded[2] or ""
    elif reads and _NAME.fullmatch(reads["subject"]) and looks_like_title(reads["subject"]):
        name = reads["subject"]
    else:
        name, text = (run_in(paragraph) if is_chapter else None) or ("", "")
    return None if fold(heading).startswith(fold(name)) or _PLACE.search(name) else (name, text)


def _read_cards(cards: list[OutlinePart], headings: list[str]) -> None:
    """Errata give a new text. In a chapter of nothing but cards' errata, they may only describe one."""
    errata = [title for title in headings if _ERRATA.search(title)]
    reworded = [card for card in cards if errata and any(map(_gives_new_text, card.paragraphs))]
    only_errata = any(not _RULINGS.search(title) and (reworded or _CARDS.search(title)) for title in errata)
    has_rulings = any(_RULINGS.search(title) and _CARDS.search(title) for title in headings)
    for card in cards:
        if card in reworded or (only_errata and card.paragraphs):
            _make_erratum(card)
        elif has_rulings or (card.children and _name_and_code(card.title)[1]):
            _make_rulings(card)


def _gives_new_text(line: Line) -> bool:
    is_labelled = any(label["new"] for label in TEXT_LABEL.finditer(line.text))
    return is_labelled or bool(re.search(_READS, line.text, re.I))


def _name_and_code(heading: str) -> tuple[str, str]:
    found = next(filter(None, (form.fullmatch(heading) for form in _CODED)), None)
    return (found["name"], found["code"]) if found else (heading, "")


def _make_rulings(card: OutlinePart) -> None:
    """Each item of a list is a ruling, and so is the text before them. The heading only names their card."""
    questions, card.children = card.children, []
    for paragraph in card.paragraphs:
        text = paragraph.text.removeprefix("• ")
        if not card.children or text != paragraph.text:
            card.add(Kind.RULING, text, paragraph.page)
        card.children[-1].paragraphs.append(Line(text, paragraph.page))
    card.kind, card.paragraphs, card.children = Kind.CARD, [], card.children + questions
    _put_rulings_on(card)


def _put_rulings_on(card: OutlinePart) -> None:
    name, code = _name_and_code(card.title)
    # A reference can carry only a code of one word, and not a set and a number.
    reference = f"{name} ({code})" if without_code(f"({code})")[1] else name
    for ruling in (each for each in card.children if each.kind == Kind.RULING):
        ruling.details["cards"] = (reference,)


def _make_erratum(card: OutlinePart) -> None:
    _put_rulings_on(card)
    name, code = _name_and_code(card.title)
    text, fields = _erratum_fields("\n".join(each.text for each in card.paragraphs), name)
    card.details = fields | ({"code": code, "also": (card.title,)} if code else {})
    card.kind, card.title, card.paragraphs = Kind.ERRATUM, name, [Line(text, card.page)]


def _erratum_fields(text: str, card: str) -> tuple[str, Json]:
    """The erratum's text and its record's fields. What gives no one new text is kept as it was written."""
    labels = list(TEXT_LABEL.finditer(text))
    ends = [*(label.start() for label in labels), len(text)]
    passages: dict[str | None, list[str]] = {"old": [], "new": [], "note": [text[: ends[0]].strip()]}
    for label, end in zip(labels, ends[1:], strict=True):
        passages[label.lastgroup].append(text[label.start() if label["note"] else label.end() : end].strip())
    old, new, notes = passages.values()
    if not new and (reads := _SHOULD_READ.fullmatch(notes[0])):
        # The card's name and "this card" mean all of it. "The second ability" and no subject do not.
        # Before "Should read", with its capital, a name is only a heading that runs into the line.
        subject = fold(without_qualifier(reads["subject"]))
        is_named = subject in (fold(card), fold(f"{card}s text")) and reads["verb"].islower()
        if is_named or _WHOLE_CARD.fullmatch(subject):
            new, notes = [reads["text"]], notes[1:]
    if len(new) != 1 or old[1:] or not fold(new[0]) or re.search(rf"…|\.\.\.|{_READS}", new[0]):
        return text, {"whole": False}
    wording, remark = _unquoted(new[0])
    # Beside an old text, only the card can show whether the two are the whole of it.
    fields = {"whole": not old, "old": _unquoted(old[0])[0] if old else None}
    return wording, fields | {"notes": tuple(" ".join(note.split()) for note in (*notes, remark) if note)}


def _unquoted(text: str) -> tuple[str, str]:
    """A quoted text without its marks, and the remark that follows it."""
    found = _QUOTED_THEN_REMARK.fullmatch(text) or _QUOTED.fullmatch(text)
    return (found[1], found[2]) if found else (text, "")
