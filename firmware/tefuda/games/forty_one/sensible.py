"""Forty-One's sensible player: a greedy rule of thumb."""

from tefuda.games.forty_one.rules import PASS, reward
from tefuda.pack import STANDARD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.chance import Chance
    from tefuda.games.forty_one.rules import Rules


def strategy(view: "Rules", held: bytearray, chance: "Chance") -> "Iterator[int]":
    """Play the card that earns most chips; of equals, the one that makes the highest total."""
    while True:
        choice, most_chips, highest = PASS, -1, 0
        for card in range(STANDARD):
            if view.holds(card) and view.can_play(card):
                total = view.total_with(card)
                chips = reward(total)
                if chips > most_chips or (chips == most_chips and total > highest):
                    choice, most_chips, highest = card, chips, total
        yield choice
