"""Where a card's text names the card itself, and that text under another name."""

import re
from collections.abc import Iterable, Iterator

from rapidfuzz.distance import OSA

from judge.games.dice_masters.copying.guide import Guide
from judge.text.names import fold

# A name must be this long for a letter too many, any one slip, or two, to leave little doubt.
EXTRA_LETTER_LETTERS, ONE_SLIP_LETTERS, TWO_SLIP_LETTERS = 5, 7, 12

# A symbol such as [NEWT] is one word, and so is never taken for a name. A possessive 's is no word.
_WORD = re.compile(r"\[[^\[\]\n]*\]|\b(?!(?<=['’])s\b)[^\W_]+(?:['’](?!s\b)[^\W_]+)*")
_MOST_WORDS = 7
# What a card's text leaves out of its name: `The Heron`, `Heron (F)`, `Al "Big Paws" Otter`.
_TRIMMINGS = re.compile(r'^The |\([^()]*\)|"[^"]*"')
# A card's name in its own text: as it is written there, and the plural or possessive ending that it has.
_MARKED = re.compile("\ue000(.*?)\ue001(.*?)\ue002")
_TAIL = re.compile(r"[™®]?(?:(?<=s)['’](?!\w))?")


def renamed(marked: Iterable[str], name: str | None) -> tuple[str, ...]:
    """Marked texts with `name` for their card's, or as they were written."""

    def written(mark: re.Match[str]) -> str:
        if name is None:
            return mark[1]
        plain = without_trademarks(name)
        return plain if mark[2] == "s" and plain.endswith("s") else plain + mark[2]

    return tuple(_MARKED.sub(written, text) for text in marked)


def without_trademarks(name: str) -> str:
    return re.sub("[™®]", "", name).strip()


def with_name_marked(text: str, name: str, guide: Guide) -> tuple[str, list[str]]:
    """`text` marked for `renamed`, and the parts of `name` that it leaves, as they may mean something else.

    The longest name at each place wins, be it this card's or any other that is known.
    """
    known, spellings = guide.known_names, {name, _TRIMMINGS.sub("", name)}
    for long, short in guide.table["abbreviations"].items():
        spellings |= {name.replace(long, short), name.replace(short, long)}
    runs = [(start, end, fold(text[start:end])) for start, end in _runs(text)]
    parts = {fold(name[start:end]) for start, end in _runs(name) if end - start > 2}
    acting = (key for start, end, key in runs if key in parts and _acts_as_name(text, start, end, guide))
    own = {*map(fold, spellings), *acting}
    marked, position, doubtful = "", 0, []
    for start, end, key in runs:
        forms = {key, key.removesuffix("s")}
        if start < position:
            continue
        if forms & own or (key not in known and _is_slip(text[start:end], name)):
            start, end = _with_its_marks(name, text, start, end)
            plural = "s" if forms & own and key not in own else ""
            ending = f"{text[end - 1]}s" if text[end - 1] in "'’" else plural
            marked += f"{text[position:start]}\ue000{text[start:end]}\ue001{ending}\ue002"
            position = end
        elif forms & known or forms & parts:
            doubtful += [] if forms & known else [text[start:end]]
            marked, position = marked + text[position:end], end
    return marked + text[position:], list(dict.fromkeys(doubtful))


def _runs(text: str) -> Iterator[tuple[int, int]]:
    """Where a name may start and end: from each capital, within its line, the longest first."""
    found = list(_WORD.finditer(text))
    for index, first in enumerate(found):
        for last in reversed(found[index : index + _MOST_WORDS]) if first[0][0].isupper() else ():
            if "\n" not in text[first.start() : last.end()]:
                yield first.start(), last.end()


def _with_its_marks(name: str, text: str, start: int, end: int) -> tuple[int, int]:
    """A name takes in a nickname's quote, a closing mark of its own, a trademark, and the ' of Moss'."""
    end += name.endswith(("!", ".", ")")) and text.startswith(name[-1], end)
    return start - text[start:end].count('"') % 2, end + len(_TAIL.findall(text, end)[0])


def _is_slip(written: str, name: str) -> bool:
    if written[0] != name[:1] or len(written.split()) != len(name.split()):
        return False
    typed, key = fold(written), fold(name)
    lengthened = typed[:-1] == key and len(key) >= EXTRA_LETTER_LETTERS
    most = (len(key) >= ONE_SLIP_LETTERS) + (len(key) >= TWO_SLIP_LETTERS)
    return lengthened or OSA.distance(typed, key) <= most


def _acts_as_name(text: str, start: int, end: int, guide: Guide) -> bool:
    """As in `When Orla attacks` or `give Orla +1A`, but not `When a Wyvern attacks`."""
    before = re.findall(r"(\w*) *\Z", text[:start].lower())[0]
    after = re.findall(r"[\w']*", text[end + 1 :])[0]
    is_subject = before in ("", "while", "when", "whenever", "if") and after in guide.lists["subject"]
    return is_subject or before in guide.lists["object"]
