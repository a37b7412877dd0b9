"""The words of a question or a rule, reduced so that they match: stems, less stop words, plus slang.

The stemmer is a short table and not SQLite's Porter, so that the site's script can apply it too.
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from judge.text.names import words

STOP_WORDS = frozenset(
    """a about actually allowed already am an and any anyone anything anyway are as at basically be been
    being bit but by can could did do does doing ever exactly explain for from get gets go going got had
    happen happens has have having he hello her here hes hey hi him his hm how i id if im in into is it
    its ive just kind know like lol may maybe me mean means much my of oh ok okay on one or our please
    pretty question really s say says she should so some something sorry still stuff such sure tell than
    thanks that thats the their them then there theres these they this those to u ur us vs was wat we well
    were what whats which who whos why will with work works would yes you your""".split()  # noqa: SIM905
)

# Forms that no ending explains, as `stem: forms`.
_FORMS = """die: dice; ko: kod kos koing koed; not: cant cannot doesnt dont didnt isnt wont arent wasnt no
    couldnt wouldnt shouldnt hasnt havent; died: dies dying; steal: stole stolen; forget: forgot
    forgotten; fall: fell; bring: brought; mak: made; win: won; hold: held; buy: bought; run: ran; stay:
    remain remains; spin: spun; draw: drew drawn; pay: paid; spend: spent; deal: dealt; tak: took taken;
    los: lost; send: sent; choos: chose chosen; giv: gave given; com: came; keep: kept; leav: left; use:
    using; opponent: opposing; 2: two; 3: three; 4: four; 5: five"""
IRREGULAR = {form: root for root, *forms in map(words, _FORMS.split(";")) for form in forms}

# Of each group, the first ending that leaves three letters is replaced.
ENDINGS = (
    (("ies", "y"), ("sses", "ss"), ("ss", "ss"), ("us", "us"), ("s", "")),
    (("ied", "y"), ("eed", "eed"), ("ing", ""), ("ed", ""), ("ation", "at"), ("ously", "ous")),
    (("e", ""), *((letter * 2, letter) for letter in "bdgmnprt")),
)


_UNITS = words("one two three four five six seven eight nine")
_TEENS = words("eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
_TENS = words("twenty thirty forty fifty sixty seventy eighty ninety")
_FIGURES = (*range(1, 10), *range(11, 20), *range(20, 100, 10))
NUMBERS = dict(zip(_UNITS + _TEENS + _TENS, _FIGURES, strict=True))
# Smaller numbers are mostly quantities, and stay words.
NUMBER = rf"\b(?:{'|'.join(_TEENS)}|(?:{'|'.join(_TENS)})(?:[ -](?:{'|'.join(_UNITS)}))?)\b"
_PLUS, _MINUS = re.compile(r"\+(?=\d)"), re.compile(r"[-−](?<!\w.)(?=\d)")


def with_figures(text: str) -> str:
    """`text` with its larger numbers in figures, and what folding would spoil put otherwise.

    Signs become words, and "die's" is kept from reading as "dies".
    """
    text = _MINUS.sub("minus ", _PLUS.sub(" plus ", text.replace("die's", "die").replace("die’s", "die")))
    return re.sub(f"(?ai){NUMBER}", lambda found: str(sum(NUMBERS[word] for word in words(found[0]))), text)


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    if word in IRREGULAR:
        return IRREGULAR[word]
    for group in ENDINGS:
        for ending, replacement in group:
            if word.endswith(ending) and len(word) - len(ending) + len(replacement) >= 3:
                word = word.removesuffix(ending) + replacement
                break
    return word


def root_keys(key: str) -> list[str]:
    """The names that a folded word may be another form of, as "regenerating" is of "regenerate"."""
    root = stem(key)
    return [root, f"{root}e"] if root != key.removesuffix("e") else []


def stems(text: str) -> list[str]:
    return [stem(word) for word in words(text) if word not in STOP_WORDS]


class Slang:
    """Players' words with the game's words for them. Questions and rules are both put into the game's."""

    LONGEST = 3

    def __init__(self, table: Mapping[str, str]) -> None:
        """`table` is as `Slang.table_of` gives it."""
        self._table = table
        self._openers = {phrase.partition(" ")[0] for phrase in table}

    @staticmethod
    def table_of(slang: Mapping[str, str]) -> dict[str, str]:
        """A pack's slang in stems, so that one line serves every form of a word."""
        return {" ".join(map(stem, words(key))): " ".join(stems(meaning)) for key, meaning in slang.items()}

    def translate(self, parts: Sequence[str]) -> list[str]:
        """The stems of the words that count. The longest piece of slang wins."""
        stemmed = list(map(stem, parts))
        found: list[str] = []
        done = 0
        for index, own in enumerate(stemmed):
            for end in range(index + self.LONGEST, index, -1) if own in self._openers else ():
                if index >= done and (meaning := self._table.get(" ".join(stemmed[index:end]))) is not None:
                    found += meaning.split()
                    done = end
            if index >= done and parts[index] not in STOP_WORDS:
                found.append(own)
        return found

    def stems(self, text: str) -> list[str]:
        return self.translate(words(with_figures(text)))
