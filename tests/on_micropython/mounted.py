"""For `mpremote mount BUILD run`: starts the build, and presses A twice to begin a match."""

import json

from host_sim.hardware.handheld import Handheld
from host_sim.hardware.port import install_stand_ins

A = 4


def script():
    for down in (True, False, True, False):
        handheld.push(A, down)
        handheld.clock.alarm += 60 if down else 1000
        yield
    raise KeyboardInterrupt


with open("wiring.json") as file:
    handheld = Handheld(json.loads(file.read()), strict=True)
steps = script()
handheld.clock.alarm = 1000
handheld.clock.on_alarm = lambda: next(steps)
install_stand_ins(handheld, 1)
try:
    __import__("main")
except KeyboardInterrupt:
    pass
