"""UNO's table as it is drawn.

Round 3   COM1  ▶ COM2  ▶ COM3       the other seats, in the order of play
to 500    120     80      0          their totals
stock     face, cards held, and last move
& table   what just happened, or what the keys do
the hand                     own seat
"""

from micropython import const

from tefuda import pack
from tefuda.games.uno import art, words
from tefuda.games.uno.rules import CARD, COLOURS, DRAW, NAMING, SKIP, WILD, Rules
from tefuda.match import PLAYING
from tefuda.pack import FRESH, LANDED, SEAT, SLOTS, STOCK
from tefuda.ui import art as common_art
from tefuda.ui import cards
from tefuda.ui import words as common
from tefuda.ui.canvas import CENTRED, DARK
from tefuda.ui.hand import POINTER_Y, Hand
from tefuda.ui.table import OWN_PARTS, Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.ui.screen import Console
    from tefuda.ui.table import Session

SEATS = const(OWN_PARTS)  # four parts, clockwise from the bottom
ALL_SEATS = const(SEATS | SEATS << 1 | SEATS << 2 | SEATS << 3)
PILES = const(OWN_PARTS << 4)
MESSAGE = const(OWN_PARTS << 5)
HAND = const(OWN_PARTS << 6)
POINTER = const(OWN_PARTS << 7)
_PROGRESS = const(OWN_PARTS << 8)

PILE_Y = const(17)
STOCK_X = const(1)
TABLE_X = const(19)
SEATS_X = const(38)
SEAT_WIDTH = const(30)
_MESSAGE_X = const(37)
_MESSAGE_Y = const(32)
_COLOUR_PITCH = const(11)

# Where the cursor is
IN_HAND = const(0)
ON_STOCK = const(1)
ON_COLOUR = const(2)

# A seat's last move is a card and its colour << NAMING, DRAW and its count << NAMING, or:
NO_MOVE = const(-1)
SKIPPED = const(-2)


class View(Table):
    match: Rules

    RULES = Rules
    MARKS = art.MARKS
    PARTS = ALL_SEATS | PILES | MESSAGE | HAND | POINTER | _PROGRESS

    def __init__(self, console: "Console", session: "Session") -> None:
        super().__init__(console, session)
        kinds = self.match.kinds
        order = sorted(range(SLOTS), key=lambda card: card + SLOTS * max(kinds[card] - SKIP, 0))
        self.hand = Hand(self, bytes(order), 102)
        self.hand.arrange()
        self.focus = IN_HAND
        self.colour = 0  # under the cursor, when naming one
        self.top = self.match.table  # the table card as shown, which lags a flight
        self.active = -1  # the seat shown as on turn
        self.last_moves = [NO_MOVE] * 4
        self.refused = False  # the message says why a card cannot be played
        self._message = [common.NOTHING] * 4  # a phrase, and its blanks

    def say(self, phrase: int, a: int = 0, b: int = 0, c: int = 0) -> None:
        message = self._message
        message[0], message[1] = phrase, a
        message[2], message[3] = b, c
        self.refused = False
        self.refresh(MESSAGE)

    def position(self, seat: int) -> int:
        return (seat - self.seat) % 4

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
        if part == POINTER:
            self._paint_pointer()
        elif part == HAND:
            self.hand.paint()
        elif part == MESSAGE:
            self._paint_message()
        elif part == PILES:
            self._paint_piles()
        elif part == _PROGRESS:
            self.canvas.write(words.ROUND, 0, 1, 0, min(self.match.round, 99))
            self.canvas.write(words.TARGET, 0, 9, 0, self.match.target)
        elif part == SEATS:
            self._paint_own_seat()
        for position in range(1, 4 if part & ALL_SEATS else 0):
            if part == SEATS << position:
                self._paint_seat((self.seat + position) % 4, SEATS_X + SEAT_WIDTH * (position - 1))

    def _paint_pointer(self) -> None:
        self.hand.paint_pointer(self.focus == IN_HAND and not self.hidden)
        if self.focus != IN_HAND:
            x = 4 if self.focus == ON_STOCK else _MESSAGE_X + _COLOUR_PITCH * self.colour
            self.canvas.blit(common_art.POINTER_UP, x, POINTER_Y)

    def _total(self, seat: int) -> int:
        """As it was before the round, until the score sheet has added to it."""
        match = self.match
        return match.totals[seat] - (0 if match.phase == PLAYING else match.penalties(seat))

    def _paint_own_seat(self) -> None:
        canvas, seat = self.canvas, self.seat
        lit = DARK * (seat == self.active)
        canvas.fill_rect(103, 40, 25, 24, lit)
        canvas.write(self.name(seat), 115, 41, lit | CENTRED)
        canvas.write(common.CARDS, 115, 49, lit | CENTRED, self._held(seat))
        canvas.write(common.NUMBER, 115, 56, lit | CENTRED, self._total(seat))

    def _held(self, seat: int) -> int:
        return pack.count(self.match.slots, SEAT + seat, LANDED)

    def _paint_seat(self, seat: int, x: int) -> None:
        canvas, lit = self.canvas, DARK * (seat == self.active)
        canvas.clear(x, 0, SEAT_WIDTH, 4)
        canvas.fill_rect(x + 1, 0, 23, 8, lit)
        canvas.write(self.name(seat), x + 2, 1, lit)
        if self.position(seat) < 3:
            canvas.write(words.DIRECTIONS + (self.match.direction < 0), x + 25, 1)
        canvas.write(common.NUMBER, x + 2, 9, 0, self._total(seat))
        self.faces.draw(seat, x, 16)
        canvas.write(common.CARDS, x + 12, 17, 0, self._held(seat))
        self._paint_last_move(self.last_moves[seat], x + 12, 24)

    def _paint_last_move(self, move: int, x: int, y: int) -> None:
        canvas = self.canvas
        if move == SKIPPED:
            canvas.stamp(self.MARKS, SKIP, x, y)
        elif move != NO_MOVE and move & CARD == DRAW:
            canvas.write(words.MORE, x, y, 0, move >> NAMING)
        elif move != NO_MOVE:
            canvas.stamp(self.MARKS, art.COLOUR_MARKS + (move >> NAMING), x, y)
            canvas.stamp(self.MARKS, self.match.kinds[move & CARD], x + 8, y)

    def _paint_piles(self) -> None:
        canvas, match = self.canvas, self.match
        canvas.clear(0, 2, _MESSAGE_X - 1, 3)
        if pack.count(match.slots, STOCK):
            cards.back(canvas, STOCK_X, PILE_Y)
        else:
            cards.blank(canvas, STOCK_X, PILE_Y, 0)
        if not match.slots[self.top] & FRESH:
            self.draw_card(self.top, TABLE_X, PILE_Y)
        if match.pending:
            canvas.fill_rect(0, 22, 18, 12, 0)
            canvas.plate(0, 23, 18, 10)
            canvas.write(words.MORE, 9, 25, CENTRED | DARK, match.pending)

    def _paint_message(self) -> None:
        canvas, message = self.canvas, self._message
        canvas.clear(_MESSAGE_X, _MESSAGE_Y >> 3, 128 - _MESSAGE_X, 1)
        if self.focus != ON_COLOUR:
            canvas.write(message[0], _MESSAGE_X, _MESSAGE_Y, 0, message[1], message[2], message[3])
            return
        for colour in range(COLOURS):
            x = _MESSAGE_X + 1 + _COLOUR_PITCH * colour
            canvas.stamp(self.MARKS, art.COLOUR_MARKS + colour, x, _MESSAGE_Y)
        canvas.write(words.NAME_COLOUR, 84, _MESSAGE_Y)
