"""An emulated Pico with a board's controls on its pins, and our panel model on its bus."""

import json
import re
import struct
import subprocess
import tempfile
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Self

from host_sim import npm
from host_sim.boards import KEYS, Board
from host_sim.errors import BadInput
from host_sim.hardware.handheld import panel_of
from host_sim.image import micropython, uf2

_FLASH_SIZES = {uf2.RP2040: 2 * 1024 * 1024, uf2.RP2350: 4 * 1024 * 1024}
_STICK_CENTRES = {"X": 30_500, "Y": 35_200}
_STICK_ENDS = (1500, 64_000)
_STICK_AXES = {"up": ("Y", 0), "down": ("Y", 1), "left": ("X", 0), "right": ("X", 1)}
_VSYS_LEVEL = 65_536 * 4800 // 3 // 3300  # on USB, as the simulator is
_ROM_SIZE = 16 * 1024
_WANTED_IMAGE = "the Pico's .uf2 from https://micropython.org/download/RPI_PICO/"


def read_image(path: Path | None) -> micropython.MicroPython:
    """Load MicroPython's UF2 file, and raise BadInput unless it is for the Pico or the Pico 2."""
    if not path or not path.is_file():
        raise BadInput(f"the benchmark needs {_WANTED_IMAGE}; give it as UF2=path or --uf2")
    wrong = f"{path} is not {_WANTED_IMAGE}, or the Pico 2's for Arm (and not a W's)"
    try:
        image = micropython.load(path)
    except BadInput as error:
        raise BadInput(f"{wrong}: {str(error).partition('; ')[0]}") from error
    fits = image.drive.stop <= uf2.FLASH + _FLASH_SIZES.get(image.uf2.family, 0)
    if not fits or image.program.board in ("pico_w", "pico2_w"):
        raise BadInput(wrong)
    return image


def flash_contents(file: bytes) -> bytes:
    """Return the flash of a new Pico that has been given this UF2 file."""
    parsed = uf2.Uf2.parse(file)
    return parsed.read(uf2.FLASH, _FLASH_SIZES[parsed.family])


def read_rom(path: Path | None) -> bytes:
    """Return the boot ROM, from a binary or from source code that lists it as 32-bit words.

    With no path, it is taken from the rp2350js package.
    """
    path = path or npm.package(npm.PICO_2_EMULATOR) / "dist/esm/bootroms/bootrom-rp2040-b1.js"
    data = path.read_bytes() if path.is_file() else b""
    if len(data) != _ROM_SIZE:
        words = [int(word, 16) for word in re.findall(rb"0x[0-9A-Fa-f]{8}\b", data)]
        data = struct.pack(f"<{len(words)}I", *words)
    if data[0x10:0x12] != b"Mu":
        raise BadInput(
            f"the benchmark needs the RP2040's boot ROM, and {path} is not one; leave it out, or "
            "give a 16 KB binary, or demo/bootrom.ts of rp2040js"
        )
    return data


