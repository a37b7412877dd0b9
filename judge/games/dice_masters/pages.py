"""The site's team box and copying pages."""

from judge.games.dice_masters.copying.site import copying_pages
from judge.games.dice_masters.teams.site import box_script, team_box
from judge.publish.site.additions import GamePages
from judge.publish.templates import game_file


def _copy_script() -> str:
    return "\n".join(game_file(f"dice_masters/copying/{name}.js") for name in ("copy", "page"))


OFFERED = GamePages(
    (team_box, copying_pages),
    {"team": box_script, "copy": _copy_script},
    styles=("dice_masters/team.css", "dice_masters/copy.css"),
)
