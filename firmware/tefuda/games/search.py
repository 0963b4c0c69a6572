"""For a strategy that looks ahead by playing a match of its own, on the game's own rules.

Make a Guesser and any spares before the first turn; nothing else here allocates.
"""

from tefuda.pack import OWNER, SLOTS, STOCK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    from tefuda.match import Match

    Rules = TypeVar("Rules", bound=Match)


def spare(view: "Rules") -> "Rules":
    """A match to `copy_to` and play on. It draws on the strategy's own luck."""
    return type(view)(view.options, view.chance)


def list_moves(match: "Match", moves: "list[int] | bytearray") -> int:
    """Put the legal moves in `moves`, lowest first and as many as fit. Returns how many."""
    count = 0
    for move in range(match.move_limit()):
        if count == len(moves):
            break
        if match.is_legal(move):
            moves[count] = move
            count += 1
    return count


class Guesser:
    """Deals the cards that a seat cannot see. A game that knows more overrides the last two."""

    def __init__(self, view: "Match", held: bytearray) -> None:
        self.view, self._held = view, held
        self._unseen = bytearray(SLOTS)
        self._seen = bytearray(OWNER + 1)

    def deal(self, match: "Match") -> None:
        """Make `match` the view, with a random guess at each owner's hidden cards."""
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
        """Where in `_unseen` a card is that the owner may hold; failing that, any card."""
        unseen = self._unseen
        while True:
            index = self.view.chance.below(left)
            left -= 1
            if not left or self.may_hold(owner, unseen[index]):
                return index
            unseen[index], unseen[left] = unseen[left], unseen[index]

    def may_hold(self, owner: int, card: int) -> bool:
        """False if the play so far has shown that this owner lacks the card."""
        return True

    def slot(self, owner: int, nth: int) -> int:
        """The slot of an owner's `nth` card, for a game that keeps bits of its own there."""
        return owner
