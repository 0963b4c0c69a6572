"""The rules of Daifugo. A move is a set of cards, numbered by `tefuda.sets`, or PASS.

Each seat in turn beats the last play or passes, and seats score by the order in which they go out.
Every round but the first begins with four gifts of cards, each of which is a move too.
"""

from micropython import const

from tefuda import pack, sets
from tefuda.match import MATCH_OVER, OWN_OPTIONS, PLAYING, ROUND_OVER, Match
from tefuda.pack import JOKER, NO_CARD, OWNER, PLAYED, RANKS, SEAT, STANDARD, STOCK, TABLE
from tefuda.sets import ANY_TWO, MOVES, PASS, RUNS

# Indexes into `options`, where each is 0 by default
PLAIN_EIGHTS = const(OWN_OPTIONS)
NO_REVOLUTION = const(OWN_OPTIONS + 1)
WITH_RUNS = const(OWN_OPTIONS + 2)

SEATS = const(4)
ROUNDS = const(4)
THREE = const(2)  # a rank, counting the ace as 0
EIGHT = const(7)
SPADE_THREE = const(THREE)
DIAMOND_THREE = const(2 * RANKS + THREE)

_GIVERS = const((0, 2, 1, 3, 4))  # the title of the seat that gives, by how many gifts are left


