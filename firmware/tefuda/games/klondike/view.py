"""The drawing of Klondike's table. `screen.py` adds the script and the keys.

what the keys do and the count of moves, or the move that is offered
stock  waste          four foundations
seven columns, with the pointer under one
"""

from micropython import const

from tefuda.games.klondike import art, words
from tefuda.games.klondike.piles import PILES, STOCK, WASTE
from tefuda.games.klondike.rules import COLUMNS, FOUNDATION, KING, Rules, is_red, slot_in
from tefuda.match import PLAYING
from tefuda.pack import NO_CARD, PLAYED, RANKS, SLOTS, STANDARD
from tefuda.ui import columns
from tefuda.ui import words as common
from tefuda.ui.art import STANDARD_MARKS
from tefuda.ui.canvas import DARK, RIGHT_ALIGNED
from tefuda.ui.cards import CARD_HEIGHT, LIT
from tefuda.ui.table import OWN_PARTS, Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.ui.screen import UserInterface
    from tefuda.ui.table import Session

# Parts. Each pile is one: OWN_PARTS << pile.
_ALL_PILES = const((OWN_PARTS << PILES) - OWN_PARTS)
POINTERS = const(OWN_PARTS << PILES)
_MESSAGE = const(POINTERS << 1)
BOUNCING_CARD = const(POINTERS << 2)

NO_PILE = const(-1)

_WIDTH = const(15)  # of a card in a column
_TOP_WIDTH = const(14)  # of one above the columns
_ROW = const(7)
_PITCH = const(18)  # from one column to the next
_PILES_Y = const(8)
_COLUMNS_Y = const(16)
_COLUMN_HEIGHT = const(44)  # the pointer goes below it
_STOCK_X = const(4)
_WASTE_X = const(20)
_COVERED_X = const(35)  # of the waste's second card, in draw-three
_COVERED_WIDTH = const(10)
_FOUNDATIONS_X = const(60)
_POINTER_ROOM = const(4)  # to the left of a pile above the columns
_PROMPT_WIDTH = const(30)
_TEXT_END = const(119)  # the battery icon comes after it
_SUITS = const(4)
_BOUNCE_FRAMES = const(36)  # for each card that leaves the screen after a win


