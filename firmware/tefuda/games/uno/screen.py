"""UNO's table: the other seats along the top, the stock and table card, and the hand."""

from micropython import const

from tefuda import pack
from tefuda.games.uno import art, words
from tefuda.games.uno.rules import CARD, COLOURS, DRAW, KEEP, NAMING, REVERSE, SKIP, WILD, Rules
from tefuda.hw.keys import DOWN, LEFT, RIGHT, UP, A, B
from tefuda.match import PLAYING
from tefuda.pack import FRESH, LANDED, NO_CARD, SEAT, SLOTS, STOCK
from tefuda.ui import art as common_art
from tefuda.ui import cards
from tefuda.ui import words as common
from tefuda.ui.canvas import CENTRED, DARK, RIGHT_ALIGNED
from tefuda.ui.cards import FACE_DOWN
from tefuda.ui.hand import HAND_Y, POINTER_Y, Hand
from tefuda.ui.table import CARD_DOWN, CARD_DRAWN, OWN_PARTS, REFUSED, ROUND_END, Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.ui.screen import Console
    from tefuda.ui.table import Session

_SEATS = const(OWN_PARTS)  # four parts, clockwise from the bottom
_ALL_SEATS = const(_SEATS | _SEATS << 1 | _SEATS << 2 | _SEATS << 3)
_PILES = const(OWN_PARTS << 4)
_BUBBLE = const(OWN_PARTS << 5)
_HAND = const(OWN_PARTS << 6)
_POINTER = const(OWN_PARTS << 7)
_SCORES = const(OWN_PARTS << 8)  # and, with it, the seats' parts are its rows

_PILE_Y = const(17)
_TABLE_X = const(18)
_BUBBLE_X = const(53)
_SEAT_WIDTH = const(40)

# Where the cursor is
_IN_HAND = const(0)
_ON_STOCK = const(1)
_ON_COLOUR = const(2)

_PAUSE_MS = const(850)  # with the flight, about the original's 1,167 between turns
_UNO_CALL = const((652, 250, 520, 250))  # the original's, two octaves up for a piezo


