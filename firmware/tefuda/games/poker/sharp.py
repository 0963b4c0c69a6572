"""A poker player that keeps its combination, or with nothing counts the outs of each draw."""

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

_ALL = const((1 << HAND) - 1)
_ENOUGH_OUTS = const(13)  # a plain flush draw has 10, and does worse than keeping one high card
_LOW = const(9)  # a top card that is no better than a new one
_ACES = const(114)


def _bet(view: "Rules") -> int:
    """Half the points on two pair or better, a quarter on a high pair, else the least."""
    score = hands.score(view.strength(view.turn))
    quarters = 2 if score > 200 else 1 if score > 107 else 0
    return max(view.points // UNIT * quarters // 4, 1)


def _exchange(hand: bytearray, strength: int) -> int:
    """The places outside the combination. Without one, the top card may be worth keeping."""
    return _ALL if hands.score(strength) <= _LOW else _ALL & ~hands.making(hand, strength)


def _is_out(view: "Rules", hand: bytearray, place: int, card: int) -> bool:
    """Whether `card` at `place` would give a straight or better."""
    kept, hand[place] = hand[place], card
    strength = hands.strength(hand, view.options[KICKERS] > 0)
    hand[place] = kept
    return strength >> CLASS >= STRAIGHT


def strategy(view: "Rules", held: bytearray, chance: "Chance") -> "Iterator[int]":
    while True:
        if not view.bet:
            yield _bet(view)
            continue
        strength = view.strength(view.turn)
        hand = view.hand(view.turn)
        move, most = _exchange(hand, strength), _ENOUGH_OUTS - 1
        # Only nothing, or a pair that the joker makes, is worth giving up for a draw.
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
