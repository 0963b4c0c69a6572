"""UNO's classic player, as in the original program."""

from tefuda.games.uno.rules import COLOUR_SHIFT, COLOURS, DRAW, WILD
from tefuda.pack import SEAT, SLOTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.chance import Chance
    from tefuda.games.uno.rules import Rules


def _choose(view: "Rules", chance: "Chance") -> int:
    """Return the move. A wild names a random colour other than the last that anybody named."""
    for card in range(SLOTS - 1, -1, -1):
        if view.slots[card] == SEAT + view.turn and view.can_play(card):
            if view.kinds[card] < WILD:
                return card
            colour = view.named
            while colour == view.named:
                colour = chance.below(COLOURS)
            return card | colour << COLOUR_SHIFT
    return DRAW


def strategy(view: "Rules", held: bytearray, chance: "Chance") -> "Iterator[int]":
    """Play the playable card in the highest slot, or else draw."""
    while True:
        yield _choose(view, chance)
