"""SSD1306 and SH1106. Draw in `frame`; the driver finds what changed and sends only that."""

from array import array
from time import sleep_us

from framebuf import GS8, FrameBuffer
from machine import Pin
from micropython import const

from tefuda import board

if board.USES_SPI:
    from tefuda.hw.spi import Bus
else:
    from tefuda.hw.i2c import Bus  # type: ignore[assignment]

WIDTH = const(128)
HEIGHT = const(64)
PAGES = const(8)
_PAIRS = const(WIDTH // 2)

SSD1306 = const(0)
SH1106 = const(1)

_OFF = const(0xAE)
_ON = const(0xAF)
_CONTRAST = const(0x81)
_NOP = const(0xE3)
_PAGE = const(0xB0)
_COLUMN_HIGH = const(0x10)

# Commands go three bytes at a time. Everything is set: a soft reset leaves the panel as it was.
_COMMON = const(
    b"\xae\xa8\x3f"  # off; 64 rows
    b"\x40\xd3\x00"  # from line 0; no offset
    b"\xa4\xda\x12"  # show the RAM; alternate row pins
    b"\xa6\xd5\x80"  # not inverted; clock
)
_FOR_SSD1306 = const(
    b"\x2e\x20\x02"  # no scrolling; page addressing
    b"\xe3\x8d\x14"  # charge pump
    b"\xe3\xd9\xf1"  # precharge
    b"\xe3\xdb\x30"  # VCOMH
)
_FOR_SH1106 = const(
    b"\x32\xad\x8b"  # 8 V charge pump
    b"\xe3\xd9\x22"  # precharge
    b"\xe3\xdb\x35"  # VCOMH
)


class Panel:
    def __init__(self) -> None:
        self.bus = Bus()
        self.ready = False  # a bus error clears this until the next connect()
        # Two columns to an element, so that looking for changes takes half the steps.
        self.frame = array("H", bytes(WIDTH * PAGES))
        self._pages, self._sent = (
            [whole[at : at + _PAIRS] for at in range(0, len(whole), _PAIRS)]
            for whole in (memoryview(self.frame), memoryview(self.frame[:]))
        )
        self._unknown = 0  # a bit for each page whose RAM may hold anything
        self._offset = 0
        # Slicing allocates, so there is a view ready for a command and for each multiple of
        # eight columns, and bytes are copied by blitting them as 8-bit pixels.
        self._buffer = bytearray(1 + WIDTH)
        packet = memoryview(self._buffer)
        self._packets = [
            packet[1 - Bus.HEADER : 1 + (size or 3)] for size in range(0, WIDTH + 1, 8)
        ]
        self._payload = FrameBuffer(packet[1:], WIDTH, 1, GS8)
        self._span = [self.frame, WIDTH, PAGES, GS8, WIDTH]

    def connect(self, controller: int, flipped: int, contrast: int) -> None:
        """Set the panel up. It comes on when the whole frame has been sent."""
        if board.RESET >= 0:
            reset = Pin(board.RESET, Pin.OUT, value=0)
            sleep_us(20)
            reset.value(1)
            sleep_us(20)
        self.bus.open(self.ready)
        self.ready = True
        table = _COMMON + (_FOR_SH1106 if board.CONTROLLER == SH1106 else _FOR_SSD1306)
        self._offset = board.COLUMN_OFFSET
        if controller != board.CONTROLLER:
            # The board's table goes too: without its pump, a wrong choice would be a dark panel.
            table += _FOR_SH1106 if controller == SH1106 else _FOR_SSD1306
            self._offset = 2 * controller
        if flipped and controller == SH1106:
            self._offset = 4 - self._offset
        for at in range(0, len(table), 3):
            self._command(table[at], table[at + 1], table[at + 2])
        self._command(0xA0 if flipped else 0xA1, 0xC0 if flipped else 0xC8)
        self.set_contrast(contrast)
        self._unknown = 0xFF

    def set_contrast(self, contrast: int) -> None:
        self._command(_CONTRAST, contrast)

    def switch_off(self) -> None:
        self._command(_OFF)

    def send_changes(self) -> bool:
        """Send changed pages for at most 6 ms. False if there were none."""
        page = sent = 0
        while page < PAGES and sent < WIDTH // 2:
            if self._pages[page] != self._sent[page] or self._unknown >> page & 1:
                sent += self._send_page(page)
                self._sent[page][:] = self._pages[page]
            page += 1
        return sent > 0

    def _send_page(self, page: int) -> int:
        """Returns how many columns it took."""
        if self._unknown >> page & 1:
            self._send_span(page, 0, WIDTH)
            self._unknown ^= 1 << page
            if not self._unknown:
                self._command(_ON)
            return WIDTH
        left = 2 * self._find_change(page, 0, 1)
        size = (2 * self._find_change(page, _PAIRS - 1, -1) - left + 8) & ~7
        left = min(left, WIDTH - size)
        self._send_span(page, left, size)
        return size

    def _find_change(self, page: int, pair: int, step: int) -> int:
        new, old = self._pages[page], self._sent[page]
        while new[pair] == old[pair]:
            pair += step
        return pair

    def _send_span(self, page: int, left: int, size: int) -> None:
        self._span[1] = left + size
        left += self._offset
        self._command(_PAGE | page, left & 15, _COLUMN_HIGH | left >> 4)
        self._payload.blit(self._span, self._offset - left, -page)  # type: ignore[arg-type]
        self._send(size >> 3)

    def _command(self, first: int, second: int = _NOP, third: int = _NOP) -> None:
        buffer = self._buffer
        buffer[1], buffer[2], buffer[3] = first, second, third
        self._send(0)

    def _send(self, eights: int) -> None:
        if self.ready:
            try:
                self.bus.send(self._packets[eights], eights > 0)
            except OSError:
                self.ready = False
