"""Runs the main.py of this folder on the stand-ins, with the simulator's timing.

Takes a scenario as JSON, and prints the pixels at first and after each key.
"""

import json
import sys

from host_sim.hardware.handheld import Handheld
from host_sim.hardware.port import install_stand_ins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

scenario = json.load(sys.stdin)
handheld = Handheld(scenario["wiring"], strict=True)
clock = handheld.clock
for fault, value in scenario["faults"].items():
    setattr(handheld, fault, value)


def pause(ms: int) -> None:
    clock.alarm = clock.ms + ms


def settle() -> None:
    clock.alarm, clock.stop_when_waiting = -1, True


def script() -> "Iterator[None]":
    yield settle()
    print("pixels", handheld.panel.pixels().hex())
    for key, ms in scenario["key_presses"]:
        if key is not None:
            handheld.push(key, True)
            yield pause(ms)
            handheld.push(key, False)
        yield pause(ms if key is None else 60)
        yield settle()
        print("pixels", handheld.panel.pixels().hex())
    sys.exit()


steps = script()
next(steps)
clock.on_alarm = lambda: next(steps)
install_stand_ins(handheld, scenario["seed"])
__import__("main")
