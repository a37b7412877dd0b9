"""The site's page that rolls for an effect."""

from judge.model import Kind
from judge.publish.site.additions import Additions, GamePages, Page, SiteGame
from judge.publish.templates import game_file


def _roller(game: SiteGame) -> Additions:
    """A die can roll the effects only if they are numbered from 1 with no gap."""
    articles = game.reference.articles.values()
    effects = {each.name: each for each in articles if each.kind == Kind.EFFECT and not each.house}
    numbers = [str(number) for number in range(1, len(effects) + 1)]
    if not effects or set(numbers) != set(effects):
        return Additions()
    values = {"effects": [effects[number] for number in numbers]}
    return Additions((Page(f"{game.id}/roll", "Roll", "shadow_dice/roll", values, script="roll"),))


OFFERED = GamePages(
    (_roller,), {"roll": lambda: game_file("shadow_dice/roller.js")}, ("shadow_dice/roll.css",)
)
