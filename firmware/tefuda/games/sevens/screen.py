"""The Sevens table. Each suit has a row of 13 places, with the other seats beside them."""

from micropython import const

from tefuda.games.sevens import art, words
from tefuda.games.sevens.rules import DROPPED, PASS, SEVEN, Rules
from tefuda.pack import LANDED, RANKS, STANDARD, TABLE
from tefuda.ui import words as common
from tefuda.ui.art import MORE_RIGHT, POINTER_UP, SLIM_MARKS, SUITS
from tefuda.ui.canvas import CENTRED, RED, RIGHT_ALIGNED
from tefuda.ui.cards import SLIM_WIDTH
from tefuda.ui.hand import POINTER_Y
from tefuda.ui.hand_table import HAND_PART, HandTable
from tefuda.ui.table import BAD_NEWS, GOOD_NEWS

_FIRST_RED_SUIT = const(2)
_ACE_X = const(10)
_PITCH = const(4)  # from one place in a row to the next
_SEATS_X = const(66)
_COUNT_X = const(104)  # the right edge of the column of card counts


class Screen(HandTable):
    """Shows the four runs, and each other seat's cards and passes, or its place.

    The hand takes the whole width, so one's own passes are in the message.
    """

    match: Rules

    RULES = Rules
    OTHER_MOVE = PASS
    PAUSE_MS = 500
    OTHER_SEATS_Y = 8
    HAND_WIDTH = 127

    def _end(self, card: int, step: int) -> int:
        """Return the rank at the low (-1) or high (1) end of the run in this card's suit."""
        ace, rank = card - card % RANKS, SEVEN
        while 0 <= rank + step < RANKS and self.match.slots[ace + rank + step] & LANDED == TABLE:
            rank += step
        return rank

    def paint_middle_part(self) -> None:
        self.canvas.clear(0, 0, _SEATS_X, 4)
        for suit in range(STANDARD // RANKS):
            self._paint_row(suit, 8 * suit)

    def _paint_row(self, suit: int, y: int) -> None:
        """Draw a dot for each empty place, and a card for each other. The run's ends have ranks."""
        canvas, slots, ace = self.canvas, self.match.slots, suit * RANKS
        canvas.stamp(SLIM_MARKS, SUITS + suit, 0, y)
        low, high = self._end(ace, -1), self._end(ace, 1)
        for rank in range(RANKS):
            x = _ACE_X + _PITCH * rank
            if slots[ace + rank] & LANDED != TABLE:
                canvas.pixel(x + 1, y + 3, 1)
            elif low <= rank <= high:
                canvas.fill_rect(x, y, _PITCH - 1, 7, 1)
            else:  # it was put down by a seat that dropped out
                canvas.fill_rect(x, y + 2, _PITCH - 1, 3, 1)
        if slots[ace + SEVEN] & LANDED == TABLE:
            self._paint_end(low, _ACE_X + _PITCH * low - (4 if low < high else 2), y)
        if low < high:
            self._paint_end(high, _ACE_X + _PITCH * high, y)
        if suit >= _FIRST_RED_SUIT:
            canvas.tint(0, y, _SEATS_X, 7, RED)

    def _paint_end(self, rank: int, x: int, y: int) -> None:
        self.canvas.fill_rect(x, y, SLIM_WIDTH, 7, 1)
        self.canvas.stamp(art.SMALL_RANKS, rank, x + 1, y + 1, 1)

    def paint_background_part(self) -> None:
        self.canvas.write(words.CARDS, _COUNT_X, 0, RIGHT_ALIGNED)
        self.canvas.write(words.PASSES, 128, 0, RIGHT_ALIGNED)

    def other_seat_x(self, position: int) -> int:
        return _SEATS_X

    def paint_other_seat(self, seat: int, x: int) -> None:
        canvas, row = self.canvas, (seat - self.seat) % self.match.seats
        y = 8 * row
        canvas.clear(x, row, 128 - x, 1)
        is_on_turn = seat == self.shown_turn
        if is_on_turn:
            canvas.blit(MORE_RIGHT, x, y)
        canvas.write(self.name(seat), x + (5 if is_on_turn else 4), y)
        if self.match.places[seat] and not self.cards_landed(seat):
            self.paint_score(seat, 111, y, CENTRED)
        else:
            canvas.write(common.NUMBER, _COUNT_X, y, RIGHT_ALIGNED, self.cards_landed(seat))
            canvas.write(common.NUMBER, 118, y, CENTRED, self.match.passes[seat])

    def paint_own_seat(self) -> None:
        """Draw nothing: the hand has its place."""

    def paint_part(self, part: int) -> None:
        super().paint_part(part)
        if part == HAND_PART and self.match.places[self.seat] and not self.hand.count:
            self.paint_score(self.seat, 64, 50, CENTRED)

    def paint_pointer_part(self) -> None:
        super().paint_pointer_part()
        if self.is_on_other:  # at the message, which offers the pass
            self.canvas.blit(POINTER_UP, 4, POINTER_Y)

    def figure(self, seat: int) -> int:
        return self.match.cards_of(seat)

    def figure_phrase(self, seat: int) -> int:
        """Return a seat's place. In a match that was given up, it may have only cards left."""
        place = self.match.places[seat]
        return words.PLACES + place - 1 if place else common.CARDS

    def paint_score(self, seat: int, x: int, y: int, style: int) -> None:
        """Draw how a seat that has no cards has finished."""
        has_dropped = self.match.passes[seat] == DROPPED
        self.canvas.write(words.DROPPED if has_dropped else self.figure_phrase(seat), x, y, style)

    def landing_x(self, seat: int, card: int) -> int:
        return _ACE_X + _PITCH * (card % RANKS) - 6

    def landing_y(self, seat: int, card: int) -> int:
        return card // RANKS * 8 - 7

    def say_keys(self, on_other: bool) -> None:
        passes = self.match.passes[self.seat]
        if on_other:
            self.say((words.STUCK if self.stuck else words.ON_PASS) + (not passes), passes)
        else:
            self.say_play(
                words.OR_PASS + (not passes) if self.shows_keys else common.NOTHING, passes
            )

    def place_cursor(self, on_other: bool) -> None:
        if on_other != self.is_on_other:
            self.refresh(self.PARTS)
        super().place_cursor(on_other)

    def can_play(self, card: int) -> bool:
        """Light no card while A would pass, so that none looks chosen."""
        return not self.is_on_other and self.match.can_play(card)

    def refuse(self, card: int) -> None:
        step = 1 if card % RANKS > SEVEN else -1
        wanted = self._end(card, step) + step
        self.say(words.COMES_FIRST, words.SUIT_NAMES + card // RANKS, words.RANK_NAMES + wanted)

    def tell(self, seat: int, move: int) -> None:
        name, passes = self.name(seat), self.match.passes[seat]
        if passes == DROPPED:
            self.say(words.DROPPED_OUT, name)
            self.sound(BAD_NEWS)
        elif move == PASS:
            self.say(words.PASSED, name, passes)
        elif self.match.places[seat]:
            self.say(words.WENT_OUT, name, self.figure_phrase(seat))
            self.sound(GOOD_NEWS)
        else:
            suit, rank = words.SUIT_NAMES + move // RANKS, words.RANK_NAMES + move % RANKS
            self.say(words.PLAYS, name, suit, rank)
