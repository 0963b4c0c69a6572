"""The SPI transport for the display."""

from machine import SPI, Pin

from tefuda import board
from tefuda.hw.panel.oled_commands import NO_STATUS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class Bus:
    """Sends packets to a display on SPI. `i2c.Bus` has the same interface."""

    HEADER = 0  # bytes before a packet's payload

    def open(self, mode: int = 0) -> bool:
        """Set the bus up. Nothing can be read from it, so a display is assumed to be there."""
        # A function that sets the level of CS, if there is such a pin
        self.select: Callable[[int], object] = (
            Pin(board.CS, Pin.OUT, value=1).value if board.CS >= 0 else lambda level: None
        )
        self.is_data = Pin(board.DC, Pin.OUT, value=0)
        # Without miso=None the port would claim its default pin, which may be wired to DC.
        self.port = SPI(
            board.BUS,
            board.FREQUENCY,
            polarity=mode >> 1,
            phase=mode & 1,
            sck=Pin(board.CLOCK),
            mosi=Pin(board.DATA),
            miso=None,
        )
        return True

    def send(self, packet: "bytes | bytearray | memoryview", is_data: bool) -> bool:
        self.is_data.value(is_data)
        self.select(0)
        self.port.write(packet)
        self.select(1)
        return True

    def status(self) -> int:
        return NO_STATUS
