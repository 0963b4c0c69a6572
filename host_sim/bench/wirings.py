"""The trial of other wirings: each preset, other displays on SPI, and I2C at other speeds."""

from dataclasses import replace

from host_sim import boards
from host_sim.bench import probes, response
from host_sim.bench.lockstep import Bench, Metrics
from host_sim.boards import Board
from host_sim.errors import Failure
from host_sim.gamekit import tours
from host_sim.hardware.panel import PanelError
from host_sim.sim import keys

_MOVES = 40
_MAX_BUSY = 2  # percent, while waiting
_HEADING = (
    "Board",
    "Display",
    "Directions",
    "Clock",
    "Cursor, median",
    "95th percentile",
    "Busy when idle",
    "Keys pressed",
)


def all_boards() -> list[Board]:
    spi = boards.load("spi-breadboard")
    others: dict[str, dict[str, object]] = {
        "with an SSD1309": {"CONTROLLER": "ssd1309"},
        "with an SSD1315, no CS": {"CONTROLLER": "ssd1315", "CS": None},
        "with an SH1107": {"CONTROLLER": "sh1107"},
    }
    bare = boards.load("pico-lcd-1.3").changed(CS=None, SPI_MODE=3, FREQUENCY=None, WIDTH=320)
    fast = boards.load().changed(FREQUENCY=1_000_000)
    return [
        *map(boards.load, boards.names()),
        replace(fast, name=f"{fast.name} at 1 MHz"),
        replace(fast.changed(FREQUENCY=40_000), name=f"{fast.name} at 40 kHz"),
        *(replace(spi.changed(**how), name=f"{spi.name} {name}") for name, how in others.items()),
        replace(bare, name="a bare 320x240 LCD, no CS"),
    ]


def trial(default: Bench, board: Board, game: str) -> Metrics:
    """Build for another board, and test its idling, its cursor and one round of a game."""
    bench = Bench(default.image, default.rom, board)
    try:
        return _as_shipped(bench, game) | _round(bench, game)
    except (Failure, PanelError) as error:
        raise Failure(f"on {board.name}: {error}") from error


def _as_shipped(bench: Bench, game: str) -> Metrics:
    """Measure idling and the cursor with no probes. Raise Failure if idling is too busy."""
    with bench.lockstep() as lockstep:
        lockstep.settle()
        lockstep.compare()
        metrics = response.waiting(lockstep.pico) | {"megahertz": lockstep.pico.hertz / 1e6}
        if metrics["idle_busy"] >= _MAX_BUSY:
            raise Failure(f"waiting keeps it {metrics['idle_busy']:.2f}% busy, over {_MAX_BUSY}%")
        metrics |= response.in_game(lockstep, game, _MOVES)
        lockstep.play(keys.parse("left"))
        return metrics


def _round(bench: Bench, game: str) -> Metrics:
    """Play one round, comparing the pixels after each key, and count the keys."""
    with bench.lockstep(probes.STOPWATCH + probes.FAST_FORWARD) as lockstep:
        lockstep.settle()
        lockstep.play(keys.parse("down up") + tours.enter(game))
        pressed = 0
        for key_press in tours.playing_with_hints(lockstep.simulator, 1):
            lockstep.play([key_press])
            pressed += 1
        return {"keys": pressed}


def markdown(results: list[tuple[Board, Metrics]]) -> str:
    """Return the results as a Markdown table, or "" if there are none."""
    lines: list[tuple[str, ...]] = [_HEADING, ("---",) * len(_HEADING)]
    for board, metrics in results:
        wiring = board.wiring
        controller = board.settings["CONTROLLER"].upper()
        lines.append(
            (
                board.name,
                f"{controller}, {'SPI' if wiring['USES_SPI'] else 'I2C'}",
                "stick" if wiring["STICK_X"] >= 0 else "buttons",
                f"{metrics['megahertz']:g} MHz",
                f"{metrics['cursor']:.1f} ms",
                f"{metrics['cursor_95']:.1f} ms",
                f"{metrics['idle_busy']:.2f}%",
                f"{metrics['keys']}",
            )
        )
    return "".join(f"| {' | '.join(line)} |\n" for line in lines) if results else ""
