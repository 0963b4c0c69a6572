"""`tefuda run`: keys in, files out."""

import hashlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from host_sim.errors import BadInput
from host_sim.frontends import media
from host_sim.sim.cable import Pair, consoles_of
from host_sim.sim.keys import Stroke
from host_sim.sim.simulator import Simulator


def check_outputs(*outputs: Path | None) -> None:
    """Before the run, so that a slip costs neither its time nor a change to the flash."""
    for path in outputs:
        if path and (path.is_dir() or not path.parent.is_dir()):
            problem = "it is a folder" if path.is_dir() else f"there is no folder {path.parent}"
            raise BadInput(f"cannot write {path}: {problem}")


def run(
    played: Simulator | Pair,
    scripts: Sequence[list[Stroke]],
    screenshot: Path | None = None,
    gif: Path | None = None,
    wav: Path | None = None,
) -> dict[str, object]:
    """A script for each console. The pictures show all of them; the sound is the first one's."""
    first, *others = consoles = consoles_of(played)
    panels = [console.handheld.panel for console in consoles]
    film = media.Film(panels[0], first.FRAME_MS, *panels[1:])
    if gif:
        first.on_frame = film.shoot
    played.settle()
    played.play(*scripts[: len(consoles)])
    if screenshot:
        media.side_by_side([media.screenshot(panel) for panel in panels]).save(screenshot, "PNG")
    if gif:
        film.save(gif)
    if wav:
        media.save_wav(wav, first.tones, first.clock.ms)
    return _summary(first) | ({"partner": _summary(others[0])} if others else {})


def lines(summary: dict[str, object], whose: str = "") -> Iterator[str]:
    for key, value in summary.items():
        if isinstance(value, dict):
            yield from lines(value, f"{key} ")
        else:
            yield f"{whose}{key}: {'none' if value is None else value}"


def _summary(simulator: Simulator) -> dict[str, object]:
    table = simulator.table
    return {
        "game": table.session.name if table else None,
        "slots": table.referee.match.slots.hex() if table else None,
        "screen": hashlib.sha256(simulator.pixels()).hexdigest()[:16],
        "rounds": simulator.rounds,
        "bus_bytes": simulator.handheld.bus_bytes,
        "errors": len(simulator.system.errors),
    }
