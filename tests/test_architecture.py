"""Imports go one way, SQL stays in the store, and a look-up loads only what it needs."""

import ast
import graphlib
import re
import subprocess
import sys
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

import judge
from judge.games import offered
from judge.publish.search_index import search_script

PACKAGE = Path(judge.__file__).parent
MODULES = sorted(PACKAGE.rglob("*.py"))

# A part imports only from itself and those before it. "top" is the modules beside model.py.
PARTS = [
    "top",
    "text",
    "packs",
    "store",
    "rulings",
    "importing",
    "find",
    "ask",
    "publish",
    "games",
    "api",
    "assistant",
    "cli",
]
# The ways in: `judge.open` and `python -m judge`.
DOORS = {"__init__.py": "api", "__main__.py": "cli"}
GAME_COMMANDS = re.compile(r"judge\.games\.\w+\.commands\b")
GAME = re.compile(r"judge\.games\.(?:dice_masters|shadow_dice)\b")

SQL = re.compile(
    r"\b(?:SELECT\s|(?:INSERT|REPLACE) INTO|DELETE FROM|UPDATE \w+ SET|(?:CREATE|DROP|ALTER) TABLE|PRAGMA\s)"
)

LOOK_UP_LIBRARIES = {"click"}
LOOK_UP_PARTS = {"top", "text", "store", "find", "games", "api", "cli"}
LOOK_UP_STORE = {
    "judge.store",
    "judge.store.connecting",
    "judge.store.database",
    "judge.store.entries",
    "judge.store.formats",
}
LIST_IMPORTS = """
import atexit, sys
before = set(sys.modules)
atexit.register(lambda: print(*set(sys.modules) - before, file=sys.stderr))
from judge.cli import main
main()
"""


def part_of(module):
    """A game's commands stand with the other commands."""
    name = "cli" if GAME_COMMANDS.match(module) else [*module.split("."), ""][1]
    return name if name in PARTS else "top"


def name_of(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)


@cache
def nodes(path):
    return list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))


def imports(path):
    """Every name that a module imports, inside functions too."""
    for node in nodes(path):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def library_users(*libraries):
    return {
        part_of(name_of(path))
        for path in MODULES
        if any(name.split(".")[0] in libraries for name in imports(path))
    }


def test_every_folder_is_a_known_part():
    assert {path.relative_to(PACKAGE).parts[0] for path in MODULES if path.parent != PACKAGE} <= set(PARTS)


def test_a_part_imports_only_from_those_before_it():
    upward = [
        f"{name_of(path)} imports {name}"
        for path in MODULES
        for name in imports(path)
        if name.split(".")[0] == "judge"
        and PARTS.index(part_of(name)) > PARTS.index(part_of(name_of(path)))
        and DOORS.get(str(path.relative_to(PACKAGE))) != part_of(name)
    ]
    assert upward == []


def test_only_the_list_of_games_imports_a_game():
    naming = {name_of(path) for path in MODULES if any(map(GAME.match, imports(path)))}
    assert {module for module in naming if not GAME.match(module)} == {"judge.games.__init__"}


def test_no_class_name_is_used_twice():
    names = Counter(node.name for path in MODULES for node in nodes(path) if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_no_module_reads_the_private_names_of_another():
    private = [name for path in MODULES for name in imports(path) if re.search(r"^judge\..*\._[^_]", name)]
    assert private == []


def test_no_files_import_each_other_in_a_circle():
    files = {name_of(path).removesuffix(".__init__"): path for path in MODULES}
    needs = {
        module: {name if name in files else name.rpartition(".")[0] for name in imports(path)} & set(files)
        for module, path in files.items()
    }
    # `judge.open` reaches down to the API, which in turn reads `judge.__version__`.
    needs["judge"] -= {"judge.api"}
    assert len(list(graphlib.TopologicalSorter(needs).static_order())) == len(files)


def test_sqlite_is_for_the_store_and_click_for_the_commands():
    assert (library_users("sqlite3", "sqlite_utils"), library_users("click")) == ({"store"}, {"cli"})


def test_the_commands_never_touch_the_database():
    reaching = {
        name_of(path)
        for path in (path for path in MODULES if part_of(name_of(path)) == "cli")
        for node in nodes(path)
        if getattr(node, "attr", None) == "database"
        or getattr(node, "module", None) == "judge.store.database"
    }
    assert reaching == set()


def test_sql_is_only_in_the_store():
    with_sql = {
        name_of(path)
        for path in MODULES
        for node in nodes(path)
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and SQL.search(node.value)
    }
    assert set(map(part_of, with_sql)) == {"store"}, with_sql


@pytest.mark.parametrize(
    "arguments",
    [
        ["overcrush"],
        ["show", "overcrush", "--json"],
        ["search", "used", "pile"],
        ["show", "thing grim ben"],
        ["errata", "thing grim ben"],
    ],
)
def test_what_a_look_up_may_import(arguments, rules):
    result = subprocess.run([sys.executable, "-c", LIST_IMPORTS, *arguments], capture_output=True, text=True)
    assert result.returncode == 0
    loaded = set(result.stderr.split())
    ours = {name for name in loaded if name.split(".")[0] == "judge"}
    assert "pathlib" not in loaded, "it costs a twentieth of a look-up"
    assert {name.split(".")[0] for name in loaded - ours} - sys.stdlib_module_names == LOOK_UP_LIBRARIES
    assert not any(map(GAME.match, ours))
    assert set(map(part_of, ours)) <= LOOK_UP_PARTS
    assert {name for name in ours if part_of(name) == "store"} <= LOOK_UP_STORE


def test_the_parts_of_a_script_declare_no_name_twice():
    """They share one scope, where a second `const` stops the page and a second function hides the first."""
    declaration = re.compile(
        r"^(?:(?:async function|function\*?|class) (\w+)|(?:const|let) ([^=\n]+))", re.MULTILINE
    )
    for make in (search_script, *(make for pages in offered("pages") for make in pages.scripts.values())):
        declared = " ".join(map("".join, declaration.findall(make())))
        names = Counter(re.findall(r"\w+\b(?!:)", declared))
        assert [name for name, count in names.items() if count > 1] == [], make
