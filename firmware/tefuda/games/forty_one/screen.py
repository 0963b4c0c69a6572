"""Forty-One's table: the opponent, the row of cards played, the total, and the hand."""

from micropython import const

from tefuda import pack
from tefuda.games.forty_one import art, words
from tefuda.games.forty_one.rules import (
    DRAWN,
    KING,
    LIMIT,
    PASS,
    PLACE,
    ROUNDS,
    Rules,
    face_value,
    reward,
)
from tefuda.hw.keys import LEFT, RIGHT, A
from tefuda.match import PLAYING
from tefuda.pack import LANDED, NO_CARD, RANKS, SEAT, STANDARD, TABLE
from tefuda.ui import cards
from tefuda.ui import words as common
from tefuda.ui.art import STANDARD_MARKS
from tefuda.ui.canvas import CENTRED, DARK, RIGHT_ALIGNED
from tefuda.ui.cards import FACE_DOWN, FANNED, LIT
from tefuda.ui.hand import HAND_Y, Hand
from tefuda.ui.table import CARD_DOWN, CARD_DRAWN, GOOD_NEWS, OWN_PARTS, REFUSED, ROUND_END, Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.ui.screen import Console
    from tefuda.ui.table import Session

_PROGRESS = const(OWN_PARTS)
_RIVAL = const(OWN_PARTS << 1)
_OWN = const(OWN_PARTS << 2)
_ROW = const(OWN_PARTS << 3)
_TOTAL = const(OWN_PARTS << 4)
_NEWS = const(OWN_PARTS << 5)
_HAND = const(OWN_PARTS << 6)
_POINTER = const(OWN_PARTS << 7)  # with the total that its card would make
_SUMMARY = const(OWN_PARTS << 8)  # and, with it, the seats' parts are its rows

_PAUSE_MS = const(750)
_CENTRE_X = const(56)
_CENTRE_Y = const(17)
_RIVAL_X = const(24)
_RIVAL_Y = const(-8)


