"""The sharp player of Sevens: a heuristic that unblocks its own cards and blocks the others'."""

from micropython import const

from tefuda.games.sevens.rules import PASS, SEVEN
from tefuda.match import THINKING
from tefuda.pack import OWNER, RANKS, SEAT, STANDARD, STOCK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.chance import Chance
    from tefuda.games.sevens.rules import Rules

_OWN = const(3)  # score for each of our cards beyond the one played
_NEEDED = const(2)  # score for each opponent's card that must be played to reach them


def _weigh(view: "Rules", card: int) -> int:
    """Score playing `card` by the cards beyond it, out to the ace or the king.

    If we hold none of those, return minus the number that opponents hold.
    """
    step = 1 if card % RANKS > SEVEN else -1
    weight = others = 0
    while 0 < card % RANKS < RANKS - 1:
        card += step
        owner = view.slots[card] & OWNER
        if owner == SEAT + view.turn:
            weight += _OWN + _NEEDED * others
            others = 0
        elif owner == STOCK:
            others += 1
    return weight or -others


def strategy(view: "Rules", held: bytearray, chance: "Chance") -> "Iterator[int]":
    """Play the card with the highest score, or pass if playing would help only opponents."""
    while True:
        choice, best, waiting = PASS, -RANKS, 0
        for card in range(STANDARD):
            if card % RANKS == RANKS - 1:
                yield THINKING
            if view.slots[card] & OWNER != SEAT + view.turn:
                continue
            if not view.can_play(card):
                waiting += 1
                continue
            weight = _weigh(view, card)
            if weight > best:
                choice, best = card, weight
        # If all our cards are playable, blocking gains nothing: play on, to finish first.
        yield PASS if best < 0 and waiting and view.passes[view.turn] else choice
