"""The trial of `tefuda flash`: the command itself, on the emulated Pico's USB serial port."""

import os
import select
import subprocess
import sys
import tempfile

from host_sim.bench.emulator import Pico
from host_sim.bench.lockstep import Bench, Lockstep, Metrics
from host_sim.errors import Failure
from host_sim.gamekit import registry, tours

_FLASH = ["-m", "host_sim", "flash", "--port", "{port}"]
_SLICE_MS = 2
_START_MS = 1000


def flash(bench: Bench) -> Metrics:
    """Measure flashing a Pico that has only saves, its next boot, and flashing in mid-game."""
    with bench.simulator() as (simulator, saves):
        with bench.pico(saves) as pico:
            pico.run(_START_MS, plug_in=True)
            first = over_usb(pico, _FLASH)
            metrics = {"flash_seconds": pico.busy / 1000, "flash_erases": pico.erases}
            flashed = pico.flash()
        with Pico(flashed, bench.rom, bench.board) as pico:
            pico.run(_START_MS, plug_in=True)
            lockstep = Lockstep(pico, simulator)
            lockstep.settle()
            metrics["flash_launcher"] = pico.changes[-1]
            lockstep.play(tours.enter(registry.current().games[0]))
            again = over_usb(pico, _FLASH)
            return metrics | {"flash_first": first / 1024, "flash_again": again / 1024}


def over_usb(pico: Pico, arguments: list[str]) -> int:
    """Run Python with these arguments until it restarts the board. Return the bytes it sent.

    `{port}` in an argument stands for a pseudo-terminal that is joined to the Pico's USB serial
    port.
    """
    if sys.platform == "win32":
        raise Failure("the flash trial needs a pseudo-terminal, which Windows lacks")
    import tty

    ours, theirs = os.openpty()
    tty.setraw(theirs)
    command = [sys.executable, *(each.format(port=os.ttyname(theirs)) for each in arguments)]
    sent = 0
    with (
        open(ours, "r+b", buffering=0) as cable,
        open(theirs, "rb"),  # held, so that the port outlives the command's opening and closing
        tempfile.TemporaryFile("w+") as errors,
        subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors) as flasher,
    ):
        pico.printed.clear()
        while flasher.poll() is None and not pico.restarting:
            waiting = select.select([cable], [], [], 0)[0]
            data = cable.read(pico.serial_room) if waiting else b""
            sent += len(data)
            pico.run(_SLICE_MS, serial=data.hex())
            del pico.printed[: cable.write(pico.printed)]
        if flasher.wait():
            errors.seek(0)
            raise Failure(f"flashing the emulated Pico failed: {errors.read()}")
    if not pico.restarting:
        pico.run(_START_MS)
    if not pico.restarting:
        raise Failure("flashing did not restart the emulated Pico")
    return sent
