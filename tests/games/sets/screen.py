"""The table of a game that plays sets. All but the middle comes with `SetTable`."""

from tefuda.pack import RANKS, STANDARD
from tefuda.ui.cards import FANNED, LIT
from tefuda.ui.hand_table import TABLE_Y
from tefuda.ui.set_table import SetTable

from .rules import PASS, Rules, cards_of_move


def largest_set(view, held, chance):
    while True:
        moves = [move for move in range(view.move_limit()) if view.allows(move)]
        yield max(moves, key=lambda move: (len(cards_of_move(move)), -move))


class Screen(SetTable):
    RULES = Rules
    OTHER_MOVE = PASS
    STRATEGIES = (largest_set, largest_set)
    ORDER = bytes(card for rank in range(RANKS) for card in range(rank, STANDARD, RANKS))

    def cards_in_move(self, move):
        return cards_of_move(move)

    def move_of(self, cards):
        return cards[0] % RANKS * 16 | sum(1 << card // RANKS for card in cards) % 16

    def landing_x(self, seat, card):
        return 30 + 17 * (card // RANKS)

    def landing_y(self, seat, card):
        return TABLE_Y

    def paint_table(self):
        for card in cards_of_move(self.match.last):
            self.draw_card(card, self.landing_x(0, card), TABLE_Y, FANNED | LIT)
