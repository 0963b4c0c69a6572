"""The trials of link play, each through the lobby on two Picos."""

import statistics
from collections.abc import Iterable

from host_sim.bench import pair, probes, response
from host_sim.bench.lockstep import Bench, Lockstep, Metrics
from host_sim.bench.probes import SIGNALS
from host_sim.errors import Failure
from host_sim.gamekit import tours
from host_sim.gamekit.registry import rulebook
from host_sim.sim import keys, scripts

_CURSOR_MOVES = 100
_TIMEOUT_MS = 10_000
_PAUSE = scripts.HINT + scripts.PAUSE_MENU


def moves(bench: Bench, game: str) -> Metrics:
    """Time the cursor, and each move of a round to the other console's screen, with no probes."""
    if not rulebook(game).guide.allows_two_people():
        return {}
    with pair.linked(bench) as first:
        list(first.start_match(game))
        metrics = response.at_table(first.on_turn(), game, _CURSOR_MOVES)
        first.on_turn().play(scripts.HINT)  # the cursor may be on a card that cannot be played
        delays = []
        while not first.simulator.rounds:
            lockstep = first.on_turn()
            save_game = lockstep.simulator.table.session.save_game
            for key_press in keys.parse(tours.tour(game).turn):
                made = save_game.sent
                lockstep.play([key_press])
                if save_game.sent != made:
                    pressed_at = lockstep.pressed_at
                    shown = next(at for at in lockstep.other.pico.changes if at > pressed_at)
                    delays.append(shown - pressed_at)
        return {
            "link_cursor": metrics["cursor"],
            "link_cursor_95": metrics["cursor_95"],
            "link_moves": len(delays),
            "link_move": statistics.median(delays),
            "link_move_most": max(delays),
        }


def heap(bench: Bench, game: str) -> Metrics:
    """Measure the heap over a deal, a hint and the pause menu's pages."""
    if not rulebook(game).guide.allows_two_people():
        return {}
    with pair.linked(bench, probes.HEAP_PROBE) as first:
        both = first, first.other
        peak = _peak(first.start_match(game), *both)
        lockstep = first.on_turn()
        lockstep.play(keys.parse(tours.tour(game).to_cursor))
        before = sum(map(_heap_reading, both))
        lockstep.play(keys.parse("wait:5000 right right left left"))
        allocated = sum(map(_heap_reading, both)) - before
        peak = max(peak, _peak(lockstep.play_unchecked(_PAUSE), lockstep))
    return {"link_allocated": allocated, "link_peak": peak / 1024}


def _heap_reading(lockstep: Lockstep, request: int = 0) -> int:
    """Return the heap probe's next reading, when the loop has woken by itself."""
    # The probe takes several ms to count the heap. If the request comes during that time, the
    # next reading is still one from before any collection, and includes all the garbage.
    wanted = SIGNALS.COLLECTED if request == SIGNALS.COLLECT else SIGNALS.WAITING
    pico, seen = lockstep.pico, len(lockstep.pico.reports)
    pico.run(_TIMEOUT_MS, until=wanted, request=request)
    if len(pico.reports) == seen or not pico.reports[-1][1] & wanted:
        raise Failure("the firmware on the Pico never came to wait")
    reading = int(pico.reports[-1][1] >> SIGNALS.NUMBER)
    pico.run(0, request=0)
    return reading


def _peak(steps: Iterable[None], *sides: Lockstep) -> int:
    """Return the largest live heap, in bytes, that any side has after any of the steps."""
    return max(_heap_reading(lockstep, SIGNALS.COLLECT) for _ in steps for lockstep in sides)
