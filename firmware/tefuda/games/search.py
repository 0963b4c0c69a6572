"""Helpers for a strategy that looks ahead by playing on copies of the match.

`Guesser` fills in the hidden cards at random (determinization), so that the game's own rules
can play the position forward, as in a Monte Carlo rollout. Create the `Guesser` and any spare
matches before the first turn; nothing else here allocates.
"""

from tefuda.pack import OWNER, SLOTS, STOCK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    from tefuda.match import Match

    Rules = TypeVar("Rules", bound=Match)


def spare(view: "Rules") -> "Rules":
    """Return a scratch match to `copy_to` and play on. It shares the view's random generator."""
    return type(view)(view.options, view.chance)


def list_moves(match: "Match", moves: "list[int] | bytearray") -> int:
    """Put the legal moves in `moves`, lowest first and as many as fit. Return how many."""
    count = 0
    for move in range(match.move_limit()):
        if count == len(moves):
            break
        if match.is_legal(move):
            moves[count] = move
            count += 1
    return count


class Guesser:
    """Deals the cards that a seat cannot see at random, to make one possible full position.

    `view` and `held` are the strategy's arguments. A game may override `may_hold` and `slot`.
    """

    def __init__(self, view: "Match", held: bytearray) -> None:
        self.view, self._held = view, held
        self._unseen = bytearray(SLOTS)
        self._seen = bytearray(OWNER + 1)

    def deal(self, match: "Match") -> None:
        """Copy the view to `match`, and deal its hidden cards at random.

        Each owner ends up with as many cards as it really has, which is `held[owner]`.
        """
        self.view.copy_to(match)
        slots, unseen, seen = match.slots, self._unseen, self._seen
        left = 0
        for owner in range(OWNER + 1):
            seen[owner] = 0
        for card in range(SLOTS):
            owner = slots[card] & OWNER
            seen[owner] += 1
            if owner == STOCK:
                unseen[left] = card
                left += 1
        for owner in range(STOCK + 1, OWNER + 1):
            for nth in range(seen[owner], self._held[owner]):
                index = self._pick(owner, left)
                slots[unseen[index]] = self.slot(owner, nth)
                left -= 1
                unseen[index] = unseen[left]

    def _pick(self, owner: int, left: int) -> int:
        """Return the index of a random card that `owner` may hold, in `_unseen[:left]`.

        If every one of those cards is ruled out, return the index of any of them.
        """
        unseen = self._unseen
        while True:
            index = self.view.chance.below(left)
            left -= 1
            if not left or self.may_hold(owner, unseen[index]):
                return index
            unseen[index], unseen[left] = unseen[left], unseen[index]

    def may_hold(self, owner: int, card: int) -> bool:
        """Return whether `owner` could have `card`. Override it to use what play has shown.

        Owners are dealt their cards in order. One for whom no allowed card is left gets any card.
        """
        return True

    def slot(self, owner: int, nth: int) -> int:
        """Return the slot byte for an owner's `nth` card, which by default is just the owner.

        Override it if the slots of hidden cards use the game's own bits, as poker's do.
        """
        return owner
