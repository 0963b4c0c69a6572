"""Searches every sequence of moves for one that is of use, to find Klondike's dead ends.

A sequence is of use if it turns up a card, plays one from the stock or the waste, or leaves more
cards on the foundations than there are now.
"""

from tefuda.games.klondike.rules import COLUMNS, FOUNDATION
from tefuda.pack import RANKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.games.klondike.position import Position, Step


def is_stuck(position: "Position") -> bool:
    """Return whether no sequence of moves is of use.

    It is False until the player has been through the stock, so as not to give away what is there.
    """
    if not position.match.has_seen_stock() or position.match.can_finish():
        return False
    return not any(useful_steps(position))


def useful_steps(start: "Position") -> "Iterator[Step | None]":
    """Yield the first step of each sequence that is of more use than the last, and None between.

    It ends at a sequence that makes progress, or puts more cards on the foundations than they have
    ever had. The search is breadth first, so the last step begins a shortest way to its goal.
    Someone who always takes that step gets there, even if the way starts by taking cards back.
    """
    most, seen = sum(start.heights), {0}
    most_ever = most + start.match.returned
    # Each position waits with its key, and with the step that began the way to it.
    waiting: list[tuple[Position, int, Step | None]] = [(start, 0, None)]
    while waiting:
        yield None
        position, key, first = waiting.pop(0)
        for step in position.steps(with_returns=True):
            if position.is_progress(step):
                yield first or step
                return
            next_key = key + _change_of_key(position, step)
            if next_key not in seen:
                seen.add(next_key)
                after = position.copy()
                after.take(step)
                waiting.append((after, next_key, first or step))
                if sum(after.heights) > most:
                    most = sum(after.heights)
                    yield first or step
                if most > most_ever:
                    return


def _change_of_key(position: "Position", step: "Step") -> int:
    """Return what a step that is no progress adds to the number that identifies a position.

    That has four bits for each foundation's height, and a bit for each column whose run has gone.
    """
    card, is_raised = step[0] // 2, step[0] % 2
    source = position.where[card]
    change = (is_raised - (source == FOUNDATION)) << (4 * (card // RANKS))
    return change + (1 << (16 + source)) if source < COLUMNS else change
