"""What is drawn over a game's table, or in its place."""

from micropython import const

from tefuda.pack import NO_CARD
from tefuda.ui import cards, words
from tefuda.ui.canvas import CENTRED, DARK
from tefuda.ui.screen import FIRST_PART, SPRITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.ui.table_types import AnyTable, Page

# Parts. A game's own lie between the cover and the label.
COVER = const(FIRST_PART)  # shown alone, while the console is passed to the person on turn
_LABEL = const(SPRITE >> 1)


class Overlays:
    """Shows a page, the card in flight, the cover over a hand, and one label."""

    def __init__(self, table: "AnyTable", hint_width: int) -> None:
        self._table, self._hint_width = table, hint_width
        self.page: Page | None = None  # it takes the place of everything but the label
        self._label = 0  # its phrase
        self._label_ms = 0  # for which it stays, or 0 if it has no end of its own

    def show_label(self, phrase: int, ms: int = 0) -> None:
        """Show a phrase over the table for `ms`, or by default until `hide_label`."""
        if phrase != self._label:
            self.hide_label()
        self._label, self._label_ms = phrase, ms
        self._table.parts |= _LABEL
        self._table.refresh(_LABEL)

    def hide_label(self) -> None:
        if self._table.parts & _LABEL:
            self._table.show_parts(self._table.parts ^ _LABEL)

    def tick(self, elapsed: int) -> None:
        """Hide a label whose time is up."""
        if self._label_ms > 0:
            self._label_ms -= elapsed
            if self._label_ms <= 0:
                self.hide_label()

    def paint(self, part: int) -> None:
        """Draw an overlay, or else pass the part on to the game."""
        table = self._table
        if part < _LABEL:  # it may draw over the label
            table.dirty_parts |= table.parts & _LABEL
        if part == _LABEL:
            self._paint_label()
        elif self.page:
            self.page.paint(part)
        elif part == SPRITE and table.motion.card != NO_CARD:
            self._paint_card_in_flight()
        elif part == COVER:
            self._paint_cover()
        else:
            table.paint_part(part)

    def _paint_card_in_flight(self) -> None:
        table, motion = self._table, self._table.motion
        x = motion.between(motion.from_x, motion.to_x)
        y = motion.between(motion.from_y, motion.to_y)
        table.canvas.begin_sprite(x - 1, y - 1)
        table.draw_card(motion.card, x, y)

    def _paint_cover(self) -> None:
        table = self._table
        table.canvas.heading(words.PASS_TO, table.name(table.seat))
        for card in range(5):
            cards.back(table.canvas, 38 + 9 * card, 21 + abs(card - 2) * 2)
        table.canvas.write(words.SHOW_HAND, 64, 54, CENTRED)

    def _paint_label(self) -> None:
        table, canvas = self._table, self._table.canvas
        if self._label == words.HINT:
            x, y, width = table.hint_x, table.hint_y, self._hint_width
        elif self._label in (words.UNDO_AGAIN, words.NO_MORE_UNDO):
            x, y, width = min(table.hint_x, 46), table.hint_y, 74
        elif self._label == words.HOLD_TO_HURRY:
            x, y, width = 1, 56, 86  # left of what tables say in the bottom right corner
            canvas.fill_rect(x - 1, y - 1, width + 2, 9, 0)  # to set it off from white cards
        else:
            x, y, width = 22, 39, 58  # between the message and the cards' ranks
        canvas.plate(x, y, width, 8)
        canvas.write(
            self._label, x + width // 2, y + 1, CENTRED | DARK, table.name(table.match.turn)
        )
