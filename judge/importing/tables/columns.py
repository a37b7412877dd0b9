"""What published tables call their columns, and what a table's columns say that it is."""

from collections.abc import Sequence
from pathlib import PureWindowsPath

from judge.card import ERRATA
from judge.packs.cards.table import CARD_TEXTS, USUAL
from judge.text.names import singular, words
from judge.text.tables import column_for

# Like ERRATA, these hold what was said of a card, perhaps as a list of objects.
RULINGS = ("rulings", "clarifications", "faqs", "faq")
# These hold a card's whole text by their very name.
WHOLE_TEXTS = ("current_text", "full_text", "oracle_text")
_CORRECTED = ("new_text", "corrected_text", "updated_text", "revised_text", "should_read", "now_reads")
NEW_TEXTS = (*ERRATA, *_CORRECTED)
_ANSWERS = ("answer", "ruling", "text_ruling", "ruling_text", "clarification", *RULINGS)
_CODE = ("code", "card_code", "card_id", "card_number", "card_no", "oracle_id", "codes")
_DATE = ("date", "published_at", "date_update", "updated", "updated_at", "errata_date", "effective_date")

# For each kind of table, the usual names of each of our columns, the likeliest first.
COLUMNS: dict[str, dict[str, tuple[str, ...]]] = {
    "cards": USUAL,
    "keywords": {
        "name": ("name", "keyword", "term", "title"),
        "parameter": ("parameter",),
        "text": ("text", "definition", "rules_text", "description", "reminder_text", "effect", "meaning"),
    },
    "errata": {
        "card": ("card", "cards", "card_name", "name", "card_title", "title"),
        "subtitle": USUAL["subtitle"],
        "code": _CODE,
        # Beside a column of new words, `text` and `current_text` are the card's own.
        "text": (*NEW_TEXTS, "new", "after", "correction", *WHOLE_TEXTS, "change", "text", "description"),
        "old": ("old", "old_text", "original_text", "printed_text", "previous_text", "before", "original"),
        "whole": ("whole",),
        "date": _DATE,
    },
    "rulings": {
        "card": ("card", "cards", "card_name", "card_title", "name"),
        "code": _CODE,
        "name": ("name", "title"),
        "question": ("question", "q"),
        "text": (*_ANSWERS, "text", "a", "comment"),
        "date": _DATE,
    },
    "rules": {
        "number": ("number", "rule_number", "rule"),
        "name": ("name", "title", "heading"),
        "text": ("text", "rule_text", "body", "content", "description"),
    },
}
ALL_NAMES = {name for kind in COLUMNS.values() for usual in kind.values() for name in usual}
_KIND_OF_WORD = {"erratum": "errata", "faq": "rulings", "glossary": "keywords"}
_KIND_OF_WORD |= {singular(kind): kind for kind in COLUMNS}


def missing(kind: str, columns: Sequence[str]) -> list[str]:
    """Those of our names for which a table of `kind` needs a column, and has none."""
    needed = ["name", "text"] if kind in ("cards", "keywords") else ["text"]
    if kind == "errata" and not column_for(_CODE, columns):
        needed = ["card", "text"]
    return [ours for ours in needed if not column_for(COLUMNS[kind][ours], columns)]


def kind_by_columns(columns: Sequence[str]) -> str | None:
    """The kind of table that alone has such columns."""

    def has(*usual: str) -> bool:
        return column_for(usual, columns) is not None

    is_named = has("name", "card_name", "title", "card_title")
    is_ruled = has(*_ANSWERS) or (has("oracle_id") and has("comment"))
    if has("question") or (is_ruled and not (is_named and has(*CARD_TEXTS))):
        return "rulings"
    if has("keyword") and not is_named:
        return "keywords"
    if is_named and (has(*CARD_TEXTS) or (has("description") and has(*USUAL["set"], "cost"))):
        return "cards"
    return "errata" if has(*NEW_TEXTS) or (has("before") and has("after")) else None


def kind_by_name(name: str) -> str | None:
    """The kind that the last such word of a file's or sheet's name stands for: `card-errata.csv`."""
    kinds = (_KIND_OF_WORD.get(singular(word)) for word in reversed(words(PureWindowsPath(name).name)))
    return next(filter(None, kinds), None)
