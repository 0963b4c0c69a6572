"""Searches every sequence of moves for one that is of use, to find Klondike's dead ends.

A sequence is of use if it turns up a card, plays one from the stock or the waste, or leaves more
cards on the foundations than there are now.
"""

from micropython import const

from tefuda.match import NO_MOVE, THINKING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.games.klondike.position import Position

_ENOUGH_POSITIONS = const(80)  # to look at, once some useful sequence is known; more take too long


def is_stuck(position: "Position") -> bool:
    """Return whether no sequence of moves is of use.

    It is False until the player has been through the stock, so as not to give away what is there.
    """
    if not position.match.has_seen_stock() or position.match.can_finish():
        return False
    return all(move == THINKING for move in useful_moves(position))


def useful_moves(start: "Position") -> "Iterator[int]":
    """Yield THINKING, and the first move of each sequence that is of more use than the last.

    The search is breadth first, so the last move begins a shortest way to the best that it
    found. Someone who always makes that move gets there, rather than going round in a circle.
    """
    most = present = sum(start.heights)
    waiting, seen = [(start, NO_MOVE)], {_key(start)}
    while waiting and (most == present or len(seen) < _ENOUGH_POSITIONS):
        position, first = waiting.pop(0)
        for step in position.steps(with_returns=True):
            yield THINKING
            move = position.first_move(step) if first == NO_MOVE else first
            if position.is_progress(step):
                yield move
                return
            after = position.after(step)
            if (key := _key(after)) not in seen:
                seen.add(key)
                waiting.append((after, move))
                if sum(after.heights) > most:
                    most = sum(after.heights)
                    yield move


def _key(position: "Position") -> int:
    """Return a number for the heights of the foundations, and for which columns are empty.

    Positions that agree in these differ only by moves of parts of runs, which can be made at will.
    """
    key = 0
    for height in position.heights:
        key = key << 4 | height
    for run in position.runs:
        key = key << 1 | (not run)
    return key
