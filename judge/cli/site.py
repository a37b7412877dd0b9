"""`judge render` and `judge serve`."""

import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from judge.cli.options import (
    database_option,
    encoding_option,
    open_rules,
    player_column_option,
    public_option,
)
from judge.cli.terminal import say

_SITE_OPTIONS = (
    public_option,
    click.option(
        "--own", is_flag=True, help="With --public: your house rulings, formats and house packs too."
    ),
    click.option(
        "--event",
        metavar="FILE",
        type=click.Path(exists=True, path_type=Path),
        help="A sign-up sheet, chat log or folder. The team box then offers its players by name.",
    ),
    player_column_option,
    click.option("--event-name", metavar="NAME", help="Its house rulings lead, and new notes are for it."),
    click.option(
        "--format", metavar="F", help="The event's format: an id, several joined by +, or a TOML file."
    ),
    encoding_option,
    click.option("--game", metavar="GAME", help="Only this game. By default every game."),
    database_option,
)


def site_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_SITE_OPTIONS):
        command = option(command)
    return command


@click.command("render")
@click.argument("folder", metavar="[DIR]", required=False, type=click.Path(path_type=Path))
@click.option(
    "--single-file",
    "file",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="Write the site as one HTML file, to send to a phone.",
)
@click.option(
    "--private", is_flag=True, help="Allow imported text and house rulings in a folder with .git or CNAME."
)
@click.option("--force", is_flag=True, help="Replace a file that judge did not write, or that you changed.")
@site_options
def render_command(folder: Path | None, file: Path | None, **options: Any) -> None:
    """Write the rules site to a folder, or to one file.

    DIR must be new, empty or an earlier render.

    \b
    Example:
      judge render site
    """
    if not (folder or file):
        raise click.UsageError("Give a folder, as in `judge render site`, or --single-file FILE.")
    if folder and file and file.resolve().is_relative_to(folder.resolve()):
        raise click.UsageError("The folder is replaced whole at each render. Put --single-file outside it.")
    rules = open_rules()
    remarks: list[str] = []
    if folder:
        pages = rules.render(folder, report=remarks.append, **options)
        say(f"Wrote {pages:,} pages. Open {folder / 'index.html'}")
    if file:
        rules.render_single_file(file, report=remarks.append, **options)
        say(f"Wrote the whole site as {file}")
    for remark in dict.fromkeys(remarks):
        say(remark)


@click.command("serve")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port."
)
@click.option("--lan", is_flag=True, help="Open the site to this network, and print a QR code for it.")
@site_options
def serve_command(port: int, lan: bool, **options: Any) -> None:
    """Render the site and serve it until Ctrl-C.

    \b
    Example:
      judge serve --port 8000
    """
    from judge.publish.site.serving import LOOPBACK, lan_address

    remarks: list[str] = []
    serving = open_rules().serve(port, lan, report=remarks.append, **options)
    # Being told to stop, or losing the terminal, is then like Ctrl-C, which clears the render away.
    for stop in (getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)):
        # Under `nohup` the hang-up is ignored, and stays so.
        if signal.getsignal(stop) != signal.SIG_IGN:
            signal.signal(stop, signal.default_int_handler)
    with serving as server, suppress(KeyboardInterrupt):
        click.echo(f"Serving at http://{LOOPBACK}:{server.port}/ until Ctrl-C.")
        for remark in remarks:
            say(remark)
        if lan:
            _invite(lan_address(), server.port)
        server.serve_forever()


def _invite(host: str | None, port: int) -> None:
    import segno

    if host is None:
        click.echo(f"This computer is on no network. Once it is, phones can open its address at port {port}.")
        return
    address = f"http://{host}:{port}/"
    click.echo(f"Anyone on this network can open {address}")
    segno.make_qr(address).terminal(sys.stdout, compact="utf" in (sys.stdout.encoding or "").lower())
    click.echo("Phones need this network to read it. `judge render --single-file` makes a copy to keep.")