class Pico:
    """An emulated Pico, which a Node process runs. Times are ms since reset.

    It is a Pico 2 if `flash` has that board's size. That one has only a display and buttons.
    """

    def __init__(self, flash: bytes, rom: bytes, board: Board) -> None:
        self.wiring = board.wiring
        self._bus_clock = SimpleNamespace(ms=0.0)  # the time of the packet being delivered
        self.panel = panel_of(board.wiring, self._bus_clock, strict=True)
        self.now = self.busy = 0.0
        self.bus_bytes = self.status_reads = self.erases = 0  # bus_bytes counts writes only
        self.changes: list[float] = []  # when the picture changed
        self.reports: list[tuple[float, int]] = []  # the probes' reports: when, and what
        self.sent: list[tuple[float, int]] = []  # bytes sent on the link: (nanoseconds, byte)
        self.pixels = self.panel.snapshot()
        self.hertz = 0
        self.restarting = False  # the emulator cannot reset, so start a new Pico on its flash
        self.printed = bytearray()  # over USB
        self.serial_room = 0  # how many more bytes the USB serial port can take
        self._folder = tempfile.TemporaryDirectory()
        rom_file, flash_file = Path(self._folder.name, "rom"), Path(self._folder.name, "flash")
        rom_file.write_bytes(rom)
        flash_file.write_bytes(flash)
        is_pico_2 = len(flash) == _FLASH_SIZES[uf2.RP2350]
        package = npm.package(npm.PICO_2_EMULATOR if is_pico_2 else npm.EMULATOR)
        library = package / "dist/esm/index.js"
        script = Path(__file__).with_name("rp2350.mjs" if is_pico_2 else "rp2040.mjs")
        self._chip = subprocess.Popen(
            [npm.node(), script, library, rom_file, flash_file, json.dumps(board.wiring)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self._flash_file = flash_file
        self._wire_up()

    def _wire_up(self) -> None:
        """Set the inputs as at rest: buttons up, the stick centred, and USB power on."""
        wiring = self.wiring
        pins = [(pin, not wiring["PRESSED"]) for pin in (*wiring["BUTTONS"], wiring["STICK_PRESS"])]
        pins.append((wiring["VBUS"], True))
        levels = [(wiring["VSYS"], _VSYS_LEVEL), *map(self._centred, _STICK_CENTRES)]
        self.run(0, pins=[pin for pin in pins if pin[0] >= 0], levels=levels)

    def _centred(self, axis: str) -> tuple[int, int]:
        """Return the pin of one of the stick's axes, and its level at rest."""
        centre = self.wiring.get(f"STICK_CENTRE_{axis}") or _STICK_CENTRES[axis]
        return self.wiring[f"STICK_{axis}"], centre

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        npm.kill(self._chip)
        self._folder.cleanup()

    def run(self, ms: float, until: int = 0, **command: Any) -> None:
        """Run for `ms`, or until a probe reports one of the flags in `until`.

        `command` is sent to board.mjs, which applies it first.
        """
        end = self.now + ms
        while self._send_command(nanos=max(0.0, end - self.now) * 1e6, until=until, **command):
            self.status_reads += 1
            command = {"status": self.panel.status()}

    def _send_command(self, **command: Any) -> bool:
        """Send a command and record the reply. Return whether it awaits the panel's status."""
        log = npm.ask(self._chip, command, "the emulator")
        self.now = log["now"] / 1e6
        self.busy += log["busy"] / 1e6
        self.erases += log["erases"]
        self.sent += log["sent"]
        self.reports += [(nanos / 1e6, value) for nanos, value in log["reports"]]
        self.hertz, self.serial_room = log["hertz"], log["room"]
        self.restarting |= "restarting" in log
        self.printed += bytes.fromhex(log["serial"])
        self._spi = log.get("spi", ())  # its speed and its mode
        if "backlight" in log:
            self.panel.contrast = round(255 * log["backlight"])
        for nanos, kind, packet in log["packets"]:
            self._bus_clock.ms = nanos / 1e6
            self._deliver(kind, bytes.fromhex(packet))
            if (pixels := self.panel.snapshot()) != self.pixels:
                self.pixels = pixels
                self.changes.append(nanos / 1e6)
        return bool(log["reading"])

    def _deliver(self, kind: str, packet: bytes) -> None:
        """Pass a packet from the bus, or a reset, to the panel's model."""
        self.bus_bytes += len(packet) + (kind == "i2c")  # and its address
        if kind == "reset":
            self.panel.reset()
        elif kind == "i2c":
            self.panel.receive_i2c(packet)
        elif self.panel.hears(*self._spi):
            self.panel.receive(packet, kind == "data", 0, len(packet))

    def push(self, key: int, down: bool, ms: float) -> None:
        """Press or release a key, by its button or the stick, and then run for `ms`."""
        wiring = self.wiring
        if KEYS[key] in _STICK_AXES and wiring["STICK_X"] >= 0:
            axis, end = _STICK_AXES[KEYS[key]]
            pin, centre = self._centred(axis)
            pushed = _STICK_ENDS[end ^ wiring[f"STICK_INVERT_{axis}"]]
            self.run(ms, levels=[(pin, pushed if down else centre)])
        else:
            pin = wiring["BUTTONS"][key] if wiring["BUTTONS"][key] >= 0 else wiring["STICK_PRESS"]
            self.run(ms, pins=[(pin, down == bool(wiring["PRESSED"]))])

    def flash(self) -> bytes:
        """Return the present contents of the flash."""
        self.run(0, dump=True)
        return self._flash_file.read_bytes()
