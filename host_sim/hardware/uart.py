"""A UART, and the pins where the link cable plugs in. It runs on MicroPython too."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from host_sim.hardware.handheld import Handheld

_BUFFER = 256
_STREAM_POLL = 3
_TX_PINS = ((0, 12, 16, 28), (4, 8, 20, 24))


class LinkPort:
    """Bytes on their way out, and those that have come in. What overflows is lost in silence."""

    def __init__(self) -> None:
        self.is_open = False
        self.outgoing, self.incoming = RingBuffer(), RingBuffer()

    def receive(self, byte: int) -> None:
        if self.is_open:
            self.incoming.put(byte)


class RingBuffer:
    def __init__(self) -> None:
        self._bytes = bytearray(_BUFFER)
        self._first = self.count = 0

    def put(self, byte: int) -> None:
        if self.count < _BUFFER:
            self._bytes[(self._first + self.count) % _BUFFER] = byte
            self.count += 1

    def take(self) -> int:
        byte = self._bytes[self._first]
        self._first, self.count = (self._first + 1) % _BUFFER, self.count - 1
        return byte


class UART:
    handheld: "Handheld"

    def __init__(self, number: int, baudrate: int, *, tx: "Any", rx: "Any") -> None:
        if tx.number not in _TX_PINS[number] or rx.number - 1 not in _TX_PINS[number]:
            raise ValueError("bad TX or RX pin")
        self._link_port, self._light_sleeps = self.handheld.link_port, self.handheld.light_sleeps
        self._link_port.is_open, self._link_port.incoming.count = True, 0

    def deinit(self) -> None:
        self._link_port.is_open = False

    def flush(self) -> None:
        self.handheld.clock.spend(87 * self._link_port.outgoing.count)

    def any(self) -> int:
        return self._link_port.incoming.count

    def ioctl(self, request: int, flags: int) -> int:
        return flags if request == _STREAM_POLL and self.any() else 0

    def readinto(self, buffer: bytearray, most: int) -> "int | None":
        count = min(most, self.any())
        for at in range(count):
            buffer[at] = self._link_port.incoming.take() ^ self._corruption()
        return count or None

    def write(self, data: "bytes | bytearray") -> int:
        for byte in data:
            self._link_port.outgoing.put(byte ^ self._corruption())
        return len(data)

    def _corruption(self) -> int:
        """After `lightsleep` its clock is wrong, until it is made again."""
        return 0 if self.handheld.light_sleeps == self._light_sleeps else 0x55
