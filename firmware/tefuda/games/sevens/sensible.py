"""A rule of thumb: play in the longest suit, and pass only when no card fits."""

from tefuda.games.sevens.rules import PASS
from tefuda.pack import STANDARD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.chance import Chance
    from tefuda.games.sevens.rules import Rules


def strategy(view: "Rules", held: bytearray, chance: "Chance") -> "Iterator[int]":
    while True:
        choice, longest = PASS, 0
        for card in range(STANDARD):
            if view.holds(card) and view.can_play(card):
                length = view.suit_length(card)
                if length > longest:
                    choice, longest = card, length
        yield choice
