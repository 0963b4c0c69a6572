"""The rules of Sevens. A move is a card, or PASS.

Each suit's run grows outward from its seven, and the first seat to play all its cards wins.
A seat that passes with no passes left drops out, and its cards go on the table.

A run is not stored: it is the cards on the table that reach their seven without a gap.
"""

from micropython import const

from tefuda import pack
from tefuda.match import GUESTS, MATCH_OVER, OWN_OPTIONS, PLAYING, Match
from tefuda.pack import FRESH, OWNER, PLAYED, RANKS, SEAT, STANDARD, STOCK, TABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.chance import Chance

# Indexes into `options`
_FEWER_SEATS = const(OWN_OPTIONS)  # 0 for four seats, 1 for three
_PASSES = const(OWN_OPTIONS + 1)

_PASS_LIMITS = const((3, 5, 1))  # passes allowed, for each value of the option

SEVEN = const(6)  # the seven's rank, counting the ace as 0
OPENER = const(2 * RANKS + SEVEN)  # the seven of diamonds, whose holder moves first
PASS = const(STANDARD)
DROPPED = const(-1)  # in `passes`, marks a seat that has dropped out


class Rules(Match):
    """A match of Sevens, which is a single round."""

    FIELDS = ("passes", "places")
    LAYOUT = "4b4B"

    def __init__(self, options: bytes, chance: "Chance") -> None:
        super().__init__(options, chance)
        self.seats = max(4 - options[_FEWER_SEATS], 1 + options[GUESTS])
        self.passes = [0] * 4  # how many each seat has left
        self.places = [0] * 4  # each seat's finishing place, from 1; 0 while it is still playing

    def deal(self) -> None:
        self.deal_out(STANDARD)
        self.turn = (self.slots[OPENER] & OWNER) - SEAT
        self.begin()

    def begin(self) -> None:
        """Put the sevens on the table and reset each seat's passes, once the hands are dealt."""
        for seven in range(SEVEN, STANDARD, RANKS):
            self.slots[seven] = TABLE | FRESH
        for seat in range(self.seats):
            self.passes[seat], self.places[seat] = _PASS_LIMITS[self.options[_PASSES]], 0

    def can_play(self, card: int) -> bool:
        """Return whether the run of its suit has reached the card next to `card`."""
        seven = card - card % RANKS + SEVEN
        while card != seven:
            card += 1 if card < seven else -1
            if self.slots[card] & OWNER != TABLE:
                return False
        return True

    def move_limit(self) -> int:
        return PASS + 1

    def allows(self, move: int) -> bool:
        return move == PASS or self.holds(move) and self.can_play(move)

    def perform(self, move: int) -> None:
        seat = self.turn
        if move != PASS:
            self.slots[move] = TABLE
            if not self.cards_of(seat):
                self._place(seat, 1, 1)
        elif self.passes[seat]:
            self.passes[seat] -= 1
        else:
            self.passes[seat] = DROPPED
            self._place(seat, self.seats, -1)
            for card in range(STANDARD):
                if self.holds(card):
                    self.slots[card] = TABLE
        self.turn = self._next_seat(seat)
        if self._next_seat(self.turn) == self.turn:
            self._place(self.turn, 1, 1)
            self.phase = MATCH_OVER

    def _next_seat(self, seat: int) -> int:
        """Return the next seat after `seat` that is still playing."""
        seat = (seat + 1) % self.seats
        while self.places[seat]:
            seat = (seat + 1) % self.seats
        return seat

    def _place(self, seat: int, place: int, step: int) -> None:
        """Give a seat the first free finishing place, searching from `place` by `step`."""
        while place in self.places:
            place += step
        self.places[seat] = place

    def standing(self, seat: int) -> int:
        return -self.places[seat]

    def certain_winners(self) -> int:
        return 1 << self.places.index(1) if 1 in self.places else 0

    def is_sound(self) -> bool:
        slots, seats = self.slots, self.seats
        taken = [place for place in self.places if place]
        for seat in range(seats):
            place, passes = self.places[seat], self.passes[seat]
            if place > seats or place and taken.count(place) > 1:
                return False
            if passes < (DROPPED if place else 0) or passes > _PASS_LIMITS[self.options[_PASSES]]:
                return False
            if self.phase == PLAYING and bool(place) == bool(self.cards_of(seat)):
                return False
        return (
            pack.is_whole(slots, STANDARD, seats)
            and not pack.count(slots, STOCK) + pack.count(slots, PLAYED)
            and all(slots[seven] & OWNER == TABLE for seven in range(SEVEN, STANDARD, RANKS))
            and not any(self.places[seats:])
            and (
                len(taken) < seats - 1 and not self.places[self.turn]
                if self.phase == PLAYING
                else len(taken) == seats and self.phase == MATCH_OVER
            )
        )
