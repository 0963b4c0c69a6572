"""The two kinds of frame on the link cable, the hello and the report.

Only a frame's first byte has its top bit set, so noise costs one frame and no more. Numbers are
sent seven bits to a byte, lowest first. Each name that ends in _AT is an offset in a frame.
"""

from micropython import const

from tefuda.hw import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.shell.play.game import Game

START = const(0x80)

# A hello says who a console is and what it is playing. Its layout is the same in every release.
HELLO = const(START | 0x40)
OFFERING = const(1)  # a flag in the first byte: the match is on offer, and has not been dealt
PREVIOUS = const(2)  # another: this is the match that the sender's offer would replace
FIRMWARE_AT = const(1)
NAME_AT = const(3)
CODE_AT = const(5)
SEED_AT = const(7)
OPTIONS_AT = const(15)
TERMS_END = const(21)  # the end of the options
HELLO_SIZE = const(25)

# A report says how far a match has got, and repeats the sender's last move.
SEAT = const(1)  # flags in the first byte; this one is the sender's seat
LEAVING = const(2)
DISAGREEING = const(4)
GAVE_UP = const(8)
ENDED = const(0x10)  # the match is over there, or has been counted and deleted
SENT_AT = const(1)
RECEIVED_AT = const(2)
MOVE_AT = const(3)
STATE_CRC_AT = const(6)
REPORT_SIZE = const(13)

COUNT_MASK = const(0x7F)  # moves are counted modulo 128
_CRC_BYTES = const(4)
_POLYNOMIAL = const(0x1864CFB)  # CRC-24, as in OpenPGP: a wider one would outgrow a small int
CRC_INIT = const(0xB704CE)


def _nibble_crc(nibble: int) -> int:
    crc = nibble << 20
    for _ in range(4):
        crc = crc << 1 ^ (_POLYNOMIAL if crc >> 23 else 0)
    return crc


_TABLE = [_nibble_crc(nibble) for nibble in range(16)]


def crc24(data: "bytes | bytearray", size: int, crc: int) -> int:
    """Return the CRC of the first `size` bytes, starting from `crc`."""
    for at in range(size):
        crc ^= data[at] << 16
        crc = (crc & 0xFFFFF) << 4 ^ _TABLE[crc >> 20]
        crc = (crc & 0xFFFFF) << 4 ^ _TABLE[crc >> 20]
    return crc


def put(frame: bytearray, at: int, size: int, number: int) -> None:
    """Write a number in `size` bytes of a frame."""
    for place in range(size):
        frame[at + place] = number >> 7 * place & 0x7F


def get(frame: bytearray, at: int, size: int) -> int:
    """Read a number from `size` bytes of a frame."""
    number = 0
    for place in range(size):
        number |= frame[at + place] << 7 * place
    return number


def add_crc(frame: bytearray, init: int) -> None:
    """Write the CRC at the end of a frame."""
    end = len(frame) - _CRC_BYTES
    put(frame, end, _CRC_BYTES, crc24(frame, end, init))


def has_good_crc(frame: bytearray, init: int) -> bool:
    end = len(frame) - _CRC_BYTES
    return get(frame, end, _CRC_BYTES) == crc24(frame, end, init)


def fingerprints(game: "Game") -> "tuple[int, ...]":
    """Return three checksums: of the firmware, the game's name and its code."""
    return (int(files.read_asset("link.fingerprint")),) + game.fingerprints


def make_hello(
    first_byte: int, game: "Game", seed: bytes, options: "bytes | bytearray"
) -> bytearray:
    hello = bytearray(HELLO_SIZE)
    hello[0], hello[SEED_AT:TERMS_END] = first_byte, seed + bytes(options)
    for place, number in enumerate(fingerprints(game)):
        put(hello, FIRMWARE_AT + 2 * place, 2, number)
    add_crc(hello, CRC_INIT)
    return hello


def match_crc(hello: bytearray) -> int:
    """Return the start of the CRC of this match's reports. A report of any other then fails it."""
    return crc24(bytes(1) + hello[1:], TERMS_END, CRC_INIT)


class FrameParser:
    """Collects bytes into frames. It does not check their CRCs."""

    def __init__(self) -> None:
        self._hello, self._report = bytearray(HELLO_SIZE), bytearray(REPORT_SIZE)
        self._frame, self._filled = self._report, REPORT_SIZE

    def add(self, byte: int) -> "bytearray | None":
        """Take one byte. Return the frame if it is now complete; its buffer will be reused."""
        if byte & START:
            self._frame, self._filled = self._hello if byte >= HELLO else self._report, 0
        if self._filled == len(self._frame):
            return None
        self._frame[self._filled] = byte
        self._filled += 1
        return self._frame if self._filled == len(self._frame) else None
