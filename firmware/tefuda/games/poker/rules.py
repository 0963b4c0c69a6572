"""The rules of draw poker, for a player against the dealer.

A round has three moves: the player's bet, in UNITs of points, then the player's exchange, then
the dealer's. An exchange is a mask of places, where a place is a position in the hand, 0 to 4.

Bits 3-5 of a held card's slot hold its place. Bit 6 is set, by the screen, while the player has
the card marked for exchange.
"""

from micropython import const

from tefuda import pack
from tefuda.games.poker import hands
from tefuda.match import MATCH_OVER, OWN_OPTIONS, PLAYING, ROUND_OVER, Match
from tefuda.pack import ABSENT, JOKER, OWNER, PLAYED, SEAT, STOCK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.chance import Chance

KICKERS = const(OWN_OPTIONS)  # the option to compare whole hands instead of scores

PLAYER = const(0)
DEALER = const(1)
HAND = const(5)  # cards in a hand
PLACE = const(3)  # the shift of a card's place in its slot
MARKED = const(0x40)

UNIT = const(10)  # every bet is a multiple of this many points
_STARTING_POINTS = const(200)
BANK = const(999_990)  # reaching this many points breaks the bank, and ends the match


class Rules(Match):
    """A match of draw poker, which lasts until the player has no points or breaks the bank."""

    FIELDS = ("points", "bet", "last_bet")
    LAYOUT = "III"
    PUBLIC = 1 << ABSENT  # discards stay face down
    MARK = MARKED

    def __init__(self, options: bytes, chance: "Chance") -> None:
        super().__init__(options, chance)
        self.points = _STARTING_POINTS
        self.bet = 0  # 0 until the player has bet in this round
        self.last_bet = UNIT
        self._hand = bytearray(HAND)  # the buffer that `hand` returns

    def deal(self) -> None:
        pack.gather(self.slots, JOKER + 1)
        for place in range(HAND):
            self._fill(PLAYER, place)
            self._fill(DEALER, place)
        self.bet = 0
        self.turn = PLAYER
        self.phase = PLAYING

    def _fill(self, seat: int, place: int) -> None:
        """Deal a card to one place of a seat's hand."""
        card = self.give(SEAT + seat)
        self.slots[card] |= place << PLACE

    def hand(self, seat: int) -> bytearray:
        """Return a seat's cards by place, in a buffer that the next call overwrites."""
        card = 0
        for slot in self.slots:
            if slot & OWNER == SEAT + seat:
                self._hand[slot >> PLACE & 7] = card
            card += 1
        return self._hand

    def strength(self, seat: int) -> int:
        """Return the strength of a seat's hand, as `hands.py` defines it. This calls `hand`."""
        return hands.strength(self.hand(seat), self.options[KICKERS] > 0)

    def move_limit(self) -> int:
        return 1 << HAND if self.bet else self.points // UNIT + 1

    def allows(self, move: int) -> bool:
        return self.bet > 0 or move > 0

    def perform(self, move: int) -> None:
        if not self.bet:
            self.bet = self.last_bet = move * UNIT
            return
        hand = self.hand(self.turn)
        for place in range(HAND):
            if move >> place & 1:
                self.slots[hand[place]] = PLAYED
                self._fill(self.turn, place)
        if self.turn == PLAYER:
            self.turn = DEALER
        else:
            self._settle()

    def _settle(self) -> None:
        """Pay or collect the bet at the showdown, and end the round or the match."""
        winners = self.winners()
        if winners == 1 << PLAYER:
            self.bet = min(self.bet, BANK - self.points)  # the bank pays no more than it has
            self.points += self.bet
        elif winners == 1 << DEALER:
            self.points -= self.bet
        self.phase = ROUND_OVER if 0 < self.points < BANK else MATCH_OVER

    def gain(self) -> int:
        """Return the points that the round's showdown won, or minus those lost; 0 before it."""
        winners = 0 if self.phase == PLAYING else self.winners()
        return self.bet * ((winners == 1 << PLAYER) - (winners == 1 << DEALER))

    def standing(self, seat: int) -> int:
        if self.options[KICKERS]:
            return self.strength(seat)
        return 2 * hands.score(self.strength(seat)) + seat  # equal scores go to the dealer

    def is_decided(self) -> bool:
        return self.phase != PLAYING  # the statistics count each round as a result

    def bankroll(self) -> int:
        return self.points

    def is_sound(self) -> bool:
        for seat in (PLAYER, DEALER):
            places = sorted(slot >> PLACE & 7 for slot in self.slots if slot & OWNER == SEAT + seat)
            if places != list(range(HAND)):
                return False
        playing = self.phase == PLAYING
        return (
            pack.is_whole(self.slots, JOKER + 1, 2)
            and pack.count(self.slots, STOCK) >= 2 * HAND
            and not any(
                stake % UNIT or stake > BANK for stake in (self.points, self.bet, self.last_bet)
            )
            and (0 < self.points < BANK) == (self.phase != MATCH_OVER)
            and self.last_bet > 0
            and (not playing or self.bet <= self.points and (self.bet > 0 or self.turn == PLAYER))
        )
