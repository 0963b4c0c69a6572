"""Reads the binary info of a program built with the Pico SDK, as `picotool info` does."""

import struct
from dataclasses import dataclass, field

from host_sim.image.uf2 import FLASH, Uf2

_HEADER_START, _HEADER_END = 0x7188EBF2, 0xE71AA390
_HEADER_WITHIN = 256  # words from the start of flash
_MAX_ENTRIES, _MAX_COPIES, _MAX_TEXT = 4096, 10, 256
_TEXT, _BLOCK_DEVICE = 6, 7  # kinds of entry
_TEXTS = {0x02031C86: "name", 0x11A9BC3A: "version", 0xB63CFFBB: "board"}


@dataclass
class Program:
    """What a program's binary info says about it. Whatever it leaves out is empty."""

    name: str = ""
    version: str = ""
    board: str = ""
    drives: dict[str, range] = field(default_factory=dict)  # their addresses, by name


class _Memory:
    """Memory as the program sees it, once it has copied its data from flash to RAM."""

    def __init__(self, uf2: Uf2, copy_table: int) -> None:
        self._uf2 = uf2
        self._copies = []
        for source, start, end in struct.iter_unpack("<3I", uf2.read(copy_table, 12 * _MAX_COPIES)):
            if not source:
                break
            self._copies.append((range(start, end), source - start))

    def _read(self, address: int, size: int) -> bytes:
        shift = next((shift for area, shift in self._copies if address in area), 0)
        return self._uf2.read(address + shift, size)

    def numbers(self, layout: str, address: int) -> tuple[int, ...]:
        """Unpack the `struct` format `layout` at an address."""
        return struct.unpack(layout, self._read(address, struct.calcsize(layout)))

    def text(self, address: int) -> str:
        """Return the C string at an address."""
        return self._read(address, _MAX_TEXT).partition(b"\0")[0].decode(errors="replace")


def read(uf2: Uf2) -> Program:
    """Return a program's binary info, which is empty if it has none."""
    program = Program()
    words = struct.unpack(f"<{_HEADER_WITHIN}I", uf2.read(FLASH, 4 * _HEADER_WITHIN))
    for at in range(_HEADER_WITHIN - 4):
        start, first, last, copy_table, end = words[at : at + 5]
        if (start, end) == (_HEADER_START, _HEADER_END):
            memory = _Memory(uf2, copy_table)
            for pointer in range(first, last, 4)[:_MAX_ENTRIES]:
                _read_entry(program, memory, *memory.numbers("<I", pointer))
            break
    return program


def _read_entry(program: Program, memory: _Memory, entry: int) -> None:
    """Copy the entry at this address into `program`, if it is of a kind that we use."""
    (kind,) = memory.numbers("<H", entry)
    if kind == _TEXT:
        subject, text = memory.numbers("<4x2I", entry)
        if subject in _TEXTS:
            setattr(program, _TEXTS[subject], memory.text(text))
    elif kind == _BLOCK_DEVICE:
        name, address, size = memory.numbers("<4x3I", entry)
        program.drives[memory.text(name)] = range(address, address + size)
