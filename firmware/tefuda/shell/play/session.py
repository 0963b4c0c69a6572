"""A match in play on this console: dealing or resuming it, saving it, and counting its result."""

import os

from micropython import const

from tefuda.chance import SEED_BYTES, Chance
from tefuda.match import MATCH_OVER, NO_MOVE, OPPONENT, PLAYING, SHARP, THINKING
from tefuda.opponent import Opponent
from tefuda.referee import Referee
from tefuda.seats import COMPUTER, local_seats
from tefuda.shell.play import game_code
from tefuda.shell.saves.save_game import FROM_FORMAT_1, PERSONAL_BEST

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.match import Match
    from tefuda.shell.link.partner import Partner
    from tefuda.shell.navigation import Navigation
    from tefuda.shell.saves.save_game import SaveGame
    from tefuda.shell.services.standby import Standby
    from tefuda.ui.screen import UserInterface
    from tefuda.ui.table import Table

NOT_COUNTED = const(-1)  # in place of the winners of a match that is ended before any move
MOST_MOVES = const(100)  # that are made to find a result, in case computers would go on for ever

_LARGEST_BEST = const(999_999)  # the statistics page has room for six digits


class Session:
    """Joins a match's referee to the game's save, and its table to the menus.

    Making one loads the game's code. It has a `referee` once `deal` or `resume` has been called.
    """

    def __init__(self, navigator: "Navigation", save_game: "SaveGame") -> None:
        self.navigator, self.save_game, self.game = navigator, save_game, save_game.game
        self.screen_class = game_code.screen_class(self.game)
        self.partner: Partner | None = None
        self.early_winners: int | None = None  # of a match that was given up; 0 if it is a loss
        self.is_record = False  # whether the result that was last counted set a personal best

    # Beginning

    def deal(self) -> None:
        """Count any unfinished match, and replace it with a new one."""
        self.count_unfinished()
        self._begin(self.make_match())
        self.referee.deal()

    def resume(self, only_if_under_way: bool = False) -> bool:
        """Go on with the saved match. Return False if there is none that can be played.

        A match is under way if it is not over, and has had a move since its last result.
        """
        match = self.save_game.load_match(self.screen_class.RULES)
        if not match:
            return False
        moves, migration = self.save_game.moves, None
        if moves == FROM_FORMAT_1:
            migration = game_code.load("tefuda.shell.saves.migration")
            moves = migration.moves_made(match)
        if only_if_under_way and not (moves and self.save_game.in_progress()):
            return False
        self._begin(match)
        self.referee.moves = moves
        if migration:
            migration.catch_up(self.referee, game_code.strategy(self.game, match.options[OPPONENT]))
        return True

    def _begin(self, match: "Match") -> None:
        self._first_bankroll = type(match)(match.options, Chance(b"")).bankroll()
        self.referee = self.make_referee(match)
        for seat in range(match.seats):
            if self.referee.seats.is_computer(seat):
                strategy = game_code.strategy(self.game, match.options[OPPONENT])
                self.referee.add_opponent(seat, strategy)

    def make_match(self) -> "Match":
        """Return a new match, not yet dealt."""
        chance = Chance(os.urandom(SEED_BYTES))
        return self.screen_class.RULES(bytes(self.save_game.options), chance)

    def make_referee(self, match: "Match") -> Referee:
        return Referee(match, local_seats(match), self.save)

    def make_link(self, ui: "UserInterface", standby: "Standby") -> "Partner | None":
        """Return the service that talks to the other console, if this is a linked match."""
        return None

    def open_table(self, ui: "UserInterface") -> None:
        """Make the game's screen for this match, and show it."""
        self.table = self.screen_class(ui, self)
        ui.show(self.table)

    # For the referee, the table and the pause menu

    def save(self, has_result: bool = False) -> None:
        """Write the match to the flash, and with `has_result`, count its result in that write."""
        referee, save_game = self.referee, self.save_game
        if has_result:
            self.count_result(referee.match.winners())
        self._note_bankroll()
        save_game.snapshot, save_game.moves = referee.snapshot(), referee.moves
        save_game.save()

    def make_hinter(self) -> Opponent:
        """Return a sharp player that suggests moves, and affects neither the match nor others."""
        return Opponent(self.referee.match, game_code.strategy(self.game, SHARP), Chance(b""))

    def pause(self, table: "Table", is_dead_end: bool = False) -> None:
        """Open the pause menu over the table. Only a solitaire has a menu for a dead end."""
        self.referee.opponents.clear()  # their memory makes room for the menus
        self.navigator.open_pause_menu(table)

    def play_again(self) -> None:
        """Start the next match."""
        self.navigator.play(self.save_game, new_match=True)

    def result_if_given_up(self) -> int:
        """Return what `early_result` would, and leave this session's match as it is."""
        return type(self)(self.navigator, self.save_game).early_result()

    def give_up(self) -> None:
        """Count and delete the match, and show its result."""
        winners = self.count_unfinished()
        self.save_game.delete_match()
        self.show_result(max(winners, 0))

    def show_result(self, winners: int) -> None:
        """Go to the result page of a match that has ended away from its table."""
        table = self.table
        self.referee.match.copy_to(table.match)
        self.early_winners = None if table.match.phase == MATCH_OVER else winners
        table.ui.show(table)
        table.runner.skip_to_result()

    # Counting results

    def count_unfinished(self) -> int:
        """Count a saved match that is about to be deleted, and return its `early_result`."""
        winners = self.early_result()
        if winners > 0:
            self.count_result(winners)
        elif not winners:
            self.save_game.count_result(won=False)
        return winners

    def early_result(self) -> int:
        """Return the winners of the saved match, if it were ended now. Nothing is saved.

        That is 0 if they depend on what people play, and NOT_COUNTED if the match is not under
        way. Computers' moves are not saved, so any that are due are made first.
        """
        if not self.resume(only_if_under_way=True):
            return NOT_COUNTED
        saving = self.referee
        self.referee = referee = Referee(saving.match, saving.seats)
        referee.moves, referee.strategies, match = saving.moves, saving.strategies, saving.match
        saving.opponents.clear()
        try:
            for _ in range(MOST_MOVES):
                winners = match.certain_winners()
                move = NO_MOVE if winners or match.phase != PLAYING else self.known_move()
                if move < 0:
                    return winners
                referee.play(move)
                if match.is_decided():
                    return match.winners()
        except Exception:  # a match that crashes its game must not also prevent a new one
            pass
        return 0

    def known_move(self) -> int:
        """Return the next move, or a negative number if a person would have to be asked for it."""
        if not self.referee.seats.is_computer(self.referee.match.turn):
            return NO_MOVE
        return next(move for move in self.referee.consult() if move != THINKING)

    def count_result(self, winners: int) -> None:
        """Add a result to the statistics. `winners` has a bit for each seat in first place."""
        seats, match, save_game = self.referee.seats, self.referee.match, self.save_game
        self._note_bankroll()
        won = winners == 1 << seats.home  # a shared first place is no win
        save_game.count_result(won, match.options[OPPONENT] if COMPUTER in seats.kinds else None)
        self._note_best(save_game.statistics, PERSONAL_BEST)

    def _note_best(self, bests: "list[int]", index: int) -> None:
        """Update a stored personal best from the match, and set `is_record` if it changes."""
        stored = bests[index]
        best = self.referee.match.personal_best(stored - 1 if stored else None)
        if best is not None and self.game.best_label:
            bests[index] = 1 + min(max(best, 0), _LARGEST_BEST)
        self.is_record = bests[index] != stored

    def _note_bankroll(self) -> None:
        counts, bankroll = self.save_game.statistics, self.referee.match.bankroll()
        counts[PERSONAL_BEST] = max(counts[PERSONAL_BEST], self._first_bankroll, bankroll)
