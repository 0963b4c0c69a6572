"""The player that gives Klondike's hints. It sees only the cards that are face up."""

from tefuda.games.klondike.rules import (
    DRAW,
    FINISH,
    FOUNDATION,
    GIVE_UP,
    KING,
    TARGETS,
    column_of,
)
from tefuda.match import THINKING
from tefuda.pack import NO_CARD, RANKS, STANDARD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.chance import Chance
    from tefuda.games.klondike.rules import Rules


def _weigh(view: "Rules", card: int, target: int) -> int:
    column = column_of(view.slots[card])
    if column < 0:
        return 4 if target == FOUNDATION else 3
    under = view.card_under(card)
    if under == NO_CARD and view.face_down[column]:
        return 6 + view.face_down[column]
    if target == FOUNDATION:
        return 5
    if under == NO_CARD:
        return 2 if card % RANKS != KING else 0
    return int(view.fits(under, FOUNDATION))


def strategy(view: "Rules", held: bytearray, chance: "Chance") -> "Iterator[int]":
    """Make the move with the highest score, or else draw."""
    while True:
        choice, best = DRAW if view.idle_passes < 2 and view.allows(DRAW) else GIVE_UP, 0
        for card in range(STANDARD):
            if view.can_lift(card) and not view.is_on_foundation(card):
                yield THINKING
                for target in range(TARGETS):
                    if view.fits(card, target) and view.allows(card * TARGETS + target):
                        weight = _weigh(view, card, target)
                        if weight > best:
                            choice, best = card * TARGETS + target, weight
        yield FINISH if view.can_finish() else choice
