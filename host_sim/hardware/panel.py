"""A model of an OLED display's controller, which turns the bytes on its bus into pixels.

Comments name the commands as the datasheets and the firmware's oled_commands.py do. They are not
constants because this module also runs on MicroPython, where each name takes heap.
"""

SSD1306, SH1106, SSD1309, SSD1315, SH1107 = range(5)
WIDTH, PAGES = 128, 8

# The commands that take arguments, and how many. Every controller has these:
#   81 SET_CONTRAST    A8 SET_MUX_RATIO   D3 SET_DISPLAY_OFFSET   D5 SET_CLOCK_DIV
#   D9 SET_PRECHARGE   DA SET_COM_PINS    DB SET_VCOM_DESELECT
_SHARED = {0x81: 1, 0xA8: 1, 0xD3: 1, 0xD5: 1, 0xD9: 1, 0xDA: 1, 0xDB: 1}
# The SSD13xx family adds these:
#   20 SET_ADDRESSING_MODE   21 SET_COLUMN_ADDRESS   22 SET_PAGE_ADDRESS
#   26, 27, 29, 2A the scroll set-ups                A3 SET_VERTICAL_SCROLL_AREA
_SSD = {0x20: 1, 0x21: 2, 0x22: 2, 0x26: 6, 0x27: 6, 0x29: 5, 0x2A: 5, 0xA3: 2}
# By controller. 8D is SET_CHARGE_PUMP. AD is SET_DC_DC on an SH110x, and SET_IREF on an SSD1315.
# DC is the SH1107's SET_START_LINE.
_ARGUMENTS = (dict(_SSD), {0xAD: 1}, dict(_SSD), dict(_SSD), {0xAD: 1, 0xDC: 1})
_ARGUMENTS[SSD1306][0x8D] = _ARGUMENTS[SSD1315][0x8D] = _ARGUMENTS[SSD1315][0xAD] = 1
# By controller, the valid commands whose effect is not modelled:
#   2E DEACTIVATE_SCROLL     2F ACTIVATE_SCROLL     E3 NOP
#   30-33 SET_PUMP_VOLTAGE   E0 READ_MODIFY_WRITE   EE END
_IGNORED = [b"\x2e\x2f\xe3"] * 5
_IGNORED[SH1106], _IGNORED[SH1107] = b"\x30\x31\x32\x33\xe0\xe3\xee", b"\xe0\xe3\xee"
# The valid arguments of the commands that do not take every byte
_ALLOWED = {
    0x20: b"\x00\x01\x02",  # SET_ADDRESSING_MODE: horizontal, vertical, page
    0x8D: b"\x10\x14",  # SET_CHARGE_PUMP: off, on
    0xAD: b"\x00\x10\x30\x8a\x8b",  # SET_IREF: external, internal (two); SET_DC_DC: off, on
    0xDA: b"\x02\x12\x22\x32",  # SET_COM_PINS
}
_PAGE_MODE = 2
_REVERSED = bytes(sum((byte >> bit & 1) << (7 - bit) for bit in range(8)) for byte in range(256))


class PanelError(Exception):
    """Raised in strict mode when the driver sends what the datasheet does not allow."""


