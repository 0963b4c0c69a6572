"""The driver of the SH1107, with 128 by 128 pixels. The frame goes in the middle 8 of 16 pages."""

from micropython import const

from tefuda.hw.panel import PAGES, ssd1306
from tefuda.hw.panel.oled_commands import (
    DC_DC_ON,
    SET_CLOCK_DIV,
    SET_DC_DC,
    SET_DISPLAY_OFFSET,
    SET_ENTIRE_ON,
    SET_HIGH_COLUMN,
    SET_LOW_COLUMN,
    SET_MUX_RATIO,
    SET_NORMAL_DISPLAY,
    SET_PAGE,
    SET_PRECHARGE,
    SET_VCOM_DESELECT,
)

_SET_PAGE_ADDRESSING = const(0x20)
_SET_START_LINE = const(0xDC)

_RAM_PAGES = const(16)
_TOP_PAGE = const(4)


class Display(ssd1306.Display):
    """Sends the frame as an SSD1306 would, and clears the pages above and below it."""

    # The values are those of BitDogLab's own driver.
    INIT = (
        (SET_MUX_RATIO, 127)
        + (SET_DISPLAY_OFFSET, 0)
        + (SET_CLOCK_DIV, 0x50)
        + (SET_ENTIRE_ON, SET_NORMAL_DISPLAY)
        + (_SET_START_LINE, 0)
        + (_SET_PAGE_ADDRESSING,)
        + (SET_DC_DC, DC_DC_ON)
        + (SET_PRECHARGE, 0x22)
        + (SET_VCOM_DESELECT, 0x35)
    )

    def configure(self, controller: int, flipped: bool, contrast: int) -> None:
        super().configure(controller, not flipped, contrast)  # this one is built the right way up

    def _resend(self) -> None:
        super()._resend()
        self._unsent_pages = _RAM_PAGES

    def _send_span(self, page: int, left: int, size: int) -> None:
        ram_page = (_TOP_PAGE + page) % _RAM_PAGES  # so the margin goes below, and then above
        self._command(SET_PAGE | ram_page, SET_LOW_COLUMN | left & 15, SET_HIGH_COLUMN | left >> 4)
        if page < PAGES:
            self._span[1] = left + size
            self._payload.blit(self._span, -left, -page)  # type: ignore[arg-type]
        else:
            self._payload.fill(0)
        self.ready = self.ready and self.bus.send(self._packets[size >> 3], True)
