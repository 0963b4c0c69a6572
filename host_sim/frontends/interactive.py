"""`tefuda play`: the consoles in a window or in the terminal, reloaded as a game is edited."""

import sys
from functools import partial

from host_sim.frontends import signals, terminal, window
from host_sim.frontends.reloading import Reloader
from host_sim.gamekit import registry
from host_sim.sim.cable import consoles_of
from host_sim.sim.setup import Setup
from host_sim.sim.simulator import Simulator
from host_sim.timeout import time_limit


def play(setup: Setup, in_terminal: bool) -> None:
    """Run the consoles in real time until the player quits."""

    def restart(side: int) -> Simulator:
        return setup.restart(registry.current().source(setup.board), side)

    signals.end_on_signals()
    with setup.consoles(registry.current().source(setup.board)) as target:
        reloaders = [
            Reloader(console, partial(restart, side))
            for side, console in enumerate(consoles_of(target))
        ]
        try:
            with time_limit(lambda: reloaders[0].simulator.clock.ms):
                if in_terminal:
                    terminal.play(reloaders[0].simulator, reloaders[0])
                else:
                    window.Window(target, *reloaders).run()
        finally:
            for reloader in reloaders:
                reloader.close()
                sys.stderr.write(reloader.take_output())
