"""The evaluation of five-card poker hands, with one joker.

A set of ranks is a 13-bit mask: bit 0 is the two and bit 12 the ace. A hand's strength is one
integer, which is larger for a stronger hand:

bits 26-29  the class, NO_PAIR to FIVE
bits 13-25  the deciding ranks: the largest group's, both of two pair, or else the top card's
bits 0-12   the kickers: the other ranks
"""

from micropython import const

from tefuda.pack import JOKER, RANKS

# Classes of hand, weakest first
NO_PAIR = const(0)
PAIR = const(1)
TWO_PAIR = const(2)
THREE = const(3)
STRAIGHT = const(4)
FLUSH = const(5)
FULL_HOUSE = const(6)
FOUR = const(7)
STRAIGHT_FLUSH = const(8)
ROYAL_FLUSH = const(9)
FIVE = const(10)

# Shifts within a strength
CLASS = const(2 * RANKS)
DECIDING = const(RANKS)

# Sets of ranks
ALL_RANKS = const(0x1FFF)
ACE = const(0x1000)
_WHEEL = const(ACE | 0b1111)  # A-2-3-4-5


def rank_bit(card: int) -> int:
    """Return the set that holds only this card's rank. Not for the joker."""
    return 1 << (card - 1) % RANKS


def highest(ranks: int) -> int:
    """Return the set that holds only the highest of `ranks`."""
    while ranks & (ranks - 1):
        ranks &= ranks - 1
    return ranks


def top_rank(ranks: int) -> int:
    """Return the highest rank of the set as a number, from 2 to 14."""
    rank = 1
    while ranks:
        ranks >>= 1
        rank += 1
    return rank


def score(strength: int) -> int:
    """Return the original program's score: 100 times the class, plus the top deciding rank."""
    return (strength >> CLASS) * 100 + top_rank(strength >> DECIDING & ALL_RANKS)


def _strength(kind: int, deciding: int, ranks: int) -> int:
    """Pack a class and its deciding ranks into a strength. The other `ranks` are kickers."""
    return kind << CLASS | deciding << DECIDING | ranks & ~deciding


def _unpaired(ranks: int, suited: bool, joker: bool, wheel: bool) -> int:
    """Return the strength of a pairless hand as a straight or a flush, or 0 if it is neither."""
    top = min((ranks & -ranks) << 4, ACE)  # a joker stretches the run upward if it can
    if ranks >= top << 1:
        top = 0b1000 if wheel and not ranks & ~_WHEEL else 0
    if top and suited:
        return _strength(ROYAL_FLUSH if top == ACE else STRAIGHT_FLUSH, top, 0)
    if suited:
        if joker:
            ranks |= highest(ALL_RANKS & ~ranks)
        return _strength(FLUSH, highest(ranks), ranks)
    return _strength(STRAIGHT, top, 0) if top else 0


def _grouped(ranks: int, pairs: int, three: int, four: int, joker: bool) -> int:
    """Return the strength of a hand from its groups of equal rank.

    `ranks`, `pairs`, `three` and `four` are the ranks held at least 1, 2, 3 and 4 times.
    """
    if joker:  # it joins the largest group, and of equal groups the highest
        if four:
            return _strength(FIVE, four, 0)
        if three:
            four = three
        elif pairs:
            three = highest(pairs)
        else:
            pairs = highest(ranks)
    if four:
        return _strength(FOUR, four, ranks)
    if three:
        return _strength(THREE if pairs == three else FULL_HOUSE, three, ranks)
    if pairs:
        return _strength(TWO_PAIR if pairs & (pairs - 1) else PAIR, pairs, ranks)
    return _strength(NO_PAIR, highest(ranks), ranks)


def strength(hand: bytearray, wheel: bool) -> int:
    """Return the strength of five cards. With `wheel`, A-2-3-4-5 is the lowest straight."""
    ranks = pairs = three = four = suits = 0
    joker = False
    for card in hand:
        if card == JOKER:
            joker = True
            continue
        bit = 1 << (card - 1) % RANKS
        four |= three & bit
        three |= pairs & bit
        pairs |= ranks & bit
        ranks |= bit
        suits |= 1 << card // RANKS
    run = 0 if pairs else _unpaired(ranks, not suits & (suits - 1), joker, wheel)
    return run or _grouped(ranks, pairs, three, four, joker)


def making(hand: bytearray, rating: int) -> int:
    """Return a mask of the places in `hand` whose cards make its combination.

    `rating` is the hand's strength. With no pair, the combination is the top card.
    """
    kind, places = rating >> CLASS, 0
    for place in range(len(hand)):
        whole = kind >= STRAIGHT and kind != FOUR
        if whole or hand[place] == JOKER or rank_bit(hand[place]) & rating >> DECIDING:
            places |= 1 << place
    return places


def count(places: int) -> int:
    """Return the number of bits set in a mask."""
    total = 0
    while places:
        total, places = total + (places & 1), places >> 1
    return total
