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

_NOP = const(b"\x00")
_SLPIN = const(b"\x10")
_SLPOUT = const(b"\x11")
_NORON = const(b"\x13")
_INVOFF = const(b"\x20")
_INVON = const(b"\x21")
_DISPOFF = const(b"\x28")
_DISPON = const(b"\x29")
_CASET = const(b"\x2a")
_RASET = const(b"\x2b")
_RAMWR = const(b"\x2c")
_MADCTL = const(b"\x36")
_IDMOFF = const(b"\x38")
_COLMOD = const(b"\x3a")

_ROTATIONS = const((0x00, 0x60, 0xC0, 0xA0))  # MADCTL's bits for each quarter turn
_BGR = const(0x08)
_16_BITS = const(b"\x05")

_SETTLE_MS = const(120)  # from a reset to SLPOUT, and between SLPOUT and SLPIN in either order
_MARGINS = const(3)  # above the picture, below it, and beside it
_STILL_CHECKS = const(4)  # with no change in the picture, before the display is set up again
_WHITE = const(0xFFFF)


class Lcd(ColourPanel):
    """Sends rectangles of the frame to the middle of an LCD, and dims its backlight."""

    INIT: "tuple[tuple[bytes, bytes], ...]"  # the controller's own commands, with their parameters
    WAKE_MS: int  # how long it takes no command after SLPOUT or SLPIN

    def __init__(self) -> None:
        super().__init__()
        lcd = board.LCD
        self._backlight = None
        if lcd["BACKLIGHT"] >= 0:
            pin, is_low = Pin(lcd["BACKLIGHT"]), lcd["BACKLIGHT_IS_LOW"] > 0
            self._backlight = PWM(pin, freq=1000, duty_u16=0, invert=is_low)
        self.bus = Bus()
        self._width, self._height = lcd["WIDTH"], lcd["HEIGHT"]
        self._scaler = Scaler(self.frame, self._width, self._height)
        self._left = (self._width - self._scaler.across * GROUPS) // 2  # of the picture
        self._top = (self._height - self._scaler.down * HEIGHT) // 2
        self._range = bytearray(4)
        self._still_checks = self.contrast = 0
        self._has_outline = False

    def configure(self, controller: int, flipped: bool, contrast: int) -> None:
        lcd = board.LCD
        rotation = _ROTATIONS[lcd["QUARTER_TURNS"] ^ 2 * flipped]
        self._madctl = bytes((rotation | _BGR * lcd["IS_BGR"],))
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
            self.bus.send(_NOP, False)
        return wait_ms if held else 0  # `connect` waits

    def connect(self) -> bool:
        sleep_ms(_SETTLE_MS)
        self.ready = True
        self._command(_DISPOFF)
        self._wake()
        return True

    def check(self) -> None:
        """Nothing can be read, and waking takes time. So wake it only while the picture is still."""
        self._still_checks += 1
        if self._still_checks == _STILL_CHECKS:
            self._wake()

    def _wake(self) -> None:
        self._command(_SLPOUT)
        sleep_ms(self.WAKE_MS)
        self._resend()

    def _resend(self) -> None:
        """Send the init sequence again, and queue the margins and the whole frame."""
        for command, parameters in self.INIT:
            self._command(command, parameters)
        self._command(_NORON)
        self._command(_IDMOFF)
        self._command(_INVON if board.LCD["IS_INVERTED"] else _INVOFF)
        self._command(_MADCTL, self._madctl)
        self._command(_COLMOD, _16_BITS)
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
            self._command(_DISPOFF)
            sleep_ms(_SETTLE_MS)
            self._command(_SLPIN)
            sleep_ms(self.WAKE_MS)

    def _switch_on(self) -> None:
        if self._has_outline:
            self._fill(0, 0, self._width, 1, _WHITE)
            self._fill(0, self._height - 1, self._width, 1, _WHITE)
            self._fill(0, 0, 1, self._height, _WHITE)
            self._fill(self._width - 1, 0, 1, self._height, _WHITE)
        self._command(_DISPON)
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
        if not self.ready:
            return
        scaler = self._scaler
        across, down = scaler.across, scaler.down
        self._open_window(
            self._left + across * group, self._top + down * y, across * groups, down * height
        )
        port, line, at = self.bus.port, scaler.views[groups], scaler.start(group, y, groups, height)
        for row in range(height):
            scaler.convert(at + GROUPS * row, groups)
            port.write(line)
            if down == 2:
                port.write(line)
        self._select(False)

    def _fill(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        """Fill a rectangle of the panel. Pixels that are left over stay inside it."""
        if self.ready and width and height:
            line = self._scaler.views[GROUPS]
            self._scaler.line.fill(colour)
            self._open_window(x, y, width, height)
            for _ in range(2 * width * height // len(line) + 1):
                self.bus.port.write(line)
            self._select(False)

    def _open_window(self, x: int, y: int, width: int, height: int) -> None:
        """Select the display, and choose the rectangle of the panel that pixels will fill."""
        self._select(True)
        self._set_range(_CASET, self._x + x, width)
        self._set_range(_RASET, self._y + y, height)
        self._start(_RAMWR)

    def _set_range(self, command: bytes, first: int, count: int) -> None:
        pack_into(">HH", self._range, 0, first, first + count - 1)
        self._start(command)
        self.bus.port.write(self._range)

    def _start(self, command: bytes) -> None:
        """Send a command to a display that is selected, and get ready for its data."""
        bus = self.bus
        bus.is_data.value(0)
        bus.port.write(command)
        bus.is_data.value(1)

    def _select(self, selected: bool) -> None:
        if self.bus.select:
            self.bus.select.value(not selected)

    def _command(self, command: bytes, parameters: bytes = b"") -> None:
        if self.ready:
            self.bus.send(command, False)
            if parameters:
                self.bus.send(parameters, True)
