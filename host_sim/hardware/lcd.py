"""A model of a colour LCD with an ST7735 or ST7789, which turns the bytes on its bus into pixels.

Comments name the commands as the datasheets do.
"""

from host_sim.hardware.panel import PanelError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ST7735, ST7789 = 5, 6

_NOP, _SWRESET, _SLPIN, _SLPOUT, _INVOFF, _INVON = 0x00, 0x01, 0x10, 0x11, 0x20, 0x21
_DISPOFF, _DISPON, _CASET, _RASET, _RAMWR = 0x28, 0x29, 0x2A, 0x2B, 0x2C
_MADCTL, _COLMOD = 0x36, 0x3A
# How many parameters each command takes. Those without a name here have no effect in the model:
#   13 NORON   26 GAMSET   34 TEOFF   35 TEON   38 IDMOFF
_SHARED = {_CASET: 4, _RASET: 4, _MADCTL: 1, _COLMOD: 1, 0x26: 1, 0x35: 1}
_SHARED.update((code, 0) for code in b"\x00\x01\x10\x11\x13\x20\x21\x28\x29\x2c\x34\x38")
# By controller, the settings of its frame rate, its voltages and its gamma
_OWN = {
    ST7735: {0xB1: 3, 0xB2: 3, 0xB3: 6, 0xB4: 1, 0xC0: 3, 0xC1: 1, 0xC2: 2, 0xC3: 2, 0xC4: 2},
    ST7789: {0xB2: 5, 0xB7: 1, 0xBB: 1, 0xC0: 1, 0xC2: 2, 0xC3: 1, 0xC4: 1, 0xC6: 1, 0xD0: 2},
}
_OWN[ST7735].update({0xC5: 1, 0xE0: 16, 0xE1: 16})
_OWN[ST7789].update({0xE0: 14, 0xE1: 14})
_FASTEST_HZ = {ST7735: 15_151_515, ST7789: 62_500_000}
_WAKE_MS = {ST7735: 120, ST7789: 5}  # after SLPIN or SLPOUT, before any command
_RESET_MS = 5  # likewise, after a reset
_SETTLE_MS = 120  # after a reset or SLPIN, before SLPOUT; and after SLPOUT, before SLPIN

_MY, _MX, _MV, _BGR = 0x80, 0x40, 0x20, 0x08  # the bits of MADCTL
_UPRIGHT = (0, _MX | _MV, _MX | _MY, _MY | _MV)  # by quarter turns
_LIT = 28  # of 31: a pixel counts as lit if its red, green or blue is this bright


