"""One run of the firmware in this folder: it takes keys whatever it is doing, and is then cut off.

Takes a scenario as JSON, and prints the screen after each key.
"""

import json
import sys

from host_sim.web.player import Player

UP, DOWN, A = 0, 1, 4

scenario = json.load(sys.stdin)
player = Player(json.dumps(scenario["wiring"]), str(scenario["seed"]))
player.handheld.panel.receive_i2c = lambda packet: None  # it takes most of the time
player.switch_on()


def screen():
    return type(player.console.ui.screen).__name__


def press(key, held_ms, then_ms):
    player.push(key, True)
    player.advance(held_ms)
    player.push(key, False)
    player.advance(then_ms)
    print(screen())


def way_out():
    """A key towards the launcher, from a table or its pause menu."""
    menu = player.console.ui.screen
    if not screen().endswith("PauseMenu"):
        return DOWN
    return A if menu.cursor == len(menu.rows) - 1 else UP


for step in scenario["steps"]:
    press(*step)
if scenario["find_launcher"]:
    player.advance(3000)
    print(screen())
    for _ in range(60):
        if screen() != "Launcher":
            press(player.console.keys.orient(way_out()), 60, 600)
