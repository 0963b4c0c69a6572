"""Reads and writes the UF2 files that the boot ROM of an RP2040 or RP2350 takes."""

import struct
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from host_sim.errors import BadInput

FLASH, FLASH_SIZE = 0x1000_0000, 16 * 1024 * 1024
PAGE, SECTOR, BLOCK = 256, 4096, 512  # bytes in a flash page, a flash sector and a UF2 block
RP2040, RP2350 = 0xE48BFF56, 0xE48BFF59
CHIPS = {RP2040: "RP2040", RP2350: "RP2350", 0xE48BFF5A: "RP2350, RISC-V"}

_ABSOLUTE = 0xE48BFF57  # the family of the block that `Uf2.first_block` keeps
_HAS_FAMILY = 0x2000
_START, _END = b"UF2\nWQ]\x9e", b"0o\xb1\n"
_LAYOUT = struct.Struct("<8s6I476s4s")
_ERASED = b"\xff" * PAGE


class _Block(NamedTuple):
    """The fields of one 512-byte block of a UF2 file."""

    start: bytes
    flags: int
    address: int
    size: int
    number: int
    total: int
    family: int
    data: bytes
    end: bytes


@dataclass(frozen=True)
class Uf2:
    """The contents of a UF2 file: pages of flash, for one family of chips. `bytes()` encodes it."""

    family: int
    pages: dict[int, bytes]  # by address
    # Erratum RP2350-E10: a block of another family comes first, outside the numbering.
    first_block: bytes = b""

    @classmethod
    def parse(cls, data: bytes) -> Self:
        """Decode a file. The message of any BadInput is worded to follow the file's name."""
        if not data.startswith(_START):
            raise BadInput("is not a UF2 file")
        whole = data[: len(data) - len(data) % BLOCK]
        blocks = [_Block(*fields) for fields in _LAYOUT.iter_unpack(whole)]
        first_block = whole[:BLOCK] if blocks and blocks[0].family == _ABSOLUTE else b""
        blocks = blocks[bool(first_block) :]
        if sum(block.number == 0 and block.family in CHIPS for block in blocks) > 1:
            raise BadInput("holds several images, and Tefuda can be added to only one")
        if blocks and blocks[0].family not in CHIPS:
            raise BadInput("is for another chip than the RP2040 or RP2350")
        if not blocks or not all(
            (block.start, block.end, block.size) == (_START, _END, PAGE)
            and (block.number, block.total, block.family) == (number, len(blocks), blocks[0].family)
            and block.address % PAGE == 0
            for number, block in enumerate(blocks)
        ):
            raise BadInput("is a damaged or incomplete UF2 file")
        return cls(
            blocks[0].family, {block.address: block.data[:PAGE] for block in blocks}, first_block
        )

    def read(self, address: int, size: int) -> bytes:
        """Return bytes of flash. What the file leaves out reads as erased."""
        skip = address % PAGE
        pages = range(address - skip, address + size, PAGE)
        return b"".join(self.pages.get(at, _ERASED) for at in pages)[skip : skip + size]

    def replacing(self, area: range, sectors: dict[int, bytes]) -> Self:
        """Return a copy that has only `sectors` in `area`. They are numbered from its start."""
        pages = {at: page for at, page in self.pages.items() if at not in area}
        for number, sector in sectors.items():
            for at in range(0, SECTOR, PAGE):
                pages[area.start + number * SECTOR + at] = sector[at : at + PAGE]
        return replace(self, pages=pages)

    def __bytes__(self) -> bytes:
        # Erratum RP2040-E14: the ROM tells by a block's number when to erase, so sectors go whole.
        sectors = sorted({at - at % SECTOR for at in self.pages})
        addresses = [at for sector in sectors for at in range(sector, sector + SECTOR, PAGE)]
        total, family = len(addresses), self.family
        return self.first_block + b"".join(
            _LAYOUT.pack(
                _START, _HAS_FAMILY, at, PAGE, number, total, family, self.read(at, PAGE), _END
            )
            for number, at in enumerate(addresses)
        )
