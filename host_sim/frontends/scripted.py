"""`tefuda run`: keys in, files out."""

import hashlib
from pathlib import Path

from host_sim.errors import BadInput
from host_sim.frontends import media
from host_sim.keys import Stroke
from host_sim.simulator import Simulator


def check_outputs(*outputs: Path | None) -> None:
    """Before the run, so that a slip costs neither its time nor a change to the flash."""
    for path in outputs:
        if path and (path.is_dir() or not path.parent.is_dir()):
            problem = "it is a folder" if path.is_dir() else f"there is no folder {path.parent}"
            raise BadInput(f"cannot write {path}: {problem}")


def run(
    simulator: Simulator,
    strokes: list[Stroke],
    screenshot: Path | None = None,
    gif: Path | None = None,
    wav: Path | None = None,
) -> dict[str, object]:
    film = media.Film(simulator.handheld.panel, simulator.FRAME_MS)
    if gif:
        simulator.on_frame = film.shoot
    simulator.settle()
    simulator.play(strokes)
    if screenshot:
        media.screenshot(simulator.handheld.panel).save(screenshot, "PNG")
    if gif:
        film.save(gif)
    if wav:
        media.save_wav(wav, simulator.tones, simulator.clock.ms)
    table = simulator.table
    return {
        "game": table.session.name if table else None,
        "slots": table.referee.match.slots.hex() if table else None,
        "screen": hashlib.sha256(simulator.pixels()).hexdigest()[:16],
        "rounds": simulator.rounds,
        "bus_bytes": simulator.handheld.bus_bytes,
        "errors": len(simulator.system.errors),
    }
