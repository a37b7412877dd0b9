"""The form in which the search index and a query meet, in any script."""

import re
import unicodedata

from judge.text.names import words

# SQLite's own tokenizer and `words` agree on plain Latin letters and on this punctuation.
_KNOWN_TO_SQLITE = str.maketrans("", "", "‘’“”–—…•™®©\xa0")
# Thai, Lao, kana, Chinese characters and Hangul, in which a word is not set off by spaces.
_UNSPACED = "([\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af])"


def needs_folding(text: str) -> bool:
    """Whether the index must hold `searchable(text)` beside the text itself."""
    return "&" in text or not (text.isascii() or text.translate(_KNOWN_TO_SQLITE).isascii())


def searchable(text: str) -> str:
    """The folded words of `text`, with spaces between. In an unspaced script each character is a word."""
    folded = " ".join(words(text))
    if folded.isascii():
        return folded
    return " ".join(re.sub(_UNSPACED, r" \1 ", unicodedata.normalize("NFC", folded)).split())
