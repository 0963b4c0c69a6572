"""The Sevens table. Each suit has a row of 13 places, with the other seats beside them."""

from micropython import const

from tefuda.games.sevens import art, words
from tefuda.games.sevens.rules import DROPPED, PASS, SEVEN, Rules
from tefuda.pack import LANDED, RANKS, SEAT, STANDARD, TABLE
from tefuda.ui import words as common
from tefuda.ui.art import MORE_RIGHT, POINTER_UP, SUITS
from tefuda.ui.canvas import CENTRED, RED, RIGHT_ALIGNED
from tefuda.ui.cards import CARD_HEIGHT, LIT
from tefuda.ui.hand import HAND_Y, POINTER_Y, SUNKEN_Y, Hand
from tefuda.ui.hand_table import HandTable
from tefuda.ui.table import BAD_NEWS, GOOD_NEWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.ui.screen import UserInterface
    from tefuda.ui.table import Session

_FIRST_RED_SUIT = const(2)
_ACE_X = const(10)
_PITCH = const(4)  # from one place in a row to the next
_SEATS_X = const(66)
_COUNT_X = const(104)  # the right edge of the column of card counts

_HAND_WIDTH = const(127)
_MOST_WIDE = const(11)  # cards that a Hand shows without scrolling
_SLIM = const(4)  # a style of card, beside LIT and FANNED
_SLIM_WIDTH = const(7)
_SLIM_SPAN = const(121)  # from the first slim card to the last: room for 18 side by side


class WholeHand(Hand):
    """A hand that never scrolls, since one plans with all of it. A long one has slim cards.

    Once it is empty, the seat's place is shown there.
    """

    table: "Screen"

    def _slim_x(self, index: int) -> int:
        gaps = self.count - 1
        span = min(_SLIM_SPAN, gaps * (_SLIM_WIDTH + 2))
        return (_SLIM_SPAN - span) // 2 + min(index, gaps) * span // gaps

    def x(self, index: int) -> int:
        """Return an x two pixels left of a slim card, so that the pointer is over its marks."""
        return self._slim_x(index) - 2 if self.count > _MOST_WIDE else super().x(index)

    def point(self, index: int) -> bool:
        super().point(index)
        return False

    def paint(self) -> None:
        if self.count <= _MOST_WIDE:
            super().paint()
            if self.table.match.places[self.table.seat] and not self.count:
                self.table.paint_score(self.table.seat, 64, 50, CENTRED)
            return
        table, canvas, index = self.table, self.table.canvas, 0
        canvas.fill_rect(0, HAND_Y - 1, self.width + 1, 20, 0)
        for card in range(STANDARD):
            if table.match.slots[card] & LANDED != SEAT + table.seat:
                continue
            x = self._slim_x(index)
            index += 1
            if table.hidden:
                canvas.plate(x, HAND_Y, _SLIM_WIDTH, CARD_HEIGHT, 0)
            elif table.is_asking() and not table.can_play(card):
                table.draw_face(card, x, SUNKEN_Y, _SLIM)
            else:
                table.draw_face(card, x, HAND_Y, _SLIM | LIT)


class Screen(HandTable):
    """Shows the four runs, and each other seat's cards and passes, or its place.

    The hand takes the whole width, so one's own passes are in the message.
    """

    match: Rules

    RULES = Rules
    OTHER_MOVE = PASS
    PAUSE_MS = 500
    OTHER_SEATS_Y = 8

    def __init__(self, ui: "UserInterface", session: "Session") -> None:
        super().__init__(ui, session)
        self.hand = WholeHand(self, self.ORDER, _HAND_WIDTH)
        self.hand.arrange()

    def draw_face(self, card: int, x: int, y: int, style: int) -> None:
        if not style & _SLIM:
            super().draw_face(card, x, y, style)
            return
        canvas, lit = self.canvas, style & LIT
        if lit:
            canvas.plate(x, y, _SLIM_WIDTH, CARD_HEIGHT)
        else:  # only the top edge, since the sides would touch the marks
            canvas.hline(x + 1, y - 1, _SLIM_WIDTH - 2, 1)
        canvas.stamp(art.SLIM_MARKS, 1 + card % RANKS, x + 1, y + 2, lit)
        canvas.stamp(art.SLIM_MARKS, SUITS + card // RANKS, x + 1, y + 11, lit)
        if card // RANKS >= _FIRST_RED_SUIT:
            canvas.tint(x + 1, y + 2, _SLIM_WIDTH - 2, 16, RED, lit)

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
        canvas.stamp(art.SLIM_MARKS, SUITS + suit, 0, y)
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
        self.canvas.fill_rect(x, y, _SLIM_WIDTH, 7, 1)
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
