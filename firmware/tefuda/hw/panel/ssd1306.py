"""The driver of the SSD1306. The other OLED controllers are addressed alike, and extend it."""

from framebuf import GS8, FrameBuffer
from micropython import const

from tefuda import board
from tefuda.hw.panel import PAGES, WIDTH, Panel, driver
from tefuda.hw.panel.oled_commands import (
    DEACTIVATE_SCROLL,
    INIT_64_ROWS,
    NO_STATUS,
    NOP,
    PAGE_ADDRESSING,
    SET_ADDRESSING_MODE,
    SET_CHARGE_PUMP,
    SET_COM_SCAN_DIR,
    SET_CONTRAST,
    SET_DISPLAY_OFF,
    SET_DISPLAY_ON,
    SET_HIGH_COLUMN,
    SET_LOW_COLUMN,
    SET_PAGE,
    SET_PRECHARGE,
    SET_SEG_REMAP,
    SET_VCOM_DESELECT,
    STATUS_OFF,
)

if board.USES_SPI:
    from tefuda.hw.spi import Bus
else:
    from tefuda.hw.i2c import Bus  # type: ignore[assignment]

_COMMANDS = const(0)  # the index in `_packets` of three commands with no columns


class Display(Panel):
    """Sends spans of a page to an OLED controller, in page addressing mode."""

    # Everything is set, because a soft reset leaves the panel as the last program had it.
    INIT: "tuple[int, ...]" = (
        INIT_64_ROWS
        + (DEACTIVATE_SCROLL,)
        + (SET_ADDRESSING_MODE, PAGE_ADDRESSING)
        + (SET_CHARGE_PUMP, 0x14)
        + (SET_PRECHARGE, 0xF1)
        + (SET_VCOM_DESELECT, 0x30)
    )
    SPARE = 0  # columns of the controller's RAM beyond the picture's

    def __init__(self) -> None:
        super().__init__(1)
        self.bus = Bus()
        # Slicing allocates, so there is a view ready for a command and for each multiple of
        # eight columns, and bytes are copied by blitting them as 8-bit pixels.
        self._buffer = bytearray(1 + WIDTH)
        packet = memoryview(self._buffer)
        self._packets = [
            packet[1 - Bus.HEADER : 1 + (size or 3)] for size in range(0, WIDTH + 1, 8)
        ]
        self._payload = FrameBuffer(packet[1:], WIDTH, 1, GS8)
        self._span = [self.frame, WIDTH, PAGES, GS8, WIDTH]

    def configure(self, controller: int, flipped: bool, contrast: int) -> None:
        sequence, spare, offset = self.INIT, self.SPARE, board.COLUMN_OFFSET
        if controller != board.CONTROLLER:
            # The board's own is sent too: without its charge pump, a wrong choice would be dark.
            other = driver(controller)
            sequence, spare, offset = sequence + other.INIT, other.SPARE, other.SPARE // 2
        self._offset = spare - offset if flipped else offset
        turned = not flipped  # modules are built upside down
        sequence += SET_SEG_REMAP | turned, SET_COM_SCAN_DIR | 8 * turned
        self._sequence, self.contrast = bytearray((0,) * Bus.HEADER + sequence), contrast
        self._resend()

    def connect(self) -> bool:
        self.ready = self.bus.open()
        self.switch_off()
        # SPI has no status byte, and some clones get it wrong.
        self._has_status = self._status() == STATUS_OFF
        self._resend()
        return self.ready

    def check(self) -> None:
        if not self._has_status or self._status():
            self._resend()

    def _resend(self) -> None:
        """Send the init sequence again, and queue the whole frame. This does not flicker."""
        self.ready = self.ready and self.bus.send(self._sequence, False)
        self.set_contrast(self.contrast)
        self._unsent_pages = PAGES

    def _status(self) -> int:
        """Return 0 if the display says that it is on, and otherwise STATUS_OFF or NO_STATUS."""
        status = self.bus.status() if self.ready else NO_STATUS
        return status if status == NO_STATUS else status & STATUS_OFF

    def set_contrast(self, contrast: int) -> None:
        self.contrast = contrast
        self._command(SET_CONTRAST, contrast)

    def switch_off(self) -> None:
        self._is_on = False
        self._command(SET_DISPLAY_OFF)

    def _switch_on(self) -> None:
        self._command(SET_DISPLAY_ON)

    def _send_span(self, page: int, left: int, size: int) -> None:
        self._span[1] = left + size
        left += self._offset
        self._command(SET_PAGE | page, SET_LOW_COLUMN | left & 15, SET_HIGH_COLUMN | left >> 4)
        self._payload.blit(self._span, self._offset - left, -page)  # type: ignore[arg-type]
        self.ready = self.ready and self.bus.send(self._packets[size >> 3], True)

    def _command(self, first: int, second: int = NOP, third: int = NOP) -> None:
        buffer = self._buffer
        buffer[1], buffer[2], buffer[3] = first, second, third
        self.ready = self.ready and self.bus.send(self._packets[_COMMANDS], False)
