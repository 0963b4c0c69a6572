"""Poker's sensible player: a rule of thumb."""

from tefuda.games.poker import hands
from tefuda.games.poker.hands import CLASS, STRAIGHT
from tefuda.games.poker.rules import HAND

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.chance import Chance
    from tefuda.games.poker.rules import Rules


def _exchange(view: "Rules") -> int:
    """Return a mask of the places outside the combination, or 0 with a straight or better."""
    strength = view.strength(view.turn)
    if strength >> CLASS >= STRAIGHT:
        return 0
    return (1 << HAND) - 1 & ~hands.making(view.hand(view.turn), strength)


def strategy(view: "Rules", held: bytearray, chance: "Chance") -> "Iterator[int]":
    """Bet the minimum. Keep the combination, or the highest card, and exchange the rest."""
    while True:
        yield _exchange(view) if view.bet else 1
