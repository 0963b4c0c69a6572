"""Running the built tree on MicroPython's unix port, beside the simulator."""

import copy
import json

from host_sim.build import tree
from host_sim.build.folder import write_files
from host_sim.check import unix_port
from host_sim.check.runtimes import SCRIPTS as CHECK_SCRIPTS
from host_sim.web.site_data import stand_ins
from tests import runtimes
from tests.real.trees import SCRIPTS
from tests.support import rows


def run(script, folder, *arguments, **options):
    """A script of tests/on_micropython, or of the checker's."""
    runtimes.micropython()
    home = SCRIPTS if (SCRIPTS / script).exists() else CHECK_SCRIPTS
    return unix_port.run(home / script, folder, *arguments, **options)


def press(simulator, key_presses):
    """Each key in turn, with the timing of on_micropython/. Returns the pixels."""
    for key_press in key_presses:
        simulator.play([key_press])
        simulator.settle()
    return simulator.pixels()


def play(folder, simulator, key_presses, **faults):
    """The folder's main.py, on the simulator's board. Returns what it printed."""
    wiring, seed = simulator.source.board.wiring, simulator.seed
    scenario = {"wiring": wiring, "seed": seed, "key_presses": key_presses, "faults": faults}
    return run("play.py", folder, json.dumps(scenario))


def play_on_both(simulator, folder, key_presses, **faults):
    """The simulator has been preset, and not yet run. Returns each one's pixels after each key."""
    write_files({**tree.build(simulator.source), **stand_ins(), **simulator.saves()}, folder)
    vars(simulator.handheld).update(copy.deepcopy(faults))
    simulator.settle()
    expected, played = [simulator.pixels()], []
    for key_press in key_presses:
        played.append(key_press)
        expected.append(press(simulator, [key_press]))
    return unix_port.pixels_in(play(folder, simulator, played, **faults)), expected


def assert_alike(found, expected):
    for number, (real, simulated) in enumerate(zip(found, expected, strict=True)):
        assert rows(real) == rows(simulated), f"after key {number}"
