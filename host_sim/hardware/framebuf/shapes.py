"""Rasterises shapes into horizontal runs of pixels, rounding as MicroPython does."""

from collections.abc import Iterator
from math import trunc

Point = tuple[int, int]
Runs = Iterator[tuple[int, int, int]]  # x, y, and a length to the right

_QUADRANTS = ((1, -1), (-1, -1), (-1, 1), (1, 1))  # anticlockwise from the top right
_SUBPIXELS = 32  # steps in a pixel, where an edge crosses a row


def line(start: Point, end: Point) -> Runs:
    across, down = end[0] - start[0], end[1] - start[1]
    steps = max(abs(across), abs(down), 1)

    def part(distance: int, step: int) -> int:
        nearest = (2 * step * abs(distance) + steps) // (2 * steps)
        return nearest if distance > 0 else -nearest

    for step in range(steps + 1):
        yield start[0] + part(across, step), start[1] + part(down, step), 1


def _arc(radius: int, other: int) -> Iterator[Point]:
    """Yield an ellipse's points from the tip of `radius` to where it slopes at 45 degrees."""
    out, along = radius, 0

    def error(at: int) -> int:
        return (other * at) ** 2 + (radius * along) ** 2 - (radius * other) ** 2

    while other**2 * out >= radius**2 * along:
        yield out, along
        along += 1
        out -= error(out) + error(out - 1) > 0


def ellipse(x_radius: int, y_radius: int, filled: bool, quadrants: int) -> Runs:
    """Yield the runs of an ellipse centred on (0, 0). `quadrants` has a bit for each to draw."""
    quarter = [(0, 0)]
    if x_radius or y_radius:
        quarter = [*_arc(x_radius, y_radius), *((x, y) for y, x in _arc(y_radius, x_radius))]
    for bit, (right, down) in enumerate(_QUADRANTS):
        for x, y in quarter if quadrants >> bit & 1 else ():
            yield (min(right * x, 0), down * y, x + 1) if filled else (right * x, down * y, 1)


def _edges(corners: list[Point]) -> list[tuple[Point, Point]]:
    """Return a polygon's edges. Each goes to the previous corner, which decides its rounding."""
    return [(corner, corners[place - 1]) for place, corner in enumerate(corners)]


def outline(corners: list[Point]) -> Runs:
    """Yield the runs of a polygon's outline."""
    for edge in _edges(corners):
        yield from line(*edge)


def area(corners: list[Point]) -> Runs:
    """Yield the runs of a filled polygon."""
    crossings: dict[int, list[int]] = {}
    for (x, y), (to_x, to_y) in _edges(corners):
        for row in range(min(y, to_y), max(y, to_y)):
            subpixel = _SUBPIXELS * x + trunc(_SUBPIXELS * (to_x - x) * (row - y) / (to_y - y))
            crossings.setdefault(row, []).append(trunc(subpixel / _SUBPIXELS + 0.5))
        if y == to_y:
            yield from line((x, y), (to_x, to_y))
        else:  # an edge's lowest point crosses no row
            yield (x, y, 1) if y > to_y else (to_x, to_y, 1)
    for row, found in crossings.items():
        found.sort()
        for left, right in zip(found[::2], found[1::2], strict=True):
            yield left, row, right - left + 1


def glyph(columns: bytes) -> Runs:
    """Return the pixels of a glyph that has a byte for each column, the top in the lowest bit."""
    return ((x, y, 1) for x, column in enumerate(columns) for y in range(8) if column >> y & 1)