class Screen(Table):
    match: Rules

    RULES = Rules
    MARKS = STANDARD_MARKS
    PARTS = _PROGRESS | _RIVAL | _OWN | _ROW | _TOTAL | _NEWS | _HAND | _POINTER

    def __init__(self, console: "Console", session: "Session") -> None:
        super().__init__(console, session)
        self.hand = Hand(self, bytes(card // 4 + card % 4 * RANKS for card in range(STANDARD)), 102)
        self.hand.arrange()
        self.news = [common.NOTHING] * 5  # two phrases; the first has two blanks, the second one
        self.stuck = False  # the person on turn can only pass
        self.row = bytearray(RANKS)  # scratch, for painting the table's ranks in order
        self.row_x = 0  # where the row starts: off the glass, if many kings have made it too long

    def say(self, first: int, a: int, b: int, second: int, c: int = 0) -> None:
        news = self.news
        news[0], news[1], news[2] = first, a, b
        news[3], news[4] = second, c
        self.refresh(_NEWS)

    def script(self) -> "Iterator[None]":
        match = self.match
        while True:
            card = self.arriving()
            if card != NO_CARD:
                yield self._deliver(card)
                self._land(card)
            elif match.phase != PLAYING:
                self.sound(ROUND_END)
                yield self.wait(800)
                self.turn_to(_SUMMARY | _RIVAL | _OWN)
                yield self.confirm()
                yield from self.next_round()
                self.hand.arrange()
                self.say(common.NOTHING, 0, 0, common.NOTHING)
            else:
                seat = match.turn
                self.refresh(_RIVAL | _OWN)
                yield self.next_move(_PAUSE_MS)
                card, chips = self.move, match.earned[0] + match.earned[1]
                x = self.hand.x(self.hand.cursor) if seat == self.seat else _RIVAL_X
                self.play()
                self.hand.arrange()
                self.refresh(_POINTER | _HAND * (seat == self.seat))
                if card != PASS:
                    y = HAND_Y if seat == self.seat else _RIVAL_Y
                    yield self.fly(card, x, y, _CENTRE_X, _CENTRE_Y)
                chips = match.earned[0] + match.earned[1] - chips
                self._tell(seat, card, chips)
                yield self.wait(800 if chips or card == PASS else 250)

    def _deliver(self, card: int) -> None:
        seat = self.seat_of(card)
        if seat == self.seat:
            x = self.hand.x(self.hand.index(card))
            self.fly(FACE_DOWN if self.hidden else card, -16, _CENTRE_Y, x, HAND_Y, 110)
        elif seat == TABLE - SEAT:
            self.fly(card, -16, _CENTRE_Y, _CENTRE_X, _CENTRE_Y, 400)
        else:
            self.fly(FACE_DOWN, -16, _CENTRE_Y, _RIVAL_X, _RIVAL_Y, 110)

    def _land(self, card: int) -> None:
        seat = self.seat_of(card)
        self.land(card)
        self.sound(CARD_DRAWN)
        if seat == self.seat:
            self.hand.arrange()
            self.refresh(_HAND | _POINTER)
        elif seat == TABLE - SEAT:
            self.refresh(_ROW | _TOTAL)
            if card % RANKS == 0:
                self.say(words.GAINS, self.name(self.match.dealer), 1, words.FOR_ACE)
        else:
            self.refresh(_RIVAL)

    def _tell(self, seat: int, card: int, chips: int) -> None:
        if card == PASS and chips:
            self.say(words.GAINS, self.name(1 - seat), chips, words.FOR_PASS)
        elif card == PASS:
            self.say(words.WHO, self.name(seat), 0, words.PASSED)
        elif chips:
            self.say(words.GAINS, self.name(seat), chips, words.HIT, self.match.total)
        else:
            self.say(words.WHO, self.name(seat), 0, words.PLAYED, words.RANKS + card % RANKS)
        self.sound(GOOD_NEWS if chips else CARD_DRAWN if card == PASS else CARD_DOWN)
        self.refresh(_ROW | _TOTAL | _RIVAL | _OWN)

    def prompt(self) -> None:
        self.hand.arrange()
        self.stuck = not self.hand.point_at_playable()
        self.refresh(_HAND | _POINTER)

    def browse(self, step: int) -> None:
        self.hand.point(self.hand.cursor + step)
        self.refresh(_POINTER)

    def choose(self, key: int) -> bool:
        if key in (LEFT, RIGHT):
            self.browse(1 if key == RIGHT else -1)
        elif key == A:
            card = PASS if self.stuck else self.hand.card(self.hand.cursor)
            if self.match.is_legal(card):
                self.decide(card)
            else:
                self.sound(REFUSED)
                self.say(words.TOO_HIGH, 0, 0, words.TOO_HIGH + 1)
        return key >= LEFT and key <= A

    def point_at(self, move: int) -> None:
        if move != PASS:
            self.browse(self.hand.index(move) - self.hand.cursor)

    def paint_part(self, part: int) -> None:
        canvas, match = self.canvas, self.match
        if part == _POINTER:
            self.hand.paint_pointer(not self.hidden)
            self._paint_preview()
        elif part == _HAND:
            self.hand.paint()
        elif part in (_RIVAL, _OWN) and self.parts & _SUMMARY:
            self._paint_leftovers(self.seat ^ (part == _RIVAL), 17 if part == _RIVAL else 41)
        elif part == _RIVAL:
            self._paint_rival(1 - self.seat)
        elif part == _OWN:
            self._paint_own()
        elif part == _ROW:
            self._paint_row()
        elif part == _TOTAL:
            self._paint_total()
        elif part == _NEWS:
            canvas.clear(82, 3, 46, 2)
            canvas.write(self.news[0], 83, 25, 0, self.news[1], self.news[2])
            canvas.write(self.news[3], 83, 33, 0, self.news[4])
        elif part == _PROGRESS:
            played, tally = match.round - 1, match.tally
            canvas.write(words.PROGRESS, 120, 1, RIGHT_ALIGNED, played // 4 + 1, played % 4 + 1)
            won, lost = tally[self.seat], tally[1 - self.seat]
            canvas.write(words.TALLY, 120, 9, RIGHT_ALIGNED, won, tally[DRAWN], lost)
        elif part == _SUMMARY:
            self._paint_summary()

    def _paint_rival(self, seat: int) -> None:
        canvas, match = self.canvas, self.match
        lit = DARK * (match.turn == seat)
        canvas.clear(0, 0, 54, 2)
        if lit:
            canvas.plate(0, 0, 53, 16)
        canvas.write(self.name(seat), 2, 1, lit)
        canvas.write(words.CHIPS, 51, 1, lit | RIGHT_ALIGNED, match.chips[seat])
        cards.tiny_fan(canvas, 2, 9, pack.count(match.slots, SEAT + seat, LANDED), 1 - lit)
        if match.dealer == seat:
            canvas.write(words.DEALER, 51, 9, lit | RIGHT_ALIGNED)

    def _paint_own(self) -> None:
        canvas, match = self.canvas, self.match
        lit = DARK * (match.turn == self.seat)
        canvas.clear(103, 5, 25, 3)
        if lit:
            canvas.plate(103, 40, 25, 24)
        canvas.write(self.name(self.seat), 115, 41, lit | CENTRED)
        canvas.write(words.CHIPS, 115, 49, lit | CENTRED, match.chips[self.seat])
        if match.dealer == self.seat:
            canvas.write(words.DEALER, 115, 57, lit | CENTRED)

    def _paint_preview(self) -> None:
        canvas = self.canvas
        canvas.clear(0, 3, 46, 2)
        if self.is_asking() and self.stuck:
            canvas.write(words.NONE_FITS, 0, 25)
            canvas.write(words.MUST_PASS, 0, 33)
        elif self.is_asking():
            total = self.match.total_with(self.hand.card(self.hand.cursor))
            chips = reward(total)
            phrase = words.WOULD_EARN if chips else words.WOULD_MAKE
            canvas.write(words.WOULD_BUST if total > LIMIT else phrase, 4, 32, 0, total, chips)

    def _paint_total(self) -> None:
        self.canvas.clear(46, 3, 36, 2)
        if not pack.count(self.match.slots, TABLE, LANDED):
            return
        total = self.match.total
        x = 65 if total > 9 or total < 0 else 58
        self._paint_figure(abs(total) % 10, x)
        if x == 65:
            self._paint_figure(art.MINUS if total < 0 else total // 10, 51)

    def _paint_figure(self, figure: int, x: int) -> None:
        for quarter in range(4):
            mark = 4 * figure + quarter
            self.canvas.stamp(art.FIGURES, mark, x + quarter % 2 * 8, 25 + quarter // 2 * 8)

    def _paint_row(self) -> None:
        """White tiles, each king followed by the value that it copied."""
        canvas, slots, row = self.canvas, self.match.slots, self.row
        count = 0
        for card in range(STANDARD):
            if slots[card] & LANDED == TABLE:
                row[slots[card] >> PLACE] = card % RANKS
                count += 1
        canvas.clear(0, 2, 128, 1)
        x, copied = self.row_x if count > 1 else 0, 0
        self.row_x = x
        for place in range(count - 1, -1, -1):  # kings that open the row copy the first other card
            if row[place] != KING:
                copied = face_value(row[place])
        for place in range(count):
            width = canvas.compose(words.RANKS + row[place])
            canvas.fill_rect(x, 16, width + 2, 8, 1)
            canvas.place(x + 1, 17, width, DARK)
            x += width + 3
            if row[place] == KING:
                x = canvas.write(common.NUMBER, x, 17, 0, copied) + 1
            else:
                copied = face_value(row[place])
        if x > 129:
            self.row_x -= x - 129
            self.refresh(_ROW)

    def _paint_summary(self) -> None:
        canvas, match = self.canvas, self.match
        if match.round % ROUNDS:
            canvas.heading(words.ROUND_OVER, match.round % ROUNDS, match.total)
        elif match.leader() == DRAWN:
            canvas.heading(words.DEAL_DRAWN, match.round // ROUNDS)
        else:
            canvas.heading(words.DEAL_WON, match.round // ROUNDS, self.name(match.leader()))
        canvas.write(common.NEXT, 118, 4, DARK | RIGHT_ALIGNED)

    def _paint_leftovers(self, seat: int, y: int) -> None:
        canvas, match = self.canvas, self.match
        canvas.write(self.name(seat), 1, y + 3)
        canvas.write(words.ROUND_CHIPS, 1, y + 12, 0, match.earned[seat], match.chips[seat])
        x = 52
        for card in self.hand.order:
            if match.slots[card] & LANDED == SEAT + seat:
                self.draw_card(card, x, y, LIT | FANNED)
                x += 12
        if x == 52:
            canvas.write(words.NONE_LEFT, x, y + 8)
