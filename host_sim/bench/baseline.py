"""The same trials, more briefly, with the screens cleared, redrawn and sent as whole frames."""

from itertools import islice

from host_sim.bench import play, probes, response
from host_sim.bench.rig import Bench, Figures
from host_sim.gamekit import tours

_CURSOR_MOVES = 10
_KEYS = 8


def _marked(figures: Figures) -> Figures:
    return {f"baseline_{key}": figure for key, figure in figures.items()}


def menu(bench: Bench) -> Figures:
    with bench.rig(probes.BASELINE) as rig:
        rig.settle()
        return _marked(response.in_menu(rig, _CURSOR_MOVES))


def table(bench: Bench, game: str) -> Figures:
    with bench.rig(probes.BASELINE + probes.STOPWATCH + probes.HURRY) as rig:
        rig.settle()
        rig.follow(tours.enter(game))
        figures = play.time_moves(rig, islice(tours.playing(rig.twin), _KEYS))
    with bench.rig(probes.BASELINE + probes.HURRY) as rig:
        rig.settle()
        return _marked(figures | response.in_game(rig, game, _CURSOR_MOVES))
