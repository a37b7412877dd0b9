"""Writes the generated parts of docs/reference.md: commands, methods, columns and limits.

Run `python -m scripts.reference`. Each part stands between `<!-- NAME -->` and `<!-- end -->`.
"""

import inspect
import re
from collections.abc import Iterator
from pathlib import Path

import click

from judge import limits
from judge.api import KnowledgeBase
from judge.cli import cli
from judge.store.schema import DERIVED

PAGE = Path(__file__).parent.parent / "docs" / "reference.md"
# The page describes these once.
_COMMON = ("--json", "--game", "--db")


def commands(group: click.Group = cli, path: str = "judge") -> Iterator[str]:
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        assert command
        usage = [piece for each in command.params for piece in each.get_usage_pieces(context)]
        yield f"**`{' '.join([path, name, *usage])}`** {command.get_short_help_str(200)}\n"
        options = (each for each in command.params if isinstance(each, click.Option) and not each.hidden)
        if lines := [_option(each) for each in options if each.opts[0] not in _COMMON]:
            yield "\n".join(lines) + "\n"
        if isinstance(command, click.Group):
            yield from commands(command, f"{path} {name}")


def _option(option: click.Option) -> str:
    choices = "|".join(getattr(option.type, "choices", ()))
    value = "" if option.is_flag else f" {option.metavar or choices or 'VALUE'}"
    return f"- `{', '.join(sorted(option.opts, key=len))}{value}` {option.help}"


def methods() -> Iterator[str]:
    for name, method in vars(KnowledgeBase).items():
        if not name.startswith("_"):
            taken = [*inspect.signature(method).parameters.values()][1:]
            plain = inspect.Signature([each.replace(annotation=each.empty) for each in taken])
            signature = re.sub(r"<function .*? at 0x\w+>", "…", str(plain))
            summary = " ".join(inspect.cleandoc(method.__doc__ or "").split("\n\n")[0].split())
            yield f"- `{name}{signature}` {summary}".rstrip()


def columns() -> Iterator[str]:
    yield "| Table | Columns |\n|---|---|"
    yield from (f"| `{name}` | {', '.join(own)} |" for name, own in DERIVED.items())


def bounds() -> Iterator[str]:
    """Each limit is described by the comment on its line."""
    yield "| Limit | Most | Name |\n|---|---|---|"
    for name, what in re.findall(r"^(\w+) = .*?# (.*)$", inspect.getsource(limits), re.M):
        yield f"| {what} | {getattr(limits, name):,} | `{name}` |"


def page() -> str:
    parts = {"commands": commands, "methods": methods, "columns": columns, "limits": bounds}
    return re.sub(
        r"<!-- (\w+) -->\n.*?<!-- end -->",
        lambda part: f"<!-- {part[1]} -->\n" + "\n".join(parts[part[1]]()).strip() + "\n<!-- end -->",
        PAGE.read_text(encoding="utf-8"),
        flags=re.S,
    )


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
