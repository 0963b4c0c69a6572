"""Poker's classic player: the dealer of the original program."""

from tefuda.games.poker import hands
from tefuda.games.poker.hands import CLASS, DECIDING, FOUR, NO_PAIR, STRAIGHT, TWO_PAIR
from tefuda.games.poker.rules import HAND
from tefuda.pack import JOKER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.chance import Chance
    from tefuda.games.poker.rules import Rules


def _exchange(view: "Rules", chance: "Chance") -> int:
    """Return a mask of the places to exchange. The combination and the joker are always kept.

    The odd card of two pair or four of a kind is exchanged, and any other spare card with
    probability one half.
    """
    strength = view.strength(view.turn)
    kind = strength >> CLASS
    if kind >= STRAIGHT and kind != FOUR:
        return 0
    combination = 0 if kind == NO_PAIR else strength >> DECIDING & hands.ALL_RANKS
    hand = view.hand(view.turn)
    places = 0
    for place in range(HAND):
        card = hand[place]
        spare = card != JOKER and not hands.rank_bit(card) & combination
        if spare and (kind in (FOUR, TWO_PAIR) or chance.below(2)):
            places |= 1 << place
    return places


def strategy(view: "Rules", held: bytearray, chance: "Chance") -> "Iterator[int]":
    """Bet the minimum, keep the combination, and exchange other cards at random."""
    while True:
        yield _exchange(view, chance) if view.bet else 1
