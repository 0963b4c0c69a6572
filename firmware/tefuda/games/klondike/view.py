"""The drawing of Klondike's table. `screen.py` adds the script and the keys.

    what the keys do, or the move that is offered
    stock  waste          four foundations
    seven columns, with the pointer under one

A red card is white, and a black one is dark. A run that is too long for its column has as many of
its first cards as need be two to a row, from left to right.
"""

from micropython import const

from tefuda.games.klondike import art, words
from tefuda.games.klondike.piles import PILES, STOCK, WASTE
from tefuda.games.klondike.rules import COLUMNS, FOUNDATION, KING, Rules, is_red, slot_in
from tefuda.match import PLAYING
from tefuda.pack import NO_CARD, PLAYED, RANKS, SLOTS, STANDARD
from tefuda.ui import words as common
from tefuda.ui.art import STANDARD_MARKS
from tefuda.ui.canvas import RIGHT_ALIGNED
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

_WIDTH = const(15)  # of a card that has a row to itself
_ROW = const(7)
_NARROW_WIDTH = const(8)
_NARROW_ROW = const(6)
_PITCH = const(18)  # from one column to the next
_PILES_Y = const(8)
_COLUMNS_Y = const(16)
_COLUMN_ROOM = const(42)  # the height for cards: 48, less a line above and below, and the pointer
_DOTS_HEIGHT = const(3)
_STOCK_X = const(4)
_WASTE_X = const(25)
_WASTE_PITCH = const(10)
_FOUNDATIONS_X = const(65)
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
        self._run = bytearray(RANKS)  # the buffer that `_list_run` fills
        self._pointer_x = bytearray(PILES)  # where each pile's pointer goes, as last painted
        self._pointer_y = bytearray(PILES)
        self._pointed = bytearray(2)  # the piles that were last given a pointer
        self.shown[:] = self.match.slots

    def show_pile(self, pile: int) -> None:
        """Have a pile painted again."""
        self.refresh(OWN_PARTS << pile | POINTERS)

    def card_x(self, pile: int, card: int) -> int:
        """Return the x of a card that is on top of a pile."""
        if pile == FOUNDATION:
            return _FOUNDATIONS_X + (_WIDTH + 1) * (card // RANKS)
        if pile == WASTE:
            covered = max(min(self.match.draw_size(), self.match.waste) - 1, 0)
            return _WASTE_X + _WASTE_PITCH * covered
        return _STOCK_X if pile == STOCK else 2 + _PITCH * pile

    def card_y(self, pile: int) -> int:
        """Return the y of the card that was on top of a pile when it was last painted."""
        return _PILES_Y if pile >= COLUMNS else max(self._pointer_y[pile] - _ROW - 2, _COLUMNS_Y)

    def draw_face(self, card: int, x: int, y: int, style: int) -> None:
        """Draw the card that is in flight."""
        self.canvas.fill_rect(x - 1, y - 1, _WIDTH + 2, _ROW + 4, 0)
        self.canvas.rect(x, y, _WIDTH, _ROW + 2, 1)
        self._paint_card(card, x, y + 1)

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
            self.canvas.clear(0, 1, _WASTE_X - 4, 1)
            count = self.match.stock + self.stock
            self.canvas.write(common.CARDS, _STOCK_X, _PILES_Y + 1, 0, count)
            self._place_pointer(STOCK, 0, _PILES_Y + 1)
        elif part == OWN_PARTS << WASTE:
            self._paint_waste()
        else:
            for column in range(COLUMNS):
                if part == OWN_PARTS << column:
                    self._paint_column(column)

    def _paint_message(self) -> None:
        canvas, said = self.canvas, self.last_said[0]
        canvas.clear(0, 0, 128, 1)
        if said == words.PLAY:
            self.write_prompt(said, 0, 0)
            if self.shows_keys:
                canvas.write(words.OTHER_KEYS, 118, 0, RIGHT_ALIGNED)
            return
        self.write_message(0, 0)
        if self.source != NO_PILE and not self.is_hint:
            self.write_prompt(words.CHOOSING_KEYS, 120, 0, RIGHT_ALIGNED)

    def _place_pointer(self, pile: int, x: int, y: int) -> None:
        self._pointer_x[pile], self._pointer_y[pile] = x, y

    def _paint_pointers(self) -> None:
        canvas, pointed = self.canvas, self._pointed
        for pile in pointed:
            width, height = (5, 3) if pile < COLUMNS else (3, 5)
            canvas.fill_rect(self._pointer_x[pile], self._pointer_y[pile], width, height, 0)
        pointed[0] = pointed[1] = self.cursor
        if self.source != NO_PILE and self.source != self.cursor:
            pointed[1] = self.source
            self._paint_pointer(self.source, 1)
        if self.shown_turn >= 0 and self.match.phase == PLAYING:
            self._paint_pointer(self.cursor, 0)

    def _paint_pointer(self, pile: int, kind: int) -> None:
        pictures = art.UNDER_COLUMN if pile < COLUMNS else art.BESIDE_PILE
        self.canvas.blit(pictures[kind], self._pointer_x[pile], self._pointer_y[pile])

    def _paint_card(self, card: int, x: int, y: int) -> None:
        """Draw a card as one row: white if it is red, or else dark between two lines."""
        canvas, red = self.canvas, is_red(card)
        canvas.fill_rect(x, y, _WIDTH, _ROW, 1)
        if not red:
            canvas.fill_rect(x + 1, y, _WIDTH - 2, _ROW, 0)
        canvas.stamp(art.MARKS, card % RANKS, x + 2, y + 1, red)
        canvas.stamp(art.MARKS, RANKS + card // RANKS, x + 8, y + 1, red)

    def _paint_narrow_card(self, card: int, x: int, y: int) -> None:
        """Draw a card as half of a row."""
        canvas, red = self.canvas, is_red(card)
        if red:
            canvas.fill_rect(x - 1, y, _NARROW_WIDTH + 1, _NARROW_ROW + 1, 1)
        canvas.stamp(art.NARROW_MARKS, card % RANKS, x, y + 1, red)
        canvas.stamp(art.NARROW_MARKS, RANKS + card // RANKS, x + 4, y + 1, red)

    def _paint_foundations(self) -> None:
        canvas = self.canvas
        canvas.clear(_FOUNDATIONS_X - 4, 1, 128, 1)
        self._place_pointer(FOUNDATION, _FOUNDATIONS_X - 4, _PILES_Y + 1)
        for suit in range(_SUITS):
            ace, top = suit * RANKS, suit * RANKS + KING
            while top >= ace and self.shown[top] != PLAYED:
                top -= 1
            x = self.card_x(FOUNDATION, ace)
            if top >= ace:
                self._paint_card(top, x, _PILES_Y)
            else:
                canvas.stamp(art.MARKS, RANKS + suit, x + 5, _PILES_Y + 1)

    def _paint_waste(self) -> None:
        self.canvas.clear(_WASTE_X - 4, 1, _FOUNDATIONS_X - _WASTE_X, 1)
        self._place_pointer(WASTE, _WASTE_X - 4, _PILES_Y + 1)
        x = _WASTE_X
        for depth in range(2, -1, -1):
            card = self.match.waste_top[depth]
            if card != NO_CARD and depth:
                self._paint_narrow_card(card, x + 1, _PILES_Y)
                x += _WASTE_PITCH
            elif card != NO_CARD:
                self._paint_card(card, x, _PILES_Y)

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
        count = self._list_run(column)
        y = self._paint_face_down(x, self.match.face_down[column], count)
        excess = _ROW * count - (_COLUMN_ROOM + _COLUMNS_Y - y)
        saving = 2 * _ROW - _NARROW_ROW  # of each row that has two cards
        narrow = min(2 * max((excess + saving - 1) // saving, 0), count)
        for index in range(narrow):
            card, side = self._run[index], index % 2
            outward = 0 if is_red(card) else 2 * side - 1  # away from its white neighbour
            left = x + _NARROW_WIDTH * side + outward
            self._paint_narrow_card(card, left, y + _NARROW_ROW * (index // 2))
        y += _NARROW_ROW * (narrow // 2)
        if narrow < count:
            if not narrow:
                canvas.hline(x + 1, y, _WIDTH - 2, 1)
            for index in range(narrow, count):
                self._paint_card(self._run[index], x, y + 1)
                y += _ROW
            canvas.hline(x + 1, y + 1, _WIDTH - 2, 1)
        if narrow % 2:  # a run from king to ace leaves room only beside the ace
            self._place_pointer(column, x + _NARROW_WIDTH + 2, y + 3)
        else:
            self._place_pointer(column, x + 5, y + 3)

    def _paint_face_down(self, x: int, count: int, run: int) -> int:
        """Draw a column's face-down cards, and return the y below them.

        Each is a line if there is room for that above a run of so many cards, and otherwise a dot.
        """
        if 2 * count + _ROW * run <= _COLUMN_ROOM or not count:
            for depth in range(count):
                self.canvas.hline(x + 1, _COLUMNS_Y + 2 * depth, _WIDTH - 2, 1)
            return _COLUMNS_Y + 2 * count
        for depth in range(count):
            self.canvas.fill_rect(x - 1 + 3 * depth, _COLUMNS_Y, 2, 2, 1)
        return _COLUMNS_Y + _DOTS_HEIGHT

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
