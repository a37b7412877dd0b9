"""How a game's own code adds pages, tables, scripts and styles to the site, which never imports a game."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from judge.model import Json
from judge.publish.pages import Reference
from judge.store.database import Database
from judge.store.formats import Format

# Renders a template for a script to show, given its name and values.
Render = Callable[..., str]


@dataclass(frozen=True)
class Page:
    """One page. `path` and `template` have no `.html`, and the template is given `values`.

    `also` has other names by which the search box finds the page. `script` names a script that only
    such pages load, so that no search waits for it.
    """

    path: str
    title: str
    template: str
    values: Json = field(default_factory=dict)
    parent: "Page | None" = None
    count: int | None = None
    also: tuple[str, ...] = ()
    script: str | None = None


class Anchor(NamedTuple):
    """A page's path without `.html`, and a place on that page."""

    page: str
    anchor: str = ""


class Destination(NamedTuple):
    """A place that the search box finds by its `title`. `what` stands beside that in the results."""

    title: str
    what: str
    page: str
    anchor: str = ""
    also: tuple[str, ...] = ()


@dataclass(frozen=True)
class SignUp:
    """The file, folder or text that has an event's players. Only the game knows how to read it."""

    place: str | os.PathLike[str]
    encoding: str | None = None
    player_column: str | None = None


@dataclass(frozen=True)
class SiteGame:
    """One game of a site that is being rendered. The event's `format`, if any, is first among `formats`."""

    database: Database
    reference: Reference
    formats: tuple[Format, ...]
    format: Format | None = None
    sign_up: SignUp | None = None
    event_name: str | None = None

    @property
    def id(self) -> str:
        return self.reference.game


@dataclass(frozen=True)
class Additions:
    """What a game's code adds for one `SiteGame`.

    `pages` go in the menu. A script loads each of the `tables` by `JudgeSite.table(game, name)`.
    `event_cards` are the ids of the players' cards, for the quiz. `remarks` are told to whoever renders.
    """

    pages: tuple[Page, ...] = ()
    tables: Callable[[Render], Iterable[tuple[str, object]]] = lambda render: ()
    destinations: tuple[Destination, ...] = ()
    event_cards: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()


@dataclass(frozen=True)
class GamePages:
    """A game's offer. Each of `additions` is asked about every game of the site, and goes by its data.

    Templates and `styles` are named by their paths under `templates/games`. `scripts` gives the text of
    each script that a page may name.
    """

    additions: tuple[Callable[[SiteGame], Additions], ...]
    scripts: dict[str, Callable[[], str]]
    styles: tuple[str, ...]
