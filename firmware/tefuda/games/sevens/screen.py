"""The Sevens table. Each suit has a column: the ends of its run, over a bar from ace to king."""

from micropython import const

from tefuda.games.sevens import art, words
from tefuda.games.sevens.rules import DROPPED, PASS, SEVEN, Rules
from tefuda.pack import LANDED, RANKS, SEAT, STANDARD, TABLE
from tefuda.ui.art import SUITS
from tefuda.ui.cards import CARD_HEIGHT, LIT
from tefuda.ui.faces import ALARMED, CALM, GLAD, SAD
from tefuda.ui.hand import HAND_Y, SUNKEN_Y, Hand
from tefuda.ui.hand_table import TABLE_Y, HandTable
from tefuda.ui.table import BAD_NEWS, GOOD_NEWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.ui.screen import UserInterface
    from tefuda.ui.table import Session

_COLUMN = const(32)
_BAR_Y = const(TABLE_Y + 11)

_MOST_WIDE = const(8)  # cards that a Hand shows without scrolling
_SLIM = const(4)  # a style of card, beside LIT and FANNED
_SLIM_WIDTH = const(7)
_SLIM_SPAN = const(96)  # from the first slim card to the last


class WholeHand(Hand):
    """A hand that never scrolls, since one plans with all of it. A long one has slim cards."""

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
    """Shows the four runs in the middle, and each seat's passes or place as its score."""

    match: Rules

    RULES = Rules
    OTHER_MOVE = PASS
    PAUSE_MS = 500

    def __init__(self, ui: "UserInterface", session: "Session") -> None:
        super().__init__(ui, session)
        self.hand = WholeHand(self, self.ORDER, self.hand.width)
        self.hand.arrange()
        self._set_moods()

    def draw_face(self, card: int, x: int, y: int, style: int) -> None:
        if not style & _SLIM:
            # Not super(): with it, MicroPython allocates to call a method of this many arguments.
            HandTable.draw_face(self, card, x, y, style)
            return
        canvas, lit = self.canvas, style & LIT
        if lit:
            canvas.plate(x, y, _SLIM_WIDTH, CARD_HEIGHT)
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
        canvas.fill_rect(x, TABLE_Y + 1, 29, 9, lit)
        canvas.stamp(self.MARKS, 1 + low, x + 2, TABLE_Y + 2, lit)
        canvas.stamp(self.MARKS, SUITS + suit, x + 11, TABLE_Y + 2, lit)
        canvas.stamp(self.MARKS, 1 + high, x + 21, TABLE_Y + 2, lit)
        for rank in range(RANKS):
            height = 4 if self.match.slots[ace + rank] & LANDED == TABLE else 1
            canvas.vline(x + 2 + 2 * rank, _BAR_Y + 4 - height, height, 1)
        canvas.fill_rect(x + 2 + 2 * low, _BAR_Y, 2 * (high - low), 4, 1)

    def paint_score(self, seat: int, x: int, y: int, style: int) -> None:
        passes, place = self.match.passes[seat], self.match.places[seat]
        if passes == DROPPED:
            phrase = words.OUT
        elif place and not self.match.cards_of(seat):
            phrase = words.PLACES + place - 1
        else:
            phrase = words.PASSES
        self.canvas.write(phrase, x, y, style, passes)

    def landing_x(self, seat: int, card: int) -> int:
        return card // RANKS * _COLUMN + 8

    def landing_y(self, seat: int, card: int) -> int:
        return TABLE_Y - 3

    def say_keys(self, on_other: bool) -> None:
        passes = self.match.passes[self.seat]
        if not passes:
            self.say(words.LAST_PASS if on_other else words.PLAY_ONLY)
        elif not on_other:
            super().say_keys(on_other)
        else:
            self.say(words.MUST_PASS if self.stuck else words.MAY_PASS, passes)

    def refuse(self, card: int) -> None:
        step = 1 if card % RANKS > SEVEN else -1
        wanted = self._end(card, step) + step
        self.say(words.COMES_FIRST, words.SUIT_NAMES + card // RANKS, words.RANK_NAMES + wanted)

    def tell(self, seat: int, move: int) -> None:
        name, passes = self.name(seat), self.match.passes[seat]
        self._set_moods()
        if passes == DROPPED:
            self.say(words.DROPPED_OUT, name)
            self.sound(BAD_NEWS)
        elif move == PASS:
            self.say(words.PASSED, name, passes)
            self.faces.moods[seat] = SAD if passes else ALARMED
        elif self.match.places[seat]:
            self.say(words.WENT_OUT, name, words.PLACES + self.match.places[seat] - 1)
            self.sound(GOOD_NEWS)
        else:
            suit, rank = words.SUIT_NAMES + move // RANKS, words.RANK_NAMES + move % RANKS
            self.say(words.PLAYS, name, suit, rank)

    def _set_moods(self) -> None:
        for seat in range(self.match.seats):
            passes = self.match.passes[seat]
            if self.match.places[seat]:
                self.faces.moods[seat] = SAD if passes == DROPPED else GLAD
            else:
                self.faces.moods[seat] = CALM if passes else ALARMED
