"""Detects a dead end in Klondike: a position from which no sequence of moves makes progress.

Progress is turning up a card, playing a card of the stock or waste, or raising a foundation above
its present height. Until there is some, the only moves are those of runs between columns, and of
cards to and from the foundations. So it is enough to work out which cards those moves could leave
at the end of a column, and whether a card that matters would fit there.

Cards of the same rank and colour take the same cards, so they share a bit in the set `ends`.
Moving part of a run adds nothing to that set: it covers one such card to uncover the other.
"""

from micropython import const

from tefuda.games.klondike.rules import FACE_DOWN_AT, FOUNDATION, KING, column_of, place_of
from tefuda.pack import OWNER, PLAYED, RANKS, STANDARD, TABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.games.klondike.rules import Rules

_SUITS = const(4)


def is_stuck(match: "Rules") -> bool:
    """Return True only if no sequence of moves can make progress. `match` must not be a view.

    It is False until the player has been through the stock, so as not to give away what is there.
    It can be False in a rare dead end, because it lets two cards count on the same free place.
    """
    if match.stock and not match.idle_passes or match.can_finish():
        return False
    slots, size = match.slots, match.draw_size()

    # Both loops go by rank. Bit `2 * rank` of `ends` is for black, and the next is for red.
    ends = columns = 0
    for index in range(STANDARD):  # from the aces, so the first card met in a column is its end
        slot = slots[index % _SUITS * RANKS + index // _SUITS]
        if slot & OWNER == TABLE and not columns >> column_of(slot) & 1:
            columns |= 1 << column_of(slot)
            ends |= 1 << index // 2

    has_space, king_waits = columns != (1 << FOUNDATION) - 1, False
    wanted = 0  # like `ends`, for the cards in runs that a foundation would take
    pinned = 0  # a bit for each suit whose foundation can give back no more cards
    for index in range(STANDARD - 1, -1, -1):  # from the kings, so the first card begins the run
        suit, rank = index % _SUITS, index // _SUITS
        card = suit * RANKS + rank
        slot = slots[card]
        has_place = ends >> (index // 2 + 2 ^ 1) & 1  # one rank higher, in the other colour
        if slot & OWNER == PLAYED:
            if (has_place or rank == KING) and not pinned >> suit & 1:
                ends |= 1 << index // 2
            else:
                pinned |= 1 << suit
            continue
        if slot & OWNER == TABLE:
            if match.fits(card, FOUNDATION):
                wanted |= 1 << index // 2
            column = column_of(slot)
            if not columns >> column & 1:
                continue
            columns ^= 1 << column
            if not match.face_down[column]:
                has_space = has_space or has_place > 0
                continue
        else:
            depth = place_of(slot) + 1  # the size of the waste when this card is on top
            if depth > FACE_DOWN_AT or not (
                depth % size == 0  # after a refill
                or depth >= match.waste
                and (depth - match.waste) % size == 0  # before one
                or depth == match.waste + match.stock
            ):
                continue
            if match.fits(card, FOUNDATION):
                return False
        # Moving this card to a column would be progress.
        if has_place:
            return False
        king_waits = king_waits or rank == KING
    return not (wanted & ends or king_waits and has_space)
