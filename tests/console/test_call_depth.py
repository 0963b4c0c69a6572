"""The Pico's stack overflows near 28 nested calls, so ours stop at 20."""

import sys
import traceback

import pytest

from host_sim import keys, tours
from host_sim.rulebook import GAMES
from tests.support import press

FIRMWARE = ("tefuda/", "main.py")


@pytest.mark.parametrize("game", GAMES)
def test_calls_nest_at_most_20_deep(boot, game):
    deepest, depths = [], {}  # by the id of a running frame

    def watch(frame, event, _):
        ours = frame.f_code.co_filename.startswith(FIRMWARE)
        depth = depths[id(frame)] = depths.get(id(frame.f_back), 0) + ours
        if ours and depth > len(deepest):
            codes = (caller.f_code for caller, _ in traceback.walk_stack(frame))
            deepest[:] = [code for code in codes if code.co_filename.startswith(FIRMWARE)]

    console = boot(game, wait=False, opponent="sharp", **tours.SHORT_MATCH.get(game, {}))
    before = sys.gettrace()
    sys.settrace(watch)
    try:
        console.settle()
        press(console, "B down A")
        press(console, tours.playing(console, rounds=5))
        press(console, "A A A B up A")
        console.handheld.crashes = [0]
        press(console, keys.parse("down A") + tours.every_screen() * (game == "uno"))
    finally:
        sys.settrace(before)
    assert 10 < len(deepest) <= 20, deepest
