"""A model of everything that is wired to the Pico's pins, and of the faults that it can have."""

from host_sim.hardware.clock import Clock
from host_sim.hardware.panel import Panel
from host_sim.hardware.stick import Stick
from host_sim.hardware.uart import LinkPort

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

DEFAULT_HZ = 125_000_000
DEFAULT_PERIPHERAL_HZ = 48_000_000
NEVER = 2**30 - 1  # a time in ms: the largest integer that MicroPython need not allocate
_RESET_MS = 10  # the shortest reset pulse that works, and the panel's recovery time after it
_EIO, _ETIMEDOUT = 5, 110


def panel_of(wiring: "dict[str, Any]", clock: "Any", strict: bool) -> "Any":
    """Return the model of a board's display, which is a `Panel` or an `Lcd`."""
    if not wiring["LCD"]:
        return Panel(wiring["CONTROLLER"], wiring["COLUMN_OFFSET"], strict)
    from host_sim.hardware.lcd import Lcd  # only now, to keep it out of MicroPython's heap

    return Lcd(wiring["CONTROLLER"], wiring["LCD"], clock, strict)


class Handheld:
    """One console's hardware: its pins, buttons, stick, panel, piezo, supply and link port.

    The stand-ins in `machine.py` call this on the firmware's behalf. `wiring` is a board's
    constants. With `strict`, the panel raises PanelError at what its datasheet does not allow.
    """

    def __init__(self, wiring: "dict[str, Any]", strict: bool = False) -> None:
        self.wiring = wiring
        self.clock = Clock()
        self.panel = panel_of(wiring, self.clock, strict)
        self.model = "Raspberry Pi Pico with RP2040"
        self.pressed = bytearray(len(wiring["BUTTONS"]))
        self.stick = None
        if wiring["STICK_X"] >= 0:
            self.stick = Stick(wiring, self.pressed, self.clock)
        self._buttons = list(wiring["BUTTONS"])  # the pin that each key presses
        if wiring["STICK_PRESS"] >= 0 and self._buttons[wiring["STICK_PRESS_KEY"]] < 0:
            self.use_stick_press()
        self.link_port = LinkPort()
        self.clock_hz, self.peripheral_hz = DEFAULT_HZ, DEFAULT_PERIPHERAL_HZ
        self.driven = bytearray(30)  # the level last written to each pin
        self.pulls = bytearray(30)  # by pin: 0 no pull, 1 pulled down, 2 pulled up
        self.interrupts: dict[int, Any] = {}  # pin number: the Pin that has a handler
        self.edges = self.bus_bytes = self.light_sleeps = 0
        self.hertz = self.duty = 0  # of the piezo
        self.on_sound: Callable[[], object] = lambda: None
        self.radio_is_on = False
        self.usb, self.millivolts = True, 4800
        # Faults
        self.address = wiring["ADDRESS"]
        self.readable = True  # some clones answer every read with 0
        self.disconnections: list[tuple[int, int]] = []  # the panel is absent: (from, until) in ms
        # Each of these five lists holds the times, in ms and in order, of faults yet to happen.
        self.brownouts: list[int] = []
        self.bus_stalls: list[int] = []
        self.nacks: list[int] = []
        self.crashes: list[int] = []
        self.lost_interrupts: list[int] = []  # rp2 drops those that its queue has no room for
        self._stuck_clocks = self._reset_at = 0
        # A cheap module does not answer until it has been reset.
        self._unresponsive_until = 0 if wiring["RESET"] < 0 else NEVER

    def push(self, key: int, down: bool) -> None:
        """Press or release a key, if the board has it, and raise its pin's interrupt."""
        if key < len(self.pressed) and self.pressed[key] != down:
            self.pressed[key] = down
            if self.stick and not down:
                self.stick.release(key)
            pin = self.interrupts.get(self._buttons[key])
            if pin and pin.trigger & (pin.IRQ_RISING if pin.value() else pin.IRQ_FALLING):
                self.edges += 1
                if not self._pop_if_due(self.lost_interrupts):
                    pin.handler(pin)

    def use_stick_press(self) -> None:
        """Press the stick's key with the stick from now on, even if it has a button too."""
        self._buttons[self.wiring["STICK_PRESS_KEY"]] = self.wiring["STICK_PRESS"]

    def read(self, number: int) -> int:
        """Return the level of a GPIO pin. Raise ValueError if nothing drives it."""
        wiring = self.wiring
        if number in wiring["BUTTONS"] or number == wiring["STICK_PRESS"]:
            pressed = number in self._buttons and self.pressed[self._buttons.index(number)]
            if pressed or not self.pulls[number]:
                return int(wiring["PRESSED"])  # with no pull, assume the worst: it reads as pressed
            return self.pulls[number] - 1
        if number == wiring["DATA"] and self._stuck_clocks:
            return 0
        if number == wiring["VBUS"]:
            return int(self.usb)
        if number != wiring["DATA"] and number != wiring["CLOCK"]:
            raise ValueError("this pin is floating")
        return self.driven[number]

    def measure(self, number: int) -> int:
        """Return the 16-bit ADC reading of a pin: VSYS, or an axis of the stick."""
        if number == self.wiring["VSYS"]:
            return self.millivolts * 65535 // 9900
        if not self.stick or number not in self.stick.axes:
            raise ValueError("this pin is floating")
        return self.stick.read(number)

    def drive(self, number: int, level: int) -> None:
        """Set an output pin's level. This may reset the panel, or clock a stuck SDA free."""
        if number == self.wiring["RESET"] and not level:
            self.panel.reset()
            self._reset_at, self._unresponsive_until = self.clock.ms, NEVER
        elif number == self.wiring["RESET"] and self.clock.ms - self._reset_at >= _RESET_MS:
            self.panel.reset()  # the waits that follow a reset begin now
            self._unresponsive_until = min(self._unresponsive_until, self.clock.ms + _RESET_MS)
        if number == self.wiring["CLOCK"] and level > self.driven[number] and self._stuck_clocks:
            self._stuck_clocks -= 1
        self.driven[number] = level

    def sound(self, hertz: int, duty: int) -> None:
        """Set the piezo's frequency and 16-bit duty. It is silent if its enable pin is low."""
        enable = self.wiring["PIEZO_ENABLE"]
        self.hertz, self.duty = hertz, duty if enable < 0 or self.driven[enable] else 0
        self.on_sound()

    def light(self, duty: int, is_inverted: bool) -> None:
        """Set the 16-bit duty of an LCD's backlight pin."""
        is_right = is_inverted == self.wiring["LCD"]["BACKLIGHT_IS_LOW"]
        self.panel.contrast = (duty if is_right else 0xFFFF - duty) >> 8

    def _pop_if_due(self, times: "list[int]") -> bool:
        """Remove the first of `times` if it has come, and return whether it had."""
        return bool(times) and times[0] <= self.clock.ms and times.pop(0) >= 0

    def apply_brownouts(self) -> None:
        """Cut the panel's power for each brownout that has fallen due."""
        while self._pop_if_due(self.brownouts):
            self.panel.lose_power()

    def panel_responds(self) -> bool:
        """Return whether the panel is connected and out of reset."""
        self.apply_brownouts()
        for span in self.disconnections:
            if span[0] <= self.clock.ms < span[1]:
                return False
        return self.clock.ms >= self._unresponsive_until

    def _transfer(self, size: int, bits: int, frequency: int) -> None:
        """Count `size` bytes and spend the time of `bits`. An injected crash is raised here."""
        if self._pop_if_due(self.crashes):
            raise RuntimeError("a fault, injected on purpose")
        self.bus_bytes += size
        self.clock.spend(bits * 1000 // (frequency // 1000))

    def _address(self, address: int, size: int, frequency: int) -> None:
        """Time an I2C transfer of `size` bytes. Raise OSError if it times out or gets no ACK."""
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
        """Send a packet to the panel, and return how many bytes it acknowledged."""
        if self._pop_if_due(self.nacks):
            packet = packet[: len(packet) // 2]
        self._address(address, len(packet), frequency)
        self.panel.receive_i2c(packet)
        return len(packet)

    def read_i2c(self, address: int, frequency: int) -> int:
        """Return the panel's status byte."""
        self._address(address, 1, frequency)
        return self.panel.status() if self.readable else 0

    def write_spi(self, packet: "bytes | memoryview", frequency: int, mode: int) -> None:
        self._transfer(len(packet), 8 * len(packet), frequency)
        selected = self.wiring["CS"] < 0 or not self.driven[self.wiring["CS"]]
        if self.panel_responds() and selected and self.panel.hears(frequency, mode):
            self.panel.receive(packet, self.driven[self.wiring["DC"]], 0, len(packet))
