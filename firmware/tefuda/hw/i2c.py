"""The I2C transport for the display."""

from time import sleep_us

from machine import I2C, Pin
from micropython import const

from tefuda import board
from tefuda.hw.panel.oled_commands import NO_STATUS

# Control bytes
_COMMANDS = const(0x00)
_DATA = const(0x40)

_NOP_PACKET = const(b"\x00\xe3")


class Bus:
    """Sends packets to a display on I2C. `spi.Bus` has the same interface."""

    HEADER = 1  # bytes before a packet's payload: the control byte

    def __init__(self) -> None:
        self._address = board.ADDRESS
        self._byte = bytearray(1)
        self.is_data = False  # whether the last packet was pixels

    def open(self) -> bool:
        """Set the bus up, and return whether a display answers at either address."""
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
        for _ in range(2):
            if self._write(_NOP_PACKET):
                return True
            self._address ^= 1  # modules come strapped to either 0x3C or 0x3D
        return False

    def send(self, packet: "bytearray | memoryview", is_data: bool) -> bool:
        """Send pixels or commands. Return whether every byte was acknowledged."""
        packet[0] = _DATA if is_data else _COMMANDS
        self.is_data = is_data
        return self._write(packet)

    def _write(self, packet: "bytes | bytearray | memoryview") -> bool:
        try:  # a byte that is refused raises nothing, and only shortens the count
            return self.port.writeto(self._address, packet) == len(packet)
        except OSError:
            return False

    def status(self) -> int:
        """Return the controller's status byte, or NO_STATUS."""
        if self.is_data:  # then an SH1106 would answer with pixels
            self.is_data = False
            self._write(_NOP_PACKET)
        try:
            self.port.readfrom_into(self._address, self._byte)
        except OSError:
            return NO_STATUS
        return self._byte[0]
