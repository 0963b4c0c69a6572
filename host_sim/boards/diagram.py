"""Shows a board's wiring as a list of pins, or as an SVG diagram."""

from html import escape
from typing import NamedTuple

from host_sim.boards import KEYS, Board

# Pins go down the left side and up the right, as a Pico's are numbered.
PICO_PINS = """
    GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7 GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14 GP15
    GP16 GP17 GND GP18 GP19 GP20 GP21 GND GP22 RUN GP26 GP27 GND GP28 VREF 3V3 EN GND VSYS VBUS
""".split()
_ANY_BOARD = [*(f"GP{number}" for number in range(30)), "3V3", "GND"]
_MIDDLE, _TOP, _PITCH = 370, 90, 22  # the board's centre x, its first pin's y, and pin spacing
_COLOURS = {"display": "#1f6fd0", "buttons": "#1d8a4a", "stick": "#7a45b8", "piezo": "#b4690e"}
_COLOURS |= {"battery": "#a3306e", "link": "#0d7680", "supply": "#c4343c", "ground": "#333"}
_LABELS = {
    "display.sck": "Display SCK (D0)",
    "display.mosi": "Display MOSI (D1)",
    "display.reset": "Display RES",
    "display.backlight": "Display backlight",
    "piezo.pin": "Piezo",
    "piezo.enable": "Speaker enable",
    "link.tx": "Link TX, to their RX",
    "link.rx": "Link RX, to their TX",
    "battery.vbus": "VBUS sense",
    "battery.vsys": "VSYS / 3 sense",
}


class _Wire(NamedTuple):
    """What is connected to one pin. `kind` chooses its colour."""

    kind: str
    label: str
    other_end: str = ""  # where the part's other leg goes


def _wire(board: Board, key: str) -> _Wire:
    """Return the wire for one key of a board file, such as "display.sda"."""
    wiring, (kind, name) = board.wiring, key.split(".")
    when_pressed = "3V3" if wiring["PRESSED"] else "GND"
    if kind == "buttons":
        return _Wire(kind, f"{name.capitalize()} button", when_pressed)
    if key == "stick.press":
        return _Wire(kind, f"Stick press ({KEYS[wiring['STICK_PRESS_KEY']].upper()})", when_pressed)
    if kind == "stick":
        axis, ends = ("X", ("left", "right"))
        if board.pins[key] == wiring["STICK_Y"]:
            axis, ends = ("Y", ("up", "down"))
        return _Wire(kind, f"Stick {axis}: low is {ends[wiring[f'STICK_INVERT_{axis}']]}")
    is_bare_piezo = key == "piezo.pin" and wiring["PIEZO_ENABLE"] < 0
    label = _LABELS.get(key, f"{kind.capitalize()} {name.upper()}")
    return _Wire(kind, label, "GND" if is_bare_piezo else "")


def _wires(board: Board) -> tuple[list[str], dict[int, _Wire]]:
    """Return the names of the board's pins, and the wires by their index in that list."""
    powered = "Display" if board.wiring["STICK_X"] < 0 else "Display, stick"
    wires = {f"GP{pin}": _wire(board, key) for key, pin in board.pins.items()}
    wires["3V3"] = _Wire("supply", f"{powered} VCC")
    wires["GND"] = _Wire("ground", f"{powered} GND")
    pins = PICO_PINS if board.is_pico and wires.keys() <= set(PICO_PINS) else _ANY_BOARD
    places = {pin: place for place, pin in enumerate(pins)}  # GND gets the last ground pin
    return pins, {places[pin]: wire for pin, wire in wires.items()}


def _title(board: Board) -> str:
    name = "".join(letter if letter.isprintable() else "?" for letter in board.name)
    bus = f"{'SPI' if board.wiring['USES_SPI'] else 'I2C'}{board.wiring['BUS']}"
    return f"{name}: {board.settings['CONTROLLER'].upper()} on {bus}"


def as_text(board: Board) -> str:
    """Return the wiring as a list, with a line for each pin in use."""
    pins, wires = _wires(board)
    lines = [_title(board)]
    for place, wire in sorted(wires.items()):
        number = f"pin {place + 1:<4}" if pins is PICO_PINS else ""
        other_end = f", to {wire.other_end}" if wire.other_end else ""
        lines.append(f"  {pins[place]:<6}{number}{wire.label}{other_end}")
    senses = {name: board.wiring[name] for name in ("VBUS", "VSYS")}
    parts = (f"{name} sense: {f'GP{pin}' if pin >= 0 else 'none'}" for name, pin in senses.items())
    lines.append(". ".join(parts) + ".")
    if hz := board.wiring["CLOCK_HZ"]:
        lines.append(f"Clock: {hz / 1e6:g} MHz.")
    lines.append(f"MicroPython: {board.image_name()}.")
    return "\n".join(lines)


