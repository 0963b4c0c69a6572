"""The trials of a colour LCD: the default board's trials again, on a Pico-LCD-1.3."""

from host_sim import boards
from host_sim.bench import memory, play, response
from host_sim.bench.lockstep import Bench, Metrics

BOARD = "pico-lcd-1.3"


def _on_lcd(default: Bench) -> Bench:
    return Bench(default.image, default.rom, boards.load(BOARD))


def _renamed(metrics: Metrics) -> Metrics:
    return {f"lcd_{name}": metric for name, metric in metrics.items()}


def console(default: Bench) -> Metrics:
    """Measure the start-up, and the heap against the default board's."""
    bench = _on_lcd(default)
    metrics = response.console(bench) | memory.heap(bench, "en")
    metrics["more_heap"] = metrics["peak_en"] - memory.heap(default, "en")["peak_en"]
    return _renamed(metrics)


def table(default: Bench, game: str) -> Metrics:
    """Time the cursor, the cards in flight, and whole screens: the pause menu and the table."""
    bench = _on_lcd(default)
    metrics = response.cursor(bench, game) | response.pause(bench, game) | play.moves(bench, game)
    return _renamed(metrics)
