"""`tefuda new`. The tutorial, which starts from its game, is in tests/real/test_tutorial.py."""

import os
import subprocess
import sys

import pytest

from host_sim import paths
from host_sim.gamekit import registry, tours
from tests.support import press, shows


@pytest.fixture
def follow(tefuda, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert tefuda("new", "Follow-Me")[0] == 0
    return tmp_path / "follow_me"


def test_a_new_game_plays_to_its_result(boot, follow):
    with registry.including([follow]):
        console = boot("follow-me", opponent="sharp")
        assert shows(console, "36 left to draw")
        press(console, tours.playing(console))
        assert shows(console, "A:Play again") and not console.system.errors


def test_its_own_test_passes(follow):
    place = {**os.environ, "PYTHONPATH": str(paths.PACKAGE.parent)}
    subprocess.run([sys.executable, follow / "test_game.py"], env=place, check=True)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("follow_me", "exists"),
        ("uno", "built-in"),
        ("klondike", "built-in"),
        ("../x", "cannot be named"),
        ("class", "reserved"),
    ],
)
def test_a_bad_name_is_refused(refused, follow, name, cause):
    assert cause in refused("new", name)
