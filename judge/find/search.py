"""Ranked full-text search. What is typed is only ever words, never query syntax."""

import re
from itertools import compress, islice
from typing import NamedTuple

from judge.find.lookup import look_up
from judge.model import Entry, Json, Kind, Wording, id_kind
from judge.store.database import MATCH_END, MATCH_START, OWN, SNIPPET_WORDS, Database, NameMatch
from judge.text.names import fold
from judge.text.searching import needs_folding, searchable

_MOST_WORDS = 40
_PHRASE = re.compile('"([^"]*)"')
_STRAIGHT_QUOTES = str.maketrans("“”’‘", "\"\"''")


class Hit(NamedTuple):
    """An entry with the passage that matched, as pieces of text, each with whether it is a match."""

    entry: Entry
    wording: Wording
    pieces: tuple[tuple[str, bool], ...]

    @property
    def warning(self) -> str | None:
        dropped = self.entry.dropped and f"Dropped: this is not in {self.entry.dropped.citation}."
        return self.entry.outdated or self.wording.superseded or dropped or self.wording.caution

    @property
    def snippet(self) -> str:
        return "".join(text for text, _ in self.pieces)


class SearchResult(NamedTuple):
    status: str
    hits: tuple[Hit, ...] = ()
    suggestions: tuple[str, ...] = ()

    @property
    def results(self) -> tuple[Entry, ...]:
        return tuple(hit.entry for hit in self.hits)

    def as_json(self) -> Json:
        results = [
            hit.entry.as_json() | {"snippet": hit.snippet, "warning": hit.warning} for hit in self.hits
        ]
        return {"status": self.status, "results": results, "suggestions": list(self.suggestions)}


def search(database: Database, text: str, game: str, limit: int) -> SearchResult:
    """Entries that have all the words, or failing that any of them. Cards fill what room the rules leave."""
    terms = _terms(text)
    with database.snapshot():
        for query in dict.fromkeys([" AND ".join(terms), " OR ".join(terms)]) if terms else ():
            matches = database.matches(game, query, cards=False, limit=limit)
            if len(matches) < limit:
                matches += database.matches(game, query, cards=True, limit=limit - len(matches))
            if matches:
                return SearchResult("found", _hits(database, game, text, matches))
        nearest = look_up(database, text, game)
    if nearest.status == "found" and not nearest.guess:
        hits = (Hit(entry, entry.wordings[0], ((entry.text, False),)) for entry in nearest.results[:limit])
        return SearchResult("found", tuple(hits))
    names = nearest.suggestions or tuple(dict.fromkeys(entry.name for entry in nearest.results))
    return SearchResult("not-found", suggestions=names)


def _hits(database: Database, game: str, text: str, matches: list[NameMatch]) -> tuple[Hit, ...]:
    """The entry whose very name was typed goes first."""
    named = [name.entry for name in database.named(game, [fold(text)]) if name.rank == OWN]
    matches = sorted(matches, key=lambda match: (id_kind(match.entry) == Kind.CARD, match.entry not in named))
    entries = database.entries(match.entry for match in matches)
    hits = []
    for entry, match in zip(entries, matches, strict=True):
        wording, snippet = entry.wordings[match.wording], match.snippet
        if needs_folding(wording.text):
            spelled = database.symbols(game).in_text_of(wording.source).spell(wording.text)
            snippet = _folded_snippet(spelled, text) or snippet
        hits.append(Hit(entry, wording, _pieces(snippet)))
    return tuple(sorted(hits, key=lambda hit: _says_nothing_now(hit.entry)))


def _says_nothing_now(entry: Entry) -> bool:
    """Whether it is only a rulebook's heading, or a rule that a later edition dropped."""
    is_heading = bool(entry.children) and entry.name in (entry.text, f"{entry.number} {entry.text}")
    return entry.source.is_document and (is_heading or entry.dropped is not None)


def _folded_snippet(text: str, typed: str) -> str | None:
    """SQLite cannot mark a word that matched only once it was folded. None if there is no such word."""
    wanted = [f" {folded} " for piece in typed.split()[:_MOST_WORDS] if (folded := searchable(piece))]
    pieces = text.split()
    marked = [any(word in f" {folded} " for word in wanted) for folded in map(searchable, pieces)]
    if not any(needs_folding(piece) for piece in compress(pieces, marked)):
        return None
    start = max(0, marked.index(True) - SNIPPET_WORDS // 3)
    end = start + SNIPPET_WORDS
    shown = (f"{MATCH_START}{p}{MATCH_END}" if m else p for p, m in zip(pieces, marked, strict=True))
    return "…" * (start > 0) + " ".join(islice(shown, start, end)) + "…" * (end < len(pieces))


def _terms(text: str) -> list[str]:
    """An FTS5 term for each quoted phrase and each other word. "KO'd" is indexed as two words."""
    text = text.translate(_STRAIGHT_QUOTES)
    typed = [*_PHRASE.findall(text), *_PHRASE.sub(" ", text).split()]
    terms = []
    for piece in typed[:_MOST_WORDS]:
        spellings = {searchable(piece), searchable(piece.replace("'", " "))} - {""}
        if spellings:
            terms.append("(" + " OR ".join(f'"{spelling}"' for spelling in sorted(spellings)) + ")")
    return terms


def _pieces(snippet: str) -> tuple[tuple[str, bool], ...]:
    parts = re.split(f"[{MATCH_START}{MATCH_END}]", snippet)
    return tuple((part, bool(index % 2)) for index, part in enumerate(parts) if part)
