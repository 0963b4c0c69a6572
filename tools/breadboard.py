"""Lays out a board file's wiring on a full-size breadboard, and draws it for the manual.

It handles what the default board has: a Pico, a four-pin I2C display, buttons and a piezo.
The Pico lies at the left end, with its USB socket facing left.
"""

from collections.abc import Iterator
from typing import NamedTuple

from host_sim.boards import Board
from host_sim.boards.diagram import PICO_PINS

GROUND, POWER = "-", "+"  # the two rails along the top, as rows

# The y of each row, in units of the holes' spacing. Rows f to j are above the gap, a to e below.
_ROW_Y = {POWER: 0, GROUND: 1} | dict(zip("jihgf", range(3, 8), strict=True))
_ROW_Y |= dict(zip("edcba", range(10, 15), strict=True))
_COLUMNS = range(1, 64)
_RAIL_COLUMNS = [column for column in range(3, 62) if column % 6 != 2]  # in groups of five

# Where the parts go
_BUTTON_COLUMNS = {"left": 23, "up": 27, "down": 31, "right": 35, "b": 40, "a": 44}
_PIEZO_COLUMN = 49
_DISPLAY_COLUMNS = {"GND": 57, "VCC": 58, "SCL": 59, "SDA": 60}

_PITCH, _LEFT, _TOP, _WIDTH, _HEIGHT = 16, 36, 46, 1100, 448  # pixels
_BLACK, _RED, _BLUE, _ORANGE, _BROWN = "#222", "#d02828", "#1f6fd0", "#e08a00", "#8a5220"
_BUTTON_COLOURS = ("#1d8a4a", "#7a45b8", "#0d8f9c", "#c2338c", "#6b7d12", "#55606c")


class Hole(NamedTuple):
    """A hole of the breadboard, such as Hole(4, "a"), or Hole(3, GROUND) on a rail."""

    column: int
    row: str


class Wire(NamedTuple):
    """A jumper wire. It is drawn straight, or by way of a horizontal run at the height `via_y`."""

    start: Hole
    end: Hole
    colour: str
    via_y: float | None = None


def pico_hole(pin: int) -> Hole:
    """Return the hole that a Pico's pin is in. Pins count from 1, as on its pinout."""
    return Hole(pin, "c") if pin <= 20 else Hole(41 - pin, "h")


def _pico_column(pin_name: str) -> int:
    """Return the column of a Pico's pin, such as "GP2". "GND" is its last ground pin."""
    return pico_hole(len(PICO_PINS) - PICO_PINS[::-1].index(pin_name)).column


def _to_rail(start: Hole, rail: str) -> Wire:
    column = min(_RAIL_COLUMNS, key=lambda column: abs(column - start.column))
    return Wire(start, Hole(column, rail), _BLACK if rail == GROUND else _RED)


def legs() -> dict[str, Hole]:
    """Return the hole of each leg that is wired, by its key in the board file or as "KEY GND"."""
    found = {f"display.{pin.lower()}": Hole(at, "a") for pin, at in _DISPLAY_COLUMNS.items()}
    for name, column in _BUTTON_COLUMNS.items():
        # Diagonally opposite legs are never joined inside a button, however it is turned.
        found[f"buttons.{name}"] = Hole(column, "e")
        found[f"buttons.{name} GND"] = Hole(column + 2, "f")
    found["piezo.pin"] = Hole(_PIEZO_COLUMN, "f")
    found["piezo.pin GND"] = Hole(_PIEZO_COLUMN + 3, "f")
    return found


def wires(board: Board) -> Iterator[Wire]:
    """Yield every jumper wire. The one from the piezo to ground is a resistor."""
    leg = legs()

    def signal(key: str, rows: str, colour: str, via_y: float | None = None) -> Wire:
        """Return the wire from the Pico to a leg. `rows` has the rows of its two ends."""
        start = Hole(_pico_column(f"GP{board.pins[key]}"), rows[0])
        return Wire(start, Hole(leg[key].column, rows[1]), colour, via_y)

    yield _to_rail(Hole(_pico_column("GND"), "j"), GROUND)
    yield _to_rail(Hole(_pico_column("3V3"), "j"), POWER)
    yield _to_rail(Hole(leg["display.gnd"].column, "e"), GROUND)
    yield _to_rail(Hole(leg["display.vcc"].column, "e"), POWER)
    yield signal("display.scl", "bb", _ORANGE)
    yield signal("display.sda", "ab", _BLUE, 13.5)
    yield signal("piezo.pin", "ii", _BROWN)
    for number, name in enumerate(_BUTTON_COLUMNS):
        yield signal(f"buttons.{name}", "aa", _BUTTON_COLOURS[number], 16.2 + 0.7 * number)
    for name, hole in leg.items():
        if name.endswith(" GND"):
            yield _to_rail(Hole(hole.column, "j"), GROUND)


# Drawing. Each x is a column, and each y is in the units of _ROW_Y.


def _at(x: float, y: float) -> tuple[int, int]:
    return round(_LEFT + x * _PITCH), round(_TOP + y * _PITCH)


def _box(x: float, y: float, width: float, height: float, fill: str) -> str:
    left, top = _at(x, y)
    size = f'width="{width * _PITCH:.0f}" height="{height * _PITCH:.0f}"'
    return f'<rect x="{left}" y="{top}" {size} rx="4" fill="{fill}"/>'


