"""A stand-in for as much of rp2's `machine` as a console needs, with the port's limits."""

from host_sim.hardware.handheld import DEFAULT_HZ, DEFAULT_PERIPHERAL_HZ
from host_sim.hardware.uart import UART

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from host_sim.hardware.handheld import Handheld

_RADIO_VBUS = "WL_GPIO2"


class _Pin:
    """A stand-in for `machine.Pin`. On a W board, it refuses the pins that the radio uses."""

    IN, OUT, OPEN_DRAIN = 0, 1, 2
    PULL_UP, PULL_DOWN = 1, 2
    IRQ_FALLING, IRQ_RISING = 4, 8
    handheld: "Handheld"

    def __init__(self, number: "Any", mode: int = -1, pull: int = 0, *, value: int = -1) -> None:
        has_radio = " W " in self.handheld.model
        if has_radio and number == _RADIO_VBUS:
            number, self.handheld.radio_is_on = 24, True
        elif number not in range(30) or (has_radio and number in (23, 24, 25, 29)):
            raise ValueError("invalid pin")
        self.number: int = number
        self.handler: Any = None
        self.trigger = 0
        if mode >= 0:
            self.handheld.pulls[number] = (0, 2, 1)[pull]
        if mode == self.IN and number == self.handheld.wiring["DC"]:
            raise ValueError("the panel's DC pin would float")
        if value >= 0:
            self.value(value)

    def value(self, level: int = -1) -> "int | None":
        if level < 0:
            return self.handheld.read(self.number)
        self.handheld.drive(self.number, int(level))
        return None

    def irq(self, handler: "Any" = None, trigger: int = 12) -> None:
        self.handler, self.trigger = handler, trigger
        self.handheld.interrupts[self.number] = self if handler else None


class _I2C:
    """A stand-in for `machine.I2C`, with the panel as the only device on the bus."""

    handheld: "Handheld"

    def __init__(self, bus: int, *, scl: _Pin, sda: _Pin, freq: int = 400_000) -> None:
        if sda.number & 3 != 2 * bus or scl.number & 3 != 2 * bus + 1:
            raise ValueError("bad SCL or SDA pin")
        self._frequency = freq

    def writeto(self, address: int, packet: "bytes | memoryview") -> int:
        return self.handheld.write_i2c(address, packet, self._frequency)

    def readfrom_into(self, address: int, buffer: bytearray) -> None:
        buffer[0] = self.handheld.read_i2c(address, self._frequency)

    def scan(self) -> "list[int]":
        return [self.handheld.address] if self.handheld.panel_responds() else []


class _SPI:
    """A stand-in for `machine.SPI`, which can only write to the panel."""

    handheld: "Handheld"

    def __init__(
        self,
        bus: int,
        baudrate: int,
        *,
        polarity: int = 0,
        phase: int = 0,
        sck: _Pin,
        mosi: _Pin,
        miso: "Any" = 0,
    ) -> None:
        if sck.number & 11 != 8 * bus + 2 or mosi.number & 11 != 8 * bus + 3:
            raise ValueError("bad SCK or MOSI pin")
        if miso == 0 and (16, 8)[bus] in self.handheld.wiring.values():
            raise ValueError("the default MISO pin is wired to something else")
        self._frequency = min(baudrate, self.handheld.peripheral_hz // 2)
        self._mode = polarity << 1 | phase

    def write(self, packet: "bytes | memoryview") -> None:
        self.handheld.write_spi(packet, self._frequency, self._mode)


class _PWM:
    """A stand-in for `machine.PWM`, which has an effect only on the piezo and the backlight."""

    handheld: "Handheld"

    def __init__(self, pin: _Pin, *, freq: int, duty_u16: int, invert: bool = False) -> None:
        self._is_backlight = pin.number == self.handheld.wiring["LCD"].get("BACKLIGHT")
        self._invert = invert
        self._is_piezo = pin.number == self.handheld.wiring["PIEZO"]
        self.freq(freq)
        self.duty_u16(duty_u16)

    def freq(self, hertz: int) -> None:
        if hertz < 8:
            raise ValueError("freq too small")
        if self._is_piezo:
            self.handheld.sound(hertz, self.handheld.duty)

    def duty_u16(self, duty: int) -> None:
        if self._is_piezo:
            self.handheld.sound(self.handheld.hertz, duty)
        elif self._is_backlight:
            self.handheld.light(duty, self._invert)


class _ADC:
    """A stand-in for `machine.ADC`."""

    handheld: "Handheld"

    def __init__(self, pin: _Pin) -> None:
        if pin.number < 26:
            raise ValueError("Pin doesn't have ADC capabilities")
        self._number = pin.number

    def read_u16(self) -> int:
        return self.handheld.measure(self._number)


class _Timer:
    """A stand-in for `machine.Timer`. It is periodic, and only one can run at a time."""

    handheld: "Handheld"

    def __init__(self, number: int) -> None:
        if number != -1:
            raise ValueError("Timer doesn't exist")

    def init(self, *, period: int, callback: "Any") -> None:
        self._period, self._callback = period, callback
        self.due, self.handheld.clock.timer = self.handheld.clock.ms + period, self

    def deinit(self) -> None:
        self.handheld.clock.timer = None

    def fire(self) -> None:
        """Run the callback. The clock calls this when the timer is due."""
        self.due += self._period
        self._callback(self)


DEVICES = (_Pin, _I2C, _SPI, _PWM, _ADC, _Timer, UART)


class Machine:
    """The `machine` module of one handheld. Each of DEVICES gets a subclass that is bound to it."""

    def __init__(self, handheld: "Handheld") -> None:
        self._handheld = handheld
        self._edges = 0
        for device in DEVICES:
            name = device.__name__.lstrip("_")
            setattr(self, name, type(name, (device,), {"handheld": handheld}))

    def freq(self, hertz: int = 0, peripheral: int = DEFAULT_PERIPHERAL_HZ) -> "int | None":
        if not hertz:
            return self._handheld.clock_hz
        if peripheral not in (hertz, DEFAULT_PERIPHERAL_HZ):
            raise ValueError("peripheral freq must be 48_000_000 or the same as the MCU freq")
        self._handheld.clock_hz, self._handheld.peripheral_hz = hertz, peripheral
        return None

    def lightsleep(self, ms: int) -> None:
        self._handheld.light_sleeps += 1
        self._edges = self._handheld.edges
        timer = self._handheld.clock.timer  # its interrupt ends the sleep too
        self._handheld.clock.sleep(
            min(ms, timer.due - self._handheld.clock.ms) if timer else ms, self
        )
        self.freq(DEFAULT_HZ)

    def is_woken(self) -> bool:
        """Return whether a pin's interrupt has come since `lightsleep` began."""
        return self._handheld.edges != self._edges
