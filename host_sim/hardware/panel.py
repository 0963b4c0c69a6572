"""An OLED display: decodes the bytes on the bus as its controller does, into pixels."""

SSD1306, SH1106, SSD1309, SSD1315 = range(4)
WIDTH, PAGES = 128, 8

# The commands of each datasheet that take arguments, and how many.
_SHARED = {0x81: 1, 0xA8: 1, 0xD3: 1, 0xD5: 1, 0xD9: 1, 0xDA: 1, 0xDB: 1}
_SSD = {0x20: 1, 0x21: 2, 0x22: 2, 0x26: 6, 0x27: 6, 0x29: 5, 0x2A: 5, 0xA3: 2}
_ARGUMENTS = (dict(_SSD), {0xAD: 1}, dict(_SSD), dict(_SSD))
_ARGUMENTS[SSD1306][0x8D] = _ARGUMENTS[SSD1315][0x8D] = _ARGUMENTS[SSD1315][0xAD] = 1
# Understood, and nothing to model
_IGNORED = (b"\x2e\x2f\xe3", b"\x30\x31\x32\x33\xe0\xe3\xee", b"\x2e\x2f\xe3", b"\x2e\x2f\xe3")
_ALLOWED = {
    0x20: b"\x00\x01\x02",
    0x8D: b"\x10\x14",
    0xAD: b"\x00\x10\x30\x8a\x8b",
    0xDA: b"\x02\x12\x22\x32",
    0xA8: bytes(range(15, 64)),
    0xD3: bytes(range(64)),
}
_PAGE_MODE = 2
_REVERSED = bytes(sum((byte >> bit & 1) << (7 - bit) for bit in range(8)) for byte in range(256))


class PanelError(Exception):
    """In strict mode: something that the datasheet does not allow."""


class Panel:
    def __init__(self, controller: int, offset: int, strict: bool = False) -> None:
        self.controller, self.offset, self.strict = controller, offset, strict
        self.columns = 132 if controller == SH1106 else WIDTH
        self.changes = 0  # counts all that may alter the picture
        self.lose_power()
        self._written = bytearray(len(self.ram))

    def lose_power(self) -> None:
        """RAM comes up holding noise. A driver cannot know, so that is no breach of the rules."""
        self.ram = bytearray((n * n * 31 + n * 7) >> 3 & 0xFF for n in range(self.columns * PAGES))
        self.changes += 1
        self.reset()

    def status(self) -> int:
        return 0x06 if self.on else 0x46

    def reset(self) -> None:
        self.on = self.mirrored = self.bottom_up = self.inverted = False
        self.charge_pump_on = self.controller in (SH1106, SSD1309)  # the SSD1309's is external
        self.has_current = self.controller != SSD1315  # its modules lack the IREF resistor
        self.contrast = 0x7F
        self.mode = _PAGE_MODE
        self.page = self.column = 0
        self._window = bytearray((0, WIDTH - 1, 0, PAGES - 1))
        self._command = self._awaited = 0

    def _reject(self, problem: str, byte: int) -> None:
        if self.strict:
            raise PanelError(problem + " " + hex(byte))

    def receive_i2c(self, packet: "bytes | memoryview") -> None:
        at = 0
        while at < len(packet):
            control = packet[at]
            if control & 0x3F:
                self._reject("bad control byte", control)
            end = min(at + 2, len(packet)) if control & 0x80 else len(packet)
            self.receive(packet, control & 0x40, at + 1, end)
            at = end

    def receive(self, packet: "bytes | memoryview", is_data: int, start: int, end: int) -> None:
        self.changes += 1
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
        command = self._command
        self._awaited -= 1
        if command in _ALLOWED and byte not in _ALLOWED[command]:
            self._reject("bad argument for", command)
        if command == 0x81:
            self.contrast = byte
        elif command == 0x20:
            self.mode = byte & 3
        elif command == 0xAD and self.controller == SSD1315:
            self.has_current = byte & 0x10 > 0
        elif command in (0x8D, 0xAD):
            self.charge_pump_on = byte in (0x14, 0x8B)
        elif command in (0x21, 0x22):
            self._window[2 * (command - 0x21) + 1 - self._awaited] = byte
            self.column, self.page = self._window[0], self._window[2]

    def _execute(self, byte: int) -> None:
        if byte < 0x20 or 0xB0 <= byte < 0xB8:
            self._address(byte)
        elif byte in _SHARED or byte in _ARGUMENTS[self.controller]:
            self._command, self._awaited = byte, _ARGUMENTS[self.controller].get(byte, 1)
        elif byte | 1 == 0xA1:
            self.mirrored = byte == 0xA1
        elif byte | 1 == 0xA7:
            self.inverted = byte == 0xA7
        elif byte | 8 == 0xC8:
            self.bottom_up = byte == 0xC8
        elif byte | 1 == 0xAF:
            self.on = byte == 0xAF
            checked = self.on and self.strict
            if checked and not (self.charge_pump_on and all(self._visible(self._written))):
                self._reject("no charge pump, or noise in the RAM, at", byte)
        elif not (0x40 <= byte < 0x80 or byte | 1 == 0xA5 or byte in _IGNORED[self.controller]):
            self._reject("unknown command", byte)

    def _address(self, byte: int) -> None:
        if self.mode != _PAGE_MODE:
            self._reject("outside page mode, command", byte)
        elif byte >= 0xB0:
            self.page = byte & 7
        elif byte >= 0x10:
            self.column = (byte & 15) << 4 | self.column & 15
        else:
            self.column = self.column & 0xF0 | byte

    def _visible(self, ram: bytearray) -> bytes:
        rows = []
        for page in range(PAGES):
            row = bytes(ram[page * self.columns : (page + 1) * self.columns])
            if not self.mirrored:  # modules are built so that both remaps give an upright picture
                row = bytes(reversed(row))
            rows.append(row[self.offset : self.offset + WIDTH])
        return b"".join(rows if self.bottom_up else reversed(rows))

    def pixels(self) -> bytes:
        """What is lit: eight pages of 128 columns, the top pixel in the lowest bit."""
        if not (self.on and self.has_current):
            return bytes(WIDTH * PAGES)
        lit = self._visible(self.ram)
        if not self.bottom_up:
            lit = bytes(_REVERSED[byte] for byte in lit)
        return bytes(byte ^ 0xFF for byte in lit) if self.inverted else lit
