"""A match of one seat in play."""

import os

from tefuda.chance import SEED_BYTES, Chance
from tefuda.match import OPPONENT, ROUND_OVER
from tefuda.referee import Referee
from tefuda.seats import local_seats
from tefuda.shell.play import game_code
from tefuda.shell.play.session import Session
from tefuda.shell.solitaire.history import History
from tefuda.shell.solitaire.saved import NO_SEED, Saved

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tefuda.match import Match
    from tefuda.ui.table import Table


class _UndoingReferee(Referee):
    """A referee that keeps the moves of a round, to take them back until it has a result."""

    def __init__(self, match: "Match", save: "Callable[[bool], None]") -> None:
        super().__init__(match, local_seats(match), save)
        self._history = History()

    def deal(self) -> None:
        self._history = History()
        if self._screen_copy:  # which deals too
            self._screen_copy.next_deal = self.match.next_deal
        super().deal()

    def play(self, move: int) -> None:
        before = self.match.snapshot()
        super().play(move)
        if self.match.is_decided():
            self._history = History()
        elif self.match.ALLOWS_UNDO:
            self._history.add(before, self.match.snapshot())

    def undoable(self) -> int:
        return len(self._history)

    def undo(self) -> None:
        self.match.restore(self._history.take_back(self.match.snapshot()))
        self._begin_change()
        if self._save:
            self._save(False)


class SolitaireSession(Session):
    """A session that can undo and restart, and keeps a best and a next deal for each variant."""

    def make_match(self) -> "Match":
        saved = Saved(self.save_game.solitaire)
        saved.seed = os.urandom(SEED_BYTES)
        self.save_game.solitaire = saved.pack()
        return self.screen_class.RULES(bytes(self.save_game.options), Chance(saved.seed))

    def make_referee(self, match: "Match") -> Referee:
        self._saved = Saved(self.save_game.solitaire)  # only now: loading may go to an older copy
        match.next_deal = self._saved.next_deals[match.options[match.VARIANT]] or -1
        return _UndoingReferee(match, self.save)

    def save(self, has_result: bool = False) -> None:
        match, saved = self.referee.match, self._saved
        saved.next_deals[match.options[match.VARIANT]] = max(match.next_deal, 0)
        # The seed gives only the first round. A restart must not take back a result or a bet.
        if has_result or match.phase == ROUND_OVER or self._first_bankroll:
            saved.seed = NO_SEED
        self.save_game.solitaire = saved.pack()
        super().save(has_result)

    def count_result(self, winners: int) -> None:
        """Count a result. It is a record if it is the best with its value of the option VARIANT."""
        super().count_result(winners)
        match, saved = self.referee.match, self._saved
        if match.VARIANT != OPPONENT:
            saved.variant = match.VARIANT
            self._note_best(saved.bests, match.options[match.VARIANT])
            self.save_game.solitaire = saved.pack()

    def pause(self, table: "Table", is_dead_end: bool = False) -> None:
        menus = game_code.load("tefuda.shell.menus.solitaire_pause")
        table.ui.piezo.silence()
        table.ui.show(menus.SolitairePauseMenu(table.ui, self, is_dead_end))

    def can_restart(self) -> bool:
        """Return whether a move has been made, and the save knows how the cards were dealt."""
        return self.referee.moves > 0 and self._saved.seed != NO_SEED

    def restart(self) -> None:
        """Deal the same cards again, on a new table. It is still one match, and is under way."""
        old = self.referee.match
        match = self.screen_class.RULES(old.options, Chance(self._saved.seed))
        match.next_deal = old.next_deal - 1
        match.deal()
        self.save_game.snapshot = match.snapshot()
        self.save_game.save()
        self.navigator.play(self.save_game, new_match=False)
