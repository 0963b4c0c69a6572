"""The UART that links two consoles."""

from select import POLLIN

from machine import UART, Pin
from micropython import const

from tefuda import board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.hw.keys import Keys

_BAUD = const(115_200)


class Cable:
    """A UART that drives its pins only while it is open, and wakes the main loop on input."""

    def __init__(self, keys: "Keys") -> None:
        self._keys = keys
        self._uart: UART | None = None
        self.received = bytearray(32)

    def open(self) -> None:
        if not self._uart:
            rx = Pin(board.LINK_RX, Pin.IN, Pin.PULL_UP)  # unplugged, it would float
            self._uart = UART(board.LINK_UART, _BAUD, tx=Pin(board.LINK_TX), rx=rx)
            self._keys.poller.register(self._uart, POLLIN)

    def close(self) -> None:
        if self._uart:
            self._keys.poller.unregister(self._uart)
            self._uart.flush()
            self._uart.deinit()
            self._uart = None
            Pin(board.LINK_TX, Pin.IN)

    def read(self) -> int:
        """Read what has arrived into `received`, without waiting. Return the count of bytes."""
        count = min(self._uart.any(), len(self.received)) if self._uart else 0
        return self._uart.readinto(self.received, count) or 0 if self._uart and count else 0

    def write(self, frame: bytearray) -> None:
        if self._uart:
            self._uart.write(frame)
