"""UF2 files made and read from the formats' descriptions, without the code under test."""

import struct

FLASH = 0x10000000
RP2040, ABSOLUTE, RP2350, RISC_V = 0xE48BFF56, 0xE48BFF57, 0xE48BFF59, 0xE48BFF5A
_RAM = 0x20000000


def block(address, data, number, total, family, flags=0x2000):
    head = (0x0A324655, 0x9E5D5157, flags, address, 256, number, total, family)
    return struct.pack("<8I", *head) + data.ljust(476, b"\0") + struct.pack("<I", 0x0AB16F30)


LEADER = block(0x10FFFF00, b"\xef" * 256 + b"\x04\xe3\x57\x99", 0, 2, ABSOLUTE, 0xA000)


def program(name="MicroPython", version="v1.28.0", drive=(0x100A0000, 352), more=b""):
    """Binary info and nothing to run. It ends within a sector, and its name is copied to RAM."""
    flash = bytearray(0x1300)

    def put(at, data):
        flash[at : at + len(data)] = data
        return FLASH + at

    def text(subject, address):
        return struct.pack("<H2sII", 6, b"RP", subject, address)

    def device(name, address, sectors):
        return struct.pack("<H2s4IH", 7, b"MP", name, address, sectors * 4096, 0, 3)

    entries = [
        text(0x02031C86, _RAM),
        text(0x11A9BC3A, put(0x5FC, version.encode())),
        text(0xB63CFFBB, put(0x640, b"pico")),
        *([device(put(0x660, b"MicroPython"), *drive)] if drive else []),
        device(put(0x680, b"ROMFS"), 0x10080000, 32),
    ]
    pointers = [put(0x400 + 32 * number, entry) for number, entry in enumerate(entries)]
    first = put(0x300, struct.pack(f"<{len(pointers)}I", *pointers))
    copies = put(0x200, struct.pack("<3I", put(0x700, name.encode()), _RAM, _RAM + 64))
    put(0x1D4, struct.pack("<5I", 0x7188EBF2, first, first + 4 * len(pointers), copies, 0xE71AA390))
    put(0x1200, more)
    return bytes(flash)


def uf2(flash, family=RP2040):
    total = len(flash) // 256
    blocks = (
        block(FLASH + 256 * n, flash[256 * n :][:256], n, total, family) for n in range(total)
    )
    return (LEADER if family in (RP2350, RISC_V) else b"") + b"".join(blocks)


def blocks(data):
    """The address and payload of each."""
    return [
        (int.from_bytes(data[at + 12 : at + 16], "little"), data[at + 32 : at + 288])
        for at in range(0, len(data), 512)
    ]


def write_to_flash(data, flash):
    """What the boot ROM does with the file."""
    for address, page in blocks(data.removeprefix(LEADER)):
        flash[address - FLASH : address - FLASH + 256] = page
    return flash
