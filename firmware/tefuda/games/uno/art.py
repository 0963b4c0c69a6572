"""UNO's sprites for the kinds and colours of card.

Each colour also has a shape, for OLEDs and for people who cannot tell the colours apart: blue is a
disc, green a triangle, red a square and yellow a cross.
"""

from tefuda.baked import colour_letters, letters, sheet
from tefuda.ui.art import DIGITS
from tefuda.ui.canvas import BLUE

_ACTIONS = """
....##. ....#.. ..###.. #.....# ....#.#
...#..# ######. .#...#. #.....# ....#.#
.#....# ....#.. #...#.# #..#..# .#..#.#
###..#. ....... #..#..# #..#..# ###.###
.#..#.. ..#.... #.#...# #.###.# .#....#
...#... .###### .#...#. ###.### ......#
...#### ..#.... ..###.. .#...#. ......#
"""
_SHAPES = """
..###.. ...#... ####### ##...## ###....
.#####. ...#... #.....# ###.### ###.#.#
####### ..###.. #.....# .#####. ###....
####### ..###.. #.....# ..###.. .......
####### .#####. #.....# .#####. ....###
.#####. .#####. #.....# ###.### #.#.###
..###.. ####### ####### ##...## ....###
"""
MARKS = sheet(DIGITS, _ACTIONS, _SHAPES)
COLOUR_MARKS = 15  # in MARKS, after the kinds: the four colours, and the mark of a wild

letters("●△□✖", "\n".join(row[:31] for row in _SHAPES.split("\n")))
for _colour, _shape in enumerate("●△□✖", BLUE):
    colour_letters(_shape, _colour)
letters("⇄⊘", "\n".join(row[8:23] for row in _ACTIONS.split("\n")))
