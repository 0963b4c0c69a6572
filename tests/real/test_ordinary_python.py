"""Ordinary Python means the same in the simulator, and built on MicroPython, as it does written."""

import shutil
import subprocess
import sys
import traceback
from pathlib import Path

import pytest

from host_sim import paths
from host_sim.bench.probes import MOUNT
from host_sim.build import tree
from host_sim.build.folder import write_files
from host_sim.build.layout import Layout
from host_sim.build.source import Source
from host_sim.errors import Failure
from host_sim.sim.loader import Loader
from tests import runtimes
from tests.support import source_at

PACKAGE = "tefuda.games.ordinary"


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = shutil.copytree(paths.FIRMWARE, tmp_path_factory.mktemp("ordinary") / "firmware")
    shutil.copytree(Path(__file__).parents[1] / "fixtures/ordinary", root / "tefuda/games/ordinary")
    return root


@pytest.fixture(scope="module")
def on_micropython(root):
    folder = root.with_name("pico")
    write_files(tree.build(source_at(root)), folder)

    def run(module):
        command = [runtimes.micropython(), "-c", f"{MOUNT}import {PACKAGE}.{module}"]
        place = {"cwd": folder, "env": {"MICROPYPATH": str(folder)}}
        result = subprocess.run(command, capture_output=True, text=True, **place)
        return result.stdout + result.stderr

    return run


def simulated(root, module):
    return Loader(Source(Layout(root)), {"micropython": object()}).load(f"{PACKAGE}.{module}")


@pytest.mark.parametrize("module", ["scopes", "imports", "idioms"])
def test_folding_changes_nothing(root, on_micropython, capsys, module):
    const = (
        "import sys, types; sys.modules['micropython'] = types.SimpleNamespace(const=lambda x: x)"
    )
    command = [sys.executable, "-B", "-c", f"{const}; import {PACKAGE}.{module}"]
    as_written = subprocess.check_output(command, cwd=root, text=True)
    simulated(root, module)
    assert as_written.endswith("done\n")
    assert capsys.readouterr().err == as_written == on_micropython(module)


def test_baked_modules_are_reached_by_every_form_of_import(root, on_micropython, capsys):
    simulated(root, "baking")
    assert capsys.readouterr().err == on_micropython("baking") == "26 26 26 26 27 13 local 2\n"


def test_the_simulator_lacks_the_names_that_the_board_lacks(root, on_micropython, capsys):
    simulated(root, "folded_away")
    assert capsys.readouterr().err == on_micropython("folded_away") == "False False True\n"
    assert simulated(root, "values").WIDE == 13


def test_a_typo_is_reported_by_its_own_name_and_line(root, on_micropython):
    lines = (root / "tefuda/games/ordinary/typo.py").read_text().splitlines()
    line = next(number for number, text in enumerate(lines, 1) if "standng" in text)
    with pytest.raises(AttributeError, match="standng") as caught:
        simulated(root, "typo")
    assert traceback.extract_tb(caught.tb)[-1].lineno == line
    assert on_micropython("typo").splitlines()[-2:] == [
        f'  File "tefuda.games.ordinary.typo", line {line}, in leader',
        "AttributeError: 'Match' object has no attribute 'standng'",
    ]


def test_only_an_init_with_code_is_shipped(root):
    inits = [name for name in Source(Layout(root)).modules() if name.endswith("__init__")]
    assert inits == [
        f"{each}.__init__" for each in (PACKAGE, "tefuda.hw.panel", "tefuda.shell.menus")
    ]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("from . import art\nart.DUBLE", "line 2: tefuda.games.ordinary.art has no constant DUBLE"),
        ("from .art import DUBLE", "line 1: tefuda.games.ordinary.art has no constant DUBLE"),
        ("from . import art\nprint(art)", "line 2: .*art runs at build time"),
        ("x = 1\nY = const(x)", r"line 2: const\(x\) is not a constant"),
        ("from ..... import x", "line 1: attempted relative import beyond"),
        ("\ndef", "line 2: invalid syntax"),
    ],
)
def test_what_cannot_be_built_is_named_with_its_line(root, text, complaint):
    path = root / "tefuda/games/ordinary/wrong.py"
    path.write_text(text)
    with pytest.raises(Failure, match=f"ordinary/wrong.py, {complaint}"):
        Source(Layout(root)).text(f"{PACKAGE}.wrong")
    path.unlink()
