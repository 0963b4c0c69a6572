"""The piles that the cursor visits, and the moves that can be made from each.

A column's pile is its number, and FOUNDATION stands for all four foundations. So the target of a
move is a pile too.
"""

from micropython import const

from tefuda.games.klondike.rules import (
    COLUMNS,
    DRAW,
    FOUNDATION,
    KING,
    TARGETS,
    column_of,
    opposite,
)
from tefuda.pack import NO_CARD, RANKS, STANDARD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.games.klondike.rules import Rules

STOCK = const(FOUNDATION + 1)
WASTE = const(FOUNDATION + 2)
PILES = const(FOUNDATION + 3)


def pile_of(match: "Rules", card: int) -> int:
    """Return the pile that a face-up card is in."""
    column = column_of(match.slots[card])
    if column >= 0:
        return column
    return FOUNDATION if match.is_on_foundation(card) else WASTE


def moves_from(match: "Rules", pile: int) -> "list[int]":
    """List the moves from a pile, with the most obvious first."""
    if pile == STOCK:
        return [DRAW] if match.is_legal(DRAW) else []
    moves = []
    for card in range(STANDARD):
        if pile_of(match, card) == pile and match.can_lift(card):
            for target in _targets(match, card):
                if match.is_legal(card * TARGETS + target):
                    moves.append(card * TARGETS + target)
    return sorted(moves, key=lambda move: (_priority(match, move), move))


def _targets(match: "Rules", card: int) -> "list[int]":
    """List where a card might go. Trying every target for each card of a long run is too slow."""
    if card % RANKS != KING:
        under = opposite(card, 1)
        columns = [column_of(match.slots[under]), column_of(match.slots[under + RANKS])]
        return [FOUNDATION] + [column for column in columns if column >= 0]
    return [FOUNDATION] + list(range(COLUMNS))


def _priority(match: "Rules", move: int) -> int:
    """Rank a move: to a foundation, a whole run, a split that frees a card for one, the rest."""
    card = move // TARGETS
    if move % TARGETS == FOUNDATION:
        return 0
    under = match.card_under(card) if column_of(match.slots[card]) >= 0 else NO_CARD
    if under == NO_CARD:
        return 1
    return 2 if match.fits(under, FOUNDATION) else 3
