"""Models of a UART and of the link cable's socket. They run on MicroPython too."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from host_sim.hardware.handheld import Handheld

_BUFFER = 256
_STREAM_POLL = 3  # the `ioctl` request MP_STREAM_POLL
_TX_PINS = ((0, 12, 16, 28), (4, 8, 20, 24))  # by UART; each RX pin is one higher


class LinkPort:
    """The link cable's socket: the bytes that wait to be sent, and those that have arrived."""

    def __init__(self) -> None:
        self.is_open = False
        self.outgoing, self.incoming = RingBuffer(), RingBuffer()

    def receive(self, byte: int) -> None:
        if self.is_open:
            self.incoming.put(byte)


class RingBuffer:
    """A queue of bytes, of a fixed size. When it is full, new bytes are silently dropped."""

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
    """A stand-in for `machine.UART`, connected to the handheld's link port."""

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
        """Return a mask to XOR each byte with: `lightsleep` spoils an open UART's baud rate."""
        return 0 if self.handheld.light_sleeps == self._light_sleeps else 0x55
