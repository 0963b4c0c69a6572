"""The base of the colour LCDs' drivers. Their controllers share these MIPI DCS commands."""

from struct import pack_into
from time import sleep_ms

from machine import PWM, Pin
from micropython import const

from tefuda import board
from tefuda.hw.panel import HEIGHT, PAGES
from tefuda.hw.panel.colour import GROUP, GROUPS, ROWS, ColourPanel
from tefuda.hw.panel.scaler import Scaler
from tefuda.hw.spi import Bus

_NOP = const(0x00)
_SLPIN = const(0x10)
_SLPOUT = const(0x11)
_NORON = const(0x13)
_INVOFF = const(0x20)
_INVON = const(0x21)
_DISPOFF = const(0x28)
_DISPON = const(0x29)
_MADCTL = const(0x36)
_IDMOFF = const(0x38)
_COLMOD = const(0x3A)
_CASET = const(b"\x2a")
_RASET = const(b"\x2b")
_RAMWR = const(b"\x2c")

_ROTATIONS = const((0x00, 0x60, 0xC0, 0xA0))  # MADCTL's bits for each quarter turn
_BGR = const(0x08)
_16_BITS = const(0x05)

# Each wait is 1 ms more than the datasheets ask for, since `sleep_ms` can end almost 1 ms early.
_SETTLE_MS = const(121)  # from a reset to SLPOUT, and between SLPOUT and SLPIN in either order
_MARGINS = const(3)  # above the picture, below it, and beside it
_STILL_CHECKS = const(4)  # with no change in the picture, before the display is set up again
_WHITE = const(0xFFFF)


