"""A page of scores, for the end of a round."""

from tefuda.ui import words
from tefuda.ui.canvas import DARK, RIGHT_ALIGNED
from tefuda.ui.screen import FIRST_PART

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from tefuda.ui.table import Table


class ScoreSheet:
    """A page for `show_page` that lists each seat's `figure`, best first, and waits for A.

    `heading` is a phrase, and `number` fills its blank. `gains` may have each seat's points for the
    round, and `labels` a phrase for each seat, up to 36 pixels wide.
    """

    def __init__(
        self,
        table: "Table",
        heading: int = words.SCORES,
        number: int = 0,
        gains: "Sequence[int]" = (),
        labels: "Sequence[int]" = (),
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
