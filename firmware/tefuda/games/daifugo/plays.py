"""Lists the plays of the seat on turn, for the cursor and the computer players."""

from micropython import const

from tefuda import sets
from tefuda.games.daifugo.rules import THREE, WITH_RUNS
from tefuda.pack import JOKER, OWNER, RANKS, SEAT
from tefuda.sets import WITH_JOKER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.games.daifugo.rules import Rules

MOST_PLAYS = const(128)  # more than any hand has

# Every choice among the four suits, a bit for each. The largest come first, and those with the
# spade come after those without, since the 3 of spades is worth keeping.
_CHOICES = const((15, 14, 7, 11, 13, 6, 10, 12, 3, 5, 9, 2, 4, 8, 1))


def rank_of(match: "Rules", strength: int) -> int:
    """Return the rank that has this strength now."""
    return (THREE + (RANKS - 1 - strength if match.is_reversed else strength)) % RANKS


def suits_held(match: "Rules", rank: int) -> int:
    """Return a bit for each suit in which the seat on turn has this rank."""
    suits, own = 0, SEAT + match.turn
    for suit in range(4):
        if match.slots[rank + suit * RANKS] & OWNER == own:
            suits |= 1 << suit
    return suits


def list_plays(match: "Rules", moves: "list[int]") -> int:
    """Put the legal plays in `moves`, and return how many. It must not be time for a gift.

    Cards of one rank come first, then runs, then plays with the joker. Within each kind the weakest
    rank comes first, and then the most cards. Without runs, suits hardly matter, so there is only
    one play for each rank and size.
    """
    count = _add_sets(match, moves, 0, 0)
    if match.options[WITH_RUNS]:
        count = _add_runs(match, moves, count)
    if match.holds(JOKER):
        count = _add_sets(match, moves, count, WITH_JOKER)
        count = _add(match, moves, count, JOKER)
    return count


def _add(match: "Rules", moves: "list[int]", count: int, move: int) -> int:
    """Put a move in the list if it is legal, and return the new count."""
    moves[count] = move
    return count + match.allows(move)


def _add_sets(match: "Rules", moves: "list[int]", count: int, joker: int) -> int:
    for strength in range(RANKS):
        rank, last_size = rank_of(match, strength), 0
        held = suits_held(match, rank)
        for suits in _CHOICES if held else ():
            if suits & held == suits:
                move = sets.of_rank(rank, suits | joker)
                if sets.size(move) != last_size or match.options[WITH_RUNS] or match.top == JOKER:
                    count = _add(match, moves, count, move)
                last_size = sets.size(move)
    return count


def _add_runs(match: "Rules", moves: "list[int]", count: int) -> int:
    for strength in range(RANKS):
        rank = rank_of(match, strength)
        for ace in range(0, JOKER, RANKS):
            longest = 0
            while longest < RANKS and match.holds(ace + (rank + longest) % RANKS):
                longest += 1
            for length in range(longest, 2, -1):
                count = _add(match, moves, count, sets.run(ace + rank, length))
    return count