class Lcd(ColourPanel):
    """Sends rectangles of the frame to the middle of an LCD, and dims its backlight."""

    INIT: "tuple[bytes, ...]"  # the controller's own commands, each followed by its parameters
    WAKE_MS: int  # how long it takes no command after SLPOUT or SLPIN

    def __init__(self) -> None:
        super().__init__()
        lcd = board.LCD
        self._backlight = None
        if lcd["BACKLIGHT"] >= 0:
            pin, is_low = Pin(lcd["BACKLIGHT"]), lcd["BACKLIGHT_IS_LOW"] > 0
            self._backlight = PWM(pin, freq=1000, duty_u16=0, invert=is_low)  # type: ignore[call-arg]
        self.bus = Bus()
        self._width, self._height = lcd["WIDTH"], lcd["HEIGHT"]
        self._scaler = Scaler(self.frame, self.scratch, self._width, self._height)
        self._left = (self._width - self._scaler.across * GROUPS) // 2  # of the picture
        self._top = (self._height - self._scaler.down * HEIGHT) // 2
        self._byte = bytearray(1)
        self._columns, self._rows = bytearray(4), bytearray(4)  # the first and the last of each
        self._window = _CASET, self._columns, _RASET, self._rows, _RAMWR
        self._still_checks = self.contrast = 0
        self._has_outline = False

    def configure(self, controller: int, flipped: bool, contrast: int) -> None:
        lcd = board.LCD
        rotation = _ROTATIONS[lcd["TURNS"] ^ 2 * flipped]
        self._madctl = rotation | _BGR * lcd["IS_BGR"]
        self._x, self._y = lcd["COLUMN_OFFSET"], lcd["ROW_OFFSET"]  # of the panel, in the RAM
        if flipped:
            self._x = lcd["RAM_WIDTH"] - self._width - self._x
            self._y = lcd["RAM_HEIGHT"] - self._height - self._y
        self.contrast = contrast
        self._resend()

    def hold_reset(self, held: bool) -> int:
        wait_ms = super().hold_reset(held)
        if held:
            self._is_on = False
            self.set_contrast(self.contrast)
            # Now, or a module with no CS would count the clock's move to its idle level as a bit.
            self.bus.open(board.LCD["SPI_MODE"])
            self._byte[0] = _NOP
            self.bus.send(self._byte, False)
            self._write = self.bus.port.write  # made once, since making a bound method allocates
        return wait_ms if held else 0  # `connect` waits

    def connect(self) -> bool:
        sleep_ms(_SETTLE_MS)
        self.ready = True
        self._send(_DISPOFF)
        self._wake()
        return True

    def check(self) -> None:
        """Wake the display again, in case it was reset. That is slow, so only in a long pause."""
        self._still_checks += 1
        if self._still_checks == _STILL_CHECKS:
            self._wake()

    def _wake(self) -> None:
        self._send(_SLPOUT)
        sleep_ms(self.WAKE_MS)
        self._resend()

    def _resend(self) -> None:
        """Send the init sequence again, and queue the margins and the whole frame."""
        for command in self.INIT:
            for at in range(len(command)):
                self._send(command[at], at > 0)
        self._send(_NORON)
        self._send(_IDMOFF)
        self._send(_INVON if board.LCD["INVERT"] else _INVOFF)
        self._send(_MADCTL)
        self._send(self._madctl, True)
        self._send(_COLMOD)
        self._send(_16_BITS, True)
        self.set_contrast(self.contrast)
        self._unsent_pages = PAGES + _MARGINS

    def set_contrast(self, contrast: int) -> None:
        self.contrast = contrast
        if self._backlight:
            self._backlight.duty_u16(contrast * 0x101 if self._is_on else 0)

    def set_outline(self, shown: bool) -> None:
        """Show or remove a line round the edge of the whole panel, for the self-test."""
        self._has_outline, self._unsent_pages = shown, PAGES + _MARGINS

    def switch_off(self) -> None:
        was_on, self._is_on, self._unsent_pages = self._is_on, False, 0
        self.set_contrast(self.contrast)
        if was_on:
            self._send(_DISPOFF)
            sleep_ms(_SETTLE_MS)
            self._send(_SLPIN)
            sleep_ms(self.WAKE_MS)

    def _switch_on(self) -> None:
        if self._has_outline:
            self._fill(0, 0, self._width, 1, _WHITE)
            self._fill(0, self._height - 1, self._width, 1, _WHITE)
            self._fill(0, 0, 1, self._height, _WHITE)
            self._fill(self._width - 1, 0, 1, self._height, _WHITE)
        self._send(_DISPON)
        self.set_contrast(self.contrast)

    def _send_span(self, page: int, left: int, size: int) -> None:
        if page < PAGES:
            self._send_area(left // GROUP, ROWS * page, size // GROUP, ROWS)
            return
        left, top = self._left, self._top
        right, bottom = left + self._scaler.across * GROUPS, top + self._scaler.down * HEIGHT
        if page == PAGES:
            self._fill(0, 0, self._width, top, 0)
        elif page == PAGES + 1:
            self._fill(0, bottom, self._width, self._height - bottom, 0)
        else:
            self._fill(0, top, left, bottom - top, 0)
            self._fill(right, top, self._width - right, bottom - top, 0)

    def _send_area(self, group: int, y: int, groups: int, height: int) -> None:
        self._still_checks = 0
        if self.ready:
            across, down = self._scaler.across, self._scaler.down
            self._open_window(
                self._left + across * group, self._top + down * y, across * groups, down * height
            )
            self._scaler.send(self._write, group, y, groups, height)
            self.bus.select(1)

    def _fill(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        """Fill a rectangle of the panel. Pixels that are left over stay inside it."""
        if self.ready and width and height:
            self._open_window(x, y, width, height)
            self._scaler.fill(self._write, width * height, colour)
            self.bus.select(1)

    def _open_window(self, x: int, y: int, width: int, height: int) -> None:
        """Choose the rectangle of the panel that pixels will fill, and leave the display selected.

        Every change pays for this, so it does without the slower `_send`.
        """
        self.bus.select(0)
        pack_into(">HH", self._columns, 0, self._x + x, self._x + x + width - 1)
        pack_into(">HH", self._rows, 0, self._y + y, self._y + y + height - 1)
        is_data, level = self.bus.is_data, 0
        for part in self._window:
            is_data.value(level)
            self._write(part)
            level ^= 1
        is_data.value(1)

    def _send(self, byte: int, is_data: bool = False) -> None:
        """Send a command, or one of its parameters."""
        if self.ready:
            self._byte[0] = byte
            self.bus.send(self._byte, is_data)