def _dot(x: float, y: float, radius: float, fill: str) -> str:
    return '<circle cx="{}" cy="{}" r="{}" fill="{}"/>'.format(*_at(x, y), radius, fill)


def _line(points: list[tuple[float, float]], style: str) -> str:
    path = "L".join("{} {}".format(*_at(*point)) for point in points)
    return f'<path d="M{path}" fill="none" {style}/>'


def _text(x: float, y: float, words: str, fill: str = _BLACK, size: int = 12, turn: int = 0) -> str:
    place = "translate({} {}) rotate({})".format(*_at(x, y), turn)
    return f'<text transform="{place}" dy=".35em" fill="{fill}" font-size="{size}">{words}</text>'


def _breadboard() -> Iterator[str]:
    yield _box(-1, -2.2, 66, 17.4, "#f1efe6")
    yield _box(-1, 8.1, 66, 0.8, "#dcd9cc")
    for rail, y, colour in ((POWER, -0.7, _RED), (GROUND, 1.6, _BLUE)):
        yield _line([(2, y), (62, y)], f'stroke="{colour}"')
        yield _text(63.5, _ROW_Y[rail], rail, colour, 18)
    for row, y in _ROW_Y.items():
        is_rail = row in (POWER, GROUND)
        holes = ("M{} {}h0".format(*_at(x, y)) for x in (_RAIL_COLUMNS if is_rail else _COLUMNS))
        yield f'<path d="{"".join(holes)}" stroke="#b9b6aa" stroke-width="4.5"/>'
        if not is_rail:
            yield _text(64.1, y, row, "#666")
    yield from (_text(x, -1.5, str(x), "#666", 11) for x in (1, *range(5, 61, 5)))


def _pico(board: Board) -> Iterator[str]:
    yield _box(0.3, 4.5, 20.4, 8, "#14602f")
    yield _box(-0.5, 7, 2.3, 3, "#b8b8c0")
    yield _text(0.65, 8.5, "USB", size=11)
    yield _text(12, 8.3, "Raspberry Pi Pico", "#fff", 14)
    wired = {(start.column, start.row > "e") for start, *_ in wires(board)}
    for number, name in enumerate(PICO_PINS, 1):
        column, row = pico_hole(number)
        is_used = (column, row > "e") in wired
        yield _dot(column, _ROW_Y[row], 5, "#ffd34d" if is_used else "#6f8f68")
        if is_used:
            yield _text(column, 10.5 if row == "c" else 6.4, name, "#fff", 11, -90)


def _parts() -> Iterator[str]:
    for name, column in _BUTTON_COLUMNS.items():
        yield from (_dot(column + x, y, 4, "#888") for x in (0, 2) for y in (7, 10))
        yield _box(column - 0.3, 7.25, 2.6, 2.5, "#444")
        yield _text(column + 1, 8.5, name.capitalize(), "#fff")
    yield _dot(_PIEZO_COLUMN + 1.5, 7.4, 33, "#333")
    yield from (_dot(_PIEZO_COLUMN + x, 7, 4, "#bbb") for x in (0, 3))
    yield _text(_PIEZO_COLUMN + 1.5, 8.1, "Piezo", "#fff")
    yield _box(53, 13.75, 11, 10, "#1b4a94")
    yield _box(53.7, 17, 9.6, 5.6, "#0a0c12")
    yield _text(58.5, 19.8, "Display", "#cfeaff", 14)
    for name, column in _DISPLAY_COLUMNS.items():
        yield _dot(column, _ROW_Y["a"] + 0.1, 4, "#ffd34d")
        yield _text(column, 15.6, name, "#fff", 11, -90)


def _wire(wire: Wire) -> Iterator[str]:
    start, end = ((hole.column, _ROW_Y[hole.row]) for hole in (wire.start, wire.end))
    via = [] if wire.via_y is None else [(start[0], wire.via_y), (end[0], wire.via_y)]
    yield _line([start, *via, end], 'stroke="#fff" stroke-width="5.5"')  # sets crossings apart
    yield _line([start, *via, end], f'stroke="{wire.colour}" stroke-width="3"')
    yield from (_dot(*point, 5, wire.colour) for point in (start, end))


def as_svg(board: Board) -> str:
    """Return the picture as an SVG document."""
    notes = (
        "A wire is plugged in only at its two dots. Wires that cross are not joined.",
        "Your display may have its four pins in another order: follow its labels.",
    )
    shapes = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{_HEIGHT}"'
        f' viewBox="0 0 {_WIDTH} {_HEIGHT}" font-family="sans-serif" text-anchor="middle"'
        ' stroke-linecap="round" stroke-linejoin="round">',
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="#fff"/>',
        *_breadboard(),
        *_pico(board),
        *_parts(),
        *(shape for wire in wires(board) for shape in _wire(wire)),
        _box(_PIEZO_COLUMN + 2.6, 1.45, 0.8, 1.1, "#d9b779"),  # the resistor, on the piezo's ground
        _text(_PIEZO_COLUMN + 5.2, 2.4, "330 Ω"),
        *(_text(25, 22 + 1.3 * line, note, size=15) for line, note in enumerate(notes)),
        "</svg>\n",
    ]
    return "\n".join(shapes)
