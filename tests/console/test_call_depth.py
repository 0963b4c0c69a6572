"""The Pico's stack overflows near 28 nested calls, so ours stop at 20."""

import sys

import pytest

from host_sim import keys, tours
from host_sim.rulebook import GAMES
from tests.support import press


@pytest.mark.parametrize("game", GAMES)
def test_calls_nest_at_most_20_deep(boot, game):
    deepest = []

    def watch(frame, event, _):
        nonlocal deepest
        if frame.f_code.co_filename.startswith("tefuda/"):
            calls = []
            while frame:
                code, frame = frame.f_code, frame.f_back
                if code.co_filename.startswith(("tefuda/", "main.py")):
                    calls.append((code.co_filename, code.co_name))
            deepest = max(deepest, calls, key=len)

    console = boot(game, wait=False, opponent="sharp", **tours.SHORT_MATCH.get(game, {}))
    before = sys.gettrace()
    sys.settrace(watch)
    try:
        console.settle()
        press(console, "B down A")
        press(console, tours.playing(console, rounds=5))
        press(console, "A A A B up A")
        console.handheld.crash_at = 0
        press(console, keys.parse("down A") + tours.every_screen() * (game == "uno"))
    finally:
        sys.settrace(before)
    assert 10 < len(deepest) <= 20, deepest
