"""A fast rollout of the rest of a Forty-One round, on packed integers instead of a `Rules`.

A card is a 4-bit code from 1 to 13. A hand is an integer of such codes, with the card that
its seat prefers to play in the lowest bits. An empty hand is 0.
"""

from micropython import const

from tefuda.games.forty_one.rules import KING, face_value

NOUGHT = const(2)  # the code of value 0: a card's code is its value plus this
_KING_CODE = const(13)  # a king has no value of its own


def code(rank: int) -> int:
    """Return the 4-bit code of a rank."""
    return _KING_CODE if rank == KING else face_value(rank) + NOUGHT


def play_out(hand: int, other: int, room: int, last: int) -> int:
    """Play the round to its end, and return the chips that `other` earns minus those of `hand`.

    `hand` moves first. `room` is 41 minus the total, and `last` is the code that a king would
    copy. Each seat plays its first card that earns chips, or else its first playable card.
    """
    gain, sign, other_is_out = 0, 1, False
    while True:
        rest, reach = hand, room + NOUGHT  # `reach` is the code that would make exactly 41
        place = choice = played = 0
        while rest:
            card = rest & 15
            if card == _KING_CODE:
                card = last
            if card <= reach:
                if not (reach - card) % 10:  # it makes 1, 11, 21, 31 or 41
                    choice, played = place, card
                    gain -= 2 * sign if card == reach else sign
                    break
                if not played:
                    choice, played = place, card
            rest >>= 4
            place += 4
        if played:
            # Remove the card's four bits, which start at bit `choice`.
            hand = (hand >> (choice + 4) << choice) | (hand & ((1 << choice) - 1))
            room, last = reach - played, played
        elif hand and not other_is_out:  # a pass gives the opponent a chip
            gain += sign
        is_out = not (played and hand)
        if is_out and other_is_out:
            return gain
        hand, other = other, hand
        sign, other_is_out = -sign, is_out
