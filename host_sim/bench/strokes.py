"""The keys that the benchmark and the tests on real MicroPython add to the tours."""

from host_sim import boards
from host_sim.sim import keys
from host_sim.sim.simulator import Simulator

A = boards.KEYS.index("a")
APART_MS = 550  # from the release of A to the next, or the two would be a double tap

# Each starts and ends at a table that waits for a person.
HINT = keys.parse("B down A")
SETTINGS = keys.parse("B up up A B B")
_RULES = keys.parse("B down down A right B B")
_SELF_TEST = keys.parse("B up up A up up A hold:A:1300 B B")
PAUSE_MENU = _RULES + _SELF_TEST

LEAVE = keys.parse("B up A")  # for the launcher, with its pointer on the game


def to_lobby(console: Simulator) -> list[keys.Stroke]:
    """From the top of the start screen that it shows."""
    rows = console.console.screen.rows
    link_play = console.loader.source.constants("tefuda.shell.menus.words")["LINK_PLAY"]
    return keys.parse("up " * (len(rows) - rows.index(link_play)) + "A")


def alone(stroke: keys.Stroke) -> list[keys.Stroke]:
    """The stroke, and the time that keeps it apart from the next."""
    return [stroke, keys.Stroke(None, APART_MS)] if stroke.key == A else [stroke]
