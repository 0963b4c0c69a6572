"""The menu inside a game of one seat."""

from tefuda.hw.keys import LEFT, RIGHT, A
from tefuda.shell.menus import words
from tefuda.shell.menus.confirm import ConfirmMenu
from tefuda.shell.menus.pause import PauseMenu
from tefuda.ui import words as common

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.shell.solitaire.session import SolitaireSession
    from tefuda.ui.screen import UserInterface
    from tefuda.ui.table import Table


class SolitairePauseMenu(PauseMenu):
    """Also offers to undo, to restart the deal, and to deal again. A dead end has only those."""

    def __init__(self, ui: "UserInterface", session: "SolitaireSession", is_dead_end: bool) -> None:
        super().__init__(ui, session.navigator, session.table)
        self._session, self._is_dead_end = session, is_dead_end

    def enter(self) -> None:
        super().enter()
        if words.GIVE_UP not in self.rows:  # the match is over
            return
        rows = [words.UNDO] if self.table.can_undo() else []
        rows += [words.RESTART, words.NEW_DEAL] if self._session.can_restart() else [words.NEW_DEAL]
        if self._is_dead_end:
            self.title, self.rows = words.DEAD_END, [words.RESUME] + rows
        else:
            at = 1 + (words.HINT in self.rows)
            self.rows[at:at] = rows

    def choose(self, row: int) -> None:
        ui, session = self.ui, self._session
        if row == words.UNDO:
            self.back()
            _Undoing(self.table).press(A)
        elif row == words.RESTART:
            ui.show(ConfirmMenu(ui, words.ASK_RESTART, words.STILL_ONE_GAME, session.restart))
        elif row == words.NEW_DEAL:
            self.winners = session.result_if_given_up()
            if self.winners < 0:  # no move has been made, so nothing is lost
                session.play_again()
            else:
                ui.show(ConfirmMenu(ui, words.ASK_NEW_DEAL, self.effect(), session.play_again))
        else:
            super().choose(row)


class _Undoing:
    """Takes a table's keys after Undo is chosen, so that each further A undoes another move.

    A never makes a move, even when there is no more to undo. Any other key ends this, and left and
    right do nothing else.
    """

    def __init__(self, table: "Table") -> None:
        self._table, self._usual_press = table, table.press
        table.press = self.press  # type: ignore[method-assign]
        table.accepts_a = False

    def press(self, key: int) -> None:
        table = self._table
        if key == A and table.can_undo():
            table.undo_move()
        table.overlays.hide_label()
        if key == A and table.is_asking():
            table.overlays.show_label(
                common.UNDO_AGAIN if table.can_undo() else common.NO_MORE_UNDO
            )
            return
        table.press = self._usual_press  # type: ignore[method-assign]
        table.accepts_a = table.is_asking()
        if key not in (A, LEFT, RIGHT):
            table.press(key)
