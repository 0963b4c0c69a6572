"""Running the built tree on MicroPython's unix port, beside the simulator."""

import copy
import json

from host_sim.build import tree
from host_sim.check import unix_port
from host_sim.check.runtimes import SCRIPTS as CHECK_SCRIPTS
from host_sim.sim.keys import spaced
from host_sim.web.site import stand_ins
from tests import runtimes
from tests.real.trees import SCRIPTS
from tests.support import rows


def run(script, folder, *arguments, **options):
    """A script of tests/on_micropython, or of the checker's."""
    runtimes.micropython()
    home = SCRIPTS if (SCRIPTS / script).exists() else CHECK_SCRIPTS
    return unix_port.run(home / script, folder, *arguments, **options)


def press(twin, strokes):
    """Each key in turn, with the timing of on_micropython/. Returns the pixels."""
    for stroke in strokes:
        twin.play(spaced(stroke))
        twin.settle()
    return twin.pixels()


def play_on_both(twin, folder, strokes, **faults):
    """The twin has been preset, and not yet run. Returns each one's pixels after each key."""
    tree.write({**tree.build(twin.source), **stand_ins(), **twin.saves()}, folder)
    vars(twin.handheld).update(copy.deepcopy(faults))
    twin.settle()
    expected, played = [twin.pixels()], []
    for stroke in strokes:
        played.append(stroke)
        expected.append(press(twin, [stroke]))
    scenario = {
        "wiring": twin.source.wiring,
        "seed": twin.seed,
        "strokes": played,
        "faults": faults,
    }
    return unix_port.pixels_in(run("play.py", folder, json.dumps(scenario))), expected


def assert_alike(found, expected):
    for number, (real, simulated) in enumerate(zip(found, expected, strict=True)):
        assert rows(real) == rows(simulated), f"after key {number}"
