"""A text as its sentences. An item of a list is one too."""

import re

# A stop ends a sentence, in quotes or brackets too, unless it shortens a title or a small letter follows.
_SENTENCE_END = re.compile(r"""(?:(?<=[.?!])|(?<=[.?!]["”)]))(?<!\b(?:Dr|Mr|Ms)\.)[^\S\n]++(?![a-z])|\n+""")
_ASKED = re.compile(r"Q(?:uestion)?: (.+?)\s+A(?:nswer)?:\s+", re.DOTALL)


def sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(text) if sentence.strip()]


def question_and_answer(text: str) -> tuple[str, str]:
    """A ruling's own question and its answer. Any other text is all answer."""
    asked = _ASKED.match(text)
    return (asked[1], text[asked.end() :]) if asked else ("", text)
