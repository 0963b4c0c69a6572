"""An outside game that has a built-in game's name takes its place."""

import json
import shutil
from pathlib import Path

import pytest

from host_sim.gamekit import registry
from tests.support import GAMES, press, saved_files

RELEASED = Path(__file__).parents[1] / "fixtures/high_card"


def game_named(name, folder):
    game = shutil.copytree(RELEASED, folder / name)
    for path in game.glob("*.py"):
        path.write_text(path.read_text("utf-8").replace("high_card", name), "utf-8")
    return game


@pytest.mark.parametrize("name", ["klondike", "uno"])
def test_each_keeps_its_own_save(boot, tmp_path, name):
    game, flash = game_named(name, tmp_path), tmp_path / "flash"
    built_in = boot(name, flash=flash)
    press(built_in, "A")
    with registry.including([game]):
        assert registry.current().games == GAMES
        outside = boot(name, flash=flash)
        press(outside, "A")
        assert sum(outside.table.match.tricks) == 1
    saves = saved_files(flash)
    assert boot(flash=flash).table.referee.snapshot() == built_in.table.referee.snapshot()
    with registry.including([game]):
        assert boot(flash=flash).table.referee.snapshot() == outside.table.referee.snapshot()
    assert saved_files(flash) == saves


def test_the_plain_name_stays_with_the_game_that_could_have_it_first(boot, tmp_path):
    with registry.including([game_named("klondike", tmp_path)]):
        assert "klondike.1" in saved_files(boot("klondike").flash.folder)
    assert "uno.1" in saved_files(boot("uno").flash.folder)


def test_a_command_says_so_in_one_line(tefuda, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert tefuda("new", "mine")[0] == 0
    Path("mine").rename("klondike")
    arena = ("arena", "klondike", "--seats", "classic,sharp,sharp", "--matches", 2, "--json")
    status, output, errors = tefuda(*arena, "--games", "klondike")
    assert status == 0 and len(json.loads(output)["wins"]) == 3
    assert errors.count("\n") == 1 and "takes the place of the built-in game klondike" in errors


def test_none_of_the_built_in_games_files_are_built(tmp_path):
    with registry.including([game_named("klondike", tmp_path)]):
        files = [file for file in registry.current().python_files() if "klondike" in file]
    assert {Path(file).name for file in files} == {path.name for path in RELEASED.glob("*.py")}
