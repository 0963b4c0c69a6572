"""The Sevens table. Each suit has a column: the ends of its run, over a bar from ace to king."""

from micropython import const

from tefuda.games.sevens import art, words
from tefuda.games.sevens.rules import DROPPED, PASS, SEVEN, Rules
from tefuda.pack import LANDED, RANKS, SEAT, STANDARD, TABLE
from tefuda.ui.art import POINTER_UP, SUITS
from tefuda.ui.canvas import CENTRED, DARK
from tefuda.ui.cards import CARD_HEIGHT, LIT
from tefuda.ui.hand import HAND_Y, POINTER_Y, SUNKEN_Y, Hand
from tefuda.ui.hand_table import TABLE_Y, HandTable
from tefuda.ui.table import BAD_NEWS, GOOD_NEWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.ui.screen import UserInterface
    from tefuda.ui.table import Session

_COLUMN = const(32)
_BAR_Y = const(TABLE_Y + 11)

_SEAT_WIDTH = const(40)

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
    """Shows the four runs in the middle, and each other seat's passes or place as its score.

    The hand takes the whole width, so one's own passes are in the message.
    """

    match: Rules

    RULES = Rules
    OTHER_MOVE = PASS
    PAUSE_MS = 500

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

    def _end(self, card: int, step: int) -> int:
        """Return the rank at the low (-1) or high (1) end of the run in this card's suit."""
        ace, rank = card - card % RANKS, SEVEN
        while 0 <= rank + step < RANKS and self.match.slots[ace + rank + step] & LANDED == TABLE:
            rank += step
        return rank

    def paint_table(self) -> None:
        for suit in range(STANDARD // RANKS):
            if self.match.slots[suit * RANKS + SEVEN] & LANDED == TABLE:
                self._paint_run(suit, suit * _COLUMN + 1)

    def _paint_run(self, suit: int, x: int) -> None:
        canvas, ace = self.canvas, suit * RANKS
        low, high = self._end(ace, -1), self._end(ace, 1)
        lit = high - low < RANKS - 1  # a finished run goes dark
        canvas.fill_rect(x, TABLE_Y + 1, 30, 9, lit)
        canvas.stamp(self.MARKS, SUITS + suit, x + 1, TABLE_Y + 2, lit)
        canvas.stamp(self.MARKS, 1 + low, x + 10, TABLE_Y + 2, lit)
        if high > low:
            canvas.hline(x + 17, TABLE_Y + 5, 3, not lit)
            canvas.stamp(self.MARKS, 1 + high, x + 21, TABLE_Y + 2, lit)
        for rank in range(RANKS):
            height = 4 if self.match.slots[ace + rank] & LANDED == TABLE else 1
            canvas.vline(x + 2 + 2 * rank, _BAR_Y + 4 - height, height, 1)
        canvas.fill_rect(x + 2 + 2 * low, _BAR_Y, 2 * (high - low), 4, 1)

    def paint_other_seat(self, seat: int, x: int) -> None:
        canvas, lit = self.canvas, DARK * (seat == self.shown_turn)
        canvas.clear(x, 0, _SEAT_WIDTH, 2)
        canvas.fill_rect(x, 0, 22, 8, lit)
        self.paint_card_count(seat, canvas.write(self.name(seat), x + 1, 1, lit) + 3, 1, 0)
        self.paint_score(seat, x + 1, 9, 0)

    def paint_own_seat(self) -> None:
        """Draw nothing: the hand has its place."""

    def paint_pointer_part(self) -> None:
        super().paint_pointer_part()
        if self.is_on_other:  # at the message, which offers the pass
            self.canvas.blit(POINTER_UP, 4, POINTER_Y)

    def figure_phrase(self, seat: int) -> int:
        return words.PLACES + self.match.places[seat] - 1

    def paint_score(self, seat: int, x: int, y: int, style: int) -> None:
        passes, place = self.match.passes[seat], self.match.places[seat]
        if passes == DROPPED:
            phrase = words.DROPPED
        elif place and not self.match.cards_of(seat):
            phrase = self.figure_phrase(seat)
        else:
            phrase = words.ONE_PASS if passes == 1 else words.PASSES
        self.canvas.write(phrase, x, y, style, passes)

    def landing_x(self, seat: int, card: int) -> int:
        return card // RANKS * _COLUMN + 8

    def landing_y(self, seat: int, card: int) -> int:
        return TABLE_Y - 3

    def say_keys(self, on_other: bool) -> None:
        passes = self.match.passes[self.seat]
        keys = words.ON_CARD if not on_other else words.STUCK if self.stuck else words.ON_PASS
        self.say(keys + (not passes), passes)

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
