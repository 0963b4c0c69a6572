"""Plays the saved match, and prints which parts of the screen had to be painted twice.

A part is painted with the heap locked. If it allocates, even memory that it frees at once, it is
painted again unlocked, which is much slower. Takes a scenario as JSON.
"""

import json
import sys

from host_sim.web.player import Player

scenario = json.load(sys.stdin)
player = Player(json.dumps(scenario["wiring"]), "1")
player.handheld.panel.receive_i2c = lambda packet: None  # it takes most of the time
player.switch_on()

from tefuda.ui.screen import UserInterface  # noqa: E402 (the player sets up the stand-ins)

paint_next_part = UserInterface._paint_next_part
painted = retried_parts = 0


def counting_paint(ui, screen):
    global painted, retried_parts
    dirty_parts = screen.dirty_parts
    try:
        paint_next_part(ui, screen)
    except MemoryError:
        retried_parts |= dirty_parts & -dirty_parts
        raise
    painted += 1


UserInterface._paint_next_part = counting_paint
for key, held_ms in scenario["key_presses"]:
    player.push(key, True)
    player.advance(held_ms)
    player.push(key, False)
    player.advance(5000)
print(json.dumps({"painted": painted, "retried_parts": retried_parts}))
