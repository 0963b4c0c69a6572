"""UNO's sensible player: a rule of thumb."""

from tefuda.games.uno.rules import COLOUR_SHIFT, DRAW, WILD
from tefuda.pack import SLOTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.chance import Chance
    from tefuda.games.uno.rules import Rules


def strategy(view: "Rules", held: bytearray, chance: "Chance") -> "Iterator[int]":
    """Play the highest kind of card, keep wilds for last, and name the longest colour."""
    while True:
        choice, best = DRAW, -1
        for card in range(SLOTS):
            if view.holds(card) and view.can_play(card):
                kind = view.kinds[card]
                priority = kind - WILD if kind >= WILD else kind + WILD
                if priority > best:
                    choice, best = card, priority
        is_wild = choice != DRAW and view.kinds[choice] >= WILD
        yield choice | view.longest_colour() << COLOUR_SHIFT if is_wild else choice
