"""The hand of a `SetTable`."""

from micropython import const

from tefuda.pack import SLOTS
from tefuda.ui import art
from tefuda.ui.cards import CARD_WIDTH, LIT, SLIM
from tefuda.ui.hand import HAND_Y, POINTER_Y, Hand

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.ui.table import Table

_RAISED_Y = const(HAND_Y - 4)
_UNDER_RAISED_Y = const(60)  # of the pointer at a raised card, which has no room above it
_POINTER_WIDTH = const(7)


class SetHand(Hand):
    """A `Hand` that raises the selected cards, and can point at several cards at once."""

    def __init__(self, table: "Table", order: bytes, width: int) -> None:
        super().__init__(table, order, width)
        self._pointers = 0  # how many are drawn
        self._pointer_xs, self._pointer_ys = bytearray(SLOTS), bytearray(SLOTS)

    def paint(self) -> None:
        self.table.canvas.fill_rect(0, POINTER_Y, self.width + 1, 4, 0)
        self._pointers = 0
        super().paint()

    def _paint_card(self, card: int, x: int) -> None:
        table, canvas = self.table, self.table.canvas
        if table.hidden or not self._is_raised(card):
            super()._paint_card(card, x)
            return
        table.draw_card(card, x, _RAISED_Y, self._style | LIT)
        canvas.fill_rect(x, _UNDER_RAISED_Y - 1, CARD_WIDTH, 5, 0)
        if self._style != SLIM and x < self.x(self.count):  # leave room for the next card's pointer
            canvas.fill_rect(x + self._pitch - 1, _RAISED_Y, CARD_WIDTH + 1 - self._pitch, 4, 0)

    def _is_raised(self, card: int) -> bool:
        return self.table.match.slots[card] & self.table.match.MARK > 0

    def erase_pointers(self) -> None:
        """Erase whatever `add_pointer` has drawn."""
        for number in range(self._pointers):
            x, y = self._pointer_xs[number], self._pointer_ys[number]
            self.table.canvas.fill_rect(x, y, _POINTER_WIDTH, 4, 0)
        self._pointers = 0

    def add_pointer(self, index: int, card: int) -> None:
        """Draw a pointer at a card, which is at this index in the hand."""
        x = self.x(index) + (0 if self._style == SLIM else 2)
        y = _UNDER_RAISED_Y if self._is_raised(card) and not self.table.hidden else POINTER_Y
        self.table.canvas.blit(art.SLIM_POINTERS[y != POINTER_Y], x, y)
        self._pointer_xs[self._pointers], self._pointer_ys[self._pointers] = x, y
        self._pointers += 1
