"""The fan of cards along the bottom of a table, and the pointer above it."""

from micropython import const

from tefuda import pack
from tefuda.pack import LANDED, NO_CARD, SEAT
from tefuda.ui import art
from tefuda.ui.cards import CARD_HEIGHT, CARD_WIDTH, FACE_DOWN, FANNED, LIT, SLIM, SLIM_WIDTH
from tefuda.ui.table import Table

POINTER_Y = const(40)
HAND_Y = const(45)
SUNKEN_Y = const(47)  # of cards that cannot be played

_TIGHTEST = const(11)  # pixels from one card to the next, unless they are slim
_ARROW = const(5)  # the room for an arrow that shows there are more cards
_POINTER_WIDTH = const(9)


class Hand:
    """Lays out and draws the hand of `table.seat`, and keeps a cursor in it.

    It keeps no list of cards: it reads them from the slots, in `order`, each time. A hand that is
    too long for `width` gets slim cards, unless the game draws its own faces. If it is still too
    long, it scrolls. `count` is how many cards it has, and `cursor` is an index.
    """

    def __init__(self, table: Table, order: bytes, width: int) -> None:
        self.table = table
        self.order = order
        self.width = width
        self.count = self.cursor = 0
        self._first = self._shown = 0  # the index of the first visible card, and how many are
        self._left = self._pitch = self._pointer_x = 0
        self._style, self.inset = FANNED, 0  # `inset` is from a card's edge to a slim pointer
        is_own_face = type(table).draw_face is not Table.draw_face
        self._may_be_slim = table.MARKS == art.STANDARD_MARKS and not is_own_face

    def card(self, index: int) -> int:
        """Return the card at an index, or NO_CARD."""
        slots, owner = self.table.match.slots, SEAT + self.table.seat
        for card in self.order:
            if slots[card] & LANDED == owner:
                if not index:
                    return card
                index -= 1
        return NO_CARD

    def index(self, wanted: int) -> int:
        """Return the index of a card, or the index at which it will land."""
        slots, owner = self.table.match.slots, SEAT + self.table.seat
        index = 0
        for card in self.order:
            if card == wanted:
                break
            index += slots[card] & LANDED == owner
        return index

    def x(self, index: int) -> int:
        """Return the x of the card at an index, or of the nearest one that is visible."""
        return self._left + self._pitch * max(min(index - self._first, self._shown - 1), 0)

    def arrange(self) -> None:
        """Fit the cards into the width. Call this whenever they have changed."""
        self.count = count = pack.count(self.table.match.slots, SEAT + self.table.seat, LANDED)
        self._style, card_width, tightest = FANNED, CARD_WIDTH, _TIGHTEST
        if self._may_be_slim and (count - 1) * _TIGHTEST > self.width - CARD_WIDTH:
            self._style, card_width, tightest = SLIM, SLIM_WIDTH, SLIM_WIDTH
        self.inset = 0 if self._style == SLIM else 2
        span = self.width + (self._style == SLIM)  # slim cards clear no pixel beside them
        room = span - card_width
        if (count - 1) * tightest > room:
            room -= 2 * _ARROW
        self._shown = min(count, room // tightest + 1)
        self._pitch = min(room // max(self._shown - 1, 1), card_width + 2)
        self._left = (span - card_width - self._pitch * (self._shown - 1)) // 2
        self.point(min(self.cursor, max(count - 1, 0)))

    def point(self, index: int) -> bool:
        """Put the cursor on a card, wrapping round. Return True if the fan had to scroll."""
        self.cursor = index = index % max(self.count, 1)
        before = self._first
        self._first = min(max(before, index - self._shown + 1), index, self.count - self._shown)
        return self._first != before

    def point_at_playable(self) -> bool:
        """Put the cursor on the first card that can be played. Return False if there is none."""
        slots, owner = self.table.match.slots, SEAT + self.table.seat
        for card in self.order:
            if slots[card] & LANDED == owner and self.table.can_play(card):
                self.point(self.index(card))
                return True
        return False

    def paint(self) -> None:
        """Clear the hand's area and draw its cards."""
        table = self.table
        slots, owner = table.match.slots, SEAT + table.seat
        table.canvas.fill_rect(0, HAND_Y - 1, self.width + 1, 20, 0)
        place = -self._first
        for card in self.order:
            if slots[card] & LANDED == owner:
                if 0 <= place < self._shown:
                    self._paint_card(card, self._left + place * self._pitch)
                place += 1
        if self._first:
            table.canvas.blit(art.MORE_LEFT, 0, 51)
        if place > self._shown:
            table.canvas.blit(art.MORE_RIGHT, self.width - 4, 51)

    def _paint_card(self, card: int, x: int) -> None:
        table = self.table
        if table.hidden and self._style == SLIM:
            table.canvas.plate(x, HAND_Y, SLIM_WIDTH, CARD_HEIGHT, 0)
        elif not table.is_asking() or table.can_play(card):
            table.draw_card(FACE_DOWN if table.hidden else card, x, HAND_Y, self._style | LIT)
        else:
            table.draw_card(FACE_DOWN if table.hidden else card, x, SUNKEN_Y, self._style)

    def paint_pointer(self, visible: bool) -> None:
        """Erase the pointer, and if it is `visible`, draw it above the cursor's card."""
        canvas = self.table.canvas
        if self._pointer_x:
            canvas.fill_rect(self._pointer_x, POINTER_Y, _POINTER_WIDTH, 4, 0)
        else:  # the game may have drawn a pointer of its own here
            canvas.fill_rect(0, POINTER_Y, self.width, 4, 0)
        self._pointer_x = 0
        if visible and self.count:
            self._pointer_x = self.x(self.cursor) + self.inset - 1
            canvas.blit(art.POINTER_DOWN, self._pointer_x, POINTER_Y)
