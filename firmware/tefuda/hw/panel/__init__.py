"""The display's drivers, and their base class, which finds what has changed in the frame.

Each controller has a module here, named as in `board.CONTROLLERS`, with a class `Display` that
sends the changes. docs/developing/hardware.md says how to add one.
"""

from array import array

from machine import Pin
from micropython import const

from tefuda import board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

WIDTH = const(128)
HEIGHT = const(64)
PAGES = const(8)

_RESET_MS = const(30)  # cheap modules need far longer than the datasheets say
_PAIRS = const(WIDTH // 2)
_LONG_GAP = const(10)  # unchanged pairs of columns: to send more takes longer than a new packet


def driver(controller: int) -> "Any":
    """Import a controller's module, and return its `Display` class."""
    name = "tefuda.hw.panel." + board.CONTROLLERS.split()[controller]
    return __import__(name, None, None, ("Display",)).Display


class Panel:
    """Holds the frame buffer, and finds the columns that have changed since they were last sent.

    The frame is 8 pages, each 8 pixels high, with so many `bits` for a pixel. With one bit, a byte
    is one column of a page. Draw in `frame`, then call `send_changes` until it returns False.
    """

    contrast: int  # as last set

    def __init__(self, bits: int) -> None:
        self.ready = False  # connected; a bus error clears this until the next connect()
        # Two bytes to an element, so that looking for changes takes half the steps.
        self.frame = array("H", bytes(WIDTH * PAGES * bits))
        size = _PAIRS * bits
        self._pages, self._sent = (
            [whole[at : at + size] for at in range(0, len(whole), size)]
            for whole in (memoryview(self.frame), memoryview(self.frame[:]))
        )
        # How many pages must be sent whole, changed or not. Any beyond the frame's own are parts
        # of the margin around it, which the driver clears.
        self._unsent_pages = 0
        self._is_on = False

    if TYPE_CHECKING:  # what each driver provides

        def configure(self, controller: int, flipped: bool, contrast: int) -> None:
            """Choose the controller, the orientation and the contrast, and set the display up."""

        def connect(self) -> bool:
            """Find the display and set it up. It comes on once the whole frame has been sent."""

        def check(self) -> None:
            """Set the display up again and queue the whole frame, if it may have been reset."""

        def set_contrast(self, contrast: int) -> None:
            """Set the brightness, from 0 to 255."""

        def switch_off(self) -> None:
            """Make the display dark, until the next `connect`."""

        def _switch_on(self) -> None:
            """Show the picture, all of which has been sent."""

        def _send_span(self, page: int, left: int, size: int) -> None:
            """Send `size` columns of a page, which is a multiple of 8."""

    def hold_reset(self, held: bool) -> int:
        """Hold or release the reset pin. Return the ms to wait before the next step."""
        if board.RESET < 0:
            return 0
        Pin(board.RESET, Pin.OUT, value=not held)
        return _RESET_MS

    def has_unsent(self) -> bool:
        """Return whether pages that must be sent whole are still waiting."""
        return self.ready and self._unsent_pages > 0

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
        if page < PAGES:
            self._sent[page][:] = self._pages[page]
        if not page:
            self._is_on = True
            self._switch_on()
        return True

    def _send_run(self, page: int) -> int:
        """Send a page from its first change to the next long gap. Return the count of columns."""
        new, old, first = self._pages[page], self._sent[page], 0
        while new[first] == old[first]:
            first += 1
        size = (2 * (_copy_run(new, old, first) - first) + 8) & ~7
        self._send_span(page, min(2 * first, WIDTH - size), size)
        return size


def _copy_run(new: memoryview, old: memoryview, pair: int) -> int:
    """Copy changes to `old`, from `pair` to the next long gap. Return the last pair changed."""
    last = pair
    while pair < _PAIRS and pair - last <= _LONG_GAP:
        if new[pair] != old[pair]:
            old[pair], last = new[pair], pair
        pair += 1
    return last
