"""Pig's Tail's cursor, and the positions of its face-down cards: a spiral, from the outside in."""

import math

from tefuda.baked import picture

# A larger card, with a dark margin
CURSOR = picture("""
...........
..#######..
.###...###.
.##.###.##.
.######.##.
.#####.###.
.####.####.
.####.####.
.#########.
.####.####.
.#########.
..#######..
...........
""")

_PLACES = 52
_TURNS = 2.2


def _spiral() -> "list[tuple[int, int]]":
    """Return (x, y) for each card, walking inward and leaving room for the card before."""
    places: list[tuple[int, int]] = []
    for step in range(4000):
        angle, inward = 2 * math.pi * _TURNS * step / 4000, step / 4000
        x = round(44 - (41 - 31 * inward) * math.cos(angle))
        y = round(39 - (22.5 - 17.5 * inward) * math.sin(angle))
        if not places or abs(x - places[-1][0]) >= 4 or abs(y - places[-1][1]) >= 6:
            places.append((x, y))
    assert len(places) >= _PLACES, len(places)
    return places[:_PLACES]


# Place n is at x = CURL[2 * n], y = CURL[2 * n + 1].
CURL = bytes(coordinate for place in _spiral() for coordinate in place)
