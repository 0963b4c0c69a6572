"""The same trials, more briefly, with the screens cleared, redrawn and sent as whole frames."""

from host_sim.bench import play, probes, response
from host_sim.bench.rig import Bench, Figures

_CURSOR_MOVES = 10
_MOVES = 1


def _marked(figures: Figures) -> Figures:
    return {f"baseline_{key}": figure for key, figure in figures.items()}


def menu(bench: Bench) -> Figures:
    with bench.rig(probes.BASELINE) as rig:
        rig.settle()
        return _marked(response.in_menu(rig, _CURSOR_MOVES))


def table(bench: Bench, game: str) -> Figures:
    """The stopwatch stays on for the cursor too: it is small beside a whole frame."""
    with bench.rig(probes.BASELINE + probes.STOPWATCH) as rig:
        rig.settle()
        figures = response.in_game(rig, game, _CURSOR_MOVES)
        return _marked(figures | play.time_moves(rig, _MOVES))
