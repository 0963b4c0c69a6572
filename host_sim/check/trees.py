"""What goes onto a real MicroPython."""

from functools import cache
from pathlib import Path

from host_sim import boards, paths
from host_sim.build import tree
from host_sim.gamekit import registry
from host_sim.sim.simulator import Simulator

SCRIPTS = Path(__file__).with_name("on_micropython")


def built(wiring: str = boards.DEFAULT, root: Path = paths.FIRMWARE) -> tree.Tree:
    return _built(wiring, root)  # one entry in the cache, however the arguments were given


@cache
def _built(wiring: str, root: Path) -> tree.Tree:
    return tree.build(boards.load(wiring), root)


registry.on_change.append(_built.cache_clear)


def saves_in(folder: Path) -> tree.Tree:
    found = folder.glob("tefuda-saves/*")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def saves_of(simulator: Simulator) -> tree.Tree:
    return saves_in(simulator.flash.folder)
