"""Shorter trials of a baseline, which clears, redraws and sends the whole frame each time."""

from itertools import islice

from host_sim.bench import play, probes, response
from host_sim.bench.lockstep import Bench, Metrics
from host_sim.gamekit import tours

_CURSOR_MOVES = 10
_KEYS = 8


def _as_baseline(metrics: Metrics) -> Metrics:
    return {f"baseline_{key}": metric for key, metric in metrics.items()}


def menu(bench: Bench) -> Metrics:
    """Time the baseline's cursor in the launcher."""
    with bench.lockstep(probes.BASELINE) as lockstep:
        lockstep.settle()
        return _as_baseline(response.in_menu(lockstep, _CURSOR_MOVES))


def table(bench: Bench, game: str) -> Metrics:
    """Time the baseline's moves and cursor in a game."""
    with bench.lockstep(probes.BASELINE + probes.STOPWATCH + probes.FAST_FORWARD) as lockstep:
        lockstep.settle()
        lockstep.play(tours.enter(game))
        metrics = play.time_moves(lockstep, islice(tours.playing(lockstep.simulator), _KEYS))
    with bench.lockstep(probes.BASELINE + probes.FAST_FORWARD) as lockstep:
        lockstep.settle()
        return _as_baseline(metrics | response.in_game(lockstep, game, _CURSOR_MOVES))
