"""Reads the wiring file, which people edit by hand, and checks each of its settings.

`board` asks for the settings one by one.
"""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

FILE_NAME = const("tefuda_wiring.py")
ADC_PINS = const((26, 27, 28, 29))

_ALL_PINS = range(30)
_BUTTON_NAMES = const("UP DOWN LEFT RIGHT A B")  # in the order of hw/keys.py
_A = const(4)
_B = const(5)
_MAX_BYTES = const(8192)
_ENOENT = const(2)
_BYTE_ORDER_MARK = const(b"\xef\xbb\xbf")


class WiringError(Exception):
    """The wiring file has a mistake. The message says which setting is wrong."""


class MissingWiringError(WiringError):
    """There is no wiring file."""


def _read() -> bytes:
    """Return the file from the current folder, or else from where `mip install` puts it."""
    for folder in ("", "lib/"):
        try:
            with open(folder + FILE_NAME, "rb") as file:
                text: bytes = file.read(_MAX_BYTES + 1)
        except OSError as error:
            if error.errno == _ENOENT:
                continue
            raise WiringError(f"the file cannot be read ({error})")
        if len(text) > _MAX_BYTES:
            raise WiringError("the file is over 8 KB")
        if b"\0" in text:
            raise WiringError("the file is not plain text; save it as UTF-8")
        return text.replace(_BYTE_ORDER_MARK, b"")
    raise MissingWiringError("the file is missing, and the flash is full or read-only")


def _run(text: bytes) -> "dict[str, object]":
    """Run the file, and return its variables."""
    values: dict[str, object] = {}
    try:
        exec(text, values)
    except Exception:
        # MicroPython's exceptions do not give their line, so the lines are tried one at a time.
        for number, line in enumerate(text.split(b"\n"), 1):
            try:
                exec(line, values)
            except Exception as error:
                name = "".join(chr(code) for code in line.split(b"=")[0] if 32 < code < 127)
                raise WiringError(
                    f"{name}, on line {number}, cannot be read ({type(error).__name__})"
                )
    return values


class WiringFile:
    """The wiring file's settings. Each method returns one of them, or raises `WiringError`.

    A setting that is left out is the same as one that is None.
    """

    def __init__(self) -> None:
        self._values = {name.upper(): value for name, value in _run(_read()).items()}
        self._names: dict[object, str] = {}  # the setting that uses each pin
        self._unread = {name for name in self._values if not name.startswith("_")}

    def _value(self, name: str) -> object:
        self._unread.discard(name)
        return self._values.get(name)

    def _error(self, name: str, allowed: str) -> WiringError:
        value = repr(self._values[name]) if name in self._values else "missing"
        return WiringError(f"{name} is {value}; use {allowed}")

    def has(self, name: str) -> bool:
        """Return whether a setting has any other value than None."""
        return self._value(name) is not None

    def choice(self, name: str, choices: str, default: str = "") -> int:
        """Return the index of a setting among `choices`, which are words with spaces between."""
        value, words = self._value(name), choices.split()
        word = default if value is None else str(value).lower()
        if word not in words:
            raise self._error(name, " or ".join(words))
        return words.index(word)

    def flag(self, name: str) -> bool:
        """Return a setting that is True or False, and False by default."""
        value = self._value(name)
        if value not in (None, False, True):
            raise self._error(name, "True or False")
        return bool(value)

    def number(self, name: str, low: int, high: int, default: int = 0) -> int:
        """Return a whole number from `low` to `high`, or `default` if the setting is None."""
        value = self._value(name)
        if value is None:
            return default
        if type(value) is not int or not low <= value <= high:
            raise self._error(name, f"None, or a whole number from {low} to {high}")
        return value

    def i2c_address(self, name: str) -> int:
        """Return a display's address. Modules often print it doubled, as 0x78 or 0x7A."""
        value = self._value(name)
        if value not in (None, 0x3C, 0x3D, 0x78, 0x7A):
            raise self._error(name, "0x3C or 0x3D")
        return 0x3D if value in (0x3D, 0x7A) else 0x3C

    def clock_speed(self, name: str) -> int:
        """Return a speed in Hz that the processor's PLL can make from a 12 MHz crystal, or 0."""
        hz = self.number(name, 48_000_000, 133_000_000)
        if not hz:
            return 0
        for divisor in [first * second for first in range(1, 8) for second in range(1, first + 1)]:
            khz = hz // 1000 * divisor
            if hz % 1000 == khz % 12_000 == 0 and 756_000 <= khz < 1_600_000:
                return hz
        raise self._error(name, "a speed that the PLL can make, such as 50000000 or 125000000")

    def pin(self, name: str, allowed: "Sequence[int]" = _ALL_PINS) -> int:
        """Return a pin's number, or -1 if the setting is None."""
        return self.required_pin(name, allowed) if self.has(name) else -1

    def required_pin(self, name: str, allowed: "Sequence[int]" = _ALL_PINS) -> int:
        """Return a pin's number, which must be in `allowed` and used by no other setting."""
        value = self._value(name)
        if type(value) is not int or value not in allowed:
            listed = "from 0 to 29" if allowed is _ALL_PINS else f"in {list(allowed)}"
            raise self._error(name, "a pin's GP number " + listed)
        if value in self._names:
            raise WiringError(f"{self._names[value]} and {name} are both {value}")
        self._names[value] = name
        return value

    def buttons(self, has_stick: bool, stick_press_key: int) -> "list[int]":
        """Return each key's pin, or -1 if the stick gives that key. A missing B is left out."""
        pins = []
        for key, name in enumerate(_BUTTON_NAMES.split()):
            is_on_stick = has_stick and key < _A
            if is_on_stick and self.has(name):
                raise self._error(name, "None, since the stick gives the directions")
            is_optional = is_on_stick or key in (stick_press_key, _B)
            pins.append(self.pin(name) if is_optional else self.required_pin(name))
        return pins if pins[_B] >= 0 or stick_press_key == _B else pins[:_B]

    def close(self) -> None:
        """Refuse a setting that was never asked for, such as a misspelt one, or SDA with SPI."""
        for name in self._unread:
            if self._values[name] is not None:
                raise WiringError(name + " has no use in this wiring; correct it or remove it")
