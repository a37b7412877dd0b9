"""A document's lines, whatever its format, and what a line's words alone tell."""

import re
from dataclasses import dataclass, field

# The name that a paragraph opens with, and the rest of its text.
Opening = tuple[str, str]

# The prominence of a line that only looks like a heading, in a text that has no styles.
GUESSED = 1
_TITLE_CHARACTERS = 70
_TITLE_WORDS = 9

BULLET = re.compile(r"[•◦▪‣●■□◆◇○➢►▶✓·]|[*–-] |\(?(?:\d{1,2}|[a-h]|[ivx]{1,4})[.)] ")
LABEL = re.compile(
    r"(?:(?:[A-Z]\w+(?:’s|'s)? )?(?:Examples?|Notes?|Exceptions?|Reminder|Important|Tip|EXAMPLE|NOTE)(?: \d)?"
    r"|[QA]\d{0,3}|(?i:Question|Answer)) ?:|[QA]\d{0,3}[.)] |See (?:rule|section) \d"
)
SEE_ALSO = re.compile(r"(?:See also:?|See:|Related(?: topics| entries| terms)?:) ?(.+)", re.I)
_RUN_IN = re.compile(r"(?:[•*-] ?)?([^:.–—]{1,50}?)(?::| [–—-]|—) ?(?=\S)")
_SENTENCE_END = re.compile(r"[.!?][)\]\"”’']{0,3}$")
_CHATTER = re.compile(
    r"^\w+!|©|https?://|www\.|\w@\w|\b(?:copyright|trademarks?|cookies|newsletter|comments?|thanks(?! to)"
    r"|thank you|hope (?:you|this|that)|(?:follow|contact|let|tell) us|good luck|have fun|website|forums?)\b",
    re.I,
)
_VERB = re.compile(r"\b(?:is|are|may|must|can|cannot|has|have|will|does)\b")


@dataclass(frozen=True, slots=True)
class Line:
    """One line as printed, or one whole paragraph.

    `starts` is true where the layout begins a paragraph. `heading` is 0 for plain text, and higher the
    more prominent a heading is. It is `declared` where the markup says that it is a heading, and we did
    not infer that from its look. `lead` is the opening words that are set off in bold or italics.
    `number` is the rule that begins here, and is then no longer part of `text`. `levels` is that number as
    a path from its chapter down: 702.19b is (7, 702, 19, 2). A paragraph that `asks` opens a ruling.
    """

    text: str
    page: int | None = None
    starts: bool = True
    heading: int = 0
    lead: str = ""
    number: str = ""
    declared: bool = False
    levels: tuple[int, ...] = ()
    asks: bool = False

    @property
    def is_styled_heading(self) -> bool:
        return self.heading > GUESSED


@dataclass(frozen=True)
class Book:
    """A document's lines, with what its format's reader already left out or has to warn of."""

    lines: list[Line]
    left_out: dict[str, list[Line]] = field(default_factory=dict)
    pages: int | None = None
    warnings: tuple[str, ...] = ()


def size_of(lines: list[Line]) -> int:
    return sum(len(line.number) + len(line.text) - line.text.count(" ") for line in lines)


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-4:]))


def is_chatter(text: str) -> bool:
    """Whether `text` reads as a greeting, a sign-off or a site's small print."""
    return bool(_CHATTER.search(text))


def looks_like_title(text: str) -> bool:
    """Whether `text` is a few words that name something, and no sentence."""
    opening = text.lstrip("“\"‘'([<【")[:1]
    if len(text) > _TITLE_CHARACTERS or text.count(" ") >= _TITLE_WORDS or not opening.isalnum():
        return False
    is_sentence = _VERB.search(text) or (ends_sentence(text) and not (text.endswith("!") and text.istitle()))
    is_fragment = opening.islower() or text[-1] in ",;:-–" or LABEL.match(text)
    return any(map(str.isalpha, text)) and not (is_sentence or is_fragment)


def run_in(paragraph: Line) -> Opening | None:
    """A name that runs into its definition: in bold, or as `Name: text`."""
    lead = paragraph.lead.rstrip(" :.–—-")
    if lead and paragraph.lead != paragraph.text:
        name, text = lead.lstrip("•*- "), paragraph.text[len(lead) :].lstrip(" :.–—-")
    elif found := _RUN_IN.match(paragraph.text):
        name, text = found[1].strip(), paragraph.text[found.end() :]
    else:
        return None
    # The colon of "[Glide: Far] is…" is part of a name, and ends none.
    is_cut = sum(map(name.count, "([<【")) > sum(map(name.count, ")]>】"))
    is_label = LABEL.match(paragraph.text) or SEE_ALSO.match(paragraph.text)
    return (name, text) if text and looks_like_title(name) and not (is_cut or is_label) else None
