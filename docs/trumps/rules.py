"""Two seats play three rounds of five tricks. They must follow suit, and the most tricks win."""

from micropython import const

from tefuda.match import MATCH_OVER, ROUND_OVER, Match
from tefuda.pack import NO_CARD, PLAYED, RANKS, TABLE

ROUNDS = const(3)


def strength(card: int) -> int:
    """Return a card's rank with aces high: 0 for a two, up to 12 for an ace."""
    return (card - 1) % RANKS


class Rules(Match):
    """The state and rules of one match. A move is a card."""

    FIELDS = ("round", "trump", "led", "trick", "scores")
    LAYOUT = "BBB2B2B"

    round = trump = 0
    led = NO_CARD  # the card to follow, or NO_CARD if the seat on turn is to lead
    trick = [NO_CARD, NO_CARD]  # each seat's card. A finished trick stays until the next lead
    scores = [0, 0]

    def deal(self) -> None:
        self.deal_out(5 * self.seats)
        self.trump = self.chance.below(4)
        self.trick[0] = self.trick[1] = NO_CARD
        self.turn = self.round % self.seats  # the seats take turns to lead first
        self.round += 1

    def can_play(self, card: int) -> bool:
        if self.led == NO_CARD or card // RANKS == self.led // RANKS:
            return True
        return not self.suit_length(self.led)

    def beats_lead(self, card: int) -> bool:
        """Return whether a card would take the trick from the card that was led."""
        if card // RANKS == self.led // RANKS:
            return strength(card) > strength(self.led)
        return card // RANKS == self.trump

    def perform(self, move: int) -> None:
        other = 1 - self.turn
        self.trick[self.turn] = move
        if self.led == NO_CARD:
            self.slots[move], self.trick[other] = TABLE, NO_CARD
            self.led, self.turn = move, other
            return
        if not self.beats_lead(move):
            self.turn = other  # the winner of the trick leads next
        self.scores[self.turn] += 1
        self.slots[move] = self.slots[self.led] = PLAYED
        self.led = NO_CARD
        if not self.cards_of(self.turn):
            self.phase = MATCH_OVER if self.round == ROUNDS else ROUND_OVER

    def standing(self, seat: int) -> int:
        return self.scores[seat]
