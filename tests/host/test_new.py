"""`tefuda new`, and the steps of docs/adding-a-game.md."""

import json
import os
import re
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


def test_the_tutorials_changes_work(tefuda, follow):
    manual = (paths.PACKAGE.parent / "docs/adding-a-game.md").read_text(encoding="utf-8")
    eights, option, dealing = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    rules = (follow / "rules.py").read_text()
    rules = rules.replace("        return card // RANKS", eights + "        return card // RANKS")
    rules = rules.replace("        self.deal_out(5 * self.seats)\n", dealing)
    (follow / "rules.py").write_text(rules.replace("MATCH_OVER, ", "MATCH_OVER, OWN_OPTIONS, "))
    guide = (follow / "guide.py").read_text().replace("chapter, ", "chapter, option, ")
    (follow / "guide.py").write_text(guide + option)
    _, output, _ = tefuda(
        "run", "--games", follow, "--game", "follow-me", "--set", "hand=7", "--json"
    )
    assert bytes.fromhex(json.loads(output)["slots"]).count(0) == 52 - 3 * 7 - 1


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("follow_me", "exists"),
        ("uno", "built-in"),
        ("../x", "cannot be named"),
        ("class", "reserved"),
    ],
)
def test_a_bad_name_is_refused(refused, follow, name, cause):
    assert cause in refused("new", name)
