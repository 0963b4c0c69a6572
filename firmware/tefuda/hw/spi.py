"""A panel on SPI."""

from machine import SPI, Pin

from tefuda import board
from tefuda.hw.controllers import NO_STATUS


class Bus:
    HEADER = 0

    def open(self) -> bool:
        """Nothing can be read on this bus, so a panel is taken on trust."""
        self.select = Pin(board.CS, Pin.OUT, value=1) if board.CS >= 0 else None
        self.is_data = Pin(board.DC, Pin.OUT, value=0)
        # Without miso=None the port would claim its default pin, which may be wired to DC.
        self.port = SPI(
            board.BUS, board.FREQUENCY, sck=Pin(board.CLOCK), mosi=Pin(board.DATA), miso=None
        )
        return True

    def send(self, packet: memoryview, is_data: bool) -> bool:
        self.is_data.value(is_data)
        if self.select:
            self.select.value(0)
        self.port.write(packet)
        if self.select:
            self.select.value(1)
        return True

    def status(self) -> int:
        return NO_STATUS
