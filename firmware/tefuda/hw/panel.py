"""The OLED. Draw in `frame`; the driver finds what changed and sends only that."""

from array import array
from time import sleep_ms

from framebuf import GS8, FrameBuffer
from machine import Pin
from micropython import const

from tefuda import board
from tefuda.hw import controllers
from tefuda.hw.controllers import COLUMN_HIGH, COLUMN_LOW, NO_STATUS, NOP, PAGE

if board.USES_SPI:
    from tefuda.hw.spi import Bus
else:
    from tefuda.hw.i2c import Bus  # type: ignore[assignment]

WIDTH = const(128)
HEIGHT = const(64)
PAGES = const(8)
RESET_MS = const(30)  # cheap modules need far longer than the datasheets say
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
        self._lit = self._can_tell = False
        # Slicing allocates, so there is a view ready for a command and for each multiple of
        # eight columns, and bytes are copied by blitting them as 8-bit pixels.
        self._buffer = bytearray(1 + WIDTH)
        packet = memoryview(self._buffer)
        self._packets = [
            packet[1 - Bus.HEADER : 1 + (size or 3)] for size in range(0, WIDTH + 1, 8)
        ]
        self._payload = FrameBuffer(packet[1:], WIDTH, 1, GS8)
        self._span = [self.frame, WIDTH, PAGES, GS8, WIDTH]
        self.configure(board.CONTROLLER, False, controllers.USUAL_CONTRAST)

    def configure(self, controller: int, flipped: bool, contrast: int) -> None:
        set_up = controllers.FOR_ALL + controllers.SET_UPS[board.CONTROLLER]
        spare = controllers.SPARE_COLUMNS[controller]
        offset = board.COLUMN_OFFSET
        if controller != board.CONTROLLER:
            # The board's set-up goes too: without its pump, a wrong choice would be a dark panel.
            set_up += controllers.SET_UPS[controller]
            offset = spare // 2
        self._set_up = set_up + (controllers.FLIPPED if flipped else controllers.UPRIGHT,)
        self._offset, self._contrast = spare - offset if flipped else offset, contrast
        self.refresh()

    def hold_reset(self, held: bool) -> None:
        """It must be held for RESET_MS, and the panel then left alone for as long."""
        if board.RESET >= 0:
            Pin(board.RESET, Pin.OUT, value=not held)

    def connect(self) -> bool:
        """Find the panel and set it up. It comes on when the whole frame has been sent."""
        self.ready = self.bus.open()
        self.switch_off()
        self._can_tell = self._status() == controllers.STATUS_OFF  # SPI and some clones cannot
        self.refresh()
        return self.ready

    def connect_slowly(self) -> None:
        """For when there is no loop."""
        for held in (True, False):
            self.hold_reset(held)
            sleep_ms(RESET_MS)
        self.connect()

    def refresh(self) -> None:
        """Have everything sent again. A panel that has lost none of it shows no change."""
        for command, argument in self._set_up:
            self._command(command, argument)
        self.set_contrast(self._contrast)
        self._unknown = PAGES

    def says_it_is_lit(self) -> bool:
        return self._can_tell and self._status() == 0

    def _status(self) -> int:
        status = self.bus.status() if self.ready else NO_STATUS
        return status if status == NO_STATUS else status & controllers.STATUS_OFF

    def has_unsent(self) -> bool:
        return self.ready and self._unknown > 0

    def set_contrast(self, contrast: int) -> None:
        self._contrast = contrast
        self._command(controllers.CONTRAST, contrast)

    def switch_off(self) -> None:
        self._lit = False
        self._command(controllers.OFF)

    def send_changes(self) -> bool:
        """Send changed runs of columns for at most 6 ms. False if there were none."""
        if not self._lit:
            return self._send_unknown_page()
        new, old = self._pages, self._sent
        page = sent = 0
        while page < PAGES:
            if new[page] == old[page]:
                page += 1
            elif sent < WIDTH // 2:
                sent += self._send_run(page)
            else:
                break
        return sent > 0 or self._send_unknown_page()  # a refresh gives way to the cursor

    def _send_unknown_page(self) -> bool:
        if not self._unknown:
            return False
        self._unknown -= 1
        page = self._unknown
        self._send_span(page, 0, WIDTH)
        self._sent[page][:] = self._pages[page]
        if not self._unknown:
            self._command(controllers.ON)
            self._lit = True
        return True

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
        self.ready = self.ready and self.bus.send(self._packets[eights], eights > 0)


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
