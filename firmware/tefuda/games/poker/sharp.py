"""Poker's sharp player: it keeps its combination, unless a weak hand has a good one-card draw.

A draw is rated by its outs: the unseen cards that would make a straight or better.
`host/thresholds.py` finds _ENOUGH_OUTS and _LOW by simulation.
"""

from micropython import const

from tefuda.games.poker import hands
from tefuda.games.poker.hands import CLASS, STRAIGHT
from tefuda.games.poker.rules import HAND, KICKERS, UNIT
from tefuda.match import THINKING
from tefuda.pack import JOKER, STOCK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.chance import Chance
    from tefuda.games.poker.rules import Rules

_ALL = const((1 << HAND) - 1)  # the mask of all five places
_ENOUGH_OUTS = const(13)  # a plain flush draw has 10, and does worse than keeping one high card
_LOW = const(9)  # a top card of this rank or lower is not worth keeping
_ACES = const(114)  # the score of a pair of aces


def _bet(view: "Rules") -> int:
    """Return the bet, in UNITs.

    It is half the points on two pair or better, a quarter on a pair of eights or better, and
    otherwise the minimum.
    """
    score = hands.score(view.strength(view.turn))
    quarters = 2 if score > 200 else 1 if score > 107 else 0
    return max(view.points // UNIT * quarters // 4, 1)


def _exchange(hand: bytearray, strength: int) -> int:
    """Return a mask of the places outside the combination; all five for a low no-pair hand."""
    return _ALL if hands.score(strength) <= _LOW else _ALL & ~hands.making(hand, strength)


def _is_out(view: "Rules", hand: bytearray, place: int, card: int) -> bool:
    """Return whether drawing `card` at `place` would make a straight or better."""
    kept, hand[place] = hand[place], card
    strength = hands.strength(hand, view.options[KICKERS] > 0)
    hand[place] = kept
    return strength >> CLASS >= STRAIGHT


def strategy(view: "Rules", held: bytearray, chance: "Chance") -> "Iterator[int]":
    """Bet by the hand's score. Exchange one card if it has enough outs, or else the spare ones."""
    while True:
        if not view.bet:
            yield _bet(view)
            continue
        strength = view.strength(view.turn)
        hand = view.hand(view.turn)
        move, most = _exchange(hand, strength), _ENOUGH_OUTS - 1
        # Draw only from no pair, or from a pair below aces that the joker makes.
        weak = hands.score(strength) < (_ACES if max(hand) == JOKER else 100)
        for place in range(HAND if weak else 0):
            outs = 0
            for card in range(JOKER + 1):
                outs += view.slots[card] == STOCK and _is_out(view, hand, place, card)
                if card % 8 == 7:
                    yield THINKING
            if outs > most:
                move, most = 1 << place, outs
        yield move
