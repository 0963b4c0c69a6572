"""Who may import whom, and who may name a game. Imports for the type checker count too."""

import ast
import re
from functools import cache
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name

import pytest

from host_sim import paths
from host_sim.build.layout import Layout
from host_sim.build.source import Source

PACKAGE = paths.FIRMWARE / "tefuda"
LAYERS = [  # from the top
    {"shell"},
    {"games"},
    {"ui"},
    {"referee", "seats", "opponent"},
    {"match", "pack", "chance", "sets"},
    {"hw"},
    {"board", "wiring", "wiring_lcd", "baked", "target", "frozen_strings", "__init__"},
]
DEPTH = {name: depth for depth, names in enumerate(LAYERS) for name in names}
GAMES = [game.replace("-", "_") for game in Layout().games]
FOR_THE_HOST = set(PACKAGE.glob("games/*/host/*.py"))


def imports(text, package):
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def wrong_imports(file, text):
    own = file.removesuffix(".py").split("/")
    for name in imports(text, ".".join(["tefuda", *own[:-1]])):
        top, *parts = name.split(".")
        if top != "tefuda":
            allowed = top != "host_sim" and (top != "machine" or own[0] == "hw")
        elif parts[0] == "games" and parts[1] in GAMES:
            allowed = parts[:2] == own[:2] and "host" not in parts[2:3]
        elif own[-1] == "rules":
            allowed = parts[0] in ("pack", "chance", "match", "sets")
        else:
            allowed = DEPTH[parts[0]] >= DEPTH[own[0]]
        if not allowed:
            yield f"{file} imports {name}"


def test_imports_point_down():
    wrong = [
        complaint
        for path in sorted(set(PACKAGE.rglob("*.py")) - FOR_THE_HOST)
        for complaint in wrong_imports(path.relative_to(PACKAGE).as_posix(), path.read_bytes())
    ]
    assert wrong == []


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("ui/table.py", "if TYPE_CHECKING:\n  from tefuda.shell.console import Console"),
        ("match.py", "def f():\n  import tefuda.ui.canvas"),
        ("hw/spi.py", "from .. import pack"),
        ("ui/canvas.py", "from machine import Pin"),
        ("games/uno/screen.py", "from ..poker import hands"),
        ("games/uno/screen.py", "from .host import tour"),
        ("games/uno/rules.py", "from tefuda.ui import canvas"),
        ("shell/console.py", "from tefuda.games import uno"),
    ],
)
def test_a_wrong_import_is_noticed(file, text):
    assert len(list(wrong_imports(file, text))) == 1


def module_graph(files):
    """For each of the firmware's modules, the others that it imports."""
    modules = {
        ".".join(["tefuda", *file.rpartition(".")[0].split("/")]).removesuffix(".__init__"): file
        for file in files
    }
    graph = {}
    for module, file in modules.items():
        names = imports(files[file], ".".join(["tefuda", *file.split("/")[:-1]]))
        graph[module] = {name if name in modules else name.rpartition(".")[0] for name in names}
    return graph


FIRMWARE_FILES = {
    path.relative_to(PACKAGE).as_posix(): path.read_bytes()
    for path in {*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.pyi")} - FOR_THE_HOST
}


def test_no_modules_import_each_other_in_a_cycle():
    TopologicalSorter(module_graph(FIRMWARE_FILES)).prepare()


@pytest.mark.parametrize(
    ("file", "text"),
    [
        (
            "shell/services/standby.py",
            "if TYPE_CHECKING:\n  from tefuda.shell.console import Console",
        ),
        ("shell/menus/pause.py", "def f():\n  from tefuda.shell import navigator"),
        ("shell/navigation.pyi", "from tefuda.shell.menus.start import StartMenu"),
        ("ui/turns.py", "from .table import Table"),
    ],
)
def test_a_cycle_inside_a_layer_is_noticed(file, text):
    with pytest.raises(CycleError):
        TopologicalSorter(module_graph({**FIRMWARE_FILES, file: text})).prepare()


def test_only_boot_imports_the_console():
    graph = module_graph(FIRMWARE_FILES)
    users = [module for module in graph if "tefuda.shell.console" in graph[module]]
    assert users == ["tefuda.shell.start.boot"]


def test_importing_a_module_of_the_shell_opens_no_file_but_the_wiring(boot):
    loader = boot(wait=False).loader
    loader.load("tefuda.board")
    loader.builtins["open"] = lambda *arguments: pytest.fail(f"open{arguments}")
    for module in loader.source.modules("tefuda.shell"):
        loader.load(module.removesuffix(".__init__"))
    assert "tefuda.shell.play.game_code" in loader.modules


@cache
def spellings(path):
    """Its names and strings. Comments and docstrings may give a game as an example."""
    tree = ast.parse(path.read_bytes())
    prose = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    fields = (field for node in set(ast.walk(tree)) - prose for field in ast.iter_fields(node))
    return {value for _, value in fields if isinstance(value, str)}


@pytest.mark.parametrize("game", GAMES)
def test_nothing_outside_a_games_folder_names_it(game):
    name = re.compile(rf"(?<![a-z]){game.replace('_', '[-_ ]?')}(?![a-z])", re.IGNORECASE)
    tools = paths.PACKAGE.parent / "tools"
    files = {path for top in (paths.FIRMWARE, paths.PACKAGE, tools) for path in top.rglob("*.py")}
    files -= {*(PACKAGE / "games" / game).rglob("*.py"), PACKAGE / "games/__init__.py"}
    files.remove(tools / "pictures.py")  # the manual's scenes
    # These two know what earlier releases had in them.
    files -= {paths.PACKAGE / "build/ownership.py", paths.PACKAGE / "flashing/on_pico/survey.py"}
    assert [path for path in files if any(map(name.search, spellings(path)))] == []


def test_a_games_files_for_the_host_stay_off_the_board():
    assert FOR_THE_HOST
    assert [name for name in Source(Layout()).modules() if ".host" in name] == []
