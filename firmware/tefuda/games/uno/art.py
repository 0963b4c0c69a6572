"""UNO's sprites for the kinds and colours of card.

The screen is monochrome, so blue is a disc, green a triangle, red a square and yellow a cross.
"""

from tefuda.baked import letters, sheet
from tefuda.ui.art import DIGITS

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
COLOUR_MARKS = 15  # the index in MARKS of the first colour; the kinds come before it
ANY_COLOUR = 19  # the index of the mark for a wild with no colour named

letters("●△□✖", "\n".join(row[:31] for row in _SHAPES.split("\n")))
letters("⇄⊘", "\n".join(row[8:23] for row in _ACTIONS.split("\n")))
