"""The trial with the gauge: the most heap that any screen holds, and what is allocated."""

from host_sim.bench import probes
from host_sim.bench.probes import SIGNALS
from host_sim.bench.rig import Bench, Figures, Rig
from host_sim.gamekit import registry, tours
from host_sim.sim import keys, scripts

_IDLE_MS = 5000


def heap(bench: Bench, language: str) -> Figures:
    with bench.rig(probes.GAUGE + probes.HURRY, language) as rig:
        rig.settle()
        peak, allocated = _peak(rig, tours.every_screen()), _allocated(rig, "down up")
        for above, game in enumerate(registry.current().games):
            peak = max(peak, _peak(rig, tours.enter(game) + scripts.HINT + scripts.PAUSE_MENU))
            rig.follow(keys.parse(tours.tour(game).to_cursor), compare=False)
            allocated += _allocated(rig, "right right left left")
            peak = max(peak, _peak(rig, scripts.LEAVE + keys.parse("up " * above)))
        return {f"peak_{language}": peak / 1024, f"allocated_{language}": allocated}


def _reading(rig: Rig) -> int:
    return int(rig.pico.marks[-1][1] >> SIGNALS.NUMBER)


def _peak(rig: Rig, tour: list[keys.Stroke]) -> int:
    peak = 0
    rig.pico.run(0, request=SIGNALS.COLLECT)
    for stroke in tour:
        rig.follow([stroke], compare=False)  # the self-test shows the free heap
        peak = max(peak, _reading(rig))
    rig.pico.run(0, request=0)
    return peak


def _allocated(rig: Rig, moves: str) -> int:
    before = _reading(rig)
    rig.follow(keys.parse(f"wait:{_IDLE_MS} {moves}"))
    return _reading(rig) - before
