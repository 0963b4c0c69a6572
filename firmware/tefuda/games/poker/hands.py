"""What five cards are worth, joker included.

A set of ranks is a mask: bit 0 is the two and bit 12 the ace. A hand's strength is its
class, then its deciding ranks, then its kickers, so that stronger hands are larger numbers.
"""

from micropython import const

from tefuda.pack import JOKER, RANKS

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

CLASS = const(2 * RANKS)
DECIDING = const(RANKS)
ALL_RANKS = const(0x1FFF)
ACE = const(0x1000)
_WHEEL = const(ACE | 0b1111)


def rank_bit(card: int) -> int:
    return 1 << (card - 1) % RANKS


def highest(ranks: int) -> int:
    while ranks & (ranks - 1):
        ranks &= ranks - 1
    return ranks


def top_rank(ranks: int) -> int:
    """The highest rank of the set, from 2 to 14."""
    rank = 1
    while ranks:
        ranks >>= 1
        rank += 1
    return rank


def score(strength: int) -> int:
    """The original's score: 100 a class, plus the deciding rank."""
    return (strength >> CLASS) * 100 + top_rank(strength >> DECIDING & ALL_RANKS)


def _strength(kind: int, deciding: int, ranks: int) -> int:
    return kind << CLASS | deciding << DECIDING | ranks & ~deciding


def _unpaired(ranks: int, suited: bool, joker: bool, wheel: bool) -> int:
    """The strength of different ranks as a straight or a flush; 0 if they are neither."""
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
    """Rate five cards. With `wheel`, A-2-3-4-5 is the lowest straight."""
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
    """A bit for each place whose card is part of the combination, or is the top card."""
    kind, places = rating >> CLASS, 0
    for place in range(len(hand)):
        whole = kind >= STRAIGHT and kind != FOUR
        if whole or hand[place] == JOKER or rank_bit(hand[place]) & rating >> DECIDING:
            places |= 1 << place
    return places


def count(places: int) -> int:
    total = 0
    while places:
        total, places = total + (places & 1), places >> 1
    return total
