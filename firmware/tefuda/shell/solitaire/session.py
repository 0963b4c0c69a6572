"""A match of one seat in play."""

from tefuda.match import OPPONENT
from tefuda.referee import Referee
from tefuda.seats import local_seats
from tefuda.shell.play import game_code
from tefuda.shell.play.session import Session
from tefuda.shell.solitaire.history import History

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tefuda.match import Match
    from tefuda.ui.table import Table


class _UndoingReferee(Referee):
    """A referee that remembers how the round was dealt, and the moves that can be taken back.

    It forgets both at a result, since one that has been counted is final.
    """

    def __init__(self, match: "Match", dealt: bytes, save: "Callable[[bool], None]") -> None:
        super().__init__(match, local_seats(match))  # which then leaves all saving to this class
        self.dealt, self._history, self._save_change = dealt, History(), save

    def deal(self) -> None:
        super().deal()
        self.dealt, self._history = self.match.snapshot(), History()
        self._save_change(False)

    def play(self, move: int) -> None:
        match = self.match
        before = match.snapshot()
        super().play(move)
        if match.is_decided():
            self.dealt, self._history = b"", History()
        elif match.ALLOWS_UNDO:
            self._history.add(before, match.snapshot())
        self._save_change(match.is_decided())

    def undoable(self) -> int:
        return len(self._history)

    def undo(self) -> None:
        self.match.restore(self._history.take_back(self.match.snapshot()))
        self._begin_change()
        self._save_change(False)


class SolitaireSession(Session):
    """A session that can undo and restart, and keeps a best and a last deal for each variant."""

    referee: _UndoingReferee

    def make_referee(self, match: "Match") -> Referee:
        match.last_deal = self.save_game.last_deals[match.options[match.VARIANT]] - 1
        return _UndoingReferee(match, self.save_game.dealt, self.save)

    def save(self, has_result: bool = False) -> None:
        save_game, match = self.save_game, self.referee.match
        save_game.last_deals[match.options[match.VARIANT]] = match.last_deal + 1
        # In a betting game, restarting would take back a bet after the cards have been seen.
        save_game.dealt = b"" if self._first_bankroll else self.referee.dealt
        super().save(has_result)

    def count_result(self, winners: int) -> None:
        """Count a result. It is a record if it is the best with its value of the option VARIANT."""
        super().count_result(winners)
        match, save_game = self.referee.match, self.save_game
        if match.VARIANT != OPPONENT:
            save_game.variant = match.VARIANT
            self._note_best(save_game.bests, match.options[match.VARIANT])

    def pause(self, table: "Table", is_dead_end: bool = False) -> None:
        menus = game_code.load("tefuda.shell.menus.solitaire_pause")
        table.ui.piezo.silence()
        table.ui.show(menus.SolitairePauseMenu(table.ui, self, is_dead_end))

    def can_restart(self) -> bool:
        """Return whether the save has a deal to go back to, and a move has been made."""
        return bool(self.save_game.dealt and self.referee.moves)

    def restart(self) -> None:
        """Go back to the deal, on a new table. The match stays under way, and is counted once."""
        self.save_game.snapshot = self.save_game.dealt
        self.save_game.save()
        self.navigator.play(self.save_game, new_match=False)
