"""The memory budgets, on MicroPython for WebAssembly, whose objects are the Pico's size."""

import json
import re
import struct
import subprocess
from contextlib import contextmanager

import pytest

from host_sim import keys, npm, tours
from host_sim.build import tree
from host_sim.rulebook import GAMES
from tests import runtimes
from tests.real.trees import SCRIPTS, built, saves_of, stand_ins
from tests.support import press

A = 4


class Meter:
    def __init__(self, node, twin):
        self.node = node
        source = (SCRIPTS / "meter.py").read_text()
        files = {**built(), **stand_ins(), **saves_of(twin)}
        files["meter.mpy"] = tree.compile_module("meter", source)
        installed = {path: data.hex() for path, data in files.items()}
        self("install", installed, re.findall(r"^def (\w+)", source, re.MULTILINE))
        self("plug_in", json.dumps(twin.board.wiring))
        self.own = 0
        self.own = self.live()  # the stand-ins', which a Pico does not have
        self("switch_on")

    def __call__(self, *call):
        print(json.dumps(call), file=self.node.stdin, flush=True)
        return json.loads(self.node.stdout.readline())

    def live(self):
        self("collect")
        return self("used") - self.own

    def press(self, script):
        strokes = keys.parse(script) if isinstance(script, str) else script
        return sum(self("tap", *stroke) for stroke in strokes)


@contextmanager
def metered(twin):
    runtime = runtimes.webassembly() / "micropython.mjs"
    command = [npm.node(), SCRIPTS / "meter.mjs", runtime]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as node:
        yield Meter(node, twin)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_live_heap_of_each_game_after_every_screen(boot, language):
    with metered(boot(wait=False, language=language, opponent="sharp")) as meter:
        meter.press(tours.every_screen())
        for game in GAMES:
            meter.press(tours.enter(game) + keys.parse("B down A"))  # with a hint
            assert 20_000 < meter.live() <= 80 * 1024, game
            meter.press("B up A" + " up" * GAMES.index(game))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("language", ["en", "ja"])
def test_idling_the_cursor_animation_and_thinking_allocate_nothing(boot, game, language):
    twin = boot(seed=7, wait=False, language=language, opponent="sharp", hand="playable")
    with metered(twin) as meter:
        assert meter("idle", 5000) == meter.press("down down up up") == 0
        twin.settle()
        # Sharp makes its few lists on its first turn.
        strokes = tours.enter(game) + keys.parse("A up A A A" if game == "poker" else "A")
        press(twin, strokes)
        assert meter.press(strokes) > 0  # so the meter works
        moves = "right right left left left right" + " up" * (game == "poker")
        assert meter("idle", 40_000) == meter.press(moves) == 0
        press(twin, moves)
        sent = meter("bus_bytes")
        # Poker's dealer ends the hand, which is saved; so there only the showdown is measured.
        for _ in range(1 if game == "poker" else 3):
            assert meter("animate", A, 2000 if game == "poker" else 0) == 0
            press(twin, "A")
        assert meter("bus_bytes") - sent > 3000
        assert meter("pixels") == twin.pixels().hex()


def test_no_growth_over_1000_rounds_and_100_game_switches(boot):
    plays = {"poker": "A up A A " * 41, "pigs-tail": "A " * 4}
    with metered(boot(wait=False, opponent="sharp")) as meter:
        meter("unplug_glass")
        meter.press("up A down down down A B down")  # the fast pace
        sizes = []
        for _ in range(27):
            for game in GAMES:
                for key, _ in keys.parse("A A " + plays.get(game, "A " * 12) + "up B up A down"):
                    meter("hurry", key)
            meter.press("down")
            sizes.append(meter.live())
        played = {}
        for game in GAMES:
            record = bytes.fromhex(meter("read", f"tefuda-saves/{game}.0"))
            (played[game],) = struct.unpack_from("<I", record, 13)
    assert played["poker"] >= 1000 and min(played.values()) > 0
    assert max(sizes) == sizes[0], sizes
