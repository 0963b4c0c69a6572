"""The trials of link play, each through the lobby on two Picos."""

import statistics
from collections.abc import Iterable, Iterator

from host_sim.bench import pair, probes, response
from host_sim.bench.probes import SIGNALS
from host_sim.bench.rig import Bench, Figures, Rig
from host_sim.errors import Failure
from host_sim.gamekit import tours
from host_sim.gamekit.registry import rulebook
from host_sim.sim import keys, scripts

_CURSOR_MOVES = 100
_PATIENCE_MS = 10_000
_PAUSE = scripts.HINT + scripts.PAUSE_MENU


def moves(bench: Bench, game: str) -> Figures:
    """The cursor, and then a round, with nothing added to the firmware."""
    if not rulebook(game).guide.seats_two_people():
        return {}
    with pair.linked(bench) as first:
        list(first.meet(game))
        figures = response.at_table(first.asked(), game, _CURSOR_MOVES)
        first.asked().follow(scripts.HINT)  # the cursor may be on a card that cannot be played
        delays = []
        while not first.twin.rounds:
            rig = first.asked()
            record = rig.twin.table.session.record
            for stroke in keys.parse(tours.tour(game).turn):
                made = record.made
                rig.follow([stroke])
                if record.made != made:
                    shown = next(at for at in rig.other.pico.changes if at > rig.pressed_at)
                    delays.append(shown - rig.pressed_at)
        return {
            "link_cursor": figures["cursor"],
            "link_cursor_95": figures["cursor_95"],
            "link_moves": len(delays),
            "link_move": statistics.median(delays),
            "link_move_most": max(delays),
        }


def heap(bench: Bench, game: str) -> Figures:
    """A deal, a hint and the pause menu's pages: linked, and then alone."""
    if not rulebook(game).guide.seats_two_people():
        return {}
    with pair.linked(bench, probes.GAUGE) as first:
        both = first, first.other
        peak = _peak(first.meet(game), *both)
        rig = first.asked()
        rig.follow(keys.parse(tours.tour(game).to_cursor))
        before = sum(map(_reading, both))
        rig.follow(keys.parse("wait:5000 right right left left"))
        allocated = sum(map(_reading, both)) - before
        peak = max(peak, _peak(rig.glance(_PAUSE), rig))
    with bench.rig(probes.GAUGE, dealt=False) as solo:
        solo.settle()
        solo_peak = _peak(_one_by_one(solo, tours.enter(game) + _PAUSE), solo)
    return {
        "link_allocated": allocated,
        "link_peak": peak / 1024,
        "link_solo_peak": solo_peak / 1024,
        "link_rise": (peak - solo_peak) / 1024,
    }


def _one_by_one(rig: Rig, tour: list[keys.Stroke]) -> Iterator[None]:
    for stroke in tour:
        rig.follow([stroke], compare=False)  # the self-test shows the free heap
        yield


def _reading(rig: Rig, request: int = 0) -> int:
    """The gauge's next, when the loop has woken by itself."""
    pico, seen = rig.pico, len(rig.pico.marks)
    pico.run(_PATIENCE_MS, until=SIGNALS.WAITING, request=request)
    if len(pico.marks) == seen or not pico.marks[-1][1] & SIGNALS.WAITING:
        raise Failure("the firmware on the Pico never came to wait")
    reading = int(pico.marks[-1][1] >> SIGNALS.NUMBER)
    pico.run(0, request=0)
    return reading


def _peak(steps: Iterable[None], *rigs: Rig) -> int:
    return max(_reading(rig, SIGNALS.COLLECT) for _ in steps for rig in rigs)
