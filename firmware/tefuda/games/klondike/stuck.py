"""Detects a dead end in Klondike: a position from which no sequence of moves makes progress.

Progress is turning up a card, playing a card of the stock or waste, or raising a foundation above
its present height. Until there is some, the only moves are those of runs between columns, and of
cards to and from the foundations. So it is enough to work out which cards those moves could leave
at the end of a column, and whether a card that matters would fit there.

Twins are the two cards of one rank and colour. They take the same cards, so they share a bit in a
set of ends. Moving part of a run adds nothing to that set: it covers one twin to uncover the other.
"""

from micropython import const

from tefuda.games.klondike.rules import (
    COLUMNS,
    FACE_DOWN_AT,
    FOUNDATION,
    KING,
    column_of,
    is_red,
    opposite,
    place_of,
)
from tefuda.pack import NO_CARD, RANKS, STANDARD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.games.klondike.rules import Rules

_SUITS = const(4)
_ALL_COLUMNS = const((1 << COLUMNS) - 1)


def is_stuck(match: "Rules") -> bool:
    """Return True only if no sequence of moves can make progress. `match` must not be a view.

    It is False until the player has been through the stock, so as not to give away what is there.
    It can be False in a rare dead end, because it lets two cards count on the same free place.
    """
    if match.stock and not match.idle_passes or match.can_finish():
        return False
    ends = _with_foundations(match, _present_ends(match))
    has_space = _can_empty_a_column(match, ends)
    for card in range(STANDARD):
        column, is_drawable = column_of(match.slots[card]), _is_drawable(match, card)
        can_be_uncovered = column >= 0 and ends & _twins(card)
        if (is_drawable or can_be_uncovered) and match.fits(card, FOUNDATION):
            return False
        is_on_face_down = column >= 0 and match.face_down[column]
        hides_a_card = is_on_face_down and match.card_under(card) == NO_CARD
        can_move = has_space if card % RANKS == KING else _has_place(card, ends)
        if (is_drawable or hides_a_card) and can_move:
            return False
    return True


def _twins(card: int) -> int:
    """Return the bit of a card and its twin, in a set of ends."""
    return 1 << 2 * (card % RANKS) + is_red(card)


def _has_place(card: int, ends: int) -> bool:
    """Return whether a card would fit on one of these ends. A king never does."""
    return card % RANKS != KING and ends & _twins(opposite(card, 1)) > 0


def _present_ends(match: "Rules") -> int:
    """Return the set of cards that end a column now."""
    ends = 0
    for card in range(STANDARD):
        if column_of(match.slots[card]) >= 0 and match.card_on(card) == NO_CARD:
            ends |= _twins(card)
    return ends


def _with_foundations(match: "Rules", ends: int) -> int:
    """Return a set of ends, with the cards added that could come back from the foundations."""
    blocked = 0  # a bit for each suit whose foundation can give back no more
    for rank in range(KING, -1, -1):  # downwards, since a card that comes back takes a lower one
        for suit in range(_SUITS):
            card = suit * RANKS + rank
            if not match.is_on_foundation(card) or blocked >> suit & 1:
                continue
            if rank == KING or _has_place(card, ends):
                ends |= _twins(card)
            else:
                blocked |= 1 << suit
    return ends


def _can_empty_a_column(match: "Rules", ends: int) -> bool:
    """Return whether a column is empty, or has only a run that could move to one of these ends."""
    filled = 0  # a bit for each column
    for card in range(STANDARD):
        column = column_of(match.slots[card])
        if column >= 0:
            filled |= 1 << column
            is_on_nothing = not match.face_down[column] and match.card_under(card) == NO_CARD
            if is_on_nothing and _has_place(card, ends):
                return True
    return filled != _ALL_COLUMNS


def _is_drawable(match: "Rules", card: int) -> bool:
    """Return whether drawing alone can bring a card to the top of the waste."""
    place, size = place_of(match.slots[card]), match.draw_size()
    if not 0 <= place < FACE_DOWN_AT:
        return False
    drawn = place + 1  # the size of the waste when this card is on top
    is_on_this_pass = drawn >= match.waste and (drawn - match.waste) % size == 0
    return is_on_this_pass or drawn % size == 0 or drawn == match.waste + match.stock
