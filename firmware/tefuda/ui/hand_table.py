"""The table of a game that plays cards from a hand. Such a game paints only the middle.

the other seats: face, name, cards and score
the game's own, from TABLE_Y
a message
the hand                            own seat
"""

from micropython import const

from tefuda import pack
from tefuda.hw.keys import DOWN, LEFT, RIGHT, UP, A
from tefuda.match import NO_MOVE, PLAYING
from tefuda.pack import LANDED, NO_CARD, SEAT, SLOTS
from tefuda.ui import words
from tefuda.ui.art import STANDARD_MARKS
from tefuda.ui.canvas import CENTRED, DARK, RIGHT_ALIGNED
from tefuda.ui.cards import FACE_DOWN
from tefuda.ui.hand import HAND_Y, Hand
from tefuda.ui.table import CARD_DOWN, CARD_DRAWN, OWN_PARTS, REFUSED, ROUND_END, Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.ui.screen import Console
    from tefuda.ui.table import Session

TABLE_Y = const(16)
TABLE_HEIGHT = const(24)

_SEAT = const(OWN_PARTS)  # four parts, clockwise from the bottom
_SEATS = const(_SEAT | _SEAT << 1 | _SEAT << 2 | _SEAT << 3)
_MIDDLE = const(OWN_PARTS << 4)
_MESSAGE = const(OWN_PARTS << 5)
_HAND = const(OWN_PARTS << 6)
_POINTER = const(OWN_PARTS << 7)

_MESSAGE_PAGE = const(4)
_SEAT_WIDTH = const(40)
_DECK_X = const(-16)  # off the glass
_CENTRE_X = const(56)
_DEALING_MS = const(1500)  # for all the hands


