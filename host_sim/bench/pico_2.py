"""The one trial of a Pico 2, whose emulator runs the firmware but does not time it truly."""

from host_sim.bench.lockstep import Bench, Metrics
from host_sim.gamekit import tours
from host_sim.sim import keys

_KEYS = keys.parse("right A B B")  # move the cursor, make a move, pause and go on


def trial(bench: Bench, game: str) -> Metrics:
    """Boot, open a game and press a few keys. Fail if any screen is not the simulator's."""
    tour = tours.enter(game) + _KEYS
    with bench.lockstep() as lockstep:
        lockstep.settle()
        lockstep.compare()
        lockstep.play(tour)
    return {"pico_2_keys": len(tour)}
