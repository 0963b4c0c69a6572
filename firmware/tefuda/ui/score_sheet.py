"""A page of scores, for the end of a round."""

from tefuda.ui import words
from tefuda.ui.canvas import DARK, RIGHT_ALIGNED
from tefuda.ui.screen import FIRST_PART

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from tefuda.ui.table_types import AnyTable


class ScoreSheet:
    """Lists the seats, best first, and waits for A. `Table.show_scores` has the arguments."""

    def __init__(
        self,
        table: "AnyTable",
        heading: int,
        number: int,
        gains: "Sequence[int]",
        labels: "Sequence[int]",
    ) -> None:
        self._table, self._heading, self._number = table, heading, number
        self._gains, self._labels = gains, labels

    def show(self) -> "Iterator[None]":
        self._table.show_parts(FIRST_PART)
        yield self._table.confirm()

    def paint(self, part: int) -> None:
        table, canvas, match = self._table, self._table.canvas, self._table.match
        canvas.heading(self._heading, self._number)
        table.write_prompt(words.NEXT, 120, 4, DARK | RIGHT_ALIGNED)
        y = 43 - 6 * match.seats
        for seat in sorted(range(match.seats), key=lambda seat: (-match.standing(seat), seat)):
            canvas.write(table.name(seat), 2, y)
            if self._labels:
                canvas.write(self._labels[seat], 30, y)
            if self._gains:
                gain = self._gains[seat]
                canvas.write(words.GAIN if gain > 0 else words.NUMBER, 90, y, RIGHT_ALIGNED, gain)
            if (figure := table.figure(seat)) is not None:
                canvas.write(table.figure_phrase(seat), 126, y, RIGHT_ALIGNED, figure)
            y += 12
