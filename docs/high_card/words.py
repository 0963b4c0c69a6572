"""The text of High Card's table."""

from tefuda.baked import Place

TRICKS = Place(110)("Tricks: # to #", "# たい #")
PLAY = Place(40)("A:Play", "A:だす")
