"""The small cards of Klondike's table."""

from tefuda.baked import picture, sheet

# For a card that has a row to itself. The ranks are ace to king, and the suits follow them.
MARKS = sheet(
    """
.##. ###. ###. #..# #### .##. #### .##. .##. #.### ...# .##.. #..#
#..# ...# ...# #..# #... #... ...# #..# #..# #.#.# ...# #..#. #.#.
#### .##. .##. #### ###. ###. ..#. .##. .### #.#.# ...# #..#. ##..
#..# #... ...# ...# ...# #..# .#.. #..# ...# #.#.# #..# #.##. #.#.
#..# #### ###. ...# ###. .##. .#.. .##. .##. #.### .##. .##.# #..#
""",
    """
..#.. .###. ..#.. ##.##
.###. ..#.. .###. #####
##### ##.## ##### #####
..#.. ##.## .###. .###.
.###. ..#.. ..#.. ..#..
""",
)
# The same for a card that shares its row with another. Ten is T.
NARROW_MARKS = sheet(
    """
.#. ##. ##. #.# ### .## ### ### ### ### ..# .#. #.#
#.# ..# ..# #.# #.. #.. ..# #.# #.# .#. ..# #.# #.#
### .#. .#. ### ##. ### .#. ### ### .#. ..# #.# ##.
#.# #.. ..# ..# ..# #.# .#. #.# ..# .#. #.# ##. #.#
#.# ### ##. ..# ##. ### .#. ### ##. .#. .#. .## #.#
""",
    """
.#. .#. ... ...
### ... .#. #.#
### #.# ### ###
.#. .#. .#. .#.
... .#. ... ...
""",
)

# Pointers. The first of each pair is the cursor, and the second marks where a move starts.
UNDER_COLUMN = (picture("..#..\n.###.\n#####"), picture("..#..\n.#.#.\n#...#"))
BESIDE_PILE = (picture("#..\n##.\n###\n##.\n#.."), picture("#..\n.#.\n..#\n.#.\n#.."))
