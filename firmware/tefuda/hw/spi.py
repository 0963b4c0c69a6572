"""A panel on SPI."""

from machine import SPI, Pin

from tefuda import board


class Bus:
    HEADER = 0

    def open(self, answered: bool) -> None:
        self.select = Pin(board.CS, Pin.OUT, value=1)
        self.is_data = Pin(board.DC, Pin.OUT, value=0)
        # Without miso=None the port would claim its default pin, which may be wired to DC.
        self.port = SPI(
            board.BUS, board.FREQUENCY, sck=Pin(board.CLOCK), mosi=Pin(board.DATA), miso=None
        )

    def send(self, packet: memoryview, is_data: bool) -> None:
        self.is_data.value(is_data)
        self.select.value(0)
        self.port.write(packet)
        self.select.value(1)
