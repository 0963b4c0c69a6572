"""Getting a move: from a computer, from the cable, or from a person, who may want a hint.

When people share the console, a hand is face up only from its owner lifting the cover to
their move.
"""

from micropython import const

from tefuda.match import NO_MOVE, THINKING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.ui.table import Table

# What a table's script is waiting for
RUNNING = const(0)  # only time, or a computer
ASKING = const(1)
CONFIRMING = const(2)
COVERED = const(3)
LISTENING = const(4)  # for the other console's move, or for it to take this one's last


class Turns:
    def __init__(self, table: "Table") -> None:
        self._table = table
        self.secret = table.SECRET and table.seats.people_here > 1
        self.state = RUNNING
        self.thoughts: Iterator[int] | None = None

    def begin(self, pause_ms: int) -> None:
        table = self._table
        if table.seats.is_computer(table.match.turn):
            self.thoughts = table.referee.consult()
            table.wait(pause_ms)
            return
        if table.session.partner:
            self.state = LISTENING
            if not self._listen():
                table.show_tag(True)
            return
        table.seat = table.match.turn
        if self.secret:
            self._cover()
        else:
            self._ask()

    def _listen(self) -> bool:
        table = self._table
        partner, own_turn = table.session.partner, table.seats.is_here(table.match.turn)
        if partner and own_turn and partner.has_all():
            self._ask()
        elif partner and not own_turn:
            table.move = partner.move(table.referee.match)
            if table.move != NO_MOVE:
                self.state = RUNNING
        if self.state != LISTENING:
            table.show_tag(False)
        return self.state != LISTENING

    def _cover(self) -> None:
        self.state = COVERED
        self._table.cover()

    def _ask(self) -> None:
        self.state = ASKING
        self._table.prompt()

    def lift_cover(self) -> None:
        self._table.uncover()
        self._ask()

    def conceal(self) -> None:
        """The console may be in other hands when the table is next seen."""
        if self.secret and self.state == ASKING:
            self._cover()

    def end(self) -> None:
        self.state, self.thoughts = RUNNING, None
        if self.secret:
            self._table.hidden = True
            self._table.repaint()

    def can_hint(self) -> bool:
        return self.state in (ASKING, COVERED)

    def hint(self) -> None:
        self.thoughts = self._table.session.adviser().look()

    def think(self) -> bool:
        """Take a thought one step further. False if there is none, or it must wait."""
        if self.state == LISTENING:
            return self._listen()
        if not self.thoughts or self.state == COVERED:
            return False
        move = next(self.thoughts)
        if move != THINKING:
            self.thoughts = None
            if self.state == ASKING:
                self._table.show_hint(move)
            else:
                self._table.move = move
        return True