class HandTable(Table):
    MARKS = STANDARD_MARKS
    PARTS = _SEATS | _MIDDLE | _MESSAGE | _HAND | _POINTER
    ORDER = bytes(range(SLOTS))  # of the cards in a hand
    OTHER_MOVE = NO_MOVE  # one that is no card, such as a pass: up goes to it
    ON_CARD = 0  # phrases for what the keys do on a card, and on the other move
    ON_OTHER = words.PASS_OR_HAND
    MESSAGE_X = 0  # left of this, the message's line belongs to the game
    PAUSE_MS = 700  # before a computer's move

    def __init__(self, console: "Console", session: "Session") -> None:
        super().__init__(console, session)
        self.hand = Hand(self, self.ORDER, 102)
        self.hand.arrange()
        self.stuck = False  # whether the person on turn has no card that fits
        self._on_other = self._refused = False
        self._active = -1  # the seat shown as on turn
        self._message = [words.NOTHING] * 4  # a phrase, and its blanks

    # What a game provides

    def paint_table(self) -> None:
        raise NotImplementedError

    def score(self, seat: int) -> "int | None":
        return None

    def paint_score(self, seat: int, x: int, y: int, style: int) -> None:
        score = self.score(seat)
        if score is not None:
            self.canvas.write(words.NUMBER, x, y, style, score)

    def landing_x(self, seat: int, card: int) -> int:
        return _CENTRE_X

    def landing_y(self, seat: int, card: int) -> int:
        return TABLE_Y + 1

    def tell(self, seat: int, move: int) -> None:
        """A move has been made and has landed: say() so, and set the faces' moods."""
        self.say(words.PASSED if move == self.OTHER_MOVE else words.PLAYED, self.name(seat))

    def refuse(self, card: int) -> None:
        """Say why it cannot be played."""
        self.say(words.DOES_NOT_FIT)

    def say_keys(self, on_other: bool) -> None:
        """Say what the keys do, on a card or on the other move."""
        usual = words.PLAY_OR_MENU if self.OTHER_MOVE == NO_MOVE else words.PLAY_OR_PASS
        self.say(self.ON_OTHER if on_other else self.ON_CARD or usual)

    # What it uses

    def say(self, phrase: int, a: int = 0, b: int = 0, c: int = 0) -> None:
        message = self._message
        message[0], message[1] = phrase, a
        message[2], message[3] = b, c
        self.refresh(_MESSAGE)

    # The rest

    def script(self) -> "Iterator[None]":
        match = self.match
        while True:
            card = self.arriving()
            if card != NO_CARD:
                yield self._deliver(card)
                self.land(card)
                self.sound(CARD_DRAWN)
                self._changed(self.seat_of(card))
            elif match.phase != PLAYING:
                self.sound(ROUND_END)
                yield self.wait(1200)
                yield from self.next_round()
                self._active = -1
                self.hand.arrange()
                self.say(words.NOTHING)
            else:
                seat = match.turn
                self.refresh(self._part(self._active) | self._part(seat))
                self._active = seat
                yield self.next_move(self.PAUSE_MS)
                move = self.move
                is_card = move != self.OTHER_MOVE and move < SLOTS
                x = self._x(seat, move) if is_card else 0
                self.play()
                self._changed(seat)
                if is_card:
                    to_x, to_y = self.landing_x(seat, move), self.landing_y(seat, move)
                    yield self.fly(move, x, self._y(seat), to_x, to_y)
                self.sound(CARD_DOWN if is_card else CARD_DRAWN)
                self.tell(seat, move)
                self.hand.arrange()
                self.refresh(self.PARTS)
                yield self.wait(300 if self.seats.is_computer(match.turn) else 700)  # to read it

    def _position(self, seat: int) -> int:
        return (seat - self.seat) % self.match.seats

    def _part(self, seat: int) -> int:
        return _SEAT << self._position(seat)

    def _seat_x(self, position: int) -> int:
        share = 120 // (self.match.seats - 1)
        return share * (position - 1) + (share - _SEAT_WIDTH) // 2

    def _x(self, seat: int, card: int) -> int:
        if seat == self.seat:
            return self.hand.x(self.hand.index(card))
        return self._seat_x(self._position(seat))

    def _y(self, seat: int) -> int:
        return HAND_Y if seat == self.seat else -8

    def _deliver(self, card: int) -> None:
        seat = self.seat_of(card)
        if not 0 <= seat < self.match.seats:
            self.fly(card, _DECK_X, TABLE_Y, self.landing_x(seat, card), self.landing_y(seat, card))
            return
        shown = card if seat == self.seat and not self.hidden else FACE_DOWN
        cards = self.match.seats * self.match.cards_of(seat)
        ms = min(_DEALING_MS // cards, 150) if self._active < 0 else 220
        self.fly(shown, _DECK_X, TABLE_Y, self._x(seat, card), self._y(seat), ms)

    def _changed(self, seat: int) -> None:
        if seat == self.seat:
            self.hand.arrange()
            self.refresh(_HAND | _POINTER)
        self.refresh(self._part(seat) if 0 <= seat < self.match.seats else _MIDDLE | _MESSAGE)

    def prompt(self) -> None:
        self.hand.arrange()
        self.stuck = not self.hand.point_at_playable()
        self._focus(self.stuck and self.match.is_legal(self.OTHER_MOVE))
        self.refresh(_HAND)

    def _focus(self, on_other: bool) -> None:
        self._on_other, self._refused = on_other, False
        self.say_keys(on_other)
        self.refresh(_POINTER)

    def browse(self, step: int) -> None:
        self.refresh(_HAND | _POINTER if self.hand.point(self.hand.cursor + step) else _POINTER)

    def choose(self, key: int) -> bool:
        step = (key == RIGHT) - (key == LEFT)
        if key == A:
            self._try(self.OTHER_MOVE if self._on_other else self.hand.card(self.hand.cursor))
        elif key == UP and self.match.is_legal(self.OTHER_MOVE):
            self._focus(True)
        elif self._on_other and (step or key == DOWN and not self.stuck) and self.hand.count:
            self._focus(False)
        elif step:
            if self._refused:
                self._focus(False)
            self.browse(step)
        else:
            return False
        return True

    def _try(self, move: int) -> None:
        if self.match.is_legal(move):
            self._on_other = False
            self.say(words.NOTHING)
            self.decide(move)
        else:
            self.sound(REFUSED)
            self.refuse(move)
            self._refused = True

    def point_at(self, move: int) -> None:
        self._focus(move == self.OTHER_MOVE)
        if not self._on_other:
            self.browse(self.hand.index(move) - self.hand.cursor)

    def paint_part(self, part: int) -> None:
        canvas, message = self.canvas, self._message
        if part == _POINTER:
            self.hand.paint_pointer(not self._on_other and not self.hidden)
        elif part == _HAND:
            self.hand.paint()
        elif part == _MESSAGE:
            x, y = self.MESSAGE_X, 8 * _MESSAGE_PAGE
            canvas.clear(x, _MESSAGE_PAGE, 128 - x, 1)
            canvas.write(message[0], x, y, 0, message[1], message[2], message[3])
        elif part == _MIDDLE:
            canvas.clear(0, TABLE_Y // 8, 128, TABLE_HEIGHT // 8)
            self.paint_table()
            self.refresh(_MESSAGE)  # its line was cleared too
        elif part == _SEAT:
            self._paint_own_seat()
        for position in range(1, self.match.seats if part & _SEATS else 0):
            if part == _SEAT << position:
                self._paint_seat((self.seat + position) % self.match.seats, self._seat_x(position))

    def _paint_count(self, seat: int, x: int, y: int, style: int) -> None:
        held = pack.count(self.match.slots, SEAT + seat, LANDED)
        if held:
            self.canvas.write(words.CARDS, x, y, style, held)

    def _paint_seat(self, seat: int, x: int) -> None:
        canvas, lit = self.canvas, DARK * (seat == self._active)
        canvas.clear(x, 0, _SEAT_WIDTH, 2)
        self.faces.draw(seat, x, 0)
        canvas.fill_rect(x + 12, 0, 23, 8, lit)
        canvas.write(self.name(seat), x + 14, 1, lit)
        self._paint_count(seat, x + 12, 9, 0)
        self.paint_score(seat, x + _SEAT_WIDTH - 1, 9, RIGHT_ALIGNED)

    def _paint_own_seat(self) -> None:
        canvas, seat = self.canvas, self.seat
        lit = DARK * (seat == self._active)
        canvas.fill_rect(104, 40, 24, 24, lit)
        canvas.write(self.name(seat), 116, 41, lit | CENTRED)
        self._paint_count(seat, 116, 49, lit | CENTRED)
        self.paint_score(seat, 116, 56, lit | CENTRED)
