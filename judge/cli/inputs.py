"""The text that an argument stands for: itself, a file, or with `-` standard input."""

import os
import re
import sys

import click

from judge import limits
from judge.errors import InputError
from judge.text.decoding import decode

# A link, the cards of one, or a pasted list, rather than the name of a file that is missing.
_TEAM_ITSELF = re.compile(r"cards(?:=|%3D)|^\d+x\d\w+(?:;|%3B|$)|\n", re.I)


def ruling_text(text: str) -> str:
    return _standard_input().removesuffix("\n") if text == "-" else text


def team_input(place: str, encoding: str | None = None) -> str | os.PathLike[str]:
    """What an argument that gives teams stands for: itself, standard input's text, or a path."""
    if place == "-":
        if sys.stdin.isatty():
            end = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
            click.echo(f"Paste the team, then press {end} on a new line.", err=True)
        return _standard_input(encoding)
    if not os.path.exists(place):
        if _TEAM_ITSELF.search(place):
            return place
        if "://" in place or not place:
            raise InputError(
                "That is not a Team Builder link with cards in it. Put the whole link in quotes, since a "
                "shell cuts it at the first &."
            )
    from pathlib import Path

    return Path(place)


def _standard_input(encoding: str | None = None) -> str:
    # One byte more than the limit is enough for `decode` to refuse it.
    return decode(sys.stdin.buffer.read(limits.FILE_BYTES + 1), "Standard input", encoding)
