"""A game written to the first release's manual, and frozen, added to the built-in games."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from host_sim import paths
from host_sim.gamekit import tours
from host_sim.sim import keys
from host_sim.sim.simulator import Simulator
from tests.real.unix_port import assert_alike, play_on_both
from tests.support import shows, source_at

RELEASED = Path(__file__).parents[1] / "fixtures/high_card"
DOCUMENTED = paths.PACKAGE.parent / "docs/high_card"


def firmware_with(example, folder):
    root = shutil.copytree(paths.FIRMWARE, folder / "firmware")
    shutil.copytree(example, root / "tefuda/games/high_card")
    return root


@pytest.mark.parametrize(
    ("example", "listed"),
    [(RELEASED, True), (RELEASED, False), (DOCUMENTED, False)],
    ids=["released, in GAMES", "released", "documented"],
)
def test_a_fifth_game_plays_on_micropython(tmp_path, example, listed):
    root = firmware_with(example, tmp_path)
    if listed:
        listing = root / "tefuda/games/__init__.py"
        listing.write_text(listing.read_text().replace('"klondike"))', '"klondike", "high-card"))'))

    with Simulator(source_at(root), seed=1) as simulator:

        def key_presses():
            yield from keys.parse("up up A A B down A")
            assert shows(simulator, "Hint: press A")
            yield from keys.parse("right")
            assert shows(simulator, "Tricks: 0 to 0")
            yield from tours.playing(simulator)

        assert_alike(*play_on_both(simulator, tmp_path / "pico", key_presses()))
        assert shows(simulator, "A:Play again")
        assert (
            sum(simulator.table.match.tricks) == 5
            and simulator.table.session.save_game.statistics[0] == 1
        )


def test_a_fifth_game_enters_the_arena_with_no_files_for_the_host(tmp_path):
    firmware_with(RELEASED, tmp_path)
    for folder in (paths.PACKAGE, paths.BOARDS):
        shutil.copytree(folder, tmp_path / folder.name)

    def arena(seats):
        command = [sys.executable, "-m", "host_sim", "arena", "high-card", "--seats", seats]
        place = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(tmp_path)}}
        more = ["--matches", "40", "--json"]
        return subprocess.run(command + more, capture_output=True, text=True, **place)

    wins = json.loads(arena("sharp,classic").stdout)["wins"]
    assert sum(wins) == 40 and min(wins) > 0
    refusal = arena("random,sensible")
    assert refusal.returncode == 2
    assert "no player 'sensible'; use classic, sharp, random" in refusal.stderr
