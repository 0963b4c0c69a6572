"""The trial of other wirings: each preset, and the controllers that no preset has on SPI."""

from dataclasses import replace

from host_sim import boards
from host_sim.bench import probes, response
from host_sim.bench.rig import Bench, Figures
from host_sim.boards import CONTROLLERS, Board
from host_sim.errors import Failure
from host_sim.gamekit import tours
from host_sim.hardware.panel import PanelError
from host_sim.sim import keys

_MOVES = 40
_BUSIEST = 2  # percent, while waiting
_HEADING = (
    "Board",
    "Panel",
    "Directions",
    "Clock",
    "Cursor, median",
    "95th percentile",
    "Busy, waiting",
    "Keys of a round",
)


def all_boards() -> list[Board]:
    spi = boards.load("spi-breadboard")
    others = {
        "with an SSD1309": {"CONTROLLER": CONTROLLERS.index("ssd1309")},
        "with an SSD1315, no CS": {"CONTROLLER": CONTROLLERS.index("ssd1315"), "CS": -1},
    }
    return [boards.load(name) for name in boards.names()] + [
        replace(spi, name=f"{spi.name} {how}", wiring=spi.wiring | changes)
        for how, changes in others.items()
    ]


def trial(default: Bench, wired: Board, game: str) -> Figures:
    bench = Bench(default.image, default.rom, wired)
    try:
        return _as_shipped(bench, game) | _round(bench, game)
    except (Failure, PanelError) as error:
        raise Failure(f"on {wired.name}: {error}") from error


def _as_shipped(bench: Bench, game: str) -> Figures:
    with bench.rig() as rig:
        rig.settle()
        rig.compare()
        figures = response.waiting(rig.pico) | {"megahertz": rig.pico.hertz / 1e6}
        if figures["idle_busy"] >= _BUSIEST:
            raise Failure(f"waiting keeps it {figures['idle_busy']:.2f}% busy, over {_BUSIEST}%")
        figures |= response.in_game(rig, game, _MOVES)
        rig.follow(keys.parse("left"))
        return figures


def _round(bench: Bench, game: str) -> Figures:
    with bench.rig(probes.STOPWATCH + probes.HURRY) as rig:
        rig.settle()
        rig.follow(keys.parse("down up") + tours.enter(game))
        pressed = 0
        for stroke in tours.playing(rig.twin, 1):
            rig.follow([stroke])
            pressed += 1
        return {"keys": pressed}


def markdown(results: list[tuple[Board, Figures]]) -> str:
    lines: list[tuple[str, ...]] = [_HEADING, ("---",) * len(_HEADING)]
    for wired, figures in results:
        wiring = wired.wiring
        controller = CONTROLLERS[wiring["CONTROLLER"]].upper()
        lines.append(
            (
                wired.name,
                f"{controller}, {'SPI' if wiring['USES_SPI'] else 'I2C'}",
                "stick" if wiring["STICK_X"] >= 0 else "buttons",
                f"{figures['megahertz']:g} MHz",
                f"{figures['cursor']:.1f} ms",
                f"{figures['cursor_95']:.1f} ms",
                f"{figures['idle_busy']:.2f}%",
                f"{figures['keys']}",
            )
        )
    return "".join(f"| {' | '.join(line)} |\n" for line in lines) if results else ""
