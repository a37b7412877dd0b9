"""What a site is to hold, and the places from which what is private in it would reach the open web."""

import os
import shutil
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from judge.errors import InputError
from judge.find.formats import FormatName
from judge.publish.print.book import GamePrintouts
from judge.publish.site.additions import GamePages, SignUp


@dataclass(frozen=True)
class SiteRequest:
    """The site of `game`, or else of every game. The event and its format are for `first_game`."""

    offers: Sequence[GamePages]
    printouts: Sequence[GamePrintouts]
    first_game: str
    game: str | None = None
    public: bool = False
    event: str | os.PathLike[str] | None = None
    format: FormatName | None = None
    encoding: str | None = None
    player_column: str | None = None
    event_name: str | None = None
    own: bool = False
    private: bool = False
    force: bool = False
    report: Callable[[str], None] = lambda remark: None

    def __post_init__(self) -> None:
        if self.public and self.private:
            raise InputError("A site is either --public or --private. Leave one out.")
        if self.own and not self.public:
            raise InputError("--own goes with --public. Any other site has your own rulings already.")
        if self.public and self.event is not None:
            raise InputError("A public site holds no event's players. Leave out --public or --event.")
        if self.public and self.format is not None and not self.own:
            raise InputError("A public site holds the bundled packs alone. Add --own, or leave out --format.")

    @property
    def sign_up(self) -> SignUp | None:
        return None if self.event is None else SignUp(self.event, self.encoding, self.player_column)


def refuse_if_published(place: Path, held: str) -> None:
    """`place` is the folder or the file that would hold `held`."""
    place = place.expanduser().resolve()
    for folder in (place, *place.parents):
        is_pushed = (folder / ".git").exists() and (folder == place or not _is_ignored(place, folder))
        if is_pushed or (folder / "CNAME").exists():
            raise InputError(
                f"{folder} has {'.git' if is_pushed else 'CNAME'}, so what is put there may be published, "
                f"and this site holds {held}. Nothing was written. Add --public to leave all that out, "
                "--public --own to keep your own rulings, or --private if only your judges can read it."
            )


def _is_ignored(place: Path, clone: Path) -> bool:
    name = place.relative_to(clone).as_posix() + "/" * (not place.suffix)
    git = shutil.which("git")
    command = [git or "", "check-ignore", "--quiet", "--", name]
    return bool(git) and subprocess.run(command, cwd=clone, capture_output=True).returncode == 0