class Lcd:
    """A controller with a panel, which is as the `LCD` settings of a board describe it.

    `clock.ms` is the time. `contrast` is the backlight's brightness, from 0 to 255. With `strict`,
    it raises PanelError at what the datasheet does not allow.
    """

    def __init__(self, controller: int, lcd: "dict[str, int]", clock: "Any", strict: bool) -> None:
        self.controller, self.lcd, self.strict, self._clock = controller, lcd, strict, clock
        self.size = lcd["WIDTH"], lcd["HEIGHT"]
        self.contrast = 255
        self.changes = 0  # counts the transfers and power cuts, which may alter the picture
        self._written = bytearray(lcd["WIDTH"] * lcd["HEIGHT"])
        self.lose_power()

    @property
    def on(self) -> bool:
        return self._shows and not self.asleep and self.contrast > 0

    def lose_power(self) -> None:
        """Reset, and fill the RAM with noise. Strict mode does not blame the driver for this."""
        noise, size = bytes(n * n * 31 >> 3 & 0xFF for n in range(1021)), 2 * len(self._written)
        self.ram = bytearray((noise * (size // len(noise) + 1))[:size])  # as much as is visible
        self.changes += 1
        self.reset()
        self._quiet_until = self._settled_at = 0
        self._has_lost_power = True

    def reset(self) -> None:
        """Put the registers in their power-on state. The RAM keeps its contents."""
        self.asleep = True
        self._shows = self._is_inverted = self._has_16_bits = self._has_lost_power = False
        self._madctl = self._command = self._written_bytes = 0
        self._parameters = b""
        self._window = {_CASET: (0, 0), _RASET: (0, 0)}
        self._pause(_RESET_MS)

    def _pause(self, ms: int) -> None:
        self._quiet_until, self._settled_at = self._clock.ms + ms, self._clock.ms + _SETTLE_MS

    def _reject(self, problem: str) -> None:
        if self.strict and not self._has_lost_power:
            raise PanelError(problem + " " + hex(self._command))

    def hears(self, hertz: int, mode: int) -> bool:
        """Return whether it can read SPI at this speed and in this mode."""
        if hertz > _FASTEST_HZ[self.controller]:
            self._reject(f"SPI at {hertz} Hz, after")
        return mode == 3 or mode == self.lcd["SPI_MODE"]

    def receive(self, packet: "bytes | memoryview", is_data: int, start: int, end: int) -> None:
        """Take `packet[start:end]`, as commands or else as the last one's parameters or pixels."""
        self.changes += 1
        data = bytes(packet[start:end])
        if not is_data:
            for command in data:
                self._execute(command)
        elif self._command == _RAMWR:
            self._store(self._parameters + data)
        else:
            self._parameters += data
            if len(self._parameters) > self._count():
                self._reject("too many parameters for")
            elif len(self._parameters) == self._count():
                self._apply(self._command, self._parameters)

    def _count(self) -> int:
        """Return how many parameters the current command takes, or -1 if there is no such one."""
        return _SHARED.get(self._command, _OWN[self.controller].get(self._command, -1))

    def _execute(self, command: int) -> None:
        if self._command in _SHARED and len(self._parameters) < self._count():
            self._reject("too few parameters for")  # the others may be cut short
        self._command, self._parameters, self._written_bytes = command, b"", 0
        now = self._clock.ms
        if self._count() < 0:
            self._reject("unknown command")
        elif now < self._quiet_until:
            self._reject("too soon after a reset or a change of sleep mode for")
        elif command in (_SLPIN, _SLPOUT):
            if now < self._settled_at and self.asleep != (command == _SLPIN):
                self._reject("less than 120 ms after a reset or a change of sleep mode for")
            self.asleep = command == _SLPIN
            self._pause(_WAKE_MS[self.controller])
        elif command == _SWRESET:
            self.reset()
        elif command in (_INVOFF, _INVON):
            self._is_inverted = command == _INVON
        elif command in (_DISPOFF, _DISPON):
            self._shows = command == _DISPON
            if self._shows and self.strict and not all(self._written):
                self._reject("noise in the RAM at")
        elif command == _RAMWR and not self._has_16_bits:
            self._reject("only 16-bit colour is modelled, at")

    def _apply(self, command: int, parameters: bytes) -> None:
        if command == _MADCTL:
            self._madctl = parameters[0]
        elif command == _COLMOD:
            self._has_16_bits, self._has_lost_power = parameters[0] & 7 == 5, False
        elif command in (_CASET, _RASET):
            first, last = parameters[0] << 8 | parameters[1], parameters[2] << 8 | parameters[3]
            is_turned = (self._madctl ^ _UPRIGHT[self.lcd["TURNS"]]) & _MV > 0
            side = "RAM_WIDTH" if (command == _CASET) != is_turned else "RAM_HEIGHT"
            if not first <= last < self.lcd[side]:
                self._reject("a range outside the RAM for")
            self._window[command] = first, max(first, last)

    def _place(self, column: int, row: int) -> "tuple[int, int]":
        """Return where an address is on the upright panel, which may be outside it."""
        lcd, upright = self.lcd, _UPRIGHT[self.lcd["TURNS"]]
        short, long = lcd["RAM_WIDTH"], lcd["RAM_HEIGHT"]
        if upright & _MV:
            short, long = long, short
        if self._madctl & _MV:
            column, row = row, column
        if (self._madctl ^ upright) & _MX:
            column = short - 1 - column
        if (self._madctl ^ upright) & _MY:
            row = long - 1 - row
        if upright & _MV:
            column, row = row, column
        return column - lcd["COLUMN_OFFSET"], row - lcd["ROW_OFFSET"]

    def _store(self, data: bytes) -> None:
        """Write pixels to the window, and go back to its start when it is full."""
        (left, right), (top, bottom) = self._window[_CASET], self._window[_RASET]
        if not self._has_16_bits:
            return
        while len(data) >= 2:
            row, column = divmod(self._written_bytes // 2, right + 1 - left)
            count = min(len(data) // 2, right + 1 - left - column)
            self._store_row(left + column, top + row % (bottom + 1 - top), data[: 2 * count])
            self._written_bytes += 2 * count
            data = data[2 * count :]
        self._parameters = data  # half a pixel, or nothing

    def _store_row(self, column: int, row: int, data: bytes) -> None:
        (x, y), (next_x, next_y) = self._place(column, row), self._place(column + 1, row)
        (width, height), count = self.size, len(data) // 2
        swaps = (self._madctl & _BGR > 0) != self.lcd["IS_BGR"]
        if next_x > x and not swaps and 0 <= x <= width - count and 0 <= y < height:
            at = y * width + x  # the usual case, which is much quicker
            self.ram[2 * at : 2 * (at + count)] = data
            self._written[at : at + count] = b"\1" * count
            return
        step_x, step_y = next_x - x, next_y - y
        for index in range(count):
            if 0 <= x < width and 0 <= y < height:
                at, high, low = y * width + x, data[2 * index], data[2 * index + 1]
                if swaps:
                    high, low = high & 7 | low << 3 & 0xF8, low & 0xE0 | high >> 3
                self.ram[2 * at], self.ram[2 * at + 1], self._written[at] = high, low, 1
            x, y = x + step_x, y + step_y

    def snapshot(self) -> bytes:
        """Return the whole panel in big-endian RGB565, row after row, whatever the backlight."""
        if self.asleep or not self._shows:
            return bytes(len(self.ram))
        if self._is_inverted != self.lcd["INVERT"]:
            return bytes(byte ^ 0xFF for byte in self.ram)
        return bytes(self.ram)

    def pixels(self) -> bytes:
        """Return what an OLED would show for this picture, in the layout of `Panel.pixels`."""
        (width, height), lit = self.size, bytearray(1024)
        down = 2 if width >= 240 and height >= 128 else 1
        across = min(8 * down, width // 16)  # pixels for 8 of the frame's
        left, top = (width - 16 * across) // 2, (height - 64 * down) // 2
        places = [2 * (left + x // 8 * across + x % 8 * down) for x in range(128)]
        picture = self.snapshot()
        for y in range(64 if self.on else 0):
            row, page, bit = 2 * width * (top + down * y), y // 8 * 128, 1 << y % 8
            for x, at in enumerate(places):
                high, low = picture[row + at], picture[row + at + 1]
                if (high or low) and max(high >> 3, (high & 7) << 2 | low >> 6, low & 31) >= _LIT:
                    lit[page + x] |= bit
        return bytes(lit)