def _text(x: int, y: int, words: str, anchor: str = "middle", fill: str = "#222") -> str:
    """Return an SVG text element, vertically centred on `y`."""
    return f'<text x="{x}" y="{y + 4}" text-anchor="{anchor}" fill="{fill}">{escape(words)}</text>'


def _pin(pins: list[str], place: int, wire: _Wire | None) -> list[str]:
    """Return the SVG elements for the pin `pins[place]`, and for its wire if it has one."""
    side = -1 if place < len(pins) // 2 else 1
    y = _TOP + _PITCH * (place if side < 0 else len(pins) - 1 - place)
    inward, outward = ("start", "end")[::-side]

    def x(distance: int) -> int:
        return _MIDDLE + side * distance

    name = f"{place + 1} {pins[place]}" if pins is PICO_PINS else pins[place]
    shapes = [
        f'<circle cx="{x(88)}" cy="{y}" r="6" fill="{"#ffd34d" if wire else "#9a9a70"}"/>',
        _text(x(76), y, name, inward, "#fff" if wire else "#9cc7a8"),
    ]
    if wire:
        colour = _COLOURS[wire.kind]
        shapes += [
            f'<path d="M{x(94)} {y}H{x(310 if wire.other_end else 200)}" stroke="{colour}"/>',
            f'<rect x="{x(210) - 70}" y="{y - 9}" width="140" height="18" rx="5" fill="{colour}"/>',
            _text(x(210), y, wire.label, fill="#fff"),
        ]
        shapes += [_text(x(315), y, wire.other_end, outward)] * bool(wire.other_end)
    return shapes


def _cable(board: Board, top: int) -> list[str]:
    """Return the SVG elements that show the link cable's three wires between two consoles."""
    left, right = _MIDDLE - 80, _MIDDLE + 80
    ends = [(f"GP{board.wiring[f'LINK_{end}']} {end}", end) for end in ("TX", "RX")]
    shapes = [_text(_MIDDLE, top, "The link cable, if you want one. Do not join the supplies.")]
    for x, name in ((left - 180, "This console"), (right, "The other")):
        shapes.append(
            f'<rect x="{x}" y="{top + 16}" width="180" height="76" rx="8" fill="#e4e8ec"/>'
        )
        shapes.append(_text(x + (50 if x < left else 130), top + 54, name))
    for row, (ours, theirs) in enumerate([*ends, ("GND", "GND")]):
        y, far_y = (top + 32 + _PITCH * each for each in (row, (1, 0, 2)[row]))
        colour = _COLOURS["link" if y != far_y else "ground"]
        curve = f"M{left} {y}C{_MIDDLE} {y} {_MIDDLE} {far_y} {right} {far_y}"
        shapes.append(f'<path d="{curve}" fill="none" stroke="{colour}"/>')
        shapes += [_text(left - 8, y, ours, "end"), _text(right + 8, y, theirs, "start")]
    return shapes


def as_svg(board: Board) -> str:
    """Return the wiring as an SVG document."""
    pins, wires = _wires(board)
    length = _PITCH * len(pins) // 2 + 26
    foot = length + 84
    cable = _cable(board, foot + 36) if board.wiring["LINK_TX"] >= 0 else []
    height = foot + (144 if cable else 20)
    view, colour = "Pins are in GP order, not where the board has them.", "#2c3640"
    usb = []
    if pins is PICO_PINS:
        view, colour = "The Pico is seen from above.", "#14602f"
        usb = [
            f'<rect x="{_MIDDLE - 22}" y="52" width="44" height="28" fill="#b8b8c0"/>',
            _text(_MIDDLE, 66, "USB"),
        ]
    shapes = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="740" height="{height}"'
        f' viewBox="0 0 740 {height}" font-family="sans-serif" font-size="12" stroke-width="2">',
        f'<rect width="740" height="{height}" fill="#fff"/>',
        _text(_MIDDLE, 24, f"{_title(board)}. {view}"),
        f'<rect x="{_MIDDLE - 100}" y="66" width="200" height="{length}" rx="8" fill="{colour}"/>',
        *usb,
        *(shape for place in range(len(pins)) for shape in _pin(pins, place, wires.get(place))),
        _text(_MIDDLE, foot, "Any GND pin will do. The buttons need no resistors."),
        *cable,
        "</svg>\n",
    ]
    return "\n".join(shapes)
