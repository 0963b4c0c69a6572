"""Numbers for the moves that play several cards of a standard pack, with or without a joker.

from        the move plays
0           one card, whose number it is
PASS        no card. The numbers from here to OF_A_RANK are free for a game's other moves
OF_A_RANK   two or more cards of one rank, of which the joker may be one
RUNS        three or more cards in sequence in one suit. The ace both follows the king and
            precedes the two, so the rules must refuse a run that they do not allow
ANY_TWO     any other two cards, up to MOVES

Each set has one number, but for a whole suit, which is a run from any of its cards. The numbers
that are left over have a `size` of 0.
"""

from micropython import const

from tefuda.match import NO_MOVE
from tefuda.pack import JOKER, RANKS, STANDARD

WITH_JOKER = const(16)  # for `of_rank`, the bit after those of the four suits

_MIXES = const(2 * WITH_JOKER)  # of the suits and the joker
_SHORTEST_RUN = const(3)
_CARDS = const(JOKER + 1)

PASS = const(_CARDS)
OF_A_RANK = const(64)
RUNS = const(OF_A_RANK + RANKS * _MIXES)
ANY_TWO = const(RUNS + (RANKS + 1 - _SHORTEST_RUN) * STANDARD)
MOVES = const(ANY_TWO + _CARDS * _CARDS)


def size(move: int) -> int:
    """Return how many cards a move plays. It is 0 for PASS, and for a number that is no set."""
    if move < OF_A_RANK:
        return 1 if 0 <= move < PASS else 0
    if move < RUNS:
        count, suits = 0, (move - OF_A_RANK) % _MIXES
        while suits:
            count, suits = count + (suits & 1), suits >> 1
        return count if count > 1 else 0
    if move < ANY_TWO:
        return _SHORTEST_RUN + (move - RUNS) // STANDARD
    low, high = nth(move, 0), nth(move, 1)
    return 2 if low < high < JOKER and (high - low) % RANKS else 0


def nth(move: int, index: int) -> int:
    """Return a move's card at `index`, which is below its `size`.

    A run starts at its first card. In any other set the cards are in slot order, so the joker is
    last.
    """
    if move < OF_A_RANK:
        return move
    if move < RUNS:
        for suit in range(4):
            if move - OF_A_RANK >> suit & 1:
                if not index:
                    return (move - OF_A_RANK) // _MIXES + suit * RANKS
                index -= 1
        return JOKER
    if move < ANY_TWO:
        first = (move - RUNS) % STANDARD
        return first - first % RANKS + (first + index) % RANKS
    return (move - ANY_TWO) % _CARDS if index else (move - ANY_TWO) // _CARDS


def of_rank(rank: int, suits: int) -> int:
    """Return the move that plays cards of one rank, without allocating.

    `suits` has bit n set for suit n, and may include WITH_JOKER. It must not be 0.
    """
    if suits == WITH_JOKER:
        return JOKER
    for suit in range(4):
        if suits == 1 << suit:
            return rank + suit * RANKS
    return OF_A_RANK + rank * _MIXES + suits


def run(first: int, length: int) -> int:
    """Return the move that plays a run of 3 to 13 cards, from the card `first` upwards."""
    return RUNS + (length - _SHORTEST_RUN) * STANDARD + first


def move_of(cards: "list[int]") -> int:
    """Return the move that plays these cards, in any order, or NO_MOVE if there is none."""
    if not cards:
        return PASS
    low, suits, is_one_rank = min(cards), 0, True
    for card in cards:
        suits |= 1 << card // RANKS  # the joker gives WITH_JOKER
        is_one_rank = is_one_rank and (card == JOKER or card % RANKS == low % RANKS)
    if is_one_rank:
        return of_rank(low % RANKS, suits)
    if len(cards) == 2:
        return ANY_TWO + low * _CARDS + max(cards)
    for first in cards:
        move, length = run(first, len(cards)), 0
        while first < JOKER and length < len(cards) <= RANKS and nth(move, length) in cards:
            length += 1
        if length == len(cards):
            return move
    return NO_MOVE
