"""Detects a dead end in Klondike: a position from which no sequence of moves makes progress.

Progress is turning up a card, playing a card of the stock or waste, or raising a foundation above
its present height. Until there is some, the only moves are those of runs between columns, and of
cards to and from the foundations. So it is enough to work out which cards those moves could leave
at the end of a column, and whether a card that matters would fit there.

Twins are the two cards of one rank and colour. They take the same cards, so they share a bit in a
set of ends. Moving part of a run adds nothing to that set: it covers one twin to uncover the other.
"""

from tefuda.games.klondike.rules import (
    FACE_DOWN_AT,
    FOUNDATION,
    KING,
    column_of,
    is_red,
    opposite,
    place_of,
)
from tefuda.pack import RANKS, STANDARD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.games.klondike.rules import Rules


def is_stuck(match: "Rules") -> bool:
    """Return True only if no sequence of moves can make progress. `match` must not be a view.

    It is False until the player has been through the stock, so as not to give away what is there.
    It can be False in a rare dead end, because it lets two cards count on the same free place.
    """
    if match.stock and not match.idle_passes or match.can_finish():
        return False
    runs = _runs(match)
    ends = _possible_ends(match, runs)
    drawable = [card for card in range(STANDARD) if _is_drawable(match, card)]
    on_face_down = [run[0] for column, run in runs.items() if match.face_down[column]]
    on_nothing = [run[0] for column, run in runs.items() if not match.face_down[column]]
    has_space = len(runs) < len(match.face_down) or any(_has_place(c, ends) for c in on_nothing)

    for card in drawable + on_face_down:  # moving one of these to a column is progress
        if _has_place(card, ends) or card % RANKS == KING and has_space:
            return False
    uncoverable = [card for run in runs.values() for card in run if ends & _twins(card)]
    return not any(match.fits(card, FOUNDATION) for card in drawable + uncoverable)


def _twins(card: int) -> int:
    """Return the bit of a card and its twin, in a set of ends."""
    return 1 << 2 * (card % RANKS) + is_red(card)


def _has_place(card: int, ends: int) -> bool:
    """Return whether a card would fit on one of these ends. A king never does."""
    return card % RANKS != KING and ends & _twins(opposite(card, 1)) > 0


def _runs(match: "Rules") -> "dict[int, list[int]]":
    """Return the face-up cards of each column that has any, from the highest rank down."""
    runs: dict[int, list[int]] = {}
    for rank in range(KING, -1, -1):
        for card in range(rank, STANDARD, RANKS):
            column = column_of(match.slots[card])
            if column >= 0:
                runs.setdefault(column, []).append(card)
    return runs


def _possible_ends(match: "Rules", runs: "dict[int, list[int]]") -> int:
    """Return the set of cards that end a column now, or could by coming back from a foundation."""
    ends, returned = 0, []
    for run in runs.values():
        ends |= _twins(run[-1])
    for rank in range(KING, -1, -1):  # downwards, since each that comes back takes a lower card
        for card in range(rank, STANDARD, RANKS):
            if not match.is_on_foundation(card):
                continue
            is_on_top = rank == KING or not match.is_on_foundation(card + 1) or card + 1 in returned
            if is_on_top and (rank == KING or _has_place(card, ends)):
                returned.append(card)
                ends |= _twins(card)
    return ends


def _is_drawable(match: "Rules", card: int) -> bool:
    """Return whether drawing alone can bring a card to the top of the waste."""
    place, size = place_of(match.slots[card]), match.draw_size()
    if not 0 <= place < FACE_DOWN_AT:
        return False
    drawn = place + 1  # the size of the waste when this card is on top
    is_on_this_pass = drawn >= match.waste and (drawn - match.waste) % size == 0
    return is_on_this_pass or drawn % size == 0 or drawn == match.waste + match.stock
