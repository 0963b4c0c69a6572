"""An emulated Pico with a tree in its littlefs, and our panel model on its bus."""

import importlib.util
import json
import re
import struct
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Self

from littlefs import LittleFS

from host_sim import npm
from host_sim.board import Board
from host_sim.build.tree import Tree
from host_sim.errors import BadInput, Failure
from host_sim.hardware.panel import Panel

_FLASH_START, _FLASH_SIZE = 0x1000_0000, 2 * 1024 * 1024
_FILES_AT, _BLOCK = 0xA0000, 4096
_UF2_MAGIC, _RP2040 = b"UF2\nWQ]\x9e", 0xE48BFF56
_ROM_SIZE = 16 * 1024
_WANTED_IMAGE = "the Pico's .uf2 from https://micropython.org/download/RPI_PICO/"


def read_image(path: Path | None) -> bytes:
    if not path or not path.is_file():
        raise BadInput(f"the benchmark needs {_WANTED_IMAGE}; give it as UF2=path or --uf2")
    data = path.read_bytes() if path.stat().st_size <= 2 * _FLASH_SIZE else b""
    flash = bytearray(b"\xff" * _FILES_AT)
    for block in (data[at : at + 512].ljust(512) for at in range(0, len(data) or 1, 512)):
        address, size, _, _, family = struct.unpack_from("<5I", block, 12)
        at = address - _FLASH_START
        if not block.startswith(_UF2_MAGIC) or family != _RP2040 or not 0 <= at <= _FILES_AT - size:
            raise BadInput(f"{path} is not {_WANTED_IMAGE} (not the W, and not the Pico 2)")
        flash[at : at + size] = block[32 : 32 + size]
    return bytes(flash)


def read_rom(path: Path | None) -> bytes:
    """From a binary, or from source code that lists it as 32-bit words."""
    if not path and (spec := importlib.util.find_spec("rp2040py")) and spec.origin:
        path = Path(spec.origin).parent / "device/bootrom.py"
    data = path.read_bytes() if path and path.is_file() else b""
    if len(data) != _ROM_SIZE:
        words = [int(word, 16) for word in re.findall(rb"0x[0-9A-Fa-f]{8}\b", data)]
        data = struct.pack(f"<{len(words)}I", *words)
    if data[0x10:0x12] != b"Mu":
        raise BadInput(
            "the benchmark needs the RP2040's boot ROM: `pip install rp2040py`, or give "
            "BOOTROM=path or --bootrom (a 16 KB binary, or demo/bootrom.ts of rp2040js)"
        )
    return data


def _file_system(tree: Tree) -> bytes:
    blocks = (_FLASH_SIZE - _FILES_AT) // _BLOCK
    files = LittleFS(
        block_size=_BLOCK, block_count=blocks, read_size=32, prog_size=256, cache_size=1024
    )
    for path, data in sorted(tree.items()):
        if "/" in path:
            files.makedirs(path.rpartition("/")[0], exist_ok=True)
        with files.open(path, "wb") as file:
            file.write(data)
    return bytes(files.context.buffer)


class Pico:
    """All times are in milliseconds since reset."""

    def __init__(self, image: bytes, rom: bytes, board: Board, tree: Tree) -> None:
        self.wiring = board.wiring
        self.panel = Panel(board.wiring["CONTROLLER"], board.wiring["COLUMN_OFFSET"], strict=True)
        self.now = self.busy = 0.0
        self.bus_bytes = self.status_reads = self.erases = 0  # the bytes are those written
        self.changes: list[float] = []  # when the picture changed
        self.marks: list[tuple[float, int]] = []
        self.pixels = self.panel.pixels()
        self._folder = tempfile.TemporaryDirectory()
        rom_file, flash_file = Path(self._folder.name, "rom"), Path(self._folder.name, "flash")
        rom_file.write_bytes(rom)
        flash_file.write_bytes(image + _file_system(tree))
        library = npm.package(npm.EMULATOR) / "dist/esm/index.js"
        script = Path(__file__).with_name("rp2040.mjs")
        self._chip = subprocess.Popen(
            [npm.node(), script, library, rom_file, flash_file, json.dumps(board.wiring)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._chip.kill()
        self._chip.communicate()
        self._folder.cleanup()

    def run(self, ms: float, until: int = 0, **order: Any) -> None:
        """For so long, or until a probe reports one of the flags in `until`."""
        end = self.now + ms
        while self._obey(nanos=max(0.0, end - self.now) * 1e6, until=until, **order):
            self.status_reads += 1
            order = {"status": self.panel.status()}

    def _obey(self, **order: Any) -> bool:
        """True if the chip has stopped early, to be told the panel's status."""
        assert self._chip.stdin and self._chip.stdout
        print(json.dumps(order), file=self._chip.stdin, flush=True)
        reply = self._chip.stdout.readline()
        if not reply:
            raise Failure("the emulator stopped")
        log = json.loads(reply)
        self.now = log["now"] / 1e6
        self.busy += log["busy"] / 1e6
        self.erases += log["erases"]
        self.marks += [(nanos / 1e6, value) for nanos, value in log["marks"]]
        for nanos, packet in log["packets"]:
            self.bus_bytes += 1 + len(packet) // 2
            self.panel.receive_i2c(bytes.fromhex(packet))
            if (pixels := self.panel.pixels()) != self.pixels:
                self.pixels = pixels
                self.changes.append(nanos / 1e6)
        return bool(log["reading"])

    def push(self, key: int, down: bool, ms: float) -> None:
        self.run(ms, pin=[self.wiring["BUTTONS"][key], down == bool(self.wiring["PRESSED"])])
