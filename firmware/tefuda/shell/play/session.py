"""A match in play on this console: dealing or resuming it, saving it, and counting its result."""

import os

from micropython import const

from tefuda.chance import SEED_BYTES, Chance
from tefuda.match import NO_MOVE, OPPONENT, PLAYING, SHARP, THINKING
from tefuda.referee import Referee
from tefuda.seats import COMPUTER, local_seats
from tefuda.shell.play import game_code
from tefuda.shell.saves import migration
from tefuda.shell.saves.save_game import FROM_FORMAT_1, PERSONAL_BEST

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.match import Match
    from tefuda.opponent import Opponent
    from tefuda.shell.link.partner import Partner
    from tefuda.shell.navigation import Navigation
    from tefuda.shell.saves.save_game import SaveGame
    from tefuda.shell.services.standby import Standby
    from tefuda.ui.screen import UserInterface
    from tefuda.ui.table import Table

_LARGEST_BEST = const(999_999)  # the statistics page has room for six digits
_MOST_MOVES = const(100)  # that are made to find a result, in case computers would go on for ever


class Session:
    """Joins a match's referee to the game's save, and its table to the menus.

    Making one loads the game's code. It has a `referee` once `deal` or `resume` has been called.
    """

    def __init__(self, navigator: "Navigation", save_game: "SaveGame") -> None:
        self.navigator, self.save_game, self.game = navigator, save_game, save_game.game
        self.screen_class = game_code.screen_class(self.game)
        self.partner: Partner | None = None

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
        is_format_1 = self.save_game.moves == FROM_FORMAT_1
        moves = migration.moves_made(match) if is_format_1 else self.save_game.moves
        if only_if_under_way and not (moves and self.save_game.in_progress()):
            return False
        self._begin(match)
        self.referee.moves = moves
        if is_format_1:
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

    # For the referee, the table and the pause menu

    def save(self, has_result: bool = False) -> None:
        """Write the match to the flash, and with `has_result`, count its result in that write."""
        referee, save_game = self.referee, self.save_game
        match, counts = referee.match, save_game.statistics
        if has_result:
            self._count_result(match.winners())
        counts[PERSONAL_BEST] = max(counts[PERSONAL_BEST], self._first_bankroll, match.bankroll())
        save_game.snapshot, save_game.moves = referee.snapshot(), referee.moves
        save_game.save()

    def make_hinter(self) -> "Opponent":
        """Return a computer player of the sharp level, to suggest a person's move."""
        return self.referee.make_hinter(game_code.strategy(self.game, SHARP))

    def pause(self, table: "Table") -> None:
        """Open the pause menu over the table."""
        self.navigator.open_pause_menu(table)

    def play_again(self) -> None:
        """Start the next match."""
        self.navigator.play(self.save_game, new_match=True)

    def give_up(self) -> None:
        """Count and delete the match, and go to the game's start menu."""
        self.count_unfinished()
        self.save_game.delete_match()
        self.navigator.open_launcher()
        self.navigator.open_start_menu(self.game)

    # Counting results

    def count_unfinished(self) -> None:
        """Count a saved match that is about to be deleted: as a loss, unless it is decided."""
        if self.resume(only_if_under_way=True) and not self.count_if_certain():
            self.save_game.count_result(won=False)

    def count_if_certain(self) -> bool:
        """Count the result of a resumed match. Return False if it depends on what people play.

        Computers' moves are not saved, so any that are due are made first.
        """
        referee = self.referee
        try:
            self._make_known_moves()
            # With no moves since its last result, one of those gave a result, which `save` counted.
            winners = referee.moves and referee.match.certain_winners()
        except Exception:  # a match that crashes its game must not also prevent a new one
            winners = 0
        if winners:
            self._count_result(winners)
        return winners > 0 or not referee.moves

    def _make_known_moves(self) -> None:
        """Play on until the winner is certain, or a person would have to be asked for a move."""
        referee, match = self.referee, self.referee.match
        for _ in range(_MOST_MOVES):
            if not referee.moves or match.phase != PLAYING or match.certain_winners():
                return
            move = self.known_move()
            if move < 0:
                return
            referee.play(move)

    def known_move(self) -> int:
        """Return the next move, or a negative number if a person would have to be asked for it."""
        if not self.referee.seats.is_computer(self.referee.match.turn):
            return NO_MOVE
        return next(move for move in self.referee.consult() if move != THINKING)

    def _count_result(self, winners: int) -> None:
        """Add a result to the statistics. `winners` has a bit for each seat in first place."""
        seats, match, save_game = self.referee.seats, self.referee.match, self.save_game
        won = winners == 1 << seats.home  # a shared first place is no win
        save_game.count_result(won, match.options[OPPONENT] if COMPUTER in seats.kinds else None)
        if save_game.game.best_label:
            stored = save_game.statistics[PERSONAL_BEST]
            best = match.personal_best(stored - 1 if stored else None)
            if best is not None:
                save_game.statistics[PERSONAL_BEST] = 1 + min(max(best, 0), _LARGEST_BEST)
