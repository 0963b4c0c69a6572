"""`tefuda run`: plays key scripts without a window, and writes screenshots, GIFs and audio."""

import hashlib
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from host_sim.frontends import media
from host_sim.frontends.gif import GifRecorder
from host_sim.gamekit import diagnostics, prints, registry
from host_sim.sim.cable import consoles_of
from host_sim.sim.keys import KeyPress
from host_sim.sim.setup import Setup
from host_sim.sim.simulator import Simulator
from host_sim.timeout import time_limit


def run(
    setup: Setup,
    scripts: Sequence[list[KeyPress]],
    screenshot: Path | None = None,
    gif: Path | None = None,
    wav: Path | None = None,
) -> tuple[dict[str, object], str]:
    """Play a script on each console. Return a summary, and what they printed on USB serial.

    The pictures show all the consoles; the sound is the first one's.
    """
    with (
        setup.consoles(registry.current().source(setup.board)) as target,
        tempfile.TemporaryFile() as recording,  # so that a failed run leaves an earlier GIF whole
    ):
        first, *others = consoles = consoles_of(target)
        panels = [console.handheld.panel for console in consoles]
        recorder = GifRecorder(recording, panels, first.FRAME_MS)
        if gif:
            first.on_frame = recorder.capture
        with prints.shown(first.system, only_on_failure=True), time_limit(lambda: first.clock.ms):
            target.settle()
            target.play(*scripts[: len(consoles)])
        if screenshot:
            with screenshot.open("wb") as file:
                media.side_by_side([*map(media.screenshot, panels)]).save(file, "PNG")
        if gif:
            recorder.finish()
            recording.seek(0)
            with gif.open("wb") as file:
                shutil.copyfileobj(recording, file)
        if wav:
            with wav.open("wb") as file:
                media.write_wav(file, first.tones, first.clock.ms)
        summary = _summary(first) | ({"partner": _summary(others[0])} if others else {})
        return summary, "".join(diagnostics.serial_output(console.system) for console in consoles)


def lines(summary: dict[str, object], prefix: str = "") -> Iterator[str]:
    """Yield a summary as `key: value` lines."""
    for key, value in summary.items():
        if isinstance(value, dict):
            yield from lines(value, f"{key} ")
        else:
            yield f"{prefix}{key}: {'none' if value is None else value}"


def has_crashed(summary: dict[str, object]) -> bool:
    """Return whether an exception reached the crash screen of either console."""
    partner = summary.get("partner")
    return bool(summary["errors"]) or (isinstance(partner, dict) and has_crashed(partner))


def _summary(simulator: Simulator) -> dict[str, object]:
    table = simulator.table
    return {
        "game": table.session.game.name if table else None,
        "slots": table.referee.match.slots.hex() if table else None,
        "screen": hashlib.sha256(simulator.pixels()).hexdigest()[:16],
        "rounds": simulator.rounds,
        "bus_bytes": simulator.handheld.bus_bytes,
        "errors": len(simulator.system.errors),
    }
