"""Forty-One's classic player, as in the original program."""

from tefuda.games.forty_one.rules import PASS, reward
from tefuda.pack import SEAT, STANDARD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.chance import Chance
    from tefuda.games.forty_one.rules import Rules


def strategy(view: "Rules", held: bytearray, chance: "Chance") -> "Iterator[int]":
    """Play a random card that earns chips, or else a random playable card, or else pass."""
    while True:
        choice, count, earning = PASS, 0, False
        for card in range(STANDARD):
            if view.slots[card] == SEAT + view.turn and view.can_play(card):
                earns = reward(view.total_with(card)) > 0
                if earns and not earning:
                    count, earning = 0, True
                if earns == earning:
                    count += 1
                    if not chance.below(count):  # reservoir sampling: all are equally likely
                        choice = card
        yield choice
