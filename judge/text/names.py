"""The one way to fold a name, so that it matches however it was typed."""

import re
import unicodedata
from functools import lru_cache

# Dropped before decomposing, which would turn ™ into "TM", and so that "Loki's" folds to "lokis".
_DROPPED = str.maketrans("", "", "™®©'’‘`´ʼ\u00ad\u200b\u200c\u200d\u2060\ufeff")
# Letters that Unicode does not decompose, as they are typed on a keyboard without them.
_SPELLED_OUT = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "đ": "d", "ð": "d", "ł": "l", "þ": "th"})
_WORD = re.compile(r"[^\W_]+")
# Nearly all text is ASCII, and a table folds that several times faster than the patterns.
_ASCII_FOLDED = bytes(c if bytes([c]).isalnum() or c == ord("&") else 32 for c in bytes(range(256)).lower())
_CODE = re.compile(r"\(((?=[A-Za-z-]*\d)[A-Za-z0-9-]{3,80})\)$")
# Not compiled here, since most look-ups never need it.
_PARAMETER = (
    r"(?:\s[(\[]?[XYxy]|[(\[]?(?<!\d)\d{1,3})(?:\s?[-–]\s?(?:[XYxy]|\d{1,3}))?[)\]]?$"
    r"|(?<=[\w ])(?:\{[^{}]{1,5}\}){1,9}$"
)


def words(text: str, spelled_out: dict[int, str] = _SPELLED_OUT) -> list[str]:
    """The words of `text` in lower case, without accents, apostrophes or punctuation."""
    if text.isascii():
        return text.encode().translate(_ASCII_FOLDED, b"'`").replace(b"&", b" and ").decode().split()
    lowered = unicodedata.normalize("NFKD", text.translate(_DROPPED)).casefold()
    decomposed = unicodedata.normalize("NFKD", lowered)
    text = "".join(c for c in decomposed if not unicodedata.combining(c)).translate(_DROPPED)
    return _WORD.findall(text.lower().translate(spelled_out).replace("&", " and "))


@lru_cache(maxsize=5_000)
def fold(name: str) -> str:
    """The key under which a name is found: `Call Out`, `call-out` and `callout` share one."""
    return "".join(words(name))


def slugify(name: str) -> str:
    """A name as a part of an id. Stored ids keep letters such as æ."""
    return "-".join(words(name, spelled_out={}))


def singular(word: str) -> str:
    """A folded word without its plural ending."""
    if word == "dice":
        return "die"
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith("ss") else word


def split_card_name(name: str) -> tuple[str, str]:
    """`Thing: Grim Ben` as its name and its subtitle, which may be empty."""
    title, _, subtitle = name.partition(": ")
    return title.strip(), subtitle.strip()


def without_code(reference: str) -> tuple[str, str]:
    """`Thing: Grim Ben (93avx)` as its name and its code, which may be empty."""
    code = _CODE.search(reference)
    return (reference[: code.start()].strip(), code[1].lower()) if code else (reference, "")


def without_qualifier(name: str) -> str:
    """`Slip Bowl (Red)` or `Slip Bowl (K-001)` as the name alone."""
    return (name.rpartition("(")[0].strip() if name.endswith(")") else "") or name


def without_parameter(name: str) -> str:
    """`Range 2`, `Fabricate X-Y` or `Ward {2}` as the keyword alone."""
    return re.sub(_PARAMETER, "", name).strip()


def natural_order(name: str) -> list[tuple[int, str]]:
    """A sort key that puts `9` before `10`, and ignores case and punctuation."""
    return [(len(word), word) if word.isdigit() else (100, word) for word in words(name)]
