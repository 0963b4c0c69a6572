"""The OLED. Draw in `frame`; the driver finds what changed and sends only that."""

from array import array
from time import sleep_us

from framebuf import GS8, FrameBuffer
from machine import Pin
from micropython import const

from tefuda import board
from tefuda.hw import controllers
from tefuda.hw.controllers import COLUMN_HIGH, COLUMN_LOW, NOP, PAGE

if board.USES_SPI:
    from tefuda.hw.spi import Bus
else:
    from tefuda.hw.i2c import Bus  # type: ignore[assignment]

WIDTH = const(128)
HEIGHT = const(64)
PAGES = const(8)
_PAIRS = const(WIDTH // 2)
_LONG_GAP = const(10)  # in pairs: sending more than this takes longer than starting again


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
        self._unknown = 0  # how many pages, from the top, whose RAM may hold anything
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

    def connect(self, controller: int, flipped: bool, contrast: int) -> None:
        """Set the panel up. It comes on when the whole frame has been sent."""
        if board.RESET >= 0:
            reset = Pin(board.RESET, Pin.OUT, value=0)
            sleep_us(20)
            reset.value(1)
            sleep_us(20)
        self.bus.open(self.ready)
        self.ready = True
        self._command(controllers.OFF)
        set_up = controllers.FOR_ALL + controllers.SET_UPS[board.CONTROLLER]
        spare = controllers.SPARE_COLUMNS[controller]
        self._offset = board.COLUMN_OFFSET
        if controller != board.CONTROLLER:
            # The board's set-up goes too: without its pump, a wrong choice would be a dark panel.
            set_up += controllers.SET_UPS[controller]
            self._offset = spare // 2
        for command, argument in set_up:
            self._command(command, argument)
        if flipped:
            self._offset = spare - self._offset
            self._command(controllers.RIGHT_TO_LEFT, controllers.BOTTOM_TO_TOP)
        else:
            self._command(controllers.LEFT_TO_RIGHT, controllers.TOP_TO_BOTTOM)
        self.set_contrast(contrast)
        self._unknown = PAGES

    def is_whole(self) -> bool:
        return not self._unknown

    def set_contrast(self, contrast: int) -> None:
        self._command(controllers.CONTRAST, contrast)

    def switch_off(self) -> None:
        self._command(controllers.OFF)

    def send_changes(self) -> bool:
        """Send changed runs of columns for at most 6 ms. False if there were none."""
        if self._unknown:
            self._send_unknown_page()
            return True
        new, old = self._pages, self._sent
        page = sent = 0
        while page < PAGES:
            if new[page] == old[page]:
                page += 1
            elif sent < WIDTH // 2:
                sent += self._send_run(page)
            else:
                break
        return sent > 0

    def _send_unknown_page(self) -> None:
        self._unknown -= 1
        page = self._unknown
        self._send_span(page, 0, WIDTH)
        self._sent[page][:] = self._pages[page]
        if not self._unknown:
            self._command(controllers.ON)

    def _send_run(self, page: int) -> int:
        """From the page's first change to the next long gap. Returns how many columns it took."""
        first = _first_change(self._pages[page], self._sent[page])
        size = (2 * (_copy_run(self._pages[page], self._sent[page], first) - first) + 8) & ~7
        self._send_span(page, min(2 * first, WIDTH - size), size)
        return size

    def _send_span(self, page: int, left: int, size: int) -> None:
        self._span[1] = left + size
        left += self._offset
        self._command(PAGE | page, COLUMN_LOW | left & 15, COLUMN_HIGH | left >> 4)
        self._payload.blit(self._span, self._offset - left, -page)  # type: ignore[arg-type]
        self._send(size >> 3)

    def _command(self, first: int, second: int = NOP, third: int = NOP) -> None:
        buffer = self._buffer
        buffer[1], buffer[2], buffer[3] = first, second, third
        self._send(0)

    def _send(self, eights: int) -> None:
        if self.ready:
            try:
                self.bus.send(self._packets[eights], eights > 0)
            except OSError:
                self.ready = False


def _first_change(new: memoryview, old: memoryview) -> int:
    pair = 0
    while new[pair] == old[pair]:
        pair += 1
    return pair


def _copy_run(new: memoryview, old: memoryview, pair: int) -> int:
    """Returns the run's last pair."""
    last = pair
    while pair < _PAIRS and pair - last <= _LONG_GAP:
        if new[pair] != old[pair]:
            old[pair], last = new[pair], pair
        pair += 1
    return last
