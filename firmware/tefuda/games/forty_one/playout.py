"""The rest of a round, played in a hurry on small numbers instead of a match.

A card is a code from 1 to 13, and a hand is its codes four bits apart, the favourite lowest.
`room` is how far the total is from 41.
"""

from micropython import const

from tefuda.games.forty_one.rules import KING, face_value

NOUGHT = const(2)  # a code is the card's value plus this
_KING_CODE = const(13)  # but for the king's


def code(rank: int) -> int:
    return _KING_CODE if rank == KING else face_value(rank) + NOUGHT


def play_out(hand: int, other: int, room: int, last: int) -> int:
    """The chips that `other` gains on `hand`, which answers a card whose code was `last`.

    Each seat plays its first card that earns chips, or else its first that fits.
    """
    gain, sign, other_is_out = 0, 1, False
    while True:
        rest, reach = hand, room + NOUGHT
        place = choice = played = 0
        while rest:
            card = rest & 15
            if card == _KING_CODE:
                card = last
            if card <= reach:
                if not (reach - card) % 10:
                    choice, played = place, card
                    gain -= 2 * sign if card == reach else sign
                    break
                if not played:
                    choice, played = place, card
            rest >>= 4
            place += 4
        if played:
            hand = (hand >> (choice + 4) << choice) | (hand & ((1 << choice) - 1))
            room, last = reach - played, played
        elif hand and not other_is_out:
            gain += sign
        is_out = not (played and hand)
        if is_out and other_is_out:
            return gain
        hand, other = other, hand
        sign, other_is_out = -sign, is_out
