"""The text on Trumps' screen."""

from tefuda.baked import Place

SUIT_NAMES = Place(12).series("♠", "♣", "♦", "♥")

_line = Place(91)
MUST_FOLLOW = _line("You must play a &")
TOOK_IT = _line("@ took the trick")
ROUND = Place(86)("After round #")