class Rules(Match):
    """A match of Daifugo, which is four rounds."""

    FIELDS = (
        "round",
        "top",
        "top_seat",
        "passed",
        "is_reversed",
        "gifts_left",
        "places",
        "titles",
        "points",
        "received",
    )
    LAYOUT = "BHBBBB4B4B4B4H"
    PRIVATE = ("received",)
    MARK = 0x40

    seats = SEATS
    round = 0
    top = PASS  # the play to beat, or PASS if the table is clear
    top_seat = 0  # who made it
    passed = 0  # a bit for each seat that is out until the table is cleared
    is_reversed = 0  # 1 during a revolution
    gifts_left = 0
    places = [0] * SEATS  # in this round, from 1; 0 while the seat has cards
    titles = [0] * SEATS  # each seat's place in the round before; 0 in the first
    points = [0] * SEATS
    received = [PASS] * SEATS  # each seat's gift, until the seat has played or passed

    def deal(self) -> None:
        self.deal_out(STANDARD, JOKER + 1)
        self.give(SEAT + self.round)  # each seat gets the odd card once in a match
        self.begin_round()

    def begin_round(self) -> None:
        """Start the next round, once its hands are dealt."""
        self.round += 1
        self.top, self.passed, self.is_reversed = PASS, 0, 0
        for seat in range(SEATS):
            self.titles[seat], self.places[seat] = self.places[seat], 0
            self.received[seat] = PASS
        if self.round == 1:
            self.turn = (self.slots[DIAMOND_THREE] & OWNER) - SEAT
        else:
            self.gifts_left, self.turn = SEATS, self.titles.index(SEATS)

    def strength(self, card: int) -> int:
        """Return how high a card is now: 0 to 12, or 13 for the joker."""
        if card == JOKER:
            return RANKS
        strength = (card - THREE) % RANKS
        return RANKS - 1 - strength if self.is_reversed else strength

    # Gifts

    def gift_size(self) -> int:
        """Return how many cards the seat on turn must give."""
        return 1 if 1 < self.titles[self.turn] < SEATS else 2

    def receiver(self, seat: int) -> int:
        """Return the seat with which this one exchanges cards."""
        return self.titles.index(SEATS + 1 - self.titles[seat])

    def forced_gift(self) -> int:
        """Return the move that gives the best cards of the seat on turn, or PASS if it may choose.

        Among cards of one rank, the later suit counts as better.
        """
        if self.gifts_left <= 2:
            return PASS
        best = second = NO_CARD
        for card in range(JOKER + 1):
            if self.holds(card):
                if best == NO_CARD or self.strength(card) >= self.strength(best):
                    best, second = card, best
                elif second == NO_CARD or self.strength(card) >= self.strength(second):
                    second = card
        return best if self.gift_size() == 1 else sets.move_of([best, second])

    # Legal moves

    def move_limit(self) -> int:
        if self.gifts_left:
            return MOVES
        return ANY_TWO if self.options[WITH_RUNS] else RUNS

    def allows(self, move: int) -> bool:
        if move == PASS:
            return self.top != PASS
        size = sets.size(move)
        for index in range(size):
            if not self.holds(sets.nth(move, index)):
                return False
        if self.gifts_left:
            return size == self.gift_size() and self.forced_gift() in (PASS, move)
        return _is_a_play(move) and (self.top == PASS or self._beats_top(move))

    def _beats_top(self, move: int) -> bool:
        top, size = self.top, sets.size(move)
        if top == JOKER:
            return move == SPADE_THREE
        if size != sets.size(top) or (move >= RUNS) != (top >= RUNS):
            return False
        last = size - 1 if move >= RUNS else 0
        weakest = sets.nth(move, last if self.is_reversed else 0)
        return self.strength(weakest) > self.strength(
            sets.nth(top, 0 if self.is_reversed else last)
        )

    # Making a move

    def perform(self, move: int) -> None:
        seat = self.turn
        if self.gifts_left:
            self._hand_over(move, SEAT + self.receiver(seat))
            self.received[self.receiver(seat)] = move
            self.gifts_left -= 1
            self.turn = self.titles.index(_GIVERS[self.gifts_left] or SEATS)
            return
        self.received[seat] = PASS
        clears = self.clears_table(move)
        if move == PASS:
            self.passed |= 1 << seat
        else:
            self._play(move)
        self.turn = self._next_seat(seat)
        if clears or self.turn == self.top_seat:
            self._hand_over(self.top, PLAYED)
            self.top, self.passed = PASS, 0
            self.turn = self._next_seat(self.top_seat - 1)

    def clears_table(self, move: int) -> bool:
        """Return whether a legal move would clear the table at once."""
        if self.top == JOKER:
            return move == SPADE_THREE
        is_of_a_rank = move != PASS and move < RUNS
        return (
            is_of_a_rank and sets.nth(move, 0) % RANKS == EIGHT and not self.options[PLAIN_EIGHTS]
        )

    def reverses_order(self, move: int) -> bool:
        """Return whether a play starts or ends a revolution."""
        return move < RUNS and sets.size(move) == 4 and not self.options[NO_REVOLUTION]

    def _hand_over(self, move: int, owner: int) -> None:
        for index in range(sets.size(move)):
            self.slots[sets.nth(move, index)] = owner

    def _play(self, move: int) -> None:
        self._hand_over(self.top, PLAYED)
        self._hand_over(move, TABLE)
        self.top, self.top_seat = move, self.turn
        self.is_reversed ^= self.reverses_order(move)
        if not self.cards_of(self.turn):
            self._go_out(self.turn)
        if self.places.count(0) == 1:
            self._go_out(self.places.index(0))
            self.phase = MATCH_OVER if self.round == ROUNDS else ROUND_OVER

    def _go_out(self, seat: int) -> None:
        self.places[seat] = max(self.places) + 1
        self.points[seat] += SEATS - self.places[seat]

    def _next_seat(self, seat: int) -> int:
        """Return the next seat after `seat` that has cards and has not passed, or `top_seat`."""
        for step in range(1, SEATS + 1):
            other = (seat + step) % SEATS
            if not self.places[other] and not self.passed >> other & 1:
                return other
        return self.top_seat

    # The result

    def standing(self, seat: int) -> int:
        return self.points[seat]

    def certain_winners(self) -> int:
        leader = self.points.index(max(self.points))
        for seat in range(SEATS):
            rounds_left = ROUNDS - self.round + (not self.places[seat])
            most = self.points[seat] + (SEATS - 1) * rounds_left
            if seat != leader and most >= self.points[leader]:
                return 0
        return 1 << leader

    def is_sound(self) -> bool:
        slots, out = self.slots, SEATS - self.places.count(0)
        for index in range(sets.size(self.top) if self.top < ANY_TWO else 0):
            if slots[sets.nth(self.top, index)] & OWNER != TABLE:
                return False
        return (
            pack.is_whole(slots, JOKER + 1, SEATS)
            and not pack.count(slots, STOCK)
            and 1 <= self.round <= ROUNDS
            and (self.phase == MATCH_OVER) == (self.round == ROUNDS and out == SEATS)
            and self.top < ANY_TWO
            and pack.count(slots, TABLE) == sets.size(self.top)
            and (self.top == PASS or _is_a_play(self.top))
            and self.top_seat < SEATS
            and self.is_reversed <= 1
            and max(self.received) < MOVES
            and max(self.points) <= (SEATS - 1) * self.round
            and sorted(self.places)[SEATS - out :] == list(range(1, out + 1))
            and sorted(self.titles) == ([1, 2, 3, 4] if self.round > 1 else [0] * SEATS)
            and (self._can_go_on() if self.phase == PLAYING else out == SEATS)
        )

    def _can_go_on(self) -> bool:
        """Return whether the hands, the turn and the gifts suit a round that is being played."""
        if self.gifts_left and (
            self.gifts_left > SEATS
            or self.titles[self.turn] != _GIVERS[self.gifts_left]
            or self.top != PASS
            or min(map(self.cards_of, range(SEATS))) < RANKS - 2
        ):
            return False
        for seat in range(SEATS):
            if bool(self.places[seat]) == bool(self.cards_of(seat)):
                return False
        return self.places.count(0) > 1 and self._next_seat(self.turn - 1) == self.turn


def _is_a_play(move: int) -> bool:
    """Return whether a set may be led: up to four of a rank, or a run that stops at the two."""
    if move < RUNS:
        return 0 < sets.size(move) <= 4
    return (sets.nth(move, 0) - THREE) % RANKS + sets.size(move) <= RANKS
