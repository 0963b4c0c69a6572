"""The sensible player of Sevens: a rule of thumb."""

from tefuda.games.sevens.rules import PASS
from tefuda.pack import STANDARD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.chance import Chance
    from tefuda.games.sevens.rules import Rules


def strategy(view: "Rules", held: bytearray, chance: "Chance") -> "Iterator[int]":
    """Play in the longest suit that has a playable card, and pass only if there is none."""
    while True:
        choice, longest = PASS, 0
        for card in range(STANDARD):
            if view.holds(card) and view.can_play(card):
                length = view.suit_length(card)
                if length > longest:
                    choice, longest = card, length
        yield choice