class Screen(Table):
    match: Rules

    RULES = Rules
    MARKS = art.MARKS
    PARTS = _ALL_SEATS | _PILES | _BUBBLE | _HAND | _POINTER

    def __init__(self, console: "Console", session: "Session") -> None:
        super().__init__(console, session)
        kinds = self.match.kinds
        order = sorted(range(SLOTS), key=lambda card: card + SLOTS * max(kinds[card] - SKIP, 0))
        self.hand = Hand(self, bytes(order), 102)
        self.hand.arrange()
        self.focus = _IN_HAND
        self.colour = 0  # under the cursor, when naming one
        self.top = self.match.table  # the table card as shown, which lags a flight
        self.active = -1  # the seat shown as on turn
        self.lines = [common.NOTHING] * 8  # two phrases, each with its three blanks

    def say(self, line: int, phrase: int, a: int = 0, b: int = 0, c: int = 0) -> None:
        lines, at = self.lines, 4 * line
        lines[at], lines[at + 1], lines[at + 2] = phrase, a, b
        lines[at + 3] = c
        self.refresh(_BUBBLE)

    def script(self) -> "Iterator[None]":
        match = self.match
        self._greet()
        while True:
            card = self.arriving()
            if card != NO_CARD:
                yield self._deliver(card)
                self._land(card)
            elif match.phase != PLAYING:
                self.turn_to(_SCORES | _ALL_SEATS)
                yield self.confirm()
                yield from self.next_round()
                self._greet()
            else:
                seat = match.turn
                self._highlight(seat)
                yield self.next_move(_PAUSE_MS)
                card, held = self.move & CARD, pack.count(match.slots, SEAT + seat)
                x, y = self._x(seat, card), self._y(seat)
                self.play()
                self._changed(seat)
                if card >= DRAW:
                    self._tell_draw(seat, pack.count(match.slots, SEAT + seat) - held)
                    continue
                yield self.fly(card, x, y, _TABLE_X, _PILE_Y)
                self._tell_play(seat, card)
                yield self.wait(120 if seat == self.seat and self.seats.people_here == 1 else 300)
                if held <= 2:
                    self.say(1, words.UNO if held == 2 else words.OUT)
                    self.sound(_UNO_CALL if held == 2 else ROUND_END)
                    yield self.wait(600 if held == 2 else 1100)

    def _greet(self) -> None:
        self.top, self.active = self.match.table, -1
        self.hand.arrange()
        self.say(0, words.DEALING, self.match.round)
        self.say(1, common.NOTHING)

    def _position(self, seat: int) -> int:
        return (seat - self.seat) % 4

    def _x(self, seat: int, card: int) -> int:
        if seat == self.seat:
            return self.hand.x(self.hand.index(card))
        return _SEAT_WIDTH * self._position(seat) - 28

    def _y(self, seat: int) -> int:
        return HAND_Y if seat == self.seat else -8

    def _changed(self, seat: int) -> None:
        self.refresh(_SEATS << self._position(seat))
        if seat == self.seat:
            self.hand.arrange()
            self.refresh(_HAND | _POINTER)

    def _highlight(self, seat: int) -> None:
        self.refresh(_SEATS << self._position(self.active) | _SEATS << self._position(seat))
        self.active = seat

    def _deliver(self, card: int) -> None:
        seat = self.seat_of(card)
        if card == self.top:
            self.fly(card, 0, _PILE_Y, _TABLE_X, _PILE_Y)
        else:
            shown = card if seat == self.seat and not self.hidden else FACE_DOWN
            ms = 90 if self.active < 0 else 220
            self.fly(shown, 0, _PILE_Y, self._x(seat, card), self._y(seat), ms)

    def _land(self, card: int) -> None:
        self.land(card)
        self.sound(CARD_DRAWN)
        if card == self.top:
            self.say(1, words.STARTS, self.name(self.match.turn))
            self.refresh(_PILES)
        else:
            self._changed(self.seat_of(card))

    def _tell_draw(self, seat: int, drawn: int) -> None:
        kept = self.move == KEEP
        self.say(0, words.KEPT if kept else words.DREW, self.name(seat), drawn)
        self.say(1, common.NOTHING if drawn or kept else words.NO_STOCK)
        self.refresh(_PILES)

    def _tell_play(self, seat: int, card: int) -> None:
        match = self.match
        kind = match.kinds[card]
        self.top = card
        self.sound(CARD_DOWN)
        self.say(0, words.PLAYED, self.name(seat), words.COLOURS + match.colour, words.KINDS + kind)
        if kind == SKIP:
            self.say(1, words.SKIPPED, self.name((seat + match.direction) % 4))
        else:
            self.say(1, words.REVERSED if kind == REVERSE else common.NOTHING)
        self.refresh(_PILES)

    def prompt(self) -> None:
        self.hand.arrange()
        self._focus(_IN_HAND if self.hand.point_at_playable() else _ON_STOCK)
        self.refresh(_HAND)

    def _focus(self, focus: int) -> None:
        match = self.match
        self.focus = focus
        if focus == _ON_STOCK:
            phrase = words.WILL_DRAW if match.drawn == NO_CARD else words.WILL_KEEP
            self.say(1, phrase, match.pending or 1)
        else:
            self.say(1, words.YOUR_TURN if match.drawn == NO_CARD else words.MAY_PLAY)
        self.refresh(_POINTER)

    def browse(self, step: int) -> None:
        self.refresh(_HAND | _POINTER if self.hand.point(self.hand.cursor + step) else _POINTER)

    def choose(self, key: int) -> bool:
        step = (key == RIGHT) - (key == LEFT)
        if self.focus == _ON_COLOUR and (step or key == A):
            self.colour = (self.colour + step) % COLOURS
            self.refresh(_POINTER)
            if key == A:
                self._decide(self.hand.card(self.hand.cursor) | self.colour << NAMING)
        elif self.focus == _ON_STOCK and key == A:
            self._decide(DRAW if self.match.drawn == NO_CARD else KEEP)
        elif self.focus != _IN_HAND:
            if key == B and self.focus == _ON_STOCK:
                return False
            if key != UP or self.focus == _ON_COLOUR:
                self._focus(_IN_HAND)
        elif step:
            self.browse(step)
        elif key == UP:
            self._focus(_ON_STOCK)
        elif key == A:
            self._try(self.hand.card(self.hand.cursor))
        else:
            return key not in (DOWN, B)
        return True

    def _decide(self, move: int) -> None:
        self.focus = _IN_HAND
        self.say(1, common.NOTHING)
        self.decide(move)

    def _try(self, card: int) -> None:
        match = self.match
        if not match.can_play(card):
            self._explain()
        elif match.kinds[card] >= WILD:
            self._focus(_ON_COLOUR)
        else:
            self._decide(card)

    def _explain(self) -> None:
        match = self.match
        kind, colour = words.KINDS + match.kinds[match.table], words.COLOURS + match.colour
        self.sound(REFUSED)
        if match.drawn != NO_CARD:
            self.say(1, words.NEEDS_DRAWN)
        elif match.pending:
            self.say(1, words.NEEDS_PENALTY, kind)
        else:
            wild = match.kinds[match.table] >= WILD
            self.say(1, words.NEEDS_COLOUR if wild else words.NEEDS_EITHER, colour, kind)

    def point_at(self, move: int) -> None:
        self._focus(_ON_STOCK if move in (DRAW, KEEP) else _IN_HAND)
        if self.focus == _IN_HAND:
            self.colour = move >> NAMING
            self.hand.point(self.hand.index(move & CARD))
            self.refresh(_HAND)

    def draw_face(self, card: int, x: int, y: int, style: int) -> None:
        match = self.match
        kind = match.kinds[card]
        if kind < WILD:
            pip = art.COLOUR_MARKS + card // match.block
        elif card == self.top == match.table:
            pip = art.COLOUR_MARKS + match.colour
        else:
            pip = art.ANY_COLOUR
        cards.face(self.canvas, x, y, style, self.MARKS, kind, pip)

    def paint_part(self, part: int) -> None:
        if part == _POINTER:
            self._paint_pointer()
        elif part == _HAND:
            self.hand.paint()
        elif part == _BUBBLE:
            self._paint_bubble()
        elif part == _PILES:
            self._paint_piles()
        elif part == _SCORES:
            self.canvas.heading(words.ROUND_WON, self.match.round, self.name(self.match.turn))
            self.canvas.write(common.NEXT, 118, 4, DARK | RIGHT_ALIGNED)
        for position in range(4 if part & _ALL_SEATS else 0):
            if part == _SEATS << position:
                if self.parts & _SCORES:
                    self._paint_score(position)
                else:
                    self._paint_seat(position)

    def _paint_pointer(self) -> None:
        canvas = self.canvas
        self.hand.paint_pointer(self.focus == _IN_HAND and not self.hidden)
        if self.focus == _ON_STOCK:
            canvas.blit(common_art.POINTER_UP, 3, POINTER_Y)
        if self.focus == _ON_COLOUR:
            canvas.blit(common_art.POINTER_UP, 56 + 12 * self.colour, POINTER_Y)

    def _paint_seat(self, position: int) -> None:
        canvas, seat = self.canvas, (self.seat + position) % 4
        held = pack.count(self.match.slots, SEAT + seat, LANDED)
        lit = DARK * (seat == self.active)
        total = self.match.totals[seat]
        if self.match.phase != PLAYING:
            total -= self.match.penalties(seat)  # the score sheet is about to add them
        if position:
            x = _SEAT_WIDTH * (position - 1)
            canvas.clear(x, 0, _SEAT_WIDTH, 2)
            canvas.vline(x + _SEAT_WIDTH - 1, 0, 15, 1)
            if lit:
                canvas.fill_rect(x, 0, _SEAT_WIDTH, 16, 1)
            canvas.write(self.name(seat), x + 1, 1, lit)
            canvas.write(common.NUMBER, x + 38, 1, lit | RIGHT_ALIGNED, total)
            x = cards.tiny_fan(canvas, x + 2, 9, min(held, 7), 1 - lit)
            canvas.write(common.NUMBER, x + 2, 9, lit, held)
        else:
            canvas.clear(103, 5, 25, 3)
            if lit:
                canvas.plate(103, 40, 25, 24)
            canvas.write(self.name(seat), 115, 41, lit | CENTRED)
            canvas.write(words.CARDS, 115, 49, lit | CENTRED, held)
            canvas.write(common.NUMBER, 115, 57, lit | CENTRED, total)

    def _paint_piles(self) -> None:
        canvas, match = self.canvas, self.match
        canvas.clear(0, 2, _BUBBLE_X, 3)
        if pack.count(match.slots, STOCK):
            cards.back(canvas, 0, _PILE_Y)
        else:
            cards.blank(canvas, 0, _PILE_Y, 0)
        if not match.slots[self.top] & FRESH:
            self.draw_card(self.top, _TABLE_X, _PILE_Y)
        canvas.write(words.ROUND, 43, 17, CENTRED, match.round % 100)
        canvas.blit(art.CLOCKWISE if match.direction > 0 else art.ANTICLOCKWISE, 36, 24)
        if match.pending:
            canvas.plate(34, 32, 18, 8)
            canvas.write(words.PENDING, 43, 33, CENTRED | DARK, match.pending)

    def _paint_bubble(self) -> None:
        canvas, lines = self.canvas, self.lines
        canvas.plate(_BUBBLE_X, _PILE_Y, 128 - _BUBBLE_X, 22, 0)
        if self.focus == _ON_COLOUR:
            canvas.write(words.NAME_COLOUR, 56, 20)
            for colour in range(COLOURS):
                canvas.stamp(self.MARKS, art.COLOUR_MARKS + colour, 57 + 12 * colour, 29)
        else:
            canvas.write(lines[0], 56, 20, 0, lines[1], lines[2], lines[3])
            canvas.write(lines[4], 56, 29, 0, lines[5], lines[6], lines[7])

    def _paint_score(self, seat: int) -> None:
        canvas, match = self.canvas, self.match
        y = 19 + 11 * seat
        total = match.totals[seat]
        canvas.write(self.name(seat), 1, y + 1)
        canvas.plate(28, y + 1, 48, 7, 0)
        canvas.fill_rect(29, y + 2, 46 * min(total, match.target) // match.target, 5, 1)
        if seat == match.turn:
            canvas.write(common.CROWNED, 101, y, RIGHT_ALIGNED)
        else:
            canvas.write(words.PENALTY, 101, y + 1, RIGHT_ALIGNED, match.penalties(seat))
        canvas.write(common.NUMBER, 126, y + 1, RIGHT_ALIGNED, total)
