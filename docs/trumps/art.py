"""Trumps' one picture."""

from tefuda.baked import picture

CROWN = picture("""
    #..#..#
    ##.#.##
    #######
    .#####.
    .#####.
""")
