"""The classic player of Daifugo."""

from tefuda import sets
from tefuda.games.daifugo.plays import BATCH_SIZE, BATCHES, add_plays, rank_of
from tefuda.match import THINKING
from tefuda.pack import JOKER, RANKS
from tefuda.sets import PASS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.chance import Chance
    from tefuda.games.daifugo.rules import Rules


def weakest_gift(view: "Rules") -> int:
    """Return the move that gives back the weakest cards."""
    cards = []
    for strength in range(RANKS):
        for card in range(rank_of(view, strength), JOKER, RANKS):
            if view.holds(card):
                cards.append(card)
    return sets.move_of(cards[: view.gift_size()])


def strategy(view: "Rules", held: bytearray, chance: "Chance") -> "Iterator[int]":
    """Lead all the cards of the weakest rank, and follow with the weakest play that fits."""
    moves = [PASS] * BATCH_SIZE
    while True:
        if view.gifts_left:
            yield weakest_gift(view) if view.forced_gift() == PASS else view.forced_gift()
            continue
        choice, weakest = PASS, RANKS + 1
        for batch in range(BATCHES):
            for index in range(add_plays(view, batch, moves, 0)):
                strength = view.strength(sets.nth(moves[index], 0))
                if strength < weakest:
                    choice, weakest = moves[index], strength
            yield THINKING
        yield choice
