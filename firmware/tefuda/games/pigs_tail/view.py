"""The drawing of the Pig's Tail table. `screen.py` adds the script and the keys.

the seats, or before the first move the rule and the goal
the curl, or the hand    the card turned, and the pile
                         the message, of three lines
"""

from micropython import const

from tefuda import pack
from tefuda.games.pigs_tail import art, words
from tefuda.games.pigs_tail.rules import IN_CURL, SUIT_ONLY, Rules
from tefuda.pack import NO_CARD, STANDARD, STOCK, TABLE
from tefuda.ui import words as common
from tefuda.ui.art import STANDARD_MARKS
from tefuda.ui.canvas import CENTRED, DARK
from tefuda.ui.cards import CARD_HEIGHT, CARD_WIDTH, FACE_DOWN
from tefuda.ui.hand import Hand
from tefuda.ui.screen import SPRITE
from tefuda.ui.table import OWN_PARTS, Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.ui.screen import UserInterface
    from tefuda.ui.table import Session

# Parts
SEATS = const(OWN_PARTS)  # << the seat
ALL_SEATS = const(SEATS | SEATS << 1 | SEATS << 2 | SEATS << 3)
CURL = const(OWN_PARTS << 4)  # or the hand, in its place
PILE = const(OWN_PARTS << 5)
_MESSAGE = const(OWN_PARTS << 6)

TURNED_X = const(91)
PILE_X = const(110)
PILE_Y = const(17)
_SIDE_X = const(85)
_SEAT_WIDTH = const(35)


class View(Table):
    """Holds what the table shows, which lags the match during an animation, and paints it.

    The message is three lines: `say` is given a phrase for each. The pointer is a sprite.
    """

    match: Rules

    RULES = Rules
    MARKS = STANDARD_MARKS
    PARTS = ALL_SEATS | CURL | PILE | _MESSAGE | SPRITE
    MESSAGE_PART = _MESSAGE
    SECRET = False

    def __init__(self, ui: "UserInterface", session: "Session") -> None:
        super().__init__(ui, session)
        self.hand = Hand(self, bytes(range(STANDARD)), _SIDE_X - 2)
        self.in_hand = False  # whether the cursor is in the hand, which then replaces the curl
        self.place = 0  # of the cursor in the curl
        self.aiming = False  # an opponent's choice is shown before it is turned
        self.shown_turn = self.match.turn
        self.top, self.pile = self.match.table, pack.count(self.match.slots, TABLE)
        self.turned, self.width = NO_CARD, CARD_WIDTH  # the card beside the pile, as it flips
        self.taken = 0  # how many cards the last move took
        self.shows_goal = pack.count(self.match.slots, STOCK) == STANDARD - 1

    def seat_part(self, seat: int) -> int:
        return SEATS << seat

    def seat_x(self, seat: int) -> int:
        """Return a seat's x. The first may be off the screen, since a person has no face here."""
        spare = 10 * (4 - self.match.seats)
        return (_SEAT_WIDTH + spare) * seat + spare - 10

    def can_play(self, card: int) -> bool:
        return not self.match.matches(card, self.match.table)

    def paint_part(self, part: int) -> None:
        if part == SPRITE:
            self._paint_cursor()
        elif part == CURL:
            self._paint_curl()
        elif part == PILE:
            self._paint_pile()
        elif part == _MESSAGE:
            self.canvas.clear(_SIDE_X, 5, 128 - _SIDE_X, 3)
            # On a person's turn, the first line says what A does, and the others the other keys.
            for line in range(1 if self.is_asking() and not self.shows_keys else 3):
                self.canvas.write(self.last_said[line], 106, 41 + 8 * line, CENTRED, self.taken)
        elif not self.shows_goal:
            for seat in range(self.match.seats):
                if part == SEATS << seat:
                    self._paint_seat(seat)
        elif part == SEATS:  # the first seat's part draws the whole width
            self.canvas.write(words.RULE + self.match.options[SUIT_ONLY], 0, 0)
            self.canvas.write(words.GOAL, 0, 8)

    def _paint_seat(self, seat: int) -> None:
        canvas, x = self.canvas, self.seat_x(seat)
        lit = DARK * (seat == self.shown_turn)
        canvas.clear(x, 0, _SEAT_WIDTH, 2)
        centre = x + 22
        if self.seats.is_computer(seat):
            self.faces.draw(seat, x, 0)
        canvas.fill_rect(centre - 9, 8, 19, 8, lit)
        canvas.write(self.name(seat), centre, 0, CENTRED)
        canvas.write(common.CARDS, centre, 9, lit | CENTRED, self.match.cards_of(seat))

    def _paint_cursor(self) -> None:
        if self.in_hand:
            self.hand.paint_pointer(True)
        elif self.is_asking() or self.aiming:
            x, y = art.CURL[2 * self.place], art.CURL[2 * self.place + 1]
            y = max(y, 20)  # clear of the seats
            self.canvas.begin_sprite(x - 4, y - 4)
            self.canvas.blit(art.CURSOR, x - 4, y - 4)

    def _paint_curl(self) -> None:
        canvas, slots = self.canvas, self.match.slots
        canvas.clear(0, 2, _SIDE_X, 6)
        if self.in_hand:
            canvas.write(words.FROM_HAND, 1, 19)
            canvas.write(words.FROM_HAND + 1, 1, 28)
            self.hand.paint()
            return
        for place in range(STANDARD):
            x, y = art.CURL[2 * place], art.CURL[2 * place + 1]
            if slots[place] & IN_CURL:
                canvas.fill_rect(x, y, 3, 5, 1)
            else:
                canvas.pixel(x + 1, y + 2, 1)  # keeps the tail's shape as it empties

    def _paint_pile(self) -> None:
        canvas = self.canvas
        canvas.clear(_SIDE_X, 2, 128 - _SIDE_X, 3)
        if self.pile > 1:
            canvas.plate(PILE_X + 2, PILE_Y + 1, CARD_WIDTH, CARD_HEIGHT - 2)
        if self.top != NO_CARD:
            self.draw_card(self.top, PILE_X, PILE_Y)
        if self.turned == NO_CARD:
            canvas.write(words.PILE, 97, 20, CENTRED)
            canvas.write(common.NUMBER, 97, 29, CENTRED, self.pile)
        elif self.width == CARD_WIDTH:
            self.draw_card(self.turned, TURNED_X, PILE_Y)
        else:
            x = TURNED_X + (CARD_WIDTH - self.width) // 2
            canvas.plate(x, PILE_Y, self.width, CARD_HEIGHT, self.turned != FACE_DOWN)
