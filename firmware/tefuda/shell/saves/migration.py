"""Resumes a match that was saved in format 1.

Such a save stops at the person's last move, and the computers' answers came from the
generator that deals. They are made in that way once more, so that the person finds the
position that they left.
"""

import sys

from tefuda.match import OPPONENT, PLAYING, SHARP, THINKING
from tefuda.pack import ABSENT, FRESH, OWNER, STOCK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.match import Match
    from tefuda.opponent import Strategy
    from tefuda.referee import Referee


def moves_made(match: "Match") -> int:
    """Return 1 if any move has been made in this match, or else 0. Format 1 kept no count."""
    settled = sum(slot & OWNER not in (STOCK, ABSENT) and not slot & FRESH for slot in match.slots)
    moved = settled > 1 or getattr(match, "round", 1) > 1  # one card may open the table
    return int(moved and not match.is_decided())


def _format_1_strategy(match: "Match", strategy: "Strategy") -> "Strategy":
    """Return the strategy that made the save. A sharp player that has changed since format 1
    keeps its earlier self in a module named `tables`.
    """
    tables = sys.modules.get(type(match).__module__.rsplit(".", 1)[0] + ".tables")
    return tables.strategy if tables and match.options[OPPONENT] == SHARP else strategy


def catch_up(referee: "Referee", strategy: "Strategy") -> None:
    """Make the computers' moves that followed the save, as format 1's firmware made them."""
    match = referee.match
    view, held = type(match)(match.options, match.chance), bytearray(OWNER + 1)
    generator = _format_1_strategy(match, strategy)(view, held, match.chance)
    while match.phase == PLAYING and referee.seats.is_computer(match.turn):
        match.reveal(view, held)
        referee.play(next(move for move in generator if move != THINKING))
