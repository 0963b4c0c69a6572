"""A panel on I2C."""

from time import sleep_us

from machine import I2C, Pin

from tefuda import board


class Bus:
    HEADER = 1  # each transfer starts with the packet's control byte

    def __init__(self) -> None:
        self.address = board.ADDRESS ^ 1  # nothing has answered yet, so open() tries the other

    def open(self, answered: bool) -> None:
        if not answered:
            self.address ^= 1  # modules come strapped to either 0x3C or 0x3D
        # A panel that was cut off in mid-byte holds SDA low until it is clocked out of it.
        data = Pin(board.DATA, Pin.OPEN_DRAIN, Pin.PULL_UP, value=1)
        clock = Pin(board.CLOCK, Pin.OPEN_DRAIN, Pin.PULL_UP, value=1)
        for _ in range(9):
            if data.value():
                break
            for level in (0, 1):
                clock.value(level)
                sleep_us(5)
        self.port = I2C(board.BUS, scl=clock, sda=data, freq=board.FREQUENCY)

    def send(self, packet: memoryview, is_data: bool) -> None:
        packet[0] = 0x40 if is_data else 0
        self.port.writeto(self.address, packet)
