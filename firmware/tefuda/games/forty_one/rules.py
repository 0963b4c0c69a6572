"""The rules of Forty-One. A move is a card, or PASS.

Two seats add cards to a row whose total may not pass 41, and earn chips for certain totals.
A match is four deals. A deal is four rounds from one pack, and the seat with more chips wins it.

Bits 3-6 of a table card's slot hold its position in the row.
"""

from micropython import const

from tefuda import pack
from tefuda.match import MATCH_OVER, PLAYING, ROUND_OVER, Match
from tefuda.pack import FRESH, OWNER, PLAYED, RANKS, SEAT, STANDARD, STOCK, TABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.chance import Chance

LIMIT = const(41)
PASS = const(52)
PLACE = const(3)  # the shift of a card's position in its slot
ROUNDS = const(4)  # in a deal
DEALS = const(4)  # in a match
HAND = const(6)  # cards dealt to each seat
DRAWN = const(2)  # a tied deal: its index in `tally`, after the two seats

# Ranks, counting the ace as 0
JACK = const(10)
QUEEN = const(11)
KING = const(12)


def face_value(rank: int) -> int:
    """Return what a rank adds to the total: ace to ten 1 to 10, jack -1, queen 0. Not for kings."""
    return rank + 1 if rank < JACK else rank - QUEEN


def reward(total: int) -> int:
    """Return the chips earned by making this total: 2 for 41, and 1 for 1, 11, 21 or 31."""
    if total == LIMIT:
        return 2
    return 1 if total > 0 and total % 10 == 1 else 0


class Rules(Match):
    """A match of Forty-One."""

    FIELDS = ("round", "dealer", "total", "last", "kings", "passed", "earned", "chips", "tally")
    LAYOUT = "BBbbBB2B2B3B"

    def __init__(self, options: bytes, chance: "Chance") -> None:
        super().__init__(options, chance)
        self.round = 0  # 1 to 16, counted through the whole match
        self.dealer = 0
        self.total = 0
        self.last = 0  # the value that a king would copy
        self.kings = 0  # kings that opened the table and wait for a card to copy
        self.passed = 0  # a bit for each seat whose last action was a pass
        self.earned = [0, 0]  # chips in this round
        self.chips = [0, 0]  # chips in this deal
        self.tally = [0, 0, 0]  # deals won by each seat, then deals tied

    def deal(self) -> None:
        """Deal a round. The first round of each four also gathers the pack and picks a dealer."""
        if self.round % ROUNDS:
            self.dealer = 1 - self.dealer
            for card in range(STANDARD):
                if self.slots[card] != STOCK:
                    self.slots[card] = PLAYED
        else:
            self.dealer = self.chance.below(2)
            self.chips[0] = self.chips[1] = 0
            pack.gather(self.slots, STANDARD)
        self.round += 1
        for _ in range(HAND):
            self.give(SEAT)
            self.give(SEAT + 1)
        self.open(self.chance.card(self.slots))

    def open(self, card: int) -> None:
        """Start the row with `card`, once the hands are dealt."""
        self.total = self.last = self.kings = self.passed = 0
        self.earned[0] = self.earned[1] = 0
        self._lay(card)
        self.slots[card] |= FRESH
        self._pay(self.dealer, reward(self.total))
        self.turn = 1 - self.dealer
        self.phase = PLAYING

    def total_with(self, card: int) -> int:
        """Return the total that playing `card` would make."""
        rank = card % RANKS
        return self.total + (self.last if rank == KING else face_value(rank) * (1 + self.kings))

    def can_play(self, card: int) -> bool:
        return self.total_with(card) <= LIMIT

    def move_limit(self) -> int:
        return PASS + 1

    def allows(self, move: int) -> bool:
        if move != PASS:
            return self.holds(move) and self.can_play(move)
        for card in range(STANDARD):
            if self.holds(card) and self.can_play(card):
                return False
        return True

    def perform(self, move: int) -> None:
        seat, other = self.turn, 1 - self.turn
        other_has_cards = self.cards_of(other) > 0
        other_is_in = other_has_cards and not self.passed >> other & 1
        if move == PASS:
            self.passed |= 1 << seat
            self._pay(other, 1 if other_is_in else 0)
        else:
            self.passed &= ~(1 << seat)
            self._lay(move)
            self._pay(seat, reward(self.total))

        if not other_is_in and (move == PASS or not self.cards_of(seat)):
            self._end_round()
        elif other_has_cards:
            self.turn = other

    def _lay(self, card: int) -> None:
        """Put `card` at the end of the row, and update the total and what a king would copy."""
        place = pack.count(self.slots, TABLE)
        self.slots[card] = TABLE | place << PLACE
        self.total = self.total_with(card)
        if card % RANKS != KING:
            self.last, self.kings = face_value(card % RANKS), 0
        elif self.kings == place:
            self.kings += 1

    def _pay(self, seat: int, chips: int) -> None:
        self.earned[seat] += chips
        self.chips[seat] += chips

    def _end_round(self) -> None:
        if self.round % ROUNDS == 0:
            self.tally[self.leader()] += 1
        self.phase = MATCH_OVER if self.round == ROUNDS * DEALS else ROUND_OVER

    def leader(self) -> int:
        """Return the seat with more chips in this deal, or DRAWN."""
        lead = self.chips[0] - self.chips[1]
        return 0 if lead > 0 else 1 if lead < 0 else DRAWN

    def standing(self, seat: int) -> int:
        return self.tally[seat]

    def certain_winners(self) -> int:
        lead, deals_left = self.tally[0] - self.tally[1], DEALS - sum(self.tally)
        return self.winners() if abs(lead) > deals_left else 0

    def is_sound(self) -> bool:
        slots = self.slots
        places = sorted(slot >> PLACE & 15 for slot in slots if slot & OWNER == TABLE)
        held = [self.cards_of(seat) for seat in range(2)]
        return (
            pack.is_whole(slots, STANDARD, 2)
            and 0 < self.round <= ROUNDS * DEALS - (self.phase == ROUND_OVER)
            and pack.count(slots, STOCK) >= RANKS * (-self.round % ROUNDS)
            and places == list(range(len(places)))
            and 0 < len(places) <= RANKS - sum(held)
            and not any(slot >> PLACE & 15 for slot in slots if slot & OWNER != TABLE)
            and max(held) <= HAND
            and (held[self.turn] > 0 or self.phase != PLAYING)
            and self.dealer < 2
            and -RANKS < self.total <= LIMIT
            and -1 <= self.last <= 10
            and self.kings <= 4
            and max(self.earned + self.chips + self.tally) < 200
        )
