"""Beat the last set with as many cards of a higher rank, or pass. The first empty hand wins.

A move is PASS, or a rank * 16 plus a bit for each suit.
"""

from micropython import const

from tefuda.match import MATCH_OVER, Match
from tefuda.pack import PLAYED, RANKS, TABLE

PASS = const(0)


def cards_of_move(move):
    return [move // 16 + suit * RANKS for suit in range(4) if move >> suit & 1]


class Rules(Match):
    FIELDS = ("last",)
    LAYOUT = "B"
    MARK = 0x40

    last = PASS  # the set to beat

    def deal(self):
        self.deal_out(24)

    def move_limit(self):
        return RANKS * 16

    def can_play(self, card):
        return self.last == PASS or card % RANKS > self.last // 16

    def allows(self, move):
        if move == PASS:
            return self.last != PASS
        cards = cards_of_move(move)
        if not cards or self.last != PASS and len(cards) != len(cards_of_move(self.last)):
            return False
        return all(self.holds(card) and self.can_play(card) for card in cards)

    def perform(self, move):
        for card in cards_of_move(self.last):
            self.slots[card] = PLAYED
        for card in cards_of_move(move):
            self.slots[card] = TABLE
        self.last = move
        if not self.cards_of(self.turn):
            self.phase = MATCH_OVER
        self.turn = 1 - self.turn

    def standing(self, seat):
        return -self.cards_of(seat)
