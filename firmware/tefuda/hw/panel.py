"""The driver of the OLED display."""

from array import array
from time import sleep_ms

from framebuf import GS8, FrameBuffer
from machine import Pin
from micropython import const

from tefuda import board
from tefuda.hw.controllers import (
    COMMON_INIT,
    DEFAULT_CONTRAST,
    FLIPPED,
    INIT_SEQUENCES,
    NO_STATUS,
    NOP,
    SET_CONTRAST,
    SET_DISPLAY_OFF,
    SET_DISPLAY_ON,
    SET_HIGH_COLUMN,
    SET_LOW_COLUMN,
    SET_PAGE,
    SPARE_COLUMNS,
    STATUS_OFF,
    UPRIGHT,
)

if board.USES_SPI:
    from tefuda.hw.spi import Bus
else:
    from tefuda.hw.i2c import Bus  # type: ignore[assignment]

WIDTH = const(128)
HEIGHT = const(64)
PAGES = const(8)
RESET_MS = const(30)  # cheap modules need far longer than the datasheets say
_PAIRS = const(WIDTH // 2)
_COMMANDS = const(0)  # the index in `_packets` of three commands with no columns
_LONG_GAP = const(10)  # unchanged pairs of columns: to send more takes longer than a new packet


class Panel:
    """Holds the frame buffer, and sends the display only the columns that have changed.

    The display's memory is 8 pages of 128 bytes. A byte is one column of a page, 8 pixels high.
    Draw in `frame`, then call `send_changes` until it returns False. It compares `frame` with a
    copy of what was last sent.
    """

    def __init__(self) -> None:
        self.bus = Bus()
        self.ready = False  # connected; a bus error clears this until the next connect()
        # Two columns to an element, so that looking for changes takes half the steps.
        self.frame = array("H", bytes(WIDTH * PAGES))
        self._pages, self._sent = (
            [whole[at : at + _PAIRS] for at in range(0, len(whole), _PAIRS)]
            for whole in (memoryview(self.frame), memoryview(self.frame[:]))
        )
        self._unsent_pages = 0  # how many, from the top, must be sent whole, changed or not
        self._is_on = self._has_status = False
        # Slicing allocates, so there is a view ready for a command and for each multiple of
        # eight columns, and bytes are copied by blitting them as 8-bit pixels.
        self._buffer = bytearray(1 + WIDTH)
        packet = memoryview(self._buffer)
        self._packets = [
            packet[1 - Bus.HEADER : 1 + (size or 3)] for size in range(0, WIDTH + 1, 8)
        ]
        self._payload = FrameBuffer(packet[1:], WIDTH, 1, GS8)
        self._span = [self.frame, WIDTH, PAGES, GS8, WIDTH]
        self.configure(board.CONTROLLER, False, DEFAULT_CONTRAST)

    def configure(self, controller: int, flipped: bool, contrast: int) -> None:
        """Choose the controller, the orientation and the contrast, and set the display up."""
        sequence = COMMON_INIT + INIT_SEQUENCES[board.CONTROLLER]
        spare = SPARE_COLUMNS[controller]
        offset = board.COLUMN_OFFSET
        if controller != board.CONTROLLER:
            # The board's own is sent too: without its charge pump, a wrong choice would be dark.
            sequence += INIT_SEQUENCES[controller]
            offset = spare // 2
        self._sequence = sequence + (FLIPPED if flipped else UPRIGHT)
        self._offset, self.contrast = spare - offset if flipped else offset, contrast
        self.resend()

    def hold_reset(self, held: bool) -> None:
        """Hold or release the reset pin. Wait RESET_MS after each."""
        if board.RESET >= 0:
            Pin(board.RESET, Pin.OUT, value=not held)

    def connect(self) -> bool:
        """Find the display and set it up. It comes on once the whole frame has been sent."""
        self.ready = self.bus.open()
        self.switch_off()
        # SPI has no status byte, and some clones get it wrong.
        self._has_status = self._status() == STATUS_OFF
        self.resend()
        return self.ready

    def connect_blocking(self) -> None:
        """Reset and connect, sleeping in between. For use when the main loop is not running."""
        for held in (True, False):
            self.hold_reset(held)
            sleep_ms(RESET_MS)
        self.connect()

    def resend(self) -> None:
        """Send the init sequence again, and queue the whole frame. This does not flicker."""
        for at in range(0, len(self._sequence), 2):
            self._command(self._sequence[at], self._sequence[at + 1])
        self.set_contrast(self.contrast)
        self._unsent_pages = PAGES

    def reports_on(self) -> bool:
        """Return True only if the status byte confirms that the display is on."""
        return self._has_status and self._status() == 0

    def _status(self) -> int:
        status = self.bus.status() if self.ready else NO_STATUS
        return status if status == NO_STATUS else status & STATUS_OFF

    def has_unsent(self) -> bool:
        """Return whether pages that `resend` queued are still waiting."""
        return self.ready and self._unsent_pages > 0

    def set_contrast(self, contrast: int) -> None:
        self.contrast = contrast
        self._command(SET_CONTRAST, contrast)

    def switch_off(self) -> None:
        self._is_on = False
        self._command(SET_DISPLAY_OFF)

    def send_changes(self) -> bool:
        """Send some changed columns. Return False if there was nothing to send.

        It starts no further run after half a page's worth, so that a call takes at most about 6 ms.
        """
        if not self._is_on:
            return self._send_unsent_page()
        new, old = self._pages, self._sent
        page = sent = 0
        while page < PAGES:
            if new[page] == old[page]:
                page += 1
            elif sent < WIDTH // 2:
                sent += self._send_run(page)
            else:
                break
        return sent > 0 or self._send_unsent_page()  # real changes go before a resend

    def _send_unsent_page(self) -> bool:
        if not self._unsent_pages:
            return False
        self._unsent_pages -= 1
        page = self._unsent_pages
        self._send_span(page, 0, WIDTH)
        self._sent[page][:] = self._pages[page]
        if not self._unsent_pages:
            self._command(SET_DISPLAY_ON)
            self._is_on = True
        return True

    def _send_run(self, page: int) -> int:
        """Send a page from its first change to the next long gap. Return the count of columns."""
        first = _first_change(self._pages[page], self._sent[page])
        size = (2 * (_copy_run(self._pages[page], self._sent[page], first) - first) + 8) & ~7
        self._send_span(page, min(2 * first, WIDTH - size), size)
        return size

    def _send_span(self, page: int, left: int, size: int) -> None:
        self._span[1] = left + size
        left += self._offset
        self._command(SET_PAGE | page, SET_LOW_COLUMN | left & 15, SET_HIGH_COLUMN | left >> 4)
        self._payload.blit(self._span, self._offset - left, -page)  # type: ignore[arg-type]
        self._send(size >> 3)

    def _command(self, first: int, second: int = NOP, third: int = NOP) -> None:
        buffer = self._buffer
        buffer[1], buffer[2], buffer[3] = first, second, third
        self._send(_COMMANDS)

    def _send(self, groups: int) -> None:
        """Send so many groups of eight columns from the buffer; or for _COMMANDS, its commands."""
        self.ready = self.ready and self.bus.send(self._packets[groups], groups > 0)


def _first_change(new: memoryview, old: memoryview) -> int:
    pair = 0
    while new[pair] == old[pair]:
        pair += 1
    return pair


def _copy_run(new: memoryview, old: memoryview, pair: int) -> int:
    """Copy changes to `old`, from `pair` to the next long gap. Return the last pair changed."""
    last = pair
    while pair < _PAIRS and pair - last <= _LONG_GAP:
        if new[pair] != old[pair]:
            old[pair], last = new[pair], pair
        pair += 1
    return last
