"""The sensible player of Pig's Tail: a rule of thumb."""

from tefuda import pack
from tefuda.games.pigs_tail.rules import FROM_HAND, IN_CURL, PLAY_HAND
from tefuda.pack import NO_CARD, STANDARD, STOCK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.chance import Chance
    from tefuda.games.pigs_tail.rules import Rules


def strategy(view: "Rules", held: bytearray, chance: "Chance") -> "Iterator[int]":
    """Play a safe card of the longest suit if that is allowed, or else turn up any card."""
    while True:
        choice, longest = NO_CARD, 0
        for card in range(STANDARD if view.options[PLAY_HAND] else 0):
            if view.holds(card) and not view.matches(card, view.table):
                length = view.suit_length(card)
                if length > longest:
                    choice, longest = card, length
        if choice == NO_CARD:
            yield pack.nth(view.slots, IN_CURL, chance.below(held[STOCK]), IN_CURL)
        else:
            yield FROM_HAND + choice
