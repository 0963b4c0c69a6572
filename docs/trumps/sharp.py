"""The sharp opponent: leads high, and takes a trick if it can with its lowest card."""

from tefuda.pack import NO_CARD, RANKS, STANDARD

from .rules import strength

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.chance import Chance

    from .rules import Rules


def strategy(view: "Rules", held: bytearray, chance: "Chance") -> "Iterator[int]":
    while True:
        move, best = NO_CARD, -RANKS
        for card in range(STANDARD):
            if view.allows(card):
                worth = strength(card)
                if view.led != NO_CARD:
                    worth = (RANKS if view.beats_lead(card) else 0) - worth
                if worth > best:
                    move, best = card, worth
        yield move
