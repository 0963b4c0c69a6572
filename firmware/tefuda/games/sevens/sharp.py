"""A Sevens player that opens the way to its own cards, and keeps the way to others' shut."""

from micropython import const

from tefuda.games.sevens.rules import PASS, SEVEN
from tefuda.match import THINKING
from tefuda.pack import OWNER, RANKS, SEAT, STANDARD, STOCK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.chance import Chance
    from tefuda.games.sevens.rules import Rules

_OWN = const(3)  # for each of our cards beyond the one played
_NEEDED = const(2)  # for each of another's that lies on the way to them


def _weigh(view: "Rules", card: int) -> int:
    """What playing a card opens up. Below zero, it counts cards that are all another's."""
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
        # With nothing of its own to wait for, it runs for the finish.
        yield PASS if best < 0 and waiting and view.passes[view.turn] else choice
