"""Follows the tutorial: makes each edit, runs each command, and looks for what it promises."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from host_sim import paths
from host_sim.gamekit import registry, tours
from tests import runtimes
from tests.real.pty_board import Flash, PtyBoard
from tests.support import press, shows
from tools import tutorial

FOLDER = Path(tutorial.GAME)
ON_SCREEN = {1: "36 left to draw", 3: "36 left to draw", 4: "Total: 0 of 20", 6: "Total: 0 of 30"}


@pytest.fixture
def follow(tefuda, boot, tmp_path, monkeypatch):
    """Returns a function that follows the tutorial, running only the commands that it is given."""
    monkeypatch.chdir(tmp_path)

    def run(words):
        if words[0] == "python":
            place = {**os.environ, "PYTHONPATH": str(paths.PACKAGE.parent)}
            return subprocess.check_output([sys.executable, *words[1:]], env=place, text=True)
        arguments = ["run", *words[2:], "--json"] if words[1] == "play" else words[1:]
        status, output, errors = tefuda(*arguments)
        assert (status, errors) == (0, ""), words
        return output

    def follow(commands, port=None):
        printed = {}
        for number, step in tutorial.steps().items():
            step.edit(FOLDER)
            for words in step.commands():
                name = words[1] if words[0] == "tefuda" else words[0]
                if name in commands:
                    printed[name] = run([*words, "--port", port] if name == "flash" else words)
                    assert step.blocks("text") in ([], [printed[name]])
            if number in ON_SCREEN:
                options = {"target": 30} if number == 6 else {}
                with registry.including([FOLDER]):
                    assert shows(boot(tutorial.GAME, **options), ON_SCREEN[number])
        assert printed.keys() == set(commands)
        return printed

    return follow


def test_its_steps_make_a_game_that_plays_to_a_result(follow, boot):
    printed = follow(["new", "play", "arena", "python", "package"])
    assert printed["package"].startswith("twenty.tefuda: ")
    assert json.loads(printed["play"])["errors"] == 0
    with registry.including([FOLDER]):
        console = boot(tutorial.GAME, opponent="sharp")
        press(console, tours.playing(console))
        assert shows(console, "A:Play again") and not console.system.errors
        assert sum(console.table.match.points) > 0


@pytest.mark.slow
def test_its_game_passes_the_check_and_goes_on_a_board_and_a_site(follow, tmp_path):
    runtimes.webassembly()
    flash = Flash(tmp_path / "flash", {})
    with PtyBoard(flash) as board:
        printed = follow(["new", "check", "flash", "web"], board.port)
    assert printed["check"].endswith("twenty is fit for a Pico\n")
    assert "tefuda-games/twenty.tefuda" in flash.files()
    assert "tefuda-games/twenty.tefuda" in next(tmp_path.glob("site/*/firmware.json")).read_text()
