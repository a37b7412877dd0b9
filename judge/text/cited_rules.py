"""Where a text cites a rule by its number: "See rule 3.1.10", "rules 702.19b and 510.1", "(4.2.1)"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_NUMBER = r"(?:[a-z]{1,3}\.?)?\d\w*+(?:\.\w++)*+"
_LIST = rf"{_NUMBER}(?:(?:\s*[,–-]\s*(?:and |or )?|\s+(?:and|or|to|through)\s+){_NUMBER})*+"
# "See 2" and "1.5" may be quantities, so a number without the word "rule" needs more dots.
_CITATION = re.compile(
    rf"(?:\b(?:rules?|sections?)\s+|§\s*)(?P<named>{_LIST})|\b(?:see(?: also)?|per|cr)\s+(?P<seen>{_LIST})"
    r"|(?<![\w.])(?P<bare>\d+\.\d+(?:(?:\.\w++)++|[a-z]\b))",
    re.IGNORECASE,
)
_ONE_NUMBER = re.compile(rf"\b{_NUMBER}", re.IGNORECASE)


class CitedRule(NamedTuple):
    start: int
    end: int
    key: str


def number_key(number: str) -> str:
    """A rule's number without what is only a matter of print: capitals, and a closing full stop."""
    return number.strip().removesuffix(".").lower()


def cited_rules(text: str) -> Iterator[CitedRule]:
    for citation in _CITATION.finditer(text):
        start, end = citation.span(citation.lastgroup or 0)
        for number in _ONE_NUMBER.finditer(text, start, end):
            # In "rule 2.1, 3 moths", the 3 is no rule.
            is_named = citation["named"] and (number.start() == start or "." not in citation[0])
            if is_named or "." in number[0]:
                yield CitedRule(*number.span(), number_key(number[0]))
