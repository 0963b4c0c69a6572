"""What is drawn over a game's table, or in its place."""

from micropython import const

from tefuda.pack import NO_CARD
from tefuda.ui import cards, words
from tefuda.ui.canvas import CENTRED, DARK
from tefuda.ui.screen import FIRST_PART, SPRITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.ui.table_types import AnyTable, Page

# Parts. A game's own lie between the cover and the labels.
_COVER = const(FIRST_PART)
_WAITING_LABEL = const(SPRITE >> 2)
_HINT_LABEL = const(SPRITE >> 1)

_CHIME = const((1319, 40, 1760, 80))


class Overlays:
    """Shows a page, the card in flight, the cover over a hand, and the hint and waiting labels."""

    def __init__(self, table: "AnyTable", hint_width: int) -> None:
        self._table, self._hint_width = table, hint_width
        self.page: Page | None = None  # it takes the place of everything else

    def show_cover(self) -> None:
        """Hide the table while the console is passed to the person on turn."""
        self._table.show_parts(_COVER)

    def show_waiting_label(self) -> None:
        """Say that we are waiting for the linked console."""
        self._table.parts |= _WAITING_LABEL
        self._table.refresh(_WAITING_LABEL)

    def hide_waiting_label(self) -> None:
        self._table.show_parts(self._table.parts & ~_WAITING_LABEL)

    def show_hint(self, move: int) -> None:
        """Point at a hinted move. The label confirms it, in case the cursor was there already."""
        table = self._table
        table.point_at(move)
        table.sound(_CHIME)
        table.show_parts(table.parts | _HINT_LABEL)

    def hide_hint(self) -> None:
        if self._table.parts & _HINT_LABEL:
            self._table.show_parts(self._table.parts ^ _HINT_LABEL)

    def refresh_labels(self) -> None:
        """Have any label painted again, because what lies under it will be."""
        self._table.refresh(_WAITING_LABEL | _HINT_LABEL)

    def paint(self, part: int) -> None:
        """Draw an overlay, or else pass the part on to the game."""
        table = self._table
        if self.page:
            self.page.paint(part)
        elif part == SPRITE and table.motion.card != NO_CARD:
            self._paint_card_in_flight()
        elif part == _COVER:
            self._paint_cover()
        elif part == _WAITING_LABEL:
            self._paint_waiting_label()
        elif part == _HINT_LABEL:
            self._paint_hint_label()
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
        table.write_prompt(words.SHOW_HAND, 64, 54, CENTRED)

    def _paint_waiting_label(self) -> None:
        table, turn = self._table, self._table.match.turn
        table.canvas.plate(22, 39, 58, 8)  # between the message and the cards' ranks
        phrase = words.ONE_MOMENT if turn == table.seat else words.THEIR_TURN
        table.canvas.write(phrase, 51, 40, CENTRED | DARK, table.name(turn))

    def _paint_hint_label(self) -> None:
        table, width = self._table, self._hint_width
        table.canvas.plate(table.hint_x, table.hint_y, width, 8)
        table.canvas.write(words.HINT, table.hint_x + width // 2, table.hint_y + 1, CENTRED | DARK)
