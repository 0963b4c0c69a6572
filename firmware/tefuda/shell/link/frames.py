"""What crosses the cable. Only a frame's first byte has its top bit set, so noise loses one frame.

Numbers go seven bits to a byte, lowest first.
"""

from micropython import const

from tefuda.hw import files

START = const(0x80)

# A hello says who a console is and what it is playing. Its shape is the same in every release.
HELLO = const(START | 0x40)
OFFERING = const(1)  # beside HELLO: nobody has joined yet
FIRMWARE_AT = const(1)
NAME_AT = const(3)
CODE_AT = const(5)
SEED_AT = const(7)
OPTIONS_AT = const(15)
HELLO_SIZE = const(25)

# A report says how far a match has got, and repeats the sender's last move.
SEAT = const(1)  # beside START: the sender's
LEAVING = const(2)
DISAGREEING = const(4)
MADE_AT = const(1)
TAKEN_AT = const(2)
MOVE_AT = const(3)
CHECK_AT = const(6)
REPORT_SIZE = const(13)

COUNT = const(0x7F)  # moves are counted modulo 128
_CRC_BYTES = const(4)
_POLYNOMIAL = const(0x1864CFB)  # CRC-24, as in OpenPGP: a wider one would outgrow a small int
USUAL_KEY = const(0xB704CE)


def _nibble_crc(nibble: int) -> int:
    crc = nibble << 20
    for _ in range(4):
        crc = crc << 1 ^ (_POLYNOMIAL if crc >> 23 else 0)
    return crc


_TABLE = [_nibble_crc(nibble) for nibble in range(16)]


def crc24(data: "bytes | bytearray", size: int, crc: int) -> int:
    for at in range(size):
        crc ^= data[at] << 16
        crc = (crc & 0xFFFFF) << 4 ^ _TABLE[crc >> 20]
        crc = (crc & 0xFFFFF) << 4 ^ _TABLE[crc >> 20]
    return crc


def put(frame: bytearray, at: int, size: int, number: int) -> None:
    for place in range(size):
        frame[at + place] = number >> 7 * place & 0x7F


def get(frame: bytearray, at: int, size: int) -> int:
    number = 0
    for place in range(size):
        number |= frame[at + place] << 7 * place
    return number


def seal(frame: bytearray, key: int) -> None:
    end = len(frame) - _CRC_BYTES
    put(frame, end, _CRC_BYTES, crc24(frame, end, key))


def is_sealed(frame: bytearray, key: int) -> bool:
    end = len(frame) - _CRC_BYTES
    return get(frame, end, _CRC_BYTES) == crc24(frame, end, key)


def prints() -> "dict[str, tuple[int, int, int]]":
    """For each game, what stands for the firmware, for its name and for its code."""
    found = {}
    for line in files.read_asset("prints").decode().split():
        game, firmware, name, code = line.split(":")
        found[game] = int(firmware), int(name), int(code)
    return found


class Gatherer:
    """Turns bytes into frames, whose seals are still to be checked."""

    def __init__(self) -> None:
        self._hello, self._report = bytearray(HELLO_SIZE), bytearray(REPORT_SIZE)
        self._frame, self._filled = self._report, REPORT_SIZE

    def add(self, byte: int) -> "bytearray | None":
        if byte & START:
            self._frame, self._filled = self._hello if byte >= HELLO else self._report, 0
        if self._filled == len(self._frame):
            return None
        self._frame[self._filled] = byte
        self._filled += 1
        return self._frame if self._filled == len(self._frame) else None
