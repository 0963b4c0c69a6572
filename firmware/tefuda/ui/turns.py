"""Getting a move: from a computer's thoughts, or from a person, who may want a hint."""

from micropython import const

from tefuda.match import THINKING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.ui.table import Table

# What a table's script is waiting for
RUNNING = const(0)  # only time, or a computer
ASKING = const(1)
CONFIRMING = const(2)
COVERED = const(3)


class Turns:
    def __init__(self, table: "Table") -> None:
        self._table = table
        self.state = RUNNING
        self.thoughts: Iterator[int] | None = None

    def begin(self, pause_ms: int) -> None:
        table = self._table
        turn = table.match.turn
        if not table.seats.is_here(turn):
            self.thoughts = table.referee.consult()
            table.wait(pause_ms)
        elif table.SECRET and (table.hidden or turn != table.seat):
            table.seat, self.state = turn, COVERED
            table.cover()
        else:
            table.seat, self.state = turn, ASKING
            table.prompt()

    def end(self) -> None:
        self.state, self.thoughts = RUNNING, None

    def hint(self) -> None:
        self.thoughts = self._table.session.adviser().look()

    def think(self, thoughts: "Iterator[int]") -> None:
        move = next(thoughts)
        if move != THINKING:
            self.thoughts = None
            if self.state == ASKING:
                self._table.point_at(move)
            else:
                self._table.move = move