class View(Table):
    """Paints the piles, the pointers and the message.

    The cards are painted from `shown`, a copy of the slots that lags the match while a card flies.
    """

    match: Rules

    RULES = Rules
    MARKS = STANDARD_MARKS
    MESSAGE_PART = _MESSAGE
    PARTS = _ALL_PILES | POINTERS | _MESSAGE
    hint_x, hint_y = 60, 0

    def __init__(self, ui: "UserInterface", session: "Session") -> None:
        super().__init__(ui, session)
        self.shown = bytearray(SLOTS)
        self.cursor = STOCK
        self.source = NO_PILE  # where the offered move starts, while the cursor is on its target
        self.is_hint = False  # whether the offered move is a hint, which any key but A dismisses
        self.stock = 0  # cards that have yet to fly from the stock, while the game finishes
        self.frame = 0  # of the bouncing cards
        self._suit = 0  # the foundation that a pointer goes beside
        self._run = bytearray(RANKS)  # the buffer that `_list_run` fills
        self._pointer_x = bytearray(PILES)  # where each pile's pointer goes, as last painted
        self._pointer_y = bytearray(PILES)
        self._pointed = bytearray(2)  # the piles that were last given a pointer
        self.shown[:] = self.match.slots

    def show_pile(self, pile: int) -> None:
        """Have a pile painted again."""
        self.refresh(OWN_PARTS << pile | POINTERS)

    def point_at_suit(self, suit: int) -> None:
        """Choose the foundation that a pointer goes beside, when it is at the foundations."""
        if suit != self._suit:
            self._suit = suit
            self.show_pile(FOUNDATION)

    def card_x(self, pile: int, card: int) -> int:
        """Return the x of a card that is on top of a pile."""
        if pile == FOUNDATION:
            return _FOUNDATIONS_X + _PITCH * (card // RANKS)
        if pile == WASTE:
            return _WASTE_X
        return _STOCK_X if pile == STOCK else 2 + _PITCH * pile

    def card_y(self, pile: int) -> int:
        """Return the y of the card that was on top of a pile when it was last painted."""
        return _PILES_Y if pile >= COLUMNS else max(self._pointer_y[pile] - _ROW - 2, _COLUMNS_Y)

    def draw_face(self, card: int, x: int, y: int, style: int) -> None:
        """Draw the card that is in flight."""
        self.canvas.fill_rect(x - 1, y - 1, _WIDTH + 2, _ROW + 4, 0)
        self.canvas.rect(x, y, _WIDTH, _ROW + 2, 1)
        columns.small_card(self.canvas, card, x, y + 1)

    def paint_part(self, part: int) -> None:
        if part == POINTERS:
            self._paint_pointers()
        elif part == _MESSAGE:
            self._paint_message()
        elif part == BOUNCING_CARD:
            self._paint_bouncing_card()
        elif part == OWN_PARTS << FOUNDATION:
            self._paint_foundations()
        elif part == OWN_PARTS << STOCK:
            self._paint_stock()
        elif part == OWN_PARTS << WASTE:
            self._paint_waste()
        else:
            for column in range(COLUMNS):
                if part == OWN_PARTS << column:
                    self._paint_column(column)

    def _paint_message(self) -> None:
        canvas = self.canvas
        canvas.clear(0, 0, 128, 1)
        moves = self.match.moves
        if self.is_asking() and not self.accepts_a:  # the label about undo is on the right
            canvas.write(words.MOVES_SO_FAR if moves < 1000 else common.NUMBER, 0, 0, 0, moves)
        elif self.last_said[0] != words.PLAY:
            self.write_message(0, 0)
            if self.source != NO_PILE and not self.is_hint:
                self.write_prompt(words.CHOOSING_KEYS, _TEXT_END, 0, RIGHT_ALIGNED)
        else:
            if not self.shows_keys:
                canvas.write(words.MOVES_SO_FAR, _TEXT_END, 0, RIGHT_ALIGNED, moves)
            else:
                canvas.write(words.OTHER_KEYS, _PROMPT_WIDTH + 2, 0)
                if moves < 1000:  # there is room for three digits
                    canvas.write(common.NUMBER, _TEXT_END, 0, RIGHT_ALIGNED, moves)
            self._paint_prompt()

    def _paint_prompt(self) -> None:
        """Say what A does, unless the top line has a message."""
        if self.last_said[0] == words.PLAY and self.accepts_a:
            self.canvas.clear(0, 0, _PROMPT_WIDTH, 1)
            self.canvas.write(words.A_TO_DRAW if self.cursor == STOCK else words.PLAY, 0, 0)

    def _place_pointer(self, pile: int, x: int, y: int) -> None:
        self._pointer_x[pile], self._pointer_y[pile] = x, y

    def _paint_pointers(self) -> None:
        canvas, pointed = self.canvas, self._pointed
        for pile in pointed:
            width, height = (5, 3) if pile < COLUMNS else (3, 5)
            canvas.fill_rect(self._pointer_x[pile], self._pointer_y[pile], width, height, 0)
        if (pointed[0] == STOCK) != (self.cursor == STOCK):
            self._paint_prompt()
        pointed[0] = pointed[1] = self.cursor
        if self.source != NO_PILE and self.source != self.cursor:
            pointed[1] = self.source
            self._paint_pointer(self.source, 1)
        if self.shown_turn >= 0 and self.match.phase == PLAYING:
            self._paint_pointer(self.cursor, 0)

    def _paint_pointer(self, pile: int, kind: int) -> None:
        pictures = art.UNDER_COLUMN if pile < COLUMNS else art.BESIDE_PILE
        self.canvas.blit(pictures[kind], self._pointer_x[pile], self._pointer_y[pile])

    def _clear_pile(self, pile: int, x: int, end: int) -> None:
        """Clear a pile above the columns, from its pointer up to `end`, and place that pointer."""
        self.canvas.clear(x - _POINTER_ROOM, 1, end - x + _POINTER_ROOM, 1)
        self._place_pointer(pile, x - _POINTER_ROOM, _PILES_Y + 1)

    def _paint_stock(self) -> None:
        canvas, count = self.canvas, self.match.stock + self.stock
        self._clear_pile(STOCK, _STOCK_X, _WASTE_X - _POINTER_ROOM)
        canvas.plate(_STOCK_X, _PILES_Y, 11, _ROW)
        if count >= 10:
            canvas.stamp(art.DIGITS, count // 10, _STOCK_X + 1, _PILES_Y + 1, DARK)
        canvas.stamp(art.DIGITS, count % 10, _STOCK_X + 6, _PILES_Y + 1, DARK)

    def _paint_waste(self) -> None:
        """Draw the top card, and to its right the marks of any cards that show under it."""
        self._clear_pile(WASTE, _WASTE_X, _FOUNDATIONS_X - _POINTER_ROOM)
        for depth in range(3):
            card, x = self.match.waste_top[depth], _COVERED_X + (_COVERED_WIDTH + 1) * (depth - 1)
            if card != NO_CARD and depth:
                columns.small_card(self.canvas, card, x, _PILES_Y, _COVERED_WIDTH)
            elif card != NO_CARD:
                columns.small_card(self.canvas, card, _WASTE_X, _PILES_Y, _TOP_WIDTH)

    def _paint_foundations(self) -> None:
        canvas = self.canvas
        self._clear_pile(FOUNDATION, _FOUNDATIONS_X, 128)
        self._pointer_x[FOUNDATION] += _PITCH * self._suit + 1  # clear of the foundation before
        for suit in range(_SUITS):
            ace, top = suit * RANKS, suit * RANKS + KING
            while top >= ace and self.shown[top] != PLAYED:
                top -= 1
            x = self.card_x(FOUNDATION, ace)
            if top >= ace:
                columns.small_card(canvas, top, x, _PILES_Y, _TOP_WIDTH)
            else:
                columns.empty_place(canvas, x, _PILES_Y, suit)

    def _list_run(self, column: int) -> int:
        """Put a column's face-up cards in `_run`, from the highest, and return how many."""
        shown, slot, count = self.shown, slot_in(column), 0
        for rank in range(KING, -1, -1):
            for card in range(rank, STANDARD, RANKS):
                if shown[card] == slot:
                    self._run[count] = card
                    count += 1
        return count

    def _paint_column(self, column: int) -> None:
        canvas, x = self.canvas, self.card_x(column, 0)
        canvas.clear(x - 1, _COLUMNS_Y // 8, _PITCH, 6)
        count, down = self._list_run(column), self.match.face_down[column]
        end = columns.column(canvas, self._run, count, down, x, _COLUMNS_Y, _COLUMN_HEIGHT)
        self._place_pointer(column, x + 5, end + 1)

    def _paint_bouncing_card(self) -> None:
        """Draw the next frame of a win: each card bounces off the screen, and leaves a trail."""
        number, step = self.frame // _BOUNCE_FRAMES, self.frame % _BOUNCE_FRAMES
        self.frame += 1
        card = number % _SUITS * RANKS + KING - number // _SUITS % RANKS
        start = self.card_x(FOUNDATION, card)
        x = start - (start + _PITCH) * step // _BOUNCE_FRAMES
        half = 6 + number % 3 * 2  # frames from the top of a bounce to the ground
        bounces, since_top = (step + half) // (2 * half), (step + half) % (2 * half) - half
        height = (64 - CARD_HEIGHT - _PILES_Y) * 2 // (2 + bounces)
        y = 64 - CARD_HEIGHT - height + height * since_top * since_top // (half * half)
        super().draw_face(card, x, y, LIT * is_red(card))
