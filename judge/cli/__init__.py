"""The `judge` command. A subcommand's module is loaded only when it is run."""

_INTERRUPTED = 130

# Loading is most of a look-up's time, so this is where Ctrl-C usually lands.
try:
    import gc

    # Loading makes next to no garbage, and looking for it would add a twentieth to a look-up.
    gc.disable()

    import importlib
    import sys
    from collections.abc import Iterator
    from contextlib import contextmanager
    from typing import IO, TYPE_CHECKING, Any

    import click

    from judge import __version__, games
    from judge.cli.options import UNNAMED_COMMAND, complete_name, database_option
    from judge.cli.terminal import prepared_streams
    from judge.errors import JudgeError
    from judge.text.plain import printable

    gc.freeze()
    gc.enable()
except KeyboardInterrupt:
    raise SystemExit(_INTERRUPTED) from None

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

# Each command's module, in the order of the help. Its function there is `<name>_command`.
COMMANDS = {
    "show": "judge.cli.show",
    "ask": "judge.cli.ask",
    "errata": "judge.cli.errata",
    "search": "judge.cli.show",
    "cards": "judge.cli.cards",
    "list": "judge.cli.show",
    **games.COMMANDS,
    "formats": "judge.cli.formats",
    "quiz": "judge.cli.quiz",
    "games": "judge.cli.games",
    "update": "judge.cli.games",
    "import": "judge.cli.importing",
    "undo": "judge.cli.undo",
    "redo": "judge.cli.undo",
    "sources": "judge.cli.sources",
    "history": "judge.cli.history",
    "changes": "judge.cli.history",
    "ruling": "judge.cli.ruling",
    "export": "judge.cli.packs",
    "check": "judge.cli.packs",
    "render": "judge.cli.site",
    "serve": "judge.cli.site",
    "print": "judge.cli.printing",
    "model": "judge.cli.ask",
    "study": "judge.cli.assistant",
    "mcp": "judge.cli.assistant",
}


class _Refusal(click.ClickException):
    exit_code = 2

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))

    def show(self, file: IO[Any] | None = None) -> None:
        super().show(file or sys.stderr)


@contextmanager
def _without_traceback(ctx: click.Context) -> Iterator[None]:
    try:
        yield
    except JudgeError as error:
        raise _Refusal(str(error)) from error
    except KeyboardInterrupt:
        click.echo("Interrupted.", err=True)
        ctx.exit(_INTERRUPTED)
    except BrokenPipeError:
        # click ends quietly on this.
        raise
    except OSError as error:
        place = f" ({error.filename})" if error.filename else ""
        raise _Refusal(f"{error.strerror or error}{place}. Check the path and the disk.") from error
    except MemoryError:
        raise _Refusal("There is not enough memory. Close other programs, or give less input.") from None


def _leading_options(args: list[str]) -> tuple[list[str], list[str]]:
    """The common options that stand before a command, and what follows them."""
    count = 0
    while count < len(args) and args[count].partition("=")[0] in ("--json", "--game", "--db"):
        count += 2 if args[count] in ("--game", "--db") else 1
    return args[:count], args[count:]


class _Commands(click.Group):
    """A group in which anything that is not a command is a name to show."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = importlib.import_module(COMMANDS[cmd_name])
        command: click.Command = getattr(module, f"{cmd_name}_command")
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        options, words = _leading_options(args)
        match words:
            case ["help"] | ["version"]:
                self.parse_args(ctx, [f"--{words[0]}"])
            case ["help", name] if name in COMMANDS:
                return super().resolve_command(ctx, [name, "--help"])
            case [name, *_] if name in COMMANDS:
                end = words.index("--") if "--" in words else len(words)
                return super().resolve_command(ctx, [*words[:end], *options, *words[end:]])
        ctx.meta[UNNAMED_COMMAND] = tuple(COMMANDS)
        return super().resolve_command(ctx, ["show", *args])

    def shell_complete(self, ctx: click.Context, incomplete: str) -> "list[CompletionItem]":
        from click.shell_completion import CompletionItem

        names = complete_name(ctx, None, incomplete) if incomplete[:1].isalnum() else []
        return [*super().shell_complete(ctx, incomplete), *map(CompletionItem, names)]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # --help is answered here, and loads every command.
        with _without_traceback(ctx):
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _without_traceback(ctx):
            return super().invoke(ctx)


@click.group(
    "judge",
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "ignore_unknown_options": True},
)
@click.version_option(__version__, prog_name="judge")
@database_option
def cli() -> None:
    """Rules, errata and rulings for tabletop games, offline and with their sources.

    A name alone shows that entry.

    \b
    Example:
      judge overcrush
    """


def main() -> None:
    # Few of a command's objects form cycles, and Python would look for them after every 700.
    gc.set_threshold(20_000)
    with prepared_streams():
        try:
            # On Windows click would expand `*/**`, which is a card's burst symbols, as a pattern of files.
            cli(prog_name="judge", windows_expand_args=False)
        except OSError:
            # Even the error's message could not be written.
            raise SystemExit(_Refusal.exit_code) from None
        finally:
            # Collecting garbage on the way out would add a tenth to a look-up.
            gc.freeze()
