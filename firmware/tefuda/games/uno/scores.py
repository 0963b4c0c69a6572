"""The page after a round of UNO."""

from micropython import const

from tefuda.games.uno import words
from tefuda.ui import words as common
from tefuda.ui.canvas import CENTRED, DARK, RIGHT_ALIGNED
from tefuda.ui.screen import FIRST_PART

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.games.uno.rules import Rules
    from tefuda.ui.table import Table

_WORDS = const(FIRST_PART)
_TOTAL = const(FIRST_PART << 1)  # four parts
_TOTALS = const(_TOTAL | _TOTAL << 1 | _TOTAL << 2 | _TOTAL << 3)
_BAR = const(35)


class Scores:
    """Counts each total up, along a bar that ends at the target. See `Table.show_page`."""

    def __init__(self, table: "Table", match: "Rules") -> None:
        self._table, self._match = table, match
        self._added = [match.penalties(seat) for seat in range(4)]

    def show(self) -> "Iterator[None]":
        self._table.show_parts(_WORDS | _TOTALS)
        yield self._table.animate(_TOTALS, 900)
        yield self._table.confirm()

    def paint(self, part: int) -> None:
        table, canvas, match = self._table, self._table.canvas, self._match
        if part == _WORDS:
            heading = words.BLOCKED if match.is_blocked() else words.ROUND_WON
            canvas.heading(heading, match.round, table.name(match.turn))
            table.write_prompt(common.NEXT, 120, 4, DARK | RIGHT_ALIGNED)
            canvas.write(words.ENDS_AT, 64, 57, CENTRED, match.target)
        for seat in range(4):
            if part == _WORDS:
                self._paint_seat(seat, 18 + 9 * seat)
            elif part == _TOTAL << seat:
                self._paint_total(seat, 18 + 9 * seat)

    def _paint_seat(self, seat: int, y: int) -> None:
        canvas = self._table.canvas
        canvas.write(self._table.name(seat), 1, y)
        canvas.plate(28, y, _BAR + 2, 7, 0)
        phrase = words.PENALTY if self._match.cards_of(seat) else common.CROWNED
        canvas.write(phrase, 92, y, RIGHT_ALIGNED, self._added[seat])

    def _paint_total(self, seat: int, y: int) -> None:
        canvas, target, total = self._table.canvas, self._match.target, self._match.totals[seat]
        total = self._table.motion.between(total - self._added[seat], total)
        canvas.fill_rect(29, y + 1, _BAR * min(total, target) // target, 5, 1)
        canvas.fill_rect(95, y, 33, 7, 0)
        canvas.write(words.POINTS, 127, y, RIGHT_ALIGNED, total)
