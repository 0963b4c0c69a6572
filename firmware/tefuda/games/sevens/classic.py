"""The classic player of Sevens."""

from tefuda.games.sevens.rules import PASS
from tefuda.pack import OWNER, SEAT, STANDARD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.chance import Chance
    from tefuda.games.sevens.rules import Rules


def strategy(view: "Rules", held: bytearray, chance: "Chance") -> "Iterator[int]":
    """Play a random playable card, or pass if there is none."""
    while True:
        choice, count = PASS, 0
        for card in range(STANDARD):
            if view.slots[card] & OWNER == SEAT + view.turn and view.can_play(card):
                count += 1
                if not chance.below(count):  # reservoir sampling: all are equally likely
                    choice = card
        yield choice
