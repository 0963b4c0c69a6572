"""The trial with the heap probe: the most heap that any screen holds, and what is allocated."""

from collections.abc import Iterable, Iterator

from host_sim.bench import probes
from host_sim.bench.lockstep import Bench, Lockstep, Metrics
from host_sim.bench.probes import SIGNALS
from host_sim.gamekit import registry, tours
from host_sim.sim import keys, scripts

_IDLE_MS = 5000


def heap(bench: Bench, language: str) -> Metrics:
    """Measure the peak live heap over every screen, and what idling and the cursor allocate."""
    with bench.lockstep(probes.HEAP_PROBE + probes.FAST_FORWARD, language) as lockstep:
        lockstep.settle()
        peak, allocated = _peak(lockstep, tours.every_screen()), _allocated(lockstep, "down up")
        for above, game in enumerate(registry.current().games):
            opening = tours.enter(game) + tours.hint(game) + scripts.PAUSE_MENU
            peak = max(peak, _peak(lockstep, opening))
            lockstep.play(keys.parse(tours.tour(game).to_cursor), compare=False)
            allocated += _allocated(lockstep, "right right left left")
            peak = max(peak, _peak(lockstep, _to_the_end(lockstep, game)))
            peak = max(peak, _peak(lockstep, scripts.LEAVE + keys.parse("up " * above)))
        return {f"peak_{language}": peak / 1024, f"allocated_{language}": allocated}


def _to_the_end(lockstep: Lockstep, game: str) -> Iterator[keys.KeyPress]:
    """Yield keys that finish the match, and pause over its last two pages, the result included."""
    yield from tours.hint(game)  # the cursor may be on a card that cannot be played
    yield from tours.playing_with_hints(lockstep.simulator)
    yield from scripts.FINISHED_MENU + keys.parse("A") + scripts.FINISHED_MENU


def _heap_reading(lockstep: Lockstep) -> int:
    """Return the bytes in use at the heap probe's latest report."""
    return int(lockstep.pico.reports[-1][1] >> SIGNALS.NUMBER)


def _peak(lockstep: Lockstep, tour: Iterable[keys.KeyPress]) -> int:
    """Play the keys, and return the largest live heap after any of them, in bytes."""
    peak = 0
    lockstep.pico.run(0, request=SIGNALS.COLLECT)
    for key_press in tour:
        lockstep.play([key_press], compare=False)  # the self-test shows the free heap
        peak = max(peak, _heap_reading(lockstep))
    lockstep.pico.run(0, request=0)
    return peak


def _allocated(lockstep: Lockstep, moves: str) -> int:
    """Return the bytes allocated while idling and then playing the key script `moves`."""
    before = _heap_reading(lockstep)
    lockstep.play(keys.parse(f"wait:{_IDLE_MS} {moves}"))
    return _heap_reading(lockstep) - before
