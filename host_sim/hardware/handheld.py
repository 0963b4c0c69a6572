"""What is wired to the Pico's pins, and the faults that it can have."""

from host_sim.hardware.clock import Clock
from host_sim.hardware.panel import Panel
from host_sim.hardware.stick import Stick
from host_sim.hardware.uart import LinkPort

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

DEFAULT_HZ = 125_000_000
NEVER = 2**30 - 1
_RESET_MS = 10  # the least that a reset must last, and be left to finish
_EIO, _ETIMEDOUT = 5, 110


class Handheld:
    def __init__(self, wiring: "dict[str, Any]", strict: bool = False) -> None:
        self.wiring = wiring
        self.clock = Clock()
        self.panel = Panel(wiring["CONTROLLER"], wiring["COLUMN_OFFSET"], strict)
        self.model = "Raspberry Pi Pico with RP2040"
        self.pressed = bytearray(len(wiring["BUTTONS"]))
        self.stick = Stick(wiring, self.pressed)
        self._buttons = list(wiring["BUTTONS"])
        if wiring["STICK_PRESS"] >= 0 and self._buttons[wiring["STICK_PRESS_KEY"]] < 0:
            self.use_stick_press()
        self.link_port = LinkPort()
        self.clock_hz = DEFAULT_HZ
        self.driven = bytearray(30)
        self.pulls = bytearray(30)  # the level that a pull gives, plus one
        self.interrupts: dict[int, Any] = {}  # pin number: the Pin that has a handler
        self.edges = self.bus_bytes = self.light_sleeps = 0
        self.hertz = self.duty = 0
        self.on_sound: Callable[[], object] = lambda: None
        self.radio_is_on = False
        self.usb, self.millivolts = True, 4800
        # Faults
        self.address = wiring["ADDRESS"]
        self.readable = True  # some clones answer every read with 0
        self.disconnections: list[tuple[int, int]] = []  # of the panel: from and until when
        self.brownouts: list[int] = []  # each of these four is times yet to come, in order
        self.bus_stalls: list[int] = []
        self.nacks: list[int] = []
        self.crashes: list[int] = []
        self._stuck_clocks = self._reset_at = 0
        # A cheap module does not answer until it has been reset.
        self._unresponsive_until = 0 if wiring["RESET"] < 0 else NEVER

    def push(self, key: int, down: bool) -> None:
        """A key that the board lacks is ignored."""
        if key < len(self.pressed) and self.pressed[key] != down:
            self.pressed[key] = down
            pin = self.interrupts.get(self._buttons[key])
            if pin and pin.trigger & (pin.IRQ_RISING if pin.value() else pin.IRQ_FALLING):
                self.edges += 1
                pin.handler(pin)

    def use_stick_press(self) -> None:
        """From now on its key is pressed with the stick, even if it has a button too."""
        self._buttons[self.wiring["STICK_PRESS_KEY"]] = self.wiring["STICK_PRESS"]

    def read(self, number: int) -> int:
        wiring = self.wiring
        if number in wiring["BUTTONS"] or number == wiring["STICK_PRESS"]:
            pressed = number in self._buttons and self.pressed[self._buttons.index(number)]
            if pressed or not self.pulls[number]:
                return int(wiring["PRESSED"])  # with no pull, a pin floats to the worst
            return self.pulls[number] - 1
        if number == wiring["DATA"] and self._stuck_clocks:
            return 0
        if number == wiring["VBUS"]:
            return int(self.usb)
        if number != wiring["DATA"] and number != wiring["CLOCK"]:
            raise ValueError("this pin is floating")
        return self.driven[number]

    def measure(self, number: int) -> int:
        if number == self.wiring["VSYS"]:
            return self.millivolts * 65535 // 9900
        return self.stick.read(number)

    def drive(self, number: int, level: int) -> None:
        if number == self.wiring["RESET"] and not level:
            self.panel.reset()
            self._reset_at, self._unresponsive_until = self.clock.ms, NEVER
        elif number == self.wiring["RESET"] and self.clock.ms - self._reset_at >= _RESET_MS:
            self._unresponsive_until = min(self._unresponsive_until, self.clock.ms + _RESET_MS)
        if number == self.wiring["CLOCK"] and level > self.driven[number] and self._stuck_clocks:
            self._stuck_clocks -= 1
        self.driven[number] = level

    def sound(self, hertz: int, duty: int) -> None:
        enable = self.wiring["PIEZO_ENABLE"]
        self.hertz, self.duty = hertz, duty if enable < 0 or self.driven[enable] else 0
        self.on_sound()

    def _pop_if_due(self, times: "list[int]") -> bool:
        return bool(times) and times[0] <= self.clock.ms and times.pop(0) >= 0

    def apply_brownouts(self) -> None:
        while self._pop_if_due(self.brownouts):
            self.panel.lose_power()

    def panel_responds(self) -> bool:
        self.apply_brownouts()
        for span in self.disconnections:
            if span[0] <= self.clock.ms < span[1]:
                return False
        return self.clock.ms >= self._unresponsive_until

    def _transfer(self, size: int, bits: int, frequency: int) -> None:
        if self._pop_if_due(self.crashes):
            raise RuntimeError("a fault, injected on purpose")
        self.bus_bytes += size
        self.clock.spend(bits * 1000 // (frequency // 1000))

    def _address(self, address: int, size: int, frequency: int) -> None:
        """An I2C transfer of so many bytes."""
        if self._pop_if_due(self.bus_stalls):
            self._stuck_clocks = 5
        if self._stuck_clocks:
            self.clock.spend(50_000)
            raise OSError(_ETIMEDOUT, "ETIMEDOUT")
        answered = self.panel_responds() and address == self.address
        size = 1 + size if answered else 1
        self._transfer(size, 9 * size + 2, frequency)
        if not answered:
            raise OSError(_EIO, "EIO")

    def write_i2c(self, address: int, packet: "bytes | memoryview", frequency: int) -> int:
        """Returns how many bytes the panel took."""
        if self._pop_if_due(self.nacks):
            packet = packet[: len(packet) // 2]
        self._address(address, len(packet), frequency)
        self.panel.receive_i2c(packet)
        return len(packet)

    def read_i2c(self, address: int, frequency: int) -> int:
        self._address(address, 1, frequency)
        return self.panel.status() if self.readable else 0

    def write_spi(self, packet: "bytes | memoryview", frequency: int) -> None:
        self._transfer(len(packet), 8 * len(packet), frequency)
        selected = self.wiring["CS"] < 0 or not self.driven[self.wiring["CS"]]
        if self.panel_responds() and selected:
            self.panel.receive(packet, self.driven[self.wiring["DC"]], 0, len(packet))
