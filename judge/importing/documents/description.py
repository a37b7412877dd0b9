"""What the user says of a document: its title, whose it is, its date and its address."""

import hashlib
import re
from dataclasses import dataclass

from judge import limits
from judge.errors import InputError
from judge.model import AUTHORITIES, DOCUMENT, Source
from judge.packs.settings import is_date
from judge.text.names import fold, slugify
from judge.text.spelling import did_you_mean

# What a file may be imported as.
CONTENTS = ("cards", "keywords", "errata", "rulings", "rules")

_SLUG_CHARACTERS = 36


@dataclass(frozen=True)
class Description:
    """`kind` is one of `CONTENTS`, and `keywords` the heading or rule number that the keywords are under.

    `named_keywords` are numbered headings that are keywords themselves, though the book does not say so.
    """

    title: str | None = None
    authority: str | None = None
    date: str | None = None
    url: str | None = None
    kind: str | None = None
    keywords: str | None = None
    named_keywords: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        longest = limits.NAME_CHARACTERS
        if self.title is not None and not (fold(self.title) and len(self.title) <= longest):
            raise InputError(f"A title needs a letter or digit, and at most {longest} characters.")
        for what, given, known in (("authority", self.authority, AUTHORITIES), ("kind", self.kind, CONTENTS)):
            if given is not None and given not in known:
                hint = did_you_mean(given, known)
                raise InputError(f'"{given}" is no {what}.{hint} Give one of {", ".join(known)}.')
        if self.date is not None and not is_date(self.date):
            raise InputError(f'"{self.date}" is not a date. Write 2024-03-01, 2024-03 or 2024.')
        if self.url is not None and not re.fullmatch(r"https?://[^\s\x00-\x1f]+", self.url, re.I):
            raise InputError(f'"{self.url}" is not an address. It must start with http:// or https://.')

    def source(self) -> Source | None:
        """The source, once it has a title and an authority. Editions share its id, as they do the title."""
        if not (self.title and self.authority):
            return None
        slug = slugify(self.title)
        if len(slug) > _SLUG_CHARACTERS:
            checksum = hashlib.sha256(slug.encode()).hexdigest()[:4]
            slug = f"{slug[: _SLUG_CHARACTERS - 5].strip('-')}-{checksum}"
        title = " ".join(self.title.split())
        return Source(DOCUMENT + slug, title, self.date, self.url, self.authority)
