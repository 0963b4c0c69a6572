"""A solitaire: play a card one rank from the table's, or turn up another. Empty the hand to win."""

from micropython import const

from tefuda.match import MATCH_OVER, Match
from tefuda.pack import PLAYED, RANKS, STANDARD, TABLE

DRAW = const(STANDARD)
MOST_DRAWS = const(40)


class Rules(Match):
    """The state and rules of one deal. A move is a card, or DRAW."""

    FIELDS = ("top", "draws", "order")
    LAYOUT = "BB60B"
    ALLOWS_UNDO = True

    seats = 1
    top = draws = 0
    order = [0] * 60  # of the cards that were turned up

    def deal(self) -> None:
        self.deal_out(3)
        self.top = self.give(TABLE)

    def move_limit(self) -> int:
        return DRAW + 1

    def can_play(self, card: int) -> bool:
        return (card - self.top) % RANKS in (1, RANKS - 1)

    def allows(self, move: int) -> bool:
        return move == DRAW or super().allows(move)

    def perform(self, move: int) -> None:
        self.slots[self.top] = PLAYED
        if move == DRAW:
            self.top = self.order[self.draws] = self.give(TABLE)
            self.draws += 1
        else:
            self.top, self.slots[move] = move, TABLE
        if self.winners() or self.draws == MOST_DRAWS:
            self.phase = MATCH_OVER

    def standing(self, seat: int) -> int:
        return self.draws

    def winners(self) -> int:
        return 0 if self.cards_of(0) else 1

    def personal_best(self, best: "int | None") -> "int | None":
        return self.draws if self.winners() and (best is None or self.draws < best) else best