class Panel:
    """A display controller and its RAM. `offset` is the first column of RAM that is visible."""

    def __init__(self, controller: int, offset: int, strict: bool = False) -> None:
        self.controller, self.offset, self.strict = controller, offset, strict
        self.columns = 132 if controller == SH1106 else WIDTH
        self._is_sh110x = controller in (SH1106, SH1107)
        self.pages = 16 if controller == SH1107 else PAGES
        self.size = WIDTH, 8 * self.pages
        self.changes = 0  # counts the transfers and power cuts, which may alter the picture
        self.lose_power()
        self._written = bytearray(len(self.ram))

    def lose_power(self) -> None:
        """Reset, and fill the RAM with noise. Strict mode does not blame the driver for this."""
        size = self.columns * self.pages
        self.ram = bytearray((n * n * 31 + n * 7) >> 3 & 0xFF for n in range(size))
        self.changes += 1
        self.reset()

    def status(self) -> int:
        """Return what a read gives: the status byte, whose bit 6 is set while the display is off.

        An SH110x gives a byte of pixels instead if the last thing that it was sent was data.
        """
        if self._is_sh110x and self.is_data:
            return self.ram[self.page * self.columns + self.column % self.columns]
        return 0x06 if self.on else 0x46

    def reset(self) -> None:
        """Put the registers in their power-on state. The RAM keeps its contents."""
        self.on = self.mirrored = self.bottom_up = self.inverted = False
        self.is_data = 0  # whether the last transfer was display data
        self.charge_pump_on = self._is_sh110x or self.controller == SSD1309  # whose is external
        self.has_current = self.controller != SSD1315  # its modules lack the IREF resistor
        self.contrast = 0x7F
        self.mode = _PAGE_MODE
        self.page = self.column = 0
        self._window = bytearray((0, WIDTH - 1, 0, PAGES - 1))  # first and last column, and page
        self._command = self._awaited = 0  # a command, and how many of its arguments are to come

    def _reject(self, problem: str, byte: int) -> None:
        if self.strict:
            raise PanelError(problem + " " + hex(byte))

    def hears(self, hertz: int, mode: int) -> bool:
        """Return whether it can read SPI at this speed and in this mode."""
        if hertz > (4_000_000 if self._is_sh110x else 10_000_000):
            self._reject("SPI is too fast, at", hertz)
        return mode in (0, 3)

    def receive_i2c(self, packet: "bytes | memoryview") -> None:
        """Take an I2C packet. In a control byte, bit 7 (Co) means one byte, and bit 6 data."""
        at = 0
        while at < len(packet):
            control = packet[at]
            if control & 0x3F:
                self._reject("bad control byte", control)
            end = min(at + 2, len(packet)) if control & 0x80 else len(packet)
            self.receive(packet, control & 0x40, at + 1, end)
            at = end

    def receive(self, packet: "bytes | memoryview", is_data: int, start: int, end: int) -> None:
        """Take `packet[start:end]`, as display data or else as commands and their arguments."""
        self.changes += 1
        self.is_data = is_data
        if is_data and self._awaited:
            self._reject("data before the arguments of", self._command)
        for at in range(start, end):
            if is_data:
                self._store(packet[at])
            elif self._awaited:
                self._argument(packet[at])
            else:
                self._execute(packet[at])

    def _store(self, byte: int) -> None:
        """Write a byte of display data to the RAM, and advance the address."""
        if self.column >= self.columns:
            self._reject("data past the last column, on page", self.page)
            if self.controller == SH1106:
                return
            self.column = 0
        at = self.page * self.columns + self.column
        self.ram[at], self._written[at] = byte, 1
        self.column += 1
        if self.mode != _PAGE_MODE and self.column > self._window[1]:
            self.column = self._window[0]
            self.page = self.page + 1 if self.page < self._window[3] else self._window[2]

    def _argument(self, byte: int) -> None:
        """Apply the next argument of the current command."""
        command = self._command
        self._awaited -= 1
        is_row = command in (0xA8, 0xD3, 0xDC)  # SET_MUX_RATIO, SET_DISPLAY_OFFSET, SET_START_LINE
        rows_from = 15 if command == 0xA8 and self.controller != SH1107 else 0
        is_unknown = command in _ALLOWED and byte not in _ALLOWED[command]
        if is_unknown or (is_row and not rows_from <= byte < 8 * self.pages):
            self._reject("bad argument for", command)
        if command == 0x81:  # SET_CONTRAST
            self.contrast = byte
        elif command == 0x20:  # SET_ADDRESSING_MODE
            self.mode = byte & 3
        elif command == 0xAD and self.controller == SSD1315:  # SET_IREF
            self.has_current = byte & 0x10 > 0
        elif command in (0x8D, 0xAD):  # SET_CHARGE_PUMP, SET_DC_DC
            self.charge_pump_on = byte in (0x14, 0x8B)
        elif command in (0x21, 0x22):  # SET_COLUMN_ADDRESS, SET_PAGE_ADDRESS
            self._window[2 * (command - 0x21) + 1 - self._awaited] = byte
            self.column, self.page = self._window[0], self._window[2]

    def _execute(self, byte: int) -> None:
        """Carry out a command, or start to wait for its arguments."""
        if byte < 0x20 or 0xB0 <= byte < 0xB0 + self.pages:
            self._address(byte)
        elif self.controller == SH1107 and byte | 1 == 0x21:  # page or vertical addressing
            self.mode = 1 if byte & 1 else _PAGE_MODE
        elif self.controller == SH1107 and (0x40 <= byte < 0x80 or byte == 0xDA):
            self._reject("unknown command", byte)
        elif byte in _SHARED or byte in _ARGUMENTS[self.controller]:
            self._command, self._awaited = byte, _ARGUMENTS[self.controller].get(byte, 1)
        elif byte | 1 == 0xA1:  # SET_SEG_REMAP
            self.mirrored = byte == 0xA1
        elif byte | 1 == 0xA7:  # SET_NORMAL_DISPLAY, or inverse
            self.inverted = byte == 0xA7
        elif byte | 8 == 0xC8:  # SET_COM_SCAN_DIR
            self.bottom_up = byte == 0xC8
        elif byte | 1 == 0xAF:  # SET_DISPLAY_OFF, SET_DISPLAY_ON
            self.on = byte == 0xAF
            checked = self.on and self.strict
            if checked and not (self.charge_pump_on and all(self._visible(self._written))):
                self._reject("no charge pump, or noise in the RAM, at", byte)
        # SET_START_LINE (40-7F) and SET_ENTIRE_ON (A4, A5) are valid too, and not modelled.
        elif not (0x40 <= byte < 0x80 or byte | 1 == 0xA5 or byte in _IGNORED[self.controller]):
            self._reject("unknown command", byte)

    def _address(self, byte: int) -> None:
        """Carry out a command that sets the page or the column, in page addressing mode."""
        if self.mode != _PAGE_MODE:
            self._reject("outside page mode, command", byte)
        elif byte >= 0xB0:  # SET_PAGE
            self.page = byte & 15
        elif byte >= 0x10:  # SET_HIGH_COLUMN
            self.column = (byte & 15) << 4 | self.column & 15
        else:  # SET_LOW_COLUMN
            self.column = self.column & 0xF0 | byte

    def _reversals(self) -> "tuple[bool, bool]":
        """Return whether the RAM appears reversed from left to right, and from top to bottom."""
        if self.controller == SH1107:  # its segments are the rows
            return self.bottom_up, self.mirrored
        return not self.mirrored, not self.bottom_up  # these modules are built upside down

    def _visible(self, ram: bytearray) -> bytes:
        """Return the visible 128 columns of each page, in the order in which they appear."""
        rows = []
        for page in range(self.pages):
            row = bytes(ram[page * self.columns : (page + 1) * self.columns])
            if self._reversals()[0]:
                row = bytes(reversed(row))
            rows.append(row[self.offset : self.offset + WIDTH])
        return b"".join(reversed(rows) if self._reversals()[1] else rows)

    def pixels(self) -> bytes:
        """Return the lit pixels of the middle 64 rows, where the firmware's frame goes."""
        top = WIDTH * (self.pages - PAGES) // 2
        return self.snapshot()[top : top + WIDTH * PAGES]

    def snapshot(self) -> bytes:
        """Return all the lit pixels: pages of 128 columns, the top pixel in the lowest bit."""
        if not (self.on and self.has_current):
            return bytes(WIDTH * self.pages)
        lit = self._visible(self.ram)
        if self._reversals()[1]:
            lit = bytes(_REVERSED[byte] for byte in lit)
        return bytes(byte ^ 0xFF for byte in lit) if self.inverted else lit
