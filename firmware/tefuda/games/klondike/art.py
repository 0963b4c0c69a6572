"""The digits and pointers of Klondike's table."""

from tefuda.baked import picture, sheet

# For the size of the stock
DIGITS = sheet(
    """
.##. ..#. ###. ###. #..# #### .##. #### .##. .##.
#..# .##. ...# ...# #..# #... #... ...# #..# #..#
#..# ..#. .##. .##. #### ###. ###. ..#. .##. .###
#..# ..#. #... ...# ...# ...# #..# .#.. #..# ...#
.##. .### #### ###. ...# ###. .##. .#.. .##. .##.
"""
)

# Pointers. The first of each pair is the cursor, and the second marks where a move starts.
UNDER_COLUMN = (picture("..#..\n.###.\n#####"), picture("..#..\n.#.#.\n#...#"))
BESIDE_PILE = (picture("#..\n##.\n###\n##.\n#.."), picture("#..\n.#.\n..#\n.#.\n#.."))
