"""The site's team box and copying pages."""

from dataclasses import replace
from itertools import chain

from judge.games.dice_masters.copying.site import copying_pages
from judge.games.dice_masters.teams.site import box_script, team_box
from judge.publish.site.additions import Additions, GamePages, SiteGame
from judge.publish.templates import game_file


def _additions(game: SiteGame) -> Additions:
    box, copying = team_box(game), copying_pages(game)
    return replace(
        box,
        pages=(*box.pages, *copying.pages),
        tables=lambda render: chain(box.tables(render), copying.tables(render)),
    )


def _copy_script() -> str:
    return "\n".join(game_file(f"dice_masters/copying/{name}.js") for name in ("copy", "page"))


OFFERED = GamePages(
    _additions,
    {"team": box_script, "copy": _copy_script},
    styles=("dice_masters/team.css", "dice_masters/copy.css"),
)
